// The fields that a claim's schema has and that the composition functions of AppCat v4.187.0 never read.
import { CLOUD_NATIVE_PG, INSTANCES, NESTED_POSTGRESQL, STACKGRES, compositionOf, parameter } from './claim';
import { FORGEJO, KEYCLOAK, MARIADB, MINIO, NEXTCLOUD, OBJECT_BUCKET, POSTGRESQL } from './kinds';
import { FieldPath } from '../../manifest/field-path';
import { Json, at, isMap, jsonEqual, listAt, stringAt } from '../../manifest/json';
import { Manifest } from '../../manifest/manifest';

export interface UnreadField {
  /** The path below `spec.parameters`, with dots. A `*` stands for each item of a list. */
  readonly field: string;
  /** What happens, whatever the field says. */
  readonly instead: string;
  /** The values that draw no finding: the schema's default, which every export holds, and any that describes what happens anyway. */
  readonly harmless?: (value: Json, claim: Manifest) => boolean;
  /** The fix, if there is a better one than removing the field. */
  readonly hint?: string;
}

function is(...values: Json[]): UnreadField['harmless'] {
  return value => values.some(other => jsonEqual(value, other));
}

function below(parent: string, fields: readonly UnreadField[]): UnreadField[] {
  return fields.map(unread => ({ ...unread, field: `${parent}.${unread.field}` }));
}

function each(fields: readonly string[], unread: Omit<UnreadField, 'field'>): UnreadField[] {
  return fields.map(field => ({ ...unread, field }));
}

const NESTED = NESTED_POSTGRESQL.slice(parameter().length).join('.');
const NO_POOL = 'clients connect straight to the server';
const NO_BACKUPS = 'AppCat takes no backups of a MinIO';

const NODE_SELECTOR: UnreadField = { field: 'scheduling.nodeSelector', instead: 'the instances run on any node' };
const RESTORE: UnreadField = { field: 'restore', instead: 'the service starts empty', hint: 'remove it, and copy the data in yourself or ask the provider to' };
const IP_FILTER: UnreadField = {
  field: 'network.ipFilter',
  instead: 'no source address is filtered',
  harmless: is(['0.0.0.0/0']),
  hint: 'remove it, and keep the service type ClusterIP unless every address may connect',
};
const TCP_GATEWAY: UnreadField = {
  field: 'network.serviceType',
  instead: 'it gets no route through the TCP gateway',
  harmless: value => value !== 'TCPGateway',
  hint: 'use "LoadBalancer" or "ClusterIP"',
};

const ON_ANY_POSTGRESQL: readonly UnreadField[] = [
  { field: 'backup.deletionProtection', instead: 'the backups are deleted with the claim', harmless: is(true) },
  { field: 'backup.deletionRetention', instead: 'the backups are deleted with the claim', harmless: is(7) },
  IP_FILTER,
];

const ON_NESTED_POSTGRESQL = below(NESTED, [
  ...ON_ANY_POSTGRESQL,
  {
    field: 'instances',
    instead: 'the database runs as many instances as the service',
    harmless: (value, claim) => value === 1 || value === at(claim, ...INSTANCES),
    hint: 'set the service\'s own instances',
  },
  { field: 'maintenance.timeOfDay', instead: 'the database is maintained 20 minutes after the service', hint: 'set the service\'s own maintenance window' },
]);

const BY_KIND: Readonly<Record<string, readonly UnreadField[] | undefined>> = {
  [POSTGRESQL.kind]: ON_ANY_POSTGRESQL,
  [MARIADB.kind]: [RESTORE, IP_FILTER, TCP_GATEWAY, { field: 'tls.authClients', instead: 'no client certificate is demanded', harmless: is(true) }],
  [KEYCLOAK.kind]: [
    ...ON_NESTED_POSTGRESQL,
    { field: 'tls.enabled', instead: 'it serves both HTTP and HTTPS', harmless: is(true) },
    { field: 'tls.authClients', instead: 'no client certificate is demanded', harmless: is(true) },
    { field: 'restore.claimType', instead: 'the source is always a Keycloak', harmless: value => /^xvshnkeycloaks?$/i.test(String(value)) },
    ...each(['backup.enabled', 'backup.unmanagedBucket'], {
      instead: 'only its database is backed up, by the database\'s own settings',
      harmless: is(true),
      hint: `set it below ${NESTED}`,
    }),
    ...each(['keepLast', 'keepHourly', 'keepWeekly', 'keepMonthly', 'keepYearly'].map(count => `backup.retention.${count}`), {
      instead: 'its database keeps daily backups only',
      harmless: is(0),
    }),
    {
      field: 'service.customizationImage.imagePullSecretRef.namespace',
      instead: 'the Secret is read from the claim\'s namespace',
      harmless: (value, claim) => value === (stringAt(claim, 'metadata', 'namespace') || value),
      hint: 'put the Secret beside the claim',
    },
  ],
  [NEXTCLOUD.kind]: [...ON_NESTED_POSTGRESQL, RESTORE, { field: 'service.relativePath', instead: 'it answers at the root of its hosts', harmless: is('/') }],
  [FORGEJO.kind]: [NODE_SELECTOR, { field: 'monitoring', instead: 'no alert is sent to you' }],
  [MINIO.kind]: [
    RESTORE,
    ...each(['backup.schedule', 'backup.unmanagedBucket'], { instead: NO_BACKUPS }),
    { field: 'backup.retention', instead: NO_BACKUPS, harmless: is({ keepDaily: 6 }) },
  ],
  [OBJECT_BUCKET.kind]: each(['allowAllNamespaces', 'allowedNamespaces', 'allowedGroups', 'allowedUsers'].map(name => `security.${name}`), {
    instead: 'whoever has the access key can use the bucket',
    harmless: is(false),
  }),
};

const BY_BACKEND = new Map<string, { readonly name: string; readonly fields: readonly UnreadField[] }>([
  [CLOUD_NATIVE_PG, {
    name: 'CloudNativePG',
    fields: [
      { field: 'service.pgBouncerSettings', instead: NO_POOL },
      { field: 'service.disablePgBouncer', instead: NO_POOL, harmless: is(false) },
      { field: 'service.enableEnvoy', instead: 'there is no Envoy sidecar', harmless: is(false) },
      { field: 'service.dedicatedPatroniResources', instead: 'the server has all of the size', harmless: is(false) },
      { field: 'service.repackEnabled', instead: 'maintenance never runs pg_repack', harmless: is(true) },
      { field: 'service.tls.enabled', instead: 'the server offers TLS', harmless: is(true) },
      { field: 'service.access.*.privileges', instead: 'the first user of a database owns it, and the others get nothing', hint: 'remove it, and grant privileges in SQL' },
      {
        field: 'service.extensions.*',
        instead: 'an extension without an image is not installed',
        harmless: extension => Boolean(stringAt(extension, 'image')),
        hint: 'give it an image, or remove it if the server comes with it and CREATE EXTENSION is enough',
      },
      { field: 'replication.mode', instead: 'replication is asynchronous, and a failover can lose commits', harmless: is('async') },
      { field: 'updateStrategy.type', instead: 'a change that needs a restart restarts the server at once', harmless: is('Immediate') },
      { field: 'backup.retention', instead: 'backups are kept for 6 days', harmless: is(6) },
      { field: 'restore.backupName', instead: 'it recovers to the latest state', hint: 'remove it, and pick a moment with recoveryTimeStamp' },
      NODE_SELECTOR,
    ],
  }],
  [STACKGRES, {
    name: 'StackGres',
    fields: [
      TCP_GATEWAY,
      ...below('service.extensions.*', each(['extension_control_path', 'dynamic_library_path', 'ld_library_path'], { instead: 'it installs an extension by its name' })),
    ],
  }],
]);

export interface UnreadValue extends UnreadField {
  readonly path: FieldPath;
  /** The kind or the backend that ignores the field. */
  readonly ignoredBy: string;
}

/** The fields that a claim sets in vain. A PostgreSQL whose backend is unknown has only those that both backends ignore. */
export function unreadValuesOf(claim: Manifest): UnreadValue[] {
  const backend = claim.kind === POSTGRESQL.kind ? BY_BACKEND.get(compositionOf(claim)) : undefined;
  return [{ name: `a ${claim.kind}`, fields: BY_KIND[claim.kind] ?? [] }, ...backend ? [backend] : []]
    .flatMap(({ name, fields }) => fields.flatMap(unread => pathsOf(claim, unread.field).flatMap(path => {
      const value = at(claim, ...path);
      return isStated(value) && !unread.harmless?.(value, claim) ? [{ ...unread, path, ignoredBy: name }] : [];
    })));
}

function pathsOf(claim: Manifest, field: string): FieldPath[] {
  return field.split('.').reduce<FieldPath[]>(
    (paths, key) => paths.flatMap(path => (key === '*' ? [...listAt(claim, ...path).keys()] : [key]).map(step => [...path, step])),
    [parameter()],
  );
}

function isStated(value: Json | undefined): value is Json {
  if (isMap(value) || Array.isArray(value)) return Object.values(value).some(isStated);
  return (value ?? '') !== '';
}
