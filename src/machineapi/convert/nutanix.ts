import { ProviderContext, ReadProvider, complete, machineapi, stringsNamed } from './reading';
import { enumMember, optional } from '../../convert/expression';
import { listFrom, sizeFromQuantity } from '../../convert/values';
import { Json, JsonMap, at, numberAt, stringAt } from '../../manifest/json';
import { NutanixDataDisk, NutanixGpu, NutanixReference } from '../providers/nutanix-props';

export function nutanixFrom(value: JsonMap, { common }: ProviderContext): ReadProvider {
  const provider = machineapi.Provider.nutanix({
    ...common,
    cluster: referenceFrom(value.cluster),
    subnets: listFrom(value.subnets, referenceFrom),
    image: optional(referenceFrom(value.image)),
    vcpuSockets: optional(numberAt(value, 'vcpuSockets')),
    vcpusPerSocket: optional(numberAt(value, 'vcpusPerSocket')),
    memorySize: optional(sizeFromQuantity(value.memorySize)),
    systemDiskSize: optional(sizeFromQuantity(value.systemDiskSize)),
    dataDisks: listFrom(value.dataDisks, dataDiskFrom),
    bootType: enumMember(machineapi.NutanixBootType, value.bootType),
    project: referenceFrom(value.project),
    categories: listFrom(value.categories, category => stringsNamed(category, 'key', 'value')),
    gpus: listFrom(value.gpus, gpuFrom),
  });
  return { provider, zone: stringAt(value, 'failureDomain', 'name') };
}

function referenceFrom(reference: Json | undefined): NutanixReference | undefined {
  const byUuid = at(reference, 'type') === 'uuid';
  const key = stringAt(reference, byUuid ? 'uuid' : 'name');
  return key === undefined ? undefined : machineapi.NutanixReference[byUuid ? 'fromUuid' : 'fromName'](key);
}

function gpuFrom(gpu: Json): NutanixGpu | undefined {
  const deviceId = numberAt(gpu, 'deviceID');
  if (deviceId !== undefined) return machineapi.NutanixGpu.fromDeviceId(deviceId);
  const name = stringAt(gpu, 'name');
  return name === undefined ? undefined : machineapi.NutanixGpu.fromName(name);
}

function dataDiskFrom(disk: Json): NutanixDataDisk | undefined {
  const device = at(disk, 'deviceProperties');
  return complete({
    size: sizeFromQuantity(at(disk, 'diskSize')),
    dataSource: referenceFrom(at(disk, 'dataSource')),
    deviceProperties: complete({
      deviceType: enumMember(machineapi.NutanixDeviceType, at(device, 'deviceType')),
      adapterType: enumMember(machineapi.NutanixAdapterType, at(device, 'adapterType')),
      deviceIndex: numberAt(device, 'deviceIndex'),
    }, 'deviceType', 'adapterType', 'deviceIndex'),
    diskMode: optional(enumMember(machineapi.NutanixDiskMode, at(disk, 'storageConfig', 'diskMode'))),
    storageContainerUuid: stringAt(disk, 'storageConfig', 'storageContainer', 'uuid'),
  }, 'size');
}
