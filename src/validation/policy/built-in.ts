// What the API server does to an object of a built-in kind before a policy sees it. No OpenAPI document says this.
// The defaults follow kubernetes/kubernetes pkg/apis/*/v1/defaults.go.
import { Json, JsonMap, cloneJson, isMap, listAt, mapAt, stringAt } from '../../manifest/json';
import { groupOf } from '../../manifest/kind';
import { Manifest, ObjectIdentity, labelsOf } from '../../manifest/manifest';

export const NAME_LABEL = 'kubernetes.io/metadata.name';

type Typed = Pick<ObjectIdentity, 'apiVersion' | 'kind'>;

/** The built-in kinds whose defaults are known here, by group. A `!` marks a cluster-scoped one. */
const KINDS = new Map(Object.entries({
  '': 'ConfigMap !Namespace !PersistentVolume PersistentVolumeClaim Pod PodTemplate ResourceQuota Secret Service ServiceAccount',
  'apps': 'DaemonSet Deployment ReplicaSet StatefulSet',
  'batch': 'CronJob Job',
  'networking.k8s.io': 'Ingress !IngressClass NetworkPolicy',
  'policy': 'PodDisruptionBudget',
  'rbac.authorization.k8s.io': '!ClusterRole !ClusterRoleBinding Role RoleBinding',
  'scheduling.k8s.io': '!PriorityClass',
  'storage.k8s.io': '!StorageClass',
}).map(([group, kinds]) => [group, kinds.split(' ')]));

/** The fields that the server may set in ways that are not followed here. What reads one that is absent has no verdict. */
export const SERVER_SET_FIELDS: ReadonlySet<string> = new Set([
  'apiGroup', 'apiVersion', 'clusterIP', 'clusterIPs', 'completionMode', 'completions', 'defaultMode', 'enableServiceLinks', 'expirationSeconds',
  'externalTrafficPolicy', 'allocateLoadBalancerNodePorts', 'healthCheckNodePort', 'internalTrafficPolicy', 'ipFamilies', 'ipFamilyPolicy',
  'manualSelector', 'maxSurge', 'maxUnavailable', 'nodePort', 'partition', 'path', 'persistentVolumeClaimRetentionPolicy',
  'persistentVolumeReclaimPolicy', 'podReplacementPolicy', 'policyTypes', 'preemptionPolicy', 'priority', 'reclaimPolicy', 'rollingUpdate', 'scope',
  'serviceAccount', 'sessionAffinityConfig', 'storageClassName', 'volumeBindingMode', 'volumeMode',
]);

/** Maps whose keys are the user's, and not fields. */
export const FREE_MAPS: ReadonlySet<string> = new Set([
  'annotations', 'binaryData', 'data', 'hard', 'labels', 'limits', 'matchLabels', 'nodeSelector', 'parameters', 'requests', 'stringData',
]);

/** Go cannot tell these fields' zero from their absence, so it leaves the zero out. It does so for an empty string in any other field too. */
const OMITTED_AT_ZERO = new Set([
  'hostIPC', 'hostNetwork', 'hostPID', 'hostPort', 'initialDelaySeconds', 'minReadySeconds', 'nodePort', 'paused', 'publishNotReadyAddresses',
  'readOnly', 'stdin', 'stdinOnce', 'tty', 'globalDefault',
]);
const KEPT_WHEN_EMPTY = new Set(['apiGroup', 'ingressClassName', 'runtimeClassName', 'storageClassName']);

const ROLLING = { type: 'RollingUpdate' };
const SPEC_DEFAULTS: Readonly<Record<string, JsonMap | undefined>> = {
  CronJob: { concurrencyPolicy: 'Allow', suspend: false, successfulJobsHistoryLimit: 3, failedJobsHistoryLimit: 1 },
  DaemonSet: { revisionHistoryLimit: 10, updateStrategy: ROLLING },
  Deployment: { replicas: 1, revisionHistoryLimit: 10, progressDeadlineSeconds: 600, strategy: ROLLING },
  Job: { parallelism: 1, backoffLimit: 6, suspend: false },
  NetworkPolicy: { podSelector: {} },
  Pod: { serviceAccountName: 'default' },
  ReplicaSet: { replicas: 1 },
  Service: { type: 'ClusterIP', sessionAffinity: 'None' },
  StatefulSet: { replicas: 1, revisionHistoryLimit: 10, podManagementPolicy: 'OrderedReady', updateStrategy: ROLLING },
};
const POD = { dnsPolicy: 'ClusterFirst', restartPolicy: 'Always', schedulerName: 'default-scheduler', securityContext: {}, terminationGracePeriodSeconds: 30 };
const CONTAINER = { resources: {}, terminationMessagePath: '/dev/termination-log', terminationMessagePolicy: 'File' };
const PROBE = { timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 };

export function isBuiltIn(object: Typed): boolean {
  return isClusterScoped(object) || (KINDS.get(groupOf(object.apiVersion))?.includes(object.kind) ?? false);
}

export function isClusterScoped({ apiVersion, kind }: Typed): boolean {
  return KINDS.get(groupOf(apiVersion))?.includes(`!${kind}`) ?? false;
}

/** A copy of a built-in object with its usual defaults, and without the values that Go leaves out. */
export function asAdmitted(manifest: Manifest): Manifest {
  const object = copyOf(manifest, '') as Manifest;
  const { kind } = object;
  const spec = mapAt(object, 'spec');
  if (spec) fill(spec, SPEC_DEFAULTS[kind] ?? {});
  if (isClusterScoped(object)) delete mapAt(object, 'metadata')?.namespace;

  if (kind === 'Namespace') fill(object, { metadata: { labels: { [NAME_LABEL]: stringAt(object, 'metadata', 'name') } }, spec: { finalizers: ['kubernetes'] } });
  if (kind === 'Job' && !mapAt(object, 'metadata', 'labels')) fill(object, { metadata: { labels: labelsOf((mapAt(spec, 'template') ?? {}) as Manifest) } });
  if (kind === 'Service') for (const port of listAt(spec, 'ports').filter(isMap)) port.targetPort ??= port.port;
  if (kind === 'Pod') {
    for (const container of [...listAt(spec, 'containers'), ...listAt(spec, 'initContainers')]) {
      const resources = mapAt(container, 'resources');
      if (resources?.limits) fill(resources, { requests: resources.limits });
      if (spec!.hostNetwork) for (const port of listAt(container, 'ports').filter(isMap)) port.hostPort ??= port.containerPort;
    }
  }
  if (kind === 'Secret') {
    const encoded = Object.entries(mapAt(object, 'stringData') ?? {}).map(([key, text]) => [key, Buffer.from(String(text)).toString('base64')]);
    if (encoded.length > 0) object.data = { ...mapAt(object, 'data'), ...Object.fromEntries(encoded) };
    object.type ??= 'Opaque';
    delete object.stringData;
  }
  return object;
}

/** @param field the name of the field that holds the value, or the list that it is an item of */
function copyOf(value: Json, field: string): Json {
  if (Array.isArray(value)) return value.map(item => copyOf(item, field));
  if (!isMap(value)) return value;
  if (FREE_MAPS.has(field)) return Object.fromEntries(Object.entries(value).map(([key, text]) => [key, typeof text === 'number' ? String(text) : text ?? '']));

  const kept = Object.entries(value).filter(([key, child]) => !isOmitted(key, child));
  const copy: JsonMap = Object.fromEntries(kept.map(([key, child]) => [key, copyOf(child!, key)]));
  if (field === 'spec' && Array.isArray(copy.containers)) fill(copy, POD);
  if (field === 'containers' || field === 'initContainers') fill(copy, { ...CONTAINER, imagePullPolicy: pullPolicyOf(stringAt(copy, 'image') ?? '') });
  if (field === 'template' || field === 'jobTemplate') fill(copy, { metadata: {} });
  if (field.endsWith('Probe')) fill(copy, PROBE);
  if (field === 'httpGet') fill(copy, { path: '/', scheme: 'HTTP' });
  if (field === 'ports') fill(copy, { protocol: 'TCP' });
  if (field === 'hostPath') fill(copy, { type: '' });
  if (field === 'volumes' && Object.keys(copy).join() === 'name') fill(copy, { emptyDir: {} });
  return copy;
}

function isOmitted(field: string, value: Json | undefined): boolean {
  if (value === '') return !KEPT_WHEN_EMPTY.has(field);
  if (value === 0 || value === false) return OMITTED_AT_ZERO.has(field);
  if (value === undefined || value === null) return true;
  return Array.isArray(value) ? value.length === 0 : FREE_MAPS.has(field) && Object.keys(value).length === 0;
}

function pullPolicyOf(image: string): string {
  const [name, digest] = image.slice(image.lastIndexOf('/') + 1).split('@');
  return /^[a-z0-9._-]+:latest$/.test(name) || (/^[a-z0-9._-]+$/.test(name) && !digest) ? 'Always' : 'IfNotPresent';
}

/** Sets the fields that are absent, at any depth. */
function fill(target: JsonMap, defaults: JsonMap): void {
  for (const [key, value] of Object.entries(defaults)) {
    const present = target[key] ??= cloneJson(value);
    if (isMap(present) && isMap(value)) fill(present, value);
  }
}
