import { IConstruct } from 'constructs';
import { ACCELERATOR_LABEL, CLUSTER_LABEL, MACHINE_SET_LABEL, MASTER_ROLE, NODE_ROLE_PREFIX, ROLE_LABEL, TYPE_LABEL } from './api/keys';
import { ComputeOptions, Taint, TaintEffect } from './machine-options';
import { MachineSpec } from '../../imports/machine.openshift.io';
import { Loose, section } from '../core/l1-body';
import { LabelOperator, LabelSelector } from '../core/label-selector';

export const INFRA_LABEL = `${NODE_ROLE_PREFIX}infra`;

/** What a Machine, a MachineSet and the control plane's set know about a machine. */
export interface MachineDescription extends ComputeOptions {
  readonly infrastructureId?: string;
  readonly zone?: string;
}

export function clusterLabels(infrastructureId: string | undefined): Record<string, string> {
  return infrastructureId === undefined ? {} : { [CLUSTER_LABEL]: infrastructureId };
}

/** The labels that name a machine's cluster and role. */
export function roleLabels(machine: MachineDescription): Record<string, string> {
  const role = machine.role ?? (machine.infra ? 'infra' : 'worker');
  return { ...clusterLabels(machine.infrastructureId), [ROLE_LABEL]: role, [TYPE_LABEL]: role };
}

/** Selects the machines of some sets. */
export function selectorOfSets(names: readonly string[]): LabelSelector {
  const values = [...names].sort();
  return values.length === 1
    ? { matchLabels: { [MACHINE_SET_LABEL]: values[0] } }
    : { matchExpressions: [{ key: MACHINE_SET_LABEL, operator: LabelOperator.IN, values }] };
}

/** @param spread whether failure domains place the machines */
export function machineSpec(owner: IConstruct, machine: MachineDescription, spread?: boolean): Loose<MachineSpec> {
  const { provider, infrastructureId, zone, spot, gpu, infra } = machine;
  if (!provider) throw new Error(`${owner.node.path}: "provider" is missing; give one such as Provider.aws({ ... })`);
  const site = { infrastructureId, zone, spread, spot, gpu, controlPlane: machine.role === MASTER_ROLE };
  const labels = infra || gpu
    ? { ...(infra && { [INFRA_LABEL]: '' }), ...(gpu && { [ACCELERATOR_LABEL]: gpu.type }), ...machine.nodeLabels }
    : machine.nodeLabels;
  return {
    metadata: section({ labels, annotations: machine.nodeAnnotations }),
    taints: taintsOf(machine),
    lifecycleHooks: section({ preDrain: machine.preDrainHooks, preTerminate: machine.preTerminateHooks }),
    providerSpec: { value: blaming(owner, () => provider._value(site)) },
  };
}

/** Puts a construct's path before the errors of code that knows no construct. */
export function blaming<T>(construct: IConstruct, make: () => T): T {
  try {
    return make();
  } catch (error) {
    throw new Error(`${construct.node.path}: ${(error as Error).message}`, { cause: error });
  }
}

function taintsOf({ infra, infraTaint = true, taints }: ComputeOptions): Taint[] | undefined {
  if (!infra || !infraTaint || taints?.some(taint => taint.key === INFRA_LABEL)) return taints;
  return [{ key: INFRA_LABEL, effect: TaintEffect.NO_SCHEDULE }, ...taints ?? []];
}
