import { keyOf } from './keyed-lists';
import { Shape, childOf } from './shape';
import { FieldPath } from '../../manifest/field-path';
import { Json, JsonMap, at, isMap, jsonEqual } from '../../manifest/json';
import { groupBy } from '../../manifest/maps';

/**
 * Ratcheting: on update, the server lets a faulty value pass if the stored object has the same one in the same place.
 *
 * An item of a keyed list is found by its key. The items of any other list have no place of their own, so they pass only
 * while the whole list is unchanged. The server cannot place a free-form field or an item without its key either, and so
 * takes whatever holds one for changed.
 */
export class Ratchet {
  /** A long list may have a fault in every item, so what is known of a list is kept. */
  private readonly unchangedLists = new Map<Json[], boolean>();
  private readonly storedItems = new Map<Json[], Map<string, Json[]>>();

  constructor(private readonly object: JsonMap, private readonly stored: JsonMap, private readonly root: Shape) {}

  public isUnchanged(path: FieldPath): boolean {
    let [now, before, shape]: [Json | undefined, Json | undefined, Shape | undefined] = [this.object, this.stored, this.root];
    for (const step of path) {
      if (!Array.isArray(now)) {
        before = at(before, step);
      } else if (shape?.['x-kubernetes-list-map-keys']) {
        before = this.counterpartOf(at(now, step), before, shape);
      } else {
        if (!this.unchangedLists.has(now)) this.unchangedLists.set(now, jsonEqual(now, before));
        return this.unchangedLists.get(now)!;
      }
      [now, shape] = [at(now, step), childOf(shape, step)];
    }
    return this.isSame(now, before, shape);
  }

  private isSame(now: Json | undefined, before: Json | undefined, shape: Shape | undefined): boolean {
    if (!shape) return false;
    if (isMap(now) && isMap(before)) {
      const keys = Object.keys(now);
      return keys.length === Object.keys(before).length && keys.every(key => this.isSame(now[key], at(before, key), childOf(shape, key)));
    }
    if (Array.isArray(now) && Array.isArray(before) && shape['x-kubernetes-list-map-keys']) {
      return now.length === before.length && now.every(item => this.isSame(item, this.counterpartOf(item, before, shape), shape.items));
    }
    return jsonEqual(now, before);
  }

  private counterpartOf(item: Json | undefined, before: Json | undefined, list: Shape): Json | undefined {
    if (!Array.isArray(before) || list['x-kubernetes-list-map-keys']!.some(key => at(item, key) === undefined)) return undefined;
    if (!this.storedItems.has(before)) this.storedItems.set(before, groupBy(before, stored => keyOf(stored, list)));
    return this.storedItems.get(before)!.get(keyOf(item!, list))?.[0];
  }
}
