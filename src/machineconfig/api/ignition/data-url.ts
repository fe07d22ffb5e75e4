// Data URLs as the operator reads them (vincent-petithory/dataurl), which is stricter than a browser.

export const DEFAULT_PREFIX = 'data:text/plain;charset=utf-8;base64,';

const BASE64_MARK = ';base64,';
const MEDIA_TYPE = /^data:(?:[;,]|(?:text|image|audio|video|application|message|multipart|[xX]-)[^/;,]*\/)/;
const BASE64 = /^[A-Za-z0-9+/]*={0,2}$/;
const UNESCAPED = /[^!-~]|[<>#"{}|\\^[\]`]|%(?![0-9A-Fa-f]{2})/;

/** All up to the comma, and with it. */
export function prefixOf(url: string): string {
  return url.slice(0, url.indexOf(',') + 1);
}

/** Why the operator cannot decode a data URL. It never quotes the data, which may be secret. */
export function faultOfDataUrl(url: string): string | undefined {
  const prefix = prefixOf(url);
  const data = url.slice(prefix.length);
  if (!prefix) return 'has no comma before its data';
  if (!MEDIA_TYPE.test(prefix)) return 'has no valid media type';
  if (!prefix.endsWith(BASE64_MARK)) return UNESCAPED.test(data) ? 'holds a character that must be percent-encoded' : undefined;
  const digits = data.replaceAll('\n', '');
  return BASE64.test(digits) && digits.length % 4 === 0 ? undefined : 'holds no valid base64';
}

/** Undefined for anything but a valid data URL. */
export function decodeDataUrl(url: string): Buffer | undefined {
  if (faultOfDataUrl(url)) return undefined;
  const prefix = prefixOf(url);
  const data = url.slice(prefix.length);
  if (prefix.endsWith(BASE64_MARK)) return Buffer.from(data, 'base64');
  return Buffer.from(data.replace(/%(..)/g, (_, hex) => String.fromCharCode(parseInt(hex, 16))), 'latin1');
}

/** The prefix decides between base64 and percent-encoding. */
export function encodeDataUrl(bytes: Buffer, prefix: string = DEFAULT_PREFIX): string {
  if (prefix.endsWith(BASE64_MARK)) return prefix + bytes.toString('base64');
  return prefix + bytes.toString('latin1').replace(/[^\w.~-]/g, byte => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`);
}

/** Undefined for bytes that are not text. */
export function textOf(bytes: Buffer): string | undefined {
  const text = bytes.toString();
  return text.includes('\0') || !bytes.equals(Buffer.from(text)) ? undefined : text;
}
