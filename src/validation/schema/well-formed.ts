import { SchemaNode } from './node';
import { FieldPath, formatPath } from '../../manifest/field-path';
import { InputError } from '../../manifest/input-error';
import { Json, JsonMap, at, isMap } from '../../manifest/json';
import { anyOf, quote } from '../wording';

/** A document that tells how to check others: a CRD, an OpenAPI document, or a policy with what belongs to it. */
export interface Definition {
  readonly value: JsonMap;
  readonly file: string;
  readonly lineOf: (path: FieldPath) => number;
  /** Set for a CRD whose `value` has stand-ins for its schemas. It parses the whole CRD. */
  readonly whole?: () => Definition;
}

/** What a field must be, in words and as a test. */
export type Expectation<T extends Json> = readonly [string, (value: Json) => value is T];

export const TEXT: Expectation<string> = ['a string', value => typeof value === 'string'];
export const NAME: Expectation<string> = ['a string that is not empty', (value): value is string => typeof value === 'string' && value !== ''];
export const FLAG: Expectation<boolean> = ['true or false', value => typeof value === 'boolean'];
export const MAP: Expectation<JsonMap> = ['a map', isMap];
export const LIST: Expectation<Json[]> = ['a list', Array.isArray];
export const TEXTS: Expectation<string[]> = ['a list of strings', (value): value is string[] => Array.isArray(value) && value.every(TEXT[1])];
const NUMBER: Expectation<number> = ['a number', value => typeof value === 'number'];

export function oneOf<T extends string>(...choices: T[]): Expectation<T> {
  return [anyOf(choices.map(quote)), (value): value is T => choices.includes(value as T)];
}

const BRANCHES = ['allOf', 'anyOf', 'oneOf'];
const KEYWORDS = new Map<string, Expectation<Json>>(([
  [oneOf('object', 'array', 'string', 'integer', 'number', 'boolean'), ['type']],
  [oneOf('atomic', 'set', 'map'), ['x-kubernetes-list-type']],
  [TEXT, ['format', 'pattern', '$ref']],
  [NUMBER, ['minimum', 'maximum', 'multipleOf', 'minLength', 'maxLength', 'minItems', 'maxItems', 'minProperties', 'maxProperties']],
  [FLAG, ['nullable', 'exclusiveMinimum', 'exclusiveMaximum']],
  [FLAG, ['x-kubernetes-int-or-string', 'x-kubernetes-preserve-unknown-fields', 'x-kubernetes-embedded-resource']],
  [TEXTS, ['required', 'x-kubernetes-list-map-keys']],
  [LIST, ['enum', 'x-kubernetes-validations', ...BRANCHES]],
  [MAP, ['properties', 'items', 'not']],
] as [Expectation<Json>, string[]][]).flatMap(([expectation, keywords]) => keywords.map(keyword => [keyword, expectation] as const)));

/** Reads the fields of a definition. Each method throws an `InputError` with the file, the line and the field of a mistake. */
export class DefinitionReader {
  /** @param title what the definition is, such as `CRD` */
  constructor(private readonly definition: Definition, private readonly title: string) {}

  public required<T extends Json>(expectation: Expectation<T>, ...path: FieldPath): T {
    return this.expect(expectation, at(this.definition.value, ...path), path);
  }

  /** A null counts as absent. */
  public optional<T extends Json>(expectation: Expectation<T>, ...path: FieldPath): T | undefined {
    return (at(this.definition.value, ...path) ?? null) === null ? undefined : this.required(expectation, ...path);
  }

  /** The paths of the items of a list that may be absent. */
  public itemsOf(...path: FieldPath): FieldPath[] {
    return (this.optional(LIST, ...path) ?? []).map((_, index) => [...path, index]);
  }

  /** A copy of the schema at a path, with only the keywords that bear on a verdict. */
  public schema(...path: FieldPath): SchemaNode {
    return this.nodeOf(at(this.definition.value, ...path), [...path]);
  }

  public refuse(path: FieldPath, problem: string): never {
    const { file, lineOf } = this.definition;
    throw new InputError(`${file}:${lineOf(path)}: malformed ${this.title}: ${formatPath(path)} ${problem}`);
  }

  private expect<T extends Json>([expected, holds]: Expectation<T>, value: Json | undefined, path: FieldPath): T {
    return value !== undefined && holds(value) ? value : this.refuse(path, `must be ${expected}, got ${quote(value)}`);
  }

  private nodeOf(written: Json | undefined, path: (string | number)[]): SchemaNode {
    const source = this.expect(MAP, written, path);
    const node: Record<string, unknown> = {};
    const child = (step: string | number, value: Json | undefined): SchemaNode => {
      path.push(step);
      const copy = this.nodeOf(value ?? {}, path);
      path.pop();
      return copy;
    };

    for (const keyword in source) {
      const value = source[keyword] ?? null;
      const expectation = KEYWORDS.get(keyword);
      if (value === null || !(expectation || keyword === 'default' || keyword === 'additionalProperties')) continue;
      if (keyword === 'items' || keyword === 'not' || (keyword === 'additionalProperties' && typeof value !== 'boolean')) {
        node[keyword] = child(keyword, value);
        continue;
      }
      path.push(keyword);
      node[keyword] = expectation ? this.expect(expectation, value, path) : value;
      if (keyword === 'properties') node[keyword] = Object.fromEntries(Object.entries(value).map(([name, field]) => [name, child(name, field)]));
      if (BRANCHES.includes(keyword)) node[keyword] = (value as Json[]).map((branch, index) => child(index, branch));
      if (keyword === 'x-kubernetes-validations') this.itemsOf(...path).forEach(rule => this.checkRule(rule));
      path.pop();
    }
    return node;
  }

  private checkRule(path: FieldPath): void {
    this.required(NAME, ...path, 'rule');
    for (const field of ['message', 'messageExpression', 'fieldPath']) this.optional(TEXT, ...path, field);
    this.optional(FLAG, ...path, 'optionalOldSelf');
  }
}
