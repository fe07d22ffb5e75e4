import { Chart } from 'cdk8s';
import { AppCluster } from './cluster';
import * as appcat from '../../appcat';
import { NEWEST_EDITION } from '../../core/edition';
import * as gardener from '../../gardener';
import * as machineapi from '../../machineapi';
import { ClusterContext, GARDENER, OPENSHIFT } from '../../manifest/cluster';
import { App } from '../../tools/app';

/** What a new app starts with. Its three forms must make the same objects, because `addTo` gives the first snapshot of the other two. */
export interface Example {
  readonly module: string;
  readonly chart: string;
  readonly namespace?: string;
  readonly comment: string;
  readonly typescript: string;
  readonly python: string;
  addTo(chart: Chart): void;
}

const POOL: Example = {
  module: 'machineapi',
  chart: 'machines',
  comment: "Machines like the cluster's workers, in the workers' zones. It starts none until you raise the replicas.",
  typescript: "new machineapi.MachinePool(chart, 'Batch', { replicas: 0 });",
  python: 'machineapi.MachinePool(chart, "Batch", replicas=0)',
  addTo: chart => new machineapi.MachinePool(chart, 'Batch', { replicas: 0 }),
};

const HELM_CHART = 'registry.example.org/charts/example:1.0.0';

const EXTENSION: Example = {
  module: 'gardener',
  chart: 'extensions',
  comment: 'An extension that shoots can ask for. Replace its type and its Helm chart.',
  typescript: `new gardener.Extension(chart, 'Example', {
  chart: gardener.HelmChart.fromOci('${HELM_CHART}'),
  resources: [gardener.ExtensionResource.extension('example')],
});`,
  python: `gardener.Extension(
    chart,
    "Example",
    chart=gardener.HelmChart.from_oci("${HELM_CHART}"),
    resources=[gardener.ExtensionResource.extension("example")],
)`,
  addTo: chart => new gardener.Extension(chart, 'Example', {
    chart: gardener.HelmChart.fromOci(HELM_CHART),
    resources: [gardener.ExtensionResource.extension('example')],
  }),
};

const DATABASE: Example = {
  module: 'appcat',
  chart: 'shop',
  namespace: 'shop',
  comment: 'An AppCat database with one user. Replace it with what your cluster needs.',
  typescript: "new appcat.PostgreSql(chart, 'Db', { version: '17' }).addUser('orders');",
  python: 'appcat.PostgreSql(chart, "Db", version="17").add_user("orders")',
  addTo: chart => new appcat.PostgreSql(chart, 'Db', { version: '17' }).addUser('orders'),
};

/** The example that suits a cluster best, and the manifests that it gives there. */
export function chooseExample(context: ClusterContext, cluster: AppCluster): { example: Example; snapshot: string } {
  const synthesized = (example: Example): { example: Example; snapshot: string } => {
    const app = new App({ edition: NEWEST_EDITION });
    example.addTo(new Chart(cluster.createIn(app), example.chart, { namespace: example.namespace }));
    return { example, snapshot: app.synthYaml() };
  };
  try {
    if (context.facts?.workers) return synthesized(POOL);
  } catch {
    // The facts do not say all that a pool needs. A fault of the cluster itself fails the next example too.
  }
  return synthesized(context.statedRelease(GARDENER) && !context.statedRelease(OPENSHIFT) ? EXTENSION : DATABASE);
}
