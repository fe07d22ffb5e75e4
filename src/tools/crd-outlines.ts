// A run uses few of the CRDs that it is given, and their schemas are nearly all of their text. So a long schema is parsed on first use.
import { JsonMap, cloneJson, isMap, listAt, mapAt, numberAt } from '../manifest/json';
import { unwrapLists } from '../manifest/lists';
import { ParseError, parseStream } from '../manifest/parse';
import type { Definition } from '../validation/schema/well-formed';

/** A shorter document is parsed at once. */
const LONG_DOCUMENT = 8192;
const SEPARATOR = /^(?=---)/m;
const SCHEMA_KEY = /^( +)openAPIV3Schema:(?=[ \t]*\r?\n)/gm;

/** The key under which a stand-in has the number of the schema's text. */
const CUT = 'x-cut';

/**
 * The objects of a YAML file, with a stand-in for each long schema. Undefined if the file has to be parsed whole.
 *
 * @param parseFile reads the whole file, which gives the lines for an error
 */
export function outlinesOf(file: string, text: string, parseFile: () => Definition[]): Definition[] | undefined {
  const outlines: Definition[] = [];
  for (const source of text.split(SEPARATOR)) {
    const cuts: string[] = [];
    const values = mapsIn(source.length > LONG_DOCUMENT ? withoutSchemas(source, cuts) : source);
    if (!values || (cuts.length > 0 && values.some(value => value.kind !== 'CustomResourceDefinition'))) return undefined;
    for (const value of values) {
      const index = outlines.length;
      const lineOf: Definition['lineOf'] = path => parseFile()[index].lineOf(path);
      const whole = (): Definition => ({ value: withSchemas(value, cuts) ?? parseFile()[index].value, file, lineOf });
      outlines.push({ value, file, lineOf, whole: cuts.length > 0 ? whole : undefined });
    }
  }
  return outlines;
}

/** Moves the text of each schema into `cuts`. A schema ends before the next line that is indented no further than its key. */
function withoutSchemas(source: string, cuts: string[]): string {
  let outline = '';
  let position = 0;
  for (const { 0: key, 1: indent, index } of source.matchAll(SCHEMA_KEY)) {
    if (index < position) continue;
    outline += `${source.slice(position, index)}${key} {type: object, ${CUT}: ${cuts.length}}`;
    const length = source.slice(index).search(new RegExp(`\\n {0,${indent.length}}[^\\s#]`));
    position = length < 0 ? source.length : index + length;
    cuts.push(source.slice(index, position + 1));
  }
  return outline + source.slice(position);
}

/** A copy of a CRD with its schemas. Undefined if one cannot be parsed alone, as when it has an alias of another's anchor. */
function withSchemas(outline: JsonMap, cuts: readonly string[]): JsonMap | undefined {
  const crd = cloneJson(outline);
  for (const version of listAt(crd, 'spec', 'versions')) {
    const cut = numberAt(version, 'schema', 'openAPIV3Schema', CUT);
    if (cut === undefined) continue;
    const parsed = mapsIn(cuts[cut]);
    if (!parsed) return undefined;
    Object.assign(mapAt(version, 'schema')!, parsed[0]);
  }
  return crd;
}

function mapsIn(source: string): JsonMap[] | undefined {
  try {
    return parseStream(source).flatMap(({ value }) => unwrapLists(value)).map(({ value }) => value).filter(isMap);
  } catch (error) {
    if (error instanceof ParseError) return undefined;
    throw error;
  }
}
