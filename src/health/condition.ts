import { Json, at, isMap, listAt, numberAt, stringAt } from '../manifest/json';

/** The values of a condition's `status`. */
export class ConditionStatus {
  /** The condition holds. */
  public static readonly TRUE: string = 'True';

  /** The condition does not hold. */
  public static readonly FALSE: string = 'False';

  /** The controller cannot tell. */
  public static readonly UNKNOWN: string = 'Unknown';

  /** Gardener only: the check fails, but is still within its grace period. It has nothing to do with the type `Progressing`. */
  public static readonly PROGRESSING: string = 'Progressing';

  private constructor() {}
}

/** One entry of a list of conditions, in any dialect. Every field is optional, because AppCat's component lists require none. */
export interface Condition {
  /**
   * What the condition is about, such as `Ready`. Each family's `ConditionType` names its own.
   *
   * @default - the entry has none
   */
  readonly type?: string;

  /**
   * Whether it holds: one of `ConditionStatus`.
   *
   * @default - the entry has none
   */
  readonly status?: string;

  /**
   * Why, in one word. Each family's `ConditionReason` names its own.
   *
   * @default - the entry has none
   */
  readonly reason?: string;

  /**
   * Why, for a person.
   *
   * @default - the entry has none
   */
  readonly message?: string;

  /**
   * When the status last changed, in RFC 3339.
   *
   * @default - the entry has none
   */
  readonly lastTransitionTime?: string;

  /**
   * When Gardener last changed anything in the entry, in RFC 3339.
   *
   * @default - the entry has none
   */
  readonly lastUpdateTime?: string;

  /**
   * The `metadata.generation` that the entry describes.
   *
   * @default - the entry has none
   */
  readonly observedGeneration?: number;

  /**
   * How serious the Machine API takes a False status to be: `Error`, `Warning` or `Info`.
   *
   * @default - the entry has none
   */
  readonly severity?: string;

  /**
   * Gardener's error codes, such as `ERR_INFRA_QUOTA_EXCEEDED`.
   *
   * @default - the entry has none
   */
  readonly codes?: string[];
}

/** The conditions in the list at a path. */
export function conditionsAt(object: Json, path: readonly string[]): Condition[] {
  return listAt(object, ...path).filter(isMap).map(readCondition);
}

/** A field of the wrong type reads as absent. */
export function readCondition(entry: Json): Condition {
  const fields: Condition = {
    type: stringAt(entry, 'type'),
    status: stringAt(entry, 'status'),
    reason: stringAt(entry, 'reason'),
    message: stringAt(entry, 'message'),
    lastTransitionTime: timeText(at(entry, 'lastTransitionTime')),
    lastUpdateTime: timeText(at(entry, 'lastUpdateTime')),
    observedGeneration: numberAt(entry, 'observedGeneration'),
    severity: stringAt(entry, 'severity'),
    codes: Array.isArray(at(entry, 'codes')) ? listAt(entry, 'codes').filter(code => typeof code === 'string') : undefined,
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

/** Kubernetes clients and YAML parsers often hand over a time as a Date. */
export function timeText(value: unknown): string | undefined {
  if (value instanceof Date) return value.toJSON()?.replace('.000Z', 'Z');
  return typeof value === 'string' ? value : undefined;
}
