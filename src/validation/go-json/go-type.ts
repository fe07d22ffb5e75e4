import { Json } from '../../manifest/json';
import { SchemaNode } from '../schema/node';

/** What each kind of Go type takes, in words that complete "must be ...". */
export const EXPECTED = {
  'struct': 'a map',
  'map': 'a map',
  'list': 'a list',
  'string': 'a string',
  'boolean': 'true or false',
  'int32': 'a whole number of 32 bits',
  'int64': 'a whole number',
  'int-or-string': 'a whole number or a string',
  'quantity': 'a quantity such as "16Gi" or "0.5"',
  'time': 'a time such as "2026-01-31T12:00:00Z"',
  'any': 'any value',
};

export type GoType = keyof typeof EXPECTED;

/** The kind of Go type that a schema node describes. */
export function goTypeOf(node: SchemaNode): GoType {
  switch (node.type) {
    case 'object': return node.properties ? 'struct' : 'map';
    case 'array': return 'list';
    case 'string': return node.format === 'go-time' ? 'time' : 'string';
    case 'boolean': return 'boolean';
    case 'integer': return node.format === 'int32' ? 'int32' : 'int64';
    default: return node.format === 'quantity' ? 'quantity' : node['x-kubernetes-int-or-string'] ? 'int-or-string' : 'any';
  }
}

/** The empty value of a type, which is what Go makes of a null in a list or a map. */
export function zeroOf(node: SchemaNode): Json {
  switch (goTypeOf(node)) {
    case 'struct': case 'map': return {};
    case 'list': return [];
    case 'string': case 'time': return '';
    case 'boolean': return false;
    case 'any': return null;
    default: return 0;
  }
}
