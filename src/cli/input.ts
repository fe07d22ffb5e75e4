import { Command, Option } from 'commander';
import { printFinding } from './findings';
import { exitWithFailure, printRemark } from './terminal';
import { createRegistry } from '../catalog';
import { ClusterStatement, PRODUCTS } from '../manifest/cluster';
import { FieldOwner } from '../manifest/controller-fields';
import { STDIN } from '../manifest/files';
import { InputError } from '../manifest/input-error';
import { Document } from '../manifest/manifest';
import { groupBy } from '../manifest/maps';
import { Input, Part, ReadOptions, SCOPES, formatOmission, readPaths } from '../manifest/read';
import { CONFIG_FILE, Config } from '../tools/config';
import { AdditionOptions, additionsFrom, layoutOf } from '../tools/sources';
import { withCustomRules } from '../validation/custom-rules';
import { readFacts } from '../validation/facts-file';
import { Finding } from '../validation/finding';
import { Notice } from '../validation/notice';
import { Registry } from '../validation/registry';
import { readingFindings } from '../validation/verdicts';

/** The flags that decide how paths are read. */
export interface InputFlags extends Omit<ReadOptions, 'kinds'> {
  readonly cluster?: string;
  readonly layout?: Config;
}

/** The flags that tell the rules about the cluster. */
export interface ClusterFlags extends InputFlags, AdditionOptions {
  readonly previous?: readonly string[];
  readonly platform?: string;
  readonly openshift?: string;
  readonly gardener?: string;
  readonly bootImageOwner?: FieldOwner;
}

/** How many skipped files a note names. */
const NAMED_FILES = 5;

let hasReadStdin = false;

/** Adds the PATH arguments, `--exclude` and `--config`. The action gets the paths first, then the flags. */
export function takesPaths(command: Command): Command {
  return takesConfig(command
    .argument('<path...>', 'a file, a folder (read recursively), or - for standard input')
    .option('--exclude <glob>', 'leave out the files and folders that match; may be repeated', collect));
}

/** Adds `--config` and `--no-config`. The action finds the config file, if there is one, in the flag `layout`. */
export function takesConfig(command: Command): Command {
  return command
    .option('--config <file>', `the config file (default: ${CONFIG_FILE}, here or further up in the git repository)`)
    .option('--no-config', 'read no config file')
    .hook('preAction', applyConfig);
}

/** The config file's options stand in for the flags that the command has and the user did not give. */
function applyConfig(command: Command): void {
  const file: string | false | undefined = command.getOptionValue('config');
  const config = file === undefined ? Config.find() : file === false ? undefined : new Config(file);
  command.setOptionValue('layout', config);
  for (const [name, value] of Object.entries(config?.options ?? {})) {
    const isFlag = command.options.some(option => option.attributeName() === name);
    if (isFlag && value !== undefined && command.getOptionValueSource(name) !== 'cli') command.setOptionValue(name, value);
  }
}

/** Adds `--openshift`, `--gardener`, `--cluster` and `--platform`. */
export function takesCluster(command: Command): Command {
  for (const { name, title, newest } of PRODUCTS) command.option(`--${name} <release>`, `the cluster's ${title} release, such as ${newest}`);
  return command
    .option('--cluster <file>', 'the facts file of the one cluster that all objects go to, as "discover" prints it')
    .option('--platform <name>', "the cluster's infrastructure platform, such as aws");
}

/** Adds `--schemas`, `--policies` and `--require-schemas`. */
export function takesAdditions(command: Command): Command {
  return command
    .option('--schemas <path>', 'CRDs or OpenAPI v3 documents, to check more kinds with; may be repeated', collect)
    .option('--require-schemas', 'make an object of a kind without a schema an error')
    .option('--policies <path>', 'ValidatingAdmissionPolicies, with their bindings and parameters; may be repeated', collect);
}

/** The families, with what those flags and the config file add. */
export function registryOf(flags: InputFlags & AdditionOptions): Registry {
  if ([...flags.schemas ?? [], ...flags.policies ?? []].includes(STDIN)) claimStdin();
  return withCustomRules(createRegistry().with(additionsFrom(flags)), flags.layout?.loadRules());
}

function claimStdin(): void {
  if (hasReadStdin) throw new InputError('standard input can be read only once; give a file for one of the two');
  hasReadStdin = true;
}

export function bootImageOption(): Option {
  return new Option('--boot-image-owner <owner>', "who owns a MachineSet's boot image").choices(Object.values(FieldOwner));
}

/** What those flags state. */
export function statementOf({ platform, openshift, gardener, bootImageOwner, cluster }: ClusterFlags): ClusterStatement {
  return { platform, openshift, gardener, bootImageOwner, facts: cluster === undefined ? undefined : readFacts(cluster) };
}

export function printNotices(notices: readonly Notice[]): void {
  for (const { id, message } of notices) printRemark('notice', `${message} [${id}]`);
}

/** Adds `--previous` and `--scope`. */
export function takesPrevious(command: Command, { needsPrevious }: { readonly needsPrevious: boolean }): Command {
  const previous = new Option('--previous <path>', 'the manifests last applied, or an export from the cluster; may be repeated');
  return command
    .addOption(previous.argParser(collect).makeOptionMandatory(needsPrevious))
    .addOption(new Option('--scope <scope>', 'which objects go to one cluster, and so can conflict').choices(SCOPES).default('file'));
}

/** `--format`, with `text` as the default. */
export function formatOption(...others: string[]): Option {
  return new Option('--format <format>', 'how to print the result').choices(['text', ...others]).default('text');
}

/** The parser of an option that may be repeated. */
export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** Adds `--kustomize` and `--allow-remote-bases`. */
export function takesOverlays(command: Command): Command {
  return command
    .option('--kustomize', 'build each kustomization that no other one uses, and check the result in place of its sources')
    .option('--allow-remote-bases', 'let --kustomize fetch bases and files from other hosts');
}

/** Reads paths, and says on stderr what was left out. The failures are the caller's to report. */
export function readInput({ kinds }: Registry, paths: readonly string[], flags: InputFlags): Input {
  if (paths.includes(STDIN)) claimStdin();
  const input = readPaths(paths, { ...flags, kinds, layout: layoutOf(flags.cluster, flags.layout) });
  for (const [reason, omissions] of groupBy(input.skipped, omission => omission.reason)) {
    const places = omissions.slice(0, NAMED_FILES).map(({ file, line }) => line === undefined ? file : `${file}:${line}`);
    const rest = omissions.length - places.length;
    printRemark('note', `skipped ${places.join(', ')}${rest > 0 ? ` and ${rest} more` : ''}: ${reason}`);
  }
  return input;
}

/** As `readInput`, for a command that cannot go on without a file. A failure ends it with exit 2. */
export function readWhole(registry: Registry, paths: readonly string[], flags: InputFlags): Input {
  const input = readInput(registry, paths, flags);
  const messages = input.failures.map(formatOmission);
  const last = messages.pop();
  messages.forEach(exitWithFailure);
  if (last !== undefined) throw new InputError(last);
  return input;
}

/** The manifests at some paths, in order, for a command that does not validate them. It warns of objects that reading has lost. */
export function readDocuments(registry: Registry, paths: readonly string[], flags: InputFlags): Document[] {
  return mapDocuments(registry, paths, flags, document => document);
}

/** As `readDocuments`, for a command that needs each document only once. It keeps only what `map` returns. */
export function mapDocuments<T>(registry: Registry, paths: readonly string[], flags: InputFlags, map: (document: Document) => T): T[] {
  const findings: Finding[][] = [];
  const results: T[][] = [];
  const take = ({ documents }: Part): void => {
    findings.push(readingFindings(registry, documents));
    results.push(documents.map(map));
  };
  readWhole(registry, paths, { ...flags, take });
  findings.flat().forEach(printFinding);
  return results.flat();
}

/** The manifests of `--previous`. The export of a cluster that has none yet is an empty `List`. */
export function readPrevious(registry: Registry, replacedBy: readonly string[], flags: ClusterFlags): Input | undefined {
  const input = flags.previous && readWhole(registry, flags.previous, { ...flags, replacedBy, allowEmpty: 'list', asFound: false });
  readingFindings(registry, input?.documents ?? []).forEach(printFinding);
  return input;
}
