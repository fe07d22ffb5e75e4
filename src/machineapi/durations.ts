import { Duration } from 'cdk8s';
import { toGoDuration } from '../core/units';
import { amountOf } from '../synth/cdk8s-internals';

const SUFFIXES: Record<string, string> = { millis: 'ms', seconds: 's', minutes: 'm', hours: 'h' };

/** A Go duration in the unit that the user chose. Manifests in the wild say `300s`, and adopting one must not rewrite it. */
export function inOwnUnit(duration: Duration): string {
  const suffix = SUFFIXES[duration.unitLabel()];
  return suffix ? `${amountOf(duration)}${suffix}` : toGoDuration(duration);
}
