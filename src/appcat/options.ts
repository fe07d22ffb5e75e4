import { Size } from 'cdk8s';
import type { Claim } from './claim';
import { SecretKeyRef, SecretRef } from '../core/references';

/** The availability that the provider commits to. */
export enum ServiceLevel {
  /** No commitment. */
  BEST_EFFORT = 'besteffort',

  /** A commitment, at a higher price. It needs more than one instance. */
  GUARANTEED = 'guaranteed',
}

/** A day of the week. */
export enum DayOfWeek {
  /** Monday. */
  MONDAY = 'monday',

  /** Tuesday. */
  TUESDAY = 'tuesday',

  /** Wednesday. */
  WEDNESDAY = 'wednesday',

  /** Thursday. */
  THURSDAY = 'thursday',

  /** Friday. */
  FRIDAY = 'friday',

  /** Saturday. */
  SATURDAY = 'saturday',

  /** Sunday. */
  SUNDAY = 'sunday',
}

/** From where a database can be reached. */
export enum ServiceType {
  /** From inside the cluster only. */
  CLUSTER_IP = 'ClusterIP',

  /** From the internet, at an address of its own. AppCat filters no source addresses. */
  LOAD_BALANCER = 'LoadBalancer',

  /** Through the cluster's TCP gateway. Only a PostgreSQL on CloudNativePG has this. */
  TCP_GATEWAY = 'TCPGateway',
}

/** The CPU and memory of a container. */
export interface ComputeResources {
  /**
   * The CPU limit as a quantity, such as `500m` or `2`.
   *
   * @default - the plan's
   */
  readonly cpu?: string;

  /**
   * The memory limit.
   *
   * @default - the plan's
   */
  readonly memory?: Size;

  /**
   * The CPU request as a quantity.
   *
   * @default - the plan's
   */
  readonly cpuRequest?: string;

  /**
   * The memory request.
   *
   * @default - the plan's
   */
  readonly memoryRequest?: Size;
}

/** The size of each instance: a plan, and what differs from it. */
export interface InstanceSize extends ComputeResources {
  /**
   * The name of a plan, such as `standard-2`. Each cluster has its own list.
   *
   * @default - the cluster's default plan
   */
  readonly plan?: string;

  /**
   * The disk. It can never shrink, and neither can a later value be below the plan's.
   *
   * @default - the plan's
   */
  readonly disk?: Size;
}

/** An S3 bucket that AppCat does not manage. */
export interface UnmanagedBucket {
  /** The bucket's name. */
  readonly bucket: string;

  /** The URL of the S3 API. */
  readonly endpoint: string;

  /** The bucket's region. */
  readonly region: string;

  /** The access key's id, in a Secret beside the claim. */
  readonly accessKey: SecretKeyRef;

  /** The secret access key, in the same Secret as the id. */
  readonly secretKey: SecretKeyRef;
}

/** When backups are taken, and how many stay. PostgreSQL has `keepDaily` only, and refuses the other counts. Keycloak never reads the other counts. */
export interface BackupOptions {
  /**
   * Whether backups are taken. Keycloak never reads it: set it in `postgreSql.backup`.
   *
   * @default true
   */
  readonly enabled?: boolean;

  /**
   * A cron schedule of five fields. Each is a star, a number, or a star with a step: no lists and no ranges.
   *
   * @default - daily, at a time that AppCat picks
   */
  readonly schedule?: string;

  /**
   * How many daily backups stay. On StackGres it is the number of backups, whatever their schedule. CloudNativePG never reads it, and keeps six days.
   *
   * @default 6
   */
  readonly keepDaily?: number;

  /**
   * How many of the latest backups stay, whatever their age.
   *
   * @default - none beyond the other counts
   */
  readonly keepLast?: number;

  /**
   * How many hourly backups stay.
   *
   * @default - none beyond the other counts
   */
  readonly keepHourly?: number;

  /**
   * How many weekly backups stay.
   *
   * @default - none beyond the other counts
   */
  readonly keepWeekly?: number;

  /**
   * How many monthly backups stay.
   *
   * @default - none beyond the other counts
   */
  readonly keepMonthly?: number;

  /**
   * How many yearly backups stay.
   *
   * @default - none beyond the other counts
   */
  readonly keepYearly?: number;

  /**
   * A bucket of your own for the backups. `restore` cannot read from it. Keycloak never reads it: set it in `postgreSql.backup`.
   *
   * @default - AppCat makes one
   */
  readonly unmanagedBucket?: UnmanagedBucket;
}

/** The backup that a new claim starts from. It needs `source` or `claimName`. */
export interface RestoreOptions {
  /**
   * The claim that the backup was taken of, if it is in this app. It must be in the same namespace.
   *
   * @default - `claimName` names it
   */
  readonly source?: Claim;

  /**
   * The name of the claim that the backup was taken of, in the same namespace.
   *
   * @default - the name of `source`
   */
  readonly claimName?: string;

  /**
   * The backup's name. Redis and StackGres need it. CloudNativePG never reads it, and picks the backup itself.
   *
   * @default - none
   */
  readonly backupName?: string;
}

/** The backup that a new claim starts from, for a service whose data is in PostgreSQL. */
export interface PointInTimeRestoreOptions extends RestoreOptions {
  /**
   * `XVSHNKeycloak` or `XVSHNNextcloud`, to restore the database of such a service into a PostgreSQL. A Keycloak never reads it.
   *
   * @default - follows from `source`; with `claimName`, the source is of this claim's kind
   */
  readonly claimType?: string;

  /**
   * The moment to recover to, such as `2026-03-01T12:00:00Z`. On StackGres it must be later than the backup.
   *
   * @default - the latest state
   */
  readonly recoveryTimeStamp?: string;
}

/** The weekly window in which AppCat updates a service. */
export interface MaintenanceOptions {
  /**
   * The day.
   *
   * @default - AppCat picks one
   */
  readonly dayOfWeek?: DayOfWeek;

  /**
   * The start in UTC, with seconds: `22:30:00`. The PostgreSQL inside a service never reads it, and follows its service by 20 minutes.
   *
   * @default - AppCat picks one
   */
  readonly timeOfDay?: string;

  /**
   * An image tag to stay at. Patching is then up to you.
   *
   * @default - maintenance installs the latest patch
   */
  readonly pinImageTag?: string;

  /**
   * Whether to hold back AppCat's own releases, and the fixes in them.
   *
   * @default false
   */
  readonly disableAppcatRelease?: boolean;
}

/** Where a service's alerts go. */
export interface MonitoringOptions {
  /**
   * An address that gets the alerts.
   *
   * @default - none
   */
  readonly email?: string;

  /**
   * The name of an AlertmanagerConfig beside the claim. It needs `alertmanagerConfigSecret`.
   *
   * @default - none
   */
  readonly alertmanagerConfigRef?: string;

  /**
   * The spec of an AlertmanagerConfig, spelt as in the YAML. It is not checked, and needs `alertmanagerConfigSecret`.
   *
   * @default - none
   */
  readonly alertmanagerConfigTemplate?: { [field: string]: any }; // eslint-disable-line @typescript-eslint/no-explicit-any

  /**
   * The Secret beside the claim that the AlertmanagerConfig reads. AppCat cannot provision a claim that has a config without it.
   *
   * @default - none
   */
  readonly alertmanagerConfigSecret?: SecretRef;
}

/** What every claim that runs instances takes, in the same words whatever its kind calls them. */
export interface InstanceOptions {
  /**
   * How many instances run. 0 suspends the service. The PostgreSQL inside a service never reads it, and runs as many as its service.
   *
   * @default - 1, and 4 for MinIO; at the guaranteed level 2 for PostgreSQL and Keycloak, and 3 for Redis and MariaDB
   */
  readonly instances?: number;

  /**
   * The plan, and the resources that differ from it.
   *
   * @default - the cluster's default plan
   */
  readonly size?: InstanceSize;

  /**
   * The backups. MinIO never reads this, and has no backups.
   *
   * @default - daily, and six are kept
   */
  readonly backup?: BackupOptions;

  /**
   * The maintenance window.
   *
   * @default - AppCat picks one
   */
  readonly maintenance?: MaintenanceOptions;

  /**
   * Where alerts go. Forgejo never reads it, and Nextcloud passes it on to its PostgreSQL only.
   *
   * @default - to the provider only
   */
  readonly monitoring?: MonitoringOptions;

  /**
   * Whether the cluster refuses to delete the claim. To remove one, apply it with false first.
   *
   * @default true
   */
  readonly deletionProtection?: boolean;

  /**
   * The namespaces that may connect, beside the claim's.
   *
   * @default - those of the database users who live elsewhere
   */
  readonly allowedNamespaces?: string[];

  /**
   * Whether every namespace may connect.
   *
   * @default - false, but true for MinIO
   */
  readonly allowAllNamespaces?: boolean;

  /**
   * Kubernetes groups that get limited access to the namespace in which the instances run.
   *
   * @default - none
   */
  readonly allowedGroups?: string[];

  /**
   * Kubernetes users that get limited access to the namespace in which the instances run.
   *
   * @default - none
   */
  readonly allowedUsers?: string[];
}

/** What every service but MinIO takes. */
export interface ServiceOptions extends InstanceOptions {
  /**
   * The availability to commit to. Nextcloud and Forgejo run one instance at most, so they cannot be guaranteed.
   *
   * @default ServiceLevel.BEST_EFFORT
   */
  readonly serviceLevel?: ServiceLevel;

  /**
   * Labels of the nodes to run on. Forgejo and CloudNativePG never read them.
   *
   * @default - the plan's
   */
  readonly nodeSelector?: { [key: string]: string };

  /**
   * The name of a ConfigMap beside the claim. Each entry is a manifest to deploy next to the instances.
   *
   * @default - none
   */
  readonly additionalResourcesConfigMap?: string;
}
