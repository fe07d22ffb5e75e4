// node garden.js OUTDIR SEEDS: twenty extensions, and seeds with ten shoots each.
import { ApiObject, Chart } from 'cdk8s';
import { App, gardener } from 'cdk8s-platform';

const [outdir, count] = process.argv.slice(2);
const app = new App({ outdir, edition: 2 });
const chart = new Chart(app, 'garden');
const apiVersion = 'core.gardener.cloud/v1beta1';

for (let index = 0; index < 20; index++) {
  const helmChart = gardener.HelmChart.fromOci(`registry.example.org/extension-${index}:1.4.0`);
  new gardener.ControllerRegistration(chart, `Extension-${index}`, {
    deployment: new gardener.ControllerDeployment(chart, `Chart-${index}`, { chart: helmChart }),
    resources: [gardener.ExtensionResource.extension(`type-${index}`)],
    policy: index % 4 === 0 ? gardener.DeploymentPolicy.ALWAYS : undefined,
  });
}
for (let index = 0; index < Number(count); index++) {
  const seedName = `seed-${index}`;
  new ApiObject(chart, seedName, { apiVersion, kind: 'Seed', metadata: { name: seedName }, spec: { provider: { type: 'aws' } } });
  for (let shoot = index * 10; shoot < index * 10 + 10; shoot++) {
    const spec = { seedName, provider: { type: 'aws' }, extensions: [{ type: `type-${shoot % 20}` }] };
    new ApiObject(chart, `shoot-${shoot}`, { apiVersion, kind: 'Shoot', metadata: { name: `shoot-${shoot}`, namespace: 'garden-dev' }, spec });
  }
}
app.synth();
