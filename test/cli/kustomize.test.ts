import { chmodSync, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buildOverlay, overlaysAmong } from '../../src/manifest/kustomize';
import { Files, inFolder, runCli } from '../support/cli';
import { findBinary } from '../support/control-plane';
import { describeWithKubectl } from '../support/kubectl';
import { scheduler } from '../support/objects';

const overlay = (name: string, logLevel: string, root = '') => ({
  [`${root}overlays/${name}/kustomization.yaml`]: 'resources: [../../base]\npatches: [{path: level.yaml}]\n',
  [`${root}overlays/${name}/level.yaml`]: [scheduler({ logLevel })],
});
const base = (spec = {}, root = '') => ({ [`${root}base/kustomization.yaml`]: 'resources: [scheduler.yaml]\n', [`${root}base/scheduler.yaml`]: [scheduler(spec)] });

describeWithKubectl('--kustomize', () => {
  const run = (args: string[], files: Files) => {
    const { status, stdout, stderr } = runCli([...args, '--kustomize', '--format', 'json'], { files, env: { PATH: dirname(findBinary('kubectl')!) } });
    return { status, stderr, ...JSON.parse(stdout) };
  };

  test('checks each overlay in place of its sources, and points to the source of a field', () => {
    const files = {
      ...base({ logLevel: 'Replaced', typo: 1 }),
      ...overlay('dev', 'Debug'),
      ...overlay('prod', 'Loud'),
      'plain.yaml': [scheduler()],
      'helm/kustomization.yaml': 'helmCharts: [{name: a}]\n',
    };
    const { status, findings, summary, notChecked } = run(['validate', '.'], files);
    expect(findings.map(({ overlay: name, file, line, path }: any) => `${name} ${file}:${line} ${path}`)).toEqual([
      'overlays/dev base/scheduler.yaml:8 spec.typo', 'overlays/prod base/scheduler.yaml:8 spec.typo', 'overlays/prod overlays/prod/level.yaml:7 spec.logLevel',
    ]);
    expect([status, summary.checked, notChecked]).toEqual([1, 3, [{ file: 'helm/kustomization.yaml', reason: expect.stringContaining('needs Helm') }]]);
  });

  test('plans each overlay as a cluster', () => {
    const side = (root: string, level: string) => ({ ...base({}, root), ...overlay('dev', 'Debug', root), ...overlay('prod', level, root) });
    expect(run(['plan', 'new', '--previous', 'old'], { ...side('new/', 'Trace'), ...side('old/', 'Debug') }).changes).toMatchObject([
      { action: 'update', cluster: 'overlays/prod', paths: ['spec.logLevel'] },
    ]);
  });

  test('fails on a build that fails, and quotes no patch', () => {
    const { status, stderr } = run(['validate', '.'], { ...base(), 'a/kustomization.yaml': 'resources: [../base]\npatches: [{patch: "password: hunter2"}]\n' });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: a\/kustomization\.yaml: "[a-z ]+" failed: \w/)]);
    expect(stderr).not.toContain('hunter');
  });

  test.each([
    ['patches: [{path: gone.yaml}]', /failed: base\/gone\.yaml does not exist\n/],
    ['patches: [{patch: "password: hunter2"}]', /failed: in base: trouble configuring [^:]+: \.\.\.\n/],
  ])('names the cause in a base that has %s', (line, cause) => {
    const files = { ...base(), 'base/kustomization.yaml': `resources: [scheduler.yaml]\n${line}\n`, ...overlay('prod', 'Debug') };
    expect(run(['validate', '.'], files).stderr).toMatch(cause);
  });
});

// The only builder on the PATH is a stand-in, so no test here can reach a host.
describe('a remote reference', () => {
  const URL = 'https://example.invalid/a.yaml';
  const transformer = `apiVersion: builtin\nkind: PatchTransformer\npath: ${URL}\n`;

  function build(files: Files, allowRemoteBases = false) {
    return inFolder({ ...files, 'bin/kustomize': '#!/bin/sh\n: > "${0%/*}/ran"\n' }, folder => {
      chmodSync(join(folder, 'bin/kustomize'), 0o755);
      const environment = jest.replaceProperty(process, 'env', { PATH: join(folder, 'bin') });
      let error;
      try {
        buildOverlay(overlaysAmong([join(folder, 'kustomization.yaml')])[0], { allowRemoteBases });
      } catch (thrown) {
        error = (thrown as Error).message;
      } finally {
        environment.restore();
      }
      return { error, ran: existsSync(join(folder, 'bin/ran')) };
    });
  }

  test.each<[string, string, Files?]>([
    ['a URL', `resources: [${URL}]`],
    ['an scp address', 'bases: ["git@example.invalid:a/b"]'],
    ['a forced protocol', 'components: ["git::example.invalid/a/b"]'],
    ['a key in another case', `Resources: [${URL}]`],
    ['a short form that is also a folder', 'resources: [github.com/a/b]', { 'github.com/a/b/kustomization.yaml': '{}' }],
    ['a nested base', 'resources: [a]', { 'a/kustomization.yml': 'resources: [../b]', 'b/Kustomization': `resources: [${URL}]` }],
    ['a component', 'components: [a]', { 'a/kustomization.yaml': `kind: Component\nresources: [${URL}]` }],
    ['a patch', `patches: [{path: "${URL}"}]`],
    ['a generated file', `configMapGenerator: [{name: a, files: ["key=${URL}"]}]`],
    ['a schema', `openapi: {path: "${URL}"}`],
    ['a transformer', 'transformers: [t.yaml]', { 't.yaml': transformer }],
    ['a folder of transformers', 'transformers: [t]', { 't/kustomization.yaml': 'resources: [t.yaml]', 't/t.yaml': transformer }],
    ['an inline transformer', `transformers: [${JSON.stringify(transformer)}]`],
  ])('is refused in %s, before any build', (_, kustomization, files = {}) => {
    expect(build({ 'kustomization.yaml': kustomization, ...files })).toEqual({ error: expect.stringContaining('--allow-remote-bases'), ran: false });
  });

  test.each([
    ['resources: [example.invalid/a/b]', 'does not exist'], ['resources: [.]', 'uses itself'], ['resources: [a', 'kustomization.yaml:1'],
  ])('cannot hide in %s', (kustomization, cause) => {
    expect(build({ 'kustomization.yaml': kustomization })).toEqual({ error: expect.stringContaining(cause), ran: false });
  });

  test('is built if it is allowed, and a URL that is only text needs no leave', () => {
    expect(build({ 'kustomization.yaml': `resources: [${URL}]` }, true)).toEqual({ ran: true });
    expect(build({ 'kustomization.yaml': `commonAnnotations: {path: "${URL}"}` })).toEqual({ ran: true });
  });
});
