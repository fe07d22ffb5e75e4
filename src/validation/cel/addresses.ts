// Kubernetes' CEL functions for URLs, IP addresses and CIDR ranges.
import { Overloads, fail } from './overload';
import { Opaque } from './values';
import { Address, Url, formatAddress, parseAddress, parseUrl } from '../schema/network';

interface Range extends Address {
  readonly length: number;
}

type Ip = Opaque<Address>;
type Cidr = Opaque<Range>;

/** Kubernetes refuses an IPv4 address in the form of an IPv6 one. */
function addressOf(text: string): Address | undefined {
  const address = parseAddress(text);
  return address?.bits === 128 && address.value / 2n ** 32n === 0xffffn ? undefined : address;
}

function rangeOf(text: string): Range | undefined {
  const [, first = '', length] = /^([^/]*)\/(0|[1-9]\d{0,2})$/.exec(text) ?? [];
  const address = addressOf(first);
  return address && Number(length) <= address.bits ? { ...address, length: Number(length) } : undefined;
}

function ip(from: string | Address): Ip {
  const address = typeof from === 'string' ? addressOf(from) ?? fail('the text is no IP address') : from;
  return new Opaque('ip', formatAddress(address), address);
}

function cidr(from: string | Range): Cidr {
  const range = typeof from === 'string' ? rangeOf(from) ?? fail('the text is no CIDR range') : from;
  return new Opaque('cidr', `${formatAddress(range)}/${range.length}`, range);
}

function firstOf({ bits, value }: Address, length: number): bigint {
  return value - value % 2n ** BigInt(bits - length);
}

function contains(range: Range, { bits, value, length = bits }: Address & { length?: number }): boolean {
  return range.bits === bits && range.length <= length && firstOf(range, range.length) === firstOf({ bits, value }, range.length);
}

function isIn(...ranges: string[]): (address: Ip) => boolean {
  return ({ value }) => ranges.some(range => contains(rangeOf(range)!, value));
}

const UNSPECIFIED = ['0.0.0.0/32', '::/128'];
const LOOPBACK = ['127.0.0.0/8', '::1/128'];
const LINK_LOCAL = ['169.254.0.0/16', 'fe80::/10'];
const isNotGlobal = isIn(...UNSPECIFIED, ...LOOPBACK, ...LINK_LOCAL, '255.255.255.255/32', '224.0.0.0/4', 'ff00::/8');

function url(text: string): Opaque<Url> {
  // Kubernetes checks the text as a request's target, in which "#" means nothing, and then reads it again as a URL.
  const [target] = text.split('#');
  const parsed = (parseUrl(text) && parseUrl(target.replace(/^(?=\/\/[^/])/, 'none:'))) ?? fail('the text is no URL');
  return new Opaque('url', text, target.startsWith('/') ? { ...parsed, scheme: '' } : parsed);
}

function unescape(text: string): Buffer {
  return Buffer.from(Buffer.from(text).toString('latin1').replace(/%(..)/g, (_, hex) => String.fromCharCode(parseInt(hex, 16))), 'latin1');
}

/** Go keeps a path as written if that is a valid encoding, and otherwise encodes it anew. */
function escapedPath({ value: { path } }: Opaque<Url>): string {
  if (/^[\w.~!$&'()*+,;=:@[\]%/-]*$/.test(path)) return path;
  return unescape(path).toString('latin1').replace(/[^\w.~$&+,/:;=@-]/g, byte => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`);
}

function queryOf({ value: { query } }: Opaque<Url>): Map<string, string[]> {
  const values = new Map<string, string[]>();
  for (const [key, value] of new URLSearchParams(`&${query.split('&').filter(pair => !/;|%(?![0-9a-f]{2})/i.test(pair)).join('&')}`)) {
    if (!values.has(key)) values.set(key, []);
    values.get(key)!.push(value);
  }
  return values;
}

export const ADDRESS_FUNCTIONS: Overloads = {
  'isURL(string)': (text: string) => parseUrl(text) !== undefined,
  'url(string)': url,
  '.getScheme(url)': ({ value }: Opaque<Url>) => value.scheme,
  '.getHost(url)': ({ value }: Opaque<Url>) => unescape(value.host).toString(),
  '.getHostname(url)': ({ value }: Opaque<Url>) => unescape(value.host).toString().replace(/:\d*$/, '').replace(/^\[(.*)\]$/, '$1'),
  '.getPort(url)': ({ value }: Opaque<Url>) => /:(\d*)$/.exec(value.host)?.[1] ?? '',
  '.getEscapedPath(url)': escapedPath,
  '.getQuery(url)': queryOf,

  'isIP(string)': (text: string) => addressOf(text) !== undefined,
  'ip(string)': ip,
  'string(ip)': ({ key }: Ip) => key,
  'ip.isCanonical(string)': (text: string) => ip(text).key === text,
  '.family(ip)': ({ value }: Ip) => value.bits === 32 ? 4n : 6n,
  '.isUnspecified(ip)': isIn(...UNSPECIFIED),
  '.isLoopback(ip)': isIn(...LOOPBACK),
  '.isLinkLocalUnicast(ip)': isIn(...LINK_LOCAL),
  '.isLinkLocalMulticast(ip)': (address: Ip) => /^(?:224\.0\.0\.|ff.2:)/.test(address.key),
  '.isGlobalUnicast(ip)': (address: Ip) => !isNotGlobal(address),

  'isCIDR(string)': (text: string) => rangeOf(text) !== undefined,
  'cidr(string)': cidr,
  'string(cidr)': ({ key }: Cidr) => key,
  '.containsIP(cidr, ip)': (range: Cidr, address: Ip) => contains(range.value, address.value),
  '.containsIP(cidr, string)': (range: Cidr, text: string) => contains(range.value, ip(text).value),
  '.containsCIDR(cidr, cidr)': (range: Cidr, other: Cidr) => contains(range.value, other.value),
  '.containsCIDR(cidr, string)': (range: Cidr, text: string) => contains(range.value, cidr(text).value),
  '.ip(cidr)': ({ value: { bits, value } }: Cidr) => ip({ bits, value }),
  '.masked(cidr)': ({ value: range }: Cidr) => cidr({ ...range, value: firstOf(range, range.length) }),
  '.prefixLength(cidr)': ({ value }: Cidr) => BigInt(value.length),
};
