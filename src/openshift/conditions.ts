/** The condition types that all four operators write. Each adds its own, which end in a `ConditionSuffix`. */
export class ConditionType {
  /** At least one node runs the static pod. */
  public static readonly STATIC_PODS_AVAILABLE: string = 'StaticPodsAvailable';

  /** A static pod is failing. This also happens briefly in a normal rollout. */
  public static readonly STATIC_PODS_DEGRADED: string = 'StaticPodsDegraded';

  /** A revision is being rolled out to the nodes. */
  public static readonly NODE_INSTALLER_PROGRESSING: string = 'NodeInstallerProgressing';

  /** A revision could not be installed on a node. */
  public static readonly NODE_INSTALLER_DEGRADED: string = 'NodeInstallerDegraded';

  /** A control plane node is not ready. */
  public static readonly NODE_CONTROLLER_DEGRADED: string = 'NodeControllerDegraded';

  /** False while `unsupportedConfigOverrides` is set, which blocks upgrades. */
  public static readonly UNSUPPORTED_CONFIG_OVERRIDES_UPGRADEABLE: string = 'UnsupportedConfigOverridesUpgradeable';

  private constructor() {}
}

/** The endings that give a condition type its meaning. */
export class ConditionSuffix {
  /** False means an outage. */
  public static readonly AVAILABLE: string = 'Available';

  /** True means that a controller is failing. */
  public static readonly DEGRADED: string = 'Degraded';

  /** True means that a change is being rolled out. */
  public static readonly PROGRESSING: string = 'Progressing';

  /** False blocks cluster upgrades, but is not ill health. */
  public static readonly UPGRADEABLE: string = 'Upgradeable';

  private constructor() {}
}

/** The reasons that all four operators give. Many of their conditions have none. */
export class ConditionReason {
  /** NodeInstallerProgressing: the rollout has finished. */
  public static readonly ALL_NODES_AT_LATEST_REVISION: string = 'AllNodesAtLatestRevision';

  /** StaticPodsAvailable: no node runs a revision yet. */
  public static readonly ZERO_NODES_ACTIVE: string = 'ZeroNodesActive';

  /** UnsupportedConfigOverridesUpgradeable: overrides are set. */
  public static readonly UNSUPPORTED_CONFIG_OVERRIDES_SET: string = 'UnsupportedConfigOverridesSet';

  private constructor() {}
}
