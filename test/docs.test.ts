import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from './support/examples';
import { runProgram, typeErrors } from './support/programs';
import { toYaml } from '../src/manifest/write';

const PAGES = ['README.md', ...readdirSync(join(ROOT, 'docs')).map(file => `docs/${file}`)].map(page => ({ page, text: readFileSync(join(ROOT, page), 'utf8') }));

/** What a sample may use without declaring it. */
const AMBIENT = {
  ...imported('cdk8s-platform', 'App', 'ObjectRef', 'SecretRef', 'Validation', 'gardener', 'openshift', 'machineapi', 'appcat', 'servicebinding'),
  ...imported('cdk8s', 'Chart', 'Size', 'Duration'),
  app: 'declare const app: import(\'cdk8s-platform\').App;',
  chart: 'declare const chart: import(\'cdk8s\').Chart;',
};

function imported(module: string, ...names: string[]) {
  return Object.fromEntries(names.map(name => [name, `import { ${name} } from '${module}';`]));
}

function withAmbient(sample: string): string {
  const declares = (name: string) => new RegExp(`^(import \\{[^}]*\\b${name}\\b[^}]*\\}|(declare )?(const|let) ${name}\\b)`, 'm').test(sample);
  return [sample, ...Object.entries(AMBIENT).filter(([name]) => !declares(name)).map(([, line]) => line), 'export {};'].join('\n');
}

function firstBlock(text: string, language: string): string {
  return new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\`$`, 'm').exec(text)![1];
}

test('every TypeScript sample in the manual compiles', () => {
  const samples = PAGES.flatMap(({ page, text }) => [...text.matchAll(/^```(?:ts|typescript)\n([^]*?)^```$/gm)]
    .map(([, sample], index) => {
      // A sample of the project's own code says where it would lie.
      const [, path] = /^\/\/ (src\/\S+)\.ts\n/.exec(sample) ?? [];
      return path ? [`../${path}`, sample] : [`${page.replace(/\W/g, '-')}-${index + 1}`, withAmbient(sample)];
    }));
  expect(samples.length).toBeGreaterThan(PAGES.length);
  expect(typeErrors(Object.fromEntries(samples), { types: ['node', 'jest'] })).toEqual([]);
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
