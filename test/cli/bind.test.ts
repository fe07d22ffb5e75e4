import { loadAll } from 'js-yaml';
import { WEB, binding, deployment, secret } from '../servicebinding/fixtures';
import { loadCases } from '../support/cases';
import { runCli } from '../support/cli';

const [{ objects, projected }] = loadCases('servicebinding/projections.yaml');
const secretsOf = (workload: any) => workload.spec.template.spec.volumes?.map((volume: any) => volume.projected.sources[0].secret.name);

test('prints the projected workloads as YAML or JSON', () => {
  const yaml = runCli(['bind', '-'], { input: [secret({ password: 'hunter2' }), ...objects] });
  expect({ ...yaml, stdout: loadAll(yaml.stdout) }).toEqual({ status: 0, stdout: [projected], stderr: '' });
  expect(JSON.parse(runCli(['bind', '-', '--format', 'json'], { input: objects }).stdout)).toEqual({ objects: [projected] });
});

test('does not validate, and says on stderr that a uid is a stand-in', () => {
  const { status, stdout, stderr } = runCli(['bind', '-'], { input: [binding({ name: 'Not_Legal', extra: 1 }), deployment()] });
  expect(status).toBe(0);
  expect(stdout).toContain('mountPath: /bindings/Not_Legal');
  expect(stderr).toMatch(/^note: .*stand-in.*\n$/);
});

test('binds across files, and tells namesakes apart by their file', () => {
  const files = {
    'a.yaml': [binding({ service: { name: 'prod' } }), deployment()],
    'b.yaml': [binding({ service: { name: 'staging' } }), deployment()],
    'c.yaml': [binding({ service: { name: 'shared' }, workload: { name: 'far' } }, 'far')],
    'd.yaml': [deployment([WEB], { name: 'far' })],
  };
  for (const flags of [[], ['--bake']]) {
    expect(loadAll(runCli(['bind', '.', ...flags], { files }).stdout).map(secretsOf)).toEqual([['prod'], ['staging'], ['shared']]);
  }
});

test('--bake prints the whole input without the bindings', () => {
  const { status, stdout, stderr } = runCli(['bind', '--bake', '-'], { input: [secret({ type: 'x' }), binding(), deployment()] });
  const [first, second, ...rest] = loadAll(stdout);
  expect({ status, stderr, first, second: secretsOf(second), rest }).toEqual({ status: 0, stderr: '', first: secret({ type: 'x' }), second: ['creds'], rest: [] });
});

test('--bake keeps a binding that it cannot bake, and exits 1', () => {
  const { status, stdout, stderr } = runCli(['bind', '--bake', 'a.yaml'], { files: { 'a.yaml': [binding()] } });
  expect({ status, objects: loadAll(stdout) }).toEqual({ status: 1, objects: [binding()] });
  expect(stderr).toMatch(/^error: a\.yaml ServiceBinding\/shop\/db: not baked: no workload/);
});

test('exits 1 when a projection fails, and 2 when it cannot read', () => {
  expect(runCli(['bind', '-'], { input: [binding(), deployment([{ ...WEB, env: {} }])] }).status).toBe(1);
  expect(runCli(['bind', 'absent.yaml'])).toMatchObject({ status: 2, stdout: '' });
});

test('says so when the input has no binding', () => {
  expect(runCli(['bind', '-'], { input: [deployment()] })).toEqual({ status: 0, stdout: '', stderr: expect.stringContaining('no ServiceBinding') });
});
