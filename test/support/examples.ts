import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { loadAll } from 'js-yaml';

export const ROOT = join(__dirname, '..', '..');

export interface ExampleOutput {
  /** The text of each file, by name. */
  readonly files: Record<string, string>;
  readonly manifests: any[];
}

/** Runs the real `cdk8s synth` in a folder of `examples/`, against the compiled package. */
export function synthExample(name: string): ExampleOutput {
  const outdir = mkdtempSync(join(tmpdir(), 'example-'));
  const bin = join(ROOT, 'node_modules', '.bin');
  try {
    execFileSync(join(bin, 'cdk8s'), ['synth', '--no-check-upgrade', '--output', outdir], {
      cwd: join(ROOT, 'examples', name),
      env: { ...process.env, PATH: `${bin}${delimiter}${process.env.PATH}` },
      stdio: 'pipe',
    });
    const files = Object.fromEntries(readdirSync(outdir).sort().map(file => [file, readFileSync(join(outdir, file), 'utf8')]));
    return { files, manifests: Object.values(files).flatMap(text => loadAll(text)) };
  } finally {
    rmSync(outdir, { recursive: true, force: true });
  }
}
