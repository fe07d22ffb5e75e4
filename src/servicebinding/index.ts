export * from './api-version';
export * from './binding-secret';
export * from './conditions';
export * from './controller-role';
export * from './service-binding';
export * from './workload';
export * from './workload-mapping';
export * from './workload-shape';
