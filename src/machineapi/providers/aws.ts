import { Size } from 'cdk8s';
import * as api from './aws-props';
import { Defaults, Site, tierOf } from './defaults';
import {
  choice, chosen, count, derived, derivedOnControlPlane, flag, indirect, instanceSize, into, list, prepared, reference, size, struct, text, texts,
} from './fields';
import { Platform } from './platform';
import { optional, symbolic } from '../../convert/expression';
import { sizeFromCount } from '../../convert/values';
import { toWholeUnits } from '../../core/units';
import { Json, JsonMap, at, jsonEqual, listAt, mapAt, stringAt } from '../../manifest/json';
import { quote } from '../../validation/wording';
import { AWS } from '../api/provider-kinds';
import { FailureDomain } from '../failure-domain';

type Props = api.AwsProviderProps;

const machineapi = symbolic('machineapi', { ...api, FailureDomain });

const ROOT_VOLUME_GIB = 120;
const ROOT_VOLUME = { volumeType: 'gp3', encrypted: true };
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
      defaults.needed(defaults.on ? given ?? defaults.site.zone?.match(REGION)?.[0] : given, 'a zone such as eu-west-1a, or a "region"')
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
  checkZones,
  defaultDomain: (props, zone, defaults) => FailureDomain.aws(zone, installerSubnet(props, defaults)),
  readDomain: (entry, zone) => zone === undefined ? undefined : machineapi.FailureDomain.aws(zone, optional(referenceFrom(at(entry, 'subnet')))),
};

/** The subnet that the installer made in the site's zone, for a provider that names none. */
function installerSubnet(props: Props, defaults: Defaults): api.AwsReference | undefined {
  const { zone } = defaults.site;
  if (props.subnet || zone === undefined || !defaults.on) return undefined;
  const infix = props.naming === api.AwsNaming.BEFORE_4_16 ? '' : '-subnet';
  return api.AwsReference.fromNameTag(`${defaults.infrastructureId('subnet')}${infix}-${props.publicIp ? 'public' : 'private'}-${zone}`);
}

function installerGroups(id: string, site: Site, { naming }: Props): api.AwsReference[] {
  const suffixes = naming === api.AwsNaming.BEFORE_4_16 ? [`${tierOf(site)}-sg`] : ['node', 'lb', ...site.controlPlane ? ['controlplane'] : []];
  return suffixes.map(suffix => api.AwsReference.fromNameTag(`${id}-${suffix}`));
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
  const name = `kubernetes.io/cluster/${defaults.infrastructureId('clusterTag')}`;
  return given?.some(tag => tag.name === name) ? given : [{ name, value: 'owned' }, ...given ?? []];
}

function startsWithClusterTag(value: JsonMap, id: string | undefined): boolean {
  return Boolean(id) && jsonEqual(at(value, 'tags', 0), { name: `kubernetes.io/cluster/${id}`, value: 'owned' });
}

function withRootVolume(given: api.AwsBlockDevice[] | undefined, defaults: Defaults, { rootVolumeSize }: Props): api.AwsBlockDevice[] | undefined {
  const listsRoot = given?.some(device => device.ebs && !device.deviceName);
  if (listsRoot && rootVolumeSize) throw new Error('"rootVolumeSize" and "blockDevices" both describe the root volume; keep one');
  if (listsRoot || (!rootVolumeSize && (!defaults.on || given?.length === 0))) return defaults.or(given, undefined);

  const volumeSize = Size.gibibytes(rootVolumeSize ? toWholeUnits(rootVolumeSize, 'GiB', 'rootVolumeSize') : ROOT_VOLUME_GIB);
  return [{ ebs: { volumeSize, ...ROOT_VOLUME } }, ...given ?? []];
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
