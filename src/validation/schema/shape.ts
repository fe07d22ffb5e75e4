import { SchemaNode } from './node';
import type { Product } from '../../manifest/cluster';

/** A schema node with what the build has worked out ahead (projenrc/schemas/shape.ts). */
export interface Shape extends SchemaNode {
  properties?: Record<string, Shape>;
  additionalProperties?: Shape;
  items?: Shape;
  /** The names of the properties that have a default. */
  defaulted?: string[];
  /** The names of the properties at or below which lies a list whose items must differ. */
  keyed?: string[];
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

/** One of Ajv's errors, as far as it is read here. */
export interface Violation {
  readonly instancePath: string;
  readonly keyword: string;
  readonly params: { readonly missingProperty?: string; readonly limit?: number };
}

/** One version of one kind, as the build compiles it to `lib/validators`. */
export interface Validator {
  readonly shape: Shape;
  /** An aggregated API server serves the kind: it converts between versions, has its own rule for names, and never ratchets. */
  readonly aggregated: boolean;
  /** The product whose releases the schema follows, if it differs between them. */
  readonly product?: Product;
  /** The releases that changed the schema, oldest first. The schema before each has a validator of its own. */
  readonly changes: readonly string[];
  readonly validate: { (object: unknown): boolean; errors?: Violation[] | null };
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
