import { FieldPath } from '../manifest/field-path';
import { Json, at, isMap, jsonEqual, leaves } from '../manifest/json';

/** A place where a rendered manifest departs from the wanted one. */
export interface Difference {
  readonly path: FieldPath;
  readonly actual?: Json;
  readonly wanted?: Json;
}

/** JSON patches refuse to address these keys, so a map that differs in one is replaced whole. */
const UNADDRESSABLE = ['__proto__', 'prototype'];

/** The smallest values to set or remove. Lists of different lengths are one difference. */
export function differences(actual: Json | undefined, wanted: Json | undefined, path: FieldPath = []): Difference[] {
  if (isMap(actual) && isMap(wanted) && UNADDRESSABLE.every(key => jsonEqual(at(actual, key), at(wanted, key)))) {
    return [...Object.keys(wanted), ...Object.keys(actual).filter(key => !Object.hasOwn(wanted, key))]
      .filter(key => !jsonEqual(at(actual, key), at(wanted, key)))
      .flatMap(key => differences(at(actual, key), at(wanted, key), [...path, key]));
  }
  if (Array.isArray(actual) && Array.isArray(wanted) && actual.length === wanted.length) {
    return wanted.flatMap((item, index) => differences(actual[index], item, [...path, index]));
  }
  return jsonEqual(actual, wanted) ? [] : [{ path, actual, wanted }];
}

/** How much it would take to mend a manifest: the leaves to write, or one for a removal. */
export function distance(actual: Json, wanted: Json): number {
  return differences(actual, wanted).reduce((sum, difference) => sum + Math.max([...leaves(difference.wanted)].length, 1), 0);
}
