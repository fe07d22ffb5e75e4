import { existsSync, readFileSync, readdirSync, realpathSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import * as ts from 'typescript';
import { ROOT } from './support/examples';
import { runProgram, typeErrors } from './support/programs';
import { toYaml } from '../src/manifest/write';

const PAGES = ['README.md', ...readdirSync(join(ROOT, 'docs')).map(file => `docs/${file}`)].map(page => ({ page, text: readFileSync(join(ROOT, page), 'utf8') }));

/** What a sample may use without declaring it. */
const AMBIENT: Record<string, string> = {
  ...imported('cdk8s-platform', 'App', 'Cluster', 'CustomRule', 'IRuleContext', 'ObjectRef', 'Resource', 'SecretRef', 'Validation'),
  ...imported('cdk8s-platform', 'l1', 'gardener', 'openshift', 'machineapi', 'machineconfig', 'appcat', 'servicebinding'),
  ...imported('cdk8s', 'Chart', 'Size', 'Duration'),
  ...imported('constructs', 'Construct'),
  app: 'declare const app: import(\'cdk8s-platform\').App;',
  chart: 'declare const chart: import(\'cdk8s\').Chart;',
};

function imported(module: string, ...names: string[]) {
  return Object.fromEntries(names.map(name => [name, `import { ${name} } from '${module}';`]));
}

function withAmbient(sample: string): string {
  const declares = (name: string) => new RegExp(`^(import \\{[^}]*\\b${name}\\b[^}]*\\}|(declare |export )?(const|let) ${name}\\b)`, 'm').test(sample);
  // A sample need not use them all, and the export keeps `noUnusedLocals` quiet about that.
  const missing = Object.keys(AMBIENT).filter(name => !declares(name));
  return [sample, ...missing.map(name => AMBIENT[name]), `export { ${missing.join(', ')} };`].join('\n');
}

function firstBlock(text: string, language: string): string {
  return new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\`$`, 'm').exec(text)![1];
}

function samplesIn(markdown: string): string[] {
  return [...markdown.matchAll(/^```(?:ts|typescript)\n([^]*?)^```$/gm)].map(([, sample]) => sample);
}

function examplesIn(source: string): string[] {
  return [...source.matchAll(/^ *\* @example\n((?: *\*(?!\/| @).*\n)*)/gm)].map(([, lines]) => lines.replace(/^ *\* ?/gm, ''));
}

function named(path: string, samples: string[]) {
  return samples.map((sample, index) => ({ name: `${path.replace(/\W/g, '-')}-${index + 1}`, sample }));
}

const MANUAL_SAMPLES = PAGES.flatMap(({ page, text }) => named(page, samplesIn(text)));

/** The samples that go into the jsii assembly: those of doc comments and of the submodules' READMEs. */
const API_SAMPLES = ['src', 'imports'].flatMap(folder => readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map(file => `${folder}/${file}`))
  .filter(path => /^src.*\.ts$|\.md$/.test(path))
  .flatMap(path => named(path, (path.endsWith('.md') ? samplesIn : examplesIn)(readFileSync(join(ROOT, path), 'utf8'))));

/** A sample of the project's own code says where it would lie. */
const ownPathOf = (sample: string) => /^\/\/ (src\/\S+)\.ts\n/.exec(sample)?.[1];

describe('under the tsconfig of `cdk8s init typescript-app`', () => {
  const template = JSON.parse(readFileSync(join(ROOT, 'node_modules/cdk8s-cli/templates/typescript-app/tsconfig.json'), 'utf8'));
  const { options } = ts.convertCompilerOptionsFromJson({
    // The template installs TypeScript 5.9, which has these defaults.
    moduleResolution: 'node10',
    esModuleInterop: false,
    allowSyntheticDefaultImports: false,
    ignoreDeprecations: '6.0',
    ...template.compilerOptions,
    noEmit: true,
    paths: { 'cdk8s-platform': [join(ROOT, 'lib/src')], 'cdk8s-platform/*': [join(ROOT, 'lib/src/*')] },
  }, ROOT);

  test('every sample of the manual and of the API compiles', () => {
    const samples = [...MANUAL_SAMPLES, ...API_SAMPLES].filter(({ sample }) => !ownPathOf(sample));
    expect(MANUAL_SAMPLES.length).toBeGreaterThan(PAGES.length);
    const modules = Object.fromEntries(samples.map(({ name, sample }) => [name, withAmbient(sample)]));
    // The template also installs the types of Node 14, which add no more than ES2018 to its `lib`.
    const node = realpathSync(join(ROOT, 'node_modules/@types/node/index.d.ts'));
    modules[relative(join(ROOT, 'examples'), node).replace(/\.ts$/, '')] = readFileSync(node, 'utf8').replace(/lib="es\d+"/, 'lib="es2018"');
    expect(typeErrors(modules, { ...options, types: ['node', 'jest'] })).toEqual([]);
  });

  test('the declarations of the package compile', () => {
    expect(typeErrors({ main: 'export * from \'cdk8s-platform\';' }, { ...options, skipLibCheck: false, types: [] })).toEqual([]);
  });
});

test('every sample of the project\'s own code compiles', () => {
  const samples = MANUAL_SAMPLES.filter(({ sample }) => ownPathOf(sample));
  expect(samples).not.toEqual([]);
  expect(typeErrors(Object.fromEntries(samples.map(({ sample }) => [`../${ownPathOf(sample)}`, sample])))).toEqual([]);
});

describe('a sample of the API writes objects, without a warning', () => {
  const fixture = readFileSync(join(ROOT, 'rosetta/default.ts-fixture'), 'utf8');
  /** Stand-ins for the files that the samples read. */
  const FILES: Record<string, string> = {
    'facts/prod.yaml': 'examples/fleet/facts/prod-aws.yaml',
    'vendor/provider-aws/extension.yaml': 'examples/gardener/provider-aws.yaml',
  };

  test.each(API_SAMPLES)('$name', ({ sample }) => {
    const program = fixture.replace('/// here', () => `${sample}\nValidation.enable(app, { strict: true });\napp.synth();`)
      .replace(/'([\w/-]+\.yaml)'/g, (_, path) => JSON.stringify(join(ROOT, FILES[path])));
    expect(runProgram(program)).not.toEqual([]);
  });
});

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(path: string): string[] {
  return [...readFileSync(path, 'utf8').matchAll(/^#+ (.*)$/gm)].map(([, title]) => title.toLowerCase().replace(/[^\w -]/g, '').replace(/ /g, '-'));
}

test('every link in the manual leads to a file, and to a heading if it names one', () => {
  const broken = PAGES.flatMap(({ page, text }) => [...text.matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)]
    .filter(([, target, anchor]) => {
      const path = target ? join(ROOT, dirname(page), target) : join(ROOT, page);
      return !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor));
    }).map(([link]) => `${page}: ${link}`));
  expect(broken).toEqual([]);
});

test('the README shows the YAML and the finding that its program gives', () => {
  const [program, yaml, failure] = ['ts', 'yaml', 'text'].map(language => firstBlock(PAGES[0].text, language));
  expect(toYaml(runProgram(program))).toBe(yaml);
  for (const file of ['type', 'host', 'port', 'database', 'username', 'password']) expect(yaml).toContain(` path: ${file}\n`);
  expect(() => runProgram(program.replace('version: \'17\'', 'settings: { wal_level: \'logical\' }'))).toThrow(failure.split('[shop/Db] ')[1].trim());
});

test.each(['appcat', 'gardener', 'machineapi', 'openshift'])('docs/%s.md opens with a sample and the first manifest that it writes', name => {
  const { text } = PAGES.find(({ page }) => page === `docs/${name}.md`)!;
  const [sample, yaml] = ['ts', 'yaml'].map(language => firstBlock(text, language));
  const program = [
    `import { App, ${name} } from 'cdk8s-platform';`,
    'import { Chart, Size } from \'cdk8s\';',
    sample.includes('new App(') ? '' : 'const app = new App({ edition: 2 }); const chart = new Chart(app, \'chart\');',
    sample,
    'app.synth();',
  ];
  expect(toYaml(runProgram(program.join('\n')).slice(0, 1))).toBe(yaml);
});
