import { CLOUD_NATIVE_PG, MAJOR_VERSION, PIN_IMAGE_TAG, compositionOf, databaseOf, isOlder, parameter } from '../claim';
import { KEYCLOAK, NEXTCLOUD, POSTGRESQL } from '../kinds';
import { inWebhook, webhookSource } from './webhook';
import { booleanAt, listAt, mapAt, stringAt } from '../../../manifest/json';
import { Severity } from '../../../validation/finding';
import { Rule } from '../../../validation/rule';
import { quote } from '../../../validation/wording';

const SETTINGS = parameter('service', 'pgSettings');
const FIRST_MAJOR_WITH_EXTENSION_IMAGES = 18;

const BLOCKED_SETTINGS = new Set([
  'listen_addresses', 'port', 'cluster_name', 'hot_standby', 'fsync', 'full_page_writes', 'log_destination', 'logging_collector',
  'max_replication_slots', 'max_wal_senders', 'wal_keep_segments', 'wal_level', 'wal_log_hints', 'archive_mode', 'archive_command',
]);

function majorOf(version: string): string {
  return version.split('.', 1)[0];
}

const vacuumRepack: Rule = {
  id: 'appcat/pg-vacuum-repack',
  severity: Severity.ERROR,
  summary: 'At least one of vacuumEnabled and repackEnabled is true.',
  source: webhookSource('postgresql.go'),
  needsWholeObject: true,
  kinds: [POSTGRESQL],
  check: inWebhook(({ object }, report) => {
    const service = parameter('service');
    if (booleanAt(object, ...service, 'repackEnabled') !== false || booleanAt(object, ...service, 'vacuumEnabled')) return;
    report([...service, 'repackEnabled'], 'repack and vacuum are both off, and maintenance needs one of them', 'set vacuumEnabled or repackEnabled to true');
  }),
};

const settingsStrings: Rule = {
  id: 'appcat/pg-settings-strings',
  severity: Severity.ERROR,
  summary: 'Every value in pgSettings is a string.',
  source: webhookSource('postgresql.go'),
  kinds: [POSTGRESQL],
  check: inWebhook(({ object }, report) => {
    for (const [key, value] of Object.entries(mapAt(object, ...SETTINGS) ?? {})) {
      if (typeof value === 'string' || value === null) continue;
      const hint = typeof value === 'object' ? 'write it as in postgresql.conf, in quotes' : `write ${quote(String(value))}`;
      report([...SETTINGS, key], `must be a string, got ${quote(value)}`, hint);
    }
  }),
};

const settingsBlocked: Rule = {
  id: 'appcat/pg-settings-blocked',
  severity: Severity.ERROR,
  summary: 'pgSettings leaves out the settings that the operator manages, such as wal_level and port.',
  source: webhookSource('postgresql.go'),
  kinds: [POSTGRESQL],
  check: inWebhook(({ object }, report) => {
    for (const key in mapAt(object, ...SETTINGS)) {
      if (BLOCKED_SETTINGS.has(key)) report([...SETTINGS, key], `${quote(key)} is managed by the operator, and cannot be set`, 'remove this setting');
    }
  }),
};

const retentionInteger: Rule = {
  id: 'appcat/pg-retention-integer',
  severity: Severity.ERROR,
  summary: 'The backup retention of a PostgreSQL is a number: the webhook cannot read a claim in which it is a string.',
  source: webhookSource('postgresql.go'),
  kinds: [POSTGRESQL, KEYCLOAK, NEXTCLOUD],
  check: inWebhook(({ object }, report) => {
    const path = [...databaseOf(object), 'backup', 'retention'];
    const retention = stringAt(object, ...path);
    if (retention !== undefined) report(path, `must be an integer, got the string ${quote(retention)}`, 'write the number without quotes');
  }),
};

const pinMajor: Rule = {
  id: 'appcat/pg-pin-major',
  severity: Severity.ERROR,
  summary: 'A pinned image tag belongs to the claim\'s major version.',
  source: webhookSource('postgresql.go'),
  kinds: [POSTGRESQL],
  check: inWebhook(({ object }, report) => {
    const tag = stringAt(object, ...PIN_IMAGE_TAG);
    const major = stringAt(object, ...MAJOR_VERSION);
    if (!tag || !major || majorOf(tag) === major) return;
    report(PIN_IMAGE_TAG, `the tag ${quote(tag)} is not of the major version ${quote(major)}`, `pin a tag such as ${quote(`${major}.1`)}, or set service.majorVersion to match`);
  }),
};

const extensionImage: Rule = {
  id: 'appcat/pg-extension-image',
  severity: Severity.ERROR,
  summary: 'An extension has an image only on CloudNativePG, from PostgreSQL 18 on.',
  source: webhookSource('postgresql.go'),
  kinds: [POSTGRESQL],
  check: inWebhook(({ object, operation, unchanged }, report) => {
    const path = parameter('service', 'extensions');
    // Once a claim exists, Crossplane has written its composition into it. Only an export shows which one.
    const mayLoadImages = compositionOf(object) === CLOUD_NATIVE_PG || (!compositionOf(object) && (operation === 'update' || unchanged));
    const major = stringAt(object, ...MAJOR_VERSION);
    listAt(object, ...path).forEach((extension, index) => {
      for (const field of ['image', 'imagePullPolicy']) {
        if (!stringAt(extension, field)) continue;
        if (!mayLoadImages) {
          report([...path, index, field], 'only CloudNativePG loads an extension from an image', `remove the field, or on a new claim set spec.compositionRef.name to "${CLOUD_NATIVE_PG}"`);
        }
        if (Number(major) < FIRST_MAJOR_WITH_EXTENSION_IMAGES) {
          report([...path, index, field], `an extension image needs PostgreSQL 18 or later, and the version is ${quote(major)}`, 'remove the field, or use the version "18"');
        }
      }
    });
  }),
};

const compositionFixed: Rule = {
  id: 'appcat/pg-composition-fixed',
  severity: Severity.ERROR,
  summary: 'The composition of a PostgreSQL, which chooses its backend, is neither changed nor removed.',
  source: webhookSource('postgresql.go'),
  kinds: [POSTGRESQL],
  operations: ['update'],
  check: inWebhook(({ object, stored }, report) => {
    const before = compositionOf(stored);
    const after = compositionOf(object);
    if (!before || before === after) return;
    const change = after ? `changed to ${quote(after)}` : 'removed';
    report(['spec', 'compositionRef'], `the composition is fixed, and cannot be ${change}`, `keep the name ${quote(before)}, or move the data to a new claim`);
  }),
};

const majorFixed: Rule = {
  id: 'appcat/pg-major-fixed',
  severity: Severity.ERROR,
  summary: 'On StackGres, majorVersion is that of the running server.',
  source: webhookSource('postgresql.go'),
  kinds: [POSTGRESQL],
  operations: ['update'],
  check: inWebhook(({ object, stored }, report) => {
    const running = majorOf(stringAt(stored, 'status', 'currentVersion') ?? '');
    const major = stringAt(object, ...MAJOR_VERSION);
    if (!running || !major || running === major || compositionOf(object) === CLOUD_NATIVE_PG) return;
    report(MAJOR_VERSION, `the server runs ${quote(running)}, and StackGres cannot change it to ${quote(major)}`, `keep ${quote(running)}, or move the data to a new claim`);
  }),
};

const noDowngrade: Rule = {
  id: 'appcat/pg-no-downgrade',
  severity: Severity.ERROR,
  summary: 'On CloudNativePG, majorVersion is not below the running version, minor part included.',
  source: webhookSource('postgresql.go'),
  kinds: [POSTGRESQL],
  operations: ['update'],
  check: inWebhook(({ object, stored }, report) => {
    const running = stringAt(stored, 'status', 'currentVersion') ?? '';
    const major = stringAt(object, ...MAJOR_VERSION);
    if (compositionOf(object) !== CLOUD_NATIVE_PG || !isOlder(major, running)) return;
    const hint = majorOf(running) === major
      ? 'a pinned tag was recorded as the running version, so only an update to a later major version passes; ask the operators of AppCat to reset it'
      : `keep ${quote(majorOf(running))}, or move the data to a new claim`;
    report(MAJOR_VERSION, `the server runs ${quote(running)}, and AppCat refuses ${quote(major)} as a downgrade`, hint);
  }),
};

export const POSTGRESQL_RULES = [
  vacuumRepack, settingsStrings, settingsBlocked, retentionInteger, pinMajor, extensionImage, compositionFixed, majorFixed, noDowngrade,
];
