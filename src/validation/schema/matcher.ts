// Go's regular expressions. The RE2 engine takes linear time, and is loaded only for a pattern that is not one of ours.
import type { RE2JS } from 're2js';
import { PATTERNS, choicesOf } from './known-patterns';

/** The most work of one match: the length of the text times the size of the compiled pattern. */
const MOST_MATCH_WORK = 20_000_000;

/** etcd stores no larger object. Far longer text would overflow the stack of JavaScript's engine. */
const LONGEST_MATCH = 1.5 * 1024 * 1024;

/** Says that a check has no verdict. The message completes "was not checked: ...". */
export class NotChecked extends Error {}

/** Throws `NotChecked` if RE2 does not take the pattern. */
export function compilePattern(pattern: string): RE2JS {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const engine: typeof import('re2js') = require('re2js');
  try {
    return engine.RE2JS.compile(pattern);
  } catch (error) {
    throw new NotChecked((error as Error).message);
  }
}

/** A test for text that holds a match. It throws `NotChecked` for a pattern that is malformed, or that would take too long. */
export function matcherOf(pattern: string): (text: string) => boolean {
  if (Object.hasOwn(PATTERNS, pattern) || choicesOf(pattern)) {
    const vetted = new RegExp(PATTERNS[pattern]?.equivalent ?? pattern, 'u');
    return text => text.length <= LONGEST_MATCH && vetted.test(text);
  }
  let compiled: RE2JS | undefined;
  return text => {
    compiled ??= compilePattern(pattern);
    if (text.length * compiled.programSize() > MOST_MATCH_WORK) throw new NotChecked('the text is too long for it');
    return compiled.test(text);
  };
}
