import { ETCD, KINDS, KUBE_API_SERVER, KUBE_CONTROLLER_MANAGER, KUBE_SCHEDULER } from '../kinds';
import { SERVICE_CA, SINGLETON_NAME } from '../operator';
import { Json, at, booleanAt, jsonEqual, mapAt } from '../../../manifest/json';
import { sparedBy } from '../../../manifest/prune-guard';
import { Effect } from '../../../validation/effect';
import { Subject } from '../../../validation/rule';

const PODS = new Map([
  [KUBE_CONTROLLER_MANAGER.kind, 'kube-controller-manager'],
  [KUBE_API_SERVER.kind, 'kube-apiserver'],
  [KUBE_SCHEDULER.kind, 'kube-scheduler'],
  [ETCD.kind, 'etcd'],
]);

/** The fields that a revision is made from, each with the value that its absence stands for. */
const REVISION_FIELDS: Readonly<Record<string, Json>> = {
  logLevel: 'Normal',
  forceRedeploymentReason: '',
  unsupportedConfigOverrides: {},
  useMoreSecureServiceCA: false,
  eventTTLMinutes: 180,
  controlPlaneHardwareSpeed: '',
};

const BACKEND_QUOTA = 'backendQuotaGiB';

function isRead(subject: Subject | undefined): subject is Subject {
  return subject?.identity.name === SINGLETON_NAME;
}

const podsRestart: Effect = {
  id: 'openshift/pods-restart',
  destructive: false,
  disruptive: true,
  summary: 'A change to what a revision is made from restarts the operator\'s static pods, one control-plane node at a time.',
  kinds: KINDS,
  actions: ['create', 'update'],
  describe({ before, after, touches }) {
    if (!isRead(after)) return undefined;
    const valueIn = (subject: Subject | undefined, field: string): Json => at(subject?.object, 'spec', field) || REVISION_FIELDS[field];
    const fields = Object.keys(REVISION_FIELDS).filter(field => !jsonEqual(valueIn(before, field), valueIn(after, field)));
    // The schema lacks this preview field, so only the manifests show it.
    if (before ? touches('spec', BACKEND_QUOTA) : at(after.written, 'spec', BACKEND_QUOTA)) fields.push(BACKEND_QUOTA);
    // On a create the flag has an effect of its own, since nearly every cluster holds true already.
    const changed = (before ? fields : fields.filter(field => field !== 'useMoreSecureServiceCA')).join(', ');
    if (!changed) return undefined;
    const restart = `the ${PODS.get(after.identity.kind)} pods restart, one control-plane node at a time`;
    return before ? `${restart}, because of the change to ${changed}` : `${restart}, unless the cluster's own object already has this ${changed}`;
  },
};

const serviceCaSwitched: Effect = {
  id: 'openshift/service-ca-switched',
  destructive: true,
  summary: 'The switch to the more secure service CA cannot be undone.',
  kinds: [KUBE_CONTROLLER_MANAGER],
  actions: ['update'],
  describe({ before, after }) {
    if (booleanAt(before?.object, ...SERVICE_CA) || !booleanAt(after?.object, ...SERVICE_CA)) return undefined;
    return 'service-ca.crt narrows to the service CA alone, so workloads that rely on its other roots stop trusting them; this cannot be undone';
  },
};

const serviceCaRequired: Effect = {
  id: 'openshift/service-ca-required',
  destructive: false,
  summary: 'A first manifest with the more secure service CA changes nothing on a new cluster, and switches an old one for good.',
  kinds: [KUBE_CONTROLLER_MANAGER],
  actions: ['create'],
  describe({ after }) {
    if (!booleanAt(after?.object, ...SERVICE_CA)) return undefined;
    return 'a cluster that is still on the legacy service CA switches, and that cannot be undone; plan against an export of the cluster to find out';
  },
};

const observedConfigErased: Effect = {
  id: 'openshift/observed-config-erased',
  destructive: false,
  summary: 'Dropping an observedConfig that was once applied erases the operator\'s own.',
  kinds: KINDS,
  actions: ['update'],
  describe({ before, after }) {
    if (!isRead(after) || !mapAt(before?.object, 'spec', 'observedConfig') || mapAt(after.object, 'spec', 'observedConfig')) return undefined;
    return 'the operator\'s whole observedConfig is erased, and it renders no configuration until it has observed the cluster again';
  },
};

const singletonDeleted: Effect = {
  id: 'openshift/singleton-deleted',
  destructive: true,
  summary: 'Pruning an unguarded operator object deletes the cluster\'s own configuration.',
  kinds: KINDS,
  actions: ['delete'],
  describe({ before }) {
    if (!isRead(before) || sparedBy(before.object).length > 0) return undefined;
    const { kind } = before.identity;
    const legacyCa = kind === KUBE_CONTROLLER_MANAGER.kind ? ', and one applied later without useMoreSecureServiceCA is on the legacy service CA' : '';
    return `the cluster's only ${kind} is deleted with all that others wrote to it, since nothing guards it against pruning${legacyCa}`;
  },
};

const singletonKept: Effect = {
  id: 'openshift/singleton-kept',
  destructive: false,
  summary: 'A guarded operator object stays in the cluster when it leaves the repository.',
  kinds: KINDS,
  actions: ['delete'],
  describe({ before }) {
    const tools = isRead(before) ? sparedBy(before.object) : [];
    if (tools.length === 0) return undefined;
    return `under ${tools.join(' and ')} the object stays, with its present settings; any other pruning, such as kubectl's, deletes it`;
  },
};

export const EFFECTS = [podsRestart, serviceCaSwitched, serviceCaRequired, observedConfigErased, singletonDeleted, singletonKept];
