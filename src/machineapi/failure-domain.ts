import type { Placement } from './control-plane-spread';
import { AwsReference } from './providers/aws-props';

/** A failure domain on OpenStack. */
export interface OpenStackFailureDomain {
  /**
   * The Nova availability zone.
   *
   * @default - that of the provider's value
   */
  readonly availabilityZone?: string;

  /**
   * The Cinder availability zone of the root volume.
   *
   * @default - that of the provider's value
   */
  readonly rootVolumeZone?: string;

  /**
   * The type of the root volume, which `rootVolumeZone` needs.
   *
   * @default - that of the provider's value
   */
  readonly rootVolumeType?: string;
}

/** One of the places over which the control plane is spread. */
export class FailureDomain {
  /**
   * An AWS availability zone.
   *
   * @param subnet the subnet there, if it is neither the provider's nor the one that the installer made
   */
  public static aws(zone: string, subnet?: AwsReference): FailureDomain {
    return new FailureDomain({ list: 'aws', zone, subnet });
  }

  /**
   * An Azure availability zone.
   *
   * @param subnet the subnet there, if it is not the provider's
   */
  public static azure(zone: string, subnet?: string): FailureDomain {
    return new FailureDomain({ list: 'azure', zone, subnet });
  }

  /** A GCP zone. */
  public static gcp(zone: string): FailureDomain {
    return new FailureDomain({ list: 'gcp', zone });
  }

  /** A vSphere failure domain of the cluster's Infrastructure object. */
  public static vsphere(name: string): FailureDomain {
    return new FailureDomain({ list: 'vsphere', zone: name });
  }

  /** A Nutanix failure domain of the cluster's Infrastructure object. */
  public static nutanix(name: string): FailureDomain {
    return new FailureDomain({ list: 'nutanix', zone: name });
  }

  /** OpenStack availability zones, for a raw provider. */
  public static openStack(domain: OpenStackFailureDomain): FailureDomain {
    return new FailureDomain({ list: 'openstack', domain });
  }

  /** @internal */
  public readonly _placement: Placement;

  private constructor(placement: Placement) {
    this._placement = placement;
  }
}
