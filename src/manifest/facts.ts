// The facts file is a stored format: a file that any release wrote must stay readable.
import { getSystemErrorMap } from 'node:util';
import { GARDENER, OPENSHIFT, Product, parseRelease } from './cluster';
import { FieldPath, formatPath } from './field-path';
import { readText } from './files';
import { InputError } from './input-error';
import { Json, JsonMap, at, isMap } from './json';
import { ParseError, Parsed, parseStream } from './parse';
import { toYaml } from './write';

/** What `discover` read from a cluster. Anything may be absent. */
export interface ClusterFacts {
  readonly openshift?: string;
  /** The OpenShift release that installed the cluster. */
  readonly installedWith?: string;
  readonly gardener?: string;
  readonly platform?: string;
  readonly infrastructureId?: string;
  readonly region?: string;
  /** Every failure domain of the Infrastructure object, on vSphere and Nutanix. */
  readonly failureDomains?: readonly string[];
  /** The zones that the cluster is known to have, with the provider fields that put a machine there. It may have more. */
  readonly zones?: Readonly<Record<string, JsonMap>>;
  readonly workers?: WorkerFacts;
  readonly controlPlane?: ControlPlaneFacts;
}

export interface WorkerFacts {
  readonly zones?: readonly string[];
  /** The provider fields that the cluster's own workers share. */
  readonly value: JsonMap;
}

/** The fields of a ControlPlaneMachineSet that matches the running machines. */
export interface ControlPlaneFacts {
  readonly replicas?: number;
  readonly state?: string;
  readonly strategy?: string;
  readonly machineNamePrefix?: string;
  readonly failureDomains?: JsonMap;
  /** The whole provider value. The operator tells some empty fields from absent ones, so they are kept. */
  readonly value: JsonMap;
}

const VERSION_KEY = 'factsVersion';
const VERSION = 1;
const WRITE_ONE = 'write one with "cdk8s-platform discover"';

type Refuse = (path: FieldPath, problem: string) => never;
type Check = (value: Json | undefined, path: FieldPath, refuse: Refuse) => void;

const text = holds('a string that is not empty', value => typeof value === 'string' && value !== '');
const anyMap = holds('a map', isMap);

/** In the order of the file. */
const FIELDS: Record<keyof ClusterFacts, Check> = {
  openshift: releaseOf(OPENSHIFT),
  installedWith: releaseOf(OPENSHIFT),
  gardener: releaseOf(GARDENER),
  platform: text,
  infrastructureId: text,
  region: text,
  failureDomains: listOf(text),
  zones: mapOf(anyMap),
  workers: structOf({ zones: listOf(text), value: anyMap }, 'value'),
  controlPlane: structOf({
    replicas: holds('a whole number', Number.isInteger),
    state: text,
    strategy: text,
    machineNamePrefix: text,
    failureDomains: anyMap,
    value: anyMap,
  }, 'value'),
};

/** Reads a facts file. Throws an `InputError` that names the file, and the line and key of a fault. */
export function readFacts(file: string): ClusterFacts {
  const [first, second] = documentsOf(file);
  if (at(first?.value, VERSION_KEY) === undefined) throw new InputError(`${file}: this is no facts file, as it has no ${VERSION_KEY}; ${WRITE_ONE}`);
  if (second) throw new InputError(`${file}:${second.lineOf([])}: a second document starts here; a facts file describes one cluster`);

  const refuse: Refuse = (path, problem) => {
    throw new InputError(`${file}:${first.lineOf(path)}: ${formatPath(path)}: ${problem}`);
  };
  const { [VERSION_KEY]: version, ...facts } = first.value as JsonMap;
  if (Number.isInteger(version) && Number(version) > VERSION) {
    refuse([VERSION_KEY], `this release of cdk8s-platform reads version ${VERSION}, and the file has version ${version}; upgrade cdk8s-platform`);
  }
  if (version !== VERSION) refuse([VERSION_KEY], `must be the number ${VERSION}`);
  const repeated = first.repeatedKeys?.[0];
  if (repeated) throw new InputError(`${file}:${repeated.line}: ${formatPath(repeated.path)}: the key is stated twice; keep one`);
  structOf(FIELDS)(facts, [], refuse);
  return facts;
}

/**
 * The text of a facts file. The same facts always give the same text.
 *
 * @param remarks single lines for its readers
 */
export function formatFacts(facts: ClusterFacts, remarks: readonly string[] = []): string {
  const fields = Object.keys(FIELDS).map(key => [key, sorted((facts as JsonMap)[key])]).filter(([, value]) => value !== undefined);
  const comments = ['Written by "cdk8s-platform discover". Run it again after an upgrade.', ...remarks].map(line => `# ${line}\n`);
  return comments.join('') + toYaml([{ [VERSION_KEY]: VERSION, ...Object.fromEntries(fields) }]);
}

function sorted(value: Json | undefined): Json | undefined {
  if (Array.isArray(value)) return value.map(item => sorted(item)!);
  if (!isMap(value)) return value;
  return Object.fromEntries(Object.keys(value).filter(key => value[key] !== undefined).sort().map(key => [key, sorted(value[key])]));
}

function documentsOf(file: string): Parsed[] {
  try {
    return parseStream(readText(file)).filter(({ value }) => value !== null);
  } catch (error) {
    const [, description] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
    throw new InputError(`${file}${error instanceof ParseError ? `:${error.line}` : ''}: ${description ?? (error as Error).message}`, { cause: error });
  }
}

function holds(expected: string, test: (value: Json | undefined) => boolean): Check {
  return (value, path, refuse) => {
    if (!test(value)) refuse(path, `must be ${expected}${typeof value === 'number' && expected.includes('string') ? '; put it in quotes' : ''}`);
  };
}

function releaseOf(product: Product): Check {
  return (value, path, refuse) => {
    try {
      parseRelease(value, product);
    } catch (error) {
      refuse(path, (error as Error).message);
    }
  };
}

function listOf(item: Check): Check {
  return (value, path, refuse) => {
    if (!Array.isArray(value)) return refuse(path, 'must be a list');
    value.forEach((child, index) => item(child, [...path, index], refuse));
  };
}

function mapOf(entry: Check): Check {
  return (value, path, refuse) => {
    if (!isMap(value)) return refuse(path, 'must be a map');
    for (const [key, child] of Object.entries(value)) entry(child, [...path, key], refuse);
  };
}

function structOf(fields: Record<string, Check>, required?: string): Check {
  const field: Check = (value, path, refuse) => {
    const key = String(path.at(-1));
    if (!Object.hasOwn(fields, key)) refuse(path, `unknown key; the keys here are ${Object.keys(fields).join(', ')}`);
    fields[key](value, path, refuse);
  };
  return (value, path, refuse) => {
    mapOf(field)(value, path, refuse);
    if (required && at(value, required) === undefined) refuse(path, `needs the key ${required}`);
  };
}
