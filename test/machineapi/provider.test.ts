import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Size } from 'cdk8s';
import { AMI, AWS, AZURE, GCP, GCP_IMAGE, ID, NUTANIX, PLATFORMS, VSPHERE, everything, exhaustiveSets, machineSet, valueOf } from './fixtures';
import { SecretRef, machineapi as m } from '../../src';
import { evaluate } from '../../src/convert/expression';
import { readValue } from '../../src/machineapi/providers/platform';
import { leaves } from '../../src/manifest/json';
import { ROOT } from '../support/examples';
import { findingsOf } from '../support/findings';

const byName = (name: string) => ({ filters: [{ name: 'tag:Name', values: [name] }] });
const V1BETA1 = 'machine.openshift.io/v1beta1';
const userDataSecret = { name: 'worker-user-data' };
/** The fields of OpenStack values that upstream has deprecated. They have no props. */
const DEPRECATED = new RegExp([
  '^.(sshUserName|floatingIP|primarySubnet)$',
  'filter.(tenantId|limit|marker|sortKey|sortDir|status|adminStateUp|shared|networkId|subnetpoolId|enableDhcp)$',
  '].(fixedIp|tenantID|projectID|hostID)$',
  'subnets...portSecurity$',
  'rootVolume.(sourceType|deviceType)$',
].join('|'));

describe.each(Object.keys(PLATFORMS))('%s', platform => {
  /** The path of every leaf of a schema, with `[]` for any item and `*` for any key. */
  function fieldsOf(schema: any, path = ''): string[] {
    if (schema.properties) return Object.entries(schema.properties).flatMap(([name, child]) => fieldsOf(child, `${path}.${name}`));
    if (schema.items) return fieldsOf(schema.items, `${path}[]`);
    return [schema.additionalProperties ? `${path}.*` : path];
  }

  function fieldAt(schema: any, path: readonly (string | number)[]): string {
    if (path.length === 0) return '';
    const [step, ...rest] = path;
    if (typeof step === 'number') return `[]${fieldAt(schema?.items, rest)}`;
    return schema?.additionalProperties ? '.*' : `.${step}${fieldAt(schema?.properties?.[step], rest)}`;
  }

  test('reaches every field of the schema with props, and no other', () => {
    const schema = JSON.parse(readFileSync(join(ROOT, 'schemas', 'providers', `${platform}.json`), 'utf8'));
    const metadata = {
      ...Object.fromEntries(['name', 'generateName', 'namespace', 'uid', 'selfLink', 'resourceVersion', 'creationTimestamp', 'deletionTimestamp'].map(key => [key, 'a'])),
      generation: 1,
      deletionGracePeriodSeconds: 1,
      labels: { a: 'b' },
      annotations: { a: 'b' },
      finalizers: ['a'],
      ownerReferences: [{ apiVersion: 'v1', kind: 'A', name: 'a', uid: 'a', controller: true, blockOwnerDeletion: true }],
      managedFields: [{ apiVersion: 'v1', fieldsType: 'a', fieldsV1: {}, manager: 'a', operation: 'a', subresource: 'a', time: 'a' }],
    };
    const reached = exhaustiveSets({ metadata })[platform]
      .flatMap(props => [...leaves(machineSet(props).spec.template.spec.providerSpec.value)])
      .map(([path]) => fieldAt(schema, path));
    expect([...new Set(reached)].sort()).toEqual(fieldsOf(schema).filter(field => platform !== 'openstack' || !DEPRECATED.test(field)).sort());
  });

  test('draws no finding with the defaults of any construct', () => {
    expect(findingsOf(everything(platform))).toEqual([]);
    expect(findingsOf(everything(platform), { platform })).toEqual([]);
  });

  test('is read back from any value that it writes', () => {
    for (const props of [{ ...PLATFORMS[platform], zone: PLATFORMS[platform].zones?.[0] }, ...exhaustiveSets()[platform]]) {
      const set = machineSet(props);
      const table = m.Provider._platformOf(props.provider!._kind!);
      const read = evaluate(readValue(table, set.spec.template.spec.providerSpec.value, ID).props, new Map());
      expect(machineSet({ ...props, provider: Reflect.get(m.Provider, table.factory)(read) })).toEqual(set);
    }
  });

  test('writes only its kind with the defaults off', () => {
    const factory = ({ powervs: 'powerVs', openstack: 'openStack' }[platform] ?? platform) as 'aws';
    expect(Object.keys(valueOf(m.Provider[factory]({ useDefaults: false })))).toEqual(['apiVersion', 'kind']);
  });
});

describe('AWS', () => {
  const aws = (props: m.AwsProviderProps, set?: Partial<m.MachineSetProps>) => valueOf(m.Provider.aws({ ...AWS, ...props }), 'eu-west-1a', set);

  test('derives what the installer made', () => {
    expect(aws({})).toEqual({
      apiVersion: V1BETA1,
      kind: 'AWSMachineProviderConfig',
      ami: { id: AMI },
      instanceType: 'm6i.xlarge',
      placement: { region: 'eu-west-1', availabilityZone: 'eu-west-1a' },
      subnet: byName(`${ID}-subnet-private-eu-west-1a`),
      securityGroups: [byName(`${ID}-node`), byName(`${ID}-lb`)],
      iamInstanceProfile: { id: `${ID}-worker-profile` },
      tags: [{ name: `kubernetes.io/cluster/${ID}`, value: 'owned' }],
      blockDevices: [{ ebs: { volumeSize: 120, volumeType: 'gp3', encrypted: true } }],
      userDataSecret,
      credentialsSecret: { name: 'aws-cloud-credentials' },
    });
  });

  test('uses the names from before 4.16 on request', () => {
    const value = aws({ naming: m.AwsNaming.BEFORE_4_16 });
    expect(value.subnet).toEqual(byName(`${ID}-private-eu-west-1a`));
    expect(value.securityGroups).toEqual([byName(`${ID}-worker-sg`)]);
    expect(aws({ naming: m.AwsNaming.BEFORE_4_16 }, { role: 'master' }).securityGroups).toEqual([byName(`${ID}-master-sg`)]);
  });

  test('puts a machine with a public address into the public subnet', () => {
    expect(aws({ publicIp: true }).subnet).toEqual(byName(`${ID}-subnet-public-eu-west-1a`));
  });

  test.each([['us-gov-west-1b', 'us-gov-west-1'], ['us-east-1-nyc-1a', 'us-east-1'], ['us-east-1-wl1-bos-wlz-1', 'us-east-1']])('finds the region of %s', (zone, region) => {
    expect(valueOf(m.Provider.aws(AWS), zone).placement.region).toBe(region);
  });

  test('asks for a region when there is no zone', () => {
    expect(() => valueOf(m.Provider.aws(AWS))).toThrow('test/Workers: the AWS provider needs a zone such as eu-west-1a, or a "region"');
  });

  test('switches single defaults off', () => {
    const value = aws({ securityGroups: [], blockDevices: [], clusterTag: false, instanceType: '' });
    expect(Object.keys(value)).toEqual(['ami', 'apiVersion', 'credentialsSecret', 'iamInstanceProfile', 'kind', 'placement', 'subnet', 'userDataSecret']);
  });

  test('adds the cluster tag once', () => {
    const team = { name: 'team', value: 'a' };
    const shared = { name: `kubernetes.io/cluster/${ID}`, value: 'shared' };
    expect(aws({ tags: [team] }).tags).toEqual([{ ...shared, value: 'owned' }, team]);
    expect(aws({ tags: [team, shared] }).tags).toEqual([team, shared]);
  });

  test('keeps the root volume beside further devices, and yields to a listed one', () => {
    const ebs = { volumeSize: Size.tebibytes(1) };
    expect(aws({ rootVolumeSize: Size.gibibytes(200), blockDevices: [{ deviceName: '/dev/sdb', ebs }] }).blockDevices).toEqual([
      { ebs: { volumeSize: 200, volumeType: 'gp3', encrypted: true } },
      { deviceName: '/dev/sdb', ebs: { volumeSize: 1024 } },
    ]);
    expect(aws({ blockDevices: [{ ebs }] }).blockDevices).toEqual([{ ebs: { volumeSize: 1024 } }]);
    expect(() => aws({ rootVolumeSize: Size.gibibytes(200), blockDevices: [{ ebs }] })).toThrow('both describe the root volume');
  });

  test('refuses to round a size', () => {
    expect(() => aws({ rootVolumeSize: Size.mebibytes(1536) })).toThrow('test/Workers: rootVolumeSize must be a whole number of GiB, got 1.5 GiB');
  });

  test('keeps the empty map that makes a spot instance', () => {
    expect(aws({}, { spot: true }).spotMarketOptions).toEqual({});
    expect(aws({ spotMaxPrice: '0.2' }).spotMarketOptions).toEqual({ maxPrice: '0.2' });
  });

  test('does not guess the instance type of a GPU machine', () => {
    expect(() => aws({}, { gpu: { type: 'nvidia-t4' } })).toThrow('needs an "instanceType" that has the GPU');
  });

  test('leaves a missing image to the check on the manifest', () => {
    expect(findingsOf([machineSet({ provider: m.Provider.aws({}) })])).toEqual(['error machineapi/aws-ami spec.template.spec.providerSpec.value.ami']);
  });

  test('names the prop that it cannot derive without an infrastructure id', () => {
    expect(() => aws({}, { infrastructureId: undefined })).toThrow('derives "subnet" from the infrastructure id; give "infrastructureId", or "subnet" itself');
  });

  test('refuses a Secret in a namespace that the manifest cannot name', () => {
    expect(() => aws({ userDataSecret: SecretRef.fromName('boot', 'shop') })).toThrow('"userDataSecret" is in the namespace shop');
    expect(aws({ userDataSecret: SecretRef.fromName('boot', 'openshift-machine-api') }).userDataSecret).toEqual({ name: 'boot' });
  });
});

describe('Azure', () => {
  const azure = (props: m.AzureProviderProps, set?: Partial<m.MachineSetProps>) => valueOf(m.Provider.azure({ ...AZURE, ...props }), '2', set);

  test('derives what the installer made', () => {
    expect(azure({})).toEqual({
      apiVersion: V1BETA1,
      kind: 'AzureMachineProviderSpec',
      location: 'westeurope',
      zone: '2',
      vmSize: 'Standard_D4s_v3',
      image: { resourceID: `/resourceGroups/${ID}-rg/providers/Microsoft.Compute/galleries/gallery_lark_4fz9q/images/${ID}-gen2/versions/latest` },
      osDisk: { osType: 'Linux', diskSizeGB: 128, managedDisk: { storageAccountType: 'Premium_LRS' } },
      resourceGroup: `${ID}-rg`,
      networkResourceGroup: `${ID}-rg`,
      vnet: `${ID}-vnet`,
      subnet: `${ID}-worker-subnet`,
      publicLoadBalancer: ID,
      userDataSecret,
      credentialsSecret: { name: 'azure-cloud-credentials', namespace: 'openshift-machine-api' },
    });
  });

  test('fits clusters with an identity, or with user-defined routing', () => {
    expect(azure({ clusterIdentity: true }).managedIdentity).toBe(`${ID}-identity`);
    expect(azure({ publicLoadBalancer: '' })).not.toHaveProperty('publicLoadBalancer');
  });

  test('keeps the empty map that makes a spot VM', () => {
    expect(azure({}, { spot: true }).spotVMOptions).toEqual({});
    expect(azure({ spotMaxPrice: '0.08' }).spotVMOptions).toEqual({ maxPrice: '0.08' });
  });

  const dataDisk = (nameSuffix: string) => ({ nameSuffix, size: Size.gibibytes(8), deletionPolicy: m.AzureDiskDeletionPolicy.DELETE });
  test.each<[string, m.AzureProviderProps]>([
    ['an ephemeral disk', { osDisk: { ephemeral: true } }],
    ['two data disks', { dataDisks: [dataDisk('a'), dataDisk('b')] }],
    ['trusted launch', { securityType: m.AzureSecurityType.TRUSTED_LAUNCH }],
    ['a confidential VM', {
      securityType: m.AzureSecurityType.CONFIDENTIAL_VM,
      osDisk: { securityEncryptionType: m.AzureSecurityEncryptionType.DISK_WITH_VM_GUEST_STATE },
    }],
  ])('adds what %s needs to be accepted', (_name, props) => {
    expect(findingsOf([machineSet({ zone: '2', provider: m.Provider.azure({ ...AZURE, ...props }) })])).toEqual([]);
  });

  test('does not lose secure boot that lacks a security type', () => {
    expect(findingsOf([machineSet({ zone: '2', provider: m.Provider.azure({ ...AZURE, secureBoot: true }) })]))
      .toEqual([expect.stringContaining('error machineapi/azure-trusted')]);
  });

  test.each(['location', 'image'])('asks for the %s', prop => {
    expect(() => azure({ [prop]: undefined })).toThrow(new RegExp(`the Azure provider needs an? "${prop}"`));
  });
});

describe('GCP', () => {
  const gcp = (props: m.GcpProviderProps, set?: Partial<m.MachineSetProps>) => valueOf(m.Provider.gcp({ ...GCP, ...props }), 'europe-west4-a', set);
  const bootDisk = { boot: true, autoDelete: true, image: GCP_IMAGE, sizeGb: 128, type: 'pd-ssd' };

  test('derives what the installer made', () => {
    expect(gcp({})).toEqual({
      apiVersion: V1BETA1,
      kind: 'GCPMachineProviderSpec',
      projectID: 'lark-lab',
      region: 'europe-west4',
      zone: 'europe-west4-a',
      machineType: 'n2-standard-4',
      disks: [bootDisk],
      networkInterfaces: [{ network: `${ID}-network`, subnetwork: `${ID}-worker-subnet` }],
      tags: [`${ID}-worker`],
      serviceAccounts: [{ email: `${ID}-w@lark-lab.iam.gserviceaccount.com`, scopes: ['https://www.googleapis.com/auth/cloud-platform'] }],
      userDataSecret,
      credentialsSecret: { name: 'gcp-cloud-credentials' },
    });
  });

  test('writes out every listed disk, so that none outlives its instance by accident', () => {
    expect(gcp({ disks: [{ size: Size.gibibytes(50) }] }).disks).toEqual([bootDisk, { autoDelete: true, sizeGb: 50, type: 'pd-ssd' }]);
    expect(gcp({ disks: [{ boot: true, type: 'pd-balanced', autoDelete: false }] }).disks).toEqual([{ ...bootDisk, type: 'pd-balanced', autoDelete: false }]);
  });

  test('refuses two values for the boot disk', () => {
    const size = Size.gibibytes(50);
    expect(() => gcp({ disks: [{ boot: true, image: 'other' }] })).toThrow('both give an image');
    expect(() => gcp({ bootDiskSize: size, disks: [{ boot: true, size }] })).toThrow('both give a size');
  });

  test('never migrates or restarts a spot instance', () => {
    expect(gcp({}, { spot: true })).toMatchObject({ provisioningModel: 'Spot', onHostMaintenance: 'Terminate', restartPolicy: 'Never' });
  });

  test('attaches GPUs to an n1, and none to a type that has its own', () => {
    const gpu = { type: 'nvidia-tesla-t4' };
    expect(gcp({}, { gpu })).toMatchObject({ machineType: 'n1-standard-4', gpus: [{ ...gpu, count: 1 }], onHostMaintenance: 'Terminate' });
    const a2 = gcp({ machineType: 'a2-highgpu-1g' }, { gpu });
    expect([a2.gpus, a2.onHostMaintenance]).toEqual([undefined, 'Terminate']);
  });

  test('asks for an image, and for a project unless it has a service account', () => {
    expect(() => gcp({ image: undefined })).toThrow('the GCP provider needs an "image"');
    expect(() => gcp({ projectId: undefined })).toThrow('needs a "projectId", or else a "serviceAccount"');
    expect(gcp({ projectId: undefined, serviceAccount: 'own@example.org' }).serviceAccounts[0].email).toBe('own@example.org');
  });
});

test('vSphere derives its template, folder and resource pool', () => {
  expect(valueOf(m.Provider.vsphere({ ...VSPHERE, computeCluster: '/west/host/one' }), 'west-a')).toEqual({
    apiVersion: V1BETA1,
    kind: 'VSphereMachineProviderSpec',
    template: `${ID}-rhcos-west-a`,
    numCPUs: 4,
    memoryMiB: 16384,
    diskGiB: 120,
    network: { devices: [{ networkName: 'vlan-7' }] },
    workspace: { server: 'vc.example.org', datacenter: 'west', datastore: 'shared', folder: `/west/vm/${ID}`, resourcePool: '/west/host/one/Resources' },
    userDataSecret,
    credentialsSecret: { name: 'vsphere-cloud-credentials' },
  });
  expect(valueOf(m.Provider.vsphere(VSPHERE)).template).toBe(`${ID}-rhcos-generated-failure-domain`);
  expect(valueOf(m.Provider.vsphere({ ...VSPHERE, cloneMode: m.VsphereCloneMode.LINKED_CLONE }))).not.toHaveProperty('diskGiB');
});

test('Nutanix takes the zone as its failure domain', () => {
  expect(valueOf(m.Provider.nutanix({ ...NUTANIX, memorySize: Size.mebibytes(24576) }), 'west-a')).toEqual({
    apiVersion: 'machine.openshift.io/v1',
    kind: 'NutanixMachineProviderConfig',
    cluster: { type: 'name', name: 'pe-west' },
    subnets: [{ type: 'name', name: 'vlan-7' }],
    image: { type: 'name', name: `${ID}-rhcos` },
    failureDomain: { name: 'west-a' },
    vcpuSockets: 4,
    vcpusPerSocket: 1,
    memorySize: '24Gi',
    systemDiskSize: '120Gi',
    userDataSecret,
    credentialsSecret: { name: 'nutanix-credentials' },
  });
});

test('PowerVS writes a fraction of a processor as a string', () => {
  expect(valueOf(m.Provider.powerVs())).toEqual({
    apiVersion: 'machine.openshift.io/v1',
    kind: 'PowerVSMachineProviderConfig',
    serviceInstance: { type: 'Name', name: `${ID}-power-iaas` },
    image: { type: 'Name', name: `rhcos-${ID}` },
    network: { type: 'RegEx', regex: `^DHCPSERVER.*${ID}.*_Private$` },
    keyPairName: `${ID}-key`,
    systemType: 's922',
    processorType: 'Shared',
    processors: '0.5',
    memoryGiB: 32,
    userDataSecret,
    credentialsSecret: { name: 'powervs-credentials' },
  });
  expect(valueOf(m.Provider.powerVs({ processorType: m.PowerVsProcessorType.DEDICATED })).processors).toBe(1);
});

describe('a raw provider', () => {
  test('is written as it is', () => {
    const value = { kind: 'BareMetalMachineProviderSpec', hostSelector: {}, count: 0 };
    expect(valueOf(m.Provider.raw(value), 'rack-1')).toEqual(value);
  });

  test('gets the checks of its kind', () => {
    const provider = m.Provider.raw({ ...valueOf(m.Provider.aws(AWS), 'eu-west-1a'), instanceTyp: 'm6i.large' });
    expect(findingsOf([machineSet({ provider })])).toEqual(['warning machineapi/value-unknown spec.template.spec.providerSpec.value.instanceTyp']);
  });
});

test.each([['vSphere', m.Provider.vsphere(VSPHERE)], ['raw', m.Provider.raw({})]])('the %s provider refuses spot', (title, provider) => {
  expect(() => machineSet({ provider, spot: true })).toThrow(`"spot" works with the AWS, Azure and GCP providers, not with the ${title} one`);
});
