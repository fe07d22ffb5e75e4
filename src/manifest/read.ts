import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { ClusterContext } from './cluster';
import { FileInput, FileOrigin, FileReader, Input, emptyInput, failed, unfinished } from './file-reader';
import { Listing, STDIN, listFiles, rootOf } from './files';
import { GroupKind } from './kind';
import { KustomizeOptions, Overlay, buildOverlay, overlaysAmong, realPathOf } from './kustomize';
import { Document, scopeOf } from './manifest';
import { failureOf } from './omission';
import { sourceLocator } from './overlay-sources';
import { KUSTOMIZATION_NAMES, Role, Roles } from './repository';

export type { Input } from './file-reader';
export { failureOf, formatOmission } from './omission';

export const SCOPES = ['file', 'folder', 'all'] as const;
export type Scope = typeof SCOPES[number];

/** What the user has said about the files of a repository. */
export interface Layout {
  excludes(file: string): boolean;
  clusterOf(file: string): ClusterContext;
  /** The ids of the rules whose findings in a file are only counted. */
  ignoredRulesIn?(file: string): readonly string[];
}

export interface ReadOptions extends KustomizeOptions {
  /** The kinds that the caller knows. What might be one of them is never passed over in silence. */
  readonly kinds: readonly GroupKind[];
  /** Globs of files and folders to leave out. */
  readonly exclude?: readonly string[];
  /** Which objects go to one cluster. Those of a file, unless stated. */
  readonly scope?: Scope;
  readonly layout?: Layout;
  /** For previous manifests: the paths of the new ones. The layout then treats a file as if it lay in the same place below those. */
  readonly replacedBy?: readonly string[];
  /**
   * What may stand for no objects: a `List` without items, a folder of templates and patches, or any path.
   * Otherwise a path without a manifest is a failure.
   */
  readonly allowEmpty?: 'list' | 'unfinished' | 'path';
  /** Whether the caller needs objects of other kinds too, so that a broken manifest of one is a failure. A template is still skipped. */
  readonly everyKind?: boolean;
  /** Whether a program chose the named files from the working directory. Each is then treated as if it had been found there. */
  readonly asFound?: boolean;
  /** Whether to build each kustomization that no other one uses, and to read the result in place of its sources. */
  readonly kustomize?: boolean;
  /** Gets the documents of each file as soon as it is parsed, in input order. The result then holds none. */
  readonly take?: (part: Part) => void;
}

/** The documents of one file or overlay. */
export interface Part {
  readonly documents: readonly Document[];
  /** The name of the stated cluster that they go to. */
  readonly cluster?: string;
  /** No later part has the same `cluster`. */
  readonly isLast: boolean;
}

/** A file or an overlay, which may not be parsed yet. */
interface Source {
  readonly cluster?: string;
  read(): FileInput;
}

const REASONS = {
  patch: 'a kustomize patch; to check its result, use --kustomize or pipe in "kustomize build"',
  assertion: 'the assertion of a test, which is never applied; to check it as a manifest, name the file',
};

/** Reads files, folders and `-` (standard input) as kubectl does. One that cannot be read does not stop the others. */
export function readPaths(paths: readonly string[], options: ReadOptions): Input {
  return new Reader(paths, options).read();
}

class Reader {
  private readonly root: string;
  private readonly currentRoot: string;
  /** What belongs to no file. */
  private readonly loose = emptyInput();
  /** With `asFound`: all that the working directory holds. */
  private readonly workingFiles: readonly string[];

  constructor(private readonly paths: readonly string[], private readonly options: ReadOptions) {
    this.root = rootOf(paths);
    this.currentRoot = rootOf(options.replacedBy ?? paths);
    this.workingFiles = options.asFound ? this.listFiles('.')!.files : [];
  }

  public read(): Input {
    const { paths, loose, options: { allowEmpty, asFound, take } } = this;
    const listings = this.list();
    const sources = this.open([...listings.values()]);
    const lastSources = new Map([...new Set(sources.values())].map(source => [source.cluster, source]));
    const fruitful = new Set<Source>();
    const parts = [...new Set(sources.values())].map((source): Input => {
      const { documents, skipped, failures, hasEmptyList, hasUnfinished } = source.read();
      if (documents.length + failures.length > 0 || (allowEmpty === 'list' ? hasEmptyList : allowEmpty && hasUnfinished)) fruitful.add(source);
      take?.({ documents, cluster: source.cluster, isLast: lastSources.get(source.cluster) === source });
      return { documents: take ? [] : documents, skipped, failures };
    });

    if (allowEmpty !== 'path' && !asFound) {
      for (const [path, { files }] of listings) {
        if (!files.some(file => fruitful.has(sources.get(resolve(file))!))) loose.failures.push({ file: path, reason: 'holds no manifest' });
      }
      if (listings.size + loose.failures.length === 0) loose.failures.push({ file: paths.join(', ') || 'no path', reason: 'nothing is left to read' });
    }

    parts.push(loose);
    return {
      documents: parts.flatMap(part => part.documents),
      skipped: parts.flatMap(part => part.skipped),
      failures: parts.flatMap(part => part.failures),
    };
  }

  private list(): Map<string, Listing> {
    const findable = new Set(this.workingFiles.map(file => resolve(file)));
    const listings = new Map<string, Listing>();
    for (const path of this.paths) {
      try {
        const listing = this.listFiles(path);
        if (!listing) continue;
        const isChosen = this.options.asFound && !listing.walked && path !== STDIN && !relative('.', path).startsWith(`..${sep}`);
        listings.set(path, isChosen ? { ...listing, walked: true, files: findable.has(resolve(path)) ? [path] : [] } : listing);
        for (const file of listing.links) this.loose.skipped.push({ file, reason: 'a link to a folder; name it as a path to have it read' });
      } catch (error) {
        this.loose.failures.push(failureOf((error as NodeJS.ErrnoException).path ?? path, error));
      }
    }
    return listings;
  }

  private listFiles(path: string): Listing | undefined {
    const { exclude = [], layout } = this.options;
    return listFiles(path, exclude, file => layout?.excludes(this.asCurrent(file)) ?? false);
  }

  /** What each file gives, by its absolute path. A source of a built overlay gives that overlay's objects. */
  private open(listings: readonly Listing[]): Map<string, Source> {
    const { kinds, everyKind = false, kustomize } = this.options;
    // Paths may overlap. A file is read once, and as a named one if the user named it at all.
    const named = new Set(listings.flatMap(({ walked, files }) => walked ? [] : files.map(file => resolve(file))));
    const files = new Map<string, string>();
    for (const file of listings.flatMap(listing => listing.files)) {
      const key = resolve(file);
      if (!files.has(key)) files.set(key, file);
    }

    const roles = new Roles([...this.workingFiles, ...listings.flatMap(listing => listing.walked ? listing.files : [])]);
    const reader = new FileReader(kinds, roles, everyKind);
    const built = kustomize ? this.readOverlays(files, reader) : new Map<string, Source>();
    const sourceOf = (file: string, found: boolean): Source => {
      const origin = this.originOf(file, found);
      const parse = reader.open(origin);
      return { cluster: origin.cluster?.name, read: () => inRole(found ? roles.of(file) : undefined, file, parse) };
    };
    return new Map([...[...files].map(([key, file]) => [key, built.get(key) ?? sourceOf(file, !named.has(key))] as const), ...built]);
  }

  /** Builds the overlays that use one of `files`, and gives each result to the files that it replaces. */
  private readOverlays(files: ReadonlyMap<string, string>, reader: FileReader): Map<string, Source> {
    const keys = new Map([...files].map(([key, file]) => [realPathOf(file), key]));
    const candidates = new Map([...this.workingFiles, ...files.values()].map(file => [resolve(file), file]));
    const built = new Map<string, Source>();
    for (const overlay of overlaysAmong([...candidates.values()].filter(file => KUSTOMIZATION_NAMES.includes(basename(file))))) {
      const replaced = overlay.sources.flatMap(source => keys.get(source) ?? []);
      if (replaced.length === 0) continue;
      const input = this.readOverlay(overlay, reader);
      const source = { cluster: input.documents[0]?.cluster?.name, read: () => input };
      // An overlay that is skipped leaves its sources to be read as they are.
      for (const key of overlay.needs ? [] : replaced) built.set(key, built.get(key) ?? source);
      built.set(resolve(overlay.file), source);
    }
    return built;
  }

  /** An overlay is taken for a cluster, as a folder is under the scope `folder`. */
  private readOverlay(overlay: Overlay, reader: FileReader): FileInput {
    const { file, needs } = overlay;
    if (needs) return unfinished(file, `a kustomization that needs ${needs}; to check it, pipe in what it builds`);
    try {
      const origin = this.originOf(file, true, this.options.scope === 'all' ? 'all' : 'folder');
      const { documents, failures } = reader.parse(origin, buildOverlay(overlay, this.options));
      const locatorOf = sourceLocator(overlay);
      return {
        ...emptyInput(),
        documents: documents.map(document => ({ ...document, overlay: dirname(file), lineOf: () => 1, sourceOf: locatorOf(document.manifest) })),
        failures: failures.map(({ reason }) => ({ file, reason: `in what it builds, ${reason}` })),
        hasEmptyList: true,
        hasUnfinished: true,
      };
    } catch (error) {
      return failed(failureOf(file, error));
    }
  }

  private originOf(file: string, found: boolean, scope: Scope = this.options.scope ?? 'file'): FileOrigin {
    const { layout, replacedBy } = this.options;
    const place = relative(this.root, file).replaceAll(sep, '/');
    const listed = layout?.clusterOf(file);
    const cluster = replacedBy && listed?.name === undefined ? layout?.clusterOf(this.asCurrent(file)) : listed;
    const shared = { file, found, place, cluster, ignoredRules: layout?.ignoredRulesIn?.(this.asCurrent(file)) };
    if (cluster?.name !== undefined) return { ...shared, scope: scopeOf(cluster.name) };
    if (scope === 'folder') return { ...shared, scope: resolve(dirname(file)), folder: dirname(place) };
    return { ...shared, scope: scope === 'file' ? file : '' };
  }

  private asCurrent(file: string): string {
    return join(this.currentRoot, relative(this.root, file));
  }
}

function inRole(role: Role | undefined, file: string, parse: () => FileInput): FileInput {
  if (role && role !== 'fragment') return unfinished(file, REASONS[role]);
  const input = parse();
  return role ? { ...input, documents: input.documents.map(document => ({ ...document, partial: true })) } : input;
}
