import { FieldPath } from '../../../manifest/field-path';
import { Json, at, isMap } from '../../../manifest/json';
import { keyOf } from '../../../validation/go-json/decode';

/** A field of a value that is not decoded yet, however it is spelt. Null reads as undefined. */
export function fieldOf(map: Json | undefined, field: string): Json | undefined {
  if (!isMap(map)) return undefined;
  const key = keyOf(map, field);
  return key === undefined ? undefined : map[key] ?? undefined;
}

/** A path into a decoded value, in the spelling of the value that it was decoded from. */
export function asSpelt(path: FieldPath, written: Json | undefined): FieldPath {
  let parent = written;
  return path.map(step => {
    const spelt = typeof step === 'string' && isMap(parent) ? keyOf(parent, step) ?? step : step;
    parent = at(parent, spelt);
    return spelt;
  });
}
