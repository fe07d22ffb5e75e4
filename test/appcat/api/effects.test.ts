import { Plan } from '../../../src';
import { effectsOf } from '../../support/effects';
import { BUCKET, CNPG, MARIADB, NEXTCLOUD, PG, REDIS, SERVICES, STACKGRES, claim, running } from '../manifests';

const UNPROTECTED = { security: { deletionProtection: false } };
const version = (majorVersion: string, spec: any) => claim(PG, { service: { majorVersion } }, spec);
const pinned = (spec: any, more = {}) => claim(PG, { maintenance: { pinImageTag: '15.9' }, ...more }, spec);
const users = (...names: string[]) => ({ service: { access: names.map(user => ({ user })) } });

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
