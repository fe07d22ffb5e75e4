import { Defaults, Platform, Site } from './platform';
import { VsphereCloneMode, VsphereProviderProps } from './vsphere-props';
import { VsphereProviderSpecWorkspace, toJson_VsphereProviderSpec } from '../../../imports/providers';
import { l1Body, section } from '../../core/l1-body';
import { toWholeUnits } from '../../core/units';
import { VSPHERE } from '../api/provider-kinds';

/** What the installer calls the one failure domain of a cluster that was given none. */
const ONLY_FAILURE_DOMAIN = 'generated-failure-domain';

export const vsphere: Platform<VsphereProviderProps> = {
  kind: VSPHERE,
  fields: (props, site, defaults) => l1Body(toJson_VsphereProviderSpec, {
    template: site.spread
      ? defaults.or(props.template, undefined)
      : defaults.derived('template', props.template, id => `${id}-rhcos-${site.zone ?? ONLY_FAILURE_DOMAIN}`),
    cloneMode: props.cloneMode,
    snapshot: props.snapshot,
    numCpUs: defaults.or(props.numCpus, 4),
    numCoresPerSocket: props.numCoresPerSocket,
    memoryMiB: defaults.or(props.memory && toWholeUnits(props.memory, 'MiB', 'memory'), 16384),
    diskGiB: defaults.or(
      props.diskSize && toWholeUnits(props.diskSize, 'GiB', 'diskSize'),
      props.cloneMode === VsphereCloneMode.LINKED_CLONE ? undefined : 120,
    ),
    dataDisks: props.dataDisks?.map(({ size, ...disk }, index) => ({ ...disk, sizeGiB: toWholeUnits(size, 'GiB', `dataDisks[${index}].size`) })),
    network: props.networkDevices && { devices: props.networkDevices },
    // Empty, as the installer writes it, when failure domains fill it in.
    workspace: defaults.or(section(workspaceOf(props, site, defaults)), {}),
    tagIDs: props.tagIds,
    userDataSecret: defaults.userDataSecret,
    credentialsSecret: defaults.credentialsSecret,
  }),
};

function workspaceOf(props: VsphereProviderProps, site: Site, defaults: Defaults): VsphereProviderSpecWorkspace {
  const { server, datacenter, datastore, computeCluster, vmGroup } = props;
  return {
    server,
    datacenter,
    datastore,
    folder: datacenter && !site.spread ? defaults.derived('folder', props.folder, id => `/${datacenter}/vm/${id}`) : defaults.or(props.folder, undefined),
    resourcePool: defaults.or(props.resourcePool ?? (computeCluster && `${computeCluster}/Resources`), undefined),
    vmGroup,
  };
}
