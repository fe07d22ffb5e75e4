// Provider values as plain data: comparing them, and reducing them to what they say.
import { Json, JsonMap, isMap, jsonEqual } from '../../../manifest/json';
import { fieldOf } from '../value/spelling';

/** A string below a provider value, whose keys match in any case. An empty one reads as absent. */
export function textOf(value: Json | undefined, ...path: string[]): string | undefined {
  const found = path.reduce(fieldOf, value);
  return (typeof found === 'string' || typeof found === 'number') && found !== '' ? String(found) : undefined;
}

/** The named fields that a value has. */
export function pick(value: JsonMap, fields: readonly string[]): JsonMap {
  return Object.fromEntries(fields.map(field => [field, fieldOf(value, field)]).filter(([, found]) => found !== undefined));
}

/** A map without the named fields, however they are spelt. */
export function omit(value: Json | undefined, ...fields: string[]): JsonMap {
  const unwanted = fields.map(field => field.toLowerCase());
  return Object.fromEntries(Object.entries(isMap(value) ? value : {}).filter(([key]) => !unwanted.includes(key.toLowerCase())));
}

/** Without the nulls, which no controller tells from absent fields. */
export function withoutNulls(value: JsonMap): JsonMap {
  return prune(value, child => child === null) as JsonMap;
}

/** Without the nulls, zeros and empty values that Go writes for unset fields. The keys of labels and tags all stay. */
export function withoutBlanks(value: JsonMap): JsonMap {
  return prune(value, isBlank) as JsonMap;
}

function isBlank(value: Json, key: string): boolean {
  if (value === 0) return !COUNTED_FROM_ZERO.includes(key);
  return value === '' || value === null || (typeof value === 'object' && Object.keys(value).length === 0);
}

const COUNTED_FROM_ZERO = ['lun', 'deviceIndex'];
/** Maps whose keys the user chose, so an empty value there is meant. */
const FREE_FORM = ['labels', 'tags', 'serverMetadata'];

function prune(value: Json, isUnset: (child: Json, key: string) => boolean): Json {
  if (Array.isArray(value)) return value.map(item => prune(item, isUnset));
  if (!isMap(value)) return value;
  return Object.fromEntries(Object.entries(value)
    .map(([key, child = null]): [string, Json] => [key, FREE_FORM.includes(key) ? child : prune(child, isUnset)])
    .filter(([key, child]) => !isUnset(child, key)));
}

/** The most frequent of some values. A tie goes to the one that comes first. */
export function mostCommon<T extends Json | undefined>(values: readonly T[]): T {
  const tallies: { readonly value: T; count: number }[] = [];
  for (const value of values) {
    const tally = tallies.find(other => jsonEqual(other.value, value));
    if (tally) tally.count++;
    else tallies.push({ value, count: 1 });
  }
  return tallies.sort((a, b) => b.count - a.count)[0]?.value;
}

/** Each field as most of the values have it, so that what is particular to one of them drops out. */
export function consensus(values: readonly JsonMap[]): JsonMap {
  const keys = [...new Set(values.flatMap(value => Object.keys(value)))];
  return Object.fromEntries(keys.map(key => [key, mostCommon(values.map(value => value[key]))]).filter(([, found]) => found !== undefined));
}
