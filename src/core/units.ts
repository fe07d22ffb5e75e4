import { Duration, Size, SizeRoundingBehavior } from 'cdk8s';
import { formatGoDuration } from '../manifest/go-duration';

const BINARY_SUFFIXES = ['Ki', 'Mi', 'Gi', 'Ti', 'Pi'];

/** A duration as Go reads it, such as `90m`. */
export function toGoDuration(duration: Duration): string {
  return formatGoDuration(duration.toMilliseconds({ integral: false }));
}

/** A size as a Kubernetes quantity, in the largest unit that divides it: `20Gi`, `1536Mi`. */
export function toQuantity(size: Size): string {
  let amount = size.toKibibytes({ rounding: SizeRoundingBehavior.NONE });
  let unit = 0;
  for (; amount > 0 && amount % 1024 === 0 && unit < BINARY_SUFFIXES.length - 1; unit++) amount /= 1024;
  return `${amount}${BINARY_SUFFIXES[unit]}`;
}

/** A size for a field that counts whole units. It throws, naming the prop, rather than round. */
export function toWholeUnits(size: Size, unit: 'GiB' | 'MiB', prop: string): number {
  const options = { rounding: SizeRoundingBehavior.NONE };
  const amount = unit === 'GiB' ? size.toGibibytes(options) : size.toMebibytes(options);
  if (!Number.isInteger(amount)) throw new Error(`${prop} must be a whole number of ${unit}, got ${amount} ${unit}`);
  return amount;
}
