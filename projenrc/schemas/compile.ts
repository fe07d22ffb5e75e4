// Bundles the CEL library into lib/vendor/. It is a step of the compile task, and Jest's global setup.
// The library is an ES module, which Node 20.16 cannot require.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buildSync } from 'esbuild';
import { ROOT } from './crd';

const LIBRARY = '@marcbachmann/cel-js';
const OUTPUT = join(ROOT, 'lib', 'vendor', 'cel.js');

export default function bundleCel(): void {
  const fileOf = (name: string): string => readFileSync(join(ROOT, 'node_modules', LIBRARY, name), 'utf8');
  const { outputFiles: [{ text }] } = buildSync({
    stdin: {
      contents: `export { Environment, Optional } from '${LIBRARY}'; export { Duration, UnsignedInt } from '${LIBRARY}/evaluator';`,
      resolveDir: ROOT,
    },
    banner: { js: `/*! ${LIBRARY} ${JSON.parse(fileOf('package.json')).version}\n\n${fileOf('LICENSE')}*/` },
    bundle: true,
    platform: 'node',
    target: 'node20.16',
    preserveSymlinks: true,
    write: false,
  });
  if (existsSync(OUTPUT) && readFileSync(OUTPUT, 'utf8') === text) return;
  mkdirSync(dirname(OUTPUT), { recursive: true });
  writeFileSync(OUTPUT, text);
}

if (require.main === module) bundleCel();
