import { Duration } from 'cdk8s';
import { AWS, ID, LABEL, render } from './fixtures';
import { LabelOperator, ObjectRef, machineapi as m } from '../../src';

const check = (props: m.MachineHealthCheckProps) => render(chart => new m.MachineHealthCheck(chart, 'Masters', props))[0];
const specOfCheck = (manifests: any[]) => manifests.find(manifest => manifest.kind === 'MachineHealthCheck').spec;
const SET = { infrastructureId: ID, zone: 'eu-west-1a', provider: m.Provider.aws(AWS) };

test('replaces one machine at a time that has not been ready for five minutes', () => {
  expect(check({ role: 'master' })).toEqual({
    apiVersion: 'machine.openshift.io/v1beta1',
    kind: 'MachineHealthCheck',
    metadata: { name: 'masters', namespace: 'openshift-machine-api' },
    spec: {
      selector: { matchLabels: { [`${LABEL}machine-role`]: 'master' } },
      maxUnhealthy: 1,
      unhealthyConditions: [{ type: 'Ready', status: 'False', timeout: '5m' }, { type: 'Ready', status: 'Unknown', timeout: '5m' }],
    },
  });
});

test('can leave everything but the selector to the cluster', () => {
  const selector = { matchExpressions: [{ key: 'a', operator: LabelOperator.EXISTS }] };
  expect(check({ selector, unhealthyConditions: [], maxUnhealthy: m.MaxUnhealthy.unlimited() }).spec).toEqual({ selector });
});

test.each([[m.MaxUnhealthy.count(0), 0], [m.MaxUnhealthy.percent(40), '40%']])('writes the limit %j', (maxUnhealthy, written) => {
  expect(check({ role: 'worker', maxUnhealthy }).spec.maxUnhealthy).toBe(written);
});

test.each([
  [Duration.seconds(480), '480s'], [Duration.hours(1.5), '1.5h'], [Duration.millis(20), '20ms'], [Duration.days(1), '24h'], [Duration.minutes(0), '0'],
])('keeps the unit of a duration that Go knows: %#', (nodeStartupTimeout, written) => {
  expect(check({ role: 'worker', nodeStartupTimeout }).spec.nodeStartupTimeout).toBe(written);
});

test('can be paused, and can hand repairs to another controller', () => {
  const template = { apiVersion: 'repair.example.org/v1', kind: 'RebootTemplate', name: 'reboot', namespace: 'openshift-machine-api' };
  const { metadata, spec } = check({ role: 'worker', paused: true, remediationTemplate: ObjectRef.fromAttributes(template) });
  expect([metadata.annotations, spec.remediationTemplate]).toEqual([{ 'cluster.x-k8s.io/paused': '' }, template]);
});

test('counts an autoscaler that is added after it', () => {
  const manifests = render(chart => {
    const machineSets = ['One', 'Two'].map(id => new m.MachineSet(chart, id, SET));
    new m.MachineHealthCheck(chart, 'Unready', { machineSets });
    for (const set of machineSets) set.addAutoscaler({ minReplicas: 2, maxReplicas: 9 });
  });
  expect(specOfCheck(manifests).maxUnhealthy).toBe('50%');
});

describe('of an adopted set', () => {
  const adopted = (labels: Record<string, string>) => ({ ...SET, standardLabels: false, machineLabels: labels, selector: { matchLabels: labels } });

  test.each<Record<string, string>>([{ [`${LABEL}machineset`]: 'old-name' }, { team: 'a' }])('selects the labels %j that its machines have', labels => {
    const manifests = render(chart => new m.MachineSet(chart, 'Old', adopted(labels)).addHealthCheck('Unready'));
    expect(specOfCheck(manifests).selector).toEqual({ matchLabels: labels });
  });

  test('is refused where no one selector covers it and another', () => {
    expect(() => render(chart => new m.MachineHealthCheck(chart, 'Unready', {
      machineSets: [new m.MachineSet(chart, 'Old', adopted({ team: 'a' })), m.MachineSet.fromMachineSetName('other')],
    }))).toThrow(`test/Unready: the machines of ${ID}-old-eu-west-1a have no label ${LABEL}machineset`);
  });
});

test.each([{}, { role: 'worker', selector: {} }])('needs exactly one way to say what it covers, unlike %j', props => {
  expect(() => check(props)).toThrow('test/Masters: give exactly one of "machineSets", "role" and "selector"');
});
