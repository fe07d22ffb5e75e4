import { SchemaNode } from './node';
import { FieldPath } from '../../manifest/field-path';
import { Json } from '../../manifest/json';

/** A schema node with what has been worked out ahead. */
export interface Shape extends SchemaNode {
  properties?: Record<string, Shape>;
  additionalProperties?: Shape;
  items?: Shape;
  allOf?: Shape[];
  /** The names of the properties that have a default. */
  defaulted?: string[];
  /** Whether a list whose items must differ lies at or below it. */
  hasKeyedList?: boolean;
  /** Whether a CEL rule lies at or below it. */
  hasRules?: boolean;
  /** No message may show the value. */
  isSecret?: boolean;
  /** Its keywords as tests. They are made when the first value is checked. */
  constraints?: readonly Constraint[];
  /** What `pattern` asks for, in words. */
  expected?: string;
  /** The words that `pattern` allows, if it is only a choice between words. */
  choices?: string[];
  /** The fields that only other releases have. */
  absentFields?: Record<string, Absence>;
  /** The enum values that only later releases have, each with its first release, such as `Gardener 1.136`. */
  laterValues?: Record<string, string>;
}

/** Why a release lacks a field. */
export interface Absence {
  /** `gated` is like `later`, but the release has the field behind a feature gate that is off. */
  readonly reason: 'later' | 'gated' | 'removed';
  /** The first release that has the field, or that removed it, such as `OpenShift 4.19`. */
  readonly release: string;
}

export type SizeKeyword = `${'min' | 'max'}${'Length' | 'Items' | 'Properties'}`;

/** A keyword that is about one value alone. */
export interface Constraint {
  readonly keyword: 'type' | 'enum' | 'pattern' | 'format' | 'minimum' | 'maximum' | 'multipleOf' | SizeKeyword;
  readonly holds: (value: Json) => boolean;
}

/** A value that breaks a keyword of its shape. For a missing field, the value is the map that lacks it. */
export interface Violation {
  readonly keyword: Constraint['keyword'] | 'required' | 'anyOf' | 'oneOf' | 'not';
  readonly path: FieldPath;
  readonly value: Json;
  readonly shape: Shape;
  /** The missing field. */
  readonly field?: string;
  /** What the value breaks in each branch of an `anyOf` or a `oneOf`. */
  readonly branches?: readonly (readonly Violation[])[];
  /** Inside an `allOf`: the path of the value that has the keyword. Ratcheting looks at that value as a whole. */
  readonly decidedAt?: FieldPath;
}

/** How the server treats one version of one kind. */
export interface Schema {
  readonly shape: Shape;
  /** Whether it is a custom resource. A kind that Go types decode never ratchets. */
  readonly isCustom: boolean;
  /** Its names are not simply DNS subdomains. */
  readonly ownNameRule: boolean;
  /** They may be freer than that. */
  readonly hasFreeNames?: boolean;
  /** Its versions may differ in more than their names. */
  readonly converts: boolean;
  /** Only controllers write the status, so a manifest's own is never stored. */
  readonly dropsStatus: boolean;
  /** The field that the scale subresource reads. */
  readonly replicasPath?: FieldPath;
}

/** The shape of what a step leads to, or undefined where the schema says nothing. */
export function childOf(shape: Shape | undefined, step: string | number): Shape | undefined {
  if (typeof step === 'number') return shape?.items;
  return shape?.properties && Object.hasOwn(shape.properties, step) ? shape.properties[step] : shape?.additionalProperties;
}

/** Why a map has no field of this name, if another release has it. */
export function absenceOf({ absentFields }: Pick<Shape, 'absentFields'>, key: string): Absence | undefined {
  return absentFields && Object.hasOwn(absentFields, key) ? absentFields[key] : undefined;
}
