import { ClusterContext } from '../../../manifest/cluster';
import { Json, JsonMap, isMap } from '../../../manifest/json';
import { keyOf } from '../../../validation/go-json/decode';
import { WORKER_USER_DATA } from '../keys';
import type { ProviderKind } from '../provider-kinds';

/** Stands for a value that only the cluster knows. Rules may check that it is set, and nothing else. */
export const FROM_CLUSTER = '(set by the cluster)';

/**
 * Adds what the mutating webhook adds to a provider value, in place.
 *
 * It respells no key and replaces no value of the wrong type, so that the rules can point at what the user wrote.
 */
export function addProviderDefaults(provider: ProviderKind, value: JsonMap, cluster = new ClusterContext(), infrastructureId = FROM_CLUSTER): void {
  if (provider.unchecked) return;
  fill(value, 'userDataSecret', { name: WORKER_USER_DATA });
  fill(value, 'credentialsSecret', { name: provider.credentialsSecret });
  provider.addDefaults?.(value, cluster, infrastructureId);
}

/** Sets a field that is unset, and returns what it then holds. */
export function fill(map: Json | undefined, field: string, fallback: Json): Json | undefined {
  if (!isMap(map)) return undefined;
  const key = keyOf(map, field);
  if (key !== undefined && !isZero(map[key], fallback)) return map[key];
  return map[key ?? field] = fallback;
}

/** Whether Go reads a value as the zero of the type that `sample` has. An empty map is no zero, because Go decodes it into a pointer that is not nil. */
export function isZero(value: Json | undefined, sample: Json): boolean {
  if (value === undefined || value === null) return true;
  if (Array.isArray(value)) return value.length === 0 && Array.isArray(sample);
  return (value === '' || value === 0) && typeof value === typeof sample;
}
