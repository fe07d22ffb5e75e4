import { ApiObject, App as Cdk8sApp, Chart } from 'cdk8s';
import { Construct } from 'constructs';
import { App, Pulumi, machineapi, openshift } from '../../src';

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
