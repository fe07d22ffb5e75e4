import { Chart, Duration, Size } from 'cdk8s';
import { CNPG, STACKGRES } from './manifests';
import { App, SecretRef, appcat } from '../../src';

/** A construct, and the spec that it must write beside its Secret reference. */
export interface Sample {
  readonly create: (chart: Chart) => appcat.Claim;
  readonly spec: any;
}

const fqdn = ['app.example.org'];

/** Each claim with only its required props. */
export const MINIMAL: Record<string, Sample> = {
  postgresql: { create: chart => new appcat.PostgreSql(chart, 'Main'), spec: { ...STACKGRES, parameters: { service: { majorVersion: '15' } } } },
  redis: { create: chart => new appcat.Redis(chart, 'Main'), spec: { parameters: { service: { version: '7.2' } } } },
  mariadb: { create: chart => new appcat.MariaDb(chart, 'Main'), spec: { parameters: { service: { version: '11.8' } } } },
  keycloak: { create: chart => new appcat.Keycloak(chart, 'Main'), spec: { parameters: { service: { version: '26' } } } },
  nextcloud: { create: chart => new appcat.Nextcloud(chart, 'Main', { fqdn }), spec: { parameters: { service: { fqdn, version: '31' } } } },
  forgejo: { create: chart => new appcat.Forgejo(chart, 'Main', { fqdn }), spec: { parameters: { service: { fqdn, majorVersion: '14.0.0' } } } },
  minio: { create: chart => new appcat.Minio(chart, 'Main'), spec: { parameters: {} } },
  bucket: { create: chart => new appcat.ObjectBucket(chart, 'Main'), spec: { parameters: { bucketDeletionPolicy: 'DeleteIfEmpty' } } },
};

const unmanagedBucket = { bucket: 'b', endpoint: 'https://s3.example.org', region: 'lpg', accessKey: { name: 's3', key: 'id' }, secretKey: { name: 's3', key: 'key' } };
const backup = { enabled: true, schedule: '5 1 * * *', unmanagedBucket };
const retention = { keepLast: 1, keepHourly: 2, keepDaily: 3, keepWeekly: 4, keepMonthly: 5, keepYearly: 0 };
const security = { deletionProtection: false, allowedNamespaces: ['meadow'], allowAllNamespaces: false, allowedGroups: ['ops'], allowedUsers: ['kim'] };
const alerting = { email: 'ops@example.org', alertmanagerConfigRef: 'routes', alertmanagerConfigTemplate: { route: { receiver: 'ops' } } };
const restore = { claimName: 'old', backupName: 'monday' };
const pointInTime = { ...restore, claimType: 'XVSHNKeycloak', recoveryTimeStamp: '2026-03-01T12:00:00Z' };
const resources = { cpu: '2', memory: Size.gibibytes(4), cpuRequest: '500m', memoryRequest: Size.mebibytes(1536) };

const instanceProps = {
  size: { plan: 'standard-4', disk: Size.gibibytes(100), ...resources },
  backup: { ...backup, ...retention },
  maintenance: { dayOfWeek: appcat.DayOfWeek.SUNDAY, timeOfDay: '02:30:00', disableAppcatRelease: false },
  monitoring: { ...alerting, alertmanagerConfigSecret: SecretRef.fromName('pager') },
  ...security,
};
const instanceParameters = {
  size: { plan: 'standard-4', disk: '100Gi', cpu: '2', memory: '4Gi', requests: { cpu: '500m', memory: '1536Mi' } },
  backup: { ...backup, retention },
  maintenance: { dayOfWeek: 'sunday', timeOfDay: '02:30:00', disableAppcatRelease: false },
  monitoring: { ...alerting, alertmanagerConfigSecretRef: 'pager' },
  security,
};

const serviceProps = {
  ...instanceProps, instances: 0, serviceLevel: appcat.ServiceLevel.GUARANTEED, nodeSelector: { disk: 'ssd' }, additionalResourcesConfigMap: 'extras',
};
const serviceParameters = { ...instanceParameters, instances: 0, scheduling: { nodeSelector: { disk: 'ssd' } }, additionalResources: { configMapRef: 'extras' } };
const serviceLevel = 'guaranteed';

const postgreSqlProps = {
  ...serviceProps,
  version: '18',
  backup: { ...backup, keepDaily: 9 },
  backupDeletionProtection: false,
  backupDeletionRetention: Duration.days(3),
  settings: { work_mem: '8MB' },
  extensions: [{ name: 'vector', image: 'vector:1', imagePullPolicy: 'Always', extensionControlPath: ['a'], dynamicLibraryPath: ['b'], ldLibraryPath: ['c'] }],
  tls: false,
  encryption: true,
  serviceType: appcat.ServiceType.LOAD_BALANCER,
  replicationMode: appcat.ReplicationMode.STRICT_SYNC,
  updateStrategy: appcat.UpdateStrategy.ON_RESTART,
  vacuumEnabled: true,
  repackEnabled: false,
  pgBouncer: { enabled: true, settings: { pool_mode: 'session' }, databases: { shop: { pool_size: '5' } }, users: { shop: { pool_mode: 'transaction' } } },
  enableEnvoy: true,
  dedicatedPatroniResources: true,
  restore: pointInTime,
};
const postgreSqlParameters = {
  ...serviceParameters,
  backup: { ...backup, retention: 9, deletionProtection: false, deletionRetention: 3 },
  encryption: { enabled: true },
  network: { serviceType: 'LoadBalancer' },
  replication: { mode: 'strict-sync' },
  updateStrategy: { type: 'OnRestart' },
  restore: pointInTime,
  service: {
    majorVersion: '18',
    serviceLevel,
    pgSettings: { work_mem: '8MB' },
    extensions: [{ name: 'vector', image: 'vector:1', imagePullPolicy: 'Always', extension_control_path: ['a'], dynamic_library_path: ['b'], ld_library_path: ['c'] }],
    tls: { enabled: false },
    vacuumEnabled: true,
    repackEnabled: false,
    disablePgBouncer: false,
    pgBouncerSettings: { pgbouncer: { pool_mode: 'session' }, databases: { shop: { pool_size: '5' } }, users: { shop: { pool_mode: 'transaction' } } },
    enableEnvoy: true,
    dedicatedPatroniResources: true,
  },
};

const tlsProps = { tls: true, tlsAuthClients: false };
const tls = { enabled: true, authClients: false };
const ini = (value: string) => ({ KEY: value });

/** Each claim with every prop. */
export const COMPLETE: Record<string, Sample> = {
  postgresql: { create: chart => new appcat.PostgreSql(chart, 'Main', postgreSqlProps), spec: { ...CNPG, parameters: postgreSqlParameters } },
  redis: {
    create: chart => new appcat.Redis(chart, 'Main', { ...serviceProps, ...tlsProps, version: '8.0', settings: 'maxclients 9\n', restore }),
    spec: {
      parameters: {
        ...serviceParameters,
        size: { plan: 'standard-4', disk: '100Gi', cpuLimits: '2', memoryLimits: '4Gi', cpuRequests: '500m', memoryRequests: '1536Mi' },
        tls,
        restore,
        service: { version: '8.0', serviceLevel, redisSettings: 'maxclients 9\n' },
      },
    },
  },
  mariadb: {
    create: chart => {
      const database = new appcat.MariaDb(chart, 'Main', {
        ...serviceProps,
        ...tlsProps,
        version: '10.11',
        settings: '[mysqld]',
        serviceType: appcat.ServiceType.TCP_GATEWAY,
        storageClass: 'ssd',
        proxySqlResources: resources,
        restore,
      });
      database.addUser('shop');
      database.addUser('bi', { database: 'shop', privileges: ['SELECT'], secretName: 'db', secretNamespace: 'meadow' });
      return database;
    },
    spec: {
      parameters: {
        ...serviceParameters,
        tls,
        restore,
        network: { serviceType: 'TCPGateway' },
        storageClass: 'ssd',
        service: {
          version: '10.11',
          serviceLevel,
          mariadbSettings: '[mysqld]',
          proxySQL: { resources: { limits: { cpu: '2', memory: '4Gi' }, requests: { cpu: '500m', memory: '1536Mi' } } },
          access: [{ user: 'shop' }, { user: 'bi', database: 'shop', privileges: ['SELECT'], writeConnectionSecretToRef: { name: 'db', namespace: 'meadow' } }],
        },
      },
    },
  },
  keycloak: {
    create: chart => {
      const [secret, configMap] = [appcat.ConfigSource.fromSecret(SecretRef.fromName('keys')), appcat.ConfigSource.fromConfigMap('texts')];
      return new appcat.Keycloak(chart, 'Main', {
        ...serviceProps,
        ...tlsProps,
        version: '25',
        fqdn: 'login.example.org',
        relativePath: '/auth',
        adminConsoleFqdn: 'admin.example.org',
        privateAdminConsole: true,
        customConfigurationRef: 'realm',
        customization: { image: 'extras:1', pullSecret: SecretRef.fromName('pull', 'orchard'), files: [{ source: 'a', destination: 'data/a' }] },
        customMounts: [secret, configMap],
        envFrom: [{ source: configMap, prefix: 'KC_' }, { source: secret, optional: true }],
        postgreSql: postgreSqlProps,
        restore: pointInTime,
      });
    },
    spec: {
      parameters: {
        ...serviceParameters,
        tls,
        restore: pointInTime,
        service: {
          version: '25',
          serviceLevel,
          fqdn: 'login.example.org',
          relativePath: '/auth',
          adminConsole: { fqdn: 'admin.example.org', private: true },
          customConfigurationRef: 'realm',
          customizationImage: { image: 'extras:1', imagePullSecretRef: { name: 'pull', namespace: 'orchard' } },
          customFiles: [{ source: 'a', destination: 'data/a' }],
          customMounts: [{ name: 'keys', type: 'secret' }, { name: 'texts', type: 'configMap' }],
          envFrom: [{ prefix: 'KC_', configMapRef: { name: 'texts' } }, { secretRef: { name: 'keys', optional: true } }],
          postgreSQLParameters: postgreSqlParameters,
        },
      },
    },
  },
  nextcloud: {
    create: chart => new appcat.Nextcloud(chart, 'Main', {
      ...serviceProps,
      fqdn,
      version: '30.0',
      relativePath: '/files',
      collabora: { fqdn: 'docs.example.org', version: '24.04' },
      postgreSql: postgreSqlProps,
      existingPostgreSqlSecret: SecretRef.fromName('db'),
      useExternalPostgreSql: true,
      backupSkipMaintenance: true,
      restore,
    }),
    spec: {
      parameters: {
        ...serviceParameters,
        backup: { ...backup, retention, skipMaintenance: true },
        restore,
        service: {
          version: '30.0',
          serviceLevel,
          fqdn,
          relativePath: '/files',
          collabora: { enabled: true, fqdn: 'docs.example.org', version: '24.04' },
          postgreSQLParameters: postgreSqlParameters,
          existingPGConnectionSecret: 'db',
          useExternalPostgreSQL: true,
        },
      },
    },
  },
  forgejo: {
    create: chart => new appcat.Forgejo(chart, 'Main', {
      ...serviceProps,
      fqdn,
      version: '13.0.0',
      adminEmail: 'ops@example.org',
      appName: 'Forge',
      settings: {
        actions: ini('a'), emailIncoming: ini('b'), mailer: ini('c'), oauth2: ini('d'), oauth2Client: ini('e'), openid: ini('f'), service: ini('g'), serviceExplore: ini('h'),
      },
      ssh: true,
    }),
    spec: {
      parameters: {
        ...serviceParameters,
        service: {
          majorVersion: '13.0.0',
          serviceLevel,
          fqdn,
          adminEmail: 'ops@example.org',
          ssh: { enabled: true },
          forgejoSettings: {
            APP_NAME: 'Forge',
            config: {
              'actions': ini('a'),
              'email.incoming': ini('b'),
              'mailer': ini('c'),
              'oauth2': ini('d'),
              'oauth2_client': ini('e'),
              'openid': ini('f'),
              'service': ini('g'),
              'service.explore': ini('h'),
            },
          },
        },
      },
    },
  },
  minio: {
    create: chart => new appcat.Minio(chart, 'Main', { ...instanceProps, instances: 8, mode: appcat.MinioMode.DISTRIBUTED, storageClass: 'ssd', restore }),
    spec: { parameters: { ...instanceParameters, instances: 8, service: { mode: 'distributed' }, storageClass: 'ssd', restore } },
  },
  bucket: {
    create: chart => new appcat.ObjectBucket(chart, 'Main', {
      bucketName: 'photos',
      region: 'lpg',
      deletionPolicy: appcat.BucketDeletionPolicy.DELETE_ALL,
      deletionProtection: false,
      composition: 'own',
      compositionUpdatePolicy: appcat.CompositionUpdatePolicy.MANUAL,
      compositeDeletePolicy: appcat.CompositeDeletePolicy.FOREGROUND,
    }),
    spec: {
      compositionRef: { name: 'own' },
      compositionUpdatePolicy: 'Manual',
      compositeDeletePolicy: 'Foreground',
      parameters: { bucketName: 'photos', region: 'lpg', bucketDeletionPolicy: 'DeleteAll', security: { deletionProtection: false } },
    },
  },
};

export function newChart(namespace: string | null = 'orchard', edition = 1): Chart {
  return new Chart(new App({ edition }), 'chart', { namespace: namespace ?? undefined });
}

/** The manifests of some samples, all in one namespace. */
export function manifestsOf(samples: Record<string, Sample>, edition = 1): any[] {
  return Object.values(samples).map(({ create }) => create(newChart('orchard', edition)).apiObject.toJson());
}
