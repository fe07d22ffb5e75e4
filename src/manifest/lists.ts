import { FieldPath } from './field-path';
import { Json, isMap, stringAt } from './json';
import { isManifest } from './manifest';

/** A value, and its place in the document that holds it. */
export interface Item {
  readonly value: Json;
  readonly path: FieldPath;
}

/** The items of a `List` or a typed list such as `MachineSetList`, or else the value itself. */
export function unwrapLists(value: Json, path: FieldPath = []): Item[] {
  if (!isManifest(value) || !(Array.isArray(value.items) || value.items === null)) return [{ value, path }];
  // kubectl goes by `items` alone. A named object that has the field is more likely a mistake, which its rules then show.
  if (!value.kind.endsWith('List') && stringAt(value, 'metadata', 'name')) return [{ value, path }];

  // The server leaves the type off the items of a typed list.
  const type = { apiVersion: value.apiVersion, kind: value.kind.replace(/List$/, '') };
  return (value.items ?? []).flatMap((item, index) => {
    const typed = type.kind && isMap(item) && !item.kind && !item.apiVersion ? { ...item, ...type } : item;
    return unwrapLists(typed, [...path, 'items', index]);
  });
}
