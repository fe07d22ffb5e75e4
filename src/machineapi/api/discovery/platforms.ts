// Which fields of each provider's value belong to the cluster, and which to a zone. All others belong to one set.
import { omit, textOf } from './values';
import { vsphereDomainOf, withPoolAddressesOnly } from './vsphere';
import { JsonMap, isMap, listAt, mapAt } from '../../../manifest/json';
import { fieldOf } from '../value/spelling';

export interface PlatformTraits {
  /** The platform's name in a control plane's failure domains. Absent if it has none. */
  readonly domainType?: string;
  /** What a new pool takes from the workers. */
  readonly shared: readonly string[];
  /** The same, but a zone may have its own. */
  readonly varying?: readonly string[];
  /** What holds in one zone only. */
  readonly zonal?: readonly string[];
  /** @param domains the failure domains of the Infrastructure object */
  zoneOf(value: JsonMap, domains: readonly JsonMap[]): string | undefined;
  regionOf?(value: JsonMap): string | undefined;
  isSpot?(value: JsonMap): boolean;
  /** A worker's value without those parts of the fields above that are particular to its set. */
  general?(value: JsonMap): JsonMap;
  /** Splits a control-plane machine's value into its failure domain and the rest. */
  split?(value: JsonMap, zone: string): { readonly domain: JsonMap; readonly rest: JsonMap };
}

const SECRETS = ['userDataSecret', 'credentialsSecret'];

const aws: PlatformTraits = {
  domainType: 'AWS',
  shared: [
    ...SECRETS, 'ami', 'instanceType', 'blockDevices', 'iamInstanceProfile', 'securityGroups', 'tags', 'placement', 'publicIp', 'keyName',
    'metadataServiceOptions', 'cpuOptions',
  ],
  zonal: ['subnet'],
  zoneOf: value => textOf(value, 'placement', 'availabilityZone'),
  regionOf: value => textOf(value, 'placement', 'region'),
  isSpot: value => isMap(fieldOf(value, 'spotMarketOptions')) || textOf(value, 'marketType') === 'Spot',
  general(value) {
    const onHosts = textOf(value, 'placement', 'tenancy') === 'host';
    return { ...value, placement: omit(value.placement, 'availabilityZone', 'host', ...onHosts ? ['tenancy'] : []) };
  },
  split: (value, zone) => ({
    domain: { placement: { availabilityZone: zone }, subnet: typedSubnet(mapAt(value, 'subnet')) },
    rest: { ...omit(value, 'subnet'), placement: omit(value.placement, 'availabilityZone') },
  }),
};

const azure: PlatformTraits = {
  domainType: 'Azure',
  shared: [
    ...SECRETS, 'location', 'image', 'vmSize', 'osDisk', 'dataDisks', 'ultraSSDCapability', 'resourceGroup', 'networkResourceGroup', 'vnet',
    'publicLoadBalancer', 'acceleratedNetworking', 'securityGroup', 'applicationSecurityGroups', 'managedIdentity', 'tags', 'securityProfile', 'diagnostics',
  ],
  varying: ['subnet'],
  zoneOf: value => textOf(value, 'zone'),
  regionOf: value => textOf(value, 'location'),
  isSpot: value => isMap(fieldOf(value, 'spotVMOptions')),
  split: (value, zone) => ({ domain: { zone, subnet: textOf(value, 'subnet') }, rest: omit(value, 'zone') }),
};

const gcp: PlatformTraits = {
  domainType: 'GCP',
  shared: [
    ...SECRETS, 'projectID', 'region', 'machineType', 'disks', 'serviceAccounts', 'tags', 'labels', 'resourceManagerTags', 'canIPForward',
    'shieldedInstanceConfig', 'confidentialCompute',
  ],
  varying: ['networkInterfaces'],
  zoneOf: value => textOf(value, 'zone'),
  regionOf: value => textOf(value, 'region'),
  isSpot: value => fieldOf(value, 'preemptible') === true || textOf(value, 'provisioningModel') === 'Spot',
  split: (value, zone) => ({ domain: { zone }, rest: omit(value, 'zone') }),
};

const vsphere: PlatformTraits = {
  domainType: 'VSphere',
  shared: [...SECRETS, 'numCPUs', 'numCoresPerSocket', 'memoryMiB', 'diskGiB', 'dataDisks', 'tagIDs'],
  zonal: ['workspace', 'network', 'template'],
  zoneOf: vsphereDomainOf,
  general: value => ({ ...value, network: { devices: listAt(value, 'network', 'devices').map(device => omit(device, 'ipAddrs', 'gateway')) } }),
  split: (value, name) => ({ domain: { name }, rest: { ...omit(value, 'template'), workspace: {}, network: withPoolAddressesOnly(value) } }),
};

const nutanix: PlatformTraits = {
  domainType: 'Nutanix',
  shared: [...SECRETS, 'image', 'vcpuSockets', 'vcpusPerSocket', 'memorySize', 'systemDiskSize', 'bootType', 'project', 'categories'],
  // A data disk names a storage container, which lies in one Prism Element.
  varying: ['dataDisks'],
  zonal: ['cluster', 'subnets'],
  zoneOf: value => textOf(value, 'failureDomain', 'name'),
  split: (value, name) => ({ domain: { name }, rest: omit(value, 'cluster', 'subnets', 'failureDomain') }),
};

const powervs: PlatformTraits = {
  shared: [...SECRETS, 'serviceInstance', 'image', 'network', 'keyPairName', 'systemType', 'processorType', 'processors', 'memoryGiB'],
  zoneOf: () => undefined,
};

const openstack: PlatformTraits = {
  domainType: 'OpenStack',
  shared: [
    'userDataSecret', 'cloudsSecret', 'cloudName', 'flavor', 'image', 'keyName', 'securityGroups', 'tags', 'serverMetadata', 'trunk', 'configDrive',
  ],
  varying: ['networks', 'ports', 'primarySubnet', 'rootVolume', 'additionalBlockDevices'],
  zonal: ['serverGroupName', 'serverGroupID'],
  zoneOf: value => textOf(value, 'availabilityZone'),
  split(value, availabilityZone) {
    const volume = mapAt(value, 'rootVolume');
    const volumeType = textOf(volume, 'volumeType');
    const rootVolume = volumeType ? { availabilityZone: textOf(volume, 'availabilityZone'), volumeType } : undefined;
    return {
      domain: { availabilityZone, rootVolume },
      rest: { ...omit(value, 'availabilityZone'), rootVolume: rootVolume ? omit(volume, 'availabilityZone', 'volumeType') : volume },
    };
  },
};

/** By platform. */
export const TRAITS: ReadonlyMap<string, PlatformTraits> = new Map(Object.entries({ aws, azure, gcp, vsphere, nutanix, powervs, openstack }));

/** An AWS subnet as a failure domain has it. */
export function typedSubnet(subnet: JsonMap | undefined): JsonMap | undefined {
  const [type, field] = [['ID', 'id'], ['Filters', 'filters'], ['ARN', 'arn']].find(([, key]) => subnet?.[key]) ?? [];
  return field === undefined ? undefined : { type, [field]: subnet![field] };
}

/** The zone that an entry of a control plane's failure domains names, on any platform. */
export function zoneOfDomain(domain: JsonMap): string | undefined {
  return textOf(domain, 'placement', 'availabilityZone') ?? textOf(domain, 'availabilityZone') ?? textOf(domain, 'zone') ?? textOf(domain, 'name');
}
