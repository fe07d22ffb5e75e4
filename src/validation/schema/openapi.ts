// The OpenAPI v3 documents that a cluster serves at /openapi/v3, one for each API group and version.
import type { GivenKind } from './given';
import { SchemaNode } from './node';
import { ANY_VALUE, indexed, shapeOf } from './prepare';
import { Schema, Shape } from './shape';
import { Definition, DefinitionReader, MAP, NAME, TEXT } from './well-formed';
import { JsonMap, at, listAt, mapAt, stringAt } from '../../manifest/json';
import { GroupKind, SECRET, kindKey } from '../../manifest/kind';
import { zeroOf } from '../go-json/go-type';

/** Marks a document that was saved together with those of all other versions that its cluster serves. */
export const COMPLETE = 'x-all-versions-saved';

const GVK = 'x-kubernetes-group-version-kind';
const SCHEMAS = ['components', 'schemas'];

/** The Go types that read their own JSON, by the end of their names. */
const SPECIAL_TYPES: readonly [RegExp, Shape][] = [
  [/\.resource\.Quantity$/, { format: 'go-quantity' }],
  [/\.intstr\.IntOrString$/, { 'x-kubernetes-int-or-string': true, 'format': 'int32' }],
  [/\.meta\.v1\.(Micro)?Time$/, { type: 'string', format: 'go-time' }],
  [/\.meta\.v1\.Duration$/, { type: 'string', format: 'go-duration' }],
];

/** The groups in which every name is a DNS subdomain, an Event's aside. Elsewhere a name may be freer, such as a role's `system:node`. */
const DNS_NAMED_GROUPS = ['', 'apps', 'autoscaling', 'batch'];

/** What the paths of a document say about a kind. */
interface Resource {
  readonly plural: string;
  readonly namespaced: boolean;
  readonly hasStatus: boolean;
  /** Only a Go type takes a strategic merge patch. */
  readonly isGoType: boolean;
}

/** The kinds that a document describes. Throws an `InputError` if it is malformed. */
export function kindsOfOpenApi(definition: Definition): GivenKind[] {
  const document = new DefinitionReader(definition, 'OpenAPI document');
  document.required(['a version 3 of OpenAPI', (value): value is string => String(value).startsWith('3.')], 'openapi');
  const paths = document.optional(MAP, 'paths') ?? {};
  const resources = resourcesOf(paths);
  const goTypes = new GoTypes(document);

  return Object.entries(document.optional(MAP, ...SCHEMAS) ?? {}).flatMap(([name, written]): GivenKind[] => {
    // Options and events are listed once for every group, and a list has no metadata of an object.
    if (listAt(written, GVK).length !== 1 || !JSON.stringify(at(written, 'properties', 'metadata') ?? '').includes('ObjectMeta')) return [];
    const gvk = [...SCHEMAS, name, GVK, 0];
    const group = document.optional(TEXT, ...gvk, 'group') ?? '';
    const [version, kind] = ['version', 'kind'].map(field => document.required(NAME, ...gvk, field));
    const resource = resources.get(`${group}/${version}/${kind}`);
    if (!resource && Object.keys(paths).length > 0) return [];

    const isCustom = name === [...group.split('.').reverse(), version, kind].join('.') && !resource?.isGoType;
    const dropsStatus = resource?.hasStatus ?? true;
    const prepare = (): Schema => isCustom
      ? { shape: shapeOf(document.schema(...SCHEMAS, name), false), isCustom, ownNameRule: false, converts: true, dropsStatus }
      : goTypes.schemaOf(name, { group, kind });
    let schema: Schema | undefined;
    return [{
      kind: { group, kind, versions: [version], plural: resource?.plural ?? '', namespaced: resource?.namespaced ?? true },
      isCustom,
      schemas: new Map([[version, () => schema ??= prepare()]]),
      isComplete: definition.value[COMPLETE] === true,
    }];
  });
}

/** The kinds that can be stored, by `group/version/kind`. */
function resourcesOf(paths: JsonMap): Map<string, Resource> {
  const resources = new Map<string, Resource>();
  for (const [path, operations] of Object.entries(paths)) {
    const patch = mapAt(operations, 'patch');
    if (!patch || !path.endsWith('/{name}')) continue;
    resources.set(['group', 'version', 'kind'].map(field => stringAt(patch, GVK, field) ?? '').join('/'), {
      plural: path.split('/').at(-2)!,
      namespaced: path.includes('/{namespace}/'),
      hasStatus: Object.hasOwn(paths, `${path}/status`),
      isGoType: at(patch, 'requestBody', 'content', 'application/strategic-merge-patch+json') !== undefined,
    });
  }
  return resources;
}

/**
 * The shapes of a document's Go types. The server decodes such an object strictly, and validates it in code that the document does not show.
 * So `required`, list keys and the defaults that stand for Go's zero values say nothing about what the server refuses, and are left out.
 */
class GoTypes {
  private readonly shapes = new Map<string, Shape>();

  constructor(private readonly document: DefinitionReader) {}

  public schemaOf(name: string, kind: GroupKind): Schema {
    const named = this.named(name);
    const shape = { ...named, properties: { ...named.properties } };
    if (kindKey(kind) === kindKey(SECRET)) {
      for (const field of ['data', 'stringData']) {
        const values = shape.properties[field];
        if (values) shape.properties[field] = { ...values, isSecret: true, additionalProperties: { ...values.additionalProperties, isSecret: true } };
      }
    }
    const hasFreeNames = !DNS_NAMED_GROUPS.includes(kind.group) || kind.kind === 'Event';
    return { shape, isCustom: false, ownNameRule: hasFreeNames, hasFreeNames, converts: true, dropsStatus: true };
  }

  private named(name: string): Shape {
    let shape = SPECIAL_TYPES.find(([ending]) => ending.test(name))?.[1] ?? this.shapes.get(name);
    if (!shape) {
      // A type may hold itself, so its shape exists before it is filled.
      this.shapes.set(name, shape = {});
      Object.assign(shape, this.shapeOf(this.document.schema(...SCHEMAS, name)));
    }
    return shape;
  }

  private shapeOf(node: SchemaNode): Shape {
    const { type, format, properties, items, additionalProperties: values } = node;
    const reference = node.$ref ?? node.allOf?.[0]?.$ref;
    if (reference) return this.named(reference.slice(reference.lastIndexOf('/') + 1));
    if (format === 'byte') return { format: 'go-bytes' };
    // Without fields, it is a RawExtension or another type that takes any JSON.
    if (!type || (type === 'object' && !properties && typeof values !== 'object')) return { ...ANY_VALUE };

    return indexed({
      type,
      'format': type === 'integer' ? (format === 'int32' ? format : 'int64') : undefined,
      // Go cannot tell an empty string from an absent one.
      'enum': node.enum && [...node.enum, ''],
      'default': typeof node.default === 'object' ? undefined : node.default || undefined,
      'properties': properties && Object.fromEntries(Object.entries(properties).map(([name, field]) => [name, this.shapeOf(field)])),
      'items': items && this.elementOf(items),
      'additionalProperties': typeof values === 'object' ? this.elementOf(values) : undefined,
      'x-kubernetes-preserve-unknown-fields': node['x-kubernetes-preserve-unknown-fields'],
    });
  }

  /** Go reads a null in a list or a map as the empty value. */
  private elementOf(node: SchemaNode): Shape {
    const shape = this.shapeOf(node);
    return shape.type ? { ...shape, default: zeroOf(shape) } : shape;
  }
}
