import { GARDENER_DIALECT } from './dialect';
import { CONTROLLER_DEPLOYMENT, CONTROLLER_INSTALLATION, CONTROLLER_REGISTRATION, EXTENSION } from './kinds';
import { HealthCheck, STALE, Step, healthyOnceCreated, say } from '../../health/check';
import { Predicate, all, any, condition, not, otherThan, present } from '../../health/predicate';
import { HealthStatus } from '../../health/status';
import { at } from '../../manifest/json';

const { HEALTHY, PROGRESSING, DEGRADED, SUSPENDED, UNKNOWN } = HealthStatus;

/** Gardener creates each condition as Unknown, before its first check. */
const CHECKED = { reason: otherThan('ConditionInitialized') };

const NOT_FOUND = { contains: '" not found' };

/** Follows gardenlet's pkg/controller/controllerinstallation. A broken new chart turns only Valid to False, so Valid must count. */
const installation: HealthCheck = {
  kinds: [CONTROLLER_INSTALLATION],
  dialects: [GARDENER_DIALECT],
  steps: [
    { when: condition('Valid', 'False'), health: DEGRADED },
    { when: condition('Installed', 'False', { reason: 'InstallationPending' }), health: PROGRESSING },
    { when: condition('Installed', 'False'), health: DEGRADED },
    // The first health check of a new installation comes before its ManagedResource exists.
    { when: condition('Installed', 'Unknown', { reason: 'SeedReadError', message: NOT_FOUND }), health: PROGRESSING },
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

const INSTALLATIONS = 'ControllerInstallationsHealthy';

/** An Extension's health conditions, each with what makes the operator write it. */
const EXPECTED: Record<string, Predicate> = {
  [INSTALLATIONS]: condition('RequiredVirtual', 'True'),
  RuntimeHealthy: condition('RequiredRuntime', 'True'),
  AdmissionHealthy: present('spec.deployment.admission'),
};
const HEALTH_TYPES = Object.keys(EXPECTED);

/** The operator turns a health condition False with these reasons during every rollout (pkg/utils/kubernetes/health/checker). */
const ROLLOUT_REASONS = [
  // From a seed's installation.
  'OutdatedControllerRegistration', 'MissingControllerInstallationCondition', 'ConditionInitialized', 'InstallationPending', 'ControllerNotRolledOut',
  // From a ManagedResource in the runtime cluster.
  'OutdatedStatus', 'MissingManagedResourceCondition', 'ApplyProgressing', 'ChecksPending', 'DeploymentProgressing', 'StatefulSetProgressing', 'DaemonSetProgressing',
];

/** A seed whose resource manager has not checked the new objects yet. Only the message tells this from a real failure. */
const UNCHECKED = any(
  condition(INSTALLATIONS, 'False', { reason: 'ControllerNotHealthy', message: { contains: 'is Unknown: The health checks have not yet been executed' } }),
  condition(INSTALLATIONS, 'False', { reason: 'SeedReadError', message: NOT_FOUND }),
);

const FAILED = { reason: otherThan(...ROLLOUT_REASONS) };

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
        condition('Installed', 'False', { reason: 'ReconcileFailed', message: { contains: '" not found yet' } }),
      ),
      health: PROGRESSING,
      says: say`waiting for the Garden`,
    },
    { when: any(condition('Installed', 'False'), condition(['RuntimeHealthy', 'AdmissionHealthy'], 'False', FAILED)), health: DEGRADED },
    { when: all(condition(INSTALLATIONS, 'False', FAILED), not(UNCHECKED)), health: DEGRADED },
    { when: condition(HEALTH_TYPES, 'False'), health: PROGRESSING, says: say`it is rolling out` },
    awaiting('Installed', not(condition('Installed', 'True'))),
    // The operator checks the runtime cluster as soon as the Garden needs the extension, before it has deployed anything there.
    awaiting('RuntimeHealthy', condition('RuntimeHealthy', 'Unknown', { message: NOT_FOUND })),
    { when: condition(HEALTH_TYPES, 'Unknown', CHECKED), health: UNKNOWN },
    ...HEALTH_TYPES.map(type => awaiting(type, all(EXPECTED[type], not(condition(type, 'True'))))),
    {
      when: all(present('spec.deployment.extension'), not(condition(INSTALLATIONS, 'True'))),
      health: HEALTHY,
      says: say`no seed requires it, so this says nothing about the seeds; check its ControllerInstallations`,
      cites: [condition(['Installed', ...HEALTH_TYPES], 'True')],
    },
    { health: HEALTHY, cites: [condition(['Installed', ...HEALTH_TYPES], 'True')] },
  ],
  // The operator reports a new generation once it has handed the chart over. The seeds' condition carries no generation, and follows later.
  mayLag: object => at(object, 'spec', 'deployment', 'extension') !== undefined,
  waitFor: () => ['condition=Installed'],
};

export const HEALTH_CHECKS = [healthyOnceCreated(CONTROLLER_DEPLOYMENT, CONTROLLER_REGISTRATION), installation, extension];
