// Exports of made-up clusters. Their values have the empty fields that the installer's Go types write.
import { Chart } from 'cdk8s';
import { App, Cluster } from '../../src';
import { discover } from '../../src/cli/discover/discovery';
import { surveyExports } from '../../src/cli/discover/survey';
import { mergePatch } from '../../src/manifest/json';
import { formatFacts } from '../../src/validation/facts-file';
import { inFolder } from '../support/cli';

export const ID = 'prod-x7k2p';
const L = 'machine.openshift.io/cluster-api-';
const metadata = (name: string) => ({ name, namespace: 'openshift-machine-api' });
const labels = (role: string) => ({ [`${L}cluster`]: ID, [`${L}machine-role`]: role, [`${L}machine-type`]: role });
const common = (kind: string, role: string, credentials: string, version = 'v1beta1') => ({
  apiVersion: `machine.openshift.io/${version}`,
  kind,
  metadata: { creationTimestamp: null },
  userDataSecret: { name: `${role}-user-data` },
  credentialsSecret: { name: credentials },
});
const byName = (name: string) => ({ filters: [{ name: 'tag:Name', values: [name] }] });

/** @param versions newest first. One that starts with ~ is not complete. */
export const clusterVersion = (...versions: string[]) => ({
  apiVersion: 'config.openshift.io/v1',
  kind: 'ClusterVersion',
  metadata: { name: 'version' },
  spec: { clusterID: '0b5f3c52-6f0e-4d0c-9d53-0d6f2f1c7a11' },
  status: {
    desired: { version: versions[0].replace('~', '') },
    history: versions.map(version => ({ version: version.replace('~', ''), state: version.startsWith('~') ? 'Partial' : 'Completed' })),
  },
});

export const infrastructure = (type: string, status?: any, spec?: any) => ({
  apiVersion: 'config.openshift.io/v1',
  kind: 'Infrastructure',
  metadata: { name: 'cluster' },
  spec: { platformSpec: { type, [type.toLowerCase()]: spec } },
  status: { infrastructureName: ID, platform: type, platformStatus: { type, [type.toLowerCase()]: status } },
});

/** @param template a merge patch for the template */
export function machineSet(suffix: string, value: any, template: any = {}): any {
  const own = { [`${L}cluster`]: ID, [`${L}machineset`]: `${ID}-${suffix}` };
  const base = { metadata: { labels: { ...labels('worker'), ...own } }, spec: { providerSpec: { value } } };
  return {
    apiVersion: 'machine.openshift.io/v1beta1',
    kind: 'MachineSet',
    metadata: metadata(`${ID}-${suffix}`),
    spec: { replicas: 1, selector: { matchLabels: own }, template: mergePatch(base, template) },
  };
}

export const master = (index: number, value: any) => ({
  apiVersion: 'machine.openshift.io/v1beta1',
  kind: 'Machine',
  metadata: { ...metadata(`${ID}-master-${index}`), labels: labels('master') },
  spec: { providerSpec: { value } },
});

export const controlPlaneSet = (value: any, failureDomains?: any, spec: any = {}) => ({
  apiVersion: 'machine.openshift.io/v1',
  kind: 'ControlPlaneMachineSet',
  metadata: { ...metadata('cluster'), labels: { [`${L}cluster`]: ID } },
  spec: {
    replicas: 3,
    state: 'Active',
    strategy: { type: 'RollingUpdate' },
    selector: { matchLabels: labels('master') },
    template: {
      machineType: 'machines_v1beta1_machine_openshift_io',
      machines_v1beta1_machine_openshift_io: { failureDomains, metadata: { labels: labels('master') }, spec: { providerSpec: { value } } },
    },
    ...spec,
  },
});

/** In a network of the customer's own, with a key and tags. */
export const awsValue = (role: string, letter?: string): any => ({
  ...common('AWSMachineProviderConfig', role, 'aws-cloud-credentials'),
  ami: { id: 'ami-0c0ffee0c0ffee000' },
  blockDevices: [{ ebs: { encrypted: true, iops: 0, kmsKey: { arn: role === 'worker' ? 'arn:aws:kms:eu-west-1:111122223333:key/nodes' : '' }, volumeSize: 200, volumeType: 'gp3' } }],
  capacityReservationId: '',
  deviceIndex: 0,
  iamInstanceProfile: { id: `corp-${role}` },
  instanceType: role === 'worker' ? 'm7i.large' : 'm7i.2xlarge',
  ...role === 'master' && { loadBalancers: [{ name: `${ID}-int`, type: 'network' }] },
  metadataServiceOptions: {},
  placement: { region: 'eu-west-1', ...letter && { availabilityZone: `eu-west-1${letter}` } },
  securityGroups: [byName(`${ID}-${role}-sg`), { id: 'sg-corp' }],
  subnet: letter ? { id: `subnet-${letter}` } : {},
  tags: [{ name: `kubernetes.io/cluster/${ID}`, value: 'owned' }, { name: 'cost-center', value: '4711' }],
});

/** With user-defined routing, so without a public load balancer. */
export const azureValue = (role: string, zone = ''): any => ({
  ...common('AzureMachineProviderSpec', role, ''),
  credentialsSecret: { name: 'azure-cloud-credentials', namespace: 'openshift-machine-api' },
  acceleratedNetworking: true,
  diagnostics: {},
  image: { offer: 'aro4', publisher: 'azureopenshift', resourceID: '', sku: '420-v2', type: 'MarketplaceNoPlan', version: '9.6.20251015' },
  ...role === 'master' && { internalLoadBalancer: `${ID}-internal` },
  location: 'westeurope',
  managedIdentity: 'corp-identity',
  networkResourceGroup: 'corp-net',
  osDisk: { diskSettings: {}, diskSizeGB: 256, managedDisk: { securityProfile: { diskEncryptionSet: {} }, storageAccountType: 'Premium_LRS' }, osType: 'Linux' },
  publicIP: false,
  publicLoadBalancer: '',
  resourceGroup: 'corp-prod',
  securityProfile: { settings: {} },
  subnet: `corp-${role}s`,
  tags: { team: 'platform' },
  vmSize: 'Standard_D8s_v5',
  vnet: 'corp-vnet',
  zone,
});

/** In a shared VPC. */
export const gcpValue = (role: string, letter?: string): any => ({
  ...common('GCPMachineProviderSpec', role, 'gcp-cloud-credentials'),
  canIPForward: false,
  deletionProtection: false,
  disks: [{ autoDelete: true, boot: true, image: 'projects/rhcos-cloud/global/images/rhcos-418', labels: null, sizeGb: 200, type: 'pd-balanced' }],
  machineType: 'n2-standard-8',
  networkInterfaces: [{ network: 'shared', projectID: 'corp-host', subnetwork: `shared-${role}s` }],
  projectID: 'corp-prod',
  region: 'europe-west4',
  serviceAccounts: [{ email: `${role}@corp-prod.iam.gserviceaccount.com`, scopes: ['https://www.googleapis.com/auth/cloud-platform'] }],
  shieldedInstanceConfig: {},
  tags: [`${ID}-${role === 'master' ? 'control-plane' : role}`, 'corp-egress'],
  zone: letter ? `europe-west4-${letter}` : '',
});

export const vsphereDomain = (name: string) => ({
  name,
  region: 'emea',
  zone: `rack-${name}`,
  server: 'vcenter.example.org',
  topology: { datacenter: 'dc', computeCluster: `/dc/host/${name}`, datastore: `/dc/datastore/${name}`, networks: [`vlan-${name}`] },
});

export const vsphereValue = (role: string, domain?: string): any => ({
  ...common('VSphereMachineProviderSpec', role, 'vsphere-cloud-credentials'),
  diskGiB: 160,
  memoryMiB: 32768,
  network: { devices: domain ? [{ networkName: `vlan-${domain}` }] : null },
  numCPUs: 8,
  numCoresPerSocket: 4,
  snapshot: '',
  template: domain ? `${ID}-rhcos-emea-rack-${domain}` : '',
  workspace: domain
    ? { datacenter: 'dc', datastore: `/dc/datastore/${domain}`, folder: `/dc/vm/${ID}`, resourcePool: `/dc/host/${domain}//Resources`, server: 'vcenter.example.org' }
    : {},
});

const nutanixDomain = (name: string) => ({ name, cluster: { type: 'UUID', uuid: `pe-${name}` }, subnets: [{ type: 'UUID', uuid: `net-${name}` }] });

export const nutanixValue = (role: string, domain?: string): any => ({
  ...common('NutanixMachineProviderConfig', role, 'nutanix-credentials', 'v1'),
  bootType: '',
  categories: [{ key: 'env', value: 'prod' }],
  cluster: domain ? { type: 'uuid', uuid: `pe-${domain}` } : { type: '' },
  failureDomain: domain ? { name: domain } : null,
  image: { name: 'corp-rhcos', type: 'name' },
  memorySize: '32Gi',
  project: { type: '' },
  subnets: domain ? [{ type: 'uuid', uuid: `net-${domain}` }] : [],
  systemDiskSize: '120Gi',
  vcpuSockets: 8,
  vcpusPerSocket: 1,
});

export const powerVsValue = (role: string): any => ({
  ...common('PowerVSMachineProviderConfig', role, 'powervs-credentials', 'v1'),
  image: { name: 'RHEL-CoreOS-9', type: 'Name' },
  keyPairName: 'corp-key',
  ...role === 'master' && { loadBalancers: [{ name: `${ID}-loadbalancer-int`, type: 'Application' }] },
  memoryGiB: 64,
  network: { name: 'corp-net', type: 'Name' },
  processorType: 'Shared',
  processors: '0.5',
  serviceInstance: { id: 'corp-workspace', type: 'ID' },
  systemType: 's922',
});

export const openStackValue = (role: string, zone?: string): any => ({
  apiVersion: 'machine.openshift.io/v1alpha1',
  kind: 'OpenstackProviderSpec',
  metadata: { creationTimestamp: null },
  ...zone && { availabilityZone: zone },
  cloudName: 'openstack',
  cloudsSecret: { name: 'openstack-cloud-credentials', namespace: 'openshift-machine-api' },
  flavor: 'm1.xlarge',
  image: '',
  networks: [{ filter: {}, subnets: [{ filter: { name: 'corp-nodes' } }] }],
  rootVolume: { diskSize: 100, sourceUUID: 'corp-rhcos', volumeType: zone ? `ssd-${zone}` : '', ...zone && { availabilityZone: `cinder-${zone}` } },
  securityGroups: [{ filter: {}, name: `${ID}-${role}` }, { filter: {}, uuid: 'corp-group' }],
  serverGroupName: role === 'worker' ? `${ID}-worker-${zone}` : `${ID}-master`,
  serverMetadata: { Name: `${ID}-${role}`, openshiftClusterID: ID },
  tags: [`openshiftClusterID=${ID}`],
  userDataSecret: { name: `${role}-user-data` },
});

const ABC = ['a', 'b', 'c'];
const VERSION = clusterVersion('4.18.9', '4.17.20', '4.15.3');

/** Each has workers in two zones and a control plane in three, except PowerVS, which has no zones. */
export const EXPORTS: Record<string, any[]> = {
  aws: [
    VERSION,
    infrastructure('AWS', { region: 'eu-west-1' }),
    ...['a', 'b'].map(letter => machineSet(`worker-eu-west-1${letter}`, awsValue('worker', letter))),
    ...ABC.map((letter, index) => master(index, awsValue('master', letter))),
    controlPlaneSet(awsValue('master'), {
      platform: 'AWS',
      aws: ABC.map(letter => ({ placement: { availabilityZone: `eu-west-1${letter}` }, subnet: { type: 'ID', id: `subnet-${letter}` } })),
    }),
  ],
  azure: [
    VERSION,
    infrastructure('Azure', { resourceGroupName: 'corp-prod' }),
    ...['1', '2'].map(zone => machineSet(`worker-westeurope${zone}`, azureValue('worker', zone))),
    ...['1', '2', '3'].map((zone, index) => master(index, azureValue('master', zone))),
    controlPlaneSet(azureValue('master'), { platform: 'Azure', azure: ['1', '2', '3'].map(zone => ({ zone })) }),
  ],
  gcp: [
    VERSION,
    infrastructure('GCP', { projectID: 'corp-prod', region: 'europe-west4' }),
    ...['a', 'b'].map(letter => machineSet(`worker-${letter}`, gcpValue('worker', letter))),
    ...ABC.map((letter, index) => master(index, gcpValue('master', letter))),
    controlPlaneSet(gcpValue('master'), { platform: 'GCP', gcp: ABC.map(letter => ({ zone: `europe-west4-${letter}` })) }),
  ],
  vsphere: [
    VERSION,
    infrastructure('VSphere', {}, { failureDomains: ABC.map(vsphereDomain) }),
    ...['a', 'b'].map((name, index) => machineSet(`worker-${index}`, vsphereValue('worker', name))),
    ...ABC.map((name, index) => master(index, vsphereValue('master', name))),
    controlPlaneSet(vsphereValue('master'), { platform: 'VSphere', vsphere: ABC.map(name => ({ name })) }),
  ],
  nutanix: [
    VERSION,
    infrastructure('Nutanix', {}, { failureDomains: ABC.map(nutanixDomain) }),
    ...['a', 'b'].map((name, index) => machineSet(`worker-${index}`, nutanixValue('worker', name))),
    ...ABC.map((name, index) => master(index, nutanixValue('master', name))),
    controlPlaneSet(nutanixValue('master'), { platform: 'Nutanix', nutanix: ABC.map(name => ({ name })) }),
  ],
  powervs: [
    VERSION,
    infrastructure('PowerVS', { region: 'dal', zone: 'dal10' }),
    machineSet('worker', powerVsValue('worker')),
    ...ABC.map((_, index) => master(index, powerVsValue('master'))),
    controlPlaneSet(powerVsValue('master')),
  ],
  openstack: [
    VERSION,
    infrastructure('OpenStack', {}),
    ...['a', 'b'].map((zone, index) => machineSet(`worker-${index}`, openStackValue('worker', zone))),
    ...ABC.map((zone, index) => master(index, openStackValue('master', zone))),
    controlPlaneSet(openStackValue('master'), {
      platform: 'OpenStack',
      openstack: ABC.map(zone => ({ availabilityZone: zone, rootVolume: { availabilityZone: `cinder-${zone}`, volumeType: `ssd-${zone}` } })),
    }),
  ],
};

export const without = (objects: any[], ...kinds: string[]) => objects.filter(object => !kinds.includes(object.kind));

export function discoverIn(objects: any[]) {
  return discover(surveyExports(JSON.parse(JSON.stringify(objects)).map((manifest: any) => ({ manifest, scope: '', file: 'export.yaml' }))));
}

export const factsOf = (objects: any[]): any => discoverIn(objects).facts;

export function withFactsFile<T>(objects: any[], action: (file: string) => T): T {
  return inFolder({ 'facts.yaml': formatFacts(factsOf(objects)) }, folder => action(`${folder}/facts.yaml`));
}

/** A chart of the cluster that the objects were exported from. */
export function chartOn(objects: any[], props: any = {}): Chart {
  return withFactsFile(objects, file => new Chart(Cluster.fromFile(new App({ edition: 2 }), 'Prod', file, props), 'machines'));
}
