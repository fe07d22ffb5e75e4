import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { JsonMap } from '../../../manifest/json';
import { Decoded, decodeGo } from '../../../validation/go-json/decode';
import { SchemaNode } from '../../../validation/schema/node';
import type { ProviderKind } from '../provider-kinds';

const schemas = new Map<string, SchemaNode>();

/** The schema of a provider's value. Its file is read on first use. */
export function schemaOf({ platform }: ProviderKind): SchemaNode {
  if (!schemas.has(platform)) {
    const root = dirname(require.resolve('cdk8s-platform/package.json'));
    schemas.set(platform, JSON.parse(readFileSync(join(root, 'schemas', 'providers', `${platform}.json`), 'utf8')));
  }
  return schemas.get(platform)!;
}

/** Reads a provider value as the webhook and the controllers do, with sigs.k8s.io/yaml. */
export function decodeValue(provider: ProviderKind, written: JsonMap): Decoded<JsonMap> {
  return decodeGo(written, schemaOf(provider), { coerce: true }) as Decoded<JsonMap>;
}
