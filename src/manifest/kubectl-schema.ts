// YAML values as kubectl reads them: go-yaml v2's dialect of YAML 1.1, turned into JSON by sigs.k8s.io/yaml.
import { NOT_RESOLVED, Schema, boolYaml11Tag, defineMappingTag, defineScalarTag, defineSequenceTag, mapTag, nullYaml11Tag, strTag } from 'js-yaml';
import { Json, JsonMap, isMap, setKey } from './json';

const INTEGER = /^([-+]?)(0[xX][\da-fA-F]+|0[oO][0-7]+|0[bB][01]+|0[0-7]*|[1-9]\d*)$/;
const SIGNED_BINARY = /^0b([-+][01]+)$/;
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/;
const NOT_FINITE = /^(?:[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/;
const STRAY_UNDERSCORE = /\D_|_(?!\d)/;

export const NUMBER_STARTS: readonly string[] = [...'0123456789+-.'];

/** The number that kubectl makes of an unquoted scalar, if it makes one. It is NaN for `.inf` and `.nan`, which JSON cannot hold. */
export function readNumber(text: string): number | undefined {
  if (NOT_FINITE.test(text)) return NaN;
  if (text.startsWith('_') || (text.startsWith('.') && STRAY_UNDERSCORE.test(text))) return undefined;
  const plain = text.replaceAll('_', '');

  const [, sign, digits] = INTEGER.exec(plain) ?? [];
  if (digits) {
    const size = Number(/^0\d/.test(digits) ? `0o${digits}` : digits);
    if (size <= (sign ? 2 ** 63 : 2 ** 64)) return sign === '-' ? 0 - size : size;
  }
  const [, bits] = SIGNED_BINARY.exec(plain) ?? [];
  if (bits) return parseInt(bits, 2) + 0;
  return FLOAT.test(plain) && Number.isFinite(Number(plain)) ? Number(plain) : undefined;
}

/** An unquoted `<<`. js-yaml's own merge lets a key that is stated earlier win, and kubectl's does not. */
const MERGE = Symbol('<<');
const NO_JSON_FORM = 'JSON has no .inf or .nan; put the value in quotes';
const loadOnly = (): boolean => false;
const resolveNumber = (source: string): number | typeof NOT_RESOLVED => readNumber(source) ?? NOT_RESOLVED;

function addPair(map: JsonMap, key: unknown, value: unknown): string {
  if (key === MERGE) return merge(map, value);
  if (typeof key === 'object') return `a key must be text, a number or a boolean, not ${key === null ? 'null' : 'a map or a list'}`;
  if (Number.isNaN(value)) return NO_JSON_FORM;
  setKey(map, String(key), value === MERGE ? '<<' : value as Json);
  return '';
}

function merge(map: JsonMap, value: unknown): string {
  for (const source of Array.isArray(value) ? [...value].reverse() : [value]) {
    if (!isMap(source)) return 'the merge key << takes a map or a list of maps';
    for (const key in source) setKey(map, key, source[key]);
  }
  return '';
}

function addItem(list: unknown[], item: unknown): string {
  list.push(item === MERGE ? '<<' : item);
  return Number.isNaN(item) ? NO_JSON_FORM : '';
}

const MAP = { create: (): JsonMap => ({}), addPair, has: mapTag.has, keys: mapTag.keys, get: mapTag.get, identify: loadOnly };
const LIST = { create: (): unknown[] => [], addItem, identify: loadOnly };

export const KUBECTL_SCHEMA = new Schema([
  strTag,
  nullYaml11Tag,
  boolYaml11Tag,
  defineScalarTag('tag:yaml.org,2002:int', { implicit: true, implicitFirstChars: NUMBER_STARTS, resolve: resolveNumber, identify: loadOnly }),
  defineScalarTag('tag:yaml.org,2002:float', { resolve: resolveNumber, identify: loadOnly }),
  defineScalarTag('tag:yaml.org,2002:binary', { resolve: source => Buffer.from(source, 'base64').toString(), identify: loadOnly }),
  defineScalarTag('!merge', { implicit: true, implicitFirstChars: ['<'], resolve: source => source === '<<' ? MERGE : NOT_RESOLVED, identify: loadOnly }),
  defineScalarTag('tag:yaml.org,2002:merge', { resolve: source => source, identify: loadOnly }),
  defineMappingTag('tag:yaml.org,2002:map', MAP),
  defineSequenceTag('tag:yaml.org,2002:seq', LIST),
  // Any other tag is ignored.
  defineScalarTag('', { matchByTagPrefix: true, resolve: source => source, identify: loadOnly }),
  defineMappingTag('', { ...MAP, matchByTagPrefix: true }),
  defineSequenceTag('', { ...LIST, matchByTagPrefix: true }),
]);
