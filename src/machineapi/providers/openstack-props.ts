import { Size } from 'cdk8s';
import { CommonProviderProps } from './common-props';

/** Where an additional block device is kept. */
export enum OpenStackStorageType {
  /** On the hypervisor, as a part of the flavor's ephemeral disk. */
  LOCAL = 'Local',

  /** In a Cinder volume. */
  VOLUME = 'Volume',
}

/** Finds networks, subnets or security groups. Every stated field must match. */
export interface OpenStackFilter {
  /**
   * The id.
   *
   * @default - any
   */
  readonly id?: string;

  /**
   * The name.
   *
   * @default - any
   */
  readonly name?: string;

  /**
   * The description.
   *
   * @default - any
   */
  readonly description?: string;

  /**
   * The id of the project that owns it.
   *
   * @default - any
   */
  readonly projectId?: string;

  /**
   * Tags, separated by commas, of which it has all.
   *
   * @default - any
   */
  readonly tags?: string;

  /**
   * Tags, separated by commas, of which it has at least one.
   *
   * @default - any
   */
  readonly tagsAny?: string;

  /**
   * Tags, separated by commas, of which it lacks at least one.
   *
   * @default - any
   */
  readonly notTags?: string;

  /**
   * Tags, separated by commas, of which it has none.
   *
   * @default - any
   */
  readonly notTagsAny?: string;
}

/** Finds a subnet. Every stated field must match. */
export interface OpenStackSubnetFilter extends OpenStackFilter {
  /**
   * The address range.
   *
   * @default - any
   */
  readonly cidr?: string;

  /**
   * The IP version, 4 or 6.
   *
   * @default - any
   */
  readonly ipVersion?: number;

  /**
   * The address of the gateway.
   *
   * @default - any
   */
  readonly gatewayIp?: string;

  /**
   * How IPv6 addresses are assigned, such as `slaac`.
   *
   * @default - any
   */
  readonly ipv6AddressMode?: string;

  /**
   * How IPv6 routers are advertised, such as `slaac`.
   *
   * @default - any
   */
  readonly ipv6RaMode?: string;
}

/** A security group, given by its id, its name or a filter. */
export interface OpenStackSecurityGroup {
  /**
   * Its id.
   *
   * @default - none
   */
  readonly uuid?: string;

  /**
   * Its name.
   *
   * @default - none
   */
  readonly name?: string;

  /**
   * Adds every group that matches.
   *
   * @default - none
   */
  readonly filter?: OpenStackFilter;
}

/** A subnet in which a server gets an address, given by its id or a filter. */
export interface OpenStackSubnet {
  /**
   * Its id.
   *
   * @default - none
   */
  readonly uuid?: string;

  /**
   * A filter that matches exactly one subnet.
   *
   * @default - none
   */
  readonly filter?: OpenStackSubnetFilter;

  /**
   * Tags for the port in this subnet.
   *
   * @default - none
   */
  readonly portTags?: string[];
}

/** A network that a server joins. One that has an id or a filter gives one port. Otherwise each of its subnets gives one. */
export interface OpenStackNetwork {
  /**
   * Its id.
   *
   * @default - the network of each subnet
   */
  readonly uuid?: string;

  /**
   * A filter that matches exactly one network.
   *
   * @default - the network of each subnet
   */
  readonly filter?: OpenStackFilter;

  /**
   * The subnets in which the server gets an address.
   *
   * @default - OpenStack decides
   */
  readonly subnets?: OpenStackSubnet[];

  /**
   * Keeps the cluster's API and ingress addresses off the ports. Set it on every network but the cluster's own.
   *
   * @default false
   */
  readonly noAllowedAddressPairs?: boolean;

  /**
   * Tags for the ports.
   *
   * @default - only the server's tags
   */
  readonly portTags?: string[];

  /**
   * The kind of interface, such as `direct` for SR-IOV.
   *
   * @default - OpenStack decides
   */
  readonly vnicType?: string;

  /**
   * The binding profile. The controller reads only the keys `capabilities` and `trusted`.
   *
   * @default - none
   */
  readonly profile?: { [key: string]: string };

  /**
   * Whether security groups and address checks apply.
   *
   * @default - the network's setting
   */
  readonly portSecurity?: boolean;
}

/** An address of a port. */
export interface OpenStackFixedIp {
  /** The id of the subnet. */
  readonly subnetId: string;

  /**
   * The address. Only one machine can have it.
   *
   * @default - a free one
   */
  readonly ipAddress?: string;
}

/** A further address from which a port may send. */
export interface OpenStackAddressPair {
  /** The address or range. */
  readonly ipAddress: string;

  /**
   * The MAC address.
   *
   * @default - the port's own
   */
  readonly macAddress?: string;
}

/** A further port of a server, such as one for SR-IOV. */
export interface OpenStackPort {
  /** The id of its network. */
  readonly networkId: string;

  /**
   * What follows the machine's name in the port's name.
   *
   * @default - the port's index
   */
  readonly nameSuffix?: string;

  /**
   * Its description.
   *
   * @default - one that names the cluster
   */
  readonly description?: string;

  /**
   * Whether it is up.
   *
   * @default true
   */
  readonly adminStateUp?: boolean;

  /**
   * Its MAC address. Only one machine can have it.
   *
   * @default - OpenStack decides
   */
  readonly macAddress?: string;

  /**
   * Its addresses.
   *
   * @default - OpenStack decides
   */
  readonly fixedIps?: OpenStackFixedIp[];

  /**
   * The ids of its security groups.
   *
   * @default - the server's groups
   */
  readonly securityGroups?: string[];

  /**
   * Further addresses from which it may send.
   *
   * @default - none
   */
  readonly allowedAddressPairs?: OpenStackAddressPair[];

  /**
   * Its tags.
   *
   * @default - only the server's tags
   */
  readonly tags?: string[];

  /**
   * The kind of interface, such as `direct` for SR-IOV.
   *
   * @default - OpenStack decides
   */
  readonly vnicType?: string;

  /**
   * The binding profile. The controller reads only the keys `capabilities` and `trusted`.
   *
   * @default - none
   */
  readonly profile?: { [key: string]: string };

  /**
   * Whether security groups and address checks apply.
   *
   * @default - the network's setting
   */
  readonly portSecurity?: boolean;

  /**
   * Whether it is the parent port of a trunk.
   *
   * @default - the server's `trunk`
   */
  readonly trunk?: boolean;
}

/** A Cinder volume that a server boots from. */
export interface OpenStackRootVolume {
  /** Its size, in whole GiB. */
  readonly size: Size;

  /**
   * The Cinder volume type.
   *
   * @default - the cloud's default type
   */
  readonly volumeType?: string;

  /**
   * The Cinder availability zone.
   *
   * @default - the zone of the server, so state it where Cinder's zones have other names
   */
  readonly availabilityZone?: string;
}

/** A further disk of a server. */
export interface OpenStackBlockDevice {
  /** Its name, which the server finds as a tag in its metadata. It cannot be `root`. */
  readonly name: string;

  /** Its size, in whole GiB. */
  readonly size: Size;

  /** Where it is kept. */
  readonly storageType: OpenStackStorageType;

  /**
   * The Cinder volume type.
   *
   * @default - the cloud's default type
   */
  readonly volumeType?: string;

  /**
   * The Cinder availability zone.
   *
   * @default - the zone of the server, so state it where Cinder's zones have other names
   */
  readonly availabilityZone?: string;
}

/** An OpenStack server. `ID` stands for the infrastructure id, and `ROLE` for `worker`, or `master` on the control plane. */
export interface OpenStackProviderProps extends CommonProviderProps {
  /**
   * The name of the Nova flavor.
   *
   * @default - none; the provider or the zone must give it
   */
  readonly flavor?: string;

  /**
   * The name of the RHCOS image in Glance. The controller does not take an id.
   *
   * @default - `ID-rhcos`, which the installer uploads unless it was given a `clusterOSImage`
   */
  readonly image?: string;

  /**
   * A volume to boot from, which is made from `image`.
   *
   * @default - none, so the server boots from the flavor's disk
   */
  readonly rootVolume?: OpenStackRootVolume;

  /**
   * Further disks.
   *
   * @default - none
   */
  readonly additionalBlockDevices?: OpenStackBlockDevice[];

  /**
   * The networks to join. The first one must be the cluster's.
   *
   * State it if the cluster was installed into an existing subnet.
   *
   * @default - the subnet that the installer made, found by its tag `openshiftClusterID=ID`
   */
  readonly networks?: OpenStackNetwork[];

  /**
   * Further ports, which come after those of `networks`.
   *
   * @default - none
   */
  readonly ports?: OpenStackPort[];

  /**
   * Whether each port is the parent port of a trunk. The cloud needs the trunk extension.
   *
   * @default false
   */
  readonly trunk?: boolean;

  /**
   * The security groups.
   *
   * @default - `ID-ROLE`
   */
  readonly securityGroups?: OpenStackSecurityGroup[];

  /**
   * The server group to join. The controller creates a missing one, with soft anti-affinity.
   *
   * @default - `ID-worker-ZONE`, `ID-worker` without a zone, or `ID-master`; none with a `serverGroupId`
   */
  readonly serverGroupName?: string;

  /**
   * The id of an existing server group to join.
   *
   * @default - see `serverGroupName`
   */
  readonly serverGroupId?: string;

  /**
   * Whether the server gets the tag `openshiftClusterID=ID`, and the metadata `openshiftClusterID: ID` and `Name: ID-ROLE`.
   *
   * The installer finds the resources of a cluster by these when it destroys the cluster.
   *
   * @default true
   */
  readonly clusterTag?: boolean;

  /**
   * Tags for the server and its ports.
   *
   * @default - only the cluster's tag
   */
  readonly tags?: string[];

  /**
   * Metadata for the server.
   *
   * @default - only the cluster's metadata
   */
  readonly serverMetadata?: { [key: string]: string };

  /**
   * Whether the server gets its Ignition config on a drive. A cluster that has only IPv6 needs this.
   *
   * @default false
   */
  readonly configDrive?: boolean;

  /**
   * The Nova key pair for SSH.
   *
   * @default - none
   */
  readonly keyName?: string;

  /**
   * The entry to use in the `clouds.yaml` of the credentials Secret.
   *
   * @default "openstack"
   */
  readonly cloudName?: string;
}
