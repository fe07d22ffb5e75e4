// ranges.json holds what derive-releases.ts found, so that schemas/ can be written without clones of upstream.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Crd, mapChildren, mapSchemas, nodesOf } from './crd';
import { GARDENER, OPENSHIFT, Product } from '../../src/manifest/cluster';
import { SchemaNode } from '../../src/validation/schema/node';

export const RELEASE_DATA = join(__dirname, 'ranges.json');

/** The release keywords of one schema, by the path of their node, such as `spec.taints.[].key`. */
export type Ranges = Record<string, SchemaNode>;

export interface ReleaseData {
  /** For each repository, the commit that was read for each release. */
  readonly commits: Record<string, Record<string, string>>;
  /** By the name of a schema. A schema that is the same in all releases is left out. */
  readonly schemas: Record<string, Ranges>;
}

const KEYWORDS = ['x-since', 'x-values-since', 'x-before', 'x-removed-properties'] as const;

export function readReleaseData(): ReleaseData {
  return JSON.parse(readFileSync(RELEASE_DATA, 'utf8'));
}

function productOfGroup(group: string): Product | undefined {
  return group.endsWith('.openshift.io') ? OPENSHIFT : group.endsWith('.gardener.cloud') ? GARDENER : undefined;
}

export function nameOfSchema(crd: Crd, version: string): string {
  return `${crd.metadata.name}/${version}`;
}

export function rangesOf(history: SchemaNode): Ranges {
  return Object.fromEntries([...nodesOf(history)].flatMap(([path, node]) => {
    const keywords = KEYWORDS.filter(keyword => node[keyword] !== undefined);
    return keywords.length > 0 ? [[path.join('.'), Object.fromEntries(keywords.map(keyword => [keyword, node[keyword]]))]] : [];
  }));
}

/** A CRD whose schemas name their product, and hold the ranges that were derived for them. */
export function withReleases(crd: Crd): Crd {
  const product = productOfGroup(crd.spec.group);
  return product ? mapSchemas(crd, (schema, version) => withRanges(schema, nameOfSchema(crd, version.name), product)) : crd;
}

function withRanges(schema: SchemaNode, name: string, product: Product): SchemaNode {
  const unused = new Map(Object.entries(readReleaseData().schemas[name] ?? {}));

  function annotate(node: SchemaNode, steps: readonly string[]): SchemaNode {
    const ranges = unused.get(steps.join('.'));
    unused.delete(steps.join('.'));
    const removed = ranges?.['x-removed-properties'] && { ...node['x-removed-properties'], ...ranges['x-removed-properties'] };
    return { ...mapChildren(node, (child, step) => annotate(child, [...steps, step])), ...ranges, ...(removed && { 'x-removed-properties': removed }) };
  }

  const annotated = annotate(schema, []);
  if (unused.size > 0) throw new Error(`${name} has no ${[...unused.keys()].join(', ')}; run \`npx projen schemas:releases\``);
  return { 'x-product': product.name, ...annotated };
}
