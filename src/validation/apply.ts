import { LAST_APPLIED, isExport, withoutClusterFields } from '../manifest/cluster-fields';
import { Json, JsonMap, at, isMap, mergePatch } from '../manifest/json';
import { Manifest, annotationOf } from '../manifest/manifest';

/** What `kubectl apply` takes for the previous configuration: the previous manifest itself, or an export's record of it. */
export function lastAppliedOf(previous: Manifest): JsonMap | undefined {
  if (!isExport(previous)) return withoutClusterFields(previous);
  try {
    const recorded: unknown = JSON.parse(annotationOf(previous, LAST_APPLIED) ?? 'null');
    return isMap(recorded) ? withoutClusterFields(recorded as Manifest) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Client-side apply on a custom resource: what was last applied and is now absent goes, and the manifest is merged into the rest.
 * Lists are replaced whole. The stored status and server metadata stay.
 */
export function applyOnto(stored: Manifest, lastApplied: JsonMap | undefined, manifest: Manifest): Manifest {
  const wanted = withoutClusterFields(manifest);
  // kubectl keeps its own annotation in this map, so it never removes the map with other writers' entries in it.
  const kept = { metadata: { annotations: {} } };
  return mergePatch(mergePatch(stored, removals(lastApplied, mergePatch(kept, wanted))), wanted) as Manifest;
}

/** A merge patch that removes the keys of `before` that `after` lacks. */
function removals(before: JsonMap | undefined, after: JsonMap): JsonMap {
  return Object.fromEntries(Object.entries(before ?? {}).flatMap(([key, value]): [string, Json][] => {
    const next = at(after, key);
    if (next === undefined) return [[key, null]];
    const nested = isMap(value) && isMap(next) ? removals(value, next) : {};
    return Object.keys(nested).length > 0 ? [[key, nested]] : [];
  }));
}
