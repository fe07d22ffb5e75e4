// The JSONPath of Kubernetes (k8s.io/client-go util/jsonpath). It is a template language and not RFC 9535, so no general package agrees with it.
import { quote } from '../../validation/wording';

export interface Slice {
  readonly type: 'slice';
  readonly start: number;
  /** Undefined for the end of the list, and `next` for a plain index. */
  readonly end?: number | 'next';
  readonly stride: number;
}

export interface Filter {
  readonly type: 'filter';
  readonly left: readonly Step[];
  /** Absent from an existence test. */
  readonly comparison?: { readonly operator: string; readonly right: readonly Step[] };
}

export type Step =
  | { readonly type: 'field' | 'word'; readonly name: string }
  | { readonly type: 'wildcard' | 'descent' }
  | { readonly type: 'literal'; readonly value: string | number | boolean; readonly float?: boolean }
  | { readonly type: 'union'; readonly parts: readonly (readonly Step[])[] }
  | Slice
  | Filter;

/** A path, or what is wrong with its text. */
export type Parsed<T> = { readonly path: T; readonly problem?: undefined } | { readonly path?: undefined; readonly problem: string };

const NOT_FIXED: Record<Exclude<Step['type'], 'field'>, string> = {
  word: 'a word without a leading dot',
  wildcard: 'a wildcard',
  descent: 'a recursive descent',
  literal: 'a literal',
  union: 'a union',
  slice: 'a list index',
  filter: 'a filter',
};

/** Reads the path of a container, which may hold anything that parses. */
export function parseContainerPath(text: string): Parsed<readonly Step[]> {
  try {
    const scanner = new Scanner(text);
    const path = scanner.firstRoot();
    return scanner.hasMoreRoots ? { problem: 'it has a "}", which ends the expression' } : { path };
  } catch (error) {
    if (error instanceof PathSyntaxError) return { problem: error.message };
    throw error;
  }
}

/** Reads a fixed path, which holds only fields, as their names. */
export function parseFixedPath(text: string): Parsed<readonly string[]> {
  const { path, problem } = parseContainerPath(text);
  if (!path) return { problem };
  const names: string[] = [];
  for (const step of path) {
    if (step.type !== 'field') return { problem: `it has ${NOT_FIXED[step.type]}` };
    names.push(step.name);
  }
  return { path: names };
}

class PathSyntaxError extends Error {
}

const TERMINATORS = ' \t\r\n.,[]$@{}';
const WORD_START = /[\p{L}\p{Nd}_]/uy;
const NUMBER = /[+-][\p{Nd}.]*|\p{Nd}[\p{Nd}.]*/uy;
const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)$/;
const SLICE = /^(-?\d*)(?::(-?\d*))?(?::(-?\d*))?$/;
const COMPARISON = /^([^!<>=]+)([!<>=]+)(.+)$/s;
const ESCAPE = /\\(?:([abfnrtv\\'"])|x([\da-fA-F]{2})|u([\da-fA-F]{4})|U([\da-fA-F]{8})|([0-3][0-7]{2})|)|['"]/g;
const CONTROL_ESCAPES: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** Reads one expression, wrapped in braces as upstream wraps it. */
class Scanner {
  public hasMoreRoots = false;
  private readonly text: string;
  private position = 1;

  constructor(expression: string) {
    this.text = `{${expression}}`;
  }

  /** The steps up to the first closing brace. Whatever follows must parse too, and is ignored. */
  public firstRoot(): Step[] {
    const first = this.root();
    this.hasMoreRoots = this.position < this.text.length;
    while ((this.position = this.text.indexOf('{', this.position) + 1) > 0) this.root();
    return first;
  }

  private root(): Step[] {
    const steps: Step[] = [];
    while (!this.take('}')) {
      const character = this.text[this.position];
      if (character === undefined) throw new PathSyntaxError('it ends in the middle of a step');
      if (' $@'.includes(character)) {
        this.position++;
      } else if (this.take('[?(')) {
        steps.push(this.filter());
      } else if (this.take('[')) {
        for (const step of bracket(this.bracketText())) steps.push(step);
      } else if (this.take('..')) {
        if (steps.at(-1)?.type === 'descent') throw new PathSyntaxError('it has ".." twice in a row');
        steps.push({ type: 'descent' });
        if (this.peek(WORD_START)) steps.push(this.field());
      } else if (this.take('.')) {
        steps.push(this.field());
      } else {
        steps.push(character === '"' || character === '\'' ? this.quoted(character) : this.numberOrWord());
      }
    }
    return steps;
  }

  private field(): Step {
    const name = this.untilTerminator(true);
    return name === '*' ? { type: 'wildcard' } : { type: 'field', name: name.replaceAll('\\', '') };
  }

  private numberOrWord(): Step {
    const digits = this.peek(NUMBER);
    if (digits) {
      this.position += digits.length;
      if (!DECIMAL.test(digits) || !Number.isFinite(Number(digits))) throw new PathSyntaxError(`${quote(digits)} is not a number`);
      return { type: 'literal', value: Number(digits), float: !isInt64(digits) };
    }
    if (!this.peek(WORD_START)) throw new PathSyntaxError(`${quote(String.fromCodePoint(this.text.codePointAt(this.position)!))} cannot start a step`);
    const name = this.untilTerminator(false);
    return name === 'true' || name === 'false' ? { type: 'literal', value: name === 'true' } : { type: 'word', name };
  }

  private quoted(mark: string): Step {
    const start = ++this.position;
    while (this.nextInLine('a quote') !== mark || this.wasEscaped());
    return { type: 'literal', value: unescape(this.text.slice(start, this.position - 1), mark) };
  }

  private bracketText(): string {
    const start = this.position;
    while (this.nextInLine('a "["') !== ']');
    return this.text.slice(start, this.position - 1);
  }

  /** Only the first quoted string can hide a ")". */
  private filter(): Filter {
    const start = this.position;
    let mark: string | undefined;
    let inString = false;
    for (let character; (character = this.nextInLine('a filter')) !== ')' || inString;) {
      if (mark === undefined && (character === '"' || character === '\'')) {
        [mark, inString] = [character, true];
      } else if (character === mark && !this.wasEscaped()) {
        inString = false;
      }
    }
    const body = this.text.slice(start, this.position - 1);
    if (!this.take(']')) throw new PathSyntaxError('a filter ends at its first ")", and "]" must follow');

    const [, left, operator, right] = COMPARISON.exec(body) ?? [];
    if (operator === undefined) return { type: 'filter', left: subExpression(body) };
    return { type: 'filter', left: subExpression(left), comparison: { operator, right: subExpression(right) } };
  }

  private untilTerminator(honourEscapes: boolean): string {
    const start = this.position;
    while (this.position < this.text.length && !TERMINATORS.includes(this.text[this.position])) {
      this.position += honourEscapes && this.text[this.position] === '\\' ? 2 : 1;
    }
    return this.text.slice(start, this.position);
  }

  private nextInLine(what: string): string {
    const character = this.text[this.position++];
    if (character === undefined || character === '\n') throw new PathSyntaxError(`${what} is not closed`);
    return character;
  }

  private wasEscaped(): boolean {
    return this.text[this.position - 2] === '\\';
  }

  private take(prefix: string): boolean {
    const found = this.text.startsWith(prefix, this.position);
    if (found) this.position += prefix.length;
    return found;
  }

  private peek(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.position;
    return pattern.exec(this.text)?.[0];
  }
}

function subExpression(text: string): Step[] {
  return new Scanner(text).firstRoot();
}

function bracket(text: string): Step[] {
  if (text.includes(',')) return [{ type: 'union', parts: text.split(',').map(part => subExpression(`[${withoutSpaces(part)}]`)) }];
  // A key is read again as a path, so a dot in it separates two fields.
  if (/^'[^']*'$/.test(text)) return subExpression(`.${text.slice(1, -1)}`);

  const bounds = SLICE.exec(text === '*' ? ':' : text);
  if (!bounds || bounds.slice(1).some(bound => bound && !isInt64(bound))) {
    throw new PathSyntaxError(`${quote(`[${text}]`)} is not an index, a slice or a key in single quotes`);
  }
  const [, start, end, stride] = bounds;
  return [{ type: 'slice', start: Number(start), end: end === undefined ? 'next' : end === '' ? undefined : Number(end), stride: Number(stride || 1) }];
}

/** Not `trim`, because a tab is an error here. */
function withoutSpaces(text: string): string {
  let end = text.length;
  while (text[end - 1] === ' ') end--;
  return text.slice(0, end).replace(/^ +/, '');
}

function isInt64(text: string): boolean {
  if (!/^[+-]?\d+$/.test(text) || Math.abs(Number(text)) > 2 ** 63) return false;
  return BigInt.asIntN(64, BigInt(text)) === BigInt(text);
}

/** Go's escapes. A quote mark may be escaped only inside its own kind, and must be there. */
function unescape(text: string, mark: string): string {
  return text.replace(ESCAPE, (match, letter?: string, byte?: string, short?: string, long?: string, octal?: string) => {
    if (match !== mark && !match.startsWith('\\')) return match;
    if (letter && (letter === mark || !'\'"'.includes(letter))) return CONTROL_ESCAPES[letter] ?? letter;
    const code = octal ? parseInt(octal, 8) : parseInt(byte ?? short ?? long ?? '', 16);
    if (code <= 0x10ffff && (code < 0xd800 || code > 0xdfff)) return String.fromCodePoint(code);
    throw new PathSyntaxError(`${quote(text)} has an escape that Go does not know`);
  });
}
