import { parseGoDuration } from '../../manifest/go-duration';

interface Format {
  readonly type: 'string' | 'number';
  readonly validate: (value: never) => boolean;
  /** Completes "must be ...". */
  readonly expected: string;
  readonly hint: string;
}

const BASE64 = /^[A-Za-z0-9+/]*={0,2}$/;
const CLOCK = '(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d';
/** The server's `date-time` ignores case, takes any character before a fraction, and stops reading at a second "t". */
const DATE_TIME = new RegExp(`^\\d{4}-\\d\\d-\\d\\dt${CLOCK}(?:[^\\nt]\\d+)?(?:z|[+-]\\d\\d:\\d\\d)(?:$|t)`, 'iu');
const GO_TIME = /^\d{4}-\d\d-\d\dT(?:[01]?\d|2[0-3]):[0-5]\d:[0-5]\d(?:[.,]\d+)?(?:Z|[+-](?:[01]\d|2[0-4]):(?:[0-5]\d|60))$/;

function startsWithDate(text: string): boolean {
  const day = text.slice(0, 10);
  const date = new Date(day);
  return !Number.isNaN(date.getTime()) && date.toISOString().startsWith(day);
}

function isBase64(text: string): boolean {
  const joined = text.replace(/[\r\n]/g, '');
  return joined.length % 4 === 0 && BASE64.test(joined);
}

const TIME = { type: 'string', expected: 'a date and time with a zone', hint: 'write it like "2025-03-01T12:00:00Z"' } as const;

/** The formats that the compiled validators call. The server ignores `int32`, so every integer is held to `int64`. */
export const FORMATS: Readonly<Record<string, Format>> = {
  'int64': { type: 'number', validate: (value: number) => Math.abs(value) < 2 ** 63, expected: 'within 64 bits', hint: 'use a smaller number' },
  'byte': { type: 'string', validate: isBase64, expected: 'base64', hint: 'encode it with `base64`; line breaks are allowed, spaces are not' },
  'date-time': { ...TIME, validate: (text: string) => DATE_TIME.test(text) && startsWithDate(text) },
  'go-time': { ...TIME, validate: (text: string) => GO_TIME.test(text) && startsWithDate(text) },
  'go-duration': {
    type: 'string',
    validate: (text: string) => parseGoDuration(text) !== undefined,
    expected: 'a duration',
    hint: 'write it like "3m" or "1h30m", with the units ns, us, ms, s, m and h',
  },
};
