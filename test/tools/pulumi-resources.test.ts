import { ApiObject, App as Cdk8sApp, Chart } from 'cdk8s';
import { Construct } from 'constructs';
import { App, Cluster, FieldOwner, ObjectRef, Pulumi, appcat, machineapi, openshift, servicebinding } from '../../src';

const add = (scope: Construct, name: string, fields: object = {}) => new ApiObject(scope, name, { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, ...fields });
const orderOf = (scope: Construct) => Pulumi.resources(scope).map(({ name, dependsOn }) => [name, ...dependsOn]);

describe.each([['our App', App], ['cdk8s.App', Cdk8sApp]])('Pulumi.resources under %s', (_, AppClass) => {
  let app: Cdk8sApp;
  let chart: Chart;
  beforeEach(() => {
    app = new AppClass();
    chart = new Chart(app, 'chart');
  });

  test('gives each object its type token, a name from its identity and its final manifest', () => {
    Pulumi.addWaitFor(app);
    new openshift.Etcd(chart, 'Store');
    add(new Chart(app, 'shop', { namespace: 'shop' }), 'settings');

    const resources = Pulumi.resources(app);

    expect(resources.map(({ type, name }) => [type, name])).toEqual([
      ['kubernetes:operator.openshift.io/v1:Etcd', 'Etcd.operator.openshift.io/cluster'],
      ['kubernetes:core/v1:ConfigMap', 'ConfigMap/shop/settings'],
    ]);
    expect(resources[0].manifest.metadata.annotations['pulumi.com/waitFor']).toContain('StaticPodsAvailable');
  });

  test('names an object without a name by its path', () => {
    new ApiObject(chart, 'Once', { apiVersion: 'batch/v1', kind: 'Job' }).toJson = () => ({ apiVersion: 'batch/v1', kind: 'Job', metadata: { generateName: 'once-' } });
    expect(orderOf(app)).toEqual([['Job.batch/chart/Once']]);
  });

  test('lists an object after those that it depends on, through constructs and across charts', () => {
    const first = add(chart, 'first');
    const later = new Chart(app, 'later');
    const group = new Construct(later, 'group');
    const member = add(group, 'a');
    add(group, 'b');
    first.addDependency(group, member);

    expect(orderOf(app)).toEqual([['ConfigMap/a'], ['ConfigMap/b'], ['ConfigMap/first', 'ConfigMap/a', 'ConfigMap/b']]);
  });

  test('leaves out the objects beyond its scope, and the dependencies on them', () => {
    add(chart, 'inside').addDependency(add(new Chart(app, 'other'), 'outside'));
    expect(orderOf(chart)).toEqual([['ConfigMap/inside']]);
  });

  test('follows a chart that overrides toJson', () => {
    class Extended extends Chart {
      public toJson() {
        return [...super.toJson(), { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'extra' } }];
      }
    }
    add(new Extended(app, 'extended'), 'own');
    expect(orderOf(app)).toEqual([['ConfigMap/own'], ['Namespace/extra']]);
  });

  test('refuses two objects of one identity, which one chart at a time avoids', () => {
    add(chart, 'same');
    add(new Chart(app, 'other'), 'same');
    expect(() => Pulumi.resources(app)).toThrow('chart/same and other/same are both ConfigMap/same');
    expect(orderOf(chart)).toEqual([['ConfigMap/same']]);
  });

  test('throws on a fault anywhere in the app', () => {
    add(chart, 'sound');
    const machineSet = machineapi.MachineSet.fromMachineSetName('workers');
    new machineapi.MachineAutoscaler(new Chart(app, 'other'), 'Workers', { machineSet, minReplicas: 6, maxReplicas: 3 });
    expect(() => Pulumi.resources(chart)).toThrow(/\[other\/Workers\].*machineapi\/ma-range/);
  });
});

describe('each kind', () => {
  const AWS = machineapi.Provider.aws({ ami: 'ami-0123456789abcdef0', instanceType: 'm6i.large' });
  const AMI = 'spec.template.spec.providerSpec.value.ami';
  let chart: Chart;
  beforeEach(() => {
    chart = new Chart(new App({ edition: 2 }), 'chart', { namespace: 'shop' });
  });
  const current = (options = {}) => Pulumi.resources(chart, { formatVersion: 2, ...options });
  const addKind = (apiVersion: string, kind: string, name: string, fields = {}) => add(chart, name, { apiVersion, kind, ...fields });
  const workload = servicebinding.Workload.fromName(servicebinding.WorkloadKind.DEPLOYMENT, 'api');

  test('format version 1 keeps the released names, types and manifests', () => {
    addKind('v1', 'Namespace', 'shop');
    new openshift.Etcd(chart, 'Etcd');
    new servicebinding.BindingSecret(chart, 'Mail', { type: 'smtp' });

    expect(Pulumi.resources(chart).map(({ type, name }) => [type, name])).toEqual([
      ['kubernetes:core/v1:Namespace', 'Namespace/shop/shop'],
      ['kubernetes:operator.openshift.io/v1:Etcd', 'Etcd.operator.openshift.io/cluster'],
      ['kubernetes:core/v1:Secret', 'Secret/shop/mail'],
    ]);
    expect(Pulumi.resources(chart).map(({ manifest }) => manifest)).toEqual(chart.toJson());
  });

  test('an unknown format version is refused', () => {
    expect(() => current({ formatVersion: 3 })).toThrow('there is no formatVersion 3');
  });

  test('a cluster-scoped object is named without its chart\'s namespace, and aliased with it', () => {
    addKind('v1', 'Namespace', 'shop');
    addKind('rbac.authorization.k8s.io/v1', 'ClusterRole', 'reader');
    addKind('operator.openshift.io/v1', 'Etcd', 'cluster', { spec: {} });
    add(chart, 'settings');

    expect(current({ namePrefix: 'prod/' }).map(({ name, aliases }) => [name, ...aliases])).toEqual([
      ['prod/Namespace/shop', 'prod/Namespace/shop/shop'],
      ['prod/ClusterRole.rbac.authorization.k8s.io/reader', 'prod/ClusterRole.rbac.authorization.k8s.io/shop/reader'],
      ['prod/Etcd.operator.openshift.io/cluster', 'prod/Etcd.operator.openshift.io/shop/cluster'],
      ['prod/ConfigMap/shop/settings'],
    ]);
  });

  test('an object of the cluster\'s own is a forced patch that is retained, even without its guard', () => {
    new openshift.Etcd(chart, 'Etcd', { pruneGuard: false });
    expect(current()).toMatchObject([{
      type: 'kubernetes:operator.openshift.io/v1:EtcdPatch',
      typeAliases: ['kubernetes:operator.openshift.io/v1:Etcd'],
      retainOnDelete: true,
      manifest: { metadata: { annotations: { 'pulumi.com/patchForce': 'true' } } },
    }]);
  });

  test('an object with a prune guard is retained', () => {
    add(chart, 'guarded').metadata.addAnnotation('argocd.argoproj.io/sync-options', 'Prune=false');
    add(chart, 'plain');
    expect(current().map(({ retainOnDelete }) => retainOnDelete)).toEqual([true, false]);
  });

  test.each([
    [{ replicas: 2 }, {}, [AMI]],
    [{ autoscaling: { minPerZone: 1, maxPerZone: 3 } }, {}, ['spec.replicas', AMI]],
    [{ autoscaling: { minPerZone: 1, maxPerZone: 3 } }, { ignoreReplicas: false }, [AMI]],
    [{ replicas: 2 }, { ignoreReplicas: true }, ['spec.replicas', AMI]],
  ])('a pool with %j and the options %j ignores %j', (props, options, ignoreChanges) => {
    new machineapi.MachinePool(new Chart(chart, 'machines'), 'Pool', { infrastructureId: 'prod', zones: ['eu-west-1a'], provider: AWS, ...props });
    expect(current(options).filter(({ manifest }) => manifest.kind === 'MachineSet')).toMatchObject([{ ignoreChanges }]);
  });

  test('a boot image that Git owns is not ignored, and is applied with force', () => {
    new Cluster(chart.node.root, 'prod', { bootImageOwner: FieldOwner.GIT }).addChart(chart);
    new machineapi.MachineSet(chart, 'Set', { infrastructureId: 'prod', zone: 'eu-west-1a', provider: AWS });
    expect(current()).toMatchObject([{ ignoreChanges: [], manifest: { metadata: { annotations: { 'pulumi.com/patchForce': 'true' } } } }]);
  });

  test('a Secret\'s entries are a patch, which its dependents wait for, unless it is immutable', () => {
    const service = new servicebinding.BindingSecret(chart, 'Mail', { type: 'smtp' });
    new servicebinding.ServiceBinding(chart, 'Mailer', { service, workload });
    addKind('v1', 'Secret', 'fixed', { immutable: true, data: { key: '' } });

    expect(current()).toMatchObject([
      { name: 'Secret/shop/mail', type: 'kubernetes:core/v1:Secret', ignoreChanges: ['data', 'stringData'], retainOnDelete: false, secretFields: ['stringData'] },
      { name: 'SecretPatch/shop/mail', type: 'kubernetes:core/v1:SecretPatch', ignoreChanges: [], retainOnDelete: true, dependsOn: ['Secret/shop/mail'] },
      { dependsOn: ['Secret/shop/mail', 'SecretPatch/shop/mail'], typeAliases: expect.arrayContaining(['kubernetes:servicebinding.io/v1beta1:ServiceBinding']) },
      { name: 'Secret/shop/fixed', ignoreChanges: [], secretFields: ['data'] },
    ]);
  });

  test('an object waits for its Namespace and its CRD, unless that contradicts a stated dependency', () => {
    addKind('example.org/v1', 'Widget', 'one');
    const early = add(chart, 'early');
    addKind('v1', 'Namespace', 'shop').addDependency(early);
    addKind('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'widgets', { spec: { group: 'example.org', names: { kind: 'Widget' } } });

    const crd = 'CustomResourceDefinition.apiextensions.k8s.io/widgets';
    expect(current().map(({ name, dependsOn }) => [name, ...dependsOn])).toEqual([
      ['ConfigMap/shop/early'], ['Namespace/shop', 'ConfigMap/shop/early'], [crd], ['Widget.example.org/shop/one', 'Namespace/shop', crd],
    ]);
  });

  test('a binding waits for its claim, and for the mapping and role of its workload', () => {
    const job = addKind('keda.sh/v1alpha1', 'ScaledJob', 'invoices', { spec: { jobTargetRef: { template: { spec: { containers: [{ name: 'main' }] } } } } });
    new servicebinding.ServiceBinding(chart, 'Orders', { service: new appcat.PostgreSql(chart, 'Db', { version: '17' }).addUser('orders'), workload: ObjectRef.of(job) });
    servicebinding.ClusterWorkloadResourceMapping.kedaScaledJob(chart, 'Keda');

    const { dependsOn } = current().find(({ manifest }) => manifest.kind === 'ServiceBinding')!;
    expect(dependsOn.map(name => name.split('.')[0]).sort()).toEqual(['ClusterRole', 'ClusterWorkloadResourceMapping', 'VSHNPostgreSQL']);
  });
});
