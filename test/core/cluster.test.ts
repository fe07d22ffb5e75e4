import { join } from 'node:path';
import { ApiObject, App as Cdk8sApp, Chart, Testing } from 'cdk8s';
import { App, Cluster, Plan, Validation, appcat } from '../../src';
import { editionOf } from '../../src/core/edition';
import { ClusterContext, GARDENER, OPENSHIFT } from '../../src/manifest/cluster';
import { clusterOf } from '../../src/synth/clusters';
import { addNotice } from '../../src/synth/notices';
import { inFolder } from '../support/cli';
import { configMap, scheduler } from '../support/objects';
import { Probe } from '../support/probe';

let stderr: jest.SpyInstance;
beforeEach(() => {
  stderr = jest.spyOn(process.stderr, 'write').mockReturnValue(true);
});
afterEach(() => stderr.mockRestore());

describe('a release', () => {
  test.each([['4.18', '4.18'], ['4.20.3', '4.20'], ['v4.19.0-rc.1', '4.19']])('%s reads as %s', (openshift, release) => {
    expect(new Cluster(new App(), 'prod', { openshift }).openshift).toBe(release);
  });

  test.each<[object, string]>([
    [{ openshift: '4.15' }, 'prod: OpenShift 4.15 is not supported; the supported releases are 4.16 to 4.22'],
    [{ openshift: '4.2' }, 'OpenShift 4.2 is not supported'],
    [{ gardener: '1.99' }, 'Gardener 1.99 is not supported'],
    [{ openshift: 'latest' }, '"latest" is no OpenShift release'],
    [{ openshift: '4' }, '"4" is no OpenShift release'],
    [{ openshift: '' }, '"" is no OpenShift release'],
    [{ openshift: 4.20 }, 'in quotes'],
  ])('%j is refused', (props, message) => {
    expect(() => new Cluster(new App(), 'prod', props)).toThrow(message);
    expect(() => Validation.checkManifests([], props)).toThrow(message.replace('prod: ', ''));
  });

  test('that is later than the pin is judged as the pin, with one notice that fails nothing', () => {
    const app = new App({ validation: { strict: true } });
    for (const id of ['a', 'b']) new ApiObject(new Chart(new Cluster(app, id, { openshift: '5.1' }), 'chart'), 'Scheduler', scheduler());
    app.synthYaml();
    app.synthYaml();
    expect(stderr.mock.calls).toEqual([[expect.stringMatching(/^notice: OpenShift 5\.1 .* judged as 4\.22 \[cluster\/newer-release\]\n$/)]]);
  });

  test('that is not stated is the pin for verdicts, and any for effects', () => {
    const answers = (cluster: ClusterContext) => [cluster.has(OPENSHIFT, '4.21'), cluster.mayHave(OPENSHIFT, '4.21'), cluster.mayLack(OPENSHIFT, '4.21')];
    expect([undefined, '4.20', '4.21'].map(openshift => answers(new ClusterContext({ openshift }))))
      .toEqual([[true, true, true], [false, false, true], [true, true, false]]);
    expect(new ClusterContext({ gardener: '1.200' }).release(GARDENER)).toBe(GARDENER.newest);
  });
});

describe('a cluster', () => {
  const twoDatabases = (place: (app: App, id: string) => Chart) => {
    const app = new App();
    for (const id of ['a', 'b']) new appcat.Redis(place(app, id), 'Cache', { metadata: { namespace: 'shop' } });
    return () => app.synthYaml();
  };

  test('is the scope of conflicts', () => {
    expect(twoDatabases((app, id) => new Chart(app.node.tryFindChild('prod') as Cluster ?? new Cluster(app, 'prod'), id))).toThrow('both default to the name');
    expect(twoDatabases((app, id) => new Chart(new Cluster(app, id), 'chart'))).not.toThrow();
  });

  test('keeps references from reaching another', () => {
    const findings = (stated: boolean) => {
      const app = new App();
      const [a, b] = ['a', 'b'].map(id => new Chart(stated ? new Cluster(app, id) : app, id));
      new ApiObject(a, 'Secret', { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'mail' }, stringData: { host: 'x' } });
      const spec = { service: { apiVersion: 'v1', kind: 'Secret', name: 'mail' }, workload: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'api' } };
      new ApiObject(b, 'Binding', { apiVersion: 'servicebinding.io/v1', kind: 'ServiceBinding', metadata: { name: 'mail' }, spec });
      return Validation.checkApp(app).findings.map(({ rule }) => rule);
    };
    expect([findings(false), findings(true)]).toEqual([['servicebinding/type-missing'], []]);
  });

  test('takes a chart from elsewhere without changing its path, also once the chart is filled', () => {
    const app = new App();
    const chart = new Chart(app, 'shop');
    new ApiObject(chart, 'Settings', configMap('a'));
    const prod = new Cluster(app, 'prod', { platform: 'AWS' });
    prod.addChart(chart);
    prod.addChart(chart);

    expect(clusterOf(chart).platform).toBe('aws');
    expect(Plan.forApp(app, { previous: [] }).changes).toMatchObject([{ cluster: 'prod', constructPath: 'shop/Settings' }]);
    expect(() => new Cluster(app, 'dev').addChart(chart)).toThrow('shop already goes to the cluster prod');
    expect(() => prod.addChart(Testing.chart())).toThrow('in another app');
  });

  test('with an unknown platform fails the synth, under cdk8s.App too', () => {
    const chart = new Chart(new Cluster(new Cdk8sApp(), 'prod', { platform: 'asw' }), 'chart');
    new ApiObject(chart, 'Settings', configMap('a'));
    expect(() => Testing.synth(chart)).toThrow('prod: unknown platform "asw"');
  });

  test('takes from its props what they state, and the rest from its facts', () => inFolder({ 'f.yaml': 'factsVersion: 1\nopenshift: "4.17"\nplatform: gcp\n' }, folder => {
    expect(Cluster.fromFile(new App(), 'prod', join(folder, 'f.yaml'), { openshift: '4.18' })).toMatchObject({ openshift: '4.18', platform: 'gcp' });
  }));
});

describe('the edition', () => {
  test('is 1, unless the app or a subtree states another', () => {
    const app = new App();
    const chart = new Chart(app, 'new');
    chart.node.setContext('cdk8s-platform:edition', '2');
    expect([new Chart(app, 'old'), new Probe(chart, 'Probe'), new Chart(new App({ edition: 2 }), 'chart')].map(editionOf)).toEqual([1, 2, 2]);
  });

  test.each([0, 3, 1.5, 'two'])('%j is refused', (edition: any) => {
    expect(() => new App({ edition })).toThrow('the edition must be a whole number from 1 to 2');
  });
});

test('constructs with the same notice share a line, and a construct that is removed has none', () => {
  const chart = Testing.chart();
  Validation.enable(chart, { strict: true });
  for (const id of ['A', 'B', 'Gone']) addNotice(new Probe(chart, id), 'probe/old', 'this default is old');
  chart.node.tryRemoveChild('Gone');
  Testing.synth(chart);

  expect(stderr.mock.calls).toEqual([['notice: [test/A and 1 more] this default is old [probe/old]\n']]);
  expect(Validation.checkApp(chart)).toMatchObject({ findings: [], notices: [{ constructPath: 'test/A' }, { constructPath: 'test/B' }] });
});
