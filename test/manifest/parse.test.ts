import fc from 'fast-check';
import { ParseError, parseStream } from '../../src/manifest/parse';
import { describeWithKubectl, readWithKubectl } from '../support/kubectl';

const HEAD = 'apiVersion: example.org/v1\nkind: Holder\n';
const TYPE = { apiVersion: 'example.org/v1', kind: 'Holder' };

const valuesOf = (text: string): any[] => parseStream(text).map(({ value }) => value);

function refusalOf(text: string): string {
  try {
    parseStream(text);
    return 'accepted';
  } catch (error) {
    if (error instanceof ParseError) return `${error.line}: ${error.message}`;
    throw error;
  }
}

const BODIES: [string, string, any][] = [
  ['booleans', 'v: [yes, on, Y, NO, off, n, yEs, "yes"]', [true, true, true, false, false, false, 'yEs', 'yes']],
  ['nulls', 'v: {a: [~, null, Null, nULL, ""]}', { a: [null, null, null, 'nULL', ''] }],
  ['integers', 'v: [0755, 0o17, 0X1F, 0b11, -0x10, +7, 1_000, -0]', [493, 15, 31, 3, -16, 7, 1000, 0]],
  ['floats', 'v: [1e3, 08, .5, 1., 1e1_0, 1.10]', [1000, 8, 0.5, 1, 1e10, 1.1]],
  ['what stays text', 'v: [2020-01-01, 2020-01-01T10:00:00Z, 1:30, 1e999, 0x, _1, 1.2.3, =]', ['2020-01-01', '2020-01-01T10:00:00Z', '1:30', '1e999', '0x', '_1', '1.2.3', '=']],
  ['keys that are not text', 'v: {on: a, 0x10: b, 1.5: c}', { true: 'a', 16: 'b', 1.5: 'c' }],
  ['tags', 'v: [!!str 1, !!int "2", !!float 3, !!binary aGk=, !custom 4, !custom {a: 1}, !!set {a: 1}]', ['1', 2, 3, 'hi', '4', { a: 1 }, { a: 1 }]],
  ['anchors', 'v: [&a {k: 1}, *a]', [{ k: 1 }, { k: 1 }]],
  ['a key after a merge', 'v: {<<: {a: 1, b: 1}, a: 2}', { a: 2, b: 1 }],
  ['a merge after a key', 'v: {a: 2, <<: {a: 1}}', { a: 1 }],
  ['a list of merges', 'v: {<<: [{a: 1}, {a: 2, b: 2}]}', { a: 1, b: 2 }],
  ['<< as text', 'v: {"<<": {a: <<}}', { '<<': { a: '<<' } }],
  ['a repeated key', 'v: {a: {x: 1}, a: {z: 2}}', { a: { z: 2 } }],
  ['a key named __proto__', 'v: {__proto__: {a: 1}}', JSON.parse('{"__proto__": {"a": 1}}')],
  ['a bracket that closes below its key', 'v:\n  a: [\n    1,\n  2\n  ]\n  b: {\nc: 3\n}', { a: [1, 2], b: { c: 3 } }],
  ['a quoted string that goes on at the margin', 'v:\n  - a: "one\ntwo\n\nthree"', [{ a: 'one two\nthree' }]],
  ['a block with CRLF', 'v: |\r\n  a\r\n  b\r\n', 'a\nb\n'],
];

const STREAMS: [string, string][] = [
  ['separators with comments', `--- # first\n${HEAD}---#second\n${HEAD}---  \n`],
  ['empty documents', `---\n---\n# nothing\n---\n${HEAD}---\nnull\n---\n${HEAD}`],
  ['end markers', `${HEAD}...\n---\n${HEAD}...\n`],
  ['CRLF', `${HEAD}---\n${HEAD}`.replaceAll('\n', '\r\n')],
  ['JSON objects in a row', `${JSON.stringify(TYPE)}${JSON.stringify(TYPE, undefined, '\t')}\n`],
  ['JSON between separators', `${JSON.stringify(TYPE)}\n---\n${JSON.stringify(TYPE)}`],
];

const REFUSED: [string, string, RegExp][] = [
  ['bad indentation', `${HEAD}---\n${HEAD}a:\n    b: 1\n  c: 2\n`, /^8: bad indentation/],
  ['a tab', `${HEAD}a:\n\tb: 1\n`, /^4: tab characters/],
  ['a quote that is never closed', `${HEAD}a: "one\nb: 2\nc: 3\n`, /^3: unexpected end .* double quoted/],
  ['text after a separator', `${HEAD}--- a\n${HEAD}`, /^3: .*only a comment may follow/],
  ['a directive', `%YAML 1.1\n---\n${HEAD}`, /no % directives/],
  ['infinity', `${HEAD}a: .inf\n`, /^3: JSON has no \.inf/],
  ['a null key', `${HEAD}~: 1\n`, /^3: a key must be text/],
  ['a Helm action', `${HEAD}a: {{ .Values.a }}\n`, /^3: a key must be text/],
  ['an alias from an earlier document', `${HEAD}a: &a 1\n---\n${HEAD}b: *a\n`, /^7: an alias names no anchor/],
  ['a merge of a scalar', `${HEAD}<<: 1\n`, /^3: the merge key/],
  ['a separator that ends in CR alone', `---\n${HEAD}`.replaceAll('\n', '\r'), /^1: lines end in CR alone/],
  ['a comment above JSON', `// note\n${JSON.stringify(TYPE, undefined, 2)}`, /^1: JSON has no comments/],
  ['a comment after a JSON value', '{\n"apiVersion": "v1", // note\n"kind": "Holder"}', /^2: JSON has no comments/],
  ['a block comment in JSON', '{\n/* note */\n"apiVersion": "v1", "kind": "Holder"}', /^2: JSON has no comments/],
  ['UTF-16 without a byte order mark', [...HEAD].join('\0'), /UTF-16 without a byte order mark/],
  ['a merge conflict', `${HEAD}<<<<<<< HEAD\na: 1\n=======\na: 2\n>>>>>>> main\n`, /^3: a merge conflict/],
  ['a Markdown fence', `\`\`\`yaml\n${HEAD}\`\`\`\n`, /^1: .*Markdown fence/],
  ['a no-break space after a key', `${HEAD}a:\u00a01\nb: 2\n`, /^3: .*no-break space/],
  ['a cycle', `${HEAD}a: &a [*a]\n`, /nested more than 200 levels/],
];

describe('parseStream', () => {
  test.each(BODIES)('reads %s', (_, body, expected) => {
    expect(valuesOf(HEAD + body)[0].v).toEqual(expected);
  });

  test.each(STREAMS)('reads a stream with %s', (_, text) => {
    expect(valuesOf(text)).toEqual([TYPE, TYPE]);
  });

  test.each(REFUSED)('refuses %s, with the line', (_, text, expected) => {
    expect(refusalOf(text)).toMatch(expected);
  });

  test('reads each document of a long stream as it would alone', () => {
    const bodies = ['v: |+\n  kept\n\n', '', ...BODIES.map(([, body]) => `${body}\n`), 'v: |\n  no final break'];
    const stream = bodies.flatMap(body => [...Array(30).fill('a: 1\n'), body]);
    expect(valuesOf(stream.join('---\n'))).toEqual(stream.flatMap(valuesOf));
  });

  test('does not split JSON at braces inside a string', () => {
    expect(valuesOf('{"a": "}{ \\" }{"} {"b": [{}, {}]}')).toEqual([{ a: '}{ " }{' }, { b: [{}, {}] }]);
  });

  test('takes slashes in a JSON string for no comment', () => {
    expect(valuesOf('{"a": "x // \\" /* y"}')).toEqual([{ a: 'x // " /* y' }]);
  });

  test('refuses a document that kubectl would drop because lines end in CR alone', () => {
    expect(refusalOf(`${HEAD}---\n${HEAD}`.replaceAll('\n', '\r'))).toMatch(/^3: lines end in CR alone/);
  });

  test('refuses a document that kubectl would drop after an end marker', () => {
    expect(refusalOf(`${HEAD}...\n${HEAD}`)).toMatch(/^3: kubectl ignores what follows/);
  });

  test('gives each alias a copy of its own', () => {
    const [{ a, b }] = valuesOf('a: &a {k: 1}\nb: *a');
    expect(a).not.toBe(b);
  });

  test.each(['*hunter2', '!hunter2!x y', '!hunter2^ y', '!!int hunter2', '"hunter2', 'hunter2: x: y', '@hunter2'])(
    'keeps the value %s out of its error', value => {
      const refusal = refusalOf(`stringData:\n  password: ${value}\n`);
      expect(refusal).toMatch(/^\d+: /);
      expect(refusal).not.toContain('hunter2');
    });

  test('throws nothing but a ParseError, whatever the text', () => {
    const piece = fc.constantFrom(...'[]{},:-?&*!|>\'"%#\n\t\r a1\0', ': ', '- ', '\n  ', '<<: ', '&a ', '*a', '---', '...', 'a: 1\n');
    fc.assert(fc.property(fc.string({ unit: piece, maxLength: 14 }), text => {
      if (refusalOf(text) !== 'accepted') return;
      for (const { lineOf } of parseStream(text)) expect(lineOf(['a', 0])).toBeGreaterThan(0);
    }), { seed: 3, numRuns: 2000 });
  });
});

describe('limits', () => {
  const blocks = (depth: number) => Array.from({ length: depth }, (_, level) => `${' '.repeat(level)}a:`).join('\n') + ' 1';
  const brackets = (depth: number) => `${'['.repeat(depth)}1${']'.repeat(depth)}`;

  test.each([['blocks', blocks], ['brackets', brackets]])('takes 200 levels of %s, and refuses many more', (_, nested) => {
    expect(refusalOf(nested(200))).toBe('accepted');
    expect(refusalOf(nested(202))).toMatch(/nested more than 200 levels/);
  });

  test('refuses aliases that multiply', () => {
    const levels = Array.from({ length: 30 }, (_, level) => `l${level + 1}: &l${level + 1} [${`*l${level},`.repeat(9)}]`);
    expect(refusalOf(['l0: &l0 x', ...levels].join('\n'))).toMatch(/aliases expand to more than/);
  });

  test('refuses many aliases of a long string', () => {
    expect(refusalOf(`a: &a ${'x'.repeat(1e6)}\nb: [${'*a,'.repeat(1000)}]`)).toMatch(/aliases expand to more than/);
  });

  test('refuses many merges of a large map', () => {
    const keys = Array.from({ length: 20_000 }, (_, index) => `k${index}: 1`).join(',');
    expect(refusalOf(`a: &a {${keys}}\nb: [${'{<<: *a},'.repeat(20_000)}]`)).toMatch(/aliases expand to more than/);
  });

  test('refuses too many documents', () => {
    expect(refusalOf('---\n'.repeat(250_001))).toMatch(/more than 250000 documents/);
  });

  test('refuses more values than memory would hold', () => {
    expect(refusalOf(`[${'1,'.repeat(5_000_001)}]`)).toMatch(/more than 5000000 lines and entries/);
    expect(refusalOf(`a: 1\n---\n[${'1,'.repeat(2_000_001)}]`)).toMatch(/^3: the document has more than 2000000 lines and entries/);
  });
});

describe('lines', () => {
  const text = [
    'first: 1', '---', '# a comment', 'base: &base', '  shared: 1', 'spec:', '  <<: *base', '  list:', '    - name: a', '      on: x',
    '    -', '    - [p,', '       q]', '  "quoted.key": 1', '  alias: *base', '  closed: [', '  ]', '  last: 1',
  ].join('\n');

  test.each<[(string | number)[], number]>([
    [[], 4], [['spec'], 6], [['spec', 'shared'], 5], [['spec', 'list', 0], 9], [['spec', 'list', 0, 'true'], 10], [['spec', 'list', 1], 8],
    [['spec', 'list', 2, 1], 13], [['spec', 'quoted.key'], 14], [['spec', 'alias'], 15], [['spec', 'alias', 'shared'], 5], [['spec', 'last'], 18],
    [['spec', 'list', 0, 'absent', 'below'], 9],
  ])('finds %j on line %i', (path, line) => {
    expect(parseStream(text)[1].lineOf(path)).toBe(line);
    expect(parseStream(text.replaceAll('\n', '\r\n'))[1].lineOf(path)).toBe(line);
  });

  test('lists each repetition of a key, and points at the one that counts', () => {
    const [, parsed] = parseStream('x: 1\n---\na:\n  - b: 1\n    "b": 2\n    b: 3\n');
    expect(parsed.repeatedKeys).toEqual([{ path: ['a', 0, 'b'], line: 5 }, { path: ['a', 0, 'b'], line: 6 }]);
    expect(parsed.lineOf(['a', 0, 'b'])).toBe(6);
  });

  test('takes an override of a merged key for no repetition', () => {
    expect(parseStream('a: {<<: {b: 1}, b: 2}')[0].repeatedKeys ?? []).toEqual([]);
  });
});

describeWithKubectl('the real kubectl', () => {
  test.each(BODIES)('agrees on %s', (_, body, expected) => {
    expect(readWithKubectl(HEAD + body)?.[0].v).toEqual(expected);
  });

  test.each(STREAMS)('agrees on a stream with %s', (_, text) => {
    expect(readWithKubectl(text)).toEqual([TYPE, TYPE]);
  });

  test.each(REFUSED)('refuses %s too', (_, text) => {
    expect(readWithKubectl(text)).toBeUndefined();
  });

  test('agrees on thousands of scalars that look like numbers', () => {
    const scalar = fc.string({ unit: fc.constantFrom(...'00011789__..-+eExXoObBf:'), minLength: 1, maxLength: 7 });
    const edges = ['0x7fffffffffffffff', '0xffffffffffffffffff', '-0xffffffffffffffff', '99999999999999999999', '0b-1', '-0b1', '.5_5', '._5'];
    const scalars = [...edges, ...fc.sample(scalar, { seed: 4, numRuns: 20_000 })].filter(text => text !== '-' && !text.endsWith(':'));
    const text = `${HEAD}v:\n${scalars.map(item => `- ${item}\n`).join('')}`;
    const [ours, theirs] = [valuesOf(text)[0].v, readWithKubectl(text)![0].v];
    expect(scalars.filter((_, index) => ours[index] !== theirs[index])).toEqual([]);
  });
});
