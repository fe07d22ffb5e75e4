import { AWS, ID, PLATFORMS, everything, exhaustiveSets, machineSet, render } from './fixtures';
import { machineapi as m } from '../../src';
import { tidyMachine } from '../../src/machineapi/convert/tidy';
import { convertManifests, runProgram } from '../support/programs';

const codeOf = (manifest: any, tidy = false) => convertManifests([manifest], { tidy }).objects[0].code;
const unclean = (manifests: any[]) => convertManifests(manifests).objects
  .filter(({ isL2, mended, code }) => !isL2 || mended || code.includes('Provider.raw('))
  .map(({ code }) => code);

/** A set of a platform with some fields of its provider value replaced. */
function setWith(fields: object, platform = 'aws') {
  const { provider, zones } = PLATFORMS[platform];
  const set = machineSet({ provider, zone: zones?.[0] });
  Object.assign(set.spec.template.spec.providerSpec.value, fields);
  return set;
}

describe.each(Object.keys(PLATFORMS))('%s', platform => {
  test('leaves out every default of every construct', () => {
    const { program } = convertManifests(everything(platform));
    expect(unclean(everything(platform))).toEqual([]);
    expect(program).not.toMatch(/useDefaults|standardLabels|clusterLabel|selector|machineLabels|Secret|securityGroups|vnet|serviceAccount|folder/);
  });

  test('reads every prop back', () => {
    expect(exhaustiveSets()[platform].flatMap(props => unclean([machineSet(props)]))).toEqual([]);
  });
});

test('writes options as a person would', () => {
  const code = codeOf(machineSet({ infra: true, spot: true, provider: m.Provider.aws({ ...AWS, naming: m.AwsNaming.BEFORE_4_16 }) }));
  expect(code).toMatch(/spot: true[^]*naming: machineapi.AwsNaming.BEFORE_4_16[^]*infra: true/);
  expect(code).not.toMatch(/role|taints|nodeLabels|subnet/);
  expect(codeOf(machineSet({ role: 'storage' }))).toContain('role: \'storage\'');
});

test('switches off the defaults that the input lacks', () => {
  const code = codeOf(setWith({ tags: undefined, blockDevices: undefined }));
  expect(code).toMatch(/clusterTag: false[^]*blockDevices: \[\]/);
  expect(code).not.toContain('useDefaults');
  expect(codeOf(setWith({ userDataSecret: undefined }))).toContain('useDefaults: false');
});

test('refers to converted sets by their variables', () => {
  const manifests = render(chart => {
    new m.MachinePool(chart, 'Workers', { infrastructureId: ID, ...PLATFORMS.gcp, autoscaling: { minPerZone: 1, maxPerZone: 2 } });
  });
  const { program } = convertManifests(manifests);
  expect(program).toContain('machineSet: workersA,');
  expect(program).toContain('machineSets: [workersA, workersB, workersC],');
  expect(convertManifests([manifests[1]]).program).toContain(`machineapi.MachineSet.fromMachineSetName('${ID}-workers-a')`);
});

test('needs no escape hatch for a tuned cluster autoscaler, or for failure domains with subnets', () => {
  const scaler = {
    apiVersion: 'autoscaling.openshift.io/v1',
    kind: 'ClusterAutoscaler',
    metadata: { name: 'default' },
    spec: {
      resourceLimits: { maxNodesTotal: 9, cores: { min: 0, max: 64 }, memory: { min: 0, max: 256 }, gpus: [{ type: 't4', min: 0, max: 2 }] },
      scaleDown: { enabled: true, delayAfterAdd: '600s', utilizationThreshold: '0.4', cordonNodeBeforeTerminating: 'Enabled' },
      scaleUp: { newPodScaleUpDelay: '1.5m' },
      expanders: ['Priority'],
      maxPodGracePeriod: 600,
    },
  };
  const failureDomains = [m.FailureDomain.aws('eu-west-1a', m.AwsReference.fromId('subnet-a')), m.FailureDomain.aws('eu-west-1b')];
  const controlPlane = render(chart => new m.ControlPlaneMachineSet(chart, 'Cp', { infrastructureId: ID, provider: m.Provider.aws(AWS), failureDomains }));
  expect(unclean([scaler, ...controlPlane])).toEqual([]);
});

describe('an installer\'s leftovers', () => {
  const leftovers = {
    apiVersion: 'awsproviderconfig.openshift.io/v1beta1',
    blockDevices: [{ ebs: { encrypted: true, iops: 0, kmsKey: { arn: '' }, volumeSize: 120, volumeType: 'gp3' } }],
    capacityReservationId: '',
    deviceIndex: 0,
    metadata: {},
    metadataServiceOptions: {},
  };

  test('go into the escape hatch of a typed provider', () => {
    const { program, objects } = convertManifests([setWith(leftovers)]);
    expect(objects[0]).toMatchObject({ mended: true, code: expect.stringContaining('Provider.aws(') });
    expect(runProgram(program)).toEqual([setWith(leftovers)]);
  });

  test('are gone with tidy', () => {
    const { program, objects } = convertManifests([setWith(leftovers)], { tidy: true });
    expect(objects[0].mended).toBe(false);
    expect(runProgram(program)).toEqual([setWith({ apiVersion: leftovers.apiVersion })]);
  });

  test.each<[string, object]>([
    ['azure', { managedIdentity: '', diagnostics: {}, securityProfile: { settings: {} }, tags: {}, dataDisks: null }],
    ['gcp', { shieldedInstanceConfig: {}, labels: null, gpus: [], restartPolicy: '' }],
    ['vsphere', { snapshot: '', numCoresPerSocket: 0 }],
    ['nutanix', { bootType: '', project: { type: '' }, categories: null }],
  ])('are tidied on %s', (platform, fields) => {
    const set = setWith(fields, platform);
    tidyMachine(set);
    expect(set).toEqual(setWith({}, platform));
  });

  test.each<[string, object]>([
    ['aws', { spotMarketOptions: {}, cpuOptions: {}, placementGroupPartition: 0, publicIp: false, ami: { id: '' }, iamInstanceProfile: {} }],
    ['aws', { tags: [{ name: 'a', value: '' }], blockDevices: [{ deviceName: '/dev/sdb', noDevice: '' }], unknown: '' }],
    ['aws', { keyName: 0, deviceIndex: '', instanceType: '', InstanceType: 'm6i.large' }],
    ['azure', { spotVMOptions: {}, natRule: 0, tags: { a: '' } }],
    ['gcp', { provisioningModel: '' }],
  ])('stay on %s where being there says something: %j', (platform, fields) => {
    const set = setWith(fields, platform);
    tidyMachine(set);
    expect(set).toEqual(setWith(fields, platform));
  });

  test('stay on the control plane, where any difference replaces the machines', () => {
    const set = everything('aws').at(-1);
    const { value } = set.spec.template.machines_v1beta1_machine_openshift_io.spec.providerSpec;
    Object.assign(value, structuredClone(leftovers));
    tidyMachine(set);
    expect(value).toMatchObject(leftovers);
  });

  test('stay on a Machine of the control plane too', () => {
    const [machine] = render(chart => new m.Machine(chart, 'Master', { role: 'master', provider: m.Provider.raw(setWith(leftovers).spec.template.spec.providerSpec.value) }));
    tidyMachine(machine);
    expect(machine.spec.providerSpec.value).toMatchObject(leftovers);
  });
});
