/* eslint-disable @typescript-eslint/no-require-imports -- only a plan that changes these kinds loads the code that follows a rollout */
import { sparedBy } from '../../../manifest/prune-guard';
import { Effect } from '../../../validation/effect';
import { CONFIGS, INSTALLED_POOLS, KINDS, MACHINE_CONFIG, MACHINE_CONFIG_POOL } from '../kinds';

const rollout = (): typeof import('./rollout') => require('./rollout');

const EVERY_ACTION = ['create', 'update', 'delete'] as const;
/** Its TLS profile is the kubelets' too. */
const API_SERVER = { group: 'config.openshift.io', kind: 'APIServer' };

const nodesRebooted: Effect = {
  id: 'machineconfig/nodes-rebooted',
  destructive: false,
  disruptive: true,
  summary: 'Most changes to a pool\'s configuration drain and reboot each of its nodes.',
  kinds: [...KINDS, API_SERVER],
  actions: EVERY_ACTION,
  describe: (change, context) => rollout().describeRollout('reboot', change, context),
};

const nodesDrained: Effect = {
  id: 'machineconfig/nodes-drained',
  destructive: false,
  disruptive: true,
  summary: 'A change to registries.conf, or one that a node disruption policy covers, may drain the nodes without a reboot.',
  kinds: [MACHINE_CONFIG],
  actions: EVERY_ACTION,
  describe: (change, context) => rollout().describeRollout('drain', change, context),
};

const servicesRestarted: Effect = {
  id: 'machineconfig/services-restarted',
  destructive: false,
  disruptive: true,
  summary: 'Some files restart a service on each node, with no drain and no reboot.',
  kinds: [MACHINE_CONFIG],
  actions: EVERY_ACTION,
  describe: (change, context) => rollout().describeRollout('restart', change, context),
};

const updatedInPlace: Effect = {
  id: 'machineconfig/nodes-updated-in-place',
  destructive: false,
  summary: 'SSH keys, the password, the pull secret and a few other files change with no drain and no reboot.',
  kinds: [MACHINE_CONFIG],
  actions: EVERY_ACTION,
  describe: (change, context) => rollout().describeRollout('none', change, context),
};

const updateDeferred: Effect = {
  id: 'machineconfig/update-deferred',
  destructive: false,
  summary: 'A paused pool keeps its nodes as they are, and applies all that it missed once it is unpaused.',
  kinds: [MACHINE_CONFIG_POOL, ...CONFIGS, API_SERVER],
  actions: EVERY_ACTION,
  describe: (change, context) => rollout().describeDeferral(change, context),
};

const poolDegraded: Effect = {
  id: 'machineconfig/pool-degraded',
  destructive: false,
  summary: 'A running pool cannot take a change to what only an installation applies, such as its disks.',
  kinds: [MACHINE_CONFIG],
  actions: ['update', 'delete'],
  describe: change => rollout().describeRefusal(change),
};

const installedPoolDeleted: Effect = {
  id: 'machineconfig/installed-pool-deleted',
  destructive: true,
  summary: 'Pruning an unguarded worker or master pool deletes the rendered configs that its nodes run.',
  kinds: [MACHINE_CONFIG_POOL],
  actions: ['delete'],
  describe({ before }) {
    if (!before || !INSTALLED_POOLS.includes(before.identity.name) || sparedBy(before.object).length > 0) return undefined;
    return 'the cluster\'s own pool is deleted with its rendered configs, since nothing guards it against pruning; the operator makes a new, unpaused one';
  },
};

const poolKept: Effect = {
  id: 'machineconfig/pool-kept',
  destructive: false,
  summary: 'A guarded pool stays in the cluster when it leaves the repository.',
  kinds: [MACHINE_CONFIG_POOL],
  actions: ['delete'],
  describe({ before }) {
    const tools = before ? sparedBy(before.object) : [];
    return tools.length > 0 ? `under ${tools.join(' and ')} the pool stays, with its present settings; any other pruning, such as kubectl's, deletes it` : undefined;
  },
};

export const EFFECTS = [nodesRebooted, nodesDrained, servicesRestarted, updatedInPlace, updateDeferred, poolDegraded, installedPoolDeleted, poolKept];
