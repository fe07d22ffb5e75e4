// What the webhooks admit, and the composition functions then ignore or fail on.
import { isExport } from '../../../manifest/cluster-fields';
import { at, booleanAt, stringAt } from '../../../manifest/json';
import { Severity } from '../../../validation/finding';
import { Rule } from '../../../validation/rule';
import { quote } from '../../../validation/wording';
import { EXISTING_POSTGRESQL, NESTED_POSTGRESQL, SERVICES, STACKGRES, USE_POSTGRESQL, compositionOf, functionSource, parameter } from '../claim';
import { FORGEJO, KEYCLOAK, KINDS, MINIO, NEXTCLOUD, POSTGRESQL } from '../kinds';
import { unreadValuesOf } from '../unread-fields';

const fieldUnread: Rule = {
  id: 'appcat/field-unread',
  severity: Severity.WARNING,
  summary: 'A claim sets no field that AppCat ignores for its kind, or for its PostgreSQL backend.',
  source: functionSource(),
  kinds: KINDS,
  check({ object }, report) {
    for (const { path, ignoredBy, instead, hint = 'remove it' } of unreadValuesOf(object)) report(path, `${ignoredBy} ignores this: ${instead}`, hint);
  },
};

const alertingSecretMissing: Rule = {
  id: 'appcat/alerting-secret-missing',
  severity: Severity.WARNING,
  summary: 'An AlertmanagerConfig comes with the name of its Secret, or AppCat stops working on the claim.',
  source: functionSource('common/alerting.go'),
  kinds: SERVICES.filter(kind => kind !== FORGEJO),
  check({ object }, report) {
    const monitoring = parameter('monitoring');
    const path = [...monitoring, 'alertmanagerConfigSecretRef'];
    const hasConfig = stringAt(object, ...monitoring, 'alertmanagerConfigRef') || at(object, ...monitoring, 'alertmanagerConfigTemplate');
    if (hasConfig && !stringAt(object, ...path)) {
      report(path, 'the AlertmanagerConfig has no Secret, so AppCat neither creates nor updates the service', 'name a Secret beside the claim, even if the config reads none');
    }
  },
};

const backupKeysApart: Rule = {
  id: 'appcat/backup-keys-apart',
  severity: Severity.WARNING,
  summary: 'The two keys of an unmanaged backup bucket are in one Secret: AppCat copies only that of the access key to the instances.',
  source: functionSource('common/backup/backup.go'),
  kinds: SERVICES.filter(kind => kind !== KEYCLOAK && kind !== MINIO),
  check({ kind, object }, report) {
    // CloudNativePG reads each key where it is.
    if (kind === POSTGRESQL && compositionOf(object) !== STACKGRES) return;
    const bucket = parameter('backup', 'unmanagedBucket');
    const [copied, other] = ['accessKey', 'secretKey'].map(key => stringAt(object, ...bucket, key, 'name'));
    if (!copied || !other || copied === other) return;
    report([...bucket, 'secretKey', 'name'], `AppCat copies only the Secret ${quote(copied)} to the instances, so every backup fails`, `put both keys in ${quote(copied)}`);
  },
};

const keycloakAdminHost: Rule = {
  id: 'appcat/keycloak-admin-host',
  severity: Severity.WARNING,
  summary: 'A Keycloak whose admin console has a host name has a public host name too.',
  source: functionSource('vshnkeycloak/ingress.go'),
  kinds: [KEYCLOAK],
  check({ object }, report) {
    const path = parameter('service', 'adminConsole', 'fqdn');
    if (!stringAt(object, ...path) || stringAt(object, ...parameter('service', 'fqdn'))) return;
    report(path, 'without service.fqdn, AppCat creates no ingress for the admin console and gives Keycloak an empty host name', 'set service.fqdn too');
  },
};

const nextcloudDatabase: Rule = {
  id: 'appcat/nextcloud-database',
  severity: Severity.WARNING,
  summary: 'A Nextcloud configures only the database that it uses: SQLite, an existing PostgreSQL or one of its own.',
  source: functionSource('vshnnextcloud/deploy.go'),
  kinds: [NEXTCLOUD],
  check({ object, written }, report) {
    const usesSqlite = booleanAt(object, ...USE_POSTGRESQL) === false;
    const existing = stringAt(object, ...EXISTING_POSTGRESQL);
    const used = usesSqlite ? 'SQLite' : `the PostgreSQL of the Secret ${quote(existing)}`;
    if (usesSqlite && existing) report(EXISTING_POSTGRESQL, 'Nextcloud uses SQLite, and ignores this Secret', 'remove it, or set useExternalPostgreSQL to true');
    // Every export has this section, from the schema's defaults.
    if ((usesSqlite || existing) && !isExport(written) && at(written, ...NESTED_POSTGRESQL)) {
      report(NESTED_POSTGRESQL, `Nextcloud uses ${used}, and ignores these parameters`, 'remove them');
    }
  },
};

export const COMPOSITION_RULES = [fieldUnread, alertingSecretMissing, backupKeysApart, keycloakAdminHost, nextcloudDatabase];
