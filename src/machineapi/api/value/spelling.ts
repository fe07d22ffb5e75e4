import { FieldPath } from '../../../manifest/field-path';
import { Json, JsonMap, at, isMap } from '../../../manifest/json';

/** The key that gives a field its value. Go matches keys without regard to case, and of several the last in sorted order wins. */
export function keyOf(map: JsonMap, field: string): string | undefined {
  let found: string | undefined;
  for (const key in map) {
    const matches = key === field || (key.length === field.length && key.toLowerCase() === field.toLowerCase());
    if (matches && map[key] !== undefined && (found === undefined || key > found)) found = key;
  }
  return found;
}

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
