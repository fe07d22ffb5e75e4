// The facts file is a stored format: a file that any release wrote must stay readable.
import { Check, StoredFormat, TEXT, holds, listOf, mapOf, readStoredFile, releaseOf, structOf } from './stored-file';
import { GARDENER, OPENSHIFT } from '../manifest/cluster';
import { ClusterFacts } from '../manifest/facts';
import { Json, JsonMap, isMap } from '../manifest/json';
import { toYaml } from '../manifest/write';

const ANY_MAP = holds('a map', isMap);

/** In the order of the file. */
const FIELDS: Record<keyof ClusterFacts, Check> = {
  openshift: releaseOf(OPENSHIFT),
  installedWith: releaseOf(OPENSHIFT),
  gardener: releaseOf(GARDENER),
  platform: TEXT,
  infrastructureId: TEXT,
  region: TEXT,
  failureDomains: listOf(TEXT),
  zones: mapOf(ANY_MAP),
  workers: structOf({ zones: listOf(TEXT), value: ANY_MAP }, 'value'),
  controlPlane: structOf({
    replicas: holds('a whole number', Number.isInteger),
    state: TEXT,
    strategy: TEXT,
    machineNamePrefix: TEXT,
    failureDomains: ANY_MAP,
    value: ANY_MAP,
  }, 'value'),
};

const FORMAT: StoredFormat = { versionKey: 'factsVersion', version: 1, advice: 'write a facts file with "cdk8s-platform discover"', fields: FIELDS };

/** Reads a facts file. Throws an `InputError` that names the file, and the line and key of a mistake. */
export function readFacts(file: string): ClusterFacts {
  return readStoredFile<ClusterFacts>(file, FORMAT).content;
}

/**
 * The text of a facts file. The same facts always give the same text.
 *
 * @param remarks single lines for its readers
 */
export function formatFacts(facts: ClusterFacts, remarks: readonly string[] = []): string {
  const fields = Object.keys(FIELDS).map(key => [key, sorted((facts as JsonMap)[key])]).filter(([, value]) => value !== undefined);
  const comments = ['Written by "cdk8s-platform discover". Run it again after an upgrade.', ...remarks].map(line => `# ${line}\n`);
  return comments.join('') + toYaml([{ [FORMAT.versionKey]: FORMAT.version, ...Object.fromEntries(fields) }]);
}

function sorted(value: Json | undefined): Json | undefined {
  if (Array.isArray(value)) return value.map(item => sorted(item)!);
  if (!isMap(value)) return value;
  return Object.fromEntries(Object.keys(value).filter(key => value[key] !== undefined).sort().map(key => [key, sorted(value[key])]));
}
