// Two sets of manifests rarely have the same layout. These functions tell from their paths which files stand for each other.
import { Document } from '../../manifest/manifest';

/** What synth adds to a chart's name: its place in the order, which shifts, a hash of its path, and an extension. */
const SYNTH_AFFIXES = /^\d{4}-(?=\D)|(?:-c8[0-9a-f]{6})?(?:\.k8s)?(?:\.(?:ya?ml|json))?$/gi;

/** The folders and the file of a path, each reduced to what survives synth and `convert`: `0001-Prod_EU.k8s.yaml` gives `prod-eu`. */
export function segmentsOf(path: string): string[] {
  return path.split(/[\\/]/).map(segment => segment.replace(SYNTH_AFFIXES, '').toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join('-') ?? '').filter(Boolean);
}

/** The file or the chart that a document came from. */
export function sourceOf(document: Document): string {
  return document.file ?? document.place ?? document.scope;
}

/** The names by which a file or a chart might be known in another layout. */
export interface Aliases {
  /** The ends of its path and of its folder's path. For `eu/prod/db.yaml`: `db`, `prod-db`, `eu-prod-db`, `prod` and `eu-prod`. */
  readonly strong: ReadonlySet<string>;
  /** Those, and each outer folder alone and before the file's name: `eu` and `eu-db`. Two clusters can share these. */
  readonly all: ReadonlySet<string>;
  /** Its whole path below the PATH, and that of its folder. */
  readonly whole: readonly string[];
}

export function aliasesOf(document: Document): Aliases {
  const segments = segmentsOf(sourceOf(document));
  const folders = segments.slice(0, -1);
  const strong = new Set([segments, folders].flatMap(parts => parts.map((_, start) => parts.slice(start).join('-'))));
  const place = segmentsOf(document.place ?? '');
  return {
    strong,
    all: new Set([...strong, ...folders.flatMap(folder => [folder, `${folder}-${segments.at(-1)}`])]),
    whole: [place, place.slice(0, -1)].map(parts => parts.join('-')),
  };
}

/** Whether two files or charts plainly stand for each other. */
export function isSamePlace(a: Aliases, b: Aliases): boolean {
  return a.whole.some(name => b.all.has(name)) || b.whole.some(name => a.all.has(name));
}

/** Whether two files have one name in different folders below their PATHs, as the files of two clusters often do. */
export function areSiblings(...documents: readonly [Document, Document]): boolean {
  const [a, b] = documents.map(({ place = '' }) => segmentsOf(place));
  return a.length > 1 && a.length === b.length && a.at(-1) === b.at(-1);
}
