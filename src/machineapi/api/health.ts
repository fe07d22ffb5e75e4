import { MACHINE_SET_FIELDS } from './controller-fields';
import { MACHINE_DIALECT } from './dialect';
import { MAX_SIZE_ANNOTATION, PAUSED_ANNOTATION } from './keys';
import { CLUSTER_AUTOSCALER, CONTROL_PLANE_MACHINE_SET, MACHINE, MACHINE_AUTOSCALER, MACHINE_HEALTH_CHECK, MACHINE_SET } from './kinds';
import { HealthCheck, IsNamedBy, STALE, Step, UNOBSERVED, healthyOnceCreated, say } from '../../health/check';
import { all, annotation, any, atLeast, condition, counter, equal, is, not, otherThan, present, text } from '../../health/predicate';
import { HealthStatus } from '../../health/status';
import { FieldOwner } from '../../manifest/controller-fields';
import { at, numberAt, stringAt } from '../../manifest/json';
import { Manifest, annotationOf } from '../../manifest/manifest';
import { selectorTerms } from '../../manifest/selector';

const { HEALTHY, PROGRESSING, DEGRADED, SUSPENDED, UNKNOWN } = HealthStatus;

const PAUSED: Step = { when: condition('Paused', 'True'), health: SUSPENDED };
const ERROR_FIELDS = [text('status.errorReason'), text('status.errorMessage')];
const REPLICAS = counter('status.replicas');

const PHASE = say`status.phase is ${text('status.phase')}`;
const NO_INSTANCE = condition('InstanceExists', 'False');
/** A hook keeps Drainable or Terminable False on a sound machine too, so these only ever explain a deletion. */
const DELETION_BLOCKERS = [condition(['Drainable', 'Drained', 'Terminable'], 'False')];

/** Follows machine-api-operator's pkg/controller/machine. */
const machine: HealthCheck = {
  kinds: [MACHINE],
  dialects: [MACHINE_DIALECT],
  steps: [
    PAUSED,
    { when: is('status.phase', 'Failed'), health: DEGRADED, says: PHASE, details: ERROR_FIELDS, cites: [NO_INSTANCE], terminal: true },
    { when: condition('InstanceExists', 'Unknown'), health: UNKNOWN },
    { when: is('status.phase', 'Running'), health: HEALTHY, says: PHASE },
    {
      // Only the status counts: vSphere gives a failed creation the reason MachineCreationSucceeded.
      when: all(is('status.phase', 'Provisioning'), condition(['MachineCreated', 'MachineCreation'], 'False', { lists: ['status.providerStatus.conditions'] })),
      health: DEGRADED,
    },
    { when: is('status.phase', ''), health: PROGRESSING, says: say`it has no status.phase yet`, cites: [NO_INSTANCE] },
    { when: is('status.phase', ['Provisioning', 'Provisioned']), health: PROGRESSING, says: PHASE, cites: [NO_INSTANCE] },
    { when: is('status.phase', 'Deleting'), health: PROGRESSING, says: PHASE, cites: DELETION_BLOCKERS },
    { health: UNKNOWN, says: [...PHASE, ', which is no known phase'] },
  ],
  deletionBlockers: DELETION_BLOCKERS,
  mayLag: () => true,
  waitFor: () => ['jsonpath={.status.phase}=Running'],
};

const WANTED = counter('spec.replicas', 1);
const READY = counter('status.readyReplicas');
const AVAILABLE = counter('status.availableReplicas');

/** Follows machine-api-operator's pkg/controller/machineset. */
const machineSet: HealthCheck = {
  kinds: [MACHINE_SET],
  dialects: [MACHINE_DIALECT],
  steps: [
    PAUSED,
    STALE,
    UNOBSERVED,
    { when: any(...ERROR_FIELDS.map(({ path }) => is(path, otherThan('')))), health: DEGRADED, says: say`it reports an error`, details: ERROR_FIELDS },
    {
      when: all(equal(REPLICAS, WANTED), equal(READY, WANTED), equal(AVAILABLE, WANTED)),
      health: HEALTHY,
      says: say`${AVAILABLE} of ${WANTED} machines available`,
    },
    { health: PROGRESSING, says: say`${AVAILABLE} of ${WANTED} machines available (${REPLICAS} created, ${READY} ready)` },
  ],
  controllerFields: MACHINE_SET_FIELDS,
  ownersOf: (set, isNamedBy) => ({ replicas: isAutoscaled(set, isNamedBy) ? FieldOwner.CLUSTER : FieldOwner.GIT }),
  membersOf(set) {
    const selector = at(set, 'spec', 'selector');
    return selectorTerms(selector).length > 0 ? { kind: MACHINE, selector } : undefined;
  },
  waitFor(set, isNamedBy) {
    // A count of zero is never written, and one that the manifest does not own may be anything.
    const replicas = numberAt(set, 'spec', 'replicas');
    return replicas && !isAutoscaled(set, isNamedBy) ? [`jsonpath={.status.availableReplicas}=${replicas}`] : [];
  },
};

function isAutoscaled(set: Manifest, isNamedBy: IsNamedBy): boolean {
  return annotationOf(set, MAX_SIZE_ANNOTATION) !== undefined
    || isNamedBy(MACHINE_AUTOSCALER, ['spec', 'scaleTargetRef', 'name']);
}

const REMEDIATION_ALLOWED = condition('RemediationAllowed', 'True');
const CURRENT_HEALTHY = counter('status.currentHealthy');
const EXPECTED_MACHINES = counter('status.expectedMachines');
const ALL_HEALTHY = all(REMEDIATION_ALLOWED, atLeast(CURRENT_HEALTHY, EXPECTED_MACHINES));
const HEALTHY_COUNT = say`${CURRENT_HEALTHY} of ${EXPECTED_MACHINES} machines healthy`;

/** Follows machine-api-operator's pkg/controller/machinehealthcheck. */
const machineHealthCheck: HealthCheck = {
  kinds: [MACHINE_HEALTH_CHECK],
  dialects: [MACHINE_DIALECT],
  steps: [
    { when: present(annotation(PAUSED_ANNOTATION)), health: SUSPENDED, says: [`the annotation ${PAUSED_ANNOTATION} is set`] },
    { when: condition(['ExternalRemediationTemplateAvailable', 'ExternalRemediationRequestAvailable'], 'False'), health: DEGRADED },
    { when: all(ALL_HEALTHY, equal(EXPECTED_MACHINES, 0)), health: HEALTHY, says: say`its selector matches no machine` },
    { when: ALL_HEALTHY, health: HEALTHY, says: HEALTHY_COUNT },
    { when: REMEDIATION_ALLOWED, health: PROGRESSING, says: HEALTHY_COUNT },
    // A machine without a node counts as unhealthy, so a pool that boots or grows passes through RemediationAllowed=False.
    { health: PROGRESSING, says: say`waiting for RemediationAllowed=True`, cites: [condition('RemediationAllowed', otherThan('True'))] },
  ],
  mayLag: () => true,
  waitFor: () => ['condition=RemediationAllowed'],
};

/** A new machine's node registers before it is linked to the machine. Until then the operator takes it for a stranger. */
const JOINING = all(condition('Degraded', 'True', { reason: 'UnmanagedNodes' }), not(atLeast(READY, REPLICAS)));

/** Follows its operator's pkg/controllers/controlplanemachineset. */
const controlPlaneMachineSet: HealthCheck = {
  kinds: [CONTROL_PLANE_MACHINE_SET],
  steps: [
    { when: is('spec.state', otherThan('Active')), health: SUSPENDED, says: say`spec.state is ${text('spec.state', 'Inactive')}` },
    STALE,
    UNOBSERVED,
    { when: any(condition('Error', 'True'), condition('Available', 'False'), all(condition('Degraded', 'True'), not(JOINING))), health: DEGRADED },
    { when: JOINING, health: PROGRESSING, says: say`a new machine is joining` },
    {
      when: all(
        is('spec.strategy.type', 'OnDelete'),
        condition('Progressing', 'True', { reason: 'NeedsUpdateReplicas' }),
        equal(REPLICAS, counter('spec.replicas', 3)),
      ),
      health: SUSPENDED,
      says: say`the OnDelete strategy waits for someone to delete a machine`,
    },
    { when: all(condition('Available', 'True'), condition('Progressing', 'False')), health: HEALTHY },
    {
      health: PROGRESSING,
      says: say`waiting for Available=True and Progressing=False`,
      cites: [condition('Available', otherThan('True')), condition('Progressing', otherThan('False'))],
    },
  ],
  waitFor(set) {
    // Under OnDelete, Progressing stays True until a person acts.
    const rollsOut = stringAt(set, 'spec', 'strategy', 'type') !== 'OnDelete';
    return ['condition=Available', ...rollsOut ? ['condition=Progressing=False'] : [], 'condition=Degraded=False'];
  },
};

export const HEALTH_CHECKS = [
  machine, machineSet, machineHealthCheck, controlPlaneMachineSet, healthyOnceCreated(MACHINE_AUTOSCALER, CLUSTER_AUTOSCALER),
];
