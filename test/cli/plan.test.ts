import { escapeMarkdown, markdownCode } from '../../src/cli/markdown';
import { Files, runCli } from '../support/cli';
import { configMap, exported, redis, scheduler } from '../support/objects';

const UNPROTECTED = redis('cache', { security: { deletionProtection: false } });
const BEFORE = [configMap('a', { v: '1' }), UNPROTECTED];
const AFTER = [configMap('a', { v: '2' }), configMap('b')];

function plan(input: Files[string], previous: Files[string], ...flags: string[]) {
  return runCli(['plan', '-', '--previous', 'old.yaml', ...flags], { input, files: { 'old.yaml': previous } });
}

describe('plan', () => {
  test('says when nothing changes', () => {
    expect(plan(BEFORE, BEFORE, '--fail-on', 'destructive')).toEqual({ status: 0, stdout: 'No changes.\n', stderr: '' });
  });

  test('prints text', () => {
    expect(plan(AFTER, BEFORE).stdout.split('\n')).toEqual([
      '~ update ConfigMap/a (-)',
      '    data.v: "1" -> "2"',
      '+ create ConfigMap/b (-)',
      '- delete VSHNRedis/shop/cache (old.yaml)',
      expect.stringMatching(/^ {4}DESTRUCTIVE: .+ \[appcat\/data-deleted\]$/),
      '',
      '1 to create, 1 to update, 1 to delete. 1 destructive change.',
      '',
    ]);
  });

  test('prints JSON', () => {
    const values = [{ path: 'data.v', before: '1', after: '2' }];
    const effects = [{ id: 'appcat/data-deleted', destructive: true, disruptive: true, message: expect.any(String) }];
    expect(JSON.parse(plan(AFTER, BEFORE, '--format', 'json').stdout)).toEqual({
      changes: [
        { object: { apiVersion: 'v1', kind: 'ConfigMap', name: 'a' }, action: 'update', file: '-', paths: ['data.v'], values, effects: [] },
        { object: { apiVersion: 'v1', kind: 'ConfigMap', name: 'b' }, action: 'create', file: '-', paths: [], values: [], effects: [] },
        { object: { apiVersion: UNPROTECTED.apiVersion, kind: 'VSHNRedis', namespace: 'shop', name: 'cache' }, action: 'delete', file: 'old.yaml', paths: [], values: [], effects },
      ],
      findings: [],
      notices: [],
      notChecked: [],
    });
  });

  test('prints Markdown with the destructive changes first', () => {
    expect(plan(AFTER, BEFORE, '--format', 'markdown').stdout.split('\n').filter(Boolean)).toEqual([
      '## Plan',
      '1 to create, 1 to update, 1 to delete. 1 destructive change.',
      '### Destructive changes',
      '- **delete** `VSHNRedis/shop/cache` (`old.yaml`)',
      expect.stringMatching(/^ {2}- \*\*Destructive:\*\* .+ \(`appcat\/data-deleted`\)$/),
      '### Changes',
      '- **update** `ConfigMap/a` (`-`)',
      '  - `data.v`: `"1"` -> `"2"`',
      '- **create** `ConfigMap/b` (`-`)',
    ]);
  });

  test('fails on a destructive effect only with --fail-on', () => {
    expect([[], ['--fail-on', 'destructive'], ['--fail-on', 'disruptive']].map(flags => plan(AFTER, BEFORE, ...flags).status)).toEqual([0, 1, 1]);
  });

  test('marks a restart as disruptive, and fails on it only with --fail-on disruptive', () => {
    const restart = (...flags: string[]) => plan([scheduler({ logLevel: 'Debug' })], [scheduler()], ...flags);
    expect(restart('--fail-on', 'destructive')).toMatchObject({ status: 0, stdout: expect.stringMatching(/ {4}disruptive: .+ 1 disruptive change\.\n$/s) });
    expect(restart('--fail-on', 'disruptive', '--format', 'markdown'))
      .toMatchObject({ status: 1, stdout: expect.stringMatching(/### Disruptive changes\n.+\*\*Disruptive:\*\* /s) });
    expect(plan(AFTER, [configMap('a')], '--fail-on', 'disruptive').status).toBe(0);
  });

  test('exits 1 if the cluster would refuse a delete, and points into the previous file', () => {
    expect(plan(AFTER, [redis('cache')])).toMatchObject({
      status: 1, stdout: expect.stringMatching(/\nold\.yaml:7: error: .*\[appcat\/deletion-protection\]\n\n.*The cluster would refuse this: 1 error\.\n$/),
    });
  });

  test('deletes what a controller made only with --prune', () => {
    const live = [exported(configMap('a')), exported(configMap('other'), null)];
    expect(plan([configMap('a')], live).stdout).toBe('No changes.\n');
    expect(plan([configMap('a')], live, '--prune').stdout).toMatch(/^- delete ConfigMap\/other \(old.yaml\)\n/);
  });

  test('takes an empty List for an empty cluster, but not an empty file', () => {
    expect(plan(AFTER, [{ apiVersion: 'v1', kind: 'List', items: [] }]).stdout).toContain('2 to create');
    expect(plan(AFTER, '')).toMatchObject({ status: 2, stdout: '' });
  });

  test('plans nothing if a file does not parse, as its objects would seem deleted', () => {
    expect(plan('a: [', BEFORE)).toMatchObject({ status: 2, stdout: '' });
  });

  test.each(['text', 'json', 'markdown'])('shows no value of a Secret in %s', format => {
    const secret = (password: string) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 's' }, stringData: { password } });
    const { stdout, stderr } = plan([secret('hunter3')], [exported(secret('hunter2'))], '--format', format);
    expect(stdout).toContain('stringData.password');
    expect(stdout + stderr).not.toMatch(/hunter|aHVudGVy/);
  });

  test('keeps names, keys and values out of the Markdown syntax', () => {
    const hostile = '`<img src=x>\n# @all';
    const { stdout } = plan([configMap(hostile, { [hostile]: '1' }), scheduler({ logLevel: hostile })], [configMap(hostile)], '--format', 'markdown');
    expect(stdout.match(/&lt;img/g)!.length).toBeGreaterThan(2);
    expect(stdout).not.toMatch(/<img|^# |@all/m);
  });
});

describe('Markdown', () => {
  test.each([
    ['*a* _b_ ~c~ `d` $e$ |', '\\*a\\* \\_b\\_ \\~c\\~ \\`d\\` \\$e\\$ \\|'],
    ['![a](b) <c> &amp;', '!\\[a\\](b) &lt;c&gt; &amp;amp;'],
    ['https://example.org www.example.org', 'https\\://example.org www\\.example.org'],
    ['@team #12', '@&#8203;team #&#8203;12'],
    ['a\nb', 'a\\\\u000ab'],
  ])('escapes %j', (text, escaped) => {
    expect(escapeMarkdown(text)).toBe(escaped);
  });

  test('writes a path as code, unless it could end the code', () => {
    expect([markdownCode('a["b/c"][0]'), markdownCode('a`b')]).toEqual(['`a["b/c"][0]`', 'a\\`b']);
  });
});
