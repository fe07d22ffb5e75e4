// The defaults that depend on the release, on the edition or on the hardware.
import * as cdk8s from 'cdk8s';
import { AWS, AZURE, GCP, ID, NUTANIX, PLATFORMS, VSPHERE } from './fixtures';
import { App, Cluster, ClusterProps, Validation, machineapi as m } from '../../src';

const { Chart, JsonPatch, Size } = cdk8s;

const chartIn = (edition: number, cluster: ClusterProps = {}) => new Chart(new Cluster(new App({ edition }), 'Prod', cluster), 'machines');
const noticesIn = (chart: cdk8s.Chart) => Validation.checkApp(chart).notices.map(notice => notice.id);
const valueOf = (set: m.MachineSet) => set.apiObject.toJson().spec.template.spec.providerSpec.value;
const workerIn = (chart: cdk8s.Chart, provider: m.Provider, props: m.MachineSetProps = {}) =>
  valueOf(new m.MachineSet(chart, 'Workers', { infrastructureId: ID, provider, ...props }));
const controlPlaneIn = (chart: cdk8s.Chart, platform: string) => new m.ControlPlaneMachineSet(chart, 'ControlPlane', { infrastructureId: ID, ...PLATFORMS[platform] })
  .apiObject.toJson().spec.template.machines_v1beta1_machine_openshift_io;

describe('the release', () => {
  const spot = { zone: 'europe-west4-a', spot: true };

  test.each([['4.20', { preemptible: true }], ['4.21', { provisioningModel: 'Spot' }]])('%s gets a GCP spot machine by %j', (openshift, fields) => {
    const { preemptible, provisioningModel, restartPolicy } = workerIn(chartIn(1, { openshift }), m.Provider.gcp(GCP), spot);
    expect({ preemptible, provisioningModel, restartPolicy }).toEqual({ ...fields, restartPolicy: 'Never' });
  });
});

describe('the installing release', () => {
  test.each([['4.15', 'private', 'master-sg'], ['4.16', 'subnet-private', 'node']])('%s names the AWS subnets and groups', (installedWith, subnet, group) => {
    const { failureDomains, spec } = controlPlaneIn(chartIn(1, { installedWith }), 'aws');
    expect(failureDomains.aws[0].subnet.filters[0].values).toEqual([`${ID}-${subnet}-eu-west-1a`]);
    expect(spec.providerSpec.value.securityGroups[0].filters[0].values).toEqual([`${ID}-${group}`]);
  });

  test('yields to a stated naming', () => {
    const value = workerIn(chartIn(1, { installedWith: '4.12' }), m.Provider.aws({ ...AWS, naming: m.AwsNaming.SINCE_4_16 }), { zone: 'eu-west-1a' });
    expect(value.subnet.filters[0].values).toEqual([`${ID}-subnet-private-eu-west-1a`]);
  });

  test.each([
    [1, { installedWith: '4.17' }, undefined, []],
    [2, { installedWith: '4.16' }, [`${ID}-api`], []],
    [2, { openshift: '4.16' }, [`${ID}-api`], []],
    [1, {}, [`${ID}-api`], ['machineapi/default-target-pool']],
    [2, {}, undefined, []],
  ])('in edition %i, %j gives the GCP target pools %j', (edition, cluster, pools, notices) => {
    const chart = chartIn(edition, cluster);
    expect([controlPlaneIn(chart, 'gcp').spec.providerSpec.value.targetPools, noticesIn(chart)]).toEqual([pools, notices]);
  });

  test.each([
    [{ installedWith: '4.12' }, ''],
    [{ installedWith: '4.18' }, '-generated-region-generated-zone'],
    [{ openshift: '4.17' }, '-generated-region-generated-zone'],
    [{ installedWith: '4.19' }, '-generated-failure-domain'],
    [{}, '-generated-failure-domain'],
  ])('%j names the vSphere template', (cluster, suffix) => {
    expect(workerIn(chartIn(1, cluster), m.Provider.vsphere(VSPHERE)).template).toBe(`${ID}-rhcos${suffix}`);
  });

  test('leaves the old name of a failure domain\'s template to be stated', () => {
    expect(() => workerIn(chartIn(1, { installedWith: '4.18' }), m.Provider.vsphere(VSPHERE), { zone: 'west' })).toThrow('give the "template"');
  });

  test('decides whether Azure has a gallery', () => {
    expect(workerIn(chartIn(1, { installedWith: '4.20' }), m.Provider.azure(AZURE)).image.resourceID).toContain('/galleries/');
    expect(() => workerIn(chartIn(1, { installedWith: '4.21' }), m.Provider.azure(AZURE))).toThrow('made no image gallery');
  });
});

describe('a disk', () => {
  const aws = (chart: cdk8s.Chart, ...blockDevices: m.AwsBlockDevice[]) => workerIn(chart, m.Provider.aws({ ...AWS, blockDevices }), { zone: 'eu-west-1a' }).blockDevices;
  const usual = { volumeSize: 120, volumeType: 'gp3', encrypted: true };

  test.each([[1, {}, ['machineapi/default-root-volume']], [2, usual, []]])('that states one field keeps in edition %i the defaults %j', (edition, kept, notices) => {
    const chart = chartIn(edition);
    expect([aws(chart, { ebs: { iops: 6000 } }), noticesIn(chart)]).toEqual([[{ ebs: { ...kept, iops: 6000 } }], notices]);
  });

  test('that has a key is encrypted in any edition', () => {
    const kmsKey = m.AwsReference.fromId('key');
    expect(aws(chartIn(1), { ebs: { kmsKey } }, { deviceName: '/dev/sdb', ebs: { kmsKey } })).toEqual([
      { ebs: { ...usual, kmsKey: { id: 'key' } } },
      { deviceName: '/dev/sdb', ebs: { encrypted: true, kmsKey: { id: 'key' } } },
    ]);
  });

  test('that has the name of the root device is the root volume', () => {
    expect(aws(chartIn(2), { deviceName: '/dev/xvda', ebs: { volumeSize: Size.gibibytes(200) } })).toEqual([{ deviceName: '/dev/xvda', ebs: { ...usual, volumeSize: 200 } }]);
  });

  test.each([['n2-standard-4', 'pd-ssd'], ['c3-standard-4', 'pd-ssd'], ['n4-standard-4', 'hyperdisk-balanced'], ['c4a-standard-4', 'hyperdisk-balanced']])(
    'of a GCP %s is %s',
    (machineType, type) => {
      const { disks } = workerIn(chartIn(1), m.Provider.gcp({ ...GCP, machineType, disks: [{ size: Size.gibibytes(50) }] }), { zone: 'europe-west4-a' });
      expect(disks.map((disk: any) => disk.type)).toEqual([type, type]);
    },
  );

  test.each([['Standard_D4as_v5', 'Premium_LRS'], ['Standard_D4_v5', 'StandardSSD_LRS']])('of an Azure %s is %s', (vmSize, type) => {
    expect(workerIn(chartIn(1), m.Provider.azure({ ...AZURE, vmSize })).osDisk.managedDisk.storageAccountType).toBe(type);
  });
});

describe('a Windows pool', () => {
  const image = m.AzureImage.fromMarketplace({ publisher: 'MicrosoftWindowsServer', offer: 'WindowsServer', sku: '2022-datacenter', version: 'latest' });
  const poolOf = (id: string, props: m.MachinePoolProps) => new m.MachinePool(chartIn(2), id, { infrastructureId: ID, windows: true, ...props });
  const namesOf = (pool: m.MachinePool) => pool.machineSets.map(set => set.name);
  const azure = { provider: m.Provider.azure({ ...AZURE, image }), zones: ['1', '2'] };

  test('has what its operator looks for, and time to join', () => {
    const pool = poolOf('Windows', azure);
    expect(pool.machineSets[0].apiObject.toJson().spec.template).toMatchObject({
      metadata: { labels: { 'machine.openshift.io/os-id': 'Windows', 'machine.openshift.io/cluster-api-machine-role': 'worker' } },
      spec: {
        metadata: { labels: { 'node-role.kubernetes.io/worker': '' } },
        providerSpec: { value: { osDisk: { osType: 'Windows' }, userDataSecret: { name: 'windows-user-data' } } },
      },
    });
    expect(pool.healthCheck!.apiObject.toJson().spec.nodeStartupTimeout).toBe('30m');
    expect(Validation.checkApp(pool).findings).toEqual([]);
  });

  test('has names of at most nine characters where they become computer names', () => {
    expect(namesOf(poolOf('Windows', azure))).toEqual(['windows-1', 'windows-2']);
    expect(namesOf(poolOf('WindowsBuild', azure))).toEqual(['wind-b0fa', 'wind-3ef1']);
    expect(namesOf(poolOf('Win', { provider: m.Provider.vsphere({ ...VSPHERE, template: 'windows' }) }))).toEqual(['win']);
    expect(namesOf(poolOf('Win', { provider: m.Provider.nutanix({ ...NUTANIX, image: m.NutanixReference.fromName('windows') }) }))).toEqual(['win']);
    expect(namesOf(poolOf('Win', { provider: m.Provider.aws(AWS), zones: ['eu-west-1a'] }))).toEqual([`${ID}-win-eu-west-1a`]);
  });

  test('has such names too if only its disk says Windows', () => {
    const provider = m.Provider.azure({ ...AZURE, image, osDisk: { osType: 'Windows' } });
    expect(namesOf(poolOf('Win', { provider, zones: ['1'], windows: undefined }))).toEqual(['win-1']);
  });

  test('needs an image of its own, on a platform that runs Windows', () => {
    expect(() => poolOf('Win', { provider: m.Provider.vsphere(VSPHERE) })).toThrow('"windows" needs a Windows Server image in the vSphere provider');
    expect(() => poolOf('Win', { provider: m.Provider.powerVs() })).toThrow('"windows" does not work with the PowerVS provider');
  });
});

describe('the zones of a pool', () => {
  const raw = { infrastructureId: ID, provider: m.Provider.raw({ kind: 'OtherProviderSpec', zone: 'a' }), zones: ['a', 'b'] };

  test('lie in one GCP region', () => {
    const props = { infrastructureId: ID, provider: m.Provider.gcp(GCP), zones: ['europe-west4-a', 'us-east1-b'] };
    expect(() => new m.MachinePool(chartIn(1), 'Workers', props)).toThrow('the zone "us-east1-b" lies outside the region europe-west4');
  });

  test.each([raw, { ...raw, provider: m.Provider.vsphere(VSPHERE) }, { ...raw, provider: m.Provider.powerVs() }])('are not all one place in edition 2', props => {
    const chart = chartIn(2);
    new m.MachinePool(chart, 'Workers', props);
    expect(() => chart.toJson()).toThrow('the zones a, b have the same provider value');
  });

  test('each state their own Nutanix cluster before 4.18', () => {
    const poolOn = (openshift: string) => new m.MachinePool(chartIn(1, { openshift }), 'Workers', { infrastructureId: ID, ...PLATFORMS.nutanix });
    expect(() => poolOn('4.17')).toThrow('west-a and west-b have the same');
    expect(poolOn('4.18').machineSets).toHaveLength(2);
  });

  test('may be placed by a patch', () => {
    const chart = chartIn(2);
    new m.MachinePool(chart, 'Workers', raw).machineSetIn('b').addJsonPatch(JsonPatch.replace('/spec/template/spec/providerSpec/value/zone', 'b'));
    expect(chart.toJson()).toHaveLength(3);
  });

  test.each([['this library', () => new App()], ['cdk8s', () => new cdk8s.App()]])('in one place are a notice in edition 1, under the App of %s', (_, create) => {
    const write = jest.spyOn(process.stderr, 'write').mockImplementation(() => true);
    const app = create();
    new m.MachinePool(new Chart(app, 'machines'), 'Workers', raw);
    app.synthYaml();
    const printed = write.mock.calls.map(([text]) => text);
    write.mockRestore();
    expect(printed).toEqual([expect.stringContaining('[machineapi/zones-in-one-place]')]);
  });
});

test.each([m.MachinePool, m.ControlPlaneMachineSet])('%p needs an infrastructure id and a provider without facts', Construct => {
  expect(() => new Construct(chartIn(2), 'A', { provider: m.Provider.powerVs() })).toThrow('"infrastructureId" is missing');
  expect(() => new Construct(chartIn(2, { platform: 'powervs' }), 'A', { infrastructureId: ID })).toThrow('"provider" is missing');
});
