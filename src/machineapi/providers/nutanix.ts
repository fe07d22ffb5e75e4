import { Size } from 'cdk8s';
import { choice, chosen, count, defaulted, derived, form, into, list, prepared, quantity, reference, struct, text } from './fields';
import * as api from './nutanix-props';
import { Platform } from './platform';
import { symbolic } from '../../convert/expression';
import { ClusterContext, OPENSHIFT } from '../../manifest/cluster';
import { Json, at, numberAt, stringAt } from '../../manifest/json';
import { groupBy } from '../../manifest/maps';
import { NUTANIX } from '../api/provider-kinds';
import { FailureDomain } from '../failure-domain';

const machineapi = symbolic('machineapi', { ...api, FailureDomain });

const resource = reference(referenceFrom);

const dataDisk = struct<api.NutanixDataDisk>({
  size: into('diskSize', quantity),
  dataSource: resource,
  deviceProperties: struct<api.NutanixDeviceProperties>({
    deviceType: choice(machineapi.NutanixDeviceType),
    adapterType: choice(machineapi.NutanixAdapterType),
    deviceIndex: count,
  }, 'deviceType', 'adapterType', 'deviceIndex'),
  diskMode: into('storageConfig.diskMode', chosen(choice(machineapi.NutanixDiskMode), (given, defaults, disk) => (
    defaults.or(given, disk.storageContainerUuid === undefined ? undefined : api.NutanixDiskMode.STANDARD)
  ))),
  storageContainerUuid: into('storageConfig.storageContainer', form(uuid => ({ type: 'uuid', uuid }), container => stringAt(container, 'uuid'))),
}, 'size');

export const nutanix: Platform<api.NutanixProviderProps> = {
  kind: NUTANIX,
  factory: 'nutanix',
  fields: {
    cluster: resource,
    subnets: list(resource),
    image: derived(resource, id => api.NutanixReference.fromName(`${id}-rhcos`)),
    vcpuSockets: defaulted(count, 4),
    vcpusPerSocket: defaulted(count, 1),
    memorySize: defaulted(quantity, Size.gibibytes(16)),
    systemDiskSize: defaulted(quantity, Size.gibibytes(120)),
    dataDisks: list(dataDisk),
    bootType: choice(machineapi.NutanixBootType),
    project: resource,
    categories: list(struct<api.NutanixCategory>({ key: text, value: text }, 'key', 'value')),
    gpus: prepared(list(reference(gpuFrom)), (given, defaults) => defaults.site.gpu ? defaults.needed(given, 'the "gpus" to attach') : given),
  },
  placedBy: 'cluster',
  namesImage: ({ image }) => image !== undefined,
  // The boot type belongs to the image.
  inherit: (_known, { bootType }, { windows }) => windows ? { bootType } : {},
  checkZones,
  readDomain: (_entry, name) => name === undefined ? undefined : machineapi.FailureDomain.nutanix(name),
};

/** Before 4.18 the controller fails a machine whose cluster and subnet are not those of its failure domain. Since then the domain overrides them. */
function checkZones(zones: readonly { readonly zone: string; readonly props: api.NutanixProviderProps }[], cluster: ClusterContext): void {
  if (cluster.has(OPENSHIFT, '4.18')) return;
  const placed = zones.filter(({ props }) => props.cluster && props.subnets);
  const twins = [...groupBy(placed, ({ props }) => JSON.stringify([props.cluster, props.subnets])).values()].find(group => group.length > 1);
  if (!twins) return;
  throw new Error(`before OpenShift 4.18, a machine must state the cluster and subnets of its failure domain, but ${twins[0].zone} and ${twins[1].zone} `
    + 'have the same; give each its own in "zoneOverrides"');
}

function referenceFrom(found: Json | undefined): api.NutanixReference | undefined {
  const byUuid = at(found, 'type') === 'uuid';
  const key = stringAt(found, byUuid ? 'uuid' : 'name');
  return key === undefined ? undefined : machineapi.NutanixReference[byUuid ? 'fromUuid' : 'fromName'](key);
}

function gpuFrom(gpu: Json | undefined): api.NutanixGpu | undefined {
  const deviceId = numberAt(gpu, 'deviceID');
  if (deviceId !== undefined) return machineapi.NutanixGpu.fromDeviceId(deviceId);
  const name = stringAt(gpu, 'name');
  return name === undefined ? undefined : machineapi.NutanixGpu.fromName(name);
}
