import { FORMATS } from './formats';
import * as rules from './rules';
import { Shape, Violation, childOf } from './shape';
import { FieldPath } from '../../manifest/field-path';
import { Json, JsonMap, at, isMap } from '../../manifest/json';
import { Severity } from '../finding';
import { Fault, RuleInfo, fault } from '../rule';
import { anyOf, didYouMean, quote } from '../wording';

/** The value that a violation is about. For a missing field, that is the map which lacks it. */
export interface Site {
  readonly path: FieldPath;
  readonly value: Json;
  readonly shape: Shape;
}

const TYPE_NAMES = { object: 'a map', array: 'a list', string: 'a string', integer: 'a whole number', number: 'a number', boolean: 'true or false' };
const UNITS = { Length: 'character', Items: 'item', Properties: 'field' };

export function siteOf({ instancePath }: Violation, object: JsonMap, root: Shape): Site {
  let site: Site = { path: [], value: object, shape: root };
  for (const token of instancePath.split('/').slice(1)) {
    const step = Array.isArray(site.value) ? Number(token) : token.replaceAll('~1', '/').replaceAll('~0', '~');
    site = { path: [...site.path, step], value: at(site.value, step)!, shape: childOf(site.shape, step)! };
  }
  return site;
}

/** Puts one of Ajv's errors in the user's terms. */
export function faultOf({ keyword, params }: Violation, site: Site): Fault {
  const { path, value, shape } = site;
  const got = `got ${quote(value)}`;
  switch (keyword) {
    case 'required': {
      const field = params.missingProperty!;
      return fault(rules.required, [...path, field], 'this field is required', `set it to ${describe(childOf(shape, field) ?? {})}`);
    }
    case 'type': {
      const found = fault(rules.wrongType, path, `must be ${typeNameOf(shape)}, ${got}`, typeHint(site));
      // The server's type check lets a list through where a string has a format. No controller can read the object then.
      return shape.format === 'date-time' && Array.isArray(value) ? { ...found, severity: Severity.WARNING } : found;
    }
    case 'enum':
      return choiceFault(rules.notInEnum, site);
    case 'pattern':
      return shape.choices
        ? choiceFault(rules.pattern, site)
        : fault(rules.pattern, path, `${quote(value)} does not have the right form`, `use ${shape.expected}`);
    case 'format':
      return fault(rules.format, path, `must be ${FORMATS[shape.format!].expected}, ${got}`, FORMATS[shape.format!].hint);
    case 'minimum':
    case 'maximum':
      return fault(rules.bounds, path, `must be ${rangeOf(shape.minimum, shape.maximum)}, ${got}`, `the nearest legal value is ${params.limit}`);
    default:
      return sizeFault(keyword, params.limit!, site);
  }
}

/** For `minLength`, `maxItems` and their kin. */
function sizeFault(keyword: string, limit: number, { path, value }: Site): Fault {
  const unit = UNITS[keyword.slice(3) as keyof typeof UNITS];
  const size = isMap(value) ? Object.keys(value).length : [...value as Iterable<Json>].length;
  const count = (amount: number): string => `${amount} ${unit}${amount === 1 ? '' : 's'}`;
  return keyword.startsWith('min')
    ? fault(rules.bounds, path, `must have at least ${count(limit)}, got ${quote(value)}`, `add ${count(limit - size)}`)
    : fault(rules.bounds, path, `must have at most ${count(limit)}, got ${size}`, `remove ${count(size - limit)}`);
}

function rangeOf(minimum: number | undefined, maximum: number | undefined): string {
  if (maximum === undefined) return `${minimum} or more`;
  return minimum === undefined ? `${maximum} or less` : `from ${minimum} to ${maximum}`;
}

function typeNameOf(shape: Shape): string {
  if (shape['x-kubernetes-int-or-string']) return 'a whole number or a string';
  return shape.type ? TYPE_NAMES[shape.type] : 'any value';
}

/** What a field takes, as closely as a few words can say. */
function describe(shape: Shape): string {
  const choices = choicesOf(shape);
  if (choices) return anyOf(choices.map(quote));
  if (shape.required?.length) return `a map with ${new Intl.ListFormat('en-GB').format(shape.required)}`;
  return shape.expected ?? typeNameOf(shape);
}

function choiceFault(rule: RuleInfo, { path, value, shape }: Site): Fault {
  const firstRelease = Object.entries(shape.laterValues ?? {}).find(([later]) => later === value)?.[1];
  if (firstRelease) return fault(rule, path, `${quote(value)} needs ${firstRelease} or later`, `until the cluster is upgraded, use ${describe(shape)}`);
  const words = choicesOf(shape)!.filter(choice => typeof choice === 'string');
  return fault(rule, path, `${quote(value)} is not one of this field's values`, didYouMean(value, words, `use ${describe(shape)}`));
}

/** The empty string, where it is a choice, means the same as leaving the field out. */
function choicesOf(shape: Shape): Json[] | undefined {
  return shape.enum?.filter(choice => choice !== '') ?? shape.choices;
}

function typeHint({ value, shape }: Site): string {
  if (value === null) return 'remove this empty item';
  if (shape.type === 'string' && !shape.expected && !shape.format) {
    if (typeof value === 'boolean') return 'put it in quotes: YAML reads True, yes and on, and their opposites, as booleans';
    if (typeof value === 'number' && (shape.enum?.includes(String(value)) ?? !shape.choices)) return `put it in quotes: "${value}"`;
  }
  if (typeof value === 'string' && readsAs(value) === shape.type) return `remove the quotes: ${value}`;
  if (shape.items?.type === (isMap(value) ? 'object' : typeof value)) return 'make it the one item of a list';
  return `use ${shape.format && shape.type === 'string' ? `a string; ${FORMATS[shape.format].hint}` : describe(shape)}`;
}

/** The type that a short string would have without its quotes. */
function readsAs(text: string): string {
  if (text === 'true' || text === 'false') return 'boolean';
  return /^-?\d{1,18}$/.test(text) ? 'integer' : 'string';
}
