import { FORMATS, admitsList } from './formats';
import * as rules from './rules';
import { Shape, SizeKeyword, Violation, childOf } from './shape';
import { formatPath } from '../../manifest/field-path';
import { Json, isMap } from '../../manifest/json';
import { Severity } from '../finding';
import { Fault, RuleInfo, fault } from '../rule';
import { anyOf, didYouMean, quote } from '../wording';

const TYPE_NAMES = { object: 'a map', array: 'a list', string: 'a string', integer: 'a whole number', number: 'a number', boolean: 'true or false' };
const UNITS = { Length: 'character', Items: 'item', Properties: 'field' };

/** Puts a violation in the user's terms. */
export function faultOf(violation: Violation): Fault {
  const { keyword, path, value, shape, field } = violation;
  const got = shape.isSecret ? 'and this value is not' : `got ${quote(value)}`;
  switch (keyword) {
    case 'required':
      return fault(rules.required, [...path, field!], 'this field is required', `set it to ${describe(childOf(shape, field!) ?? {})}`);
    case 'type': {
      const found = fault(rules.wrongType, path, `must be ${typeNameOf(shape)}, ${got}`, shape.isSecret ? 'put each value in quotes' : typeHint(violation));
      // The server accepts such a list. No controller can read the object then.
      return Array.isArray(value) && admitsList(shape.format) ? { ...found, severity: Severity.WARNING } : found;
    }
    case 'enum':
      return choiceFault(rules.notInEnum, violation);
    case 'pattern':
      return shape.choices
        ? choiceFault(rules.pattern, violation)
        : fault(rules.pattern, path, `${quote(value)} does not have the right form`, `use ${shape.expected}`);
    case 'format':
      return fault(rules.format, path, `must be ${FORMATS[shape.format!].expected}, ${got}`, FORMATS[shape.format!].hint);
    case 'minimum':
    case 'maximum':
      return fault(rules.bounds, path, `must be ${rangeOf(shape)}, ${got}`, boundHint(shape, keyword));
    case 'multipleOf':
      return fault(rules.bounds, path, `must be a multiple of ${shape.multipleOf}, ${got}`, 'round it to one');
    case 'anyOf':
    case 'oneOf':
      return alternativesFault(violation);
    case 'not':
      return fault(rules.alternatives, path, `must not ${demandOf(shape.not!)}`, 'change or remove it');
    default:
      return sizeFault(keyword, violation);
  }
}

function alternativesFault({ keyword, path, shape, branches = [] }: Violation): Fault {
  const met = shape[keyword as 'anyOf' | 'oneOf']!.filter((_, index) => branches[index].length === 0);
  if (met.length > 0) return fault(rules.alternatives, path, `must ${met.map(demandOf).join(' or ')}, but only one of these`, 'keep one of them');
  const wants = branches.map(([first]) => {
    const found = faultOf(first);
    const field = formatPath(found.path.slice(path.length));
    return first.keyword === 'required' ? `set ${field}` : `${field && `for ${field}, `}${found.hint}`;
  });
  return fault(rules.alternatives, path, 'has none of the forms that this field allows', [...new Set(wants)].join('; or '));
}

/** What a branch asks for. Completes "must ...". */
function demandOf({ required, enum: choices, pattern, anyOf: branches }: Shape): string {
  if (required?.length) return `have ${required.join(' with ')}`;
  if (choices) return `be ${anyOf(choices.map(quote))}`;
  return pattern ? `match ${pattern}` : branches?.map(demandOf).join(' or ') ?? 'have a form that the schema describes';
}

/** For `minLength`, `maxItems` and their kin. */
function sizeFault(keyword: SizeKeyword, { path, value, shape }: Violation): Fault {
  const limit = shape[keyword]!;
  const unit = UNITS[keyword.slice(3) as keyof typeof UNITS];
  const size = isMap(value) ? Object.keys(value).length : [...value as Iterable<Json>].length;
  const count = (amount: number): string => `${amount} ${unit}${amount === 1 ? '' : 's'}`;
  return keyword.startsWith('min')
    ? fault(rules.bounds, path, `must have at least ${count(limit)}, got ${quote(value)}`, `add ${count(limit - size)}`)
    : fault(rules.bounds, path, `must have at most ${count(limit)}, got ${size}`, `remove ${count(size - limit)}`);
}

function boundHint(shape: Shape, keyword: 'minimum' | 'maximum'): string {
  const [isExclusive, direction] = keyword === 'minimum' ? [shape.exclusiveMinimum, 'larger'] : [shape.exclusiveMaximum, 'smaller'];
  return isExclusive ? `use a ${direction} number` : `the nearest legal value is ${shape[keyword]}`;
}

function rangeOf({ minimum, maximum, exclusiveMinimum, exclusiveMaximum }: Shape): string {
  if (exclusiveMinimum || exclusiveMaximum) {
    const limits = [[exclusiveMinimum ? 'more than' : 'at least', minimum], [exclusiveMaximum ? 'less than' : 'at most', maximum]];
    return limits.filter(([, limit]) => limit !== undefined).map(words => words.join(' ')).join(' and ');
  }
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

function choiceFault(rule: RuleInfo, { path, value, shape }: Violation): Fault {
  const firstRelease = Object.entries(shape.laterValues ?? {}).find(([later]) => later === value)?.[1];
  if (firstRelease) return fault(rule, path, `${quote(value)} needs ${firstRelease} or later`, `until the cluster is upgraded, use ${describe(shape)}`);
  const words = choicesOf(shape)!.filter(choice => typeof choice === 'string');
  return fault(rule, path, `${quote(value)} is not one of this field's values`, didYouMean(value, words, `use ${describe(shape)}`));
}

/** The empty string, where it is a choice, means the same as leaving the field out. */
function choicesOf(shape: Shape): Json[] | undefined {
  return shape.enum?.filter(choice => choice !== '') ?? shape.choices;
}

function typeHint({ value, shape }: Violation): string {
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
