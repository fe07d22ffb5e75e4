import { Kind } from '../../manifest/kind';

const MACHINES = 'machine.openshift.io';
const AUTOSCALING = 'autoscaling.openshift.io';

export const MACHINE: Kind = { group: MACHINES, kind: 'Machine', plural: 'machines', versions: ['v1beta1'], namespaced: true };
export const MACHINE_SET: Kind = { group: MACHINES, kind: 'MachineSet', plural: 'machinesets', versions: ['v1beta1'], namespaced: true };
export const MACHINE_HEALTH_CHECK: Kind = { group: MACHINES, kind: 'MachineHealthCheck', plural: 'machinehealthchecks', versions: ['v1beta1'], namespaced: true };
export const CONTROL_PLANE_MACHINE_SET: Kind = {
  group: MACHINES, kind: 'ControlPlaneMachineSet', plural: 'controlplanemachinesets', versions: ['v1'], namespaced: true, installedNames: ['cluster'],
};
export const MACHINE_AUTOSCALER: Kind = { group: AUTOSCALING, kind: 'MachineAutoscaler', plural: 'machineautoscalers', versions: ['v1beta1'], namespaced: true };
export const CLUSTER_AUTOSCALER: Kind = { group: AUTOSCALING, kind: 'ClusterAutoscaler', plural: 'clusterautoscalers', versions: ['v1'], namespaced: false };

export const KINDS = [MACHINE, MACHINE_SET, MACHINE_HEALTH_CHECK, CONTROL_PLANE_MACHINE_SET, MACHINE_AUTOSCALER, CLUSTER_AUTOSCALER];
