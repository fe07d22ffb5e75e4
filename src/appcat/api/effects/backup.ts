import { onUpdate } from './adapters';
import { FieldPath } from '../../../manifest/field-path';
import { booleanAt, numberAt, stringAt } from '../../../manifest/json';
import { Manifest } from '../../../manifest/manifest';
import { Effect } from '../../../validation/effect';
import { quote } from '../../../validation/wording';
import { CLOUD_NATIVE_PG, NESTED_POSTGRESQL, SERVICES, compositionOf, parameter } from '../claim';
import { KEYCLOAK, MINIO, NEXTCLOUD, POSTGRESQL, REDIS } from '../kinds';
import { restoreOf, startsRestore } from '../restore';

/** AppCat takes no backups of a MinIO. */
const BACKED_UP = SERVICES.filter(kind => kind !== MINIO);
const OWN_BACKUP = parameter('backup');
const NESTED_BACKUP = [...NESTED_POSTGRESQL, 'backup'];
const DEFAULT_DAYS = 6;

/** The `backup` sections that decide whether and where backups are taken. A Keycloak has no data beside its database. */
function backupSections({ kind }: Manifest): FieldPath[] {
  if (kind === KEYCLOAK.kind) return [NESTED_BACKUP];
  return kind === NEXTCLOUD.kind ? [OWN_BACKUP, NESTED_BACKUP] : [OWN_BACKUP];
}

/** How many backups a claim keeps, by the name of the count. */
function retentionOf(claim: Manifest): Record<string, number> {
  const count = (...path: FieldPath): number => numberAt(claim, ...path) ?? 0;
  if (claim.kind === POSTGRESQL.kind) return { retention: count(...OWN_BACKUP, 'retention') || DEFAULT_DAYS };

  const keepDaily = count(...OWN_BACKUP, 'retention', 'keepDaily') || DEFAULT_DAYS;
  const database = { 'the database\'s retention': count(...NESTED_BACKUP, 'retention') || keepDaily };
  if (claim.kind === KEYCLOAK.kind) return database;
  const others = ['keepLast', 'keepHourly', 'keepWeekly', 'keepMonthly', 'keepYearly'].map(name => [name, count(...OWN_BACKUP, 'retention', name)]);
  return { keepDaily, ...Object.fromEntries(others), ...claim.kind === NEXTCLOUD.kind && database };
}

const backupsStopped: Effect = {
  id: 'appcat/backups-stopped',
  destructive: false,
  summary: 'A service whose backups are switched off gets no new ones.',
  kinds: BACKED_UP,
  actions: ['update'],
  describe: onUpdate((before, after) => {
    const isStopped = (section: FieldPath): boolean => booleanAt(before, ...section, 'enabled') !== false && booleanAt(after, ...section, 'enabled') === false;
    return backupSections(after).some(isStopped) && 'no further backups are taken, and AppCat deletes its backup bucket once the daily retention has passed';
  }),
};

const backupsMoved: Effect = {
  id: 'appcat/backups-moved',
  destructive: false,
  summary: 'Backups that go to another bucket start anew there.',
  kinds: BACKED_UP,
  actions: ['update'],
  describe: onUpdate((before, after) => {
    const bucketOf = (claim: Manifest, section: FieldPath): string | undefined => stringAt(claim, ...section, 'unmanagedBucket', 'bucket');
    return backupSections(after).some(section => bucketOf(before, section) !== bucketOf(after, section))
      && 'backups start anew in another bucket; the earlier ones are not copied, and AppCat gives up a bucket that it managed';
  }),
};

const retentionShortened: Effect = {
  id: 'appcat/retention-shortened',
  destructive: true,
  summary: 'A shorter retention deletes the backups beyond it. CloudNativePG keeps six days whatever the claim says.',
  kinds: BACKED_UP,
  actions: ['update'],
  describe: onUpdate((before, after) => {
    if (compositionOf(after) === CLOUD_NATIVE_PG) return false;
    const [was, is] = [before, after].map(retentionOf);
    const cuts = Object.keys(is).filter(name => is[name] < was[name]).map(name => `${name} goes from ${was[name]} to ${is[name]}`);
    return cuts.length > 0 && `${cuts.join(' and ')}, so older backups are deleted`;
  }),
};

const restoreOverwrites: Effect = {
  id: 'appcat/restore-overwrites',
  destructive: true,
  summary: 'A restore into a Redis that exists replaces its data.',
  kinds: [REDIS],
  actions: ['update'],
  describe: onUpdate((before, after) => {
    const { claimName, backupName } = restoreOf(after);
    return startsRestore(before, after) && `Redis stops, its data is erased, and the backup ${quote(backupName)} of ${quote(claimName)} takes its place`;
  }),
};

const restoreTooLate: Effect = {
  id: 'appcat/restore-too-late',
  destructive: false,
  summary: 'A restore into a PostgreSQL or Keycloak that exists brings no data back.',
  kinds: [POSTGRESQL, KEYCLOAK],
  actions: ['update'],
  describe: onUpdate((before, after) => startsRestore(before, after)
    && `the database keeps its data, and AppCat may stop updating the service while it waits for ${quote(restoreOf(after).claimName)}`),
};

export const BACKUP_EFFECTS = [backupsStopped, backupsMoved, retentionShortened, restoreOverwrites, restoreTooLate];
