// What Gardener asks of the registrations on behalf of one object. `demand.ts` adds these up for a seed.
import { Landscape } from './landscape';
import { GARDENER } from '../../../manifest/cluster';
import { FieldPath } from '../../../manifest/field-path';
import { at, listAt, stringAt } from '../../../manifest/json';
import { isKind } from '../../../manifest/kind';
import { Manifest } from '../../../manifest/manifest';
import { SINCE } from '../releases';
import { BACKUP_BUCKET, BACKUP_ENTRY, PROVIDER_KINDS, SEED, SHOOT } from '../vocabulary';

/** A kind and type that a field of an object names. */
export interface Need {
  readonly user: Manifest;
  readonly path: FieldPath;
  readonly kind: string;
  /** `kind/type`. */
  readonly pair: string;
  /** The entry of `spec.extensions` turns the extension off. Admission checks it all the same. */
  readonly disabled?: boolean;
}

export const BACKUP_KINDS = ['BackupBucket', 'BackupEntry'];

/** The needs for some kinds of one type. There are none if the type is absent. */
export function needsAt(user: Manifest, kinds: readonly string[], path: FieldPath, type: string | undefined = stringAt(user, ...path)): Need[] {
  return type && type !== 'unmanaged' ? kinds.map(kind => ({ user, path, kind, pair: `${kind}/${type}` })) : [];
}

/** The path of each item of a list. */
function items(user: Manifest, ...path: FieldPath): FieldPath[] {
  return listAt(user, ...path).map((_, index) => [...path, index]);
}

export function isWorkerless(shoot: Manifest): boolean {
  return listAt(shoot, 'spec', 'provider', 'workers').length === 0;
}

export function listedExtensions(user: Manifest): Need[] {
  return items(user, 'spec', 'extensions')
    .flatMap(entry => needsAt(user, ['Extension'], [...entry, 'type']).map(need => ({ ...need, disabled: at(user, ...entry, 'disabled') === true })));
}

/** What a Shoot, Seed, backup or Garden names itself, wherever it is scheduled (plugin/pkg/global/extensionvalidation/admission.go). */
export function needsOf(user: Manifest, landscape: Landscape): Need[] {
  if (isKind(user, SHOOT)) return needsOfShoot(user);
  if (isKind(user, SEED)) return needsOfSeed(user);
  if (isKind(user, BACKUP_BUCKET)) return needsAt(user, ['BackupBucket'], ['spec', 'provider', 'type']);
  if (!isKind(user, BACKUP_ENTRY)) return needsOfGarden(user, landscape);
  const bucket = landscape.buckets.get(stringAt(user, 'spec', 'bucketName') ?? '');
  return needsAt(user, ['BackupEntry'], ['spec', 'bucketName'], stringAt(bucket, 'spec', 'provider', 'type') ?? '');
}

function needsOfSeed(seed: Manifest): Need[] {
  return [
    ...needsAt(seed, ['ControlPlane'], ['spec', 'provider', 'type']),
    ...needsAt(seed, BACKUP_KINDS, ['spec', 'backup', 'provider']),
    ...at(seed, 'spec', 'ingress') ? needsAt(seed, ['DNSRecord'], ['spec', 'dns', 'provider', 'type']) : [],
    ...listedExtensions(seed),
  ];
}

function needsOfShoot(shoot: Manifest): Need[] {
  const provider = ['spec', 'provider', 'type'];
  const primaryDns = items(shoot, 'spec', 'dns', 'providers').filter(entry => at(shoot, ...entry, 'primary') === true);
  const needs = [...primaryDns.flatMap(entry => needsAt(shoot, ['DNSRecord'], [...entry, 'type'])), ...listedExtensions(shoot)];
  if (isWorkerless(shoot)) return needs;

  needs.push(...needsAt(shoot, PROVIDER_KINDS, provider), ...needsAt(shoot, ['Network'], ['spec', 'networking', 'type']));
  for (const pool of items(shoot, 'spec', 'provider', 'workers')) {
    needs.push(...needsAt(shoot, ['OperatingSystemConfig'], [...pool, 'machine', 'image', 'name']));
    for (const runtime of items(shoot, ...pool, 'cri', 'containerRuntimes')) needs.push(...needsAt(shoot, ['ContainerRuntime'], [...runtime, 'type']));
    const exposure = [...pool, 'controlPlane', 'exposure', 'extension'];
    if (!at(shoot, ...exposure)) continue;
    needs.push(...needsAt(shoot, ['SelfHostedShootExposure'], exposure, stringAt(shoot, ...exposure, 'type') ?? stringAt(shoot, ...provider) ?? ''));
  }
  return needs;
}

/** pkg/utils/gardener/operator/garden.go */
function needsOfGarden(garden: Manifest, { cluster }: Landscape): Need[] {
  const backupKinds = cluster.has(GARDENER, SINCE.gardenBackupEntry) ? BACKUP_KINDS : ['BackupBucket'];
  return [
    ...needsAt(garden, backupKinds, ['spec', 'virtualCluster', 'etcd', 'main', 'backup', 'provider']),
    ...items(garden, 'spec', 'dns', 'providers').flatMap(entry => needsAt(garden, ['DNSRecord'], [...entry, 'type'])),
    ...listedExtensions(garden),
  ];
}
