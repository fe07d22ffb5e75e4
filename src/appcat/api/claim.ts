import { FORGEJO, KEYCLOAK, KINDS, MARIADB, MINIO, NEXTCLOUD, OBJECT_BUCKET, POSTGRESQL, REDIS } from './kinds';
import { FieldPath } from '../../manifest/field-path';
import { mapAt, stringAt } from '../../manifest/json';
import { Manifest } from '../../manifest/manifest';

/** The kinds that run something, and so have a size and a maintenance window. */
export const SERVICES = KINDS.filter(kind => kind !== OBJECT_BUCKET);

/** AppCat builds the names of other objects from a claim's, which leaves less than the usual 63 characters. */
export const MAX_NAME_LENGTH: Readonly<Record<string, number>> = {
  [POSTGRESQL.kind]: 30,
  [REDIS.kind]: 37,
  [MARIADB.kind]: 30,
  [KEYCLOAK.kind]: 27,
  [NEXTCLOUD.kind]: 27,
  [FORGEJO.kind]: 27,
  [MINIO.kind]: 37,
};

/** The instances that the guaranteed service level starts at. The other kinds cannot run more than one. */
export const GUARANTEED_INSTANCES: Readonly<Record<string, number | undefined>> = {
  [POSTGRESQL.kind]: 2,
  [KEYCLOAK.kind]: 2,
  [REDIS.kind]: 3,
  [MARIADB.kind]: 3,
};

/** The compositions of the two PostgreSQL backends. The backend of a claim that names neither is unknown: clusters differ in their default. */
export const CLOUD_NATIVE_PG = 'vshnpostgrescnpg.vshn.appcat.vshn.io';
export const STACKGRES = 'vshnpostgres.vshn.appcat.vshn.io';

/** The `source` of a rule that follows AppCat's composition functions. */
export function functionSource(file?: string): string {
  return `vshn/appcat pkg/comp-functions/functions${file ? `/${file}` : ''}`;
}

/** The path of a field below `spec.parameters`. */
export function parameter(...path: FieldPath): FieldPath {
  return ['spec', 'parameters', ...path];
}

export const INSTANCES = parameter('instances');
export const DELETION_PROTECTION = parameter('security', 'deletionProtection');
export const PIN_IMAGE_TAG = parameter('maintenance', 'pinImageTag');
export const MAJOR_VERSION = parameter('service', 'majorVersion');
export const VERSION = parameter('service', 'version');
export const BUCKET_DELETION_POLICY = parameter('bucketDeletionPolicy');
/** The parameters of the PostgreSQL that Keycloak and Nextcloud bring along. */
export const NESTED_POSTGRESQL = parameter('service', 'postgreSQLParameters');
export const NESTED_MAJOR_VERSION = [...NESTED_POSTGRESQL, 'service', 'majorVersion'];
export const USE_POSTGRESQL = parameter('service', 'useExternalPostgreSQL');
export const EXISTING_POSTGRESQL = parameter('service', 'existingPGConnectionSecret');

/** The path of the parameters of a claim's database: the PostgreSQL inside a Keycloak or Nextcloud, and otherwise the service itself. */
export function databaseOf({ kind }: Manifest): FieldPath {
  return kind === KEYCLOAK.kind || kind === NEXTCLOUD.kind ? NESTED_POSTGRESQL : parameter();
}

export function compositionOf(claim: Manifest | undefined): string {
  return stringAt(claim, 'spec', 'compositionRef', 'name') ?? '';
}

/** A PostgreSQL comes to run the major version that it was given, and reports that as its current one. */
export function onceReconciled(claim: Manifest): Manifest {
  const major = stringAt(claim, ...MAJOR_VERSION);
  const running = stringAt(claim, 'status', 'currentVersion');
  if (claim.kind !== POSTGRESQL.kind || (running && !isOlder(running, major))) return claim;
  return { ...claim, status: { ...mapAt(claim, 'status'), currentVersion: major } };
}

/** Whether one version is below another, with missing parts read as 0. False unless both are one to three numbers. */
export function isOlder(version: string | undefined, than: string | undefined): boolean {
  const [a, b] = [version, than].map(text => /^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?$/.exec(text?.trim() ?? ''));
  if (!a || !b) return false;
  const difference = [1, 2, 3].map(part => Number(a[part] ?? 0) - Number(b[part] ?? 0)).find(step => step !== 0) ?? 0;
  return difference < 0;
}
