import { isExport } from '../../../manifest/cluster-fields';
import { at, booleanAt, mapAt, stringAt } from '../../../manifest/json';
import { Kind } from '../../../manifest/kind';
import { formatIdentity } from '../../../manifest/manifest';
import { Severity } from '../../../validation/finding';
import { Report, Rule, Subject } from '../../../validation/rule';
import { quote } from '../../../validation/wording';
import {
  CLOUD_NATIVE_PG, MAJOR_VERSION, NESTED_MAJOR_VERSION, STACKGRES, VERSION, compositionOf, databaseOf, functionSource, isOlder, parameter,
} from '../claim';
import { KEYCLOAK, NEXTCLOUD, POSTGRESQL, REDIS } from '../kinds';
import { RESTORE, claimTypeOf, restoreOf, startsRestore } from '../restore';

/** The kinds that implement `restore`. */
const RESTORABLE = [POSTGRESQL, KEYCLOAK, REDIS];
const CLAIM_NAME = [...RESTORE, 'claimName'];
const BACKUP_NAME = [...RESTORE, 'backupName'];

/** The job `<claim>-<5 characters>-<backup>-prepare-job` must have fewer than 63 characters: the function that would shorten it panics. */
const MAX_REDIS_NAMES_LENGTH = 43;

const restoreIncomplete: Rule = {
  id: 'appcat/restore-incomplete',
  severity: Severity.WARNING,
  summary: 'A restore names its source claim, and on Redis and StackGres a backup too.',
  source: functionSource('vshnredis/restore.go'),
  kinds: RESTORABLE,
  check({ kind, identity, object }, report) {
    const restore = restoreOf(object);
    const { claimName, claimType, backupName } = restore;
    // Keycloak waits for its source as soon as the section is there, however empty.
    if (kind === KEYCLOAK ? !mapAt(object, ...RESTORE) : Object.values(restore).every(value => value === '')) return;

    if (!claimName) report(CLAIM_NAME, 'the restore names no claim, so nothing is restored', 'name the claim that the backup was taken of');
    if (kind === REDIS) {
      if (!backupName) report(BACKUP_NAME, 'the restore names no backup, so AppCat stops working on the claim', 'take an id from "kubectl get vshnredisbackups"');
      const excess = identity.name.length + backupName.length - MAX_REDIS_NAMES_LENGTH;
      if (excess > 0) report(BACKUP_NAME, 'the names of the claim and the backup are too long for AppCat\'s restore jobs', `shorten the claim's name by ${excess}`);
    }
    if (kind !== POSTGRESQL) return;
    if (!backupName && compositionOf(object) === STACKGRES) {
      report(BACKUP_NAME, 'StackGres restores only from a named backup, so the server starts empty', 'take a name from "kubectl get vshnpostgresbackups"');
    }
    if (claimType && (!/^x/i.test(claimType) || sourceKindOf(claimType) === POSTGRESQL)) {
      const hint = `use ${claimTypeOf(KEYCLOAK.kind)} or ${claimTypeOf(NEXTCLOUD.kind)}, or remove the field if the source is a PostgreSQL`;
      report([...RESTORE, 'claimType'], `${quote(claimType)} is not the composite of a service that holds a PostgreSQL, so the backups are not found`, hint);
    }
  },
};

const restoreSource: Rule = {
  id: 'appcat/restore-source',
  severity: Severity.WARNING,
  summary: 'The source of a restore is another claim with backups that AppCat manages, on the same backend and at a version that fits.',
  source: functionSource('vshnpostgrescnpg/restore.go'),
  kinds: RESTORABLE,
  check(subject, report, inventory) {
    const { kind, identity, object, written, stored, unchanged } = subject;
    const { claimName, claimType } = restoreOf(object);
    // A claim that has been restored no longer depends on its source.
    const isPending = stored ? startsRestore(stored, object) : !unchanged && !isExport(written);
    const sourceKind = kind === POSTGRESQL && claimType ? sourceKindOf(claimType) : kind;
    const source = isPending && claimName && sourceKind && inventory.find(subject, sourceKind, claimName, identity.namespace);
    if (!source) return;
    if (source !== subject) {
      checkBackups(source, report);
      checkFit(subject, source, report);
    } else if (kind !== REDIS) {
      report(CLAIM_NAME, 'a claim cannot be restored from itself', 'restore into a new claim with another name');
    }
  },
};

function sourceKindOf(claimType: string): Kind | undefined {
  return [POSTGRESQL, KEYCLOAK, NEXTCLOUD]
    .find(({ kind, plural }) => [kind, plural].some(name => claimTypeOf(name).toLowerCase() === claimType.toLowerCase()));
}

function checkBackups({ object, identity }: Subject, report: Report): void {
  const backup = [...databaseOf(object), 'backup'];
  if (booleanAt(object, ...backup, 'enabled') === false) {
    report(CLAIM_NAME, `${formatIdentity(identity)} takes no backups`, 'enable them there, and wait for the first');
  } else if (at(object, ...backup, 'unmanagedBucket')) {
    report(CLAIM_NAME, `${formatIdentity(identity)} keeps its backups in an unmanaged bucket, where a restore does not look`, 'remove the restore, and copy the data in yourself');
  }
}

function checkFit({ kind, object }: Subject, source: Subject, report: Report): void {
  const name = formatIdentity(source.identity);
  const backends = [object, source.object].map(compositionOf);
  if (backends.includes(STACKGRES) && backends.includes(CLOUD_NATIVE_PG)) {
    report(CLAIM_NAME, `${name} runs on the other backend, and neither reads the other's backups`, 'use the same backend, or move the data with pg_dump');
  }

  const [majorPath, sourceMajorPath] = [kind, source.kind].map(of => of === POSTGRESQL ? MAJOR_VERSION : NESTED_MAJOR_VERSION);
  const [major, sourceMajor] = [stringAt(object, ...majorPath), stringAt(source.object, ...sourceMajorPath)];
  if (major && sourceMajor && major !== sourceMajor) {
    const otherwise = isOlder(major, sourceMajor) ? ', or suppress this rule to go back to a backup from before an upgrade' : ', and upgrade afterwards';
    report(majorPath, `${name} runs PostgreSQL ${quote(sourceMajor)}, whose backups do not restore into ${quote(major)}`, `use ${quote(sourceMajor)}${otherwise}`);
  }

  const [version, sourceVersion] = [object, source.object].map(claim => stringAt(claim, ...VERSION));
  if (isOlder(version, sourceVersion)) report(VERSION, `${name} runs ${quote(sourceVersion)}, whose data ${quote(version)} may not read`, `use ${quote(sourceVersion)}`);

  const hostPath = parameter('service', 'fqdn');
  const host = stringAt(object, ...hostPath);
  if (host && host === stringAt(source.object, ...hostPath)) report(hostPath, `${name} still answers at ${quote(host)}`, 'use another host until the source is deleted');
}

const restoreOnExisting: Rule = {
  id: 'appcat/restore-on-existing',
  severity: Severity.WARNING,
  summary: 'A PostgreSQL or Keycloak is restored only as it is created.',
  source: functionSource('vshnpostgrescnpg/restore.go'),
  kinds: [POSTGRESQL, KEYCLOAK],
  operations: ['update'],
  check({ object, stored }, report) {
    if (stored && startsRestore(stored, object)) report(RESTORE, 'the claim exists, and PostgreSQL reads a backup only at its first start', 'restore into a new claim');
  },
};

export const RESTORE_RULES = [restoreIncomplete, restoreSource, restoreOnExisting];
