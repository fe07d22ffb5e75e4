import { Size } from 'cdk8s';
import { Construct } from 'constructs';
import { KUBELET_CONFIG } from './api/kinds';
import { PoolSelection } from './machine-config-pool';
import { selectPools } from './pool-selection';
import { toJson_KubeletConfigProps } from '../../imports/machineconfiguration.openshift.io';
import { l1Body } from '../core/l1-body';
import { Resource, ResourceProps } from '../core/resource';
import { TlsSecurityProfile } from '../core/tls-profile';
import { toQuantity } from '../core/units';

/** How the kubelet gives CPUs to containers. */
export enum CpuManagerPolicy {
  /** All containers share all CPUs. */
  NONE = 'none',

  /** A container of a Guaranteed pod that asks for whole CPUs gets them for itself. */
  STATIC = 'static',
}

/** How strictly the kubelet keeps a pod's CPUs and devices on one NUMA node. */
export enum TopologyManagerPolicy {
  /** It does not try. */
  NONE = 'none',

  /** It tries, and admits the pod in any case. */
  BEST_EFFORT = 'best-effort',

  /** It refuses a pod that cannot have its best placement. */
  RESTRICTED = 'restricted',

  /** It refuses a pod that does not fit on one NUMA node. */
  SINGLE_NUMA_NODE = 'single-numa-node',
}

/** What a node keeps from its pods, for the system's own processes. */
export interface SystemReserved {
  /**
   * CPU, as a quantity such as `500m`.
   *
   * @default - the operator's own amount
   */
  readonly cpu?: string;

  /**
   * Memory.
   *
   * @default - the operator's own amount
   */
  readonly memory?: Size;

  /**
   * Space on the root disk.
   *
   * @default - the operator's own amount
   */
  readonly ephemeralStorage?: Size;
}

/** What a `KubeletConfig` takes. */
export interface KubeletConfigProps extends ResourceProps, PoolSelection {
  /**
   * The most pods on one node.
   *
   * @default - omitted; 250
   */
  readonly maxPods?: number;

  /**
   * The most processes in one pod.
   *
   * @default - omitted; 4096
   */
  readonly podPidsLimit?: number;

  /**
   * The size at which a container's log is rotated.
   *
   * @default - omitted; 50 MiB
   */
  readonly containerLogMaxSize?: Size;

  /**
   * Fixed amounts to keep for the system. The operator refuses them together with `autoSizingReserved`.
   *
   * @default - omitted; the operator's own amounts
   */
  readonly systemReserved?: SystemReserved;

  /**
   * Whether each node works out from its size what to keep for the system.
   *
   * @default - omitted; the release's default for the pool
   */
  readonly autoSizingReserved?: boolean;

  /**
   * How CPUs are given to containers.
   *
   * @default - omitted; `NONE`
   */
  readonly cpuManagerPolicy?: CpuManagerPolicy;

  /**
   * How strictly a pod is kept on one NUMA node.
   *
   * @default - omitted; `NONE`
   */
  readonly topologyManagerPolicy?: TopologyManagerPolicy;

  /**
   * Any other fields of Kubernetes' KubeletConfiguration, spelt as in the YAML. They are checked against the release's kubelet.
   *
   * @default - none
   */
  readonly settings?: { [field: string]: any }; // eslint-disable-line @typescript-eslint/no-explicit-any

  /**
   * How much the kubelet logs, up to 10.
   *
   * @default - omitted; 2
   */
  readonly logLevel?: number;

  /**
   * The TLS versions and ciphers that the kubelet accepts.
   *
   * @default - omitted; from OpenShift 4.17 the API server's profile, and before that `INTERMEDIATE`
   */
  readonly tlsSecurityProfile?: TlsSecurityProfile;
}

/**
 * The kubelet's settings on the nodes of a pool. Every change reboots them.
 *
 * Write one for each pool, with all of its settings. The operator does not merge two KubeletConfigs.
 * A custom pool's KubeletConfig replaces the one that the pool would inherit from the workers.
 *
 * @example
 * new machineconfig.KubeletConfig(chart, 'Dense', { pool: machineconfig.MachineConfigPool.WORKER, maxPods: 400, autoSizingReserved: true });
 */
export class KubeletConfig extends Resource {
  constructor(scope: Construct, id: string, props: KubeletConfigProps) {
    super(scope, id);
    const { maxPods, podPidsLimit, cpuManagerPolicy, topologyManagerPolicy, systemReserved: reserved, settings } = props;
    const quantity = (size: Size | undefined): string | undefined => size && toQuantity(size);
    const typed = Object.entries({
      maxPods,
      podPidsLimit,
      cpuManagerPolicy,
      topologyManagerPolicy,
      containerLogMaxSize: quantity(props.containerLogMaxSize),
      systemReserved: reserved && { 'cpu': reserved.cpu, 'memory': quantity(reserved.memory), 'ephemeral-storage': quantity(reserved.ephemeralStorage) },
    }).filter(([, value]) => value !== undefined);
    const twice = typed.find(([field]) => settings?.[field] !== undefined);
    if (twice) throw new Error(`${this.node.path}: "${twice[0]}" is both a prop and in "settings"; keep one`);

    const machineConfigPoolSelector = selectPools(this, props);
    this._define({
      kind: KUBELET_CONFIG,
      props,
      body: () => l1Body(toJson_KubeletConfigProps, {
        spec: {
          machineConfigPoolSelector,
          kubeletConfig: settings || typed.length > 0 ? { ...settings, ...Object.fromEntries(typed) } : undefined,
          autoSizingReserved: props.autoSizingReserved,
          logLevel: props.logLevel,
          tlsSecurityProfile: props.tlsSecurityProfile?._props,
        },
      }),
    });
  }
}
