import { HealthStatus, ObjectHealth } from '../../health/status';
import { printable } from '../../manifest/printable';
import { formatHealth, tally } from '../health-report';

/** Shows a wait as it goes. */
export interface Progress {
  /** The objects that are waited for, always in the same order, and what is wrong with the connection. */
  update(elapsedMillis: number, objects: readonly ObjectHealth[], notes: readonly string[]): void;
  /** Says why the wait ends. */
  conclude(reason: string): void;
  close(): void;
}

export type Screen = Pick<NodeJS.WriteStream, 'write' | 'isTTY' | 'rows'>;

export function progressOn(screen: Screen): Progress {
  return screen.isTTY && process.env.TERM !== 'dumb' ? new LiveView(screen) : new ChangeLog(screen);
}

/** One line per change, for logs. */
class ChangeLog implements Progress {
  private shown = new Set<string>();

  constructor(private readonly screen: Screen) {}

  public update(elapsedMillis: number, objects: readonly ObjectHealth[], notes: readonly string[]): void {
    const lines = new Set([...notes.map(printable), ...objects.map(object => formatHealth(object))]);
    const changes = [...lines].filter(line => !this.shown.has(line));
    this.screen.write(changes.map(line => `[${clock(elapsedMillis)}] ${line}\n`).join(''));
    this.shown = lines;
  }

  public conclude(reason: string): void {
    this.screen.write(`${printable(reason)}\n`);
  }

  public close(): void {}
}

/** Redraws itself in place. It keeps to the screen's height and turns off wrapping, so that it knows how many rows to erase. */
class LiveView implements Progress {
  private height = 0;

  constructor(private readonly screen: Screen) {}

  public update(elapsedMillis: number, objects: readonly ObjectHealth[], notes: readonly string[]): void {
    const healthyLast = [...objects].sort((a, b) => Number(a.health === HealthStatus.HEALTHY) - Number(b.health === HealthStatus.HEALTHY));
    const lines = [`[${clock(elapsedMillis)}] ${tally(objects)}`, ...notes.map(printable), ...healthyLast.map(object => formatHealth(object))];
    const room = Math.max((this.screen.rows || 24) - 1, 2);
    this.draw(lines.length > room ? [...lines.slice(0, room - 1), `and ${lines.length - room + 1} more`] : lines);
  }

  public conclude(reason: string): void {
    this.close();
    this.screen.write(`${printable(reason)}\n`);
  }

  public close(): void {
    if (this.height > 0) this.draw([]);
  }

  private draw(lines: readonly string[]): void {
    const erase = this.height > 0 ? `\x1b[${this.height}F\x1b[J` : '';
    this.screen.write(`${erase}\x1b[?7l${lines.map(line => `${line}\n`).join('')}\x1b[?7h`);
    this.height = lines.length;
  }
}

/** `1:05`. */
function clock(millis: number): string {
  const seconds = Math.floor(millis / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}
