import { ApiObject, Chart, Size } from 'cdk8s';
import { App, Cluster, ObjectRef, appcat, gardener, machineapi, openshift, servicebinding } from 'cdk8s-platform';

const app = new App({ edition: 2 });

// The garden cluster: an extension on every seed, and a fixed name for its installation on one of them.
const garden = new Chart(new Cluster(app, 'landscape', { gardener: '1.149' }), 'garden');
const acl = new gardener.ControllerRegistration(garden, 'Acl', {
  deployment: new gardener.ControllerDeployment(garden, 'AclChart', {
    chart: gardener.HelmChart.fromOci('registry.example.org/charts/acl:1.4.0'),
  }),
  resources: [gardener.ExtensionResource.extension('acl')],
  policy: gardener.DeploymentPolicy.ALWAYS,
});
new gardener.ControllerInstallation(garden, 'AclOnEu1', { registration: acl, seed: gardener.Seed.fromSeedName('eu1') });

// An OpenShift cluster: its controller manager, its workers, and what lets bindings reach KEDA's jobs.
const prod = new Cluster(app, 'prod', { openshift: '4.20', platform: 'aws' });
const cluster = new Chart(prod, 'cluster');
new openshift.KubeControllerManager(cluster, 'ControllerManager');
new machineapi.MachinePool(cluster, 'Workers', {
  infrastructureId: 'prod-x7k2p',
  zones: ['eu-west-1a', 'eu-west-1b', 'eu-west-1c'],
  provider: machineapi.Provider.aws({ ami: 'ami-0123456789abcdef0', instanceType: 'm6i.xlarge', rootVolumeSize: Size.gibibytes(200) }),
  autoscaling: { minPerZone: 1, maxPerZone: 6 },
  nodeLabels: { 'example.org/team': 'shop' },
});
new machineapi.ClusterAutoscaler(cluster, 'Scaler');
servicebinding.ClusterWorkloadResourceMapping.kedaScaledJob(cluster, 'Keda');

// A team's namespace in that cluster: a database, and one of its users bound to a workload.
const shop = new Chart(prod, 'shop', { namespace: 'shop' });
const labels = { app: 'orders' };
const orders = new ApiObject(shop, 'Orders', {
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'orders' },
  spec: {
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { containers: [{ name: 'orders', image: 'registry.example.org/orders:2.1.0' }] } },
  },
});
const db = new appcat.PostgreSql(shop, 'Db', { version: '17' });
new servicebinding.ServiceBinding(shop, 'OrdersDb', { service: db.addUser('orders'), workload: ObjectRef.of(orders) });

app.synth();
