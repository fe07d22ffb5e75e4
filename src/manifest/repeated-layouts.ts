import { append } from './maps';

/** Stands for every scalar while a layout is written. */
const SLOT = 'SCALAR_SLOT';
const BATCH = 200;

type Writer = (document: unknown) => string;

/**
 * Gives the same texts as `documents.map(write)`, with less work for `write` when documents differ only in their scalars.
 *
 * Most of js-yaml's time goes into choosing a style for each key and value, and a large output repeats nearly all of them.
 * So each repeated layout and each distinct scalar is written once, and a document is the one filled in with the other.
 */
export function* writeAll(documents: readonly unknown[], write: Writer): Generator<string> {
  // In batches, so that the text of a large output is never in memory all at once.
  for (let start = 0; start < documents.length; start += BATCH) yield* writeBatch(documents.slice(start, start + BATCH), write);
}

function writeBatch(documents: readonly unknown[], write: Writer): string[] {
  const scalarsOf = documents.map((): unknown[] => []);
  const byLayout = new Map<string | undefined, number[]>();
  documents.forEach((document, index) => {
    append(byLayout, typeof document === 'object' && document !== null ? layoutOf(document, scalarsOf[index]) : undefined, index);
  });

  const texts = new Array<string>(documents.length);
  for (const [layout, indexes] of byLayout) {
    const pieces = layout !== undefined && indexes.length > 2 ? write(withSlots(documents[indexes[0]])).split(SLOT) : [];
    // There are too many pieces if a key happens to hold the slot's text.
    if (pieces.length !== scalarsOf[indexes[0]].length + 1) {
      for (const index of indexes) texts[index] = write(documents[index]);
      continue;
    }

    const distinct = new Set<unknown>();
    for (const index of indexes) scalarsOf[index].forEach(scalar => distinct.add(scalar));
    const lines = write([...distinct]).split('\n');
    const textOf = new Map([...distinct].map((scalar, line) => [scalar, lines[line].slice('- '.length)]));
    for (const index of indexes) {
      const parts = [pieces[0]];
      scalarsOf[index].forEach((scalar, slot) => parts.push(textOf.get(scalar)!, pieces[slot + 1]));
      texts[index] = parts.join('');
    }
  }
  return texts;
}

/** A key for all but the scalars, which are collected. Undefined if a value's text would depend on its place, as a block's indentation does. */
function layoutOf(value: unknown, scalars: unknown[]): string | undefined {
  if (typeof value !== 'object' || value === null) {
    scalars.push(value);
    return typeof value === 'string' && value.includes('\n') ? undefined : '.';
  }
  if ('toJSON' in value) return undefined;

  let layout = '';
  if (Array.isArray(value)) {
    for (const item of value) {
      const child = layoutOf(item, scalars);
      if (child === undefined) return undefined;
      layout += child;
    }
    return `[${layout}]`;
  }
  for (const key of Object.keys(value)) {
    const child = layoutOf((value as Record<string, unknown>)[key], scalars);
    if (child === undefined || key.includes('\n')) return undefined;
    layout += `\n${key}\n${child}`;
  }
  return `{${layout}}`;
}

function withSlots(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return SLOT;
  if (Array.isArray(value)) return Array.from(value, withSlots);
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, withSlots(child)]));
}
