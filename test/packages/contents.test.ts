import { existsSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cleanProject } from './project';
import { DIST, ROOT, TARBALL, run } from '../../projenrc/packages/workspace';

const filesIn = (folder: string) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(path => statSync(join(folder, path)).isFile());

describe('the tarball', () => {
  const folder = cleanProject();
  const unpacked = join(folder, 'package');
  let files: string[];
  beforeAll(async () => {
    await run(folder, 'tar', '-xzf', TARBALL);
    files = filesIn(unpacked);
  });

  test('stays under 3 MB', () => {
    expect(statSync(TARBALL).size).toBeLessThan(3_000_000);
  });

  test('holds the library, its assembly, its manual and its bundled dependencies, and nothing else', () => {
    const tops = new Set(files.map(path => path.split('/')[0]));
    expect([...tops].sort()).toEqual([
      '.jsii', 'API.md', 'CONTRIBUTING.md', 'LICENSE', 'README.md', 'docs', 'examples', 'lib', 'node_modules', 'package.json', 'schemas',
    ]);
  });

  test.each(['schemas', 'lib/vendor'])('holds %s, which is read at run time', path => {
    const needed = filesIn(join(ROOT, path)).filter(file => /\.js(on)?$/.test(file));
    expect(needed).not.toEqual([]);
    expect(filesIn(join(unpacked, path))).toEqual(expect.arrayContaining(needed));
  });

  test('holds every file that its manual links to', () => {
    const pages = files.filter(path => path.endsWith('.md') && !path.startsWith('node_modules/'));
    const links = pages.flatMap(page => [...readFileSync(join(unpacked, page), 'utf8').matchAll(/\]\((?!https?:|#)([^)#\s]+)/g)]
      .map(([, target]) => ({ page, target: join(dirname(page), target) })));
    expect(links.length).toBeGreaterThan(pages.length);
    expect(links.filter(({ target }) => !existsSync(join(unpacked, target)))).toEqual([]);
  });

  test('holds nothing that running an example left behind', async () => {
    const committed = (await run(ROOT, 'git', 'ls-files', 'examples')).split('\n');
    expect(files.filter(path => path.startsWith('examples/') && !committed.includes(path))).toEqual([]);
  });

  test('holds no source maps, and no tests or examples but those of the manual', () => {
    // `init` writes its examples from a module of that name.
    const rest = files.filter(path => !/^(docs\/|examples\/|lib\/src\/cli\/init\/examples\.)/.test(path));
    expect(rest.filter(path => /(^|[/.])(tests?|spec|examples?|bench)[/._]|\.map$/.test(path))).toEqual([]);
    expect(files.filter(path => readFileSync(join(unpacked, path), 'utf8').includes('sourceMappingURL=data:'))).toEqual([]);
  });
});

test('the .NET sources hold a project, every family and the tarball', () => {
  const files = filesIn(join(DIST, 'dotnet', 'Cdk8sPlatform'));
  const classes = ['Gardener/Extension', 'Openshift/Etcd', 'Machineapi/MachinePool', 'Appcat/PostgreSql', 'Servicebinding/ServiceBinding'];
  expect(files).toEqual(expect.arrayContaining(['Cdk8sPlatform.csproj', ...classes.map(name => `Cdk8sPlatform/${name}.cs`)]));
  expect(readFileSync(join(DIST, 'dotnet', 'Cdk8sPlatform', files.find(file => file.endsWith('.tgz'))!)).equals(readFileSync(TARBALL))).toBe(true);
});

test('the .NET sources have the examples in C#', () => {
  const source = readFileSync(join(DIST, 'dotnet', 'Cdk8sPlatform', 'Cdk8sPlatform', 'Appcat', 'PostgreSql.cs'), 'utf8');
  expect(source).toContain('new PostgreSqlProps {');
});
