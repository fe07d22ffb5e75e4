import { mapAt, stringAt } from './json';
import { Manifest } from './manifest';

export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

/** The fields of `metadata` that only the API server writes. */
export const SERVER_METADATA: readonly string[] = ['uid', 'resourceVersion', 'generation', 'selfLink', 'creationTimestamp', 'managedFields'];

/** Whether a manifest was read back from a cluster, as opposed to written for one. */
export function isExport(manifest: Manifest): boolean {
  return Boolean(stringAt(manifest, 'metadata', 'resourceVersion'));
}

/** A manifest without `status`, the server's metadata and kubectl's record of the last apply. It shares the rest with its input. */
export function withoutClusterFields(manifest: Manifest): Manifest {
  const { status, ...rest } = manifest;
  const written = mapAt(manifest, 'metadata');
  if (!written) return rest;

  const metadata = { ...written };
  for (const field of SERVER_METADATA) delete metadata[field];
  const { [LAST_APPLIED]: lastApplied, ...annotations } = mapAt(written, 'annotations') ?? {};
  if (lastApplied !== undefined) {
    metadata.annotations = annotations;
    if (Object.keys(annotations).length === 0) delete metadata.annotations;
  }
  return { ...rest, metadata };
}
