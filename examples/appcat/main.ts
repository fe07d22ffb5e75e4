import { ApiObject, Chart, Size } from 'cdk8s';
import { App, appcat } from 'cdk8s-platform';

const app = new App({ edition: 2 });
const maintenance = { dayOfWeek: appcat.DayOfWeek.SUNDAY, timeOfDay: '02:30:00' };

const shop = new Chart(app, 'shop', { namespace: 'shop' });
const database = new appcat.PostgreSql(shop, 'Orders', {
  version: '18',
  serviceLevel: appcat.ServiceLevel.GUARANTEED,
  size: { plan: 'standard-4', disk: Size.gibibytes(100) },
  backup: { schedule: '15 1 * * *' },
  maintenance,
});
const checkout = database.addUser('checkout');
const sessions = new appcat.Redis(shop, 'Sessions', { size: { memory: Size.gibibytes(2) }, maintenance });
const invoices = new appcat.ObjectBucket(shop, 'Invoices', { region: 'lpg' });

// The reports run in a namespace of their own. Their Secret is written there, and that namespace may connect.
database.addUser('reports', { secretNamespace: 'analytics' });

const env = {
  DATABASE_URL: checkout.connection.uri,
  REDIS_URL: sessions.connection.uri,
  INVOICE_BUCKET: invoices.connection.bucketName,
  AWS_ACCESS_KEY_ID: invoices.connection.accessKeyId,
  AWS_SECRET_ACCESS_KEY: invoices.connection.secretAccessKey,
};
new ApiObject(shop, 'Checkout', {
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'checkout' },
  spec: {
    selector: { matchLabels: { app: 'checkout' } },
    template: {
      metadata: { labels: { app: 'checkout' } },
      spec: {
        containers: [{
          name: 'checkout',
          image: 'registry.example.org/checkout:3.2.0',
          env: Object.entries(env).map(([name, secretKeyRef]) => ({ name, valueFrom: { secretKeyRef } })),
        }],
      },
    },
  },
});

const office = new Chart(app, 'office', { namespace: 'office' });
new appcat.Keycloak(office, 'Login', { fqdn: 'login.example.org', privateAdminConsole: true, postgreSql: { encryption: true } });
new appcat.Nextcloud(office, 'Files', { fqdn: ['files.example.org'], collabora: { fqdn: 'docs.example.org' } });
new appcat.Forgejo(office, 'Git', { fqdn: ['git.example.org'], adminEmail: 'platform@example.org', ssh: true });
new appcat.MariaDb(office, 'Wiki', { version: '11.4', backup: { keepWeekly: 8 } }).addUser('wiki');
new appcat.Minio(office, 'Scratch', { mode: appcat.MinioMode.STANDALONE });

app.synth();
