import { getSystemErrorMap } from 'node:util';
import { InputError } from './input-error';
import { ParseError } from './parse';

/** A file, or a place in one, that was not checked. */
export interface Omission {
  readonly file: string;
  readonly line?: number;
  readonly reason: string;
}

export const NO_MANIFEST = 'not a manifest';

export function formatOmission({ file, line, reason }: Omission): string {
  return `${file}${line === undefined ? '' : `:${line}`}: ${reason}`;
}

/** Why a file could not be read. */
export function failureOf(file: string, error: unknown): Omission {
  if (error instanceof ParseError) return { file, line: error.line, reason: error.message };
  if (error instanceof InputError) return { file, reason: error.message };
  const [, description] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
  return { file, reason: description ?? String(error) };
}
