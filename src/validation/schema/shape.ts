import { SchemaNode } from './node';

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
  readonly validate: { (object: unknown): boolean; errors?: Violation[] | null };
}

/** The shape of what a step leads to, or undefined where the schema says nothing. */
export function childOf(shape: Shape | undefined, step: string | number): Shape | undefined {
  if (typeof step === 'number') return shape?.items;
  return shape?.properties && Object.hasOwn(shape.properties, step) ? shape.properties[step] : shape?.additionalProperties;
}
