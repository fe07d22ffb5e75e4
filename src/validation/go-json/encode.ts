import { goTypeOf, zeroOf } from './go-type';
import { Json, JsonMap, setKey } from '../../manifest/json';
import { parseQuantity } from '../../manifest/quantity';
import { SchemaNode } from '../schema/node';

/**
 * Writes a value of `decodeGo` as encoding/json does. The result shares nothing with its input.
 *
 * A `required` field is always written. Any other is left out when it is empty, unless it is a struct or `nullable`: those stand for pointers.
 */
export function encodeGo(value: Json, node: SchemaNode): Json {
  switch (goTypeOf(node)) {
    case 'struct': return encodeStruct(value as JsonMap, node);
    case 'list': return (value as Json[]).map(item => encodeGo(item, node.items!));
    case 'map': return encodeMap(value as JsonMap, node.additionalProperties!);
    case 'quantity': return canonicalQuantity(value as string | number);
    default: return value;
  }
}

function encodeStruct(struct: JsonMap, { properties = {}, required = [] }: SchemaNode): JsonMap {
  const encoded: JsonMap = {};
  for (const name in struct) {
    const value = struct[name];
    if (value === undefined) continue;
    const field = properties[name];
    const written = encodeGo(value, field);
    if (!isEmpty(written) || field.nullable || field.properties || required.includes(name)) encoded[name] = written;
  }
  for (const name of required) {
    const field = properties[name];
    encoded[name] ??= field.nullable || field.items ? null : encodeGo(zeroOf(field), field);
  }
  return encoded;
}

function encodeMap(map: JsonMap, values: SchemaNode): JsonMap {
  const encoded: JsonMap = {};
  for (const [key, value] of Object.entries(map)) {
    if (value !== undefined) setKey(encoded, key, encodeGo(value, values));
  }
  return encoded;
}

function isEmpty(value: Json): boolean {
  return !value || (typeof value === 'object' && Object.keys(value).length === 0);
}

const BINARY_SUFFIXES = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];
const DECIMAL_SUFFIXES = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];

/** A quantity as Kubernetes writes it: in its own notation, with the largest suffix that leaves a whole number. */
function canonicalQuantity(quantity: string | number): string {
  const text = String(quantity);
  let amount = parseQuantity(quantity)!;
  if (amount === 0) return '0';
  if (text.endsWith('i') && Number.isInteger(amount) && Math.abs(amount) >= 1024) {
    let unit = 0;
    for (; amount % 1024 === 0 && unit < BINARY_SUFFIXES.length - 1; unit++) amount /= 1024;
    return `${amount}${BINARY_SUFFIXES[unit]}`;
  }

  const [, whole, fraction = '', power] = /^(-?\d)(?:\.(\d+))?e(.+)$/.exec(amount.toExponential())!;
  const lastDigit = Number(power) - fraction.length;
  const exponent = Math.max(Math.floor(lastDigit / 3) * 3, -9);
  const digits = lastDigit < exponent ? Math.sign(amount) * Math.ceil(Math.abs(amount) * 1e9) : whole + fraction + '0'.repeat(lastDigit - exponent);
  const suffix = /[eE][+-]?\d/.test(text) && exponent !== 0 ? undefined : DECIMAL_SUFFIXES[exponent / 3 + 3];
  return `${digits}${suffix ?? `e${exponent}`}`;
}
