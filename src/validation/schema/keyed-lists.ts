import { duplicateItem } from './rules';
import { Shape, childOf } from './shape';
import { FieldPath } from '../../manifest/field-path';
import { Json, at, isMap } from '../../manifest/json';
import { Fault, fault } from '../rule';
import { quote } from '../wording';

/** What tells an item of a keyed list or a set from the others. */
export function keyOf(item: Json, list: Shape): string {
  return JSON.stringify(list['x-kubernetes-list-map-keys']?.map(key => at(item, key)) ?? item, sortKeys);
}

function sortKeys(_: string, value: Json): Json {
  return isMap(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => a < b ? -1 : 1)) : value;
}

/** Adds a fault for each item that repeats an earlier one, in all the keyed lists and sets at or below a value. */
export function findDuplicates(value: Json | undefined, shape: Shape, path: FieldPath, faults: Fault[]): void {
  if (isMap(value)) {
    for (const name in value) {
      const child = childOf(shape, name);
      if (child?.hasKeyedList) findDuplicates(value[name], child, [...path, name], faults);
    }
  } else if (Array.isArray(value) && shape.items) {
    const keys = shape['x-kubernetes-list-map-keys'];
    const firstAt = keys || shape['x-kubernetes-list-type'] === 'set' ? new Map<string, number>() : undefined;
    value.forEach((item, index) => {
      if (shape.items!.hasKeyedList) findDuplicates(item, shape.items!, [...path, index], faults);
      if (!firstAt || (keys && !isMap(item))) return;
      const key = keyOf(item, shape);
      const first = firstAt.get(key);
      if (first === undefined) {
        firstAt.set(key, index);
      } else {
        const what = keys?.map(name => `${name} ${quote(at(item, name))}`).join(' and ') ?? `the value ${quote(item)}`;
        const hint = keys ? `change the ${keys.join(' or ')} of one of them, or remove it` : 'remove one of them';
        faults.push(fault(duplicateItem, [...path, index], `item ${first} has ${what} too`, hint));
      }
    });
  }
}
