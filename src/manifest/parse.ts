import { YAMLException, constructFromEvents, parseEvents } from 'js-yaml';
import { FieldPath } from './field-path';
import { Json } from './json';
import { KUBECTL_SCHEMA } from './kubectl-schema';
import { Outline } from './outline';

/** One document of a YAML stream, whatever it holds. */
export interface Parsed {
  readonly value: Json;
  readonly lineOf: (path: FieldPath) => number;
  readonly repeatedKeys?: readonly { readonly path: FieldPath; readonly line: number }[];
}

export class ParseError extends Error {
  constructor(public readonly line: number, cause: string) {
    super(cause);
  }
}

export function parseStream(text: string): Parsed[] {
  const parsed: Parsed[] = [];
  let start = 0;
  for (const end of [...[...text.matchAll(/^---/gm)].map(match => match.index), text.length]) {
    const offset = start;
    const source = text.slice(offset, start = end);
    const lineAt = (position: number): number => text.slice(0, offset + position).split('\n').length;
    try {
      const [value] = constructFromEvents(parseEvents(source, {}), { source, schema: KUBECTL_SCHEMA, json: true }) as Json[];
      if (value !== undefined && value !== null) parsed.push({ value, lineOf: path => lineAt(new Outline(source, parseEvents(source, {})).offsetOf(path)) });
    } catch (error) {
      throw error instanceof YAMLException ? new ParseError(lineAt(error.mark?.position ?? 0), error.reason) : error;
    }
  }
  return parsed;
}
