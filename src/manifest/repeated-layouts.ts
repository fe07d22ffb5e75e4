/** Stands for every scalar while a layout is written. */
const SLOT = 'SCALAR_SLOT';
/** Documents are written in batches, so that the text of a large output is never in memory all at once. */
const BATCH = 250;
/** A document is compared with this many of the latest layouts, which bounds the work when none repeats. */
const RECENT = 12;

type Writer = (document: unknown) => string;

/** All of a value but its scalars, which are null here. A list has no keys. */
type Layout = null | { readonly keys?: readonly string[]; readonly children: readonly Layout[] };

/** The documents of a batch that have one layout. */
interface Group {
  readonly layout: Layout;
  readonly members: { readonly index: number; readonly scalars: unknown[] }[];
}

/**
 * Gives the same texts as `documents.map(write)`, with less work for `write` when documents differ only in their scalars.
 *
 * Most of js-yaml's time goes into choosing a style for each key and value, and a large output repeats nearly all of them.
 * So each repeated layout and each distinct scalar is written once, and a document is the one filled in with the other.
 */
export function* writeAll(documents: readonly unknown[], write: Writer): Generator<string> {
  for (let start = 0; start < documents.length; start += BATCH) {
    const batch = documents.slice(start, start + BATCH);
    const texts: string[] = [];
    for (const group of groupByLayout(batch)) {
      if (group.members.length > 2) fillIn(group, write, texts);
    }
    yield* batch.map((document, index) => texts[index] ?? write(document));
  }
}

function groupByLayout(documents: readonly unknown[]): Group[] {
  const groups: Group[] = [];
  documents.forEach((document, index) => {
    const join = ({ layout, members }: Group): boolean => {
      const scalars: unknown[] = [];
      return matches(layout, document, scalars) && members.push({ index, scalars }) > 0;
    };
    if (groups.slice(-RECENT).reverse().some(join)) return;
    const group = { layout: layoutOf(document), members: [] };
    if (group.layout && join(group)) groups.push(group);
  });
  return groups;
}

function fillIn({ layout, members }: Group, write: Writer, texts: string[]): void {
  const pieces = write(withSlots(layout)).split(SLOT);
  // There are too many pieces if a key happens to hold the slot's text.
  if (pieces.length !== members[0].scalars.length + 1) return;

  const textOf = new Map<unknown, string>();
  for (const { scalars } of members) scalars.forEach(scalar => textOf.set(scalar, ''));
  const distinct = [...textOf.keys()];
  const lines = write(distinct).split('\n');
  distinct.forEach((scalar, line) => textOf.set(scalar, lines[line].slice('- '.length)));

  for (const { index, scalars } of members) {
    texts[index] = scalars.reduce<string>((text, scalar, slot) => text + textOf.get(scalar) + pieces[slot + 1], pieces[0]);
  }
}

/** Collects the scalars on the way. No layout fits a string of several lines, whose text depends on its place, or a value with `toJSON`. */
function matches(layout: Layout, value: unknown, scalars: unknown[]): boolean {
  if (typeof value !== 'object' || value === null) {
    scalars.push(value);
    return layout === null && !(typeof value === 'string' && value.includes('\n'));
  }
  if (layout === null || 'toJSON' in value) return false;

  const { keys, children } = layout;
  if (Array.isArray(value)) {
    return !keys && value.length === children.length && children.every((child, index) => matches(child, value[index], scalars));
  }
  let count = 0;
  for (const key in value) {
    if (key !== keys?.[count] || !matches(children[count++], value[key as keyof object], scalars)) return false;
  }
  return count === keys?.length;
}

function layoutOf(value: unknown): Layout {
  if (typeof value !== 'object' || value === null || 'toJSON' in value) return null;
  if (Array.isArray(value)) return { children: Array.from(value, layoutOf) };
  return { keys: Object.keys(value), children: Object.values(value).map(layoutOf) };
}

function withSlots(layout: Layout): unknown {
  if (layout === null) return SLOT;
  const children = layout.children.map(withSlots);
  return layout.keys ? Object.fromEntries(layout.keys.map((key, index) => [key, children[index]])) : children;
}
