// What a plan shows of a MachineConfig: the changed lines of its files and units, and none of its credentials.
import { gunzipSync } from 'node:zlib';
import { decodeDataUrl, textOf } from './data-url';
import { FieldPath } from '../../../manifest/field-path';
import { Json, at, listAt, stringAt } from '../../../manifest/json';
import type { ChangedLeaf } from '../../../validation/difference';
import type { ShownValue } from '../../../validation/values';

const HIDDEN: ShownValue = { hidden: true };
const MOST_UNZIPPED_BYTES = 2 ** 22;

const SECRET_FIELD = /^(ssh_?authorized_?keys|password_?hash|httpHeaders|keyFile|clevis)$/i;
const SECRET_FILE = /\/\.ssh\/|authorized_keys|(kubelet|\.docker)\/config\.json$|auth\.json$|dockercfg|dockerconfigjson|kubeconfig|shadow$|secret|passw(or)?d|credentials$|token$|[._-]key(s|tab|file)?(\.pem)?$/i;
const SECRET_TEXT = new RegExp([
  'PRIVATE KEY',
  'client-key-data',
  // A pull secret, also within another string.
  String.raw`\bauths?\\?["']?\s*:`,
  // A pull secret or a PEM block in base64, as a script may hold one.
  'eyJhdXRo|LS0tLS1CRUdJTi',
  String.raw`(ssh-(rsa|dss|ed25519)|ecdsa-sha2-nistp\d+)(@openssh\.com)?\s+\S`,
  String.raw`\$(1|2[abxy]|5|6|7|g?y)\$[\w./]|grub\.pbkdf2`,
  String.raw`(passw(or)?d|passphrase|psk|secret|token|(access|api|private)[_-]?key)["']?\s*[=:]`,
  String.raw`\bBearer\s|--(password|token|activationkey)\b`,
  String.raw`://[^\s/:@]*:[^\s/@]+@`,
  // A data URL in a text can hold any of the above.
  String.raw`\bdata:[\w/;=.+-]{0,100},`,
].join('|'), 'i');

/** The items of one list that each hold a text under a name: files, units or drop-ins. */
interface TextList {
  readonly path: FieldPath;
  readonly index: number;
  nameOf(item: Json | undefined): string | undefined;
  /** Undefined if the text cannot be read. */
  read(item: Json | undefined): string | undefined;
}

export function showValue(leaf: ChangedLeaf, before: Json | undefined, after: Json | undefined): ShownValue | undefined {
  if (leaf.path.some(step => SECRET_FIELD.test(String(step)))) return HIDDEN;
  const list = textListOf(leaf);
  if (list) return changedLines(list, listAt(before, ...list.path), listAt(after, ...list.path));
  const liesInSecretFile = [before, after].some(root => leaf.path.some((step, depth) =>
    step === 'contents' && SECRET_FILE.test(stringAt(root, ...leaf.path.slice(0, depth), 'path') ?? '')));
  const isSecret = (value: Json | undefined): boolean => typeof value === 'string' && (/^\s*data:/i.test(value) || SECRET_TEXT.test(value));
  return liesInSecretFile || isSecret(leaf.before) || isSecret(leaf.after) ? HIDDEN : undefined;
}

function textListOf({ path, before, after }: ChangedLeaf): TextList | undefined {
  const shape = path.map(step => typeof step === 'number' ? '[]' : step).join('.');
  if (shape.endsWith('.files.[].contents.source') && [before, after].every(url => url === undefined || (typeof url === 'string' && url.startsWith('data:')))) {
    return { path: path.slice(0, -3), index: path.at(-3) as number, nameOf: file => stringAt(file, 'path'), read: readFile };
  }
  if (!/\.(units|dropins)\.\[]\.contents$/.test(shape)) return undefined;
  return { path: path.slice(0, -2), index: path.at(-2) as number, nameOf: unit => stringAt(unit, 'name'), read: unit => stringAt(unit, 'contents') ?? '' };
}

function readFile(file: Json | undefined): string | undefined {
  const bytes = decodeDataUrl(stringAt(file, 'contents', 'source') ?? 'data:,');
  try {
    return bytes && textOf(at(file, 'contents', 'compression') === 'gzip' ? gunzipSync(bytes, { maxOutputLength: MOST_UNZIPPED_BYTES }) : bytes);
  } catch {
    return undefined;
  }
}

/** Each side is compared with the item of its name, so a file that only moved in its list shows no lines. */
function changedLines({ index, nameOf, read }: TextList, before: Json[], after: Json[]): ShownValue {
  const [was, is] = [before[index], after[index]];
  const twin = (item: Json | undefined, list: Json[]): Json | undefined => item && list.find(other => nameOf(other) === nameOf(item));
  const names = [...new Set([was, is].flatMap(item => nameOf(item) ?? []))];
  const texts = [was, twin(was, after), twin(is, before), is].map(read);
  if (names.some(name => name.startsWith('/') && SECRET_FILE.test(name)) || texts.some(text => text === undefined || SECRET_TEXT.test(text))) return HIDDEN;
  const [old, oldNow, newBefore, current] = texts.map(text => text ? text.replace(/\n$/, '').split('\n') : []);
  const [removed, added] = [linesOnlyIn(old, oldNow), linesOnlyIn(current, newBefore)];
  return { linesOf: names.join(' -> '), ...(removed.length > 0 && { before: removed.join('\n') }), ...(added.length > 0 && { after: added.join('\n') }) };
}

/** The lines between the common start and end that the other text lacks. If lines only changed places, it gives all of those between. */
function linesOnlyIn(lines: readonly string[], others: readonly string[]): string[] {
  const shorter = Math.min(lines.length, others.length);
  let [start, end] = [0, 0];
  while (start < shorter && lines[start] === others[start]) start++;
  while (start + end < shorter && lines.at(-1 - end) === others.at(-1 - end)) end++;
  const [own, other] = [lines, others].map(all => all.slice(start, all.length - end));
  const [ownSet, otherSet] = [new Set(own), new Set(other)];
  const differ = own.some(line => !otherSet.has(line)) || other.some(line => !ownSet.has(line));
  return differ ? own.filter(line => !otherSet.has(line)) : own;
}
