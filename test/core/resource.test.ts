import { ApiObject, App, Chart, JsonPatch, Lazy, Testing, Yaml } from 'cdk8s';
import { Construct } from 'constructs';
import { ObjectRef, SecretRef } from '../../src';
import { Probe, ProbeProps } from '../support/probe';

const CLUSTER_SCOPED = { kind: { group: 'example.org', kind: 'Probe', plural: 'probes', versions: ['v1'], namespaced: false } };
const lazy = (value: any) => Lazy.any({ produce: () => value });

function render(props: ProbeProps, change: (probe: Probe) => void = () => {}) {
  const chart = new Chart(new App(), 'chart', { namespace: 'shop' });
  change(new Probe(chart, 'MyProbe', props));
  return Testing.synth(chart)[0];
}

describe('namespaces', () => {
  test.each([
    ['takes the chart\'s', {}, 'shop'],
    ['prefers its own', { metadata: { namespace: 'own' } }, 'own'],
    ['prefers the one that its kind needs', { definition: { namespace: 'fixed' } }, 'fixed'],
    ['writes none for an empty one', { metadata: { namespace: '' }, definition: { namespace: 'fixed' } }, undefined],
    ['writes none on a cluster-scoped kind', { metadata: { namespace: 'own' }, definition: CLUSTER_SCOPED }, undefined],
  ])('%s', (_, props, namespace) => {
    expect(render(props, probe => expect(probe.namespace).toBe(namespace)).metadata).toStrictEqual({ name: 'my-probe', ...namespace && { namespace } });
  });
});

describe('names', () => {
  test.each([
    ['Db', 'db'],
    ['OrdersDB', 'orders-db'],
    ['AclOnEu1', 'acl-on-eu1'],
    ['HTTPGateway', 'http-gateway'],
    ['S3Bucket', 's3-bucket'],
    ['_my  db.v2_', 'my-db-v2'],
    ['A'.repeat(63), 'a'.repeat(63)],
    ['A'.repeat(64), `${'a'.repeat(54)}-d53eda7a`],
  ])('the id %s gives %s, wherever the construct lies', (id, name) => {
    const chart = Testing.chart();
    expect([new Probe(chart, id).name, new Probe(new Construct(chart, 'Group'), id).name]).toEqual([name, name]);
  });

  test('an id with nothing to make a name from asks for one', () => {
    expect(() => new Probe(Testing.chart(), '数据')).toThrow('set metadata.name');
  });

  test('an undefined name is the default name', () => {
    expect(render({ metadata: { name: undefined } }).metadata.name).toBe('my-probe');
  });

  test('generateName comes without a name', () => {
    const { metadata } = render({ metadata: { generateName: 'p-' } }, probe => expect(() => probe.name).toThrow('generateName'));
    expect(metadata).toStrictEqual({ generateName: 'p-', namespace: 'shop' });
  });

  test('two default names that clash fail the synth, within a chart only', () => {
    const app = new App();
    const [one, other] = [new Chart(app, 'one'), new Chart(app, 'other')];
    new Probe(new Construct(one, 'A'), 'Db');
    new Probe(other, 'Db');
    expect(Testing.synth(one)).toHaveLength(1);
    new Probe(new Construct(one, 'B'), 'Db');
    expect(() => Testing.synth(one)).toThrow('[one/B/Db] this Probe and one/A/Db both default to the name "db"; set metadata.name');
  });
});

describe('values', () => {
  test('keeps what is empty, zero or null', () => {
    const spec = { a: 0, b: false, c: '', d: {}, e: [], f: null, g: [null] };
    expect(render({ spec }).spec).toStrictEqual(spec);
  });

  test('keeps keys that are special in JavaScript, and maps without a prototype', () => {
    const spec = Object.assign(Object.create(null), { inner: JSON.parse('{"__proto__":1,"constructor":2}') });
    const manifest = render({ spec, metadata: { labels: { constructor: 'x' } } });
    expect(JSON.stringify(manifest.spec)).toBe('{"inner":{"__proto__":1,"constructor":2}}');
    expect(manifest.metadata.labels).toEqual({ constructor: 'x' });
  });

  test('writes a Date as its ISO time, and an int-or-string as its value', () => {
    class IntOrString {
      value = '40%';
    }
    expect(render({ overrides: { spec: { at: new Date(0), most: new IntOrString() } } }).spec).toEqual({ at: '1970-01-01T00:00:00.000Z', most: '40%' });
  });

  test('copies a shared object, so that the YAML has no anchors', () => {
    const shared = { a: 1 };
    expect(Yaml.stringify(render({ spec: { x: shared, y: shared } }))).not.toMatch(/[&*]/);
  });

  test.each([[new Set(), 'an instance of Set'], [NaN, 'NaN'], [() => 1, 'a function']])('names the field of %p, which JSON cannot hold', (value, what) => {
    expect(() => render({ spec: { list: [value] } })).toThrow(`chart/MyProbe: spec.list[0] is ${what}`);
  });

  test('has the chart\'s labels, then the defaults, then its own, then later ones', () => {
    const chart = new Chart(new App(), 'chart', { labels: { a: 'chart', b: 'chart' } });
    const probe = new Probe(chart, 'P', { definition: { labels: { b: 'default', c: 'default' } }, metadata: { labels: { c: 'own', d: 'own' } } });
    probe.metadata.addLabel('d', 'later');
    expect(Testing.synth(chart)[0].metadata.labels).toEqual({ a: 'chart', b: 'default', c: 'own', d: 'later' });
  });

  test('gives the app\'s resolvers every value with its key', () => {
    const resolver = { resolve: (context: any) => context.value === 'token' && context.replaceValue(context.key.join('.')) };
    const chart = new Chart(new App({ resolvers: [resolver] }), 'chart');
    new Probe(chart, 'P', { spec: { list: ['token'] } });
    expect(Testing.synth(chart)[0].spec).toEqual({ list: ['spec.list.0'] });
  });
});

describe('Lazy', () => {
  test('works as a leaf, as a whole label map, in overrides and in a patch', () => {
    const props = { spec: { a: lazy(1) }, metadata: { labels: lazy({ x: 'y' }) }, overrides: lazy({ spec: { b: 2 } }) };
    const manifest = render(props, probe => probe.addJsonPatch(JsonPatch.add('/spec/c', lazy({ d: 3 }))));
    expect(manifest.spec).toEqual({ a: 1, b: 2, c: { d: 3 } });
    expect(manifest.metadata.labels).toEqual({ x: 'y' });
  });

  test('works from a second copy of cdk8s', () => {
    jest.isolateModules(() => {
      const other = jest.requireActual('cdk8s');
      expect(other.Lazy).not.toBe(Lazy);
      expect(render({ spec: { a: other.Lazy.any({ produce: () => 1 }) } }).spec).toEqual({ a: 1 });
    });
  });

  test('is refused as a name', () => {
    expect(() => render({ metadata: { name: lazy('x') } })).toThrow('metadata.name must be a string');
  });

  test('is refused where the construct would read it as an empty object', () => {
    const spec = lazy({ size: 1 });
    expect(() => render({ spec, definition: { body: () => ({ size: spec.size }) } })).toThrow('the prop spec is a Lazy');
    expect(() => render({ spec, definition: { body: () => ({ map: { ...spec } }) } })).toThrow('a Lazy in place of a whole map');
  });
});

describe('the ways out', () => {
  test('overrides merge maps, replace lists and remove on null', () => {
    const spec = { map: { a: 1, b: 2 }, list: [1, 2] };
    const overrides = { spec: { map: { b: null, wireNameCA: 3 }, list: [9] } };
    expect(render({ spec, overrides }).spec).toEqual({ map: { a: 1, wireNameCA: 3 }, list: [9] });
  });

  test('patches reach any field, after the overrides, also through ApiObject.of', () => {
    const manifest = render({ overrides: { spec: { a: 1 } } }, probe => {
      probe.addJsonPatch(JsonPatch.replace('/spec/a', null), JsonPatch.add('/status', { ok: true }));
      ApiObject.of(probe).addJsonPatch(JsonPatch.add('/spec/maxUnhealthy', '40%'));
    });
    expect(manifest).toMatchObject({ spec: { a: null, maxUnhealthy: '40%' }, status: { ok: true } });
  });

  test('a patch below an absent field says so', () => {
    expect(() => render({}, probe => probe.addJsonPatch(JsonPatch.add('/spec/a/b', 1)))).toThrow('the patch "add /spec/a/b" does not apply: a field on the way is absent');
  });
});

describe('references', () => {
  const secret = (scope: Construct, id: string) => new ApiObject(scope, id, { apiVersion: 'v1', kind: 'Secret', metadata: { name: id, namespace: 'n' } });

  test('instanceof tells an L2 from other objects', () => {
    const chart = Testing.chart();
    expect([new Probe(chart, 'P'), secret(chart, 's')].map(construct => construct instanceof Probe)).toEqual([true, false]);
  });

  test('find the one object of any construct', () => {
    const chart = Testing.chart();
    const group = new Construct(chart, 'Group');
    secret(new Construct(group, 'Inner'), 'login');
    expect(ObjectRef.of(new Probe(chart, 'P'))).toMatchObject({ apiVersion: 'example.org/v1', kind: 'Probe', name: 'p' });
    expect(SecretRef.of(group)).toMatchObject({ name: 'login', namespace: 'n' });
    expect(SecretRef.of(group).key('token')).toStrictEqual({ name: 'login', key: 'token' });

    secret(group, 'second');
    expect(() => ObjectRef.of(group)).toThrow('test/Group holds 2 Kubernetes objects');
  });

  test('a Secret reference refuses another kind', () => {
    expect(() => SecretRef.of(new Probe(Testing.chart(), 'P'))).toThrow('test/P is a Probe, but a Secret is needed');
  });
});
