// What a change does to the control plane (openshift/cluster-control-plane-machine-set-operator pkg/controllers).
import { outdatesMachines } from './control-plane-rollout';
import { OPENSHIFT } from '../../../manifest/cluster';
import { isExport } from '../../../manifest/cluster-fields';
import { FieldPath } from '../../../manifest/field-path';
import { Json, at, numberAt } from '../../../manifest/json';
import { sparedBy } from '../../../manifest/prune-guard';
import { Change, ChangeContext, Effect } from '../../../validation/effect';
import { Subject } from '../../../validation/rule';
import { CONTROL_PLANE_MACHINE_SET } from '../kinds';

const BOOT_IMAGE_IGNORED_SINCE = '4.21';

const controlPlaneReplaced: Effect = {
  id: 'machineapi/control-plane-replaced',
  destructive: true,
  summary: 'An Active ControlPlaneMachineSet replaces each machine that no longer matches its provider value and failure domains.',
  kinds: [CONTROL_PLANE_MACHINE_SET],
  actions: ['create', 'update'],
  describe(change, context) {
    const { before, after } = change;
    if (!after || !isRolling(after)) return undefined;
    const outdatedBy = whatOutdates(change, context);
    if (outdatedBy === 'template') {
      return 'replaces the control plane: each machine that differs from the new template is deleted in turn, once its successor is ready';
    }
    if (outdatedBy === 'boot image' && after.cluster.mayLack(OPENSHIFT, BOOT_IMAGE_IGNORED_SINCE)) {
      const advice = after.cluster.statedRelease(OPENSHIFT) ? '' : '; state the release if yours is later';
      return `replaces the control plane: before OpenShift ${BOOT_IMAGE_IGNORED_SINCE} a new boot image outdates every machine${advice}`;
    }
    return isRolling(before) || isUpToDate(before)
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
    if (!before || !after) return undefined;
    const reachesMachines = change.touches('spec', 'template') || change.touches('spec', 'machineNamePrefix');
    // The cluster refuses to make an Active set Inactive.
    if (!isActive(after)) return reachesMachines && !isActive(before) ? whileInactive(before, after) : undefined;
    if (!isRolling(after)) return 'the strategy is OnDelete, so a control plane machine is replaced, and takes on the template, only when you delete it';
    if (controlPlaneReplaced.describe(change, context)) return undefined;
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

const controlPlaneDeleted: Effect = {
  id: 'machineapi/control-plane-deleted',
  destructive: true,
  summary: 'An Active ControlPlaneMachineSet owns the machines of the control plane, and a foreground delete takes them along.',
  kinds: [CONTROL_PLANE_MACHINE_SET],
  actions: ['delete'],
  describe({ before }) {
    if (!before || !isActive(before)) return undefined;
    const tools = sparedBy(before.object);
    const danger = tools.length > 0
      ? `its guard keeps the set under ${tools.join(' and ')}, but a foreground delete by any other tool`
      : 'a foreground delete, which is how Argo CD prunes,';
    return `${danger} deletes the control plane's machines too; first delete the set with "oc delete --cascade=orphan"`;
  },
};

const controlPlaneReleased: Effect = {
  id: 'machineapi/control-plane-released',
  destructive: false,
  summary: 'An Inactive ControlPlaneMachineSet owns no machines, so removing it leaves them running.',
  kinds: [CONTROL_PLANE_MACHINE_SET],
  actions: ['delete'],
  describe({ before }) {
    if (!before || isActive(before)) return undefined;
    return `the control plane machines keep running, and the operator makes an Inactive set in place of this one${mayBeActive(before)}`;
  },
};

export const CONTROL_PLANE_EFFECTS = [controlPlaneReplaced, controlPlaneDeferred, controlPlaneActivated, controlPlaneDeleted, controlPlaneReleased];

function whatOutdates({ before, after, touches }: Change, context: ChangeContext): 'template' | 'boot image' | undefined {
  if (!before || !after || !touches('spec', 'template')) return undefined;
  if (outdatesMachines(before, after, context, { withBootImage: false })) return 'template';
  return outdatesMachines(before, after, context, { withBootImage: true }) ? 'boot image' : undefined;
}

/** The operator's generator keeps an Inactive set true to the machines (pkg/controllers/controlplanemachinesetgenerator). */
function whileInactive(before: Subject, after: Subject): string {
  const caveat = at(after.written, 'spec', 'state') === undefined ? mayBeActive(before) : '';
  return `the set is Inactive, so the change reaches no machine, and the operator makes the set anew if it differs from them${caveat}`;
}

/** The installer makes the set Active, and an apply that omits the state leaves it so. */
function mayBeActive({ written, cluster }: Subject): string {
  return at(written, 'spec', 'state') === undefined && !isExport(written) && !cluster.facts?.controlPlane?.state
    ? '; but the manifest omits spec.state, and the cluster\'s own set may be Active, so plan against an export to be sure'
    : '';
}

function isActive(controlPlane: Subject | undefined): boolean {
  return controlPlane !== undefined && settingOf(controlPlane, 'state', ['spec', 'state']) === 'Active';
}

function isRolling(controlPlane: Subject | undefined): boolean {
  return controlPlane !== undefined && isActive(controlPlane) && settingOf(controlPlane, 'strategy', ['spec', 'strategy', 'type']) !== 'OnDelete';
}

/** An apply that omits a setting leaves the cluster's value in place, which the cluster's facts may tell. */
function settingOf({ written, object, stored, cluster }: Subject, fact: 'state' | 'strategy', path: FieldPath): Json | undefined {
  const isKnown = at(written, ...path) !== undefined || isExport(stored ?? written);
  return (isKnown ? undefined : cluster.facts?.controlPlane?.[fact]) ?? at(object, ...path);
}

/** Only an export can tell that the running machines are as the template describes them. */
function isUpToDate(controlPlane: Subject | undefined): boolean {
  const [status, metadata] = [at(controlPlane?.written, 'status'), at(controlPlane?.written, 'metadata')];
  const replicas = numberAt(status, 'replicas');
  return Boolean(replicas) && at(status, 'updatedReplicas') === replicas && at(status, 'observedGeneration') === at(metadata, 'generation');
}
