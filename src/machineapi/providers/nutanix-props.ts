import { Size } from 'cdk8s';
import { CommonProviderProps } from './common-props';

/** How a virtual machine boots. */
export enum NutanixBootType {
  /** From a BIOS. */
  LEGACY = 'Legacy',

  /** From UEFI. */
  UEFI = 'UEFI',

  /** From UEFI, with a verified boot chain. */
  SECURE_BOOT = 'SecureBoot',
}

/** What a data disk appears as. */
export enum NutanixDeviceType {
  /** A disk. */
  DISK = 'Disk',

  /** A CD-ROM drive, which takes the IDE or the SATA adapter. */
  CD_ROM = 'CDRom',
}

/** The bus of a data disk. */
export enum NutanixAdapterType {
  /** SCSI. */
  SCSI = 'SCSI',

  /** IDE. */
  IDE = 'IDE',

  /** PCI. */
  PCI = 'PCI',

  /** SATA. */
  SATA = 'SATA',

  /** SPAPR, on Power hosts. */
  SPAPR = 'SPAPR',
}

/** Which storage tier holds a data disk. */
export enum NutanixDiskMode {
  /** Any. */
  STANDARD = 'Standard',

  /** Flash only. */
  FLASH = 'Flash',
}

/** Names a resource in Prism Central. */
export class NutanixReference {
  /** By name. */
  public static fromName(name: string): NutanixReference {
    return new NutanixReference({ type: 'name', name });
  }

  /** By UUID. */
  public static fromUuid(uuid: string): NutanixReference {
    return new NutanixReference({ type: 'uuid', uuid });
  }

  /** @internal */
  public readonly _fields: { readonly type: 'name' | 'uuid'; readonly name?: string; readonly uuid?: string };

  private constructor(fields: NutanixReference['_fields']) {
    this._fields = fields;
  }
}

/** A GPU to attach. */
export class NutanixGpu {
  /** By the model's name. */
  public static fromName(name: string): NutanixGpu {
    return new NutanixGpu({ type: 'Name', name });
  }

  /** By its PCI device id. */
  public static fromDeviceId(deviceId: number): NutanixGpu {
    return new NutanixGpu({ type: 'DeviceID', deviceID: deviceId });
  }

  /** @internal */
  public readonly _fields: { readonly type: 'Name' | 'DeviceID'; readonly name?: string; readonly deviceID?: number };

  private constructor(fields: NutanixGpu['_fields']) {
    this._fields = fields;
  }
}

/** A category of Prism Central, which must exist. */
export interface NutanixCategory {
  /** The category's key. */
  readonly key: string;

  /** The category's value. */
  readonly value: string;
}

/** Where a data disk is attached. */
export interface NutanixDeviceProperties {
  /** What it appears as. */
  readonly deviceType: NutanixDeviceType;

  /** Its bus. */
  readonly adapterType: NutanixAdapterType;

  /** Its place on that bus. */
  readonly deviceIndex: number;
}

/** A further disk. */
export interface NutanixDataDisk {
  /** Its size. */
  readonly size: Size;

  /**
   * The image to fill it from.
   *
   * @default - it is blank
   */
  readonly dataSource?: NutanixReference;

  /**
   * Where it is attached.
   *
   * @default - Prism decides
   */
  readonly deviceProperties?: NutanixDeviceProperties;

  /**
   * Which storage tier holds it.
   *
   * @default - `STANDARD` in a storage container of your choice; otherwise omitted
   */
  readonly diskMode?: NutanixDiskMode;

  /**
   * The UUID of its storage container.
   *
   * @default - Prism decides
   */
  readonly storageContainerUuid?: string;
}

/** A Nutanix virtual machine. `ID` stands for the infrastructure id. The machine's zone is its failure domain. */
export interface NutanixProviderProps extends CommonProviderProps {
  /**
   * The Prism Element cluster.
   *
   * @default - none; the provider or the zone must give it
   */
  readonly cluster?: NutanixReference;

  /**
   * The subnets. More than one needs OpenShift 4.18.
   *
   * @default - none; the provider or the zone must give one
   */
  readonly subnets?: NutanixReference[];

  /**
   * The RHCOS boot image.
   *
   * @default - the one named `ID-rhcos`
   */
  readonly image?: NutanixReference;

  /**
   * The number of CPU sockets.
   *
   * @default 4
   */
  readonly vcpuSockets?: number;

  /**
   * The number of virtual CPUs in each.
   *
   * @default 1
   */
  readonly vcpusPerSocket?: number;

  /**
   * The memory.
   *
   * @default Size.gibibytes(16)
   */
  readonly memorySize?: Size;

  /**
   * The size of the boot disk.
   *
   * @default Size.gibibytes(120)
   */
  readonly systemDiskSize?: Size;

  /**
   * Further disks.
   *
   * @since OpenShift 4.17
   * @default - none
   */
  readonly dataDisks?: NutanixDataDisk[];

  /**
   * How the machine boots.
   *
   * @default - omitted, which means `LEGACY`
   */
  readonly bootType?: NutanixBootType;

  /**
   * The project that the machine belongs to.
   *
   * @default - none
   */
  readonly project?: NutanixReference;

  /**
   * The machine's categories.
   *
   * @default - only the cluster's, which the controller adds
   */
  readonly categories?: NutanixCategory[];

  /**
   * The GPUs to attach.
   *
   * @since OpenShift 4.17
   * @default - none
   */
  readonly gpus?: NutanixGpu[];
}
