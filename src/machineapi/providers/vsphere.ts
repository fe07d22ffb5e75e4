import { Size } from 'cdk8s';
import { choice, chosen, count, defaulted, indirect, into, list, prepared, size, struct, text, texts } from './fields';
import { Platform } from './platform';
import * as api from './vsphere-props';
import { symbolic } from '../../convert/expression';
import { VSPHERE } from '../api/provider-kinds';
import { FailureDomain } from '../failure-domain';

const machineapi = symbolic('machineapi', { ...api, FailureDomain });

/** What the installer calls the one failure domain of a cluster that was given none. */
const ONLY_FAILURE_DOMAIN = 'generated-failure-domain';

export const vsphere: Platform<api.VsphereProviderProps> = {
  kind: VSPHERE,
  factory: 'vsphere',
  // The installer writes an empty workspace when failure domains fill it in.
  base: { workspace: {} },
  fields: {
    server: into('workspace.server', text),
    datacenter: into('workspace.datacenter', text),
    datastore: into('workspace.datastore', text),
    folder: into('workspace.folder', chosen(text, (given, defaults, { datacenter }, name) => (
      datacenter && !defaults.site.spread ? defaults.derived(name, given, id => `/${datacenter}/vm/${id}`) : defaults.or(given, undefined)
    ))),
    computeCluster: indirect(),
    resourcePool: into('workspace.resourcePool', prepared(text, (given, defaults, { computeCluster }) => (
      defaults.or(given ?? (computeCluster && `${computeCluster}/Resources`), undefined)
    ))),
    vmGroup: into('workspace.vmGroup', text),
    networkDevices: into('network.devices', list(struct<api.VsphereNetworkDevice>({
      networkName: text,
      ipAddrs: texts,
      addressesFromPools: list(struct<api.VsphereAddressPool>({ group: text, resource: text, name: text }, 'group', 'resource', 'name')),
      gateway: text,
      nameservers: texts,
    }, 'networkName'))),
    template: chosen(text, (given, defaults, _props, name) => defaults.site.spread
      ? defaults.or(given, undefined)
      : defaults.derived(name, given, id => `${id}-rhcos-${defaults.site.zone ?? ONLY_FAILURE_DOMAIN}`)),
    cloneMode: choice(machineapi.VsphereCloneMode),
    snapshot: text,
    numCpus: into('numCPUs', defaulted(count, 4)),
    numCoresPerSocket: count,
    memory: into('memoryMiB', defaulted(size('MiB'), Size.gibibytes(16))),
    diskSize: into('diskGiB', chosen(size('GiB'), (given, defaults, { cloneMode }) => (
      defaults.or(given, cloneMode === api.VsphereCloneMode.LINKED_CLONE ? undefined : Size.gibibytes(120))
    ))),
    dataDisks: list(struct<api.VsphereDataDisk>({
      name: text,
      size: into('sizeGiB', size('GiB')),
      provisioningMode: choice(machineapi.VsphereProvisioningMode),
    }, 'name', 'size')),
    tagIds: into('tagIDs', texts),
  },
  readDomain: (_entry, name) => name === undefined ? undefined : machineapi.FailureDomain.vsphere(name),
};
