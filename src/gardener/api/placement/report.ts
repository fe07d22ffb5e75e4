import { ObjectIdentity } from '../../../manifest/manifest';
import { Notice } from '../../../validation/notice';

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
   * Every reason why Gardener cannot bring the seed's installations up to date.
   *
   * @default - the seed is not known to be blocked
   */
  readonly blocked?: string;

  /** Every registration, and every name that an installation refers to, sorted by name. */
  readonly extensions: ExtensionPlacement[];
}

/** An object that lacks an extension, or a seed that gets one twice. */
export interface PlacementProblem {
  /** The Shoot, Seed, Garden, BackupBucket or BackupEntry. */
  readonly object: ObjectIdentity;

  /** The field that names the type. It is empty for a problem with what is installed on a seed. */
  readonly path: string;

  /** The kind and type, such as `Network/cilium`. */
  readonly resource: string;

  /** What is wrong, and what follows from it. */
  readonly message: string;
}

/** Which extension lands on which seed. */
export interface PlacementReport {
  /** The seeds, sorted by name. */
  readonly seeds: SeedPlacement[];

  /** What is wrong, apart from blocked seeds. Missing extensions are found only if the input is complete. */
  readonly problems: PlacementProblem[];

  /** Advice that fails nothing. */
  readonly notices: Notice[];
}
