import { AWS, AZURE, GCP, NUTANIX, OPENSTACK, ProviderKind, VSPHERE } from './api/provider-kinds';
import { AwsReference } from './providers/aws-props';
import { section } from '../core/l1-body';
import { JsonMap } from '../manifest/json';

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
    return new FailureDomain(AWS, zone, { placement: { availabilityZone: zone }, subnet: subnet && typedSubnet(subnet) });
  }

  /**
   * An Azure availability zone.
   *
   * @param subnet the subnet there, if it is not the provider's
   */
  public static azure(zone: string, subnet?: string): FailureDomain {
    return new FailureDomain(AZURE, zone, { zone, subnet });
  }

  /** A GCP zone. */
  public static gcp(zone: string): FailureDomain {
    return new FailureDomain(GCP, zone, { zone });
  }

  /** A vSphere failure domain of the cluster's Infrastructure object. */
  public static vsphere(name: string): FailureDomain {
    return new FailureDomain(VSPHERE, name, { name });
  }

  /** A Nutanix failure domain of the cluster's Infrastructure object. */
  public static nutanix(name: string): FailureDomain {
    return new FailureDomain(NUTANIX, name, { name });
  }

  /** An OpenStack availability zone, with the zone and the type of the root volumes there. */
  public static openStack(domain: OpenStackFailureDomain): FailureDomain {
    const { availabilityZone, rootVolumeZone, rootVolumeType } = domain;
    const rootVolume = section({ availabilityZone: rootVolumeZone, volumeType: rootVolumeType });
    return new FailureDomain(OPENSTACK, availabilityZone, { availabilityZone, rootVolume });
  }

  /**
   * `entry` is the item in the manifest's list of failure domains.
   *
   * @internal
   */
  public readonly _placement: { readonly kind: ProviderKind; readonly zone?: string; readonly entry: JsonMap };

  private constructor(kind: ProviderKind, zone: string | undefined, entry: JsonMap) {
    this._placement = { kind, zone, entry };
  }
}

function typedSubnet({ _fields: fields }: AwsReference): JsonMap {
  return { ...fields as JsonMap, type: fields.filters ? 'Filters' : fields.arn === undefined ? 'ID' : 'ARN' };
}
