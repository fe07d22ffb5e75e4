import { SINGLETON_NAME } from './operator';
import { Kind } from '../../manifest/kind';

const OPERATOR = { group: 'operator.openshift.io', versions: ['v1'], namespaced: false, installedNames: [SINGLETON_NAME] };

export const KUBE_CONTROLLER_MANAGER: Kind = { ...OPERATOR, kind: 'KubeControllerManager', plural: 'kubecontrollermanagers' };
export const KUBE_API_SERVER: Kind = { ...OPERATOR, kind: 'KubeAPIServer', plural: 'kubeapiservers' };
export const KUBE_SCHEDULER: Kind = { ...OPERATOR, kind: 'KubeScheduler', plural: 'kubeschedulers' };
export const ETCD: Kind = { ...OPERATOR, kind: 'Etcd', plural: 'etcds' };

export const API_SERVER: Kind = { ...OPERATOR, group: 'config.openshift.io', kind: 'APIServer', plural: 'apiservers' };

export const OPERATORS = [KUBE_CONTROLLER_MANAGER, KUBE_API_SERVER, KUBE_SCHEDULER, ETCD];
export const KINDS = [...OPERATORS, API_SERVER];
