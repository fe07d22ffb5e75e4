import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ClusterContext, OPENSHIFT } from '../../../manifest/cluster';
import { JsonMap } from '../../../manifest/json';
import { Decoded, decodeGo } from '../../../validation/go-json/decode';
import { SchemaNode } from '../../../validation/schema/node';
import { schemaIn } from '../../../validation/schema/releases';
import type { ProviderKind } from '../provider-kinds';

const schemas = new Map<string, SchemaNode>();

/**
 * The schema of a provider's value. Its file is read on first use.
 *
 * @param release the OpenShift release to follow; without one, the schema has the fields of the pinned release
 */
export function schemaOf(provider: ProviderKind, release?: string): SchemaNode {
  const key = `${provider.platform} ${release}`;
  if (!schemas.has(key)) schemas.set(key, release ? schemaIn(schemaOf(provider), release) : readSchema(provider));
  return schemas.get(key)!;
}

/** Reads a provider value as the webhook and the controllers of a cluster do, with sigs.k8s.io/yaml. */
export function decodeValue(provider: ProviderKind, written: JsonMap, cluster?: ClusterContext): Decoded<JsonMap> {
  const decoded = decodeGo(written, schemaOf(provider, cluster?.release(OPENSHIFT)), { coerce: true }) as Decoded<JsonMap>;
  // The library turns nothing into a string for the fields of an embedded struct.
  const refused = decoded.coercions.filter(({ path }) => path.length === 1 && /^(?:kind|apiVersion)$/i.test(String(path[0])));
  if (refused.length === 0) return decoded;
  return { ...decoded, mismatches: [...refused, ...decoded.mismatches], coercions: decoded.coercions.filter(found => !refused.includes(found)) };
}

function readSchema({ platform }: ProviderKind): SchemaNode {
  const root = dirname(require.resolve('cdk8s-platform/package.json'));
  return JSON.parse(readFileSync(join(root, 'schemas', 'providers', `${platform}.json`), 'utf8'));
}
