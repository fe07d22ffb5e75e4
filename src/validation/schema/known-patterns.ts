/** What is known about one of upstream's patterns. */
export interface PatternNote {
  /** What it asks for. Completes "use ...". */
  readonly expected: string;
  /** An equivalent for a pattern that takes JavaScript more than linear time, or that it reads differently from Go. */
  readonly equivalent?: string;
}

const MINUTE = '([0-9]|1[0-9]|2[0-9]|3[0-9]|4[0-9]|5[0-9])';
const CRON_FIELDS = [MINUTE, '([0-9]|1[0-9]|2[0-3])', '([1-9]|1[0-9]|2[0-9]|3[0-1])', '([1-9]|1[0-2])', '([0-6])'];
const CRON = `^${CRON_FIELDS.map(field => `(\\*|${field}|\\*\\/${field})`).join(' ')}$`;
const DAY = String.raw`(?:[1-9]\d{3}-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)`;
const LEAP_DAY = String.raw`(?:[1-9]\d(?:0[48]|[2468][048]|[13579][26])|(?:[2468][048]|[13579][26])00)-02-29)`;
const TIMESTAMP = String.raw`^${DAY}|${LEAP_DAY}T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:Z|[+-][01]\d:[0-5]\d)$`;
const DECIMAL = String.raw`(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))`;
const QUANTITY = `^${DECIMAL}(([KMGTPE]i)|[numkMGTPE]|([eE]${DECIMAL}))?$`;
const HOST_LABEL = String.raw`([a-zA-Z0-9]|[a-zA-Z0-9][a-zA-Z0-9\-]{0,61}[a-zA-Z0-9])`;
const DURATION = 'a duration with a unit, such as "300s" or "1h30m"';

/**
 * Every pattern in schemas/, but for plain choices between words. The server matches in linear time and JavaScript backtracks,
 * so a test fails for a new pattern until someone has looked at it and listed it here.
 */
export const PATTERNS: Readonly<Record<string, PatternNote | undefined>> = {
  [CRON]: { expected: 'five cron fields, each "*", a number or "*/N", such as "30 2 * * *"; no lists, ranges or leading zeros' },
  [TIMESTAMP]: { expected: 'a date and time with a zone and no fraction, such as "2025-03-01T12:00:00Z"' },
  '^([0-1]?[0-9]|2[0-3]):([0-5][0-9]):([0-5][0-9])$': { expected: 'a time of day with seconds, such as "23:30:00"' },
  '^[a-zA-Z0-9._%+-]+@[a-zA-Z0-9.-]+\\.[a-zA-Z]{2,}$': { expected: 'an email address' },
  '^[1-9][0-9]*$': { expected: 'a whole number of 1 or more' },
  '^[0-9]+(\\.[0-9]+)?$': { expected: 'a string with a major or major.minor version, such as "31" or "31.0"' },
  '^[a-zA-Z0-9](?:[a-zA-Z0-9._-]*[a-zA-Z0-9_])?$': {
    expected: 'letters, digits, ".", "_" and "-", starting with a letter or digit and not ending in "." or "-"',
  },
  '[a-z0-9]([-a-z0-9]*[a-z0-9])?': { expected: 'a name of lower-case letters, digits and "-"' },
  '^[^: ]*$': { expected: 'a name without spaces or colons' },
  '^[^ ]*$': { expected: 'a name without spaces' },
  '^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$': {
    expected: 'a name shaped like a label key, such as "MigrateData" or "example.org/migrate-data"',
  },
  '^((100|[0-9]{1,2})%|[0-9]+)$': { expected: 'a count, or a percentage from "0%" to "100%"' },
  '^0|([0-9]+(\\.[0-9]+)?(ns|us|µs|ms|s|m|h))+$': { expected: `${DURATION}, or "0"`, equivalent: '^0|[0-9](?:ns|us|µs|ms|s|m|h)$' },
  '^([0-9]+(\\.[0-9]+)?(ns|us|µs|ms|s|m|h))+$': { expected: DURATION },
  '([0-9]*(\\.[0-9]*)?[a-z]+)+': { expected: DURATION, equivalent: '[a-z]' },
  [QUANTITY]: { expected: 'a quantity such as "8Gi"' },
  [`^${HOST_LABEL}(\\.${HOST_LABEL})*$`]: { expected: 'a DNS name of letters, digits, "-" and "."' },
  '(0.[0-9]+)': { expected: 'a string with a number between 0 and 1, such as "0.4"', equivalent: '0[^\\n][0-9]' },
};

/** The words of a pattern such as `^(Managed|Force)$`. */
export function choicesOf(pattern: string): string[] | undefined {
  return /^\^\(([\w|]+)\)\$$/.exec(pattern)?.[1].split('|');
}
