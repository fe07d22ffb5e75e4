import { Chart } from 'cdk8s';
import { App, Pulumi, appcat, machineapi, servicebinding } from '../../src';

type Fill = (chart: Chart) => unknown;

function chartOf(fill: Fill): Chart {
  const chart = new Chart(new App({ edition: 2 }), 'main');
  fill(chart);
  return chart;
}

/** The state that deploying a chart leaves. `inCluster` stands for what the cluster does to each object. */
function deployed(fill: Fill, inCluster: (object: any) => void = () => {}) {
  const resources = Pulumi.resources(chartOf(fill), { formatVersion: 2 });
  const stack = Object.fromEntries(resources.map(({ type, name, manifest: { stringData, ...rest } }) => {
    const data = stringData && Object.fromEntries(Object.entries<string>(stringData).map(([key, value]) => [key, btoa(value)]));
    const sent = { ...rest, ...data && { data } };
    const live = structuredClone({ ...sent, metadata: { ...sent.metadata, resourceVersion: '1' } });
    inCluster(live);
    return [`urn:pulumi:test::shop::${type}::${name}`, { type, outputs: { ...live, __inputs: sent } }];
  }));
  return { stack, deletable: resources.filter(({ retainOnDelete }) => !retainOnDelete).map(({ name }) => name) };
}

const pool = (props: object, aws: object = {}): Fill => chart => new machineapi.MachinePool(chart, 'Pool', {
  infrastructureId: 'prod', zones: ['eu-west-1a'], provider: machineapi.Provider.aws({ ami: 'ami-0123456789abcdef0', instanceType: 'm6i.large', ...aws }), ...props,
});
const database = (version: string): Fill => chart => new appcat.PostgreSql(chart, 'Db', { version });
const onSet = (change: (set: any) => void) => (object: any) => object.kind === 'MachineSet' && change(object);

test('an unchanged chart has no changes, whatever the cluster has added', () => {
  const fill: Fill = chart => [pool({ replicas: 2 })(chart), new servicebinding.BindingSecret(chart, 'Mail', { type: 'smtp' })];
  const state = deployed(fill, onSet(set => Object.assign(set.spec.template.spec.providerSpec.value.blockDevices[0].ebs, { iops: 3000 })));
  expect(Pulumi.plan(chartOf(fill), state)).toEqual({ changes: [], findings: [], notices: [] });
});

test.each([
  ['no status', undefined],
  ['the status from before an upgrade', { currentVersion: '16' }],
  ['a current status', { currentVersion: '17' }],
])('a lower PostgreSQL version is an error when the state has %s', (_, status) => {
  const { findings } = Pulumi.plan(chartOf(database('16')), deployed(database('17'), claim => Object.assign(claim, { status })));
  expect(findings).toMatchObject([{ severity: 'error', path: 'spec.parameters.service.majorVersion', constructPath: 'main/Db' }]);
});

test('an object that left the chart is deleted only if it is listed as deletable', () => {
  const { stack, deletable } = deployed(pool({ replicas: 2 }));
  const effectsWith = (names: string[]) =>
    Pulumi.plan(chartOf(() => {}), { stack, deletable: names }).changes.flatMap(({ effects }) => effects.map(({ id }) => id));
  expect(effectsWith(deletable)).toContain('machineapi/set-deleted');
  expect(effectsWith([])).toEqual([]);
});

test('fields that are left to controllers do not change, and an edit to one draws a notice', () => {
  const autoscaling = { minPerZone: 1, maxPerZone: 9 };
  const state = deployed(pool({ autoscaling }), onSet(set => Object.assign(set.spec, { replicas: 7 })));

  const { changes, notices } = Pulumi.plan(chartOf(pool({ autoscaling }, { ami: 'ami-0fedcba9876543210', instanceType: 'm6i.xlarge' })), state);

  expect(changes.map(({ paths }) => paths)).toEqual([['spec.template.spec.providerSpec.value.instanceType']]);
  expect(notices).toMatchObject([{ id: 'pulumi/edit-ignored', message: expect.stringContaining('value.ami differs') }]);
});

test('a logical name that the stack has twice is compared with neither', () => {
  const { stack } = deployed(database('17'));
  const [[urn, resource]] = Object.entries(stack);
  const twice = { ...stack, [urn.replace('::kubernetes:', '::example:index:Cluster$kubernetes:')]: resource };
  expect(Pulumi.plan(chartOf(database('16')), { stack: twice }).findings).toEqual([]);
});
