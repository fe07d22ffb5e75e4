import { timeText } from './condition';
import { Json, JsonMap, at } from '../manifest/json';
import { didYouMean, quote } from '../validation/wording';

/** One way in which a condition breaks its dialect. */
export interface ConditionProblem {
  /** The faulty field of the condition, such as `reason`. */
  readonly field: string;

  /** What is wrong, and with which value. */
  readonly message: string;

  /** How to fix it. */
  readonly hint: string;
}

type Fault = Omit<ConditionProblem, 'field'>;
export type FieldCheck = (value: Json, condition: JsonMap) => Fault | undefined;

/** The rules that the entries of a list of conditions follow. */
export interface Dialect {
  /** Its value in the public enum `ConditionDialect`. */
  readonly name: string;
  readonly required: readonly string[];
  readonly fields: Readonly<Record<string, FieldCheck>>;
}

const TYPE = /^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*\/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$/;
const REASON = /^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$/;
const RFC_3339 = /^(\d{4}-\d\d-\d\d)T([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$/;
export const STATUSES = ['True', 'False', 'Unknown'];

/** The length is tested first, so that the pattern never sees a long string. */
function text(maxLength: number = Infinity, pattern?: RegExp, shape: string = ''): FieldCheck {
  return value => {
    if (typeof value !== 'string') return { message: `must be a string, got ${quote(value)}`, hint: 'put it in quotes' };
    const { length } = [...value];
    if (length > maxLength) return { message: `has ${length} characters`, hint: `use at most ${maxLength}` };
    return pattern?.test(value) === false ? { message: `${quote(value)} is not allowed`, hint: `use ${shape}` } : undefined;
  };
}

export function oneOf(choices: readonly string[]): FieldCheck {
  return value => typeof value === 'string' && choices.includes(value) ? undefined : {
    message: `${quote(value)} is not allowed`,
    hint: typeof value === 'boolean' ? 'put it in quotes, since YAML reads True and False as booleans' : didYouMean(value, choices),
  };
}

export const time: FieldCheck = value => {
  const day = RFC_3339.exec(timeText(value) ?? '')?.[1];
  // Date would move 30 February into March.
  if (day !== undefined && new Date(day).toJSON()?.startsWith(day)) return undefined;
  return { message: `${quote(value)} is no RFC 3339 time`, hint: 'write it like 2026-03-09T08:15:00Z' };
};

const generation: FieldCheck = value => typeof value === 'number' && Number.isInteger(value) && value >= 0
  ? undefined
  : { message: `must be a whole number of 0 or more, got ${quote(value)}`, hint: 'copy metadata.generation' };

/** The fields that every dialect has, with no pattern or length. */
export const LOOSE_FIELDS = {
  type: text(Infinity, /./s, 'a word such as Ready'), status: oneOf(STATUSES), reason: text(), message: text(), lastTransitionTime: time,
};

/** The fields of `metav1.Condition`. */
export const STRICT_FIELDS = {
  ...LOOSE_FIELDS,
  type: text(316, TYPE, 'letters, digits, "-", "_" and ".", with a letter or digit at each end, after an optional prefix such as example.com/'),
  reason: text(1024, REASON, 'one word of letters, digits, "_", "," and ":" that starts with a letter and does not end in "," or ":"'),
  message: text(32768),
  observedGeneration: generation,
};

export const BASIC_FIELDS = ['type', 'status', 'lastTransitionTime'];

export const KUBERNETES: Dialect = { name: 'kubernetes', required: [...BASIC_FIELDS, 'reason', 'message'], fields: STRICT_FIELDS };

/** Everything in a condition that its dialect forbids. A null counts as absent, as it does for the API server. */
export function checkCondition(condition: JsonMap, dialect: Dialect): ConditionProblem[] {
  const known = Object.keys(dialect.fields);

  return [...new Set([...known, ...Object.keys(condition)])].flatMap(field => {
    const value = at(condition, field) ?? null;
    if (value === null) return dialect.required.includes(field) ? [{ field, message: 'is required', hint: 'add it' }] : [];
    if (!known.includes(field)) return [{ field, message: 'is no field of this dialect', hint: didYouMean(field, known, 'remove it') }];
    const fault = dialect.fields[field](value, condition);
    return fault ? [{ field, ...fault }] : [];
  });
}
