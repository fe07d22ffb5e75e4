import { EVENT_ID, Event } from 'js-yaml';

interface Extent {
  /** Keys and values. A long string counts once more for every 64 characters. */
  size: number;
  depth: number;
}

const ENDLESS: Extent = { size: Infinity, depth: Infinity };

/** How many values the aliases of a document add, and how deep it is with them. It is worked out before any is copied. */
export function expansionOf(source: string, events: readonly Event[]): { readonly added: number; readonly depth: number } {
  const anchors = new Map<string, Extent>();
  const root: Extent = { size: 0, depth: 0 };
  const open = [root];
  let added = 0;

  for (const event of events) {
    const anchor = 'anchorStart' in event ? source.slice(event.anchorStart, event.anchorEnd) : '';
    let extent: Extent = { size: 1, depth: 0 };
    if (event.type === EVENT_ID.ALIAS) {
      const target = anchors.get(anchor) ?? extent;
      extent = open.includes(target) ? ENDLESS : target;
      added += extent.size;
    } else if (anchor) {
      anchors.set(anchor, extent);
    }

    if (event.type === EVENT_ID.SCALAR) {
      extent.size += (event.valueEnd - event.valueStart) / 64;
    } else if (event.type === EVENT_ID.POP) {
      extent = open.pop()!;
      extent.depth++;
    } else if (event.type !== EVENT_ID.ALIAS) {
      open.push(extent);
      continue;
    }
    const parent = open.at(-1)!;
    parent.size += extent.size;
    parent.depth = Math.max(parent.depth, extent.depth);
  }
  // The document itself is no level.
  return { added, depth: root.depth - 1 };
}
