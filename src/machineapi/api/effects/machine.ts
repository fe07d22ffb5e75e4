// What a change does to a machine that exists (openshift/machine-api-operator pkg/controller/machine and pkg/controller/nodelink).
import { at, listAt, mapAt, stringAt } from '../../../manifest/json';
import { Change, ChangeContext, Effect } from '../../../validation/effect';
import { Subject } from '../../../validation/rule';
import { quote } from '../../../validation/wording';
import { MACHINE } from '../kinds';
import { HOOK_LISTS, MACHINE_KINDS, MACHINE_LAYOUT, layoutOf } from '../machine-spec';
import { FROM_CLUSTER } from '../value/defaults';
import { readingOf } from '../value/reading';

const machineDeleted: Effect = {
  id: 'machineapi/machine-deleted',
  destructive: true,
  summary: 'A Machine that is removed takes its instance with it.',
  kinds: [MACHINE],
  actions: ['delete'],
  describe: () => 'drains the node and destroys the instance',
};

const instanceLost: Effect = {
  id: 'machineapi/instance-lost',
  destructive: true,
  summary: 'A Machine whose provider value names another place no longer finds its instance, and fails for good.',
  kinds: [MACHINE],
  actions: ['update'],
  describe(change, context) {
    const field = movedBy(change, context);
    return field && `the controller looks for the instance in the new ${field} and finds none, so the machine fails for good and the instance is left behind`;
  },
};

const instanceUnchanged: Effect = {
  id: 'machineapi/instance-unchanged',
  destructive: false,
  summary: 'A change to the provider value of a Machine does not rebuild its instance.',
  kinds: [MACHINE],
  actions: ['update'],
  describe: (change, context) => change.touches(...MACHINE_LAYOUT.value) && !movedBy(change, context)
    ? 'the instance is not rebuilt: its size, image and disks stay as they are'
    : undefined,
};

const podsEvicted: Effect = {
  id: 'machineapi/pods-evicted',
  destructive: false,
  disruptive: true,
  summary: 'A NoExecute taint that is added to a Machine reaches its Node at once, and evicts the pods that do not tolerate it.',
  kinds: [MACHINE],
  actions: ['update'],
  describe({ before, after }) {
    const added = without(taintsOf(after, 'NoExecute'), taintsOf(before, 'NoExecute'));
    return added && `the Node gets ${added} at once, and every pod without a toleration is evicted`;
  },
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

export const MACHINE_EFFECTS = [machineDeleted, instanceLost, instanceUnchanged, podsEvicted, nodeKeeps, hookAdded];

/** The changed field, if any, by which the provider's controller looks for the instance. An empty one stands for the cluster's own. */
function movedBy({ before, after }: Change, context: ChangeContext): string | undefined {
  if (!before || !after) return undefined;
  const [was, is] = [readingOf(before, context.before), readingOf(after, context.after)];
  return is.provider?.instanceFoundBy?.find(field => {
    const [from, to] = [was, is].map(({ decoded }) => stringAt(decoded?.value, ...field.split('.'))?.toLowerCase());
    return from && to && from !== to && ![from, to].includes(FROM_CLUSTER);
  });
}

function hooksOf(subject: Subject | undefined): string[] {
  const hooks = subject && at(subject.object, ...layoutOf(subject.object).spec, 'lifecycleHooks');
  return HOOK_LISTS.flatMap(list => listAt(hooks, list).map(hook => `the ${list} hook ${quote(at(hook, 'name'))}`));
}

function nodeMarksOf(machine: Subject | undefined): string[] {
  return [...Object.keys(mapAt(machine?.object, ...MACHINE_LAYOUT.nodeLabels) ?? {}).map(key => `the label ${quote(key)}`), ...taintsOf(machine)];
}

function taintsOf(machine: Subject | undefined, onlyEffect?: string): string[] {
  return listAt(machine?.object, ...MACHINE_LAYOUT.taints)
    .filter(taint => onlyEffect === undefined || at(taint, 'effect') === onlyEffect)
    .map(taint => `the taint ${quote(`${stringAt(taint, 'key') ?? ''}:${stringAt(taint, 'effect') ?? ''}`)}`);
}

/** The phrases that only the first list has, as one phrase. */
function without(phrases: readonly string[], others: readonly string[]): string | undefined {
  const known = new Set(others);
  return phrases.filter(phrase => !known.has(phrase)).join(' and ') || undefined;
}
