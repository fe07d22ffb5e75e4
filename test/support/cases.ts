import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';

/** The entries of a file under `test/cases`, such as `gardener/cases.yaml`. */
export function loadCases(file: string): any[] {
  return load(readFileSync(join(__dirname, '..', 'cases', file), 'utf8')) as any[];
}
