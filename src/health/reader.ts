import { GENERATION, HealthCheck, Step, citesOf, listLabel, stepsOf } from './check';
import { Condition, readCondition } from './condition';
import { ConditionPredicate, Field, Path, Predicate, TextMatch } from './predicate';
import { HealthStatus } from './status';
import { Json, at, listAt, numberAt, stringAt } from '../manifest/json';
import { Manifest } from '../manifest/manifest';

export interface Verdict {
  readonly health: HealthStatus;
  readonly message: string;
  /** Whether the controller has given up. */
  readonly terminal?: boolean;
}

/** Runs a decision list on an object. */
export function decide(check: HealthCheck, object: Manifest): Verdict {
  const step = stepsOf(check).find(({ when }) => when === undefined || holds(when, object))!;
  return { health: step.health, message: explain(step, object), terminal: step.terminal };
}

export function holds(predicate: Predicate, object: Manifest): boolean {
  switch (predicate.op) {
    case 'all': return predicate.of.every(part => holds(part, object));
    case 'any': return predicate.of.some(part => holds(part, object));
    case 'not': return !holds(predicate.of, object);
    case 'present': return (at(object, ...predicate.path) ?? null) !== null;
    case 'emptyList': return listAt(object, ...predicate.path).length === 0;
    case 'text': return matches(stringAt(object, ...predicate.path) ?? '', predicate.match);
    case '==': return count(object, predicate.left) === count(object, predicate.right);
    case '>=': return count(object, predicate.left) >= count(object, predicate.right);
    case 'itemDiffers': return listAt(object, ...predicate.list).some(item => count(item, predicate.item) !== count(object, predicate.from));
    case 'condition': return predicate.lists.some(list => matchingEntries(predicate, list, object).length > 0);
  }
}

function count(root: Json, field: Field<number> | number): number {
  return typeof field === 'number' ? field : numberAt(root, ...field.path) ?? field.fallback;
}

function matches(value: string, { oneOf, noneOf, endsWith, contains }: TextMatch): boolean {
  return (oneOf?.includes(value) ?? true)
    && !noneOf?.includes(value)
    && (endsWith?.some(suffix => value.endsWith(suffix)) ?? true)
    && value.includes(contains ?? '');
}

function matchingEntries({ fields, fresh, last }: ConditionPredicate, list: Path, object: Manifest): Json[] {
  const isFresh = (observed: number | undefined): boolean => !observed || observed === (numberAt(object, ...GENERATION.path) ?? observed);
  return listAt(object, ...list).slice(last ? -1 : 0).filter(entry => fields.every(([name, match]) => matches(stringAt(entry, name) ?? '', match))
    && (!fresh || isFresh(numberAt(entry, 'observedGeneration'))));
}

function explain(step: Step, object: Manifest): string {
  const show = (part: string | Field): string | number => {
    if (typeof part === 'string') return part;
    return (typeof part.fallback === 'number' ? numberAt : stringAt)(object, ...part.path) ?? part.fallback;
  };
  const statement = joinFilled([step.says?.map(show).join(''), ...step.details?.map(show) ?? []], ': ');
  const cited = citesOf(step).flatMap(predicate => predicate.lists.flatMap(list => matchingEntries(predicate, list, object)
    .map(entry => listLabel(list) + describe(readCondition(entry), step.health !== HealthStatus.HEALTHY))));
  return joinFilled([statement, ...cited], '; ');
}

function describe({ type, status, reason, severity, codes = [], message }: Condition, withMessage: boolean): string {
  const notes = joinFilled([reason, severity && `severity ${severity}`, ...codes], ', ');
  return joinFilled([`${type}=${status}${notes && ` (${notes})`}`, withMessage ? message : ''], ': ');
}

function joinFilled(parts: readonly (string | number | undefined)[], separator: string): string {
  return parts.filter(Boolean).join(separator);
}
