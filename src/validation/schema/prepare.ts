// Turns the schema of one version of a custom resource into the shape that the schema layer walks.
import { formatNamed } from './formats';
import { PATTERNS, choicesOf } from './known-patterns';
import { SchemaNode, mapChildren } from './node';
import { Shape } from './shape';
import { zeroOf } from '../go-json/go-type';

export const ANY_VALUE: SchemaNode = { 'x-kubernetes-preserve-unknown-fields': true };

const STRING: SchemaNode = { type: 'string' };
const BOOLEAN: SchemaNode = { type: 'boolean' };
const INTEGER: SchemaNode = { type: 'integer' };
const TIME: SchemaNode = { type: 'string', format: 'go-time' };
const STRING_MAP: SchemaNode = { type: 'object', additionalProperties: STRING };
const OWNER: SchemaNode = {
  type: 'object',
  properties: { apiVersion: STRING, kind: STRING, name: STRING, uid: STRING, controller: BOOLEAN, blockOwnerDeletion: BOOLEAN },
};

/** The fields of Kubernetes' ObjectMeta, which a CRD leaves unsaid. */
const OBJECT_META: Record<string, SchemaNode> = {
  name: STRING,
  generateName: STRING,
  namespace: STRING,
  selfLink: STRING,
  uid: STRING,
  resourceVersion: STRING,
  generation: INTEGER,
  creationTimestamp: TIME,
  deletionTimestamp: TIME,
  deletionGracePeriodSeconds: INTEGER,
  labels: STRING_MAP,
  annotations: STRING_MAP,
  ownerReferences: { type: 'array', items: OWNER },
  finalizers: { type: 'array', items: STRING },
  managedFields: { type: 'array', items: ANY_VALUE },
};

/** @param go whether Go types decode the object. They read a null in a list or a map as the empty value. */
export function shapeOf(schema: SchemaNode, go: boolean): Shape {
  return withObjectFields(prepare(schema, go), schema);
}

/** Adds what every Kubernetes object has. The schema may narrow the fields of `metadata`, but cannot add to them. */
function withObjectFields(shape: Shape, schema: SchemaNode): Shape {
  const { properties: narrowed = {}, required, 'x-kubernetes-validations': rules } = schema.properties?.metadata ?? {};
  const fields = Object.entries(OBJECT_META).map(([name, field]) => [name, { ...field, ...narrowed[name] }]);
  const metadata = prepare({ 'type': 'object', 'properties': Object.fromEntries(fields), required, 'x-kubernetes-validations': rules }, true);
  const { metadata: _replaced, ...own } = shape.properties ?? {};
  return indexed({ ...shape, properties: { apiVersion: { ...STRING }, kind: { ...STRING }, ...own, metadata } });
}

function prepare(schema: SchemaNode, go: boolean): Shape {
  const { 'additionalProperties': values, 'x-kubernetes-preserve-unknown-fields': isOpen, 'x-kubernetes-int-or-string': isIntOrString } = schema;
  const node = { ...schema };
  if (typeof values === 'boolean') node.additionalProperties = values ? { ...ANY_VALUE, nullable: true } : undefined;
  if (isOpen && node.items) node.items = { ...node.items, ...ANY_VALUE };

  const shape: Shape = mapChildren(node, child => prepare(child, go));
  const item = shape.items ?? shape.additionalProperties;
  if (go && item?.type) item.default = zeroOf(item);
  // The server ignores `int32`, and every format that it does not know.
  shape.format = shape.type === 'integer' || isIntOrString ? 'int64' : formatNamed(go && node.format === 'byte' ? 'go-bytes' : node.format);

  for (const keyword of ['allOf', 'anyOf', 'oneOf'] as const) {
    if (node[keyword]) shape[keyword] = node[keyword].map(branch => prepare(branch, false));
  }
  if (node.not) shape.not = prepare(node.not, false);
  if (isIntOrString && node.anyOf?.every(branch => Object.keys(branch).join() === 'type')) shape.anyOf = undefined;

  if (node.pattern) {
    const note = Object.hasOwn(PATTERNS, node.pattern) ? PATTERNS[node.pattern] : undefined;
    shape.choices = choicesOf(node.pattern);
    shape.expected = shape.choices ? undefined : note?.expected ?? `a string that matches ${node.pattern}`;
  }
  if (!node['x-kubernetes-embedded-resource']) return indexed(shape);
  return withObjectFields({ ...shape, required: [...new Set(['apiVersion', 'kind', ...shape.required ?? []])] }, node);
}

/** Notes where the defaults, the keyed lists and the CEL rules are, so that no walk has to search for them. */
export function indexed(shape: Shape): Shape {
  const children = [...Object.values(shape.properties ?? {}), ...[shape.items, shape.additionalProperties].filter(child => child !== undefined)];
  shape.defaulted = Object.keys(shape.properties ?? {}).filter(name => (shape.properties![name].default ?? null) !== null);
  shape.hasKeyedList = ['map', 'set'].includes(shape['x-kubernetes-list-type'] ?? '') || children.some(child => child.hasKeyedList);
  shape.hasRules = Boolean(shape['x-kubernetes-validations']?.length) || [...children, ...shape.allOf ?? []].some(child => child.hasRules);
  return shape;
}
