import { Kind } from '../../manifest/kind';

const API = { group: 'machineconfiguration.openshift.io', versions: ['v1'], namespaced: false };

/** The pools that the operator makes, and whose selectors it owns. Only a cluster with an arbiter node has the last. */
export const INSTALLED_POOLS: readonly string[] = ['worker', 'master', 'arbiter'];

export const MACHINE_CONFIG_POOL: Kind = { ...API, kind: 'MachineConfigPool', plural: 'machineconfigpools', installedNames: INSTALLED_POOLS };
export const MACHINE_CONFIG: Kind = { ...API, kind: 'MachineConfig', plural: 'machineconfigs' };
export const KUBELET_CONFIG: Kind = { ...API, kind: 'KubeletConfig', plural: 'kubeletconfigs' };
export const CONTAINER_RUNTIME_CONFIG: Kind = { ...API, kind: 'ContainerRuntimeConfig', plural: 'containerruntimeconfigs' };

/** The kinds from which the operator generates a MachineConfig. */
export const GENERATORS = [KUBELET_CONFIG, CONTAINER_RUNTIME_CONFIG];
export const CONFIGS = [MACHINE_CONFIG, ...GENERATORS];
export const KINDS = [MACHINE_CONFIG_POOL, ...CONFIGS];

/** The `source` of a rule that comes from a file of the operator. */
export function inOperator(path: string): string {
  return `openshift/machine-config-operator ${path}`;
}
