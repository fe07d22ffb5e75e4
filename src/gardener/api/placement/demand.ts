import { Landscape } from './landscape';
import { Json, at, listAt, stringAt } from '../../../manifest/json';
import { Manifest, formatIdentity, identify } from '../../../manifest/manifest';
import { RegisteredResource, isDeleting, nameOf } from '../registration';
import { BACKUP_BUCKET, BACKUP_ENTRY, SHOOT } from '../vocabulary';

/** Records that some kinds of one type are needed. It does nothing if the type is absent or not a string. */
type Need = (kinds: readonly string[], type: Json | undefined) => void;

const PROVIDER_KINDS = ['ControlPlane', 'Infrastructure', 'Worker'];

/** Every `kind/type` that is needed on a seed, with the first object that needs it. */
export function demandOn(seed: Manifest, landscape: Landscape): Map<string, string> {
  const demand = new Map<string, string>();
  const needOf = (demander: Manifest): Need => (kinds, type) => {
    for (const kind of typeof type === 'string' && type !== '' ? kinds : []) {
      if (!demand.has(`${kind}/${type}`)) demand.set(`${kind}/${type}`, demander === seed ? 'the seed' : formatIdentity(identify(demander)));
    }
  };
  const name = nameOf(seed);

  if (!isDeleting(seed)) {
    const need = needOf(seed);
    need(PROVIDER_KINDS, at(seed, 'spec', 'provider', 'type'));
    need(['DNSRecord'], at(seed, 'spec', 'dns', 'provider', 'type'));
    needExtensions(seed, landscape.autoEnabled.filter(({ autoEnable }) => autoEnable.includes('seed')), need);
  }
  for (const bucket of landscape.hostedOn(name, BACKUP_BUCKET)) needOf(bucket)(['BackupBucket'], at(bucket, 'spec', 'provider', 'type'));
  for (const entry of landscape.hostedOn(name, BACKUP_ENTRY)) {
    needOf(entry)(['BackupEntry'], at(landscape.buckets.get(stringAt(entry, 'spec', 'bucketName') ?? ''), 'spec', 'provider', 'type'));
  }
  for (const shoot of landscape.hostedOn(name, SHOOT)) needForShoot(shoot, seed, landscape, needOf(shoot));
  return demand;
}

/** pkg/utils/gardener/shoot.go */
function needForShoot(shoot: Manifest, seed: Manifest, landscape: Landscape, need: Need): void {
  need(['ControlPlane'], at(seed, 'spec', 'provider', 'type'));
  need(['BackupBucket', 'BackupEntry'], at(seed, 'spec', 'backup', 'provider'));

  const domain = stringAt(shoot, 'spec', 'dns', 'domain');
  const dnsProviders = [
    at(seed, 'spec', 'dns', 'internal'),
    listAt(seed, 'spec', 'dns', 'defaults').find(entry => domain?.endsWith(`.${stringAt(entry, 'domain')}`)),
    ...listAt(shoot, 'spec', 'dns', 'providers').filter(provider => at(provider, 'primary') === true),
  ];
  for (const provider of dnsProviders) {
    if (at(provider, 'type') !== 'unmanaged') need(['DNSRecord'], at(provider, 'type'));
  }

  const pools = listAt(shoot, 'spec', 'provider', 'workers');
  const automatic = landscape.autoEnabled.filter(({ autoEnable, workerlessSupported }) => autoEnable.includes('shoot') && (pools.length > 0 || workerlessSupported));
  needExtensions(shoot, automatic, need);
  if (pools.length === 0) return;

  need(PROVIDER_KINDS, at(shoot, 'spec', 'provider', 'type'));
  need(['Network'], at(shoot, 'spec', 'networking', 'type'));
  for (const pool of pools) {
    need(['OperatingSystemConfig'], at(pool, 'machine', 'image', 'name'));
    for (const runtime of listAt(pool, 'cri', 'containerRuntimes')) need(['ContainerRuntime'], at(runtime, 'type'));
  }
}

/** The extensions that a Seed or Shoot lists, and the automatic ones that it does not disable. */
function needExtensions(cluster: Manifest, automatic: readonly RegisteredResource[], need: Need): void {
  const disabled = new Set<Json | undefined>();
  for (const extension of listAt(cluster, 'spec', 'extensions')) {
    if (at(extension, 'disabled') === true) {
      disabled.add(at(extension, 'type'));
    } else {
      need(['Extension'], at(extension, 'type'));
    }
  }
  for (const { type } of automatic) {
    if (!disabled.has(type)) need(['Extension'], type);
  }
}
