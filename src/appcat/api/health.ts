import { COMPONENT_DIALECT, CROSSPLANE_DIALECT } from './dialect';
import { KINDS } from './kinds';
import { HealthCheck, STALE, say } from '../../health/check';
import { conditionsAt } from '../../health/condition';
import { CONDITIONS, annotation, condition, counter, equal, is, not, otherThan } from '../../health/predicate';
import { holds } from '../../health/reader';
import { HealthStatus } from '../../health/status';

const { HEALTHY, PROGRESSING, DEGRADED, SUSPENDED } = HealthStatus;

const COMPONENT_LISTS = [
  'caCertificate', 'certificate', 'clientCertificate', 'localCA', 'namespace', 'networkPolicy', 'objectBackupConfig', 'objectBucket',
  'pgcluster', 'pgconfig', 'postgresql', 'profile', 'secret', 'selfSignedIssuer', 'serverCertificate',
].map(component => `status.${component}Conditions`);

const ANY_STATUS = otherThan();
const SWITCHED_OFF = equal(counter('spec.parameters.instances', 1), 0);

/** Follows Crossplane's internal/controller/apiextensions/claim. Synced comes before Ready, since Ready=True survives a later error. */
const claim: HealthCheck = {
  kinds: KINDS,
  dialects: [CROSSPLANE_DIALECT, COMPONENT_DIALECT],
  kindPattern: /^VSHN[A-Za-z0-9]*$/,
  steps: [
    { when: is(annotation('crossplane.io/paused'), 'true'), health: SUSPENDED, says: say`the annotation crossplane.io/paused is true` },
    STALE,
    { when: condition('Synced', 'False', { fresh: true, reason: otherThan('ReconcilePaused') }), health: DEGRADED },
    {
      when: not(condition('Synced', 'True', { fresh: true })),
      health: PROGRESSING,
      says: say`waiting for Synced=True at the current generation`,
      cites: [condition('Synced', ANY_STATUS)],
    },
    { when: SWITCHED_OFF, health: SUSPENDED, says: say`spec.parameters.instances is 0` },
    { when: condition('Ready', 'True', { fresh: true }), health: HEALTHY },
    { when: condition('Synced', 'False', { lists: COMPONENT_LISTS }), health: DEGRADED },
    { health: PROGRESSING, says: say`waiting for Ready=True at the current generation`, cites: [condition('Ready', ANY_STATUS)] },
  ],
  // Crossplane stamps its conditions with a generation only from 2.0.
  mayLag: object => !conditionsAt(object, CONDITIONS).some(({ type, observedGeneration }) => type === 'Ready' && observedGeneration),
  waitFor: object => [...holds(SWITCHED_OFF, object) ? [] : ['condition=Ready'], 'condition=Synced'],
};

export const HEALTH_CHECKS = [claim];
