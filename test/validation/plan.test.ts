import { ApiObject, Chart } from 'cdk8s';
import { App, ConflictScope, Plan, PlanOptions, PlanReport } from '../../src';
import { formatIdentity } from '../../src/manifest/manifest';
import { loadCases } from '../support/cases';
import { Files, inFolder } from '../support/cli';
import { configMap, exported, redis, scheduler } from '../support/objects';

const linesOf = ({ changes }: PlanReport) => changes.map(({ action, object, paths }) => [action, formatIdentity(object), ...paths].join(' '));
const changesOf = (manifests: any[], previous: any[], options: PlanOptions = {}) => linesOf(Plan.forManifests(manifests, { previous, ...options }));

const secret = (fields: any) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 's' }, ...fields });
const pod = (spec: any) => ({ apiVersion: 'v1', kind: 'Pod', metadata: { name: 'p' }, spec });

describe('against previous manifests', () => {
  test('lists creates and updates in order, then deletes, and leaves out what is unchanged', () => {
    const previous = [configMap('gone'), configMap('same'), configMap('changed', { a: '1' })];
    expect(changesOf([configMap('changed', { a: '2' }), configMap('same'), configMap('new')], previous)).toEqual([
      'update ConfigMap/changed data.a', 'create ConfigMap/new', 'delete ConfigMap/gone',
    ]);
  });

  test('gives the changed leaves, sorted', () => {
    const before = pod({ 'z': 1, 'list': [{ a: 1 }, { b: { c: 1, d: [] } }], 'a.b/c': 1, 'stamp': null });
    const after = pod({ z: 2, list: [{ a: 2 }], added: { empty: {} } });
    expect(changesOf([after], [before])).toEqual(['update Pod/p spec.added.empty spec.list[0].a spec.list[1].b.c spec.list[1].b.d spec.z spec["a.b/c"]']);
  });

  test('sees no change in stating a default, and a change in falling back to one', () => {
    expect(changesOf([scheduler({ logLevel: 'Normal' })], [scheduler()])).toEqual([]);
    expect(changesOf([scheduler()], [scheduler({ logLevel: 'Debug' })])).toEqual(['update KubeScheduler/cluster spec.logLevel']);
  });

  test('takes a move to another namespace for a delete and a create', () => {
    expect(changesOf([configMap('a', {}, { namespace: 'x' })], [configMap('a', {}, { namespace: 'y' })])).toEqual(['create ConfigMap/x/a', 'delete ConfigMap/y/a']);
  });

  test('compares the last of duplicates, which is the one that the cluster gets', () => {
    const [early, late] = [configMap('a', { v: '1' }), configMap('a', { v: '2' })];
    expect(changesOf([late], [early, late])).toEqual([]);
    expect(changesOf([late, early], [late])).toEqual(['update ConfigMap/a data.v']);
  });

  test('tells objects without a name apart by their content', () => {
    const job = (generateName: string) => ({ apiVersion: 'batch/v1', kind: 'Job', metadata: { generateName } });
    expect(changesOf([job('a-'), job('b-')], [job('a-'), job('c-')])).toEqual(['create Job']);
  });

  test('names the keys of a Secret that change, never their values', () => {
    const plan = Plan.forManifests([secret({ stringData: { a: 'hunter2', b: 'same' } })], { previous: [secret({ data: { a: 'b2xk', b: 'c2FtZQ==', c: 'b2xk' } })] });
    expect(linesOf(plan)).toEqual(['update Secret/s data.c stringData.a']);
    expect(JSON.stringify(plan)).not.toMatch(/hunter2|b2xk/);
  });

  test.each<[string, (value: string) => any]>([
    ['JSON within JSON', value => JSON.stringify({ object: JSON.stringify(secret({ stringData: { a: value } })) })],
    ['YAML within JSON', value => JSON.stringify({ object: `apiVersion: v1\nkind: "Secret"\nstringData: {a: ${value}}` })],
  ])('shows no value of a Secret that is held as %s', (_, text) => {
    const { changes } = Plan.forManifests([configMap('a', { file: text('hunter2') })], { previous: [configMap('a', { file: text('hunter1') })] });
    expect(changes[0].values).toEqual([{ path: 'data.file', hidden: true }]);
  });

  test('runs the update rules', () => {
    const { findings } = Plan.forManifests([redis('a', { size: { disk: '10Gi' } })], { previous: [redis('a', { size: { disk: '20Gi' } })] });
    expect(findings).toMatchObject([{ severity: 'error', path: 'spec.parameters.size.disk' }]);
  });

  test('runs the delete rules, and gives the effects', () => {
    const { changes, findings } = Plan.forManifests([], { previous: [redis('kept'), redis('lost', { security: { deletionProtection: false } })] });
    expect(findings).toMatchObject([{ rule: 'appcat/deletion-protection', severity: 'error', object: { name: 'kept' } }]);
    expect(changes.map(change => change.effects)).toMatchObject([[{ destructive: false }], [{ id: 'appcat/data-deleted', destructive: true }]]);
  });

  test.each(['gardener', 'openshift', 'machineapi', 'appcat', 'servicebinding'])('plans nothing for any %s case against itself', family => {
    for (const { objects } of loadCases(`${family}/cases.yaml`)) expect(changesOf(objects, objects)).toEqual([]);
  });
});

describe('against an export', () => {
  test('deletes only what kubectl applied, unless it prunes', () => {
    const previous = [exported(configMap('applied')), exported(configMap('made-by-a-controller'), null)];
    expect(changesOf([], previous)).toEqual(['delete ConfigMap/applied']);
    expect(changesOf([], previous, { prune: true })).toEqual(['delete ConfigMap/applied', 'delete ConfigMap/made-by-a-controller']);
  });

  test('keeps what others wrote, and removes what was last applied', () => {
    const applied = scheduler({}, { labels: { mine: 'a' } });
    const live = { ...exported(scheduler({ observedConfig: { a: 1 } }, { labels: { mine: 'a', theirs: 'b' } }), applied), status: { readyReplicas: 3 } };
    expect(changesOf([applied], [live])).toEqual([]);
    expect(changesOf([scheduler({}, { labels: {} })], [live])).toEqual(['update KubeScheduler/cluster metadata.labels.mine']);
  });

  test.each<[string, any, any, any, string]>([
    ['a field that drifted', { a: 1 }, { a: 2 }, { a: 1 }, 'spec.a'],
    ['a field that is removed', {}, { a: { b: 1, byDefault: 1 } }, { a: { b: 1 } }, 'spec.a.b'],
    ['a new false', { a: false }, {}, {}, 'spec.a'],
    ['a scale to zero', { replicas: 0 }, { replicas: 3 }, null, 'spec.replicas'],
    ['a changed quantity', { limits: { cpu: 0.5 } }, { limits: { cpu: '1' } }, null, 'spec.limits.cpu'],
    ['a version that only looks like the same amount', { tag: '1.10' }, { tag: '1.1' }, null, 'spec.tag'],
    ['a shorter list', { args: ['a'] }, { args: ['a', 'b'] }, null, 'spec.args[1]'],
    ['an item that is removed', { env: [{ name: 'b' }] }, { env: [{ name: 'a' }, { name: 'b' }] }, { env: [{ name: 'a' }, { name: 'b' }] }, 'spec.env[0].name'],
    ['a new order', { env: [{ name: 'b' }, { name: 'a' }] }, { env: [{ name: 'a' }, { name: 'b' }] }, { env: [{ name: 'a' }, { name: 'b' }] }, 'spec.env'],
    ['a new empty map in a list', { rules: [{ all: {} }] }, { rules: [{}] }, { rules: [{}] }, 'spec.rules[0].all'],
    ['a value of another type', { a: 'x' }, { a: { b: 1 } }, null, 'spec.a spec.a.b'],
  ])('sees %s in a kind without a schema', (_, wanted, live, applied, paths) => {
    expect(changesOf([pod(wanted)], [exported(pod(live), applied && pod(applied))])).toEqual([`update Pod/p ${paths}`]);
  });

  test('keeps an item that another writer put in a named list', () => {
    const applied = pod({ containers: [{ name: 'app' }] });
    expect(changesOf([applied], [exported(pod({ containers: [{ name: 'proxy' }, { name: 'app' }] }), applied)])).toEqual([]);
  });

  test('compares with the last apply when the export is of another version', () => {
    const scaler = (version: string, spec: any) => ({ apiVersion: `autoscaling/${version}`, kind: 'HorizontalPodAutoscaler', metadata: { name: 'h' }, spec });
    const live = exported(scaler('v2', { metrics: [{ type: 'Resource' }] }), scaler('v1', { target: 50 }));
    expect(changesOf([scaler('v1', { target: 50 })], [live])).toEqual([]);
    expect(changesOf([scaler('v1', { target: 60 })], [live])).toEqual(['update HorizontalPodAutoscaler/h spec.target']);
  });
});

describe('the other inputs', () => {
  const ofFiles = (files: Files, conflictScope?: ConflictScope) => inFolder(files, folder => linesOf(
    Plan.forFiles([`${folder}/new`], { previousPaths: [`${folder}/old`], conflictScope }),
  ));

  test('pairs namesakes in several clusters by their files', () => {
    const [one, two] = [[configMap('a', { v: '1' })], [configMap('a', { v: '2' })]];
    expect(ofFiles({ 'old/eu/a.yaml': one, 'old/us/a.yaml': two, 'new/eu/a.yaml': one, 'new/us/a.yaml': one })).toEqual(['update ConfigMap/a data.v']);
    expect(ofFiles({ 'old/eu/a.yaml': one, 'old/us/a.yaml': two, 'new/us/a.yaml': two })).toEqual(['delete ConfigMap/a']);
  });

  test('sees no change in a move to another file', () => {
    expect(ofFiles({ 'old/a.yaml': [configMap('a')], 'new/b.yaml': [configMap('a')] })).toEqual([]);
  });

  test('plans an app against the previous manifests of its validation options', () => {
    const app = new App({ validation: { previous: [configMap('a', { v: '1' })] } });
    new ApiObject(new Chart(app, 'chart'), 'A', configMap('a', { v: '2' }));
    expect(linesOf(Plan.forApp(app, {}))).toEqual(['update ConfigMap/a data.v']);
    expect(linesOf(Plan.forApp(app, { previous: [] }))).toEqual(['create ConfigMap/a']);
  });

  test('refuses to plan against nothing', () => {
    expect(() => Plan.forManifests([], {})).toThrow('set previous or previousPaths');
  });
});
