// The controller decodes env, mounts and volumes into the Go types of k8s.io/api core/v1 and encodes them again.
// That drops unknown fields and zero values, and refuses a value of the wrong type.
import { FieldPath } from '../../manifest/field-path';
import { Json, JsonMap, isMap, setKey } from '../../manifest/json';
import { parseQuantity } from '../../manifest/quantity';

/** A value that Go cannot decode. */
export class WrongType extends Error {
  public path: FieldPath = [];

  constructor(public readonly expected: string) {
    super(`must be ${expected}`);
  }
}

/** Decodes and encodes one value. Undefined is a field that is left out. */
type GoType = (value: Json | undefined) => Json | undefined;

function below(step: string | number, type: GoType, value: Json | undefined): Json | undefined {
  try {
    return type(value);
  } catch (error) {
    if (error instanceof WrongType) error.path = [step, ...error.path];
    throw error;
  }
}

/** A type whose absence or null is left out, and whose zero value is kept. */
function pointer<T extends Json>(expected: string, is: (value: Json) => value is T, convert: (value: T) => Json = value => value): GoType {
  return value => {
    if (value === undefined || value === null) return undefined;
    if (!is(value)) throw new WrongType(expected);
    return convert(value);
  };
}

function omitEmpty(type: GoType): GoType {
  return value => {
    const result = type(value);
    return !result || (typeof result === 'object' && Object.keys(result).length === 0) ? undefined : result;
  };
}

function always(type: GoType, zero: Json): GoType {
  return value => type(value ?? zero) ?? null;
}

function listOf(item: GoType): GoType {
  return pointer('a list', value => Array.isArray(value), items => items.map((value, index) => below(index, item, value) ?? null));
}

function mapOf(item: GoType): GoType {
  return pointer('a map', isMap, map => {
    const result: JsonMap = {};
    for (const key in map) {
      if (map[key] !== undefined) setKey(result, key, below(key, item, map[key]));
    }
    return result;
  });
}

/** Go matches field names in any case. */
function struct(fields: Record<string, GoType>): GoType {
  const byLowerCase = new Map(Object.keys(fields).map(name => [name.toLowerCase(), name]));
  const alwaysWritten = Object.keys(fields).filter(name => fields[name](undefined) !== undefined);
  return pointer('a map', isMap, map => {
    const result: JsonMap = {};
    for (const key in map) {
      const name = byLowerCase.get(key.toLowerCase());
      const value = name && below(key, fields[name], map[key]);
      if (name && value !== undefined) result[name] = value;
    }
    for (const name of alwaysWritten) result[name] ??= fields[name](undefined);
    return result;
  });
}

const structs = (fields: Record<string, GoType>): GoType => listOf(always(struct(fields), {}));

const stringPointer = pointer('a string', value => typeof value === 'string');
const boolPointer = pointer('true or false', value => typeof value === 'boolean');
const intPointer = pointer('a whole number', (value): value is number => Number.isInteger(value));
const quantityPointer = pointer('a quantity', (value): value is string | number => Number.isFinite(parseQuantity(value)), canonicalQuantity);
const [string, bool, int] = [stringPointer, boolPointer, intPointer].map(omitEmpty);
const required = always(stringPointer, '');
const strings = omitEmpty(listOf(required));
const stringMap = omitEmpty(mapOf(required));
const quantities = omitEmpty(mapOf(always(quantityPointer, 0)));

const secretRef = struct({ name: string });
const keyRef = struct({ name: string, key: required, optional: boolPointer });
const fieldRef = struct({ apiVersion: string, fieldPath: required });
const resourceFieldRef = struct({ containerName: string, resource: required, divisor: always(quantityPointer, 0) });
const keyItems = omitEmpty(structs({ key: required, path: required, mode: intPointer }));
const fieldItems = omitEmpty(structs({ path: required, fieldRef, resourceFieldRef, mode: intPointer }));
const keyProjection = { name: string, items: keyItems, optional: boolPointer };
const disk = { fsType: string, readOnly: bool };
const monitors = always(listOf(required), null);
const dataSource = { apiGroup: always(stringPointer, null), kind: required, name: required };
const selector = struct({ matchLabels: stringMap, matchExpressions: omitEmpty(structs({ key: required, operator: required, values: strings })) });

const claimTemplate = struct({
  metadata: always(struct({ name: string, namespace: string, labels: stringMap, annotations: stringMap }), {}),
  spec: always(struct({
    accessModes: strings,
    selector,
    resources: always(struct({ limits: quantities, requests: quantities }), {}),
    volumeName: string,
    storageClassName: stringPointer,
    volumeMode: stringPointer,
    dataSource: struct(dataSource),
    dataSourceRef: struct({ ...dataSource, namespace: stringPointer }),
    volumeAttributesClassName: stringPointer,
  }), {}),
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
  name: required,
  annotations: always(mapOf(required), {}),
  env: always(structs({
    name: required,
    value: string,
    valueFrom: struct({
      fieldRef,
      resourceFieldRef,
      configMapKeyRef: keyRef,
      secretKeyRef: keyRef,
      fileKeyRef: struct({ volumeName: required, path: required, key: required, optional: boolPointer }),
    }),
  }), []),
  volumeMounts: always(structs({
    name: required,
    readOnly: bool,
    recursiveReadOnly: stringPointer,
    mountPath: required,
    subPath: string,
    mountPropagation: stringPointer,
    subPathExpr: string,
  }), []),
  volumes: always(structs({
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
    emptyDir: struct({ medium: string, sizeLimit: quantityPointer }),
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
      lun: always(intPointer, 0),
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
    projected: struct({ defaultMode: intPointer, sources: always(projectionSources, null) }),
    quobyte: struct({ registry: required, volume: required, readOnly: bool, user: string, group: string, tenant: string }),
    rbd: struct({ ...disk, monitors, image: required, pool: string, user: string, keyring: string, secretRef }),
    scaleIO: struct({
      ...disk,
      gateway: required,
      system: required,
      secretRef: always(secretRef, null),
      sslEnabled: bool,
      protectionDomain: string,
      storagePool: string,
      storageMode: string,
      volumeName: string,
    }),
    secret: struct({ secretName: string, items: keyItems, defaultMode: intPointer, optional: boolPointer }),
    storageos: struct({ ...disk, volumeName: string, volumeNamespace: string, secretRef }),
    vsphereVolume: struct({ volumePath: required, fsType: string, storagePolicyName: string, storagePolicyID: string }),
  }), []),
};

const BINARY_SUFFIXES = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];
const DECIMAL_SUFFIXES = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];

/** A quantity as Kubernetes writes it: in its own notation, with the largest suffix that leaves a whole number. */
function canonicalQuantity(quantity: string | number): string {
  const text = String(quantity);
  let amount = parseQuantity(quantity)!;
  if (amount === 0) return '0';
  if (text.endsWith('i') && Number.isInteger(amount) && Math.abs(amount) >= 1024) {
    let unit = 0;
    for (; amount % 1024 === 0 && unit < BINARY_SUFFIXES.length - 1; unit++) amount /= 1024;
    return `${amount}${BINARY_SUFFIXES[unit]}`;
  }

  const [, whole, fraction = '', power] = /^(-?\d)(?:\.(\d+))?e(.+)$/.exec(amount.toExponential())!;
  const lastDigit = Number(power) - fraction.length;
  const exponent = Math.max(Math.floor(lastDigit / 3) * 3, -9);
  const digits = lastDigit < exponent ? Math.sign(amount) * Math.ceil(Math.abs(amount) * 1e9) : whole + fraction + '0'.repeat(lastDigit - exponent);
  const suffix = /[eE][+-]?\d/.test(text) && exponent !== 0 ? undefined : DECIMAL_SUFFIXES[exponent / 3 + 3];
  return `${digits}${suffix ?? `e${exponent}`}`;
}
