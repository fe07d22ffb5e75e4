export * from './api-server';
export * from './conditions';
export * from './etcd';
export * from './kube-api-server';
export * from './kube-controller-manager';
export * from './kube-scheduler';
export * from './static-pod-operator';
