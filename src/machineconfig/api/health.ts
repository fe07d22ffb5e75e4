import { GENERATORS, MACHINE_CONFIG, MACHINE_CONFIG_POOL } from './kinds';
import { HealthCheck, STALE, healthyOnceCreated, say } from '../../health/check';
import { all, any, condition, counter, equal, not } from '../../health/predicate';
import { HealthStatus } from '../../health/status';

const { HEALTHY, PROGRESSING, DEGRADED, SUSPENDED } = HealthStatus;

const MACHINES = counter('status.machineCount');
const UPDATED = counter('status.updatedMachineCount');
const PROGRESS = say`${UPDATED} of ${MACHINES} nodes updated`;

/** Rendering fails in this way during every upgrade, until each controller has regenerated its configs. */
const RENDERING_WAITS = condition('RenderDegraded', 'True', { message: { contains: 'Ignoring ' } });

/** Follows machine-config-operator's pkg/controller/node/status.go and pkg/controller/render. */
const pool: HealthCheck = {
  kinds: [MACHINE_CONFIG_POOL],
  steps: [
    STALE,
    {
      when: any(
        condition(['NodeDegraded', 'PinnedImageSetsDegraded', 'ImageBuildDegraded'], 'True'),
        all(condition(['RenderDegraded', 'Degraded'], 'True'), not(RENDERING_WAITS)),
      ),
      health: DEGRADED,
    },
    { when: RENDERING_WAITS, health: PROGRESSING },
    { when: condition('Updating', 'True'), health: PROGRESSING, says: PROGRESS },
    // Only a paused pool is neither updated nor updating.
    { when: all(condition('Updated', 'False'), condition('Updating', 'False')), health: SUSPENDED, says: [...PROGRESS, ', and the pool is paused'], cites: [] },
    { when: all(condition('Updated', 'True'), equal(UPDATED, MACHINES)), health: HEALTHY, says: PROGRESS, cites: [] },
    { health: PROGRESSING, says: say`waiting for Updated=True` },
  ],
  // A new MachineConfig changes the pool only once the operator has rendered it.
  mayLag: () => true,
  waitFor: () => ['condition=Updated'],
};

/** The conditions are a log, so the last one decides. Before OpenShift 4.22 a Failure has the status False. */
const generator: HealthCheck = {
  kinds: GENERATORS,
  steps: [
    STALE,
    { when: condition('Failure', ['True', 'False'], { last: true }), health: DEGRADED },
    { when: condition('Success', 'True', { last: true }), health: HEALTHY, says: say`its MachineConfig is generated` },
    { health: PROGRESSING, says: say`the operator has not reported on it yet` },
  ],
  waitFor: () => ['condition=Success'],
};

export const HEALTH_CHECKS = [pool, generator, healthyOnceCreated(MACHINE_CONFIG)];
