import { formatPath } from './field-path';
import { leaves } from './json';
import { Manifest } from './manifest';
import { showablePath } from './secret';

/** A warning for each whole number that may not come out as it was written. Kubernetes keeps 64 bits of one, and JavaScript 53. */
export function roundingWarnings(manifest: Manifest): string[] {
  return [...leaves(manifest)]
    .filter(([, leaf]) => Number.isInteger(leaf) && !Number.isSafeInteger(leaf))
    .map(([path]) => `${formatPath(showablePath(manifest, path))} is too large for JavaScript, and may be rounded`);
}
