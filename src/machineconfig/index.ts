export * from './container-runtime-config';
export * from './kubelet-config';
export * from './machine-config';
export * from './machine-config-pool';
