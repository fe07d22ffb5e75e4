import { INSTANCES, parameter } from './claim';
import { FORGEJO, KEYCLOAK, MARIADB, MINIO, NEXTCLOUD, OBJECT_BUCKET, POSTGRESQL, REDIS } from './kinds';
import { FieldPath } from '../../manifest/field-path';
import { at, booleanAt, listAt, numberAt, stringAt } from '../../manifest/json';
import { Manifest } from '../../manifest/manifest';
import { YieldedSecret } from '../../manifest/secret';

// The keys of each connection Secret by what they hold, from vshn/appcat pkg/comp-functions/functions.

const CA = { caCertificate: 'ca.crt' };
const KEY_PAIR = { certificate: 'tls.crt', privateKey: 'tls.key' };
const ACCESS_KEY = { accessKeyId: 'AWS_ACCESS_KEY_ID', secretAccessKey: 'AWS_SECRET_ACCESS_KEY' };
const ACCESS_KEY_FILES = { username: ACCESS_KEY.accessKeyId, password: ACCESS_KEY.secretAccessKey };

export const POSTGRESQL_KEYS = {
  host: 'POSTGRESQL_HOST',
  port: 'POSTGRESQL_PORT',
  username: 'POSTGRESQL_USER',
  password: 'POSTGRESQL_PASSWORD',
  database: 'POSTGRESQL_DB',
  uri: 'POSTGRESQL_URL',
  ...CA,
};
export const REDIS_KEYS = { host: 'REDIS_HOST', port: 'REDIS_PORT', username: 'REDIS_USERNAME', password: 'REDIS_PASSWORD', uri: 'REDIS_URL', ...CA, ...KEY_PAIR };
export const MARIADB_KEYS = { host: 'MARIADB_HOST', port: 'MARIADB_PORT', username: 'MARIADB_USERNAME', password: 'MARIADB_PASSWORD', uri: 'MARIADB_URL', ...CA };
export const MARIADB_USER_KEYS = { ...MARIADB_KEYS, database: 'MARIADB_DB' };
export const KEYCLOAK_KEYS = { host: 'KEYCLOAK_HOST', username: 'KEYCLOAK_USERNAME', password: 'KEYCLOAK_PASSWORD' };
export const NEXTCLOUD_KEYS = { host: 'NEXTCLOUD_HOST', username: 'NEXTCLOUD_USERNAME', password: 'NEXTCLOUD_PASSWORD' };
export const FORGEJO_KEYS = { host: 'FORGEJO_HOST', username: 'FORGEJO_USERNAME', password: 'FORGEJO_PASSWORD' };
export const MINIO_KEYS = { uri: 'MINIO_URL', ...ACCESS_KEY };
export const BUCKET_KEYS = { endpoint: 'ENDPOINT', uri: 'ENDPOINT_URL', bucketName: 'BUCKET_NAME', region: 'AWS_REGION', ...ACCESS_KEY };

export const CONNECTION_SECRET_NAME = ['spec', 'writeConnectionSecretToRef', 'name'];
export const ACCESS = parameter('service', 'access');

const USER_KEYS: Readonly<Record<string, readonly string[] | undefined>> = {
  [POSTGRESQL.kind]: Object.values({ ...POSTGRESQL_KEYS, ...KEY_PAIR }),
  [MARIADB.kind]: Object.values(MARIADB_USER_KEYS),
};

const MAIN_KEYS: Readonly<Record<string, (claim: Manifest) => string[]>> = {
  [POSTGRESQL.kind]: claim => [...Object.values({ ...POSTGRESQL_KEYS, ...KEY_PAIR }), ...loadBalancerKeys(claim)],
  [REDIS.kind]: claim => [...Object.values(REDIS_KEYS), ...only((numberAt(claim, ...INSTANCES) ?? 1) > 1, 'SENTINEL_HOSTS')],
  [MARIADB.kind]: claim => [...Object.values(MARIADB_KEYS), ...loadBalancerKeys(claim)],
  [KEYCLOAK.kind]: () => Object.values({ ...KEYCLOAK_KEYS, ...CA }),
  [NEXTCLOUD.kind]: claim => [...Object.values(NEXTCLOUD_KEYS), ...only(isEnabled(claim, 'collabora'), 'COLLABORA_HOST')],
  [FORGEJO.kind]: claim => [...Object.values(FORGEJO_KEYS), 'FORGEJO_URL', ...only(isEnabled(claim, 'ssh'), 'FORGEJO_SSH_HOST', 'FORGEJO_SSH_PORT')],
  [MINIO.kind]: () => Object.values(MINIO_KEYS),
  [OBJECT_BUCKET.kind]: () => Object.values(BUCKET_KEYS),
};

/** How a Secret is shown to a bound workload. */
export interface Binding {
  readonly type: string;
  /** The Secret's key for each file of a baked binding. */
  readonly files: Record<string, string>;
}

/** What decides the files, beyond the kind of claim. */
interface SecretTraits {
  readonly tls?: boolean;
  readonly user?: boolean;
}

const BINDINGS: Readonly<Record<string, (traits: SecretTraits) => Binding>> = {
  [POSTGRESQL.kind]: ({ tls }) => serverBinding('postgresql', POSTGRESQL_KEYS, tls),
  [REDIS.kind]: ({ tls = true }) => {
    const { certificate, privateKey, ...keys } = REDIS_KEYS;
    // The specification has no name for a client's own certificate beside the CA's.
    return serverBinding('redis', { ...keys, ...(tls && { 'tls.crt': certificate, 'private-key': privateKey }) }, tls);
  },
  // Binding libraries call every server that speaks this protocol "mysql".
  [MARIADB.kind]: ({ tls, user }) => serverBinding('mysql', user ? MARIADB_USER_KEYS : MARIADB_KEYS, tls),
  [KEYCLOAK.kind]: () => ({ type: 'keycloak', files: KEYCLOAK_KEYS }),
  [NEXTCLOUD.kind]: () => ({ type: 'nextcloud', files: NEXTCLOUD_KEYS }),
  [FORGEJO.kind]: () => ({ type: 'forgejo', files: FORGEJO_KEYS }),
  [MINIO.kind]: () => ({ type: 's3', files: { uri: MINIO_KEYS.uri, ...ACCESS_KEY_FILES } }),
  [OBJECT_BUCKET.kind]: () => {
    const { endpoint, uri, bucketName, region } = BUCKET_KEYS;
    return { type: 's3', files: { host: endpoint, uri, bucket: bucketName, region, ...ACCESS_KEY_FILES } };
  },
};

export function bindingOf({ kind }: { readonly kind: string }, traits: SecretTraits = {}): Binding {
  return BINDINGS[kind](traits);
}

/**
 * The binding of a database server, whose keys already go by the specification's names.
 *
 * A pod cannot start while a file's key is missing, so the CA is there only with TLS.
 */
function serverBinding(type: string, { caCertificate, ...files }: Readonly<Record<string, string>>, tls: boolean = true): Binding {
  return { type, files: tls ? { ...files, certificates: caCertificate } : files };
}

export interface ConnectionSecret extends YieldedSecret {
  /** The field of the claim that the name comes from. */
  readonly path: FieldPath;
  /** Undefined for the claim's main Secret. */
  readonly user?: string;
  /** The name of a user's Secret before AppCat escapes it. */
  readonly unescapedName?: string;
}

/** The name that AppCat starts from for the Secret of a user who names none. It then escapes the name. */
export function defaultUserSecretName(claimName: string, user: string): string {
  return `${claimName}-${user}`;
}

const MAX_SECRET_NAME_LENGTH = 253;

/** A name as AppCat writes it, by `EscapeDNS1123` of its pkg/comp-functions/runtime. Crossplane writes a claim's main Secret, whose name stays as it is. */
export function escapeName(name: string): string {
  if (name.length <= MAX_SECRET_NAME_LENGTH && /^[a-z0-9](?:[-a-z0-9]*[a-z0-9])?$/.test(name)) return name;
  const escaped = name.toLowerCase().replace(/[^a-z0-9]+/g, '-').replace(/^-|-$/g, '');
  if (escaped.length <= MAX_SECRET_NAME_LENGTH) return escaped;
  const { createHash } = process.getBuiltinModule('node:crypto'); // slow to load, and seldom needed
  const suffix = `-${createHash('sha1').update(escaped).digest('hex').slice(0, 4)}`;
  return escaped.slice(0, MAX_SECRET_NAME_LENGTH - suffix.length) + suffix;
}

/** The main Secret of a claim, and one for each of its users. */
export function secretsOf(claim: Manifest): ConnectionSecret[] {
  const namespace = stringAt(claim, 'metadata', 'namespace') || undefined;
  const mainName = stringAt(claim, ...CONNECTION_SECRET_NAME);
  const secrets: ConnectionSecret[] = [];
  const tls = booleanAt(claim, ...claim.kind === POSTGRESQL.kind ? parameter('service', 'tls', 'enabled') : parameter('tls', 'enabled'));
  if (mainName) {
    const { files } = bindingOf(claim, { tls });
    secrets.push({ name: mainName, namespace, keys: MAIN_KEYS[claim.kind](claim), files, path: CONNECTION_SECRET_NAME });
  }

  const keys = USER_KEYS[claim.kind];
  if (!keys) return secrets;
  const { files } = bindingOf(claim, { tls, user: true });
  const claimName = stringAt(claim, 'metadata', 'name');
  listAt(claim, ...ACCESS).forEach((access, index) => {
    const user = stringAt(access, 'user');
    const reference = at(access, 'writeConnectionSecretToRef');
    const stated = stringAt(reference, 'name');
    const unescapedName = stated || (claimName && user && defaultUserSecretName(claimName, user));
    if (!unescapedName) return;
    secrets.push({
      name: escapeName(unescapedName),
      unescapedName,
      namespace: stated ? stringAt(reference, 'namespace') : namespace,
      keys,
      files,
      path: [...ACCESS, index, ...stated ? ['writeConnectionSecretToRef', 'name'] : ['user']],
      user,
    });
  });
  return secrets;
}

function only(condition: boolean, ...keys: string[]): string[] {
  return condition ? keys : [];
}

function isEnabled(claim: Manifest, feature: string): boolean {
  return booleanAt(claim, ...parameter('service', feature, 'enabled')) ?? false;
}

function loadBalancerKeys(claim: Manifest): string[] {
  return only(stringAt(claim, ...parameter('network', 'serviceType')) === 'LoadBalancer', 'LOADBALANCER_IP');
}
