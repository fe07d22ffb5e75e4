// How nodes, pools and configs find each other: by labels alone.
import { INSTALLED_POOLS, MACHINE_CONFIG, MACHINE_CONFIG_POOL } from './kinds';
import { Json, JsonMap, at } from '../../manifest/json';
import { isKind } from '../../manifest/kind';
import { Manifest, labelsOf } from '../../manifest/manifest';
import { selectorMatches, selectorTerms } from '../../manifest/selector';
import type { Inventory } from '../../validation/inventory';
import type { Subject } from '../../validation/rule';

export const WORKER = 'worker';
/** A MachineConfig's label. Its value names a pool. */
export const ROLE_LABEL = 'machineconfiguration.openshift.io/role';
/** With a pool's name after them, these make the label of the pool and the label of its nodes. */
export const POOL_LABEL_PREFIX = 'pools.operator.machineconfiguration.openshift.io/';
export const NODE_LABEL_PREFIX = 'node-role.kubernetes.io/';

export const POOL_SELECTOR = ['spec', 'machineConfigPoolSelector'];

/** A pool of the input, an installed one, or both. */
export interface Pool {
  readonly name: string;
  readonly labels: JsonMap;
  readonly configSelector?: Json;
  readonly paused: boolean;
}

/** To the operator an empty selector selects nothing. */
export function selects(selector: Json | undefined, labels: JsonMap): boolean {
  return selectorTerms(selector).length > 0 && selectorMatches(selector, labels);
}

/** @param manifest what the input states of the pool, if anything */
export function poolOf(name: string, manifest?: Manifest): Pool {
  const labels = manifest ? labelsOf(manifest) : {};
  const paused = at(manifest, 'spec', 'paused') === true;
  if (!INSTALLED_POOLS.includes(name)) return { name, labels, paused, configSelector: at(manifest, 'spec', 'machineConfigSelector') };
  const own = {
    [POOL_LABEL_PREFIX + name]: '',
    'machineconfiguration.openshift.io/mco-built-in': '',
    ...(name === 'master' && { 'operator.machineconfiguration.openshift.io/required-for-upgrade': '' }),
  };
  return { name, labels: { ...labels, ...own }, paused, configSelector: { matchLabels: { [ROLE_LABEL]: name } } };
}

export function poolNamesIn(inventory: Inventory): string[] {
  return [...new Set([...INSTALLED_POOLS, ...inventory.ofKind(MACHINE_CONFIG_POOL).map(({ identity }) => identity.name)])];
}

/** The pools that an object's cluster is known to have. */
export function poolsAround(from: Subject, inventory: Inventory): Pool[] {
  return inventory.once(poolNamesIn).flatMap(name => {
    const stated = inventory.find(from, MACHINE_CONFIG_POOL, name);
    return stated || INSTALLED_POOLS.includes(name) ? poolOf(name, stated?.object) : [];
  });
}

/** Whether a pool selects a MachineConfig, or a config of another kind selects the pool. */
export function isMatch(config: Manifest, pool: Pool): boolean {
  return isKind(config, MACHINE_CONFIG) ? selects(pool.configSelector, labelsOf(config)) : selects(at(config, ...POOL_SELECTOR), pool.labels);
}

/** Whether a pool takes the MachineConfigs of a role. The one that is generated for a pool has that pool's name as its role. */
export function takesRole(pool: Pool, role: string): boolean {
  return selects(pool.configSelector, { [ROLE_LABEL]: role });
}

/** The pool that a config names by the usual label, whether or not that pool exists. */
export function poolNamedBy(config: Manifest): string | undefined {
  const role = labelsOf(config)[ROLE_LABEL];
  if (isKind(config, MACHINE_CONFIG)) return typeof role === 'string' ? role : undefined;
  const terms = selectorTerms(at(config, ...POOL_SELECTOR));
  const named = terms.find(({ key, operator }) => key.startsWith(POOL_LABEL_PREFIX) && ['In', 'Exists'].includes(operator));
  return named?.key.slice(POOL_LABEL_PREFIX.length);
}

/** The labels that meet a selector's positive terms. */
export function labelsMeeting(selector: Json | undefined): Record<string, string> {
  return Object.fromEntries(selectorTerms(selector)
    .filter(({ operator }) => operator === 'In' || operator === 'Exists')
    .map(({ key, values: [value] }) => [key, typeof value === 'string' ? value : '']));
}
