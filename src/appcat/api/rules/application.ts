import { isIPv4 } from 'node:net';
import { PIN_IMAGE_TAG, VERSION, isOlder, parameter } from '../claim';
import { FORGEJO, KEYCLOAK, NEXTCLOUD } from '../kinds';
import { inWebhook, lateInWebhook, webhookSource } from './webhook';
import { FieldPath } from '../../../manifest/field-path';
import { at, booleanAt, listAt, mapAt, stringAt } from '../../../manifest/json';
import { Severity } from '../../../validation/finding';
import { Report, Rule } from '../../../validation/rule';
import { anyOf, quote } from '../../../validation/wording';

const FQDN = parameter('service', 'fqdn');
const HOST_NAME = /^\w[\w-]{0,62}(?:\.\w[\w-]{0,62})*[._]?$/;
const MAX_HOST_LENGTH = 255;
const KEYCLOAK_FOLDERS = ['providers', 'themes', 'lib', 'conf', 'bin'];
const LOCAL_MAIL_PROTOCOLS = ['sendmail', 'smtp+unix'];

/** As govalidator's `IsDNSName`, whose limit leaves the dots out. */
function checkHost(host: string, path: FieldPath, report: Report): void {
  if (host.replaceAll('.', '').length <= MAX_HOST_LENGTH && !isIPv4(host) && HOST_NAME.test(host)) return;
  report(path, `${quote(host)} is not a host name`, 'write one like "app.example.org", and no wildcard, scheme, port or IP address');
}

const fqdnValid: Rule = {
  id: 'appcat/fqdn-valid',
  severity: Severity.ERROR,
  summary: 'Every host of a Nextcloud or Forgejo is a DNS name.',
  source: webhookSource('nextcloud.go'),
  kinds: [NEXTCLOUD, FORGEJO],
  check: lateInWebhook(({ object }, report) => {
    listAt(object, ...FQDN).forEach((host, index) => {
      if (typeof host === 'string') checkHost(host, [...FQDN, index], report);
    });
  }),
};

const fqdnMissing: Rule = {
  id: 'appcat/fqdn-missing',
  severity: Severity.WARNING,
  summary: 'A Nextcloud or Forgejo has a host name. The schema demands one only when the claim has a service section.',
  source: 'vshn/appcat crds/vshn.appcat.vshn.io_vshnnextclouds.yaml',
  kinds: [NEXTCLOUD, FORGEJO],
  operations: ['create'],
  check({ object }, report) {
    if (at(object, ...parameter('service')) === undefined) report(FQDN, 'the claim has no host name, so nobody can reach the service', 'list at least one host');
  },
};

const collaboraFqdn: Rule = {
  id: 'appcat/collabora-fqdn',
  severity: Severity.ERROR,
  summary: 'An enabled Collabora has a host name of its own.',
  source: webhookSource('nextcloud.go'),
  kinds: [NEXTCLOUD],
  check: lateInWebhook(({ object }, report) => {
    const collabora = parameter('service', 'collabora');
    if (!booleanAt(object, ...collabora, 'enabled')) return;
    const path = [...collabora, 'fqdn'];
    const host = stringAt(object, ...path);
    if (host) {
      checkHost(host, path, report);
    } else {
      report(path, 'Collabora is enabled, and has no host name', 'give it one that is not Nextcloud\'s');
    }
  }),
};

const nextcloudNoDowngrade: Rule = {
  id: 'appcat/nextcloud-no-downgrade',
  severity: Severity.ERROR,
  summary: 'The version of a Nextcloud never goes down, unless an image tag is pinned.',
  source: webhookSource('nextcloud.go'),
  kinds: [NEXTCLOUD],
  operations: ['update'],
  check: lateInWebhook(({ object, stored }, report) => {
    const before = stringAt(stored, ...VERSION);
    const after = stringAt(object, ...VERSION);
    if (stringAt(object, ...PIN_IMAGE_TAG) || !isOlder(after, before)) return;
    report(VERSION, `Nextcloud cannot go back from ${quote(before)} to ${quote(after)}`, `keep ${quote(before)}, or restore a backup into a new claim`);
  }),
};

const forgejoMailer: Rule = {
  id: 'appcat/forgejo-mailer',
  severity: Severity.ERROR,
  summary: 'Forgejo sends mail over the network: the protocols sendmail and smtp+unix are refused.',
  source: webhookSource('forgejo.go'),
  kinds: [FORGEJO],
  check: lateInWebhook(({ object }, report) => {
    const path = parameter('service', 'forgejoSettings', 'config', 'mailer');
    for (const [key, value] of Object.entries(mapAt(object, ...path) ?? {})) {
      if (key.toUpperCase() !== 'PROTOCOL' || typeof value !== 'string' || !LOCAL_MAIL_PROTOCOLS.includes(value)) continue;
      report([...path, key], `the protocol ${quote(value)} is not allowed`, 'use "smtps" or "smtp+starttls"');
    }
  }),
};

const keycloakFiles: Rule = {
  id: 'appcat/keycloak-files',
  severity: Severity.ERROR,
  summary: 'Custom files come from a customization image, and go to a place outside Keycloak\'s own folders.',
  source: webhookSource('keycloak.go'),
  kinds: [KEYCLOAK],
  check: lateInWebhook(({ object }, report) => {
    const path = parameter('service', 'customFiles');
    const files = listAt(object, ...path);
    if (files.length > 0 && !stringAt(object, ...parameter('service', 'customizationImage', 'image'))) {
      report([...path, 0], 'custom files are copied from an image, and the claim names none', 'set service.customizationImage.image');
    }
    files.forEach((file, index) => {
      if (!stringAt(file, 'source')) report([...path, index, 'source'], 'the file has no source', 'give its path in the customization image');
      checkDestination(stringAt(file, 'destination'), [...path, index, 'destination'], report);
    });
  }),
};

function checkDestination(destination: string | undefined, path: FieldPath, report: Report): void {
  if (!destination) return report(path, 'the file has no destination', 'give a path below Keycloak\'s home, such as "data/blocklist.txt"');
  if (destination.includes('..')) return report(path, `${quote(destination)} holds ".."`, 'give a path without it');
  const folder = KEYCLOAK_FOLDERS.find(name => destination.replace(/^\//, '').startsWith(name));
  if (folder) report(path, `${quote(destination)} starts with "${folder}", which is reserved`, `give a path that does not start with ${anyOf(KEYCLOAK_FOLDERS)}`);
}

const keycloakEnvDeprecated: Rule = {
  id: 'appcat/keycloak-env-deprecated',
  severity: Severity.WARNING,
  summary: 'Keycloak takes its environment from envFrom, not from the deprecated customEnvVariablesRef.',
  source: webhookSource('keycloak.go'),
  kinds: [KEYCLOAK],
  check: inWebhook(({ object }, report) => {
    const path = parameter('service', 'customEnvVariablesRef');
    const secret = stringAt(object, ...path);
    if (secret !== undefined) report(path, 'this field is deprecated', `use envFrom with a secretRef named ${quote(secret)}`);
  }),
};

export const APPLICATION_RULES = [fqdnValid, fqdnMissing, collaboraFqdn, nextcloudNoDowngrade, forgejoMailer, keycloakFiles, keycloakEnvDeprecated];
