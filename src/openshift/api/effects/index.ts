import { API_SERVER_EFFECTS } from './api-server';
import { RESTART_EFFECTS } from './restart';
import { booleanAt, mapAt } from '../../../manifest/json';
import { sparedBy } from '../../../manifest/prune-guard';
import { Effect } from '../../../validation/effect';
import { OPERATORS, KUBE_CONTROLLER_MANAGER } from '../kinds';
import { SERVICE_CA, isSingleton } from '../operator';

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
  kinds: OPERATORS,
  actions: ['update'],
  describe({ before, after }) {
    if (!isSingleton(after) || !mapAt(before?.object, 'spec', 'observedConfig') || mapAt(after.object, 'spec', 'observedConfig')) return undefined;
    return 'the operator\'s whole observedConfig is erased, and it renders no configuration until it has observed the cluster again';
  },
};

const singletonDeleted: Effect = {
  id: 'openshift/singleton-deleted',
  destructive: true,
  summary: 'Pruning an unguarded operator object deletes the cluster\'s own configuration.',
  kinds: OPERATORS,
  actions: ['delete'],
  describe({ before }) {
    if (!isSingleton(before) || sparedBy(before.object).length > 0) return undefined;
    const { kind } = before.identity;
    const legacyCa = kind === KUBE_CONTROLLER_MANAGER.kind ? ', and one applied later without useMoreSecureServiceCA is on the legacy service CA' : '';
    return `the cluster's only ${kind} is deleted with all that others wrote to it, since nothing guards it against pruning${legacyCa}`;
  },
};

const singletonKept: Effect = {
  id: 'openshift/singleton-kept',
  destructive: false,
  summary: 'A guarded operator object stays in the cluster when it leaves the repository.',
  kinds: OPERATORS,
  actions: ['delete'],
  describe({ before }) {
    const tools = isSingleton(before) ? sparedBy(before.object) : [];
    if (tools.length === 0) return undefined;
    return `under ${tools.join(' and ')} the object stays, with its present settings; any other pruning, such as kubectl's, deletes it`;
  },
};

export const EFFECTS = [
  ...RESTART_EFFECTS, serviceCaSwitched, serviceCaRequired, observedConfigErased, singletonDeleted, singletonKept, ...API_SERVER_EFFECTS,
];
