import { Chart, Size } from 'cdk8s';
import {
  EXPORTS, ID, awsValue, azureValue, chartOn, clusterVersion, controlPlaneSet, gcpValue, infrastructure, machineSet, nutanixValue, openStackValue,
  powerVsValue, vsphereDomain, vsphereValue, without,
} from './clusters';
import { Plan, Validation, machineapi as m } from '../../src';
import { withoutBlanks, withoutNulls } from '../../src/machineapi/api/discovery/values';

const PLATFORMS = Object.keys(EXPORTS);
const byName = (name: string) => ({ filters: [{ name: 'tag:Name', values: [name] }] });
const valueOf = (resource: any) => {
  const { spec } = resource.apiObject.toJson();
  return (spec.template?.machines_v1beta1_machine_openshift_io ?? spec.template ?? { spec }).spec.providerSpec.value;
};
const poolOn = (objects: any[], props?: m.MachinePoolProps) => new m.MachinePool(chartOn(objects), 'Extra', props);
const workerOn = (platform: string, provider?: m.Provider, props: m.MachinePoolProps = {}) =>
  valueOf(poolOn(EXPORTS[platform], { provider, ...props }).machineSets[0]);
const controlPlaneOn = (objects: any[], props?: m.ControlPlaneMachineSetProps): any =>
  new m.ControlPlaneMachineSet(chartOn(objects), 'ControlPlane', { pruneGuard: false, ...props }).apiObject.toJson();
const templateOf = (set: any) => set.spec.template.machines_v1beta1_machine_openshift_io;
const findingsIn = (chart: Chart) => Validation.checkApp(chart).findings.map(({ rule, path }) => `${rule} ${path}`);

describe('a pool that states nothing', () => {
  test.each([
    ['aws', ['eu-west-1a', 'eu-west-1b'], awsValue, 'ab'],
    ['azure', ['westeurope1', 'westeurope2'], azureValue, '12'],
    ['gcp', ['a', 'b'], gcpValue, 'ab'],
    ['vsphere', ['a', 'b'], vsphereValue, 'ab'],
    ['nutanix', ['a', 'b'], nutanixValue, 'ab'],
    ['powervs', [''], powerVsValue, '-'],
    ['openstack', ['a', 'b'], openStackValue, 'ab'],
  ])('is like the workers on %s, in each of their zones', (platform, suffixes, workerIn, zones) => {
    const { machineSets } = poolOn(EXPORTS[platform]);
    expect(machineSets.map(set => set.name)).toEqual(suffixes.map(suffix => `${ID}-extra${suffix && `-${suffix}`}`));
    const meaning = ({ publicIP, deletionProtection, deviceIndex, ...value }: any) => withoutBlanks(value);
    expect(machineSets.map(set => meaning(valueOf(set)))).toEqual([...zones].map(zone => meaning(workerIn('worker', zone))));
  });

  test.each(PLATFORMS)('draws no finding on %s, and neither do a control plane and single machines', platform => {
    const chart = chartOn(EXPORTS[platform]);
    const zone = { aws: 'eu-west-1c', azure: '3', gcp: 'europe-west4-c' }[platform] ?? (platform === 'powervs' ? undefined : 'c');
    new m.MachinePool(chart, 'Extra');
    new m.MachineSet(chart, 'Spare', { zone });
    new m.Machine(chart, 'One', { zone });
    new m.Machine(chart, 'Master', { zone, role: 'master' });
    new m.ControlPlaneMachineSet(chart, 'ControlPlane');
    expect(findingsIn(chart)).toEqual([]);
  });

  test('has no zone in its name on a vSphere cluster that was given no failure domain', () => {
    const infra = infrastructure('VSphere', {}, { failureDomains: [{ ...vsphereDomain('a'), name: 'generated-failure-domain' }] });
    const [set] = poolOn([infra, machineSet('worker-0', vsphereValue('worker', 'a'))]).machineSets;
    expect([set.name, valueOf(set)]).toMatchObject([`${ID}-extra`, { template: `${ID}-rhcos-emea-rack-a`, workspace: { datastore: '/dc/datastore/a' } }]);
  });

  test('takes a failure domain, and guesses the rest, on a cluster without sets', () => {
    const objects = [clusterVersion('4.20.1'), infrastructure('VSphere', {}, { failureDomains: [vsphereDomain('a')] })];
    expect(valueOf(poolOn(objects).machineSets[0])).toMatchObject({
      numCPUs: 4, template: `${ID}-rhcos-a`, network: { devices: [{ networkName: 'vlan-a' }] }, workspace: { resourcePool: '/dc/host/a/Resources' },
    });
  });
});

describe('a stated prop', () => {
  test('beats the fact, and leaves the others', () => {
    const provider = m.Provider.aws({ instanceType: 'g5.2xlarge', securityGroups: [m.AwsReference.fromId('sg-gpu')], rootVolumeSize: Size.gibibytes(500) });
    expect(workerOn('aws', provider)).toEqual({
      ...workerOn('aws'),
      instanceType: 'g5.2xlarge',
      securityGroups: [{ id: 'sg-gpu' }],
      blockDevices: [{ ebs: { ...workerOn('aws').blockDevices[0].ebs, volumeSize: 500 } }],
    });
  });

  test('adds to the tags and the volumes', () => {
    const tags = [{ name: 'cost-center', value: '1' }, { name: 'team', value: 'ml' }];
    const blockDevices = [{ ebs: { encrypted: false } }, { deviceName: '/dev/sdb', ebs: { volumeSize: Size.gibibytes(50) } }];
    const value = workerOn('aws', m.Provider.aws({ tags, blockDevices }));
    expect(value.tags).toEqual([{ name: `kubernetes.io/cluster/${ID}`, value: 'owned' }, ...tags]);
    expect(value.blockDevices).toEqual([{ ebs: { encrypted: false, volumeSize: 200, volumeType: 'gp3' } }, { deviceName: '/dev/sdb', ebs: { volumeSize: 50 } }]);
    expect(workerOn('azure', m.Provider.azure({ tags: { a: 'b' }, osDisk: { ephemeral: true } })))
      .toMatchObject({ tags: { team: 'platform', a: 'b' }, osDisk: { diskSizeGB: 256, cachingType: 'ReadOnly' } });
    expect(workerOn('openstack', m.Provider.openStack({ tags: ['a'], rootVolume: { size: Size.gibibytes(50) } })))
      .toMatchObject({ tags: [`openshiftClusterID=${ID}`, 'a'], rootVolume: { diskSize: 50, volumeType: 'ssd-a', sourceUUID: 'corp-rhcos' } });
  });

  test('switches a fact off if it is empty, and all facts with the defaults', () => {
    expect(workerOn('gcp', m.Provider.gcp({ tags: [], serviceAccount: '' }))).not.toHaveProperty('tags');
    expect(workerOn('gcp', m.Provider.gcp({ tags: [], serviceAccount: '' }))).not.toHaveProperty('serviceAccounts');
    expect(workerOn('aws', m.Provider.aws({ clusterTag: false })).tags).toEqual([{ name: 'cost-center', value: '4711' }]);
    expect(Object.keys(workerOn('aws', m.Provider.aws({ useDefaults: false })))).toEqual(['apiVersion', 'kind']);
  });

  test('also beats the facts that it is another form of', () => {
    expect(workerOn('aws', m.Provider.aws({ amiLookup: m.AwsReference.fromNameTag('rhcos') })).ami).toEqual(byName('rhcos'));
    expect(workerOn('azure', m.Provider.azure({ clusterIdentity: true })).managedIdentity).toBe(`${ID}-identity`);
    expect(workerOn('gcp', m.Provider.gcp({ disks: [{ boot: true, image: 'own' }] })).disks).toMatchObject([{ image: 'own', sizeGb: 200, type: 'pd-balanced' }]);
    expect(workerOn('vsphere', m.Provider.vsphere({ computeCluster: '/dc/host/gpu' })).workspace.resourcePool).toBe('/dc/host/gpu/Resources');
    expect(workerOn('openstack', m.Provider.openStack({ serverGroupId: 'own' }))).not.toHaveProperty('serverGroupName');
  });

  test('drops the facts that would not work with it', () => {
    expect(workerOn('gcp', m.Provider.gcp({ machineType: 'c4-standard-8' })).disks[0].type).toBe('hyperdisk-balanced');
    expect(workerOn('gcp', undefined, { gpu: { type: 'nvidia-tesla-t4' } })).toMatchObject({ machineType: 'n1-standard-4', onHostMaintenance: 'Terminate' });
    expect(workerOn('azure', m.Provider.azure({ vmSize: 'Standard_D4_v5' })).osDisk.managedDisk.storageAccountType).toBe('StandardSSD_LRS');
    expect(workerOn('azure', m.Provider.azure({ vmSize: 'Standard_B4ms' }))).not.toHaveProperty('acceleratedNetworking');
    expect(workerOn('vsphere', m.Provider.vsphere({ numCpus: 6 }))).not.toHaveProperty('numCoresPerSocket');
    expect(workerOn('vsphere', m.Provider.vsphere({ datacenter: 'east' })).workspace).toEqual({ server: 'vcenter.example.org', datacenter: 'east', folder: `/east/vm/${ID}` });
    expect(workerOn('powervs', m.Provider.powerVs({ processorType: m.PowerVsProcessorType.DEDICATED })).processors).toBe(1);
  });

  test('completes a network interface of the cluster\'s network, and no other', () => {
    const interfaceOf = (nic: m.GcpNetworkInterface) => workerOn('gcp', m.Provider.gcp({ networkInterfaces: [nic] })).networkInterfaces;
    expect(interfaceOf({ subnetwork: 'dmz' })).toEqual([{ network: 'shared', projectID: 'corp-host', subnetwork: 'dmz' }]);
    expect(interfaceOf({ network: 'own', subnetwork: 'dmz' })).toEqual([{ network: 'own', subnetwork: 'dmz' }]);
  });
});

describe('what the facts cannot give', () => {
  test.each([
    ['aws', m.Provider.aws({ instanceType: 'm7g.large' })],
    ['azure', m.Provider.azure({ vmSize: 'Standard_D4ps_v5' })],
    ['gcp', m.Provider.gcp({ machineType: 't2a-standard-4' })],
  ])('is an image for another architecture on %s', (platform, provider) => {
    expect(() => workerOn(platform, provider)).toThrow('give the provider an image for Arm');
  });

  test('is not missed if it is stated', () => {
    expect(workerOn('aws', m.Provider.aws({ instanceType: 'm7g.large', ami: 'ami-arm' })).ami).toEqual({ id: 'ami-arm' });
  });

  test('is an instance type with a GPU, or an image with Windows', () => {
    expect(() => workerOn('aws', undefined, { gpu: { type: 't4' } })).toThrow('needs an "instanceType" that has the GPU');
    expect(() => workerOn('azure', undefined, { windows: true })).toThrow('needs a Windows Server image');
  });

  test('is the place of a zone that the cluster does not use', () => {
    expect(() => workerOn('aws', undefined, { zones: ['eu-west-1d'] })).toThrow('no subnet for the zone "eu-west-1d"; use eu-west-1a, eu-west-1b or eu-west-1c');
    expect(() => workerOn('vsphere', undefined, { zones: ['d'] })).toThrow('no workspace for the zone "d"');
    expect(() => controlPlaneOn(EXPORTS.aws, { zones: ['eu-west-1d'] })).toThrow('no subnet for the zone "eu-west-1d"');
    expect(workerOn('gcp', undefined, { zones: ['europe-west4-f'] })).toEqual({ ...workerOn('gcp'), zone: 'europe-west4-f' });
  });

  test('is guessed in a network that the installer made', () => {
    const objects = [machineSet('worker-eu-west-1a', { ...awsValue('worker', 'a'), subnet: byName(`${ID}-private-eu-west-1a`) })];
    const subnetOf = (props: m.MachinePoolProps) => valueOf(poolOn(objects, props).machineSets[0]).subnet;
    expect(subnetOf({ zones: ['eu-west-1b'] })).toEqual(byName(`${ID}-private-eu-west-1b`));
    expect(subnetOf({ provider: m.Provider.aws({ publicIp: true }) })).toEqual(byName(`${ID}-public-eu-west-1a`));
  });

  test('is the zone of a set, unless the cluster has only one', () => {
    expect(() => new m.MachineSet(chartOn(EXPORTS.gcp), 'Extra')).toThrow('the machine needs a "zone"; use europe-west4-a,');
    expect(valueOf(new m.MachineSet(chartOn([EXPORTS.gcp[2]]), 'Extra')).zone).toBe('europe-west4-a');
  });

  test('is anything for a provider of another platform', () => {
    expect(() => workerOn('aws', m.Provider.gcp())).toThrow('the GCP provider needs an "image"');
  });
});

describe('a provider field in the facts', () => {
  const withDisk = (disk: any) => [machineSet('worker-a', { ...gcpValue('worker', 'a'), disks: [{ boot: true, image: 'rhcos', ...disk }] })];

  test('is read in any case, and named in a notice if it is unknown', () => {
    const pool = poolOn(withDisk({ sizeGB: 300, novelty: 1 }));
    expect(valueOf(pool.machineSets[0]).disks).toEqual([{ boot: true, image: 'rhcos', sizeGb: 300, type: 'pd-ssd', autoDelete: true }]);
    expect(Validation.checkApp(pool).notices).toMatchObject([{ id: 'machineapi/unknown-fact', message: expect.stringContaining('disks[0].novelty') }]);
  });

  test('is refused if it has the wrong type', () => {
    expect(() => poolOn(withDisk({ sizeGb: 'large' }))).toThrow('the provider field disks[0].sizeGb cannot be "large"');
  });
});

describe('the control plane', () => {
  test.each(PLATFORMS)('of %s is the cluster\'s own set, empty fields included', platform => {
    const live = JSON.parse(JSON.stringify(EXPORTS[platform].at(-1)));
    const adopted = controlPlaneOn(EXPORTS[platform]);
    expect(adopted).toEqual(withoutNulls(live));
    expect(Plan.forManifests([adopted], { previous: [live] }).changes.flatMap(change => change.effects)).toEqual([]);
  });

  test('keeps its size, state and strategy, unless they are stated', () => {
    const objects = [controlPlaneSet(powerVsValue('master'), undefined, { replicas: 5, strategy: { type: 'OnDelete' }, machineNamePrefix: 'cp' })];
    expect(controlPlaneOn(objects).spec).toMatchObject({ replicas: 5, state: 'Active', strategy: { type: 'OnDelete' }, machineNamePrefix: 'cp' });
    expect(controlPlaneOn(objects, { strategy: m.ControlPlaneStrategy.ROLLING_UPDATE }).spec.strategy).toEqual({ type: 'RollingUpdate' });
  });

  test('is not changed by props that say what it has', () => {
    const provider = m.Provider.aws({ instanceType: 'm7i.2xlarge', rootVolumeSize: Size.gibibytes(200), tags: [{ name: 'cost-center', value: '4711' }] });
    expect(controlPlaneOn(EXPORTS.aws, { provider, zones: ['eu-west-1a', 'eu-west-1b', 'eu-west-1c'] })).toEqual(controlPlaneOn(EXPORTS.aws));
  });

  test('changes in what is stated, and in nothing else', () => {
    const expected = controlPlaneOn(EXPORTS.aws);
    const { value } = templateOf(expected).spec.providerSpec;
    value.blockDevices[0].ebs.volumeSize = 300;
    delete value.loadBalancers;
    expect(controlPlaneOn(EXPORTS.aws, { provider: m.Provider.aws({ rootVolumeSize: Size.gibibytes(300), loadBalancers: [] }) })).toEqual(expected);
  });

  test('takes a prop that has its default\'s value, and keeps a field that no prop knows', () => {
    const live = { ...gcpValue('master', 'a'), disks: [{ boot: true, image: 'rhcos' }], novelty: 1 };
    const provider = m.Provider.gcp({ bootDiskSize: Size.gibibytes(128) });
    expect(templateOf(controlPlaneOn([controlPlaneSet(live)], { provider })).spec.providerSpec.value)
      .toEqual({ ...withoutNulls(live), disks: [{ boot: true, image: 'rhcos', sizeGb: 128 }] });
  });

  test('leaves the subnet to a provider that states it', () => {
    const fromMachines = without(EXPORTS.azure, 'ControlPlaneMachineSet');
    expect(templateOf(controlPlaneOn(fromMachines)).failureDomains.azure[0]).toEqual({ zone: '1', subnet: 'corp-masters' });
    expect(templateOf(controlPlaneOn(fromMachines, { provider: m.Provider.azure({ subnet: 'new' }) })).failureDomains.azure[0]).toEqual({ zone: '1' });
  });

  test.each(PLATFORMS.filter(platform => platform !== 'powervs'))('of %s gives a single Machine the values of its zone', platform => {
    const zone = { aws: 'eu-west-1b', azure: '2', gcp: 'europe-west4-b' }[platform] ?? 'b';
    const live = EXPORTS[platform].find(object => object.metadata.name === `${ID}-master-1`);
    const machine = new m.Machine(chartOn(EXPORTS[platform]), 'Master', { zone, role: 'master' });
    expect(withoutBlanks(valueOf(machine))).toEqual(withoutBlanks(live.spec.providerSpec.value));
  });
});

test.each([
  ['that has the control plane', 'c', { availabilityZone: 'cinder-c', volumeType: 'ssd-c' }],
  ['that the facts lack', 'd', { volumeType: 'ssd-a' }],
])('a root volume in an OpenStack zone %s does not lie in another zone\'s storage', (_, zone, place) => {
  expect(workerOn('openstack', undefined, { zones: [zone] }).rootVolume).toEqual({ diskSize: 100, sourceUUID: 'corp-rhcos', ...place });
});
