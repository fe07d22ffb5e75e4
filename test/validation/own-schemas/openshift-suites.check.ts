// The test suites of openshift/api, each with its CRD passed in as a user's. It needs UPSTREAM_GIT: `npx projen test:suites`.
import { posix } from 'node:path';
import { judge } from './fixtures';
import { Clone } from '../../../projenrc/upstream-git';
import { RULE_PINS } from '../../../projenrc/upstream-pins';
import { jsonEqual } from '../../../src/manifest/json';
import { parseStream } from '../../../src/manifest/parse';
import { Registry } from '../../../src/validation/registry';

const clone = Clone.open('openshift/api');
const commit = clone.commitOf(process.env.OPENSHIFT_API_REF ?? RULE_PINS['openshift/api']);
const files = clone.list(commit, '.').filter(file => file.endsWith('.yaml') && !file.includes('vendor/'));
const parse = (text: string): any => parseStream(text)[0].value;
const parsed = new Map<string, any>();

function read(file: string): any {
  if (!parsed.has(file)) parsed.set(file, parse(clone.git('show', `${commit}:${file}`)));
  return parsed.get(file);
}

/** The feature gates that are on where a CRD is installed. Undefined if that may be any. */
function enabledGates({ metadata: { annotations = {} } }: any): string[] | undefined {
  const featureSet = annotations['release.openshift.io/feature-set']?.split(',')[0] ?? 'Default';
  const profile = Object.keys(annotations).sort().find(key => key.startsWith('include.release.openshift.io/'));
  if (!profile || annotations['release.openshift.io/feature-set']?.includes('CustomNoUpgrade')) return undefined;
  const manifest = files.filter(file => file.startsWith('payload-manifests/featuregates/') && file.endsWith(`-${featureSet}.yaml`)).map(read)
    .find(({ metadata }) => profile in metadata.annotations);
  return manifest.status.featureGates[0].enabled.map(({ name }: any) => name);
}

/** The variants of a suite's CRD that have its feature gates. A "-" marks a gate that must be off. */
function crdsOf(file: string, { crdName, featureGates = [] }: any): any[] {
  const folder = posix.join(file, '../../../zz_generated.crd-manifests/');
  return files.filter(other => other.startsWith(folder) && other.includes(crdName.split('.')[0])).map(read).filter(crd => {
    if (crd.metadata?.name !== crdName) return false;
    const enabled = featureGates.length > 0 ? enabledGates(crd) : [];
    return featureGates.every((gate: string) => gate.startsWith('-') ? enabled && !enabled.includes(gate.slice(1)) : enabled?.includes(gate) ?? true);
  });
}

/** Upstream's client is lenient, so the server drops an unknown field without an error. */
function verdict(registry: Registry, manifest: any, previous?: any) {
  const { findings, notices, subject } = judge(registry, manifest, previous);
  return { errors: findings.filter(({ rule, severity }) => severity === 'error' && rule !== 'schema/unknown-field'), notices, subject };
}

/** An update keeps the name that the object was created with. */
function named(text: string, name?: string): any {
  const manifest = parse(text);
  return { ...manifest, metadata: { ...manifest.metadata, name: name ?? manifest.metadata?.name ?? 'cluster' } };
}

/** What differs from a case's expectation, if anything does. */
function differenceIn(registry: Registry, { initial, updated, expected, expectedError }: any): string | undefined {
  const before = named(initial);
  const after = named(updated ?? initial, before.metadata.name);
  let previous;
  if (updated) {
    // Upstream replaces the object, which is what an apply does when all of it was last applied.
    const { object } = verdict(registry, before).subject;
    const annotations = { ...(object.metadata as any).annotations, 'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(object) };
    previous = { ...object, status: before.status, metadata: { ...object.metadata as any, resourceVersion: '1', annotations } };
  }
  const { errors, notices, subject } = verdict(registry, after, previous);
  if (notices.length > 0) return notices.join('\n');
  if (Boolean(expectedError) !== errors.length > 0) return `expected: ${expectedError ?? 'no error'}; got: ${JSON.stringify(errors)}`;
  return expectedError || !expected || jsonEqual(subject.object.spec, parse(expected).spec) ? undefined : `stored ${JSON.stringify(subject.object.spec)}`;
}

test('every case that needs no status subresource gets its verdict, and its stored spec', () => {
  const counts = { suites: 0, cases: 0, needStatus: 0, withoutCrd: 0, runs: 0 };
  const differences: string[] = [];
  for (const file of files.filter(path => /\/tests\/[^/]+\/[^/]+$/.test(path))) {
    const suite = read(file);
    const registries = crdsOf(file, suite).map(value => new Registry([], { schemas: [{ value, file, lineOf: () => 1 }] }));
    counts.suites++;
    for (const item of [...suite.tests.onCreate ?? [], ...suite.tests.onUpdate ?? []]) {
      counts.cases++;
      if (registries.length === 0) counts.withoutCrd++;
      if (item.expectedStatusError) counts.needStatus++;
      for (const registry of item.expectedStatusError ? [] : registries) {
        counts.runs++;
        const difference = differenceIn(registry, item);
        if (difference) differences.push(`${file}: ${item.name}: ${difference}`);
      }
    }
  }
  process.stdout.write(`${JSON.stringify(counts)}\n`);
  expect([...new Set(differences)]).toEqual([]);
  expect(counts.runs).toBeGreaterThan(1000);
}, 1_200_000);
