// Folds the schemas of several releases into one, from which `schemaIn` reads each of them back.
import { mapChildren } from './crd';
import { Product } from '../../src/manifest/cluster';
import { Json, jsonEqual } from '../../src/manifest/json';
import { KeywordChanges, SchemaNode } from '../../src/validation/schema/node';
import { schemaIn } from '../../src/validation/schema/releases';

/** A schema, or one node of it, in one release. */
export interface Snapshot {
  readonly release: string;
  readonly node: SchemaNode;
}

/** The keywords that decide a verdict or a default, apart from a node's children. CEL is the business of rules. */
const DECIDING = [
  'type', 'format', 'nullable', 'default', 'enum', 'pattern', 'minimum', 'maximum', 'minLength', 'maxLength', 'minItems', 'maxItems',
  'minProperties', 'maxProperties', 'required', 'x-kubernetes-int-or-string', 'x-kubernetes-preserve-unknown-fields',
  'x-kubernetes-list-type', 'x-kubernetes-list-map-keys',
] as const;

/**
 * The newest schema, with what the earlier ones did differently. It throws unless each of them can be read back from the result.
 *
 * @param snapshots one for each release, oldest first
 */
export function historyOf(product: Product, snapshots: readonly Snapshot[]): SchemaNode {
  const history: SchemaNode = { ...fold(snapshots), 'x-product': product.name };
  for (const { release, node } of snapshots) {
    if (!jsonEqual(essenceOf(schemaIn(history, release)) as Json, essenceOf(node) as Json)) {
      throw new Error(`the schema of ${product.title} ${release} differs from the others in a way that the release keywords cannot express`);
    }
  }
  return history;
}

function fold(snapshots: readonly Snapshot[]): SchemaNode {
  const newest = snapshots.at(-1)!.node;
  const node = mapChildren(newest, (_, step) => foldChild(snapshots, step));

  const names = new Set(snapshots.flatMap(snapshot => Object.keys(snapshot.node.properties ?? {})));
  const removed = [...names].filter(name => !childOf(newest, name));
  if (removed.length > 0) node['x-removed-properties'] = Object.fromEntries(removed.map(name => [name, foldChild(snapshots, name)]));

  const valuesSince: Record<string, string> = {};
  const before: Record<string, KeywordChanges> = {};
  let known = ownEssenceOf(newest);
  for (let index = snapshots.length - 1; index > 0; index--) {
    const { release, node: newer } = snapshots[index];
    const older = snapshots[index - 1].node;
    for (const value of newer.enum ?? []) {
      if (typeof value === 'string' && older.enum && !older.enum.includes(value)) valuesSince[value] ??= release;
    }
    // A value or a required field that is yet to come needs no second mention.
    const implied = ownEssenceOf({
      ...known,
      enum: known.enum?.filter(value => !Object.hasOwn(valuesSince, value as string)),
      required: known.required?.filter(name => childOf(older, name)),
    });
    const actual = ownEssenceOf(older);
    const changed = DECIDING.filter(keyword => !jsonEqual(implied[keyword] as Json, actual[keyword] as Json));
    if (changed.length > 0) before[release] = Object.fromEntries(changed.map(keyword => [keyword, older[keyword] ?? null]));
    known = actual;
  }
  if (Object.keys(valuesSince).length > 0) node['x-values-since'] = valuesSince;
  if (Object.keys(before).length > 0) node['x-before'] = before;
  return node;
}

function foldChild(parents: readonly Snapshot[], step: string): SchemaNode {
  const having = parents.flatMap(({ release, node }, index) => childOf(node, step) ? [{ release, node: childOf(node, step)!, index }] : []);
  const next = parents[having.at(-1)!.index + 1];
  return { ...fold(having), ...(having[0].index > 0 && { 'x-since': having[0].release }), ...(next && { 'x-removed-in': next.release }) };
}

function childOf(node: SchemaNode, step: string): SchemaNode | undefined {
  return step === '[]' ? node.items : step === '*' ? node.additionalProperties : node.properties?.[step];
}

/** A schema without whatever two schemas that give the same verdicts may differ in. */
function essenceOf(node: SchemaNode): SchemaNode {
  const { properties, items, additionalProperties } = node;
  const children = Object.entries({ properties, items, additionalProperties }).filter(([, child]) => child && Object.keys(child).length > 0);
  return mapChildren({ ...ownEssenceOf(node), ...Object.fromEntries(children) }, essenceOf);
}

function ownEssenceOf(node: SchemaNode): SchemaNode {
  const own: SchemaNode = {
    ...node,
    'enum': node.enum && [...node.enum].sort(),
    'required': node.required?.length ? [...node.required].sort() : undefined,
    'x-kubernetes-list-type': node['x-kubernetes-list-type'] === 'atomic' ? undefined : node['x-kubernetes-list-type'],
  };
  return Object.fromEntries(DECIDING.filter(keyword => own[keyword] !== undefined).map(keyword => [keyword, own[keyword]]));
}
