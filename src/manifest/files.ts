import { closeSync, fstatSync, openSync, readFileSync, readSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, normalize, relative, resolve, sep } from 'node:path';
import { matcherOf } from './globs';
import { InputError } from './input-error';
import { Parsed, parseStream } from './parse';

export const STDIN = '-';

const MAX_MEBIBYTES = 64;
const MAX_BYTES = MAX_MEBIBYTES * 2 ** 20;
const MANIFEST_FILE = /\.(?:ya?ml|json)$|^Kustomization$/i;
const TEMPLATE_FILE = /\.(?:j2|jinja2?|tpl|tmpl|gotmpl|tftpl|template|erb)$/i;
/** Also an editor's lock, and the folder that a killed synth leaves. */
const NEVER_MANIFESTS = /^(?:\.git|node_modules|\.#.*|\.staging-\w{6})$/;

/** What a path on the command line stands for. */
export interface Listing {
  /** Whether the files were found in a folder, and not named by the user. */
  readonly walked: boolean;
  readonly files: string[];
  /** Links to folders, which kubectl does not follow either. */
  readonly links: string[];
}

/**
 * The YAML, JSON and template files in a folder, at any depth and in order of name, or the file itself. Undefined if the path is excluded.
 *
 * @param exclude globs, which are matched with the path as given, the path below the folder, and the bare name
 */
export function listFiles(path: string, exclude: readonly string[], isLeftOut: (file: string) => boolean): Listing | undefined {
  const matches = matcherOf(exclude);
  const excluded = (file: string): boolean => (
    (exclude.length > 0 && [normalize(file), relative(path, file), basename(file)].some(matches)) || isLeftOut(file)
  );
  if (path === STDIN) return { walked: false, files: [path], links: [] };
  if (!statSync(path).isDirectory()) return excluded(path) ? undefined : { walked: false, files: [path], links: [] };

  const listing: Listing = { walked: true, files: [], links: [] };
  const walk = (folder: string): void => {
    for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => a.name < b.name ? -1 : 1)) {
      const child = join(folder, entry.name);
      if (NEVER_MANIFESTS.test(entry.name) || excluded(child)) continue;
      if (entry.isDirectory()) {
        walk(child);
      } else if (entry.isSymbolicLink() && isFolder(child)) {
        listing.links.push(child);
      } else if ((entry.isFile() || entry.isSymbolicLink()) && (isManifestName(child) || isTemplateName(child))) {
        listing.files.push(child);
      }
    }
  };
  walk(path);
  return listing;
}

export function isManifestName(file: string): boolean {
  return MANIFEST_FILE.test(basename(file));
}

export function isTemplateName(file: string): boolean {
  return TEMPLATE_FILE.test(file);
}

/** The documents of a file that only tells about other files. It has none if it cannot be read, which is reported where the file is input. */
export function valuesIn(file: string): Parsed[] {
  try {
    return statSync(file).isFile() ? parseStream(readText(file)) : [];
  } catch {
    return [];
  }
}

/** The deepest folder that holds all of some paths. */
export function rootOf(paths: readonly string[]): string {
  const [first = [], ...others] = paths.map(path => resolve(isFolder(path) ? path : dirname(path)).split(sep));
  const depth = first.findIndex((folder, index) => others.some(other => other[index] !== folder));
  return (depth < 0 ? first : first.slice(0, depth)).join(sep) + sep;
}

/** The text of a file: UTF-8, or what its byte order mark says. */
export function readText(file: string): string {
  const descriptor = file === STDIN ? 0 : openSync(file, 'r');
  try {
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- slow to load, and most apps read no file
    const { decode }: { decode(bytes: Uint8Array, encoding: string): string } = require('whatwg-encoding');
    return decode(readBytes(descriptor), 'UTF-8');
  } finally {
    if (file !== STDIN) closeSync(descriptor);
  }
}

/** A pipe has no size and may have no end, so `readFileSync` could not keep the limit there. */
function readBytes(descriptor: number): Buffer {
  const { size } = fstatSync(descriptor);
  if (descriptor !== 0 && size > 0 && size <= MAX_BYTES) return readFileSync(descriptor);
  const chunks: Buffer[] = [];
  const buffer = Buffer.allocUnsafe(2 ** 16);
  for (let total = 0; Math.max(size, total) <= MAX_BYTES;) {
    const length = readSome(descriptor, buffer);
    if (length === 0) return Buffer.concat(chunks);
    chunks.push(Buffer.from(buffer.subarray(0, length)));
    total += length;
  }
  throw new InputError(`larger than the limit of ${MAX_MEBIBYTES} MiB; split it`);
}

/** The program before this one in a pipeline may have left standard input non-blocking. */
function readSome(descriptor: number, buffer: Buffer): number {
  for (;;) {
    try {
      return readSync(descriptor, buffer);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EOF') return 0; // how Windows ends a pipe
      if (code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
  }
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false; // A missing path is reported if it is read.
  }
}
