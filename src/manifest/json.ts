import { FieldPath } from './field-path';

export type Json = null | boolean | number | string | Json[] | JsonMap;

export interface JsonMap {
  [key: string]: Json | undefined;
}

export function isMap(value: unknown): value is JsonMap {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value at a path, or undefined where the path leads nowhere. Never throws, and never reads a prototype. */
export function at(root: Json | undefined, ...path: FieldPath): Json | undefined {
  return follow(root, path);
}

/** Every rule inlines this, so it has no spread and no iterator: those cost the optimizing compiler more than the rules take to run. */
function follow(root: Json | undefined, path: FieldPath): Json | undefined {
  let value = root;
  for (let index = 0; index < path.length && value !== undefined; index++) {
    const step = path[index];
    if (typeof step === 'number') {
      value = Array.isArray(value) ? value[step] : undefined;
    } else {
      value = isMap(value) && Object.hasOwn(value, step) ? value[step] : undefined;
    }
  }
  return value;
}

export function mapAt(root: Json | undefined, ...path: FieldPath): JsonMap | undefined {
  const value = follow(root, path);
  return isMap(value) ? value : undefined;
}

/** The list at a path. Anything else reads as an empty list. */
export function listAt(root: Json | undefined, ...path: FieldPath): Json[] {
  const value = follow(root, path);
  return Array.isArray(value) ? value : [];
}

export function stringAt(root: Json | undefined, ...path: FieldPath): string | undefined {
  const value = follow(root, path);
  return typeof value === 'string' ? value : undefined;
}

export function numberAt(root: Json | undefined, ...path: FieldPath): number | undefined {
  const value = follow(root, path);
  return typeof value === 'number' ? value : undefined;
}

export function booleanAt(root: Json | undefined, ...path: FieldPath): boolean | undefined {
  const value = follow(root, path);
  return typeof value === 'boolean' ? value : undefined;
}

/** Sets a key that a user chose. Plain assignment would swallow `__proto__`. */
export function setKey(map: JsonMap, key: string, value: Json | undefined): void {
  if (key === '__proto__') {
    Object.defineProperty(map, key, { value, enumerable: true, writable: true, configurable: true });
  } else {
    map[key] = value;
  }
}

/** A copy with another value at a path, or without the field if the value is undefined. It changes nothing if the field's parent is absent. */
export function withValueAt<T extends Json | undefined>(root: T, [step, ...rest]: FieldPath, value: Json | undefined): T {
  const child = rest.length > 0 ? withValueAt(at(root, step), rest, value) : value;
  if (Array.isArray(root)) return root.map((item, index) => index === step ? child : item) as T;
  return (isMap(root) ? { ...root as JsonMap, [step]: child } : root) as T;
}

export function withoutKey<T extends JsonMap>(map: T, key: string): T {
  const copy = { ...map };
  delete copy[key];
  return copy;
}

/** A deep copy. Several times faster than `structuredClone`. */
export function cloneJson<T extends Json | undefined>(value: T): T {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(cloneJson) as T;
  const copy: JsonMap = { ...value };
  for (const key in copy) {
    const child = copy[key];
    if (typeof child === 'object') copy[key] = cloneJson(child);
  }
  return copy as T;
}

/** Lets a function change a deep copy of the value at a path, if there is one. The result shares the rest, or is `root` if nothing changed. */
export function changedAt<T extends Json>(root: T, path: FieldPath, change: (copy: Json) => void): T {
  const value = follow(root, path);
  if (value === undefined) return root;
  const copy = cloneJson(value);
  change(copy);
  return jsonEqual(copy, value) ? root : withValueAt(root, path, copy);
}

/** Deep equality that ignores key order, and takes an undefined entry for an absent one. */
export function jsonEqual(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) {
    return Array.isArray(b) && a.length === b.length && a.every((item, index) => jsonEqual(item, b[index]));
  }
  if (!isMap(a) || !isMap(b)) return false;
  for (const key in a) {
    if (!jsonEqual(a[key], Object.hasOwn(b, key) ? b[key] : undefined)) return false;
  }
  for (const key in b) {
    if (b[key] !== undefined && !Object.hasOwn(a, key)) return false;
  }
  return true;
}

/** Applies a JSON merge patch (RFC 7386): maps merge, null removes, all else replaces. The result shares parts with both inputs. */
export function mergePatch(target: Json | undefined, patch: JsonMap): JsonMap {
  const merged: JsonMap = isMap(target) ? { ...target } : {};
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) {
      delete merged[key];
    } else if (value !== undefined) {
      setKey(merged, key, isMap(value) ? mergePatch(at(merged, key), value) : value);
    }
  }
  return merged;
}

/** Every scalar, empty map and empty list below a value, with its path. */
export function* leaves(value: Json | undefined, path: FieldPath = []): Generator<[FieldPath, Json]> {
  if (value === undefined) return;
  const children = Array.isArray(value) ? [...value.entries()] : isMap(value) ? Object.entries(value) : [];
  if (children.length === 0) yield [path, value];
  for (const [step, child] of children) yield* leaves(child, [...path, step]);
}
