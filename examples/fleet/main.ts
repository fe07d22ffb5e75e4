import { join } from 'node:path';
import { Chart } from 'cdk8s';
import { App, Cluster, machineapi } from 'cdk8s-platform';

const { Provider } = machineapi;

// Each cluster has a file in facts/, from `cdk8s-platform discover --context NAME`. So only the size of its machines is left to say.
const FLEET = [
  { name: 'dev-aws', batch: Provider.aws({ instanceType: 'c6i.xlarge' }), maxPerZone: 2 },
  { name: 'prod-aws', batch: Provider.aws({ instanceType: 'c6i.4xlarge' }), maxPerZone: 10, gpu: Provider.aws({ instanceType: 'g5.2xlarge' }) },
  { name: 'prod-azure', batch: Provider.azure({ vmSize: 'Standard_F16s_v2' }), maxPerZone: 6 },
  { name: 'prod-gcp', batch: Provider.gcp({ machineType: 'n4-highcpu-16' }), maxPerZone: 6 },
];

const app = new App({ edition: 2 });

for (const { name, batch, maxPerZone, gpu } of FLEET) {
  const cluster = Cluster.fromFile(app, name, join(__dirname, 'facts', `${name}.yaml`));
  const chart = new Chart(cluster, 'machines');

  // The cluster's own set as it is. Applying it replaces no machine.
  new machineapi.ControlPlaneMachineSet(chart, 'ControlPlane');

  // Machines like the cluster's workers, in the workers' zones.
  new machineapi.MachinePool(chart, 'Infra', { infra: true, replicas: 2 });

  // The GCP cluster runs 4.20, so its spot machines are preemptible ones. Its n4 machines get hyperdisks.
  new machineapi.MachinePool(chart, 'Batch', { provider: batch, spot: true, autoscaling: { minPerZone: 0, maxPerZone } });

  if (gpu) new machineapi.MachinePool(chart, 'Gpu', { provider: gpu, gpu: { type: 'nvidia-a10g' }, autoscaling: { minPerZone: 0, maxPerZone: 2 } });

  new machineapi.ClusterAutoscaler(chart, 'Autoscaler');
}

app.synth();
