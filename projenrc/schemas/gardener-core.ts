// Gardener's core kinds have no CRD: its own API server decodes them into the Go types of gardener/gardener pkg/apis/core.
// Their defaults and most of their constraints depend on other fields, so those are rules in src/gardener/api.
import { ANY_JSON, BOOLEAN, Crd, STRING, STRING_MAP, crdOf, listOf, oneOf, strings, struct } from './crd';
import { RESOURCE_KINDS } from '../../src/gardener/api/vocabulary';
import { AGGREGATED } from '../../src/validation/schema/load';
import { SchemaNode } from '../../src/validation/schema/node';

/** The releases are those of the first tag whose Go types have the field. */
const since = (release: string, field: SchemaNode): SchemaNode => ({ ...field, 'x-since': release });

const NAMED = struct(strings('name'));
const OBJECT_REFERENCE = struct(strings('apiVersion', 'kind', 'name', 'namespace', 'uid', 'resourceVersion', 'fieldPath'));
const CLUSTER_TYPES = listOf(oneOf('shoot', 'seed'));
const AROUND_API_SERVER = ['BeforeKubeAPIServer', 'AfterKubeAPIServer'];

const DEPLOYMENT_V1 = {
  helm: struct({
    rawChart: { type: 'string', format: 'byte' },
    ociRepository: struct({ ...strings('ref', 'repository', 'tag', 'digest'), pullSecretRef: NAMED, caBundleSecretRef: since('1.136', NAMED) }),
    values: ANY_JSON,
  }),
  injectGardenKubeconfig: BOOLEAN,
  resources: since('1.147', listOf(struct({ name: STRING, resourceRef: struct(strings('apiVersion', 'kind', 'name')) }))),
} satisfies Record<string, SchemaNode>;

const DEPLOYMENT_V1BETA1 = { type: STRING, providerConfig: ANY_JSON, injectGardenKubeconfig: BOOLEAN };

const CONTROLLER_RESOURCE = struct({
  kind: { ...oneOf(...RESOURCE_KINDS), 'x-values-since': { SelfHostedShootExposure: '1.138' } },
  type: STRING,
  primary: BOOLEAN,
  autoEnable: CLUSTER_TYPES,
  clusterCompatibility: CLUSTER_TYPES,
  reconcileTimeout: { type: 'string', format: 'go-duration' },
  lifecycle: struct({ reconcile: oneOf(...AROUND_API_SERVER, 'AfterWorker'), delete: oneOf(...AROUND_API_SERVER), migrate: oneOf(...AROUND_API_SERVER) }),
  workerlessSupported: BOOLEAN,
  continuousEndpointUpdate: since('1.148', BOOLEAN),
}, ['kind', 'type']);

const REGISTRATION = {
  spec: struct({
    resources: listOf({ ...CONTROLLER_RESOURCE, 'x-removed-properties': { globallyEnabled: { ...BOOLEAN, 'x-removed-in': '1.123' } } }),
    deployment: struct({
      policy: oneOf('OnDemand', 'Always', 'AlwaysExceptNoShoots'),
      seedSelector: struct({ matchLabels: STRING_MAP, matchExpressions: listOf(struct({ ...strings('key', 'operator'), values: listOf(STRING) })) }),
      deploymentRefs: listOf(NAMED),
    }),
  }),
};

const INSTALLATION = {
  spec: struct({
    registrationRef: OBJECT_REFERENCE,
    seedRef: OBJECT_REFERENCE,
    shootRef: since('1.138', OBJECT_REFERENCE),
    deploymentRef: OBJECT_REFERENCE,
    resourceRefs: since('1.147', listOf(OBJECT_REFERENCE)),
  }),
  status: struct({
    conditions: listOf(struct({ ...strings('type', 'status', 'reason', 'message', 'lastTransitionTime', 'lastUpdateTime'), codes: listOf(STRING) })),
    providerStatus: ANY_JSON,
  }),
};

function coreKind(kind: string, fieldsByVersion: Record<string, Record<string, SchemaNode>>): Crd {
  const versions = Object.entries(fieldsByVersion).map(([name, fields], index) => ({
    name,
    served: true,
    storage: index === 0,
    subresources: fields.status && { status: {} },
    schema: { openAPIV3Schema: struct({ ...strings('apiVersion', 'kind'), metadata: { type: 'object' }, ...fields }) },
  }));
  return crdOf({ group: 'core.gardener.cloud', names: { kind, plural: `${kind.toLowerCase()}s` }, scope: 'Cluster', versions }, { [AGGREGATED]: 'true' });
}

export const GARDENER_CORE: readonly Crd[] = [
  coreKind('ControllerDeployment', { v1: DEPLOYMENT_V1, v1beta1: DEPLOYMENT_V1BETA1 }),
  coreKind('ControllerRegistration', { v1beta1: REGISTRATION }),
  coreKind('ControllerInstallation', { v1beta1: INSTALLATION }),
];
