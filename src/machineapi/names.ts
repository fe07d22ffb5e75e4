import { createHash } from 'node:crypto';
import { ApiObjectMetadata } from 'cdk8s';
import { OS_LABEL, WINDOWS_OS } from './api/keys';
import { AZURE, NUTANIX, VSPHERE } from './api/provider-kinds';
import type { MachineSetProps } from './machine-set';
import type { Described } from './machine-template';
import type { AzureProviderProps } from './providers/azure-props';
import { nameFromId, shorten } from '../core/names';
import { Resource, ResourceProps } from '../core/resource';
import { ClusterContext } from '../manifest/cluster';

/** How a pool names a set. Unlike `metadata.name` it remains a default name, so a clash with another fails the synth. */
export interface PooledSetProps extends MachineSetProps {
  readonly defaultName?: string;
}

/** A set's name is the value of a label. */
const MAX_NAME_LENGTH = 63;
const MAX_WINDOWS_NAME_LENGTH = 15;
/** A set names its machines with a dash and five characters more. */
const SUFFIX_LENGTH = 6;
const WINDOWS_HASH_LENGTH = 4;

/**
 * A name as the installer builds them: `INFRASTRUCTURE_ID-POOL-ZONE`, of which the first and the last may be absent.
 *
 * Renaming a set deletes its machines, so what this returns for given inputs can never change.
 */
export function installerName(id: string, { infrastructureId, zone, provider }: Described, cluster: ClusterContext): string {
  const parts = [infrastructureId, nameFromId(id), zone && nameFromId(provider._zoneSuffix(zone, cluster).toLowerCase())];
  return shorten(parts.filter(Boolean).join('-'), MAX_NAME_LENGTH);
}

/** The installer's name, unless that would make a computer name too long for Windows. It can never change either. */
export function defaultName(kind: 'Machine' | 'MachineSet', id: string, machine: Described, cluster: ClusterContext): string {
  const name = installerName(id, machine, cluster);
  const longest = MAX_WINDOWS_NAME_LENGTH - (kind === 'MachineSet' ? SUFFIX_LENGTH : 0);
  if (name.length <= longest || !namesWindowsComputer(machine)) return name;

  const bare = [nameFromId(id), machine.zone && nameFromId(machine.zone.toLowerCase())].filter(Boolean).join('-');
  const hash = createHash('sha256').update(bare).digest('hex').slice(0, WINDOWS_HASH_LENGTH);
  return bare.length <= longest ? bare : `${bare.slice(0, longest - WINDOWS_HASH_LENGTH - 1).replace(/-$/, '')}-${hash}`;
}

/** A label or a disk may also say that a machine runs Windows. */
function namesWindowsComputer({ windows, machineLabels, provider: { _kind: kind, _props: props } }: Described): boolean {
  if (kind !== AZURE && kind !== VSPHERE) return kind === NUTANIX && windows === true;
  return windows ?? (machineLabels?.[OS_LABEL] === WINDOWS_OS || (props as AzureProviderProps).osDisk?.osType === WINDOWS_OS);
}

/** The metadata of an object that another construct adds: beside it, unless the user says otherwise. */
export function subordinateMetadata(owner: Resource, name: string, { metadata }: ResourceProps): ApiObjectMetadata {
  return { ...metadata, name: metadata?.name ?? name, namespace: metadata?.namespace ?? owner.namespace ?? '' };
}
