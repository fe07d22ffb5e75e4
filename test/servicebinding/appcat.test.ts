import { Chart, Testing } from 'cdk8s';
import { WEB, add, deployment, fromSecret, shopChart } from './fixtures';
import { ObjectRef, Validation, appcat, servicebinding } from '../../src';
import { createRegistry } from '../../src/catalog';
import { bakeBindings } from '../../src/servicebinding/api/bind';
import { inventoryOf } from '../../src/servicebinding/api/resolver';

const SERVER = 'host password port uri username';

/** How to make the service, its type, and the files of a baked binding. */
const SERVICES: [string, (chart: Chart) => any, string, string][] = [
  ['a PostgreSQL user', chart => new appcat.PostgreSql(chart, 'Db').addUser('orders'), 'postgresql', `certificates database ${SERVER}`],
  ['a PostgreSQL user without TLS', chart => new appcat.PostgreSql(chart, 'Db', { tls: false }).addUser('orders'), 'postgresql', `database ${SERVER}`],
  ['the PostgreSQL superuser', chart => new appcat.PostgreSql(chart, 'Db').superuser, 'postgresql', `certificates database ${SERVER}`],
  ['a MariaDB user', chart => new appcat.MariaDb(chart, 'Db').addUser('orders'), 'mysql', `certificates database ${SERVER}`],
  ['the MariaDB superuser without TLS', chart => new appcat.MariaDb(chart, 'Db', { tls: false }).superuser, 'mysql', SERVER],
  ['a Redis', chart => new appcat.Redis(chart, 'Cache'), 'redis', 'certificates host password port private-key tls.crt uri username'],
  ['a bucket', chart => new appcat.ObjectBucket(chart, 'Files', { bucketName: 'files', region: 'lpg' }), 's3', 'bucket host password region uri username'],
];

function synth(create: (chart: Chart) => any, props: any = {}, container: any = WEB) {
  const chart = shopChart();
  const workload = ObjectRef.of(add(chart, deployment([container])));
  new servicebinding.ServiceBinding(chart, 'Link', { service: create(chart), workload, ...props });
  return { findings: Validation.checkApp(chart).findings, manifests: Testing.synth(chart) };
}

describe.each(SERVICES)('%s', (_, create, type, files) => {
  test('is bound through a Secret that its claim yields, with its type', () => {
    const { findings, manifests } = synth(create);
    const inventory = inventoryOf(manifests.map(manifest => ({ manifest, scope: '' })), createRegistry());
    const { spec } = manifests.at(-1);
    expect(spec).toMatchObject({ type, service: { apiVersion: 'v1', kind: 'Secret' } });
    expect(inventory.findSecret(inventory.subjects[0], spec.service.name, 'shop')).toBeDefined();
    expect(findings).toEqual([]);
  });

  test('has the specification\'s file names when baked, by the construct or from the YAML alike', () => {
    const { findings, manifests } = synth(create, { bake: true });
    expect(manifests[0].spec.template.spec.volumes[0].projected.sources[0].secret.items.map((item: any) => item.path).join(' ')).toBe(files);
    expect(findings).toEqual([]);
    expect(bakeBindings(inventoryOf(synth(create).manifests.map(manifest => ({ manifest, scope: '' })), createRegistry())).objects).toEqual(manifests);
  });
});

const user = SERVICES[0][1];

test('a user gets its own Secret, and a database is not bound as its superuser by mistake', () => {
  expect(synth(user).manifests.at(-1).spec.service.name).toBe('db-orders');
  expect(() => synth(chart => new appcat.PostgreSql(chart, 'Db'))).toThrow('superuser');
  expect(() => synth(chart => ObjectRef.of(new appcat.PostgreSql(chart, 'Db')))).toThrow('superuser');
});

test('a user\'s Secret goes to the namespace of the workload', () => {
  const { findings, manifests } = synth(chart => user(new Chart(chart.node.root, 'data', { namespace: 'data' })));
  expect(manifests.at(-1)).toMatchObject({ metadata: { namespace: 'shop' }, spec: { service: { name: 'db-orders' } } });
  expect(findings).toEqual([]);
});

test('a file\'s name in place of a key is answered with the key', () => {
  jest.spyOn(process.stderr, 'write').mockReturnValueOnce(true);
  expect(synth(user, { env: { HOST: 'host' } }).findings).toMatchObject([{ rule: 'servicebinding/env-key-missing', hint: 'use "POSTGRESQL_HOST"' }]);
});

test('a container\'s own reference to the Secret is safe only when baked', () => {
  jest.spyOn(process.stderr, 'write').mockReturnValueOnce(true);
  const container = { ...WEB, env: [fromSecret('HOST', 'POSTGRESQL_HOST', 'db-orders')] };
  expect(synth(user, {}, container).findings).toMatchObject([{ rule: 'servicebinding/secret-env-stripped' }]);
  expect(synth(user, { bake: true }, container).findings).toEqual([]);
});
