import { ApiObject, Chart, Testing } from 'cdk8s';
import * as kplus from 'cdk8s-plus-33';
import { MINIMAL, newChart } from './samples';
import { IBindable, ObjectRef, SecretRef, Validation, appcat, servicebinding } from '../../src';
import { secretsOf } from '../../src/appcat/api/secrets';

let chart: Chart;
beforeEach(() => {
  chart = newChart();
});
const parametersOf = (claim: appcat.Claim) => claim.apiObject.toJson().spec.parameters;

function bind(bindable: IBindable, namespace = 'orchard') {
  const { service, type, files } = bindable.bindTo({ namespace });
  return { secret: `${service.kind}/${service.namespace}/${service.name}`, type, files };
}

describe('connection keys', () => {
  test.each(Object.entries(MINIMAL))('of a %s are all in the Secret that it writes', (_service, { create }) => {
    const claim = create(chart);
    const [secret] = secretsOf(claim.apiObject.toJson());
    const references: any[] = Object.values((claim as any).connection);
    expect(references.length).toBeGreaterThanOrEqual(3);
    expect(references.filter(({ name, key }) => name !== secret.name || !secret.keys.includes(key))).toEqual([]);
  });

  test('have the shape of a secretKeyRef', () => {
    const database = new appcat.MariaDb(chart, 'Db', { connectionSecretName: 'root' });
    expect(database.connection.password).toEqual({ name: 'root', key: 'MARIADB_PASSWORD' });
    expect(database.addUser('shop').connection.database).toEqual({ name: 'db-shop', key: 'MARIADB_DB' });
  });

  test('go to cdk8s-plus and into a plain manifest as they are', () => {
    const { uri } = new appcat.PostgreSql(chart, 'Db').addUser('shop').connection;
    const plus = new kplus.Pod(chart, 'Plus', { containers: [{ image: 'app', envVariables: { URL: uri } }] });
    const plain = new ApiObject(chart, 'Plain', { apiVersion: 'v1', kind: 'Pod', spec: { containers: [{ env: [{ name: 'URL', valueFrom: { secretKeyRef: uri } }] }] } });
    for (const pod of [ApiObject.of(plus), plain]) {
      expect(pod.toJson().spec.containers[0].env).toEqual([{ name: 'URL', valueFrom: { secretKeyRef: { name: 'db-shop', key: 'POSTGRESQL_URL' } } }]);
    }
  });

  test('do not exist without a Secret', () => {
    expect(() => new appcat.Redis(chart, 'Cache', { connectionSecretName: '' }).connection).toThrow('chart/Cache writes no connection Secret');
  });
});

describe('a user', () => {
  test('whose name is illegal in a Secret\'s gets a legal one', () => {
    const database = new appcat.PostgreSql(chart, 'Db');
    expect(database.addUser('shop_app').connection.uri.name).toBe('db-shop-app');
    database.addUser('left_alone', { secretName: '' });
    expect(parametersOf(database).service.access).toEqual([
      { user: 'shop_app', writeConnectionSecretToRef: { name: 'db-shop-app', namespace: 'orchard' } },
      { user: 'left_alone' },
    ]);
  });

  test.each([
    ['orders.v2', {}, 'db-orders-v2'],
    ['orders.v2', { secretNamespace: 'meadow' }, 'db-orders-v2'],
    ['Shop__App', { secretName: '' }, 'db-shop-app'],
    ['shop', { secretName: 'shop.credentials' }, 'shop-credentials'],
    ['shop--app', {}, 'db-shop--app'],
  ])('%s with %j refers to the Secret %s, which AppCat writes', (name, options, secret) => {
    const database = new appcat.MariaDb(chart, 'Db');
    expect(database.addUser(name, options).connectionSecret.name).toBe(secret);
    expect(secretsOf(database.apiObject.toJson())[1].name).toBe(secret);
  });

  test('needs a namespace only to name its Secret', () => {
    const database = new appcat.PostgreSql(newChart(null), 'Db');
    database.addUser('shop');
    database.addUser('shop_app');
    expect(parametersOf(database).service.access).toEqual([{ user: 'shop' }, { user: 'shop_app' }]);
    database.addUser('bi', { secretName: 'reports' });
    expect(() => parametersOf(database)).toThrow('give the chart one, or set secretNamespace');
  });

  test('in another namespace is let in, once, unless that is switched off', () => {
    const database = new appcat.PostgreSql(chart, 'Db', { allowedNamespaces: ['meadow'] });
    ['meadow', 'forest', 'forest', 'orchard'].forEach((secretNamespace, index) => database.addUser(`user${index}`, { secretNamespace }));
    database.addUser('outsider', { secretNamespace: 'desert', allowNamespace: false });
    expect(parametersOf(database).security).toEqual({ allowedNamespaces: ['meadow', 'forest'] });
  });

  test('needs a name', () => {
    expect(() => new appcat.MariaDb(chart, 'Db').addUser('')).toThrow('chart/Db: a user needs a name');
  });
});

describe('binding', () => {
  const server = (prefix: string, username: string) => ({
    host: `${prefix}_HOST`, port: `${prefix}_PORT`, username: `${prefix}_${username}`, password: `${prefix}_PASSWORD`, uri: `${prefix}_URL`,
  });
  const certificates = 'ca.crt';

  test('a PostgreSQL user names its Secret, and shows no key of the server', () => {
    const database = new appcat.PostgreSql(chart, 'Db');
    expect(bind(database.addUser('shop'))).toEqual({
      secret: 'Secret/orchard/db-shop', type: 'postgresql', files: { ...server('POSTGRESQL', 'USER'), database: 'POSTGRESQL_DB', certificates },
    });
    expect(parametersOf(database)).toEqual({ service: { majorVersion: '15', access: [{ user: 'shop' }] } });
  });

  test('a MariaDB user has a database, which the superuser lacks', () => {
    const database = new appcat.MariaDb(chart, 'Db', { tls: false });
    const files = server('MARIADB', 'USERNAME');
    expect(bind(database.addUser('shop'))).toEqual({ secret: 'Secret/orchard/db-shop', type: 'mysql', files: { ...files, database: 'MARIADB_DB' } });
    expect(bind(database.superuser)).toEqual({ secret: 'Secret/orchard/db-mariadb-credentials', type: 'mysql', files });
  });

  test.each([appcat.PostgreSql, appcat.MariaDb])('%p itself is refused, with the way forward', Database => {
    const database = new Database(chart, 'Db');
    for (const bindable of [database, ObjectRef.of(database), ObjectRef.of(database.apiObject)]) {
      expect(() => bind(bindable)).toThrow(/chart\/Db: .*superuser; bind the result of addUser/);
    }
  });

  test('a Redis comes with the client certificate that it demands', () => {
    expect(bind(ObjectRef.of(new appcat.Redis(chart, 'Cache')))).toEqual({
      secret: 'Secret/orchard/cache-redis-credentials',
      type: 'redis',
      files: { ...server('REDIS', 'USERNAME'), certificates, 'tls.crt': 'tls.crt', 'private-key': 'tls.key' },
    });
    expect(bind(new appcat.Redis(chart, 'Plain', { tls: false })).files).toEqual(server('REDIS', 'USERNAME'));
  });

  test('a bucket shows its access key as username and password', () => {
    expect(bind(new appcat.ObjectBucket(chart, 'Photos'))).toEqual({
      secret: 'Secret/orchard/photos-bucket-credentials',
      type: 's3',
      files: { host: 'ENDPOINT', uri: 'ENDPOINT_URL', username: 'AWS_ACCESS_KEY_ID', password: 'AWS_SECRET_ACCESS_KEY', bucket: 'BUCKET_NAME', region: 'AWS_REGION' },
    });
  });

  test.each([['keycloak', 'keycloak'], ['nextcloud', 'nextcloud'], ['forgejo', 'forgejo'], ['minio', 's3']])('a %s has the type %s, and only keys that exist', (service, type) => {
    const claim = MINIMAL[service].create(chart);
    const source = bind(claim);
    expect(source.type).toBe(type);
    expect(Object.keys(source.files!)).toEqual(expect.arrayContaining(['username', 'password']));
    expect(secretsOf(claim.apiObject.toJson())[0].keys).toEqual(expect.arrayContaining(Object.values(source.files!)));
  });

  test('a user from another namespace moves its Secret there, and lets that namespace in', () => {
    const database = new appcat.PostgreSql(chart, 'Db');
    expect(bind(database.addUser('shop'), 'meadow').secret).toBe('Secret/meadow/db-shop');
    expect(parametersOf(database)).toMatchObject({
      security: { allowedNamespaces: ['meadow'] },
      service: { access: [{ user: 'shop', writeConnectionSecretToRef: { name: 'db-shop', namespace: 'meadow' } }] },
    });
  });

  test('one Secret from two namespaces is refused', () => {
    const user = new appcat.PostgreSql(chart, 'Db').addUser('shop');
    bind(user);
    expect(() => bind(user, 'meadow')).toThrow('add a user for each namespace');
    expect(() => bind(new appcat.Redis(chart, 'Cache'), 'meadow')).toThrow('put the claim and the workload in one namespace');
  });
});

describe('one ServiceBinding statement', () => {
  function bindToDeployment(service: IBindable, bake: boolean) {
    const deployment = new ApiObject(chart, 'App', {
      apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'app' }, spec: { template: { spec: { containers: [{ name: 'app' }] } } },
    });
    new servicebinding.ServiceBinding(chart, 'Binding', { service, workload: ObjectRef.of(deployment), bake });
    expect(Validation.checkApp(chart).findings).toEqual([]);
    return Object.fromEntries(Testing.synth(chart).map(manifest => [manifest.kind, manifest.spec]));
  }

  test('names a user\'s Secret and sets the type', () => {
    expect(bindToDeployment(new appcat.PostgreSql(chart, 'Db').addUser('shop'), false).ServiceBinding)
      .toMatchObject({ type: 'postgresql', service: { apiVersion: 'v1', kind: 'Secret', name: 'db-shop' } });
  });

  test('bakes files with the specification\'s names', () => {
    const [volume] = bindToDeployment(new appcat.MariaDb(chart, 'Db').addUser('shop'), true).Deployment.template.spec.volumes;
    const files = volume.projected.sources.flatMap((source: any) => (source.secret ?? source.downwardAPI).items.map((item: any) => item.path));
    expect(files.sort()).toEqual(['certificates', 'database', 'host', 'password', 'port', 'type', 'uri', 'username']);
  });
});

test('a binding elsewhere does not take away a Secret that an env already reads', () => {
  const database = new appcat.PostgreSql(chart, 'Ledger');
  const [read, placed] = [database.addUser('read'), database.addUser('placed', { secretNamespace: 'meadow' })];
  expect([read, placed].map(user => user.connection.uri.name)).toEqual(['ledger-read', 'ledger-placed']);
  expect(() => bind(read, 'meadow')).toThrow('a binding in "meadow" would move it');
  expect(bind(read).secret).toBe('Secret/orchard/ledger-read');
  expect(bind(placed, 'meadow').secret).toBe('Secret/meadow/ledger-placed');
});

test.each<[string, (secret: SecretRef, id: string) => unknown]>([
  ['monitoring', (secret, id) => new appcat.Redis(chart, id, { monitoring: { alertmanagerConfigSecret: secret } })],
  ['existingPostgreSqlSecret', (secret, id) => new appcat.Nextcloud(chart, id, { fqdn: ['a.example'], existingPostgreSqlSecret: secret })],
  ['customMounts', (secret, id) => new appcat.Keycloak(chart, id, { customMounts: [appcat.ConfigSource.fromSecret(secret)] })],
  ['envFrom', (secret, id) => new appcat.Keycloak(chart, id, { envFrom: [{ source: appcat.ConfigSource.fromSecret(secret) }] })],
])('the Secret of %s lies beside the claim', (_prop, create) => {
  expect(() => create(SecretRef.fromName('extra', 'orchard'), 'Beside')).not.toThrow();
  expect(() => create(SecretRef.fromName('extra', 'meadow'), 'Apart')).toThrow('AppCat reads it from "orchard"');
});
