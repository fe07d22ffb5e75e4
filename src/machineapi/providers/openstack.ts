import { Defaults, tierOf } from './defaults';
import { Fields, choice, chosen, count, defaulted, derived, flag, indirect, instanceSize, into, list, prepared, size, struct, text, textMap, texts } from './fields';
import { merged, mergedList } from './merging';
import * as api from './openstack-props';
import { Platform } from './platform';
import { optional, symbolic } from '../../convert/expression';
import { stringMapFrom, stringsFrom } from '../../convert/values';
import { isMap, stringAt } from '../../manifest/json';
import { OPENSTACK } from '../api/provider-kinds';
import { FailureDomain } from '../failure-domain';

type Props = api.OpenStackProviderProps;

const machineapi = symbolic('machineapi', { ...api, FailureDomain });

const CLUSTER_KEY = 'openshiftClusterID';

const FILTER: Fields<api.OpenStackFilter> = {
  id: text, name: text, description: text, projectId: text, tags: text, tagsAny: text, notTags: text, notTagsAny: text,
};

const subnet = struct<api.OpenStackSubnet>({
  uuid: text,
  filter: struct<api.OpenStackSubnetFilter>({
    ...FILTER, cidr: text, ipVersion: count, gatewayIp: into('gateway_ip', text), ipv6AddressMode: text, ipv6RaMode: text,
  }),
  portTags: texts,
});

const network = struct<api.OpenStackNetwork>({
  uuid: text,
  filter: struct(FILTER),
  subnets: list(subnet),
  noAllowedAddressPairs: flag,
  portTags: texts,
  vnicType: text,
  profile: textMap,
  portSecurity: flag,
});

const port = struct<api.OpenStackPort>({
  networkId: into('networkID', text),
  nameSuffix: text,
  description: text,
  adminStateUp: flag,
  macAddress: text,
  fixedIps: into('fixedIPs', list(struct<api.OpenStackFixedIp>({ subnetId: into('subnetID', text), ipAddress: text }, 'subnetId'))),
  securityGroups: texts,
  allowedAddressPairs: list(struct<api.OpenStackAddressPair>({ ipAddress: text, macAddress: text }, 'ipAddress')),
  tags: texts,
  vnicType: text,
  profile: textMap,
  portSecurity: flag,
  trunk: flag,
}, 'networkId');

const rootVolume = struct<api.OpenStackRootVolume>({ size: into('diskSize', size('GiB')), volumeType: text, availabilityZone: text }, 'size');

const blockDevice = struct<api.OpenStackBlockDevice>({
  name: text,
  size: into('sizeGiB', size('GiB')),
  storageType: into('storage.type', choice(machineapi.OpenStackStorageType)),
  volumeType: into('storage.volume.type', text),
  availabilityZone: into('storage.volume.availabilityZone', text),
}, 'name', 'size', 'storageType');

export const openStack: Platform<Props> = {
  kind: OPENSTACK,
  factory: 'openStack',
  fields: {
    flavor: instanceSize((given, defaults) => defaults.needed(given, 'a "flavor", such as m1.xlarge')),
    // A server with a root volume takes its image from that volume's sourceUUID, which holds a name. The controller then ignores `image`.
    image: {
      write: (_given, _name, defaults, props) => props.rootVolume ? undefined : imageOf(props, defaults),
      read: (image, value) => optional((isMap(value.rootVolume) ? stringAt(value.rootVolume, 'sourceUUID') : stringAt(image)) ?? ''),
    },
    rootVolume: {
      ...rootVolume,
      write: (given, name, defaults, props) => given && {
        ...rootVolume.write(given, name, defaults, props) as object,
        sourceUUID: imageOf(props, defaults),
      },
    },
    additionalBlockDevices: list(blockDevice),
    // The empty filters mean nothing. They are written because the installer's sets have them, so that such a set converts to few props.
    networks: derived(list(network), id => [{ filter: {}, subnets: [{ filter: { tags: `${CLUSTER_KEY}=${id}` } }] }]),
    ports: list(port),
    trunk: flag,
    securityGroups: derived(
      list(struct<api.OpenStackSecurityGroup>({ uuid: text, name: text, filter: struct(FILTER) })),
      (id, site) => [{ name: `${id}-${tierOf(site)}`, filter: {} }],
    ),
    serverGroupName: chosen(text, (given, defaults, { serverGroupId }, name) => (
      serverGroupId ? defaults.or(given, undefined) : defaults.derived(name, given, id => installerServerGroup(id, defaults))
    )),
    serverGroupId: into('serverGroupID', text),
    clusterTag: indirect(() => optional(false)),
    tags: { ...prepared(texts, withClusterTag), read: tags => optional(stringsFrom(tags)) },
    serverMetadata: {
      ...prepared(textMap, withClusterMetadata),
      read: found => optional(found === undefined ? undefined : eachOptional(stringMapFrom(found) ?? {})),
    },
    configDrive: flag,
    keyName: text,
    cloudName: defaulted(text, 'openstack'),
  },
  inherit,
  readDomain: entry => machineapi.FailureDomain.openStack({
    availabilityZone: stringAt(entry, 'availabilityZone'),
    rootVolumeZone: stringAt(entry, 'rootVolume', 'availabilityZone'),
    rootVolumeType: stringAt(entry, 'rootVolume', 'volumeType'),
  }),
};

function inherit(known: Props, stated: Props): Props {
  const statesGroup = (stated.serverGroupName ?? stated.serverGroupId) !== undefined;
  const { serverGroupName, serverGroupId } = statesGroup ? stated : { ...known, serverGroupName: known.serverGroupName || undefined };
  const isUntagged = stated.clusterTag === false;
  return {
    serverGroupName,
    serverGroupId,
    rootVolume: merged(known.rootVolume, stated.rootVolume),
    clusterTag: stated.clusterTag,
    tags: mergedList(known.tags?.filter(tag => !isUntagged || !tag.startsWith(`${CLUSTER_KEY}=`)), stated.tags, tag => tag),
    serverMetadata: isUntagged ? stated.serverMetadata : merged(known.serverMetadata, stated.serverMetadata),
  };
}

function imageOf({ image }: Props, defaults: Defaults): string | undefined {
  return defaults.derived('image', image, id => `${id}-rhcos`);
}

/** The installer gives the workers of each zone a group, and the whole control plane one. */
function installerServerGroup(id: string, { site }: Defaults): string {
  return `${id}-${tierOf(site)}${site.zone && !site.controlPlane ? `-${site.zone}` : ''}`;
}

function withClusterTag(given: string[] | undefined, defaults: Defaults, { clusterTag }: Props): string[] | undefined {
  if (!(clusterTag ?? defaults.on)) return defaults.or(given, undefined);
  const tag = `${CLUSTER_KEY}=${defaults.infrastructureId('clusterTag')}`;
  return given?.includes(tag) ? given : [tag, ...given ?? []];
}

function withClusterMetadata(given: Props['serverMetadata'], defaults: Defaults, { clusterTag }: Props): Props['serverMetadata'] {
  if (!(clusterTag ?? defaults.on)) return given;
  const id = defaults.infrastructureId('clusterTag');
  return { Name: `${id}-${tierOf(defaults.site)}`, [CLUSTER_KEY]: id, ...given };
}

function eachOptional(map: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(map).map(([key, value]) => [key, optional(value)!]));
}
