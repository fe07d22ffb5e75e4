import { goTypeOf, zeroOf } from './go-type';
import { FieldPath } from '../../manifest/field-path';
import { Json, JsonMap, isMap } from '../../manifest/json';
import { parseQuantity } from '../../manifest/quantity';
import { SchemaNode } from '../schema/node';

/** A field whose value is not of its type. */
export interface Mismatch {
  readonly path: FieldPath;
  readonly found: Json;
  readonly node: SchemaNode;
}

export interface UnknownKey {
  readonly path: FieldPath;
  readonly parent: SchemaNode;
}

/** A value as Go reads it. Paths are relative to the value, and spelt as it is. */
export interface Decoded<T = Json> {
  /** Known fields only, under their proper names, of their proper types and never null. It shares all it can with its input. */
  readonly value: T;
  readonly unknownKeys: readonly UnknownKey[];
  /** Any of these makes Go refuse the whole value. */
  readonly mismatches: readonly Mismatch[];
  /** The numbers and booleans that were read as strings. */
  readonly coercions: readonly Mismatch[];
}

export interface DecodeOptions {
  /** Reads a number or a boolean as a string where the type wants one, as sigs.k8s.io/yaml does and encoding/json does not. */
  readonly coerce?: boolean;
  /** Leaves a quantity as it is written, for `encodeGo`. Otherwise it becomes its amount. */
  readonly keepQuantities?: boolean;
}

const RFC_3339 = /^\d{4}-\d\d-\d\dT\d\d?:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:\d\d)$/;

/** Reads JSON into the Go type that a schema node describes. A tidy value costs one walk and no copy. */
export function decodeGo(written: Json | undefined, node: SchemaNode, options: DecodeOptions = {}): Decoded {
  return new Decoder(written, node, options);
}

/** The key that gives a field its value. Go matches keys without regard to case, and of several the last in sorted order wins. */
export function keyOf(map: JsonMap, field: string): string | undefined {
  let found: string | undefined;
  for (const key in map) {
    if (matches(key, field) && map[key] !== undefined && (found === undefined || key > found)) found = key;
  }
  return found;
}

function matches(key: string, field: string): boolean {
  return key === field || (key.length === field.length && key.toLowerCase() === field.toLowerCase());
}

class Decoder implements Decoded {
  public readonly value: Json;
  public readonly unknownKeys: UnknownKey[] = [];
  public readonly mismatches: Mismatch[] = [];
  public readonly coercions: Mismatch[] = [];
  private readonly path: (string | number)[] = [];

  constructor(written: Json | undefined, node: SchemaNode, private readonly options: DecodeOptions) {
    this.value = this.read(written, node) ?? zeroOf(node);
  }

  private readChild(step: string | number, found: Json | undefined, node: SchemaNode): Json | undefined {
    if (typeof found === 'string' && node.type === 'string' && !node.format) return found;
    this.path.push(step);
    const decoded = this.read(found, node);
    this.path.pop();
    return decoded;
  }

  private read(found: Json | undefined, node: SchemaNode): Json | undefined {
    if (found === null || found === undefined) return undefined;
    const decoded = this.fit(found, node);
    if (decoded === undefined) this.mismatches.push({ path: [...this.path], found, node });
    return decoded;
  }

  /** Undefined for a value that is not of the node's type. */
  private fit(found: NonNullable<Json>, node: SchemaNode): Json | undefined {
    switch (goTypeOf(node)) {
      case 'struct': return isMap(found) ? this.readStruct(found, node) : undefined;
      case 'list': return Array.isArray(found) ? this.readList(found, node.items!) : undefined;
      case 'map': return isMap(found) ? this.readMap(found, node.additionalProperties!) : undefined;
      case 'string': return typeof found === 'string' ? found : this.coerce(found, node);
      case 'boolean': return typeof found === 'boolean' ? found : undefined;
      case 'int32': return isInteger(found, 32) ? found : undefined;
      case 'int64': return isInteger(found, 64) ? found : undefined;
      case 'int-or-string': return typeof found === 'string' || isInteger(found, 32) ? found : undefined;
      case 'quantity': return this.readQuantity(typeof found === 'string' ? found.trim() : found);
      case 'time': return typeof found === 'string' && RFC_3339.test(found) ? found : undefined;
      case 'any': return found;
    }
  }

  private readStruct(map: JsonMap, node: SchemaNode): JsonMap {
    const fields = node.properties!;
    let copy: JsonMap | undefined;
    for (const key in map) {
      const found = map[key];
      if (found === undefined) continue;
      const name = Object.hasOwn(fields, key) ? key : Object.keys(fields).find(field => matches(key, field));
      const decoded = name === undefined ? undefined : this.readChild(key, found, fields[name]);
      if (decoded === found && name === key) continue;

      copy ??= { ...map };
      if (name !== key) copy[key] = undefined;
      if (name === undefined) {
        this.unknownKeys.push({ path: [...this.path, key], parent: node });
      } else if (keyOf(map, name) === key) {
        copy[name] = decoded;
      }
    }
    return copy ?? map;
  }

  private readList(list: Json[], items: SchemaNode): Json[] {
    let copy: Json[] | undefined;
    for (let index = 0; index < list.length; index++) {
      const decoded = this.readChild(index, list[index], items) ?? zeroOf(items);
      if (decoded !== list[index]) (copy ??= [...list])[index] = decoded;
    }
    return copy ?? list;
  }

  private readMap(map: JsonMap, values: SchemaNode): JsonMap {
    let copy: JsonMap | undefined;
    for (const key in map) {
      if (map[key] === undefined) continue;
      const decoded = this.readChild(key, map[key], values) ?? zeroOf(values);
      if (decoded !== map[key]) (copy ??= { ...map })[key] = decoded;
    }
    return copy ?? map;
  }

  private readQuantity(found: Json): Json | undefined {
    const amount = parseQuantity(found);
    if (!this.options.keepQuantities) return amount;
    return Number.isFinite(amount) ? found : undefined;
  }

  private coerce(found: NonNullable<Json>, node: SchemaNode): string | undefined {
    if (!this.options.coerce || typeof found === 'object') return undefined;
    this.coercions.push({ path: [...this.path], found, node });
    return String(found);
  }
}

function isInteger(value: Json, bits: number): boolean {
  return typeof value === 'number' && Number.isInteger(value) && value >= -(2 ** (bits - 1)) && value < 2 ** (bits - 1);
}
