import { Chart, Duration, Size } from 'cdk8s';
import { App, Cluster, appcat, gardener, machineapi, openshift, servicebinding } from 'cdk8s-platform';

const app = new App({ edition: 2 });

const garden = new Chart(app, 'garden');
new gardener.ControllerRegistration(garden, 'Acl', {
  deployment: new gardener.ControllerDeployment(garden, 'AclChart', {
    chart: gardener.HelmChart.fromOci('registry.example.org/charts/acl:1.4.0'),
    values: { replicaCount: 2, allowedCidrs: ['192.0.2.0/24'] },
  }),
  resources: [gardener.ExtensionResource.extension('acl')],
});

// The checks follow the release that the cluster runs. The names of its subnets follow the release that installed it.
const prod = new Cluster(app, 'prod', { openshift: '4.21', installedWith: '4.15' });

const cluster = new Chart(app, 'cluster');
prod.addChart(cluster);
new openshift.KubeApiServer(cluster, 'ApiServer', { eventTtl: Duration.hours(1) });
new machineapi.MachinePool(cluster, 'Workers', {
  infrastructureId: 'prod-x7k2p',
  zones: ['eu-west-1a', 'eu-west-1b'],
  provider: machineapi.Provider.aws({ ami: 'ami-0123456789abcdef0', instanceType: 'm6i.xlarge', rootVolumeSize: Size.gibibytes(120) }),
  replicas: 2,
  taints: [{ key: 'dedicated', value: 'shop', effect: machineapi.TaintEffect.NO_SCHEDULE }],
});

const shop = new Chart(app, 'shop', { namespace: 'shop' });
prod.addChart(shop);
const database = new appcat.PostgreSql(shop, 'Db', { version: '17' });
new servicebinding.ServiceBinding(shop, 'Orders', {
  service: database.addUser('orders'),
  workload: servicebinding.Workload.fromName(servicebinding.WorkloadKind.DEPLOYMENT, 'api'),
  env: { PGUSER: 'POSTGRESQL_USER', PGHOST: 'POSTGRESQL_HOST' },
});

app.synth();
