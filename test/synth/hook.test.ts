import * as cdk8s from 'cdk8s';
import { ApiObject, Chart, JsonPatch, Lazy, Testing } from 'cdk8s';
import { Construct } from 'constructs';
import { App, ArgoCd, Cluster, Validation, openshift } from '../../src';
import { inFolder } from '../support/cli';
import { Probe } from '../support/probe';

const etcd = (spec: object, name = 'cluster') => ({ apiVersion: 'operator.openshift.io/v1', kind: 'Etcd', metadata: { name }, spec });
const FAULTY = etcd({ logLevel: 'Loud' });
const DOUBTFUL = etcd({}, 'other');
const ruleOf = (manifest: object) => Validation.checkManifests([manifest]).findings[0].rule;

let stderr: jest.SpyInstance;
beforeEach(() => {
  stderr = jest.spyOn(process.stderr, 'write').mockReturnValue(true);
});
afterEach(() => stderr.mockRestore());

describe.each<[string, typeof cdk8s.App, (app: cdk8s.App, chart: Chart) => unknown]>([
  ['our App', App, app => app.synth()],
  ['our App\'s synthYaml', App, app => app.synthYaml()],
  ['cdk8s.App', cdk8s.App, app => app.synth()],
  ['cdk8s.App\'s synthYaml', cdk8s.App, app => app.synthYaml()],
  ['Testing.synth', cdk8s.App, (_, chart) => Testing.synth(chart)],
])('under %s', (_, AppClass, run) => {
  const scenario = (body: (chart: Chart, synth: () => unknown, app: cdk8s.App) => void) => () => inFolder({}, outdir => {
    const app = new AppClass({ outdir });
    const chart = new Chart(app, 'chart');
    body(chart, () => run(app, chart), app);
  });

  test('one L2 turns the checks on for all objects, and all errors come at once', scenario((chart, synth, app) => {
    new ApiObject(new Chart(app, 'second'), 'Other', FAULTY);
    new Probe(chart, 'Probe').node.addValidation({ validate: () => ['its own complaint'] });
    new ApiObject(chart, 'Etcd', FAULTY);
    for (const part of ['[chart/Etcd] Etcd/cluster spec.logLevel: ', '[second/Other] Etcd/cluster', '[chart/Probe] its own complaint']) {
      expect(synth).toThrow(part);
    }
  }));

  test('one call covers an app without L2s', scenario((chart, synth) => {
    Validation.enable(chart);
    new ApiObject(chart, 'Etcd', FAULTY);
    expect(synth).toThrow('spec.logLevel');
  }));

  test('a warning is printed once, and fails only a strict synth', scenario((chart, synth, app) => {
    Validation.enable(app);
    new Chart(app, 'second');
    new ApiObject(chart, 'Etcd', DOUBTFUL);
    synth();
    synth();
    expect(stderr.mock.calls).toEqual([[expect.stringMatching(/^warning: \[chart\/Etcd\] Etcd\/other metadata\.name: .*\n$/)]]);

    Validation.enable(app, { strict: true });
    expect(synth).toThrow('Etcd/other metadata.name');
  }));

  test('an app that changes is checked afresh', scenario((chart, synth) => {
    Validation.enable(chart);
    const object = new ApiObject(chart, 'Etcd', etcd({}));
    synth();
    object.addJsonPatch(JsonPatch.add('/spec/logLevel', 'Loud'));
    expect(synth).toThrow('spec.logLevel');
    object.addJsonPatch(JsonPatch.remove('/spec/logLevel'));
    expect(synth).not.toThrow();
  }));

  test('previous manifests make it an update', scenario((chart, synth) => {
    const manager = (useMoreSecureServiceCA: boolean) => ({ ...etcd({ useMoreSecureServiceCA }), kind: 'KubeControllerManager' });
    Validation.enable(chart, { previous: [manager(true)] });
    new ApiObject(chart, 'Manager', manager(false));
    expect(synth).toThrow('openshift/service-ca-one-way');
  }));

  test('a suppression covers a subtree, with the objects added later, and no more', scenario((chart, synth) => {
    const group = new Construct(chart, 'Group');
    Validation.suppress(group, ruleOf(FAULTY), 'a newer release has this level');
    const object = new ApiObject(group, 'Etcd', FAULTY);
    synth();
    expect(object.toJson().metadata.annotations).toEqual({ 'cdk8s-platform/suppress': `{"${ruleOf(FAULTY)}":"a newer release has this level"}` });

    new ApiObject(chart, 'Outside', { ...FAULTY, kind: 'KubeScheduler' });
    expect(synth).toThrow(/errors:\n {2}\[chart\/Outside\][^\n]*$/);
  }));

  test('what is checked is the output of a chart that overrides toJson', scenario((_chart, synth, app) => {
    let logLevel = 'Debug';
    class Rewriting extends Chart {
      public toJson() {
        return super.toJson().map(manifest => ({ ...manifest, spec: { logLevel } }));
      }
    }
    Validation.enable(app);
    new ApiObject(new Rewriting(app, 'rewriting'), 'Etcd', FAULTY);
    synth();
    logLevel = 'Quiet';
    expect(synth).toThrow(/\[rewriting\/Etcd\].*"Quiet"/);
  }));
});

test.each([[App, 1], [cdk8s.App, 2]])('the number of renders does not grow with the number of charts', (AppClass, renders) => inFolder({}, outdir => {
  const app = new AppClass({ outdir });
  const produce = jest.fn(() => 1);
  for (let index = 0; index < 10; index++) new Probe(new Chart(app, `chart-${index}`), 'Probe', { spec: Lazy.any({ produce }) });
  app.synth();
  expect(produce).toHaveBeenCalledTimes(10 * renders);
}));

describe('Testing.synth of one chart after another', () => {
  const setUp = () => {
    const app = Testing.app();
    const produce = jest.fn(() => 1);
    const charts = Array.from({ length: 10 }, (_, index) => new Chart(app, `chart-${index}`));
    for (const chart of charts) new Probe(chart, 'Probe', { spec: Lazy.any({ produce }) });
    const object = new ApiObject(charts[1], 'Etcd', etcd({}));
    Testing.synth(charts[0]);
    return { charts, produce, spoil: () => object.addJsonPatch(JsonPatch.add('/spec/logLevel', 'Loud')) };
  };

  test('renders each object twice in all', () => {
    const { charts, produce } = setUp();
    charts.slice(1).forEach(chart => Testing.synth(chart));
    expect(produce).toHaveBeenCalledTimes(20);
  });

  test('checks a chart that has changed since the first, and then fails for every chart', () => {
    const { charts, spoil } = setUp();
    spoil();
    for (const chart of charts.slice(1)) expect(() => Testing.synth(chart)).toThrow('[chart-1/Etcd]');
  });

  test('applies a transform that was added since the first', () => {
    const { charts } = setUp();
    Validation.suppress(charts[2], 'schema/enum', 'a newer release has this level');
    expect(Testing.synth(charts[2])[0].metadata.annotations).toHaveProperty(['cdk8s-platform/suppress']);
  });

  test('follows a dependency that was added since the first, in the order and in the sync waves', () => {
    const app = Testing.app();
    const [first, second] = [new Chart(app, 'first'), new Chart(app, 'second')];
    const [a, b] = ['A', 'B'].map(id => new Probe(second, id));
    ArgoCd.addSyncWaves(app);
    Testing.synth(first);
    a.node.addDependency(b);
    const output = Testing.synth(second);
    expect(output.map(({ metadata }) => metadata.name)).toEqual(['b', 'a']);
    expect(output).toEqual(Testing.synth(second));
  });

  test('judges a chart by the cluster that it joined since the first', () => {
    const app = Testing.app();
    const [first, second, cluster] = [new Chart(app, 'first'), new Chart(app, 'second'), new Cluster(app, 'old', { openshift: '4.16' })];
    new openshift.KubeApiServer(second, 'Server', { overrides: { spec: { eventTTLMinutes: 60 } } });
    Validation.enable(app, { strict: true });
    Testing.synth(first);
    cluster.addChart(second);
    expect(() => Testing.synth(second)).toThrow('eventTTLMinutes');
  });

  test.each([2, 5])('runs a validation that chart %i gained since the first', index => {
    const { charts } = setUp();
    charts[index].node.addValidation({ validate: () => ['its own complaint'] });
    expect(() => Testing.synth(charts[2])).toThrow(`[chart-${index}] its own complaint`);
  });

  test('checks the whole app when a chart is asked for again', () => {
    const { charts, spoil } = setUp();
    spoil();
    expect(() => Testing.synth(charts[0])).toThrow('[chart-1/Etcd]');
  });

  test('checks the whole app when it has a new L2', () => {
    const { charts } = setUp();
    new openshift.Etcd(charts[5], 'Etcd', { overrides: { spec: FAULTY.spec } });
    expect(() => Testing.synth(charts[2])).toThrow('[chart-5/Etcd]');
  });
});

test('under cdk8s.App, what a later validation adds is checked too', () => inFolder({}, outdir => {
  const app = new cdk8s.App({ outdir });
  const chart = new Chart(app, 'chart');
  const addOnce = () => (chart.node.tryFindChild('Late') ?? new ApiObject(chart, 'Late', FAULTY), []);
  new Probe(chart, 'Probe').node.addValidation({ validate: addOnce });
  expect(() => app.synth()).toThrow('[chart/Late] Etcd/cluster spec.logLevel');
}));

test('a check from a synth that never finished vouches for nothing', () => {
  const chart = Testing.chart();
  Validation.enable(chart);
  const object = new ApiObject(chart, 'Etcd', etcd({}));
  chart.node.root.node.validate();
  object.addJsonPatch(JsonPatch.add('/spec/logLevel', 'Loud'));
  expect(() => Testing.synth(chart)).toThrow('spec.logLevel');
});

test('a suppression needs a reason', () => {
  expect(() => new Probe(Testing.chart(), 'Probe').suppress('schema/type', ' ')).toThrow('needs a reason');
});

test('checkApp gives the findings as data, with the construct path', () => {
  const chart = Testing.chart();
  new ApiObject(chart, 'Etcd', FAULTY);
  new Probe(chart, 'Probe');
  expect(Validation.checkApp(chart)).toMatchObject({
    findings: [{ severity: 'error', path: 'spec.logLevel', constructPath: 'test/Etcd', object: { kind: 'Etcd', name: 'cluster' } }],
    summary: { checked: 1, skipped: 1, errors: 1, warnings: 0 },
  });
});
