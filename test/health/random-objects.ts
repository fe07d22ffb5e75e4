import fc from 'fast-check';
import { object } from './objects';

const often = <T>(value: T, other: fc.Arbitrary<T | undefined>) => fc.oneof({ weight: 5, arbitrary: fc.constant(value) }, other);
const maybe = <T>(...values: T[]) => fc.constantFrom<T | undefined>(undefined, ...values);
const rarely = <T>(...values: T[]) => often<T | undefined>(undefined, maybe(...values));

const STATUS = maybe('True', 'False', 'False', 'Unknown', 'Unknown', 'Progressing', 'true', '');
const MESSAGE = maybe('It broke.', 'The garden is not yet successfully reconciled', 'größer 😀 not yet successfully reconciled.', 'not yet', 'no quorum', 'not ready since noon', '"]] %s \\');

/** A list near a healthy one: each `Type=Status` is mostly as given, and sometimes changed or missing. */
function conditionList(healthy: string[], reasons: string[], strays: string[] = [], message = MESSAGE) {
  const entry = (type: fc.Arbitrary<string | undefined>, status: fc.Arbitrary<string | undefined>) => fc.record({
    type,
    status,
    reason: maybe(...reasons, 'Other'),
    message,
    observedGeneration: rarely(0, 1, 2),
    severity: rarely('Warning', ''),
    codes: rarely([], ['ERR_INFRA_DEPENDENCIES', 'ERR_CONFIGURATION_PROBLEM']),
  });
  const pairs = healthy.map(pair => pair.split('='));
  const usual = fc.tuple(...pairs.map(([type, status]) => entry(fc.constant(type), fc.oneof(often(status, STATUS), often(status, STATUS), STATUS))));
  const extra = fc.array(entry(maybe(...pairs.map(([type]) => type), ...strays, ''), STATUS), { maxLength: 2 });
  return fc.tuple(usual, extra).map(lists => lists.flat()).chain(all => fc.shuffledSubarray(all, { minLength: Math.max(all.length - 1, 0) }));
}

/** Sometimes one of some exact lists, for the steps that ask for a status, a reason and a message at once. */
function orExactly(usual: fc.Arbitrary<object[]>, ...lists: object[][]) {
  return fc.oneof({ weight: 9, arbitrary: usual }, fc.constantFrom(...lists));
}

const INSTALLED = { type: 'Installed', status: 'True' };
const NO_RESOURCE_YET = { status: 'Unknown', reason: 'SeedReadError', message: 'ManagedResource.resources.gardener.cloud "acl" not found' };

const three = often(3, maybe(0, 1, 4));
const OPERATOR = {
  spec: { managementState: rarely('Managed', 'Unmanaged', 'Removed') },
  status: {
    conditions: conditionList(
      ['StaticPodsAvailable=True', 'StaticPodsDegraded=False', 'NodeInstallerProgressing=False', 'NodeControllerDegraded=False'],
      [],
      ['Degraded', 'Cert_ä_Degraded', 'RevisionControllerDegraded', 'Available', 'XAvailable', 'DegradedX', 'egraded', 'Xdegraded', 'XUpgradeable'],
    ),
    latestAvailableRevision: three,
    nodeStatuses: often<unknown>([{ currentRevision: 3 }], fc.array(fc.record({ currentRevision: three }), { maxLength: 3 })),
  },
};
const COMPONENT = fc.option(conditionList(['Synced=False'], []), { nil: undefined, freq: 2 });
const CLAIM = {
  spec: { parameters: maybe({}, { instances: 0 }, { instances: 1 }) },
  status: {
    conditions: conditionList(['Synced=True', 'Ready=True'], ['ReconcilePaused']),
    pgclusterConditions: COMPONENT,
    serverCertificateConditions: COMPONENT,
  },
};

const SHAPES: Record<string, { spec?: object; status: object }> = {
  ControllerInstallation: {
    status: {
      conditions: orExactly(
        conditionList(['Valid=True', 'Installed=True', 'Healthy=True', 'Progressing=False'], ['InstallationPending', 'ConditionInitialized'], ['Required']),
        [{ type: 'Installed', ...NO_RESOURCE_YET }],
      ),
    },
  },
  Extension: {
    spec: { deployment: maybe({ extension: {} }, { admission: {} }) },
    status: {
      conditions: orExactly(conditionList(
        ['Installed=True', 'RequiredVirtual=True', 'RequiredRuntime=True', 'ControllerInstallationsHealthy=True', 'RuntimeHealthy=True', 'AdmissionHealthy=True'],
        ['DeleteSuccessful', 'NoGardenFound', 'ConditionInitialized'],
      ), [INSTALLED], [INSTALLED, { type: 'RuntimeHealthy', ...NO_RESOURCE_YET }]),
    },
  },
  Machine: {
    status: {
      conditions: conditionList(['Paused=False', 'InstanceExists=True', 'Drainable=False'], []),
      phase: maybe('', 'Provisioning', 'Provisioning', 'Provisioned', 'Running', 'Failed', 'Deleting', 'Hibernating'),
      errorReason: maybe('CreateError'),
      errorMessage: MESSAGE,
      providerStatus: fc.record({ conditions: conditionList(['MachineCreated=True'], [], ['MachineCreation']) }, { requiredKeys: [] }),
    },
  },
  MachineSet: {
    spec: { replicas: three },
    status: {
      conditions: conditionList(['Paused=False'], []),
      replicas: three,
      readyReplicas: three,
      availableReplicas: three,
      errorReason: rarely('', 'InvalidConfiguration'),
      errorMessage: rarely('', 'It broke.'),
    },
  },
  MachineHealthCheck: {
    status: {
      conditions: conditionList(['RemediationAllowed=True'], [], ['ExternalRemediationTemplateAvailable', 'ExternalRemediationRequestAvailable']),
      currentHealthy: three,
      expectedMachines: three,
    },
  },
  ControlPlaneMachineSet: {
    spec: { state: often('Active', maybe('Inactive')), replicas: maybe(3, 5), strategy: maybe({ type: 'OnDelete' }, { type: 'OnDelete' }, { type: 'RollingUpdate' }) },
    status: { conditions: conditionList(['Available=True', 'Progressing=True', 'Degraded=False'], ['NeedsUpdateReplicas', 'UnmanagedNodes'], ['Error', 'Degraded', 'Progressing']), replicas: three },
  },
  MachineConfigPool: {
    status: {
      conditions: conditionList(
        ['Updated=True', 'Updating=False', 'RenderDegraded=False'], [], ['RenderDegraded', 'NodeDegraded', 'Degraded', 'Updated'],
        maybe('It broke.', 'Ignoring MC'),
      ),
      machineCount: three,
      updatedMachineCount: three,
    },
  },
  KubeletConfig: { status: { conditions: conditionList(['Success=True', 'Failure=False'], []) } },
  ServiceBinding: { status: { conditions: conditionList(['Ready=True'], [], ['ServiceAvailable']) } },
  KubeControllerManager: OPERATOR,
  VSHNPostgreSQL: CLAIM,
};

/** One kind for each decision list. */
export const RANDOM_KINDS = Object.keys(SHAPES);

/** Seeded objects of a kind, with statuses from healthy to nonsensical. */
export function randomObjects(kind: string, count: number): any[] {
  const { spec = {}, status } = SHAPES[kind];
  const fields = fc.record({
    metadata: fc.record({
      generation: often(2, maybe(1)),
      deletionTimestamp: often(undefined, rarely('2026-03-09T08:15:00Z')),
      annotations: rarely({}, { 'crossplane.io/paused': 'true' }, { 'crossplane.io/paused': 'True' }, { 'cluster.x-k8s.io/paused': '' }),
    }),
    spec: fc.record(spec),
    status: fc.option(fc.record({ observedGeneration: often(2, maybe(0, 1)), ...status }), { nil: undefined, freq: 30 }),
  });
  return fc.sample(fields, { seed: 7, numRuns: count, unbiased: true }).map(sample => JSON.parse(JSON.stringify(object(kind, sample))));
}
