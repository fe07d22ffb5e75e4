import { KEYCLOAK, NEXTCLOUD, POSTGRESQL } from './api/kinds';
import { claimTypeOf } from './api/restore';
import type { Claim } from './claim';
import { PointInTimeRestoreOptions } from './options';
import { Kind } from '../manifest/kind';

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
