import { Size } from 'cdk8s';
import { Defaults, installedBefore, tierOf } from './defaults';
import {
  choice, chosen, count, defaulted, derived, flag, indirect, instanceSize, into, list, prepared, size, struct, text, textMap,
  texts, toggle,
} from './fields';
import * as api from './gcp-props';
import { defined, merged, mergedList } from './merging';
import { Platform } from './platform';
import { optional, symbolic } from '../../convert/expression';
import { sizeFromCount, stringsFrom } from '../../convert/values';
import { OPENSHIFT } from '../../manifest/cluster';
import { Json, JsonMap, at, listAt, stringAt } from '../../manifest/json';
import { quote } from '../../validation/wording';
import { gcpDiskTypesOf } from '../api/gcp-disks';
import { GCP } from '../api/provider-kinds';
import { FailureDomain } from '../failure-domain';

type Props = api.GcpProviderProps;

const machineapi = symbolic('machineapi', { ...api, FailureDomain });

const CLOUD_PLATFORM_SCOPE = 'https://www.googleapis.com/auth/cloud-platform';
/** The accelerator-optimized series, such as a2, a3 and g2. */
const BUILT_IN_GPUS = /^[ag]\d/;

const projectId = into('projectID', text);

const diskList = list(struct<api.GcpDisk>({
  boot: flag,
  size: into('sizeGb', prepared(size('GiB', 'the size of a disk'), (given, defaults, { boot }) => (
    defaults.or(given, boot ? Size.gibibytes(128) : undefined)
  ))),
  // The webhook would default a boot disk to RHCOS 4.14, and a second apply would wipe that image again.
  image: prepared(text, (given, defaults, { boot }) => (
    boot ? defaults.needed(given, 'an "image", such as projects/PROJECT/global/images/NAME') : given
  )),
  type: defaulted(text, 'pd-ssd'),
  autoDelete: defaulted(flag, true),
  labels: textMap,
  kmsKey: into('encryptionKey.kmsKey', struct<api.GcpKmsKey>({ name: text, keyRing: text, location: text, projectId }, 'name', 'keyRing', 'location')),
  kmsKeyServiceAccount: into('encryptionKey.kmsKeyServiceAccount', text),
}));

const networkInterface = struct<api.GcpNetworkInterface>({
  network: derived(text, id => `${id}-network`),
  subnetwork: derived(text, (id, site) => `${id}-${tierOf(site)}-subnet`),
  projectId,
  publicIp: into('publicIP', flag),
});

const resourceManagerTag = struct<api.GcpResourceManagerTag>({ parentId: into('parentID', text), key: text, value: text }, 'parentId', 'key', 'value');

export const gcp: Platform<Props> = {
  kind: GCP,
  factory: 'gcp',
  spot: { provisioningModel: 'Spot' },
  olderSpot: ({ cluster }) => cluster.has(OPENSHIFT, '4.21') ? undefined : { preemptible: true },
  fields: {
    projectId,
    image: indirect(value => stringAt(bootDiskOf(value), 'image')),
    machineType: instanceSize((given, defaults, props) => defaults.or(given, gpusOf(props, defaults) ? 'n1-standard-4' : 'n2-standard-4')),
    region: chosen(text, (given, defaults) => defaults.or(given, defaults.site.zone && regionOf(defaults.site.zone))),
    bootDiskSize: indirect(value => optional(sizeFromCount(at(bootDiskOf(value), 'sizeGb'), 'GiB'))),
    disks: { ...prepared(diskList, withBootDisk), read: (_disks, value) => optional(disksFrom(value)) },
    networkInterfaces: defaulted(list(networkInterface), [{}]),
    canIpForward: into('canIPForward', flag),
    // Firewall rules select the control plane by the first tag if they date from before 4.17, and by the other two since.
    tags: derived(texts, (id, site) => site.controlPlane ? [`${id}-master`, id, `${id}-control-plane`] : [`${id}-worker`]),
    targetPools: chosen(texts, (given, defaults, _props, name) => (
      given === undefined && hasApiPool(defaults) ? [`${defaults.infrastructureId(name)}-api`] : defaults.or(given, undefined)
    )),
    serviceAccount: into('serviceAccounts.0.email', chosen(text, (_given, defaults, props) => accountOf(props, defaults))),
    serviceAccountScopes: {
      path: ['serviceAccounts', 0, 'scopes'],
      write: (given, _name, defaults, props) => given || accountOf(props, defaults) ? defaults.or(given, [CLOUD_PLATFORM_SCOPE])?.slice() : undefined,
      read: found => optional(stringsFrom(found)),
    },
    labels: textMap,
    resourceManagerTags: list(resourceManagerTag),
    gcpMetadata: list(struct<api.GcpMetadataItem>({ key: text, value: text }, 'key', 'value')),
    gpus: prepared(list(struct<api.GcpAccelerator>({ type: text, count: defaulted(count, 1) }, 'type')), (_, defaults, props) => gpusOf(props, defaults)),
    preemptible: flag,
    onHostMaintenance: chosen(choice(machineapi.GcpHostMaintenance), (given, defaults, props) => (
      defaults.or(given, canMigrate(props, defaults) ? undefined : api.GcpHostMaintenance.TERMINATE)
    )),
    restartPolicy: chosen(choice(machineapi.GcpRestartPolicy), (given, defaults, { preemptible }) => (
      defaults.or(given, defaults.site.spot || preemptible ? api.GcpRestartPolicy.NEVER : undefined)
    )),
    deletionProtection: flag,
    confidentialCompute: choice(machineapi.GcpConfidentialCompute),
    secureBoot: into('shieldedInstanceConfig.secureBoot', toggle),
    virtualizedTrustedPlatformModule: into('shieldedInstanceConfig.virtualizedTrustedPlatformModule', toggle),
    integrityMonitoring: into('shieldedInstanceConfig.integrityMonitoring', toggle),
  },
  placedBy: 'zone',
  namesImage: ({ image, disks }) => Boolean(image || disks?.some(disk => disk.boot && disk.image)),
  inherit,
  checkZones,
  zoneSuffix: (_props, zone) => zone.slice(zone.lastIndexOf('-') + 1),
  readDomain: (_entry, zone) => zone === undefined ? undefined : machineapi.FailureDomain.gcp(zone),
};

function regionOf(zone: string): string {
  return zone.replace(/-[a-z]$/, '');
}

/** From 4.17 the installer makes no target pool. The controller fails on one that is missing, also when it deletes the machine. */
function hasApiPool(defaults: Defaults): boolean {
  const advice = 'the control plane joins the target pool of the API, which a cluster lacks if OpenShift 4.17 or later installed it; '
    + 'state the cluster\'s installedWith, or targetPools';
  if (!defaults.site.controlPlane || !defaults.on) return false;
  return installedBefore(defaults.site, '4.17') ?? !defaults.inEdition2('machineapi/default-target-pool', advice);
}

/** The default subnet lies in one region. */
function checkZones(zones: readonly { readonly zone: string; readonly props: Props }[]): void {
  const [first, ...others] = zones.filter(({ zone, props }) => zone !== regionOf(zone) && !props.networkInterfaces).map(({ zone }) => zone);
  const stray = others.find(zone => regionOf(zone) !== regionOf(first));
  if (stray) throw new Error(`the zone ${quote(stray)} lies outside the region ${regionOf(first)}; a cluster has one region`);
}

function inherit(known: Props, stated: Props): Props {
  const machineType = stated.machineType ?? (stated.gpus?.length ? undefined : known.machineType);
  const types = gcpDiskTypesOf(machineType ?? 'n1');
  const own = stated.disks?.find(disk => disk.boot);
  const listsData = stated.disks?.some(disk => !disk.boot);
  const fits = (type: string | undefined): boolean => !!type && (machineType === known.machineType || (types?.includes(type) ?? true));
  const disks = known.disks?.filter(disk => disk.boot || !listsData).map(disk => fits(disk.type) ? disk : { ...disk, type: undefined });
  const hasNoDisks = stated.disks?.length === 0;
  return {
    machineType,
    image: stated.image ?? (own?.image || hasNoDisks ? undefined : known.image),
    bootDiskSize: stated.bootDiskSize ?? (own?.size || hasNoDisks ? undefined : known.bootDiskSize),
    disks: mergedList(disks?.length ? disks : undefined, stated.disks, disk => disk.boot || disk, (old, disk) => ({ ...old, ...defined(disk) })),
    ...stated.serviceAccount === '' && { serviceAccountScopes: stated.serviceAccountScopes },
    labels: merged(known.labels, stated.labels),
    // An interface that names another network takes nothing from the cluster's.
    networkInterfaces: stated.networkInterfaces?.map((nic, index) => {
      const old = known.networkInterfaces?.[index];
      return (nic.network ?? old?.network) === old?.network ? merged(old, nic)! : nic;
    }) ?? known.networkInterfaces,
  };
}

/** The GPUs to attach. A machine type that has its own takes none. */
function gpusOf({ gpus, machineType }: Props, defaults: Defaults): api.GcpAccelerator[] | undefined {
  const { gpu } = defaults.site;
  return defaults.or(gpus ?? (gpu && !BUILT_IN_GPUS.test(machineType ?? '') ? [gpu] : undefined), undefined);
}

function canMigrate(props: Props, defaults: Defaults): boolean {
  const isConfidential = (props.confidentialCompute ?? api.GcpConfidentialCompute.DISABLED) !== api.GcpConfidentialCompute.DISABLED;
  return !(defaults.site.spot || props.preemptible || isConfidential || BUILT_IN_GPUS.test(props.machineType ?? '') || gpusOf(props, defaults));
}

function withBootDisk(disks: api.GcpDisk[] | undefined, defaults: Defaults, { image, bootDiskSize, machineType }: Props): api.GcpDisk[] | undefined {
  const listedBoot = disks?.find(disk => disk.boot);
  if (listedBoot?.size && bootDiskSize) throw new Error('"bootDiskSize" and the boot disk in "disks" both give a size; keep one');
  if (listedBoot?.image && image) throw new Error('"image" and the boot disk in "disks" both give an image; keep one');

  const addsBoot = !listedBoot && (image || bootDiskSize || (defaults.on && disks?.length !== 0));
  const all = addsBoot ? [{ boot: true }, ...disks ?? []] : defaults.or(disks, undefined);
  const type = defaults.on ? gcpDiskTypesOf(machineType ?? '')?.[0] : undefined;
  return all?.map((disk: api.GcpDisk) => ({ type, ...disk.boot && { size: bootDiskSize, image }, ...defined(disk) }));
}

function bootDiskOf(value: JsonMap): Json | undefined {
  return listAt(value, 'disks').find(disk => at(disk, 'boot') === true);
}

/** The provider's own props give the image and the size of the boot disk. */
function disksFrom(value: JsonMap): api.GcpDisk[] {
  const disks = diskList.read(value.disks, value) ?? [];
  const boot = disks.find(disk => disk.boot);
  return disks.map(disk => disk === boot ? { ...disk, size: undefined, image: undefined } : disk);
}

function accountOf(props: Props, defaults: Defaults): string | undefined {
  return defaults.derived('serviceAccount', props.serviceAccount, id => {
    const project = defaults.needed(props.projectId || undefined, 'a "projectId", or else a "serviceAccount"');
    return `${id}-${tierOf(defaults.site)[0]}@${project}.iam.gserviceaccount.com`;
  });
}
