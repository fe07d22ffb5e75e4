import { Size } from 'cdk8s';
import { CommonProviderProps } from './common-props';

/** How the installer named a cluster's subnets and security groups. It depends on the version that installed the cluster, not the one it runs. */
export enum AwsNaming {
  /** Installed with 4.15 or earlier: subnets `ID-private-ZONE`, and the group `ID-worker-sg` or `ID-master-sg`. */
  BEFORE_4_16 = 'Before4.16',

  /** Installed with 4.16 or later: subnets `ID-subnet-private-ZONE`, and the groups `ID-node`, `ID-lb` and `ID-controlplane`. */
  SINCE_4_16 = 'Since4.16',
}

/** Whose hardware an instance runs on. */
export enum AwsTenancy {
  /** Shared hardware. */
  DEFAULT = 'default',

  /** Hardware of this account alone. */
  DEDICATED = 'dedicated',

  /** A Dedicated Host. */
  HOST = 'host',
}

/** How an instance is paid for. */
export enum AwsMarketType {
  /** At the regular price. */
  ON_DEMAND = 'OnDemand',

  /** As spare capacity, which AWS may take back. */
  SPOT = 'Spot',

  /** From the Capacity Block in `capacityReservationId`. */
  CAPACITY_BLOCK = 'CapacityBlock',
}

/** The kind of an instance's network interface. */
export enum AwsNetworkInterfaceType {
  /** Elastic Network Adapter. */
  ENA = 'ENA',

  /** Elastic Fabric Adapter. */
  EFA = 'EFA',
}

/** Whether the instance metadata service demands a session token. */
export enum AwsMetadataAuthentication {
  /** Only IMDSv2 answers. */
  REQUIRED = 'Required',

  /** IMDSv1 answers too. */
  OPTIONAL = 'Optional',
}

/** How an instance's memory is encrypted. */
export enum AwsConfidentialCompute {
  /** No confidential computing. */
  DISABLED = 'Disabled',

  /** AMD SEV-SNP. */
  AMD_SEV_SNP = 'AMDEncryptedVirtualizationNestedPaging',
}

/** The kind of a load balancer. */
export enum AwsLoadBalancerType {
  /** A Classic Load Balancer. */
  CLASSIC = 'classic',

  /** A Network Load Balancer. */
  NETWORK = 'network',
}

/** Whether a restarted instance returns to its Dedicated Host. */
export enum AwsHostAffinity {
  /** It stays on one host. */
  DEDICATED_HOST = 'DedicatedHost',

  /** It takes any host that has room. */
  ANY_AVAILABLE = 'AnyAvailable',
}

/** Where a Dedicated Host comes from. */
export enum AwsHostAllocation {
  /** You allocated it, and give its id. */
  USER_PROVIDED = 'UserProvided',

  /** The controller allocates one for each machine. */
  DYNAMIC = 'Dynamic',
}

/** A filter of the EC2 API. */
export interface AwsFilter {
  /** What to compare, such as `tag:Name`. */
  readonly name: string;

  /** The values, of which one must match. */
  readonly values: string[];
}

/** Names an AWS resource. */
export class AwsReference {
  /** By id, such as `subnet-0a1b2c3d`. The id of an instance profile is its name. */
  public static fromId(id: string): AwsReference {
    return new AwsReference({ id });
  }

  /** By ARN. Only a KMS key can be found this way. */
  public static fromArn(arn: string): AwsReference {
    return new AwsReference({ arn });
  }

  /** By the value of its `Name` tag, which may be any of these. */
  public static fromNameTag(...names: string[]): AwsReference {
    return new AwsReference({ filters: [{ name: 'tag:Name', values: names }] });
  }

  /** By filters, all of which must match. */
  public static fromFilters(...filters: AwsFilter[]): AwsReference {
    return new AwsReference({ filters });
  }

  /** @internal */
  public readonly _fields: { readonly id?: string; readonly arn?: string; readonly filters?: AwsFilter[] };

  private constructor(fields: AwsReference['_fields']) {
    this._fields = fields;
  }
}

/** A tag on an AWS resource. */
export interface AwsTag {
  /** The tag's key. */
  readonly name: string;

  /** The tag's value. */
  readonly value: string;
}

/** A load balancer that an instance joins. */
export interface AwsLoadBalancer {
  /** Its name. */
  readonly name: string;

  /** Its kind. */
  readonly type: AwsLoadBalancerType;
}

/** An EBS volume. */
export interface AwsEbsVolume {
  /**
   * Its size, in whole GiB.
   *
   * @default - that of the AMI's snapshot
   */
  readonly volumeSize?: Size;

  /**
   * Its type, such as `gp3`.
   *
   * @default - AWS decides
   */
  readonly volumeType?: string;

  /**
   * Whether it is encrypted.
   *
   * @default - the account's setting
   */
  readonly encrypted?: boolean;

  /**
   * The key that encrypts it, by id or ARN.
   *
   * @default - the account's default key
   */
  readonly kmsKey?: AwsReference;

  /**
   * Its provisioned I/O operations per second.
   *
   * @default - the baseline of its type
   */
  readonly iops?: number;

  /**
   * Its throughput in MiB/s, for `gp3`.
   *
   * @since OpenShift 4.21
   * @default - the baseline of its type
   */
  readonly throughputMib?: number;

  /**
   * Whether it goes when the instance does.
   *
   * @default - omitted; the controller deletes it
   */
  readonly deleteOnTermination?: boolean;
}

/** One entry of an instance's block device mapping. */
export interface AwsBlockDevice {
  /**
   * The device, such as `/dev/sdb`.
   *
   * @default - the root device
   */
  readonly deviceName?: string;

  /**
   * The EBS volume behind it.
   *
   * @default - none
   */
  readonly ebs?: AwsEbsVolume;

  /**
   * The instance store volume behind it, such as `ephemeral0`.
   *
   * @default - none
   */
  readonly virtualName?: string;

  /**
   * Suppresses this device of the AMI's own mapping.
   *
   * @default - it is not suppressed
   */
  readonly noDevice?: string;
}

/** Placement on a Dedicated Host, which needs the tenancy `HOST`. */
export interface AwsHostPlacement {
  /** Whether the instance stays on one host. */
  readonly affinity: AwsHostAffinity;

  /**
   * Where the host comes from.
   *
   * @since OpenShift 4.22
   * @default - omitted, which means `USER_PROVIDED`
   */
  readonly allocationStrategy?: AwsHostAllocation;

  /**
   * The id of a host that you allocated.
   *
   * @default - none
   */
  readonly hostId?: string;

  /**
   * Tags for a host that the controller allocates.
   *
   * @since OpenShift 4.22
   * @default - none
   */
  readonly hostTags?: AwsTag[];
}

/** An EC2 instance. `ID` stands for the infrastructure id. */
export interface AwsProviderProps extends CommonProviderProps {
  /**
   * The id of the RHCOS boot image.
   *
   * @default - none; the provider or the zone must give it
   */
  readonly ami?: string;

  /**
   * The boot image by ARN or filters, as some old sets have it. The cluster still demands `ami`, and warns about this.
   *
   * @default - none
   */
  readonly amiLookup?: AwsReference;

  /**
   * The instance type.
   *
   * @default "m6i.xlarge"
   */
  readonly instanceType?: string;

  /**
   * The region.
   *
   * @default - that of the zone
   */
  readonly region?: string;

  /**
   * Which names the derived subnet and security groups have.
   *
   * @default - those of the release that installed the cluster, or `SINCE_4_16` if that is not known
   */
  readonly naming?: AwsNaming;

  /**
   * The subnet.
   *
   * @default - the installer's private subnet in the zone, or its public one with `publicIp`
   */
  readonly subnet?: AwsReference;

  /**
   * The security groups.
   *
   * @default - the installer's, as `naming` says
   */
  readonly securityGroups?: AwsReference[];

  /**
   * The IAM instance profile.
   *
   * @default - `ID-worker-profile`, or `ID-master-profile` on the control plane
   */
  readonly iamInstanceProfile?: AwsReference;

  /**
   * Tags for the instance and its volumes.
   *
   * @default - only the cluster's tag
   */
  readonly tags?: AwsTag[];

  /**
   * Whether `kubernetes.io/cluster/ID=owned` is put before the tags, if they lack that key.
   *
   * @default true
   */
  readonly clusterTag?: boolean;

  /**
   * The size of the root volume, which is an encrypted `gp3`. For any other setting, list the root volume in `blockDevices`.
   *
   * @default Size.gibibytes(120)
   */
  readonly rootVolumeSize?: Size;

  /**
   * The block devices. A root volume is put before them, unless the list is empty or already has a root volume.
   *
   * The root volume is the EBS volume without a device name, or `/dev/xvda`.
   * From edition 2, a root volume in the list gets the default for each field that it leaves out.
   *
   * @default - only the root volume
   */
  readonly blockDevices?: AwsBlockDevice[];

  /**
   * The load balancers to join. A private cluster has no `ID-ext`.
   *
   * @default - none, or the network load balancers `ID-int` and `ID-ext` on the control plane
   */
  readonly loadBalancers?: AwsLoadBalancer[];

  /**
   * The most to pay for a spot instance, in US dollars an hour. Giving it makes the instance a spot instance.
   *
   * @default - the on-demand price
   */
  readonly spotMaxPrice?: string;

  /**
   * How the instance is paid for.
   *
   * @since OpenShift 4.19
   * @default - on demand, unless the machine is `spot`
   */
  readonly marketType?: AwsMarketType;

  /**
   * The Capacity Reservation or Capacity Block to launch into.
   *
   * @since OpenShift 4.18
   * @default - none
   */
  readonly capacityReservationId?: string;

  /**
   * Whose hardware the instance runs on.
   *
   * @default - shared hardware
   */
  readonly tenancy?: AwsTenancy;

  /**
   * The Dedicated Host to run on.
   *
   * @since OpenShift 4.21
   * @default - none
   */
  readonly host?: AwsHostPlacement;

  /**
   * The placement group to join.
   *
   * @default - none
   */
  readonly placementGroupName?: string;

  /**
   * The partition of that group, from 1 to 7.
   *
   * @since OpenShift 4.17
   * @default - AWS decides
   */
  readonly placementGroupPartition?: number;

  /**
   * Whether the instance gets a public address.
   *
   * @default - the subnet's setting
   */
  readonly publicIp?: boolean;

  /**
   * The kind of network interface.
   *
   * @default - omitted, which means `ENA`
   */
  readonly networkInterfaceType?: AwsNetworkInterfaceType;

  /**
   * The index at which the network interface is attached.
   *
   * @default 0
   */
  readonly deviceIndex?: number;

  /**
   * The EC2 key pair for SSH.
   *
   * @default - none
   */
  readonly keyName?: string;

  /**
   * Whether the instance metadata service demands a session token.
   *
   * @default - AWS decides
   */
  readonly metadataServiceAuthentication?: AwsMetadataAuthentication;

  /**
   * How the instance's memory is encrypted.
   *
   * @since OpenShift 4.21
   * @default - AWS decides
   */
  readonly confidentialCompute?: AwsConfidentialCompute;
}
