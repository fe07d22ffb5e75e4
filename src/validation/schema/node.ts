import { Json } from '../../manifest/json';

/** One node of a structural schema, as the files in `schemas/` hold it. docs/schemas.md explains the keywords of our own. */
export interface SchemaNode {
  'type'?: 'object' | 'array' | 'string' | 'integer' | 'number' | 'boolean';
  'format'?: string;
  'nullable'?: boolean;
  'default'?: Json;
  'enum'?: Json[];
  'pattern'?: string;
  'minimum'?: number;
  'maximum'?: number;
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
  'anyOf'?: SchemaNode[];
  'x-kubernetes-int-or-string'?: boolean;
  'x-kubernetes-preserve-unknown-fields'?: boolean;
  'x-kubernetes-map-type'?: string;
  'x-kubernetes-list-type'?: string;
  'x-kubernetes-list-map-keys'?: string[];
  'x-cel-digests'?: string[];
  'x-removed-properties'?: Record<string, SchemaNode>;
  'x-removed-values'?: Json[];
  'x-unknown-field-hints'?: Record<string, string>;
}
