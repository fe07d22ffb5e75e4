import { ApiObjectMetadata } from 'cdk8s';
import type { MachineSetProps } from './machine-set';
import { MachineDescription } from './machine-template';
import { nameFromId, shorten } from '../core/names';
import { Resource, ResourceProps } from '../core/resource';

/** How a pool names a set. Unlike `metadata.name` it remains a default name, so a clash with another fails the synth. */
export interface PooledSetProps extends MachineSetProps {
  readonly defaultName?: string;
}

/** A set's name is the value of a label. */
const MAX_NAME_LENGTH = 63;

/**
 * A name as the installer builds them: `INFRASTRUCTURE_ID-POOL-ZONE`, of which the first and the last may be absent.
 *
 * Renaming a set deletes its machines, so what this returns for given inputs can never change.
 */
export function installerName(id: string, { infrastructureId, zone, provider }: Pick<MachineDescription, 'infrastructureId' | 'zone' | 'provider'>): string {
  const parts = [infrastructureId, nameFromId(id), zone && nameFromId(provider._zoneSuffix(zone).toLowerCase())];
  return shorten(parts.filter(Boolean).join('-'), MAX_NAME_LENGTH);
}

/** The metadata of an object that another construct adds: beside it, unless the user says otherwise. */
export function subordinateMetadata(owner: Resource, name: string, { metadata }: ResourceProps): ApiObjectMetadata {
  return { ...metadata, name: metadata?.name ?? name, namespace: metadata?.namespace ?? owner.namespace ?? '' };
}
