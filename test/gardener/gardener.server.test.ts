import { Duration, Testing } from 'cdk8s';
import { DIGEST, EDGE, REF } from './manifests';
import { Plan, SecretRef, gardener } from '../../src';
import { describeWithApiServer } from '../support/api-server';
import { synthExample } from '../support/examples';

const { ChartValue, ClusterType, Extension, ExtensionResource, HelmChart, LifecycleStrategy } = gardener;

function extensions(): any[] {
  const chart = Testing.chart();
  const [login, pullSecret, caBundleSecret] = ['login', 'pull', 'ca'].map(name => SecretRef.fromName(name));
  const oci = HelmChart.fromOci(REF);
  new Extension(chart, 'Plain', { chart: oci });
  new Extension(chart, 'Provider', { chart: oci, resources: ExtensionResource.provider('aws') });
  new Extension(chart, 'Full', {
    chart: HelmChart.fromRepository('r.example.org/acl', { tag: '1', digest: DIGEST, pullSecret, caBundleSecret }),
    values: { token: ChartValue.fromSecret(login, 'token') },
    runtimeClusterValues: { replicas: 1 },
    admission: { runtimeCluster: oci, virtualCluster: oci, values: { replicas: 2 } },
    injectGardenKubeconfig: true,
    seedSelector: EDGE,
    resources: [
      ExtensionResource.selfHostedShootExposure('acl', { primary: false, continuousEndpointUpdate: false }),
      ExtensionResource.extension('acl', {
        primary: false,
        autoEnable: [ClusterType.GARDEN, ClusterType.SHOOT],
        reconcileTimeout: Duration.minutes(5),
        lifecycle: { reconcile: LifecycleStrategy.AFTER_WORKER },
        workerlessSupported: true,
      }),
    ],
  });
  return Testing.synth(chart);
}

describeWithApiServer('Gardener Extensions', server => {
  test('of the example are accepted', async () => {
    expect(await server.refusals(synthExample('gardener').manifests)).toEqual([]);
  }, 60_000);

  test('are stored as written, and plan nothing against their export', async () => {
    const manifests = extensions();
    const stored = await server.createAll(manifests);
    expect(stored.map(object => object.spec)).toEqual(manifests.map(manifest => manifest.spec));
    expect(Plan.forManifests(manifests, { previous: stored })).toEqual({ changes: [], findings: [], notices: [] });
  });
});
