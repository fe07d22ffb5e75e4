import { fstatSync, writeFileSync } from 'node:fs';
import { createColors } from 'picocolors';
import { InputError } from '../manifest/input-error';
import { printable } from '../manifest/printable';

/** Colours for stdout. They apply only on a terminal, and honour NO_COLOR. Pass users' text through `printable` first. */
export const colour = createColors(Boolean(process.stdout.isTTY) && process.stdout.hasColors());

/** Writes a result to stdout. Node's own stream takes a short write to a file for a whole one, as when the disk is full. */
export function printText(text: string): void {
  if (!fstatSync(process.stdout.fd).isFile()) return void process.stdout.write(text);
  try {
    writeFileSync(process.stdout.fd, text);
  } catch (error) {
    throw new InputError(`cannot write the result: ${(error as Error).message}`);
  }
}

/** Writes lines of the result to stdout as they are. */
export function printLines(lines: readonly string[]): void {
  if (lines.length > 0) printText(`${lines.join('\n')}\n`);
}

/** Writes the result as JSON. The control characters that JSON leaves bare are escaped too, which changes no value. */
export function printJson(value: unknown): void {
  printLines([JSON.stringify(value, undefined, 2).replace(/[^\n -~]+/g, printable)]);
}

/** Writes one line that is no result to stderr, escaped. */
export function printRemark(label: 'error' | 'warning' | 'notice' | 'note', text: string): void {
  process.stderr.write(`${label}: ${printable(text)}\n`);
}

/** Ends with exit 1: the input has a problem. Exit 2 outranks it. */
export function exitWithProblem(): void {
  process.exitCode ||= 1;
}

/** Ends with exit 2: the command could not do its work. A command that cannot go on throws an `InputError` instead. */
export function exitWithFailure(cause: string): void {
  printRemark('error', cause);
  process.exitCode = 2;
}

/** `1 error`, `2 errors`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
