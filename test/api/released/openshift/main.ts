import { Chart, Duration } from 'cdk8s';
import { App, openshift } from '../../../../src';

const app = new App();

// A recent cluster that spans two sites.
const production = new Chart(app, 'production');
new openshift.KubeControllerManager(production, 'ControllerManager');
new openshift.KubeApiServer(production, 'ApiServer', {
  eventTtl: Duration.hours(1),
  succeededRevisionLimit: openshift.RevisionLimit.of(10),
});
new openshift.Etcd(production, 'Etcd', { controlPlaneHardwareSpeed: openshift.HardwareSpeed.SLOWER });

// An old cluster that is being debugged, and whose workloads still rely on the legacy service CA.
const lab = new Chart(app, 'lab');
new openshift.KubeControllerManager(lab, 'ControllerManager', {
  serviceCa: openshift.ServiceCa.LEAVE_UNCHANGED,
  extendedArguments: { 'terminated-pod-gc-threshold': ['500'] },
  unsupportedConfigOverrides: { reason: 'the lab is reinstalled, never upgraded' },
});
new openshift.KubeScheduler(lab, 'Scheduler', {
  logLevel: openshift.LogLevel.DEBUG,
  forceRedeploymentReason: 'reload after the node relabelling',
});

app.synth();
