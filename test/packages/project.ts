import { cpSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, makeTemporaryFolder } from '../../projenrc/packages/workspace';

/** What `examples/*` are run with by hand, and a clean project must not inherit. */
const LEFTOVERS = /[\\/](dist|target|node_modules|\.venv|go\.sum|package-lock\.json)$/;

/** What each language's faulty app must print. */
export const FINDING = /\[cluster\/Workers\] .*spec\.maxReplicas: must be at least minReplicas, 6, got 3; .*\[machineapi\/ma-range\]/;

/** A folder outside the checkout, with a copy of an example if one is named. It lasts as long as the enclosing tests. */
export function cleanProject(example?: string): string {
  const folder = makeTemporaryFolder();
  if (example) cpSync(join(ROOT, 'examples', example), folder, { recursive: true, filter: path => !LEFTOVERS.test(path) });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The text of each file that an app wrote, by name. */
export function outputOf(project: string): Record<string, string> {
  const folder = join(project, 'dist');
  return Object.fromEntries(readdirSync(folder).sort().map(file => [file, readFileSync(join(folder, file), 'utf8')]));
}
