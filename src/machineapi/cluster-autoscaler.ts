import { ApiObject, Duration, Size } from 'cdk8s';
import { Construct } from 'constructs';
import { CLUSTER_AUTOSCALER_NAME, MACHINE_API_NAMESPACE, PRIORITIES_CONFIG_MAP, PRIORITIES_KEY } from './api/keys';
import { CLUSTER_AUTOSCALER } from './api/kinds';
import { inOwnUnit } from './durations';
import { blaming } from './joining';
import type { IMachineSet } from './machine-set';
import { enabledOrDisabled } from './providers/fields';
import { ClusterAutoscalerSpecScaleDown, toJson_ClusterAutoscalerProps } from '../../imports/autoscaling.openshift.io';
import { Loose, l1Body, section } from '../core/l1-body';
import { Resource, ResourceProps } from '../core/resource';
import { toWholeUnits } from '../core/units';
import { groupBy } from '../manifest/maps';

/** How the autoscaler chooses the set to grow. */
export enum Expander {
  /** The one that leaves the least CPU and memory idle. */
  LEAST_WASTE = 'LeastWaste',

  /** The one that ranks highest in `priorities`, which is the ConfigMap `cluster-autoscaler-priority-expander`. */
  PRIORITY = 'Priority',

  /** Any. */
  RANDOM = 'Random',
}

/** Sets that have the same priority when the autoscaler chooses one to grow. Give `machineSets`, `patterns` or both. */
export interface ScaleUpPriority {
  /** A whole number. The autoscaler grows a set of the highest priority that can help. */
  readonly priority: number;

  /**
   * The sets, such as the `machineSets` of a pool.
   *
   * @default - see `patterns`
   */
  readonly machineSets?: IMachineSet[];

  /**
   * Regular expressions that are looked for in `MachineSet/NAMESPACE/NAME`. A set that nothing matches is not grown while any other can help.
   *
   * @default - see `machineSets`
   */
  readonly patterns?: string[];
}

/** Bounds on the CPU cores of the whole cluster. */
export interface CoreLimit {
  /** The fewest cores. */
  readonly min: number;

  /** The most cores. */
  readonly max: number;
}

/** Bounds on the memory of the whole cluster, in whole GiB. */
export interface MemoryLimit {
  /** The least memory. */
  readonly min: Size;

  /** The most memory. */
  readonly max: Size;
}

/** Bounds on the GPUs of one model in the whole cluster. */
export interface GpuLimit {
  /** The model, as in the `gpu.type` of a pool. */
  readonly type: string;

  /** The fewest GPUs. */
  readonly min: number;

  /** The most GPUs. */
  readonly max: number;
}

/** When the autoscaler removes Nodes. */
export interface ScaleDown {
  /**
   * Whether it removes Nodes at all.
   *
   * @default true
   */
  readonly enabled?: boolean;

  /**
   * How long it waits after adding a Node.
   *
   * @default - the autoscaler decides
   */
  readonly delayAfterAdd?: Duration;

  /**
   * How long it waits after removing a Node.
   *
   * @default - the autoscaler decides
   */
  readonly delayAfterDelete?: Duration;

  /**
   * How long it waits after failing to remove one.
   *
   * @default - the autoscaler decides
   */
  readonly delayAfterFailure?: Duration;

  /**
   * How long a Node must be unneeded before it goes.
   *
   * @default - the autoscaler decides
   */
  readonly unneededTime?: Duration;

  /**
   * The share of a Node's capacity, between 0 and 1, that its pods must request for it to count as needed.
   *
   * @default - the autoscaler decides
   */
  readonly utilizationThreshold?: number;

  /**
   * Whether a Node is cordoned before it is removed.
   *
   * @since OpenShift 4.21
   * @default - the operator decides
   */
  readonly cordonNodeBeforeTerminating?: boolean;
}

/** The props of a `ClusterAutoscaler`. */
export interface ClusterAutoscalerProps extends ResourceProps {
  /**
   * The most Nodes in the whole cluster, the control plane included.
   *
   * @default - no limit
   */
  readonly maxNodesTotal?: number;

  /**
   * Bounds on the cluster's CPU cores.
   *
   * @default - none
   */
  readonly cores?: CoreLimit;

  /**
   * Bounds on the cluster's memory.
   *
   * @default - none
   */
  readonly memory?: MemoryLimit;

  /**
   * Bounds on the cluster's GPUs.
   *
   * @default - none
   */
  readonly gpus?: GpuLimit[];

  /**
   * When Nodes are removed.
   *
   * @default - omitted; the autoscaler removes unneeded Nodes by its own timing
   */
  readonly scaleDown?: ScaleDown;

  /**
   * How old a pending pod must be before Nodes are added for it.
   *
   * @since OpenShift 4.20
   * @default - no delay
   */
  readonly newPodScaleUpDelay?: Duration;

  /**
   * Whether like sets, such as the zones of one pool, are kept at the same size.
   *
   * @default false
   */
  readonly balanceSimilarNodeGroups?: boolean;

  /**
   * Node labels that do not make two sets unlike.
   *
   * @default - only those that the operator knows for the platform
   */
  readonly balancingIgnoredLabels?: string[];

  /**
   * How the set to grow is chosen. Each entry breaks the ties of the one before.
   *
   * @default - `PRIORITY` if `priorities` is given, and otherwise the operator decides
   */
  readonly expanders?: Expander[];

  /**
   * Which sets to grow first. They are written to the ConfigMap that the `PRIORITY` expander reads.
   *
   * @default - no ConfigMap is written
   */
  readonly priorities?: ScaleUpPriority[];

  /**
   * Whether the pods of DaemonSets are left out of a Node's utilization.
   *
   * @default false
   */
  readonly ignoreDaemonsetsUtilization?: boolean;

  /**
   * Whether Nodes are kept that have pods with local storage.
   *
   * @default true
   */
  readonly skipNodesWithLocalStorage?: boolean;

  /**
   * How long a new Node may take to appear.
   *
   * @default - the autoscaler decides
   */
  readonly maxNodeProvisionTime?: Duration;

  /**
   * How long pods get to stop when their Node is removed, in whole seconds.
   *
   * @default - the autoscaler decides
   */
  readonly maxPodGracePeriod?: Duration;

  /**
   * The priority below which a pod neither adds a Node nor keeps one.
   *
   * @default - the autoscaler decides
   */
  readonly podPriorityThreshold?: number;

  /**
   * The autoscaler's log level.
   *
   * @default - the operator decides
   */
  readonly logVerbosity?: number;
}

/**
 * Runs the cluster autoscaler, without which no `MachineAutoscaler` has any effect. A cluster has one, named `default`.
 *
 * @example
 * new machineapi.ClusterAutoscaler(chart, 'Autoscaler', {
 *   maxNodesTotal: 40,
 *   scaleDown: { unneededTime: Duration.minutes(10) },
 * });
 */
export class ClusterAutoscaler extends Resource {
  constructor(scope: Construct, id: string, props: ClusterAutoscalerProps = {}) {
    super(scope, id);
    const { maxNodesTotal, cores, memory, gpus, scaleDown, priorities, expanders = priorities && [Expander.PRIORITY] } = props;
    if (priorities && !expanders?.includes(Expander.PRIORITY)) {
      throw new Error(`${this.node.path}: "priorities" has no use unless "expanders" has PRIORITY; add it, or leave "expanders" out`);
    }
    this._define({
      kind: CLUSTER_AUTOSCALER,
      props,
      name: CLUSTER_AUTOSCALER_NAME,
      body: () => l1Body(toJson_ClusterAutoscalerProps, {
        spec: {
          resourceLimits: section({
            maxNodesTotal,
            cores,
            memory: memory && { min: toWholeUnits(memory.min, 'GiB', 'memory.min'), max: toWholeUnits(memory.max, 'GiB', 'memory.max') },
            gpus,
          }),
          scaleDown: scaleDown && scaleDownOf(scaleDown),
          scaleUp: props.newPodScaleUpDelay && { newPodScaleUpDelay: inOwnUnit(props.newPodScaleUpDelay) },
          balanceSimilarNodeGroups: props.balanceSimilarNodeGroups,
          balancingIgnoredLabels: props.balancingIgnoredLabels,
          expanders,
          ignoreDaemonsetsUtilization: props.ignoreDaemonsetsUtilization,
          skipNodesWithLocalStorage: props.skipNodesWithLocalStorage,
          maxNodeProvisionTime: props.maxNodeProvisionTime && inOwnUnit(props.maxNodeProvisionTime),
          maxPodGracePeriod: props.maxPodGracePeriod?.toSeconds(),
          podPriorityThreshold: props.podPriorityThreshold,
          logVerbosity: props.logVerbosity,
        },
      }),
    });

    if (priorities) {
      new ApiObject(this, 'Priorities', {
        apiVersion: 'v1',
        kind: 'ConfigMap',
        metadata: { name: PRIORITIES_CONFIG_MAP, namespace: MACHINE_API_NAMESPACE },
        data: { [PRIORITIES_KEY]: blaming(this, () => prioritiesText(priorities)) },
      });
    }
  }
}

/** A YAML map from each priority to its regular expressions. The expander refuses a key in quotes. */
function prioritiesText(priorities: ScaleUpPriority[]): string {
  if (priorities.length === 0) throw new Error('"priorities" is empty; list at least one, or leave it out');
  return [...groupBy(priorities, ({ priority }) => String(priority))].map(([priority, entries]) => {
    if (!/^-?\d+$/.test(priority)) throw new Error(`a priority must be a whole number, got ${priority}`);
    const expressions = entries.flatMap(({ machineSets = [], patterns = [] }) => (
      [...machineSets.map(set => `/${set.machineSetName.replaceAll('.', '\\.')}$`), ...patterns]
    ));
    if (expressions.length === 0) throw new Error(`the priority ${priority} has no sets; give "machineSets" or "patterns"`);
    return `${priority}:\n${expressions.map(expression => `  - ${JSON.stringify(expression)}\n`).join('')}`;
  }).join('');
}

function scaleDownOf(options: ScaleDown): Loose<ClusterAutoscalerSpecScaleDown> {
  const { enabled = true, delayAfterAdd, delayAfterDelete, delayAfterFailure, unneededTime } = options;
  return {
    enabled,
    delayAfterAdd: delayAfterAdd && inOwnUnit(delayAfterAdd),
    delayAfterDelete: delayAfterDelete && inOwnUnit(delayAfterDelete),
    delayAfterFailure: delayAfterFailure && inOwnUnit(delayAfterFailure),
    unneededTime: unneededTime && inOwnUnit(unneededTime),
    utilizationThreshold: options.utilizationThreshold?.toString(),
    cordonNodeBeforeTerminating: enabledOrDisabled(options.cordonNodeBeforeTerminating),
  };
}
