// This library is in no registry, and anyone could publish a package under its name. So a new app gets a copy of it.
import { execSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

interface PackageJson {
  readonly name: string;
  readonly version: string;
  readonly files: readonly string[];
  readonly peerDependencies: Readonly<Record<string, string>>;
  readonly devDependencies: Readonly<Record<string, string>>;
}

const ROOT = dirname(require.resolve('cdk8s-platform/package.json'));

export const OWN_PACKAGE: PackageJson = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
export const TARBALL_NAME = `${OWN_PACKAGE.name}-${OWN_PACKAGE.version}.tgz`;

/** The running copy of this library as an npm tarball. Its dependencies are left for npm to install. */
export function packOwnPackage(): Buffer {
  const stage = mkdtempSync(join(tmpdir(), 'cdk8s-platform-'));
  try {
    // npm then applies the patterns of "files" itself.
    const wanted = [...OWN_PACKAGE.files.map(pattern => pattern.split('/')[0]), 'LICENSE', 'README.md'];
    for (const name of readdirSync(ROOT).filter(entry => wanted.includes(entry))) cpSync(join(ROOT, name), join(stage, name), { recursive: true });
    // npm 10 runs the script "prepare" even with --ignore-scripts, and that works only in a clone.
    writeFileSync(join(stage, 'package.json'), JSON.stringify({ ...OWN_PACKAGE, scripts: undefined, bundledDependencies: undefined }, undefined, 2));
    execSync('npm pack --offline --no-update-notifier --loglevel=error --pack-destination=.', { cwd: stage, stdio: 'pipe' });
    return readFileSync(join(stage, TARBALL_NAME));
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}
