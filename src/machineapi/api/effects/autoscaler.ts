// What a change does to autoscaling (openshift/cluster-autoscaler-operator pkg/controller).
import { countOf } from './set-size';
import { Json, at, booleanAt, numberAt, stringAt } from '../../../manifest/json';
import { ChangeContext, Effect } from '../../../validation/effect';
import { BY_IDENTITY } from '../../../validation/inventory';
import { Subject } from '../../../validation/rule';
import { quote } from '../../../validation/wording';
import { parseGoFloat } from '../go-float';
import { CLUSTER_AUTOSCALER_NAME } from '../keys';
import { CLUSTER_AUTOSCALER, MACHINE_AUTOSCALER } from '../kinds';
import { BY_TARGET, targetOf } from '../rules/autoscaler';

/** The settings that decide which nodes may go, each as a number that is higher when more may. The fallbacks are the autoscaler's own. */
const SCALE_DOWN_REACH: Readonly<Record<string, (spec: Json | undefined) => number>> = {
  'scaleDown.utilizationThreshold': spec => parseGoFloat(stringAt(spec, 'scaleDown', 'utilizationThreshold') ?? '') ?? 0.5,
  'skipNodesWithLocalStorage': spec => Number(booleanAt(spec, 'skipNodesWithLocalStorage') === false),
  'ignoreDaemonsetsUtilization': spec => Number(booleanAt(spec, 'ignoreDaemonsetsUtilization') === true),
  'podPriorityThreshold': spec => numberAt(spec, 'podPriorityThreshold') ?? -10,
};

const scaleDownAllowed: Effect = {
  id: 'machineapi/scale-down-allowed',
  destructive: false,
  disruptive: true,
  summary: 'A lower minimum, or a bolder ClusterAutoscaler, lets the autoscaler drain and delete underused machines that it had to keep.',
  kinds: [MACHINE_AUTOSCALER, CLUSTER_AUTOSCALER],
  actions: ['create', 'update'],
  describe({ before, after }, context) {
    if (!after) return undefined;
    const cause = after.identity.kind === CLUSTER_AUTOSCALER.kind ? bolderSettings(before, after, context) : lowerMinimum(after, context);
    return cause && `${cause}, so the autoscaler may drain and delete underused machines that it had to keep`;
  },
};

const autoscalerRestarts: Effect = {
  id: 'machineapi/autoscaler-restarts',
  destructive: false,
  disruptive: true,
  summary: 'The settings of a ClusterAutoscaler are the arguments of its pod, so a change to them restarts that pod.',
  kinds: [CLUSTER_AUTOSCALER],
  actions: ['update'],
  describe: ({ touches }) => touches('spec') ? "the autoscaler's pod restarts, and counts anew how long each node has been unneeded" : undefined,
};

const autoscalingStopped: Effect = {
  id: 'machineapi/autoscaling-stopped',
  destructive: false,
  summary: 'Without its MachineAutoscaler a set keeps its size, and without the ClusterAutoscaler every set does.',
  kinds: [MACHINE_AUTOSCALER, CLUSTER_AUTOSCALER],
  actions: ['update', 'delete'],
  describe({ before, after }, context) {
    if (!before) return undefined;
    if (before.identity.kind === CLUSTER_AUTOSCALER.kind) return after ? undefined : 'all autoscaling stops, whatever MachineAutoscalers there are';
    const [key] = BY_TARGET.keys(before, context.before);
    if (!key || context.after.everywhere(BY_TARGET, key).length > 0) return undefined;
    return `the MachineSet ${quote(targetOf(before))} is no longer autoscaled`;
  },
};

export const AUTOSCALER_EFFECTS = [scaleDownAllowed, autoscalerRestarts, autoscalingStopped];

/** Scaling down is on unless the spec turns it off. */
function scalesDown(clusterAutoscaler: Subject | undefined): boolean {
  return at(clusterAutoscaler?.object, 'spec', 'scaleDown', 'enabled') !== false;
}

function bolderSettings(before: Subject | undefined, after: Subject, context: ChangeContext): string | undefined {
  if (!scalesDown(after)) return undefined;
  if (!before && context.before.ofKind(MACHINE_AUTOSCALER).length === 0) return undefined;
  if (!before || !scalesDown(before)) return 'scaling down is turned on';
  const bolder = Object.entries(SCALE_DOWN_REACH).filter(([, reach]) => reach(after.object.spec) > reach(before.object.spec));
  return bolder.length > 0 ? `more nodes count as unneeded with the new ${bolder.map(([field]) => field).join(' and ')}` : undefined;
}

function lowerMinimum(autoscaler: Subject, { before, after }: ChangeContext): string | undefined {
  const [key] = BY_TARGET.keys(autoscaler, after);
  if (!key || !scalesDown(after.find(autoscaler, CLUSTER_AUTOSCALER, CLUSTER_AUTOSCALER_NAME))) return undefined;
  const minimumOf = (subject: Subject | undefined): number | undefined => numberAt(subject?.object, 'spec', 'minReplicas');
  const [was, is] = [before, after].map(inventory => inventory.referent(autoscaler, BY_IDENTITY, key));
  // A set that had no autoscaler kept its whole count.
  const kept = minimumOf(before.referent(autoscaler, BY_TARGET, key)) ?? (was ? countOf(is?.unchanged === false ? is : was) : 0);
  const minimum = minimumOf(autoscaler) ?? kept;
  return minimum < kept ? `the least size of the MachineSet ${quote(targetOf(autoscaler))} falls from ${kept} to ${minimum}` : undefined;
}
