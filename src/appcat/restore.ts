import { KEYCLOAK, NEXTCLOUD, POSTGRESQL } from './api/kinds';
import { claimTypeOf } from './api/restore';
import type { Claim } from './claim';
import { Kind } from '../manifest/kind';

/** The backup that a new claim starts from. It needs `source` or `claimName`. */
export interface RestoreOptions {
  /**
   * The claim that the backup was taken of, if it is in this app. It must be in the same namespace.
   *
   * @default - `claimName` names it
   */
  readonly source?: Claim;

  /**
   * The name of the claim that the backup was taken of, in the same namespace.
   *
   * @default - the name of `source`
   */
  readonly claimName?: string;

  /**
   * The backup's name. Redis and StackGres need it. CloudNativePG never reads it, and picks the backup itself.
   *
   * @default - none
   */
  readonly backupName?: string;
}

/** The backup that a new claim starts from, for a service whose data is in PostgreSQL. */
export interface PointInTimeRestoreOptions extends RestoreOptions {
  /**
   * `XVSHNKeycloak` or `XVSHNNextcloud`, to restore the database of such a service into a PostgreSQL. A Keycloak never reads it.
   *
   * @default - follows from `source`; with `claimName`, the source is of this claim's kind
   */
  readonly claimType?: string;

  /**
   * The moment to recover to, such as `2026-03-01T12:00:00Z`. On StackGres it must be later than the backup.
   *
   * @default - the latest state
   */
  readonly recoveryTimeStamp?: string;
}

/**
 * The `restore` section of a claim.
 *
 * @param kind the kind that is restored: PostgreSQL for the database inside `owner`
 */
export function restoreParameters(owner: Claim, kind: Kind, options: PointInTimeRestoreOptions | undefined): Omit<PointInTimeRestoreOptions, 'source'> | undefined {
  if (!options) return undefined;
  const { source, ...fields } = options;
  const refuse = (problem: string): never => {
    throw new Error(`${owner.node.path}: ${problem}`);
  };
  if (!source) return fields;

  // The manifest holds only the source's name, so no rule could see these mistakes.
  if (fields.claimName !== undefined) refuse('restore.source and restore.claimName both name the source; give only one');
  if (source.namespace && owner.namespace && source.namespace !== owner.namespace) {
    refuse(`the source ${source.node.path} is in the namespace "${source.namespace}", but AppCat restores only within "${owner.namespace}"; create the new claim beside its source`);
  }
  const sourceKind = source.apiObject.kind;
  const isNested = kind === POSTGRESQL && (sourceKind === KEYCLOAK.kind || sourceKind === NEXTCLOUD.kind);
  if (sourceKind !== kind.kind && !isNested) refuse(`a ${kind.kind} cannot be restored from the ${sourceKind} ${source.node.path}; pass a ${kind.kind}`);
  return { ...fields, claimName: source.name, claimType: fields.claimType ?? (isNested ? claimTypeOf(sourceKind) : undefined) };
}
