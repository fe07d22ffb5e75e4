import { describeFaultCases } from '../../support/fault-cases';
import { findingsOf } from '../../support/findings';
import { BUCKET, CNPG, FORGEJO, KEYCLOAK, MARIADB, MINIO, NEXTCLOUD, PG, REDIS, STACKGRES, claim } from '../manifests';

describeFaultCases('appcat/faults.yaml');

/** The findings, without the prefixes that all of them have. */
function check(manifests: any[], previous?: any[]): string[] {
  return findingsOf(manifests, { previous }).map(text => text.replace('warning appcat/', '').replace('spec.parameters.', ''));
}
const nest = (field: string, value: any) => field.split('.').reduceRight((inner, key) => ({ [key]: inner }), value);
const exported = (manifest: any) => ({ ...manifest, metadata: { ...manifest.metadata, resourceVersion: '7' } });
const bucket = (secretKeyIn = 's3') => ({
  bucket: 'b', endpoint: 'https://s3.example.org', region: 'lpg', accessKey: { name: 's3', key: 'id' }, secretKey: { name: secretKeyIn, key: 'key' },
});
const NESTED = 'service.postgreSQLParameters';

describe('a field that AppCat never reads', () => {
  test.each([
    ['service.pgBouncerSettings', { pgbouncer: { pool_mode: 'session' } }],
    ['service.disablePgBouncer', true],
    ['service.enableEnvoy', true],
    ['service.dedicatedPatroniResources', true],
    ['service.tls.enabled', false],
    ['replication.mode', 'sync'],
    ['updateStrategy.type', 'OnRestart'],
    ['backup.retention', 14],
    ['scheduling.nodeSelector', { disk: 'ssd' }],
    ['service', { repackEnabled: false, vacuumEnabled: true }, '.repackEnabled'],
    ['service.access', [{ user: 'a' }, { user: 'b', privileges: ['CONNECT'] }], '[1].privileges'],
    ['service.extensions', [{ name: 'postgis' }], '[0]'],
    ['restore', { claimName: 'old', backupName: 'monday' }, '.backupName'],
  ].map(([field, value, below = '']) => [field, value, below] as [string, any, string]))('is %s with %j on CloudNativePG only', (field, value, below) => {
    expect(check([claim(PG, nest(field, value), CNPG)])).toEqual([`field-unread ${field}${below}`]);
    expect(check([claim(PG, nest(field, value), STACKGRES)])).toEqual([]);
    expect(check([claim(PG, nest(field, value))])).toEqual([]);
  });

  test('is the TCP gateway on StackGres only', () => {
    const gateway = { network: { serviceType: 'TCPGateway' } };
    expect(check([claim(PG, gateway, STACKGRES)])).toEqual(['field-unread network.serviceType']);
    expect(check([claim(PG, gateway, CNPG)])).toEqual([]);
  });

  test.each<[string, string, any, any]>([
    [PG, 'backup.deletionProtection', false, true],
    [PG, 'backup.deletionRetention', 30, 7],
    [PG, 'network.ipFilter', ['10.0.0.0/8'], ['0.0.0.0/0']],
    [MARIADB, 'restore', { claimName: 'old' }, {}],
    [MARIADB, 'tls.authClients', false, true],
    [MARIADB, 'network.serviceType', 'TCPGateway', 'LoadBalancer'],
    [KEYCLOAK, 'tls.enabled', false, true],
    [KEYCLOAK, 'backup.enabled', false, true],
    [KEYCLOAK, 'backup.unmanagedBucket', bucket(), undefined],
    [KEYCLOAK, 'backup.retention.keepWeekly', 4, 0],
    [KEYCLOAK, `${NESTED}.instances`, 2, 1],
    [KEYCLOAK, 'service.customizationImage.imagePullSecretRef.namespace', 'meadow', 'orchard'],
    [NEXTCLOUD, 'restore', { claimName: 'old' }, { claimName: '' }],
    [NEXTCLOUD, 'service.relativePath', '/files', '/'],
    [NEXTCLOUD, `${NESTED}.maintenance.timeOfDay`, '02:00:00', undefined],
    [FORGEJO, 'monitoring', { email: 'ops@example.org' }, {}],
    [FORGEJO, 'scheduling.nodeSelector', { disk: 'ssd' }, {}],
    [MINIO, 'restore', { claimName: 'old' }, {}],
    [MINIO, 'backup.schedule', '5 1 * * *', undefined],
    [MINIO, 'backup.retention', { keepDaily: 14 }, {}],
    [BUCKET, 'security.allowedNamespaces', ['meadow'], []],
  ])('on a %s is %s with %j, and not with %j', (kind, field, value, harmless) => {
    expect(check([claim(kind, nest(field, value))])).toEqual([`field-unread ${field}`]);
    expect(check([claim(kind, nest(field, harmless))])).toEqual([]);
  });

  test('follows the backend that an export shows', () => {
    expect(check([claim(PG, { replication: { mode: 'sync' } })], [exported(claim(PG, {}, CNPG))])).toEqual(['field-unread replication.mode']);
  });
});

test('an extension image on a claim that names no composition is refused only at creation, or where an export shows StackGres', () => {
  const plain = { service: { majorVersion: '18' } };
  const extended = claim(PG, { service: { majorVersion: '18', extensions: [{ name: 'vector', image: 'vector:1' }] } });
  const refused = ['error appcat/pg-extension-image service.extensions[0].image'];
  expect(check([extended])).toEqual(refused);
  expect(check([extended], [exported(claim(PG, plain, STACKGRES))])).toEqual(refused);
  expect(check([extended], [claim(PG, plain)])).toEqual([]);
  expect(check([extended], [extended])).toEqual([]);
});

test.each<[string, any, any]>([
  [
    'pg-shared-database service.access[2].database',
    claim(PG, { service: { access: [{ user: 'bi', database: 'shop' }, { user: 'bi' }, { user: 'shop' }] } }, CNPG),
    claim(PG, { service: { access: [{ user: 'bi', database: 'shop' }, { user: 'bi' }, { user: 'shop' }] } }, STACKGRES),
  ],
  [
    'alerting-secret-missing monitoring.alertmanagerConfigSecretRef',
    claim(REDIS, { monitoring: { alertmanagerConfigRef: 'routes' } }),
    claim(REDIS, { monitoring: { alertmanagerConfigRef: 'routes', alertmanagerConfigSecretRef: 'pager' } }),
  ],
  [
    'backup-keys-apart backup.unmanagedBucket.secretKey.name',
    claim(REDIS, { backup: { unmanagedBucket: bucket('other') } }),
    claim(PG, { backup: { unmanagedBucket: bucket('other') } }, CNPG),
  ],
  [
    'keycloak-admin-host service.adminConsole.fqdn',
    claim(KEYCLOAK, { service: { adminConsole: { fqdn: 'admin.example.org' } } }),
    claim(KEYCLOAK, { service: { adminConsole: { fqdn: 'admin.example.org' }, fqdn: 'login.example.org' } }),
  ],
  [
    'nextcloud-database service.existingPGConnectionSecret',
    claim(NEXTCLOUD, { service: { existingPGConnectionSecret: 'db', useExternalPostgreSQL: false } }),
    claim(NEXTCLOUD, { service: { existingPGConnectionSecret: 'db' } }),
  ],
  [
    `nextcloud-database ${NESTED}`,
    claim(NEXTCLOUD, { service: { existingPGConnectionSecret: 'db', postgreSQLParameters: { size: { disk: '50Gi' } } } }),
    exported(claim(NEXTCLOUD, { service: { existingPGConnectionSecret: 'db', postgreSQLParameters: { instances: 1 } } })),
  ],
])('warns of %s', (finding, faulty, sound) => {
  expect([check([faulty]), check([sound])]).toEqual([[finding], []]);
});

describe('a restore', () => {
  const old = (kind: string, parameters = {}, spec = {}) => claim(kind, parameters, spec, 'old');
  const restored = (kind: string, restore = {}, parameters = {}, spec = {}) => claim(kind, { restore: { claimName: 'old', ...restore }, ...parameters }, spec);
  const monday = { backupName: 'monday' };
  const major = (majorVersion: string) => ({ service: { majorVersion } });

  test.each<[string, any[], any[]]>([
    ['restore-incomplete restore.backupName', [restored(REDIS)], [restored(REDIS, monday)]],
    ['restore-incomplete restore.backupName', [restored(PG, {}, {}, STACKGRES)], [restored(PG)]],
    ['restore-incomplete restore.backupName', [restored(REDIS, { backupName: 'b'.repeat(38) })], [restored(REDIS, { backupName: 'b'.repeat(37) })]],
    ['restore-incomplete restore.claimName', [claim(REDIS, { restore: monday })], [claim(REDIS, { restore: {} })]],
    ['restore-incomplete restore.claimName', [claim(KEYCLOAK, { restore: {} })], [restored(KEYCLOAK)]],
    ['restore-incomplete restore.claimType', [restored(PG, { claimType: 'VSHNKeycloak' })], [restored(PG, { claimType: 'xvshnkeycloaks' })]],
    ['restore-source restore.claimName', [restored(PG, { claimName: 'ledger' })], [restored(REDIS, { claimName: 'ledger', ...monday })]],
    ['restore-source restore.claimName', [old(PG, {}, STACKGRES), restored(PG, {}, {}, CNPG)], [old(PG), restored(PG, {}, {}, CNPG)]],
    ['restore-source restore.claimName', [old(REDIS, { backup: { enabled: false } }), restored(REDIS, monday)], [old(REDIS), restored(REDIS, monday)]],
    ['restore-source restore.claimName', [old(PG, { backup: { unmanagedBucket: bucket() } }), restored(PG)], [old(REDIS, { backup: { enabled: false } }), restored(PG)]],
    ['restore-source service.majorVersion', [old(PG, major('17')), restored(PG)], [old(PG, major('17')), restored(PG, {}, major('17'))]],
    [
      'restore-source service.majorVersion',
      [old(KEYCLOAK), restored(PG, { claimType: 'XVSHNKeycloak' }, major('18'))],
      [old(KEYCLOAK), restored(PG, { claimType: 'XVSHNKeycloak' })],
    ],
    [`restore-source ${NESTED}.service.majorVersion`, [old(KEYCLOAK, nest(NESTED, major('17'))), restored(KEYCLOAK)], [old(KEYCLOAK), restored(KEYCLOAK)]],
    [
      'restore-source service.version',
      [old(REDIS, nest('service.version', '8.0')), restored(REDIS, monday)],
      [old(REDIS), restored(REDIS, monday, nest('service.version', '8.0'))],
    ],
    [
      'restore-source service.fqdn',
      [old(KEYCLOAK, nest('service.fqdn', 'a.org')), restored(KEYCLOAK, {}, nest('service.fqdn', 'a.org'))],
      [old(KEYCLOAK, nest('service.fqdn', 'a.org')), restored(KEYCLOAK, {}, nest('service.fqdn', 'b.org'))],
    ],
  ])('draws %s (%#)', (finding, faulty, sound) => {
    expect([check(faulty), check(sound)]).toEqual([[finding], []]);
  });

  test('that is done no longer depends on its source', () => {
    const upgraded = old(PG, major('17'), CNPG);
    expect(check([upgraded, restored(PG)], [restored(PG)])).toEqual([]);
    expect(check([upgraded, restored(PG, {}, { instances: 2 })], [restored(PG)])).toEqual([]);
    expect(check([upgraded, exported(restored(PG))])).toEqual([]);
  });

  test.each([PG, KEYCLOAK])('comes too late for a %s that exists', kind => {
    expect(check([restored(kind)], [claim(kind)])).toEqual(['restore-on-existing restore']);
    expect(check([claim(kind)], [restored(kind)])).toEqual([]);
  });
});
