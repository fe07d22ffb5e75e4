import { ProviderContext, ReadProvider, complete, defaultedString, defaultedStrings, machineapi, stringsNamed, switchAt } from './reading';
import { enumMember, optional } from '../../convert/expression';
import { listFrom, sizeFromCount, stringMapFrom, stringsFrom } from '../../convert/values';
import { Json, JsonMap, at, booleanAt, listAt, numberAt, stringAt } from '../../manifest/json';
import { GcpDisk } from '../providers/gcp-props';

export function gcpFrom(value: JsonMap, { common }: ProviderContext): ReadProvider {
  const boot = listAt(value, 'disks').find(disk => at(disk, 'boot') === true);
  const shielded = value.shieldedInstanceConfig;
  const provider = machineapi.Provider.gcp({
    ...common,
    projectId: stringAt(value, 'projectID'),
    image: stringAt(boot, 'image'),
    machineType: stringAt(value, 'machineType') ?? optional(''),
    region: defaultedString(value, 'region'),
    bootDiskSize: optional(sizeFromCount(at(boot, 'sizeGb'), 'GiB')),
    disks: optional(listAt(value, 'disks').map(disk => diskFrom(disk, disk === boot))),
    networkInterfaces: optional(listAt(value, 'networkInterfaces').map(nic => ({
      network: defaultedString(nic, 'network'),
      subnetwork: defaultedString(nic, 'subnetwork'),
      projectId: stringAt(nic, 'projectID'),
      publicIp: booleanAt(nic, 'publicIP'),
    }))),
    canIpForward: booleanAt(value, 'canIPForward'),
    tags: defaultedStrings(value, 'tags'),
    targetPools: defaultedStrings(value, 'targetPools'),
    serviceAccount: defaultedString(value, 'serviceAccounts', 0, 'email'),
    serviceAccountScopes: optional(stringsFrom(at(value, 'serviceAccounts', 0, 'scopes'))),
    labels: stringMapFrom(value.labels),
    resourceManagerTags: listFrom(value.resourceManagerTags, tag => complete({
      parentId: stringAt(tag, 'parentID'),
      key: stringAt(tag, 'key'),
      value: stringAt(tag, 'value'),
    }, 'parentId', 'key', 'value')),
    gcpMetadata: listFrom(value.gcpMetadata, item => stringsNamed(item, 'key', 'value')),
    gpus: listFrom(value.gpus, gpu => complete({ type: stringAt(gpu, 'type'), count: optional(numberAt(gpu, 'count')) }, 'type')),
    preemptible: booleanAt(value, 'preemptible'),
    onHostMaintenance: optional(enumMember(machineapi.GcpHostMaintenance, value.onHostMaintenance)),
    restartPolicy: optional(enumMember(machineapi.GcpRestartPolicy, value.restartPolicy)),
    deletionProtection: booleanAt(value, 'deletionProtection'),
    confidentialCompute: enumMember(machineapi.GcpConfidentialCompute, value.confidentialCompute),
    secureBoot: switchAt(shielded, 'secureBoot'),
    virtualizedTrustedPlatformModule: switchAt(shielded, 'virtualizedTrustedPlatformModule'),
    integrityMonitoring: switchAt(shielded, 'integrityMonitoring'),
  });
  return { provider, zone: stringAt(value, 'zone'), spot: value.provisioningModel === 'Spot' };
}

/** @param isBoot whether the provider's own props give its image and size */
function diskFrom(disk: Json, isBoot: boolean): GcpDisk {
  const key = at(disk, 'encryptionKey', 'kmsKey');
  const kmsKey = stringsNamed(key, 'name', 'keyRing', 'location');
  return {
    boot: booleanAt(disk, 'boot'),
    size: isBoot ? undefined : sizeFromCount(at(disk, 'sizeGb'), 'GiB'),
    image: isBoot ? undefined : stringAt(disk, 'image'),
    type: defaultedString(disk, 'type'),
    autoDelete: optional(booleanAt(disk, 'autoDelete')),
    labels: stringMapFrom(at(disk, 'labels')),
    kmsKey: kmsKey && { ...kmsKey, projectId: stringAt(key, 'projectID') },
    kmsKeyServiceAccount: stringAt(disk, 'encryptionKey', 'kmsKeyServiceAccount'),
  };
}
