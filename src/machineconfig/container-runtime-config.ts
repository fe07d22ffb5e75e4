import { Size } from 'cdk8s';
import { Construct } from 'constructs';
import { CONTAINER_RUNTIME_CONFIG } from './api/kinds';
import { PoolSelection } from './machine-config-pool';
import { selectPools } from './pool-selection';
import { toJson_ContainerRuntimeConfigProps } from '../../imports/machineconfiguration.openshift.io';
import { l1Body } from '../core/l1-body';
import { Resource, ResourceProps } from '../core/resource';
import { toQuantity } from '../core/units';

/** The program that CRI-O starts containers with. */
export enum ContainerRuntime {
  /** crun, which is written in C. */
  CRUN = 'crun',

  /** runc, which is written in Go. */
  RUNC = 'runc',
}

/** How much CRI-O logs. */
export enum RuntimeLogLevel {
  /** Only a panic. */
  PANIC = 'panic',

  /** Also what ends the process. */
  FATAL = 'fatal',

  /** Also errors. */
  ERROR = 'error',

  /** Also warnings. */
  WARN = 'warn',

  /** Also what it does. */
  INFO = 'info',

  /** Also each request. */
  DEBUG = 'debug',

  /** Everything. */
  TRACE = 'trace',
}

/** What a `ContainerRuntimeConfig` takes. */
export interface ContainerRuntimeConfigProps extends ResourceProps, PoolSelection {
  /**
   * The program that starts containers.
   *
   * @default - omitted; the cluster's default
   */
  readonly defaultRuntime?: ContainerRuntime;

  /**
   * How much CRI-O logs.
   *
   * @default - omitted; `INFO`
   */
  readonly logLevel?: RuntimeLogLevel;

  /**
   * The most that one container may write to its own file system.
   *
   * @default - omitted; no limit
   */
  readonly overlaySize?: Size;

  /**
   * The most processes in one container. OpenShift deprecates it for a `KubeletConfig`'s `podPidsLimit`, which also caps it.
   *
   * @default - omitted; only the pod's limit applies
   */
  readonly pidsLimit?: number;

  /**
   * The size at which a container's log is cut, as a quantity such as `50Mi`, or `-1` for none.
   * OpenShift deprecates it for a `KubeletConfig`'s `containerLogMaxSize`.
   *
   * @default - omitted; only the kubelet rotates the log
   */
  readonly logSizeMax?: string;
}

/**
 * The settings of CRI-O on the nodes of a pool. Every change reboots them.
 *
 * @example
 * new machineconfig.ContainerRuntimeConfig(chart, 'Quota', { pool: machineconfig.MachineConfigPool.WORKER, overlaySize: Size.gibibytes(20) });
 */
export class ContainerRuntimeConfig extends Resource {
  constructor(scope: Construct, id: string, props: ContainerRuntimeConfigProps) {
    super(scope, id);
    const { defaultRuntime, logLevel, pidsLimit } = props;
    const logSizeMax = props.logSizeMax === undefined ? undefined : { value: props.logSizeMax };
    const overlaySize = props.overlaySize && { value: toQuantity(props.overlaySize) };
    const machineConfigPoolSelector = selectPools(this, props);
    this._define({
      kind: CONTAINER_RUNTIME_CONFIG,
      props,
      body: () => l1Body(toJson_ContainerRuntimeConfigProps, {
        spec: { machineConfigPoolSelector, containerRuntimeConfig: { defaultRuntime, logLevel, overlaySize, pidsLimit, logSizeMax } },
      }),
    });
  }
}
