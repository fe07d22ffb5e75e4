import fc from 'fast-check';
import { writeAll } from '../../src/manifest/repeated-layouts';
import { toYaml } from '../../src/manifest/write';

test('documents that share a layout come out as each does alone', () => {
  const awkward = fc.constantFrom('', ' ', '- a', '---', 'on', '0o7', 'a: b', '"', '\'', '#', '\u2028', '\r', 'a\nb', 'SCALAR_SLOT', '1:a.', 'x'.repeat(1100));
  const scalar = fc.oneof(awkward, fc.string(), fc.constantFrom(null, undefined, true, 0, -0, 1.5, 1e21, new Date(0)));
  const { layout } = fc.letrec(tie => ({
    layout: fc.oneof({ maxDepth: 3 }, fc.constant(0), fc.array(tie('layout'), { maxLength: 3 }), fc.dictionary(awkward, tie('layout'), { maxKeys: 3 })),
  }));

  fc.assert(fc.property(fc.array(layout, { maxLength: 3 }), fc.infiniteStream(scalar), (layouts, scalars) => {
    const fill = (value: any): any => {
      if (value === 0) return scalars.next().value;
      return Array.isArray(value) ? value.map(fill) : Object.fromEntries(Object.entries(value).map(([key, child]) => [key, fill(child)]));
    };
    const documents = [1, 2, 3, 4].flatMap(() => layouts.map(fill));
    expect(toYaml(documents)).toBe(documents.map(document => toYaml([document])).join('---\n'));
  }), { seed: 9, numRuns: 500 });
});

test('a layout and its scalars are written once for many documents', () => {
  const write = jest.fn(document => toYaml([document]));
  const texts = [...writeAll(Array.from({ length: 100 }, (_, index) => ({ name: `n${index}`, on: [true] })), write)];
  expect(texts[42]).toBe('name: n42\n"on":\n  - true\n');
  expect(write).toHaveBeenCalledTimes(2);
});
