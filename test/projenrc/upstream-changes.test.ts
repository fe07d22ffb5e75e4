import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { join } from 'node:path';
import { upstreamChanges } from '../../projenrc/upstream-changes';
import { findBinary } from '../support/control-plane';
import { describeUnlessMissing } from '../support/prerequisites';

describeUnlessMissing('the changes of upstream', findBinary('git') ? undefined : 'git', () => {
  let clones: string;
  const pins = { 'acme/hooks': 'v1', 'acme/bare': 'v1', 'acme/absent': 'v1' };
  const report = (sources: Record<string, string>, ...refs: string[]) =>
    upstreamChanges({ rules: Object.entries(sources).map(([id, source]) => ({ id, source })), pins, clones, refs });

  beforeAll(() => {
    clones = mkdtempSync(join(tmpdir(), 'clones-'));
    const cwd = join(clones, 'acme+hooks');
    const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull };
    const git = (...args: string[]) => execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.org', ...args], { cwd, env, stdio: 'pipe' });
    const release = (tag: string, files: Record<string, string>) => {
      rmSync(join(cwd, 'pkg'), { recursive: true, force: true });
      mkdirSync(join(cwd, 'pkg'));
      for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, 'pkg', name), text);
      git('add', '--all');
      git('commit', '--message', tag);
      git('tag', tag);
    };
    mkdirSync(cwd);
    git('init');
    release('v1', { 'same.go': 'a\n', 'edited.go': 'b\n', 'gone.go': 'c\n' });
    release('v2', { 'same.go': 'a\n', 'edited.go': 'b\nb\n' });
    git('clone', '--bare', '.', join(clones, 'acme+bare', 'repo'));
  });
  afterAll(() => rmSync(clones, { recursive: true, force: true }));

  test('lists each source that changed or does not exist, with its rules', () => {
    const files = { same: 'same.go', one: 'edited.go', two: 'edited.go', gone: 'gone.go', wrong: 'typo.go' };
    const sources = Object.fromEntries(Object.entries(files).map(([id, file]) => [id, `acme/hooks pkg/${file}`]));
    expect(report({ ...sources, own: 'cdk8s-platform' })).toEqual([
      'acme/hooks, from v1 to HEAD: 3 of 4 sources to read',
      expect.stringMatching(/^ {2}pkg\/edited.go: 1 .*\n {4}one, two$/),
      '  pkg/gone.go: no longer exists\n    gone',
      '  pkg/typo.go: does not exist at the pin, so correct the source\n    wrong',
    ]);
  });

  test('takes a ref for one repository, a folder as a source, and a bare clone in repo/', () => {
    const sources = { a: 'acme/hooks pkg', b: 'acme/bare pkg' };
    expect(report(sources, 'acme/hooks=v1')).toEqual(['acme/hooks, from v1 to v1: 0 of 1 sources to read']);
    expect(report(sources, 'v2', 'acme/hooks=v1').filter(line => line.startsWith('acme'))).toEqual([
      'acme/bare, from v1 to v2: 1 of 1 sources to read', 'acme/hooks, from v1 to v1: 0 of 1 sources to read',
    ]);
  });

  test('says which repositories it could not look at, and why', () => {
    expect(report({ a: 'acme/absent pkg', b: 'acme/hooks pkg', c: 'acme/loose pkg' }, 'v3')).toEqual([
      'Not looked at:',
      `  acme/absent (1 of the rules): there is no clone at ${join(clones, 'acme+absent')}`,
      '  acme/hooks (1 of the rules): the clone of acme/hooks has no v3',
      '  acme/loose (1 of the rules): it has no pin in projenrc/upstream-pins.ts',
    ]);
  });

  test('refuses a repository that no rule cites, and two refs for all', () => {
    expect(() => report({ a: 'acme/hooks pkg' }, 'acme/hook=v2')).toThrow('no rule has its source in "acme/hook"');
    expect(() => report({ a: 'acme/hooks pkg' }, 'v1', 'v2')).toThrow('write OWNER/NAME=REF');
  });
});
