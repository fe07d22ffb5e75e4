import { IConstruct } from 'constructs';
import {
  ACCELERATOR_LABEL, CLUSTER_LABEL, MACHINE_SET_LABEL, MASTER_ROLE, NODE_ROLE_PREFIX, OS_LABEL, ROLE_LABEL, TYPE_LABEL, WINDOWS_OS, WORKER_ROLE,
} from './api/keys';
import { fixedDefault } from './joining';
import { ComputeOptions, Taint, TaintEffect } from './machine-options';
import { Provider } from './provider';
import { Site } from './providers/defaults';
import { MachineSpec } from '../../imports/machine.openshift.io';
import { editionOf } from '../core/edition';
import { Loose, section } from '../core/l1-body';
import { LabelOperator, LabelSelector } from '../core/label-selector';
import { clusterOf } from '../synth/clusters';
import { addNotice } from '../synth/notices';

export const INFRA_LABEL = `${NODE_ROLE_PREFIX}infra`;

/** What a Machine, a MachineSet and the control plane's set know about a machine. */
export interface MachineDescription extends ComputeOptions {
  readonly infrastructureId?: string;
  readonly zone?: string;
}

/** A description that has a provider. */
export type Described<P extends MachineDescription = MachineDescription> = P & { readonly provider: Provider };

/** The props, with the provider and the infrastructure id of the cluster's facts where they state none. */
export function withFacts<P extends MachineDescription>(owner: IConstruct, props: P): Described<P> {
  const provider = props.provider ?? Provider._of(clusterOf(owner));
  if (!provider) throw new Error(`${owner.node.path}: "provider" is missing; give one such as Provider.aws({ ... })`);
  const infrastructureId = props.infrastructureId ?? fixedDefault(owner, 'infrastructureId', () => clusterOf(owner).facts?.infrastructureId);
  return { ...props, provider, infrastructureId };
}

export function requireInfrastructureId(owner: IConstruct, { infrastructureId }: MachineDescription): void {
  if (infrastructureId !== undefined) return;
  throw new Error(`${owner.node.path}: "infrastructureId" is missing; give it, or put the chart under a Cluster.fromFile whose facts have it`);
}

export function clusterLabels(infrastructureId: string | undefined): Record<string, string> {
  return infrastructureId === undefined ? {} : { [CLUSTER_LABEL]: infrastructureId };
}

/** The labels that name a machine's cluster, role and operating system. */
export function roleLabels(machine: MachineDescription): Record<string, string> {
  const role = machine.role ?? (machine.infra ? 'infra' : WORKER_ROLE);
  return { ...clusterLabels(machine.infrastructureId), [ROLE_LABEL]: role, [TYPE_LABEL]: role, ...machine.windows && { [OS_LABEL]: WINDOWS_OS } };
}

/** Selects the machines of some sets. */
export function selectorOfSets(names: readonly string[]): LabelSelector {
  const values = [...names].sort();
  return values.length === 1
    ? { matchLabels: { [MACHINE_SET_LABEL]: values[0] } }
    : { matchExpressions: [{ key: MACHINE_SET_LABEL, operator: LabelOperator.IN, values }] };
}

/** @param spread whether failure domains place the machines */
export function siteOf(owner: IConstruct, { infrastructureId, zone, spot, gpu, windows, role }: MachineDescription, spread?: boolean): Site {
  const notice = (id: string, message: string): void => addNotice(owner, id, message);
  const controlPlane = role === MASTER_ROLE;
  return { cluster: clusterOf(owner), edition: editionOf(owner), notice, infrastructureId, zone, spread, spot, gpu, windows, controlPlane };
}

export function machineSpec(machine: Described, site: Site): Loose<MachineSpec> {
  const { provider, gpu, infra, windows } = machine;
  const derived = {
    ...machine.configPool?.nodeLabels,
    ...infra && { [INFRA_LABEL]: '' },
    ...gpu && { [ACCELERATOR_LABEL]: gpu.type },
    // The kubelet of a Windows machine does not give its Node a role.
    ...windows && { [`${NODE_ROLE_PREFIX}${WORKER_ROLE}`]: '' },
  };
  const labels = section(derived) ? { ...derived, ...machine.nodeLabels } : machine.nodeLabels;
  return {
    metadata: section({ labels, annotations: machine.nodeAnnotations }),
    taints: taintsOf(machine),
    lifecycleHooks: section({ preDrain: machine.preDrainHooks, preTerminate: machine.preTerminateHooks }),
    providerSpec: { value: provider._value(site) },
  };
}

function taintsOf({ infra, infraTaint = true, taints }: ComputeOptions): Taint[] | undefined {
  if (!infra || !infraTaint || taints?.some(taint => taint.key === INFRA_LABEL)) return taints;
  return [{ key: INFRA_LABEL, effect: TaintEffect.NO_SCHEDULE }, ...taints ?? []];
}
