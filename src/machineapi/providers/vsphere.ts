import { Size } from 'cdk8s';
import { Site, installedBefore } from './defaults';
import { choice, chosen, count, defaulted, indirect, into, list, prepared, size, struct, text, texts } from './fields';
import { Platform } from './platform';
import * as api from './vsphere-props';
import { symbolic } from '../../convert/expression';
import { GENERATED_DOMAIN, TEMPLATE_BY_DOMAIN } from '../api/discovery/vsphere';
import { VSPHERE } from '../api/provider-kinds';
import { FailureDomain } from '../failure-domain';

type Props = api.VsphereProviderProps;

const machineapi = symbolic('machineapi', { ...api, FailureDomain });

export const vsphere: Platform<Props> = {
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
      : defaults.derived(name, given, id => installerTemplate(id, defaults.site))),
    cloneMode: choice(machineapi.VsphereCloneMode),
    snapshot: text,
    numCpus: into('numCPUs', defaulted(count, 4)),
    numCoresPerSocket: count,
    memory: into('memoryMiB', defaulted(size('MiB'), Size.gibibytes(16))),
    diskSize: into('diskGiB', chosen(size('GiB'), (given, defaults, { cloneMode }) => (
      defaults.or(given, cloneMode === api.VsphereCloneMode.LINKED_CLONE ? undefined : Size.gibibytes(defaults.site.windows ? 128 : 120))
    ))),
    dataDisks: list(struct<api.VsphereDataDisk>({
      name: text,
      size: into('sizeGiB', size('GiB')),
      provisioningMode: choice(machineapi.VsphereProvisioningMode),
    }, 'name', 'size')),
    tagIds: into('tagIDs', texts),
  },
  placedBy: 'workspace',
  namesImage: ({ template }) => Boolean(template),
  inherit,
  readDomain: (_entry, name) => name === undefined ? undefined : machineapi.FailureDomain.vsphere(name),
};

function installerTemplate(id: string, site: Site): string {
  const { zone = GENERATED_DOMAIN } = site;
  if (!installedBefore(site, TEMPLATE_BY_DOMAIN)) return `${id}-rhcos-${zone}`;
  // Failure domains came with 4.13.
  if (zone === GENERATED_DOMAIN) return installedBefore(site, '4.13') ? `${id}-rhcos` : `${id}-rhcos-generated-region-generated-zone`;
  throw new Error(`before OpenShift ${TEMPLATE_BY_DOMAIN}, the installer named a template ${id}-rhcos-REGION-ZONE after its failure domain's tags; `
    + 'give the "template", or use Cluster.fromFile');
}

function inherit(known: Props, stated: Props, { windows }: Site): Props {
  const isElsewhere = (['server', 'datacenter'] as const).some(prop => (stated[prop] ?? known[prop]) !== known[prop]);
  const { datastore, folder, resourcePool, vmGroup, numCpus, numCoresPerSocket, diskSize } = stated;
  return {
    ...isElsewhere && { datastore, folder, resourcePool, vmGroup },
    ...stated.computeCluster !== undefined && { resourcePool },
    ...numCpus !== undefined && numCpus % (known.numCoresPerSocket ?? 1) !== 0 && { numCoresPerSocket },
    ...(windows || stated.cloneMode === api.VsphereCloneMode.LINKED_CLONE) && { diskSize },
  };
}
