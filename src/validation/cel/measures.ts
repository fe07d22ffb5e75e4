// Kubernetes' CEL functions for quantities, semantic versions and named formats.
import { cel } from './library';
import { Overloads, fail } from './overload';
import { Opaque, Work, compare } from './values';
import { parseQuantity } from '../../manifest/quantity';
import { isDnsLabel, isDnsSubdomain, isLabelKey, isLabelValue } from '../../manifest/syntax';
import { FORMATS } from '../schema/formats';

const NANO = 10n ** 9n;
const MOST_DIGITS = 100;

/** `isInteger` is Kubernetes' own test, which goes by how a quantity is written: it holds for neither `1000m` nor `1.5Gi`. */
type Quantity = Opaque<{ readonly nanos: bigint; readonly isInteger: boolean }>;
type Version = Opaque<{ readonly numbers: bigint[]; readonly prerelease: (bigint | string)[] }>;

function quantityOf(nanos: bigint, isInteger: boolean): Quantity {
  return new Opaque('quantity', String(nanos), { nanos, isInteger: isInteger && BigInt.asIntN(64, nanos / NANO) === nanos / NANO });
}

function quantity(this: Work, text: string): Quantity {
  if (parseQuantity(text) === undefined) fail('the text is no quantity');
  const [, sign, whole, fraction = '', suffix] = /^([+-]?)0*(\d*)(?:\.(\d*))?(.*)$/.exec(text)!;
  const isBinary = suffix.endsWith('i');
  const power = Math.round((isBinary ? Math.log2 : Math.log10)(parseQuantity(`1${suffix}`)!));
  const scale = (isBinary ? 0 : power) - fraction.length;
  if (!(Math.abs(scale) + whole.length < MOST_DIGITS)) this.giveUp('a quantity has too many digits');

  const exact = BigInt(`0${whole}${fraction}`) * (isBinary ? 2n ** BigInt(power) : 1n) * NANO * 10n ** BigInt(Math.max(scale, 0));
  const divisor = 10n ** BigInt(Math.max(-scale, 0));
  const roundedUp = (exact + divisor - 1n) / divisor;
  const nanos = isBinary && roundedUp >= 2n ** 63n * NANO ? (2n ** 63n - 1n) * NANO : roundedUp;
  const fits = (whole.length || 1) + fraction.length <= (isBinary ? 14 - power * 3 / 10 : 18);
  return quantityOf(sign === '-' ? -nanos : nanos, fits && scale >= 0);
}

function sum({ value: a }: Quantity, other: Quantity | bigint, sign: bigint): Quantity {
  const b = typeof other === 'bigint' ? { nanos: other * NANO, isInteger: true } : other.value;
  return quantityOf(a.nanos + sign * b.nanos, a.isInteger && b.isInteger);
}

const NUMBER = /^(?:0|[1-9]\d{0,18})$/;
const WORD = /^[0-9A-Za-z-]+$/;

/** @param isLenient whether a "v", leading zeros and missing numbers are allowed */
function versionOf(text: string, isLenient: boolean = false): Version | undefined {
  const [, core, tag, build] = /^([^+-]*)(?:-([^+]*))?(?:\+(.*))?$/s.exec(isLenient ? text.replace(/^v/, '') : text)!;
  const numbers = core.split('.').map(part => isLenient ? part.replace(/^0+(?=\d)/, '') : part);
  while (isLenient && numbers.length < 3 && (tag ?? build) === undefined) numbers.push('0');
  const words = tag?.split('.') ?? [];
  const isValid = numbers.length === 3 && numbers.every(part => NUMBER.test(part)) && (build?.split('.') ?? []).every(word => WORD.test(word))
    && words.every(word => (/^\d+$/.test(word) ? NUMBER : WORD).test(word));
  if (!isValid) return undefined;
  const prerelease = words.map(word => NUMBER.test(word) ? BigInt(word) : word);
  return new Opaque('semver', [...numbers, ...words].join('.'), { numbers: numbers.map(BigInt), prerelease });
}

function compareVersions({ value: a }: Version, { value: b }: Version): number {
  // A release follows its prereleases. Among their words, a missing one comes first, then a number, then text.
  const [left, right] = [a, b].map(({ numbers, prerelease }) => [...numbers, prerelease.length === 0, ...prerelease]);
  const rank = (word: unknown): number => ['undefined', 'bigint', 'string'].indexOf(typeof word);
  const index = [...left, undefined].findIndex((word, position) => word !== right[position]);
  return index < 0 ? 0 : Math.sign(rank(left[index]) - rank(right[index])) || compare(left[index], right[index]);
}

function orderings<T>(type: string, order: (a: T, b: T) => number): Overloads {
  return {
    [`.compareTo(${type}, ${type})`]: (a: T, b: T) => BigInt(order(a, b)),
    [`.isLessThan(${type}, ${type})`]: (a: T, b: T) => order(a, b) < 0,
    [`.isGreaterThan(${type}, ${type})`]: (a: T, b: T) => order(a, b) > 0,
  };
}

type Test = (text: string) => boolean;

const isDns1035Label: Test = text => isDnsLabel(text) && /^[a-z]/.test(text);
const prefixOf = (test: Test): Test => text => test(text.length > 1 && text.endsWith('-') ? `${text.slice(0, -2)}a` : text);

const NAMED_FORMATS = new Map(Object.entries({
  dns1123Label: isDnsLabel,
  dns1123Subdomain: isDnsSubdomain,
  dns1035Label: isDns1035Label,
  dns1123LabelPrefix: prefixOf(isDnsLabel),
  dns1123SubdomainPrefix: prefixOf(isDnsSubdomain),
  dns1035LabelPrefix: prefixOf(isDns1035Label),
  qualifiedName: isLabelKey,
  labelValue: isLabelValue,
  uri: FORMATS.uri.validate,
  uuid: FORMATS.uuid.validate,
  byte: FORMATS.byte.validate,
  date: FORMATS.date.validate,
  datetime: FORMATS['date-time'].validate,
}).map(([name, test]) => [name, new Opaque('format', name, test as Test)]));

export const MEASURE_FUNCTIONS: Overloads = {
  'isQuantity(string)': (text: string) => parseQuantity(text) !== undefined,
  'quantity(string)': quantity,
  'sign(quantity)': ({ value }: Quantity) => BigInt(compare(value.nanos, 0n)),
  '.sign(quantity)': ({ value }: Quantity) => BigInt(compare(value.nanos, 0n)),
  '.isInteger(quantity)': ({ value }: Quantity) => value.isInteger,
  '.asInteger(quantity)': ({ value }: Quantity) => value.isInteger ? value.nanos / NANO : fail('the quantity is no integer'),
  '.asApproximateFloat(quantity)': ({ value }: Quantity) => Number(`${value.nanos}e-9`),
  '.add(quantity, quantity)': (a: Quantity, b: Quantity) => sum(a, b, 1n),
  '.add(quantity, int)': (a: Quantity, b: bigint) => sum(a, b, 1n),
  '.sub(quantity, quantity)': (a: Quantity, b: Quantity) => sum(a, b, -1n),
  '.sub(quantity, int)': (a: Quantity, b: bigint) => sum(a, b, -1n),
  ...orderings('quantity', (a: Quantity, b: Quantity) => compare(a.value.nanos, b.value.nanos)),

  'isSemver(string, bool?)': (text: string, isLenient?: boolean) => versionOf(text, isLenient) !== undefined,
  'semver(string, bool?)': (text: string, isLenient?: boolean) => versionOf(text, isLenient) ?? fail('the text is no semantic version'),
  '.major(semver)': ({ value }: Version) => value.numbers[0],
  '.minor(semver)': ({ value }: Version) => value.numbers[1],
  '.patch(semver)': ({ value }: Version) => value.numbers[2],
  ...orderings('semver', compareVersions),

  ...Object.fromEntries([...NAMED_FORMATS].map(([name, format]) => [`format.${name}()`, () => format])),
  'format.named(string)': (name: string) => cel.Optional.of(NAMED_FORMATS.get(name)),
  '.validate(format, string)': ({ key, value: test }: Opaque<Test>, text: string) => cel.Optional.of(test(text) ? undefined : [`must be a valid ${key}`]),
};
