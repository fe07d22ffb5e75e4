import { Plan } from '../../../src';
import { effectsOf } from '../../support/effects';
import { BUCKET, CNPG, FORGEJO, KEYCLOAK, MARIADB, MINIO, NEXTCLOUD, PG, REDIS, SERVICES, STACKGRES, claim, running } from '../manifests';

const UNPROTECTED = { security: { deletionProtection: false } };
const version = (majorVersion: string, spec: any) => claim(PG, { service: { majorVersion } }, spec);
const pinned = (spec: any, more = {}) => claim(PG, { maintenance: { pinImageTag: '15.9' }, ...more }, spec);
const users = (...names: string[]) => ({ service: { access: names.map(user => ({ user })) } });
const service = (kind: string, fields: any, more = {}) => claim(kind, { service: fields, ...more });
const nested = (kind: string, postgreSQLParameters: any) => service(kind, { postgreSQLParameters });
const keeps = (kind: string, retention: any, spec?: any) => claim(kind, { backup: { retention } }, spec);
const restores = (kind: string, backupName?: string, more = {}) => claim(kind, { restore: { claimName: 'old', backupName }, ...more });
const unmanagedBucket = { bucket: 'b', endpoint: 'https://s3.example.org', region: 'lpg', accessKey: { name: 's3', key: 'id' }, secretKey: { name: 's3', key: 'key' } };

describe('removing a claim', () => {
  const bystander = claim(REDIS, {}, {}, 'other');
  const remove = (manifest: any) => ({
    effects: effectsOf([manifest, bystander], [bystander]),
    findings: Plan.forManifests([bystander], { previous: [manifest, bystander] }).findings.map(({ severity, rule, path }) => `${severity} ${rule} ${path}`),
  });
  const REFUSED = { effects: ['appcat/delete-refused'], findings: ['error appcat/deletion-protection spec.parameters.security.deletionProtection'] };
  const LOST = { effects: ['destructive appcat/data-deleted'], findings: [] };

  test.each([...SERVICES, BUCKET])('is refused while the %s is protected, and otherwise loses its data', kind => {
    expect(remove(claim(kind))).toEqual(REFUSED);
    expect(remove(claim(kind, UNPROTECTED))).toEqual(LOST);
  });

  test('is still refused when only the backups are unprotected', () => {
    expect(remove(claim(PG, { backup: { deletionProtection: false } }))).toEqual(REFUSED);
  });

  test('is refused for a service without parameters, but erases such a bucket', () => {
    expect(remove(claim(PG, {}, { parameters: undefined }))).toEqual(REFUSED);
    expect(remove(claim(BUCKET, {}, { parameters: undefined }))).toEqual(LOST);
  });

  test('spares the objects of a bucket that goes only when empty', () => {
    expect(remove(claim(BUCKET, { ...UNPROTECTED, bucketDeletionPolicy: 'DeleteIfEmpty' })).effects).toEqual(['appcat/bucket-deleted-if-empty']);
  });
});

test.each([
  ['appcat/protection-lifted', claim(REDIS), claim(REDIS, UNPROTECTED)],
  ['appcat/bucket-erasable', claim(BUCKET, { bucketDeletionPolicy: 'DeleteIfEmpty' }), claim(BUCKET)],
  ['appcat/suspended', claim(MARIADB), claim(MARIADB, { instances: 0 })],
  ['appcat/backups-stopped', claim(PG), claim(PG, { backup: { enabled: false } })],
  ['appcat/disk-grown', claim(PG, { size: { disk: '30Gi' } }), claim(PG, { size: { disk: '40Gi' } })],
  ['destructive appcat/version-upgraded', version('16', CNPG), version('17', CNPG)],
  ['destructive appcat/version-upgraded', claim(NEXTCLOUD), claim(NEXTCLOUD, { service: { version: '32' } })],
  ['appcat/pg-pin-blocks-updates', claim(PG, {}, CNPG), pinned(CNPG)],
  ['appcat/backups-stopped', claim(KEYCLOAK), nested(KEYCLOAK, { backup: { enabled: false } })],
  ['destructive appcat/retention-shortened', keeps(PG, 14, STACKGRES), claim(PG, {}, STACKGRES)],
  ['destructive appcat/retention-shortened', claim(REDIS), keeps(REDIS, { keepDaily: 2 })],
  ['destructive appcat/retention-shortened', keeps(MARIADB, { keepWeekly: 8 }), claim(MARIADB)],
  ['destructive appcat/retention-shortened', keeps(KEYCLOAK, { keepDaily: 30 }), claim(KEYCLOAK)],
  ['destructive appcat/retention-shortened', nested(NEXTCLOUD, { backup: { retention: 30 } }), claim(NEXTCLOUD)],
  ['destructive appcat/restore-overwrites', claim(REDIS), restores(REDIS, 'monday')],
  ['appcat/restore-too-late', claim(PG), restores(PG)],
  ['appcat/restore-too-late', claim(KEYCLOAK), restores(KEYCLOAK)],
  ['destructive appcat/version-upgraded', service(KEYCLOAK, { version: '25' }), claim(KEYCLOAK)],
  ['destructive appcat/version-upgraded', service(FORGEJO, { majorVersion: '11.0.0' }), claim(FORGEJO)],
  ['destructive appcat/version-upgraded', claim(NEXTCLOUD), nested(NEXTCLOUD, { service: { majorVersion: '17' } })],
  ['appcat/version-raised', claim(REDIS), service(REDIS, { version: '8.0' })],
  ['appcat/downgrade-ignored', claim(KEYCLOAK), service(KEYCLOAK, { version: '25' })],
  ['appcat/downgrade-ignored', claim(REDIS), service(REDIS, { version: '7.0' })],
  ['appcat/downgrade-ignored', claim(MARIADB), service(MARIADB, { version: '10.11' })],
  ['appcat/downgrade-ignored', claim(FORGEJO), service(FORGEJO, { majorVersion: '11.0.0' })],
  ['destructive appcat/downgrade-forced', claim(MARIADB), claim(MARIADB, { maintenance: { pinImageTag: '11.4.5-debian-12' } })],
  ['destructive appcat/downgrade-forced', claim(NEXTCLOUD), service(NEXTCLOUD, { version: '30' }, { maintenance: { pinImageTag: '30.0.1' } })],
  ['destructive appcat/downgrade-forced', nested(KEYCLOAK, { service: { majorVersion: '17' } }), claim(KEYCLOAK)],
  ['appcat/pg-backend-unverified', claim(PG), claim(PG, {}, CNPG)],
  ['appcat/user-removed', claim(PG, users('shop', 'reports')), claim(PG, users('shop'))],
])('%s follows from a change, and not from its reverse', (effect, before, after) => {
  expect(effectsOf([before], [after])).toEqual([effect]);
  expect(effectsOf([after], [before])).not.toContain(effect);
});

test('a pinned tag blocks updates on CloudNativePG only, and is said once', () => {
  expect(effectsOf([], [pinned(CNPG)])).toEqual(['appcat/pg-pin-blocks-updates']);
  expect(effectsOf([], [pinned(STACKGRES)])).toEqual([]);
  expect(effectsOf([pinned(CNPG)], [pinned(CNPG, { instances: 2 })])).toEqual([]);
});

test('a version change that a running server refuses is pointed out while the status is unknown', () => {
  const unverified = ['appcat/pg-major-change-unverified'];
  expect(effectsOf([version('15', STACKGRES)], [version('16', STACKGRES)])).toEqual(unverified);
  expect(effectsOf([version('17', CNPG)], [version('16', CNPG)])).toEqual(unverified);
  expect(effectsOf([running(version('15', STACKGRES), '15')], [version('16', STACKGRES)])).toEqual([]);
});

test('credentials that move to another Secret leave their readers behind', () => {
  const moved = { service: { access: [{ user: 'shop', writeConnectionSecretToRef: { name: 'ledger-shop', namespace: 'meadow' } }] } };
  expect(effectsOf([claim(REDIS)], [claim(REDIS, {}, { writeConnectionSecretToRef: { name: 'new' } })])).toEqual(['appcat/secret-moved']);
  expect(effectsOf([claim(PG, users('shop'))], [claim(PG, moved)])).toEqual(['appcat/secret-moved']);
  expect(effectsOf([claim(PG, users('a', 'b'))], [claim(PG, users('b', 'a', 'c'))])).toEqual([]);
});

test.each([
  ['destructive appcat/restore-overwrites', restores(REDIS, 'monday'), restores(REDIS, 'sunday')],
  ['destructive appcat/data-left-behind', claim(NEXTCLOUD), service(NEXTCLOUD, { existingPGConnectionSecret: 'db' })],
  ['destructive appcat/data-left-behind', claim(NEXTCLOUD), service(NEXTCLOUD, { useExternalPostgreSQL: false })],
  ['destructive appcat/data-left-behind', claim(MINIO), service(MINIO, { mode: 'standalone' })],
  ['appcat/backups-moved', claim(REDIS), claim(REDIS, { backup: { unmanagedBucket } })],
  ['appcat/user-database-changed', claim(MARIADB, users('shop')), service(MARIADB, { access: [{ user: 'shop', database: 'till' }] })],
  [
    'appcat/pg-owner-changed',
    service(PG, { access: [{ user: 'shop' }, { user: 'bi', database: 'shop' }] }),
    service(PG, { access: [{ user: 'bi', database: 'shop' }, { user: 'shop' }] }),
  ],
])('%s follows from a change and from its reverse', (effect, before, after) => {
  expect([effectsOf([before], [after]), effectsOf([after], [before])]).toEqual([[effect], [effect]]);
});

test.each([
  ['a shorter retention on CloudNativePG', keeps(PG, 14, CNPG), claim(PG, {}, CNPG)],
  ['a shorter retention of a MinIO', keeps(MINIO, { keepDaily: 14 }), claim(MINIO)],
  ['a restore that AppCat never reads', claim(MARIADB), restores(MARIADB, 'monday')],
  ['a Redis restore without a backup', claim(REDIS), restores(REDIS)],
  ['another change beside a finished restore', restores(REDIS, 'monday'), restores(REDIS, 'monday', { size: { cpuLimits: '2' } })],
  ['a pin of the running version', claim(REDIS), claim(REDIS, { maintenance: { pinImageTag: '7.2.5' } })],
  ['stating the database that a user has anyway', claim(PG, users('shop')), service(PG, { access: [{ user: 'shop', database: 'shop' }] })],
  [
    'stating the name that AppCat escapes a Secret to',
    claim(PG, users('shop_app')),
    service(PG, { access: [{ user: 'shop_app', writeConnectionSecretToRef: { name: 'ledger-shop-app', namespace: 'orchard' } }] }),
  ],
])('%s has no effect', (_change, before, after) => {
  expect(effectsOf([before], [after])).toEqual([]);
});

test('a new Redis may start from a backup', () => {
  expect(effectsOf([], [restores(REDIS, 'monday')])).toEqual([]);
});

test('a later major version on an unknown backend may convert the data, or be refused', () => {
  expect(effectsOf([version('16', {})], [version('17', {})])).toEqual(['appcat/pg-major-change-unverified', 'destructive appcat/version-upgraded']);
});
