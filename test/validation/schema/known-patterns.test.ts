import fc from 'fast-check';
import { nodesOf, readCrds } from '../../../projenrc/schemas/crd';
import { PATTERNS, choicesOf } from '../../../src/validation/schema/known-patterns';

test('every pattern that is checked has been looked at for backtracking, and put in words', () => {
  const patterns = readCrds()
    .flatMap(crd => crd.spec.versions.flatMap(({ schema }) => [...nodesOf(schema.openAPIV3Schema)]))
    .flatMap(([path, { pattern }]) => pattern && path[0] !== 'status' && !choicesOf(pattern) ? [pattern] : []);
  expect(new Set(patterns)).toEqual(new Set(Object.keys(PATTERNS)));
});

const rewritten = Object.entries(PATTERNS).filter(([, note]) => note!.equivalent).map(([pattern, note]) => [pattern, note!.equivalent!]);

test.each(rewritten)('%s is equivalent to %s', (pattern, equivalent) => {
  // In Go an unescaped dot refuses only a line feed.
  const original = new RegExp(pattern.replace(/(?<!\\)\./g, '[^\\n]'), 'u');
  const ours = new RegExp(equivalent, 'u');
  const unit = fc.constantFrom('0', '1', '25', '.', 'ns', 'us', 'µs', 'ms', 's', 'm', 'h', 'n', 'd', 'H', '-', ' ', '\n', '\r', '😀');
  const texts = fc.sample(fc.string({ unit, maxLength: 6 }), { seed: 1, numRuns: 20_000 });
  expect(texts.filter(text => original.test(text) !== ours.test(text))).toEqual([]);
  expect(new Set(texts.map(text => ours.test(text)))).toEqual(new Set([true, false]));
});
