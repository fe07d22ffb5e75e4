// Runs the commands of docs/ci.md in a git repository. Stand-ins take the place of npm and of the clients that would reach a host.
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { load } from 'js-yaml';
import { toYaml } from '../../src/manifest/write';
import { Config } from '../../src/tools/config';
import { BIN, inFolder, runCli } from '../support/cli';
import { ROOT } from '../support/examples';
import { redis, scheduler } from '../support/objects';

const BLOCKS = [...readFileSync(join(ROOT, 'docs/ci.md'), 'utf8').matchAll(/^```yaml\n([^]*?)^```$/gm)].map(([, text]) => text);
const [github, gitlab, preCommit] = BLOCKS.map(text => load(text) as any);
const [hook] = load(readFileSync(join(ROOT, '.pre-commit-hooks.yaml'), 'utf8')) as any[];

const POST = '#!/bin/sh\necho "posted with $*"; cat plan.md\n';
const STAND_INS = {
  'bin/npm': '#!/bin/sh\n',
  'bin/npx': `#!/bin/sh\n[ "$1 $2" = "--no-install cdk8s-platform" ] || exit 9\nshift 2\nexec "${process.execPath}" "${BIN}" "$@"\n`,
  'bin/gh': POST,
  'bin/curl': POST,
};

/** Runs a job's steps on a commit that changes the manifests, and stops at the first that fails. */
function runJob(steps: string[], before: any[], after: any[]) {
  return inFolder({ ...STAND_INS, 'clusters/a.yaml': before }, cwd => {
    for (const file of Object.keys(STAND_INS)) chmodSync(join(cwd, file), 0o755);
    const variables = { BASE: 'HEAD', PULL_REQUEST: '7', CI_MERGE_REQUEST_DIFF_BASE_SHA: 'HEAD', CI_MERGE_REQUEST_IID: '7' };
    const env = { ...variables, PATH: join(cwd, 'bin') + delimiter + process.env.PATH, HOME: cwd, TMPDIR: cwd };
    execFileSync('sh', ['-ec', 'git init -q; git add clusters; git -c user.name=test -c user.email=test@example.org commit -qm base'], { cwd, env, stdio: 'pipe' });
    writeFileSync(join(cwd, 'clusters/a.yaml'), toYaml(after));
    return spawnSync('sh', ['-ec', steps.join('\n')], { cwd, env, encoding: 'utf8' });
  });
}

describe.each([
  ['GitHub Actions', github.jobs.check.steps.flatMap((step: any) => step.run ?? [])],
  ['GitLab CI', gitlab.manifests.script],
])('the job for %s', (_, steps) => {
  test('posts a harmless plan, and passes', () => {
    const { status, stdout } = runJob(steps, [scheduler()], [scheduler({ logLevel: 'Debug' })]);
    expect([status, stdout]).toEqual([0, expect.stringMatching(/^posted with .*\b7\b.*\n## Plan[^]*spec\.logLevel/m)]);
  });

  test('posts a destructive plan, and fails', () => {
    const { status, stdout } = runJob(steps, [scheduler(), redis('a', { security: { deletionProtection: false } })], [scheduler()]);
    expect([status, stdout]).toEqual([1, expect.stringMatching(/^posted with [^]*### Destructive changes/m)]);
  });

  test('fails on a faulty manifest, and posts nothing', () => {
    const { status, stdout } = runJob(steps, [scheduler()], [scheduler({ logLevel: 'Loud' })]);
    expect([status, stdout.includes('posted')]).toEqual([1, false]);
  });
});

describe('the pre-commit hook', () => {
  const FAULTY = [scheduler({ logLevel: 'Loud' })];
  const files = {
    'cdk8s-platform.yaml': 'version: 1\nexclude: [vendor]\n',
    'vendor/a/b.yaml': FAULTY,
    'package.json': '{}',
    'template.yaml': 'apiVersion: operator.openshift.io/v1\nkind: {{ kind }}\n',
    'shared/patch.yaml': FAULTY,
    'overlay/kustomization.yaml': 'patches: [{path: ../shared/patch.yaml}]\n',
    'faulty.yaml': FAULTY,
  };
  const run = (...names: string[]) => runCli([...hook.entry.split('cdk8s-platform ')[1].split(' '), ...names], { files });

  test('is the one that the manual shows', () => {
    expect(hook).toMatchObject(preCommit.repos[0].hooks[0]);
  });

  test('passes files that are excluded or no manifests, and fails a faulty one', () => {
    expect(run('cdk8s-platform.yaml', 'vendor/a/b.yaml', 'package.json', 'template.yaml', 'shared/patch.yaml').status).toBe(0);
    expect(run('package.json', 'faulty.yaml')).toMatchObject({ status: 1, stdout: expect.stringMatching(/^faulty\.yaml:7: error/) });
  });
});

test('the config file of the manual ignores its rules, and one without a reason is refused', () => {
  const ignoredBy = (text: string) => inFolder({ 'c.yaml': text }, folder => new Config(join(folder, 'c.yaml')).ignoredRulesIn(join(folder, 'clusters/lab/a.yaml')));
  expect(ignoredBy(BLOCKS[3])).toEqual(['machineapi/vsphere-small', 'servicebinding/deprecated-version']);
  expect(() => ignoredBy('version: 1\nignore: [{rule: a/b}]')).toThrow('ignore[0]: needs the key reason');
  expect(() => ignoredBy('version: 1\nignore: [{rule: a/b, reason: " "}]')).toThrow('says why');
});
