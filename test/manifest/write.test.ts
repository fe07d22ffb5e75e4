import { Yaml } from 'cdk8s';
import fc from 'fast-check';
import { parseStream } from '../../src/manifest/parse';
import { toYaml } from '../../src/manifest/write';
import { loadCases } from '../support/cases';
import { describeWithKubectl, readWithKubectl } from '../support/kubectl';

const CORRUPTED_BY_CDK8S = ['0o755', '-0o7', '0O7', '0X1F', '0B11', '1e1_0', '0_x1', 'a\u0085b', 'a\u2028b', 'a\u007fb', '\tfirst\nsecond\n'];
const PIECES = [...'0179_.-+eExXoObB:#?&*!|>\'"%@`,[]{}~=<\\ \n\t\ra\0\u0085\u00a0\u2029\ufeffé', '😀', '---', '...', 'null', 'yes', '.inf', '2020-01-01'];
const AWKWARD = [
  ...CORRUPTED_BY_CDK8S, '', '<<', '__proto__', 'k'.repeat(2000), '\n\tindented\n', 'kept\n\n', 'a\n---\nb\n',
  ...fc.sample(fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 6 }), { seed: 1, numRuns: 3000 }),
  ...fc.sample(fc.string({ unit: fc.constantFrom(...'0189_.-+eExob:'), maxLength: 6 }), { seed: 2, numRuns: 3000 }),
];
const HOLDER = { 'apiVersion': 'example.org/v1', 'kind': 'Holder', 'pairs': AWKWARD.map(text => ({ [text]: text })), 'values': AWKWARD, '---key': 'kept\n\n' };

describe('toYaml', () => {
  test.each<[string, unknown[]]>([
    ['no documents', []],
    ['an undefined document', [{ a: 1 }, undefined, { b: 2 }]],
    ['empty values', [{ map: {}, list: [], text: '', none: null, unset: undefined, items: [undefined, [], {}] }, [], {}]],
    ['numbers and booleans', [{ values: [0, -1, 1.5, 1e21, 1e-7, 2 ** 53, true, false] }]],
    ['strings that look like something else', [{ values: ['on', 'n', '0755', '1e3', 'e2', '1:30', '2020-01-01', '~', 'a: b', '*', '40%'], y: 1 }]],
    ['quotes', [{ json: '{"a":1}', both: '"it\'s"', apostrophe: '\'' }]],
    ['long lines', [{ text: 'word '.repeat(60).trim() }]],
    ['blocks', [{ clipped: 'a\nb\n', stripped: 'a\n\tb', indented: '  a\nb\n', kept: 'a\n\n' }, { next: [['a\nb']] }]],
  ])('writes the bytes of cdk8s for %s', (_, documents) => {
    expect(toYaml(documents)).toBe(Yaml.stringify(...documents));
  });

  test.each(['gardener', 'openshift', 'machineapi', 'appcat', 'servicebinding'])('writes the bytes of cdk8s for the %s cases', family => {
    const manifests = JSON.parse(JSON.stringify(loadCases(`${family}/cases.yaml`).flatMap(entry => entry.objects)));
    expect(toYaml(manifests)).toBe(Yaml.stringify(...manifests));
  });

  test('repeats a shared object instead of writing an anchor', () => {
    const shared = { a: 1 };
    expect(toYaml([{ first: shared, second: shared }])).toBe('first:\n  a: 1\nsecond:\n  a: 1\n');
  });

  test.each([['QUJD', 125_000], ['QUJD', 1_000_000], ['a b ', 125_000], ['a "line"\n', 400_000]])('writes %j repeated %i times', (piece, count) => {
    const document = { values: [piece.repeat(count)], next: 1 };
    expect(JSON.stringify(parseStream(toYaml([document]))[0].value) === JSON.stringify(document)).toBe(true);
  });

  test('refuses a function', () => {
    expect(() => toYaml([{ a: () => 1 }])).toThrow('a manifest cannot hold a function');
  });

  test('writes every string so that our reader gives it back', () => {
    expect(parseStream(toYaml([HOLDER, HOLDER])).map(({ value }) => value)).toEqual([HOLDER, HOLDER]);
  });
});

describeWithKubectl('toYaml through kubectl', () => {
  test('gives every string back unchanged, as a key and as a value', () => {
    expect(readWithKubectl(toYaml([HOLDER, HOLDER]))).toEqual([HOLDER, HOLDER]);
  });
});
