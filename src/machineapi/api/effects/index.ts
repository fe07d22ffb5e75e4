import { BY_TARGET, targetOf } from '../rules/autoscaler';
import { CONTROL_PLANE_EFFECTS } from './control-plane';
import { CLUSTER_AUTOSCALER, MACHINE, MACHINE_AUTOSCALER, MACHINE_HEALTH_CHECK, MACHINE_SET } from '../kinds';
import { HOOK_LISTS, MACHINE_KINDS, MACHINE_LAYOUT, MACHINE_SET_LAYOUT, REPLICAS, layoutOf } from '../machine-spec';
import { GCP } from '../provider-kinds';
import { readingOf } from '../value/reading';
import { isExport } from '../../../manifest/cluster-fields';
import { at, listAt, mapAt, numberAt, stringAt } from '../../../manifest/json';
import { lastAppliedOf } from '../../../validation/apply';
import { Change, Effect } from '../../../validation/effect';
import { BY_IDENTITY, Inventory, identityKeyOf } from '../../../validation/inventory';
import { Subject } from '../../../validation/rule';
import { quote } from '../../../validation/wording';

const setDeleted: Effect = {
  id: 'machineapi/set-deleted',
  destructive: true,
  summary: 'A MachineSet that is removed or renamed takes its machines with it.',
  kinds: [MACHINE_SET],
  actions: ['delete'],
  describe({ before }, context) {
    if (!before) return undefined;
    const count = knownCount(before, context.before);
    // Only the cluster can vouch that a set is empty.
    if (count === 0 && isExport(before.written) && !numberAt(before.object, 'status', 'replicas')) return undefined;
    return `deletes ${count ? `its ${machines(count)}` : 'all its machines'}: the nodes are drained and the instances destroyed; a set under a new name makes new ones`;
  },
};

const machineDeleted: Effect = {
  id: 'machineapi/machine-deleted',
  destructive: true,
  summary: 'A Machine that is removed takes its instance with it.',
  kinds: [MACHINE],
  actions: ['delete'],
  describe: () => 'drains the node and destroys the instance',
};

const scaledDown: Effect = {
  id: 'machineapi/scaled-down',
  destructive: true,
  summary: 'A MachineSet with fewer replicas deletes machines.',
  kinds: [MACHINE_SET],
  actions: ['update'],
  describe(change) {
    const [before, after] = [countOf(change.before), countOf(change.after)];
    if (after >= before || dropsReplicas(change)) return undefined;
    const policy = stringAt(change.after?.object, 'spec', 'deletePolicy') ?? 'Random';
    return `scales from ${before} to ${after}, which deletes ${machines(before - after)} by the delete policy ${quote(policy)}`;
  },
};

// It is the autoscaler's effect because a set that gains `replicas: 1` shows no change: 1 is also the default.
const countPinned: Effect = {
  id: 'machineapi/count-pinned',
  destructive: true,
  summary: 'A fixed count in place of a MachineAutoscaler deletes the machines that the autoscaler had added beyond it.',
  kinds: [MACHINE_AUTOSCALER],
  actions: ['delete'],
  describe({ before: autoscaler }, context) {
    const [key] = autoscaler ? BY_TARGET.keys(autoscaler, context.before) : [];
    if (!autoscaler || !key) return undefined;
    const [was, is] = [context.before, context.after].map(inventory => inventory.referent(autoscaler, BY_IDENTITY, key)?.written);
    const [count, most] = [numberAt(is, ...REPLICAS), numberAt(autoscaler.object, 'spec', 'maxReplicas') ?? 0];
    // An export has the live count, so the set's own change tells.
    if (count === undefined || count >= most || (was && (isExport(was) || at(was, ...REPLICAS) === count))) return undefined;
    return `the MachineSet ${quote(targetOf(autoscaler))} may have grown to ${most}, and its new fixed count deletes any machines beyond ${count}`;
  },
};

const replicasReset: Effect = {
  id: 'machineapi/replicas-reset',
  destructive: true,
  summary: 'Removing spec.replicas from a MachineSet resets the count to 1, even if an autoscaler takes over.',
  kinds: [MACHINE_SET],
  actions: ['update'],
  describe(change, context) {
    if (!change.before || !dropsReplicas(change)) return undefined;
    const count = knownCount(change.before, context.before);
    if (count !== undefined && count <= 1) return undefined;
    return `removing spec.replicas resets the count to 1, which deletes ${count ? machines(count - 1) : 'all machines but one'}, whatever an autoscaler's minimum is`;
  },
};

const replicasDefaulted: Effect = {
  id: 'machineapi/replicas-defaulted',
  destructive: false,
  summary: 'Removing spec.replicas from an empty MachineSet starts one machine.',
  kinds: [MACHINE_SET],
  actions: ['update'],
  describe(change, context) {
    const wasEmpty = change.before && knownCount(change.before, context.before) === 0;
    return wasEmpty && dropsReplicas(change) ? 'removing spec.replicas resets the count to 1, which starts a machine' : undefined;
  },
};

const templateChanged: Effect = {
  id: 'machineapi/template-changed',
  destructive: false,
  summary: 'A change to the template of a MachineSet reaches only the machines made afterwards.',
  kinds: [MACHINE_SET],
  actions: ['update'],
  describe: change => change.touches(...MACHINE_SET_LAYOUT.template)
    ? 'the template change reaches only new machines; existing ones stay as they are until they are deleted'
    : undefined,
};

const diskDefaultsLost: Effect = {
  id: 'machineapi/disk-defaults-lost',
  destructive: false,
  summary: 'An update replaces the list of GCP disks whole, and with it the boot image that the webhook filled in on create.',
  kinds: [MACHINE_SET],
  actions: ['update'],
  describe({ before, after }, context) {
    if (!before || !after || readingOf(after, context.after).provider !== GCP) return undefined;
    return !hasBootImage(after, context.after) && hasBootImage(before, context.before)
      ? 'the boot disk loses its image, which is defaulted only on create, so new machines cannot boot; state the image'
      : undefined;
  },
};

const hookAdded: Effect = {
  id: 'machineapi/hook-added',
  destructive: false,
  summary: 'A lifecycle hook holds up the deletion of a machine until its owner removes it.',
  kinds: MACHINE_KINDS,
  actions: ['create', 'update'],
  describe({ before, after }) {
    const added = without(hooksOf(after), hooksOf(before));
    return added && `a machine with ${added} cannot be deleted or scaled away until the hook's owner removes the hook`;
  },
};

const instanceUnchanged: Effect = {
  id: 'machineapi/instance-unchanged',
  destructive: false,
  summary: 'A change to the provider value of a Machine does not rebuild its instance.',
  kinds: [MACHINE],
  actions: ['update'],
  describe: change => change.touches(...MACHINE_LAYOUT.value) ? 'the instance is not rebuilt: its size, image and disks stay as they are' : undefined,
};

const nodeKeeps: Effect = {
  id: 'machineapi/node-keeps-removed',
  destructive: false,
  summary: 'A label or a taint that is removed from a Machine stays on its Node.',
  kinds: [MACHINE],
  actions: ['update'],
  describe({ before, after }) {
    const removed = without(nodeMarksOf(before), nodeMarksOf(after));
    return removed && `the Node keeps ${removed}, because the controller only adds; edit the Node too`;
  },
};

const autoscalingStopped: Effect = {
  id: 'machineapi/autoscaling-stopped',
  destructive: false,
  summary: 'Without its MachineAutoscaler a set keeps its size, and without the ClusterAutoscaler every set does.',
  kinds: [MACHINE_AUTOSCALER, CLUSTER_AUTOSCALER],
  actions: ['delete'],
  describe({ before }, context) {
    if (!before) return undefined;
    if (before.identity.kind === CLUSTER_AUTOSCALER.kind) return 'all autoscaling stops, whatever MachineAutoscalers there are';
    const [key] = BY_TARGET.keys(before, context.before);
    if (!key || context.after.everywhere(BY_TARGET, key).length > 0) return undefined;
    return `the MachineSet ${quote(targetOf(before))} is no longer autoscaled`;
  },
};

const remediationStopped: Effect = {
  id: 'machineapi/remediation-stopped',
  destructive: false,
  summary: 'Without a MachineHealthCheck, unhealthy machines stay.',
  kinds: [MACHINE_HEALTH_CHECK],
  actions: ['delete'],
  describe: () => 'unhealthy machines are no longer replaced, unless another health check selects them',
};

export const EFFECTS = [
  setDeleted, scaledDown, countPinned, replicasReset, replicasDefaulted, templateChanged, diskDefaultsLost,
  machineDeleted, instanceUnchanged, nodeKeeps, hookAdded,
  ...CONTROL_PLANE_EFFECTS, autoscalingStopped, remediationStopped,
];

function machines(count: number): string {
  return count === 1 ? '1 machine' : `${count} machines`;
}

function countOf(set: Subject | undefined): number {
  return numberAt(set?.object, ...REPLICAS) ?? 1;
}

/** The size of a set, unless it is a manifest that leaves the size to someone else. */
function knownCount(set: Subject, inventory: Inventory): number | undefined {
  if (isExport(set.written)) return countOf(set);
  return inventory.referent(set, BY_TARGET, identityKeyOf(set)) ? undefined : numberAt(set.written, ...REPLICAS);
}

/** An apply removes a field that was last applied and is now absent, or that is now null. */
function dropsReplicas({ before, after }: Change): boolean {
  const wanted = at(after?.written, ...REPLICAS);
  return wanted === null || (wanted === undefined && before !== undefined && numberAt(lastAppliedOf(before.written), ...REPLICAS) !== undefined);
}

function hasBootImage(set: Subject, inventory: Inventory): boolean {
  return listAt(readingOf(set, inventory).decoded?.value, 'disks').some(disk => at(disk, 'boot') && at(disk, 'image'));
}

function hooksOf(subject: Subject | undefined): string[] {
  const hooks = subject && at(subject.object, ...layoutOf(subject.object).spec, 'lifecycleHooks');
  return HOOK_LISTS.flatMap(list => listAt(hooks, list).map(hook => `the ${list} hook ${quote(at(hook, 'name'))}`));
}

function nodeMarksOf(machine: Subject | undefined): string[] {
  return [
    ...Object.keys(mapAt(machine?.object, ...MACHINE_LAYOUT.nodeLabels) ?? {}).map(key => `the label ${quote(key)}`),
    ...listAt(machine?.object, ...MACHINE_LAYOUT.taints).map(taint => `the taint ${quote(`${stringAt(taint, 'key') ?? ''}:${stringAt(taint, 'effect') ?? ''}`)}`),
  ];
}

/** The phrases that only the first list has, as one phrase. */
function without(phrases: readonly string[], others: readonly string[]): string | undefined {
  const known = new Set(others);
  return phrases.filter(phrase => !known.has(phrase)).join(' and ') || undefined;
}
