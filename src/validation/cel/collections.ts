// The functions on lists, maps and optionals. A name with "@" is one that only rewrite.ts calls.
import { Optional, cel } from './library';
import { Overloads, fail, typeOf } from './overload';
import { Work, checkReadable, compare, equals, includes } from './values';

type Pair = [unknown, unknown];

export function orderOf(work: Work, a: unknown, b: unknown): number {
  work.spend(typeof a === 'string' && typeof b === 'string' ? 1 + (a.length + b.length) / 10 : 1);
  const order = compare(a, b);
  return Number.isNaN(order) ? work.mismatch(`it compares ${typeOf(a)} with ${typeOf(b)}`) : order;
}

function extreme(work: Work, list: unknown[], sign: number): unknown {
  return list.length === 0 ? fail('an empty list has no min or max') : list.reduce((best, item) => orderOf(work, item, best) * sign > 0 ? item : best);
}

function mapOf(this: Work, pairs: Pair[]): Map<unknown, unknown> {
  this.spend(pairs.length);
  const map = new Map(pairs);
  return map.size === pairs.length ? map : fail('a map has a key twice');
}

/** The function costs a step for each item of its list. */
function linear<A extends unknown[]>(run: (list: never[], ...args: A) => unknown): (this: Work, list: never[], ...args: A) => unknown {
  return function (list, ...args) {
    this.spend(list.length);
    return run(list, ...args);
  };
}

function flatten(work: Work, list: unknown[], depth: bigint): unknown[] {
  work.spend(list.length);
  return depth === 0n ? list : list.flatMap(item => Array.isArray(item) ? flatten(work, item, depth - 1n) : [item]);
}

function containsAll(work: Work, list: unknown[], others: unknown[]): boolean {
  return others.every(item => includes(list, item, work));
}

function hasField(owner: unknown, field: string): boolean {
  if (owner instanceof cel.Optional) return owner.hasValue() && hasField(owner.value(), field);
  const value = owner instanceof Map ? owner.get(field) : undefined;
  checkReadable(value);
  return value !== undefined;
}

function isZero(value: unknown): boolean {
  if (value instanceof Map) return value.size === 0;
  return Array.isArray(value) || value instanceof Uint8Array ? value.length === 0 : !(value instanceof cel.Duration ? value.valueOf() : value);
}

const unwrap = linear((list: Optional[]) => list.filter(item => item.hasValue()).map(item => item.value()));

export const COLLECTION_FUNCTIONS: Overloads = {
  '@has(any, string)': hasField,
  '@map(list)': mapOf,
  '@in(any, map)': (key: unknown, map: Map<unknown, unknown>) => map.get(key) !== undefined,
  '@in(any, list)'(value: unknown, list: unknown[]) {
    return includes(list, value, this);
  },
  // What a loop runs over. Its whole cost is paid ahead.
  '@range(list, int, bool)'(list: unknown[], steps: bigint, asPairs: boolean) {
    this.spend(list.length * Number(steps));
    return asPairs ? list.map((item, index) => [BigInt(index), item]) : list;
  },
  '@range(map, int, bool)'(map: Map<unknown, unknown>, steps: bigint, asPairs: boolean) {
    this.spend(map.size * Number(steps));
    return [...asPairs ? map : map.keys()];
  },
  '@merge(list)'(maps: Map<unknown, unknown>[]) {
    return mapOf.call(this, maps.flatMap(map => mapOf.call(this, [...map]) && [...map]));
  },
  '@sortBy(list)'(pairs: Pair[]) {
    return [...pairs].sort(([a], [b]) => orderOf(this, a, b)).map(([, item]) => item);
  },

  '.isSorted(list)'(list: unknown[]) {
    return list.every((item, index) => index === 0 || orderOf(this, list[index - 1], item) <= 0);
  },
  '.min(list)'(list: unknown[]) {
    return extreme(this, list, -1);
  },
  '.max(list)'(list: unknown[]) {
    return extreme(this, list, 1);
  },
  '.indexOf(list, any)'(list: unknown[], value: unknown) {
    return BigInt(list.findIndex(item => equals(item, value, this)));
  },
  '.lastIndexOf(list, any)'(list: unknown[], value: unknown) {
    return BigInt(list.map(item => equals(item, value, this)).lastIndexOf(true));
  },
  '.sort(list)'(list: unknown[]) {
    return [...list].sort((a, b) => orderOf(this, a, b));
  },
  '.distinct(list)'(list: unknown[]) {
    return list.filter((item, index) => list.findIndex(other => equals(item, other, this)) === index);
  },
  '.flatten(list, int?)'(list: unknown[], depth: bigint = 1n) {
    return depth < 0 ? fail('the depth must not be negative') : flatten(this, list, depth);
  },
  '.reverse(list)': linear(list => [...list].reverse()),
  '.slice(list, int, int)': linear((list, start: bigint, end: bigint) => (
    start < 0 || start > end || end > list.length ? fail('index out of range') : list.slice(Number(start), Number(end))
  )),
  'lists.range(int)'(count: bigint) {
    this.spend(Math.max(Number(count), 0));
    return Array.from({ length: Number(count) }, (_, index) => BigInt(index));
  },
  'sets.contains(list, list)'(list: unknown[], others: unknown[]) {
    return containsAll(this, list, others);
  },
  'sets.equivalent(list, list)'(list: unknown[], others: unknown[]) {
    return containsAll(this, list, others) && containsAll(this, others, list);
  },
  'sets.intersects(list, list)'(list: unknown[], others: unknown[]) {
    this.spend(others.length);
    return others.some(item => includes(list, item, this));
  },

  '.first(list)': (list: unknown[]) => cel.Optional.of(list[0]),
  '.last(list)': (list: unknown[]) => cel.Optional.of(list.at(-1)),
  '.unwrapOpt(list)': unwrap,
  'optional.unwrap(list)': unwrap,
  'optional.of(any)': (value: unknown) => cel.Optional.of(value),
  'optional.none()': () => cel.Optional.none(),
  'optional.ofNonZeroValue(any)': (value: unknown) => cel.Optional.of(isZero(value) ? undefined : value),
};
