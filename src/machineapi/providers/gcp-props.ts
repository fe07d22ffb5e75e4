import { Size } from 'cdk8s';
import { CommonProviderProps } from './common-props';

/** What happens to an instance while its host is serviced. */
export enum GcpHostMaintenance {
  /** It moves to another host, still running. */
  MIGRATE = 'Migrate',

  /** It stops. */
  TERMINATE = 'Terminate',
}

/** Whether an instance that Compute Engine stopped is started again. */
export enum GcpRestartPolicy {
  /** It is. */
  ALWAYS = 'Always',

  /** It is not. */
  NEVER = 'Never',
}

/** How an instance's memory is encrypted. */
export enum GcpConfidentialCompute {
  /** No confidential computing. */
  DISABLED = 'Disabled',

  /** The platform's choice, which is AMD SEV. */
  ENABLED = 'Enabled',

  /**
   * AMD SEV, on the n2d, c2d and c3d series.
   *
   * @since OpenShift 4.19
   */
  AMD_SEV = 'AMDEncryptedVirtualization',

  /**
   * AMD SEV-SNP, on the n2d series.
   *
   * @since OpenShift 4.19
   */
  AMD_SEV_SNP = 'AMDEncryptedVirtualizationNestedPaging',

  /**
   * Intel TDX, on the c3 series.
   *
   * @since OpenShift 4.19
   */
  INTEL_TDX = 'IntelTrustedDomainExtensions',
}

/** A Cloud KMS key. */
export interface GcpKmsKey {
  /** The key's name. */
  readonly name: string;

  /** Its key ring. */
  readonly keyRing: string;

  /** The key ring's location. */
  readonly location: string;

  /**
   * The key ring's project.
   *
   * @default - that of the instance
   */
  readonly projectId?: string;
}

/** A persistent disk. */
export interface GcpDisk {
  /**
   * Whether the instance boots from it.
   *
   * @default false
   */
  readonly boot?: boolean;

  /**
   * Its size, in whole GiB.
   *
   * @default - 128 GiB for the boot disk; otherwise Compute Engine decides
   */
  readonly size?: Size;

  /**
   * Its type, such as `pd-balanced` or `hyperdisk-balanced`.
   *
   * @default - `pd-ssd`, or `hyperdisk-balanced` on a series that takes nothing else, such as c4 and n4
   */
  readonly type?: string;

  /**
   * The image to fill it from.
   *
   * @default - the provider's `image` for the boot disk; otherwise it is blank
   */
  readonly image?: string;

  /**
   * Whether it goes when the instance does.
   *
   * @default true
   */
  readonly autoDelete?: boolean;

  /**
   * Its labels.
   *
   * @default - none
   */
  readonly labels?: { [key: string]: string };

  /**
   * Your own key to encrypt it with.
   *
   * @default - a key that Google manages
   */
  readonly kmsKey?: GcpKmsKey;

  /**
   * The service account that uses that key.
   *
   * @default - Compute Engine's own
   */
  readonly kmsKeyServiceAccount?: string;
}

/** A network interface. `ID` stands for the infrastructure id. */
export interface GcpNetworkInterface {
  /**
   * The VPC network.
   *
   * @default - `ID-network`
   */
  readonly network?: string;

  /**
   * The subnet.
   *
   * @default - `ID-worker-subnet`, or `ID-master-subnet` on the control plane
   */
  readonly subnetwork?: string;

  /**
   * The host project of a Shared VPC.
   *
   * @default - that of the instance
   */
  readonly projectId?: string;

  /**
   * Whether it gets a public address.
   *
   * @default false
   */
  readonly publicIp?: boolean;
}

/** Accelerators to attach to an instance. */
export interface GcpAccelerator {
  /** Their type, such as `nvidia-tesla-t4`. */
  readonly type: string;

  /**
   * How many.
   *
   * @default 1
   */
  readonly count?: number;
}

/** An entry of an instance's metadata. */
export interface GcpMetadataItem {
  /** The key. */
  readonly key: string;

  /** The value. */
  readonly value: string;
}

/** A Resource Manager tag. */
export interface GcpResourceManagerTag {
  /** The organization or project that defines the tag. */
  readonly parentId: string;

  /** The tag's key. */
  readonly key: string;

  /** The tag's value. */
  readonly value: string;
}

/** A Compute Engine instance. `ID` stands for the infrastructure id. */
export interface GcpProviderProps extends CommonProviderProps {
  /**
   * The project of the instance, and of the derived service account.
   *
   * @default - the project of the credentials; `serviceAccount` is then needed
   */
  readonly projectId?: string;

  /**
   * The RHCOS boot image: `projects/PROJECT/global/images/NAME`.
   *
   * @default - none; the provider, the zone or the boot disk in `disks` must give it
   */
  readonly image?: string;

  /**
   * The machine type.
   *
   * @default - `n2-standard-4`, or with GPUs `n1-standard-4`, since they attach to that series only
   */
  readonly machineType?: string;

  /**
   * The region.
   *
   * @default - that of the zone
   */
  readonly region?: string;

  /**
   * The size of the boot disk. For any other setting, list the boot disk in `disks`.
   *
   * @default Size.gibibytes(128)
   */
  readonly bootDiskSize?: Size;

  /**
   * The disks. The boot disk is put before them, unless the list is empty or has one.
   *
   * @default - only the boot disk
   */
  readonly disks?: GcpDisk[];

  /**
   * The network interfaces.
   *
   * @default - one, with the defaults of `GcpNetworkInterface`
   */
  readonly networkInterfaces?: GcpNetworkInterface[];

  /**
   * Whether the instance may route packets of others.
   *
   * @default false
   */
  readonly canIpForward?: boolean;

  /**
   * The network tags, which select firewall rules. Keep the default one in a list of your own.
   *
   * @default - `ID-worker`, or on the control plane `ID-master`, `ID` and `ID-control-plane`, which serve clusters of any age
   */
  readonly tags?: string[];

  /**
   * The target pools to join. A private cluster has none: give an empty list.
   *
   * @default - `ID-api` on a control plane that OpenShift 4.16 or earlier installed, and in edition 1 if that is not known; otherwise none
   */
  readonly targetPools?: string[];

  /**
   * The email address of the instance's service account.
   *
   * @default - `ID-w@PROJECT.iam.gserviceaccount.com`, or `ID-m@...` on the control plane
   */
  readonly serviceAccount?: string;

  /**
   * That account's OAuth scopes.
   *
   * @default - `cloud-platform`, which leaves access to IAM
   */
  readonly serviceAccountScopes?: string[];

  /**
   * The instance's labels.
   *
   * @default - only those that the controller adds
   */
  readonly labels?: { [key: string]: string };

  /**
   * The instance's Resource Manager tags.
   *
   * @default - none
   */
  readonly resourceManagerTags?: GcpResourceManagerTag[];

  /**
   * The instance's metadata.
   *
   * @default - only the user data
   */
  readonly gcpMetadata?: GcpMetadataItem[];

  /**
   * The accelerators to attach.
   *
   * @default - those of the machine's `gpu`, unless the machine type brings its own
   */
  readonly gpus?: GcpAccelerator[];

  /**
   * Whether the instance is preemptible, the older form of `spot`.
   *
   * @default false
   */
  readonly preemptible?: boolean;

  /**
   * What happens while the host is serviced.
   *
   * @default - `TERMINATE` for a spot, GPU or confidential instance, none of which can move; otherwise omitted, which means `MIGRATE`
   */
  readonly onHostMaintenance?: GcpHostMaintenance;

  /**
   * Whether a stopped instance is started again.
   *
   * @default - `NEVER` for a spot instance; otherwise omitted, which means `ALWAYS`
   */
  readonly restartPolicy?: GcpRestartPolicy;

  /**
   * Whether Compute Engine refuses to delete the instance. The controller then cannot either.
   *
   * @default false
   */
  readonly deletionProtection?: boolean;

  /**
   * How the instance's memory is encrypted.
   *
   * @default - no confidential computing
   */
  readonly confidentialCompute?: GcpConfidentialCompute;

  /**
   * Whether the boot chain is verified.
   *
   * @default false
   */
  readonly secureBoot?: boolean;

  /**
   * Whether the instance has a vTPM. Without one, `integrityMonitoring` must be false.
   *
   * @default true
   */
  readonly virtualizedTrustedPlatformModule?: boolean;

  /**
   * Whether each boot is compared with the first.
   *
   * @default true
   */
  readonly integrityMonitoring?: boolean;
}
