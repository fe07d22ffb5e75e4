import { Json } from './json';

const QUANTITY = /^([+-]?)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+)|([KMGTPE]i|[numkMGTPE])?)$/;
const DECIMAL_EXPONENTS: Record<string, number> = { 'n': -9, 'u': -6, 'm': -3, '': 0, 'k': 3, 'M': 6, 'G': 9, 'T': 12, 'P': 15, 'E': 18 };
const BINARY_SUFFIXES = ['Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];

/** The amount of a Kubernetes quantity such as `20Gi`, `500m` or `1e3`, or undefined if it is none. */
export function parseQuantity(value: Json | undefined): number | undefined {
  if (typeof value === 'number') return value;
  const match = typeof value === 'string' && value !== '' ? QUANTITY.exec(value) : null;
  if (!match) return undefined;

  // As upstream, a suffix without digits is zero.
  const [, sign, whole, fraction = '', exponent, suffix = ''] = match;
  const digits = `${sign}0${whole}.${fraction}0`;
  const binary = BINARY_SUFFIXES.indexOf(suffix);
  return binary >= 0 ? Number(digits) * 1024 ** (binary + 1) : Number(`${digits}e${exponent ?? DECIMAL_EXPONENTS[suffix]}`);
}
