import { ApiObject, Chart } from 'cdk8s';
import { loadAll } from 'js-yaml';
import { App, Validation } from '../../src';
import { findingsOf } from '../support/findings';
import { configMap, scheduler } from '../support/objects';

const ANNOTATION = 'cdk8s-platform/suppress';
const ERROR = 'error schema/enum spec.logLevel';
const warning = (rule: string) => `warning suppression/${rule} metadata.annotations["${ANNOTATION}"]`;
const faulty = (annotation: string, spec = {}) => scheduler({ logLevel: 'Loud', ...spec }, { annotations: { [ANNOTATION]: annotation } });

describe('the annotation', () => {
  test('hides the rule that it names, and counts what it hid', () => {
    expect(Validation.checkManifests([faulty('{"schema/enum": "a newer cluster"}')])).toMatchObject({ findings: [], summary: { suppressed: 1, errors: 0 } });
  });

  test('hides no other rule', () => {
    expect(findingsOf([faulty('{"schema/enum": "a newer cluster"}', { typo: 1 })])).toEqual(['error schema/unknown-field spec.typo']);
  });

  test('hides nothing on another object', () => {
    const other = configMap('other', {}, { annotations: { [ANNOTATION]: '{"schema/enum": "a newer cluster"}' } });
    expect(findingsOf([other, scheduler({ logLevel: 'Loud' })])).toEqual([ERROR]);
  });

  test.each(['""', '" \\t"', 'true', '1', 'null', '["why"]'])('hides nothing with the reason %s, and says so', reason => {
    expect(findingsOf([faulty(`{"schema/enum": ${reason}}`)])).toEqual([ERROR, warning('malformed')]);
  });

  test.each(['schema/enums', 'schema/', 'schema', '', '*', 'schema/*', 'SCHEMA/ENUM', 'enum'])('hides nothing with the id %j, and says so', id => {
    expect(findingsOf([faulty(JSON.stringify({ [id]: 'a newer cluster' }))])).toEqual([ERROR, warning('unknown-rule')]);
  });

  test.each(['schema/enum', '["schema/enum"]', '"schema/enum"', 'null', '{schema/enum: why}'])('hides nothing if it reads %s, and says so', text => {
    expect(findingsOf([faulty(text)])).toEqual([ERROR, warning('malformed')]);
  });
});

describe('Validation.suppress', () => {
  function annotationAfter(own: string, ...suppressions: [string, string][]): string {
    const app = new App();
    const chart = new Chart(app, 'chart');
    new ApiObject(chart, 'Settings', configMap('settings', {}, { annotations: { [ANNOTATION]: own } }));
    for (const [id, reason] of suppressions) Validation.suppress(chart, id, reason);
    const stderr = jest.spyOn(process.stderr, 'write').mockReturnValue(true);
    try {
      return (loadAll(app.synthYaml())[0] as any).metadata.annotations[ANNOTATION];
    } finally {
      stderr.mockRestore();
    }
  }

  test('keeps the reason that the object states itself', () => {
    expect(annotationAfter('{"schema/enum":"mine"}', ['schema/enum', 'inherited'])).toBe('{"schema/enum":"mine"}');
  });

  test('writes the ids in order, whatever the order of the calls', () => {
    expect(annotationAfter('{"schema/name":"b"}', ['schema/type', 'c'], ['schema/enum', 'a'])).toBe('{"schema/enum":"a","schema/name":"b","schema/type":"c"}');
  });

  test('does not overwrite a malformed annotation', () => {
    expect(annotationAfter('schema/name', ['schema/enum', 'a'])).toBe('schema/name');
  });
});
