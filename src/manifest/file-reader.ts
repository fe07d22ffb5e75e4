import { lstatSync } from 'node:fs';
import { FieldPath, isWithin } from './field-path';
import { isTemplateName, readText } from './files';
import { hasHelmActions, helmChartOf, withoutHelmEscapes } from './helm-chart';
import { Json, at, stringAt } from './json';
import { GroupKind, groupOf } from './kind';
import { unwrapLists } from './lists';
import { Document, Origin, isManifest } from './manifest';
import { NO_MANIFEST, Omission, failureOf } from './omission';
import { ParseError, Parsed, parseStream } from './parse';
import { Roles, isKustomization, isPatch, mayGiveRoles } from './repository';
import { isTemplate, isYttTemplate } from './templates';

/** What some paths hold. */
export interface Input {
  readonly documents: Document[];
  /** Files and documents that are no manifests. */
  readonly skipped: Omission[];
  /** What could not be read. */
  readonly failures: Omission[];
}

/** What one file holds. */
export interface FileInput extends Input {
  hasEmptyList?: boolean;
  /** It is a template, a patch or an assertion, so its folder is a right place to look for manifests. */
  hasUnfinished?: boolean;
}

/** A file, with what its documents have in common. */
export type FileOrigin = Origin & Pick<Document, 'found' | 'ignoredRules'> & { readonly file: string };

const EMPTY_LIST = 'a List without items';
const BARE_LIST = 'a bare list of manifests, which kubectl does not read; make them the items of a List';
const HELM_TEMPLATE = 'a Helm template; to check its result, pipe in "helm template"';
const TEMPLATE = 'a template; to check it, pipe in what it renders';
const PATCH = 'a patch; to check its result, pipe in the patched object';

/** A longer text is read again when its turn comes, which costs little beside parsing it. */
const LONGEST_HELD = 4_000;

/** The value of each `apiVersion` key in a text that does not parse. */
const API_VERSIONS = /(?:^[ \t\u00a0-]*|[{,] *)["']?apiVersion["']?:[ \t\u00a0]*["']?([\w./-]*)/gm;

/** Tells what each file is, and reads those that are manifests. */
export class FileReader {
  private readonly groups: ReadonlySet<string>;

  /** @param everyKind whether a broken manifest of another kind is a failure too */
  constructor(private readonly kinds: readonly GroupKind[], private readonly roles: Roles, private readonly everyKind: boolean) {
    this.groups = new Set(kinds.map(kind => kind.group));
  }

  /** Learns the roles that a file gives to others, and returns a function that reads its manifests. */
  public open(origin: FileOrigin): () => FileInput {
    const text = this.textOf(origin);
    if (typeof text !== 'string' || mayGiveRoles(origin.file, text)) {
      const input = this.read(origin, text);
      return () => input;
    }
    // A named file may be a pipe, which gives its text only once.
    const held = origin.found && text.length > LONGEST_HELD ? undefined : text;
    return () => this.read(origin, held ?? this.textOf(origin));
  }

  public parse(origin: FileOrigin, text: string): FileInput {
    const input = emptyInput();
    try {
      for (const parsed of parseStream(text)) this.addDocument(input, origin, parsed);
    } catch (error) {
      return error instanceof ParseError ? this.unparsable(origin, text, error) : failed(failureOf(origin.file, error));
    }
    if (input.documents.length + input.failures.length > 0) return input;
    return { ...input, skipped: [{ file: origin.file, reason: input.hasEmptyList ? EMPTY_LIST : input.skipped[0]?.reason ?? NO_MANIFEST }] };
  }

  /** A file's text, or what stands for a file that cannot be read. */
  private textOf({ file, found }: FileOrigin): string | FileInput {
    try {
      return readText(file);
    } catch (error) {
      const isDeadLink = (error as NodeJS.ErrnoException).code === 'ENOENT' && lstatSync(file, { throwIfNoEntry: false });
      return isDeadLink && found && !this.everyKind ? skipped(file, 'a link to a file that does not exist') : failed(failureOf(file, error));
    }
  }

  private read(origin: FileOrigin, text: string | FileInput): FileInput {
    if (typeof text !== 'string') return text;
    const { file, found } = origin;
    if (found && isTemplateName(file)) return /apiVersion["']?:/.test(text) ? unfinished(file, TEMPLATE) : emptyInput();
    if (found && isYttTemplate(text)) return unfinished(file, TEMPLATE);
    if (!text.includes('{{') || helmChartOf(file) === undefined) return this.parse(origin, text);
    return found && hasHelmActions(text) ? unfinished(file, HELM_TEMPLATE) : this.parse(origin, withoutHelmEscapes(text));
  }

  private unparsable({ file, found }: FileOrigin, text: string, error: ParseError): FileInput {
    const failure = failureOf(file, error);
    if (isTemplate(text)) {
      return found ? unfinished(file, TEMPLATE) : failed({ ...failure, reason: `${failure.reason} (if this is a template, pipe in what it renders)` });
    }
    const isNeeded = this.everyKind && /^(?:apiVersion:|\s{0,8}"apiVersion")/m.test(text);
    if (!found || isNeeded || apiVersionsIn(text).some(apiVersion => this.groups.has(groupOf(apiVersion)))) return failed(failure);
    return skipped(file, 'does not parse, and names no API group that is checked');
  }

  private addDocument(input: FileInput, origin: FileOrigin, parsed: Parsed): void {
    const { file, found } = origin;
    const items = unwrapLists(parsed.value);
    input.hasEmptyList ||= items.length === 0;
    const repeats = shareOut(parsed.repeatedKeys, items.map(item => item.path));
    const before = input.documents.length;

    items.forEach(({ value, path }, index) => {
      const lineOf = path.length === 0 ? parsed.lineOf : (field: FieldPath): number => parsed.lineOf([...path, ...field]);
      this.roles.learn(file, value);
      if (isKustomization(file, value)) {
        input.hasUnfinished ||= found;
        input.skipped.push({ file, reason: NO_MANIFEST });
      } else if (!isManifest(value)) {
        const missing = this.missingTypeField(value, !found);
        const reason = Array.isArray(value) && value.some(isManifest) ? BARE_LIST : at(value, 'object-templates-raw') ? TEMPLATE : NO_MANIFEST;
        (missing ? input.failures : input.skipped).push({ file, line: lineOf([]), reason: missing ? `the object has no ${missing}` : reason });
      } else if (isPatch(value)) {
        input.hasUnfinished = true;
        input.skipped.push({ file, line: lineOf([]), reason: PATCH });
      } else {
        input.documents.push({ manifest: value, lineOf, repeatedKeys: repeats?.[index], ...origin });
      }
    });

    // An object warns of its repeated keys. Here no object is left that could.
    const second = input.documents.length === before && parsed.repeatedKeys?.find(({ path }) => path.join() === 'kind');
    if (second) input.failures.push({ file, line: second.line, reason: 'a second kind hides the object above it; put --- between the two' });
  }

  /** What keeps a value that was meant as a manifest from being one. In a folder, a `Chart.yaml` has an apiVersion too. */
  private missingTypeField(value: Json, named: boolean): string | undefined {
    const apiVersion = stringAt(value, 'apiVersion');
    const kind = stringAt(value, 'kind');
    const hasMetadata = at(value, 'metadata') !== undefined;
    if (apiVersion) return (named && hasMetadata) || this.groups.has(groupOf(apiVersion)) ? 'kind' : undefined;
    return kind && hasMetadata && (named || this.kinds.some(known => known.kind === kind)) ? 'apiVersion' : undefined;
  }
}

export function emptyInput(): FileInput {
  return { documents: [], skipped: [], failures: [] };
}

/** A file that becomes a manifest only with another program's help. */
export function unfinished(file: string, reason: string): FileInput {
  return { ...skipped(file, reason), hasUnfinished: true };
}

export function failed(failure: Omission): FileInput {
  return { ...emptyInput(), failures: [failure] };
}

function skipped(file: string, reason: string): FileInput {
  return { ...emptyInput(), skipped: [{ file, reason }] };
}

function apiVersionsIn(text: string): string[] {
  return Array.from(text.matchAll(API_VERSIONS), ([, apiVersion]) => apiVersion);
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
