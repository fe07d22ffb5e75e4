// Small valid objects, for tests of everything but the families themselves.

export function configMap(name: string, data: any = {}, metadata: any = {}): any {
  return { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name, ...metadata }, data };
}

/** The CRD of a cluster-scoped kind that takes any fields. */
export function freeFormCrd(group: string, kind: string, version: string): any {
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${kind.toLowerCase()}s.${group}` },
    spec: {
      group,
      scope: 'Cluster',
      names: { kind, plural: `${kind.toLowerCase()}s` },
      versions: [{ name: version, served: true, storage: true, schema: { openAPIV3Schema: { 'type': 'object', 'x-kubernetes-preserve-unknown-fields': true } } }],
    },
  };
}

/** The singleton of an OpenShift operator. */
export function scheduler(spec: any = {}, metadata: any = {}): any {
  return { apiVersion: 'operator.openshift.io/v1', kind: 'KubeScheduler', metadata: { name: 'cluster', ...metadata }, spec: { managementState: 'Managed', ...spec } };
}

/** An AppCat claim, which is protected from deletion unless its parameters say otherwise. */
export function redis(name: string, parameters: any = {}): any {
  return {
    apiVersion: 'vshn.appcat.vshn.io/v1',
    kind: 'VSHNRedis',
    metadata: { name, namespace: 'shop' },
    spec: { parameters, writeConnectionSecretToRef: { name: `${name}-credentials` } },
  };
}

/** A manifest as a cluster hands it back, after `kubectl apply` of `applied` or, if that is null, after a plain create. */
export function exported(manifest: any, applied: any = manifest): any {
  const record = applied && { 'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(applied) };
  const annotations = { ...manifest.metadata.annotations, ...record };
  const server = { uid: '0b0e4a52-6d1c-4a43-9c55-0d5a1c1e7f10', resourceVersion: '42', generation: 1, creationTimestamp: '2024-05-01T10:00:00Z' };
  return { ...manifest, metadata: { ...manifest.metadata, ...server, annotations } };
}
