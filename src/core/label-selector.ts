/** How a requirement compares a label. */
export enum LabelOperator {
  /** The label has one of the values. */
  IN = 'In',

  /** The label is absent, or has none of the values. */
  NOT_IN = 'NotIn',

  /** The label is present. */
  EXISTS = 'Exists',

  /** The label is absent. */
  DOES_NOT_EXIST = 'DoesNotExist',
}

/** One condition on one label. */
export interface LabelRequirement {
  /** The label's key. */
  readonly key: string;

  /** The comparison. */
  readonly operator: LabelOperator;

  /**
   * The values, for `IN` and `NOT_IN`.
   *
   * @default - none
   */
  readonly values?: string[];
}

/** Selects the objects whose labels meet every condition. */
export interface LabelSelector {
  /**
   * Labels that must have exactly these values.
   *
   * @default - none
   */
  readonly matchLabels?: { [key: string]: string };

  /**
   * Further conditions.
   *
   * @default - none
   */
  readonly matchExpressions?: LabelRequirement[];
}
