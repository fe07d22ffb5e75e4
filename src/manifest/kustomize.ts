// Finds the overlays of a repository, and builds them with the user's own kustomize.
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { isFolder, readText } from './files';
import { InputError } from './input-error';
import { Json, isMap, stringAt } from './json';
import { failureOf, formatOmission } from './omission';
import { parseStream } from './parse';
import { KUSTOMIZATION_NAMES } from './repository';

export interface KustomizeOptions {
  /** Whether a build may fetch bases and files from other hosts. */
  readonly allowRemoteBases?: boolean;
}

/** A kustomization, with all that it uses at any depth. */
export interface Overlay {
  readonly file: string;
  /** The real paths of the files that the build reads, bases first. */
  readonly sources: string[];
  /** The first thing that the build would fetch from another host, and the file that names it. */
  remote?: string;
  /** Why the build cannot work. */
  fault?: string;
  /** What kustomize runs only if it is asked to: Helm, or a plugin. */
  needs?: string;
  isComponent?: boolean;
}

const BUILDERS = [['kustomize', 'build'], ['kubectl', 'kustomize'], ['oc', 'kustomize']];
const MAX_BUILD_SECONDS = 120;
const MAX_OUTPUT_MEBIBYTES = 64;
const CYCLE = 'it uses itself, through its bases';

/** The keys that name other kustomizations, in the order in which they apply. Kustomize ignores the case of a key. */
const BASE_KEYS = ['bases', 'resources', 'components'];
/** The keys that name the configurations of plugins, or hold them as text. */
const PLUGIN_KEYS = ['generators', 'transformers', 'validators'];
/** The keys that name a file to load, at any depth of a kustomization or of a built-in plugin's configuration. */
const FILE_KEYS = ['path', 'paths', 'files', 'envs', 'env', 'crds', 'configurations', 'patchesstrategicmerge', 'targetfilepath'];
/** Below these, `path` names a field. */
const FIELD_KEYS = /fieldspecs$|^fields$|^labels$|^commonlabels$|annotations$/;

/** What kustomize takes for a URL or a git repository, even if a local folder has that name. */
const REMOTE = /^(?:git::|[a-z][a-z\d+.-]*:\/\/|github\.com[/:]|[a-z][\w.-]*@)/i;

/** The kustomizations among some files that no other one of them uses. */
export function overlaysAmong(files: readonly string[]): Overlay[] {
  const parsed = new Map<string, Json[]>();
  const overlays = files.map(file => new Survey(file, parsed).overlay);
  // Kustomizations that use each other are all kept, so that the build reports the cycle.
  const used = new Set(overlays.flatMap(({ file, sources, fault }) => fault === CYCLE ? [] : sources.filter(source => source !== realPathOf(file))));
  return overlays.filter(({ file, isComponent }) => !isComponent && !used.has(realPathOf(file)));
}

/** The YAML that an overlay builds. No program runs if the overlay would fetch something and may not. */
export function buildOverlay({ file, remote, fault }: Overlay, { allowRemoteBases }: KustomizeOptions): string {
  if (remote && !allowRemoteBases) throw new InputError(`not built, because ${remote} on another host; vendor it, or pass --allow-remote-bases`);
  if (fault) throw new InputError(`not built, because ${fault}`);

  const { spawnSync } = process.getBuiltinModule('node:child_process'); // slow to load, and most runs build nothing
  const env = allowRemoteBases ? process.env : { ...process.env, GIT_ALLOW_PROTOCOL: 'none' };
  const limits = { timeout: MAX_BUILD_SECONDS * 1000, maxBuffer: MAX_OUTPUT_MEBIBYTES * 2 ** 20 };
  for (const [program, command] of BUILDERS) {
    // An absolute path can be taken neither for a flag nor for a repository.
    const { error, status, stdout, stderr } = spawnSync(program, [command, resolve(dirname(file))], { ...limits, env, input: '', encoding: 'utf8' });
    if ((error as NodeJS.ErrnoException | undefined)?.code === 'ENOENT') continue;
    if (status === 0) return stdout;
    const cause = error ? `${error.message} (the limits are ${MAX_BUILD_SECONDS} seconds and ${MAX_OUTPUT_MEBIBYTES} MiB)` : causeIn(stderr);
    throw new InputError(`"${program} ${command}" failed: ${cause}`);
  }
  throw new InputError('--kustomize needs kustomize, kubectl or oc on the PATH');
}

/** Kustomize quotes a patch or an object that it cannot use, which may be a Secret. The message is cut where that would start. */
function causeIn(stderr: string): string {
  const [, missing] = /\blstat ([^\n:]+): no such file or directory"?\s*$/.exec(stderr) ?? [];
  if (missing) return `${relative('.', missing)} does not exist`;
  const line = stderr.split('\n').find(text => text.trim() !== '' && !text.startsWith('#')) ?? 'it gave no cause';
  const cause = line.replace(/^error: /i, '').replace(/\s*(?:\[patch: |(?:map)?\[[^\]]*:|&?\{|`|\\n|apiVersion:).*/, ' ...');
  // Each base on the way to the fault adds its own clauses.
  return cause.replace(/^.*recursed accumulation of path '([^']+)'/, (_, folder) => `in ${relative('.', folder)}`);
}

/** Follows every reference of a kustomization, without running anything. */
class Survey {
  public readonly overlay: Overlay;
  private readonly visited = new Set<string>();
  private readonly underWay = new Set<string>();

  constructor(file: string, private readonly parsed: Map<string, Json[]>) {
    this.overlay = { file, sources: [] };
    this.overlay.isComponent = stringAt(this.valuesOf(resolve(file))[0], 'kind') === 'Component';
    this.visit(file, false);
  }

  /** @param holdsPlugins whether its resources are the configurations of plugins */
  private visit(path: string, holdsPlugins: boolean): void {
    const file = realPathOf(path);
    if (this.underWay.has(file)) this.overlay.fault = CYCLE;
    if (this.visited.has(`${holdsPlugins} ${file}`)) return;
    this.visited.add(`${holdsPlugins} ${file}`);
    this.underWay.add(file);

    for (const kustomization of this.valuesOf(file)) {
      for (const entry of entriesOf(kustomization, BASE_KEYS)) this.follow(file, entry, holdsPlugins);
      for (const entry of entriesOf(kustomization, PLUGIN_KEYS)) this.follow(file, entry, true);
      if (entriesOf(kustomization, ['helmcharts', 'helmchartinflationgenerator']).length > 0) this.overlay.needs ??= 'Helm';
      this.findFiles(file, kustomization);
    }
    this.underWay.delete(file);
    this.overlay.sources.push(file);
  }

  private follow(from: string, entry: Json, holdsPlugins: boolean): void {
    if (typeof entry !== 'string') return;
    if (holdsPlugins && /^\s*\{|:\s/.test(entry)) return this.addPlugins(from, this.parse(from, () => entry));
    const path = this.local(from, entry);
    if (path === undefined) return;
    if (!existsSync(path)) {
      // Kustomize would try it as a repository.
      this.overlay.fault ??= `${relative('.', from)} names ${JSON.stringify(entry)}, which does not exist`;
    } else if (isFolder(path)) {
      for (const name of readdirSync(path)) {
        if (KUSTOMIZATION_NAMES.includes(name)) this.visit(join(path, name), holdsPlugins);
      }
    } else {
      this.overlay.sources.push(path);
      if (holdsPlugins) this.addPlugins(from, this.valuesOf(path));
    }
  }

  private addPlugins(from: string, configurations: readonly Json[]): void {
    for (const configuration of configurations) {
      const kind = stringAt(configuration, 'kind') ?? '';
      if (kind.startsWith('Helm') || stringAt(configuration, 'apiVersion') !== 'builtin') this.overlay.needs ??= `the plugin ${kind}`;
      else this.findFiles(from, configuration);
    }
  }

  private findFiles(from: string, value: Json | undefined, key: string = ''): void {
    if (Array.isArray(value)) {
      for (const item of value) this.findFiles(from, item, key);
    } else if (isMap(value)) {
      for (const [name, child] of Object.entries(value)) {
        if (!FIELD_KEYS.test(name.toLowerCase())) this.findFiles(from, child, name.toLowerCase());
      }
    } else if (typeof value === 'string' && FILE_KEYS.includes(key) && !value.trim().includes('\n')) {
      const path = this.local(from, key === 'files' ? value.replace(/^[\w.-]+=/, '') : value);
      if (path !== undefined) this.overlay.sources.push(path);
    }
  }

  private local(from: string, entry: string): string | undefined {
    if (!REMOTE.test(entry.trim())) return resolve(dirname(from), entry);
    this.overlay.remote ??= `${relative('.', from)} names ${JSON.stringify(entry.replace(/(?<=\/\/)[^/]*@/, ''))}`;
    return undefined;
  }

  private valuesOf(file: string): Json[] {
    const values = this.parsed.get(file) ?? this.parse(file, () => readText(file));
    if (values.length > 0) this.parsed.set(file, values);
    return values;
  }

  /** What does not parse might name another host, so it stops the build. */
  private parse(file: string, textOf: () => string): Json[] {
    try {
      return parseStream(textOf()).map(({ value }) => value);
    } catch (error) {
      this.overlay.fault ??= `of ${formatOmission(failureOf(relative('.', file), error))}`;
      return [];
    }
  }
}

/** Kustomize follows the links to a folder before it resolves `..` in it. */
export function realPathOf(file: string): string {
  return join(realpathSync(dirname(file)), basename(file));
}

function entriesOf(kustomization: Json, keys: readonly string[]): Json[] {
  const fields = Object.entries(isMap(kustomization) ? kustomization : {});
  return keys.flatMap(key => fields.flatMap(([name, value]) => name.toLowerCase() === key && Array.isArray(value) ? value : []));
}
