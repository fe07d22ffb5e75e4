import { GARDENER_DIALECT } from './dialect';
import { CONTROLLER_DEPLOYMENT, CONTROLLER_INSTALLATION, CONTROLLER_REGISTRATION, EXTENSION } from './kinds';
import { HealthCheck, STALE, Step, healthyOnceCreated, say } from '../../health/check';
import { Predicate, all, any, condition, not, otherThan, present } from '../../health/predicate';
import { HealthStatus } from '../../health/status';

const { HEALTHY, PROGRESSING, DEGRADED, SUSPENDED, UNKNOWN } = HealthStatus;

/** Gardener creates each condition as Unknown, before its first check. */
const CHECKED = { reason: otherThan('ConditionInitialized') };

/** Follows gardenlet's pkg/controller/controllerinstallation. Valid counts, since a broken new chart leaves the other three as they were. */
const installation: HealthCheck = {
  kinds: [CONTROLLER_INSTALLATION],
  dialects: [GARDENER_DIALECT],
  steps: [
    { when: condition('Valid', 'False'), health: DEGRADED },
    { when: condition('Installed', 'False', { reason: 'InstallationPending' }), health: PROGRESSING },
    { when: condition('Installed', 'False'), health: DEGRADED },
    { when: condition(['Valid', 'Installed', 'Healthy', 'Progressing'], 'Unknown', CHECKED), health: UNKNOWN },
    { when: all(condition('Healthy', 'False'), condition('Progressing', 'False')), health: DEGRADED },
    {
      when: all(condition('Valid', 'True'), condition('Installed', 'True'), condition('Healthy', 'True'), condition('Progressing', 'False')),
      health: HEALTHY,
    },
    {
      health: PROGRESSING,
      says: say`waiting for Valid, Installed, Healthy and Progressing=False`,
      cites: [condition(['Valid', 'Installed', 'Healthy'], otherThan('True')), condition('Progressing', otherThan('False'))],
    },
  ],
  mayLag: () => true,
  waitFor: () => ['condition=Valid', 'condition=Installed', 'condition=Healthy', 'condition=Progressing=False'],
};

/** An Extension's health conditions, each with what makes the operator write it. */
const EXPECTED: Record<string, Predicate> = {
  ControllerInstallationsHealthy: condition('RequiredVirtual', 'True'),
  RuntimeHealthy: condition('RequiredRuntime', 'True'),
  AdmissionHealthy: present('spec.deployment.admission'),
};
const HEALTH_TYPES = Object.keys(EXPECTED);

function awaiting(type: string, when: Predicate): Step {
  return { when, health: PROGRESSING, says: [`waiting for ${type}=True`], cites: [condition(type, otherThan('True'))] };
}

/** Follows gardener-operator's pkg/operator/controller/extension. */
const extension: HealthCheck = {
  kinds: [EXTENSION],
  dialects: [GARDENER_DIALECT],
  steps: [
    STALE,
    { when: condition('Installed', 'False', { reason: 'DeleteSuccessful' }), health: SUSPENDED, says: say`the Garden was removed` },
    {
      // Waiting for the Garden has the same reason as a real failure, ReconcileFailed, so only the message tells.
      when: any(
        condition('Installed', 'False', { reason: 'NoGardenFound' }),
        condition('Installed', 'False', { reason: otherThan('NoGardenFound'), message: { contains: 'not yet successfully reconciled' } }),
      ),
      health: PROGRESSING,
      says: say`waiting for the Garden`,
    },
    { when: condition(['Installed', ...HEALTH_TYPES], 'False'), health: DEGRADED },
    { when: condition(HEALTH_TYPES, 'Unknown', CHECKED), health: UNKNOWN },
    awaiting('Installed', not(condition('Installed', 'True'))),
    ...HEALTH_TYPES.map(type => awaiting(type, all(EXPECTED[type], not(condition(type, 'True'))))),
    { health: HEALTHY, cites: [condition(['Installed', ...HEALTH_TYPES], 'True')] },
  ],
  waitFor: () => ['condition=Installed'],
};

export const HEALTH_CHECKS = [healthyOnceCreated(CONTROLLER_DEPLOYMENT, CONTROLLER_REGISTRATION), installation, extension];
