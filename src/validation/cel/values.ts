// CEL's values: an int is a bigint, a double a number, a map or an object a Map, a timestamp a Date, and bytes a Uint8Array.
import { cel } from './library';
import { Json } from '../../manifest/json';
import { FORMATS, parseLooseDuration } from '../schema/formats';
import { NotChecked } from '../schema/matcher';
import { Shape, childOf } from '../schema/shape';

/** The most steps of one expression, and of all expressions on one object. The API server's own limits are 1 and 10 million. */
const MOST_STEPS = { expression: 2_000_000, object: 20_000_000 };

/** An error that the server's evaluation would end with too. */
export class Failure extends Error {}

/** Counts the work that expressions do on one object. */
export class Work {
  /** Why a part of the current expression has no value. CEL's logic can hide that error behind another. */
  public doubt?: NotChecked;
  private total = 0;
  private limit = 0;

  /** @param hasExactTypes whether every value has the type that the server gives it. Without a CRD, a number may stand for a quantity's text. */
  constructor(private readonly hasExactTypes: boolean) {}

  public startExpression(): void {
    this.doubt = undefined;
    this.limit = Math.min(this.total + MOST_STEPS.expression, MOST_STEPS.object);
  }

  public spend(steps: number): void {
    if (this.total + steps > this.limit) {
      this.total = this.limit + 1;
      this.giveUp(this.limit < MOST_STEPS.object ? 'it takes too many steps' : 'the rules of one object take too many steps');
    }
    this.total += steps;
  }

  public giveUp(reason: string): never {
    throw this.doubt = new NotChecked(reason);
  }

  /** Ends an operation that CEL does not define for its values, such as `self > 0` for the text in an int-or-string. */
  public mismatch(reason: string): never {
    if (this.hasExactTypes) throw new Failure(reason);
    return this.giveUp(reason);
  }
}

/** A value of one of Kubernetes' own types, such as a quantity. */
export class Opaque<T = unknown> {
  /** @param key equal for equal values of a type */
  constructor(public readonly type: string, public readonly key: string, public readonly value: T) {}
}

const UNORDERED = Symbol('unordered');

/** A list. One of the list type `set` or `map` equals another in any order, and has the keys of its items. */
export type List = unknown[] & { [UNORDERED]?: readonly string[] };

/** Converts JSON to CEL's values, with the types that a schema gives. It converts each map and list once. */
export class Converter {
  private readonly converted = new Map<Json, { readonly shape?: Shape; readonly value: unknown }>();

  public valueOf(json: Json, shape?: Shape): unknown {
    if (typeof json === 'number') return Number.isInteger(json) && shape?.type !== 'number' ? BigInt(json) : json;
    if (json !== null && shape?.type === 'string' && TYPED_FORMATS.includes(shape.format!)) return formatted(json, shape.format!);
    if (typeof json !== 'object' || json === null) return json;
    const earlier = this.converted.get(json);
    if (earlier && earlier.shape === shape) return earlier.value;
    const value = Array.isArray(json) ? this.listOf(json, shape) : this.mapOf(Object.entries(json), shape);
    this.converted.set(json, { shape, value });
    return value;
  }

  private listOf(items: Json[], shape?: Shape): List {
    const list: List = items.map(item => this.valueOf(item, shape?.items));
    if ((shape?.['x-kubernetes-list-type'] ?? 'atomic') !== 'atomic') list[UNORDERED] = shape!['x-kubernetes-list-map-keys'] ?? [];
    return list;
  }

  /** A field of an object that is null counts as absent. */
  private mapOf(entries: [string, Json | undefined][], shape?: Shape): Map<string, unknown> {
    const present = entries.filter(([, value]) => value !== undefined && !(value === null && shape?.properties));
    return new Map(present.map(([key, value]) => [key, this.valueOf(value!, childOf(shape, key))]));
  }
}

const TYPED_FORMATS = ['byte', 'duration', 'date', 'date-time'];

/** A stored value that ratcheting has let pass, although it is not of its type. */
const MALFORMED = new Opaque('unreadable', '', 'a value does not have the format of its field');

/** The server checks the format `byte` by base64's standard alphabet, and then decodes it for CEL by the alphabet for URLs. */
const UNDECODABLE = new Opaque('unreadable', '', 'the server cannot read base64 with "+" or "/" in a rule');

/** Every operation fails on a value that the server cannot convert. */
export function checkReadable(value: unknown): void {
  if (value === MALFORMED || value === UNDECODABLE) throw new Failure((value as Opaque<string>).value);
}

function formatted(text: Json, format: string): unknown {
  if (typeof text !== 'string' || (text !== '' && !FORMATS[format].validate(text as never))) return MALFORMED;
  if (format === 'byte') return /[+/]/.test(text) ? UNDECODABLE : new Uint8Array(Buffer.from(text, 'base64'));
  if (text === '') return MALFORMED;
  return format === 'duration' ? cel.Duration.fromMilliseconds(parseLooseDuration(text)!) : new Date(text.toUpperCase());
}

/** The position of one value against another: negative, zero or positive. NaN if they have no order. */
export function compare(a: unknown, b: unknown): number {
  if (typeof a === 'string' && typeof b === 'string') return Buffer.compare(Buffer.from(a), Buffer.from(b));
  if (a instanceof Uint8Array && b instanceof Uint8Array) return Buffer.compare(a, b);
  const scale = scaleOf(a);
  if (scale === undefined || scale !== scaleOf(b)) return NaN;
  const [left, right] = [a, b].map(value => (value as object).valueOf() as number);
  return left < right ? -1 : left > right ? 1 : left >= right ? 0 : NaN;
}

function scaleOf(value: unknown): string | undefined {
  if (typeof value === 'bigint' || typeof value === 'number' || value instanceof cel.UnsignedInt) return 'number';
  return typeof value === 'boolean' ? 'boolean' : value instanceof Date ? 'time' : value instanceof cel.Duration ? 'duration' : undefined;
}

export function equals(a: unknown, b: unknown, work: Work): boolean {
  work.spend(typeof a === 'string' ? 1 + a.length / 100 : 1);
  if (a === b || typeof a === 'string') return a === b;
  if (Array.isArray(a)) {
    if (!Array.isArray(b) || a.length !== b.length) return false;
    return a.every((item, index) => equals(item, b[index], work) || (UNORDERED in a && includes(b, item, work)));
  }
  if (a instanceof Map) return b instanceof Map && a.size === b.size && [...a].every(([key, value]) => b.has(key) && equals(value, b.get(key), work));
  if (a instanceof Opaque) return b instanceof Opaque && a.type === b.type && a.key === b.key;
  if (a instanceof cel.Optional && b instanceof cel.Optional) {
    return a.hasValue() === b.hasValue() && (!a.hasValue() || equals(a.value(), b.value(), work));
  }
  return compare(a, b) === 0;
}

export function includes(list: readonly unknown[], value: unknown, work: Work): boolean {
  return list.some(item => equals(value, item, work));
}

/** One list after another. A set gains only new items, and a keyed list replaces the item that has the same keys. */
export function concat(a: List, b: List, work: Work): List {
  work.spend(a.length + b.length);
  const keys = a[UNORDERED];
  if (!keys) return a.concat(b);
  const keyOf = (item: unknown): unknown => keys.length > 0 && item instanceof Map ? keys.map(key => item.get(key)) : item;
  const merged: List = Object.assign([...a], { [UNORDERED]: keys });
  for (const item of b) {
    const index = merged.findIndex(other => equals(keyOf(other), keyOf(item), work));
    merged[index < 0 ? merged.length : index] = item;
  }
  return merged;
}
