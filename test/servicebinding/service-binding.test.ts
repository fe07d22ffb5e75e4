import { Chart, Testing } from 'cdk8s';
import * as kplus from 'cdk8s-plus-33';
import { add, deployment, secret, shopChart } from './fixtures';
import { LabelOperator, ObjectRef, SecretRef, Validation, servicebinding } from '../../src';

const { ApiVersion, BindingSecret, ServiceBinding, Workload, WorkloadKind } = servicebinding;
const external = { service: SecretRef.fromName('creds'), workload: Workload.fromName(WorkloadKind.DEPLOYMENT, 'till'), type: 'postgresql' };
const render = (props: any, chart = shopChart()) => new ServiceBinding(chart, 'OrdersDb', { ...external, ...props }).apiObject.toJson();

describe('ServiceBinding', () => {
  test('takes its references and its namespace from the constructs', () => {
    const chart = Testing.chart();
    const metadata = { namespace: 'shop' };
    const workload = new kplus.Deployment(chart, 'Api', { metadata, containers: [{ image: 'api' }] });
    const service = new BindingSecret(chart, 'Creds', { metadata, type: 'redis' });
    new ServiceBinding(chart, 'OrdersDb', { service, workload: ObjectRef.of(workload) });

    expect(Testing.synth(chart).at(-1)).toEqual({
      apiVersion: 'servicebinding.io/v1',
      kind: 'ServiceBinding',
      metadata: { name: 'orders-db', namespace: 'shop' },
      spec: {
        name: 'orders-db',
        service: { apiVersion: 'v1', kind: 'Secret', name: 'creds' },
        workload: { apiVersion: 'apps/v1', kind: 'Deployment', name: workload.name },
      },
    });
    expect(Validation.checkApp(chart).findings).toEqual([]);
  });

  test('writes every prop, with the variables in order', () => {
    const manifest = render({ apiVersion: ApiVersion.V1BETA1, bindingName: 'db', provider: 'vshn', containers: ['web'], env: { B: 'port', A: 'host' } });
    expect(manifest.apiVersion).toBe('servicebinding.io/v1beta1');
    expect(manifest.spec).toEqual({
      name: 'db',
      type: 'postgresql',
      provider: 'vshn',
      service: { apiVersion: 'v1', kind: 'Secret', name: 'creds' },
      workload: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'till', containers: ['web'] },
      env: [{ name: 'A', key: 'host' }, { name: 'B', key: 'port' }],
    });
  });

  test('names the directory after the object, or writes no name', () => {
    expect(render({ metadata: { name: 'own' } }).spec.name).toBe('own');
    expect(render({ bindingName: '' }).spec).not.toHaveProperty('name');
  });

  test('selects by labels, and everything only when asked to', () => {
    const selector = { matchLabels: { tier: 'front' }, matchExpressions: [{ key: 'old', operator: LabelOperator.DOES_NOT_EXIST }] };
    expect(render({ workload: Workload.fromSelector(WorkloadKind.CRON_JOB, selector) }).spec.workload).toEqual({ apiVersion: 'batch/v1', kind: 'CronJob', selector });
    expect(render({ workload: Workload.all(WorkloadKind.of('a.b/v1', 'C')) }).spec.workload).toEqual({ apiVersion: 'a.b/v1', kind: 'C', selector: {} });
    expect(() => Workload.fromSelector(WorkloadKind.JOB, { matchLabels: {} })).toThrow('use Workload.all');
  });

  test('takes the namespace of the service when nothing else has one', () => {
    expect(render({ service: SecretRef.fromName('creds', 'vault') }, Testing.chart()).metadata.namespace).toBe('vault');
  });

  test('refuses to cross namespaces', () => {
    expect(() => render({ service: SecretRef.fromName('creds', 'vault') })).toThrow('shop/OrdersDb: the binding is in the namespace "shop" and its service in "vault"');
    const workload = ObjectRef.of(add(shopChart(), deployment()));
    expect(() => render({ workload, metadata: { namespace: 'other' } })).toThrow('its workload in "shop"');
  });

  test('needs a type for a Secret outside the app, but not for a provisioned service', () => {
    expect(() => render({ type: undefined })).toThrow('set type, or secretHasType');
    expect(render({ type: undefined, secretHasType: true }).spec).not.toHaveProperty('type');
    const service = ObjectRef.fromAttributes({ apiVersion: 'rabbitmq.com/v1beta1', kind: 'RabbitmqCluster', name: 'queue' });
    expect(render({ type: undefined, service }).spec.service).toEqual({ apiVersion: 'rabbitmq.com/v1beta1', kind: 'RabbitmqCluster', name: 'queue' });
  });

  test.each([[{ host: 'h' }, true], [{ type: 't' }, false]])('with a Secret of the app that holds %j, the synth fails: %s', (entries, fails) => {
    const chart = shopChart();
    render({ type: undefined, service: SecretRef.of(add(chart, secret(entries))) }, chart);
    const synth = expect(() => Testing.synth(chart));
    (fails ? synth : synth.not).toThrow('servicebinding/type-missing');
  });

  test('says what to pass in place of a bare construct', () => {
    const construct = add(new Chart(Testing.app(), 'other'), deployment());
    expect(() => render({ workload: construct })).toThrow('pass ObjectRef.of(construct)');
    expect(() => render({ service: construct })).toThrow('pass ObjectRef.of(construct)');
  });
});

describe('BindingSecret', () => {
  const create = (props: any) => new BindingSecret(shopChart(), 'Creds', { type: 'postgresql', ...props });

  test('writes the well-known entries under the specification\'s names', () => {
    const same = { provider: 'p', host: 'h', uri: 'u', username: 'n', password: '', database: 'd', certificates: 'c' };
    expect(create({ ...same, port: 5432, privateKey: 'k', entries: { sslmode: 'require' } }).apiObject.toJson()).toEqual({
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 'creds', namespace: 'shop' },
      type: 'servicebinding.io/postgresql',
      stringData: { ...same, 'type': 'postgresql', 'port': '5432', 'private-key': 'k', 'sslmode': 'require' },
    });
  });

  test('can do without a Secret type', () => {
    expect(create({ secretType: '' }).apiObject.toJson()).not.toHaveProperty('type');
  });

  test('refers only to entries that it has', () => {
    expect(create({ host: 'h' }).key('host')).toEqual({ name: 'creds', key: 'host' });
    expect(() => create({}).key('host')).toThrow('has no entry "host"');
  });

  test.each([
    [{ type: '' }, 'without a type'],
    [{ port: 70000 }, 'from 1 to 65535'],
    [{ host: 'a', entries: { host: 'b' } }, 'both as a prop and in entries'],
    [{ entries: { 'a/b': 'c' } }, 'cannot name an entry'],
  ])('refuses %j', (props, cause) => {
    expect(() => create(props)).toThrow(cause);
  });
});
