import { Crd, mapChildren, mapSchemas } from './crd';
import { SchemaNode } from '../../src/validation/schema/node';

const GLOBALLY_ENABLED = 'Gardener dropped it after 1.122; use autoEnable: [shoot]';
const PREVIEW = 'only preview feature sets have it; remove it, or suppress this rule on such a cluster';
const MANAGED_RESOURCE = 'only AppCat\'s source files list it, and no cluster serves it; remove it';

/** Fields that people have good reason to write and that the schemas lack, as `Kind.path`, each with the fix. */
const HINTS: Record<string, string> = {
  'ControllerRegistration.spec.resources.[].globallyEnabled': GLOBALLY_ENABLED,
  'Extension.spec.resources.[].globallyEnabled': GLOBALLY_ENABLED,
  'Extension.spec.deployment.extension.helm.rawChart': 'an Extension takes no inline chart; push it to a registry and use ociRepository',
  'Etcd.spec.backendQuotaGiB': PREVIEW,
  'APIServer.spec.encryption.kms': PREVIEW,
  'APIServer.spec.tlsAdherence': PREVIEW,
  'ContainerRuntimeConfig.spec.containerRuntimeConfig.additionalArtifactStores': PREVIEW,
  'ContainerRuntimeConfig.spec.containerRuntimeConfig.additionalImageStores': PREVIEW,
  'ContainerRuntimeConfig.spec.containerRuntimeConfig.additionalLayerStores': PREVIEW,
  'MachineConfigPool.spec.osImageStream': PREVIEW,
  'Machine.spec.authoritativeAPI': PREVIEW,
  'MachineSet.spec.authoritativeAPI': PREVIEW,
  'MachineSet.spec.template.spec.authoritativeAPI': PREVIEW,
  'VSHNPostgreSQL.spec.deletionPolicy': MANAGED_RESOURCE,
  'VSHNPostgreSQL.spec.managementPolicies': MANAGED_RESOURCE,
  'VSHNPostgreSQL.spec.providerConfigRef': MANAGED_RESOURCE,
  'VSHNPostgreSQL.spec.writeConnectionSecretToRef.namespace': 'remove it: the Secret is always written beside the claim',
  'ServiceBinding.spec.service.namespace': 'remove it: the service must be in the binding\'s namespace',
  'ServiceBinding.spec.workload.namespace': 'remove it: the workload must be in the binding\'s namespace',
};

export function withHints(crd: Crd): Crd {
  return mapSchemas(crd, schema => nodeWithHints(schema, crd.spec.names.kind));
}

function nodeWithHints(schema: SchemaNode, path: string): SchemaNode {
  const node = mapChildren(schema, (child, step) => nodeWithHints(child, `${path}.${step}`));
  for (const [field, hint] of Object.entries(HINTS)) {
    const name = field.slice(field.lastIndexOf('.') + 1);
    if (field === `${path}.${name}` && !node.properties?.[name]) node['x-unknown-field-hints'] = { ...node['x-unknown-field-hints'], [name]: hint };
  }
  return node;
}
