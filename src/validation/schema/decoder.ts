import { Shape, childOf } from './shape';
import { unknownFieldFault } from './unknown-field';
import { Json, JsonMap, cloneJson, setKey } from '../../manifest/json';
import { Fault } from '../rule';

/** Makes the server's copy of one object in a single walk: without unknown fields and nulls, and with defaults. */
export class Decoder {
  private readonly path: (string | number)[] = [];

  constructor(private readonly root: Shape, private readonly faults: Fault[]) {}

  public decode(object: JsonMap): JsonMap {
    return this.decodeMap(object, this.root);
  }

  /** A value of the wrong type is copied as it is, for the schema check to report. */
  private decodeChild(step: string | number, value: Json, shape: Shape): Json {
    if (typeof value !== 'object' || value === null) return value;
    this.path.push(step);
    let copy: Json;
    if (Array.isArray(value)) {
      copy = shape.items ? this.decodeList(value, shape.items) : cloneJson(value);
    } else {
      copy = shape.type === 'object' || shape.properties ? this.decodeMap(value, shape) : cloneJson(value);
    }
    this.path.pop();
    return copy;
  }

  private decodeList(list: Json[], items: Shape): Json[] {
    return list.map((item, index) => this.decodeChild(index, item ?? standInFor(items) ?? null, items));
  }

  private decodeMap(map: JsonMap, shape: Shape): JsonMap {
    const copy: JsonMap = {};
    for (const key in map) {
      const written = map[key];
      if (written === undefined) continue;
      const child = childOf(shape, key);
      if (child) {
        const value = written ?? standInFor(child);
        if (value !== undefined) setKey(copy, key, this.decodeChild(key, value, child));
      } else if (shape['x-kubernetes-preserve-unknown-fields']) {
        setKey(copy, key, cloneJson(written));
      } else if (!this.isExportedTimestamp(key, written)) {
        this.faults.push(unknownFieldFault(this.root, [...this.path], shape, map, key));
      }
    }
    for (const key of shape.defaulted ?? []) {
      if (!Object.hasOwn(copy, key)) setKey(copy, key, this.decodeChild(key, shape.properties![key].default!, shape.properties![key]));
    }
    return copy;
  }

  /** Go writes this null into every embedded metadata, and `kubectl apply` takes it out again. A family's rule can warn of it. */
  private isExportedTimestamp(key: string, value: Json): boolean {
    return key === 'creationTimestamp' && value === null && this.path.at(-1) === 'metadata';
  }
}

/** What takes the place of a null, or undefined if nothing does. */
function standInFor(shape: Shape): Json | undefined {
  return shape.nullable ? null : shape.default;
}
