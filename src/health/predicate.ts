// The questions that a decision list may ask of an object. They are data, so that the reader, the Lua and the CEL ask the same ones.

export type Path = readonly string[];

/** A field, and what it reads as when it is absent or has another type. */
export interface Field<T extends string | number = string | number> {
  readonly path: Path;
  readonly fallback: T;
}

/** What a string must be like. Every part that is given must hold. */
export interface TextMatch {
  readonly oneOf?: readonly string[];
  readonly noneOf?: readonly string[];
  /** Any of these. */
  readonly endsWith?: readonly string[];
  readonly contains?: string;
}

/** Holds if one entry of the lists matches every one of `fields`. */
export interface ConditionPredicate {
  readonly op: 'condition';
  readonly lists: readonly Path[];
  readonly fields: readonly (readonly ['type' | 'status' | 'reason' | 'message', TextMatch])[];
  /** Whether to skip an entry whose non-zero `observedGeneration` differs from the object's generation. */
  readonly fresh: boolean;
  /** Whether only the last entry of each list counts, for a list that is a log. */
  readonly last?: boolean;
}

export type Predicate =
  | ConditionPredicate
  | { readonly op: 'all' | 'any'; readonly of: readonly Predicate[] }
  | { readonly op: 'not'; readonly of: Predicate }
  | { readonly op: 'present' | 'emptyList'; readonly path: Path }
  | { readonly op: 'text'; readonly path: Path; readonly match: TextMatch }
  | { readonly op: '==' | '>='; readonly left: Field<number>; readonly right: Field<number> | number }
  | { readonly op: 'itemDiffers'; readonly list: Path; readonly item: Field<number>; readonly from: Field<number> };

/** One word, any of several, or a finer match. */
export type Words = string | string[] | TextMatch;

export interface ConditionOptions {
  readonly reason?: Words;
  readonly message?: Words;
  readonly fresh?: boolean;
  readonly last?: boolean;
  /** Where to look, if not in `status.conditions`. */
  readonly lists?: readonly string[];
}

export const CONDITIONS: Path = ['status', 'conditions'];

export function counter(path: string, fallback: number = 0): Field<number> {
  return { path: toPath(path), fallback };
}

export function text(path: string, fallback: string = ''): Field<string> {
  return { path: toPath(path), fallback };
}

export function annotation(key: string): Path {
  return ['metadata', 'annotations', key];
}

export function otherThan(...words: string[]): TextMatch {
  return { noneOf: words };
}

/** An entry that lacks its type or status never matches. */
export function condition(type: Words, status: Words, { reason, message, fresh = false, last, lists }: ConditionOptions = {}): ConditionPredicate {
  const stated = (match: TextMatch): TextMatch => match.oneOf || match.endsWith ? match : { ...match, noneOf: ['', ...match.noneOf ?? []] };
  // Testing the status first spares the Lua most of its slow suffix tests on the type.
  const fields: ConditionPredicate['fields'][number][] = [['status', stated(toMatch(status))], ['type', stated(toMatch(type))]];
  if (reason !== undefined) fields.push(['reason', toMatch(reason)]);
  if (message !== undefined) fields.push(['message', toMatch(message)]);
  return { op: 'condition', lists: lists?.map(toPath) ?? [CONDITIONS], fields, fresh, last };
}

export function all(...of: Predicate[]): Predicate {
  return { op: 'all', of };
}

export function any(...of: Predicate[]): Predicate {
  return { op: 'any', of };
}

export function not(of: Predicate): Predicate {
  return { op: 'not', of };
}

export function present(path: string | Path): Predicate {
  return { op: 'present', path: toPath(path) };
}

export function emptyList(path: string): Predicate {
  return { op: 'emptyList', path: toPath(path) };
}

/** An absent string reads as empty. */
export function is(path: string | Path, words: Words): Predicate {
  return { op: 'text', path: toPath(path), match: toMatch(words) };
}

export function equal(left: Field<number>, right: Field<number> | number): Predicate {
  return { op: '==', left, right };
}

export function atLeast(left: Field<number>, right: Field<number> | number): Predicate {
  return { op: '>=', left, right };
}

/** Some item of a list has a counter that differs from one of the object's. */
export function itemDiffers(list: string, item: Field<number>, from: Field<number>): Predicate {
  return { op: 'itemDiffers', list: toPath(list), item, from };
}

function toPath(path: string | Path): Path {
  return typeof path === 'string' ? path.split('.') : path;
}

function toMatch(words: Words): TextMatch {
  return typeof words === 'string' || Array.isArray(words) ? { oneOf: [words].flat() } : words;
}
