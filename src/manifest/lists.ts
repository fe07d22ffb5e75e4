import { FieldPath } from './field-path';
import { Json, isMap } from './json';
import { isManifest } from './manifest';

/** A value, and its place in the document that holds it. */
export interface Item {
  readonly value: Json;
  readonly path: FieldPath;
}

/** The items of a `List` or a typed list such as `MachineSetList`, or else the value itself. */
export function unwrapLists(value: Json, path: FieldPath = []): Item[] {
  if (!isManifest(value) || !value.kind.endsWith('List') || !(Array.isArray(value.items) || value.items === null)) return [{ value, path }];

  // The server leaves the type off the items of a typed list.
  const type = { apiVersion: value.apiVersion, kind: value.kind.slice(0, -'List'.length) };
  return (value.items ?? []).flatMap((item, index) => {
    const typed = type.kind && isMap(item) && !item.kind && !item.apiVersion ? { ...item, ...type } : item;
    return unwrapLists(typed, [...path, 'items', index]);
  });
}
