// A provider is a table with one field for each prop. A field writes its prop into a provider value, and reads it back for `convert`.
import type { Size } from 'cdk8s';
import type { Defaults, Site } from './defaults';
import { enumMember, optional } from '../../convert/expression';
import { listFrom, sizeFromCount, sizeFromQuantity, stringMapFrom } from '../../convert/values';
import { toQuantity, toWholeUnits } from '../../core/units';
import { FieldPath } from '../../manifest/field-path';
import { Json, JsonMap, at, booleanAt, isMap, numberAt, stringAt } from '../../manifest/json';

/** The two ways between a prop of type `T`, which belongs to the struct `P`, and its place in a provider value. */
export interface Field<T, P = unknown> {
  /** The place, below the map that `P` becomes. It is the prop's name unless stated. */
  readonly path?: FieldPath;
  /** The value of the prop that switches its default off. */
  readonly none?: NoInfer<T>;
  /** Returns undefined to write nothing. `name` is the prop's path, for error messages. */
  readonly write: (given: T | undefined, name: string, defaults: Defaults, props: P) => unknown;
  /** Returns undefined if the prop cannot express what was found. The result may hold stand-ins (see `symbolic`). */
  readonly read: (found: Json | undefined, parent: JsonMap, infrastructureId?: string) => T | undefined;
}

/** Every prop has a field, so the compiler refuses a prop that would never be written. */
export type Fields<P> = { readonly [K in keyof Required<P>]: Field<NonNullable<P[K]>, P> };

/** Gives the prop that is written, from the one that the user gave. */
type Choose<T, P> = (given: T | undefined, defaults: Defaults, props: P, name: string) => T | undefined;

/** A field whose prop is written only if it is given. */
export function form<T>(write: (given: T, name: string, defaults: Defaults) => unknown, read: Field<T>['read']): Field<T> {
  return { write: (given, name, defaults) => given === undefined || given === null ? undefined : write(given, name, defaults), read };
}

export const text: Field<string> = { write: given => given, read: found => stringAt(found), none: '' };
export const count: Field<number> = { write: given => given, read: found => numberAt(found) };
export const flag: Field<boolean> = { write: given => given, read: found => booleanAt(found) };
export const texts = list(text);
export const textMap = form<Record<string, string>>(map => ({ ...map }), stringMapFrom);
export const quantity = form<Size>(toQuantity, sizeFromQuantity);

/** A boolean that is written as `Enabled` or `Disabled`. */
export const toggle = form<boolean>(enabledOrDisabled, found => found === 'Enabled' ? true : found === 'Disabled' ? false : undefined);

export function enabledOrDisabled(on: boolean | undefined): string | undefined {
  return on === undefined ? undefined : on ? 'Enabled' : 'Disabled';
}

/** @param enumeration a stand-in for the enum */
export function choice<E extends object>(enumeration: E): Field<E[keyof E]> {
  return { write: given => given, read: found => enumMember(enumeration, found) };
}

/** @param label what an error calls the size, if not by its prop's path */
export function size(unit: 'GiB' | 'MiB', label?: string): Field<Size> {
  return form((given, name) => toWholeUnits(given, unit, label ?? name), found => sizeFromCount(found, unit));
}

/** An instance of a class such as `AwsReference`, which holds what is written for it. */
export function reference<T extends { readonly _fields: object }>(read: (found: Json | undefined) => T | undefined): Field<T> {
  return form(given => ({ ...given._fields }), read);
}

export function list<T>(item: Field<T>): Field<T[]> {
  const field = form<T[]>(
    (items, name, defaults) => items.map((given, index) => item.write(given, `${name}[${index}]`, defaults, items)),
    (found, parent) => listFrom(found, child => item.read(child, parent)),
  );
  return { ...field, none: [] };
}

/** @param required the props without which the struct cannot be read back */
export function struct<P extends object>(fields: Fields<P>, ...required: (keyof P)[]): Field<P> {
  return form((props, name, defaults) => writeFields({}, fields, props, defaults, `${name}.`), found => {
    const props = isMap(found) ? readFields(fields, found) : undefined;
    return props && required.every(prop => props[prop] !== undefined) ? props : undefined;
  });
}

/** Puts a field at a path such as `placement.tenancy`. A number in the path is an index. */
export function into<T, P>(path: string, field: Field<T, P>): Field<T, P> {
  return { ...field, path: path.split('.').map(step => /^\d+$/.test(step) ? Number(step) : step) };
}

/** Changes a prop before it is written. */
export function prepared<T, P>(field: Field<T>, choose: Choose<NoInfer<T>, P>): Field<T, P> {
  return { ...field, write: (given, name, defaults, props) => field.write(choose(given, defaults, props, name), name, defaults, props) };
}

/** A prop with a default of any kind. `convert` leaves it out where the default gives the same value. */
export function chosen<T, P>(field: Field<T>, choose: Choose<NoInfer<T>, P>): Field<T, P> {
  return { ...prepared(field, choose), read: (found, parent) => optional(field.read(found, parent) ?? field.none) };
}

/** A prop with a constant default. */
export function defaulted<T>(field: Field<T>, fallback: NoInfer<T>): Field<T> {
  return chosen(field, (given, defaults) => defaults.or(given, fallback));
}

/** A prop whose default is named after the infrastructure id. */
export function derived<T, P>(field: Field<T>, derive: (id: string, site: Site, props: P) => NoInfer<T>): Field<T, P> {
  return chosen<T, P>(field, (given, defaults, props, name) => defaults.derived(name, given, id => derive(id, defaults.site, props)));
}

/** Like `derived`, but only the control plane has the default. */
export function derivedOnControlPlane<T>(field: Field<T>, derive: (id: string) => NoInfer<T>): Field<T> {
  return chosen(field, (given, defaults, _, name) => (
    defaults.site.controlPlane ? defaults.derived(name, given, derive) : defaults.or(given, undefined)
  ));
}

/** The name of a machine's size. It has a default, but `convert` states it anyway, because readers look for it. */
export function instanceSize<P>(choose: Choose<string, P>): Field<string, P> {
  return { ...prepared(text, choose), read: found => stringAt(found) ?? optional('') };
}

/** A prop that has no place of its own, because the fields of other props write it. */
export function indirect<T>(read: (parent: JsonMap, infrastructureId?: string) => NoInfer<T> | undefined = () => undefined): Field<T> {
  return { write: () => undefined, read: (_found, parent, infrastructureId) => read(parent, infrastructureId) };
}

export function writeFields<P>(target: JsonMap, fields: Fields<P>, props: P, defaults: Defaults, prefix = ''): JsonMap {
  for (const prop in fields) {
    const { path, write } = fields[prop] as Field<unknown, P>;
    const written = write(props[prop as keyof P], prefix + prop, defaults, props) as Json | undefined;
    if (written !== undefined) put(target, path ?? [prop], written);
  }
  return target;
}

export function readFields<P>(fields: Fields<P>, map: JsonMap, infrastructureId?: string): P {
  const entries = Object.entries(fields as Record<string, Field<unknown>>);
  return Object.fromEntries(entries.map(([prop, { path = [prop], read }]) => [prop, read(at(map, ...path), map, infrastructureId)])) as P;
}

/** Sets the value at a path, and creates the maps and lists on the way. */
export function put(target: JsonMap, path: FieldPath, value: Json): JsonMap {
  let parent = target;
  for (let depth = 1; depth < path.length; depth++) parent = (parent[path[depth - 1]] ??= typeof path[depth] === 'number' ? [] : {}) as JsonMap;
  parent[path[path.length - 1]] = value;
  return target;
}
