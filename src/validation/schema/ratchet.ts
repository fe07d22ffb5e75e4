import { keyOf } from './keyed-lists';
import { Shape, childOf } from './shape';
import { FieldPath } from '../../manifest/field-path';
import { Json, JsonMap, at, jsonEqual } from '../../manifest/json';
import { groupBy } from '../../manifest/maps';

/**
 * Ratcheting: on update, the server lets a faulty value pass if the stored object has the same one in the same place.
 *
 * An item of a keyed list is found by its key. The items of any other list have no place of their own, so they pass only
 * while the whole list is unchanged.
 */
export class Ratchet {
  /** A long list may have a fault in every item, so what is known of a list is kept. */
  private readonly unchangedLists = new Map<Json[], boolean>();
  private readonly storedItems = new Map<Json[], Map<string, Json[]>>();

  constructor(private readonly object: JsonMap, private readonly stored: JsonMap, private readonly root: Shape) {}

  public isUnchanged(path: FieldPath): boolean {
    let [now, before, shape]: [Json | undefined, Json | undefined, Shape] = [this.object, this.stored, this.root];
    for (const step of path) {
      if (!Array.isArray(now)) {
        before = at(before, step);
      } else if (shape['x-kubernetes-list-map-keys'] && Array.isArray(before)) {
        before = this.itemsOf(before, shape).get(keyOf(now[step as number], shape))?.[0];
      } else {
        if (!this.unchangedLists.has(now)) this.unchangedLists.set(now, jsonEqual(now, before));
        return this.unchangedLists.get(now)!;
      }
      [now, shape] = [at(now, step), childOf(shape, step)!];
    }
    return jsonEqual(now, before);
  }

  private itemsOf(list: Json[], shape: Shape): Map<string, Json[]> {
    if (!this.storedItems.has(list)) this.storedItems.set(list, groupBy(list, item => keyOf(item, shape)));
    return this.storedItems.get(list)!;
  }
}
