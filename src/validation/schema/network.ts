// Addresses and URLs as Go reads them, for the formats of schemas and for Kubernetes' CEL library.
import { isIPv4, isIPv6 } from 'node:net';

export interface Address {
  readonly bits: 32 | 128;
  readonly value: bigint;
}

export interface Url {
  readonly scheme: string;
  /** With the port. */
  readonly host: string;
  /** As written. */
  readonly path: string;
  readonly query: string;
}

/** An IP address without a zone, and without leading zeros in a decimal part. */
export function parseAddress(text: string): Address | undefined {
  if (isIPv4(text)) return { bits: 32, value: text.split('.').reduce((sum, part) => sum * 256n + BigInt(part), 0n) };
  if (!isIPv6(text) || text.includes('%')) return undefined;
  const [head, tail = []] = new URL(`http://[${text}]`).hostname.slice(1, -1).split('::').map(half => half.split(':').filter(Boolean));
  const groups: string[] = [...head, ...Array(8 - head.length - tail.length).fill('0'), ...tail];
  return { bits: 128, value: BigInt(`0x${groups.map(group => group.padStart(4, '0')).join('')}`) };
}

/** The canonical form. */
export function formatAddress({ bits, value }: Address): string {
  const digits = value.toString(16).padStart(bits / 4, '0');
  if (bits === 32) return digits.match(/../g)!.map(part => parseInt(part, 16)).join('.');
  return new URL(`http://[${digits.match(/..../g)!.join(':')}]`).hostname.slice(1, -1);
}

/** An address as the formats `ipv4` and `cidr` read it: they allow leading zeros. */
export function parseSloppyAddress(text: string): Address | undefined {
  return parseAddress(text.replace(/(?<=^|[.:])0+(?=[0-9a-f])/gi, ''));
}

const URL_PARTS = /^(?:([a-z][a-z0-9+.-]*):)?([^?]*)(?:\?(.*))?$/is;
const USER = /^[\w.:~!$&'()*+,;=%@-]*$/;
const HOST = /^(?:[\w.:~!$&'()*+,;=[\]<>"-]|[^\0-\x7f]|%25|%[89a-f][0-9a-f])*$/i;
const BAD_ESCAPE = /%(?![0-9a-f]{2})/i;

/** An absolute URL or an absolute path, as Go's `url.ParseRequestURI` takes them. */
export function parseUrl(text: string): Url | undefined {
  if (/[\0-\x1f\x7f]/.test(text)) return undefined;
  const [, written = '', rest, query = ''] = URL_PARTS.exec(text)!;
  const scheme = written.toLowerCase();
  if (!rest.startsWith('/')) return scheme || text === '*' ? { scheme, host: '', path: scheme ? '' : text, query } : undefined;

  const [, authority = '', path = rest] = (scheme && /^\/\/([^/]*)(.*)$/s.exec(rest)) || [];
  const host = authority.slice(authority.lastIndexOf('@') + 1);
  const user = authority.slice(0, authority.length - host.length);
  return USER.test(user) && !BAD_ESCAPE.test(user + path) && isHost(host) ? { scheme, host, path, query } : undefined;
}

function isHost(host: string): boolean {
  if (!HOST.test(host)) return false;
  if (host.startsWith('[')) return isIPv6(/^\[([^%\]]*)(?:%25[^\]]+)?\](?::\d*)?$/.exec(host)?.[1] ?? '');
  return !host.includes(':') || /^\d*$/.test(host.slice(host.lastIndexOf(':') + 1));
}
