// The app of the Pulumi example. In place of deploying, it writes what a stack would store.
import { join } from 'node:path';
import { Chart, Yaml } from 'cdk8s';
import { App, Pulumi, gardener, machineapi } from '../../../../src';

const infrastructureId = 'prod-x7k2p';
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
new machineapi.MachinePool(cluster, 'Workers', {
  infrastructureId,
  zones: ['eu-west-1a', 'eu-west-1b'],
  provider: machineapi.Provider.aws({ ami: 'ami-0123456789abcdef0', instanceType: 'm6i.xlarge' }),
  replicas: 4,
});

for (const chart of [garden, cluster]) {
  Yaml.save(join(app.outdir, `${chart.node.id}.yaml`), Pulumi.resources(chart).map(({ type, name, manifest }) => ({ type, name, manifest })));
}
