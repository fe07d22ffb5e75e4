// Builds the npm tarball into dist/, and from it the packages of the languages named as arguments, or of all.
import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { BUILDERS } from './bindings';
import { copyPackage, prepareStage } from './stage';
import { DIST, TARBALL, run, runScript } from './workspace';

async function packTarball(folder: string): Promise<void> {
  await copyPackage(folder);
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
  copyFileSync(TARBALL, join(stage, 'package', basename(TARBALL)));

  const work = async (): Promise<void> => {
    while (queue.length > 0) {
      const target = queue.shift()!;
      await timed(target, () => BUILDERS[target](stage));
    }
  };
  await Promise.all([work(), work()]);
});
