import { sep } from 'node:path';
import { InputError } from './input-error';
import { append } from './maps';

/** A test for paths that match any of some globs. */
export function matcherOf(globs: readonly string[]): (path: string) => boolean {
  if (globs.length === 0) return () => false;
  if (globs.includes('')) throw new InputError('a glob to exclude is empty');
  const picomatch: typeof import('picomatch') = require('picomatch'); // eslint-disable-line @typescript-eslint/no-require-imports
  const isMatch = picomatch(globs.map(glob => glob.replace(/(?<=.)\/$/, '')), { dot: true });
  return path => isMatch(path.replaceAll(sep, '/'));
}

/**
 * Tells which of many lists of globs match a path, by their indexes. An index may be repeated.
 *
 * It tries only the lists that have a glob which starts as the path does, so a fleet's files do not each meet every cluster.
 */
export function finderOf(lists: readonly (readonly string[])[]): (path: string) => number[] {
  const matchers = lists.map(matcherOf);
  const byStart = new Map<string, number[]>();
  lists.forEach((globs, index) => globs.forEach(glob => append(byStart, plainStartOf(glob), index)));
  const lengths = [...new Set([...byStart.keys()].map(start => start.length))];
  return path => lengths.flatMap(length => byStart.get(path.slice(0, length)) ?? []).filter(index => matchers[index](path));
}

/** What every path that matches a glob starts with. */
function plainStartOf(glob: string): string {
  return glob.includes('|') ? '' : /^[\w/-]*/.exec(glob.replace(/^\.\//, ''))![0].replace(/\/+$/, '');
}
