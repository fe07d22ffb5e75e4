import { Chart, Duration, Size } from 'cdk8s';
import { App, machineapi } from 'cdk8s-platform';

// Without a facts file, the id, the image and the zones are stated. examples/fleet takes them from the cluster.
// oc get infrastructure cluster -o jsonpath='{.status.infrastructureName}'
const infrastructureId = 'prod-x7k2p';
const ami = 'ami-0123456789abcdef0';
const zones = ['eu-west-1a', 'eu-west-1b', 'eu-west-1c'];
const gpuType = 'nvidia-t4';

const app = new App({ edition: 2 });
const chart = new Chart(app, 'machines');

new machineapi.MachinePool(chart, 'Workers', {
  infrastructureId,
  zones,
  provider: machineapi.Provider.aws({ ami, instanceType: 'm6i.2xlarge' }),
  autoscaling: { minPerZone: 1, maxPerZone: 6 },
});

// Routers, the registry and monitoring: three machines in all, on Nodes that other pods keep off.
new machineapi.MachinePool(chart, 'Infra', {
  infrastructureId,
  zones,
  provider: machineapi.Provider.aws({ ami, instanceType: 'r6i.xlarge', rootVolumeSize: Size.gibibytes(200) }),
  replicas: 3,
  infra: true,
});

// Cheap machines for jobs that can be interrupted. One zone has a subnet of its own, and room for more.
new machineapi.MachinePool(chart, 'Batch', {
  infrastructureId,
  zones: ['eu-west-1a', 'eu-west-1b'],
  provider: machineapi.Provider.aws({ ami, instanceType: 'c6i.4xlarge' }),
  spot: true,
  autoscaling: { minPerZone: 0, maxPerZone: 4 },
  taints: [{ key: 'example.org/batch', effect: machineapi.TaintEffect.NO_SCHEDULE }],
  zoneOverrides: {
    'eu-west-1b': {
      provider: machineapi.Provider.aws({ subnet: machineapi.AwsReference.fromId('subnet-0123456789abcdef0') }),
      autoscaling: { minPerZone: 0, maxPerZone: 12 },
    },
  },
});

new machineapi.MachinePool(chart, 'Gpu', {
  infrastructureId,
  zones: ['eu-west-1a'],
  provider: machineapi.Provider.aws({ ami, instanceType: 'g4dn.xlarge' }),
  gpu: { type: gpuType },
  autoscaling: { minPerZone: 0, maxPerZone: 2 },
  healthCheckOptions: { nodeStartupTimeout: Duration.minutes(20) },
});

new machineapi.ClusterAutoscaler(chart, 'Autoscaler', {
  maxNodesTotal: 40,
  gpus: [{ type: gpuType, min: 0, max: 2 }],
  balanceSimilarNodeGroups: true,
  scaleDown: { unneededTime: Duration.minutes(10) },
});

// With ON_DELETE, a change here replaces a control-plane machine only when you delete it.
new machineapi.ControlPlaneMachineSet(chart, 'ControlPlane', {
  infrastructureId,
  zones,
  provider: machineapi.Provider.aws({ ami, instanceType: 'm6i.xlarge' }),
  state: machineapi.ControlPlaneState.ACTIVE,
  strategy: machineapi.ControlPlaneStrategy.ON_DELETE,
});
new machineapi.MachineHealthCheck(chart, 'ControlPlaneHealth', { role: 'master' });

app.synth();
