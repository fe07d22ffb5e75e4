import { Size } from 'cdk8s';
import { CommonProviderProps } from './common-props';

/** How an instance shares its processors. */
export enum PowerVsProcessorType {
  /** It has them to itself. */
  DEDICATED = 'Dedicated',

  /** It shares them, and may use more than its share while they are idle. */
  SHARED = 'Shared',

  /** It shares them, and never uses more than its share. */
  CAPPED = 'Capped',
}

/** Names a Power Virtual Server resource. */
export class PowerVsReference {
  /** By id. */
  public static fromId(id: string): PowerVsReference {
    return new PowerVsReference({ type: 'ID', id });
  }

  /** By name. */
  public static fromName(name: string): PowerVsReference {
    return new PowerVsReference({ type: 'Name', name });
  }

  /** By a regular expression over names. Only a network can be found this way. */
  public static fromRegex(regex: string): PowerVsReference {
    return new PowerVsReference({ type: 'RegEx', regex });
  }

  /** @internal */
  public readonly _fields: { readonly type: 'ID' | 'Name' | 'RegEx'; readonly id?: string; readonly name?: string; readonly regex?: string };

  private constructor(fields: PowerVsReference['_fields']) {
    this._fields = fields;
  }
}

/** An IBM Power Virtual Server instance. `ID` stands for the infrastructure id. */
export interface PowerVsProviderProps extends CommonProviderProps {
  /**
   * The workspace.
   *
   * @default - the one named `ID-power-iaas`
   */
  readonly serviceInstance?: PowerVsReference;

  /**
   * The RHCOS boot image.
   *
   * @default - the one named `rhcos-ID`
   */
  readonly image?: PowerVsReference;

  /**
   * The network.
   *
   * @default - the private network of the cluster's DHCP server
   */
  readonly network?: PowerVsReference;

  /**
   * The SSH key pair.
   *
   * @default - `ID-key`
   */
  readonly keyPairName?: string;

  /**
   * The model of the host, such as `e980`.
   *
   * @default "s922"
   */
  readonly systemType?: string;

  /**
   * How the instance shares its processors.
   *
   * @default PowerVsProcessorType.SHARED
   */
  readonly processorType?: PowerVsProcessorType;

  /**
   * The number of processors, which may be a fraction if they are shared.
   *
   * @default - 0.5, or 1 if they are dedicated
   */
  readonly processors?: number;

  /**
   * The memory, in whole GiB.
   *
   * @default Size.gibibytes(32)
   */
  readonly memory?: Size;

  /**
   * The names of the application load balancers to join. A private cluster has no `ID-loadbalancer`.
   *
   * @default - none, or `ID-loadbalancer-int` and `ID-loadbalancer` on the control plane
   */
  readonly loadBalancers?: string[];
}
