import { GcpConfidentialCompute, GcpDisk, GcpHostMaintenance, GcpProviderProps, GcpRestartPolicy } from './gcp-props';
import { Defaults, Platform, Site, enabledOrDisabled, tierOf } from './platform';
import { GcpProviderSpec, GcpProviderSpecDisks, toJson_GcpProviderSpec } from '../../../imports/providers';
import { Loose, l1Body, section } from '../../core/l1-body';
import { toWholeUnits } from '../../core/units';
import { GCP } from '../api/provider-kinds';

type Spec = Loose<GcpProviderSpec>;

const CLOUD_PLATFORM_SCOPE = 'https://www.googleapis.com/auth/cloud-platform';
/** The accelerator-optimized series, such as a2, a3 and g2. */
const BUILT_IN_GPUS = /^[ag]\d/;

export const gcp: Platform<GcpProviderProps> = {
  kind: GCP,
  hasSpot: true,
  zoneSuffix: (_props, zone) => zone.slice(zone.lastIndexOf('-') + 1),
  fields: (props, site, defaults) => l1Body(toJson_GcpProviderSpec, {
    projectId: props.projectId,
    region: defaults.or(props.region, site.zone?.replace(/-[a-z]$/, '')),
    zone: site.spread ? undefined : site.zone,
    ...computeOf(props, site, defaults),
    disks: disksOf(props, defaults),
    networkInterfaces: defaults.or(props.networkInterfaces, [{}])?.map(nic => ({
      ...nic,
      network: defaults.derived('network', nic.network, id => `${id}-network`),
      subnetwork: defaults.derived('subnetwork', nic.subnetwork, id => `${id}-${tierOf(site)}-subnet`),
    })),
    canIpForward: props.canIpForward,
    // Firewall rules select the control plane by the first tag if they date from before 4.17, and by the other two since.
    tags: defaults.derived('tags', props.tags, id => site.controlPlane ? [`${id}-master`, id, `${id}-control-plane`] : [`${id}-worker`]),
    targetPools: site.controlPlane ? defaults.derived('targetPools', props.targetPools, id => [`${id}-api`]) : defaults.or(props.targetPools, undefined),
    serviceAccounts: serviceAccountsOf(props, site, defaults),
    labels: props.labels,
    resourceManagerTags: props.resourceManagerTags,
    gcpMetadata: props.gcpMetadata,
    deletionProtection: props.deletionProtection,
    shieldedInstanceConfig: section({
      secureBoot: enabledOrDisabled(props.secureBoot),
      virtualizedTrustedPlatformModule: enabledOrDisabled(props.virtualizedTrustedPlatformModule),
      integrityMonitoring: enabledOrDisabled(props.integrityMonitoring),
    }),
    userDataSecret: defaults.userDataSecret,
    credentialsSecret: defaults.credentialsSecret,
  }),
};

/** The machine type, its GPUs and its scheduling, which constrain each other. */
function computeOf(props: GcpProviderProps, { gpu, spot }: Site, defaults: Defaults): Spec {
  const { confidentialCompute, preemptible } = props;
  const builtIn = BUILT_IN_GPUS.test(props.machineType ?? '');
  const gpus = defaults.or(props.gpus ?? (gpu && !builtIn ? [gpu] : undefined), undefined);
  const interruptible = spot || preemptible;
  const pinned = interruptible || builtIn || gpus || (confidentialCompute ?? GcpConfidentialCompute.DISABLED) !== GcpConfidentialCompute.DISABLED;
  return {
    machineType: defaults.or(props.machineType, gpus ? 'n1-standard-4' : 'n2-standard-4'),
    gpus: gpus?.map(({ type, count }) => ({ type, count: defaults.or(count, 1) })),
    provisioningModel: spot ? 'Spot' : undefined,
    preemptible,
    confidentialCompute,
    onHostMaintenance: defaults.or(props.onHostMaintenance, pinned ? GcpHostMaintenance.TERMINATE : undefined),
    restartPolicy: defaults.or(props.restartPolicy, interruptible ? GcpRestartPolicy.NEVER : undefined),
  };
}

function disksOf({ disks, image, bootDiskSize }: GcpProviderProps, defaults: Defaults): Spec['disks'] {
  const listedBoot = disks?.find(disk => disk.boot);
  if (listedBoot?.size && bootDiskSize) throw new Error('"bootDiskSize" and the boot disk in "disks" both give a size; keep one');
  if (listedBoot?.image && image) throw new Error('"image" and the boot disk in "disks" both give an image; keep one');

  const addsBoot = !listedBoot && (image || bootDiskSize || (defaults.on && disks?.length !== 0));
  const all = addsBoot ? [{ boot: true }, ...disks ?? []] : defaults.or(disks, undefined);
  return all?.map((disk: GcpDisk) => diskOf(disk.boot ? { ...disk, size: disk.size ?? bootDiskSize, image: disk.image ?? image } : disk, defaults));
}

function diskOf(disk: GcpDisk, defaults: Defaults): Loose<GcpProviderSpecDisks> {
  return {
    boot: disk.boot,
    // The cluster's own default is RHCOS 4.14, and a second apply wipes it.
    image: disk.boot ? defaults.needed(disk.image, 'an "image", such as projects/PROJECT/global/images/NAME') : disk.image,
    sizeGb: defaults.or(disk.size && toWholeUnits(disk.size, 'GiB', 'the size of a disk'), disk.boot ? 128 : undefined),
    type: defaults.or(disk.type, 'pd-ssd'),
    autoDelete: defaults.or(disk.autoDelete, true),
    labels: disk.labels,
    encryptionKey: section({ kmsKey: disk.kmsKey, kmsKeyServiceAccount: disk.kmsKeyServiceAccount }),
  };
}

function serviceAccountsOf(props: GcpProviderProps, site: Site, defaults: Defaults): Spec['serviceAccounts'] {
  const email = defaults.derived('serviceAccount', props.serviceAccount, id => {
    const project = defaults.needed(props.projectId || undefined, 'a "projectId", or else a "serviceAccount"');
    return `${id}-${tierOf(site)[0]}@${project}.iam.gserviceaccount.com`;
  });
  if (email === undefined && !props.serviceAccountScopes) return undefined;
  return [{ email, scopes: defaults.or(props.serviceAccountScopes, [CLOUD_PLATFORM_SCOPE]) }];
}
