// A run uses few of the CRDs that it is given, and their schemas are nearly all of their text. So a long schema is parsed on first use.
import { JsonMap, isMap } from '../manifest/json';
import { ParseError, parseStream } from '../manifest/parse';
import type { Definition } from '../validation/schema/well-formed';

/** A shorter document is parsed at once. */
const LONG_DOCUMENT = 8192;
const SEPARATOR = /^(?=---)/m;
const SCHEMA_KEY = /^( +)openAPIV3Schema:(?=[ \t]*\r?\n)/gm;

/**
 * The documents of a YAML file, with a stand-in for each long schema. Undefined if the file is anything but plain documents.
 *
 * @param parseFile reads the whole file, which gives the lines for an error
 */
export function outlinesOf(file: string, text: string, parseFile: () => Definition[]): Definition[] | undefined {
  const outlines: Definition[] = [];
  for (const source of text.split(SEPARATOR)) {
    const outline = source.length > LONG_DOCUMENT ? withoutSchemas(source) : source;
    const values = mapsIn(outline);
    if (!values || values.some(value => value.items !== undefined || (outline !== source && value.kind !== 'CustomResourceDefinition'))) return undefined;
    for (const value of values) {
      const index = outlines.length;
      const lineOf: Definition['lineOf'] = path => parseFile()[index].lineOf(path);
      const whole = (): Definition => ({ value: mapsIn(source)?.[0] ?? parseFile()[index].value, file, lineOf });
      outlines.push({ value, file, lineOf, whole: outline === source ? undefined : whole });
    }
  }
  return outlines;
}

/** A schema ends before the next line that is indented no further than its key. */
function withoutSchemas(source: string): string {
  let outline = '';
  let position = 0;
  for (const { 0: key, 1: indent, index } of source.matchAll(SCHEMA_KEY)) {
    if (index < position) continue;
    outline += `${source.slice(position, index)}${key} {type: object}`;
    const length = source.slice(index).search(new RegExp(`\\n {0,${indent.length}}[^\\s#]`));
    position = length < 0 ? source.length : index + length;
  }
  return outline + source.slice(position);
}

function mapsIn(source: string): JsonMap[] | undefined {
  try {
    return parseStream(source).map(({ value }) => value).filter(isMap);
  } catch (error) {
    if (error instanceof ParseError) return undefined;
    throw error;
  }
}
