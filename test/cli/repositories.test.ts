import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { toGithub } from '../../src/cli/formats/github';
import { toJunit } from '../../src/cli/formats/junit';
import { toSarif } from '../../src/cli/formats/sarif';
import { BIN, inFolder, runCli } from '../support/cli';
import { scheduler } from '../support/objects';

const saved = (...paths: string[]) => Object.fromEntries(paths.map(path => [path, readFileSync(join(__dirname, '../cases/files', path), 'utf8')]));
const UNFINISHED = saved('beside-a-helm-chart/templates/role.yaml', 'dollar-placeholder.yaml', 'hive-patch.yaml');

describe('a repository', () => {
  test('of templates and patches passes, even if strict, and each is named', () => {
    const { status, stdout } = runCli(['validate', '.', '--strict', '--format', 'json'], { files: UNFINISHED });
    const { summary, notChecked } = JSON.parse(stdout);
    expect([status, summary.checked, summary.skipped]).toEqual([0, 0, 3]);
    expect(notChecked.map(({ file }: any) => file).sort()).toEqual(Object.keys(UNFINISHED));
  });

  test('gets a plan that says what it did not look into', () => {
    const { status, stdout } = runCli(['plan', '.', '--previous', '.', '--format', 'markdown'], { files: { ...UNFINISHED, 'values.yaml': 'a: 1' } });
    expect([status, stdout.match(/(?<=^- `)[^`]+/gm)!.sort()]).toEqual([0, Object.keys(UNFINISHED)]);
    expect(stdout).toContain('No changes.\n\n### Not looked into');
  });

  test('gets a plan that names a template which the change removes, and one that stays only once', () => {
    const template = 'apiVersion: v1\nkind: {{ kind }}\n';
    const files = { 'new/a.yaml': [scheduler()], 'new/kept.yaml': template, 'old/a.yaml': [scheduler()], 'old/kept.yaml': template, 'old/gone.yaml': template };
    const { notChecked } = JSON.parse(runCli(['plan', 'new', '--previous', 'old', '--format', 'json'], { files }).stdout);
    expect(notChecked.map(({ file }: any) => file)).toEqual(['new/kept.yaml', 'old/gone.yaml']);
  });

  test('passes with a value that the Argo CD Vault Plugin fills in', () => {
    const { status, stderr } = runCli(['validate', '.', '--strict'], { files: { 'a.yaml': [scheduler({ logLevel: '<path:kv/data/prod#level>' })] } });
    expect([status, stderr]).toEqual([0, expect.stringContaining('is a template')]);
  });

  test.each([['health'], ['bind'], ['placement'], ['plan', 'a.yaml', '--previous']])('%s warns of the objects that reading loses', (...args) => {
    const files = { ...saved('missing-separator/missing-separator.yaml', 'wrong-group.yaml'), 'a.yaml': [scheduler()] };
    const { stderr } = runCli([...args, '.'], { files });
    expect(stderr).toMatch(/^warning: missing-separator\/missing-separator\.yaml:13 .* put --- between the two objects/m);
    expect(stderr.match(/^warning: wrong-group\.yaml:.*did you mean/gm)).toHaveLength(4);
  });

  test('ignores the rules that its config file names, and counts their findings', () => {
    const config = 'version: 1\nignore:\n- {rule: schema/enum, reason: a preview, paths: [lab]}\n- {rule: schema/enun, reason: a slip}\n';
    const faulty = [scheduler({ logLevel: 'Loud' })];
    const { stdout } = runCli(['validate', '.', '--format', 'json'], { files: { 'cdk8s-platform.yaml': config, 'lab/a.yaml': faulty, 'prod/a.yaml': faulty } });
    expect(JSON.parse(stdout)).toMatchObject({
      findings: [{ file: 'prod/a.yaml' }], summary: { suppressed: 1 }, notices: [{ id: 'config/unknown-rule', message: expect.stringContaining('"schema/enum"?') }],
    });
  });
});

test('convert prints no program that cannot synthesize', () => {
  expect(runCli(['convert', '.'], { files: saved('metadata-is-text.yaml') })).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining('no program can') });
});

test('a result that is written only in part is a failure', () => {
  const { status, stderr } = inFolder({}, cwd => spawnSync('sh', ['-c', 'ulimit -f 4; "$0" "$1" rules > out', process.execPath, BIN], { cwd, encoding: 'utf8' }));
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: cannot write the result: EFBIG/)]);
});

describe('the formats for CI', () => {
  const finding: any = {
    rule: 'a/b', severity: 'error', path: 'spec', message: '100% <"x">\n::stop', hint: 'fix', file: './a,b:c.yaml', line: 3, object: { kind: 'K', name: 'n' },
  };
  const results = {
    findings: [finding, { ...finding, severity: 'warning', line: 9 }], failures: [{ file: 'bad.yaml', reason: 'broken' }], notChecked: [{ file: 't.yaml', reason: 'a template' }],
  };

  test('github keeps text as text', () => {
    expect(toGithub(results).slice(0, 2)).toEqual([
      '::error file=bad.yaml,title=cannot be read::broken',
      '::error file=a%2Cb%3Ac.yaml,line=3,title=a/b::K/n spec: 100%25 <"x">\\u000a::stop; fix [a/b]',
    ]);
  });

  test('junit fails a warning only if strict, and gives each case a name of its own', () => {
    const [lenient, strict] = [false, true].map(isStrict => toJunit(results, ['./a,b:c.yaml', 'good.yaml'], isStrict).join('\n'));
    expect(lenient).toContain('<testsuite name="cdk8s-platform" tests="5" failures="1" errors="1" skipped="1">');
    expect(strict).toContain('tests="5" failures="2"');
    expect(lenient).toContain('<failure message="100% &#60;&#34;x&#34;&#62;\\u000a::stop">');
    expect(lenient).toContain('name="K/n spec [a/b] (2)"');
    expect(lenient).toContain('<testcase classname="good.yaml" name="valid" file="good.yaml"/>');
  });

  test('sarif has fingerprints that differ between findings, and outlast a move to another line', () => {
    const fingerprintsOf = (findings: any[]) => (toSarif({ ...results, findings }, [], '1') as any).runs[0].results.map((result: any) => result.partialFingerprints);
    const [first, second] = fingerprintsOf(results.findings);
    expect(first).not.toEqual(second);
    expect(fingerprintsOf([{ ...finding, line: 30 }])).toEqual([first]);
  });
});
