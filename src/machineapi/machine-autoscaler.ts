import { Construct } from 'constructs';
import { MACHINE_API_NAMESPACE } from './api/keys';
import { MACHINE_AUTOSCALER, MACHINE_SET } from './api/kinds';
import type { IMachineSet, MachineSet } from './machine-set';
import { toJson_MachineAutoscalerProps } from '../../imports/autoscaling.openshift.io';
import { Resource, ResourceProps } from '../core/resource';
import { apiVersionOf } from '../manifest/kind';

/** The range in which one set is scaled. */
export interface MachineAutoscalerOptions extends ResourceProps {
  /** The fewest machines. Zero lets the set scale from zero. */
  readonly minReplicas: number;

  /** The most machines. */
  readonly maxReplicas: number;
}

/** The props of a `MachineAutoscaler`. */
export interface MachineAutoscalerProps extends MachineAutoscalerOptions {
  /** The set to scale, which should not state `replicas`. */
  readonly machineSet: IMachineSet;
}

/**
 * Lets the cluster autoscaler resize one MachineSet. Nothing scales until the cluster has a `ClusterAutoscaler` too. Its default name is the set's.
 *
 * @example
 * new machineapi.MachineAutoscaler(chart, 'Workers', {
 *   machineSet: machineapi.MachineSet.fromMachineSetName('prod-x7k2p-worker-eu-west-1a'),
 *   minReplicas: 1,
 *   maxReplicas: 6,
 * });
 * new machineapi.ClusterAutoscaler(chart, 'Autoscaler');
 */
export class MachineAutoscaler extends Resource {
  constructor(scope: Construct, id: string, props: MachineAutoscalerProps) {
    super(scope, id);
    const { machineSet, minReplicas, maxReplicas } = props;
    const name = machineSet.machineSetName;
    // A set starts with one machine, and the cluster autoscaler adds none for the sake of the minimum alone.
    if (Construct.isConstruct(machineSet)) (machineSet as MachineSet)._smallestSize = Math.min(minReplicas, 1);

    this._define({
      kind: MACHINE_AUTOSCALER,
      props,
      name,
      namespace: MACHINE_API_NAMESPACE,
      body: () => toJson_MachineAutoscalerProps({
        spec: { minReplicas, maxReplicas, scaleTargetRef: { apiVersion: apiVersionOf(MACHINE_SET), kind: MACHINE_SET.kind, name } },
      }),
    });
  }
}
