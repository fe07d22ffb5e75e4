export * from './conditions';
export { ApiVersion } from './api-version';
export { BindingSecret, type BindingSecretProps } from './binding-secret';
export { ControllerRole, type ControllerRoleProps, ResourceUse } from './controller-role';
export { ServiceBinding, type ServiceBindingProps } from './service-binding';
export { Workload, WorkloadKind } from './workload';
export { ClusterWorkloadResourceMapping, type ClusterWorkloadResourceMappingProps, type MappingOptions } from './workload-mapping';
export { type ContainerLocation, type WorkloadPaths, WorkloadShape } from './workload-shape';
