import { Size } from 'cdk8s';
import { CommonProviderProps } from './common-props';

/** How a virtual machine is made from its template. */
export enum VsphereCloneMode {
  /** With a disk of its own. */
  FULL_CLONE = 'fullClone',

  /** On top of a snapshot of the template, whose disk size it keeps. */
  LINKED_CLONE = 'linkedClone',
}

/** When a disk's space is taken from the datastore. */
export enum VsphereProvisioningMode {
  /** As it is written. */
  THIN = 'Thin',

  /** At once. */
  THICK = 'Thick',

  /** At once, and zeroed at once. */
  EAGERLY_ZEROED = 'EagerlyZeroed',
}

/** A pool from which an IPAM controller hands out addresses. */
export interface VsphereAddressPool {
  /** The API group of the pool's kind. */
  readonly group: string;

  /** The pool's kind, as that controller names it. */
  readonly resource: string;

  /** The pool's name. */
  readonly name: string;
}

/** A network adapter. */
export interface VsphereNetworkDevice {
  /** The port group. */
  readonly networkName: string;

  /**
   * Static addresses in CIDR form, which suit only a single machine.
   *
   * @default - DHCP
   */
  readonly ipAddrs?: string[];

  /**
   * Pools to claim a static address from.
   *
   * @default - DHCP
   */
  readonly addressesFromPools?: VsphereAddressPool[];

  /**
   * The gateway for static addresses.
   *
   * @default - none
   */
  readonly gateway?: string;

  /**
   * The name servers for static addresses.
   *
   * @default - none
   */
  readonly nameservers?: string[];
}

/** A further disk. */
export interface VsphereDataDisk {
  /** Its name. */
  readonly name: string;

  /** Its size, in whole GiB. */
  readonly size: Size;

  /**
   * When its space is taken.
   *
   * @default - the storage policy decides
   */
  readonly provisioningMode?: VsphereProvisioningMode;
}

/**
 * A vSphere virtual machine. `ID` stands for the infrastructure id.
 *
 * On a control plane with failure domains, those supply the template, the network and the location: leave these out.
 */
export interface VsphereProviderProps extends CommonProviderProps {
  /**
   * The vCenter server.
   *
   * @default - none; the provider or the zone must give it
   */
  readonly server?: string;

  /**
   * The datacenter.
   *
   * @default - none; the provider or the zone must give it
   */
  readonly datacenter?: string;

  /**
   * The datastore: `/DATACENTER/datastore/NAME`.
   *
   * @default - vCenter's default
   */
  readonly datastore?: string;

  /**
   * The folder.
   *
   * @default - `/DATACENTER/vm/ID`
   */
  readonly folder?: string;

  /**
   * The compute cluster, `/DATACENTER/host/NAME`, whose root resource pool is to be used.
   *
   * @default - see `resourcePool`
   */
  readonly computeCluster?: string;

  /**
   * The resource pool.
   *
   * @default - `Resources` in the `computeCluster`, and without that vCenter's default
   */
  readonly resourcePool?: string;

  /**
   * The VM group to join, in a zone that is a host group.
   *
   * @since OpenShift 4.22
   * @default - none
   */
  readonly vmGroup?: string;

  /**
   * The network adapters.
   *
   * @default - none; the provider or the zone must give one
   */
  readonly networkDevices?: VsphereNetworkDevice[];

  /**
   * The RHCOS template to clone.
   *
   * If OpenShift 4.18 or earlier installed the cluster, a zone's template must be stated or come from the cluster's facts.
   * Without a zone, the default is then `ID-rhcos-generated-region-generated-zone`, or `ID-rhcos` before 4.13.
   *
   * @default - `ID-rhcos-ZONE`, or without a zone `ID-rhcos-generated-failure-domain`
   */
  readonly template?: string;

  /**
   * How it is cloned.
   *
   * @default - omitted, which means `FULL_CLONE`
   */
  readonly cloneMode?: VsphereCloneMode;

  /**
   * The template's snapshot for a linked clone.
   *
   * @default - its current one
   */
  readonly snapshot?: string;

  /**
   * The number of virtual CPUs.
   *
   * @default 4
   */
  readonly numCpus?: number;

  /**
   * How many of those share a socket.
   *
   * @default - as in the template
   */
  readonly numCoresPerSocket?: number;

  /**
   * The memory, in whole MiB.
   *
   * @default Size.gibibytes(16)
   */
  readonly memory?: Size;

  /**
   * The size of the boot disk, in whole GiB.
   *
   * @default - 120 GiB, or 128 GiB for Windows; none for a linked clone
   */
  readonly diskSize?: Size;

  /**
   * Further disks.
   *
   * @since OpenShift 4.20
   * @default - none
   */
  readonly dataDisks?: VsphereDataDisk[];

  /**
   * The URNs of tags to attach.
   *
   * @default - only the cluster's tag, which the controller attaches
   */
  readonly tagIds?: string[];
}
