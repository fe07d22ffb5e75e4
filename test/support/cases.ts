import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';

const CASES = join(__dirname, '..', 'cases');

/** The entries of a file under `test/cases`, such as `gardener/cases.yaml`. */
export function loadCases(file: string): any[] {
  return load(readFileSync(join(CASES, file), 'utf8')) as any[];
}

/** The families that have a `cases.yaml` of manifests and their verdicts. */
export function familiesWithCases(): string[] {
  return readdirSync(CASES).filter(folder => folder !== 'health' && existsSync(join(CASES, folder, 'cases.yaml')));
}
