import { CLUSTER_ROLE, opensKind } from './access';
import { isDirect, readBinding } from './binding';
import { WORKLOAD_MAPPING } from './kinds';
import { mappedResource, mayServe } from './workload-kinds';
import type { SetupQuery } from '../../health/check';
import { groupKindOf } from '../../manifest/kind';
import { Manifest, identify } from '../../manifest/manifest';

/** What a binding needs of the cluster: the mapping of its workload, and the roles for its workload and its service. */
export function setupOf(binding: Manifest): SetupQuery[] {
  const { service, workload } = readBinding(binding);
  const kinds = [workload, ...isDirect(service) ? [] : [service]].map(groupKindOf);
  return [
    { kind: WORKLOAD_MAPPING, matches: mapping => mayServe(mappedResource(identify(mapping).name), kinds[0]) },
    { kind: CLUSTER_ROLE, matches: role => kinds.some(kind => opensKind(role, kind)) },
  ];
}
