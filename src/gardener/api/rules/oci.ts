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
import { Flaw, flawsOf, parseReference } from '../oci-reference';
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

/** The reference that Gardener pulls. Beside a digest, it ignores the tag. Undefined if another rule refuses the fields. */
function urlOf(oci: Json): string | undefined {
  const [ref, repository, tag, digest] = ['ref', 'repository', 'tag', 'digest'].map(field => stringAt(oci, field));
  if (formOf(oci) !== 'repository') return ref || undefined;
  if (digest !== undefined) return digest.startsWith('sha256:') ? `${repository}@${digest}` : undefined;
  return tag ? `${repository}:${tag}` : undefined;
}

/** The field that a part of the reference comes from. A tag may also stand in `repository`, and a digest in `tag`. */
function fieldOf(part: Flaw['part'], oci: Json): string {
  if (formOf(oci) === 'ref') return 'ref';
  const pin = stringAt(oci, 'digest') === undefined ? 'tag' : 'digest';
  return part === 'repository' || (part === 'tag' && pin === 'digest') ? 'repository' : pin;
}

const unpullable: Rule = {
  id: 'gardener/oci-unpullable',
  severity: Severity.WARNING,
  summary: 'An OCI reference names a registry, a lower-case path and a well-formed tag or digest.',
  source: SOURCES.pull,
  kinds,
  check({ object }, report) {
    for (const { path, value } of repositoriesOf(object)) {
      const url = urlOf(value);
      if (url === undefined) continue;
      const flaws = flawsOf(parseReference(url));
      for (const { part, problem, hint } of formOf(value) === 'ref' ? flaws.slice(0, 1) : flaws) {
        const field = fieldOf(part, value);
        report([...path, field], `the chart cannot be pulled with ${quote(at(value, field))}: ${problem}`, hint);
      }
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
