import { EVENT_ID, Event, YAMLException, constructFromEvents, parseEvents } from 'js-yaml';
import { expansionOf } from './aliases';
import { FieldPath } from './field-path';
import { Json, cloneJson } from './json';
import { KUBECTL_SCHEMA } from './kubectl-schema';
import { Outline } from './outline';

const MAX_NESTING = 200;
/** Lines, commas and dashes, which bound the values in a file and so the memory that parsing takes. */
const MAX_SEPARATORS = 5_000_000;
/** What aliases may expand to in one file. */
const MAX_EXPANSION = 2_000_000;
/** How much text may be parsed again to mend indentation, beyond twice the file. */
const MAX_REPARSED = 4_000_000;
/** A smaller document is parsed again for each line that is asked for, which is cheaper than keeping its outline. */
const KEEP_OUTLINE_ABOVE = 4_000;

const TOO_DEEP = `the document is nested more than ${MAX_NESTING} levels deep`;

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
    this.checkSize();
    const documents: Parsed[] = [];
    for (const [start, end] of this.split()) {
      try {
        const parsed = this.parseDocument(this.text.slice(start, end), start);
        if (parsed) documents.push(parsed);
      } catch (error) {
        if (!(error instanceof YAMLException || error instanceof URIError)) throw error;
        const line = this.lines.at(start) + ((error as YAMLException).mark?.line ?? 0);
        throw new ParseError(line, error instanceof YAMLException ? causeOf(error) : 'a tag holds a broken % escape');
      }
    }
    return documents;
  }

  private checkSize(): void {
    if (this.text.length <= MAX_SEPARATORS) return;
    const separator = /[\n\r,[{]|[-?] /g;
    for (let count = 0; separator.test(this.text); count++) {
      if (count === MAX_SEPARATORS) throw new ParseError(1, `the file has more than ${MAX_SEPARATORS} lines and entries; split it`);
    }
  }

  /** kubectl cuts a stream into documents before it parses them. That is also faster, as the parser's events die young. */
  private *split(): Generator<[start: number, end: number]> {
    if (/^\s*\{\s*"/.test(this.text) && !this.text.includes('\n---')) return yield* splitJson(this.text);

    let start = 0;
    for (const { 0: separator, 1: rest, index } of this.text.matchAll(/(?:^|\n)---([^\n]*)/g)) {
      yield [start, separator.startsWith('\n') ? index + 1 : index];
      start = index + separator.length;
      if (!/^\s*(?:#|$)/.test(rest)) throw new ParseError(this.lines.at(start), 'a line that starts with --- separates documents, and only a comment may follow');
    }
    yield [start, this.text.length];
  }

  private parseDocument(written: string, start: number): Parsed | undefined {
    const { source, events } = this.eventsOf(written);
    const aliased = source.includes('*') && events.some(event => event.type === EVENT_ID.ALIAS);
    if (aliased) this.chargeAliases(source, events, start);

    let repeats: Outline['repeats'] | undefined;
    let values: Json[];
    try {
      values = construct(source, events, false);
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      // js-yaml has no position for a key that is a map, which is what an unrendered {{ action }} is.
      if (error.mark?.position === 0) YAMLException.throwAt(source, Math.max(source.search(/\{\s*\{/), source.search(/\S/)), error.reason);
      if (error.reason !== 'duplicated mapping key') throw error;
      values = construct(source, events, true);
      repeats = new Outline(source, events).repeats;
    }
    if (values.slice(1).some(other => other !== null)) {
      YAMLException.throwAt(source, source.search(/^\ufeff?(?:\.\.\.|---)/m), 'kubectl ignores what follows this line; put a plain --- between documents');
    }

    const value = (aliased ? cloneJson(values[0]) : values[0]) ?? null;
    if (value === null) return undefined;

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

function construct(source: string, events: Event[], lastKeyWins: boolean): Json[] {
  return constructFromEvents(events, { source, schema: KUBECTL_SCHEMA, json: lastKeyWins }) as Json[];
}

/** JSON objects may simply follow one another, as `jq` prints them. */
function* splitJson(text: string): Generator<[start: number, end: number]> {
  let start = 0;
  if (/\}\s*\{/.test(text)) {
    let depth = 0;
    let quoted = false;
    for (const { 0: token, index } of text.matchAll(/\\.|["{}]/g)) {
      if (token === '"') quoted = !quoted;
      if (!quoted && token === '{') depth++;
      if (!quoted && token === '}' && --depth === 0) yield [start, start = index + 1];
    }
  }
  yield [start, text.length];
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
  if (reason.startsWith('directives end mark')) return 'kubectl reads no % directives; remove this one';
  if (reason.startsWith('unidentified alias')) return 'an alias names no anchor of this document; a string that starts with * needs quotes';
  // The other reasons that quote the source all concern a tag.
  return /\btag\b/.test(reason) ? 'a tag is malformed or does not fit its value; a string that starts with ! needs quotes' : reason;
}

/** Gives the lines of one document's fields, at no cost until it is asked. */
class Locator {
  private lines?: Lines;
  private outline?: Outline;

  constructor(private readonly source: string, private readonly fileLines: Lines, private readonly start: number) {}

  public lineOf(path: FieldPath): number {
    const outline = this.outline ?? new Outline(this.source, parseEvents(this.source, PARSER_OPTIONS));
    if (this.source.length > KEEP_OUTLINE_ABOVE) this.outline = outline;
    return this.lineAt(outline.offsetOf(path));
  }

  public lineAt(offset: number): number {
    this.lines ??= new Lines(this.source);
    return this.fileLines.at(this.start) + this.lines.at(offset) - 1;
  }
}

class Lines {
  private breaks?: number[];

  constructor(private readonly text: string) {}

  /** The 1-based line of an offset. */
  public at(offset: number): number {
    const breaks = this.breaks ??= Array.from(this.text.matchAll(/\r?\n|\r/g), match => match.index + match[0].length);
    let [low, high] = [0, breaks.length];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (breaks[middle] <= offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low + 1;
  }
}
