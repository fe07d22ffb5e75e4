import { isAbsolute, relative, sep } from 'node:path';
import { Omission } from '../../manifest/omission';
import { Finding } from '../../validation/finding';

/** What `validate` has to report. */
export interface Results {
  readonly findings: readonly Finding[];
  readonly failures: readonly Omission[];
  readonly notChecked: readonly Omission[];
}

/** A path as a CI service knows it: from the working directory, which is the repository's root. A file outside that keeps its own. */
export function repositoryPath(file: string): string {
  const below = relative('.', file);
  return (isAbsolute(file) && below.startsWith('..') ? file : below).replaceAll(sep, '/');
}
