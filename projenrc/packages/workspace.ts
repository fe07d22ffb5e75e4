import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

export const ROOT = join(__dirname, '..', '..');
export const DIST = join(ROOT, 'dist');

interface PackageJson {
  readonly name: string;
  readonly version: string;
  readonly bin: Record<string, string>;
  readonly peerDependencies: Record<string, string>;
}

export const PACKAGE: PackageJson = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
export const TARBALL = join(DIST, 'js', `${PACKAGE.name}-${PACKAGE.version}.tgz`);

/** The oldest version of each peer that the package declares, as `name@version`. */
export const OLDEST_PEERS = Object.entries(PACKAGE.peerDependencies).map(([name, range]) => `${name}@${range.replace('^', '')}`);

/** Runs a program, and returns its standard output. If it fails, the error holds all that it printed. */
export async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  try {
    return (await promisify(execFile)(program, args, { cwd, maxBuffer: 2 ** 28 })).stdout;
  } catch (error) {
    const { message, stdout } = error as Error & { stdout: string };
    throw new Error(message + stdout);
  }
}

export function npmInstall(folder: string, ...args: string[]): Promise<string> {
  return run(folder, 'npm', 'install', '--prefix', folder, '--no-audit', '--no-fund', ...args);
}

/** Runs one of the development dependencies' programs. */
export function runTool(cwd: string, name: string, ...args: string[]): Promise<string> {
  return run(cwd, join(ROOT, 'node_modules', '.bin', name), ...args);
}

/** An empty folder outside the checkout. The caller removes it. */
export function makeTemporaryFolder(): string {
  return realpathSync(mkdtempSync(join(tmpdir(), `${PACKAGE.name}-`)));
}

/** Runs the body of a script in a temporary folder, and reports its failure without a stack trace. */
export function runScript(body: (folder: string) => Promise<void>): void {
  const folder = makeTemporaryFolder();
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  body(folder).catch((error: Error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
}
