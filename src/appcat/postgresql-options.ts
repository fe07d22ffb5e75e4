import { Duration } from 'cdk8s';
import { PointInTimeRestoreOptions, ServiceOptions, ServiceType } from './options';

/** When a commit counts as done. */
export enum ReplicationMode {
  /** At once. A failover can lose the latest commits. */
  ASYNC = 'async',

  /** Once a standby has it, as long as there is one. */
  SYNC = 'sync',

  /** Once a standby has it. Writes wait while there is none, so run three instances. */
  STRICT_SYNC = 'strict-sync',
}

/** When a change that needs a restart takes effect. */
export enum UpdateStrategy {
  /** At once, with a short outage. */
  IMMEDIATE = 'Immediate',

  /** At the next restart, which is usually in the maintenance window. */
  ON_RESTART = 'OnRestart',
}

/** An extension to install. */
export interface PostgreSqlExtension {
  /** The extension's name, such as `postgis`. */
  readonly name: string;

  /**
   * The image to load it from. That needs CloudNativePG, and version 18 or later.
   *
   * @default - StackGres installs the extension by its name; CloudNativePG ignores the entry
   */
  readonly image?: string;

  /**
   * When to pull the image: `Always`, `IfNotPresent` or `Never`.
   *
   * @default - as Kubernetes decides from the tag
   */
  readonly imagePullPolicy?: string;

  /**
   * The image's folders with control files (`extension_control_path`). StackGres never reads it.
   *
   * @default - the standard layout
   */
  readonly extensionControlPath?: string[];

  /**
   * The image's folders with the extension's libraries (`dynamic_library_path`). StackGres never reads it.
   *
   * @default - the standard layout
   */
  readonly dynamicLibraryPath?: string[];

  /**
   * The image's folders with system libraries (`ld_library_path`). StackGres never reads it.
   *
   * @default - none
   */
  readonly ldLibraryPath?: string[];
}

/** The connection pool in front of the server. Each map is a section of `pgbouncer.ini`. */
export interface PgBouncerOptions {
  /**
   * Whether connections go through the pool.
   *
   * @default true
   */
  readonly enabled?: boolean;

  /**
   * The general settings.
   *
   * @default - the operator's
   */
  readonly settings?: { [key: string]: any }; // eslint-disable-line @typescript-eslint/no-explicit-any

  /**
   * Settings by database.
   *
   * @default - none
   */
  readonly databases?: { [key: string]: any }; // eslint-disable-line @typescript-eslint/no-explicit-any

  /**
   * Settings by user.
   *
   * @default - none
   */
  readonly users?: { [key: string]: any }; // eslint-disable-line @typescript-eslint/no-explicit-any
}

/** The parameters of a PostgreSQL: a claim of its own, or the one inside a Keycloak or Nextcloud. */
export interface PostgreSqlOptions extends ServiceOptions {
  /**
   * The major version (`majorVersion`), from `12` to `18`. StackGres can never change it, and CloudNativePG only upwards.
   *
   * @default - `18`; `15` in edition 1 and on StackGres; omitted inside another service, where AppCat takes `15`
   */
  readonly version?: string;

  /**
   * Entries of `postgresql.conf` (`pgSettings`).
   *
   * @default - the operator's
   */
  readonly settings?: { [key: string]: string };

  /**
   * The extensions to install.
   *
   * @default - none
   */
  readonly extensions?: PostgreSqlExtension[];

  /**
   * Whether connections use TLS. CloudNativePG never reads it, and always offers TLS.
   *
   * @default true
   */
  readonly tls?: boolean;

  /**
   * Whether the disks are encrypted. It is fixed at creation.
   *
   * @default false
   */
  readonly encryption?: boolean;

  /**
   * From where the server can be reached. The cluster must allow external connections, and StackGres has no TCP gateway.
   *
   * @default ServiceType.CLUSTER_IP
   */
  readonly serviceType?: ServiceType;

  /**
   * When a commit counts as done, with two instances or more. CloudNativePG never reads it, and is always asynchronous.
   *
   * @default ReplicationMode.ASYNC
   */
  readonly replicationMode?: ReplicationMode;

  /**
   * When a change that needs a restart takes effect. CloudNativePG never reads it, and restarts at once.
   *
   * @default UpdateStrategy.IMMEDIATE
   */
  readonly updateStrategy?: UpdateStrategy;

  /**
   * Whether maintenance runs a vacuum. This or `repackEnabled` must be true.
   *
   * @default false
   */
  readonly vacuumEnabled?: boolean;

  /**
   * Whether maintenance runs pg_repack. CloudNativePG never reads it, and never runs pg_repack.
   *
   * @default true
   */
  readonly repackEnabled?: boolean;

  /**
   * The connection pool. CloudNativePG never reads it, and has no pool.
   *
   * @default - on StackGres a pool with the operator's settings
   */
  readonly pgBouncer?: PgBouncerOptions;

  /**
   * Whether StackGres runs its Envoy sidecar. CloudNativePG never reads it.
   *
   * @default false
   */
  readonly enableEnvoy?: boolean;

  /**
   * Whether the CPU and memory of `size` are for the server alone, with those of the sidecars on top. CloudNativePG never reads it.
   *
   * @default false
   */
  readonly dedicatedPatroniResources?: boolean;

  /**
   * The field `backup.deletionProtection`. AppCat never reads it: backups are deleted with their claim, which `deletionProtection` guards.
   *
   * @default true
   */
  readonly backupDeletionProtection?: boolean;

  /**
   * The field `backup.deletionRetention`, in whole days. AppCat never reads it: backups are deleted with their claim.
   *
   * @default Duration.days(7)
   */
  readonly backupDeletionRetention?: Duration;

  /**
   * The backup to start from. It works only on a new claim, with the backend and the major version of its source.
   *
   * @default - an empty server
   */
  readonly restore?: PointInTimeRestoreOptions;
}
