import { Plan } from '../../src';

/** The ids of the effects of applying some manifests over others, sorted, with `destructive` before those that are. */
export function effectsOf(previous: any[], manifests: any[]): string[] {
  const { changes } = Plan.forManifests(manifests, { previous });
  return changes.flatMap(change => change.effects.map(({ id, destructive }) => destructive ? `destructive ${id}` : id)).sort();
}
