import { Chart, Duration, Size, Testing } from 'cdk8s';
import { load } from 'js-yaml';
import { Validation, machineapi as m } from '../../src';

function autoscaler(props?: m.ClusterAutoscalerProps) {
  const chart = new Chart(Testing.app(), 'cluster', { namespace: 'shop' });
  new m.ClusterAutoscaler(chart, 'Scaler', props);
  return Testing.synth(chart)[0];
}

test('is named default, and has no namespace', () => {
  expect(autoscaler()).toEqual({ apiVersion: 'autoscaling.openshift.io/v1', kind: 'ClusterAutoscaler', metadata: { name: 'default' }, spec: {} });
});

test('writes every setting in the unit of its field', () => {
  const plain = {
    balanceSimilarNodeGroups: true,
    balancingIgnoredLabels: ['example.org/rack'],
    expanders: [m.Expander.PRIORITY, m.Expander.LEAST_WASTE],
    ignoreDaemonsetsUtilization: true,
    skipNodesWithLocalStorage: false,
    podPriorityThreshold: -10,
    logVerbosity: 4,
  };
  const limits = { maxNodesTotal: 24, cores: { min: 8, max: 128 }, gpus: [{ type: 'nvidia-t4', min: 0, max: 4 }] };
  expect(autoscaler({
    ...plain,
    ...limits,
    memory: { min: Size.gibibytes(0), max: Size.tebibytes(1) },
    newPodScaleUpDelay: Duration.seconds(10),
    maxNodeProvisionTime: Duration.minutes(20),
    maxPodGracePeriod: Duration.minutes(10),
    scaleDown: {
      delayAfterAdd: Duration.minutes(10),
      delayAfterDelete: Duration.minutes(5),
      delayAfterFailure: Duration.seconds(30),
      unneededTime: Duration.hours(1),
      utilizationThreshold: 0.4,
      cordonNodeBeforeTerminating: false,
    },
  }).spec).toEqual({
    ...plain,
    resourceLimits: { ...limits, memory: { min: 0, max: 1024 } },
    scaleUp: { newPodScaleUpDelay: '10s' },
    maxNodeProvisionTime: '20m',
    maxPodGracePeriod: 600,
    scaleDown: {
      enabled: true,
      delayAfterAdd: '10m',
      delayAfterDelete: '5m',
      delayAfterFailure: '30s',
      unneededTime: '1h',
      utilizationThreshold: '0.4',
      cordonNodeBeforeTerminating: 'Disabled',
    },
  });
});

test('can keep every Node', () => {
  expect(autoscaler({ scaleDown: { enabled: false } }).spec).toEqual({ scaleDown: { enabled: false } });
});

describe('priorities', () => {
  const set = (name: string) => m.MachineSet.fromMachineSetName(name);

  test('go to the ConfigMap of the Priority expander, with numbers for keys', () => {
    const chart = new Chart(Testing.app(), 'cluster', { namespace: 'shop' });
    const priorities = [{ priority: 50, machineSets: [set('spot.a')] }, { priority: 1, patterns: ['.*', '"#: x'] }, { priority: 50, machineSets: [set('b')] }];
    new m.ClusterAutoscaler(chart, 'Scaler', { priorities });
    new m.MachineAutoscaler(chart, 'B', { machineSet: set('b'), minReplicas: 0, maxReplicas: 1 });
    const [scaler, configMap] = Testing.synth(chart);

    expect(scaler.spec).toEqual({ expanders: ['Priority'] });
    expect(configMap.metadata).toEqual({ name: 'cluster-autoscaler-priority-expander', namespace: 'openshift-machine-api' });
    expect(load(configMap.data.priorities)).toEqual({ 50: ['/spot\\.a$', '/b$'], 1: ['.*', '"#: x'] });
    expect(configMap.data.priorities).toMatch(/^50:\n/);
    expect(Validation.checkApp(chart).findings).toEqual([]);
  });

  test.each([
    [{ priorities: [] }, '"priorities" is empty'],
    [{ priorities: [{ priority: 1 }] }, 'the priority 1 has no sets'],
    [{ priorities: [{ priority: 1.5, patterns: ['.*'] }] }, 'a priority must be a whole number, got 1.5'],
    [{ priorities: [{ priority: 1, patterns: ['.*'] }], expanders: [m.Expander.RANDOM] }, '"priorities" has no use unless "expanders" has PRIORITY'],
  ])('refuse %j', (props, message) => {
    expect(() => autoscaler(props)).toThrow(`cluster/Scaler: ${message}`);
  });
});
