import { KINDS } from './kinds';
import { HealthCheck, STALE, say } from '../../health/check';
import { any, condition, counter, emptyList, equal, is, itemDiffers, otherThan, text } from '../../health/predicate';
import { HealthStatus } from '../../health/status';

const { HEALTHY, PROGRESSING, DEGRADED, SUSPENDED, UNKNOWN } = HealthStatus;

const LATEST_REVISION = counter('status.latestAvailableRevision');
const SOME_PROGRESSING = condition({ endsWith: ['Progressing'] }, 'True');

/**
 * Follows library-go's pkg/operator/status and pkg/operator/staticpod. Each controller of an operator writes conditions
 * under its own name, so the types are open-ended and only their suffixes have a meaning.
 */
const staticPodOperator: HealthCheck = {
  kinds: KINDS,
  steps: [
    { when: is('spec.managementState', ['Unmanaged', 'Removed']), health: SUSPENDED, says: say`spec.managementState is ${text('spec.managementState')}` },
    STALE,
    {
      // The three excused types turn bad in the course of a normal rollout.
      when: any(
        condition({ endsWith: ['Degraded'], noneOf: ['StaticPodsDegraded', 'NodeControllerDegraded'] }, 'True'),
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
    { when: condition({ endsWith: ['Degraded'] }, 'True'), health: DEGRADED },
    { when: condition({ endsWith: ['Available', 'Degraded', 'Progressing'] }, 'Unknown'), health: UNKNOWN },
    { when: condition('StaticPodsAvailable', 'True'), health: HEALTHY, says: say`every node is at revision ${LATEST_REVISION}` },
    { health: PROGRESSING, says: say`waiting for StaticPodsAvailable=True`, cites: [condition('StaticPodsAvailable', otherThan('True'))] },
  ],
  mayLag: () => true,
  waitFor: () => ['condition=StaticPodsAvailable', 'condition=NodeInstallerProgressing=False', 'condition=NodeInstallerDegraded=False'],
};

export const HEALTH_CHECKS = [staticPodOperator];
