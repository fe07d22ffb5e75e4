import { DELETION_PROTECTION, GUARANTEED_INSTANCES, INSTANCES, MAX_NAME_LENGTH, PIN_IMAGE_TAG, SERVICES, databaseOf, parameter } from '../claim';
import { KEYCLOAK, KINDS, MARIADB, NEXTCLOUD, POSTGRESQL } from '../kinds';
import { DISABLE_RELEASE, inWebhook, lateInWebhook, webhookSource } from './webhook';
import { booleanAt, mapAt, numberAt, stringAt } from '../../../manifest/json';
import { Severity } from '../../../validation/finding';
import { Rule } from '../../../validation/rule';
import { quote } from '../../../validation/wording';

/** What the API server appends to `generateName`. */
const GENERATED_SUFFIX_LENGTH = 5;

const nameLength: Rule = {
  id: 'appcat/name-length',
  severity: Severity.ERROR,
  summary: 'A claim\'s name has at most 27 characters for Keycloak, Nextcloud and Forgejo, 30 for PostgreSQL and MariaDB, and 37 for Redis and MinIO.',
  source: webhookSource('default_handler.go'),
  kinds: SERVICES,
  check: inWebhook(({ identity: { kind, name }, operation, object }, report) => {
    if (operation === 'update' && kind !== POSTGRESQL.kind) return;
    const limit = MAX_NAME_LENGTH[kind];
    const length = name.length || (stringAt(object, 'metadata', 'generateName') ?? '').length + GENERATED_SUFFIX_LENGTH;
    if (length <= limit) return;
    report(['metadata', name ? 'name' : 'generateName'], `a ${kind} name has at most ${limit} characters, and this one has ${length}`, `shorten it by ${length - limit}`);
  }),
};

const guaranteedInstances: Rule = {
  id: 'appcat/guaranteed-instances',
  severity: Severity.ERROR,
  summary: 'The guaranteed service level does not run on a single instance.',
  source: webhookSource('default_handler.go'),
  kinds: SERVICES,
  check: inWebhook(({ identity: { kind }, object }, report) => {
    if (stringAt(object, ...parameter('service', 'serviceLevel')) !== 'guaranteed' || numberAt(object, ...INSTANCES) !== 1) return;
    const enough = GUARANTEED_INSTANCES[kind];
    const hint = enough ? `set instances to ${enough}, or use the level "besteffort"` : `a ${kind} cannot run more, so use the level "besteffort"`;
    report(INSTANCES, 'the service level "guaranteed" needs more than 1 instance', hint);
  }),
};

const deletionProtection: Rule = {
  id: 'appcat/deletion-protection',
  severity: Severity.ERROR,
  summary: 'A claim is deleted only after an earlier apply has lifted its deletion protection.',
  source: webhookSource('claim_deletionprotection.go'),
  kinds: KINDS,
  operations: ['delete'],
  check({ object }, report) {
    if (!booleanAt(object, ...DELETION_PROTECTION)) return;
    const mixedUp = booleanAt(object, ...parameter('backup', 'deletionProtection')) === false ? ' (backup.deletionProtection is another field)' : '';
    report(DELETION_PROTECTION, `the claim is protected, so the cluster refuses to delete it${mixedUp}`, 'apply it with this field false first, and remove it afterwards');
  },
};

const manualVersioning: Rule = {
  id: 'appcat/manual-versioning',
  severity: Severity.WARNING,
  summary: 'A service other than PostgreSQL pins no image tag and takes AppCat\'s releases, or it misses security fixes.',
  source: webhookSource('default_handler.go'),
  kinds: SERVICES.filter(kind => kind !== POSTGRESQL),
  check: inWebhook(({ object }, report) => {
    const tag = stringAt(object, ...PIN_IMAGE_TAG);
    const hint = 'remove the field, or suppress this rule if you update the service yourself';
    if (tag) report(PIN_IMAGE_TAG, `the image stays at ${quote(tag)}, and maintenance no longer patches it`, hint);
    if (booleanAt(object, ...DISABLE_RELEASE)) report(DISABLE_RELEASE, 'the service no longer gets AppCat\'s fixes', hint);
  }),
};

const encryptionFixed: Rule = {
  id: 'appcat/encryption-fixed',
  severity: Severity.ERROR,
  summary: 'Disk encryption of a PostgreSQL, on its own or inside Keycloak or Nextcloud, is chosen at creation.',
  source: webhookSource('postgresql.go'),
  kinds: [POSTGRESQL, KEYCLOAK, NEXTCLOUD],
  operations: ['update'],
  check: lateInWebhook(({ kind, object, stored }, report) => {
    const database = databaseOf(object);
    if (kind !== POSTGRESQL && !(mapAt(stored, ...database) && mapAt(object, ...database))) return;
    const path = [...database, 'encryption', 'enabled'];
    const was = booleanAt(stored, ...path) ?? false;
    if (was === (booleanAt(object, ...path) ?? false)) return;
    report(path, `encryption cannot be switched ${was ? 'off' : 'on'} after creation`, `keep it ${was}, or restore a backup into a new claim`);
  }),
};

const mariadbTlsFixed: Rule = {
  id: 'appcat/mariadb-tls-fixed',
  severity: Severity.ERROR,
  summary: 'TLS is not switched on or off on a MariaDB with more than one instance.',
  source: webhookSource('mariadb.go'),
  kinds: [MARIADB],
  operations: ['update'],
  check: lateInWebhook(({ object, stored }, report) => {
    const path = parameter('tls', 'enabled');
    const instances = numberAt(object, ...INSTANCES) ?? 0;
    const was = booleanAt(stored, ...path) ?? false;
    if (instances <= 1 || was === (booleanAt(object, ...path) ?? false)) return;
    report(path, `TLS cannot be switched ${was ? 'off' : 'on'} with ${instances} instances`, 'switch it with instances set to 1, and scale up in a later apply');
  }),
};

export const SERVICE_RULES = [nameLength, guaranteedInstances, deletionProtection, manualVersioning, encryptionFixed, mariadbTlsFixed];
