import { NutanixDataDisk, NutanixDiskMode, NutanixProviderProps, NutanixReference } from './nutanix-props';
import { Defaults, Platform, named } from './platform';
import { NutanixProviderSpecDataDisks, toJson_NutanixProviderSpec } from '../../../imports/providers';
import { Loose, l1Body, section } from '../../core/l1-body';
import { toQuantity } from '../../core/units';
import { NUTANIX } from '../api/provider-kinds';

export const nutanix: Platform<NutanixProviderProps> = {
  kind: NUTANIX,
  fields: (props, site, defaults) => l1Body(toJson_NutanixProviderSpec, {
    cluster: props.cluster?._fields,
    subnets: props.subnets?.map(subnet => subnet._fields),
    failureDomain: site.spread ? undefined : named(site.zone),
    image: defaults.derived('image', props.image, id => NutanixReference.fromName(`${id}-rhcos`))?._fields,
    vcpuSockets: defaults.or(props.vcpuSockets, 4),
    vcpusPerSocket: defaults.or(props.vcpusPerSocket, 1),
    memorySize: defaults.or(props.memorySize && { value: toQuantity(props.memorySize) }, { value: '16Gi' }),
    systemDiskSize: defaults.or(props.systemDiskSize && { value: toQuantity(props.systemDiskSize) }, { value: '120Gi' }),
    dataDisks: props.dataDisks?.map(disk => dataDiskOf(disk, defaults)),
    bootType: props.bootType,
    project: props.project?._fields,
    categories: props.categories,
    gpus: (site.gpu ? defaults.needed(props.gpus, 'the "gpus" to attach') : props.gpus)?.map(gpu => gpu._fields),
    userDataSecret: defaults.userDataSecret,
    credentialsSecret: defaults.credentialsSecret,
  }),
};

function dataDiskOf(disk: NutanixDataDisk, defaults: Defaults): Loose<NutanixProviderSpecDataDisks> {
  const uuid = disk.storageContainerUuid;
  return {
    diskSize: { value: toQuantity(disk.size) },
    dataSource: disk.dataSource?._fields,
    deviceProperties: disk.deviceProperties,
    storageConfig: section({
      diskMode: defaults.or(disk.diskMode, uuid === undefined ? undefined : NutanixDiskMode.STANDARD),
      storageContainer: uuid === undefined ? undefined : { type: 'uuid', uuid },
    }),
  };
}
