// A small landscape: a cloud provider, a network plugin, and an extension that runs on the edge seeds only.
// After `cdk8s synth`, `cdk8s-platform placement dist seeds.yaml` shows what lands where.
import { Chart, Duration } from 'cdk8s';
import { App, SecretRef, gardener } from '../../../../src';

const { ChartValue, ClusterType, ExtensionInstall, ExtensionResource, HelmChart, InstallRoute } = gardener;
const charts = 'registry.example.org/gardener/charts';

const app = new App();

// For the runtime cluster, where gardener-operator runs.
const runtime = new Chart(app, 'runtime');

new ExtensionInstall(runtime, 'ProviderAws', {
  chart: HelmChart.fromOci(`${charts}/provider-aws:v1.70.0`),
  resources: [...ExtensionResource.provider('aws'), ExtensionResource.dnsRecord('aws-route53')],
  admission: {
    runtimeCluster: HelmChart.fromOci(`${charts}/admission-aws-runtime:v1.70.0`),
    virtualCluster: HelmChart.fromOci(`${charts}/admission-aws-application:v1.70.0`),
  },
});

new ExtensionInstall(runtime, 'NetworkingCilium', {
  chart: HelmChart.fromRepository(`${charts}/networking-cilium`, { tag: 'v1.46.0' }),
  resources: [ExtensionResource.network('cilium')],
});

new ExtensionInstall(runtime, 'Acl', {
  chart: HelmChart.fromOci(`${charts}/acl:v1.4.0`),
  resources: [ExtensionResource.extension('acl', { autoEnable: [ClusterType.SHOOT], reconcileTimeout: Duration.minutes(5) })],
});

// For the garden cluster.
const garden = new Chart(app, 'garden');

new ExtensionInstall(garden, 'EdgeAudit', {
  route: InstallRoute.REGISTRATION,
  chart: HelmChart.fromOci(`${charts}/edge-audit:v0.9.2`, { pullSecret: SecretRef.fromName('registry-login') }),
  values: { sink: { url: 'https://audit.example.org', token: ChartValue.fromSecret(SecretRef.fromName('audit-sink'), 'token') } },
  seeds: { matchLabels: { tier: 'edge' } },
});

app.synth();
