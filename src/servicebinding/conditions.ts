/** The condition types of a ServiceBinding. */
export class ConditionType {
  /** The other two are both True. */
  public static readonly READY: string = 'Ready';

  /** The service exists, and names its Secret. */
  public static readonly SERVICE_AVAILABLE: string = 'ServiceAvailable';

  /** The Secret is projected into the workload. The reference runtime writes it; the specification does not ask for it. */
  public static readonly WORKLOAD_PROJECTED: string = 'WorkloadProjected';

  private constructor() {}
}

/** The reasons that the reference runtime gives for the conditions of a ServiceBinding. */
export class ConditionReason {
  /** The condition has not been checked yet. */
  public static readonly INITIALIZING: string = 'Initializing';

  /** Ready: the binding is complete. */
  public static readonly SERVICE_BOUND: string = 'ServiceBound';

  /** ServiceAvailable: the service's Secret is known. */
  public static readonly RESOLVED_BINDING_SECRET: string = 'ResolvedBindingSecret';

  /** ServiceAvailable: the service does not exist yet. */
  public static readonly SERVICE_NOT_FOUND: string = 'ServiceNotFound';

  /** ServiceAvailable: the service has no `status.binding` yet. */
  public static readonly SERVICE_MISSING_BINDING: string = 'ServiceMissingBinding';

  /** ServiceAvailable: the controller may not read the service. */
  public static readonly SERVICE_FORBIDDEN: string = 'ServiceForbidden';

  /** WorkloadProjected: the projection is in place. */
  public static readonly WORKLOAD_PROJECTED: string = 'WorkloadProjected';

  /** WorkloadProjected: the workload does not exist yet. */
  public static readonly WORKLOAD_NOT_FOUND: string = 'WorkloadNotFound';

  /** WorkloadProjected: the controller may not read or update the workload. */
  public static readonly WORKLOAD_FORBIDDEN: string = 'WorkloadForbidden';

  private constructor() {}
}
