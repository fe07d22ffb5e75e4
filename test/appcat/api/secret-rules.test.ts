import { escapeName } from '../../../src/appcat/api/secrets';
import { findingsOf } from '../../support/findings';
import { BUCKET, FORGEJO, KEYCLOAK, MARIADB, MINIO, NEXTCLOUD, PG, REDIS, SERVICES, claim } from '../manifests';

const writesTo = (name?: string) => ({ writeConnectionSecretToRef: name && { name } });
const users = (...access: any[]) => ({ service: { access } });

function reader(name: string, key: string, more: any = {}, namespace = 'orchard'): any {
  const env = [{ name: 'PLAIN', value: 'x' }, { name: 'READ', valueFrom: { secretKeyRef: { name, key, ...more } } }];
  return { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'app', namespace }, spec: { initContainers: [{ name: 'app', env }] } };
}
const UNKNOWN_KEY = ['warning appcat/secret-key-unknown spec.initContainers[0].env[1].valueFrom.secretKeyRef.key'];

test('a Redis without TLS publishes a wrong URL', () => {
  expect(findingsOf([claim(REDIS, { tls: { authClients: false } })])).toEqual([]);
  expect(findingsOf([claim(REDIS, { tls: { enabled: false } })])).toEqual(['warning appcat/redis-url-scheme spec.parameters.tls.enabled']);
});

describe('a claim without a Secret', () => {
  test.each([...SERVICES, BUCKET])('is a warning on a %s', kind => {
    expect(findingsOf([claim(kind, {}, writesTo())])).toEqual(['warning appcat/secret-missing spec.writeConnectionSecretToRef']);
  });

  test('is fine with a user, or with a secret store', () => {
    expect(findingsOf([claim(PG, users({ user: 'shop' }), writesTo())])).toEqual([]);
    expect(findingsOf([claim(REDIS, {}, { ...writesTo(), publishConnectionDetailsTo: { name: 'vault-entry' } })])).toEqual([]);
  });
});

describe('one Secret for two sets of credentials', () => {
  test('is a warning on the later claim, within a namespace', () => {
    const elsewhere = claim(REDIS);
    elsewhere.metadata.namespace = 'meadow';
    expect(findingsOf([claim(PG), elsewhere])).toEqual([]);
    expect(findingsOf([claim(PG), claim(REDIS)])).toEqual(['warning appcat/secret-clash spec.writeConnectionSecretToRef.name']);
  });

  test('is a warning for users too', () => {
    const clash = ['warning appcat/secret-clash spec.parameters.service.access[0].user'];
    expect(findingsOf([claim(REDIS, {}, writesTo('ledger-shop')), claim(PG, users({ user: 'shop' }))])).toEqual(clash);
    expect(findingsOf([claim(PG, users({ user: 'conn' }))])).toEqual(clash);
  });

  test('is not what a repeated claim or user has', () => {
    expect(findingsOf([claim(PG), claim(PG)])).toEqual(['warning manifest/duplicate-object metadata.name']);
    expect(findingsOf([claim(PG, users({ user: 'shop', database: 'a' }, { user: 'shop', database: 'b' }))])).toEqual([]);
  });
});

test('a user who is listed with two Secrets gets only the later', () => {
  const elsewhere = { user: 'shop', writeConnectionSecretToRef: { name: 'shop', namespace: 'meadow' } };
  expect(findingsOf([claim(PG, users({ user: 'shop' }, elsewhere))]))
    .toEqual(['warning appcat/secret-clash spec.parameters.service.access[1].writeConnectionSecretToRef.name']);
});

describe('a key that a container reads', () => {
  test.each([
    [PG, 'POSTGRESQL_USER', 'POSTGRESQL_USERNAME'],
    [PG, 'tls.key', 'POSTGRESQL_GATEWAY_HOST'],
    [REDIS, 'REDIS_USERNAME', 'REDIS_USER'],
    [MARIADB, 'ca.crt', 'MARIADB_DB'],
    [KEYCLOAK, 'KEYCLOAK_HOST', 'KEYCLOAK_URL'],
    [NEXTCLOUD, 'NEXTCLOUD_PASSWORD', 'NEXTCLOUD_URL'],
    [FORGEJO, 'FORGEJO_URL', 'FORGEJO_PORT'],
    [MINIO, 'MINIO_URL', 'ENDPOINT'],
    [BUCKET, 'AWS_REGION', 'REGION'],
  ])('from a %s can be %s, and not %s', (kind, known, unknown) => {
    expect(findingsOf([claim(kind), reader('ledger-conn', known)])).toEqual([]);
    expect(findingsOf([reader('ledger-conn', unknown), claim(kind)])).toEqual(UNKNOWN_KEY);
  });

  test.each([
    [PG, 'LOADBALANCER_IP', { network: { serviceType: 'LoadBalancer' } }],
    [MARIADB, 'LOADBALANCER_IP', { network: { serviceType: 'LoadBalancer' } }],
    [REDIS, 'SENTINEL_HOSTS', { instances: 3 }],
    [NEXTCLOUD, 'COLLABORA_HOST', { service: { collabora: { enabled: true, fqdn: 'docs.example.org' } } }],
    [FORGEJO, 'FORGEJO_SSH_PORT', { service: { ssh: { enabled: true } } }],
  ])('from a %s can be %s only with %j', (kind, key, parameters) => {
    expect(findingsOf([claim(kind, parameters), reader('ledger-conn', key)])).toEqual([]);
    expect(findingsOf([claim(kind), reader('ledger-conn', key)])).toEqual(UNKNOWN_KEY);
  });

  test('is looked up in a user\'s Secret, wherever that is written', () => {
    const database = claim(MARIADB, users({ user: 'shop' }, { user: 'bi', writeConnectionSecretToRef: { name: 'db', namespace: 'meadow' } }));
    expect(findingsOf([database, reader('ledger-shop', 'MARIADB_DB')])).toEqual([]);
    expect(findingsOf([database, reader('ledger-shop', 'MARIADB_USER')])).toEqual(UNKNOWN_KEY);
    expect(findingsOf([database, reader('db', 'MARIADB_USER', {}, 'meadow')])).toEqual(UNKNOWN_KEY);
  });

  test('is not judged if it is optional, or of another Secret', () => {
    expect(findingsOf([claim(PG), reader('ledger-conn', 'NONE', { optional: true })])).toEqual([]);
    expect(findingsOf([claim(PG), reader('ledger-conn', 'NONE', {}, 'meadow')])).toEqual([]);
    expect(findingsOf([claim(PG), reader('other', 'NONE')])).toEqual([]);
  });
});

describe('a Secret name that AppCat escapes', () => {
  const database = claim(PG, users({ user: 'shop.v2' }));
  const pod = (spec: any) => ({ ...reader('other', 'A'), spec });
  const binding = (name: string) => ({
    apiVersion: 'servicebinding.io/v1',
    kind: 'ServiceBinding',
    metadata: { name: 'db', namespace: 'orchard' },
    spec: { type: 'postgresql', service: { apiVersion: 'v1', kind: 'Secret', name }, workload: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'app' } },
  });

  test.each<[string, (name: string) => any]>([
    ['spec.initContainers[0].env[1].valueFrom.secretKeyRef.name', name => reader(name, 'POSTGRESQL_URL')],
    ['spec.containers[0].envFrom[0].secretRef.name', name => pod({ containers: [{ envFrom: [{ secretRef: { name } }] }] })],
    ['spec.volumes[0].secret.secretName', name => pod({ volumes: [{ secret: { secretName: name } }] })],
    ['spec.volumes[0].projected.sources[0].secret.name', name => pod({ volumes: [{ projected: { sources: [{ secret: { name } }] } }] })],
    ['spec.service.name', binding],
    ['spec.parameters.service.existingPGConnectionSecret', name => claim(NEXTCLOUD, { service: { existingPGConnectionSecret: name } }, {}, 'files')],
  ])('is a warning at %s', (path, referrer) => {
    expect(findingsOf([database, referrer('ledger-shop.v2')])).toEqual([`warning appcat/secret-name-escaped ${path}`]);
    expect(findingsOf([database, referrer('ledger-shop-v2')])).toEqual([]);
  });

  test('is fine in another namespace, or if a Secret has the unescaped name', () => {
    const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'ledger-shop.v2', namespace: 'orchard' }, stringData: { A: 'a' } };
    expect(findingsOf([database, reader('ledger-shop.v2', 'A', {}, 'meadow')])).toEqual([]);
    expect(findingsOf([database, secret, reader('ledger-shop.v2', 'A')])).toEqual([]);
  });

  test('is a warning where a user states it, and not on the claim\'s own Secret', () => {
    const stated = { user: 'shop', writeConnectionSecretToRef: { name: 'shop.db', namespace: 'orchard' } };
    expect(findingsOf([claim(MARIADB, users(stated), writesTo('root.db'))]))
      .toEqual(['warning appcat/secret-name-escaped spec.parameters.service.access[0].writeConnectionSecretToRef.name']);
  });

  test('clashes with another that is escaped alike', () => {
    expect(findingsOf([claim(PG, users({ user: 'shop_app' }, { user: 'shop.app' }))])).toEqual(['warning appcat/secret-clash spec.parameters.service.access[1].user']);
  });

  test('is cut to 253 characters, with a hash', () => {
    expect(escapeName('a'.repeat(300))).toBe(`${'a'.repeat(248)}-003e`);
  });
});
