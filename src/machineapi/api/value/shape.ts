import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ProviderKind } from '../provider-kinds';

/** The Go type behind a part of a provider value. */
export type Shape = StructShape | CollectionShape | ScalarShape;

export interface StructShape {
  readonly type: 'struct';
  /** Each field, under its name and under its name in lower case. */
  readonly fields: ReadonlyMap<string, { readonly name: string; readonly shape: Shape }>;
  readonly names: readonly string[];
}

interface CollectionShape {
  readonly type: 'list' | 'map';
  readonly element: Shape;
}

interface ScalarShape {
  readonly type: 'string' | 'boolean' | 'int32' | 'int64' | 'int-or-string' | 'quantity' | 'time' | 'any';
}

/** The part of JSON Schema that the files in `schemas/providers` use. */
interface Schema {
  readonly 'type'?: string | string[];
  readonly 'format'?: string;
  readonly 'properties'?: Record<string, Schema>;
  readonly 'additionalProperties'?: Schema | false;
  readonly 'items'?: Schema;
  readonly 'x-go-type'?: string;
}

const shapes = new Map<ProviderKind, StructShape>();

/** The shape of a provider's value. Its schema is read on first use. */
export function shapeOf(provider: ProviderKind): StructShape {
  let shape = shapes.get(provider);
  if (!shape) {
    const root = dirname(require.resolve('cdk8s-platform/package.json'));
    const schema: Schema = JSON.parse(readFileSync(join(root, 'schemas', 'providers', `${provider.platform}.json`), 'utf8'));
    shape = toStruct(schema);
    shapes.set(provider, shape);
  }
  return shape;
}

function toStruct({ properties = {} }: Schema): StructShape {
  const fields = Object.entries(properties).map(([name, schema]) => ({ name, shape: toShape(schema) }));
  return {
    type: 'struct',
    fields: new Map(fields.flatMap(field => [[field.name, field], [field.name.toLowerCase(), field]])),
    names: Object.keys(properties),
  };
}

function toShape(schema: Schema): Shape {
  if (schema.properties) return toStruct(schema);
  if (schema.items) return { type: 'list', element: toShape(schema.items) };
  if (schema.additionalProperties) return { type: 'map', element: toShape(schema.additionalProperties) };
  if (schema['x-go-type']) return { type: schema['x-go-type'] === 'Quantity' ? 'quantity' : 'int-or-string' };
  if (schema.format === 'date-time') return { type: 'time' };
  if (schema.type === 'integer') return { type: schema.format === 'int32' ? 'int32' : 'int64' };
  return { type: schema.type === 'string' || schema.type === 'boolean' ? schema.type : 'any' };
}
