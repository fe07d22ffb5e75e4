import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { ApiObject, Chart, YamlOutputType } from 'cdk8s';
import { App, Cluster, ConflictScope, Plan, PlanReport, Validation } from '../../src';
import { createRegistry } from '../../src/catalog';
import { CONVERTERS } from '../../src/cli/converters';
import { convert } from '../../src/convert/program';
import { inputFrom } from '../../src/tools/sources';
import { Files, inFolder } from '../support/cli';
import { configMap, exported, redis, scheduler } from '../support/objects';
import { synthProgram } from '../support/programs';

const CASES = join(__dirname, '..', 'cases', 'files');
const LAYOUTS = Object.entries(YamlOutputType).filter(([, type]) => typeof type === 'number') as [string, YamlOutputType][];

const manager = (spec: object) => ({ apiVersion: 'operator.openshift.io/v1', kind: 'KubeControllerManager', metadata: { name: 'cluster' }, spec });
const [QUIET, DEBUG, TRACE] = ['Normal', 'Debug', 'Trace'].map(logLevel => scheduler({ logLevel }));
const cache = redis('cache', { security: { deletionProtection: false } });

/** Each change as `action Kind/name cluster`, and then the id of each notice. */
const outline = ({ changes, notices }: PlanReport) => [
  ...changes.map(({ action, object, cluster = '' }) => `${action} ${object.kind}/${object.name} ${cluster}`.trim()),
  ...notices.map(({ id }) => id),
];
const planFolder = (folder: string, conflictScope?: ConflictScope) => Plan.forFiles([join(folder, 'new')], { previousPaths: [join(folder, 'old')], conflictScope });
const planFiles = (files: Files, conflictScope?: ConflictScope) => inFolder(files, folder => outline(planFolder(folder, conflictScope)));

/** @param stated whether each chart lies in a `Cluster` of its name */
function appOf(charts: Record<string, any[]>, stated: boolean, props = {}) {
  const app = new App(props);
  for (const [id, manifests] of Object.entries(charts)) {
    const chart = stated ? new Chart(new Cluster(app, id), 'Platform') : new Chart(app, id);
    manifests.forEach((manifest, index) => new ApiObject(chart, `Object${index}`, manifest));
  }
  return app;
}

test('a chart is paired with the file that an earlier synth wrote for it, when several clusters have the object', () => {
  const files = { '0000-us.k8s.yaml': [manager({ logLevel: 'Debug' })], '0001-eu.k8s.yaml': [manager({ useMoreSecureServiceCA: true })] };
  const app = appOf({ eu: [manager({})], us: [manager({})] }, false);
  const { findings } = inFolder(files, folder => Validation.checkApp(app, { previousPaths: [folder] }));
  expect(findings.map(({ rule, constructPath }) => [rule, constructPath])).toEqual([['openshift/service-ca-one-way', 'eu/Object0']]);
});

describe('with a folder for each cluster', () => {
  test('machines that move to another cluster are deleted in the first', () => {
    const { changes } = planFolder(join(CASES, 'moved-between-clusters'), ConflictScope.FOLDER);
    expect(changes.map(({ action, cluster, effects }) => [action, cluster, effects.some(effect => effect.destructive)]))
      .toEqual([['create', 'dev', false], ['delete', 'prod', true]]);
  });

  test('without the scope, the same move is a guess that is named', () => {
    expect(outline(planFolder(join(CASES, 'moved-between-clusters')))).toEqual(['pairing/guessed']);
  });

  test.each<[string, Files, string[]]>([
    ['a move within a cluster', { 'old/eu/a.yaml': [cache], 'new/eu/b.yaml': [cache] }, []],
    ['nested folders', { 'old/eu/prod/a.yaml': [QUIET], 'old/us/prod/a.yaml': [QUIET], 'new/eu/prod/a.yaml': [QUIET], 'new/us/prod/a.yaml': [DEBUG] }, ['update KubeScheduler/cluster us/prod']],
    ['a PATH that starts further up', { 'old/all/eu/a.yaml': [QUIET], 'old/all/us/a.yaml': [DEBUG], 'new/eu/a.yaml': [QUIET], 'new/us/a.yaml': [DEBUG] }, []],
    ['folders that synth has renumbered', { 'old/0000-eu/a.yaml': [QUIET], 'old/0001-us/a.yaml': [DEBUG], 'new/0001-eu/a.yaml': [QUIET], 'new/0000-us/a.yaml': [DEBUG] }, []],
    ['one export for each cluster', { 'old/eu.yaml': [exported(QUIET)], 'old/us.yaml': [exported(QUIET), exported(cache)], 'new/eu/a.yaml': [QUIET, cache], 'new/us/a.yaml': [QUIET] },
      ['create VSHNRedis/cache eu', 'delete VSHNRedis/cache us']],
    ['one file for each cluster on the new side', { 'old/eu/a.yaml': [QUIET], 'old/us/a.yaml': [QUIET], 'new/eu.k8s.yaml': [DEBUG], 'new/us.k8s.yaml': [QUIET] }, ['update KubeScheduler/cluster eu']],
    ['one export of a cluster that spans folders', { 'old/export.yaml': [QUIET, cache], 'new/a/a.yaml': [QUIET], 'new/b/b.yaml': [cache] }, []],
    ['the charts that convert names after nested folders', {
      'old/a/eu/prod/a.yaml': [QUIET],
      'old/b/eu/prod/a.yaml': [DEBUG],
      'old/b/dev/a.yaml': [TRACE],
      'old/a.yaml': [cache],
      'new/a-prod/a.yaml': [QUIET],
      'new/b-prod/a.yaml': [DEBUG],
      'new/dev/a.yaml': [TRACE],
      'new/old/a.yaml': [cache],
    }, []],
    ['a name that is short for two folders', { 'old/eu/prod/a.yaml': [cache], 'old/us/prod/a.yaml': [QUIET], 'new/prod/a.yaml': [cache] },
      ['create VSHNRedis/cache prod', 'delete VSHNRedis/cache eu/prod', 'delete KubeScheduler/cluster us/prod', 'pairing/failed']],
    ['folders that only end alike', { 'old/eu/prod/a.yaml': [cache], 'new/us/prod/a.yaml': [cache] },
      ['create VSHNRedis/cache us/prod', 'delete VSHNRedis/cache eu/prod', 'pairing/failed']],
    ['a cluster that goes, beside one of a like name', { 'old/eu_a/a.yaml': [QUIET], 'old/eu-a/a.yaml': [QUIET], 'new/eu-a/a.yaml': [QUIET] }, ['delete KubeScheduler/cluster eu_a']],
    ['no name in common', { 'old/prod/a.yaml': [cache], 'new/dev/a.yaml': [cache] }, ['create VSHNRedis/cache dev', 'delete VSHNRedis/cache prod', 'pairing/failed']],
  ])('%s', (_, files, expected) => expect(planFiles(files, ConflictScope.FOLDER)).toEqual(expected));
});

describe('where no cluster is stated', () => {
  const [a, b] = [configMap('a'), configMap('b')];
  test.each<[string, Files, string[]]>([
    ['a chart\'s file pairs with the export of its name', { 'old/eu.yaml': [exported(QUIET)], 'old/us.yaml': [exported(DEBUG)], 'new/eu.k8s.yaml': [QUIET], 'new/us.k8s.yaml': [TRACE] },
      ['update KubeScheduler/cluster']],
    ['an outer folder pairs with the export of its name', { 'old/eu.yaml': [QUIET], 'old/us.yaml': [DEBUG], 'new/eu/core/a.yaml': [QUIET], 'new/us/core/a.yaml': [TRACE] },
      ['update KubeScheduler/cluster']],
    ['a cluster that goes does not pair with one that comes', { 'old/eu.yaml': [QUIET], 'old/us.yaml': [QUIET, a], 'new/eu.yaml': [QUIET], 'new/ap.yaml': [QUIET, b] },
      ['create KubeScheduler/cluster', 'create ConfigMap/b', 'delete KubeScheduler/cluster', 'delete ConfigMap/a', 'pairing/failed']],
    ['nor do they for sharing an outer folder', { 'old/eu/prod/a.yaml': [QUIET], 'old/us/dev/a.yaml': [DEBUG], 'new/eu/prod/a.yaml': [QUIET], 'new/us/qa/a.yaml': [TRACE] },
      ['create KubeScheduler/cluster', 'delete KubeScheduler/cluster', 'pairing/failed']],
    ['a renamed file is a guess', { 'old/eu.yaml': [QUIET], 'old/us.yaml': [DEBUG, a], 'new/eu.yaml': [QUIET], 'new/ap.yaml': [TRACE, a] },
      ['update KubeScheduler/cluster', 'pairing/guessed']],
    ['files that each hold a singleton are clusters', { 'old/eu.yaml': [QUIET, cache], 'old/us.yaml': [QUIET], 'new/eu.yaml': [QUIET], 'new/us.yaml': [QUIET, cache] },
      ['create VSHNRedis/cache', 'delete VSHNRedis/cache', 'pairing/failed']],
    ['the only file in another folder is a guess', { 'old/prod/a.yaml': [cache], 'new/dev/a.yaml': [cache] }, ['pairing/guessed']],
    ['one cluster against its export needs no word', { 'old/export.yaml': [QUIET, a], 'new/one.yaml': [QUIET], 'new/two.yaml': [a] }, []],
  ])('%s', (_, files, expected) => expect(planFiles(files)).toEqual(expected));
});

describe.each(LAYOUTS)('the output %s', (_, yamlOutputType) => {
  const fleet = { 'prod': [QUIET, cache], 'prod-ams': [DEBUG, configMap('a')], 'dev': [TRACE] };

  test.each([true, false])('has no changes against itself and its app (clusters stated: %s)', stated => inFolder({}, outdir => {
    appOf(fleet, stated, { outdir, yamlOutputType }).synth();
    expect(Plan.forFiles([outdir], { previousPaths: [outdir] }).changes).toEqual([]);
    expect(Plan.forApp(appOf(fleet, stated), { previousPaths: [outdir] }).changes).toEqual([]);
    expect(outline(Plan.forApp(appOf({ ...fleet, 'prod-ams': [QUIET, configMap('a')] }, stated), { previousPaths: [outdir] }))[0])
      .toBe(`update KubeScheduler/cluster${stated ? ' prod-ams' : ''}`);
  }));

  test.each(['file', 'folder'] as const)('of a program converted by %s has no changes against its source', scope => inFolder({}, folder => {
    const source = join(CASES, 'two-clusters');
    const outdir = join(folder, 'dist');
    mkdirSync(outdir);
    synthProgram(convert(inputFrom(createRegistry(), [source], { scope }).documents, CONVERTERS).program, { outdir, yamlOutputType });
    for (const conflictScope of [ConflictScope.FILE, ConflictScope.FOLDER]) {
      expect(Plan.forFiles([outdir], { previousPaths: [source], conflictScope }).changes).toEqual([]);
      expect(Plan.forFiles([source], { previousPaths: [outdir], conflictScope }).changes).toEqual([]);
    }
  }));
});

describe('in an app that states its clusters', () => {
  const planAfter = (before: Record<string, any[]>, after: Record<string, any[]>) => inFolder({}, outdir => {
    appOf(before, true, { outdir }).synth();
    return outline(Plan.forApp(appOf(after, true), { previousPaths: [outdir] }));
  });

  test('an object that moves is deleted and created', () => {
    expect(planAfter({ prod: [cache], dev: [QUIET] }, { prod: [configMap('a')], dev: [QUIET, cache] }))
      .toEqual(['create ConfigMap/a prod', 'create VSHNRedis/cache dev', 'delete VSHNRedis/cache prod']);
  });

  test('a chart that loses its last object keeps its cluster', () => {
    expect(planAfter({ prod: [cache], dev: [QUIET] }, { prod: [], dev: [QUIET, cache] })).toEqual(['create VSHNRedis/cache dev', 'delete VSHNRedis/cache prod']);
  });

  test('a new cluster takes over nothing from one that is gone', () => {
    expect(planAfter({ prod: [cache], dev: [cache] }, { prod: [cache], qa: [cache] })).toEqual(['create VSHNRedis/cache qa', 'delete VSHNRedis/cache', 'pairing/failed']);
  });

  test('the objects of a cluster that is gone are not said to be deleted in the one that stays', () => {
    expect(planAfter({ prod: [QUIET], dev: [QUIET, cache] }, { prod: [QUIET] })).toEqual(['delete KubeScheduler/cluster', 'delete VSHNRedis/cache']);
  });

  test('an export pairs with the cluster of its name', () => {
    const files = { 'prod.yaml': [exported(QUIET)], 'dev/operators.yaml': [exported(QUIET)] };
    expect(inFolder(files, folder => outline(Plan.forApp(appOf({ prod: [QUIET], dev: [DEBUG] }, true), { previousPaths: [folder] }))))
      .toEqual(['update KubeScheduler/cluster dev']);
  });
});
