import { createHash } from 'node:crypto';
import { Crd, crdOf, mapChildren, mapSchemas } from './crd';
import { jsonEqual } from '../../src/manifest/json';
import { SchemaNode } from '../../src/validation/schema/node';

/** The keywords that the schema layer implements, in the order in which they are written. */
const FACTS: readonly (keyof SchemaNode)[] = [
  'type', 'format', 'nullable', 'default', 'enum', 'pattern', 'minimum', 'maximum', 'minLength', 'maxLength', 'minItems', 'maxItems',
  'minProperties', 'maxProperties', 'anyOf', 'x-kubernetes-int-or-string', 'x-kubernetes-preserve-unknown-fields', 'x-kubernetes-map-type',
  'x-kubernetes-list-type', 'x-kubernetes-list-map-keys', 'x-cel-digests', 'required', 'properties', 'additionalProperties', 'items',
];
const PROSE = ['description', 'title', 'example', 'externalDocs'];
const CEL = 'x-kubernetes-validations';

/** A CRD without upstream's text: no descriptions, no printer columns, and a digest in place of each CEL rule. */
export function factsOf(upstream: Crd): Crd {
  const { group, names: { kind, plural }, scope } = upstream.spec;
  const versions = upstream.spec.versions.map(({ name, served, storage, deprecated, subresources, schema }) => (
    { name, served, storage, deprecated, subresources, schema }
  ));
  return mapSchemas(crdOf({ group, names: { kind, plural }, scope, versions }), schema => nodeFacts(schema, kind));
}

function nodeFacts(upstream: SchemaNode & { [CEL]?: { rule: string }[] }, where: string): SchemaNode {
  const node = { ...upstream, 'x-cel-digests': upstream[CEL]?.map(({ rule }) => digestOf(rule)) };
  // Dropping a keyword would make the validator accept what the cluster refuses.
  const known = [...FACTS, ...PROSE, CEL].filter(keyword => keyword !== 'anyOf' || node['x-kubernetes-int-or-string']);
  const unknown = Object.keys(node).find(keyword => !known.includes(keyword));
  if (unknown) throw new Error(`${where} uses the keyword ${unknown}, which the schema layer does not implement`);

  const facts = Object.fromEntries(FACTS.filter(keyword => node[keyword] !== undefined).map(keyword => [keyword, node[keyword]]));
  return mapChildren(facts, (child, step) => nodeFacts(child, `${where}.${step}`));
}

function digestOf(rule: string): string {
  return createHash('sha256').update(rule.replace(/\s+/g, ' ').trim()).digest('hex').slice(0, 12);
}

/** Carries over the versions, fields and enum values that `before` had and `now` lacks, so that the L1 classes keep them. */
export function withRemovals(now: Crd, before: Crd | undefined): Crd {
  if (!before) return now;
  const versionIn = (crd: Crd, name: string) => crd.spec.versions.find(version => version.name === name);
  const merged = mapSchemas(now, (schema, { name }) => nodeWithRemovals(schema, versionIn(before, name)?.schema.openAPIV3Schema));

  // The order stays too, because the first version's class is the one without a suffix.
  const known = before.spec.versions.map(version => versionIn(merged, version.name) ?? { ...version, served: false, storage: false });
  const added = merged.spec.versions.filter(version => !versionIn(before, version.name));
  return { ...merged, spec: { ...merged.spec, versions: [...known, ...added] } };
}

function nodeWithRemovals(now: SchemaNode, before: SchemaNode | undefined): SchemaNode {
  if (!before) return now;
  const fields: Record<string, SchemaNode | undefined> = { ...before['x-removed-properties'], ...before.properties };
  const children = { ...fields, '[]': before.items, '*': before.additionalProperties } as typeof fields;
  const node = mapChildren(now, (child, step) => nodeWithRemovals(child, children[step]));

  const goneFields = Object.entries(fields).filter(([name]) => !now.properties?.[name]);
  if (goneFields.length > 0) node['x-removed-properties'] = { ...Object.fromEntries(goneFields), ...now['x-removed-properties'] } as Record<string, SchemaNode>;
  const values = [...before['x-removed-values'] ?? [], ...before.enum ?? []];
  const goneValues = values.filter(value => !now.enum?.some(kept => jsonEqual(kept, value)));
  if (goneValues.length > 0) node['x-removed-values'] = goneValues;
  return node;
}

/** A schema as the L1 classes see it: with all that upstream ever had. */
export function withRemovalsRestored(node: SchemaNode): SchemaNode {
  const { 'x-removed-properties': fields, 'x-removed-values': values, ...restored } = node;
  if (fields) restored.properties = { ...node.properties, ...fields };
  if (values) restored.enum = [...node.enum ?? [], ...values];
  return mapChildren(restored, withRemovalsRestored);
}
