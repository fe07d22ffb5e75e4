import { ANY_JSON, BOOLEAN, STRING, STRING_MAP, listOf, mapChildren, strings, struct } from './crd';
import { PATTERNS, choicesOf } from './patterns';
import { zeroOf } from '../../src/validation/go-json/go-type';
import { FORMATS } from '../../src/validation/schema/formats';
import { SchemaNode } from '../../src/validation/schema/node';
import { Shape } from '../../src/validation/schema/shape';

const TIME: SchemaNode = { type: 'string', format: 'go-time' };
const INTEGER: SchemaNode = { type: 'integer' };

/** The fields of Kubernetes' ObjectMeta, which a CRD leaves unsaid. */
const OBJECT_META: Record<string, SchemaNode> = {
  ...strings('name', 'generateName', 'namespace', 'selfLink', 'uid', 'resourceVersion'),
  generation: INTEGER,
  creationTimestamp: TIME,
  deletionTimestamp: TIME,
  deletionGracePeriodSeconds: INTEGER,
  labels: STRING_MAP,
  annotations: STRING_MAP,
  ownerReferences: listOf(struct({ ...strings('apiVersion', 'kind', 'name', 'uid'), controller: BOOLEAN, blockOwnerDeletion: BOOLEAN })),
  finalizers: listOf(STRING),
  managedFields: listOf(ANY_JSON),
};

/** The schema of one version, as the schema layer walks it. */
export function shapeOf(schema: SchemaNode, aggregated: boolean): Shape {
  const { metadata, status, ...fields } = schema.properties!;
  // A manifest's status is dropped and a stored one is the controller's business, so neither is looked into.
  const root = prepare({ ...schema, properties: { ...strings('apiVersion', 'kind'), ...fields, ...(status && { status: ANY_JSON }) } }, aggregated);
  root.properties!.metadata = prepare(struct({ ...OBJECT_META, ...metadata?.properties }), true);
  return root;
}

/** @param go whether a Go type decodes the value, which reads a null in a list or a map as the empty value */
function prepare(schema: SchemaNode, go: boolean): Shape {
  const { 'anyOf': _implied, 'x-cel-digests': _digests, 'x-kubernetes-map-type': _merging, ...node } = schema;
  const shape: Shape = mapChildren(node, child => prepare(child, go));
  const item = shape.items ?? shape.additionalProperties;
  if (go && item?.type) item.default = zeroOf(item);
  const namesWhere = (holds: (child: Shape) => boolean) => {
    const names = Object.entries(shape.properties ?? {}).filter(([, child]) => holds(child)).map(([name]) => name);
    return names.length > 0 ? names : undefined;
  };

  if (shape.type === 'integer' || shape['x-kubernetes-int-or-string']) shape.format = 'int64';
  if (shape.format && !FORMATS[shape.format]) throw new Error(`add the format ${shape.format} to src/validation/schema/formats.ts`);
  if (shape.additionalProperties && hasKeyedList(shape.additionalProperties)) throw new Error('a keyed list in a map\'s values is not implemented');
  if (node.pattern) {
    shape.choices = choicesOf(node.pattern);
    shape.expected = shape.choices ? undefined : PATTERNS[node.pattern]?.expected ?? `a string that matches ${node.pattern}`;
    shape.pattern = PATTERNS[node.pattern]?.equivalent ?? node.pattern;
  }
  return { ...shape, defaulted: namesWhere(child => child.default !== undefined), keyed: namesWhere(hasKeyedList) };
}

function hasKeyedList(shape: Shape): boolean {
  return ['map', 'set'].includes(shape['x-kubernetes-list-type'] ?? '') || Boolean(shape.keyed ?? shape.items?.keyed);
}
