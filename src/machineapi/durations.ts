import { Duration } from 'cdk8s';
import { toGoDuration } from '../core/units';

const SUFFIXES: Record<string, string> = { millis: 'ms', seconds: 's', minutes: 'm', hours: 'h' };

/** A Go duration in the unit that the user chose. Manifests in the wild say `300s`, and adopting one must not rewrite it. */
export function inOwnUnit(duration: Duration): string {
  const suffix = SUFFIXES[duration.unitLabel()];
  const { amount } = duration as unknown as { amount: number };
  return suffix ? `${amount}${suffix}` : toGoDuration(duration);
}
