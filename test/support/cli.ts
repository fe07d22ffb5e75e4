import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { ROOT } from './examples';
import { toYaml } from '../../src/manifest/write';

/** The compiled command line. */
export const BIN = join(ROOT, 'lib', 'src', 'cli', 'main.js');

/** Files by path. A list is written as a YAML stream of manifests. */
export type Files = Record<string, string | Buffer | any[]>;

export interface CliOptions {
  /** Standard input. */
  readonly input?: Files[string];
  /** The content of the temporary folder that the command runs in. */
  readonly files?: Files;
  /** Added to the environment. */
  readonly env?: Record<string, string>;
}

export interface CliResult {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

/** Runs `cdk8s-platform` as a process. */
export function runCli(args: string[], { input = '', files = {}, env }: CliOptions = {}): CliResult {
  return inFolder(files, cwd => {
    const options = { cwd, input: contentOf(input), env: { ...process.env, ...env }, maxBuffer: 2 ** 28 };
    const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], { ...options, encoding: 'utf8' });
    return { status, stdout, stderr };
  });
}

/** Writes files to a temporary folder that lasts as long as the action. */
export function inFolder<T>(files: Files, action: (folder: string) => T): T {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'cdk8s-platform-')));
  try {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), contentOf(content));
    }
    return action(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function contentOf(content: Files[string]): string | Buffer {
  return Array.isArray(content) ? toYaml(content) : content;
}
