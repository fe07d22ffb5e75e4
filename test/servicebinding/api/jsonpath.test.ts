import fc from 'fast-check';
import { formatPath } from '../../../src/manifest/field-path';
import { select } from '../../../src/servicebinding/api/jsonpath';
import { parseContainerPath, parseFixedPath } from '../../../src/servicebinding/api/jsonpath-parser';
import { loadCases } from '../../support/cases';
import { findingsOf } from '../../support/findings';
import { mapping } from '../fixtures';

const verdictOf = (template: any) => findingsOf([mapping(template)]).some(finding => finding.startsWith('error')) ? 'reject' : 'accept';

test.each(loadCases('servicebinding/jsonpaths.yaml'))('$expression is $fixed as a fixed path and $container as a container path', ({ expression, ...want }) => {
  expect({ fixed: verdictOf({ volumes: expression }), container: verdictOf({ containers: [{ path: expression }] }) }).toEqual(want);
});

test.each([
  ['.a.b', ['a', 'b']],
  ['[\'a.b\']', ['a', 'b']],
  ['[\'a\\.b\']', ['a.b']],
  ['$ .a\\ b@.c', ['a b', 'c']],
  ['[\'a}\']', ['a']],
  ['.größe', ['größe']],
  ['.a.', ['a', '']],
])('reads the fields of %s', (text, fields) => {
  expect(parseFixedPath(text).path).toEqual(fields);
});

test.each([
  ['.a[9223372036854775807]', undefined],
  ['.a[9223372036854775808]', 'is not an index'],
  ['.a[0,\t1]', 'is not an index'],
  ['.a[0, 1]', undefined],
  ['.a[?(@.b=="\\u00e9\\n")]', undefined],
  ['.a[?(@.b=="\\q")]', 'an escape'],
  ['.a[?(@.b==\'\\"\')]', 'an escape'],
  ['1.2.3', 'not a number'],
  ['[\'a}{\']', undefined],
  ['[\'a}{*\']', 'cannot start a step'],
])('judges %s', (text, problem) => {
  expect(parseContainerPath(text).problem).toEqual(problem && expect.stringContaining(problem));
});

describe('evaluation', () => {
  const root = {
    list: [{ name: 'a', rank: 1, on: true }, { name: 'b', rank: 2, on: false, image: 'x' }, { name: 'c', rank: 3, on: true }],
    groups: [{ items: [{}] }, { items: null }, { items: [{}] }, { items: [] }, { items: [{}] }],
    pods: { one: { box: {} }, two: { box: {} } },
    single: { only: { box: {} }, other: {} },
  };
  const run = (text: string) => select(parseContainerPath(text).path!, root)!;

  test.each([
    ['.list[*]', 'list[0] list[1] list[2]'],
    ['.list[-1]', 'list[2]'],
    ['.list[]', 'list[0]'],
    ['.list[1:]', 'list[1] list[2]'],
    ['.list[:-1]', 'list[0] list[1]'],
    ['.list[::2]', 'list[0] list[2]'],
    ['.list[::0]', ''],
    ['.list[3]', ''],
    ['.list[-4]', ''],
    ['.list[0:4]', ''],
    ['.list[2,0]', 'list[2] list[0]'],
    ['.list[0,7]', ''],
    ['.list[*].image', 'list[1].image'],
    ['.list[?(@.image)]', 'list[1]'],
    ['.list[?(image)]', 'list[0] list[1] list[2]'],
    ['.list[?(@.image=="x")]', ''],
    ['.list[?(@.name != \'b\')]', 'list[0] list[2]'],
    ['.list[?(@.name=="\\x61")]', 'list[0]'],
    ['.list[?(@.rank>=2)]', 'list[1] list[2]'],
    ['.list[?(@.rank<2)]', 'list[0]'],
    ['.list[?(@.rank==2.0)]', ''],
    ['.list[?(@.rank=="2")]', ''],
    ['.list[?(@.rank=2)]', ''],
    ['.list[?(@.on==false)]', 'list[1]'],
    ['.list[?(@.on>false)]', ''],
    ['.pods[*]', ''],
    ['.pods[\'one\',\'two\']', 'pods.one pods.two'],
    ['.groups[*].items[*]', 'groups[0].items[0] groups[2].items[0]'],
    ['.pods..box', 'pods.one.box pods.two.box'],
    ['list[*]', ''],
    ['.constructor', ''],
  ])('%s matches "%s"', (text, paths) => {
    expect(run(text).matches.map(match => formatPath(match.path)).join(' ')).toBe(paths);
  });

  test.each([['.pods.*.box', true], ['.pods..box', true], ['.single.*.box', false], ['.list.*', false]])('%s has a random order: %s', (text, unordered) => {
    expect(run(text).unordered).toBe(unordered);
  });

  test('gives up on a path that multiplies its matches', () => {
    const nested = Array.from({ length: 40 }).reduce<any>(inner => [inner], {});
    expect(select(parseContainerPath('[0,0]'.repeat(40)).path!, nested)).toBeUndefined();
  });
});

test('ends on any string with a path or a clear error', () => {
  const pieces = fc.constantFrom(...'.[]{}()?@$*,:\'"\\ \t\n-+=!<>a1é😀', '..', '[?(', ')]', '[*]', '[\'', '\']', 'true', '.a', '==');
  const text = fc.oneof(fc.array(pieces, { maxLength: 14 }).map(parts => parts.join('')), fc.string({ unit: 'binary' }));
  const outcomes = new Set<string>();
  fc.assert(fc.property(text, expression => {
    const { path, problem } = parseContainerPath(expression);
    outcomes.add(path ? 'path' : 'problem');
    if (path) {
      expect(select(path, { 'a': [{ a: 'a' }, [1, null]], '': { a: true } })?.matches).toBeInstanceOf(Array);
    } else {
      expect(problem).toMatch(/\w+ \w+/);
      expect(parseFixedPath(expression).problem).toBe(problem);
    }
  }), { seed: 6, numRuns: 5000 });
  expect(outcomes.size).toBe(2);
});

test.each(['.a', '[?(', '[0]', '0,', '1', '\'', ' ', '}{', '='])('ends on 100 kB of %j', piece => {
  for (const [before, after] of [['', ''], ['[', ']'], ['[0,', 'x]'], ['[?(a', ')]']]) {
    const { path, problem } = parseContainerPath(before + piece.repeat(100_000 / piece.length) + after);
    expect(path !== undefined || problem.length < 200).toBe(true);
  }
});
