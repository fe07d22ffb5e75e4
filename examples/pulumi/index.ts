import * as k8s from '@pulumi/kubernetes';
import * as pulumi from '@pulumi/pulumi';
import { Chart } from 'cdk8s';
import { App, Pulumi, gardener, machineapi } from 'cdk8s-platform';
import { deploy } from './deploy';

const config = new pulumi.Config();
const clusterStack = new pulumi.StackReference(config.require('clusterStack'));
const gardenProvider = new k8s.Provider('garden', { context: config.require('gardenContext') });
const clusterProvider = new k8s.Provider('cluster', { kubeconfig: clusterStack.requireOutput('kubeconfig') });

// The id becomes part of names and is checked with the rest, so the app is built once it is known.
export const machineSets = clusterStack.requireOutput('infrastructureId').apply((infrastructureId: string) => {
  const app = new App();
  Pulumi.addWaitFor(app);

  const garden = new Chart(app, 'garden');
  const acl = new gardener.ControllerRegistration(garden, 'Acl', {
    deployment: new gardener.ControllerDeployment(garden, 'AclChart', { chart: gardener.HelmChart.fromOci('registry.example.org/charts/acl:1.4.0') }),
    resources: [gardener.ExtensionResource.extension('acl')],
    policy: gardener.DeploymentPolicy.ALWAYS,
  });
  new gardener.ControllerInstallation(garden, 'AclOnEu1', { registration: acl, seed: gardener.Seed.fromSeedName('eu1') });

  const cluster = new Chart(app, 'cluster');
  const workers = new machineapi.MachinePool(cluster, 'Workers', {
    infrastructureId,
    zones: ['eu-west-1a', 'eu-west-1b'],
    provider: machineapi.Provider.aws({ ami: 'ami-0123456789abcdef0', instanceType: 'm6i.xlarge' }),
    replicas: 4,
  });

  deploy(garden, { provider: gardenProvider });
  deploy(cluster, { provider: clusterProvider });
  return workers.machineSets.map(set => set.name);
});
