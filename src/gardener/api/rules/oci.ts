import { SOURCES, refusal } from './verdict';
import { Json, at, stringAt } from '../../../manifest/json';
import { SECRET } from '../../../manifest/kind';
import { labelsOf } from '../../../manifest/manifest';
import { dataKeys } from '../../../manifest/secret';
import { Severity } from '../../../validation/finding';
import { Rule } from '../../../validation/rule';
import { quote } from '../../../validation/wording';
import { repositoriesOf } from '../chart-fields';
import { CONTROLLER_DEPLOYMENT, EXTENSION } from '../kinds';
import { GARDEN_NAMESPACE, ROLES, ROLE_LABEL } from '../vocabulary';

const kinds = [CONTROLLER_DEPLOYMENT, EXTENSION];

/** Which fields name the chart. If `ref` is present, even as an empty string, Gardener validates the ref form only. */
function formOf(oci: Json): 'none' | 'ref' | 'repository' {
  const ref = stringAt(oci, 'ref');
  if (!ref && !stringAt(oci, 'repository')) return 'none';
  return ref === undefined ? 'repository' : 'ref';
}

const source: Rule = {
  id: 'gardener/oci-source',
  severity: Severity.ERROR,
  summary: 'An OCI repository has a ref or a repository.',
  source: SOURCES.deployment,
  kinds,
  check: refusal(({ object }, report) => {
    for (const { path, value } of repositoriesOf(object)) {
      if (formOf(value) === 'none') report(path, 'neither ref nor repository is set', 'set ref, such as "registry.example.org/charts/name:1.0.0"');
    }
  }),
};

const refExclusive: Rule = {
  id: 'gardener/oci-ref-exclusive',
  severity: Severity.ERROR,
  summary: 'An OCI ref stands alone, without repository, tag or digest.',
  source: SOURCES.deployment,
  kinds,
  check: refusal(({ object }, report) => {
    for (const { path, value } of repositoriesOf(object)) {
      if (formOf(value) !== 'ref') continue;
      for (const field of ['repository', 'tag', 'digest']) {
        const other = stringAt(value, field);
        if (other) report([...path, field], `${quote(other)} cannot be combined with ref`, 'put the whole reference in ref, or remove ref');
      }
    }
  }),
};

const version: Rule = {
  id: 'gardener/oci-version',
  severity: Severity.ERROR,
  summary: 'An OCI repository comes with a tag or a digest.',
  source: SOURCES.deployment,
  kinds,
  check: refusal(({ object }, report) => {
    for (const { path, value } of repositoriesOf(object)) {
      if (formOf(value) === 'repository' && !at(value, 'tag') && !at(value, 'digest')) {
        report(path, `the repository ${quote(stringAt(value, 'repository'))} has neither tag nor digest`, 'set one; a digest cannot be moved to other content');
      }
    }
  }),
};

const digestPrefix: Rule = {
  id: 'gardener/oci-digest-prefix',
  severity: Severity.ERROR,
  summary: 'An OCI digest starts with "sha256:".',
  source: SOURCES.deployment,
  kinds,
  check: refusal(({ object }, report) => {
    for (const { path, value } of repositoriesOf(object)) {
      const digest = stringAt(value, 'digest');
      if (formOf(value) === 'repository' && digest !== undefined && !digest.startsWith('sha256:')) {
        report([...path, 'digest'], `${quote(digest)} does not start with "sha256:"`, digest ? 'add the prefix' : 'remove the field');
      }
    }
  }),
};

/** What is wrong, and the fix. */
type Flaw = readonly [string, string];

function repositoryFlaw(repository: string): Flaw | undefined {
  const [host, ...segments] = repository.replace(/^oci:\/\//, '').split('/');
  if (host.endsWith(':') && segments[0] === '') return [`the scheme ${quote(host)} is not understood`, 'remove it, or use "oci://"'];
  if (segments.length === 0 || !/[.:]/.test(host)) return ['it names no registry host', 'start with one, such as "registry.example.org/"'];
  const path = segments.join('/');
  return /^[a-z0-9_./-]+$/.test(path) ? undefined : [`${quote(path)} is no repository path`, 'use lower-case letters, digits, "_", ".", "-" and "/"'];
}

function tagFlaw(tag: string): Flaw | undefined {
  if (/^[A-Za-z0-9_.-]{1,128}$/.test(tag)) return undefined;
  return [`${quote(tag)} is no OCI tag`, tag.includes('+') ? 'Helm pushes a "+" in a version as "_"' : 'use at most 128 letters, digits, "_", "." and "-"'];
}

function digestFlaw(digest: string): Flaw | undefined {
  return /^sha256:[0-9a-f]{64}$/.test(digest) ? undefined : [`${quote(digest)} is no digest`, 'use "sha256:" and 64 lower-case hex digits'];
}

function referenceFlaw(ref: string): Flaw | undefined {
  const [name, ...digests] = ref.split('@');
  const colon = name.lastIndexOf(':');
  const tagged = colon > name.lastIndexOf('/');
  const flaw = repositoryFlaw(tagged ? name.slice(0, colon) : name);
  if (flaw) return flaw;
  if (digests.length > 0) return digestFlaw(digests.join('@')) ?? (tagged ? tagFlaw(name.slice(colon + 1)) : undefined);
  return tagged ? tagFlaw(name.slice(colon + 1)) : ['it has neither tag nor digest', 'add ":<version>" or "@sha256:<digest>"'];
}

const unpullable: Rule = {
  id: 'gardener/oci-unpullable',
  severity: Severity.WARNING,
  summary: 'An OCI reference names a registry, a lower-case path and a well-formed tag or digest.',
  source: SOURCES.pull,
  kinds,
  check({ object }, report) {
    for (const { path, value } of repositoriesOf(object)) {
      const check = (field: string, flawOf: (text: string) => Flaw | undefined): void => {
        const text = stringAt(value, field);
        const flaw = text && flawOf(text);
        if (flaw) report([...path, field], `the chart cannot be pulled with ${quote(text)}: ${flaw[0]}`, flaw[1]);
      };
      const form = formOf(value);
      if (form === 'ref') check('ref', referenceFlaw);
      if (form !== 'repository') continue;
      check('repository', repositoryFlaw);
      // Beside a digest, the tag is ignored.
      const digest = stringAt(value, 'digest');
      if (digest === undefined) check('tag', tagFlaw);
      if (digest?.startsWith('sha256:')) check('digest', digestFlaw);
    }
  },
};

const SECRET_FIELDS = [
  { field: 'pullSecretRef', key: '.dockerconfigjson', role: ROLES.pullSecret },
  { field: 'caBundleSecretRef', key: 'bundle.crt', role: ROLES.caBundle },
];

const secretUnusable: Rule = {
  id: 'gardener/oci-secret-unusable',
  severity: Severity.WARNING,
  summary: 'A pull Secret or CA Secret has the key and the role label that Gardener looks for.',
  source: SOURCES.pull,
  kinds,
  check(subject, report, inventory) {
    for (const { path, value, use } of repositoriesOf(subject.object)) {
      for (const { field, key, role } of SECRET_FIELDS) {
        const name = stringAt(value, field, 'name');
        const secret = name && inventory.find(subject, SECRET, name, GARDEN_NAMESPACE)?.object;
        if (!secret) continue;
        const namePath = [...path, field, 'name'];
        if (!dataKeys(secret).includes(key)) report(namePath, `the Secret ${quote(name)} has no key ${quote(key)}, so the chart cannot be pulled`, 'add the key');
        // The operator pulls admission charts itself, and reads the Secret where it lies.
        if (use === 'seed' && labelsOf(secret)[ROLE_LABEL] !== role) {
          report(namePath, `the Secret ${quote(name)} lacks its role label, so no seed can read it`, `label it ${ROLE_LABEL}=${role}`);
        }
      }
    }
  },
};

export const OCI_RULES = [source, refExclusive, version, digestPrefix, unpullable, secretUnusable];
