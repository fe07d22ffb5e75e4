import { readText } from './files';
import { InputError } from './input-error';
import { isMap } from './json';
import { parseStream } from './parse';

/** What `discover` read from a cluster. */
export interface ClusterFacts {
  readonly openshift?: string;
  readonly gardener?: string;
  readonly platform?: string;
  readonly installedWith?: string;
}

/** Reads a facts file. Throws an `InputError` that names the file. */
export function readFacts(file: string): ClusterFacts {
  const [parsed] = parseStream(readText(file));
  if (!isMap(parsed?.value)) throw new InputError(`${file}: this is no facts file; write one with "cdk8s-platform discover"`);
  return parsed.value;
}
