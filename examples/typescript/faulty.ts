// This app fails on purpose: the autoscaler's minimum is above its maximum.
import { Chart } from 'cdk8s';
import { App, machineapi } from 'cdk8s-platform';

const app = new App();
new machineapi.MachineAutoscaler(new Chart(app, 'cluster'), 'Workers', {
  machineSet: machineapi.MachineSet.fromMachineSetName('workers'),
  minReplicas: 6,
  maxReplicas: 3,
});
app.synth();
