// Which pools a change reaches, and the words for what happens there.
import { Disruption, Level, disruptionOf } from './disruption';
import { OPENSHIFT } from '../../../manifest/cluster';
import { formatPath } from '../../../manifest/field-path';
import { Json, at, jsonEqual, mapAt } from '../../../manifest/json';
import { isKind } from '../../../manifest/kind';
import { sparedBy } from '../../../manifest/prune-guard';
import { effectiveTlsProfile } from '../../../manifest/tls-profile';
import { Change, ChangeContext } from '../../../validation/effect';
import { Subject } from '../../../validation/rule';
import { irreconcilableChanges } from '../ignition/sections';
import { CONFIGS, GENERATORS, INSTALLED_POOLS, MACHINE_CONFIG, MACHINE_CONFIG_POOL } from '../kinds';
import { Pool, WORKER, isMatch, poolNamedBy, poolOf, poolsAround, takesRole } from '../pools';

const MACHINE_CONFIGURATION = { group: 'operator.openshift.io', kind: 'MachineConfiguration' };
const MOST_NAMES = 5;

const DEEDS: Record<Level, string> = {
  reboot: 'are drained and rebooted in turn',
  drain: 'may be drained in turn, with no reboot',
  restart: 'restart a service, with no drain and no reboot',
  none: 'are updated with no drain and no reboot',
};

/** What a change does to one pool. */
interface Rollout extends Disruption {
  readonly pool: Pool;
}

export function describeRollout(level: Level, change: Change, context: ChangeContext): string | undefined {
  if (isKind(subjectOf(change).identity, MACHINE_CONFIG_POOL)) return describePoolChange(change, context);
  const rollouts = rolloutsOf(change, context).filter(rollout => rollout.level === level && !rollout.pool.paused);
  if (rollouts.length === 0) return undefined;
  const heirs = !context.complete && rollouts.some(({ pool }) => pool.name === WORKER) ? ', and of every other custom pool that is not paused,' : '';
  const causes = listed([...new Set(rollouts.flatMap(rollout => rollout.causes))]);
  return `the nodes of ${poolsIn(rollouts)}${heirs} ${DEEDS[level]}, because of the change to ${causes}`;
}

export function describeDeferral(change: Change, context: ChangeContext): string | undefined {
  const { before, after } = change;
  if (isKind(subjectOf(change).identity, MACHINE_CONFIG_POOL)) {
    return isPaused(after) && !isPaused(before) ? 'the pool\'s nodes get no further change and no upgrade until it is unpaused' : undefined;
  }
  const deferred = rolloutsOf(change, context).filter(({ pool }) => pool.paused);
  if (deferred.length === 0) return undefined;
  const heirs = !context.complete && deferred.some(({ pool }) => pool.name === WORKER) ? '; a custom pool that is not paused takes the change now' : '';
  return `the nodes of ${poolsIn(deferred)} stay as they are while paused, and ${DEEDS[deferred[0].level]} afterwards${heirs}`;
}

export function describeRefusal({ before, after }: Change): string | undefined {
  const sections = irreconcilableChanges(before?.object, after?.object).map(formatPath);
  return sections.length > 0 ? `a running node cannot apply the change to ${listed(sections)}, so its pool degrades and takes no other change` : undefined;
}

function describePoolChange({ action, before, after, touches }: Change, context: ChangeContext): string | undefined {
  const { identity: { name }, object } = (after ?? before)!;
  if (after && isPaused(after)) return undefined;
  if (after && isPaused(before)) return `the nodes of the pool ${name} ${DEEDS.reboot}, if their configuration changed while it was paused`;
  if (INSTALLED_POOLS.includes(name)) return undefined;

  if (action === 'update') {
    if (touches('spec', 'machineConfigSelector')) return `the nodes of the pool ${name} ${DEEDS.reboot}, if it now selects other configs`;
    if (touches('spec', 'nodeSelector')) return `the nodes that join or leave the pool ${name} ${DEEDS.reboot}, if their configuration differs`;
  }
  const inventory = after ? context.after : context.before;
  const configs = CONFIGS.flatMap(kind => inventory.ofKind(kind)).map(config => config.object);
  if (before && after) {
    const moved = configs.some(config => isMatch(config, poolOf(name, before.object)) !== isMatch(config, poolOf(name, object)));
    return moved ? `the nodes of the pool ${name} ${DEEDS.reboot}, because its labels now draw other configs` : undefined;
  }
  const hasOwn = configs.some(config => isMatch(config, poolOf(name, object)) && !isMatch(config, poolOf(WORKER)));
  if (after) return hasOwn ? `the nodes that the pool ${name} selects leave the pool worker, and ${DEEDS.reboot}` : undefined;
  if (sparedBy(object).length > 0 || (context.complete && !hasOwn)) return undefined;
  return `the nodes of the pool ${name} return to the pool worker and ${DEEDS.reboot}; move them first, or they degrade without their rendered config`;
}

function rolloutsOf(change: Change, context: ChangeContext): Rollout[] {
  const subject = subjectOf(change);
  const { cluster, identity } = subject;
  const pools = poolsAround(subject, context.after);
  const has = (name: string): boolean => name !== 'arbiter' || context.after.find(subject, MACHINE_CONFIG_POOL, name) !== undefined;

  if (!CONFIGS.some(kind => isKind(identity, kind))) {
    const [was, is] = [change.before, change.after].map(side => effectiveTlsProfile(at(side?.object, 'spec', 'tlsSecurityProfile')));
    if (!change.after || identity.name !== 'cluster' || jsonEqual(was, is) || !cluster.mayHave(OPENSHIFT, '4.17')) return [];
    return pools.filter(({ name }) => has(name)).map(pool => ({ pool, level: 'reboot', causes: ['the TLS profile, which the kubelets share'] }));
  }

  const [wasIn, isIn] = [change.before, change.after].map(side => side ? poolsReachedBy(side, pools) : []);
  const reached = new Map([...wasIn, ...isIn].map(pool => [pool.name, pool]));
  const settings = cluster.has(OPENSHIFT, '4.17') ? context.after.find(subject, MACHINE_CONFIGURATION, 'cluster') : undefined;
  return [...reached.values()].filter(({ name }) => has(name) || reached.size === 1).flatMap(pool => {
    const [was, is] = [wasIn, isIn].map(side => side.some(({ name }) => name === pool.name));
    const [before, after] = [was ? change.before?.object : undefined, is ? change.after?.object : undefined];
    const disruption = isKind(identity, MACHINE_CONFIG)
      ? disruptionOf(before, after, cluster, at(settings?.object, 'spec', 'nodeDisruptionPolicy'))
      : disruptionOfGenerator(before, after, identity.kind);
    return disruption ? { pool, ...disruption } : [];
  });
}

function disruptionOfGenerator(before: Json | undefined, after: Json | undefined, kind: string): Disruption | undefined {
  const [was, is] = [before, after].map(config => config && { ...mapAt(config, 'spec'), machineConfigPoolSelector: undefined });
  return jsonEqual(was, is) ? undefined : { level: 'reboot', causes: [`their ${kind}`] };
}

/** A config that matches no known pool is taken to have one in the cluster. */
function poolsReachedBy({ object }: Subject, pools: readonly Pool[]): Pool[] {
  const matched = pools.filter(pool => isMatch(object, pool));
  const generates = GENERATORS.some(kind => isKind(object, kind));
  if (matched.length > 0) return generates ? pools.filter(pool => matched.some(({ name }) => takesRole(pool, name))) : matched;
  const name = poolNamedBy(object) ?? (generates && at(object, 'spec', 'machineConfigPoolSelector') ? '' : undefined);
  return name === undefined || pools.some(pool => pool.name === name) ? [] : [poolOf(name)];
}

function subjectOf({ before, after }: Change): Subject {
  return (after ?? before)!;
}

function isPaused(pool: Subject | undefined): boolean {
  return at(pool?.object, 'spec', 'paused') === true;
}

function poolsIn(rollouts: readonly Rollout[]): string {
  const names = rollouts.map(({ pool }) => pool.name).filter(Boolean);
  const named = names.length > 0 ? [`the pool${names.length > 1 ? 's' : ''} ${listed(names)}`] : [];
  return [...named, ...names.length < rollouts.length ? ['the selected pools'] : []].join(' and of ');
}

function listed(names: readonly string[]): string {
  const shown = names.length > MOST_NAMES ? [...names.slice(0, MOST_NAMES), `${names.length - MOST_NAMES} more`] : names;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : shown[0];
}
