import { BOOLEAN, STRING, listOf, oneOf, readCrds, struct } from '../../projenrc/schemas/crd';
import { historyOf } from '../../projenrc/schemas/history';
import { rangesOf, readReleaseData, withReleases } from '../../projenrc/schemas/release-data';
import { changesOf, releasesOf } from '../../projenrc/schemas/releases';
import { PINS } from '../../projenrc/schemas/sources';
import { GARDENER, OPENSHIFT } from '../../src/manifest/cluster';
import { SchemaNode } from '../../src/validation/schema/node';
import { schemaIn } from '../../src/validation/schema/releases';

const history = (...nodes: SchemaNode[]) => historyOf(OPENSHIFT, nodes.map((node, index) => ({ release: `4.${20 + index}`, node })));

describe('the history of a schema', () => {
  test('gives a new field its first release, and earlier releases neither have nor require it', () => {
    const later = struct({ parts: listOf(struct({ name: STRING, size: STRING }, ['name', 'size'])) });
    const schema = history(struct({ parts: listOf(struct({ name: STRING }, ['name'])) }), later, later);
    expect(rangesOf(schema)).toEqual({ 'parts.[].size': { 'x-since': '4.21' } });
    expect(schemaIn(schema, '4.20').properties!.parts.items).toEqual({
      ...struct({ name: STRING }, ['name']),
      absentFields: { size: { reason: 'later', release: 'OpenShift 4.21' } },
    });
    expect(schemaIn(schema, '4.21')).toEqual(later);
  });

  test('keeps a removed field for the releases that had it', () => {
    const schema = history(struct({ name: STRING }), struct({ name: STRING, fast: BOOLEAN }), struct({ name: STRING }));
    expect(['4.20', '4.21', '4.22'].map(release => schemaIn(schema, release).absentFields?.fast.reason)).toEqual(['later', undefined, 'removed']);
    expect(schemaIn(schema, '4.21').properties!.fast).toEqual(BOOLEAN);
    expect(changesOf(schema)).toEqual(['4.21', '4.22']);
  });

  test('follows enum values that come and go', () => {
    const schema = history(oneOf('a', 'b'), oneOf('a', 'b', 'c'), oneOf('a', 'c'));
    expect(schema['x-values-since']).toEqual({ c: '4.21' });
    expect(['4.20', '4.21', '4.22'].map(release => schemaIn(schema, release).enum)).toEqual([['a', 'b'], ['a', 'b', 'c'], ['a', 'c']]);
    expect(schemaIn(schema, '4.20').laterValues).toEqual({ c: 'OpenShift 4.21' });
  });

  test('follows bounds, patterns and defaults over several changes', () => {
    const nodes: SchemaNode[] = [{ ...STRING, maxLength: 5, default: 'x' }, { ...STRING, maxLength: 9, default: 'x' }, { ...STRING, pattern: '^a' }];
    const schema = history(...nodes);
    expect(schema['x-before']).toEqual({ 4.22: { default: 'x', maxLength: 9, pattern: null }, 4.21: { maxLength: 5 } });
    expect(['4.20', '4.21', '4.22'].map(release => schemaIn(schema, release))).toEqual(nodes);
  });

  test('is refused if a release cannot be read back from it', () => {
    const [having, lacking] = [struct({ name: STRING, fast: BOOLEAN }), struct({ name: STRING })];
    expect(() => history(having, lacking, having)).toThrow('the schema of OpenShift 4.21 differs');
  });

  test('names only supported releases', () => {
    expect(() => changesOf({ ...struct({ name: { 'x-since': '4.19' } }), 'x-product': 'gardener' })).toThrow('a schema of Gardener names 4.19');
  });
});

describe('the derived ranges', () => {
  test('cover every supported release, up to the pins', () => {
    const { commits } = readReleaseData();
    expect(Object.keys(commits[PINS.gardener.repository])).toEqual(releasesOf(GARDENER));
    expect(PINS.gardener.ref).toContain(`v${GARDENER.newest}.`);
    for (const { repository, ref } of [PINS.openshift, PINS.autoscaler]) {
      expect(Object.keys(commits[repository])).toEqual(releasesOf(OPENSHIFT));
      expect(commits[repository][OPENSHIFT.newest]).toBe(ref);
    }
  });

  test('are in schemas/', () => {
    expect(readCrds().map(withReleases)).toEqual(readCrds());
  });
});
