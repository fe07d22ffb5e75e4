import { mergePatch } from '../../../src/manifest/json';

export const L = 'machine.openshift.io/cluster-api-';
export const S = 'spec.template.spec';
export const V = `${S}.providerSpec.value`;
export const T = 'spec.template.machines_v1beta1_machine_openshift_io';
export const TV = `${T}.spec.providerSpec.value`;

/** A JSON merge patch: null removes, and a list replaces. */
export const patched = (base: any, patch: any = {}): any => mergePatch(base, patch);

const secrets = { userDataSecret: { name: 'worker-user-data' }, credentialsSecret: { name: 'cloud' } };

/** A value for each provider that draws no finding, on create or on update. */
export const VALUES: Record<string, any> = {
  aws: {
    apiVersion: 'machine.openshift.io/v1beta1',
    kind: 'AWSMachineProviderConfig',
    ami: { id: 'ami-0123456789abcdef0' },
    instanceType: 'm6i.large',
    placement: { region: 'eu-west-1', availabilityZone: 'eu-west-1a' },
    subnet: { id: 'subnet-1' },
    securityGroups: [{ id: 'sg-1' }],
    iamInstanceProfile: { id: 'lab-worker-profile' },
    ...secrets,
  },
  azure: {
    apiVersion: 'machine.openshift.io/v1beta1',
    kind: 'AzureMachineProviderSpec',
    vmSize: 'Standard_D4s_v5',
    vnet: 'lab-vnet',
    subnet: 'lab-worker-subnet',
    image: { resourceID: '/resourceGroups/lab-rg/providers/Microsoft.Compute/images/lab' },
    osDisk: { diskSizeGB: 128 },
    ...secrets,
    credentialsSecret: { name: 'cloud', namespace: 'openshift-machine-api' },
  },
  gcp: {
    apiVersion: 'machine.openshift.io/v1beta1',
    kind: 'GCPMachineProviderSpec',
    region: 'europe-west1',
    zone: 'europe-west1-b',
    machineType: 'n1-standard-4',
    disks: [{ boot: true, sizeGb: 128, type: 'pd-ssd', image: 'rhcos' }],
    networkInterfaces: [{ network: 'lab-network', subnetwork: 'lab-worker-subnet' }],
    serviceAccounts: [{ email: 'lab-w@lab.iam.gserviceaccount.com', scopes: ['cloud-platform'] }],
    ...secrets,
  },
  vsphere: {
    apiVersion: 'machine.openshift.io/v1beta1',
    kind: 'VSphereMachineProviderSpec',
    template: 'lab-rhcos',
    workspace: { server: 'vcenter.example.org', datacenter: 'dc', datastore: 'ds' },
    network: { devices: [{ networkName: 'lan' }] },
    numCPUs: 2,
    memoryMiB: 2048,
    diskGiB: 120,
    ...secrets,
  },
  nutanix: {
    apiVersion: 'machine.openshift.io/v1',
    kind: 'NutanixMachineProviderConfig',
    cluster: { type: 'uuid', uuid: 'c1' },
    image: { type: 'name', name: 'rhcos' },
    subnets: [{ type: 'uuid', uuid: 's1' }],
    vcpuSockets: 1,
    vcpusPerSocket: 1,
    memorySize: '2Gi',
    systemDiskSize: '20Gi',
    ...secrets,
  },
  powervs: {
    apiVersion: 'machine.openshift.io/v1',
    kind: 'PowerVSMachineProviderConfig',
    keyPairName: 'lab-key',
    serviceInstance: { type: 'ID', id: 'i1' },
    image: { type: 'Name', name: 'rhcos' },
    network: { type: 'RegEx', regex: '^DHCP' },
    systemType: 's922',
    processorType: 'Shared',
    processors: '0.5',
    memoryGiB: 32,
    ...secrets,
  },
};

export const valueOf = (provider: string, patch?: any): any => patched(VALUES[provider], patch);

function manifest(apiVersion: string, kind: string, name: string, spec: any, patch: any): any {
  return patched({ apiVersion, kind, metadata: { name, namespace: 'openshift-machine-api' }, spec }, patch);
}

export function machineSet(value: any = VALUES.aws, patch?: any): any {
  const labels = { [`${L}cluster`]: 'lab', [`${L}machineset`]: 'pool' };
  const spec = { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { providerSpec: { value } } } };
  return manifest('machine.openshift.io/v1beta1', 'MachineSet', 'pool', spec, patch);
}

/** An AWS set with a patch to its `spec`. */
export const setWith = (spec: any): any => machineSet(undefined, { spec });

export function machine(value: any = VALUES.aws, patch?: any): any {
  return manifest('machine.openshift.io/v1beta1', 'Machine', 'one', { providerSpec: { value } }, patch);
}

export function controlPlane(value: any = VALUES.aws, template: any = {}, patch?: any): any {
  const labels = { [`${L}cluster`]: 'lab', [`${L}machine-role`]: 'master', [`${L}machine-type`]: 'master' };
  const machineType = 'machines_v1beta1_machine_openshift_io';
  const spec = {
    selector: { matchLabels: { [`${L}cluster`]: 'lab' } },
    template: { machineType, [machineType]: patched({ metadata: { labels }, spec: { providerSpec: { value } } }, template) },
  };
  return manifest('machine.openshift.io/v1', 'ControlPlaneMachineSet', 'cluster', spec, patch);
}

export function healthCheck(spec: any = {}): any {
  return manifest('machine.openshift.io/v1beta1', 'MachineHealthCheck', 'pool', { selector: { matchLabels: { [`${L}machineset`]: 'pool' } } }, { spec });
}

export function machineAutoscaler(spec: any = {}, name = 'pool'): any {
  const scaleTargetRef = { apiVersion: 'machine.openshift.io/v1beta1', kind: 'MachineSet', name: 'pool' };
  return manifest('autoscaling.openshift.io/v1beta1', 'MachineAutoscaler', name, { minReplicas: 1, maxReplicas: 3, scaleTargetRef }, { spec });
}

export function clusterAutoscaler(spec: any = {}, name = 'default'): any {
  return { apiVersion: 'autoscaling.openshift.io/v1', kind: 'ClusterAutoscaler', metadata: { name }, spec };
}

/** A manifest as a cluster would give it back, after `kubectl apply` of `applied`. */
export function exported(applied: any, patch: any = {}): any {
  const annotations = { 'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(applied) };
  return patched(patched(applied, { metadata: { resourceVersion: '7', annotations } }), patch);
}
