// Builds the npm tarball into dist/, and from it the packages of the languages named as arguments, or of all.
import { chmodSync, cpSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { BUILDERS, prepareStage } from './bindings';
import { DIST, PACKAGE, ROOT, TARBALL, run, runScript } from './workspace';

/** npm packs a bundled dependency whole, with the source maps, tests and benchmarks that its authors published. */
const BALLAST = /^node_modules\/.*(\.map|\/(tests?|bench)(\.[\w.]+|\/.*))$/;

async function packTarball(folder: string): Promise<void> {
  const [{ files }]: { files: { path: string }[] }[] = JSON.parse(await run(ROOT, 'npm', 'pack', '--dry-run', '--ignore-scripts', '--json'));
  for (const { path } of files.filter(file => !BALLAST.test(file.path))) cpSync(join(ROOT, path), join(folder, path));
  // npm marks a command as executable only when it installs one. The wheel's command runs the file as the tarball has it.
  for (const command of Object.values(PACKAGE.bin)) chmodSync(join(folder, command), 0o755);
  mkdirSync(dirname(TARBALL), { recursive: true });
  await run(folder, 'npm', 'pack', '--ignore-scripts', '--pack-destination', dirname(TARBALL));
}

async function timed(target: string, build: () => Promise<unknown>): Promise<void> {
  const start = Date.now();
  await build();
  console.log(`dist/${target} (${Math.round((Date.now() - start) / 1000)} s)`);
}

runScript(async stage => {
  const known = ['js', ...Object.keys(BUILDERS)];
  const targets = process.argv.length > 2 ? process.argv.slice(2) : known;
  const unknown = targets.find(target => !known.includes(target));
  if (unknown !== undefined) throw new Error(`there is no package for ${JSON.stringify(unknown)}; choose from ${known.join(', ')}`);

  rmSync(DIST, { recursive: true, force: true });
  await timed('js', () => packTarball(join(stage, 'package')));
  const queue = Object.keys(BUILDERS).filter(target => targets.includes(target));
  if (queue.length > 0) await prepareStage(stage);

  const work = async (): Promise<void> => {
    while (queue.length > 0) {
      const target = queue.shift()!;
      await timed(target, () => BUILDERS[target](stage));
    }
  };
  await Promise.all([work(), work()]);
});
