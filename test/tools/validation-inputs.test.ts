import { join } from 'node:path';
import { ApiObject, Chart, Testing } from 'cdk8s';
import { App, ConflictScope, Validation } from '../../src';
import { inFolder } from '../support/cli';
import { findingsOf } from '../support/findings';
import { configMap, redis, scheduler } from '../support/objects';

const LARGE = redis('a', { size: { disk: '20Gi' } });
const SMALL = redis('a', { size: { disk: '10Gi' } });
const listOf = (...items: any[]) => ({ apiVersion: 'v1', kind: 'List', items });

describe('a list of manifests', () => {
  test('may hold Lists, as may the previous one', () => {
    expect(findingsOf([listOf(SMALL)], { previous: [listOf(listOf(LARGE))] })).toEqual([expect.stringMatching(/^error \S+ spec.parameters.size.disk$/)]);
  });

  test('is refused, with the place, if an item is no manifest', () => {
    expect(() => findingsOf([SMALL, listOf({ kind: 'Secret' })])).toThrow('item [1].items[0] is no Kubernetes manifest');
  });
});

describe('checkFiles', () => {
  test('gives files and lines, counts what it skips, and honours its options', () => {
    const files = { 'new/a.yaml': [SMALL], 'new/values.yaml': 'a: 1', 'new/draft.yaml': [scheduler({ typo: 1 })], 'old/a.yaml': [LARGE] };
    inFolder(files, folder => {
      expect(Validation.checkFiles([join(folder, 'new')], { previousPaths: [join(folder, 'old')], exclude: ['draft.*'] })).toMatchObject({
        findings: [{ file: join(folder, 'new', 'a.yaml'), line: 9, path: 'spec.parameters.size.disk' }],
        summary: { checked: 1, skipped: 1 },
      });
    });
  });

  test('throws with every path that cannot be read', () => {
    expect(() => inFolder({ 'a.yaml': 'a: [' }, folder => Validation.checkFiles([join(folder, 'a.yaml'), join(folder, 'b.yaml')])))
      .toThrow(/a\.yaml:1: .*\n.*b\.yaml: no such file/);
  });
});

describe('at synth', () => {
  test('previous manifests come from files', () => {
    const app = inFolder({ 'a.yaml': [LARGE] }, folder => new App({ validation: { previousPaths: [folder] } }));
    new ApiObject(new Chart(app, 'shop'), 'Cache', SMALL);
    expect(() => app.synthYaml()).toThrow(/\[shop\/Cache\] .*spec\.parameters\.size\.disk/);
  });

  test.each([[undefined, 0], [ConflictScope.FILE, 0], [ConflictScope.FOLDER, 1], [ConflictScope.ALL, 1]])('the scope %s gives %i conflicts between charts', (conflictScope, count) => {
    const app = Testing.app();
    Validation.enable(app, { conflictScope });
    for (const id of ['eu', 'us']) new ApiObject(new Chart(app, id), 'Settings', configMap('a'));
    expect(Validation.checkApp(app).findings).toHaveLength(count);
  });
});
