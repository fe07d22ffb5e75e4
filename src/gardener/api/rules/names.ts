import { SOURCES, registrationRefusal } from './verdict';
import { at, stringAt } from '../../../manifest/json';
import { isDnsLabel } from '../../../manifest/syntax';
import { Severity } from '../../../validation/finding';
import { Rule, Subject } from '../../../validation/rule';
import { quote } from '../../../validation/wording';
import { CONTROLLER_INSTALLATION, CONTROLLER_REGISTRATION, EXTENSION, KINDS } from '../kinds';
import { registrationOf, resourcesOf } from '../registration';
import { NAME_LIMITS } from '../vocabulary';

const NAME = ['metadata', 'name'];

const nameDnsLabel: Rule = {
  id: 'gardener/name-dns-label',
  severity: Severity.ERROR,
  summary: 'The name of a deployment, registration or installation is a DNS label.',
  source: SOURCES.registration,
  kinds: KINDS,
  check: registrationRefusal(({ identity: { name }, kind, object }, report) => {
    const prefix = kind !== EXTENSION && stringAt(object, 'metadata', 'generateName');
    // A prefix may end in a dash, since five characters follow it.
    if (prefix && !isDnsLabel(prefix.replace(/.-$/, 'a'))) {
      report(['metadata', 'generateName'], `${quote(prefix)} cannot start a DNS label`, 'use at most 63 lower-case letters, digits and "-", starting with a letter or digit');
    }
    if (name === '' || isDnsLabel(name) || (kind === EXTENSION && !registrationOf(object))) return;
    report(NAME, `${quote(name)} is not a DNS label`, 'use at most 63 lower-case letters, digits and "-", with a letter or digit at each end');
  }),
};

const nameTooLong: Rule = {
  id: 'gardener/name-too-long',
  severity: Severity.WARNING,
  summary: 'A name is short enough for the namespace that Gardener makes from it.',
  source: SOURCES.gardenlet,
  kinds: [CONTROLLER_REGISTRATION, CONTROLLER_INSTALLATION, EXTENSION],
  check(subject, report) {
    const { name } = subject.identity;
    if (name.length <= NAME_LIMITS.runtime) return;
    const [limit, namespace] = namespaceFor(subject) ?? [Infinity];
    if (name.length > limit) {
      report(NAME, `the name has ${name.length} characters, so the namespace ${namespace} would pass 63 and cannot be created`, `use at most ${limit}`);
    }
  },
};

/** The tightest limit on an object's name, and the namespace that sets it. */
function namespaceFor({ kind, object }: Subject): [number, string] | undefined {
  if (kind === CONTROLLER_INSTALLATION) {
    // On a self-hosted shoot the namespace is named after the registration.
    return at(object, 'spec', 'shootRef') ? undefined : [NAME_LIMITS.installation, 'extension-<name>'];
  }
  if (!registrationOf(object)) {
    return at(object, 'spec', 'deployment', 'admission', 'virtualCluster') ? [NAME_LIMITS.installation, 'extension-<name>'] : undefined;
  }
  const inRuntimeCluster = kind === EXTENSION && (at(object, 'spec', 'deployment', 'extension', 'runtimeClusterValues') !== undefined
    || resourcesOf(object).some(({ inGarden }) => inGarden));
  return inRuntimeCluster ? [NAME_LIMITS.runtime, 'runtime-extension-<name>'] : [NAME_LIMITS.registration, 'extension-<name>-<5 characters>'];
}

export const NAME_RULES = [nameDnsLabel, nameTooLong];
