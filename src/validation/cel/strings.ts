// The string functions that Kubernetes offers. An index counts code points, and a pattern is RE2's.
import type { RE2JS } from 're2js';
import { Overloads, fail, typeOf } from './overload';
import { Work } from './values';
import { compilePattern } from '../schema/matcher';

const MOST_CACHED_PATTERNS = 1000;
const patterns = new Map<string, RE2JS>();

function patternFor(work: Work, text: string, pattern: string): RE2JS {
  if (patterns.size >= MOST_CACHED_PATTERNS) patterns.clear();
  try {
    if (!patterns.has(pattern)) patterns.set(pattern, compilePattern(pattern));
  } catch (error) {
    work.giveUp((error as Error).message);
  }
  const compiled = patterns.get(pattern)!;
  work.spend(compiled.programSize() * (1 + text.length / 10));
  return compiled;
}

function findAll(this: Work, text: string, pattern: string, limit: bigint = -1n): string[] {
  const matcher = patternFor(this, text, pattern).matcher(text);
  const found: string[] = [];
  for (let end = -1; found.length !== Number(limit) && matcher.find(); end = matcher.end()) {
    // Each search may read the rest of the text. Go skips an empty match that directly follows another match.
    this.spend(1 + (text.length - matcher.end()) / 10);
    if (matcher.end() !== end) found.push(matcher.group()!);
  }
  return found;
}

function substring(text: string, start: bigint, end?: bigint): string {
  const characters = [...text];
  if (start < 0 || start > (end ?? characters.length) || (end ?? 0) > characters.length) fail('index out of range');
  return characters.slice(Number(start), Number(end ?? characters.length)).join('');
}

function positionOf(text: string, search: 'indexOf' | 'lastIndexOf', part: string, offset?: bigint): bigint {
  if (offset !== undefined && offset >= [...text].length) return part === '' ? offset : -1n;
  const index = text[search](part, offset === undefined ? undefined : substring(text, 0n, offset).length);
  return BigInt(index < 0 ? -1 : [...text.slice(0, index)].length);
}

function split(text: string, separator: string, limit: bigint = -1n): string[] {
  const parts = separator === '' ? [...text] : text.split(separator);
  if (limit < 0 || limit >= parts.length) return parts;
  return limit === 0n ? [] : [...parts.slice(0, Number(limit) - 1), parts.slice(Number(limit) - 1).join(separator)];
}

function replace(this: Work, text: string, old: string, replacement: string, count: bigint = -1n): string {
  const parts = old === '' ? ['', ...text, ''] : text.split(old);
  const replaced = count < 0 ? parts.length : Number(count) + 1;
  this.spend(Math.min(replaced, parts.length) * replacement.length / 10);
  return [parts.slice(0, replaced).join(replacement), ...parts.slice(replaced)].join(old);
}

function join(this: Work, list: unknown[], separator: string = ''): string {
  for (const item of list) this.spend(typeof item === 'string' ? 1 + (item.length + separator.length) / 10 : fail('join needs a list of strings'));
  return list.join(separator);
}

/** The verbs that messages use. */
function format(this: Work, template: string, values: unknown[]): string {
  const left = [...values];
  return template.replace(/%(?:\.(\d\d?))?(.?)/gs, (clause, precision = '6', verb) => {
    if (clause === '%%') return '%';
    const value = left.length > 0 ? left.shift() : fail('format has too few arguments');
    this.spend(typeof value === 'string' ? value.length / 10 : 1);
    if (verb === 'f' && typeof value === 'number') return value.toFixed(Number(precision));
    const isPlain = verb === 's' ? ['string', 'int', 'bool', 'null'].includes(typeOf(value)) : verb === 'd' && typeof value === 'bigint';
    return isPlain ? String(value) : this.giveUp(`format with ${clause} for a ${typeOf(value)} is not implemented`);
  });
}

const QUOTED: Record<string, string> = { '\x07': 'a', '\b': 'b', '\f': 'f', '\n': 'n', '\r': 'r', '\t': 't', '\v': 'v' };

export const STRING_FUNCTIONS: Overloads = {
  '.contains(string, string)': (text: string, part: string) => text.includes(part),
  '.startsWith(string, string)': (text: string, part: string) => text.startsWith(part),
  '.endsWith(string, string)': (text: string, part: string) => text.endsWith(part),
  '.charAt(string, int)': (text: string, index: bigint) => [...substring(text, index)][0] ?? '',
  '.indexOf(string, string, int?)': (text: string, part: string, offset?: bigint) => positionOf(text, 'indexOf', part, offset),
  '.lastIndexOf(string, string, int?)': (text: string, part: string, offset?: bigint) => positionOf(text, 'lastIndexOf', part, offset),
  '.lowerAscii(string)': (text: string) => text.replace(/[A-Z]+/g, letters => letters.toLowerCase()),
  '.upperAscii(string)': (text: string) => text.replace(/[a-z]+/g, letters => letters.toUpperCase()),
  '.trim(string)': (text: string) => text.replace(/^\p{White_Space}+|(?<!\p{White_Space})\p{White_Space}+$/gu, ''),
  '.substring(string, int, int?)': substring,
  '.split(string, string, int?)': split,
  '.replace(string, string, string, int?)': replace,
  '.join(list, string?)': join,
  '.format(string, list)': format,
  'strings.quote(string)': (text: string) => `"${text.replace(/[\x07-\r"\\]/g, character => `\\${QUOTED[character] ?? character}`)}"`,
  '.findAll(string, string, int?)': findAll,
  '.find(string, string)'(text: string, pattern: string) {
    return findAll.call(this, text, pattern, 1n)[0] ?? '';
  },
  '.matches(string, string)'(text: string, pattern: string) {
    return patternFor(this, text, pattern).test(text);
  },
};
