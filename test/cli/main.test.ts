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
