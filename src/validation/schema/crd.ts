import { TYPES } from './checker';
import type { GivenKind } from './given';
import { SchemaNode, mapChildren } from './node';
import { ANY_VALUE, shapeOf } from './prepare';
import { Schema } from './shape';
import { Definition, DefinitionReader, FLAG, MAP, NAME, TEXT, oneOf } from './well-formed';
import { FieldPath } from '../../manifest/field-path';
import { quote } from '../wording';

/** The kind that a CustomResourceDefinition defines. Throws an `InputError` if it is malformed. */
export function kindOfCrd(definition: Definition): GivenKind {
  const crd = new DefinitionReader(definition, 'CRD');
  crd.required(oneOf('apiextensions.k8s.io/v1'), 'apiVersion');
  if (!crd.optional(MAP, 'spec', 'names')) crd.refuse(['spec', 'names'], 'is missing; if this is a patch, pass in only the whole CRDs');
  const names = { group: crd.required(NAME, 'spec', 'group'), kind: crd.required(NAME, 'spec', 'names', 'kind') };
  const plural = crd.required(NAME, 'spec', 'names', 'plural');
  const namespaced = crd.required(oneOf('Namespaced', 'Cluster'), 'spec', 'scope') === 'Namespaced';
  const converts = crd.optional(TEXT, 'spec', 'conversion', 'strategy') === 'Webhook';
  const keepsAll = crd.optional(FLAG, 'spec', 'preserveUnknownFields');
  const versions = crd.itemsOf('spec', 'versions');
  if (versions.length === 0) crd.refuse(['spec', 'versions'], 'must list at least one version');

  const { whole } = definition;
  let complete: GivenKind | undefined;
  const schemas = new Map<string, () => Schema>();
  for (const version of versions) {
    const name = crd.required(NAME, ...version, 'name');
    const root = [...version, 'schema', 'openAPIV3Schema'];
    // A CRD from before Kubernetes 1.22 can still be stored with no schema, and with pruning off.
    const node = keepsAll ? opened(crd.optional(MAP, ...root) ? crd.schema(...root) : {}) : crd.schema(...root);
    const dropsStatus = crd.optional(MAP, ...version, 'subresources', 'status') !== undefined;
    const replicasPath = crd.optional(TEXT, ...version, 'subresources', 'scale', 'specReplicasPath')?.split('.').slice(1);
    if (!keepsAll) checkStructure(crd, node, root);
    let schema: Schema | undefined;
    const prepare = (): Schema => whole
      ? (complete ??= kindOfCrd(whole())).schemas.get(name)!()
      : { shape: shapeOf(node, false), isCustom: true, ownNameRule: false, converts, dropsStatus, replicasPath };
    if (crd.optional(FLAG, ...version, 'served')) schemas.set(name, () => schema ??= prepare());
  }
  return { kind: { ...names, plural, namespaced, versions: [...schemas.keys()] }, isCustom: true, schemas, isComplete: true };
}

function opened(node: SchemaNode): SchemaNode {
  return { ...mapChildren(node, opened), ...ANY_VALUE };
}

/** The server takes only a structural schema, in which every field states its type. Any other would pass whatever it leaves unsaid. */
function checkStructure(crd: DefinitionReader, node: SchemaNode, path: FieldPath): void {
  if (node.$ref) crd.refuse([...path, '$ref'], 'is not allowed in a CRD');
  if (!node.type && !node['x-kubernetes-preserve-unknown-fields'] && !node['x-kubernetes-int-or-string']) crd.refuse(path, 'must have a type');
  if (node.type === 'array' && !node.items) crd.refuse(path, 'must have items');
  if (node.type && node.default !== undefined && !TYPES[node.type](node.default)) {
    crd.refuse([...path, 'default'], `must be of the type ${node.type}, got ${quote(node.default)}`);
  }
  for (const name in node.properties) checkStructure(crd, node.properties[name], [...path, 'properties', name]);
  for (const keyword of ['items', 'additionalProperties'] as const) {
    if (typeof node[keyword] === 'object') checkStructure(crd, node[keyword], [...path, keyword]);
  }
}
