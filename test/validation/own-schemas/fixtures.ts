import { createRegistry } from '../../../src/catalog';
import { validate } from '../../../src/validation/engine';
import { Registry } from '../../../src/validation/registry';

export const GROUP = 'test.example.org';

/** A namespaced CRD whose one version has this schema for its `spec`. */
export function crdOf(kind: string, spec: any, root: any = {}, version: any = {}): any {
  const plural = `${kind.toLowerCase()}s`;
  const openAPIV3Schema = { type: 'object', ...root, properties: { spec, ...root.properties } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${GROUP}` },
    spec: { group: GROUP, scope: 'Namespaced', names: { kind, plural }, versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema }, ...version }] },
  };
}

export function objectOf(kind: string, spec: any, metadata: any = {}): any {
  return { apiVersion: `${GROUP}/v1`, kind, metadata: { name: 'subject', namespace: 'default', ...metadata }, spec };
}

export const struct = (properties: any, more: any = {}) => ({ type: 'object', properties, ...more });
export const rules = (...list: any[]) => ({ 'x-kubernetes-validations': list.map(rule => typeof rule === 'string' ? { rule } : rule) });
export const TEXT = { type: 'string', maxLength: 64 };
export const INTEGER = { type: 'integer' };

export function registryWith(schemas: any[], policies: any[] = []): Registry {
  const [given, bound] = [schemas, policies].map(values => values.map(value => ({ value, file: 'given.yaml', lineOf: () => 1 })));
  return createRegistry().with({ schemas: given, policies: bound });
}

/** Validates the first manifest, with the others beside it. */
export function judge(registry: Registry, manifests: any, previous?: any) {
  const documents = [manifests].flat().map(manifest => ({ manifest, scope: '' }));
  const { report: { findings, notices }, subjects: [subject] } = validate(registry, documents, { previous: previous && [{ manifest: previous, scope: '' }] });
  const own = findings.filter(({ object }) => object === subject.identity);
  return { findings: own, errors: own.filter(({ severity }) => severity === 'error'), notices: notices.map(({ message }) => message), subject };
}

const keyed = (items: any, ...keys: string[]) => ({ 'type': 'array', 'maxItems': 8, 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': keys, items });
const set = (items: any) => ({ 'type': 'array', 'maxItems': 8, 'x-kubernetes-list-type': 'set', items });
export const INT_OR_STRING = { 'x-kubernetes-int-or-string': true, 'maxLength': 64 };

/** A CRD that uses every feature of schemas. */
export const WIDGET = crdOf('Widget', struct({
  'replicas': { ...INTEGER, default: 1 },
  'limit': { ...INTEGER, minimum: 0, exclusiveMinimum: true, maximum: 10, exclusiveMaximum: true },
  'step': { ...INTEGER, multipleOf: 2 },
  'ratio': { type: 'number', minimum: 0, ...rules('self / 2.0 < 3.0') },
  'mode': { ...TEXT, enum: ['Fast', 'Safe'], default: 'Safe', ...rules({ rule: 'self == oldSelf || oldSelf == "Safe"', message: 'Fast is final' }) },
  'note': { ...TEXT, nullable: true, minLength: 2 },
  'tone': { ...TEXT, nullable: true, enum: ['a', 'abc'] },
  'host': { ...TEXT, pattern: '^\\p{Ll}[-a-z.]*$' },
  'port': { ...INT_OR_STRING, anyOf: [{ type: 'integer' }, { type: 'string' }], ...rules('type(self) == int ? self > 0 : self.endsWith("%")') },
  'timeout': { ...TEXT, format: 'duration', ...rules('self <= duration("1h")') },
  'since': { ...TEXT, format: 'date-time', ...rules('self > timestamp("2025-01-01T00:00:00Z")', 'self >= oldSelf') },
  'x-size': INTEGER,
  'namespace': TEXT,
  'owner': { ...TEXT, ...rules({ rule: 'oldSelf.hasValue() ? self == oldSelf.value() : self != "def"', optionalOldSelf: true }) },
  'source': struct({ git: TEXT, oci: TEXT, tag: TEXT }, { oneOf: [{ required: ['git'] }, { required: ['oci'] }], not: { required: ['git', 'tag'] } }),
  'either': struct({ a: INTEGER, b: TEXT }, { anyOf: [{ properties: { a: { minimum: 3 } }, required: ['a'] }, { properties: { b: { minLength: 3 } } }] }),
  'both': struct({ a: INTEGER, b: TEXT }, { allOf: [{ required: ['a'] }, { properties: { a: { maximum: 3 } } }] }),
  'tags': { ...set(TEXT), ...rules('self == oldSelf || size(self) != size(oldSelf)') },
  'ports': {
    ...keyed(struct({
      name: TEXT,
      protocol: { ...TEXT, default: 'TCP' },
      number: { ...INTEGER, minimum: 1, ...rules('self == oldSelf') },
    }, { required: ['name'] }), 'name', 'protocol'),
    ...rules('self.all(p, !has(p.number) || self.exists_one(q, q.?number.orValue(-1) == p.number))'),
  },
  'steps': { type: 'array', minItems: 1, maxItems: 2, items: struct({ run: { ...TEXT, ...rules('self != "a"') }, retries: { ...INTEGER, default: 2 } }) },
  'zones': { type: 'object', maxProperties: 2, additionalProperties: struct({ ids: set(INTEGER) }), ...rules('self.all(name, zone, size(name) > 1)') },
  'extra': { 'type': 'object', 'x-kubernetes-preserve-unknown-fields': true, 'properties': { known: struct({ flag: { type: 'boolean', default: true } }) } },
  'free': { 'x-kubernetes-preserve-unknown-fields': true },
  'template': {
    'type': 'object',
    'x-kubernetes-embedded-resource': true,
    'properties': { apiVersion: { type: 'string' }, kind: { type: 'string' }, spec: struct({ size: INTEGER }) },
    ...rules('self.kind != "Abc"'),
  },
}, rules(
  { rule: '!has(self.limit) || self.replicas <= self.limit', fieldPath: '.replicas', messageExpression: '"must be at most %d".format([self.limit])' },
  '!has(self.x__dash__size) || self.x__dash__size != 3',
  'self.?__namespace__.orValue("") != "abc"',
  'has(self.note) || !has(self.tone)',
  '!has(oldSelf.host) || has(self.host)',
)), {
  required: ['spec'],
  properties: { status: struct({ replicas: INTEGER }) },
  ...rules('self.metadata.name != "abc"'),
}, { subresources: { status: {}, scale: { specReplicasPath: '.spec.replicas', statusReplicasPath: '.status.replicas' } } });

export const WIDGETS = [
  {},
  { 'limit': 5, 'step': 2, 'ratio': 1.5, 'note': 'ok', 'tone': 'a', 'host': 'a.b', 'port': '40%', 'x-size': 1, 'owner': 'me', 'mode': 'Fast' },
  { timeout: '5m', since: '2025-03-01T12:00:00Z', source: { git: 'a' }, either: { a: 3, b: 'a' }, both: { a: 1 }, tags: ['a', 'b'], namespace: 'a' },
  { ports: [{ name: 'a', number: 1 }, { name: 'a', protocol: 'UDP', number: 2 }], steps: [{ run: 'b' }], zones: { eu: { ids: [1, 2] } } },
  { extra: { any: 1, known: {} }, free: [1], template: { apiVersion: 'v1', kind: 'Pod', metadata: { labels: { a: 'b' } }, spec: { size: 1 } } },
].map(spec => objectOf('Widget', spec));

const pod = {
  containers: [{
    name: 'app',
    image: 'registry.example.org/app:1.0',
    ports: [{ containerPort: 8080, name: 'http' }],
    env: [{ name: 'A', value: '1' }, { name: 'A', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } }],
    resources: { limits: { cpu: 1, memory: '1Gi' }, requests: { cpu: 0.5 } },
    readinessProbe: { httpGet: { port: 'http' } },
    securityContext: { runAsNonRoot: true },
    volumeMounts: [{ name: 'data', mountPath: '/data', readOnly: false }],
  }, { name: 'proxy', image: 'proxy', imagePullPolicy: '', args: [], resources: null }],
  hostNetwork: false,
  tolerations: [{ operator: 'Exists' }],
  volumes: [{ name: 'data', emptyDir: { sizeLimit: '1Gi' } }],
};
const labels = { app: 'shop' };
const workload = { selector: { matchLabels: labels }, template: { metadata: { labels, creationTimestamp: null }, spec: pod } };
const job = { template: { spec: { ...pod, restartPolicy: 'Never' } } };
const builtIn = (apiVersion: string, kind: string, body: any) => ({ apiVersion, kind, metadata: { name: 'shop', namespace: 'default', labels }, ...body });
const RBAC = 'rbac.authorization.k8s.io';

/** Ordinary objects of built-in kinds, with the oddities that real manifests have. */
export const BUILT_INS: any[] = [
  builtIn('apps/v1', 'Deployment', { spec: { ...workload, strategy: { rollingUpdate: { maxSurge: '25%', maxUnavailable: 0 } } }, status: {} }),
  builtIn('apps/v1', 'StatefulSet', { spec: { ...workload, replicas: 7, volumeClaimTemplates: [{ metadata: { name: 'db' }, spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } } }] } }),
  builtIn('apps/v1', 'DaemonSet', { spec: workload, status: { numberReady: 0, conditions: [{ type: 'Up', lastTransitionTime: null }] } }),
  builtIn('batch/v1', 'Job', { spec: job }),
  builtIn('batch/v1', 'CronJob', { spec: { schedule: '@daily', jobTemplate: { spec: job } } }),
  builtIn('v1', 'Pod', { spec: pod }),
  builtIn('v1', 'Service', { spec: { selector: labels, ports: [{ name: 'a', port: 80, targetPort: 'http' }, { name: 'b', port: 81 }] } }),
  builtIn('v1', 'ConfigMap', { data: { a: 'b', empty: null }, binaryData: { b: 'YQ==' } }),
  builtIn('v1', 'Secret', { data: { a: 'YQ==\n', b: '' }, stringData: { c: 'd' } }),
  builtIn('v1', 'ServiceAccount', { imagePullSecrets: [{ name: 'login' }] }),
  builtIn('v1', 'ResourceQuota', { spec: { hard: { 'pods': 10, 'requests.cpu': '500m' } } }),
  builtIn('networking.k8s.io/v1', 'Ingress', { spec: { rules: [{ http: { paths: [{ path: '/', pathType: 'Prefix', backend: { service: { name: 'a', port: { number: 80 } } } }] } }] } }),
  builtIn('networking.k8s.io/v1', 'NetworkPolicy', { spec: { ingress: [{ ports: [{ port: 80 }] }] } }),
  builtIn('policy/v1', 'PodDisruptionBudget', { spec: { minAvailable: '50%', selector: { matchLabels: labels } } }),
  builtIn('autoscaling/v2', 'HorizontalPodAutoscaler', { spec: { maxReplicas: 3, scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'shop' } } }),
  builtIn(`${RBAC}/v1`, 'ClusterRole', { metadata: { name: 'system:Shop_reader' }, rules: [{ apiGroups: [''], resources: ['pods'], verbs: ['get'] }] }),
  builtIn(`${RBAC}/v1`, 'RoleBinding', { roleRef: { kind: 'Role', name: 'a' }, subjects: [{ kind: 'ServiceAccount', name: 'a' }] }),
  { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop' } },
  WIDGET,
];

/** A policy and its binding. */
export function policyOf(name: string, resources: string, spec: any, binding: any = {}): any[] {
  const apiVersion = 'admissionregistration.k8s.io/v1';
  const resourceRules = [{ apiGroups: ['*'], apiVersions: ['*'], operations: ['CREATE', 'UPDATE'], resources: resources.split(' ') }];
  const validations = spec.validations.map((check: any) => typeof check === 'string' ? { expression: check } : check);
  return [
    { apiVersion, kind: 'ValidatingAdmissionPolicy', metadata: { name }, spec: { ...spec, validations, matchConstraints: { resourceRules, ...spec.matchConstraints } } },
    { apiVersion, kind: 'ValidatingAdmissionPolicyBinding', metadata: { name }, spec: { policyName: name, validationActions: ['Deny'], ...binding } },
  ];
}
