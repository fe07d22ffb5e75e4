import { dirname, join, relative, resolve, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { ClusterContext } from './cluster';
import { FieldPath, isWithin } from './field-path';
import { Listing, listFiles, readText, rootOf } from './files';
import { InputError } from './input-error';
import { Json, at, stringAt } from './json';
import { GroupKind, groupKindOf, groupOf, kindKey } from './kind';
import { unwrapLists } from './lists';
import { Document, Manifest, Origin, formatIdentity, identify, isManifest, scopeOf } from './manifest';
import { ParseError, Parsed, parseStream } from './parse';
import { isKustomization, patchFilesOf, wrappedObjects } from './repository';

export const SCOPES = ['file', 'folder', 'all'] as const;
export type Scope = typeof SCOPES[number];

/** What the user has said about the files of a repository. */
export interface Layout {
  excludes(file: string): boolean;
  clusterOf(file: string): ClusterContext;
}

export interface ReadOptions {
  /** The kinds that the caller knows. What might be one of them is never passed over in silence. */
  readonly kinds: readonly GroupKind[];
  /** Globs of files and folders to leave out. */
  readonly exclude?: readonly string[];
  /** Which objects go to one cluster. Those of a file, unless stated. */
  readonly scope?: Scope;
  readonly layout?: Layout;
  /** For previous manifests: the paths of the new ones. The layout then treats a file as if it lay in the same place below those. */
  readonly replacedBy?: readonly string[];
  /** What may stand for no objects: a `List` without items, or any path. Otherwise a path without a manifest is a failure. */
  readonly allowEmpty?: 'list' | 'path';
  /** Whether the caller needs objects of other kinds too, so that a broken manifest of one is a failure. A template is still skipped. */
  readonly everyKind?: boolean;
}

/** A file, or a place in one, that was not checked. */
export interface Omission {
  readonly file: string;
  readonly line?: number;
  readonly reason: string;
}

/** What some paths hold. */
export interface Input {
  readonly documents: Document[];
  /** Files and documents that are no manifests. */
  readonly skipped: Omission[];
  /** Objects of the known kinds inside one of the documents. */
  readonly wrapped: Omission[];
  /** What could not be read. */
  readonly failures: Omission[];
}

interface FileInput extends Input {
  readonly patchFiles: string[];
  hasEmptyList: boolean;
}

type FileOrigin = Origin & { readonly file: string };

const NO_MANIFEST = 'not a manifest';
const EMPTY_LIST = 'a List without items';
const BARE_LIST = 'a bare list of manifests, which kubectl does not read; make them the items of a List';
const PATCH = 'a kustomize patch; to check its result, pipe in "kustomize build"';

/** Reads files, folders and `-` (standard input) as kubectl does. One that cannot be read does not stop the others. */
export function readPaths(paths: readonly string[], options: ReadOptions): Input {
  return new Reader(paths, options).read();
}

export function formatOmission({ file, line, reason }: Omission): string {
  return `${file}${line === undefined ? '' : `:${line}`}: ${reason}`;
}

class Reader {
  private readonly kinds: ReadonlySet<string>;
  private readonly groups: readonly string[];
  private readonly root: string;
  private readonly currentRoot: string;

  constructor(private readonly paths: readonly string[], private readonly options: ReadOptions) {
    this.root = rootOf(paths);
    this.currentRoot = rootOf(options.replacedBy ?? paths);
    this.kinds = new Set(options.kinds.map(kindKey));
    this.groups = [...new Set(options.kinds.map(kind => kind.group))];
  }

  public read(): Input {
    const { paths, options: { exclude = [], layout } } = this;
    const loose = emptyInput();
    const listings = new Map<string, Listing>();
    for (const path of paths) {
      try {
        const listing = listFiles(path, exclude, file => layout?.excludes(this.asCurrent(file)) ?? false);
        if (listing) listings.set(path, listing);
        for (const file of listing?.links ?? []) loose.skipped.push({ file, reason: 'a link to a folder; name it as a path to have it read' });
      } catch (error) {
        loose.failures.push(failureOf((error as NodeJS.ErrnoException).path ?? path, error));
      }
    }

    // Paths may overlap. A file is read once, and as a named one if the user named it at all.
    const named = new Set([...listings.values()].flatMap(({ walked, files }) => walked ? [] : files.map(file => resolve(file))));
    const read = new Map<string, { readonly file: string; input: FileInput }>();
    for (const file of [...listings.values()].flatMap(listing => listing.files)) {
      const key = resolve(file);
      if (!read.has(key)) read.set(key, { file, input: this.readFile(file, named.has(key)) });
    }
    for (const key of [...read.values()].flatMap(({ input }) => input.patchFiles)) {
      const patch = read.get(key);
      if (patch && !named.has(key)) patch.input = { ...emptyInput(), skipped: [{ file: patch.file, reason: PATCH }] };
    }

    if (this.options.allowEmpty !== 'path') {
      for (const [path, { files }] of listings) {
        if (!files.some(file => this.counts(read.get(resolve(file))!.input))) loose.failures.push({ file: path, reason: 'holds no manifest' });
      }
      if (listings.size + loose.failures.length === 0) loose.failures.push({ file: paths.join(', ') || 'no path', reason: 'nothing is left to read' });
    }

    const parts = [...[...read.values()].map(({ input }) => input), loose];
    return {
      documents: parts.flatMap(part => part.documents),
      skipped: parts.flatMap(part => part.skipped),
      wrapped: parts.flatMap(part => part.wrapped),
      failures: parts.flatMap(part => part.failures),
    };
  }

  private counts({ documents, failures, hasEmptyList }: FileInput): boolean {
    return documents.length > 0 || failures.length > 0 || (hasEmptyList && this.options.allowEmpty !== undefined);
  }

  private readFile(file: string, named: boolean): FileInput {
    const input = emptyInput();
    const origin = this.originOf(file);
    let text = '';
    try {
      text = readText(file);
      for (const parsed of parseStream(text)) this.addDocument(input, origin, named, parsed);
    } catch (error) {
      const failure = failureOf(file, error);
      if (!(error instanceof ParseError)) return { ...emptyInput(), failures: [failure] };
      const isTemplate = text.includes('{{');
      const isNeeded = this.options.everyKind && !isTemplate && /^(?:apiVersion:|\s{0,8}"apiVersion")/m.test(text);
      if (!named && !isNeeded && !this.groups.some(group => text.includes(group))) {
        return { ...emptyInput(), skipped: [{ file, reason: 'does not parse, and names no API group that is checked' }] };
      }
      const hint = isTemplate ? ' (if this is a template, pipe in what it renders, or exclude it)' : '';
      return { ...emptyInput(), failures: [{ ...failure, reason: failure.reason + hint }] };
    }
    if (this.counts(input)) return input;
    return { ...input, skipped: [{ file, reason: input.hasEmptyList ? EMPTY_LIST : input.skipped[0]?.reason ?? NO_MANIFEST }] };
  }

  private originOf(file: string): FileOrigin {
    const { layout, replacedBy, scope = 'file' } = this.options;
    const place = relative(this.root, file).replaceAll(sep, '/');
    const listed = layout?.clusterOf(file);
    const cluster = replacedBy && listed?.name === undefined ? layout?.clusterOf(this.asCurrent(file)) : listed;
    if (cluster?.name !== undefined) return { file, place, cluster, scope: scopeOf(cluster.name) };
    if (scope === 'folder') return { file, place, cluster, scope: resolve(dirname(file)), folder: dirname(place) };
    return { file, place, cluster, scope: scope === 'file' ? file : '' };
  }

  private asCurrent(file: string): string {
    return join(this.currentRoot, relative(this.root, file));
  }

  private addDocument(input: FileInput, origin: FileOrigin, named: boolean, parsed: Parsed): void {
    const { file } = origin;
    const items = unwrapLists(parsed.value);
    input.hasEmptyList ||= items.length === 0;
    const repeats = shareOut(parsed.repeatedKeys, items.map(item => item.path));

    items.forEach(({ value, path }, index) => {
      const lineOf = path.length === 0 ? parsed.lineOf : (field: FieldPath): number => parsed.lineOf([...path, ...field]);
      if (isKustomization(file, value)) {
        input.patchFiles.push(...patchFilesOf(file, value));
        input.skipped.push({ file, reason: NO_MANIFEST });
      } else if (isManifest(value)) {
        input.documents.push({ ...origin, manifest: value, lineOf, repeatedKeys: repeats?.[index] });
        if (this.isKnown(value)) return;
        for (const inner of wrappedObjects(value, manifest => this.isKnown(manifest))) {
          const reason = `${formatIdentity(identify(inner.manifest))} inside ${formatIdentity(identify(value))} is not checked`;
          input.wrapped.push({ file, line: lineOf(inner.path), reason });
        }
      } else {
        const missing = this.missingTypeField(value, named);
        const reason = Array.isArray(value) && value.some(isManifest) ? BARE_LIST : NO_MANIFEST;
        (missing ? input.failures : input.skipped).push({ file, line: lineOf([]), reason: missing ? `the object has no ${missing}` : reason });
      }
    });
  }

  private isKnown(manifest: Manifest): boolean {
    return this.kinds.has(kindKey(groupKindOf(manifest)));
  }

  /** What keeps a value that was meant as a manifest from being one. In a folder, a `Chart.yaml` has an apiVersion too. */
  private missingTypeField(value: Json, named: boolean): string | undefined {
    const apiVersion = stringAt(value, 'apiVersion');
    const kind = stringAt(value, 'kind');
    const hasMetadata = at(value, 'metadata') !== undefined;
    if (apiVersion) return (named && hasMetadata) || this.groups.includes(groupOf(apiVersion)) ? 'kind' : undefined;
    return kind && hasMetadata && (named || this.options.kinds.some(known => known.kind === kind)) ? 'apiVersion' : undefined;
  }
}

function emptyInput(): FileInput {
  return { documents: [], skipped: [], wrapped: [], failures: [], patchFiles: [], hasEmptyList: false };
}

export function failureOf(file: string, error: unknown): Omission {
  if (error instanceof ParseError) return { file, line: error.line, reason: error.message };
  if (error instanceof InputError) return { file, reason: error.message };
  const [, description] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
  return { file, reason: description ?? String(error) };
}

/** Gives each repeated key to the list item that holds it. Those of the list itself go to its first item. */
function shareOut(repeats: Parsed['repeatedKeys'], itemPaths: readonly FieldPath[]): Parsed['repeatedKeys'][] | undefined {
  if (!repeats || itemPaths.length === 0) return undefined;
  const indexes = new Map(itemPaths.map((path, index) => [path.join(), index]));
  const shares = itemPaths.map((): { path: FieldPath; line: number }[] => []);
  for (const { path, line } of repeats) {
    const index = path.map((_, length) => indexes.get(path.slice(0, length).join())).find(found => found !== undefined) ?? 0;
    shares[index].push({ path: isWithin(path, itemPaths[index]) ? path.slice(itemPaths[index].length) : path, line });
  }
  return shares;
}
