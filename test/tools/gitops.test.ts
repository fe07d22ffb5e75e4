import { ApiObject, App as Cdk8sApp, Chart, JsonPatch, Testing } from 'cdk8s';
import { Construct } from 'constructs';
import { loadAll } from 'js-yaml';
import { App, ArgoCd, Flux, ObjectRef, Pulumi, Validation, appcat, servicebinding } from '../../src';
import { Rendering } from '../../src/synth/rendering';
import { object } from '../health/objects';

const WAVE = 'argocd.argoproj.io/sync-wave';
const WAIT_FOR = 'pulumi.com/waitFor';

function add(scope: Construct, name: string, kind = 'ConfigMap', { metadata, ...fields }: any = {}): ApiObject {
  return new ApiObject(scope, name, { ...object(kind, fields), metadata: { name, ...metadata } });
}

function annotations(manifests: any[], key: string): Record<string, string | undefined> {
  return Object.fromEntries(manifests.map(({ metadata }) => [metadata.name, metadata.annotations?.[key]]));
}

/** The output without the checks, so that a manifest needs only the fields under test. */
function rendered(scope: Construct): any[] {
  return Rendering.of(scope).render().flatMap(chart => chart.manifests);
}

describe('sync waves', () => {
  let chart: Chart;
  const waves = () => annotations(rendered(chart), WAVE);
  const inWave = (wave: string) => ({ metadata: { annotations: { [WAVE]: wave } } });
  const binding = (workload: object) => add(chart, 'binding', 'ServiceBinding', { spec: { workload: { apiVersion: 'apps/v1', kind: 'Deployment', ...workload } } });
  beforeEach(() => {
    chart = Testing.chart();
    ArgoCd.addSyncWaves(chart);
  });

  test('follow the longest path, for objects added after the call', () => {
    const [a, b, c] = ['a', 'b', 'c', 'd'].map(name => add(chart, name));
    b.addDependency(a);
    c.addDependency(a, b);
    expect(annotations(Testing.synth(chart), WAVE)).toEqual({ a: undefined, b: '1', c: '2', d: undefined });
  });

  test.each([['App', App], ['cdk8s.App', Cdk8sApp]])('cross charts and groups under %s, and follow later changes', (_name, AppClass) => {
    const app = new AppClass();
    ArgoCd.addSyncWaves(app);
    const [first, second] = ['First', 'Second'].map(id => new Chart(app, id));
    const [a, b] = ['a', 'b'].map(name => add(first, name));
    add(new Construct(second, 'Group'), 'c');
    second.addDependency(first);
    expect(annotations(loadAll(app.synthYaml()), WAVE)).toEqual({ a: undefined, b: undefined, c: '1' });
    b.addDependency(a);
    expect(annotations(loadAll(app.synthYaml()), WAVE)).toEqual({ a: undefined, b: '1', c: '2' });
  });

  test('leave other charts alone', () => {
    const other = new Chart(chart.node.scope as Construct, 'Other');
    add(other, 'b').addDependency(add(other, 'a'));
    expect(waves()).toEqual({ a: undefined, b: undefined });
  });

  test("keep the user's wave, however it was set, and put dependents after it", () => {
    const patched = add(chart, 'patched');
    patched.addJsonPatch(JsonPatch.add('/metadata/annotations', { [WAVE]: '10' }));
    add(chart, 'late').addDependency(patched);
    add(chart, 'normal').addDependency(add(chart, 'early', 'ConfigMap', inWave('-5')));
    add(chart, 'stubborn', 'ConfigMap', inWave('0')).addDependency(patched);
    expect(waves()).toEqual({ patched: '10', late: '11', early: '-5', normal: undefined, stubborn: '0' });
  });

  test('put a binding and its workload in one wave, after what either needs', () => {
    const workload = add(chart, 'web', 'Deployment');
    const [database, settings] = ['database', 'settings'].map(name => add(chart, name));
    database.addDependency(settings);
    binding({ name: 'web' }).addDependency(database, workload);
    add(chart, 'route').addDependency(workload);
    expect(waves()).toEqual({ settings: undefined, database: '1', binding: '2', web: '2', route: '3' });
  });

  test('pull in what lies between a binding and its workload', () => {
    const job = add(chart, 'job');
    const bound = binding({ name: 'web' });
    bound.addDependency(add(chart, 'database'));
    job.addDependency(bound);
    add(chart, 'web', 'Deployment').addDependency(job);
    expect(waves()).toEqual({ database: undefined, binding: '1', job: '1', web: '1' });
  });

  test.each([
    [{ matchLabels: { tier: 'web' } }],
    [{ matchExpressions: [{ key: 'tier', operator: 'Exists' }] }],
  ])('find the workloads of the selector %j, in its namespace only', selector => {
    binding({ selector }).addDependency(add(chart, 'database'));
    add(chart, 'web', 'Deployment', { metadata: { labels: { tier: 'web' } } });
    add(chart, 'far', 'Deployment', { metadata: { labels: { tier: 'web' }, namespace: 'far' } });
    add(chart, 'plain', 'Deployment');
    expect(waves()).toEqual({ database: undefined, binding: '1', web: '1', far: undefined, plain: undefined });
  });

  test("move a binding to the wave that the user gave its workload, and not to a namesake's", () => {
    add(chart, 'web', 'Deployment', inWave('4'));
    add(new Chart(chart.node.scope as Construct, 'Other'), 'web', 'Deployment', inWave('9'));
    binding({ name: 'web' });
    expect(waves().binding).toBe('4');
  });

  test.each([false, true])('never put a binding or its workload before the claim that writes its Secret (baked: %s)', bake => {
    const workload = add(chart, 'web', 'Deployment', { spec: { template: { spec: { containers: [{ name: 'web' }] } } } });
    const cache = new appcat.Redis(chart, 'Cache');
    cache.addDependency(add(chart, 'quota'));
    new servicebinding.ServiceBinding(chart, 'Binding', { service: cache, workload: ObjectRef.of(workload), bake });
    const manifests = Testing.synth(chart);
    expect(annotations(manifests, WAVE)).toEqual({ quota: undefined, cache: '1', web: '1', ...!bake && { binding: '1' } });
    expect(manifests.find(({ kind }) => kind === 'Deployment').spec.template.spec.volumes !== undefined).toBe(bake);
  });

  test('number a chain of 10,000', () => {
    const objects = Array.from({ length: 10_000 }, (_, index) => add(chart, `n${index}`));
    objects.slice(1).forEach((next, index) => objects[index].addDependency(next));
    expect(waves().n0).toBe('9999');
  });

  test('work beside the other transforms, and when asked for twice', () => {
    ArgoCd.addSyncWaves(chart.node.root);
    Pulumi.addWaitFor(chart);
    Validation.suppress(chart, 'some/rule', 'a reason');
    add(chart, 'claim', 'VSHNRedis').addDependency(add(chart, 'a'));
    expect(rendered(chart)[1].metadata.annotations).toEqual({ [WAVE]: '1', [WAIT_FOR]: expect.any(String), 'cdk8s-platform/suppress': expect.any(String) });
  });
});

describe('pulumi.com/waitFor', () => {
  const all = (...terms: string[]) => JSON.stringify(terms.map(term => `condition=${term}`));

  test.each<[string, object, string | undefined]>([
    ['ControllerInstallation', {}, all('Valid', 'Installed', 'Healthy', 'Progressing=False')],
    ['Extension', {}, 'condition=Installed'],
    ['KubeAPIServer', {}, all('StaticPodsAvailable', 'NodeInstallerProgressing=False', 'NodeInstallerDegraded=False')],
    ['Etcd', { spec: { managementState: 'Unmanaged' } }, undefined],
    ['Machine', {}, 'jsonpath={.status.phase}=Running'],
    ['MachineSet', { spec: { replicas: 3 } }, 'jsonpath={.status.availableReplicas}=3'],
    ['MachineSet', { spec: { replicas: 0 } }, undefined],
    ['MachineSet', {}, undefined],
    ['MachineSet', { spec: { replicas: 3 }, metadata: { annotations: { 'machine.openshift.io/cluster-api-autoscaler-node-group-max-size': '6' } } }, undefined],
    ['MachineHealthCheck', {}, 'condition=RemediationAllowed'],
    ['ControlPlaneMachineSet', { spec: { state: 'Active' } }, all('Available', 'Progressing=False', 'Degraded=False')],
    ['ControlPlaneMachineSet', { spec: { state: 'Active', strategy: { type: 'OnDelete' } } }, all('Available', 'Degraded=False')],
    ['ControlPlaneMachineSet', {}, undefined],
    ['VSHNPostgreSQL', {}, all('Ready', 'Synced')],
    ['VSHNPostgreSQL', { spec: { parameters: { instances: 0 } } }, 'condition=Synced'],
    ['ServiceBinding', {}, 'condition=Ready'],
    ['ServiceBinding', { metadata: { annotations: { [WAIT_FOR]: 'condition=Mine' } } }, 'condition=Mine'],
    ['ControllerRegistration', {}, undefined],
    ['Deployment', {}, undefined],
  ])('on a %s with %j is %s', (kind, fields, expected) => {
    const chart = Testing.chart();
    Pulumi.addWaitFor(chart);
    add(chart, 'a', kind, fields);
    expect(annotations(rendered(chart), WAIT_FOR)).toEqual({ a: expected });
  });

  test('is left off a MachineSet that an autoscaler of the app targets', () => {
    const chart = Testing.chart();
    Pulumi.addWaitFor(chart);
    for (const name of ['scaled', 'fixed']) add(chart, name, 'MachineSet', { spec: { replicas: 2 } });
    add(chart, 'scaler', 'MachineAutoscaler', { spec: { scaleTargetRef: { name: 'scaled' } } });
    expect(annotations(rendered(chart), WAIT_FOR)).toEqual({ scaled: undefined, fixed: 'jsonpath={.status.availableReplicas}=2', scaler: undefined });
  });
});

describe('the settings', () => {
  test('have one check for each kind that reports health, and none for the rest', () => {
    const kinds = ArgoCd.resourceHealthChecks().map(({ kind }) => kind);
    expect(Flux.healthCheckExprs().map(({ kind }) => kind)).toEqual(kinds);
    expect(new Set(kinds).size).toBe(kinds.length);
    expect(kinds).toEqual(expect.arrayContaining(['Extension', 'Etcd', 'MachineSet', 'ObjectBucket', 'VSHNMinio', 'ServiceBinding']));
    expect(kinds).not.toContain('MachineAutoscaler');
  });

  test("use argocd-cm's keys", () => {
    const data = ArgoCd.configMapData();
    const { group, kind, ...ignored } = ArgoCd.ignoreDifferences()[0];
    expect(data['resource.customizations.health.machine.openshift.io_Machine']).toBe(ArgoCd.resourceHealthChecks().find(check => check.kind === 'Machine')!.check);
    expect(loadAll(data[`resource.customizations.ignoreDifferences.${group}_${kind}`])).toEqual([ignored]);
  });
});
