import { Duration } from 'cdk8s';
import { ExtensionSpecResources } from '../../imports/operator.gardener.cloud';
import { toGoDuration } from '../core/units';

/** A kind of cluster that an extension can be enabled for. */
export enum ClusterType {
  /** A user's cluster. */
  SHOOT = 'shoot',

  /** A cluster that hosts the control planes of shoots. */
  SEED = 'seed',

  /** The garden itself. Only an operator Extension may name it. */
  GARDEN = 'garden',
}

/** When an extension takes its turn. */
export enum LifecycleStrategy {
  /** Before the shoot's API server. */
  BEFORE_KUBE_API_SERVER = 'BeforeKubeAPIServer',

  /** After the shoot's API server. */
  AFTER_KUBE_API_SERVER = 'AfterKubeAPIServer',

  /** After the shoot's workers. Only for `reconcile`. */
  AFTER_WORKER = 'AfterWorker',
}

/** When an extension takes its turn in each operation on a shoot. */
export interface Lifecycle {
  /**
   * When a shoot is created or reconciled.
   *
   * @default - omitted; after the API server
   */
  readonly reconcile?: LifecycleStrategy;

  /**
   * When a shoot is deleted.
   *
   * @default - omitted; before the API server
   */
  readonly delete?: LifecycleStrategy;

  /**
   * When a shoot moves to another seed.
   *
   * @default - omitted; before the API server
   */
  readonly migrate?: LifecycleStrategy;
}

/** What every registered resource takes. */
export interface ResourceOptions {
  /**
   * Whether this controller owns the resource, as opposed to only watching it.
   *
   * Each kind and type needs exactly one primary, a registration with a seed selector may have none, and the value can never change.
   *
   * @default - omitted; Gardener takes it for true
   */
  readonly primary?: boolean;
}

/** What a resource of kind Extension takes. */
export interface ExtensionResourceOptions extends ResourceOptions {
  /**
   * The kinds of cluster that get the extension unless they disable it.
   *
   * @default - a cluster must list it in `spec.extensions`
   */
  readonly autoEnable?: ClusterType[];

  /**
   * The kinds of cluster that may enable the extension, to which those of `autoEnable` are added. An empty list leaves the field out.
   *
   * @default - those of `autoEnable`, or else shoots
   */
  readonly clusterCompatibility?: ClusterType[];

  /**
   * How long Gardener waits for the controller to reconcile the resource.
   *
   * @default - omitted; three minutes
   */
  readonly reconcileTimeout?: Duration;

  /**
   * When the extension takes its turn.
   *
   * @default - omitted; reconciled after the API server, deleted and migrated before it
   */
  readonly lifecycle?: Lifecycle;

  /**
   * Whether the extension works on shoots without workers.
   *
   * @default - omitted; it does not
   */
  readonly workerlessSupported?: boolean;
}

/** What a resource of kind SelfHostedShootExposure takes. */
export interface SelfHostedShootExposureOptions extends ResourceOptions {
  /**
   * Whether the resource's endpoints follow the control-plane nodes as those change.
   *
   * @since Gardener 1.148
   * @since Gardener 1.148
   * @default - omitted; they do
   */
  readonly continuousEndpointUpdate?: boolean;
}

/** A kind and type that an extension's controller serves. A seed gets the controller when something on it needs that pair. */
export class ExtensionResource {
  /** An optional feature that a cluster enables in `spec.extensions`, for a type such as `shoot-cert-service`. */
  public static extension(type: string, options: ExtensionResourceOptions = {}): ExtensionResource {
    const { primary, autoEnable, reconcileTimeout, lifecycle, workerlessSupported } = options;
    return new ExtensionResource({
      kind: 'Extension',
      type,
      primary,
      autoEnable,
      clusterCompatibility: compatibilityOf(options),
      reconcileTimeout: reconcileTimeout && toGoDuration(reconcileTimeout),
      lifecycle,
      workerlessSupported,
    });
  }

  /** The three resources that every seed and every shoot with workers needs of its cloud: ControlPlane, Infrastructure and Worker. */
  public static provider(type: string, options: ResourceOptions = {}): ExtensionResource[] {
    return [ExtensionResource.controlPlane(type, options), ExtensionResource.infrastructure(type, options), ExtensionResource.worker(type, options)];
  }

  /** Object-store buckets for etcd backups, for a type such as `aws`. */
  public static backupBucket(type: string, options: ResourceOptions = {}): ExtensionResource {
    return new ExtensionResource({ kind: 'BackupBucket', type, primary: options.primary });
  }

  /** A shoot's share of a backup bucket, for a type such as `aws`. */
  public static backupEntry(type: string, options: ResourceOptions = {}): ExtensionResource {
    return new ExtensionResource({ kind: 'BackupEntry', type, primary: options.primary });
  }

  /** SSH jump hosts into a shoot's network, for a type such as `aws`. */
  public static bastion(type: string, options: ResourceOptions = {}): ExtensionResource {
    return new ExtensionResource({ kind: 'Bastion', type, primary: options.primary });
  }

  /** An additional container runtime on the nodes, for a type such as `gvisor`. */
  public static containerRuntime(type: string, options: ResourceOptions = {}): ExtensionResource {
    return new ExtensionResource({ kind: 'ContainerRuntime', type, primary: options.primary });
  }

  /** A provider's part of a shoot's control plane, for a type such as `aws`. */
  public static controlPlane(type: string, options: ResourceOptions = {}): ExtensionResource {
    return new ExtensionResource({ kind: 'ControlPlane', type, primary: options.primary });
  }

  /** DNS records for shoots and seeds, for a type such as `aws-route53`. */
  public static dnsRecord(type: string, options: ResourceOptions = {}): ExtensionResource {
    return new ExtensionResource({ kind: 'DNSRecord', type, primary: options.primary });
  }

  /** A shoot's networks and other cloud resources, for a type such as `aws`. */
  public static infrastructure(type: string, options: ResourceOptions = {}): ExtensionResource {
    return new ExtensionResource({ kind: 'Infrastructure', type, primary: options.primary });
  }

  /** A shoot's network plugin, for a type such as `cilium`. */
  public static network(type: string, options: ResourceOptions = {}): ExtensionResource {
    return new ExtensionResource({ kind: 'Network', type, primary: options.primary });
  }

  /** The configuration of a node's operating system, for a type such as `gardenlinux`. */
  public static operatingSystemConfig(type: string, options: ResourceOptions = {}): ExtensionResource {
    return new ExtensionResource({ kind: 'OperatingSystemConfig', type, primary: options.primary });
  }

  /** The machines of a shoot's worker pools, for a type such as `aws`. */
  public static worker(type: string, options: ResourceOptions = {}): ExtensionResource {
    return new ExtensionResource({ kind: 'Worker', type, primary: options.primary });
  }

  /**
   * The exposure of a self-hosted shoot's API server, for a type such as `aws`.
   *
   * @since Gardener 1.138
   * @since Gardener 1.138
   */
  public static selfHostedShootExposure(type: string, options: SelfHostedShootExposureOptions = {}): ExtensionResource {
    const { primary, continuousEndpointUpdate } = options;
    return new ExtensionResource({ kind: 'SelfHostedShootExposure', type, primary, continuousEndpointUpdate });
  }

  /** The kind, such as `Network`. */
  public readonly kind: string;

  /** The type, as Shoots and Seeds name it. */
  public readonly type: string;

  /** @internal */
  public readonly _entry: ExtensionSpecResources;

  private constructor(entry: ExtensionSpecResources) {
    this.kind = entry.kind;
    this.type = entry.type;
    this._entry = entry;
  }

  /** @internal */
  public _asSecondary(): ExtensionResource {
    return new ExtensionResource({ ...this._entry, primary: false });
  }
}

/** A registration and an Extension have different defaults for `clusterCompatibility`, so the constructs always write it. */
function compatibilityOf({ clusterCompatibility, autoEnable = [] }: ExtensionResourceOptions): ClusterType[] | undefined {
  if (clusterCompatibility?.length === 0) return undefined;
  const union = [...new Set([...clusterCompatibility ?? [], ...autoEnable])];
  return union.length > 0 ? union : [ClusterType.SHOOT];
}
