// The controller decodes env, mounts and volumes into the Go types of k8s.io/api core/v1 and encodes them again.
// That drops unknown fields and zero values, and refuses a value of the wrong type.
import { SchemaNode } from '../../validation/schema/node';

type Fields = Record<string, SchemaNode & { readonly always?: true }>;

/** A field that Go writes even when it is empty. */
const always = (node: SchemaNode): Fields[string] => ({ ...node, always: true });
const pointer = (node: SchemaNode): SchemaNode => ({ ...node, nullable: true });
const mapOf = (values: SchemaNode): SchemaNode => ({ type: 'object', additionalProperties: values });
const struct = (properties: Fields): SchemaNode => ({ type: 'object', properties, required: Object.keys(properties).filter(name => properties[name].always) });
const structs = (fields: Fields): SchemaNode => ({ type: 'array', items: struct(fields) });

const string: SchemaNode = { type: 'string' };
const bool: SchemaNode = { type: 'boolean' };
const int: SchemaNode = { type: 'integer' };
const quantity: SchemaNode = { format: 'quantity' };
const strings: SchemaNode = { type: 'array', items: string };
const [stringPointer, boolPointer, intPointer] = [string, bool, int].map(pointer);
const required = always(string);
const stringMap = mapOf(string);
const quantities = mapOf(quantity);

const secretRef = struct({ name: string });
const keyRef = struct({ name: string, key: required, optional: boolPointer });
const fieldRef = struct({ apiVersion: string, fieldPath: required });
const resourceFieldRef = struct({ containerName: string, resource: required, divisor: always(quantity) });
const keyItems = structs({ key: required, path: required, mode: intPointer });
const fieldItems = structs({ path: required, fieldRef, resourceFieldRef, mode: intPointer });
const keyProjection = { name: string, items: keyItems, optional: boolPointer };
const disk = { fsType: string, readOnly: bool };
const monitors = always(strings);
const dataSource = { apiGroup: always(stringPointer), kind: required, name: required };
const selector = struct({ matchLabels: stringMap, matchExpressions: structs({ key: required, operator: required, values: strings }) });

const claimTemplate = struct({
  metadata: always(struct({ name: string, namespace: string, labels: stringMap, annotations: stringMap })),
  spec: always(struct({
    accessModes: strings,
    selector,
    resources: always(struct({ limits: quantities, requests: quantities })),
    volumeName: string,
    storageClassName: stringPointer,
    volumeMode: stringPointer,
    dataSource: struct(dataSource),
    dataSourceRef: struct({ ...dataSource, namespace: stringPointer }),
    volumeAttributesClassName: stringPointer,
  })),
});

const projectionSources = structs({
  secret: struct(keyProjection),
  configMap: struct(keyProjection),
  downwardAPI: struct({ items: fieldItems }),
  serviceAccountToken: struct({ audience: string, expirationSeconds: intPointer, path: required }),
  clusterTrustBundle: struct({ name: stringPointer, signerName: stringPointer, labelSelector: selector, optional: boolPointer, path: required }),
  podCertificate: struct({
    signerName: string,
    keyType: string,
    maxExpirationSeconds: intPointer,
    credentialBundlePath: string,
    keyPath: string,
    certificateChainPath: string,
    userAnnotations: stringMap,
  }),
});

export const GO_TYPES = {
  name: string,
  annotations: stringMap,
  env: structs({
    name: required,
    value: string,
    valueFrom: struct({
      fieldRef,
      resourceFieldRef,
      configMapKeyRef: keyRef,
      secretKeyRef: keyRef,
      fileKeyRef: struct({ volumeName: required, path: required, key: required, optional: boolPointer }),
    }),
  }),
  volumeMounts: structs({
    name: required,
    readOnly: bool,
    recursiveReadOnly: stringPointer,
    mountPath: required,
    subPath: string,
    mountPropagation: stringPointer,
    subPathExpr: string,
  }),
  volumes: structs({
    name: required,
    awsElasticBlockStore: struct({ ...disk, volumeID: required, partition: int }),
    azureDisk: struct({
      diskName: required, diskURI: required, cachingMode: stringPointer, fsType: stringPointer, readOnly: boolPointer, kind: stringPointer,
    }),
    azureFile: struct({ secretName: required, shareName: required, readOnly: bool }),
    cephfs: struct({ monitors, path: string, user: string, secretFile: string, secretRef, readOnly: bool }),
    cinder: struct({ ...disk, volumeID: required, secretRef }),
    configMap: struct({ ...keyProjection, defaultMode: intPointer }),
    csi: struct({ driver: required, readOnly: boolPointer, fsType: stringPointer, volumeAttributes: stringMap, nodePublishSecretRef: secretRef }),
    downwardAPI: struct({ items: fieldItems, defaultMode: intPointer }),
    emptyDir: struct({ medium: string, sizeLimit: quantity }),
    ephemeral: struct({ volumeClaimTemplate: claimTemplate }),
    fc: struct({ ...disk, targetWWNs: strings, lun: intPointer, wwids: strings }),
    flexVolume: struct({ ...disk, driver: required, secretRef, options: stringMap }),
    flocker: struct({ datasetName: string, datasetUUID: string }),
    gcePersistentDisk: struct({ ...disk, pdName: required, partition: int }),
    gitRepo: struct({ repository: required, revision: string, directory: string }),
    glusterfs: struct({ endpoints: required, path: required, readOnly: bool }),
    hostPath: struct({ path: required, type: stringPointer }),
    image: struct({ reference: string, pullPolicy: string }),
    iscsi: struct({
      ...disk,
      targetPortal: required,
      iqn: required,
      lun: always(int),
      iscsiInterface: string,
      portals: strings,
      chapAuthDiscovery: bool,
      chapAuthSession: bool,
      secretRef,
      initiatorName: stringPointer,
    }),
    nfs: struct({ server: required, path: required, readOnly: bool }),
    persistentVolumeClaim: struct({ claimName: required, readOnly: bool }),
    photonPersistentDisk: struct({ pdID: required, fsType: string }),
    portworxVolume: struct({ ...disk, volumeID: required }),
    projected: struct({ defaultMode: intPointer, sources: always(projectionSources) }),
    quobyte: struct({ registry: required, volume: required, readOnly: bool, user: string, group: string, tenant: string }),
    rbd: struct({ ...disk, monitors, image: required, pool: string, user: string, keyring: string, secretRef }),
    scaleIO: struct({
      ...disk,
      gateway: required,
      system: required,
      secretRef: always(pointer(secretRef)),
      sslEnabled: bool,
      protectionDomain: string,
      storagePool: string,
      storageMode: string,
      volumeName: string,
    }),
    secret: struct({ secretName: string, items: keyItems, defaultMode: intPointer, optional: boolPointer }),
    storageos: struct({ ...disk, volumeName: string, volumeNamespace: string, secretRef }),
    vsphereVolume: struct({ volumePath: required, fsType: string, storagePolicyName: string, storagePolicyID: string }),
  }),
};
