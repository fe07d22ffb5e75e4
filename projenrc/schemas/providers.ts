// Writes schemas/providers/ from the OpenAPI document of openshift/api. The CRDs leave a provider value untyped.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ANY_JSON, SCHEMAS_DIR, mapChildren } from './crd';
import { withGates } from './feature-gates';
import { historyOf } from './history';
import { refOf } from './release-sources';
import { releasesOf } from './releases';
import { PINS } from './sources';
import { PROVIDER_KINDS } from '../../src/machineapi/api/provider-kinds';
import { OPENSHIFT } from '../../src/manifest/cluster';
import { versionOf } from '../../src/manifest/kind';
import { SchemaNode } from '../../src/validation/schema/node';
import { Clone } from '../upstream-git';

type Definition = SchemaNode & { $ref?: string };

/** The Go types that decode themselves, and take more than their OpenAPI definitions say. */
const SELF_DECODING: Record<string, SchemaNode> = {
  FieldsV1: ANY_JSON,
  IntOrString: { 'x-kubernetes-int-or-string': true },
  Quantity: { format: 'quantity' },
  Time: { type: 'string', format: 'go-time' },
};

/** The schema of each provider's value, with the first release of each field, by platform. */
export function providerSchemas(): Record<string, SchemaNode> {
  const releases = releasesOf(OPENSHIFT).map(release => ({ release, schemas: providerSchemasAt(refOf('openshift', release)) }));
  return Object.fromEntries(PROVIDER_KINDS.map(({ platform }) => {
    const history = historyOf(OPENSHIFT, releases.map(({ release, schemas }) => ({ release, node: schemas[platform] })));
    return [platform, withGates(history, platform)];
  }));
}

/** The schema of each provider's value at a branch, tag or commit of openshift/api, by platform. */
function providerSchemasAt(ref: string, clone = Clone.open(PINS.openshift.repository)): Record<string, SchemaNode> {
  const { definitions } = JSON.parse(clone.read(ref, 'openapi/openapi.json'));
  return Object.fromEntries(PROVIDER_KINDS.map(({ platform, apiVersion, kind }) => (
    [platform, schemaOf(`com.github.openshift.api.machine.${versionOf(apiVersion)}.${kind}`, definitions)]
  )));
}

/**
 * One definition, with those that it refers to in place.
 *
 * Only names and types are kept. No server enforces the document's `required`, `enum` and `default`: the webhook's own checks are rules.
 */
export function schemaOf(name: string, definitions: Record<string, Definition>): SchemaNode {
  // The Go name comes first or last in a definition's name, depending on the release.
  const goName = name.split('.').find(part => name.includes('apimachinery') && Object.hasOwn(SELF_DECODING, part));
  if (goName) return SELF_DECODING[goName];
  if (!definitions[name]) throw new Error(`the OpenAPI document of openshift/api has no definition ${name}`);

  const resolve = ({ $ref, type, format, properties, additionalProperties, items }: Definition): SchemaNode => {
    if ($ref) return schemaOf($ref.replace('#/definitions/', ''), definitions);
    const isKnown = format ? ['int32', 'int64'].includes(format) : properties || additionalProperties || items || type === 'string' || type === 'boolean';
    if (!isKnown) throw new Error(`${name} has a field of type ${format ?? type}, which src/validation/go-json does not decode`);
    return mapChildren({ type, format, properties, additionalProperties, items }, resolve);
  };
  return resolve(definitions[name]);
}

if (require.main === module) {
  for (const [platform, schema] of Object.entries(providerSchemas())) {
    writeFileSync(join(SCHEMAS_DIR, 'providers', `${platform}.json`), `${JSON.stringify(schema, undefined, 1)}\n`);
  }
}
