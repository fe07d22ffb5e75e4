// `cluster.addChart(new MyChart(app, 'x'))` gives a chart its cluster after the chart was filled.
import { ApiObject, Chart } from 'cdk8s';
import { EXPORTS, ID, withFactsFile } from './clusters';
import { AWS, GCP, NUTANIX, PLATFORMS } from './fixtures';
import { App, Cluster, ClusterProps, Validation, machineapi as m } from '../../src';

/** @param cluster its props, or the platform whose facts it has */
function result(when: 'early' | 'late', cluster: ClusterProps | string, fill: (chart: Chart) => unknown) {
  const app = new App();
  const chart = new Chart(app, 'machines');
  const prod = typeof cluster === 'string' ? withFactsFile(EXPORTS[cluster], file => Cluster.fromFile(app, 'Prod', file)) : new Cluster(app, 'Prod', cluster);
  if (when === 'early') prod.addChart(chart);
  fill(chart);
  prod.addChart(chart);
  return { objects: chart.node.findAll().filter(ApiObject.isApiObject).map(object => object.toJson()), notices: Validation.checkApp(app).notices };
}

const pool = (props: m.MachinePoolProps) => (chart: Chart) => new m.MachinePool(chart, 'Apps', { infrastructureId: ID, ...props });

test.each<[string, ClusterProps | string, (chart: Chart) => unknown]>([
  ['a spot pool of 4.18', { openshift: '4.18' }, pool({ provider: m.Provider.gcp(GCP), zones: ['europe-west4-a'], spot: true })],
  ['a pool under facts', 'aws', pool({ provider: m.Provider.aws(AWS), zones: ['eu-west-1a', 'eu-west-1b'] })],
  ['a pool that only the facts spread', 'vsphere', pool({ provider: m.Provider.vsphere(), zones: ['a', 'b'] })],
  ['a control plane', { installedWith: '4.18' }, chart => new m.ControlPlaneMachineSet(chart, 'Masters', { infrastructureId: ID, ...PLATFORMS.gcp })],
])('%s has the objects and notices that it would have had in the cluster', (_, cluster, fill) => {
  expect(result('late', cluster, fill)).toEqual(result('early', cluster, fill));
});

test.each<[string, string, (chart: Chart) => unknown]>([
  ['zones', 'nutanix', pool({ provider: m.Provider.nutanix(NUTANIX) })],
  ['infrastructureId', 'aws', chart => new m.MachineSet(chart, 'Apps', { zone: 'eu-west-1a', provider: m.Provider.aws({ ...AWS, useDefaults: false }) })],
])('addChart refuses facts that would have given another %s', (prop, platform, fill) => {
  expect(() => result('late', platform, fill)).toThrow(`machines/Apps: the facts of the cluster Prod give "${prop}" the default`);
});

test('addChart refuses a pool that cannot work on the release', () => {
  const fill = pool({ provider: m.Provider.nutanix(NUTANIX), zones: ['a', 'b'] });
  expect(() => result('late', { openshift: '4.17' }, fill)).toThrow('machines/Apps: before OpenShift 4.18');
});
