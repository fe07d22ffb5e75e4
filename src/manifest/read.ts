import { readFileSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unwrapLists } from './lists';
import { Document, isManifest } from './manifest';
import { ParseError, parseStream } from './parse';

export const SCOPES = ['file', 'folder', 'all'] as const;
export type Scope = typeof SCOPES[number];

export interface ReadOptions {
  /** The API groups that the caller cares about. A file in a folder that names none of them may fail to parse. */
  readonly groups: readonly string[];
  /** Globs of files and folders to leave out. */
  readonly exclude?: readonly string[];
  /** Which objects go to one cluster. Those of a file, unless stated. */
  readonly scope?: Scope;
}

/** What some paths hold. */
export interface Input {
  readonly documents: Document[];
  /** What could not be read, each as a complete message. */
  readonly failures: string[];
}

/** Reads files, folders and `-` (standard input) as kubectl does. */
export function readPaths(paths: readonly string[], options: ReadOptions): Input {
  const input: Input = { documents: [], failures: [] };
  for (const path of paths) {
    let file = path;
    try {
      const files = path !== '-' && statSync(path).isDirectory()
        ? readdirSync(path, { recursive: true, encoding: 'utf8' }).filter(name => /\.(ya?ml|json)$/.test(name)).sort().map(name => join(path, name))
        : [path];
      for (file of files) {
        const scope = { file, folder: dirname(file), all: '' }[options.scope ?? 'file'];
        for (const { value, lineOf } of parseStream(readFileSync(file === '-' ? 0 : file, 'utf8'))) {
          for (const item of unwrapLists(value)) {
            if (isManifest(item.value)) input.documents.push({ manifest: item.value, scope, file, lineOf: field => lineOf([...item.path, ...field]) });
          }
        }
      }
    } catch (error) {
      input.failures.push(`${file}${error instanceof ParseError ? `:${error.line}` : ''}: ${(error as Error).message}`);
    }
  }
  return input;
}
