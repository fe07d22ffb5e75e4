// What changes the number of a set's machines (openshift/machine-api-operator pkg/controller/machineset).
import { machines } from './wording';
import { isExport } from '../../../manifest/cluster-fields';
import { at, listAt, numberAt, stringAt } from '../../../manifest/json';
import { annotationOf, labelsOf } from '../../../manifest/manifest';
import { selectorMatches } from '../../../manifest/selector';
import { lastAppliedOf } from '../../../validation/apply';
import { Change, Effect } from '../../../validation/effect';
import { BY_IDENTITY, Index, Inventory, identityKeyOf } from '../../../validation/inventory';
import { Subject } from '../../../validation/rule';
import { quote } from '../../../validation/wording';
import { MAX_SIZE_ANNOTATION } from '../keys';
import { MACHINE, MACHINE_AUTOSCALER, MACHINE_SET } from '../kinds';
import { REPLICAS, SELECTOR, isEmptySelector } from '../machine-spec';
import { BY_TARGET, targetOf } from '../rules/autoscaler';

const SETS_BY_NAMESPACE: Index = { kinds: [MACHINE_SET], keys: set => isEmptySelector(set.object) ? [] : [set.identity.namespace ?? ''] };
const ORPHANS_BY_NAMESPACE: Index = { kinds: [MACHINE], keys: machine => isOrphan(machine) ? [machine.identity.namespace ?? ''] : [] };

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

// The effect hangs on the autoscaler's deletion. A set that gains `replicas: 1` shows no change of its own, as 1 is also the default.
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

const countReapplied: Effect = {
  id: 'machineapi/count-reapplied',
  destructive: true,
  summary: 'Any apply of an autoscaled MachineSet that states replicas deletes the machines that the autoscaler had added beyond that count.',
  kinds: [MACHINE_SET],
  actions: ['update'],
  describe({ before, after }, context) {
    const count = numberAt(after?.written, ...REPLICAS);
    // An export has the live count, so `scaled-down` covers it.
    if (!before || !after || count === undefined || isExport(before.written) || count < countOf(before)) return undefined;
    const autoscaler = autoscalerOf(before, context.before);
    // `count-pinned` covers a new count that takes the place of an autoscaler.
    if (autoscaler && !autoscalerOf(after, context.after) && at(before.written, ...REPLICAS) !== count) return undefined;
    const most = numberAt(autoscaler?.object, 'spec', 'maxReplicas') ?? Number(annotationOf(before.object, MAX_SIZE_ANNOTATION));
    return most > count ? `the set is autoscaled and may have grown to ${most}; this apply takes it back to ${count}, and deletes the rest` : undefined;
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

const surplusDeleted: Effect = {
  id: 'machineapi/surplus-deleted',
  destructive: true,
  summary: 'A MachineSet adopts every Machine without an owner that its selector matches, and then deletes those beyond its count.',
  kinds: [MACHINE, MACHINE_SET],
  actions: ['create', 'update'],
  describe({ before, after }, context) {
    if (!after) return undefined;
    const namespace = after.identity.namespace ?? '';
    if (after.identity.kind === MACHINE_SET.kind) {
      if (before || isEmptySelector(after.object)) return undefined;
      const adopted = context.after.peers(after, ORPHANS_BY_NAMESPACE, namespace).filter(machine => selects(after, machine)).length;
      const surplus = adopted - countOf(after);
      return surplus > 0 ? `the set adopts ${machines(adopted)} that its selector matches, and deletes ${surplus} to get down to its count` : undefined;
    }
    if (!isOrphan(after)) return undefined;
    const set = context.after.peers(after, SETS_BY_NAMESPACE, namespace).find(found => selects(found, after) && !(before && selects(found, before)));
    const was = set && context.before.referent(set, BY_IDENTITY, identityKeyOf(set));
    // A set that grows in the same apply has room for the machine.
    return was && countOf(set) <= countOf(was)
      ? `the MachineSet ${quote(set.identity.name)} adopts this machine and then has one too many, so it deletes one`
      : undefined;
  },
};

export const SET_SIZE_EFFECTS = [setDeleted, scaledDown, countPinned, countReapplied, replicasReset, replicasDefaulted, surplusDeleted];

export function countOf(set: Subject | undefined): number {
  return numberAt(set?.object, ...REPLICAS) ?? 1;
}

function autoscalerOf(set: Subject, inventory: Inventory): Subject | undefined {
  return inventory.referent(set, BY_TARGET, identityKeyOf(set));
}

/** The size of a set. Undefined for a manifest that states none, or that is autoscaled. */
function knownCount(set: Subject, inventory: Inventory): number | undefined {
  if (isExport(set.written)) return countOf(set);
  return autoscalerOf(set, inventory) ? undefined : numberAt(set.written, ...REPLICAS);
}

/** An apply removes a field that was last applied and is now absent, or that is now null. */
function dropsReplicas({ before, after }: Change): boolean {
  const wanted = at(after?.written, ...REPLICAS);
  return wanted === null || (wanted === undefined && before !== undefined && numberAt(lastAppliedOf(before.written), ...REPLICAS) !== undefined);
}

function isOrphan({ object }: Subject): boolean {
  return !listAt(object, 'metadata', 'ownerReferences').some(owner => at(owner, 'controller') === true);
}

function selects(set: Subject, machine: Subject): boolean {
  return selectorMatches(at(set.object, ...SELECTOR), labelsOf(machine.object));
}
