import { IConstruct } from 'constructs';
import { NAME_LIMITS } from './api/vocabulary';
import { nameFromId } from '../core/names';
import { ResourceDefinition, ResourceProps } from '../core/resource';

/** The tightest limit, so that a default name works for every kind and both routes. */
const MAX_LENGTH = NAME_LIMITS.runtime;

const LENDERS = new WeakSet<IConstruct>();

/** Makes the objects directly below a construct take their default name from its id, and not from their own. */
export function lendName(construct: IConstruct): void {
  LENDERS.add(construct);
}

/** How a Gardener object is named when the user gives no name. */
export function naming({ node: { scope } }: IConstruct, { metadata }: ResourceProps): Pick<ResourceDefinition, 'name' | 'maxNameLength'> {
  const borrows = scope && LENDERS.has(scope) && metadata?.name === undefined;
  return borrows ? { name: nameFromId(scope.node.id, MAX_LENGTH) } : { maxNameLength: MAX_LENGTH };
}
