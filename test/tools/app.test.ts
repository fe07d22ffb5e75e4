import { readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as cdk8s from 'cdk8s';
import { ApiObject, Chart, Lazy, YamlOutputType } from 'cdk8s';
import { Construct } from 'constructs';
import fc from 'fast-check';
import { loadAll } from 'js-yaml';
import { App } from '../../src';
import { inFolder } from '../support/cli';
import { Probe } from '../support/probe';

const OUTPUT_TYPES = Object.values(YamlOutputType).filter(type => typeof type === 'number');
const configMap = (name: string, namespace?: string) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name, namespace } });

/** The text of every file below a folder, and null for every folder. */
function contentsOf(folder: string): Record<string, string | null> {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return Object.fromEntries(paths.map(path => [path, statSync(join(folder, path)).isFile() ? readFileSync(join(folder, path), 'utf8') : null]));
}

class Annotated extends Chart {
  public toJson() {
    return [...super.toJson().reverse(), configMap(`extra-${this.node.id}`)];
  }
}

const trees = fc.record({
  nodes: fc.array(
    fc.record({ type: fc.constantFrom('chart', 'override', 'group', 'object', 'object', 'object', 'l2', 'l2'), parent: fc.nat(), numbered: fc.boolean() }),
    { minLength: 1, maxLength: 16, size: 'max' },
  ),
  dependencies: fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 5 }),
  yamlOutputType: fc.constantFrom(...OUTPUT_TYPES),
  outputFileExtension: fc.constantFrom(undefined, '.yml'),
  recordConstructMetadata: fc.boolean(),
});

/** A subclass with its own `synth` is left to cdk8s, even with L2s in it. */
class Untouched extends cdk8s.App {
  public synth() {
    super.synth();
  }
}

function build(AppClass: typeof cdk8s.App, tree: any, outdir: string): cdk8s.App {
  const resolver = { resolve: (context: any) => context.value === 'token' && context.replaceValue(`${context.obj.node.path} ${context.key}`) };
  const app = new AppClass({ ...tree, outdir, resolvers: [resolver] });
  const all: Construct[] = [];
  tree.nodes.forEach(({ type, parent, numbered }: any, index: number) => {
    const id = numbered ? String(99 - index) : `n${index}`;
    const scope = all.length === 0 || (type === 'chart' && parent % 3 > 0) ? app : all[parent % all.length];
    const data = { z: 'token', a: Lazy.any({ produce: () => [index, 'on', 'two\nlines'] }) };
    if (scope === app || type === 'chart') all.push(new Chart(scope, id, { labels: { chart: id } }));
    else if (type === 'override') all.push(new Annotated(scope, id));
    else if (type === 'group') all.push(new Construct(scope, id));
    else if (type === 'l2') all.push(new Probe(scope, id, { spec: data }));
    else all.push(new ApiObject(scope, id, { apiVersion: 'v1', kind: 'ConfigMap', data }));
  });
  for (const [source, target] of tree.dependencies.map((pair: number[]) => pair.map(index => all[index % all.length]))) {
    if (source !== target) source.node.addDependency(target);
  }
  return app;
}

function outcomeOf(action: () => unknown): unknown {
  try {
    return action();
  } catch (error: any) {
    // cdk8s misses some cycles, and then overflows the stack.
    if (/^Dependency cycle detected|^Maximum call stack/.test(error.message)) return 'cycle';
    throw error;
  }
}

test('writes what cdk8s.App writes, for any tree', () => {
  const seen = { cycles: 0, numbered: 0 };
  fc.assert(fc.property(trees, tree => {
    const [ours, hooked, theirs] = [App, cdk8s.App, Untouched].map(AppClass => inFolder({}, outdir => ({
      files: outcomeOf(() => (build(AppClass, tree, outdir).synth(), contentsOf(outdir))),
      yaml: outcomeOf(() => build(AppClass, tree, outdir).synthYaml()),
    })));
    expect(ours).toEqual(theirs);
    expect(hooked).toEqual(theirs);
    if (ours.files === 'cycle') seen.cycles++;
    else if (tree.dependencies.length > 1 && Object.keys(ours.files as object).some(file => file.startsWith('0001-'))) seen.numbered++;
  }), { seed: 9, numRuns: 300 });
  expect(Math.min(seen.cycles, seen.numbered)).toBeGreaterThan(5);
});

test('words a cycle as cdk8s does', () => {
  for (const AppClass of [App, cdk8s.App]) {
    const app = new AppClass();
    const chart = new Chart(app, 'c');
    const objects = ['a', 'b', 'c'].map(id => new ApiObject(chart, id, configMap(id)));
    objects.forEach((object, index) => object.addDependency(objects[(index + 1) % 3]));
    expect(() => app.synthYaml()).toThrow(new Error('Dependency cycle detected: c/a => c/b => c/c => c/a'));
  }
});

test('refuses an object that depends on itself, which cdk8s leaves out without a word', () => {
  const app = new App();
  const object = new ApiObject(new Chart(app, 'c'), 'a', configMap('a'));
  object.addDependency(object);
  expect(() => app.synthYaml()).toThrow('Dependency cycle detected: c/a => c/a');
});

test('honours the CDK8S_ variables', () => {
  const environment = { ...process.env };
  const [ours, theirs] = [App, cdk8s.App].map(AppClass => inFolder({}, outdir => {
    Object.assign(process.env, { CDK8S_OUTDIR: outdir, CDK8S_RECORD_CONSTRUCT_METADATA: 'true', CDK8S_DISABLE_SORT: '1' });
    try {
      const app = new AppClass();
      new Probe(new Chart(app, 'c'), 'Probe', { spec: { z: 1, a: 2 } });
      app.synth();
      return contentsOf(outdir);
    } finally {
      process.env = { ...environment };
    }
  }));
  expect(ours).toEqual(theirs);
  expect(ours).toEqual({ 'c.k8s.yaml': expect.stringContaining('  z: 1\n  a: 2'), 'construct-metadata.json': expect.stringContaining('c/Probe/Resource') });
});

test('orders a chain that is too deep for cdk8s', () => {
  const app = new App();
  const chart = new Chart(app, 'c');
  const objects = Array.from({ length: 12_000 }, (_, index) => new ApiObject(chart, `o${index}`, configMap(`o${index}`)));
  objects.forEach((object, index) => object.addDependency(...objects.slice(index + 1, index + 3)));
  expect(app.synthYaml().match(/(?<=name: )\w+/g)).toEqual(objects.map(object => object.name).reverse());
});

test.each([
  ['an error', (chart: Chart) => new ApiObject(chart, 'Bad', { apiVersion: 'operator.openshift.io/v1', kind: 'Etcd', metadata: { name: 'cluster' } })],
  ['an object that cannot be rendered', (chart: Chart) => new ApiObject(chart, 'Bad', { ...configMap('bad'), data: new Set() })],
  ['a name that no file can have', (chart: Chart) => new ApiObject(chart, 'Bad', configMap('x'.repeat(300)))],
])('leaves the previous output as it was after %s', (_, spoil) => inFolder({ 'ConfigMap.good.k8s.yaml': 'previous' }, outdir => {
  const app = new App({ outdir, yamlOutputType: YamlOutputType.FILE_PER_RESOURCE });
  new ApiObject(new Chart(app, 'first'), 'Good', configMap('good'));
  spoil(new Chart(app, 'second'));
  expect(() => app.synth()).toThrow();
  expect(contentsOf(outdir)).toEqual({ 'ConfigMap.good.k8s.yaml': 'previous' });
}));

test('puts objects that get one file name into that file together', () => inFolder({}, outdir => {
  const app = new App({ outdir, yamlOutputType: YamlOutputType.FILE_PER_RESOURCE });
  const chart = new Chart(app, 'c');
  const manifests = [configMap('db', 'one'), configMap('db', 'two'), configMap('d:B', 'two')];
  manifests.forEach((manifest, index) => new ApiObject(chart, String(index), manifest));
  app.synth();
  expect(Object.entries(contentsOf(outdir)).map(([file, text]) => [file, loadAll(text!)])).toEqual([['ConfigMap.db.k8s.yaml', manifests]]);
}));

test.each(OUTPUT_TYPES)('no name places a file outside the output folder (output type %d)', yamlOutputType => inFolder({}, folder => {
  const app = new App({ outdir: join(folder, 'a', 'out'), yamlOutputType, outputFileExtension: '.yaml' });
  new ApiObject(new Chart(app, '../up'), 'Up', { ...configMap('/../../up'), kind: '..' });
  app.synth();
  const files = Object.entries(contentsOf(folder)).filter(([, text]) => text !== null).map(([path]) => path);
  expect(files).toEqual([expect.stringMatching(/^a\/out\//)]);
}));

test('refuses a file name that is the parent folder', () => inFolder({}, outdir => {
  const app = new App({ outdir, yamlOutputType: YamlOutputType.FILE_PER_RESOURCE, outputFileExtension: '' });
  new ApiObject(new Chart(app, 'c'), 'Up', { ...configMap('/'), kind: '.' });
  expect(() => app.synth()).toThrow('outside the output folder');
}));
