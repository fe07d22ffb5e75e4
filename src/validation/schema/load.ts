// The schemas of our own kinds, from the package's `schemas/` folder.
import { SchemaNode } from './node';
import { ANY_VALUE, shapeOf } from './prepare';
import { productOf, schemaIn } from './releases';
import { Schema } from './shape';
import type { ClusterContext, Product } from '../../manifest/cluster';
import { Kind } from '../../manifest/kind';

/** Marks a kind that an aggregated API server serves: it is written as a CRD here, but no cluster holds it as one. */
export const AGGREGATED = 'cdk8s-platform/aggregated';

interface CrdFile {
  readonly metadata: { readonly annotations?: Record<string, string> };
  readonly spec: { readonly versions: readonly { readonly name: string; readonly schema: { readonly openAPIV3Schema: SchemaNode } }[] };
}

interface Loaded {
  readonly node: SchemaNode;
  readonly product?: Product;
  readonly aggregated: boolean;
  readonly byRelease: Map<string | undefined, Schema>;
}

const loaded = new WeakMap<Kind, Map<string, Loaded>>();

/** The schema of a served version, as the cluster's release has it. The file is read when its kind first appears. */
export function ownSchema(kind: Kind, version: string, cluster: ClusterContext): Schema {
  if (!loaded.has(kind)) loaded.set(kind, read(kind));
  const { node, product, aggregated, byRelease } = loaded.get(kind)!.get(version)!;
  const release = product && cluster.release(product);
  let schema = byRelease.get(release);
  if (!schema) {
    const shape = shapeOf(release ? schemaIn(node, release) : node, aggregated);
    byRelease.set(release, schema = { shape, isCustom: !aggregated, ownNameRule: aggregated, converts: aggregated, dropsStatus: true });
  }
  return schema;
}

function read({ plural, group }: Kind): Map<string, Loaded> {
  const { metadata, spec }: CrdFile = require(`#schemas/${plural}.${group}`); // eslint-disable-line @typescript-eslint/no-require-imports
  const aggregated = metadata.annotations?.[AGGREGATED] !== undefined;
  return new Map(spec.versions.map(({ name, schema: { openAPIV3Schema: root } }) => {
    // A manifest's status is dropped and a stored one is the controller's business, so neither is looked into.
    const node = root.properties?.status ? { ...root, properties: { ...root.properties, status: ANY_VALUE } } : root;
    return [name, { node, product: productOf(root), aggregated, byRelease: new Map() }];
  }));
}
