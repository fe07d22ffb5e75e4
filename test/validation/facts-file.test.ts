import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatFacts, readFacts } from '../../src/validation/facts-file';
import { inFolder } from '../support/cli';

/** It has every key of version 1. Users hold files like it, so it is never edited. */
const VERSION_1 = join(__dirname, 'facts', 'version-1.yaml');

const read = (content: string | Buffer) => inFolder({ 'facts.yaml': content }, folder => readFacts(join(folder, 'facts.yaml')));

test('reads all of a version 1 file', () => {
  const cluster = { type: 'uuid', uuid: 'pe-a' };
  expect(readFacts(VERSION_1)).toEqual({
    openshift: '4.20',
    installedWith: '4.12',
    gardener: '1.130',
    platform: 'nutanix',
    infrastructureId: 'prod-x7k2p',
    region: 'emea',
    failureDomains: ['a', 'b'],
    zones: { a: { cluster }, b: {} },
    workers: { zones: ['a'], value: { memorySize: '32Gi' } },
    controlPlane: {
      replicas: 5,
      state: 'Active',
      strategy: 'OnDelete',
      machineNamePrefix: 'prod-cp',
      failureDomains: { platform: 'Nutanix', nutanix: [{ name: 'a' }, { name: 'b' }] },
      value: { bootType: '', subnets: [], vcpuSockets: 8 },
    },
  });
});

test('reads what it writes, whatever the text looks like', () => {
  const facts = { openshift: '4.20', infrastructureId: '1e3', zones: { 1: { subnet: 'no' } }, workers: { zones: ['1'], value: { tags: { 'a: b': '#x\ny' } } } };
  expect(read(formatFacts(facts))).toEqual(facts);
});

test('writes keys in one order', () => {
  expect(formatFacts({ zones: { b: { y: 1, x: 2 }, a: {} }, openshift: '4.18' }, ['A remark.']).split('\n').slice(1)).toEqual(
    ['# A remark.', 'factsVersion: 1', 'openshift: "4.18"', 'zones:', '  a: {}', '  b:', '    x: 2', '    "y": 1', ''],
  );
});

test('reads a file as Windows saves it', () => {
  const text = `\ufeff---\n${readFileSync(VERSION_1, 'utf8')}---\n`.replaceAll('\n', '\r\n');
  for (const encoding of ['utf8', 'utf16le'] as const) expect(read(Buffer.from(text, encoding))).toEqual(readFacts(VERSION_1));
});

test.each([
  ['', 'facts.yaml:1: the file states no format version in the key factsVersion; write a facts file with'],
  ['apiVersion: v1\nkind: List', 'facts.yaml:1: the file states no format version in the key factsVersion; write a facts file with'],
  ['factsVersion: 2\nnovelty: 1', 'facts.yaml:1: factsVersion: this release reads version 1, not 2; upgrade'],
  ['factsVersion: "1"', 'facts.yaml:1: factsVersion: must be the number 1'],
  ['factsVersion: 1\nplatfrom: aws', 'facts.yaml:2: platfrom: unknown key; did you mean "platform"?'],
  ['factsVersion: 1\nconstructor: aws', 'facts.yaml:2: constructor: unknown key'],
  ['factsVersion: 1\nworkers:\n  value: {}\n  zone: a', 'facts.yaml:4: workers.zone: unknown key'],
  ['factsVersion: 1\nopenshift: 4.20', 'facts.yaml:2: openshift: 4.2 is no OpenShift release; write it like "4.22", in quotes'],
  ['factsVersion: 1\nworkers:\n  value: {}\n  zones:\n    - 1', 'facts.yaml:5: workers.zones[0]: must be a string that is not empty, in quotes if it looks like a number, got 1'],
  ['factsVersion: 1\nzones: [a]', 'facts.yaml:2: zones: must be a map'],
  ['factsVersion: 1\nzones:\n  a:', 'facts.yaml:3: zones.a: must be a map'],
  ['factsVersion: 1\ncontrolPlane:\n  replicas: 3', 'facts.yaml:2: controlPlane: needs the key value'],
  ['factsVersion: 1\nregion: a\nregion: b', 'facts.yaml:3: region: the key is stated twice'],
  ['factsVersion: 1\n---\nfactsVersion: 1', 'facts.yaml:3: a second document starts here'],
  ['factsVersion: 1\n<<<<<<< HEAD\nregion: a', 'facts.yaml:2: a merge conflict starts here'],
])('refuses %j', (content, message) => {
  expect(() => read(content)).toThrow(message);
});

test('names a file that is missing', () => {
  expect(() => readFacts('absent.yaml')).toThrow('absent.yaml: no such file or directory');
});
