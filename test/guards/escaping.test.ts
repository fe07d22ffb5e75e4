// Users' text stays text in whatever prints it.
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { ApiObject, Chart } from 'cdk8s';
import { App, Plan, Validation, ValidationPlugin } from '../../src';
import { inFolder, runCli } from '../support/cli';
import { configMap, redis, scheduler } from '../support/objects';

/** It clears a terminal, and then reverses the text. JSON escapes neither of the two characters. */
const CONTROL = 'x\u009b2J\u202e';
const ESCAPED = 'x\\u009b2J\\u202e';

function expectEscaped(output: string, times = 1): void {
  expect(output).not.toMatch(/[\u009b\u202e]/);
  expect(output.split(ESCAPED).length - 1).toBeGreaterThanOrEqual(times);
}

function messageOf(action: () => unknown): string {
  try {
    action();
  } catch (error) {
    return (error as Error).message;
  }
  throw new Error('nothing was thrown');
}

/** A plan with some text in an object's name, a field, a file name, a finding and an effect. */
function planWith(text: string, format: string): string {
  const registration = {
    apiVersion: 'core.gardener.cloud/v1beta1', kind: 'ControllerRegistration', metadata: { name: 'acl' }, spec: { deployment: { policy: 'Always' } },
  };
  const seed = { apiVersion: 'core.gardener.cloud/v1beta1', kind: 'Seed', metadata: { name: text }, spec: {} };
  const files = {
    [`new/${text}.yaml`]: [seed, configMap(text, { [text]: '1' }), scheduler({ logLevel: text })],
    [`old/${text}.yaml`]: [seed, configMap(text, { [text]: '2' }), registration],
  };
  return runCli(['plan', 'new', '--previous', 'old', '--format', format], { files }).stdout;
}

describe('control characters are escaped', () => {
  test.each(['text', 'markdown'])('in a plan as %s', format => {
    const plan = planWith(CONTROL, format);
    expect(plan).toMatch(/u202e[^\n]*gardener\//);
    expect(plan).not.toMatch(/[\u009b\u202e]/);
  });

  test('in a placement', () => {
    const core = (kind: string, spec: object) => ({ apiVersion: 'core.gardener.cloud/v1beta1', kind, metadata: { name: CONTROL }, spec });
    const input = [core('Seed', { dns: { provider: { type: CONTROL } } }), core('ControllerRegistration', {})];
    expectEscaped(runCli(['placement', '-', '--complete'], { input }).stdout, 5);
  });

  test('in the warnings and errors of a synth', () => {
    const app = new App();
    new ApiObject(new Chart(app, 'refused'), 'Scheduler', scheduler({ logLevel: CONTROL }));
    new ApiObject(new Chart(app, 'ignored'), CONTROL, scheduler({}, { name: 'other' }));
    const stderr = jest.spyOn(process.stderr, 'write').mockReturnValue(true);
    const error = messageOf(() => app.synthYaml());
    const warnings = stderr.mock.calls.map(([text]) => text).join('');
    stderr.mockRestore();

    expectEscaped(error);
    expectEscaped(warnings);
  });

  test('in the error for a file that cannot be read', () => {
    expectEscaped(inFolder({}, folder => messageOf(() => Validation.checkFiles([join(folder, CONTROL)]))));
  });

  test('in what the plugin reports', () => inFolder({ 'a.yaml': [scheduler({ [CONTROL]: 1 }, { name: CONTROL })] }, folder => {
    const report = { addViolation: jest.fn(), submit: jest.fn() };
    new ValidationPlugin().validate({ manifests: [join(folder, 'a.yaml')], report });
    const texts = report.addViolation.mock.calls.flatMap(([{ recommendation, fix, violatingResources: [{ resourceName, locations }] }]) =>
      [recommendation, fix, resourceName, ...locations]);
    expectEscaped(texts.join('\n'), 3);
  }));

  test('in the reason for which wait gives up', () => {
    const live = { ...redis(CONTROL), status: { conditions: [{ type: 'Synced', status: 'False', reason: 'ReconcileError', message: CONTROL }] } };
    const kubectl = `#!${process.execPath}\nconsole.log(${JSON.stringify(JSON.stringify({ items: [live] }))});`;
    inFolder({ kubectl }, bin => {
      chmodSync(join(bin, 'kubectl'), 0o755);
      const { stderr } = runCli(['wait', '-', '--timeout', '0', '--grace', '0'], { input: [redis(CONTROL)], env: { PATH: bin } });
      expectEscaped(stderr.slice(stderr.indexOf('Gave up')));
    });
  });

  test('in the comments of a converted program', () => {
    const { stdout } = runCli(['convert', '-'], { input: [scheduler({ logLevel: 'x\u2028exit()' })] });
    expect(stdout).toMatch(/\/\/ FIXME .*x\\u.*2028.*exit/);
    expect(stdout).not.toContain('\u2028');
  });
});

test('no part of a plan can open a tag in Markdown', () => {
  const markdown = planWith('`<img>', 'markdown');
  expect(markdown).toMatch(/&lt;img[^\n]*gardener\//);
  expect(markdown).not.toContain('<img');
});

test('no value makes a link in a SARIF message', () => {
  const { runs } = JSON.parse(runCli(['validate', '-', '--format', 'sarif'], { input: [scheduler({ logLevel: '[a](b)' })] }).stdout);
  expect(runs[0].results[0].message.text).toContain('[a\\](b)');
});

test('a warning about a large number does not show a Secret\'s value that YAML reads as a map', () => {
  const input = 'apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData:\n  password: {hunter2: 9007199254740993}\n';
  const { stderr } = runCli(['bind', '--bake', '-'], { input });
  expect(stderr).toContain('stringData.password is too large');
  expect(stderr).not.toContain('hunter');
});

test('a plan does not show a value in a Secret\'s data that YAML reads as a map', () => {
  const secret = (value: string) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'a' }, data: { password: { [value]: 1 } } });
  const { changes } = Plan.forManifests([secret('hunter2')], { previous: [secret('hunter1')] });
  expect(changes[0].paths).toEqual(['data.password']);
  expect(JSON.stringify(changes)).not.toContain('hunter');
});
