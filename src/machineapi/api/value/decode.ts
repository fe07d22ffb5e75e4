import { Shape, StructShape, shapeOf } from './shape';
import { keyOf } from './spelling';
import { FieldPath } from '../../../manifest/field-path';
import { Json, JsonMap, isMap } from '../../../manifest/json';
import { parseQuantity } from '../../../manifest/quantity';
import { ProviderKind } from '../provider-kinds';

/** A field whose value is not of its type. */
export interface Mismatch {
  readonly path: FieldPath;
  readonly found: Json;
  readonly shape: Shape;
}

export interface UnknownKey {
  readonly path: FieldPath;
  readonly parent: StructShape;
}

/** A provider value as the webhook reads it. Paths are relative to the value, and spelt as it is. */
export interface Decoded {
  /** Known fields only, under their proper names, of their proper types and never null. It shares all it can with its input. */
  readonly value: JsonMap;
  readonly unknownKeys: readonly UnknownKey[];
  /** Any of these makes the webhook refuse the value without a look at the rest. */
  readonly mismatches: readonly Mismatch[];
  /** The numbers and booleans that were read as strings. */
  readonly coercions: readonly Mismatch[];
}

const RFC_3339 = /^\d{4}-\d\d-\d\dT\d\d?:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:\d\d)$/;

/** Reads a provider value as sigs.k8s.io/yaml does into the provider's Go type. A tidy value costs one walk and no copy. */
export function decodeValue(provider: ProviderKind, written: JsonMap): Decoded {
  return new Decoder(written, shapeOf(provider));
}

class Decoder implements Decoded {
  public readonly value: JsonMap;
  public readonly unknownKeys: UnknownKey[] = [];
  public readonly mismatches: Mismatch[] = [];
  public readonly coercions: Mismatch[] = [];
  private readonly path: (string | number)[] = [];

  constructor(written: JsonMap, shape: StructShape) {
    this.value = this.readStruct(written, shape);
  }

  private readChild(step: string | number, found: Json | undefined, shape: Shape): Json | undefined {
    if (found === null || found === undefined) return undefined;
    if (shape.type === 'string' && typeof found === 'string') return found;
    this.path.push(step);
    const decoded = this.read(found, shape);
    if (decoded === undefined) this.mismatches.push({ path: [...this.path], found, shape });
    this.path.pop();
    return decoded;
  }

  /** Undefined for a value that does not fit the shape. */
  private read(found: Json, shape: Shape): Json | undefined {
    switch (shape.type) {
      case 'struct': return isMap(found) ? this.readStruct(found, shape) : undefined;
      case 'list': return Array.isArray(found) ? this.readList(found, shape.element) : undefined;
      case 'map': return isMap(found) ? this.readMap(found, shape.element) : undefined;
      case 'string': return typeof found === 'object' ? undefined : this.coerce(found, shape);
      case 'boolean': return typeof found === 'boolean' ? found : undefined;
      case 'int32': return isInteger(found, 32) ? found : undefined;
      case 'int64': return isInteger(found, 64) ? found : undefined;
      case 'int-or-string': return typeof found === 'string' || isInteger(found, 32) ? found : undefined;
      case 'quantity': return parseQuantity(typeof found === 'string' ? found.trim() : found);
      case 'time': return typeof found === 'string' && RFC_3339.test(found) ? found : undefined;
      case 'any': return found;
    }
  }

  private readStruct(map: JsonMap, shape: StructShape): JsonMap {
    let copy: JsonMap | undefined;
    for (const key in map) {
      const found = map[key];
      if (found === undefined) continue;
      const field = shape.fields.get(key) ?? shape.fields.get(key.toLowerCase());
      const decoded = field && this.readChild(key, found, field.shape);
      if (decoded === found && field?.name === key) continue;

      copy ??= { ...map };
      if (field?.name !== key) copy[key] = undefined;
      if (!field) {
        this.unknownKeys.push({ path: [...this.path, key], parent: shape });
      } else if (keyOf(map, field.name) === key) {
        copy[field.name] = decoded;
      }
    }
    return copy ?? map;
  }

  private readList(list: Json[], element: Shape): Json[] {
    let copy: Json[] | undefined;
    for (let index = 0; index < list.length; index++) {
      const decoded = this.readChild(index, list[index], element) ?? (element.type === 'struct' ? {} : '');
      if (decoded !== list[index]) (copy ??= [...list])[index] = decoded;
    }
    return copy ?? list;
  }

  private readMap(map: JsonMap, element: Shape): JsonMap {
    let copy: JsonMap | undefined;
    for (const key in map) {
      const decoded = this.readChild(key, map[key], element);
      if (decoded !== map[key]) (copy ??= { ...map })[key] = decoded;
    }
    return copy ?? map;
  }

  private coerce(found: string | number | boolean, shape: Shape): string {
    this.coercions.push({ path: [...this.path], found, shape });
    return String(found);
  }
}

function isInteger(value: Json, bits: number): boolean {
  return typeof value === 'number' && Number.isInteger(value) && value >= -(2 ** (bits - 1)) && value < 2 ** (bits - 1);
}
