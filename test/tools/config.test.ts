import { join } from 'node:path';
import { Config } from '../../src/tools/config';
import { Files, inFolder, runCli } from '../support/cli';
import { configMap, redis, scheduler } from '../support/objects';
import { synthWithPlugin } from '../support/plugin';

/** Users store this format. Never edit this text: a later version gets a text of its own. */
const VERSION_1 = `
version: 1
clusters:
  prod:
    paths: [clusters/prod, dist/prod-*]
    facts: facts/prod.yaml
    bootImageOwner: git
  dev:
    paths: [clusters/dev]
    openshift: "4.20"
    gardener: "1.135"
    installedWith: "4.14"
    platform: gcp
exclude: [vendor, "**/*.draft.yaml"]
openshift: "4.19"
strict: true
scope: file
prune: true
failOn: destructive
`;
const REPOSITORY: Files = { 'cdk8s-platform.yaml': VERSION_1, 'facts/prod.yaml': 'factsVersion: 1\nopenshift: "4.17"\nplatform: aws\n' };
const cache = redis('cache', { security: { deletionProtection: false } });

test('a file of version 1 opens whole', () => inFolder(REPOSITORY, folder => {
  const config = new Config(join(folder, 'cdk8s-platform.yaml'));
  const clusterOf = (path: string) => config.clusterOf(join(folder, path));
  expect(config.options).toEqual({ strict: true, scope: 'file', prune: true, failOn: 'destructive' });
  expect(clusterOf('clusters/prod/a/b.yaml')).toMatchObject({ name: 'prod', platform: 'aws', releases: { openshift: '4.17' }, owners: { bootImage: 'git' } });
  expect(clusterOf('clusters/dev/a.yaml')).toMatchObject({ name: 'dev', platform: 'gcp', installedWith: '4.14', releases: { openshift: '4.20', gardener: '1.135' } });
  expect(clusterOf('dist/0002-prod-pools.k8s.yaml').name).toBe('prod');
  expect(clusterOf('clusters/prod-ams/a.yaml')).toMatchObject({ name: undefined, releases: { openshift: '4.19' } });
  expect(['a/vendor/b.yaml', 'a/b.draft.yaml', 'facts/prod.yaml', 'a/b.yaml'].map(path => config.excludes(join(folder, path)))).toEqual([true, true, true, false]);
}));

test.each([
  ['strict: true', ':1: the file states no format version'],
  ['version: 2\nnews: 1', ':1: version: this release reads version 1'],
  ['version: 1\nstrcit: true', ':2: strcit: unknown key; did you mean "strict"?'],
  ['version: 1\nclusters:\n  a:\n    path: [a]', ':4: clusters.a.path: unknown key; did you mean "paths"?'],
  ['version: 1\nclusters:\n  a: {openshift: "4.18"}', ':3: clusters.a: needs the key paths'],
  ['version: 1\nclusters:\n  a: {paths: [a], openshift: "4.12"}', ':3: clusters.a: OpenShift 4.12 is not supported'],
  ['version: 1\nclusters:\n  a: {paths: [a], facts: gone.yaml}', 'gone.yaml: no such file'],
  ['version: 1\nopenshift: 4.20', ':2: openshift: 4.2 is no OpenShift release'],
  ['version: 1\nexclude: vendor', ':2: exclude: must be a list'],
  ['version: 1\nscope: cluster', ':2: scope: must be file, folder or all'],
  ['version: 1\nstrict: true\nstrict: false', ':3: strict: the key is stated twice'],
  ['version: 1\n---\nstrict: true', ':3: a second document'],
  ['version: [', ':1: '],
  ['', 'the file states no format version'],
])('%j is refused with its line', (text, message) => inFolder({ 'c.yaml': text }, folder => {
  expect(() => new Config(join(folder, 'c.yaml'))).toThrow(message);
}));

test('a file that two clusters list is refused', () => inFolder({ 'c.yaml': 'version: 1\nclusters: {a: {paths: [x]}, b: {paths: ["*/f.yaml"]}}' }, folder => {
  expect(() => new Config(join(folder, 'c.yaml')).clusterOf(join(folder, 'x/f.yaml'))).toThrow('among the paths of both a and b');
}));

describe('the command line', () => {
  const files = { ...REPOSITORY, 'clusters/prod/a.yaml': [scheduler()], 'clusters/prod/b.yaml': [scheduler()], 'clusters/dev/a.yaml': [scheduler()], 'vendor/a.yaml': 'a: [' };

  test('takes clusters, excludes and options from it, unless told not to', () => {
    const { status, stdout, stderr } = runCli(['validate', '.', '--format', 'json'], { files });
    expect([status, stderr, JSON.parse(stdout).findings.map(({ rule, file }: any) => `${rule} ${file}`)]).toEqual([1, '', ['manifest/duplicate-object clusters/prod/b.yaml']]);
    expect(runCli(['validate', 'clusters', '--no-config', '--strict'], { files }).status).toBe(0);
  });

  test('finds the clusters and excludes in a previous checkout too', () => {
    const { status, stdout } = runCli(['plan', 'clusters', '--previous', 'base/clusters', '--format', 'json'], {
      files: { ...REPOSITORY, 'clusters/dev/a.yaml': [cache], 'base/clusters/prod/a.yaml': [cache], 'base/clusters/dev/a.draft.yaml': [configMap('a')] },
    });
    expect([status, JSON.parse(stdout).changes.map(({ action, cluster }: any) => `${action} ${cluster}`)]).toEqual([1, ['create dev', 'delete prod']]);
  });

  test('puts all files in one cluster with --cluster', () => {
    const { stdout } = runCli(['validate', 'clusters', '--cluster', 'facts/prod.yaml', '--format', 'json'], { files });
    expect(JSON.parse(stdout).summary.warnings).toBe(2);
  });
});

test('the plugin takes its clusters and options', () => {
  const { status, report } = synthWithPlugin({ 'prod-a': [scheduler()], 'prod-b': [scheduler()], 'other': [scheduler()] }, undefined, REPOSITORY);
  expect([status, report.violations.map(({ ruleName }: any) => ruleName)]).toEqual([2, ['manifest/duplicate-object']]);
});
