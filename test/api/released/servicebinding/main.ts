import { ApiObject, Chart } from 'cdk8s';
import * as kplus from 'cdk8s-plus-33';
import { App, ObjectRef, appcat, servicebinding } from '../../../../src';

const app = new App();

// Once per cluster: where a ScaledJob keeps its pods, and the role that lets the controller change one.
const cluster = new Chart(app, 'cluster');
servicebinding.ClusterWorkloadResourceMapping.kedaScaledJob(cluster, 'Keda');

const shop = new Chart(app, 'shop', { namespace: 'shop' });
const orders = new appcat.PostgreSql(shop, 'Db', { version: '17' }).addUser('orders');

// The controller binds these two. The files are /bindings/orders/POSTGRESQL_HOST and so on.
const api = new kplus.Deployment(shop, 'Api', { containers: [{ name: 'api', image: 'registry.example.org/shop/api:1.4.0' }] });
new servicebinding.ServiceBinding(shop, 'ApiOrders', {
  service: orders,
  workload: ObjectRef.of(api),
  bindingName: 'orders',
  env: { DATABASE_URL: 'POSTGRESQL_URL' },
});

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
new servicebinding.ServiceBinding(shop, 'InvoicesOrders', { service: orders, workload: ObjectRef.of(invoices), bindingName: 'orders' });

// A Job cannot change once it exists, so its binding is baked in. The files are /bindings/orders/host and so on.
const migrate = new kplus.Job(shop, 'Migrate', { containers: [{ name: 'migrate', image: 'registry.example.org/shop/migrate:1.4.0' }] });
new servicebinding.ServiceBinding(shop, 'MigrateOrders', { service: orders, workload: ObjectRef.of(migrate), bindingName: 'orders', bake: true });

app.synth();
