/** The condition types of a claim and of its component lists. They are Crossplane's. */
export class ConditionType {
  /** The service can be used. It stays True through a later error in `Synced`. */
  public static readonly READY: string = 'Ready';

  /** The last reconciliation succeeded. On a claim it covers only the hand-over to its composite. */
  public static readonly SYNCED: string = 'Synced';

  private constructor() {}
}

/** The reasons that Crossplane gives for the conditions of a claim and its components. */
export class ConditionReason {
  /** Ready: the service can be used. */
  public static readonly AVAILABLE: string = 'Available';

  /** Ready: the claim's composite is not ready, for whatever cause. */
  public static readonly WAITING: string = 'Waiting';

  /** Ready: it is being created. */
  public static readonly CREATING: string = 'Creating';

  /** Ready: it is being deleted. */
  public static readonly DELETING: string = 'Deleting';

  /** Ready: it should be usable, and is not. */
  public static readonly UNAVAILABLE: string = 'Unavailable';

  /** Synced: the last reconciliation succeeded. */
  public static readonly RECONCILE_SUCCESS: string = 'ReconcileSuccess';

  /** Synced: the last reconciliation failed. */
  public static readonly RECONCILE_ERROR: string = 'ReconcileError';

  /** Synced: the annotation `crossplane.io/paused` is set. */
  public static readonly RECONCILE_PAUSED: string = 'ReconcilePaused';

  private constructor() {}
}
