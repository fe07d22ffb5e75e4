import { Command, Option } from 'commander';
import { exitWithFailure, printNotice } from './terminal';
import { loadFamilies } from '../catalog';
import { STDIN } from '../manifest/files';
import { InputError } from '../manifest/input-error';
import { Document } from '../manifest/manifest';
import { groupBy } from '../manifest/maps';
import { Input, ReadOptions, SCOPES, formatOmission, readPaths } from '../manifest/read';

/** The flags that decide how paths are read. */
export type InputFlags = Omit<ReadOptions, 'kinds'>;

/** The flags that tell the rules about the cluster. */
export interface ClusterFlags extends InputFlags {
  readonly previous?: readonly string[];
  readonly platform?: string;
}

/** How many skipped files a note names. */
const NAMED_FILES = 5;

let hasReadStdin = false;

/** Adds the PATH arguments and `--exclude`. The action gets the paths first, then the flags. */
export function takesPaths(command: Command): Command {
  return command
    .argument('<path...>', 'a file, a folder (read recursively), or - for standard input')
    .option('--exclude <glob>', 'leave out the files and folders that match; may be repeated', collect);
}

/** Adds `--previous`, `--scope` and `--platform`. */
export function takesCluster(command: Command, { needsPrevious }: { readonly needsPrevious: boolean }): Command {
  const previous = new Option('--previous <path>', 'the manifests last applied, or an export from the cluster; may be repeated');
  return command
    .addOption(previous.argParser(collect).makeOptionMandatory(needsPrevious))
    .addOption(new Option('--scope <scope>', 'which objects go to one cluster, and so can conflict').choices(SCOPES).default('file'))
    .option('--platform <name>', "the cluster's infrastructure platform, such as aws");
}

/** `--format`, with `text` as the default. */
export function formatOption(...others: string[]): Option {
  return new Option('--format <format>', 'how to print the result').choices(['text', ...others]).default('text');
}

/** The parser of an option that may be repeated. */
export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** Reads paths, and says on stderr what was left out. The failures are the caller's to report. */
export function readInput(paths: readonly string[], { exclude, scope, allowEmpty, everyKind }: InputFlags): Input {
  if (paths.includes(STDIN)) {
    if (hasReadStdin) throw new InputError('standard input can be read only once; give a file for one of the two');
    hasReadStdin = true;
  }
  const input = readPaths(paths, { kinds: loadFamilies().flatMap(family => family.kinds), exclude, scope, allowEmpty, everyKind });
  for (const [reason, omissions] of groupBy(input.skipped, omission => omission.reason)) {
    const places = omissions.slice(0, NAMED_FILES).map(({ file, line }) => line === undefined ? file : `${file}:${line}`);
    const rest = omissions.length - places.length;
    printNotice('note', `skipped ${places.join(', ')}${rest > 0 ? ` and ${rest} more` : ''}: ${reason}`);
  }
  return input;
}

/** The manifests at some paths, in order. If a file cannot be read, or a path holds no manifest, the command ends with exit 2. */
export function readDocuments(paths: readonly string[], flags: InputFlags): Document[] {
  const { documents, failures } = readInput(paths, flags);
  const messages = failures.map(formatOmission);
  const last = messages.pop();
  messages.forEach(exitWithFailure);
  if (last !== undefined) throw new InputError(last);
  return documents;
}

/** The manifests of `--previous`. The export of a cluster that has none yet is an empty `List`. */
export function readPrevious(flags: ClusterFlags): Document[] | undefined {
  return flags.previous && readDocuments(flags.previous, { ...flags, allowEmpty: 'list' });
}
