import * as k8s from '@pulumi/kubernetes';
import * as pulumi from '@pulumi/pulumi';
import { Chart } from 'cdk8s';
import { App, Pulumi, gardener, machineapi, openshift } from 'cdk8s-platform';
import { ChartDeployment } from 'cdk8s-platform/pulumi';

const config = new pulumi.Config();
const clusterStack = new pulumi.StackReference(config.require('clusterStack'));
const gardenProvider = new k8s.Provider('garden', { context: config.require('gardenContext') });
const clusterProvider = new k8s.Provider('cluster', { kubeconfig: clusterStack.requireOutput('kubeconfig') });

// A chart that needs no Output is passed as it is.
const garden = new Chart(new App({ edition: 2 }), 'garden');
Pulumi.addWaitFor(garden);
const acl = new gardener.ControllerRegistration(garden, 'Acl', {
  deployment: new gardener.ControllerDeployment(garden, 'AclChart', { chart: gardener.HelmChart.fromOci('registry.example.org/charts/acl:1.4.0') }),
  resources: [gardener.ExtensionResource.extension('acl')],
  policy: gardener.DeploymentPolicy.ALWAYS,
});
const installation = new gardener.ControllerInstallation(garden, 'AclOnEu1', { registration: acl, seed: gardener.Seed.fromSeedName('eu1') });
const extensions = new ChartDeployment('garden', { chart: garden }, { provider: gardenProvider });

// The id becomes part of names and is checked with the rest, so this chart is built from its value.
const nodes = new ChartDeployment('cluster', {
  inputs: { infrastructureId: clusterStack.requireOutput('infrastructureId') },
  chart({ infrastructureId }) {
    const cluster = new Chart(new App({ edition: 2 }), 'cluster');
    Pulumi.addWaitFor(cluster);
    new openshift.KubeControllerManager(cluster, 'Kcm');
    new machineapi.MachinePool(cluster, 'Workers', {
      infrastructureId,
      zones: ['eu-west-1a', 'eu-west-1b'],
      provider: machineapi.Provider.aws({ ami: 'ami-0123456789abcdef0', instanceType: 'm6i.xlarge' }),
      replicas: 4,
    });
    return cluster;
  },
}, { provider: clusterProvider });

export const aclInstallation = extensions.resourceOf(installation).metadata.name;
export const clusterObjects = nodes.resources.apply(resources => Object.keys(resources));
