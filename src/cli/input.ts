import { Command, Option } from 'commander';
import { exitWithFailure } from './terminal';
import { FAMILIES } from '../catalog';
import { InputError } from '../manifest/input-error';
import { Document } from '../manifest/manifest';
import { Scope, readPaths } from '../manifest/read';

/** The flags that decide how paths are read. */
export interface InputFlags {
  readonly exclude?: readonly string[];
  readonly scope?: Scope;
}

/** Adds the PATH arguments and `--exclude`. The action gets the paths first, then the flags. */
export function takesPaths(command: Command): Command {
  return command
    .argument('<path...>', 'a file, a folder (read recursively), or - for standard input')
    .option('--exclude <glob>', 'leave out the files and folders that match; may be repeated', collect);
}

/** `--format`, with `text` as the default. */
export function formatOption(...others: string[]): Option {
  return new Option('--format <format>', 'how to print the result').choices(['text', ...others]).default('text');
}

/** The parser of an option that may be repeated. */
export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** The manifests at some paths, in order. If a file cannot be read, or a path holds no manifest, the command ends with exit 2. */
export function readDocuments(paths: readonly string[], { exclude, scope }: InputFlags): Document[] {
  const groups = FAMILIES.flatMap(family => family.kinds.map(kind => kind.group));
  const { documents, failures } = readPaths(paths, { groups, exclude, scope });
  const last = failures.pop();
  failures.forEach(exitWithFailure);
  if (last !== undefined) throw new InputError(last);
  return documents;
}
