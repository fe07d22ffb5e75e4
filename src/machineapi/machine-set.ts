import { Duration, Size } from 'cdk8s';
import { Construct } from 'constructs';
import { GPU_ANNOTATION, MACHINE_API_NAMESPACE, MACHINE_SET_LABEL, MEMORY_ANNOTATION, VCPU_ANNOTATION } from './api/keys';
import { MACHINE_SET } from './api/kinds';
import { blaming, forCluster } from './joining';
import { MachineAutoscaler, MachineAutoscalerOptions } from './machine-autoscaler';
import { MachineHealthCheck, MachineHealthCheckOptions } from './machine-health-check';
import { ComputeOptions } from './machine-options';
import { clusterLabels, machineSpec, roleLabels, siteOf, withFacts } from './machine-template';
import { PooledSetProps, defaultName, subordinateMetadata } from './names';
import { toJson_MachineSetProps } from '../../imports/machine.openshift.io';
import { l1Body, section } from '../core/l1-body';
import { LabelSelector } from '../core/label-selector';
import { nameFromId } from '../core/names';
import { Resource, ResourceProps } from '../core/resource';
import { toWholeUnits } from '../core/units';
import { clusterOf } from '../synth/clusters';

/** A MachineSet, in this app or outside it. */
export interface IMachineSet {
  /** The set's name. */
  readonly machineSetName: string;
}

/** Which machines go first when a set shrinks. */
export enum DeletePolicy {
  /** Any. */
  RANDOM = 'Random',

  /** The youngest. */
  NEWEST = 'Newest',

  /** The oldest. */
  OLDEST = 'Oldest',
}

/** What one machine offers. The cluster autoscaler needs it to grow a set that has no Node to look at. */
export interface MachineCapacity {
  /** The number of virtual CPUs. */
  readonly cpus: number;

  /** The memory, in whole MiB. */
  readonly memory: Size;

  /**
   * The number of GPUs.
   *
   * @default - not stated
   */
  readonly gpus?: number;
}

/** What a set and a pool of sets have in common. */
export interface MachineSetOptions extends ComputeOptions {
  /**
   * Which machines go first when a set shrinks.
   *
   * @default - omitted, which means `RANDOM`
   */
  readonly deletePolicy?: DeletePolicy;

  /**
   * How long a Node must be ready before its machine counts as available, in whole seconds.
   *
   * @default - no time at all
   */
  readonly minReady?: Duration;

  /**
   * What one machine offers, for scaling from zero. Give it only for an instance type or a platform that the controller does not know.
   *
   * @default - the AWS, Azure, GCP and vSphere controllers work it out
   */
  readonly capacity?: MachineCapacity;

  /**
   * Whether the set itself gets the label `machine.openshift.io/cluster-api-cluster`.
   *
   * @default true
   */
  readonly clusterLabel?: boolean;
}

/** The props of a `MachineSet`. */
export interface MachineSetProps extends ResourceProps, MachineSetOptions {
  /**
   * The cluster's infrastructure id: `oc get infrastructure cluster -o jsonpath='{.status.infrastructureName}'`.
   *
   * @default - that of the cluster's facts; without one, no name or label is derived from it, and the provider must state what it would have derived
   */
  readonly infrastructureId?: string;

  /**
   * The zone of all machines: an availability zone, or on vSphere and Nutanix the name of a failure domain.
   *
   * @default - none, or the only one in the cluster's facts
   */
  readonly zone?: string;

  /**
   * The number of machines. Leave it out on an autoscaled set, or every apply resets the count.
   *
   * @default - omitted; the set starts with 1, and later applies leave the count alone
   */
  readonly replicas?: number;

  /**
   * The selector, for adopting a set that has another one. It can never change.
   *
   * @default - the labels that name the cluster and this set
   */
  readonly selector?: LabelSelector;
}

/**
 * Keeps a number of machines of one type running in one zone. A change to the set reaches only the machines that are created afterwards.
 *
 * Its default name is the installer's: the infrastructure id, the construct's id in kebab case, and the zone.
 *
 * @example
 * const cluster = Cluster.fromFile(app, 'prod', 'facts/prod.yaml'); // written by `cdk8s-platform discover`
 * const machines = new Chart(cluster, 'machines');
 * new machineapi.MachineSet(machines, 'Memory', {
 *   zone: 'eu-west-1a',
 *   provider: machineapi.Provider.aws({ instanceType: 'r6i.2xlarge' }),
 *   replicas: 2,
 * });
 */
export class MachineSet extends Resource implements IMachineSet {
  /** A set that lives outside this app. */
  public static fromMachineSetName(name: string): IMachineSet {
    return { machineSetName: name };
  }

  /**
   * The fewest machines that the set may have, as far as this app tells.
   *
   * @internal
   */
  public _smallestSize: number;

  /**
   * The label by which its machines name their set. An adopted set may have another value than its name there, or none.
   *
   * @internal
   */
  public readonly _machineSetLabel?: string;

  /** @internal */
  public readonly _selector?: LabelSelector;

  /**
   * What a health check of this set allows a new machine, if the cluster's ten minutes are too short.
   *
   * @internal
   */
  public readonly _startupTimeout?: Duration;

  /** @internal */
  public readonly _providerValue: () => unknown;

  constructor(scope: Construct, id: string, props: MachineSetProps = {}) {
    super(scope, id);
    const machine = withFacts<PooledSetProps>(this, props);
    const { infrastructureId, capacity, minReady } = machine;
    const spec = forCluster(this, () => machineSpec(machine, siteOf(this, machine)));
    const name = props.metadata?.name ?? machine.defaultName ?? blaming(this, () => defaultName('MachineSet', id, machine, clusterOf(this)));
    const minReadySeconds = minReady && blaming(this, () => minReady.toSeconds());
    this._smallestSize = props.replicas ?? 0;
    this._machineSetLabel = props.machineLabels?.[MACHINE_SET_LABEL] ?? (props.standardLabels === false ? undefined : name);
    this._selector = props.selector;
    this._providerValue = () => spec().providerSpec?.value;
    this._startupTimeout = props.windows ? Duration.minutes(30) : undefined;

    this._define({
      kind: MACHINE_SET,
      props,
      name,
      namespace: MACHINE_API_NAMESPACE,
      labels: props.clusterLabel === false ? undefined : clusterLabels(infrastructureId),
      annotations: capacity && blaming(this, () => capacityAnnotations(capacity)),
      body: () => {
        const own = { ...clusterLabels(infrastructureId), [MACHINE_SET_LABEL]: name };
        const labels = props.standardLabels === false ? props.machineLabels : { ...roleLabels(machine), ...own, ...props.machineLabels };
        return l1Body(toJson_MachineSetProps, {
          spec: {
            replicas: props.replicas,
            deletePolicy: props.deletePolicy,
            minReadySeconds,
            selector: props.selector ?? { matchLabels: own },
            template: { metadata: section({ labels, annotations: props.machineAnnotations }), spec: spec() },
          },
        });
      },
    });
  }

  public get machineSetName(): string {
    return this.name;
  }

  /** Lets the cluster autoscaler size this set. The autoscaler takes the set's name. */
  public addAutoscaler(options: MachineAutoscalerOptions): MachineAutoscaler {
    const metadata = subordinateMetadata(this, this.name, options);
    return new MachineAutoscaler(this, 'Autoscaler', { ...options, metadata, machineSet: this });
  }

  /**
   * Replaces this set's machines when they break.
   *
   * @param id the new construct's id, which follows the set's name in the check's name
   */
  public addHealthCheck(id: string, options: MachineHealthCheckOptions = {}): MachineHealthCheck {
    const metadata = subordinateMetadata(this, `${this.name}-${nameFromId(id)}`, options);
    return new MachineHealthCheck(this, id, { ...options, metadata, machineSets: [this] });
  }
}

function capacityAnnotations({ cpus, memory, gpus }: MachineCapacity): Record<string, string> {
  return {
    [VCPU_ANNOTATION]: String(cpus),
    [MEMORY_ANNOTATION]: String(toWholeUnits(memory, 'MiB', 'capacity.memory')),
    ...(gpus !== undefined && { [GPU_ANNOTATION]: String(gpus) }),
  };
}
