import { Chart, Testing } from 'cdk8s';
import { WEB, add, inShop, shopChart } from './fixtures';
import { ObjectRef, SecretRef, Validation, servicebinding } from '../../src';

const { ApiVersion, ClusterWorkloadResourceMapping: Mapping, ControllerRole, ResourceUse, ServiceBinding, WorkloadShape } = servicebinding;
const LOOMS = { group: 'mill.example.org', plural: 'looms' };
const shape = WorkloadShape.podTemplateAt('.spec.pod');
const shapeWith = (...containers: any[]) => WorkloadShape.fromPaths({ annotations: '.spec.notes', volumes: '.spec.disks', containers });
const versionsOf = (props: any) => new Mapping(shopChart(), 'Looms', { ...LOOMS, ...props }).apiObject.toJson().spec.versions;
const rolesOf = (chart: Chart) => Testing.synth(chart).filter(manifest => manifest.kind === 'ClusterRole');

describe('ClusterWorkloadResourceMapping', () => {
  test('derives its name, writes every path, and comes with its role', () => {
    const chart = shopChart();
    new Mapping(chart, 'Looms', { ...LOOMS, shape });
    const container = { name: '.name', env: '.env', volumeMounts: '.volumeMounts' };
    expect(Testing.synth(chart)).toEqual([{
      apiVersion: 'servicebinding.io/v1',
      kind: 'ClusterWorkloadResourceMapping',
      metadata: { name: 'looms.mill.example.org' },
      spec: {
        versions: [{
          version: '*',
          annotations: '.spec.pod.metadata.annotations',
          containers: [{ ...container, path: '.spec.pod.spec.initContainers[*]' }, { ...container, path: '.spec.pod.spec.containers[*]' }],
          volumes: '.spec.pod.spec.volumes',
        }],
      },
    }, {
      apiVersion: 'rbac.authorization.k8s.io/v1',
      kind: 'ClusterRole',
      metadata: { name: 'servicebinding-workload-looms.mill.example.org', labels: { 'servicebinding.io/controller': 'true' } },
      rules: [{ apiGroups: ['mill.example.org'], resources: ['looms'], verbs: ['get', 'list', 'watch', 'update', 'patch'] }],
    }]);
  });

  test('gives a name path to the items of a list only', () => {
    const paths = ['.a[*]', '.a[?(@.b)]', '.a[0,1]', '.a', '.a[\'b\',\'c\']', '.a[*].b'].map(path => ({ path }));
    const [{ containers }] = versionsOf({ shape: shapeWith(...paths, { path: '.a[*]', name: '' }, { path: '.a', name: '.id' }) });
    expect(containers.map((container: any) => container.name)).toEqual(['.name', '.name', '.name', undefined, undefined, undefined, undefined, '.id']);
  });

  test('writes a template per version, and can leave out what the controller assumes', () => {
    const versions = { v2: WorkloadShape.podTemplateAt('.spec.template'), v1: shapeWith({ path: '.a', env: '.vars' }) };
    expect(versionsOf({ versions, writeDefaultPaths: false }))
      .toEqual([{ version: 'v1', annotations: '.spec.notes', containers: [{ path: '.a', env: '.vars' }], volumes: '.spec.disks' }, { version: 'v2' }]);
  });

  test('can be v1beta1, and do without its role', () => {
    const chart = shopChart();
    Mapping.tektonTask(chart, 'Tasks', { apiVersion: ApiVersion.V1BETA1, createRole: false });
    expect(Testing.synth(chart).map(manifest => manifest.apiVersion)).toEqual(['servicebinding.io/v1beta1']);
  });

  test.each([
    ['the core group', () => versionsOf({ shape, group: '' }), 'bake the bindings'],
    ['no shape', () => versionsOf({}), 'needs a shape or versions'],
    ['two shapes for every version', () => versionsOf({ shape, versions: { '*': shape } }), 'keep one of them'],
    ['another name', () => versionsOf({ shape, metadata: { name: 'a.b' } }), 'only under the name "looms.mill.example.org"'],
    ['a group with a version', () => versionsOf({ shape, group: 'keda.sh/v1' }), 'the group without a version'],
    ['no container', () => shapeWith(), 'at least one container'],
    ['a wildcard', () => shapeWith({ path: '.spec.*' }), 'random order'],
    ['a wildcard in a union', () => shapeWith({ path: '.spec[\'a\',\'*\']' }), 'random order'],
    ['a recursive descent', () => shapeWith({ path: '..workers[*]' }), 'random order'],
  ])('refuses %s', (_, create, cause) => {
    expect(create).toThrow(cause);
  });

  test('fails the synth on a path that does not parse, and names the field', () => {
    const chart = shopChart();
    new Mapping(chart, 'Looms', { ...LOOMS, shape: shapeWith({ path: '.a[' }) });
    expect(() => Testing.synth(chart)).toThrow('spec.versions[0].containers[0].path');
  });
});

describe('the presets', () => {
  const pod = { spec: { initContainers: [{ name: 'init' }], containers: [WEB] } };
  const spark = { driver: { cores: 1 }, executor: { cores: 1 } };
  const count = (manifest: any, text: string) => JSON.stringify(manifest).split(text).length - 1;

  test.each<[any, string, string, string, any, string, number]>([
    ['kedaScaledJob', 'scaledjobs.keda.sh', 'v1alpha1', 'ScaledJob', { jobTargetRef: { template: pod } }, 'jobTargetRef.template.spec.volumes', 2],
    ['cronJob', 'cronjobs.batch', 'v1', 'CronJob', { jobTemplate: { spec: { template: pod } } }, 'jobTemplate.spec.template.spec.volumes', 2],
    ['tektonTask', 'tasks.tekton.dev', 'v1', 'Task', { steps: [WEB, { name: 'remote', ref: {} }], sidecars: [{ name: 'side' }] }, 'volumes', 2],
    ['sparkApplication', 'sparkapplications.sparkoperator.k8s.io', 'v1beta2', 'SparkApplication', spark, 'volumes', 2],
    ['scheduledSparkApplication', 'scheduledsparkapplications.sparkoperator.k8s.io', 'v1beta2', 'ScheduledSparkApplication', { template: spark }, 'template.volumes', 2],
    ['kserveInferenceService', 'inferenceservices.serving.kserve.io', 'v1beta1', 'InferenceService', { predictor: { model: { runtime: 'r' }, ...pod.spec } }, 'predictor.volumes', 3],
  ])('%s maps %s, draws no finding, and serves baking without the object', (preset, name, version, kind, spec, volumes, mounts) => {
    const synth = (bake: boolean) => {
      const chart = shopChart();
      const workload = ObjectRef.of(add(chart, inShop(`${name.replace(/^\w+\./, '')}/${version}`, kind, 'work', { spec })));
      if (!bake) expect((Mapping as any)[preset](chart, 'Mapping').name).toBe(name);
      new ServiceBinding(chart, 'Db', { service: SecretRef.fromName('creds'), type: 'x', workload, bake });
      expect(Validation.checkApp(chart).findings).toEqual([]);
      return Testing.synth(chart);
    };
    expect(synth(false).filter(manifest => manifest.kind === 'ClusterRole')).toHaveLength(preset === 'cronJob' ? 0 : 1);
    const [baked] = synth(true);
    expect(baked.spec).toHaveProperty(volumes, [expect.objectContaining({ name: expect.stringMatching(/^servicebinding-db-/) })]);
    expect(count(baked, '"/bindings/db"')).toBe(mounts);
  });
});

describe('ControllerRole', () => {
  test('opens the kinds that need no mapping', () => {
    const chart = shopChart();
    for (const preset of ['argoRollout', 'knativeService', 'knativeConfiguration', 'deploymentConfig'] as const) ControllerRole[preset](chart);
    expect(rolesOf(chart).map(({ rules: [rule] }) => `${rule.resources}.${rule.apiGroups}`))
      .toEqual(['rollouts.argoproj.io', 'services.serving.knative.dev', 'configurations.serving.knative.dev', 'deploymentconfigs.apps.openshift.io']);
  });

  test('lets the controller only read a service', () => {
    expect(ControllerRole.forService(shopChart(), 'rabbitmq.com', 'rabbitmqclusters').apiObject.toJson().rules[0].verbs).toEqual(['get', 'list', 'watch']);
  });

  test('is created once per app and resource', () => {
    const chart = shopChart();
    const second = new Chart(chart.node.root, 'second');
    const role = ControllerRole.forWorkload(chart, 'keda.sh', 'scaledjobs');
    expect(ControllerRole.forWorkload(second, 'keda.sh', 'scaledjobs')).toBe(role);
    expect(Mapping.kedaScaledJob(second, 'Keda').role).toBe(role);
    expect(Mapping.tektonTask(chart, 'Tasks').role).toBe(ControllerRole.forWorkload(second, 'tekton.dev', 'tasks'));
    expect([chart, second].map(each => rolesOf(each).length)).toEqual([2, 0]);
  });

  test('comes with each cluster\'s copy of a mapping', () => {
    const app = Testing.app();
    const charts = ['prod', 'staging'].map(id => new Chart(app, id));
    for (const chart of charts) Mapping.kedaScaledJob(chart, 'Keda');
    expect(charts.map(chart => rolesOf(chart).length)).toEqual([1, 1]);
  });

  test('never opens Secrets', () => {
    expect(() => new ControllerRole(shopChart(), 'Role', { group: '', plural: 'secrets', usedAs: ResourceUse.SERVICE })).toThrow('every Secret');
  });
});
