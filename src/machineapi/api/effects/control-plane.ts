// What a change does to the control plane (openshift/cluster-control-plane-machine-set-operator pkg/machineproviders).
import { CONTROL_PLANE_MACHINE_SET } from '../kinds';
import { CONTROL_PLANE_LAYOUT, FAILURE_DOMAINS } from '../machine-spec';
import { AWS, AZURE, GCP, ProviderKind, VSPHERE } from '../provider-kinds';
import { addProviderDefaults } from '../value/defaults';
import { readingOf } from '../value/reading';
import { Json, JsonMap, at, cloneJson, jsonEqual, leaves, listAt, mapAt, numberAt, stringAt } from '../../../manifest/json';
import { Change, ChangeContext, Effect } from '../../../validation/effect';
import { Inventory } from '../../../validation/inventory';
import { Subject } from '../../../validation/rule';

/** Leaves out of a provider value what a comparison ignores. */
type Narrowing = (value: JsonMap, provider: ProviderKind) => JsonMap;

const controlPlaneReplaced: Effect = {
  id: 'machineapi/control-plane-replaced',
  destructive: true,
  summary: 'An Active ControlPlaneMachineSet replaces the control plane when it starts to roll, or when its failure domains or its provider value change.',
  kinds: [CONTROL_PLANE_MACHINE_SET],
  actions: ['create', 'update'],
  describe(change, context) {
    if (!isRolling(change.after)) return undefined;
    if (outdatesMachines(change, context)) {
      return 'replaces the control plane: each machine that differs from the new template is deleted in turn, once its successor is ready';
    }
    return isRolling(change.before) || isUpToDate(change.before)
      ? undefined
      : 'starts rolling updates, which replace every running control plane machine that differs from the template; only the cluster knows whether any does';
  },
};

const controlPlaneDeferred: Effect = {
  id: 'machineapi/control-plane-deferred',
  destructive: false,
  summary: 'Any other change to a ControlPlaneMachineSet replaces no machine, and reaches at most those made afterwards.',
  kinds: [CONTROL_PLANE_MACHINE_SET],
  actions: ['update'],
  describe(change, context) {
    const { before, after } = change;
    const reachesMachines = change.touches('spec', 'template') || change.touches('spec', 'machineNamePrefix');
    // The cluster refuses to make an Active set Inactive.
    if (!isActive(after)) return reachesMachines && !isActive(before) ? 'the set is Inactive, so the change reaches no machine until it is activated' : undefined;
    if (!isRolling(after)) return 'the strategy is OnDelete, so a control plane machine is replaced, and takes on the template, only when you delete it';
    if (controlPlaneReplaced.describe(change, context)) return undefined;
    if (changesValue(change, context) && readingOf(after!, context.after).provider !== VSPHERE) {
      return 'the boot image reaches only new machines on OpenShift 4.21 and later; on earlier releases the change replaces the control plane';
    }
    return `the change starts no rollout${reachesMachines ? ', and reaches only new machines' : ''}`;
  },
};

const controlPlaneActivated: Effect = {
  id: 'machineapi/control-plane-activated',
  destructive: false,
  summary: 'A ControlPlaneMachineSet that becomes Active takes charge of the running control plane.',
  kinds: [CONTROL_PLANE_MACHINE_SET],
  actions: ['create', 'update'],
  describe: ({ before, after }) => isActive(after) && !isActive(before) ? 'an Active set can be turned off only by deleting it' : undefined,
};

const controlPlaneReleased: Effect = {
  id: 'machineapi/control-plane-released',
  destructive: false,
  summary: 'A ControlPlaneMachineSet that is removed leaves its machines running.',
  kinds: [CONTROL_PLANE_MACHINE_SET],
  actions: ['delete'],
  describe: () => 'the control plane machines keep running, and the operator makes an Inactive set in place of this one',
};

export const CONTROL_PLANE_EFFECTS = [controlPlaneReplaced, controlPlaneDeferred, controlPlaneActivated, controlPlaneReleased];

function isActive(controlPlane: Subject | undefined): boolean {
  return at(controlPlane?.object, 'spec', 'state') === 'Active';
}

function isRolling(controlPlane: Subject | undefined): boolean {
  return isActive(controlPlane) && at(controlPlane?.object, 'spec', 'strategy', 'type') !== 'OnDelete';
}

/** Only an export can tell that the running machines are as the template describes them. */
function isUpToDate(controlPlane: Subject | undefined): boolean {
  const [status, metadata] = [at(controlPlane?.written, 'status'), at(controlPlane?.written, 'metadata')];
  const replicas = numberAt(status, 'replicas');
  return Boolean(replicas) && at(status, 'updatedReplicas') === replicas && at(status, 'observedGeneration') === at(metadata, 'generation');
}

/** The operator compares a machine's provider value with the template's, in the machine's failure domain, and nothing else. */
function outdatesMachines(change: Change, context: ChangeContext): boolean {
  const { before, after } = change;
  if (!before || !after) return false;
  return !jsonEqual(failureDomainsOf(before), failureDomainsOf(after)) || changesValue(change, context, withoutBootImage);
}

function changesValue({ before, after, touches }: Change, context: ChangeContext, narrow: Narrowing = value => value): boolean {
  if (!before || !after || !touches(...CONTROL_PLANE_LAYOUT.value)) return false;
  return !jsonEqual(comparedValueOf(before, context.before, narrow), comparedValueOf(after, context.after, narrow));
}

/** The operator takes the value from a dry run of the Machine webhook, so it is decoded and has its defaults. */
function comparedValueOf(controlPlane: Subject, inventory: Inventory, narrow: Narrowing): Json | undefined {
  const { provider, decoded, written } = readingOf(controlPlane, inventory);
  if (!provider || !decoded) return written;
  const value = cloneJson(decoded.value);
  addProviderDefaults(provider, value);
  return narrow({ ...value, metadata: value.metadata ?? {} }, provider);
}

/** A running machine has long left its boot image behind, so the operator ignores that. Of a vSphere template it compares the name. */
function withoutBootImage(value: JsonMap, provider: ProviderKind): JsonMap {
  switch (provider) {
    case AWS: return { ...value, ami: undefined };
    case AZURE: return { ...value, image: undefined };
    case GCP: return { ...value, disks: listAt(value, 'disks').map(disk => ({ ...mapAt(disk), image: undefined })) };
    case VSPHERE: return { ...value, template: stringAt(value, 'template')?.split('/').at(-1) };
    default: return value;
  }
}

/** Each failure domain as text. The operator sorts them, so their order means nothing. */
function failureDomainsOf({ object }: Subject): string[] {
  const domains = Object.values(mapAt(object, ...FAILURE_DOMAINS) ?? {}).flatMap(list => listAt(list));
  return domains.map(domain => [...leaves(domain)].map(leaf => JSON.stringify(leaf)).sort().join()).sort();
}
