// test/packages installs and runs the apps that init writes.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Construct } from 'constructs';
import { loadAll } from 'js-yaml';
import { AppCluster } from '../../src/cli/init/cluster';
import { chooseExample } from '../../src/cli/init/examples';
import { writeNewFiles } from '../../src/cli/init/new-files';
import { exampleProgram } from '../../src/cli/init/typescript';
import { ClusterContext, ClusterStatement } from '../../src/manifest/cluster';
import { toYaml } from '../../src/manifest/write';
import { readFacts } from '../../src/validation/facts-file';
import { BIN, inFolder, runCli } from '../support/cli';
import { ROOT } from '../support/examples';
import { convertManifests, runProgram } from '../support/programs';

const factsOf = (name: string) => join(ROOT, 'examples', 'fleet', 'facts', `${name}.yaml`);
const init = (cwd: string, ...args: string[]) => spawnSync(process.execPath, [BIN, 'init', ...args], { cwd, encoding: 'utf8' });
const asScript = (program: string, facts?: string) => program.replace('if (require.main === module) ', '').replace("'facts.yaml'", JSON.stringify(facts));

function exampleFor(statement: ClusterStatement, facts?: string) {
  const cluster = new AppCluster(statement, facts);
  const { example, snapshot } = chooseExample(new ClusterContext({ ...statement, facts: facts ? readFacts(facts) : undefined }), cluster);
  return { program: exampleProgram(example, cluster), snapshot };
}

test.each<[ClusterStatement, string | undefined, string]>([
  [{}, undefined, 'VSHNPostgreSQL'],
  [{ openshift: '4.16.2', gardener: '1.140', platform: 'AWS' }, undefined, 'VSHNPostgreSQL'],
  [{ gardener: '1.120' }, undefined, 'Extension'],
  [{ openshift: '4.22' }, 'prod-aws', 'MachineSet'],
  [{}, 'prod-azure', 'MachineSet'],
  [{}, 'prod-gcp', 'MachineSet'],
])('the example for %j and the facts %s gives its snapshot, with no warning', (statement, name, kind) => {
  const facts = name && factsOf(name);
  const stderr = jest.spyOn(process.stderr, 'write');
  const { program, snapshot } = exampleFor(statement, facts);
  expect(stderr).not.toHaveBeenCalled();
  expect(snapshot).toContain(`\nkind: ${kind}\n`);
  expect(toYaml(runProgram(asScript(program, facts)))).toBe(snapshot);
});

test('facts that cannot make a pool give another example', () => {
  inFolder({ 'facts.yaml': 'factsVersion: 1\nplatform: aws\nworkers: { value: { instanceType: m6i.large } }\n' }, folder => {
    expect(exampleFor({}, join(folder, 'facts.yaml')).snapshot).toContain('VSHNPostgreSQL');
  });
});

test('a conversion is proved in its cluster, whose facts change defaults', () => {
  const facts = factsOf('prod-aws');
  const manifests = (loadAll(exampleFor({}, factsOf('dev-aws')).snapshot) as any[]).slice(0, 1);
  const cluster = new AppCluster({}, facts);
  const { program, objects } = convertManifests(manifests, { clusterIn: (app: Construct) => cluster.expression(app) });
  expect(program).toContain("const cluster = Cluster.fromFile(app, 'cluster', 'facts.yaml');\nconst chart = new Chart(cluster,");
  expect(objects[0].isL2).toBe(true);
  expect(runProgram(asScript(program, facts))).toEqual(manifests);
});

test('an app from manifests has its own copy of the library, and a snapshot with their suppressed errors', () => {
  const faulty = { apiVersion: 'operator.openshift.io/v1', kind: 'Etcd', metadata: { name: 'cluster' }, spec: { managementState: 'Managed', logLevel: 'Loud' } };
  const script = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'script' }, data: { 'main.js': 'const app = 1;\n$&\napp.synth();\n' } };
  const name = 'my "app" $(touch x) `y`';
  inFolder({ 'in.yaml': [faulty, script] }, folder => {
    const { status, stderr } = init(folder, name, '--from', 'in.yaml', '--openshift', '4.18');
    const read = (file: string) => readFileSync(join(folder, name, file), 'utf8');

    expect([status, stderr]).toEqual([0, expect.stringContaining('look for FIXME')]);
    expect(readdirSync(folder).sort()).toEqual(['in.yaml', name]);
    expect(read('main.ts')).toContain("export const app = new App({ edition: 2 });\nconst cluster = new Cluster(app, 'cluster', { openshift: '4.18' });");
    expect(loadAll(read('main.snap'))).toMatchObject([faulty, script]);
    expect(toYaml(runProgram(asScript(read('main.ts'))))).toBe(read('main.snap'));
    const [, tarball] = /^file:(.*)/.exec(JSON.parse(read('package.json')).dependencies['cdk8s-platform'])!;
    expect(existsSync(join(folder, name, tarball))).toBe(true);
  });
});

test('a Python app gets copies of the facts and the wheel, and names the library only by that path', () => {
  const wheel = 'cdk8s_platform-0.0.0-py3-none-any.whl';
  inFolder({ [wheel]: 'the wheel' }, folder => {
    expect(init(folder, '--language=python', '--wheel', wheel, '--cluster', factsOf('dev-aws'), '--openshift=4.22').status).toBe(0);
    const read = (file: string) => readFileSync(join(folder, file), 'utf8');
    expect(read('main.py')).toContain('cluster = Cluster.from_file(app, "cluster", "facts.yaml", openshift="4.22")\n');
    expect([read('facts.yaml'), read(`vendor/${wheel}`)]).toEqual([readFileSync(factsOf('dev-aws'), 'utf8'), 'the wheel']);
    expect(read('requirements.txt').split('\n').filter(line => /^[^#].*platform/.test(line))).toEqual([`./vendor/${wheel}`]);
  });
});

test.each([
  [['--language=python', '--from=in.yaml'], '--from writes only TypeScript'],
  [['--openshift=4.2'], 'OpenShift 4.2 is not supported'],
  [[], 'nothing was written to .: it already has package.json'],
])('init %j is refused', (args, problem) => {
  expect(runCli(['init', ...args], { files: { 'package.json': '{}' } })).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(problem) });
});

describe('writing', () => {
  const FILES = { 'a': 'new', 'b': 'new', 'sub/c': 'new' };

  test.each<[string, (folder: string) => void]>([
    ['a folder', folder => mkdirSync(join(folder, 'b'))],
    ['a dangling link', folder => symlinkSync(join(folder, 'absent'), join(folder, 'b'))],
    ['a link in place of a subfolder', folder => symlinkSync(join(folder, 'absent'), join(folder, 'sub'))],
  ])('writes nothing if %s is in the way', (_, obstruct) => {
    inFolder({}, folder => {
      obstruct(folder);
      const before = readdirSync(folder);
      expect(() => writeNewFiles(folder, FILES)).toThrow('nothing was written');
      expect(readdirSync(folder)).toEqual(before);
    });
  });

  test('leaves no folder behind if some content cannot be made', () => {
    inFolder({}, folder => {
      expect(() => writeNewFiles(join(folder, 'app'), { ...FILES, d: () => readFileSync(join(folder, 'absent')) })).toThrow('ENOENT');
      expect(readdirSync(folder)).toEqual([]);
    });
  });
});
