import { ProviderContext, ReadProvider, complete, defaultedString, machineapi, stringsNamed } from './reading';
import { enumMember, optional } from '../../convert/expression';
import { listFrom, sizeFromCount, stringsFrom } from '../../convert/values';
import { Json, JsonMap, at, booleanAt, isMap, jsonEqual, listAt, mapAt, numberAt, stringAt } from '../../manifest/json';
import { AwsBlockDevice, AwsHostPlacement, AwsProviderProps, AwsReference, AwsTag } from '../providers/aws-props';

export function awsFrom(value: JsonMap, { common, infrastructureId }: ProviderContext): ReadProvider {
  const spotMaxPrice = stringAt(value, 'spotMarketOptions', 'maxPrice');
  const provider = machineapi.Provider.aws({
    ...common,
    ami: stringAt(value, 'ami', 'id'),
    amiLookup: awsReferenceFrom({ ...mapAt(value, 'ami'), id: undefined }),
    instanceType: stringAt(value, 'instanceType') ?? optional(''),
    region: defaultedString(value, 'placement', 'region'),
    subnet: optional(awsReferenceFrom(value.subnet)),
    securityGroups: optional(listFrom(value.securityGroups, awsReferenceFrom) ?? []),
    naming: optional(machineapi.AwsNaming.BEFORE_4_16),
    iamInstanceProfile: optional(awsReferenceFrom(value.iamInstanceProfile)),
    ...tagsFrom(value, infrastructureId),
    ...volumesFrom(value),
    loadBalancers: optional(listFrom(value.loadBalancers, item => complete({
      name: stringAt(item, 'name'),
      type: enumMember(machineapi.AwsLoadBalancerType, at(item, 'type')),
    }, 'name', 'type')) ?? []),
    spotMaxPrice,
    marketType: enumMember(machineapi.AwsMarketType, value.marketType),
    capacityReservationId: stringAt(value, 'capacityReservationId'),
    tenancy: enumMember(machineapi.AwsTenancy, at(value, 'placement', 'tenancy')),
    host: hostFrom(at(value, 'placement', 'host')),
    placementGroupName: stringAt(value, 'placementGroupName'),
    placementGroupPartition: numberAt(value, 'placementGroupPartition'),
    publicIp: booleanAt(value, 'publicIp'),
    networkInterfaceType: enumMember(machineapi.AwsNetworkInterfaceType, value.networkInterfaceType),
    deviceIndex: numberAt(value, 'deviceIndex'),
    keyName: stringAt(value, 'keyName'),
    metadataServiceAuthentication: enumMember(machineapi.AwsMetadataAuthentication, at(value, 'metadataServiceOptions', 'authentication')),
    confidentialCompute: enumMember(machineapi.AwsConfidentialCompute, at(value, 'cpuOptions', 'confidentialCompute')),
  });
  return { provider, zone: stringAt(value, 'placement', 'availabilityZone'), spot: isMap(value.spotMarketOptions) && spotMaxPrice === undefined };
}

export function awsReferenceFrom(reference: Json | undefined): AwsReference | undefined {
  const id = stringAt(reference, 'id');
  if (id !== undefined) return machineapi.AwsReference.fromId(id);
  const arn = stringAt(reference, 'arn');
  if (arn !== undefined) return machineapi.AwsReference.fromArn(arn);

  const filters = listFrom(at(reference, 'filters'), item => complete({ name: stringAt(item, 'name'), values: stringsFrom(at(item, 'values')) }, 'name', 'values'));
  if (!filters) return undefined;
  return filters.length === 1 && filters[0].name === 'tag:Name'
    ? machineapi.AwsReference.fromNameTag(...filters[0].values)
    : machineapi.AwsReference.fromFilters(...filters);
}

function tagListFrom(list: Json | undefined): AwsTag[] | undefined {
  return listFrom(list, tag => stringsNamed(tag, 'name', 'value'));
}

function tagsFrom(value: JsonMap, infrastructureId: string | undefined): AwsProviderProps {
  const clusterTag = jsonEqual(at(value, 'tags', 0), { name: `kubernetes.io/cluster/${infrastructureId}`, value: 'owned' }) && Boolean(infrastructureId);
  return { tags: optional(tagListFrom(listAt(value, 'tags').slice(clusterTag ? 1 : 0))), clusterTag: optional(clusterTag) };
}

function volumesFrom(value: JsonMap): AwsProviderProps {
  const [first, ...others] = listAt(value, 'blockDevices');
  const volumeSize = at(first, 'ebs', 'volumeSize');
  const usual = jsonEqual(first, { ebs: { volumeSize, volumeType: 'gp3', encrypted: true } }) && others.every(device => stringAt(device, 'deviceName'));
  const rootVolumeSize = usual ? sizeFromCount(volumeSize, 'GiB') : undefined;
  if (!rootVolumeSize) return { blockDevices: optional(listFrom(value.blockDevices, blockDeviceFrom) ?? []) };
  return { rootVolumeSize: optional(rootVolumeSize), blockDevices: others.length > 0 ? others.map(blockDeviceFrom) : undefined };
}

function blockDeviceFrom(device: Json): AwsBlockDevice {
  const ebs = mapAt(device, 'ebs');
  return {
    deviceName: stringAt(device, 'deviceName'),
    virtualName: stringAt(device, 'virtualName'),
    noDevice: stringAt(device, 'noDevice'),
    ebs: ebs && {
      volumeSize: sizeFromCount(ebs.volumeSize, 'GiB'),
      volumeType: stringAt(ebs, 'volumeType'),
      encrypted: booleanAt(ebs, 'encrypted'),
      kmsKey: awsReferenceFrom(ebs.kmsKey),
      iops: numberAt(ebs, 'iops'),
      throughputMib: numberAt(ebs, 'throughputMib'),
      deleteOnTermination: booleanAt(ebs, 'deleteOnTermination'),
    },
  };
}

function hostFrom(host: Json | undefined): AwsHostPlacement | undefined {
  return complete({
    affinity: enumMember(machineapi.AwsHostAffinity, at(host, 'affinity')),
    allocationStrategy: enumMember(machineapi.AwsHostAllocation, at(host, 'dedicatedHost', 'allocationStrategy')),
    hostId: stringAt(host, 'dedicatedHost', 'id'),
    hostTags: tagListFrom(at(host, 'dedicatedHost', 'dynamicHostAllocation', 'tags')),
  }, 'affinity');
}
