import type { Provider } from './provider';
import { IConfigPool } from '../core/config-pool';

/** What a taint does to pods that do not tolerate it. */
export enum TaintEffect {
  /** New pods stay away. */
  NO_SCHEDULE = 'NoSchedule',

  /** New pods stay away if there is room elsewhere. */
  PREFER_NO_SCHEDULE = 'PreferNoSchedule',

  /** New pods stay away, and running ones are evicted. */
  NO_EXECUTE = 'NoExecute',
}

/** A taint for a machine's Node. */
export interface Taint {
  /** The key that pods tolerate. */
  readonly key: string;

  /** What happens to the others. */
  readonly effect: TaintEffect;

  /**
   * The value that pods tolerate.
   *
   * @default - none
   */
  readonly value?: string;
}

/** Holds up a machine's deletion until its owner removes the hook. Without a controller that does so, every scale-down hangs. */
export interface LifecycleHook {
  /** The hook's name, shaped like a label key. */
  readonly name: string;

  /** Who removes it: a controller, or a person. */
  readonly owner: string;
}

/** The GPUs of a machine. */
export interface Gpu {
  /**
   * The model, such as `nvidia-tesla-t4`. It becomes the node label `cluster-api/accelerator`, by which the cluster autoscaler's limits count.
   *
   * On GCP it is also the accelerator to attach, unless the machine type brings its own. Elsewhere the provider's props decide the hardware.
   */
  readonly type: string;

  /**
   * How many to attach on GCP.
   *
   * @default 1
   */
  readonly count?: number;
}

/** What describes any machine and its Node. */
export interface MachineOptions {
  /**
   * The machine on its platform, such as `Provider.aws({ ... })`.
   *
   * @default - under `Cluster.fromFile`, a machine like the cluster's own; otherwise it must be given
   */
  readonly provider?: Provider;

  /**
   * Labels for the Machine object. They do not reach its Node.
   *
   * @default - only the standard labels
   */
  readonly machineLabels?: { [key: string]: string };

  /**
   * Annotations for the Machine object.
   *
   * @default - none
   */
  readonly machineAnnotations?: { [key: string]: string };

  /**
   * Whether the Machine gets the `machine.openshift.io/cluster-api-*` labels that name its cluster, role, type and set.
   *
   * @default true
   */
  readonly standardLabels?: boolean;

  /**
   * Labels for the Node. One that is removed here later stays on the Nodes that have it.
   *
   * @default - none
   */
  readonly nodeLabels?: { [key: string]: string };

  /**
   * Annotations for the Node.
   *
   * @default - none
   */
  readonly nodeAnnotations?: { [key: string]: string };

  /**
   * Taints for the Node. One that is removed here later stays on the Nodes that have it.
   *
   * @default - none
   */
  readonly taints?: Taint[];

  /**
   * Hooks that hold up the draining of the Node.
   *
   * @default - none
   */
  readonly preDrainHooks?: LifecycleHook[];

  /**
   * Hooks that hold up the removal of the instance, once its Node is drained.
   *
   * @default - none
   */
  readonly preTerminateHooks?: LifecycleHook[];
}

/** What describes a machine that is not managed by the control plane's set. */
export interface ComputeOptions extends MachineOptions {
  /**
   * The value of the Machine's role and type labels. It does not give the Node a role: `nodeLabels` does.
   *
   * @default - `worker`, or `infra` with that option
   */
  readonly role?: string;

  /**
   * The config pool that the Node joins. The Node gets the labels that the pool selects.
   *
   * @default - the pool of the workers
   */
  readonly configPool?: IConfigPool;

  /**
   * Whether the Node is for infrastructure workloads. It gets the label `node-role.kubernetes.io/infra`, and a taint with that key.
   *
   * @default false
   */
  readonly infra?: boolean;

  /**
   * Whether `infra` adds its `NoSchedule` taint, if `taints` has none with that key.
   *
   * @default true
   */
  readonly infraTaint?: boolean;

  /**
   * Whether the machine runs on spare capacity, which AWS, Azure or GCP may take back at any time.
   *
   * On GCP before OpenShift 4.21 it is a preemptible machine, which runs for 24 hours at most.
   *
   * @default false
   */
  readonly spot?: boolean;

  /**
   * The machine's GPUs.
   *
   * @default - none
   */
  readonly gpu?: Gpu;

  /**
   * Whether the machine runs Windows, which needs the Windows Machine Config Operator, and a Windows Server image in the provider.
   *
   * It gets the labels and the user data of that operator. On Azure, vSphere and Nutanix its default name is short enough for Windows.
   *
   * @default false
   */
  readonly windows?: boolean;
}
