import { OPERATOR_DIALECT } from './dialect';
import { API_SERVER, OPERATORS } from './kinds';
import { HealthCheck, STALE, healthyOnceCreated, say } from '../../health/check';
import { all, any, condition, counter, emptyList, equal, is, itemDiffers, not, otherThan, text } from '../../health/predicate';
import { HealthStatus } from '../../health/status';

const { HEALTHY, PROGRESSING, DEGRADED, SUSPENDED, UNKNOWN } = HealthStatus;

const LATEST_REVISION = counter('status.latestAvailableRevision');
const SOME_PROGRESSING = condition({ endsWith: ['Progressing'] }, 'True');

/** The conditions that turn True while a static pod, or the etcd member in it, is down for a restart. */
const RESTART_SYMPTOMS = [
  'StaticPods', 'NodeController', 'GuardController', 'EtcdMembers', 'EtcdMembersController', 'EtcdEndpoints', 'EtcdCertSignerController',
  'ClusterMemberController', 'ClusterMemberRemovalController', 'DefragController',
].map(controller => `${controller}Degraded`);

/** On Etcd these two report an error while they wait for a member to come back. Any other error of theirs is real. */
const QUORUM_GUARDS = ['TargetConfigControllerDegraded', 'RevisionControllerDegraded'];

/**
 * Follows library-go's pkg/operator/status and pkg/operator/staticpod. Each controller of an operator writes conditions
 * under its own name, so the types are open-ended and only their suffixes have a meaning.
 */
const staticPodOperator: HealthCheck = {
  kinds: OPERATORS,
  dialects: [OPERATOR_DIALECT],
  steps: [
    { when: is('spec.managementState', ['Unmanaged', 'Removed']), health: SUSPENDED, says: say`spec.managementState is ${text('spec.managementState')}` },
    STALE,
    {
      when: any(
        condition({ endsWith: ['Degraded'], noneOf: [...RESTART_SYMPTOMS, ...QUORUM_GUARDS] }, 'True'),
        ...QUORUM_GUARDS.map(type => all(condition(type, 'True'), not(condition(type, 'True', { message: { contains: 'quorum' } })))),
        condition({ endsWith: ['Available'], noneOf: ['StaticPodsAvailable'] }, 'False'),
      ),
      health: DEGRADED,
    },
    { when: SOME_PROGRESSING, health: PROGRESSING },
    { when: any(equal(LATEST_REVISION, 0), emptyList('status.nodeStatuses')), health: PROGRESSING, says: say`no revision has reached a node yet` },
    {
      when: itemDiffers('status.nodeStatuses', counter('currentRevision'), LATEST_REVISION),
      health: PROGRESSING,
      says: say`not every node is at revision ${LATEST_REVISION} yet`,
    },
    // Every upgrade reboots the control plane's nodes, with no new revision. The status cannot tell a reboot from a failure.
    { when: condition('NodeControllerDegraded', 'True', { message: { contains: 'not ready since' } }), health: PROGRESSING, says: say`a node is down` },
    { when: condition({ endsWith: ['Degraded'] }, 'True'), health: DEGRADED },
    { when: condition({ endsWith: ['Available', 'Degraded', 'Progressing'] }, 'Unknown'), health: UNKNOWN },
    { when: condition('StaticPodsAvailable', 'True'), health: HEALTHY, says: say`every node is at revision ${LATEST_REVISION}` },
    { health: PROGRESSING, says: say`waiting for StaticPodsAvailable=True`, cites: [condition('StaticPodsAvailable', otherThan('True'))] },
  ],
  mayLag: () => true,
  waitFor: () => ['condition=StaticPodsAvailable', 'condition=NodeInstallerProgressing=False', 'condition=NodeInstallerDegraded=False'],
};

export const HEALTH_CHECKS = [staticPodOperator, healthyOnceCreated(API_SERVER)];
