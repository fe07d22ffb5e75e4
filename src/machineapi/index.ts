export * from './cluster-autoscaler';
export * from './conditions';
export * from './control-plane-machine-set';
export { FailureDomain, type OpenStackFailureDomain } from './failure-domain';
export * from './machine';
export * from './machine-autoscaler';
export {
  MachineHealthCheck, type MachineHealthCheckOptions, type MachineHealthCheckProps, MaxUnhealthy, NodeConditionStatus, type UnhealthyCondition,
} from './machine-health-check';
export * from './machine-options';
export * from './machine-pool';
export { DeletePolicy, type IMachineSet, type MachineCapacity, MachineSet, type MachineSetOptions, type MachineSetProps } from './machine-set';
export * from './provider';
export * from './providers/aws-props';
export * from './providers/azure-props';
export * from './providers/common-props';
export * from './providers/gcp-props';
export * from './providers/nutanix-props';
export * from './providers/powervs-props';
export * from './providers/vsphere-props';
