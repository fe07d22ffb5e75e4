import { createHash } from 'node:crypto';

const HASH_LENGTH = 8;
const KEBAB_CASE = /^[a-z0-9]+(?:-[a-z0-9]+)*$/;

/**
 * The default name for a construct id: `OrdersDB` becomes `orders-db`.
 *
 * Renaming an object deletes it, so the name depends on the id alone and never on where the construct lies.
 * What this returns for a given id can never change.
 */
export function nameFromId(id: string, maxLength: number = 63): string {
  const name = KEBAB_CASE.test(id) ? id : id
    .replace(/([a-z0-9])([A-Z])/g, '$1-$2')
    .replace(/([A-Z])([A-Z][a-z])/g, '$1-$2')
    .replace(/[^A-Za-z0-9]+/g, '-')
    .replace(/^-|-$/g, '')
    .toLowerCase();
  if (name === '') throw new Error(`the id ${JSON.stringify(id)} has no ASCII letter or digit to make a name from; set metadata.name`);
  return shorten(name, maxLength, id);
}

/** A name cut to a length. A name that had to be cut ends in a hash of `source`, so that two long names stay apart. */
export function shorten(name: string, maxLength: number, source: string = name): string {
  if (name.length <= maxLength) return name;
  const hash = createHash('sha256').update(source).digest('hex').slice(0, HASH_LENGTH);
  return `${name.slice(0, maxLength - HASH_LENGTH - 1).replace(/[-.]+$/, '')}-${hash}`;
}
