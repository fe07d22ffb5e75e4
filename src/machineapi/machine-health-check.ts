import { Duration } from 'cdk8s';
import { Construct } from 'constructs';
import { MACHINE_API_NAMESPACE, MACHINE_SET_LABEL, PAUSED_ANNOTATION, ROLE_LABEL } from './api/keys';
import { MACHINE_HEALTH_CHECK } from './api/kinds';
import { inOwnUnit } from './durations';
import { blaming } from './joining';
import type { IMachineSet, MachineSet } from './machine-set';
import { selectorOfSets } from './machine-template';
import { toJson_MachineHealthCheckProps } from '../../imports/machine.openshift.io';
import { l1Body } from '../core/l1-body';
import { LabelSelector } from '../core/label-selector';
import { ObjectRef } from '../core/references';
import { Resource, ResourceProps } from '../core/resource';

/** The status of a Node's condition. */
export enum NodeConditionStatus {
  /** The condition holds. */
  TRUE = 'True',

  /** It does not. */
  FALSE = 'False',

  /** The kubelet has stopped reporting. */
  UNKNOWN = 'Unknown',
}

/** A state of a Node that makes its machine unhealthy once it has lasted. */
export interface UnhealthyCondition {
  /** The condition, such as `Ready`. */
  readonly type: string;

  /** Its status. */
  readonly status: NodeConditionStatus;

  /** How long it may last. */
  readonly timeout: Duration;
}

/** How many machines may be unhealthy at once. With more than that the cause is probably not the machines, and none is replaced. */
export class MaxUnhealthy {
  /** A number of machines. */
  public static count(machines: number): MaxUnhealthy {
    return new MaxUnhealthy(machines);
  }

  /** A share of the machines. It is rounded down, so 40% of two machines allows no repair at all. */
  public static percent(percent: number): MaxUnhealthy {
    return new MaxUnhealthy(`${percent}%`);
  }

  /** Writes no limit, which the cluster takes as 100%: machines are replaced even if all are down. */
  public static unlimited(): MaxUnhealthy {
    return new MaxUnhealthy(undefined);
  }

  /** @internal */
  public readonly _value?: number | string;

  private constructor(value: number | string | undefined) {
    this._value = value;
  }
}

/** When machines are replaced. */
export interface MachineHealthCheckOptions extends ResourceProps {
  /**
   * The states that make a machine unhealthy. With an empty list, only a failed machine or a missing Node does.
   *
   * @default - `Ready` is `False` or `Unknown` for 5 minutes
   */
  readonly unhealthyConditions?: UnhealthyCondition[];

  /**
   * How many machines may be unhealthy at once, over all that the check covers.
   *
   * @default - 50% if the sets are known to keep two machines or more between them, and otherwise one machine
   */
  readonly maxUnhealthy?: MaxUnhealthy;

  /**
   * How long a new machine may take to join before it is replaced. Zero waits for ever.
   *
   * @default - omitted, which means 10 minutes; 30 minutes for sets with the option `windows`
   */
  readonly nodeStartupTimeout?: Duration;

  /**
   * The template of another controller, which then repairs machines in place of deleting them.
   *
   * @default - unhealthy machines are deleted, and their set replaces them
   */
  readonly remediationTemplate?: ObjectRef;

  /**
   * Whether the check is paused, as is wise during a cluster upgrade.
   *
   * @default false
   */
  readonly paused?: boolean;
}

/** The props of a `MachineHealthCheck`. Give exactly one of `machineSets`, `role` and `selector`. */
export interface MachineHealthCheckProps extends MachineHealthCheckOptions {
  /**
   * Covers the machines of these sets.
   *
   * @default - see `role` and `selector`
   */
  readonly machineSets?: IMachineSet[];

  /**
   * Covers the machines with this role, such as `worker` or `master`.
   *
   * @default - see `machineSets` and `selector`
   */
  readonly role?: string;

  /**
   * Covers the machines with these labels.
   *
   * @default - see `machineSets` and `role`
   */
  readonly selector?: LabelSelector;
}

const NOT_READY: UnhealthyCondition[] = [NodeConditionStatus.FALSE, NodeConditionStatus.UNKNOWN]
  .map(status => ({ type: 'Ready', status, timeout: Duration.minutes(5) }));

/**
 * Replaces machines whose Nodes are broken. A machine that no set owns is left alone.
 *
 * @example
 * new machineapi.MachineHealthCheck(chart, 'Workers', {
 *   machineSets: [machineapi.MachineSet.fromMachineSetName('prod-x7k2p-worker-eu-west-1a')],
 *   nodeStartupTimeout: Duration.minutes(15),
 * });
 */
export class MachineHealthCheck extends Resource {
  constructor(scope: Construct, id: string, props: MachineHealthCheckProps) {
    super(scope, id);
    const { machineSets, role, unhealthyConditions = NOT_READY, remediationTemplate: template } = props;
    const nodeStartupTimeout = props.nodeStartupTimeout ?? machineSets?.map(set => (set as Partial<MachineSet>)._startupTimeout).find(Boolean);
    if ([machineSets, role, props.selector].filter(given => given !== undefined).length !== 1) {
      throw new Error(`${this.node.path}: give exactly one of "machineSets", "role" and "selector", to say which machines are checked`);
    }
    const selector = props.selector
      ?? (machineSets ? blaming(this, () => selectorOf(machineSets)) : { matchLabels: { [ROLE_LABEL]: role! } });
    if (template?._construct) this.addDependency(template._construct);

    this._define({
      kind: MACHINE_HEALTH_CHECK,
      props,
      namespace: MACHINE_API_NAMESPACE,
      annotations: props.paused ? { [PAUSED_ANNOTATION]: '' } : undefined,
      body: () => {
        const limit = (props.maxUnhealthy ?? safeLimit(machineSets))._value;
        return l1Body(toJson_MachineHealthCheckProps, {
          spec: {
            selector,
            maxUnhealthy: limit === undefined ? undefined : { value: limit },
            unhealthyConditions: unhealthyConditions.length === 0
              ? undefined
              : unhealthyConditions.map(condition => ({ ...condition, timeout: inOwnUnit(condition.timeout) })),
            nodeStartupTimeout: nodeStartupTimeout && inOwnUnit(nodeStartupTimeout).replace(/^0[a-z]+$/, '0'),
            remediationTemplate: template,
          },
        });
      },
    });
  }
}

/** Goes by the labels that the machines really have: a check that selects nothing still looks healthy. */
function selectorOf(sets: IMachineSet[]): LabelSelector {
  const labels: string[] = [];
  for (const set of sets) {
    const own = Construct.isConstruct(set) ? set as MachineSet : undefined;
    const label = own ? own._machineSetLabel : set.machineSetName;
    if (label === undefined) {
      if (sets.length === 1 && own?._selector) return own._selector;
      throw new Error(`the machines of ${set.machineSetName} have no label ${MACHINE_SET_LABEL}; give that set a check of its own, or use "selector"`);
    }
    labels.push(label);
  }
  return selectorOfSets(labels);
}

/**
 * A limit that allows one repair at every size the sets can have, and none once most machines are down.
 * Half does that from two machines on, but half of one rounds down to none.
 */
function safeLimit(sets: IMachineSet[] = []): MaxUnhealthy {
  const smallest = sets.reduce((sum, set) => sum + (Number((set as Partial<MachineSet>)._smallestSize) || 0), 0);
  return smallest >= 2 ? MaxUnhealthy.percent(50) : MaxUnhealthy.count(1);
}
