import { Json, JsonMap, at, listAt, mapAt, stringAt } from './json';

export const SELECTOR_OPERATORS: readonly string[] = ['In', 'NotIn', 'Exists', 'DoesNotExist'];

/** One term of a label selector. An entry of `matchLabels` is an `In` with one value. */
export interface SelectorTerm {
  readonly key: string;
  readonly operator: string;
  readonly values: readonly Json[];
}

export function selectorTerms(selector: Json | undefined): SelectorTerm[] {
  const labels = Object.entries(mapAt(selector, 'matchLabels') ?? {}).map(([key, value]) => ({ key, operator: 'In', values: [value ?? ''] }));
  const expressions = listAt(selector, 'matchExpressions').map(term => ({
    key: stringAt(term, 'key') ?? '',
    operator: stringAt(term, 'operator') ?? '',
    values: listAt(term, 'values'),
  }));
  return [...labels, ...expressions];
}

/** The terms that these labels fail. A term with an unknown operator always fails. */
export function unmetTerms(selector: Json | undefined, labels: JsonMap | undefined): SelectorTerm[] {
  return selectorTerms(selector).filter(term => !meets(at(labels, term.key), term));
}

/** Whether the labels meet every term, so an empty selector matches all. */
export function selectorMatches(selector: Json | undefined, labels: JsonMap | undefined): boolean {
  return unmetTerms(selector, labels).length === 0;
}

/** Renders a term as kubectl's `--selector` takes it. */
export function formatTerm({ key, operator, values }: SelectorTerm): string {
  if (operator === 'Exists') return key;
  if (operator === 'DoesNotExist') return `!${key}`;
  const words = values.map(value => typeof value === 'string' ? value : JSON.stringify(value));
  return operator === 'In' && words.length === 1 ? `${key}=${words[0]}` : `${key} ${operator.toLowerCase()} (${words.join(',')})`;
}

function meets(value: Json | undefined, { operator, values }: SelectorTerm): boolean {
  switch (operator) {
    case 'In': return value !== undefined && values.includes(value);
    case 'NotIn': return value === undefined || !values.includes(value);
    case 'Exists': return value !== undefined;
    case 'DoesNotExist': return value === undefined;
    default: return false;
  }
}
