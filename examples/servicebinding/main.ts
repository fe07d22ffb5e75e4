import { ApiObject, Chart } from 'cdk8s';
import * as kplus from 'cdk8s-plus-33';
import { App, ObjectRef, appcat, servicebinding } from 'cdk8s-platform';

const app = new App({ edition: 2 });

// Once per cluster: where a ScaledJob keeps its pods, and the role that lets the controller change one. Its file comes before those of the bindings.
const cluster = new Chart(app, 'cluster');
servicebinding.ClusterWorkloadResourceMapping.kedaScaledJob(cluster, 'Keda');

const shop = new Chart(app, 'shop', { namespace: 'shop' });
const orders = new appcat.PostgreSql(shop, 'Db', { version: '18' }).addUser('orders');

// A baked binding is written into the workload. Its files are /bindings/orders/host and so on, where binding libraries look.
const api = new kplus.Deployment(shop, 'Api', { containers: [{ name: 'api', image: 'registry.example.org/shop/api:1.4.0' }] });
new servicebinding.ServiceBinding(shop, 'ApiOrders', { service: orders, workload: ObjectRef.of(api), bindingName: 'orders', bake: true });

// The controller binds this one. It cannot rename the Secret's keys, so the app reads a variable.
const invoices = new ApiObject(shop, 'Invoices', {
  apiVersion: 'keda.sh/v1alpha1',
  kind: 'ScaledJob',
  metadata: { name: 'invoices' },
  spec: {
    jobTargetRef: {
      template: { spec: { restartPolicy: 'Never', containers: [{ name: 'invoices', image: 'registry.example.org/shop/invoices:1.4.0' }] } },
    },
    triggers: [{ type: 'cron', metadata: { timezone: 'UTC', start: '0 1 * * *', end: '0 2 * * *', desiredReplicas: '1' } }],
  },
});
new servicebinding.ServiceBinding(shop, 'InvoicesOrders', {
  service: orders,
  workload: ObjectRef.of(invoices),
  bindingName: 'orders',
  env: { DATABASE_URL: 'POSTGRESQL_URL' },
});

// An app that reads only variables needs no binding.
new kplus.Job(shop, 'Migrate', {
  containers: [{ name: 'migrate', image: 'registry.example.org/shop/migrate:1.4.0', envVariables: { DATABASE_URL: orders.connection.uri } }],
});

app.synth();
