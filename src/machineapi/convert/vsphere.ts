import { ProviderContext, ReadProvider, complete, defaultedString, machineapi, stringsNamed } from './reading';
import { enumMember, optional } from '../../convert/expression';
import { listFrom, sizeFromCount, stringsFrom } from '../../convert/values';
import { JsonMap, at, numberAt, stringAt } from '../../manifest/json';

export function vsphereFrom(value: JsonMap, { common }: ProviderContext): ReadProvider {
  const { workspace } = value;
  const provider = machineapi.Provider.vsphere({
    ...common,
    server: stringAt(workspace, 'server'),
    datacenter: stringAt(workspace, 'datacenter'),
    datastore: stringAt(workspace, 'datastore'),
    folder: defaultedString(workspace, 'folder'),
    resourcePool: stringAt(workspace, 'resourcePool'),
    vmGroup: stringAt(workspace, 'vmGroup'),
    networkDevices: listFrom(at(value, 'network', 'devices'), device => complete({
      networkName: stringAt(device, 'networkName'),
      ipAddrs: stringsFrom(at(device, 'ipAddrs')),
      addressesFromPools: listFrom(at(device, 'addressesFromPools'), pool => stringsNamed(pool, 'group', 'resource', 'name')),
      gateway: stringAt(device, 'gateway'),
      nameservers: stringsFrom(at(device, 'nameservers')),
    }, 'networkName')),
    template: defaultedString(value, 'template'),
    cloneMode: enumMember(machineapi.VsphereCloneMode, value.cloneMode),
    snapshot: stringAt(value, 'snapshot'),
    numCpus: optional(numberAt(value, 'numCPUs')),
    numCoresPerSocket: numberAt(value, 'numCoresPerSocket'),
    memory: optional(sizeFromCount(value.memoryMiB, 'MiB')),
    diskSize: optional(sizeFromCount(value.diskGiB, 'GiB')),
    dataDisks: listFrom(value.dataDisks, disk => complete({
      name: stringAt(disk, 'name'),
      size: sizeFromCount(at(disk, 'sizeGiB'), 'GiB'),
      provisioningMode: enumMember(machineapi.VsphereProvisioningMode, at(disk, 'provisioningMode')),
    }, 'name', 'size')),
    tagIds: stringsFrom(value.tagIDs),
  });
  return { provider };
}
