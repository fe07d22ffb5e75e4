import { Size } from 'cdk8s';
import { CommonProviderProps } from './common-props';

/** How the host caches a disk. */
export enum AzureCachingType {
  /** Not at all. */
  NONE = 'None',

  /** Reads only. */
  READ_ONLY = 'ReadOnly',

  /** Reads and writes. */
  READ_WRITE = 'ReadWrite',
}

/** What becomes of a data disk when its machine is deleted. */
export enum AzureDiskDeletionPolicy {
  /** It is deleted too. */
  DELETE = 'Delete',

  /** It is kept. */
  DETACH = 'Detach',
}

/** How a virtual machine is protected from its host. */
export enum AzureSecurityType {
  /** Verified boot. */
  TRUSTED_LAUNCH = 'TrustedLaunch',

  /** Encrypted memory. It needs the vTPM, and a `securityEncryptionType` on the OS disk. */
  CONFIDENTIAL_VM = 'ConfidentialVM',
}

/** What a confidential VM encrypts. */
export enum AzureSecurityEncryptionType {
  /** Its guest state. */
  VM_GUEST_STATE_ONLY = 'VMGuestStateOnly',

  /** Its guest state and the OS disk. It needs secure boot. */
  DISK_WITH_VM_GUEST_STATE = 'DiskWithVMGuestState',
}

/** An image of the Azure Marketplace. */
export interface AzureMarketplaceImage {
  /** Its publisher, such as `redhat`. */
  readonly publisher: string;

  /** Its offer. */
  readonly offer: string;

  /** Its SKU. */
  readonly sku: string;

  /** Its version. */
  readonly version: string;

  /**
   * Whether it has a purchase plan.
   *
   * @default - omitted, which means that it has none
   */
  readonly plan?: boolean;
}

/** A boot image. */
export class AzureImage {
  /**
   * The latest second-generation image in the gallery that the installer made for the cluster.
   *
   * The installer of OpenShift 4.21 or later makes no gallery.
   */
  public static fromClusterGallery(): AzureImage {
    return new AzureImage({});
  }

  /** An image of your own, by its path after the subscription: `/resourceGroups/...`. */
  public static fromResourceId(resourceId: string): AzureImage {
    return new AzureImage({ resourceId });
  }

  /** An image of the Azure Marketplace. */
  public static fromMarketplace(image: AzureMarketplaceImage): AzureImage {
    return new AzureImage({ marketplace: image });
  }

  /** @internal */
  public readonly _source: { readonly resourceId?: string; readonly marketplace?: AzureMarketplaceImage };

  private constructor(source: AzureImage['_source']) {
    this._source = source;
  }
}

/** Where a machine's boot log is kept. */
export class AzureBootDiagnostics {
  /** In storage that Azure manages. */
  public static azureManaged(): AzureBootDiagnostics {
    return new AzureBootDiagnostics(undefined);
  }

  /** In a storage account of your own. */
  public static customerManaged(storageAccountUri: string): AzureBootDiagnostics {
    return new AzureBootDiagnostics(storageAccountUri);
  }

  /** @internal */
  public readonly _storageAccountUri?: string;

  private constructor(storageAccountUri: string | undefined) {
    this._storageAccountUri = storageAccountUri;
  }
}

/** The disk that a machine boots from. */
export interface AzureOsDisk {
  /**
   * Its size, in whole GiB.
   *
   * @default - 128 GiB, or 1 TiB on the control plane, where the size buys etcd its throughput
   */
  readonly size?: Size;

  /**
   * Its SKU.
   *
   * @default - `Premium_LRS`, or `StandardSSD_LRS` on a size without premium storage
   */
  readonly storageAccountType?: string;

  /**
   * The operating system on it.
   *
   * @default - `Linux`, or `Windows` with the option `windows`
   */
  readonly osType?: string;

  /**
   * Whether it lies on the host's own storage, and is lost when the machine moves.
   *
   * @default false
   */
  readonly ephemeral?: boolean;

  /**
   * How the host caches it.
   *
   * @default - `READ_ONLY` if it is ephemeral, as that demands; otherwise the controller decides
   */
  readonly cachingType?: AzureCachingType;

  /**
   * The id of the disk encryption set with your own key.
   *
   * @default - a key that Azure manages
   */
  readonly diskEncryptionSetId?: string;

  /**
   * What a confidential VM encrypts.
   *
   * @default - none
   */
  readonly securityEncryptionType?: AzureSecurityEncryptionType;

  /**
   * The id of the disk encryption set for that encryption.
   *
   * @default - a key that Azure manages
   */
  readonly securityDiskEncryptionSetId?: string;
}

/** A further disk. */
export interface AzureDataDisk {
  /** What follows the machine's name in the disk's. */
  readonly nameSuffix: string;

  /** Its size, in whole GiB. */
  readonly size: Size;

  /** What becomes of it when the machine is deleted. */
  readonly deletionPolicy: AzureDiskDeletionPolicy;

  /**
   * Its logical unit number, from 0 to 63.
   *
   * @default - its position in the list
   */
  readonly lun?: number;

  /**
   * Its SKU, such as `UltraSSD_LRS`.
   *
   * @default - `Premium_LRS`, or `StandardSSD_LRS` on a size without premium storage
   */
  readonly storageAccountType?: string;

  /**
   * How the host caches it.
   *
   * @default - the controller decides
   */
  readonly cachingType?: AzureCachingType;

  /**
   * The id of the disk encryption set with your own key.
   *
   * @default - a key that Azure manages
   */
  readonly diskEncryptionSetId?: string;
}

/** An Azure virtual machine. `ID` stands for the infrastructure id. */
export interface AzureProviderProps extends CommonProviderProps {
  /**
   * The region, such as `westeurope`.
   *
   * @default - none; the provider or the zone must give it
   */
  readonly location?: string;

  /**
   * The RHCOS boot image.
   *
   * @default - none; the provider or the zone must give it
   */
  readonly image?: AzureImage;

  /**
   * The size of the virtual machine.
   *
   * @default - `Standard_D4s_v3`, or `Standard_D8s_v3` on the control plane
   */
  readonly vmSize?: string;

  /**
   * The disk that it boots from.
   *
   * @default - the defaults of `AzureOsDisk`
   */
  readonly osDisk?: AzureOsDisk;

  /**
   * Further disks.
   *
   * @default - none
   */
  readonly dataDisks?: AzureDataDisk[];

  /**
   * Whether Ultra disks can be attached, as persistent volumes too.
   *
   * @default - only if a data disk is one
   */
  readonly ultraSsdCapability?: boolean;

  /**
   * The resource group of the virtual machine.
   *
   * @default - `ID-rg`
   */
  readonly resourceGroup?: string;

  /**
   * The resource group of the virtual network.
   *
   * @default - `ID-rg`
   */
  readonly networkResourceGroup?: string;

  /**
   * The virtual network.
   *
   * @default - `ID-vnet`
   */
  readonly vnet?: string;

  /**
   * The subnet.
   *
   * @default - `ID-worker-subnet`, or `ID-master-subnet` on the control plane
   */
  readonly subnet?: string;

  /**
   * The public load balancer to join. A cluster with user-defined routing has none: give an empty string.
   *
   * @default - `ID`
   */
  readonly publicLoadBalancer?: string;

  /**
   * The internal load balancer to join.
   *
   * @default - none, or `ID-internal` on the control plane
   */
  readonly internalLoadBalancer?: string;

  /**
   * The index of the load balancer's inbound NAT rule to use.
   *
   * @default - none
   */
  readonly natRule?: number;

  /**
   * Whether the machine gets a public address.
   *
   * @default false
   */
  readonly publicIp?: boolean;

  /**
   * Whether the network interface uses SR-IOV.
   *
   * @default false
   */
  readonly acceleratedNetworking?: boolean;

  /**
   * The network security group of the interface.
   *
   * @default - only that of the subnet applies
   */
  readonly securityGroup?: string;

  /**
   * The application security groups to join.
   *
   * @default - none
   */
  readonly applicationSecurityGroups?: string[];

  /**
   * The user-assigned identity of the virtual machine.
   *
   * @default - none, or `ID-identity` with `clusterIdentity`
   */
  readonly managedIdentity?: string;

  /**
   * Whether the installer made the identity `ID-identity`. Not every version does, and a machine with a missing identity fails to launch.
   *
   * @default false
   */
  readonly clusterIdentity?: boolean;

  /**
   * Tags for the virtual machine.
   *
   * @default - only those that the controller adds
   */
  readonly tags?: { [key: string]: string };

  /**
   * The availability set to join, in a region without zones.
   *
   * @default - the controller makes one for each set there
   */
  readonly availabilitySet?: string;

  /**
   * The id of the capacity reservation group to launch into.
   *
   * @default - none
   */
  readonly capacityReservationGroupId?: string;

  /**
   * The most to pay for a spot VM, in US dollars an hour. Giving it makes the machine a spot VM.
   *
   * @default - the regular price
   */
  readonly spotMaxPrice?: string;

  /**
   * How the virtual machine is protected from its host.
   *
   * @default - in no special way
   */
  readonly securityType?: AzureSecurityType;

  /**
   * Whether the boot chain is verified. It needs a `securityType`.
   *
   * @default - on if the OS disk's encryption demands it
   */
  readonly secureBoot?: boolean;

  /**
   * Whether the machine has a vTPM. It needs a `securityType`.
   *
   * @default - on for a confidential VM
   */
  readonly virtualizedTrustedPlatformModule?: boolean;

  /**
   * Whether the host encrypts disk caches and temporary disks.
   *
   * @default false
   */
  readonly encryptionAtHost?: boolean;

  /**
   * Where the boot log is kept.
   *
   * @default - nowhere
   */
  readonly bootDiagnostics?: AzureBootDiagnostics;

  /**
   * A public SSH key, in base64.
   *
   * @default - none
   */
  readonly sshPublicKey?: string;
}
