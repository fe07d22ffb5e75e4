// Small valid manifests, for tests to vary.
const CORE = 'core.gardener.cloud/v1beta1';

export const REF = 'registry.example.org/charts/acl:1.4.0';
export const DIGEST = `sha256:${'ab'.repeat(32)}`;
/** The smallest gzip file. */
export const ARCHIVE = 'H4sIAAAAAAAAAwMAAAAAAAAAAAA=';
export const DELETING = { deletionTimestamp: '2026-01-01T00:00:00Z' };

export const withMetadata = (manifest: any, metadata: object) => ({ ...manifest, metadata: { ...manifest.metadata, ...metadata } });
export const exported = (manifest: any, metadata: object = {}) => withMetadata(manifest, { resourceVersion: '7', ...metadata });
export const withCondition = (manifest: any, type: string, status = 'True') => ({ ...manifest, status: { conditions: [{ type, status }] } });

export const deployment = (fields: object = {}, name = 'acl') =>
  ({ apiVersion: 'core.gardener.cloud/v1', kind: 'ControllerDeployment', metadata: { name }, helm: { ociRepository: { ref: REF } }, ...fields });

export const legacyDeployment = (fields: object) => ({ apiVersion: CORE, kind: 'ControllerDeployment', metadata: { name: 'acl' }, ...fields });

export const registration = (resources: object[], settings: object = {}, name = 'acl') =>
  ({ apiVersion: CORE, kind: 'ControllerRegistration', metadata: { name }, spec: { resources, deployment: { deploymentRefs: [{ name }], ...settings } } });

export const installation = (spec: object = {}, name = 'acl-eu1') =>
  ({ apiVersion: CORE, kind: 'ControllerInstallation', metadata: { name }, spec: { registrationRef: { name: 'acl' }, seedRef: { name: 'eu1' }, ...spec } });

export const extension = (resources: object[], settings: object = {}, parts: object = {}, name = 'acl') => ({
  apiVersion: 'operator.gardener.cloud/v1alpha1',
  kind: 'Extension',
  metadata: { name },
  spec: { resources, deployment: { extension: { helm: { ociRepository: { ref: REF } }, ...settings }, ...parts } },
});

export const seed = (name: string, labels: object = {}, spec: object = {}) =>
  ({ apiVersion: CORE, kind: 'Seed', metadata: { name, labels }, spec: { provider: { type: 'aws', region: 'eu-west-1' }, ...spec } });

export const shoot = (spec: object = {}) =>
  ({ apiVersion: CORE, kind: 'Shoot', metadata: { name: 'shop', namespace: 'garden-dev' }, spec: { seedName: 'eu1', provider: { type: 'aws' }, ...spec } });

export const secret = (role: string | undefined, key: string, kind = 'Secret') =>
  ({ apiVersion: 'v1', kind, metadata: { name: 'login', namespace: 'garden', labels: role && { 'gardener.cloud/role': role } }, data: { [key]: 'eA==' } });

export const reference = (name = 'login', resourceRef: object = {}) => ({ name, resourceRef: { apiVersion: 'v1', kind: 'Secret', name: 'login', ...resourceRef } });

/** What every seed of `seed()` needs. */
export const AWS = extension(['ControlPlane', 'Infrastructure', 'Worker'].map(kind => ({ kind, type: 'aws' })), {}, {}, 'aws');

export const ACL = { kind: 'Extension', type: 'acl' };
export const EDGE = { matchLabels: { tier: 'edge' } };
