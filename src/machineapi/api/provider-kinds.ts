import { omit, textOf } from './discovery/values';
import { vsphereDomainOf, withPoolAddressesOnly } from './discovery/vsphere';
import { MACHINE_API_NAMESPACE, WORKER_USER_DATA } from './keys';
import { FROM_CLUSTER, fill, isZero } from './value/defaults';
import { fieldOf } from './value/spelling';
import { ClusterContext, OPENSHIFT } from '../../manifest/cluster';
import { FieldStep } from '../../manifest/controller-fields';
import { JsonMap, at, isMap, listAt, mapAt, stringAt } from '../../manifest/json';
import { keyOf } from '../../validation/go-json/decode';

/** What is known of one platform's provider values, apart from their schema and their rules. */
export interface ProviderKind {
  /** The name that the `platform` option takes, and that of its file in `schemas/providers`. */
  readonly platform: string;
  /** The name in prose. */
  readonly title: string;
  readonly kind: string;
  readonly apiVersion: string;
  /** The API group of older installers, which the webhook still takes. */
  readonly legacyGroup?: string;
  /** A field that its values nearly always have, and those of no other platform do. */
  readonly telltale?: string;
  /** The Secret that the installer makes for the provider's controller. */
  readonly credentialsSecret: string;
  /** The field that names that Secret, if it is not `credentialsSecret`. */
  readonly credentialsField?: string;
  /** Its references to Secrets can name a namespace. */
  readonly secretsHaveNamespace?: boolean;
  /** Where a value names its region. Undefined on a platform whose zones are not named after one. */
  readonly region?: readonly string[];
  /** Where a value names its zone. Undefined if a zone does not place a machine. */
  readonly zone?: readonly string[];
  /** Undefined if a control plane cannot have failure domains on this platform. */
  readonly failureDomains?: FailureDomains;
  /** Undefined if the control plane's operator compares this platform's values as plain JSON. */
  readonly controlPlane?: ControlPlaneComparison;
  /** Undefined if the Machine Config Operator never rewrites this platform's boot images. */
  readonly bootImage?: BootImage;
  /** The fields of a value that tell the controller where to look for a machine's instance. */
  readonly instanceFoundBy?: readonly string[];
  /** What `discover` takes from its values. */
  readonly discovery: Discovery;
  /** The Machine webhook neither defaults nor checks its values. */
  readonly unchecked?: boolean;
  /** Adds what the mutating webhook adds beside the two Secrets. The value is not decoded yet. */
  addDefaults?(value: JsonMap, cluster: ClusterContext, infrastructureId: string): void;
}

/** The failure domains of a ControlPlaneMachineSet, whose list is named as the provider's `platform` is. */
interface FailureDomains {
  /** The value of `failureDomains.platform`. */
  readonly platform: string;
  /** Where an entry of the list names its zone. */
  readonly zone: readonly string[];
  /** The fields that an entry replaces in a decoded value. The one at the provider's `zone` may be left out. */
  supplies?(entry: JsonMap, value: JsonMap): JsonMap;
}

/** How the control plane's operator compares a machine's decoded value with its template's. Each function returns fields to replace. */
interface ControlPlaneComparison {
  /** The fields in which Go tells an empty value from none: pointers, and lists without `omitempty`. Each is the end of a path from `value`. */
  readonly keptWhenEmpty: readonly string[];
  /** Leaves out what no release compares. */
  narrow?(value: JsonMap): JsonMap;
  /** Leaves out the boot image, which is compared only before OpenShift 4.21. */
  withoutBootImage?(value: JsonMap): JsonMap;
}

/** Which fields of a value belong to the cluster, and which to a zone. All others belong to one set. */
interface Discovery {
  /** What a new pool takes from the workers. */
  readonly shared: readonly string[];
  /** The same, but a zone may have its own. */
  readonly varying?: readonly string[];
  /** What holds in one zone only. */
  readonly zonal?: readonly string[];
  /** For a value that names no zone: which of the Infrastructure object's failure domains it lies in. */
  zoneOf?(value: JsonMap, domains: readonly JsonMap[]): string | undefined;
  isSpot?(value: JsonMap): boolean;
  /** A worker's value without those parts of the fields above that are particular to its set. */
  general?(value: JsonMap): JsonMap;
  /** Splits a control-plane machine's value into its failure domain and the rest. */
  split?(value: JsonMap, zone: string): { readonly domain: JsonMap; readonly rest: JsonMap };
}

interface BootImage {
  readonly path: readonly FieldStep[];
  /** The first release that rewrites it by default. */
  readonly rewrittenSince: string;
  /** Other platforms' values have a field at this path too. */
  readonly isAmbiguous?: boolean;
}

// The values for an amd64 control plane. Those for arm64 get the same verdicts.
const AZURE_IMAGE = { publisher: 'azureopenshift', offer: 'aro4', sku: 'aro_420', version: '9.6.20251015' };
export const GCP_IMAGE = 'projects/rhcos-cloud/global/images/rhcos-414-92-202307070025-0-gcp-x86-64';
export const GCP_DISK_TYPE = 'pd-standard';

const SECRETS = ['userDataSecret', 'credentialsSecret'];
const NUTANIX_RESOURCE = { type: 'name', name: FROM_CLUSTER };

export const AWS: ProviderKind = {
  platform: 'aws',
  title: 'AWS',
  kind: 'AWSMachineProviderConfig',
  apiVersion: 'machine.openshift.io/v1beta1',
  legacyGroup: 'awsproviderconfig.openshift.io',
  telltale: 'ami',
  credentialsSecret: 'aws-cloud-credentials',
  region: ['placement', 'region'],
  zone: ['placement', 'availabilityZone'],
  failureDomains: {
    platform: 'AWS',
    zone: ['placement', 'availabilityZone'],
    supplies: ({ subnet }) => subnet ? { subnet: { ...mapAt(subnet), type: undefined } } : {},
  },
  controlPlane: {
    keptWhenEmpty: [
      'id', 'arn', 'cpuOptions', 'confidentialCompute', 'iamInstanceProfile', 'keyName', 'publicIp', 'host', 'dedicatedHost', 'dynamicHostAllocation',
      'deviceName', 'ebs', 'deleteOnTermination', 'encrypted', 'iops', 'throughputMib', 'volumeSize', 'volumeType', 'noDevice', 'virtualName',
      'spotMarketOptions', 'maxPrice', 'placementGroupPartition',
    ],
    withoutBootImage: () => ({ ami: null }),
  },
  bootImage: { path: ['ami'], rewrittenSince: '4.19' },
  instanceFoundBy: ['placement.region'],
  discovery: {
    shared: [
      ...SECRETS, 'ami', 'instanceType', 'blockDevices', 'iamInstanceProfile', 'securityGroups', 'tags', 'placement', 'publicIp', 'keyName',
      'metadataServiceOptions', 'cpuOptions',
    ],
    zonal: ['subnet'],
    isSpot: value => isMap(fieldOf(value, 'spotMarketOptions')) || textOf(value, 'marketType') === 'Spot',
    general(value) {
      const onHosts = textOf(value, 'placement', 'tenancy') === 'host';
      return { ...value, placement: omit(value.placement, 'availabilityZone', 'host', ...onHosts ? ['tenancy'] : []) };
    },
    split: (value, zone) => ({
      domain: { placement: { availabilityZone: zone }, subnet: typedSubnet(mapAt(value, 'subnet')) },
      rest: { ...omit(value, 'subnet'), placement: omit(value.placement, 'availabilityZone') },
    }),
  },
  addDefaults(value, cluster) {
    fill(value, 'instanceType', 'm5.large');
    fill(fill(value, 'placement', {}), 'region', FROM_CLUSTER);
    if (cluster.has(OPENSHIFT, '4.19')) fill(fieldOf(value, 'userDataSecret'), 'name', WORKER_USER_DATA);
  },
};

export const AZURE: ProviderKind = {
  platform: 'azure',
  title: 'Azure',
  kind: 'AzureMachineProviderSpec',
  apiVersion: 'machine.openshift.io/v1beta1',
  legacyGroup: 'azureproviderconfig.openshift.io',
  telltale: 'vmSize',
  credentialsSecret: 'azure-cloud-credentials',
  secretsHaveNamespace: true,
  region: ['location'],
  zone: ['zone'],
  failureDomains: { platform: 'Azure', zone: ['zone'], supplies: entry => entry.subnet ? { subnet: stringAt(entry, 'subnet') } : {} },
  controlPlane: {
    keptWhenEmpty: [
      'managedDisk.diskEncryptionSet', 'natRule', 'spotVMOptions', 'maxPrice', 'encryptionAtHost', 'confidentialVM', 'trustedLaunch', 'boot',
      'customerManaged', 'value.securityProfile',
    ],
    withoutBootImage: () => ({ image: null }),
  },
  bootImage: { path: ['image'], rewrittenSince: '4.22', isAmbiguous: true },
  instanceFoundBy: ['resourceGroup'],
  discovery: {
    shared: [
      ...SECRETS, 'location', 'image', 'vmSize', 'osDisk', 'dataDisks', 'ultraSSDCapability', 'resourceGroup', 'networkResourceGroup', 'vnet',
      'publicLoadBalancer', 'acceleratedNetworking', 'securityGroup', 'applicationSecurityGroups', 'managedIdentity', 'tags', 'securityProfile', 'diagnostics',
    ],
    varying: ['subnet'],
    isSpot: value => isMap(fieldOf(value, 'spotVMOptions')),
    split: (value, zone) => ({ domain: { zone, subnet: textOf(value, 'subnet') }, rest: omit(value, 'zone') }),
  },
  addDefaults(value, cluster, infrastructureId) {
    fill(value, 'vmSize', 'Standard_D4s_V3');
    if (['vnet', 'subnet'].every(field => isZero(fieldOf(value, field), ''))) {
      fill(value, 'vnet', `${infrastructureId}-vnet`);
      fill(value, 'subnet', `${infrastructureId}-worker-subnet`);
    }
    const image = fill(value, 'image', {});
    if (['resourceID', 'type', ...Object.keys(AZURE_IMAGE)].every(field => isZero(fieldOf(image, field), ''))) {
      // Before 4.21 it is the image in the cluster's own gallery.
      const parts = cluster.has(OPENSHIFT, '4.21') ? AZURE_IMAGE : { resourceID: FROM_CLUSTER };
      for (const [field, part] of Object.entries(parts)) fill(image, field, part);
    }
    fill(fieldOf(value, 'userDataSecret'), 'name', WORKER_USER_DATA);
    const credentials = fieldOf(value, 'credentialsSecret');
    fill(credentials, 'name', AZURE.credentialsSecret);
    fill(credentials, 'namespace', MACHINE_API_NAMESPACE);
  },
};

export const GCP: ProviderKind = {
  platform: 'gcp',
  title: 'GCP',
  kind: 'GCPMachineProviderSpec',
  apiVersion: 'machine.openshift.io/v1beta1',
  legacyGroup: 'gcpprovider.openshift.io',
  telltale: 'machineType',
  credentialsSecret: 'gcp-cloud-credentials',
  region: ['region'],
  zone: ['zone'],
  failureDomains: { platform: 'GCP', zone: ['zone'], supplies: entry => ({ zone: stringAt(entry, 'zone') }) },
  controlPlane: {
    keptWhenEmpty: ['disks.labels', 'encryptionKey', 'kmsKey', 'gcpMetadata.value', 'serviceAccounts', 'scopes', 'provisioningModel'],
    withoutBootImage: value => ({ disks: listAt(value, 'disks').map(disk => ({ ...mapAt(disk), image: null })) }),
  },
  bootImage: { path: ['disks', { itemsFlagged: 'boot' }, 'image'], rewrittenSince: '4.19' },
  instanceFoundBy: ['projectID', 'zone'],
  discovery: {
    shared: [
      ...SECRETS, 'projectID', 'region', 'machineType', 'disks', 'serviceAccounts', 'tags', 'labels', 'resourceManagerTags', 'canIPForward',
      'shieldedInstanceConfig', 'confidentialCompute',
    ],
    varying: ['networkInterfaces'],
    isSpot: value => fieldOf(value, 'preemptible') === true || textOf(value, 'provisioningModel') === 'Spot',
    split: (value, zone) => ({ domain: { zone }, rest: omit(value, 'zone') }),
  },
  addDefaults(value, cluster, infrastructureId) {
    fill(value, 'machineType', 'n1-standard-4');
    fill(value, 'networkInterfaces', [{ network: `${infrastructureId}-network`, subnetwork: `${infrastructureId}-worker-subnet` }]);
    fill(value, 'tags', [`${infrastructureId}-worker`]);
    const disks = fill(value, 'disks', [{ autoDelete: true, boot: true, sizeGb: 128 }]);
    for (const disk of Array.isArray(disks) ? disks : []) {
      fill(disk, 'type', GCP_DISK_TYPE);
      if (fieldOf(disk, 'boot') === true || !cluster.has(OPENSHIFT, '4.22')) fill(disk, 'image', GCP_IMAGE);
    }
    const gpus = fieldOf(value, 'gpus');
    if (Array.isArray(gpus)) fill(gpus[0], 'count', 1);
  },
};

export const VSPHERE: ProviderKind = {
  platform: 'vsphere',
  title: 'vSphere',
  kind: 'VSphereMachineProviderSpec',
  apiVersion: 'machine.openshift.io/v1beta1',
  legacyGroup: 'vsphereprovider.openshift.io',
  telltale: 'workspace',
  credentialsSecret: 'vsphere-cloud-credentials',
  failureDomains: {
    platform: 'VSphere',
    zone: ['name'],
    supplies(_entry, value) {
      // Devices with static addresses keep all but the name of their network.
      const [first, ...others] = listAt(value, 'network', 'devices');
      const devices = at(first, 'addressesFromPools', 0) ? [{ ...mapAt(first), networkName: FROM_CLUSTER }, ...others] : [{ networkName: FROM_CLUSTER }];
      return { template: FROM_CLUSTER, workspace: { server: FROM_CLUSTER }, network: { devices } };
    },
  },
  controlPlane: {
    keptWhenEmpty: ['workspace', 'devices'],
    narrow(value) {
      const devices = listAt(value, 'network', 'devices').map(device => {
        const { networkName, addressesFromPools, nameservers } = mapAt(device) ?? {};
        return { networkName, addressesFromPools, nameservers: at(addressesFromPools, 0) && nameservers };
      });
      return { template: stringAt(value, 'template')?.split('/').at(-1), network: { devices } };
    },
  },
  bootImage: { path: ['template'], rewrittenSince: '4.22' },
  instanceFoundBy: ['workspace.server'],
  discovery: {
    shared: [...SECRETS, 'numCPUs', 'numCoresPerSocket', 'memoryMiB', 'diskGiB', 'dataDisks', 'tagIDs'],
    zonal: ['workspace', 'network', 'template'],
    zoneOf: vsphereDomainOf,
    general: value => ({ ...value, network: { devices: listAt(value, 'network', 'devices').map(device => omit(device, 'ipAddrs', 'gateway')) } }),
    split: (value, name) => ({ domain: { name }, rest: { ...omit(value, 'template'), workspace: {}, network: withPoolAddressesOnly(value) } }),
  },
};

export const NUTANIX: ProviderKind = {
  platform: 'nutanix',
  title: 'Nutanix',
  kind: 'NutanixMachineProviderConfig',
  apiVersion: 'machine.openshift.io/v1',
  credentialsSecret: 'nutanix-credentials',
  zone: ['failureDomain', 'name'],
  failureDomains: { platform: 'Nutanix', zone: ['name'], supplies: () => ({ cluster: NUTANIX_RESOURCE, subnets: [NUTANIX_RESOURCE] }) },
  controlPlane: {
    keptWhenEmpty: [
      'uuid', 'name', 'subnets', 'categories', 'gpus', 'deviceID', 'dataDisks', 'deviceProperties', 'storageConfig', 'storageContainer', 'dataSource',
      'failureDomain',
    ],
  },
  discovery: {
    shared: [...SECRETS, 'image', 'vcpuSockets', 'vcpusPerSocket', 'memorySize', 'systemDiskSize', 'bootType', 'project', 'categories'],
    // A data disk names a storage container, which lies in one Prism Element.
    varying: ['dataDisks'],
    zonal: ['cluster', 'subnets'],
    split: (value, name) => ({ domain: { name }, rest: omit(value, 'cluster', 'subnets', 'failureDomain') }),
  },
};

export const POWERVS: ProviderKind = {
  platform: 'powervs',
  title: 'PowerVS',
  kind: 'PowerVSMachineProviderConfig',
  apiVersion: 'machine.openshift.io/v1',
  credentialsSecret: 'powervs-credentials',
  discovery: {
    shared: [...SECRETS, 'serviceInstance', 'image', 'network', 'keyPairName', 'systemType', 'processorType', 'processors', 'memoryGiB'],
  },
  addDefaults(value) {
    fill(value, 'systemType', 's922');
    fill(value, 'memoryGiB', 32);
    const processorType = fill(value, 'processorType', 'Shared');
    if ([undefined, 0, ''].some(zero => zero === fieldOf(value, 'processors'))) {
      value[keyOf(value, 'processors') ?? 'processors'] = processorType === 'Dedicated' ? 1 : '0.5';
    }
  },
};

export const OPENSTACK: ProviderKind = {
  platform: 'openstack',
  title: 'OpenStack',
  kind: 'OpenstackProviderSpec',
  apiVersion: 'machine.openshift.io/v1alpha1',
  credentialsSecret: 'openstack-cloud-credentials',
  credentialsField: 'cloudsSecret',
  secretsHaveNamespace: true,
  zone: ['availabilityZone'],
  failureDomains: {
    platform: 'OpenStack',
    zone: ['availabilityZone'],
    supplies: (entry, { rootVolume }) => rootVolume ? { rootVolume: { ...mapAt(rootVolume), ...mapAt(entry, 'rootVolume') } } : {},
  },
  controlPlane: {
    keptWhenEmpty: [
      'cloudsSecret', 'userDataSecret', 'adminStateUp', 'shared', 'enableDhcp', 'portSecurity', 'ports.securityGroups', 'ports.trunk', 'configDrive',
      'rootVolume', 'volume',
    ],
  },
  discovery: {
    shared: [
      'userDataSecret', 'cloudsSecret', 'cloudName', 'flavor', 'image', 'keyName', 'securityGroups', 'tags', 'serverMetadata', 'trunk', 'configDrive',
    ],
    varying: ['networks', 'ports', 'primarySubnet', 'rootVolume', 'additionalBlockDevices'],
    zonal: ['serverGroupName', 'serverGroupID'],
    split(value, availabilityZone) {
      const volume = mapAt(value, 'rootVolume');
      const volumeType = textOf(volume, 'volumeType');
      const rootVolume = volumeType ? { availabilityZone: textOf(volume, 'availabilityZone'), volumeType } : undefined;
      return {
        domain: { availabilityZone, rootVolume },
        rest: { ...omit(value, 'availabilityZone'), rootVolume: rootVolume ? omit(volume, 'availabilityZone', 'volumeType') : volume },
      };
    },
  },
  unchecked: true,
};

export const PROVIDER_KINDS: readonly ProviderKind[] = [AWS, AZURE, GCP, VSPHERE, NUTANIX, POWERVS, OPENSTACK];

/** Every platform type of OpenShift's Infrastructure object, in lower case. */
export const PLATFORMS: readonly string[] = [
  ...PROVIDER_KINDS.map(provider => provider.platform),
  'alibabacloud', 'baremetal', 'equinixmetal', 'external', 'ibmcloud', 'kubevirt', 'libvirt', 'none', 'ovirt',
];

/** An AWS subnet as a failure domain has it. */
function typedSubnet(subnet: JsonMap | undefined): JsonMap | undefined {
  const [type, field] = [['ID', 'id'], ['Filters', 'filters'], ['ARN', 'arn']].find(([, key]) => subnet?.[key]) ?? [];
  return field === undefined ? undefined : { type, [field]: subnet![field] };
}

/** The zone that an entry of a control plane's failure domains names. */
export function zoneOfDomain({ failureDomains }: ProviderKind, domain: JsonMap): string | undefined {
  return failureDomains && textOf(domain, ...failureDomains.zone);
}

/** The region that a value names. */
export function regionOfValue({ region }: ProviderKind, value: JsonMap | undefined): string | undefined {
  return region && textOf(value, ...region);
}
