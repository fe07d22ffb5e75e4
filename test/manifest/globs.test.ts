import fc from 'fast-check';
import { finderOf, matcherOf } from '../../src/manifest/globs';

const joined = (parts: string[], separator: string) => (
  fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 4 }).map(list => list.join(separator))
);
const PATH = joined(['a', 'b', 'ab', 'a-1', 'a.b', '.a'], '/');
const GLOB = joined(['a', 'b', 'a/', '/', '.', './', '-1', '*', '**', '/**', '?', '+', '[ab]', '{a,b}', '{,b}', '?(b)', '!', '!(a)', '|', '\\'], '');

test('the finder gives the lists that trying each of them gives', () => {
  let matched = 0;
  fc.assert(fc.property(fc.array(fc.array(GLOB, { maxLength: 3 })), fc.array(PATH), (lists, paths) => {
    const [find, matchers] = [finderOf(lists), lists.map(matcherOf)];
    for (const path of ['.', ...paths]) {
      const expected = matchers.flatMap((matches, index) => matches(path) ? [index] : []);
      expect(new Set(find(path))).toEqual(new Set(expected));
      matched += expected.length;
    }
  }), { seed: 1, numRuns: 400 });
  expect(matched).toBeGreaterThan(400);
});
