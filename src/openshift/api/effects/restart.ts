// What makes an operator roll out a new revision of its static pods (each operator's pkg/operator/targetconfigcontroller).
import { Json, at, jsonEqual, stringAt } from '../../../manifest/json';
import { Change, Effect } from '../../../validation/effect';
import { Subject } from '../../../validation/rule';
import { ETCD, OPERATORS, KUBE_API_SERVER, KUBE_CONTROLLER_MANAGER, KUBE_SCHEDULER } from '../kinds';
import { isSingleton } from '../operator';

const PODS = new Map([
  [KUBE_CONTROLLER_MANAGER.kind, 'kube-controller-manager'],
  [KUBE_API_SERVER.kind, 'kube-apiserver'],
  [KUBE_SCHEDULER.kind, 'kube-scheduler'],
  [ETCD.kind, 'etcd'],
]);

/** The fields that a revision is made from. Each function gives what the operator renders for a value, which may be absent. */
const REVISION_FIELDS: Readonly<Record<string, (value: Json | undefined, operator: Subject) => Json>> = {
  // Etcd knows only the levels info and debug.
  logLevel: (level, { identity }) => identity.kind === ETCD.kind ? Boolean(level) && level !== 'Normal' : level || 'Normal',
  forceRedeploymentReason: reason => reason ?? '',
  unsupportedConfigOverrides: overrides => overrides ?? {},
  useMoreSecureServiceCA: flag => flag ?? false,
  // Stating the default of 180 is a change too, because it is rendered as "180m" in place of "3h".
  eventTTLMinutes: minutes => minutes ?? 0,
  controlPlaneHardwareSpeed: (speed, { cluster }) => speed || defaultSpeedOn(cluster.platform),
};

/** The schema lacks the first, a preview field, and the operator writes the second. So only what the manifests state can be compared. */
const STATED_FIELDS = ['backendQuotaGiB', 'observedConfig'];

const podsRestart: Effect = {
  id: 'openshift/pods-restart',
  destructive: false,
  disruptive: true,
  summary: 'A change to what a revision is made from restarts the operator\'s static pods, one control-plane node at a time.',
  kinds: OPERATORS,
  actions: ['create', 'update'],
  describe(change) {
    const { before, after } = change;
    if (!isSingleton(after) || !rendersRevisions(after)) return undefined;
    const restart = `the ${PODS.get(after.identity.kind)} pods restart, one control-plane node at a time`;
    const changed = changedFields(change, after).join(', ');
    if (changed) return before ? `${restart}, because of the change to ${changed}` : `${restart}, unless the cluster's own object already has this ${changed}`;
    return before && !rendersRevisions(before) ? `${restart}, if anything changed while the operator was standing still` : undefined;
  },
};

const revisionsStopped: Effect = {
  id: 'openshift/revisions-stopped',
  destructive: false,
  summary: 'An Etcd that is Unmanaged or Removed, and a KubeAPIServer that is Force, roll out no change to their pods.',
  kinds: [ETCD, KUBE_API_SERVER],
  actions: ['create', 'update'],
  describe: ({ after }) => isSingleton(after) && !rendersRevisions(after)
    ? `with the managementState ${stateOf(after)} the operator rolls out no new configuration, not even an upgrade's; use Managed`
    : undefined,
};

export const RESTART_EFFECTS = [podsRestart, revisionsStopped];

function changedFields({ before, touches }: Change, after: Subject): string[] {
  const rendered = Object.entries(REVISION_FIELDS)
    .filter(([field, render]) => !jsonEqual(render(at(before?.object, 'spec', field), after), render(at(after.object, 'spec', field), after)))
    .map(([field]) => field)
    // On a create the flag has an effect of its own, since nearly every cluster holds true already.
    .filter(field => before || field !== 'useMoreSecureServiceCA');
  const stated = STATED_FIELDS.filter(field => before ? touches('spec', field) : at(after.written, 'spec', field))
    // An observedConfig that is dropped has an effect of its own.
    .filter(field => field !== 'observedConfig' || at(after.written, 'spec', field));
  return [...rendered, ...stated];
}

/** The API server's operator renders only when it is Managed. The others take Force for Managed. */
function rendersRevisions(operator: Subject): boolean {
  return !(operator.identity.kind === KUBE_API_SERVER.kind ? ['Force'] : ['Unmanaged', 'Removed']).includes(stateOf(operator));
}

function stateOf({ object }: Subject): string {
  return stringAt(object, 'spec', 'managementState') ?? 'Managed';
}

/** Empty where the default is not known, so that it differs from every stated speed. */
function defaultSpeedOn(platform: string | undefined): string {
  if (platform === undefined || platform === 'ibmcloud') return '';
  return platform === 'azure' ? 'Slower' : 'Standard';
}
