import { parseEvents } from 'js-yaml';
import { FieldPath } from './field-path';
import { Outline } from './outline';

/** A smaller document is parsed again for each line that is asked for, which is cheaper than keeping thousands of outlines. */
const KEEP_OUTLINE_ABOVE = 4_000;

/** Gives the lines of one document's fields, at no cost until it is asked. */
export class Locator {
  private lines?: Lines;
  private outline?: Outline;

  constructor(private readonly source: string, private readonly fileLines: Lines, private readonly start: number) {}

  public lineOf(path: FieldPath): number {
    const outline = this.outline ?? new Outline(this.source, parseEvents(this.source, { maxDepth: Infinity }));
    if (this.source.length > KEEP_OUTLINE_ABOVE) this.outline = outline;
    return this.lineAt(outline.offsetOf(path));
  }

  public lineAt(offset: number): number {
    this.lines ??= new Lines(this.source);
    return this.fileLines.at(this.start) + this.lines.at(offset) - 1;
  }
}

/** The line breaks of a text, found when a line is first asked for. */
export class Lines {
  private breaks?: number[];

  constructor(private readonly text: string) {}

  /** The 1-based line of an offset. */
  public at(offset: number): number {
    const breaks = this.breaks ??= Array.from(this.text.matchAll(/\r?\n|\r/g), match => match.index + match[0].length);
    let [low, high] = [0, breaks.length];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (breaks[middle] <= offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low + 1;
  }
}
