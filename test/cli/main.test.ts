import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { toYaml } from '../../src/manifest/write';
import { BIN, runCli } from '../support/cli';
import { ROOT } from '../support/examples';
import { configMap, scheduler } from '../support/objects';

describe('the command line', () => {
  test('prints its version', () => {
    const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
    expect(runCli(['--version'])).toEqual({ status: 0, stdout: `${version}\n`, stderr: '' });
  });

  test('escapes control characters in a usage error', () => {
    expect(runCli(['validate', '.', '--x\x1b[2J']).stderr).toBe('error: unknown option \'--x\\u001b[2J\'\n');
  });

  test('refuses to read standard input twice', () => {
    expect(runCli(['plan', '-', '--previous', '-'], { input: [scheduler()] }))
      .toEqual({ status: 2, stdout: '', stderr: expect.stringContaining('standard input can be read only once') });
  });

  test('does not show a Secret\'s value that YAML reads as a map', () => {
    const secret = (value: string) => `apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData:\n  password: {${value}: 1, ${value}: 2}\n`;
    const { stdout } = runCli(['plan', 'new.yaml', '--previous', 'old.yaml'], { files: { 'new.yaml': secret('hunter2'), 'old.yaml': secret('hunter1') } });
    expect(stdout).toMatch(/^ +stringData\.password: \(secret\)$[^]*stringData\.password: this key is stated more than once/m);
    expect(stdout).not.toContain('hunter');
  });

  test.each([['bind', '--bake'], ['convert']])('%s warns of a number that it may round', (...args) => {
    const input = 'apiVersion: example.org/v1\nkind: Holder\nmetadata: {name: a}\nid: 9007199254740993\n';
    expect(runCli([...args, '-'], { input }).stderr).toContain('warning: Holder/a: id is too large for JavaScript');
  });

  test.each([['plan', '--previous', 'a.yaml'], ['convert'], ['bind', '--bake']])('%s does not go on without a broken manifest of another kind', (...args) => {
    const files = { 'a.yaml': [scheduler()], 'b.yaml': 'apiVersion: v1\nkind: Service\n  spec: {}\n', 'c.yaml': 'apiVersion: v1\nkind: {{ .Kind }}\n' };
    expect(runCli([...args, '.'], { files })).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(/^note: skipped c\.yaml: .*\nerror: b\.yaml:3: .*\n$/) });
  });

  test('shows the no-break spaces that make a key unknown', () => {
    expect(runCli(['validate', '-'], { input: `${toYaml([scheduler()])}\u00a0\u00a0logLevel: Debug\n` }).stdout).toContain('"\\u00a0\\u00a0logLevel"');
  });

  test.each([[['--help'], /validate +check manifests/], [['validate', '--help'], /--previous/], [['help', 'plan'], /--fail-on/]])('helps on %j', (args, expected) => {
    expect(runCli(args)).toEqual({ status: 0, stdout: expect.stringMatching(expected), stderr: '' });
  });

  test.each([
    [[], /Usage/],
    [['valdate'], /Did you mean validate/],
    [['validate'], /missing required argument/],
    [['validate', '-', '--format', 'xml'], /Allowed choices are text, json, sarif/],
    [['validate', '-', '--scope', 'chart'], /Allowed choices are file, folder, all/],
    [['validate', '-', '--platform', 'awz'], /^error: unknown platform "awz"; did you mean "aws"\?\n$/],
    [['validate', '-', '--exclude', ''], /glob to exclude is empty/],
    [['validate', 'missing.yaml'], /^error: missing.yaml: no such file or directory\n$/],
    [['plan', '-'], /required option '--previous/],
  ])('exits 2 on %j, with the cause on stderr', (args, expected) => {
    expect(runCli(args, { input: [scheduler()] })).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(expected) });
  });

  test('keeps its verdict, and stays quiet, when the reader leaves early', async () => {
    const child = spawn(process.execPath, [BIN, 'validate', '--strict', '-']);
    child.stdout.destroy();
    child.stdin.end(toYaml(Array(2000).fill(configMap('a'))));
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
    expect({ status, stderr }).toEqual({ status: 1, stderr: '' });
  });

  test.each([[['validate', '-']], [['rules']], [['--help']]])('does not load cdk8s for %j', args => {
    const probe = `process.on('exit', () => console.error(Object.keys(require.cache).join('\\n'))); require(${JSON.stringify(BIN)})`;
    const { status, stderr } = spawnSync(process.execPath, ['--eval', probe, 'bin', ...args], { input: toYaml([scheduler()]), encoding: 'utf8' });
    expect(status).toBe(0);
    expect(stderr).toContain('commander');
    expect(stderr).not.toMatch(/node_modules.(cdk8s|constructs)\b(?!-)/);
  });
});
