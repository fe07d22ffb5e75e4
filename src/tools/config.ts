// The config file, which gives the command line and the plugin the same clusters and options. It loads no cdk8s.
import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { loadRules } from './rule-files';
import type { AdditionOptions } from './sources';
import { ClusterContext, ClusterStatement, GARDENER, OPENSHIFT } from '../manifest/cluster';
import { FieldOwner } from '../manifest/controller-fields';
import { FieldPath } from '../manifest/field-path';
import { finderOf, matcherOf } from '../manifest/globs';
import { InputError } from '../manifest/input-error';
import { Layout, SCOPES, Scope } from '../manifest/read';
import type { IRule } from '../validation/custom-rule';
import { readFacts } from '../validation/facts-file';
import { BOOLEAN, Refuse, StoredFormat, TEXT, holds, listOf, mapOf, oneOf, readStoredFile, releaseOf, structOf } from '../validation/stored-file';

export const CONFIG_FILE = 'cdk8s-platform.yaml';

/** The options that stand for the flags of the same names. A flag beats its option. */
export interface ConfigOptions extends AdditionOptions {
  readonly strict?: boolean;
  readonly scope?: Scope;
  readonly prune?: boolean;
  readonly failOn?: string;
  readonly kustomize?: boolean;
}

interface Statement extends Omit<ClusterStatement, 'name' | 'facts'> {
  readonly facts?: string;
}

interface Content extends ConfigOptions, Statement {
  readonly exclude?: readonly string[];
  readonly rules?: readonly string[];
  readonly ignore?: readonly { readonly rule: string; readonly paths?: readonly string[] }[];
  readonly clusters?: Record<string, Statement & { readonly paths: readonly string[] }>;
}

const STATEMENT = {
  openshift: releaseOf(OPENSHIFT),
  installedWith: releaseOf(OPENSHIFT),
  gardener: releaseOf(GARDENER),
  platform: TEXT,
  facts: TEXT,
  bootImageOwner: oneOf(Object.values(FieldOwner)),
};

const REASON = holds('a text that says why the rule does not apply', value => typeof value === 'string' && value.trim() !== '');

const FORMAT: StoredFormat = {
  versionKey: 'version',
  version: 1,
  advice: 'add "version: 1"',
  fields: {
    clusters: mapOf(structOf({ paths: listOf(TEXT), ...STATEMENT }, 'paths')),
    exclude: listOf(TEXT),
    rules: listOf(TEXT),
    ignore: listOf(structOf({ rule: TEXT, reason: REASON, paths: listOf(TEXT) }, 'rule', 'reason')),
    kustomize: BOOLEAN,
    schemas: listOf(TEXT),
    policies: listOf(TEXT),
    requireSchemas: BOOLEAN,
    strict: BOOLEAN,
    scope: oneOf(SCOPES),
    prune: BOOLEAN,
    failOn: oneOf(['destructive', 'disruptive']),
    ...STATEMENT,
  },
};

/** A repository's config file. Its paths start at its own folder. */
export class Config implements Layout {
  /** The config file of the working directory, or of the nearest folder above it within the same git repository. */
  public static find(): Config | undefined {
    const folders = [process.cwd()];
    while (!existsSync(join(folders.at(-1)!, '.git')) && dirname(folders.at(-1)!) !== folders.at(-1)) folders.push(dirname(folders.at(-1)!));
    const inRepository = existsSync(join(folders.at(-1)!, '.git')) ? folders : folders.slice(0, 1);
    const file = inRepository.map(folder => join(folder, CONFIG_FILE)).find(existsSync);
    return file === undefined ? undefined : new Config(relative('.', file));
  }

  public readonly options: ConfigOptions;
  private readonly folder: string;
  private readonly refuse: Refuse;
  private readonly isExcluded: (path: string) => boolean;
  private readonly ruleFiles: readonly string[];
  private readonly ignored: readonly { readonly rule: string; readonly matches?: (path: string) => boolean }[];
  private readonly ownFiles: Set<string>;
  private readonly clusters: readonly ClusterContext[];
  private readonly clustersAt: (path: string) => number[];
  /** The cluster of the files that no entry of `clusters` lists. */
  private readonly unlisted: ClusterContext;

  /** Throws an `InputError` with the file and the line of the first mistake. */
  constructor(file: string) {
    const { content, refuse } = readStoredFile<Content>(file, FORMAT);
    const { clusters = {}, exclude = [], ignore = [], rules = [], schemas, policies, requireSchemas, ...rest } = content;
    const { strict, scope, prune, failOn, kustomize, ...shared } = rest;
    this.refuse = refuse;
    this.folder = dirname(resolve(file));
    this.ownFiles = new Set([resolve(file)]);
    const located = (paths?: readonly string[]): string[] | undefined => paths?.map(path => relative('.', resolve(this.folder, path)) || '.');
    this.options = { schemas: located(schemas), policies: located(policies), requireSchemas, strict, scope, prune, failOn, kustomize };
    this.ignored = ignore.map(({ rule, paths }) => ({ rule, matches: paths && matcherOf(paths) }));
    this.ruleFiles = rules.map(path => resolve(this.folder, path));
    this.isExcluded = matcherOf(exclude);
    this.unlisted = this.contextOf([], shared);
    this.clusters = Object.entries(clusters).map(([name, { paths, ...own }]) => {
      // A cluster's own facts beat the releases and the platform that the file states for all clusters.
      const inherited = own.facts ? { bootImageOwner: shared.bootImageOwner } : shared;
      return this.contextOf(['clusters', name], { ...inherited, ...own }, name);
    });
    this.clustersAt = finderOf(Object.values(clusters).map(({ paths }) => paths));
  }

  /** Who owns the boot image, for a tool that serves all clusters at once. Throws if the clusters differ. */
  public commonBootImageOwner(): FieldOwner | undefined {
    const [first = this.unlisted, ...others] = this.clusters;
    const other = others.find(({ owners }) => owners.bootImage !== first.owners.bootImage);
    if (other) {
      this.refuse(['clusters', other.name!], `${first.name} and ${other.name} differ in bootImageOwner; choose one with --boot-image-owner`);
    }
    return first.owners.bootImage;
  }

  /** The rules in the files that `rules` lists. This runs their code, so only what judges by them calls it. */
  public loadRules(): IRule[] {
    return this.ruleFiles.flatMap((file, index) => {
      try {
        return loadRules(file);
      } catch (error) {
        return this.refuse(['rules', index], (error as Error).message);
      }
    });
  }

  public excludes(file: string): boolean {
    return this.ownFiles.has(resolve(file)) || this.pathsTo(file).some(path => this.isExcluded(path) || this.isExcluded(path.slice(path.lastIndexOf('/') + 1)));
  }

  public ignoredRulesIn(file: string): string[] {
    return this.ignored.filter(({ matches }) => !matches || this.pathsTo(file).some(matches)).map(({ rule }) => rule);
  }

  public clusterOf(file: string): ClusterContext {
    // Synth numbers its files once a chart depends on another, which must not move them out of their cluster.
    const paths = this.pathsTo(file).flatMap(path => [path, path.replace(/(?<=^|\/)\d{4}-/g, '')]);
    const found = [...new Set(paths.flatMap(this.clustersAt))].sort((a, b) => a - b).map(index => this.clusters[index]);
    if (found.length > 1) this.refuse(['clusters', found[1].name!], `${file} is among the paths of both ${found[0].name} and ${found[1].name}; a file goes to one cluster`);
    return found[0] ?? this.unlisted;
  }

  /** The paths of a file and of its folders, from the config file's folder. A file outside that has none. */
  private pathsTo(file: string): string[] {
    const segments = relative(this.folder, file).split(sep);
    return segments[0] === '..' ? [] : ['.', ...segments.map((_, depth) => segments.slice(0, depth + 1).join('/'))];
  }

  private contextOf(path: FieldPath, { facts, ...stated }: Statement, name?: string): ClusterContext {
    const factsFile = facts === undefined ? undefined : resolve(this.folder, facts);
    if (factsFile) this.ownFiles.add(factsFile);
    try {
      return new ClusterContext({ ...stated, name, facts: factsFile === undefined ? undefined : readFacts(relative('.', factsFile)) });
    } catch (error) {
      if (error instanceof InputError) this.refuse(path, error.message);
      throw error;
    }
  }
}
