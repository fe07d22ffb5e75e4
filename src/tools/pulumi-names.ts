// The names and type tokens in a Pulumi stack. Users store them, and Pulumi deletes a resource whose name or type changes without an alias.
import { Kind, apiVersionOf, groupKindOf } from '../manifest/kind';
import { Manifest, ObjectIdentity, formatIdentity, identify } from '../manifest/manifest';

/** The cluster-scoped kinds that an app is likely to hold beside ours, by API group. A chart writes its namespace on them too. */
const CLUSTER_SCOPED: ReadonlyMap<string, readonly string[]> = new Map([
  ['', ['Namespace', 'Node', 'PersistentVolume']],
  ['admissionregistration.k8s.io', [
    'MutatingAdmissionPolicy', 'MutatingAdmissionPolicyBinding', 'MutatingWebhookConfiguration',
    'ValidatingAdmissionPolicy', 'ValidatingAdmissionPolicyBinding', 'ValidatingWebhookConfiguration',
  ]],
  ['apiextensions.k8s.io', ['CustomResourceDefinition']],
  ['apiregistration.k8s.io', ['APIService']],
  ['certificates.k8s.io', ['CertificateSigningRequest', 'ClusterTrustBundle']],
  ['core.gardener.cloud', ['CloudProfile', 'Project', 'Seed']],
  ['flowcontrol.apiserver.k8s.io', ['FlowSchema', 'PriorityLevelConfiguration']],
  ['networking.k8s.io', ['IngressClass', 'IPAddress', 'ServiceCIDR']],
  ['node.k8s.io', ['RuntimeClass']],
  ['project.openshift.io', ['Project']],
  ['rbac.authorization.k8s.io', ['ClusterRole', 'ClusterRoleBinding']],
  ['resource.k8s.io', ['DeviceClass', 'ResourceSlice']],
  ['scheduling.k8s.io', ['PriorityClass']],
  ['security.openshift.io', ['SecurityContextConstraints']],
  ['storage.k8s.io', ['CSIDriver', 'CSINode', 'StorageClass', 'VolumeAttachment', 'VolumeAttributesClass']],
]);

/** The provider applies a resource whose type has this suffix as a patch, which works whether or not the object exists. */
export const PATCH = 'Patch';

/** An object's identity, without the namespace that a chart writes on a cluster-scoped kind. */
export function scopedIdentityOf(manifest: Manifest, kind: Kind | undefined): ObjectIdentity {
  return identify(manifest, kind?.namespaced ?? !CLUSTER_SCOPED.get(groupKindOf(manifest).group)?.includes(manifest.kind));
}

export function logicalNameOf(identity: ObjectIdentity): string {
  return formatIdentity({ ...identity, kind: [identity.kind, ...identity.apiVersion.split('/').slice(0, -1)].join('.') });
}

export function typeOf({ apiVersion, kind }: Pick<Manifest, 'apiVersion' | 'kind'>): string {
  return `kubernetes:${apiVersion.includes('/') ? '' : 'core/'}${apiVersion}:${kind}`;
}

/** The type tokens of all served versions of a kind. */
export function typesOf(kind: Kind): string[] {
  return kind.versions.map(version => typeOf({ apiVersion: apiVersionOf(kind, version), kind: kind.kind }));
}
