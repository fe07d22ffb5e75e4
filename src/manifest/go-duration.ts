const UNIT_MILLIS: Record<string, number> = { ns: 1e-6, us: 1e-3, µs: 1e-3, μs: 1e-3, ms: 1, s: 1e3, m: 6e4, h: 3.6e6 };
const TERM = /(\d+(?:\.\d*)?|\.\d+)(ns|us|\u00b5s|\u03bcs|ms|s|m|h)/y;
/** Go counts nanoseconds in 63 bits. */
const MAX_MILLIS = 2 ** 63 / 1e6;

/** The milliseconds in a duration as Go's `time.ParseDuration` reads it (`1h30m`, `-1.5s`, `0`), or undefined if Go refuses it. */
export function parseGoDuration(text: string): number | undefined {
  const terms = text.replace(/^[+-]/, '');
  if (terms === '0') return 0;

  let millis = 0;
  TERM.lastIndex = 0;
  do {
    const term = TERM.exec(terms);
    if (!term) return undefined;
    millis += Number(term[1]) * UNIT_MILLIS[term[2]];
  } while (TERM.lastIndex < terms.length);
  if (millis > MAX_MILLIS) return undefined;
  return text.startsWith('-') && millis > 0 ? -millis : millis;
}

/** Writes a duration in the largest unit that divides it: `90m`, `2h`, `1500ms`. */
export function formatGoDuration(millis: number): string {
  if (millis === 0) return '0s';
  const unit = ['h', 'm', 's'].find(candidate => millis % UNIT_MILLIS[candidate] === 0) ?? 'ms';
  return `${millis / UNIT_MILLIS[unit]}${unit}`;
}
