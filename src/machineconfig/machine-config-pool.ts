import { Construct } from 'constructs';
import { INSTALLED_POOLS, MACHINE_CONFIG_POOL } from './api/kinds';
import { NODE_LABEL_PREFIX, POOL_LABEL_PREFIX, ROLE_LABEL, WORKER, labelsMeeting, selects } from './api/pools';
import { MachineConfigPoolSpecMaxUnavailable, toJson_MachineConfigPoolProps } from '../../imports/machineconfiguration.openshift.io';
import { IConfigPool } from '../core/config-pool';
import { l1Body } from '../core/l1-body';
import { LabelOperator, LabelSelector } from '../core/label-selector';
import { nameFromId } from '../core/names';
import { guardAgainstPruning } from '../core/prune-guard';
import { Resource, ResourceProps } from '../core/resource';
import { Json } from '../manifest/json';

/** A pool that configs can be given to: one of this app, or one that the cluster has. */
export interface IMachineConfigPool extends IConfigPool {
  /** The pool's name, which is also the role of its MachineConfigs. */
  readonly name: string;
}

/** The pools that a `KubeletConfig` or a `ContainerRuntimeConfig` is for. Give one of the two props. */
export interface PoolSelection {
  /**
   * The pool to configure.
   *
   * @default - `poolSelector` decides
   */
  readonly pool?: IMachineConfigPool;

  /**
   * Selects pools by labels of your own.
   *
   * @default - the label that `pool` carries
   */
  readonly poolSelector?: LabelSelector;
}

/** What a `MachineConfigPool` takes. */
export interface MachineConfigPoolProps extends ResourceProps {
  /**
   * The nodes of the pool. A node may be in one custom pool only.
   *
   * @default - those with the label `node-role.kubernetes.io/NAME`
   */
  readonly nodeSelector?: LabelSelector;

  /**
   * The roles whose MachineConfigs the pool takes. Keep `worker` and the pool's own name among them.
   *
   * @default - `worker` and the pool's name; an installed pool takes only its own
   */
  readonly roles?: string[];

  /**
   * How many nodes may update at once.
   *
   * @default - omitted; one node
   */
  readonly maxUnavailable?: number;

  /**
   * The same limit as a share of the nodes. It is rounded down, but never below one node.
   *
   * @default - `maxUnavailable` applies
   */
  readonly maxUnavailablePercent?: number;

  /**
   * Whether the nodes keep their present configuration. A paused pool takes no change and no upgrade.
   *
   * @default - omitted; the pool is not paused, and a pause that someone sets by hand stays
   */
  readonly paused?: boolean;

  /**
   * Whether to write the label `pools.operator.machineconfiguration.openshift.io/NAME`.
   * A `KubeletConfig` or `ContainerRuntimeConfig` needs a `poolSelector` to find a custom pool without it.
   *
   * @default true
   */
  readonly poolLabel?: boolean;

  /**
   * Whether to derive the selectors that `nodeSelector` and `roles` do not give.
   * On a running cluster an installed pool can do without them, because the operator keeps its own.
   * Do not turn this off for a pool that was applied with them: the next apply would remove them.
   *
   * @default true
   */
  readonly defaultSelectors?: boolean;

  /**
   * Whether to tell Argo CD and Flux never to delete the pool. kubectl ignores the guard.
   *
   * @default - true for the installed pools, and false for a custom one
   */
  readonly pruneGuard?: boolean;
}

/**
 * A group of nodes that run one configuration, and that update together.
 *
 * Named `worker`, `master` or `arbiter`, it updates the pool that the cluster was installed with.
 *
 * @example
 * new machineconfig.MachineConfigPool(chart, 'Gpu', { maxUnavailable: 2 });
 */
export class MachineConfigPool extends Resource implements IMachineConfigPool {
  /** The installed pool of the workers. Every custom pool inherits its configs. */
  public static readonly WORKER: IMachineConfigPool = MachineConfigPool.fromPoolName(WORKER);

  /** The installed pool of the control plane. */
  public static readonly MASTER: IMachineConfigPool = MachineConfigPool.fromPoolName('master');

  /** A pool that lives outside this app. It must have the labels and selectors that this construct would give it. */
  public static fromPoolName(name: string): IMachineConfigPool {
    return { name, nodeLabels: { [NODE_LABEL_PREFIX + name]: '' } };
  }

  private readonly nodeSelector: LabelSelector;

  constructor(scope: Construct, id: string, props: MachineConfigPoolProps = {}) {
    super(scope, id);
    const { maxUnavailable, maxUnavailablePercent, paused, poolLabel = true, defaultSelectors = true } = props;
    if (maxUnavailable !== undefined && maxUnavailablePercent !== undefined) {
      throw new Error(`${this.node.path}: "maxUnavailable" and "maxUnavailablePercent" state one limit; keep one`);
    }
    if (props.metadata?.generateName !== undefined) throw new Error(`${this.node.path}: a pool's labels hold its name, so it cannot use generateName`);
    const name = props.metadata?.name ?? nameFromId(id);
    const installed = INSTALLED_POOLS.includes(name);
    const selectorOf = (values: string[]): LabelSelector => ({ matchExpressions: [{ key: ROLE_LABEL, operator: LabelOperator.IN, values }] });
    const usualRoles = installed ? { matchLabels: { [ROLE_LABEL]: name } } : selectorOf([WORKER, name]);
    this.nodeSelector = props.nodeSelector ?? { matchLabels: MachineConfigPool.fromPoolName(name).nodeLabels };

    const limit = maxUnavailablePercent === undefined ? maxUnavailable : `${maxUnavailablePercent}%`;
    this._define({
      kind: MACHINE_CONFIG_POOL,
      props,
      labels: poolLabel ? { [POOL_LABEL_PREFIX + name]: '' } : undefined,
      body: () => l1Body(toJson_MachineConfigPoolProps, {
        spec: {
          machineConfigSelector: props.roles ? selectorOf(props.roles) : defaultSelectors ? usualRoles : undefined,
          nodeSelector: defaultSelectors ? this.nodeSelector : props.nodeSelector,
          maxUnavailable: limit === undefined ? undefined : { value: limit } satisfies MachineConfigPoolSpecMaxUnavailable,
          paused,
        },
      }),
    });
    guardAgainstPruning(this, { ...props, pruneGuard: props.pruneGuard ?? installed });
  }

  /** The labels that make a Node a member. */
  public get nodeLabels(): { [key: string]: string } {
    const selector = this.nodeSelector as Json;
    const labels = labelsMeeting(selector);
    if (!selects(selector, labels)) throw new Error(`${this.node.path}: no labels can be derived from its "nodeSelector"; give the machines "nodeLabels" instead`);
    return labels;
  }
}
