import * as api from '..';
import { enumMember, optional, symbolic } from '../../convert/expression';
import { Duration, listFrom, sizeFromQuantity, stringMapFrom, stringsFrom } from '../../convert/values';
import { section } from '../../core/l1-body';
import { SecretKeyRef, SecretRef } from '../../core/references';
import { Json, at, booleanAt, mapAt, numberAt, stringAt } from '../../manifest/json';

// The reverse of parameters.ts: the shared vocabulary, read from a claim's `spec.parameters`.

export const appcat = symbolic('appcat', api);

/** A reference to the Secret of this name beside the claim. */
export type SecretLookup = (name: string | undefined) => SecretRef | undefined;

/** A section that is left out of the program if none of its fields is needed. */
export function optionalSection<T extends object>(fields: T): T | undefined {
  return optional(section(fields));
}

/** `Size` writes `1024Mi` as `1Gi`. Such a size needs the escape hatch, so the props for sizes are optional. */
export function resourcesFrom(limits: Json | undefined, requests: Json | undefined): api.ComputeResources {
  return {
    cpu: stringAt(limits, 'cpu'),
    memory: optional(sizeFromQuantity(stringAt(limits, 'memory'))),
    cpuRequest: stringAt(requests, 'cpu'),
    memoryRequest: optional(sizeFromQuantity(stringAt(requests, 'memory'))),
  };
}

export function sizeFrom(
  size: Json | undefined,
  resources: api.ComputeResources = resourcesFrom(size, at(size, 'requests')),
): api.InstanceSize | undefined {
  return optionalSection({ plan: stringAt(size, 'plan'), disk: optional(sizeFromQuantity(stringAt(size, 'disk'))), ...resources });
}

function secretKeyFrom(reference: Json | undefined): SecretKeyRef | undefined {
  const name = stringAt(reference, 'name');
  const key = stringAt(reference, 'key');
  return name && key ? { name, key } : undefined;
}

function unmanagedBucketFrom(given: Json | undefined): api.UnmanagedBucket | undefined {
  const [bucket, endpoint, region] = ['bucket', 'endpoint', 'region'].map(field => stringAt(given, field));
  const [accessKey, secretKey] = ['accessKey', 'secretKey'].map(field => secretKeyFrom(at(given, field)));
  return bucket && endpoint && region && accessKey && secretKey ? { bucket, endpoint, region, accessKey, secretKey } : undefined;
}

function backupFrom(backup: Json | undefined, retention: Json | undefined): api.BackupOptions | undefined {
  return section({
    enabled: booleanAt(backup, 'enabled'),
    schedule: stringAt(backup, 'schedule'),
    keepLast: numberAt(retention, 'keepLast'),
    keepHourly: numberAt(retention, 'keepHourly'),
    keepDaily: numberAt(retention, 'keepDaily'),
    keepWeekly: numberAt(retention, 'keepWeekly'),
    keepMonthly: numberAt(retention, 'keepMonthly'),
    keepYearly: numberAt(retention, 'keepYearly'),
    unmanagedBucket: unmanagedBucketFrom(at(backup, 'unmanagedBucket')),
  });
}

export function restoreFrom(parameters: Json | undefined): api.RestoreOptions | undefined {
  const claimName = stringAt(parameters, 'restore', 'claimName');
  return claimName ? { claimName, backupName: stringAt(parameters, 'restore', 'backupName') } : undefined;
}

export function pointInTimeRestoreFrom(parameters: Json | undefined): api.PointInTimeRestoreOptions | undefined {
  const restore = restoreFrom(parameters);
  const given = at(parameters, 'restore');
  return restore && { ...restore, claimType: stringAt(given, 'claimType'), recoveryTimeStamp: stringAt(given, 'recoveryTimeStamp') };
}

export function tlsFrom(parameters: Json | undefined): Pick<api.RedisProps, 'tls' | 'tlsAuthClients'> {
  return { tls: booleanAt(parameters, 'tls', 'enabled'), tlsAuthClients: booleanAt(parameters, 'tls', 'authClients') };
}

export function instanceOptionsFrom(parameters: Json | undefined, secret: SecretLookup): api.InstanceOptions {
  const { size, backup, maintenance, monitoring, security } = mapAt(parameters) ?? {};
  return {
    instances: optional(numberAt(parameters, 'instances')),
    size: sizeFrom(size),
    backup: backupFrom(backup, at(backup, 'retention')),
    maintenance: section({
      dayOfWeek: enumMember(appcat.DayOfWeek, at(maintenance, 'dayOfWeek')),
      timeOfDay: stringAt(maintenance, 'timeOfDay'),
      pinImageTag: stringAt(maintenance, 'pinImageTag'),
      disableAppcatRelease: booleanAt(maintenance, 'disableAppcatRelease'),
    }),
    monitoring: section({
      email: stringAt(monitoring, 'email'),
      alertmanagerConfigRef: stringAt(monitoring, 'alertmanagerConfigRef'),
      alertmanagerConfigTemplate: mapAt(monitoring, 'alertmanagerConfigTemplate'),
      alertmanagerConfigSecret: secret(stringAt(monitoring, 'alertmanagerConfigSecretRef')),
    }),
    deletionProtection: booleanAt(security, 'deletionProtection'),
    allowedNamespaces: optional(stringsFrom(at(security, 'allowedNamespaces'))),
    allowAllNamespaces: booleanAt(security, 'allowAllNamespaces'),
    allowedGroups: stringsFrom(at(security, 'allowedGroups')),
    allowedUsers: stringsFrom(at(security, 'allowedUsers')),
  };
}

export function serviceOptionsFrom(parameters: Json | undefined, secret: SecretLookup): api.ServiceOptions {
  return {
    serviceLevel: enumMember(appcat.ServiceLevel, at(parameters, 'service', 'serviceLevel')),
    ...instanceOptionsFrom(parameters, secret),
    nodeSelector: stringMapFrom(at(parameters, 'scheduling', 'nodeSelector')),
    additionalResourcesConfigMap: stringAt(parameters, 'additionalResources', 'configMapRef'),
  };
}

function extensionFrom(extension: Json): api.PostgreSqlExtension | undefined {
  const name = stringAt(extension, 'name');
  return name === undefined ? undefined : {
    name,
    image: stringAt(extension, 'image'),
    imagePullPolicy: stringAt(extension, 'imagePullPolicy'),
    extensionControlPath: stringsFrom(at(extension, 'extension_control_path')),
    dynamicLibraryPath: stringsFrom(at(extension, 'dynamic_library_path')),
    ldLibraryPath: stringsFrom(at(extension, 'ld_library_path')),
  };
}

export function postgreSqlOptionsFrom(parameters: Json | undefined, secret: SecretLookup): api.PostgreSqlOptions {
  const { service, backup } = mapAt(parameters) ?? {};
  const unpooled = booleanAt(service, 'disablePgBouncer');
  const retainedDays = numberAt(backup, 'deletionRetention') ?? -1;
  return {
    version: optional(stringAt(service, 'majorVersion')),
    ...serviceOptionsFrom(parameters, secret),
    backup: backupFrom(backup, { keepDaily: at(backup, 'retention') }),
    backupDeletionProtection: booleanAt(backup, 'deletionProtection'),
    backupDeletionRetention: retainedDays >= 0 ? Duration.days(retainedDays) : undefined,
    restore: pointInTimeRestoreFrom(parameters),
    settings: optional(stringMapFrom(at(service, 'pgSettings'))),
    extensions: listFrom(at(service, 'extensions'), extensionFrom),
    tls: booleanAt(service, 'tls', 'enabled'),
    encryption: booleanAt(parameters, 'encryption', 'enabled'),
    serviceType: enumMember(appcat.ServiceType, at(parameters, 'network', 'serviceType')),
    replicationMode: enumMember(appcat.ReplicationMode, at(parameters, 'replication', 'mode')),
    updateStrategy: enumMember(appcat.UpdateStrategy, at(parameters, 'updateStrategy', 'type')),
    vacuumEnabled: booleanAt(service, 'vacuumEnabled'),
    repackEnabled: booleanAt(service, 'repackEnabled'),
    pgBouncer: section({
      enabled: unpooled === undefined ? undefined : !unpooled,
      settings: mapAt(service, 'pgBouncerSettings', 'pgbouncer'),
      databases: mapAt(service, 'pgBouncerSettings', 'databases'),
      users: mapAt(service, 'pgBouncerSettings', 'users'),
    }),
    enableEnvoy: booleanAt(service, 'enableEnvoy'),
    dedicatedPatroniResources: booleanAt(service, 'dedicatedPatroniResources'),
  };
}
