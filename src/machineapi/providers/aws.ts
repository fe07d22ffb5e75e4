import { AwsBlockDevice, AwsLoadBalancer, AwsLoadBalancerType, AwsNaming, AwsProviderProps, AwsReference, AwsTag } from './aws-props';
import { Defaults, Platform, Site, tierOf } from './platform';
import { AwsProviderSpec, toJson_AwsProviderSpec } from '../../../imports/providers';
import { Loose, l1Body, section } from '../../core/l1-body';
import { toWholeUnits } from '../../core/units';
import { quote } from '../../validation/wording';
import { AWS } from '../api/provider-kinds';

type Spec = Loose<AwsProviderSpec>;

const ROOT_VOLUME_GIB = 120;
/** The region that a zone's name starts with. Local and Wavelength Zones, such as `us-east-1-nyc-1a`, go on after it. */
const REGION = /^[a-z-]+\d+/;

export const aws: Platform<AwsProviderProps> = {
  kind: AWS,
  hasSpot: true,
  checkZones,
  fields: (props, site, defaults) => l1Body(toJson_AwsProviderSpec, {
    ami: section({ ...props.amiLookup?._fields, ...(props.ami !== undefined && { id: props.ami }) }),
    instanceType: site.gpu
      ? defaults.needed(props.instanceType, 'an "instanceType" that has the GPU, such as g4dn.xlarge')
      : defaults.or(props.instanceType, 'm6i.xlarge'),
    placement: placementOf(props, site, defaults),
    subnet: (props.subnet ?? (site.spread ? undefined : installerSubnet(props, site.zone, defaults)))?._fields,
    securityGroups: defaults.derived('securityGroups', props.securityGroups, id => installerGroups(props, site, id))?.map(group => group._fields),
    iamInstanceProfile: defaults.derived('iamInstanceProfile', props.iamInstanceProfile?._fields, id => ({ id: `${id}-${tierOf(site)}-profile` })),
    tags: tagsOf(props, defaults),
    blockDevices: blockDevicesOf(props, defaults),
    loadBalancers: site.controlPlane ? defaults.derived('loadBalancers', props.loadBalancers, apiLoadBalancers) : defaults.or(props.loadBalancers, undefined),
    spotMarketOptions: site.spot || props.spotMaxPrice !== undefined ? { maxPrice: props.spotMaxPrice } : undefined,
    marketType: props.marketType,
    capacityReservationId: props.capacityReservationId,
    placementGroupName: props.placementGroupName,
    placementGroupPartition: props.placementGroupPartition,
    publicIp: props.publicIp,
    networkInterfaceType: props.networkInterfaceType,
    deviceIndex: props.deviceIndex,
    keyName: props.keyName,
    metadataServiceOptions: props.metadataServiceAuthentication && { authentication: props.metadataServiceAuthentication },
    cpuOptions: props.confidentialCompute && { confidentialCompute: props.confidentialCompute },
    userDataSecret: defaults.userDataSecret,
    credentialsSecret: defaults.credentialsSecret,
  }),
};

/** The subnet that the installer made in a zone, for a provider that names none. */
export function installerSubnet(props: AwsProviderProps, zone: string | undefined, defaults: Defaults): AwsReference | undefined {
  if (props.subnet || zone === undefined || !defaults.on) return undefined;
  const infix = props.naming === AwsNaming.BEFORE_4_16 ? '' : '-subnet';
  return AwsReference.fromNameTag(`${defaults.infrastructureId('subnet')}${infix}-${props.publicIp ? 'public' : 'private'}-${zone}`);
}

function checkZones(zones: readonly { readonly zone: string; readonly props: AwsProviderProps }[]): void {
  const region = zones[0].props.region || zones[0].zone.match(REGION)?.[0];
  const zonesBySubnet = new Map<string, string>();
  for (const { zone, props } of zones) {
    if (zone === region) throw new Error(`${quote(zone)} is a region; name its zones, such as ${region}a`);
    if (region && !zone.startsWith(region)) throw new Error(`the zone ${quote(zone)} lies outside the region ${region}; a cluster has one region`);

    // The controller ignores the zone of a machine whose subnet is given by id.
    const subnet = props.subnet?._fields.id;
    if (!subnet) continue;
    const other = zonesBySubnet.get(subnet);
    if (other) throw new Error(`the subnet ${quote(subnet)} lies in one zone, but ${other} and ${zone} both use it; give each its own in "zoneOverrides"`);
    zonesBySubnet.set(subnet, zone);
  }
}

function installerGroups(props: AwsProviderProps, site: Site, id: string): AwsReference[] {
  const suffixes = props.naming === AwsNaming.BEFORE_4_16 ? [`${tierOf(site)}-sg`] : ['node', 'lb', ...site.controlPlane ? ['controlplane'] : []];
  return suffixes.map(suffix => AwsReference.fromNameTag(`${id}-${suffix}`));
}

function apiLoadBalancers(id: string): AwsLoadBalancer[] {
  return ['int', 'ext'].map(suffix => ({ name: `${id}-${suffix}`, type: AwsLoadBalancerType.NETWORK }));
}

function placementOf({ region, tenancy, host }: AwsProviderProps, { zone, spread }: Site, defaults: Defaults): Spec['placement'] {
  return section({
    region: defaults.needed(defaults.on ? region ?? zone?.match(REGION)?.[0] : region, 'a zone such as eu-west-1a, or a "region"'),
    availabilityZone: spread ? undefined : zone,
    tenancy,
    host: host && {
      affinity: host.affinity,
      dedicatedHost: section({
        allocationStrategy: host.allocationStrategy,
        id: host.hostId,
        dynamicHostAllocation: host.hostTags && { tags: host.hostTags },
      }),
    },
  });
}

function tagsOf({ tags = [], clusterTag }: AwsProviderProps, defaults: Defaults): AwsTag[] | undefined {
  if (!(clusterTag ?? defaults.on)) return defaults.or(tags, undefined);
  const name = `kubernetes.io/cluster/${defaults.infrastructureId('clusterTag')}`;
  return tags.some(tag => tag.name === name) ? tags : [{ name, value: 'owned' }, ...tags];
}

function blockDevicesOf({ blockDevices, rootVolumeSize }: AwsProviderProps, defaults: Defaults): Spec['blockDevices'] {
  const listed = blockDevices?.map(blockDeviceOf) ?? [];
  const listsRoot = listed.some(device => device.ebs && !device.deviceName);
  if (listsRoot && rootVolumeSize) throw new Error('"rootVolumeSize" and "blockDevices" both describe the root volume; keep one');
  if (listsRoot || (!rootVolumeSize && (!defaults.on || blockDevices?.length === 0))) return defaults.or(listed, undefined);

  const volumeSize = rootVolumeSize ? toWholeUnits(rootVolumeSize, 'GiB', 'rootVolumeSize') : ROOT_VOLUME_GIB;
  return [{ ebs: { volumeSize, volumeType: 'gp3', encrypted: true } }, ...listed];
}

function blockDeviceOf({ ebs, ...device }: AwsBlockDevice): NonNullable<Spec['blockDevices']>[number] {
  return {
    ...device,
    ebs: ebs && { ...ebs, volumeSize: ebs.volumeSize && toWholeUnits(ebs.volumeSize, 'GiB', 'volumeSize'), kmsKey: ebs.kmsKey?._fields },
  };
}
