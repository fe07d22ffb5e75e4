import { IConstruct } from 'constructs';
import { NAME_LIMITS } from './api/vocabulary';
import { nameFromId } from '../core/names';
import { ObjectDefinition, ResourceProps } from '../core/resource';

/** The lowest of the limits, so that a default name works for every kind and on both routes. */
const MAX_LENGTH = NAME_LIMITS.runtime;

const LENDS_NAME = Symbol.for('cdk8s-platform.gardener.lendsName');

/** Makes the objects directly below a construct take their default name from its id, and not from their own. */
export function lendName(construct: IConstruct): void {
  Object.defineProperty(construct, LENDS_NAME, { value: true });
}

/** The name that a construct of several objects gives them. */
export function defaultName({ node }: IConstruct): string {
  return nameFromId(node.id, MAX_LENGTH);
}

/** How a Gardener object is named when the user gives no name. */
export function naming({ node: { scope } }: IConstruct, { metadata }: ResourceProps): Pick<ObjectDefinition, 'name' | 'maxNameLength'> {
  const borrows = scope && LENDS_NAME in scope && metadata?.name === undefined;
  return borrows ? { name: defaultName(scope) } : { maxNameLength: MAX_LENGTH };
}
