/** Whether an extension ends up on a seed. */
export enum Installed {
  /** Its policy or a demand in the input puts it there. On a blocked seed: it is there already. */
  YES = 'yes',

  /** Nothing can put it there. */
  NO = 'no',

  /** It depends on shoots and backups that the input may lack. */
  DEPENDS = 'depends',

  /** The input cannot tell, as for a self-hosted seed, or a registration or seed that it only names. */
  UNKNOWN = 'unknown',
}

/** One extension on one seed. */
export interface ExtensionPlacement {
  /** The name of the ControllerRegistration or operator Extension. */
  readonly name: string;

  /** Whether it ends up on the seed. */
  readonly installed: Installed;

  /** The reason, for people to read. */
  readonly why: string;
}

/** What Gardener installs on one seed. */
export interface SeedPlacement {
  /** The seed's name. */
  readonly name: string;

  /**
   * Why Gardener cannot bring the seed's installations up to date.
   *
   * @default - the seed is not known to be blocked
   */
  readonly blocked?: string;

  /** Every registration, and every name that an installation refers to, sorted by name. */
  readonly extensions: ExtensionPlacement[];
}

/** Which extension lands on which seed. */
export interface PlacementReport {
  /** The seeds, sorted by name. */
  readonly seeds: SeedPlacement[];
}
