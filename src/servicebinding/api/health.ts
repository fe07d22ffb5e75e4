import { SERVICE_BINDING, WORKLOAD_MAPPING } from './kinds';
import { setupOf } from './setup';
import { HealthCheck, ObjectQuery, STALE, UNOBSERVED, healthyOnceCreated, say } from '../../health/check';
import { condition, otherThan } from '../../health/predicate';
import { HealthStatus } from '../../health/status';
import { Json, at, mapAt, stringAt } from '../../manifest/json';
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
  companionsOf: object => queryFor(at(object, 'spec', 'workload')),
  needsOf: object => queryFor(at(object, 'spec', 'service')),
  setupOf,
  waitFor: () => ['condition=Ready'],
};

function queryFor(reference: Json | undefined): ObjectQuery {
  const kind = { group: groupOf(stringAt(reference, 'apiVersion') ?? ''), kind: stringAt(reference, 'kind') ?? '' };
  return { kind, name: stringAt(reference, 'name'), selector: mapAt(reference, 'selector') };
}

export const HEALTH_CHECKS = [binding, healthyOnceCreated(WORKLOAD_MAPPING)];
