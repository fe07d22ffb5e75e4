import * as cdk8s from 'cdk8s';
import { ApiObject, Chart, Duration, JsonPatch, Testing } from 'cdk8s';
import * as first from '../../src';
import { amountOf, fieldsOf, operationOf, recordsConstructMetadata } from '../../src/synth/cdk8s-internals';
import { inFolder } from '../support/cli';
import { configMap } from '../support/objects';
import { Probe } from '../support/probe';

describe('under cdk8s.App', () => {
  test.each<[string, (app: cdk8s.App) => unknown]>([
    ['synth', app => app.synth()],
    ['synthYaml', app => app.synthYaml()],
    ['Testing.synth', app => Testing.synth(app.charts[0])],
  ])('%s runs other validations as often as without this library', (_, run) => {
    const [without, withUs] = [false, true].map(hasL2 => inFolder({}, outdir => {
      const app = new cdk8s.App({ outdir });
      const validate = jest.fn(() => []);
      for (const id of ['a', 'b', 'c']) {
        const chart = new Chart(app, id);
        (hasL2 ? new Probe(chart, 'Object') : new ApiObject(chart, 'Object', configMap(id))).node.addValidation({ validate });
      }
      run(app);
      return validate.mock.calls.length;
    }));
    expect(withUs).toBe(without);
  });

  test('the app keeps its own methods', () => {
    const app = new cdk8s.App();
    const before = Object.getOwnPropertyNames(app);
    new Probe(new Chart(app, 'chart'), 'Probe');
    expect(Object.getOwnPropertyNames(app)).toEqual(before);
  });

  test('a validation that objects only while a later chart is written still fails the synth', () => inFolder({}, outdir => {
    const app = new cdk8s.App({ outdir });
    let calls = 0;
    for (const id of ['a', 'b']) new Probe(new Chart(app, id), 'Probe');
    app.node.addValidation({ validate: () => ++calls === 3 ? ['too late'] : [] });
    expect(() => app.synth()).toThrow('too late');
  }));
});

describe('a second installed copy', () => {
  let second: typeof first;
  jest.isolateModules(() => {
    jest.doMock('cdk8s', () => cdk8s);
    second = jest.requireActual('../../src');
  });
  const faulty = { overrides: { spec: { logLevel: 'Loud' } } };

  test('is another copy', () => expect(second.Resource).not.toBe(first.Resource));

  test('honours a suppression that the first put on the app, and reports each fault once', () => {
    const app = new first.App();
    const chart = new Chart(app, 'chart');
    new second.openshift.Etcd(chart, 'Etcd', faulty);
    expect(() => app.synthYaml()).toThrow(/errors:\n[^\n]*schema\/enum\]$/);
    first.Validation.suppress(app, 'schema/enum', 'a newer release has this level');
    expect(app.synthYaml()).toContain('cdk8s-platform/suppress');
  });

  test('shares the clusters, the settings and the default names of the first', () => {
    const app = new cdk8s.App();
    const cluster = new first.Cluster(app, 'prod');
    new first.openshift.Etcd(new Chart(cluster, 'a'), 'Etcd');
    new second.openshift.Etcd(new Chart(cluster, 'b'), 'Etcd');
    expect(() => app.synthYaml()).toThrow('both default to the name "cluster"');
    first.Validation.enable(app, { previous: [] });
    expect(second.Plan.forApp(app, {}).changes).toMatchObject([{ cluster: 'prod' }]);
  });

  test('bakes a binding into a workload that the first refers to, and adds no second role', () => {
    const chart = Testing.chart();
    const template = { spec: { containers: [{ name: 'migrate', image: 'migrate' }] } };
    const job = new ApiObject(chart, 'Job', { apiVersion: 'batch/v1', kind: 'Job', metadata: { name: 'migrate' }, spec: { template } });
    for (const [id, copy, other] of [['One', first, second], ['Two', second, first]] as const) {
      const service = new copy.servicebinding.BindingSecret(chart, `Secret${id}`, { type: 'smtp' });
      new copy.servicebinding.ServiceBinding(chart, id, { service, workload: other.ObjectRef.of(job), bake: true });
      copy.servicebinding.ControllerRole.argoRollout(chart);
    }
    const manifests = Testing.synth(chart);
    expect(manifests.find(({ kind }) => kind === 'Job').spec.template.spec.volumes).toHaveLength(2);
    expect(manifests.filter(({ kind }) => kind === 'ClusterRole')).toHaveLength(1);
  });
});

test.each<[string, () => any, (value: any) => unknown]>([
  ['_additionalAttributes', () => new ApiObject(Testing.chart(), 'a', configMap('a')).metadata, fieldsOf],
  ['_toJson', () => JsonPatch.remove('/a'), operationOf],
  ['recordConstructMetadata', () => new cdk8s.App(), recordsConstructMetadata],
  ['amount', () => Duration.seconds(3), amountOf],
])('a cdk8s without the private member %s is named as the cause', (member, make, read) => {
  expect(read(make())).toBeDefined();
  expect(() => read(Object.assign(make(), { [member]: undefined }))).toThrow(`.${member}, which cdk8s-platform reads`);
});
