// Reads the files that users keep in their repositories, the config file and the facts files. Every mistake is named with its file, line and key.
import { anyOf, didYouMean, quote } from './wording';
import { Product, parseRelease } from '../manifest/cluster';
import { FieldPath, formatPath } from '../manifest/field-path';
import { readText } from '../manifest/files';
import { InputError } from '../manifest/input-error';
import { Json, JsonMap, at, isMap, setKey } from '../manifest/json';
import { Parsed, parseStream } from '../manifest/parse';
import { failureOf, formatOmission } from '../manifest/read';

/** Throws an `InputError` about one key of the file. */
export type Refuse = (path: FieldPath, problem: string) => never;

/** Checks one value, and returns it without the keys that have no value. */
export type Check = (value: Json, path: FieldPath, refuse: Refuse) => Json;

export interface StoredFormat {
  /** The key that holds the format's version. */
  readonly versionKey: string;
  /** The newest version. Every later release must still read all earlier ones. */
  readonly version: number;
  /** What to do about a file that has no version. */
  readonly advice: string;
  readonly fields: Readonly<Record<string, Check>>;
}

/** The content of a file, without its version, and a way to refuse one of its keys later. */
export function readStoredFile<T>(file: string, { versionKey, version, advice, fields }: StoredFormat): { content: T; refuse: Refuse } {
  const [first, second] = documentsOf(file);
  const refuse: Refuse = (path, problem) => {
    throw new InputError(`${file}:${first?.lineOf(path) ?? 1}: ${path.length > 0 ? `${formatPath(path)}: ` : ''}${problem}`);
  };
  const stated = at(first?.value, versionKey);
  if (stated === undefined) refuse([], `the file states no format version in the key ${versionKey}; ${advice}`);
  if (typeof stated === 'number' && stated > version) refuse([versionKey], `this release reads version ${version}, not ${stated}; upgrade cdk8s-platform`);
  if (stated !== version) refuse([versionKey], `must be the number ${version}, got ${quote(stated)}`);
  if (second) throw new InputError(`${file}:${second.lineOf([])}: a second document starts here; the file holds one`);
  const [repeated] = first.repeatedKeys ?? [];
  if (repeated) throw new InputError(`${file}:${repeated.line}: ${formatPath(repeated.path)}: the key is stated twice; keep one`);
  return { content: structOf(fields)({ ...first.value as JsonMap, [versionKey]: undefined }, [], refuse) as T, refuse };
}

export const TEXT = holds('a string that is not empty, in quotes if it looks like a number', value => typeof value === 'string' && value !== '');
export const BOOLEAN = holds('true or false', value => typeof value === 'boolean');

/** @param expected completes "must be" */
export function holds(expected: string, test: (value: Json) => boolean): Check {
  return (value, path, refuse) => test(value) ? value : refuse(path, `must be ${expected}, got ${quote(value)}`);
}

export function oneOf(words: readonly string[]): Check {
  return holds(anyOf(words), value => words.some(word => word === value));
}

export function releaseOf(product: Product): Check {
  return (value, path, refuse) => {
    try {
      return parseRelease(value, product);
    } catch (error) {
      return refuse(path, (error as Error).message);
    }
  };
}

export function listOf(item: Check): Check {
  return (value, path, refuse) => Array.isArray(value)
    ? value.map((child, index) => item(child, [...path, index], refuse))
    : refuse(path, `must be a list, got ${quote(value)}`);
}

export function mapOf(entry: Check): Check {
  return (value, path, refuse) => isMap(value)
    ? Object.fromEntries(Object.entries(value).map(([key, child]) => [key, entry(child ?? null, [...path, key], refuse)]))
    : refuse(path, `must be a map, got ${quote(value)}`);
}

export function structOf(fields: Readonly<Record<string, Check>>, ...required: string[]): Check {
  return (value, path, refuse) => {
    if (!isMap(value)) return refuse(path, `must be a map, got ${quote(value)}`);
    const checked: JsonMap = {};
    for (const [key, child] of Object.entries(value)) {
      if (child === undefined) continue;
      if (!Object.hasOwn(fields, key)) refuse([...path, key], `unknown key; ${didYouMean(key, Object.keys(fields))}`);
      if (child !== null) setKey(checked, key, fields[key](child, [...path, key], refuse));
    }
    const missing = required.find(key => checked[key] === undefined);
    return missing === undefined ? checked : refuse(path, `needs the key ${missing}`);
  };
}

function documentsOf(file: string): Parsed[] {
  try {
    return parseStream(readText(file)).filter(({ value }) => value !== null);
  } catch (error) {
    throw new InputError(formatOmission(failureOf(file, error)), { cause: error });
  }
}
