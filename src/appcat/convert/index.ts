import * as api from '..';
import {
  SecretLookup, appcat, instanceOptionsFrom, optionalSection, pointInTimeRestoreFrom, postgreSqlOptionsFrom, resourcesFrom, restoreFrom,
  serviceOptionsFrom, sizeFrom, tlsFrom,
} from './options';
import { ConvertContext, Converter } from '../../convert/converter';
import { enumMember, optional, symbolic } from '../../convert/expression';
import { listFrom, stringMapFrom, stringsFrom } from '../../convert/values';
import { section } from '../../core/l1-body';
import * as references from '../../core/references';
import { Json, at, booleanAt, listAt, mapAt, stringAt } from '../../manifest/json';
import { Kind } from '../../manifest/kind';
import { compositionOf, parameter } from '../api/claim';
import { FORGEJO, KEYCLOAK, MARIADB, MINIO, NEXTCLOUD, OBJECT_BUCKET, POSTGRESQL, REDIS } from '../api/kinds';
import { CONNECTION_SECRET_NAME } from '../api/secrets';

const SecretRef = symbolic('SecretRef', references.SecretRef);

/** A claim, taken apart for its converter. */
interface ClaimInput extends Pick<ConvertContext, 'scope' | 'id' | 'afterwards'> {
  readonly parameters?: Json;
  readonly service?: Json;
  readonly claimProps: api.ClaimProps;
  readonly secret: SecretLookup;
}

function converter(kind: Kind, convert: (input: ClaimInput) => api.Claim | undefined): Converter {
  return {
    kind,
    convert: (manifest, context) => convert({
      ...context,
      parameters: at(manifest, ...parameter()),
      service: at(manifest, ...parameter('service')),
      secret: name => name ? context.secretRef(name, stringAt(manifest, 'metadata', 'namespace')) : undefined,
      claimProps: {
        composition: compositionOf(manifest) || undefined,
        compositionUpdatePolicy: enumMember(appcat.CompositionUpdatePolicy, at(manifest, 'spec', 'compositionUpdatePolicy')),
        compositeDeletePolicy: enumMember(appcat.CompositeDeletePolicy, at(manifest, 'spec', 'compositeDeletePolicy')),
        connectionSecretName: optional(stringAt(manifest, ...CONNECTION_SECRET_NAME) ?? ''),
        useDefaults: optional(false),
      },
    }),
  };
}

function withUsers(database: api.DatabaseClaim, { service, afterwards }: ClaimInput): api.DatabaseClaim {
  const entries = listAt(service, 'access');
  const names = listFrom(entries, access => stringAt(access, 'user') || undefined) ?? [];
  names.forEach((name, index) => {
    const { database: databaseName, privileges, writeConnectionSecretToRef: secret } = mapAt(entries[index]) ?? {};
    const secretNamespace = stringAt(secret, 'namespace') || undefined;
    afterwards(database.addUser(name, optional({
      database: stringAt(databaseName),
      privileges: stringsFrom(privileges),
      secretName: optional((secretNamespace && stringAt(secret, 'name')) ?? ''),
      secretNamespace: optional(secretNamespace),
      allowNamespace: optional(false),
    })));
  });
  return database;
}

function nestedPostgreSql({ service, secret }: ClaimInput): api.PostgreSqlOptions | undefined {
  const parameters = mapAt(service, 'postgreSQLParameters');
  return parameters && postgreSqlOptionsFrom(parameters, secret);
}

const postgreSql = converter(POSTGRESQL, input => {
  const { scope, id, parameters, claimProps, secret } = input;
  const backend = enumMember(appcat.PostgreSqlBackend, claimProps.composition);
  return withUsers(new appcat.PostgreSql(scope, id, optional({
    backend: optional(backend),
    ...postgreSqlOptionsFrom(parameters, secret),
    ...claimProps,
    composition: backend ? undefined : claimProps.composition,
  })), input);
});

const mariaDb = converter(MARIADB, input => {
  const { scope, id, parameters, service, claimProps, secret } = input;
  const proxy = at(service, 'proxySQL', 'resources');
  return withUsers(new appcat.MariaDb(scope, id, optional({
    version: optional(stringAt(service, 'version')),
    ...serviceOptionsFrom(parameters, secret),
    ...tlsFrom(parameters),
    settings: stringAt(service, 'mariadbSettings'),
    serviceType: enumMember(appcat.ServiceType, at(parameters, 'network', 'serviceType')),
    storageClass: stringAt(parameters, 'storageClass'),
    proxySqlResources: optionalSection(resourcesFrom(at(proxy, 'limits'), at(proxy, 'requests'))),
    restore: restoreFrom(parameters),
    ...claimProps,
  })), input);
});

const redis = converter(REDIS, ({ scope, id, parameters, service, claimProps, secret }) => {
  const size = mapAt(parameters, 'size') ?? {};
  return new appcat.Redis(scope, id, optional({
    version: optional(stringAt(service, 'version')),
    ...serviceOptionsFrom(parameters, secret),
    size: sizeFrom(size, resourcesFrom({ cpu: size.cpuLimits, memory: size.memoryLimits }, { cpu: size.cpuRequests, memory: size.memoryRequests })),
    ...tlsFrom(parameters),
    settings: stringAt(service, 'redisSettings'),
    restore: restoreFrom(parameters),
    ...claimProps,
  }));
});

function configSource(type: Json | undefined, name: string | undefined, secret: SecretLookup): api.ConfigSource | undefined {
  if (!name) return undefined;
  if (type === 'configMap') return appcat.ConfigSource.fromConfigMap(name);
  return type === 'secret' ? appcat.ConfigSource.fromSecret(secret(name)!) : undefined;
}

function envSource(entry: Json, secret: SecretLookup): api.KeycloakEnvSource | undefined {
  const type = mapAt(entry, 'secretRef') ? 'secret' : 'configMap';
  const reference = at(entry, `${type}Ref`);
  const source = configSource(type, stringAt(reference, 'name'), secret);
  return source && { source, prefix: stringAt(entry, 'prefix'), optional: booleanAt(reference, 'optional') };
}

function customization(service: Json | undefined): api.KeycloakCustomization | undefined {
  const image = stringAt(service, 'customizationImage', 'image');
  if (!image) return undefined;
  const { name, namespace } = stringMapFrom(at(service, 'customizationImage', 'imagePullSecretRef')) ?? {};
  return {
    image,
    pullSecret: name ? SecretRef.fromName(name, namespace) : undefined,
    files: listFrom(at(service, 'customFiles'), file => {
      const { source, destination } = stringMapFrom(file) ?? {};
      return source && destination ? { source, destination } : undefined;
    }),
  };
}

const keycloak = converter(KEYCLOAK, input => {
  const { scope, id, parameters, service, claimProps, secret } = input;
  return new appcat.Keycloak(scope, id, optional({
    fqdn: stringAt(service, 'fqdn'),
    relativePath: stringAt(service, 'relativePath'),
    version: optional(stringAt(service, 'version')),
    ...serviceOptionsFrom(parameters, secret),
    ...tlsFrom(parameters),
    adminConsoleFqdn: stringAt(service, 'adminConsole', 'fqdn'),
    privateAdminConsole: booleanAt(service, 'adminConsole', 'private'),
    customConfigurationRef: stringAt(service, 'customConfigurationRef'),
    customization: customization(service),
    customMounts: listFrom(at(service, 'customMounts'), mount => configSource(at(mount, 'type'), stringAt(mount, 'name'), secret)),
    envFrom: listFrom(at(service, 'envFrom'), entry => envSource(entry, secret)),
    postgreSql: nestedPostgreSql(input),
    restore: pointInTimeRestoreFrom(parameters),
    ...claimProps,
  }));
});

const nextcloud = converter(NEXTCLOUD, input => {
  const { scope, id, parameters, service, claimProps, secret } = input;
  const collaboraHost = booleanAt(service, 'collabora', 'enabled') && stringAt(service, 'collabora', 'fqdn');
  return new appcat.Nextcloud(scope, id, {
    fqdn: stringsFrom(at(service, 'fqdn')) ?? [],
    relativePath: stringAt(service, 'relativePath'),
    version: optional(stringAt(service, 'version')),
    ...serviceOptionsFrom(parameters, secret),
    backupSkipMaintenance: booleanAt(parameters, 'backup', 'skipMaintenance'),
    collabora: collaboraHost ? { fqdn: collaboraHost, version: stringAt(service, 'collabora', 'version') } : undefined,
    postgreSql: nestedPostgreSql(input),
    existingPostgreSqlSecret: secret(stringAt(service, 'existingPGConnectionSecret')),
    useExternalPostgreSql: booleanAt(service, 'useExternalPostgreSQL'),
    restore: restoreFrom(parameters),
    ...claimProps,
  });
});

const forgejo = converter(FORGEJO, ({ scope, id, parameters, service, claimProps, secret }) => {
  const iniSection = (name: string): Record<string, string> | undefined => stringMapFrom(at(service, 'forgejoSettings', 'config', name));
  return new appcat.Forgejo(scope, id, {
    fqdn: stringsFrom(at(service, 'fqdn')) ?? [],
    version: optional(stringAt(service, 'majorVersion')),
    ...serviceOptionsFrom(parameters, secret),
    adminEmail: stringAt(service, 'adminEmail'),
    appName: stringAt(service, 'forgejoSettings', 'APP_NAME'),
    settings: section({
      actions: iniSection('actions'),
      emailIncoming: iniSection('email.incoming'),
      mailer: iniSection('mailer'),
      oauth2: iniSection('oauth2'),
      oauth2Client: iniSection('oauth2_client'),
      openid: iniSection('openid'),
      service: iniSection('service'),
      serviceExplore: iniSection('service.explore'),
    }),
    ssh: booleanAt(service, 'ssh', 'enabled'),
    ...claimProps,
  });
});

const minio = converter(MINIO, ({ scope, id, parameters, service, claimProps, secret }) => new appcat.Minio(scope, id, optional({
  mode: enumMember(appcat.MinioMode, at(service, 'mode')),
  ...instanceOptionsFrom(parameters, secret),
  storageClass: stringAt(parameters, 'storageClass'),
  restore: restoreFrom(parameters),
  ...claimProps,
})));

const objectBucket = converter(OBJECT_BUCKET, ({ scope, id, parameters, claimProps }) => new appcat.ObjectBucket(scope, id, optional({
  bucketName: stringAt(parameters, 'bucketName'),
  region: stringAt(parameters, 'region'),
  deletionPolicy: optional(enumMember(appcat.BucketDeletionPolicy, at(parameters, 'bucketDeletionPolicy'))),
  deletionProtection: booleanAt(parameters, 'security', 'deletionProtection'),
  ...claimProps,
})));

export const CONVERTERS: readonly Converter[] = [postgreSql, redis, mariaDb, keycloak, nextcloud, forgejo, minio, objectBucket];
