import { IConstruct } from 'constructs';

/** The construct context key that opts a subtree in to newer defaults. */
export const EDITION_KEY = 'cdk8s-platform:edition';

export const NEWEST_EDITION = 2;

/** The edition whose defaults a construct takes. A default that is merely better belongs to a new edition, so that no program changes by itself. */
export function editionOf(construct: IConstruct): number {
  const stated: unknown = construct.node.tryGetContext(EDITION_KEY) ?? 1;
  const edition = typeof stated === 'string' ? Number(stated) : stated;
  if (typeof edition === 'number' && Number.isInteger(edition) && edition >= 1 && edition <= NEWEST_EDITION) return edition;
  throw new Error(`${construct.node.path || 'App'}: the edition must be a whole number from 1 to ${NEWEST_EDITION}, got ${JSON.stringify(stated)}`);
}
