import type * as Network from './network';
import { parseGoDuration } from '../../manifest/go-duration';
import { Json } from '../../manifest/json';
import { parseQuantity } from '../../manifest/quantity';

interface Format {
  /** The values that it is about. */
  readonly type: 'string' | 'number' | 'any';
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
const MAC = /^(?:[0-9a-f]{2}([:-])(?:[0-9a-f]{2}\1){4}(?:(?:[0-9a-f]{2}\1){2}|(?:[0-9a-f]{2}\1){14})?[0-9a-f]{2}|(?:(?:[0-9a-f]{4}\.){2,3}|(?:[0-9a-f]{4}\.){9})[0-9a-f]{4})$/i;
const CARD = /^(?:4\d{12}(?:\d{3})?|5[1-5]\d{14}|6(?:011|5\d\d)\d{12}|3[47]\d{13}|3(?:0[0-5]|[68]\d)\d{11}|(?:2131|1800|35\d{3})\d{11})$/;
const CHANNEL = '\\s*(?:[1-9]?\\d|1\\d\\d|2[0-4]\\d|25[0-5])\\s*';

/** The units that the format `duration` takes beyond Go's, in milliseconds. */
const UNITS: readonly [RegExp, number][] = [
  [/^(?:ns$|nano)/, 1e-6], [/^(?:[uµ]s$|micro)/, 1e-3], [/^(?:ms$|milli)/, 1], [/^(?:s$|sec)/, 1e3],
  [/^(?:m$|min)/, 6e4], [/^(?:hr?$|hour)/, 3.6e6], [/^(?:d$|day)/, 8.64e7], [/^(?:wk?$|week)/, 6.048e8],
];

// eslint-disable-next-line @typescript-eslint/no-require-imports -- Node's network modules are slow to load
const network = (): typeof Network => require('./network');

/** The milliseconds of a value of the format `duration`: Go's, or else the sum of all terms such as "3 days" anywhere in the text. */
export function parseLooseDuration(text: string): number | undefined {
  const terms = [...text.matchAll(/(?<!\d)(\d+)\s*([A-Za-zµ]+)/g)]
    .flatMap(([, count, word]) => UNITS.filter(([unit]) => unit.test(word.toLowerCase())).map(([, millis]) => Number(count) * millis));
  return parseGoDuration(text) ?? (terms.length > 0 ? terms.reduce((sum, term) => sum + term) : undefined);
}

function startsWithDate(text: string): boolean {
  const day = text.slice(0, 10);
  const date = new Date(day);
  return !Number.isNaN(date.getTime()) && date.toISOString().startsWith(day);
}

function isBase64(text: string): boolean {
  return text.length % 4 === 0 && BASE64.test(text);
}

function isByteList(value: Json): boolean {
  return Array.isArray(value) && value.every(item => item === null || (Number.isInteger(item) && Number(item) >= 0 && Number(item) < 256));
}

function isHostname(text: string): boolean {
  const labels = text.split('.');
  if (Buffer.byteLength(text) > 255 || labels.some(label => Buffer.byteLength(label) > 63)) return false;
  // A name without a dot may have a dash only as its second character.
  if (labels.length === 1) return /^[0-9\p{S}\p{L}]-?[0-9\p{S}\p{L}]*$/u.test(text);
  return /^\p{L}{2,}$/u.test(labels.pop()!) && labels.every(label => /^(?!-)[-0-9\p{S}\p{L}]+(?<!-)$/u.test(label));
}

/** Go also takes a display name, comments and quotes. An address that has any of these only needs its "@". */
function isEmail(text: string): boolean {
  if (/["(<[]|:.*;/s.test(text.slice(0, 1000))) return text.includes('@');
  const halves = text.trim().split('@');
  return halves.length === 2 && halves.every(half => half.split('.').every(atom => /^[^\0- \x7f)>\]:;\\,]+$/.test(atom)));
}

function isCidr(text: string): boolean {
  const [, address = '', length] = /^([^/]*)\/(\d+)$/.exec(text) ?? [];
  return Number(length) <= (network().parseSloppyAddress(address)?.bits ?? -1);
}

function hasChecksum(digits: string, modulus: number, weigh: (digit: number, index: number) => number): boolean {
  return [...digits].reduce((sum, digit, index) => sum + weigh(digit === 'X' ? 10 : Number(digit), index), 0) % modulus === 0;
}

function isIsbn(text: string, ...lengths: number[]): boolean {
  const digits = text.replace(/[\s-]/g, '');
  if (!lengths.includes(digits.length)) return false;
  if (/^\d{9}[\dX]$/.test(digits)) return hasChecksum(digits, 11, (digit, index) => digit * (index + 1));
  return /^\d{13}$/.test(digits) && hasChecksum(digits, 10, (digit, index) => index % 2 === 0 ? digit : 3 * digit);
}

function isCardNumber(text: string): boolean {
  const digits = text.replace(/\D/g, '');
  return CARD.test(digits) && hasChecksum(digits, 10, (digit, index) => (digits.length - index) % 2 === 1 ? digit : 2 * digit - (digit > 4 ? 9 : 0));
}

function textLike(example: string, expected: string, test: RegExp | ((text: string) => boolean)): Format {
  return { type: 'string', validate: typeof test === 'function' ? test : (text: string) => test.test(text), expected, hint: `write it like "${example}"` };
}

function uuid(version?: 3 | 4 | 5): Format {
  const [hex, variant] = ['[0-9a-f]', (version ?? 0) > 3 ? '[89ab]' : '[0-9a-f]'];
  const pattern = new RegExp(`^${hex}{8}-?${hex}{4}-?${version ?? hex}${hex}{3}-?${variant}${hex}{3}-?${hex}{12}$`, 'i');
  return textLike(`0f8fad5b-d9cb-${version ?? 4}69f-a165-70867728950e`, version ? `a UUID of version ${version}` : 'a UUID', pattern);
}

const TIME = ['2025-03-01T12:00:00Z', 'a date and time with a zone'] as const;

/** The formats that the server checks in a custom resource. */
const SERVER_FORMATS: Readonly<Record<string, Format>> = {
  'bsonobjectid': textLike('507f1f77bcf86cd799439011', 'a BSON object id', /^[0-9a-f]{24}$/i),
  'byte': { type: 'string', validate: (text: string) => text !== '' && isBase64(text), expected: 'base64', hint: 'encode it with `base64`, on one line' },
  'cidr': textLike('10.0.0.0/16', 'a CIDR range', isCidr),
  'creditcard': textLike('4111 1111 1111 1111', 'a credit card number', isCardNumber),
  'date': textLike('2025-03-01', 'a date', text => /^\d{4}-\d\d-\d\d$/.test(text) && startsWithDate(text)),
  'date-time': textLike(...TIME, text => DATE_TIME.test(text) && startsWithDate(text)),
  'duration': textLike('1h30m', 'a duration', text => parseLooseDuration(text) !== undefined),
  'email': textLike('me@example.org', 'an email address', isEmail),
  'hexcolor': textLike('#ff8800', 'a colour in hexadecimal', /^#?(?:[0-9a-f]{3}){1,2}$/i),
  'hostname': textLike('www.example.org', 'a host name', isHostname),
  'ipv4': textLike('192.0.2.1', 'an IPv4 address', text => text.includes('.') && network().parseSloppyAddress(text) !== undefined),
  'ipv6': textLike('2001:db8::1', 'an IPv6 address', text => network().parseAddress(text)?.bits === 128),
  'isbn': textLike('978-0321751041', 'an ISBN', text => isIsbn(text, 10, 13)),
  'isbn10': textLike('0321751043', 'an ISBN of 10 digits', text => isIsbn(text, 10)),
  'isbn13': textLike('978-0321751041', 'an ISBN of 13 digits', text => isIsbn(text, 13)),
  'mac': textLike('00:00:5e:00:53:01', 'a MAC address', MAC),
  'rgbcolor': textLike('rgb(255, 136, 0)', 'an RGB colour', new RegExp(`^rgb\\(${CHANNEL},${CHANNEL},${CHANNEL}\\)$`)),
  'ssn': textLike('123-45-6789', 'a social security number', /^\d{3}[- ]\d{2}[- ]\d{4}$/),
  'uri': textLike('https://example.org/path', 'an absolute URL or path', text => network().parseUrl(text) !== undefined),
  'uuid': uuid(),
  'uuid3': uuid(3),
  'uuid4': uuid(4),
  'uuid5': uuid(5),
};

/** Those, and what it takes to decode a value into a Go type. */
export const FORMATS: Readonly<Record<string, Format>> = {
  ...SERVER_FORMATS,
  'int32': { type: 'number', validate: (value: number) => value >= -(2 ** 31) && value < 2 ** 31, expected: 'within 32 bits', hint: 'use a smaller number' },
  'int64': { type: 'number', validate: (value: number) => Math.abs(value) < 2 ** 63, expected: 'within 64 bits', hint: 'use a smaller number' },
  'go-bytes': {
    type: 'any',
    validate: (value: Json) => typeof value === 'string' ? isBase64(value.replace(/[\r\n]/g, '')) : isByteList(value),
    expected: 'base64',
    hint: 'encode it with `base64`; line breaks are allowed, spaces are not',
  },
  'go-time': textLike(...TIME, text => GO_TIME.test(text) && startsWithDate(text)),
  'go-duration': {
    type: 'string',
    validate: (text: string) => parseGoDuration(text) !== undefined,
    expected: 'a duration',
    hint: 'write it like "3m" or "1h30m", with the units ns, us, ms, s, m and h',
  },
  'go-quantity': {
    type: 'any',
    validate: (value: Json) => parseQuantity(typeof value === 'string' ? value.trim() : value) !== undefined,
    expected: 'a quantity',
    hint: 'write it like "500m", "2" or "1.5Gi"',
  },
};

/** The key in `FORMATS` of a string's format, or undefined for one that the server does not check. It ignores dashes in the name. */
export function formatNamed(name: string | undefined): string | undefined {
  if (name === undefined || (name.startsWith('go-') && Object.hasOwn(FORMATS, name))) return name;
  return Object.keys(SERVER_FORMATS).find(known => known.replaceAll('-', '') === name.replaceAll('-', ''));
}

/** Whether the server's type check lets a list through where this format wants a string. */
export function admitsList(format: string | undefined): boolean {
  return format !== undefined && Object.hasOwn(SERVER_FORMATS, format);
}
