// node fleet.js OUTDIR CLUSTERS [testing|resized|cdk8s]: clusters on four platforms and four releases, each with pools, autoscalers,
// health checks, a control plane and operators.
import { App as Cdk8sApp, Chart, Testing } from 'cdk8s';
import { App, Cluster, Validation, machineapi, openshift } from 'cdk8s-platform';

const { AzureImage, ClusterAutoscaler, ControlPlaneMachineSet, MachinePool, Provider } = machineapi;
const [outdir, count, mode] = process.argv.slice(2);
const app = new (mode === 'cdk8s' ? Cdk8sApp : App)({ outdir });
app.node.setContext('cdk8s-platform:edition', 2);
Validation.enable(app, { strict: true });

const PLATFORMS = [
  { platform: 'aws', zones: ['eu-west-1a', 'eu-west-1b', 'eu-west-1c'], provider: () => Provider.aws({ ami: 'ami-0123456789abcdef0' }) },
  { platform: 'azure', zones: ['1', '2', '3'], provider: () => Provider.azure({ location: 'westeurope', image: AzureImage.fromClusterGallery() }) },
  {
    platform: 'gcp',
    zones: ['europe-west4-a', 'europe-west4-b', 'europe-west4-c'],
    provider: () => Provider.gcp({ projectId: 'fleet-project', image: 'projects/rhcos-cloud/global/images/rhcos-9-6' }),
  },
  {
    platform: 'vsphere',
    zones: ['a', 'b', 'c'],
    provider: () => Provider.vsphere({
      server: 'vcenter.example.org', datacenter: 'dc', datastore: '/dc/datastore/ds', computeCluster: '/dc/host/c', networkDevices: [{ networkName: 'vms' }],
    }),
  },
];

for (let index = 0; index < Number(count); index++) {
  const { platform, zones, provider } = PLATFORMS[index % PLATFORMS.length];
  const release = `4.${17 + Math.floor(index / PLATFORMS.length) % 4}`;
  const chart = new Chart(new Cluster(app, `cluster-${index}`, { platform, openshift: release, installedWith: release }), 'platform');
  const infrastructureId = `c${index}-x7k2p`;
  const isVsphere = platform === 'vsphere';
  const placed = { infrastructureId, zones: isVsphere ? undefined : zones };

  new MachinePool(chart, 'Workers', { ...placed, provider: provider(), autoscaling: { minPerZone: 1, maxPerZone: 3 + index % 7 } });
  new MachinePool(chart, 'Infra', { ...placed, provider: provider(), replicas: mode === 'resized' ? 6 : 3, infra: true });
  new MachinePool(chart, 'Batch', { ...placed, provider: provider(), spot: !isVsphere, autoscaling: { minPerZone: 0, maxPerZone: 4 } });
  new ClusterAutoscaler(chart, 'Autoscaler', { maxNodesTotal: 60 });
  new ControlPlaneMachineSet(chart, 'ControlPlane', { infrastructureId, zones, replicas: 3, provider: isVsphere ? Provider.vsphere() : provider() });
  for (const Operator of [openshift.Etcd, openshift.KubeApiServer, openshift.KubeControllerManager, openshift.KubeScheduler]) {
    new Operator(chart, Operator.name);
  }
}
if (mode === 'testing') app.charts.forEach(chart => Testing.synth(chart));
else app.synth();
