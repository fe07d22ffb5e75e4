import { Shape, childOf } from './shape';
import { unknownFieldFault } from './unknown-field';
import { Json, JsonMap, cloneJson, setKey } from '../../manifest/json';
import { Fault } from '../rule';

/** Reads one object as the server does, in a single walk: without unknown fields and nulls, and with defaults. It copies only what it changes. */
export class Decoder {
  private readonly path: (string | number)[] = [];

  constructor(private readonly root: Shape, private readonly faults: Fault[]) {}

  public decode(object: JsonMap): JsonMap {
    return this.decodeMap(object, this.root);
  }

  /** A value of the wrong type stays as it is, for the schema check to report. */
  private decodeChild(step: string | number, value: Json, shape: Shape): Json {
    if (typeof value !== 'object' || value === null) return value;
    this.path.push(step);
    let decoded = value;
    if (Array.isArray(value)) {
      if (shape.items) decoded = this.decodeList(value, shape.items);
    } else if (shape.type === 'object' || shape.properties) {
      decoded = this.decodeMap(value, shape);
    }
    this.path.pop();
    return decoded;
  }

  private decodeList(list: Json[], items: Shape): Json[] {
    const decoded = list.map((item, index) => this.decodeChild(index, item ?? standInFor(items) ?? null, items));
    return decoded.every((item, index) => item === list[index]) ? list : decoded;
  }

  private decodeMap(map: JsonMap, shape: Shape): JsonMap {
    let copy: JsonMap | undefined;
    for (const key in map) {
      const decoded = this.decodeField(map, key, shape);
      if (decoded === undefined) delete (copy ??= { ...map })[key];
      else if (decoded !== map[key]) setKey(copy ??= { ...map }, key, decoded);
    }
    for (const key of shape.defaulted ?? []) {
      const child = shape.properties![key];
      if (!Object.hasOwn(copy ?? map, key)) setKey(copy ??= { ...map }, key, this.decodeChild(key, cloneJson(child.default!), child));
    }
    return copy ?? map;
  }

  /** Undefined for a field that the server drops. */
  private decodeField(map: JsonMap, key: string, shape: Shape): Json | undefined {
    const written = map[key];
    if (written === undefined) return undefined;
    const child = childOf(shape, key);
    if (child) {
      const value = written ?? standInFor(child);
      return value === undefined ? undefined : this.decodeChild(key, value, child);
    }
    if (shape['x-kubernetes-preserve-unknown-fields']) return written;
    if (!this.isExportedTimestamp(key, written)) this.faults.push(unknownFieldFault(this.root, [...this.path], shape, map, key));
    return undefined;
  }

  /** Go writes this null into every embedded metadata, and `kubectl apply` takes it out again. A family's rule can warn of it. */
  private isExportedTimestamp(key: string, value: Json): boolean {
    return key === 'creationTimestamp' && value === null && this.path.at(-1) === 'metadata';
  }
}

/** What takes the place of a null, or undefined if nothing does. */
function standInFor(shape: Shape): Json | undefined {
  return shape.nullable ? null : cloneJson(shape.default);
}
