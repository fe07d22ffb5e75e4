import { timeText } from './condition';
import { Json, JsonMap, at } from '../manifest/json';
import { anyOf, didYouMean, quote } from '../validation/wording';

/** The rules that a list of conditions follows. */
export enum ConditionDialect {
  /** `metav1.Condition`: ServiceBinding, ControlPlaneMachineSet, and a Machine's `providerStatus`. */
  KUBERNETES = 'kubernetes',

  /** ControllerInstallation and Extension. */
  GARDENER = 'gardener',

  /** KubeControllerManager, KubeAPIServer, KubeScheduler and Etcd. */
  OPENSHIFT_OPERATOR = 'openshift-operator',

  /** Machine, MachineSet and MachineHealthCheck. */
  MACHINE_API = 'machine-api',

  /** The main `status.conditions` of an AppCat claim. */
  CROSSPLANE = 'crossplane',

  /** The component lists of an AppCat claim, such as `status.pgclusterConditions`. */
  APPCAT_COMPONENT = 'appcat-component',
}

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
type FieldCheck = (value: Json, condition: JsonMap) => Fault | undefined;

interface Dialect {
  readonly required: readonly string[];
  readonly fields: Readonly<Record<string, FieldCheck>>;
}

const TYPE = /^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*\/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$/;
const REASON = /^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$/;
const RFC_3339 = /^(\d{4}-\d\d-\d\d)T([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$/;
const STATUSES = ['True', 'False', 'Unknown'];
const GARDENER_CODES = [
  'INFRA_UNAUTHENTICATED', 'INFRA_UNAUTHORIZED', 'INFRA_QUOTA_EXCEEDED', 'INFRA_RATE_LIMITS_EXCEEDED', 'INFRA_DEPENDENCIES',
  'RETRYABLE_INFRA_DEPENDENCIES', 'INFRA_RESOURCES_DEPLETED', 'CLEANUP_CLUSTER_RESOURCES', 'CONFIGURATION_PROBLEM',
  'RETRYABLE_CONFIGURATION_PROBLEM', 'PROBLEMATIC_WEBHOOK',
].map(code => `ERR_${code}`);

/** The length is tested first, so that the pattern never sees a long string. */
function text(maxLength: number = Infinity, pattern?: RegExp, shape: string = ''): FieldCheck {
  return value => {
    if (typeof value !== 'string') return { message: `must be a string, got ${quote(value)}`, hint: 'put it in quotes' };
    const { length } = [...value];
    if (length > maxLength) return { message: `has ${length} characters`, hint: `use at most ${maxLength}` };
    return pattern?.test(value) === false ? { message: `${quote(value)} is not allowed`, hint: `use ${shape}` } : undefined;
  };
}

function oneOf(choices: readonly string[]): FieldCheck {
  return value => typeof value === 'string' && choices.includes(value) ? undefined : {
    message: `${quote(value)} is not allowed`,
    hint: typeof value === 'boolean' ? 'put it in quotes, since YAML reads True and False as booleans' : didYouMean(value, choices),
  };
}

const time: FieldCheck = value => {
  const day = RFC_3339.exec(timeText(value) ?? '')?.[1];
  // Date would move 30 February into March.
  if (day !== undefined && new Date(day).toJSON()?.startsWith(day)) return undefined;
  return { message: `${quote(value)} is no RFC 3339 time`, hint: 'write it like 2026-03-09T08:15:00Z' };
};

const generation: FieldCheck = value => typeof value === 'number' && Number.isInteger(value) && value >= 0
  ? undefined
  : { message: `must be a whole number of 0 or more, got ${quote(value)}`, hint: 'copy metadata.generation' };

const severity: FieldCheck = (value, condition) => {
  if (value === '') return undefined;
  const misplaced = { message: `is set while the status is ${quote(condition.status)}`, hint: 'set a severity only with the status "False"' };
  return oneOf(['Error', 'Warning', 'Info'])(value, condition) ?? (condition.status === 'False' ? undefined : misplaced);
};

const codes: FieldCheck = (value, condition) => Array.isArray(value)
  ? value.map(code => oneOf(GARDENER_CODES)(code, condition)).find(Boolean)
  : { message: `must be a list, got ${quote(value)}`, hint: 'write it like [ERR_CONFIGURATION_PROBLEM]' };

const LOOSE = { type: text(Infinity, /./s, 'a word such as Ready'), status: oneOf(STATUSES), reason: text(), message: text(), lastTransitionTime: time };
const STRICT = {
  ...LOOSE,
  type: text(316, TYPE, 'letters, digits, "-", "_" and ".", with a letter or digit at each end, after an optional prefix such as example.com/'),
  reason: text(1024, REASON, 'one word of letters, digits, "_", "," and ":" that starts with a letter and does not end in "," or ":"'),
  message: text(32768),
  observedGeneration: generation,
};
const BASICS = ['type', 'status', 'lastTransitionTime'];

const DIALECTS = new Map<ConditionDialect, Dialect>([
  [ConditionDialect.KUBERNETES, { required: [...BASICS, 'reason', 'message'], fields: STRICT }],
  [ConditionDialect.GARDENER, {
    required: [...BASICS, 'reason', 'message', 'lastUpdateTime'],
    fields: { ...LOOSE, status: oneOf([...STATUSES, 'Progressing']), lastUpdateTime: time, codes },
  }],
  [ConditionDialect.OPENSHIFT_OPERATOR, { required: BASICS, fields: { ...LOOSE, type: STRICT.type } }],
  [ConditionDialect.MACHINE_API, { required: BASICS, fields: { ...LOOSE, severity } }],
  [ConditionDialect.CROSSPLANE, { required: [...BASICS, 'reason'], fields: { ...LOOSE, observedGeneration: generation } }],
  [ConditionDialect.APPCAT_COMPONENT, { required: [], fields: STRICT }],
]);

/** Everything in a condition that its dialect forbids. A null counts as absent, as it does for the API server. */
export function checkCondition(condition: JsonMap, name: ConditionDialect): ConditionProblem[] {
  const dialect = DIALECTS.get(name);
  if (!dialect) throw new Error(`${quote(name)} is no condition dialect; use ${anyOf([...DIALECTS.keys()])}`);
  const known = Object.keys(dialect.fields);

  return [...new Set([...known, ...Object.keys(condition)])].flatMap(field => {
    const value = at(condition, field) ?? null;
    if (value === null) return dialect.required.includes(field) ? [{ field, message: 'is required', hint: 'add it' }] : [];
    if (!known.includes(field)) return [{ field, message: 'is no field of this dialect', hint: didYouMean(field, known, 'remove it') }];
    const fault = dialect.fields[field](value, condition);
    return fault ? [{ field, ...fault }] : [];
  });
}
