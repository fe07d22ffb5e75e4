import { parameter } from './claim';
import { REDIS } from './kinds';
import { stringAt } from '../../manifest/json';
import { Manifest } from '../../manifest/manifest';

export const RESTORE = parameter('restore');

/** The fields of a claim's `restore`. An unset one is empty. */
export type Restore = Readonly<Record<'claimName' | 'claimType' | 'backupName' | 'recoveryTimeStamp', string>>;

export function restoreOf(claim: Manifest | undefined): Restore {
  const field = (name: string): string => stringAt(claim, ...RESTORE, name) ?? '';
  return { claimName: field('claimName'), claimType: field('claimType'), backupName: field('backupName'), recoveryTimeStamp: field('recoveryTimeStamp') };
}

/** Whether an update asks for a restore that the claim has not asked for before. */
export function startsRestore(before: Manifest, after: Manifest): boolean {
  const [was, is] = [restoreOf(before), restoreOf(after)];
  if (!is.claimName) return false;
  // Redis names its restore jobs after the backup, so each new backup name runs them again.
  if (after.kind === REDIS.kind) return is.backupName !== '' && (is.backupName !== was.backupName || !was.claimName);
  return JSON.stringify(is) !== JSON.stringify(was);
}

/** The `claimType` that stands for a kind of claim. AppCat wants the kind of the composite behind the claim. */
export function claimTypeOf(kind: string): string {
  return `X${kind}`;
}
