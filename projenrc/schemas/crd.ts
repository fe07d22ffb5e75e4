import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { AGGREGATED } from '../../src/validation/schema/load';
import { SchemaNode } from '../../src/validation/schema/node';

export { mapChildren } from '../../src/validation/schema/node';

export const ROOT = join(__dirname, '..', '..');
export const SCHEMAS_DIR = join(ROOT, 'schemas');

export interface CrdVersion {
  name: string;
  served: boolean;
  storage: boolean;
  deprecated?: boolean;
  subresources?: object;
  schema: { openAPIV3Schema: SchemaNode };
}

export interface Crd {
  apiVersion: string;
  kind: string;
  metadata: { name: string; annotations?: Record<string, string> };
  spec: { group: string; names: { kind: string; plural: string }; scope: string; versions: CrdVersion[] };
}

export function crdOf(spec: Crd['spec'], annotations?: Record<string, string>): Crd {
  const metadata = { name: `${spec.names.plural}.${spec.group}`, annotations };
  return { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition', metadata, spec };
}

export function isAggregated(crd: Crd): boolean {
  return crd.metadata.annotations?.[AGGREGATED] === 'true';
}

export function fileOf(crd: Crd): string {
  return join(SCHEMAS_DIR, `${crd.metadata.name}.json`);
}

/** Every kind in `schemas/`, by name. */
export function readCrds(): Crd[] {
  const files = existsSync(SCHEMAS_DIR) ? readdirSync(SCHEMAS_DIR).filter(file => file.endsWith('.json')) : [];
  return files.sort().map(file => JSON.parse(readFileSync(join(SCHEMAS_DIR, file), 'utf8')));
}

/** A copy of a CRD with another schema in each version. */
export function mapSchemas(crd: Crd, change: (schema: SchemaNode, version: CrdVersion) => SchemaNode): Crd {
  const versions = crd.spec.versions.map(version => ({ ...version, schema: { openAPIV3Schema: change(version.schema.openAPIV3Schema, version) } }));
  return { ...crd, spec: { ...crd.spec, versions } };
}

/** Every node of a schema, with the steps that lead to it. */
export function* nodesOf(node: SchemaNode, path: readonly string[] = []): Generator<[readonly string[], SchemaNode]> {
  yield [path, node];
  for (const [name, child] of Object.entries(node.properties ?? {})) yield* nodesOf(child, [...path, name]);
  if (node.additionalProperties) yield* nodesOf(node.additionalProperties, [...path, '*']);
  if (node.items) yield* nodesOf(node.items, [...path, '[]']);
}

export const STRING: SchemaNode = { type: 'string' };
export const BOOLEAN: SchemaNode = { type: 'boolean' };
export const STRING_MAP: SchemaNode = { type: 'object', additionalProperties: STRING };
export const ANY_JSON: SchemaNode = { 'x-kubernetes-preserve-unknown-fields': true };

export function struct(properties: Record<string, SchemaNode>, required?: string[]): SchemaNode {
  return { type: 'object', required, properties };
}

export function strings(...names: string[]): Record<string, SchemaNode> {
  return Object.fromEntries(names.map(name => [name, STRING]));
}

export function listOf(items: SchemaNode): SchemaNode {
  return { type: 'array', items };
}

export function oneOf(...values: string[]): SchemaNode {
  return { type: 'string', enum: values };
}
