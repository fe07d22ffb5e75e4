import { GroupKind } from '../../manifest/kind';

const core = (kind: string): GroupKind => ({ group: 'core.gardener.cloud', kind });

// Placement reads these kinds. No rule judges them.
export const SEED = core('Seed');
export const SHOOT = core('Shoot');
export const BACKUP_BUCKET = core('BackupBucket');
export const BACKUP_ENTRY = core('BackupEntry');
export const GARDEN: GroupKind = { group: 'operator.gardener.cloud', kind: 'Garden' };

/** Where Gardener looks for the Secrets and ConfigMaps that a chart refers to. */
export const GARDEN_NAMESPACE = 'garden';

/** The label without which Gardener does not hand a Secret or ConfigMap to a seed. */
export const ROLE_LABEL = 'gardener.cloud/role';
export const ROLES = { pullSecret: 'helm-pull-secret', caBundle: 'oci-ca-bundle', values: 'resource-reference' };

export const POD_SECURITY_ANNOTATION = 'security.gardener.cloud/pod-security-enforce';

/** The longest names whose namespaces still fit in 63 characters. */
export const NAME_LIMITS = {
  /** `extension-<name>` on a seed. */
  installation: 53,
  /** Its installations are named `<name>-<5 characters>`. */
  registration: 47,
  /** `runtime-extension-<name>` in the runtime cluster. */
  runtime: 45,
};

export const POLICIES: readonly string[] = ['OnDemand', 'Always', 'AlwaysExceptNoShoots'];

/** What every seed, and every shoot with workers, needs of its cloud. */
export const PROVIDER_KINDS: readonly string[] = ['ControlPlane', 'Infrastructure', 'Worker'];

export const RESOURCE_KINDS: readonly string[] = [
  'BackupBucket',
  'BackupEntry',
  'Bastion',
  'ContainerRuntime',
  'ControlPlane',
  'DNSRecord',
  'Extension',
  'Infrastructure',
  'Network',
  'OperatingSystemConfig',
  'SelfHostedShootExposure',
  'Worker',
];
