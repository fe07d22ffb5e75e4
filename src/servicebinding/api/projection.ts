// What the reference controller does to a workload (servicebinding/runtime projector/), quirks included.
import { Mapping, readMapping, recordedForm, pathsFor } from './mapping';
import { PodView, PathMismatch, viewOf } from './pod-view';
import {
  DEFAULT_ROOT, Projection, ROOT_VARIABLE, VOLUME_PREFIX, annotationKey, envOf, isBound, mountOf, podAnnotations, projectedSecrets, readsOverride,
  secretOfVariable, sortedByName, statedRoot, volumeName, volumeOf,
} from './projected-parts';
import { JsonMap, cloneJson, stringAt } from '../../manifest/json';
import { versionOf } from '../../manifest/kind';
import { Manifest, annotationOf } from '../../manifest/manifest';

/**
 * A copy of the workload with a binding projected into it, in place of whatever that binding projected before.
 *
 * @throws PathMismatch where the controller would fail
 */
export function project(workload: Manifest, projection: Projection, mapping: Mapping): Manifest {
  const result = unproject(workload, projection.uid, mapping);
  const view = viewOf(result, pathsFor(mapping, versionOf(workload.apiVersion)));
  view.workloadAnnotations.value[annotationKey('mapping', projection.uid)] = recordedForm(mapping);
  Object.assign(view.annotations.value, podAnnotations(projection));
  view.volumes.value = projectedLast([...view.volumes.value, volumeOf(projection)], hasProjectedName);

  const secrets = new Set<string | undefined>(projectedSecrets(view.annotations.value).values());
  for (const { env, mounts } of view.containers.filter(container => isBound(projection.binding, container))) {
    const root = statedRoot(env.value);
    if (root === undefined) env.value.push({ name: ROOT_VARIABLE, value: DEFAULT_ROOT });
    mounts.value = projectedLast([...mounts.value, mountOf(projection, root ?? DEFAULT_ROOT)], hasProjectedName);
    env.value = projectedLast([...env.value, ...envOf(projection)], variable => secrets.has(secretOfVariable(variable)) || readsOverride(variable));
  }
  writeBack(view);
  return result;
}

/**
 * A copy of the workload without a binding. Every variable that reads the binding's Secret goes, whoever wrote it.
 *
 * @throws PathMismatch where the controller would fail
 */
export function unproject(workload: Manifest, uid: string, mapping: Mapping): Manifest {
  const result = cloneJson(workload);
  const view = viewOf(result, pathsFor(recordedMapping(workload, uid) ?? mapping, versionOf(workload.apiVersion)));
  const secret = stringAt(view.annotations.value, annotationKey('secret', uid)) ?? '';
  const isOther = ({ name }: JsonMap): boolean => name !== volumeName(uid);

  view.volumes.value = view.volumes.value.filter(isOther);
  for (const { env, mounts } of view.containers) {
    mounts.value = mounts.value.filter(isOther);
    env.value = env.value.filter(variable => secretOfVariable(variable) !== secret && !readsOverride(variable, uid));
  }
  for (const entry of ['secret', 'type', 'provider'] as const) delete view.annotations.value[annotationKey(entry, uid)];
  delete view.workloadAnnotations.value[annotationKey('mapping', uid)];
  writeBack(view);
  return result;
}

function recordedMapping(workload: Manifest, uid: string): Mapping | undefined {
  const key = annotationKey('mapping', uid);
  const recorded = annotationOf(workload, key);
  try {
    return recorded === undefined ? undefined : readMapping(JSON.parse(recorded));
  } catch {
    throw new PathMismatch(`the annotation ${key} is not JSON`, [], ['metadata', 'annotations', key]);
  }
}

/** In upstream's order: where both annotation paths name one map, the second write erases the first. */
function writeBack({ workloadAnnotations, annotations, containers, volumes }: PodView): void {
  const slots = [workloadAnnotations, annotations, ...containers.flatMap(({ name, env, mounts }) => [name, env, mounts]), volumes];
  for (const slot of slots) slot?.write();
}

function projectedLast(items: readonly JsonMap[], isProjected: (item: JsonMap) => boolean): JsonMap[] {
  return [...items.filter(item => !isProjected(item)), ...sortedByName(items.filter(isProjected))];
}

function hasProjectedName(item: JsonMap): boolean {
  return stringAt(item, 'name')?.startsWith(VOLUME_PREFIX) ?? false;
}
