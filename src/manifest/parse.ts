import { EVENT_ID, Event, YAMLException, constructFromEvents, parseEvents } from 'js-yaml';
import { expansionOf } from './aliases';
import { FieldPath } from './field-path';
import { Json, cloneJson } from './json';
import { commentOffset, isJsonText, splitJson } from './json-text';
import { KUBECTL_SCHEMA } from './kubectl-schema';
import { Lines, Locator } from './lines';
import { Outline } from './outline';

const MAX_NESTING = 200;
const MAX_DOCUMENTS = 250_000;
/** Lines, commas and dashes, which bound the values in a file and so the memory that parsing takes. */
const MAX_ENTRIES = 5_000_000;
/** While a document is parsed, each of its entries takes about 200 bytes. */
const MAX_DOCUMENT_ENTRIES = 2_000_000;
/** What aliases may expand to in one file. */
const MAX_EXPANSION = 2_000_000;
/** How much text may be parsed again to mend indentation, beyond twice the file. */
const MAX_REPARSED = 4_000_000;
/** Larger ones gain nothing from a batch, and would be parsed twice if it failed. */
const LARGE_DOCUMENT = 8_000;
const BATCH_DOCUMENTS = 24;

const TOO_DEEP = `the document is nested more than ${MAX_NESTING} levels deep`;

/** What merging and pasting leave in a file. The parser stumbles on that line or the next, and names something else. */
const STRAYS: readonly (readonly [RegExp, string])[] = [
  [/^<{7} /, 'a merge conflict starts here; resolve it'],
  [/^```/, 'this line is a Markdown fence; remove it'],
  [/^ *(?:- *)?(?:[\w./-]+:)?\u00a0/, 'this line has a no-break space where YAML needs a plain one; replace it'],
];

/** One document of a stream, whatever it holds. */
export interface Parsed {
  readonly value: Json;
  readonly lineOf: (path: FieldPath) => number;
  readonly repeatedKeys?: readonly { readonly path: FieldPath; readonly line: number }[];
}

/** Its message never quotes the source, which may be a Secret. */
export class ParseError extends Error {
  constructor(public readonly line: number, cause: string) {
    super(cause);
  }
}

/** The documents of a YAML or JSON stream that are not empty, as kubectl reads them. */
export function parseStream(text: string): Parsed[] {
  return new StreamParser(text).parse();
}

class StreamParser {
  private readonly lines: Lines;
  private expansionLeft = MAX_EXPANSION;
  private reparsingLeft: number;

  constructor(private readonly text: string) {
    this.lines = new Lines(text);
    this.reparsingLeft = MAX_REPARSED + 2 * text.length;
  }

  public parse(): Parsed[] {
    if (hasMoreEntries(this.text, MAX_ENTRIES)) throw new ParseError(1, `the file has more than ${MAX_ENTRIES} lines and entries; split it`);
    const documents: Parsed[] = [];
    const pieces: [start: number, end: number][] = [];
    for (const piece of this.split()) {
      if (pieces.push(piece) > MAX_DOCUMENTS) throw new ParseError(1, `the file has more than ${MAX_DOCUMENTS} documents; split it`);
      if (piece[1] - piece[0] > MAX_DOCUMENT_ENTRIES && hasMoreEntries(this.text.slice(...piece), MAX_DOCUMENT_ENTRIES)) {
        throw new ParseError(this.lines.at(piece[0] + 1), `the document has more than ${MAX_DOCUMENT_ENTRIES} lines and entries; split it`);
      }
    }
    for (let first = 0; first < pieces.length; first += BATCH_DOCUMENTS) {
      const batch = pieces.slice(first, first + BATCH_DOCUMENTS);
      const sources = batch.map(([start, end]) => this.text.slice(start, end));
      const values = parsePlainBatch(sources);
      batch.forEach(([start], index) => {
        const parsed = values ? this.located(values[index], sources[index], start) : this.parseDocument(sources[index], start);
        if (parsed.value !== null) documents.push(parsed);
      });
    }
    return documents;
  }

  /** kubectl cuts a stream into documents before it parses them. */
  private *split(): Generator<[start: number, end: number]> {
    if (isJsonText(this.text)) {
      const comment = commentOffset(this.text);
      if (comment !== undefined) throw new ParseError(this.lines.at(comment), 'JSON has no comments; remove this one');
      return yield* splitJson(this.text);
    }
    const unseen = this.text.search(/\r---|^---[ \t]*\r(?!\n|$)/);
    if (unseen >= 0) throw new ParseError(this.lines.at(unseen + 1), 'lines end in CR alone, so kubectl does not see this ---; save the file with LF or CRLF');

    let start = 0;
    for (const { 0: separator, 1: rest, index } of this.text.matchAll(/(?:^|\n)---([^\n]*)/g)) {
      yield [start, separator.startsWith('\n') ? index + 1 : index];
      start = index + separator.length;
      if (!/^\s*(?:#|$)/.test(rest)) throw new ParseError(this.lines.at(start), 'a line that starts with --- separates documents, and only a comment may follow');
    }
    yield [start, this.text.length];
  }

  private parseDocument(source: string, start: number): Parsed {
    try {
      return this.construct(source, start);
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      const line = error.mark?.line ?? 0;
      const lines = source.split('\n', line + 1);
      for (const suspect of [line - 1, line]) {
        const [, cause] = STRAYS.find(([pattern]) => pattern.test(lines[suspect] ?? '')) ?? [];
        if (cause) throw new ParseError(this.lines.at(start) + suspect, cause);
      }
      throw new ParseError(this.lines.at(start) + line, causeOf(error));
    }
  }

  private construct(written: string, start: number): Parsed {
    const { source, events } = this.eventsOf(written);
    const aliased = hasAlias(source, events);
    if (aliased) this.chargeAliases(source, events, start);

    let repeats: Outline['repeats'] | undefined;
    let values: Json[];
    try {
      values = valuesOf(source, events, false);
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      // js-yaml has no position for a key that is a map, which is what an unrendered {{ action }} is.
      if (error.mark?.position === 0) YAMLException.throwAt(source, Math.max(source.search(/\{\s*\{/), source.search(/\S/)), error.reason);
      if (error.reason !== 'duplicated mapping key') throw error;
      values = valuesOf(source, events, true);
      repeats = new Outline(source, events).repeats;
    }
    if (values.slice(1).some(other => other !== null)) {
      const cause = 'kubectl ignores what follows this line; put a plain --- between documents';
      YAMLException.throwAt(source, source.search(/^\ufeff?(?:\.\.\.|---)/m), cause);
    }
    return this.located((aliased ? cloneJson(values[0]) : values[0]) ?? null, source, start, repeats);
  }

  private located(value: Json, source: string, start: number, repeats?: Outline['repeats']): Parsed {
    const locator = new Locator(source, this.lines, start);
    const repeatedKeys = repeats?.map(({ path, offset }) => ({ path, line: locator.lineAt(offset) }));
    return { value, lineOf: path => locator.lineOf(path), repeatedKeys };
  }

  /**
   * kubectl lets a bracket or a quoted string go on at any indentation, as in a `]` below its key. js-yaml holds to the
   * specification and has no option for this, so such a line is indented, which changes neither a value nor a line number.
   */
  private eventsOf(written: string): { source: string; events: Event[] } {
    let source = written;
    let first: YAMLException | undefined;
    for (;;) {
      try {
        return { source, events: parseEvents(source, PARSER_OPTIONS) };
      } catch (error) {
        if (!(error instanceof YAMLException)) throw error;
        // What is never closed is best found where the indentation first fell back.
        if (first?.mark && error.reason.startsWith('unexpected end')) throw new YAMLException(error.reason, { ...first.mark, line: first.mark.line - 1 });
        this.reparsingLeft -= source.length;
        if (error.reason !== 'deficient indentation' || !error.mark || this.reparsingLeft < 0) throw error;
        first ??= error;
        source = indentLineAt(source, error.mark.position);
      }
    }
  }

  /** An alias shares its value, so a few lines can stand for more than any memory holds, or for a cycle. */
  private chargeAliases(source: string, events: readonly Event[], start: number): void {
    const { added, depth } = expansionOf(source, events);
    this.expansionLeft -= added;
    if (depth > MAX_NESTING) throw new ParseError(this.lines.at(start + 1), `${TOO_DEEP} once its aliases are expanded`);
    if (this.expansionLeft < 0) throw new ParseError(this.lines.at(start + 1), `the aliases expand to more than ${MAX_EXPANSION} values`);
  }
}

/** js-yaml counts the innermost scalar as a level, and a bracket at the top as two. */
const PARSER_OPTIONS = { maxDepth: MAX_NESTING + 2 };

/**
 * The values of several small documents, or undefined if any needs closer attention. One call for each document would cost
 * a third more than the parse, and one for the whole stream twice the memory.
 */
function parsePlainBatch(sources: readonly string[]): Json[] | undefined {
  if (sources.length === 1 || sources.some(piece => piece.length > LARGE_DOCUMENT || !(piece.endsWith('\n') || piece === ''))) return undefined;
  const source = `---\n${sources.join('---\n')}`;
  try {
    const events = parseEvents(source, PARSER_OPTIONS);
    const values = hasAlias(source, events) ? [] : valuesOf(source, events, false);
    return values.length === sources.length ? values : undefined;
  } catch {
    return undefined;
  }
}

function hasAlias(source: string, events: readonly Event[]): boolean {
  return source.includes('*') && events.some(event => event.type === EVENT_ID.ALIAS);
}

function valuesOf(source: string, events: Event[], lastKeyWins: boolean): Json[] {
  return constructFromEvents(events, { source, schema: KUBECTL_SCHEMA, json: lastKeyWins }) as Json[];
}

function hasMoreEntries(text: string, limit: number): boolean {
  if (text.length <= limit) return false;
  // A comma or a bracket at the end of a line counts with the line break.
  const separator = /[,[{]?\r?\n|[\r,[{]|[-?] /g;
  let count = 0;
  while (count <= limit && separator.test(text)) count++;
  return count > limit;
}

/** Indents one line further than the line above it. */
function indentLineAt(source: string, position: number): string {
  const lineStart = source.lastIndexOf('\n', position - 1) + 1;
  const above = source.slice(0, lineStart).trimEnd();
  const indentation = above.slice(above.lastIndexOf('\n') + 1).search(/[^ -]|$/);
  return source.slice(0, lineStart) + ' '.repeat(indentation + 1) + source.slice(lineStart);
}

function causeOf({ reason }: YAMLException): string {
  if (reason.startsWith('nesting exceeded')) return TOO_DEEP;
  if (reason === 'deficient indentation') return 'this line is within brackets or quotes, and must be indented further';
  if (reason.startsWith('null byte')) return 'the file holds a null byte, so it is binary, or UTF-16 without a byte order mark; save it as UTF-8';
  if (reason.startsWith('directives end mark')) return 'kubectl reads no % directives; remove this one';
  if (reason.startsWith('unidentified alias')) return 'an alias names no anchor of this document; a string that starts with * needs quotes';
  // The other reasons that quote the source all concern a tag.
  return /\btag\b/.test(reason) ? 'a tag is malformed or does not fit its value; a string that starts with ! needs quotes' : reason;
}
