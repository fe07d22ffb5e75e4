/** The condition types of a ControllerInstallation and an Extension. */
export class ConditionType {
  /** ControllerInstallation: its chart can be fetched and rendered. */
  public static readonly VALID: string = 'Valid';

  /** ControllerInstallation and Extension: its objects have been applied. */
  public static readonly INSTALLED: string = 'Installed';

  /** ControllerInstallation: the applied objects are healthy. */
  public static readonly HEALTHY: string = 'Healthy';

  /** ControllerInstallation: a rollout is under way. False is the good status. */
  public static readonly PROGRESSING: string = 'Progressing';

  /** ControllerInstallation: the seed has objects that need the extension. It says nothing about health. */
  public static readonly REQUIRED: string = 'Required';

  /** Extension: the runtime cluster needs it. It says nothing about health. */
  public static readonly REQUIRED_RUNTIME: string = 'RequiredRuntime';

  /** Extension: a seed needs it. It says nothing about health. */
  public static readonly REQUIRED_VIRTUAL: string = 'RequiredVirtual';

  /** Extension: its installations on the seeds are healthy. */
  public static readonly CONTROLLER_INSTALLATIONS_HEALTHY: string = 'ControllerInstallationsHealthy';

  /** Extension: its components in the runtime cluster are healthy. */
  public static readonly RUNTIME_HEALTHY: string = 'RuntimeHealthy';

  /** Extension: its admission components are healthy. */
  public static readonly ADMISSION_HEALTHY: string = 'AdmissionHealthy';

  private constructor() {}
}

/** The reasons that Gardener gives for the conditions of a ControllerInstallation and an Extension. */
export class ConditionReason {
  /** The condition exists, but has not been checked yet. */
  public static readonly CONDITION_INITIALIZED: string = 'ConditionInitialized';

  /** The check itself failed. */
  public static readonly CONDITION_CHECK_ERROR: string = 'ConditionCheckError';

  /** Valid: the chart renders. */
  public static readonly REGISTRATION_VALID: string = 'RegistrationValid';

  /** Valid: the ControllerRegistration does not exist. */
  public static readonly REGISTRATION_NOT_FOUND: string = 'RegistrationNotFound';

  /** Valid: the ControllerRegistration could not be read. */
  public static readonly REGISTRATION_READ_ERROR: string = 'RegistrationReadError';

  /** Valid: the Seed does not exist. */
  public static readonly SEED_NOT_FOUND: string = 'SeedNotFound';

  /** The seed could not be read, so the status is Unknown. */
  public static readonly SEED_READ_ERROR: string = 'SeedReadError';

  /** Valid: the deployment's chart settings cannot be decoded. */
  public static readonly CHART_INFORMATION_INVALID: string = 'ChartInformationInvalid';

  /** Valid: the chart's values could not be put together. */
  public static readonly RENDERING_HELM_VALUES_FAILED: string = 'RenderingHelmValuesFailed';

  /** Valid: the chart could not be pulled from its registry. */
  public static readonly OCI_CHART_CANNOT_BE_PULLED: string = 'OCIChartCannotBePulled';

  /** Valid: the chart's templates fail. */
  public static readonly CHART_CANNOT_BE_RENDERED: string = 'ChartCannotBeRendered';

  /** Installed: the objects have been applied. */
  public static readonly INSTALLATION_SUCCESSFUL: string = 'InstallationSuccessful';

  /** Installed: the objects have not been applied yet. An apply that keeps failing stays here. */
  public static readonly INSTALLATION_PENDING: string = 'InstallationPending';

  /** Installed: the installation could not be started. */
  public static readonly INSTALLATION_FAILED: string = 'InstallationFailed';

  /** Installed: the objects are being removed. */
  public static readonly DELETION_PENDING: string = 'DeletionPending';

  /** Installed: the objects could not be removed. */
  public static readonly DELETION_FAILED: string = 'DeletionFailed';

  /** Installed: the objects have been removed. */
  public static readonly DELETION_SUCCESSFUL: string = 'DeletionSuccessful';

  /** Healthy: the applied objects are healthy. */
  public static readonly CONTROLLER_HEALTHY: string = 'ControllerHealthy';

  /** Healthy: some applied object is not. */
  public static readonly CONTROLLER_NOT_HEALTHY: string = 'ControllerNotHealthy';

  /** Progressing: the rollout has finished. */
  public static readonly CONTROLLER_ROLLED_OUT: string = 'ControllerRolledOut';

  /** Progressing: the rollout is under way. */
  public static readonly CONTROLLER_NOT_ROLLED_OUT: string = 'ControllerNotRolledOut';

  /** Required: the seed has objects of the extension's kinds and types. */
  public static readonly EXTENSION_OBJECTS_EXIST: string = 'ExtensionObjectsExist';

  /** Required: the seed has none. */
  public static readonly NO_EXTENSION_OBJECTS: string = 'NoExtensionObjects';

  /** Installed, on an Extension: it has been reconciled. */
  public static readonly RECONCILE_SUCCESSFUL: string = 'ReconcileSuccessful';

  /** Installed, on an Extension: reconciling failed, or the Garden is not ready yet. */
  public static readonly RECONCILE_FAILED: string = 'ReconcileFailed';

  /** Installed, on an Extension: there is no Garden yet. */
  public static readonly NO_GARDEN_FOUND: string = 'NoGardenFound';

  /** Installed, on an Extension: it was removed along with the Garden. */
  public static readonly DELETE_SUCCESSFUL: string = 'DeleteSuccessful';

  private constructor() {}
}

/** The values in a Gardener condition's `codes`. */
export class ErrorCode {
  /** The cloud provider does not accept the credentials. */
  public static readonly INFRA_UNAUTHENTICATED: string = 'ERR_INFRA_UNAUTHENTICATED';

  /** The credentials lack a permission. */
  public static readonly INFRA_UNAUTHORIZED: string = 'ERR_INFRA_UNAUTHORIZED';

  /** A quota at the cloud provider is used up. */
  public static readonly INFRA_QUOTA_EXCEEDED: string = 'ERR_INFRA_QUOTA_EXCEEDED';

  /** The cloud provider is throttling requests. */
  public static readonly INFRA_RATE_LIMITS_EXCEEDED: string = 'ERR_INFRA_RATE_LIMITS_EXCEEDED';

  /** Other objects at the cloud provider are in the way. */
  public static readonly INFRA_DEPENDENCIES: string = 'ERR_INFRA_DEPENDENCIES';

  /** Other objects at the cloud provider are in the way, and Gardener will try again. */
  public static readonly RETRYABLE_INFRA_DEPENDENCIES: string = 'ERR_RETRYABLE_INFRA_DEPENDENCIES';

  /** The cloud provider has run out of capacity. */
  public static readonly INFRA_RESOURCES_DEPLETED: string = 'ERR_INFRA_RESOURCES_DEPLETED';

  /** Objects in the cluster are stuck in deletion. */
  public static readonly CLEANUP_CLUSTER_RESOURCES: string = 'ERR_CLEANUP_CLUSTER_RESOURCES';

  /** The configuration is wrong. */
  public static readonly CONFIGURATION_PROBLEM: string = 'ERR_CONFIGURATION_PROBLEM';

  /** The configuration is wrong, and Gardener will try again. */
  public static readonly RETRYABLE_CONFIGURATION_PROBLEM: string = 'ERR_RETRYABLE_CONFIGURATION_PROBLEM';

  /** A webhook in the cluster is set up in a way that can block it. */
  public static readonly PROBLEMATIC_WEBHOOK: string = 'ERR_PROBLEMATIC_WEBHOOK';

  private constructor() {}
}
