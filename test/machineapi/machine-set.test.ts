import { Duration, Lazy, Size, Testing } from 'cdk8s';
import { Construct } from 'constructs';
import { AWS, ID, LABEL, PLATFORMS, machineSet, render } from './fixtures';
import { machineapi as m } from '../../src';

const NAME = `${ID}-workers-eu-west-1a`;
const INFRA = 'node-role.kubernetes.io/infra';
const props = { infrastructureId: ID, zone: 'eu-west-1a', provider: m.Provider.aws(AWS) };

describe('MachineSet', () => {
  test('derives its name, labels and selector, and states no replicas', () => {
    const { metadata, spec } = machineSet();
    const selected = { [`${LABEL}cluster`]: ID, [`${LABEL}machineset`]: NAME };
    expect(metadata).toEqual({ name: NAME, namespace: 'openshift-machine-api', labels: { [`${LABEL}cluster`]: ID } });
    expect(spec).toEqual({
      selector: { matchLabels: selected },
      template: {
        metadata: { labels: { ...selected, [`${LABEL}machine-role`]: 'worker', [`${LABEL}machine-type`]: 'worker' } },
        spec: { providerSpec: { value: expect.any(Object) } },
      },
    });
  });

  test.each([
    ['azure', `${ID}-workers-westeurope1`], ['gcp', `${ID}-workers-a`], ['vsphere', `${ID}-workers-west-a`], ['powervs', `${ID}-workers`],
  ])('has the installer\'s kind of name on %s', (platform, name) => {
    const { provider, zones } = PLATFORMS[platform];
    expect(machineSet({ provider, zone: zones?.[0] }).metadata.name).toBe(name);
  });

  test('selects by the name that it is given', () => {
    expect(machineSet({ metadata: { name: 'own' } }).spec.selector.matchLabels[`${LABEL}machineset`]).toBe('own');
  });

  test('keeps long names within a label value, and apart', () => {
    const names = ['eu-west-1a', 'eu-west-1b'].map(zone => new m.MachineSet(Testing.chart(), 'A'.repeat(60), { ...props, zone }).name);
    expect(names.map(name => name.length)).toEqual([63, 63]);
    expect(names[0]).not.toBe(names[1]);
  });

  test('sends each piece of metadata to the Machine or the Node', () => {
    const taints = [{ key: 'a', value: 'b', effect: m.TaintEffect.NO_EXECUTE }];
    const [preDrain, preTerminate] = [[{ name: 'drain', owner: 'ops' }], [{ name: 'backup', owner: 'ops' }]];
    const { template } = machineSet({
      role: 'storage',
      machineLabels: { on: 'machine' },
      machineAnnotations: { about: 'machine' },
      nodeLabels: { on: 'node' },
      nodeAnnotations: { about: 'node' },
      taints,
      preDrainHooks: preDrain,
      preTerminateHooks: preTerminate,
    }).spec;
    expect(template.metadata).toMatchObject({ labels: { on: 'machine', [`${LABEL}machine-role`]: 'storage' }, annotations: { about: 'machine' } });
    expect(template.spec).toMatchObject({ metadata: { labels: { on: 'node' }, annotations: { about: 'node' } }, taints, lifecycleHooks: { preDrain, preTerminate } });
  });

  test('writes its own settings, zero included', () => {
    expect(machineSet({ replicas: 0, deletePolicy: m.DeletePolicy.OLDEST, minReady: Duration.minutes(2) }).spec)
      .toMatchObject({ replicas: 0, deletePolicy: 'Oldest', minReadySeconds: 120 });
  });

  test('makes infra Nodes on the workers\' resources', () => {
    const { template } = machineSet({ infra: true }).spec;
    expect(template.metadata.labels[`${LABEL}machine-role`]).toBe('infra');
    expect(template.spec.metadata.labels).toEqual({ [INFRA]: '' });
    expect(template.spec.taints).toEqual([{ key: INFRA, effect: 'NoSchedule' }]);
    expect(template.spec.providerSpec).toEqual(machineSet().spec.template.spec.providerSpec);
  });

  test('lets the infra taint be replaced or left out', () => {
    const taints = [{ key: INFRA, value: 'reserved', effect: m.TaintEffect.NO_SCHEDULE }];
    expect(machineSet({ infra: true, taints }).spec.template.spec.taints).toEqual(taints);
    expect(machineSet({ infra: true, infraTaint: false }).spec.template.spec).not.toHaveProperty('taints');
  });

  test('labels GPU Nodes for the autoscaler', () => {
    const { spec } = machineSet({ gpu: { type: 'nvidia-t4' }, provider: m.Provider.aws({ ...AWS, instanceType: 'g4dn.xlarge' }) });
    expect(spec.template.spec.metadata.labels).toEqual({ 'cluster-api/accelerator': 'nvidia-t4' });
  });

  test('states the capacity for scaling from zero', () => {
    expect(machineSet({ capacity: { cpus: 8, memory: Size.gibibytes(32), gpus: 0 } }).metadata.annotations)
      .toEqual({ 'machine.openshift.io/vCPU': '8', 'machine.openshift.io/memoryMb': '32768', 'machine.openshift.io/GPU': '0' });
  });

  test('can do without every label that it would derive', () => {
    const labels = { pool: 'a' };
    const { metadata, spec } = machineSet({ clusterLabel: false, standardLabels: false, machineLabels: labels, selector: { matchLabels: labels } });
    expect([metadata.labels, spec.selector, spec.template.metadata]).toEqual([undefined, { matchLabels: labels }, { labels }]);
  });

  test('can do without an infrastructure id', () => {
    const { metadata, spec } = machineSet({ infrastructureId: undefined, zone: undefined, provider: m.Provider.raw({ flavor: 'large' }) });
    expect(metadata).toEqual({ name: 'workers', namespace: 'openshift-machine-api' });
    expect(spec.selector).toEqual({ matchLabels: { [`${LABEL}machineset`]: 'workers' } });
  });

  test('resolves a Lazy in its provider', () => {
    const provider = m.Provider.aws({ ami: Lazy.any({ produce: () => 'ami-late' }) });
    expect(machineSet({ provider }).spec.template.spec.providerSpec.value.ami).toEqual({ id: 'ami-late' });
  });

  test('adds an autoscaler and a health check that are named after it', () => {
    const [, autoscaler, check] = render(chart => {
      const set = new m.MachineSet(new Construct(chart, 'Nested'), 'Workers', props);
      set.addAutoscaler({ minReplicas: 0, maxReplicas: 4 });
      set.addHealthCheck('Unready');
    });
    expect(autoscaler).toEqual({
      apiVersion: 'autoscaling.openshift.io/v1beta1',
      kind: 'MachineAutoscaler',
      metadata: { name: NAME, namespace: 'openshift-machine-api' },
      spec: { minReplicas: 0, maxReplicas: 4, scaleTargetRef: { apiVersion: 'machine.openshift.io/v1beta1', kind: 'MachineSet', name: NAME } },
    });
    expect([check.metadata.name, check.spec.selector]).toEqual([`${NAME}-unready`, { matchLabels: { [`${LABEL}machineset`]: NAME } }]);
  });

  test('can be scaled when it lives outside the app', () => {
    const machineSetRef = m.MachineSet.fromMachineSetName('existing');
    const [autoscaler] = render(chart => new m.MachineAutoscaler(chart, 'Scale', { machineSet: machineSetRef, minReplicas: 1, maxReplicas: 2 }));
    expect([autoscaler.metadata.name, autoscaler.spec.scaleTargetRef.name]).toEqual(['existing', 'existing']);
  });
});

describe('Machine', () => {
  const machine = (extra: Partial<m.MachineProps>) => render(chart => new m.Machine(chart, 'Bastion', { ...props, ...extra }))[0];

  test('carries the labels of a template itself', () => {
    const { metadata, spec } = machine({ machineLabels: { a: 'b' }, machineAnnotations: { c: 'd' }, nodeLabels: { e: 'f' }, providerId: 'aws:///i-1' });
    expect(metadata).toEqual({
      name: `${ID}-bastion-eu-west-1a`,
      namespace: 'openshift-machine-api',
      labels: { a: 'b', [`${LABEL}cluster`]: ID, [`${LABEL}machine-role`]: 'worker', [`${LABEL}machine-type`]: 'worker' },
      annotations: { c: 'd' },
    });
    expect(spec).toEqual({ ...machineSet().spec.template.spec, metadata: { labels: { e: 'f' } }, providerID: 'aws:///i-1' });
  });

  test('can do without them', () => {
    expect(machine({ standardLabels: false }).metadata).not.toHaveProperty('labels');
  });

  test('gets the control plane\'s values with the role master', () => {
    expect(machine({ role: 'master' }).spec.providerSpec.value.userDataSecret).toEqual({ name: 'master-user-data' });
  });
});
