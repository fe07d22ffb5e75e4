// The mappings and roles that a binding needs: which cluster gets them, and that they come first.
import { ApiObject, Chart, Testing } from 'cdk8s';
import { loadAll } from 'js-yaml';
import { WEB, add, binding, deployment, inShop, mapping } from './fixtures';
import { App, ArgoCd, Cluster, ObjectRef, SecretRef, Validation, servicebinding } from '../../src';

const { ClusterWorkloadResourceMapping: Mapping, ControllerRole, ServiceBinding, Workload, WorkloadKind } = servicebinding;
const SCALED_JOB = WorkloadKind.of('keda.sh/v1alpha1', 'ScaledJob');
const ROLLOUT = WorkloadKind.of('argoproj.io/v1alpha1', 'Rollout');
const IN_ORDER = ['ClusterWorkloadResourceMapping', 'ClusterRole', 'ServiceBinding'];

const chartIn = (scope: any, id: string) => new Chart(scope, id, { namespace: 'shop' });
function bind(chart: Chart, kind = SCALED_JOB, props = {}) {
  return new ServiceBinding(chart, `To${kind.kind}`, { service: SecretRef.fromName('creds'), type: 'smtp', workload: Workload.fromName(kind, 'till'), ...props });
}
const outputOf = (app: App): any[] => loadAll(app.synthYaml());
const kindsOf = (app: App) => outputOf(app).map(({ kind }) => kind);
const wavesOf = (app: App) => Object.fromEntries(outputOf(app).map(({ kind, metadata }) => [kind, metadata.annotations?.['argocd.argoproj.io/sync-wave'] ?? '0']));
const noticesOf = (app: App) => Validation.checkApp(app).notices.map(({ id }) => id);
const rulesOf = (app: App) => Validation.checkApp(app).findings.map(({ rule }) => rule.replace('servicebinding/', ''));

beforeEach(() => {
  jest.spyOn(process.stderr, 'write').mockReturnValue(true);
});
afterEach(() => jest.restoreAllMocks());

describe('a binding comes after its mapping and role', () => {
  test('in its own chart, whichever is created first', () => {
    const chart = chartIn(Testing.app(), 'shop');
    bind(chart);
    Mapping.kedaScaledJob(chart, 'Keda');
    expect(Testing.synth(chart).map(({ kind }) => kind)).toEqual(IN_ORDER);
  });

  function twoCharts(edition: number) {
    const app = new App({ edition });
    bind(chartIn(app, 'shop'));
    Mapping.kedaScaledJob(new Chart(app, 'setup'), 'Keda');
    return app;
  }

  test('in another chart, from edition 2', () => {
    expect([kindsOf(twoCharts(2)), noticesOf(twoCharts(2))]).toEqual([IN_ORDER, []]);
  });

  test('while edition 1 keeps the order of its charts, and so its file names, and gives a notice', () => {
    expect([kindsOf(twoCharts(1))[0], noticesOf(twoCharts(1))]).toEqual(['ServiceBinding', ['servicebinding/chart-order']]);
  });

  test.each([1, 2])('in the sync waves of edition %d', edition => {
    const app = twoCharts(edition);
    ArgoCd.addSyncWaves(app);
    expect(wavesOf(app)).toEqual({ ClusterWorkloadResourceMapping: '0', ClusterRole: '0', ServiceBinding: '1' });
  });

  test('in sync waves when all are plain objects, and takes its workload along', () => {
    const app = new App();
    const chart = chartIn(app, 'shop');
    add(chart, binding({ type: 'smtp', workload: { apiVersion: 'mill.example.org/v1', kind: 'Loom', name: 'weaver' } }));
    add(chart, inShop('mill.example.org/v1', 'Loom', 'weaver', { spec: { workers: [WEB] } }));
    add(chart, mapping());
    ArgoCd.addSyncWaves(app);
    expect(wavesOf(app)).toEqual({ ClusterWorkloadResourceMapping: '0', Loom: '1', ServiceBinding: '1' });
  });

  test('and after the role for its provisioned service', () => {
    const app = new App();
    const chart = chartIn(app, 'shop');
    bind(chart, WorkloadKind.DEPLOYMENT, { service: ObjectRef.fromAttributes({ apiVersion: 'rabbitmq.com/v1beta1', kind: 'RabbitmqCluster', name: 'bus' }) });
    ControllerRole.forService(chart, 'rabbitmq.com', 'rabbitmqclusters');
    expect(kindsOf(app)).toEqual(['ClusterRole', 'ServiceBinding']);
  });

  test('and after no others', () => {
    const app = new App({ edition: 2 });
    bind(chartIn(app, 'shop'), WorkloadKind.DEPLOYMENT);
    Mapping.kedaScaledJob(new Chart(app, 'setup'), 'Keda');
    ArgoCd.addSyncWaves(app);
    expect([kindsOf(app)[0], wavesOf(app).ServiceBinding]).toEqual(['ServiceBinding', '0']);
  });

  test('unless that would be a cycle of charts', () => {
    const app = new App({ edition: 2 });
    const [first, second] = ['first', 'second'].map(id => chartIn(app, id));
    Mapping.kedaScaledJob(first, 'Keda');
    ControllerRole.argoRollout(second);
    bind(first, ROLLOUT);
    bind(second);
    bind(chartIn(first, 'nested'), SCALED_JOB, { metadata: { name: 'nested' } });
    expect(kindsOf(app).filter(kind => kind === 'ServiceBinding')).toHaveLength(3);
  });
});

describe('a stated cluster', () => {
  const rolesIn = (chart: Chart) => chart.node.findAll().filter(ApiObject.isApiObject).filter(({ kind }) => kind === 'ClusterRole').length;

  test('has one role for all its charts', () => {
    const app = new App();
    const charts = ['dev', 'prod'].map(id => new Cluster(app, id)).flatMap(cluster => ['a', 'b'].map(id => chartIn(cluster, id)));
    charts.forEach(chart => ControllerRole.argoRollout(chart));
    expect(charts.map(rolesIn)).toEqual([1, 0, 1, 0]);
  });

  test('has it too if its charts are added once they are filled', () => {
    const app = new App();
    const charts = ['dev-a', 'dev-b', 'prod-a', 'prod-b'].map(id => chartIn(app, id));
    charts.forEach(chart => ControllerRole.argoRollout(chart));
    const clusters = ['dev', 'prod'].map(id => new Cluster(app, id));
    charts.forEach((chart, index) => clusters[index < 2 ? 0 : 1].addChart(chart));
    expect(charts.map(rolesIn)).toEqual([1, 0, 1, 0]);
  });

  test('is where a binding is baked, across its charts and never beyond', () => {
    const app = new App();
    const [dev, prod] = ['dev', 'prod'].map(id => new Cluster(app, id));
    const workloads = [dev, prod].map(cluster => add(chartIn(cluster, 'apps'), deployment()));
    bind(chartIn(prod, 'data'), WorkloadKind.DEPLOYMENT, { bake: true });
    expect(outputOf(app).map(({ spec }) => spec.template.spec.volumes?.length)).toEqual([undefined, 1]);

    workloads[1].chart.node.tryRemoveChild(workloads[1].node.id);
    expect(() => app.synthYaml()).toThrow('there is no Deployment to bake into');
  });

  test('needs the mapping and the role of a known kind, and another cluster\'s will not do', () => {
    const app = new App();
    const [dev, prod] = ['dev', 'prod'].map(id => new Cluster(app, id));
    Mapping.kedaScaledJob(new Chart(dev, 'setup'), 'Keda');
    const shop = chartIn(prod, 'shop');
    [SCALED_JOB, ROLLOUT, WorkloadKind.CRON_JOB, WorkloadKind.of('mill.example.org/v1', 'Loom')].forEach(kind => bind(shop, kind));
    expect(rulesOf(app).sort()).toEqual(['mapping-missing', 'role-missing', 'role-missing']);

    const setup = new Chart(prod, 'setup');
    Mapping.kedaScaledJob(setup, 'Keda');
    ControllerRole.argoRollout(setup);
    expect(rulesOf(app)).toEqual([]);
  });
});
