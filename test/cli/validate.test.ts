import { CliOptions, runCli } from '../support/cli';
import { configMap, redis, scheduler } from '../support/objects';

const FAULTY = [configMap('a'), scheduler({ logLevel: 'Debugg' })];
const DUPLICATES = [configMap('a'), configMap('a')];

function validate(args: string[], options: CliOptions) {
  const { status, stdout, stderr } = runCli(['validate', ...args, '--format', 'json'], options);
  return { status, stderr, ...JSON.parse(stdout) };
}

describe('validate', () => {
  test('passes valid manifests, and counts other kinds as skipped', () => {
    expect(runCli(['validate', '-'], { input: [scheduler(), configMap('a')] })).toEqual({
      status: 0, stdout: 'no schema for v1 ConfigMap\n1 object checked, 1 skipped: 0 errors, 0 warnings\n', stderr: '',
    });
  });

  test('prints where, what and the fix, without colour in a pipe', () => {
    const { status, stdout } = runCli(['validate', 'a.yaml'], { files: { 'a.yaml': FAULTY }, env: { CI: 'true' } });
    expect(status).toBe(1);
    expect(stdout.split('\n')).toEqual([
      expect.stringMatching(/^a\.yaml:13: error: KubeScheduler\/cluster spec\.logLevel: "Debugg".*; did you mean "Debug"\? \[schema\/enum\]$/),
      'no schema for v1 ConfigMap',
      '1 object checked, 1 skipped: 1 error, 0 warnings',
      '',
    ]);
  });

  test('colours the severity on a terminal', () => {
    const files = { 'a.yaml': FAULTY, 'terminal.js': 'Object.assign(process.stdout, { isTTY: true, hasColors: () => true })' };
    expect(runCli(['validate', 'a.yaml'], { files, env: { NODE_OPTIONS: '--require ./terminal.js' } }).stdout).toContain('\u001b[31merror:\u001b[39m');
  });

  test('prints JSON', () => {
    const { findings, summary } = validate(['a.yaml'], { files: { 'a.yaml': FAULTY } });
    expect(findings).toEqual([{
      rule: expect.stringMatching(/^schema\//),
      severity: 'error',
      path: 'spec.logLevel',
      message: expect.stringContaining('"Debugg"'),
      hint: 'did you mean "Debug"?',
      file: 'a.yaml',
      line: 13,
      object: { apiVersion: 'operator.openshift.io/v1', kind: 'KubeScheduler', name: 'cluster' },
    }]);
    expect(summary).toEqual({ checked: 1, skipped: 1, suppressed: 0, errors: 1, warnings: 0 });
  });

  test('prints SARIF', () => {
    const { status, stdout } = runCli(['validate', './my dir/a#1.yaml', 'b.yaml', '--format', 'sarif'], { files: { 'my dir/a#1.yaml': FAULTY, 'b.yaml': 'a: [' } });
    const { version, runs: [{ tool, results: [result], invocations }] } = JSON.parse(stdout);
    expect([status, version, tool.driver.name]).toEqual([2, '2.1.0', 'cdk8s-platform']);
    expect(tool.driver.rules[result.ruleIndex]).toMatchObject({ id: result.ruleId, fullDescription: { text: expect.stringMatching(/\w/) } });
    expect(result).toMatchObject({
      level: 'error',
      message: { text: expect.stringContaining('did you mean "Debug"?') },
      locations: [{ physicalLocation: { artifactLocation: { uri: 'my%20dir/a%231.yaml' }, region: { startLine: 13 } } }],
    });
    expect(invocations).toMatchObject([{ executionSuccessful: false, toolExecutionNotifications: [{ level: 'error' }] }]);
  });

  test('fails on a warning only with --strict', () => {
    expect([[], ['--strict']].map(flags => validate(['-', ...flags], { input: DUPLICATES }).status)).toEqual([0, 1]);
  });

  test('counts a suppressed finding', () => {
    const annotations = { 'cdk8s-platform/suppress': '{"manifest/duplicate-object": "an override"}' };
    expect(runCli(['validate', '-', '--strict'], { input: [configMap('a'), configMap('a', {}, { annotations })] })).toMatchObject({
      status: 0, stdout: expect.stringContaining('0 warnings, 1 suppressed'),
    });
  });

  test.each([['file', 0], ['folder', 1], ['all', 2]])('judges conflicts within --scope %s', (scope, warnings) => {
    const files = { 'eu/a.yaml': [configMap('a')], 'eu/b.yaml': [configMap('a')], 'us/a.yaml': [configMap('a')] };
    expect(validate(['.', '--scope', scope], { files }).summary.warnings).toBe(warnings);
  });

  test('judges an update with --previous', () => {
    const options = { input: [redis('a', { size: { disk: '10Gi' } })], files: { 'old/a.yaml': [redis('a', { size: { disk: '20Gi' } })] } };
    expect(validate(['-'], options).status).toBe(0);
    expect(validate(['-', '--previous', 'old'], options)).toMatchObject({ status: 1, findings: [{ path: 'spec.parameters.size.disk' }] });
  });

  test('leaves out each --exclude', () => {
    const files = { 'a.yaml': [scheduler()], 'old/b.yaml': FAULTY, 'c.draft.yaml': FAULTY };
    expect(validate(['.', '--exclude', 'old', '--exclude', '*.draft.yaml'], { files })).toMatchObject({ status: 0, summary: { checked: 1 } });
  });

  test('checks the other files when one does not parse, and exits 2', () => {
    expect(validate(['bad.yaml', 'a.yaml'], { files: { 'bad.yaml': 'a: 1\n b: 2\n', 'a.yaml': FAULTY } })).toMatchObject({
      status: 2,
      stderr: 'error: bad.yaml:2: bad indentation of a mapping entry\n',
      failures: [{ file: 'bad.yaml', line: 2 }],
      summary: { errors: 1 },
    });
  });

  test('never passes empty input', () => {
    expect(runCli(['validate', '-'])).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining('error: -: holds no manifest') });
  });

  test('says what it skipped in a repository', () => {
    const template = { apiVersion: 'example.org/v1', kind: 'Bundle', metadata: { name: 't' }, objects: FAULTY };
    const files = { 'a.yaml': [scheduler()], 'kustomization.yaml': 'patches: [{path: patch.yaml}]', 'patch.yaml': FAULTY, 't.yaml': [template] };
    const { status, summary, stderr, notChecked } = validate(['.'], { files });
    expect([status, summary.checked, summary.skipped]).toEqual([0, 1, 3]);
    expect(stderr).toMatch(/skipped patch\.yaml: .*kustomize build.*\nnote: t\.yaml:\d+: KubeScheduler\/cluster inside Bundle\/t is not checked\n$/);
    expect(notChecked.map((omission: any) => omission.file)).toEqual(['kustomization.yaml', 'patch.yaml', 't.yaml']);
  });

  test.each(['text', 'json', 'sarif', 'github', 'junit'])('escapes control characters in %s', format => {
    const hostile = 'a\u001b[2J\u009b\u202e\nb';
    const { stdout, stderr } = runCli(['validate', '-', hostile, '--format', format], { input: [configMap(hostile), configMap(hostile)] });
    expect(stdout).toContain('\\u009b\\u202e');
    expect(stdout + stderr).not.toMatch(/[^\n -~]|^b/m);
  });
});
