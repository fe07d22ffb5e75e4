import { lstatSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../../manifest/input-error';

/** Files by their path in a folder. A function stands for content that is slow to make. */
export type Files = Readonly<Record<string, string | Buffer | (() => Buffer)>>;

/** Writes all the files or none. It replaces nothing, and throws an `InputError` if something is in the way. */
export function writeNewFiles(folder: string, files: Files): void {
  const written: string[] = [];
  try {
    refuseIfTaken(folder, Object.keys(files));
    const contents = Object.entries(files).map(([path, content]) => [join(folder, path), typeof content === 'function' ? content() : content] as const);
    for (const [file, content] of contents) {
      const created = mkdirSync(dirname(file), { recursive: true });
      if (created !== undefined) written.push(created);
      writeFileSync(file, content, { flag: 'wx' });
      written.push(file);
    }
  } catch (error) {
    for (const path of written) rmSync(path, { recursive: true, force: true });
    throw new InputError(`nothing was written to ${folder}: ${(error as Error).message}`, { cause: error });
  }
}

function refuseIfTaken(folder: string, paths: readonly string[]): void {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) throw new Error('it is a file; name a folder');
  const taken = paths.filter(path => lstatSync(join(folder, path), { throwIfNoEntry: false }));
  if (taken.length > 0) throw new Error(`it already has ${taken.join(', ')}; name a new folder`);
}
