// A small landscape: a cloud provider, a network plugin, an extension in the middle of a staged upgrade, and one on the edge seeds only.
// After `cdk8s synth`, `cdk8s-platform placement dist seeds.yaml` shows what lands where.
import { join } from 'node:path';
import { Chart, Duration } from 'cdk8s';
import { App, Cluster, SecretRef, gardener } from 'cdk8s-platform';

const { ChartValue, ClusterType, ExtensionInstall, ExtensionResource, HelmChart, InstallRoute, PublishedExtension, StagedInstall } = gardener;
const charts = 'registry.example.org/gardener/charts';

const app = new App({ edition: 2 });

// One Cluster stands for the whole landscape, although its two charts go to two API servers.
const landscape = new Cluster(app, 'landscape', { gardener: '1.149' });
const runtime = new Chart(app, 'runtime');
const garden = new Chart(app, 'garden');
landscape.addChart(runtime);
landscape.addChart(garden);

// For the runtime cluster, where gardener-operator runs.
new PublishedExtension(runtime, 'ProviderAws', {
  manifest: join(__dirname, 'provider-aws.yaml'),
  values: { replicaCount: 2 },
});

new ExtensionInstall(runtime, 'NetworkingCilium', {
  chart: HelmChart.fromRepository(`${charts}/networking-cilium`, { tag: 'v1.46.0' }),
  resources: [ExtensionResource.network('cilium')],
});

// For the garden cluster.
new StagedInstall(garden, 'Acl', {
  resources: [ExtensionResource.extension('acl', { autoEnable: [ClusterType.SHOOT], reconcileTimeout: Duration.minutes(5) })],
  stageLabel: 'example.org/stage',
  stages: [
    { name: 'canary', chart: HelmChart.fromOci(`${charts}/acl:v1.5.0`) },
    { name: 'stable', chart: HelmChart.fromOci(`${charts}/acl:v1.4.0`) },
  ],
});

new ExtensionInstall(garden, 'EdgeAudit', {
  route: InstallRoute.REGISTRATION,
  chart: HelmChart.fromOci(`${charts}/edge-audit:v0.9.2`, { pullSecret: SecretRef.fromName('registry-login') }),
  values: { sink: { url: 'https://audit.example.org', token: ChartValue.fromSecret(SecretRef.fromName('audit-sink'), 'token') } },
  seeds: { matchLabels: { tier: 'edge' } },
});

app.synth();
