import { mayServe } from './workload-kinds';
import { listAt } from '../../manifest/json';
import { GroupKind, Kind } from '../../manifest/kind';
import { Manifest, labelsOf } from '../../manifest/manifest';

export const CLUSTER_ROLE: Kind = { group: 'rbac.authorization.k8s.io', kind: 'ClusterRole', plural: 'clusterroles', versions: ['v1'], namespaced: false };

/** The controller's role is the sum of the ClusterRoles on which this label is "true". */
export const CONTROLLER_LABEL = 'servicebinding.io/controller';

export const SERVICE_VERBS = ['get', 'list', 'watch'];
export const WORKLOAD_VERBS = [...SERVICE_VERBS, 'update', 'patch'];

/** Whether a ClusterRole is part of the controller's, and may have a rule for a kind. */
export function opensKind(role: Manifest, kind: GroupKind): boolean {
  return labelsOf(role)[CONTROLLER_LABEL] === 'true' && listAt(role, 'rules').some(rule => listAt(rule, 'apiGroups')
    .some(group => listAt(rule, 'resources').some(plural => mayServe({ group: String(group), plural: String(plural) }, kind))));
}
