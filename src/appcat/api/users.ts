import { ACCESS } from './secrets';
import { listAt, stringAt } from '../../manifest/json';
import { Manifest } from '../../manifest/manifest';

/** One entry of a claim's `access`. A user may have several, one for each database. */
export interface Access {
  readonly user: string;
  readonly database: string;
}

export function accessOf(claim: Manifest): Access[] {
  return listAt(claim, ...ACCESS).map(entry => {
    const user = stringAt(entry, 'user') ?? '';
    return { user, database: stringAt(entry, 'database') ?? user };
  });
}

/** The owner of each database of a PostgreSQL. On both backends it is the first user who is listed with that database. */
export function ownersOf(claim: Manifest): Map<string, string> {
  return new Map(accessOf(claim).reverse().map(({ user, database }) => [database, user]));
}
