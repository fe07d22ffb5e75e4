import { Size } from 'cdk8s';
import * as api from './aws-props';
import { Defaults, Site, installedBefore, tierOf } from './defaults';
import {
  choice, chosen, count, derived, derivedOnControlPlane, flag, indirect, instanceSize, into, list, prepared, reference, size, struct, text, texts,
} from './fields';
import { unknownZone } from './inheritance';
import { defined, mergedList } from './merging';
import { Platform } from './platform';
import { evaluate, optional, symbolic } from '../../convert/expression';
import { sizeFromCount } from '../../convert/values';
import { toWholeUnits } from '../../core/units';
import { Json, JsonMap, at, isMap, jsonEqual, listAt, mapAt, stringAt } from '../../manifest/json';
import { quote } from '../../validation/wording';
import { AWS } from '../api/provider-kinds';
import { FailureDomain } from '../failure-domain';

type Props = api.AwsProviderProps;

const machineapi = symbolic('machineapi', { ...api, FailureDomain });

const CLUSTER_TAG = 'kubernetes.io/cluster/';
const ROOT_VOLUME_GIB = 120;
const ROOT_VOLUME = { volumeType: 'gp3', encrypted: true };
/** The root device of the RHCOS images. */
const ROOT_DEVICE = '/dev/xvda';
/** The region that a zone's name starts with. Local and Wavelength Zones, such as `us-east-1-nyc-1a`, go on after it. */
const REGION = /^[a-z-]+\d+/;

const resource = reference(referenceFrom);
const filterList = list(struct<api.AwsFilter>({ name: text, values: texts }, 'name', 'values'));
const tagList = list(struct<api.AwsTag>({ name: text, value: text }, 'name', 'value'));

const deviceList = list(struct<api.AwsBlockDevice>({
  deviceName: text,
  virtualName: text,
  noDevice: text,
  ebs: struct<api.AwsEbsVolume>({
    volumeSize: size('GiB'),
    volumeType: text,
    encrypted: flag,
    kmsKey: resource,
    iops: count,
    throughputMib: count,
    deleteOnTermination: flag,
  }),
}));

export const aws: Platform<Props> = {
  kind: AWS,
  factory: 'aws',
  spot: { spotMarketOptions: {} },
  fields: {
    amiLookup: into('ami', reference(ami => referenceFrom({ ...mapAt(ami), id: undefined }))),
    ami: into('ami.id', text),
    instanceType: instanceSize((given, defaults) => defaults.site.gpu
      ? defaults.needed(given, 'an "instanceType" that has the GPU, such as g4dn.xlarge')
      : defaults.or(given, 'm6i.xlarge')),
    region: into('placement.region', chosen(text, (given, defaults) => (
      defaults.needed(defaults.on ? given ?? regionOf(defaults.site) : given, 'a zone such as eu-west-1a, or a "region"')
    ))),
    subnet: chosen(resource, (given, defaults, props) => given ?? (defaults.site.spread ? undefined : installerSubnet(props, defaults))),
    securityGroups: derived(list(resource), installerGroups),
    naming: indirect(() => optional(machineapi.AwsNaming.BEFORE_4_16)),
    iamInstanceProfile: derived(resource, (id, site) => api.AwsReference.fromId(`${id}-${tierOf(site)}-profile`)),
    tags: {
      ...prepared(tagList, withClusterTag),
      read: (tags, value, id) => optional(tagList.read(listAt(tags).slice(startsWithClusterTag(value, id) ? 1 : 0), value)),
    },
    clusterTag: indirect((value, id) => optional(startsWithClusterTag(value, id))),
    rootVolumeSize: indirect(value => optional(usualRootSize(value))),
    blockDevices: { ...prepared(deviceList, withRootVolume), read: (_devices, value) => devicesFrom(value) },
    loadBalancers: derivedOnControlPlane(
      list(struct<api.AwsLoadBalancer>({ name: text, type: choice(machineapi.AwsLoadBalancerType) }, 'name', 'type')),
      id => ['int', 'ext'].map(suffix => ({ name: `${id}-${suffix}`, type: api.AwsLoadBalancerType.NETWORK })),
    ),
    spotMaxPrice: into('spotMarketOptions.maxPrice', text),
    marketType: choice(machineapi.AwsMarketType),
    capacityReservationId: text,
    tenancy: into('placement.tenancy', choice(machineapi.AwsTenancy)),
    host: into('placement.host', struct<api.AwsHostPlacement>({
      affinity: choice(machineapi.AwsHostAffinity),
      allocationStrategy: into('dedicatedHost.allocationStrategy', choice(machineapi.AwsHostAllocation)),
      hostId: into('dedicatedHost.id', text),
      hostTags: into('dedicatedHost.dynamicHostAllocation.tags', tagList),
    }, 'affinity')),
    placementGroupName: text,
    placementGroupPartition: count,
    publicIp: flag,
    networkInterfaceType: choice(machineapi.AwsNetworkInterfaceType),
    deviceIndex: count,
    keyName: text,
    metadataServiceAuthentication: into('metadataServiceOptions.authentication', choice(machineapi.AwsMetadataAuthentication)),
    confidentialCompute: into('cpuOptions.confidentialCompute', choice(machineapi.AwsConfidentialCompute)),
  },
  placedBy: 'subnet',
  namesImage: ({ ami, amiLookup }) => Boolean(ami || amiLookup),
  inherit,
  checkZones,
  defaultDomain,
  readDomain: (entry, zone) => zone === undefined ? undefined : machineapi.FailureDomain.aws(zone, optional(referenceFrom(at(entry, 'subnet')))),
};

function regionOf({ zone, cluster }: Site): string | undefined {
  return zone?.match(REGION)?.[0] ?? cluster.facts?.region;
}

/** The subnets in the cluster's facts, by zone. */
function knownSubnets({ cluster }: Site): Map<string, JsonMap> {
  return new Map(Object.entries(cluster.facts?.zones ?? {}).flatMap(([zone, { subnet }]) => isMap(subnet) ? [[zone, subnet] as const] : []));
}

function hasOldNames({ naming }: Props, site: Site): boolean {
  return naming === undefined ? installedBefore(site, '4.16') === true : naming === api.AwsNaming.BEFORE_4_16;
}

/** The subnet that the installer made in the site's zone, for a provider that names none. Undefined if the facts show a network that it did not make. */
function installerSubnet(props: Props, defaults: Defaults): api.AwsReference | undefined {
  const { site } = defaults;
  if (props.subnet || site.zone === undefined || !defaults.on) return undefined;
  const id = defaults.infrastructureId('subnet');
  const names = props.naming ? [] : [...knownSubnets(site).values()].map(subnet => stringAt(subnet, 'filters', 0, 'values', 0) ?? '');
  const seen = names.find(name => name.startsWith(`${id}-`));
  if (names.length > 0 && !seen) return undefined;
  const isOld = seen ? !seen.startsWith(`${id}-subnet-`) : hasOldNames(props, site);
  return api.AwsReference.fromNameTag(`${id}${isOld ? '' : '-subnet'}-${props.publicIp ? 'public' : 'private'}-${site.zone}`);
}

function installerGroups(id: string, site: Site, props: Props): api.AwsReference[] {
  const suffixes = hasOldNames(props, site) ? [`${tierOf(site)}-sg`] : ['node', 'lb', ...site.controlPlane ? ['controlplane'] : []];
  return suffixes.map(suffix => api.AwsReference.fromNameTag(`${id}-${suffix}`));
}

function defaultDomain(props: Props, zone: string, defaults: Defaults): FailureDomain {
  if (props.subnet || !defaults.on) return FailureDomain.aws(zone);
  const known = knownSubnets(defaults.site);
  const subnet = evaluate(referenceFrom(known.get(zone)), new Map()) as api.AwsReference | undefined ?? installerSubnet(props, defaults);
  if (!subnet) throw unknownZone(zone, 'subnet', [...known.keys()]);
  return FailureDomain.aws(zone, subnet);
}

function inherit(known: Props, stated: Props): Props {
  const needsPublicSubnet = stated.publicIp && !known.publicIp && /-private-/.test(known.subnet?._fields.filters?.[0].values[0] ?? '');
  const usualRoot = known.rootVolumeSize ? [{ ebs: { volumeSize: known.rootVolumeSize, ...ROOT_VOLUME } }] : [];
  const devices = [...usualRoot, ...known.blockDevices ?? []];
  const resized: api.AwsBlockDevice[] = stated.rootVolumeSize ? [{ ebs: { volumeSize: stated.rootVolumeSize } }] : [];
  checkOneRoot(stated);
  return {
    ...(stated.ami || stated.amiLookup) && { ami: stated.ami, amiLookup: stated.amiLookup },
    naming: stated.naming,
    subnet: stated.subnet ?? (stated.naming || needsPublicSubnet ? undefined : known.subnet),
    securityGroups: stated.securityGroups ?? (stated.naming ? undefined : known.securityGroups),
    clusterTag: stated.clusterTag,
    tags: mergedList(known.tags?.filter(tag => stated.clusterTag !== false || !tag.name.startsWith(CLUSTER_TAG)), stated.tags, tag => tag.name),
    rootVolumeSize: undefined,
    blockDevices: mergedList<api.AwsBlockDevice>(
      devices.length > 0 ? devices : undefined,
      stated.rootVolumeSize ? [...resized, ...stated.blockDevices ?? []] : stated.blockDevices,
      device => isRoot(device) ? ROOT_DEVICE : device.deviceName,
      (old, device) => ({ ...old, ...defined(device), ebs: device.ebs && mergedVolume(old.ebs ?? {}, device.ebs) }),
    ),
  };
}

/** The speed of a volume belongs to its type, and its key to its encryption. */
function mergedVolume(known: api.AwsEbsVolume, stated: api.AwsEbsVolume): api.AwsEbsVolume {
  const hasNewType = (stated.volumeType ?? known.volumeType) !== known.volumeType;
  return {
    ...known,
    ...hasNewType && { iops: undefined, throughputMib: undefined },
    ...stated.encrypted === false && { kmsKey: undefined },
    ...defined(stated),
  };
}

function checkZones(zones: readonly { readonly zone: string; readonly props: Props }[]): void {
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

function referenceFrom(found: Json | undefined): api.AwsReference | undefined {
  const id = stringAt(found, 'id');
  if (id !== undefined) return machineapi.AwsReference.fromId(id);
  const arn = stringAt(found, 'arn');
  if (arn !== undefined) return machineapi.AwsReference.fromArn(arn);

  const filters = filterList.read(at(found, 'filters'), {});
  if (!filters) return undefined;
  return filters.length === 1 && filters[0].name === 'tag:Name'
    ? machineapi.AwsReference.fromNameTag(...filters[0].values)
    : machineapi.AwsReference.fromFilters(...filters);
}

function withClusterTag(given: api.AwsTag[] | undefined, defaults: Defaults, { clusterTag }: Props): api.AwsTag[] | undefined {
  if (!(clusterTag ?? defaults.on)) return defaults.or(given, undefined);
  const name = `${CLUSTER_TAG}${defaults.infrastructureId('clusterTag')}`;
  return given?.some(tag => tag.name === name) ? given : [{ name, value: 'owned' }, ...given ?? []];
}

function startsWithClusterTag(value: JsonMap, id: string | undefined): boolean {
  return Boolean(id) && jsonEqual(at(value, 'tags', 0), { name: `${CLUSTER_TAG}${id}`, value: 'owned' });
}

function isRoot({ ebs, deviceName }: api.AwsBlockDevice): boolean {
  return ebs !== undefined && (!deviceName || deviceName === ROOT_DEVICE);
}

function checkOneRoot({ blockDevices, rootVolumeSize }: Props): void {
  if (rootVolumeSize && blockDevices?.some(isRoot)) throw new Error('"rootVolumeSize" and "blockDevices" both describe the root volume; keep one');
}

function withRootVolume(given: api.AwsBlockDevice[] | undefined, defaults: Defaults, props: Props): api.AwsBlockDevice[] | undefined {
  checkOneRoot(props);
  const { rootVolumeSize } = props;
  const listed = given?.map(device => device.ebs ? { ...device, ebs: completed(device.ebs, isRoot(device), defaults) } : device);
  if (given?.some(isRoot) || (!rootVolumeSize && (!defaults.on || given?.length === 0))) return defaults.or(listed, undefined);

  const volumeSize = Size.gibibytes(rootVolumeSize ? toWholeUnits(rootVolumeSize, 'GiB', 'rootVolumeSize') : ROOT_VOLUME_GIB);
  return [{ ebs: { volumeSize, ...ROOT_VOLUME } }, ...listed ?? []];
}

/** A listed volume with the defaults that it leaves out. EC2 refuses a key for a volume that is not encrypted, so that case needs no edition. */
function completed(volume: api.AwsEbsVolume, root: boolean, defaults: Defaults): api.AwsEbsVolume {
  const { id, arn } = volume.kmsKey?._fields ?? {};
  const isRefused = defaults.on && Boolean(id || arn) && volume.encrypted === undefined;
  if (!root) return isRefused ? { ...volume, encrypted: true } : volume;
  if ([volume.volumeSize, volume.volumeType, volume.encrypted].every(field => field !== undefined)) return volume;

  const advice = `a listed root volume takes what it leaves out from the image, and in edition 2 from the default of an encrypted ${ROOT_VOLUME_GIB} GiB gp3; `
    + 'state volumeSize, volumeType and encrypted';
  const applies = isRefused || defaults.inEdition2('machineapi/default-root-volume', advice);
  return applies ? { volumeSize: Size.gibibytes(ROOT_VOLUME_GIB), ...ROOT_VOLUME, ...defined(volume) } : volume;
}

/** The size of the root volume, if that differs from the default one in nothing else. */
function usualRootSize(value: JsonMap): Size | undefined {
  const [first, ...others] = listAt(value, 'blockDevices');
  const volumeSize = at(first, 'ebs', 'volumeSize');
  const isUsual = jsonEqual(first, { ebs: { volumeSize, ...ROOT_VOLUME } }) && others.every(device => stringAt(device, 'deviceName'));
  return isUsual ? sizeFromCount(volumeSize, 'GiB') : undefined;
}

function devicesFrom(value: JsonMap): api.AwsBlockDevice[] | undefined {
  const devices = deviceList.read(value.blockDevices, value) ?? [];
  if (!usualRootSize(value)) return optional(devices);
  return devices.length > 1 ? devices.slice(1) : undefined;
}
