import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { ROOT } from './support/examples';

/** The files of src/ that each one loads at run time. The compiler drops the imports of types. */
function importGraph(): Map<string, string[]> {
  const entryPoints = readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' }).filter(file => file.endsWith('.ts'));
  const { metafile } = buildSync({
    stdin: { contents: entryPoints.map(file => `require('./src/${file}');`).join('\n'), resolveDir: ROOT },
    absWorkingDir: ROOT,
    bundle: true,
    platform: 'node',
    packages: 'external',
    external: ['./imports/*', '#*', '*/package.json'],
    metafile: true,
    write: false,
    logLevel: 'silent',
  });
  return new Map(Object.entries(metafile.inputs).map(([file, { imports }]) => [file, imports.map(({ path }) => path)]));
}

function cyclesOf(graph: Map<string, string[]>): string[] {
  const done = new Set<string>();
  const visit = (file: string, trail: string[]): string[] => {
    if (trail.includes(file)) return [[...trail.slice(trail.indexOf(file)), file].join(' -> ')];
    if (done.has(file)) return [];
    done.add(file);
    return graph.get(file)?.flatMap(next => visit(next, [...trail, file])) ?? [];
  };
  return [...graph.keys()].flatMap(file => visit(file, []));
}

test('no file of src/ imports itself through others', () => {
  const graph = importGraph();
  expect(cyclesOf(graph)).toEqual([]);
  expect(cyclesOf(graph.set('src/manifest/json.ts', ['src/validation/engine.ts']))).not.toEqual([]);
});
