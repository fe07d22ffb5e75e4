import { Chart } from 'cdk8s';
import { ID, PLATFORMS } from './fixtures';
import { releasesOf } from '../../projenrc/schemas/releases';
import { App, Cluster, Validation, machineapi, openshift } from '../../src';
import { OPENSHIFT } from '../../src/manifest/cluster';

test.each(releasesOf(OPENSHIFT).flatMap(release => [1, 2].map(edition => [release, edition] as const)))(
  'the defaults of the autoscalers, the control plane set and the operators work on %s, in edition %d',
  (release, edition) => {
    const app = new App({ edition });
    const chart = new Chart(new Cluster(app, 'Prod', { openshift: release }), 'cluster');
    new machineapi.ClusterAutoscaler(chart, 'Scaler', { scaleDown: {} });
    new machineapi.ControlPlaneMachineSet(chart, 'ControlPlane', { infrastructureId: ID, ...PLATFORMS.aws });
    new machineapi.MachinePool(chart, 'Workers', { infrastructureId: ID, ...PLATFORMS.aws, autoscaling: { minPerZone: 0, maxPerZone: 2 } });
    new openshift.Etcd(chart, 'Etcd');
    new openshift.KubeApiServer(chart, 'Api');
    new openshift.KubeControllerManager(chart, 'Kcm');
    new openshift.KubeScheduler(chart, 'Scheduler');
    expect(Validation.checkApp(app).findings).toEqual([]);
  },
);
