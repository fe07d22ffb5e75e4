import { spawnSync } from 'node:child_process';
import { chmodSync, closeSync, mkdirSync, openSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ApiObject, Chart, YamlOutputType } from 'cdk8s';
import { App, Plan, Validation } from '../../src';
import { BIN, inFolder, runCli } from '../support/cli';
import { configMap, scheduler } from '../support/objects';

const HEAD = 'apiVersion: operator.openshift.io/v1\nkind: KubeScheduler\nmetadata: {name: cluster}\n';
const check = (text: string) => inFolder({ 'a.yaml': text }, folder => Validation.checkFiles([join(folder, 'a.yaml')]));

describe('reading', () => {
  test('refuses more than 64 MiB from a pipe, which tells no size', () => {
    const { status, stderr } = spawnSync(process.execPath, [BIN, 'validate', '-'], { input: Buffer.alloc(65 * 2 ** 20, 'x'), encoding: 'utf8' });
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('larger than the limit of 64 MiB') });
  });

  test('counts the aliases of all documents of a file against one limit', () => {
    const levels = [1, 2, 3, 4].map(level => `l${level}: &l${level} [${`*l${level - 1},`.repeat(10)}]\n`);
    const document = `l0: &l0 ${'x'.repeat(100)}\n${levels.join('')}`;
    expect(() => check(`${HEAD}---\n${document}`)).not.toThrow(/aliases/);
    expect(() => check(`${HEAD}${`---\n${document}`.repeat(200)}`)).toThrow(/aliases expand to more than/);
  });

  test('gives up on a large document with very many lines that lack their indentation', () => {
    const withLines = (count: number) => `${HEAD}spec:\n  observedConfig:\n    list: [\n${`${'x'.repeat(1000)},\n`.repeat(count)}    ]\n`;
    expect(check(withLines(10)).summary.checked).toBe(1);
    expect(() => check(withLines(150))).toThrow(/must be indented further/);
  });

  test('a finding quotes only the start of a long value', () => {
    const [{ message }] = Validation.checkManifests([scheduler({ logLevel: 'x'.repeat(5000) })]).findings;
    expect(message).toMatch(/"x{50,100}\.\.\./);
  });
});

describe('a plan does not take a new side that holds nothing for the delete of everything', () => {
  const files = { 'old.yaml': [configMap('a')], 'new/notes.txt': '' };

  test('on the command line', () => {
    expect(runCli(['plan', 'new', '--previous', 'old.yaml'], { files })).toMatchObject({ status: 2, stdout: '' });
  });

  test('in the library', () => inFolder(files, folder => {
    expect(() => Plan.forFiles([join(folder, 'new')], { previousPaths: [join(folder, 'old.yaml')] })).toThrow(/holds no/);
  }));
});

test('a command exits 2 if it cannot write its result', () => inFolder({ 'read-only': '' }, folder => {
  const stdout = openSync(join(folder, 'read-only'), 'r');
  const { status, stderr } = spawnSync(process.execPath, [BIN, 'rules'], { stdio: ['ignore', stdout, 'pipe'], encoding: 'utf8' });
  closeSync(stdout);
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('cannot write the result') });
}));

test('a prompt of kubectl gets no input, so that wait does not hang on it', () => {
  const kubectl = `#!${process.execPath}\nrequire('fs').readFileSync(0); console.log('Please enter Username:'); process.exitCode = 1;`;
  inFolder({ kubectl }, bin => {
    chmodSync(join(bin, 'kubectl'), 0o755);
    const { status, stderr } = runCli(['wait', '-', '--timeout', '0'], { input: [scheduler()], env: { PATH: bin } });
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('log in again') });
  });
});

describe('synth', () => {
  function appIn(outdir: string, props: object = {}): App {
    const app = new App({ outdir, ...props });
    for (const name of ['a', 'b']) new ApiObject(new Chart(app, name), 'Settings', configMap(name));
    return app;
  }

  test('writes nothing into a folder whose name only starts like the output folder\'s', () => inFolder({}, folder => {
    const app = appIn(join(folder, 'dist'), { yamlOutputType: YamlOutputType.FILE_PER_APP, outputFileExtension: '/../../dist-other/app.yaml' });
    expect(() => app.synth()).toThrow(/outside the output folder/);
    expect(readdirSync(folder)).toEqual([]);
  }));

  test('writes no file if a folder has the name of one', () => inFolder({}, outdir => {
    mkdirSync(join(outdir, 'b.k8s.yaml'));
    expect(() => appIn(outdir).synth()).toThrow(/it is a folder/);
    expect(readdirSync(outdir)).toEqual(['b.k8s.yaml']);
  }));

  test('stays strict when other options are set later', () => {
    const app = new App({ validation: { strict: true } });
    new ApiObject(new Chart(app, 'chart'), 'Scheduler', scheduler({}, { name: 'other' }));
    Validation.enable(app, { platform: 'aws' });
    expect(() => app.synthYaml()).toThrow(/openshift\/singleton-name/);
  });
});
