import { SERVICE_BINDING, WORKLOAD_MAPPING } from './kinds';
import { HealthCheck, STALE, UNOBSERVED, healthyOnceCreated, say } from '../../health/check';
import { condition, otherThan } from '../../health/predicate';
import { HealthStatus } from '../../health/status';
import { at, mapAt, stringAt } from '../../manifest/json';
import { groupOf } from '../../manifest/kind';

const { HEALTHY, PROGRESSING, DEGRADED } = HealthStatus;

/** Follows the reference runtime's controllers/servicebinding_controller.go. */
const binding: HealthCheck = {
  kinds: [SERVICE_BINDING],
  steps: [
    STALE,
    UNOBSERVED,
    { when: condition('Ready', 'False'), health: DEGRADED },
    { when: condition('Ready', 'True'), health: HEALTHY },
    { health: PROGRESSING, says: say`waiting for Ready=True`, cites: [condition('Ready', otherThan('True'))] },
  ],
  // The binding is not Ready until its workload exists, and the workload seldom starts without its credentials.
  companionsOf(object) {
    const workload = at(object, 'spec', 'workload');
    const kind = { group: groupOf(stringAt(workload, 'apiVersion') ?? ''), kind: stringAt(workload, 'kind') ?? '' };
    return { kind, name: stringAt(workload, 'name'), selector: mapAt(workload, 'selector') };
  },
  waitFor: () => ['condition=Ready'],
};

export const HEALTH_CHECKS = [binding, healthyOnceCreated(WORKLOAD_MAPPING)];
