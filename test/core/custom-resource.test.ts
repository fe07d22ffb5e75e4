import { Chart, JsonPatch, Lazy, Testing } from 'cdk8s';
import { Construct } from 'constructs';
import { App, ObjectRef, Resource, ResourceDefinition, Validation } from '../../src';

class Queue extends Resource {
  constructor(scope: Construct, id: string, definition: Partial<ResourceDefinition> = {}) {
    super(scope, id, { apiVersion: 'example.org/v1', kind: 'Queue', ...definition });
  }
}

const shop = () => new Chart(new App(), 'shop', { namespace: 'shop', labels: { team: 'shop' } });

test("takes its name from its id, and the chart's namespace and labels", () => {
  const chart = shop();
  const queue = new Queue(chart, 'NewOrders', { body: { spec: { paused: false, limits: {} } } });
  expect(Testing.synth(chart)).toEqual([{
    apiVersion: 'example.org/v1', kind: 'Queue', metadata: { name: 'new-orders', namespace: 'shop', labels: { team: 'shop' } }, spec: { paused: false, limits: {} },
  }]);
  expect(ObjectRef.of(queue)).toMatchObject({ apiVersion: 'example.org/v1', kind: 'Queue', name: 'new-orders', namespace: 'shop' });
});

test("a default name yields to the user's, and a cluster-scoped kind gets no namespace", () => {
  const definition = { apiVersion: 'v1', kind: 'Namespace', clusterScoped: true, defaultName: 'main' };
  expect(new Queue(shop(), 'A', definition).apiObject.toJson()).toEqual({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'main', labels: { team: 'shop' } } });
  expect(new Queue(shop(), 'A', { ...definition, metadata: { name: 'own' } }).name).toBe('own');
});

test('resolves a Lazy at synth, then merges the overrides, then patches', () => {
  const topics: string[] = [];
  const queue = new Queue(shop(), 'Orders', {
    body: { spec: { topics: Lazy.any({ produce: () => topics }), size: 1, paused: true } },
    overrides: { spec: { size: 2, paused: null } },
  });
  queue.addJsonPatch(JsonPatch.add('/spec/topics/-', 'patched'));
  topics.push('added');
  expect(queue.apiObject.toJson().spec).toEqual({ topics: ['added', 'patched'], size: 2 });
});

test('turns on the checks, which a rule of its own can join', () => {
  const chart = Testing.chart();
  new Queue(chart, 'Etcd', { apiVersion: 'operator.openshift.io/v1', kind: 'Etcd', defaultName: 'cluster', body: { spec: { logLevl: 'Debug' } } });
  expect(() => Testing.synth(chart)).toThrow('schema/unknown-field');

  const queue = new Queue(shop(), 'Orders');
  Validation.enable(queue, { rules: [{ id: 'acme/never', summary: 'No queue.', check: ({ report }) => report('', 'is a queue', 'remove it') }] });
  expect(Validation.checkApp(queue).findings).toMatchObject([{ rule: 'acme/never', constructPath: 'shop/Orders' }]);
  queue.suppress('acme/never', 'it is needed');
  expect(Validation.checkApp(queue).findings).toEqual([]);
});

test('two default names that clash fail the synth', () => {
  const chart = shop();
  for (const id of ['A', 'B']) new Queue(new Construct(chart, id), 'Orders');
  expect(() => Testing.synth(chart)).toThrow('both default to the name "orders"');
});

test.each([
  [{ kind: undefined }, 'shop/Orders: the definition of a Resource needs an apiVersion and a kind'],
  [{ body: { metadata: { name: 'other' } } }, 'shop/Orders: "body" must not hold metadata'],
])('refuses the definition %j', (definition, problem) => {
  expect(() => new Queue(shop(), 'Orders', definition)).toThrow(problem);
});
