import { Size } from 'cdk8s';
import { IConstruct } from 'constructs';
import { GUARANTEED_INSTANCES } from './api/claim';
import { POSTGRESQL } from './api/kinds';
import type { Claim } from './claim';
import { ComputeResources, InstanceOptions, ServiceLevel, ServiceOptions } from './options';
import { PostgreSqlOptions } from './postgresql-options';
import { restoreParameters } from './restore';
import * as l1 from '../../imports/vshn.appcat.vshn.io';
import { Loose, section } from '../core/l1-body';
import { toQuantity } from '../core/units';
import { Kind } from '../manifest/kind';

// The shared vocabulary, in each kind's own spelling. MariaDB's L1 types stand for the sections that the kinds have in common.

type Parameters = Loose<l1.VshnMariaDbSpecParameters>;
type InstanceParameters = Pick<Parameters, 'instances' | 'size' | 'backup' | 'maintenance' | 'monitoring' | 'security'>;
type ServiceParameters = InstanceParameters & Pick<Parameters, 'scheduling' | 'additionalResources'>;

interface Amounts {
  readonly cpu?: string;
  readonly memory?: string;
}

export function quantityOf(size: Size | undefined): string | undefined {
  return size && toQuantity(size);
}

export function limitsOf(resources: ComputeResources | undefined): Amounts | undefined {
  return section({ cpu: resources?.cpu, memory: quantityOf(resources?.memory) });
}

export function requestsOf(resources: ComputeResources | undefined): Amounts | undefined {
  return section({ cpu: resources?.cpuRequest, memory: quantityOf(resources?.memoryRequest) });
}

export function instanceParameters(options: InstanceOptions): InstanceParameters {
  const { size, backup = {}, monitoring = {} } = options;
  const { enabled, schedule, unmanagedBucket, ...retention } = backup;
  const { alertmanagerConfigSecret, ...alerting } = monitoring;
  return {
    instances: options.instances,
    size: section({ plan: size?.plan, disk: quantityOf(size?.disk), ...limitsOf(size), requests: requestsOf(size) }),
    backup: section({ enabled, schedule, unmanagedBucket, retention: section(retention) }),
    maintenance: options.maintenance,
    monitoring: section({ ...alerting, alertmanagerConfigSecretRef: alertmanagerConfigSecret?.name }),
    security: section({
      deletionProtection: options.deletionProtection,
      allowedNamespaces: options.allowedNamespaces,
      allowAllNamespaces: options.allowAllNamespaces,
      allowedGroups: options.allowedGroups,
      allowedUsers: options.allowedUsers,
    }),
  };
}

/** The parameters that every service but MinIO has, except `service`. */
export function serviceParameters(kind: Kind, options: ServiceOptions & { readonly useDefaults?: boolean }): ServiceParameters {
  const infers = options.serviceLevel === ServiceLevel.GUARANTEED && options.useDefaults !== false;
  return {
    ...instanceParameters(options),
    instances: options.instances ?? (infers ? GUARANTEED_INSTANCES[kind.kind] : undefined),
    scheduling: section({ nodeSelector: options.nodeSelector }),
    additionalResources: section({ configMapRef: options.additionalResourcesConfigMap }),
  };
}

export function postgreSqlParameters(
  owner: Claim,
  options: PostgreSqlOptions & { readonly useDefaults?: boolean },
  access?: Loose<l1.VshnPostgreSqlSpecParametersServiceAccess>[],
): Loose<l1.VshnPostgreSqlSpecParameters> {
  const shared = serviceParameters(POSTGRESQL, options);
  const { enabled: pooled, settings, databases, users } = options.pgBouncer ?? {};
  return {
    ...shared,
    backup: section({
      ...shared.backup,
      retention: options.backup?.keepDaily,
      deletionProtection: options.backupDeletionProtection,
      deletionRetention: options.backupDeletionRetention?.toDays({ integral: false }),
    }),
    restore: restoreParameters(owner, POSTGRESQL, options.restore),
    encryption: section({ enabled: options.encryption }),
    network: section({ serviceType: options.serviceType }),
    replication: section({ mode: options.replicationMode }),
    updateStrategy: section({ type: options.updateStrategy }),
    service: section<Loose<l1.VshnPostgreSqlSpecParametersService>>({
      majorVersion: options.version,
      serviceLevel: options.serviceLevel,
      pgSettings: options.settings,
      extensions: options.extensions,
      tls: section({ enabled: options.tls }),
      vacuumEnabled: options.vacuumEnabled,
      repackEnabled: options.repackEnabled,
      disablePgBouncer: pooled === undefined ? undefined : !pooled,
      pgBouncerSettings: section({ pgbouncer: settings, databases, users }),
      enableEnvoy: options.enableEnvoy,
      dedicatedPatroniResources: options.dedicatedPatroniResources,
      access,
    }),
  };
}

/** PostgreSQL has no field for these counts, so its manifest would not show that they were lost. */
export function checkPostgreSqlRetention(owner: IConstruct, options: PostgreSqlOptions | undefined): void {
  const count = (['keepLast', 'keepHourly', 'keepWeekly', 'keepMonthly', 'keepYearly'] as const).find(name => options?.backup?.[name] !== undefined);
  if (count) throw new Error(`${owner.node.path}: PostgreSQL has no backup.${count}, only a number of backups; set backup.keepDaily`);
}
