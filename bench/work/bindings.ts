// node bindings.js OUTDIR COUNT: a Secret, a Deployment and a binding each. Every other binding uses a selector.
import { ApiObject, Chart } from 'cdk8s';
import { App, ObjectRef, SecretRef, servicebinding } from 'cdk8s-platform';

const { ServiceBinding, Workload, WorkloadKind } = servicebinding;
const [outdir, count] = process.argv.slice(2);
const app = new App({ outdir });
const chart = new Chart(app, 'chart-0', { namespace: 'shop' });

for (let index = 0; index < Number(count); index++) {
  const name = `app-${index}`;
  const labels = { tier: 'web', app: name };
  const secret = new ApiObject(chart, `Secret-${index}`, { apiVersion: 'v1', kind: 'Secret', metadata: { name }, stringData: { type: 'redis', host: name } });
  const deployment = new ApiObject(chart, `Deployment-${index}`, {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name, labels },
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers: [{ name: 'app', image: 'app:1' }] } } },
  });
  new ServiceBinding(chart, `Binding-${index}`, {
    service: SecretRef.of(secret),
    workload: index % 2 === 0 ? ObjectRef.of(deployment) : Workload.fromSelector(WorkloadKind.DEPLOYMENT, { matchLabels: labels }),
    env: { CACHE_HOST: 'host' },
  });
}
app.synth();
