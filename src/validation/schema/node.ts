import type { Product } from '../../manifest/cluster';
import { Json } from '../../manifest/json';

/** One of a CRD's `x-kubernetes-validations`. */
export interface CelRule {
  readonly rule: string;
  readonly message?: string;
  readonly messageExpression?: string;
  readonly fieldPath?: string;
  readonly optionalOldSelf?: boolean;
}

/** One node of a schema, as a CRD or a file in `schemas/` holds it. docs/schemas.md explains the keywords of our own. */
export interface SchemaNode {
  'type'?: 'object' | 'array' | 'string' | 'integer' | 'number' | 'boolean';
  'format'?: string;
  'nullable'?: boolean;
  'default'?: Json;
  'enum'?: Json[];
  'pattern'?: string;
  'minimum'?: number;
  'maximum'?: number;
  'exclusiveMinimum'?: boolean;
  'exclusiveMaximum'?: boolean;
  'multipleOf'?: number;
  'minLength'?: number;
  'maxLength'?: number;
  'minItems'?: number;
  'maxItems'?: number;
  'minProperties'?: number;
  'maxProperties'?: number;
  'required'?: string[];
  'properties'?: Record<string, SchemaNode>;
  'additionalProperties'?: SchemaNode;
  'items'?: SchemaNode;
  'allOf'?: SchemaNode[];
  'anyOf'?: SchemaNode[];
  'oneOf'?: SchemaNode[];
  'not'?: SchemaNode;
  '$ref'?: string;
  'x-kubernetes-embedded-resource'?: boolean;
  'x-kubernetes-validations'?: CelRule[];
  'x-kubernetes-int-or-string'?: boolean;
  'x-kubernetes-preserve-unknown-fields'?: boolean;
  'x-kubernetes-map-type'?: string;
  'x-kubernetes-list-type'?: string;
  'x-kubernetes-list-map-keys'?: string[];
  'x-cel-digests'?: string[];
  'x-removed-properties'?: Record<string, SchemaNode>;
  'x-removed-values'?: Json[];
  'x-unknown-field-hints'?: Record<string, string>;
  'x-product'?: Product['name'];
  'x-since'?: string;
  'x-gated-since'?: string;
  'x-removed-in'?: string;
  'x-values-since'?: Record<string, string>;
  'x-before'?: Record<string, KeywordChanges>;
}

/** Keywords that take the place of a node's own. Null takes a keyword away. */
export type KeywordChanges = { [Keyword in keyof SchemaNode]?: SchemaNode[Keyword] | null };

/** A copy of a node with other children. The step to a list's items is `[]`, and to a map's values `*`. */
export function mapChildren(node: SchemaNode, change: (child: SchemaNode, step: string) => SchemaNode): SchemaNode {
  const copy = { ...node };
  if (node.properties) copy.properties = Object.fromEntries(Object.entries(node.properties).map(([name, child]) => [name, change(child, name)]));
  if (typeof node.additionalProperties === 'object') copy.additionalProperties = change(node.additionalProperties, '*');
  if (node.items) copy.items = change(node.items, '[]');
  return copy;
}
