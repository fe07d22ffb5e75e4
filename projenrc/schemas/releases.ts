import { nodesOf } from './crd';
import { Product, compareReleases } from '../../src/manifest/cluster';
import { SchemaNode } from '../../src/validation/schema/node';
import { productOf } from '../../src/validation/schema/releases';

/** Every supported release of a product, oldest first. */
export function releasesOf({ oldest, newest }: Product): string[] {
  const [major, first] = oldest.split('.').map(Number);
  const [lastMajor, last] = newest.split('.').map(Number);
  if (lastMajor !== major) throw new Error(`the releases from ${oldest} to ${newest} cannot be counted; list them here`);
  return Array.from({ length: last - first + 1 }, (_, index) => `${major}.${first + index}`);
}

/** The releases that changed a schema, oldest first. */
export function changesOf(schema: SchemaNode): string[] {
  const changes = [...new Set(releasesNamedIn(schema))];
  const product = productOf(schema);
  // The oldest release changed nothing, as none comes before it.
  const stray = changes.find(release => !product || releasesOf(product).indexOf(release) < 1);
  if (stray) throw new Error(`a schema of ${product?.title ?? 'no product'} names ${stray}, which is no supported release after the oldest`);
  return changes.sort(compareReleases);
}

function releasesNamedIn(schema: SchemaNode): string[] {
  return [...nodesOf(schema)].flatMap(([, node]) => [
    ...[node['x-since'], node['x-gated-since'], node['x-removed-in']].filter(release => release !== undefined),
    ...Object.values(node['x-values-since'] ?? {}),
    ...Object.keys(node['x-before'] ?? {}),
    ...Object.values(node['x-removed-properties'] ?? {}).filter(field => field['x-removed-in']).flatMap(releasesNamedIn),
  ]);
}
