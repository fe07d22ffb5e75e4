// Runs the commands of docs/ci.md in a git repository. Stand-ins take the place of npm and of the clients that would reach a host.
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { load } from 'js-yaml';
import { Config } from '../../src/tools/config';
import { BIN, inFolder, runCli } from '../support/cli';
import { ROOT } from '../support/examples';
import { redis, scheduler } from '../support/objects';
import { describeUnlessMissing } from '../support/prerequisites';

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

/** The branch `change` edits the manifests, while `target` gets another commit. */
const HISTORY = `git init -q -b target; git config user.name test; git config user.email test@example.org
git add clusters; git commit -qm start; git tag start
git checkout -qb change; mv after.yaml clusters/a.yaml; git commit -qam change
git checkout -q target; mv meanwhile.yaml clusters; git add clusters; git commit -qm meanwhile`;
const MERGED = 'git checkout -q --detach target; git merge -q --no-edit change';

/** Runs a job's steps on what a CI service checks out, and stops at the first that fails. */
function runJob(steps: string[], before: any[], after: any[]) {
  return inFolder({ ...STAND_INS, 'clusters/a.yaml': before, 'after.yaml': after, 'meanwhile.yaml': [redis('meanwhile')] }, cwd => {
    for (const file of Object.keys(STAND_INS)) chmodSync(join(cwd, file), 0o755);
    const variables = { PULL_REQUEST: '7', CI_MERGE_REQUEST_DIFF_BASE_SHA: 'start', CI_MERGE_REQUEST_IID: '7' };
    const env = { ...variables, PATH: join(cwd, 'bin') + delimiter + process.env.PATH, HOME: cwd, TMPDIR: cwd };
    execFileSync('sh', ['-ec', HISTORY], { cwd, env, stdio: 'pipe' });
    return spawnSync('sh', ['-ec', steps.join('\n')], { cwd, env, encoding: 'utf8' });
  });
}

describeUnlessMissing('in a git repository', spawnSync('git', ['--version']).error && 'git', () => {
  describe.each([
    ['GitHub Actions', [MERGED, ...github.jobs.check.steps.flatMap((step: any) => step.run ?? [])]],
    ['GitLab CI', ['git checkout -q change', ...gitlab.manifests.script]],
    ['GitLab CI with merged results', [MERGED, 'CI_MERGE_REQUEST_TARGET_BRANCH_SHA=target', ...gitlab.manifests.script]],
  ])('the job for %s', (_, steps) => {
    test('posts a harmless plan of its own change alone, and passes', () => {
      const { status, stdout } = runJob(steps, [scheduler()], [scheduler({ logLevel: 'Debug' })]);
      expect([status, stdout]).toEqual([0, expect.stringMatching(/^posted with .*\b7\b.*\n## Plan[^]*spec\.logLevel/m)]);
      expect(stdout).not.toContain('shop/meanwhile');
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
