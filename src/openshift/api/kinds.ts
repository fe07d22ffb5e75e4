import { Kind } from '../../manifest/kind';

const GROUP = 'operator.openshift.io';

export const KUBE_CONTROLLER_MANAGER: Kind = { group: GROUP, kind: 'KubeControllerManager', plural: 'kubecontrollermanagers', versions: ['v1'], namespaced: false };
export const KUBE_API_SERVER: Kind = { group: GROUP, kind: 'KubeAPIServer', plural: 'kubeapiservers', versions: ['v1'], namespaced: false };
export const KUBE_SCHEDULER: Kind = { group: GROUP, kind: 'KubeScheduler', plural: 'kubeschedulers', versions: ['v1'], namespaced: false };
export const ETCD: Kind = { group: GROUP, kind: 'Etcd', plural: 'etcds', versions: ['v1'], namespaced: false };

export const KINDS = [KUBE_CONTROLLER_MANAGER, KUBE_API_SERVER, KUBE_SCHEDULER, ETCD];
