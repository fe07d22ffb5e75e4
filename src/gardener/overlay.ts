/**
 * Lays some values over others, as Helm does: maps merge, and anything else replaces what is below it.
 *
 * Unlike a merge patch it keeps a null, which tells Helm to drop the chart's own default.
 */
export function overlay<T>(base: T, top: unknown): T {
  if (top === undefined) return base;
  if (!isPlainMap(base) || !isPlainMap(top)) return top as T;
  const below = new Map(Object.entries(base));
  return Object.fromEntries([...below, ...Object.entries(top).map(([key, value]) => [key, overlay(below.get(key), value)])]);
}

/** Whether a value is an object literal, from any JavaScript realm. A Lazy or another instance of a class is left to the renderer. */
export function isPlainMap(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}
