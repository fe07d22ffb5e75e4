import { EVENT_ID, Event, SCALAR_STYLE, ScalarEvent, getScalarValue } from 'js-yaml';
import { FieldPath } from './field-path';
import { KUBECTL_SCHEMA } from './kubectl-schema';

interface Place {
  /** Where the key or the list item starts. */
  readonly offset: number;
  children?: Map<string | number, Place>;
  /** For a block of text whose lines are kept: where its first line starts. */
  textOffset?: number;
}

/** Where in its text each field of a YAML document is stated. */
export class Outline {
  /** Each repetition of a key. */
  public readonly repeats: { readonly path: FieldPath; readonly offset: number }[] = [];
  private readonly anchors = new Map<string, Place>();
  private readonly root: Place;
  private readonly path: (string | number)[] = [];
  private next = 1;

  /** @param events those of one document that is known to construct */
  constructor(private readonly source: string, events: readonly Event[]) {
    this.root = this.readNode(events, offsetOf(events[1]) ?? 0);
  }

  /** The offset of a field, or of its nearest ancestor that is present. Below a block of text, a number stands for that line of it, from 0. */
  public offsetOf(path: FieldPath): number {
    let place = this.root;
    for (const step of path) {
      if (place.textOffset !== undefined && typeof step === 'number') return this.offsetOfLine(place.textOffset, step);
      const child = place.children?.get(step);
      if (!child) break;
      place = child;
    }
    return place.offset;
  }

  private offsetOfLine(start: number, line: number): number {
    let offset = start;
    for (let left = line; left > 0; left--) offset = this.source.indexOf('\n', offset) + 1 || offset;
    return offset;
  }

  private readNode(events: readonly Event[], offset: number): Place {
    const event = events[this.next++];
    const place: Place = { offset };
    if (!('anchorStart' in event)) return place;

    const anchor = this.source.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) return { offset, children: this.anchors.get(anchor)?.children };
    if (event.type === EVENT_ID.MAPPING) place.children = this.readPairs(events, offset);
    if (event.type === EVENT_ID.SEQUENCE) place.children = this.readItems(events, offset);
    if (event.type === EVENT_ID.SCALAR && event.style === SCALAR_STYLE.LITERAL_BLOCK) place.textOffset = event.valueStart;
    if (anchor) this.anchors.set(anchor, place);
    return place;
  }

  private readItems(events: readonly Event[], offset: number): Map<number, Place> {
    const items = new Map<number, Place>();
    while (events[this.next].type !== EVENT_ID.POP) {
      this.path.push(items.size);
      items.set(items.size, this.readNode(events, offsetOf(events[this.next]) ?? offset));
      this.path.pop();
    }
    this.next++;
    return items;
  }

  private readPairs(events: readonly Event[], offset: number): Map<string | number, Place> {
    const pairs = new Map<string | number, Place>();
    const stated = new Set<string>();
    while (events[this.next].type !== EVENT_ID.POP) {
      const keyEvent = events[this.next++];
      const keyOffset = offsetOf(keyEvent) ?? offset;
      const key = keyEvent.type === EVENT_ID.SCALAR ? this.keyOf(keyEvent) : `*${keyOffset}`;
      if (key === undefined) {
        const { children } = this.readNode(events, keyOffset);
        const sources = children?.has(0) ? [...children.values()].reverse().map(item => item.children) : [children];
        for (const source of sources) source?.forEach((place, name) => pairs.set(name, place));
        continue;
      }
      this.path.push(key);
      if (stated.has(key)) this.repeats.push({ path: [...this.path], offset: keyOffset });
      stated.add(key);
      pairs.set(key, this.readNode(events, keyOffset));
      this.path.pop();
    }
    this.next++;
    return pairs;
  }

  /** The key as the manifest has it, or undefined for a merge key. */
  private keyOf(event: ScalarEvent): string | undefined {
    const text = getScalarValue(this.source, event);
    if (event.style !== SCALAR_STYLE.PLAIN) return text;
    return text === '<<' ? undefined : String(KUBECTL_SCHEMA.resolveImplicitScalarTag(text).value);
  }
}

/** An empty value has no offset. */
function offsetOf(event: Event): number | undefined {
  const offset = 'start' in event ? event.start : 'valueStart' in event ? event.valueStart : 'anchorStart' in event ? event.anchorStart : -1;
  return offset < 0 ? undefined : offset;
}
