// Exits with 0 if lib/ is older than anything that it is built from. `done` records that a build has finished.
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const STAMP = 'lib/.built';
const FOLDERS = ['src', 'imports', 'schemas', 'projenrc'];
const FILES = ['package.json', 'package-lock.json', 'tsconfig.json'];

if (process.argv[2] === 'done') {
  writeFileSync(STAMP, '');
} else {
  const built = statSync(STAMP, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const below = FOLDERS.flatMap(folder => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map(path => join(folder, path)));
  process.exitCode = [...FILES, ...FOLDERS, ...below].some(path => (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) >= built) ? 0 : 1;
}
