import { LAST_APPLIED, isExport, withoutClusterFields } from '../manifest/cluster-fields';
import { Json, JsonMap, at, isMap, jsonEqual, mapAt, setKey } from '../manifest/json';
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
  const metadata = mapAt(wanted, 'metadata');
  // kubectl keeps its own annotation in this map, so it never removes the map with other writers' entries in it.
  if (metadata) metadata.annotations ??= {};
  const merged = merge(stored, lastApplied, wanted) as Manifest;

  // The server stores neither of these when it is empty, so an empty one is no change.
  for (const field of ['labels', 'annotations']) {
    if (jsonEqual(at(merged, 'metadata', field), {}) && !jsonEqual(at(stored, 'metadata', field), {})) delete mapAt(merged, 'metadata')![field];
  }
  return merged;
}

function merge(stored: Json | undefined, lastApplied: Json | undefined, wanted: JsonMap): JsonMap {
  const merged = isMap(stored) ? { ...stored } : {};
  for (const key in isMap(lastApplied) ? lastApplied : {}) {
    if (at(wanted, key) === undefined && at(lastApplied, key) !== undefined) delete merged[key];
  }
  for (const [key, value] of Object.entries(wanted)) {
    if (value === null) {
      // A null is sent only when it is new.
      if (at(lastApplied, key) !== null) delete merged[key];
    } else if (isMap(value)) {
      setKey(merged, key, merge(at(stored, key), at(lastApplied, key), value));
    } else if (value !== undefined && !jsonEqual(value, at(stored, key))) {
      setKey(merged, key, withoutNulls(value));
    }
  }
  return merged;
}

/** The server takes the null fields out of a list that a patch brings. */
function withoutNulls(value: Json): Json {
  if (Array.isArray(value)) return value.map(withoutNulls);
  return isMap(value) ? merge(undefined, undefined, value) : value;
}
