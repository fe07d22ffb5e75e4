import { Kind } from '../../manifest/kind';

export const CLUSTER_ROLE: Kind = { group: 'rbac.authorization.k8s.io', kind: 'ClusterRole', plural: 'clusterroles', versions: ['v1'], namespaced: false };

/** The controller's role is the sum of the ClusterRoles on which this label is "true". */
export const CONTROLLER_LABEL = 'servicebinding.io/controller';

export const SERVICE_VERBS = ['get', 'list', 'watch'];
export const WORKLOAD_VERBS = [...SERVICE_VERBS, 'update', 'patch'];
