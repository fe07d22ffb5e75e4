/** The condition types of the Machine API. */
export class ConditionType {
  /** A Machine's provider status: the older name of `MachineCreated`. */
  public static readonly MACHINE_CREATION: string = 'MachineCreation';

  /** A Machine's provider status: the instance has been created. */
  public static readonly MACHINE_CREATED: string = 'MachineCreated';

  /** Machine: the cloud provider has the instance. */
  public static readonly INSTANCE_EXISTS: string = 'InstanceExists';

  /** Machine: its node has been drained for deletion. */
  public static readonly DRAINED: string = 'Drained';

  /** Machine: no pre-drain hook is declared. */
  public static readonly DRAINABLE: string = 'Drainable';

  /** Machine: no pre-terminate hook is declared. */
  public static readonly TERMINABLE: string = 'Terminable';

  /** Machine and MachineSet: Cluster API has taken over. False is normal. */
  public static readonly PAUSED: string = 'Paused';

  /** MachineHealthCheck: few enough machines are unhealthy for it to replace them. */
  public static readonly REMEDIATION_ALLOWED: string = 'RemediationAllowed';

  /** MachineHealthCheck: its remediation template exists. */
  public static readonly EXTERNAL_REMEDIATION_TEMPLATE_AVAILABLE: string = 'ExternalRemediationTemplateAvailable';

  /** MachineHealthCheck: it could create a remediation request. */
  public static readonly EXTERNAL_REMEDIATION_REQUEST_AVAILABLE: string = 'ExternalRemediationRequestAvailable';

  /** ControlPlaneMachineSet: every control plane machine is ready. */
  public static readonly AVAILABLE: string = 'Available';

  /** ControlPlaneMachineSet: its operator cannot go on. */
  public static readonly DEGRADED: string = 'Degraded';

  /** ControlPlaneMachineSet: machines are being replaced, or need to be. */
  public static readonly PROGRESSING: string = 'Progressing';

  /** ControlPlaneMachineSet: its operator keeps running into errors. */
  public static readonly ERROR: string = 'Error';

  private constructor() {}
}

/** The reasons that the Machine API gives for its conditions. */
export class ConditionReason {
  /** MachineCreated: the instance was created. vSphere gives this reason on failure too, so read the status. */
  public static readonly MACHINE_CREATION_SUCCEEDED: string = 'MachineCreationSucceeded';

  /** MachineCreated: the instance could not be created. */
  public static readonly MACHINE_CREATION_FAILED: string = 'MachineCreationFailed';

  /** InstanceExists: the cloud provider could not be asked. */
  public static readonly ERROR_CHECKING_PROVIDER: string = 'ErrorCheckingProvider';

  /** InstanceExists: the instance existed, and is gone. */
  public static readonly INSTANCE_MISSING: string = 'InstanceMissing';

  /** InstanceExists: the instance has not been created yet. */
  public static readonly INSTANCE_NOT_CREATED: string = 'InstanceNotCreated';

  /** RemediationAllowed: more machines are unhealthy than `maxUnhealthy` permits. */
  public static readonly TOO_MANY_UNHEALTHY: string = 'TooManyUnhealthy';

  /** ExternalRemediationTemplateAvailable: the template does not exist. */
  public static readonly EXTERNAL_REMEDIATION_TEMPLATE_NOT_FOUND: string = 'ExternalRemediationTemplateNotFound';

  /** ExternalRemediationRequestAvailable: the request could not be created. */
  public static readonly EXTERNAL_REMEDIATION_REQUEST_CREATION_FAILED: string = 'ExternalRemediationRequestCreationFailed';

  /** Drainable and Terminable: a lifecycle hook is declared. */
  public static readonly HOOK_PRESENT: string = 'HookPresent';

  /** Drained: draining failed, and will be retried. */
  public static readonly DRAIN_ERROR: string = 'DrainError';

  /** ControlPlaneMachineSet: nothing is wrong. */
  public static readonly AS_EXPECTED: string = 'AsExpected';

  /** Available: every machine is ready. */
  public static readonly ALL_REPLICAS_AVAILABLE: string = 'AllReplicasAvailable';

  /** Available: a machine is missing or not ready. */
  public static readonly UNAVAILABLE_REPLICAS: string = 'UnavailableReplicas';

  /** Progressing: every machine matches the template. */
  public static readonly ALL_REPLICAS_UPDATED: string = 'AllReplicasUpdated';

  /** Progressing: some machine does not match the template. */
  public static readonly NEEDS_UPDATE_REPLICAS: string = 'NeedsUpdateReplicas';

  /** Progressing: the rollout has stopped, because the set is degraded. */
  public static readonly OPERATOR_DEGRADED: string = 'OperatorDegraded';

  /** Degraded: a replacement machine has failed. */
  public static readonly FAILED_REPLACEMENT: string = 'FailedReplacement';

  private constructor() {}
}

/** How serious the Machine API takes a False condition to be. Harmless ones carry `Warning` too, so it never decides health. */
export class ConditionSeverity {
  /** The condition is an error. */
  public static readonly ERROR: string = 'Error';

  /** The condition is a warning. */
  public static readonly WARNING: string = 'Warning';

  /** The condition only informs. */
  public static readonly INFO: string = 'Info';

  /** No severity, as on every condition that is not False. It is not written, so it reads back as absent. */
  public static readonly NONE: string = '';

  private constructor() {}
}
