import { customTypeOf } from './deployment';
import { SOURCES, registrationRefusal } from './verdict';
import { GARDENER } from '../../../manifest/cluster';
import { at, jsonEqual, listAt, stringAt } from '../../../manifest/json';
import { Severity } from '../../../validation/finding';
import { BY_IDENTITY, identityKey } from '../../../validation/inventory';
import { checkSelector } from '../../../validation/label-checks';
import { Rule } from '../../../validation/rule';
import { didYouMean, quote } from '../../../validation/wording';
import { CONTROLLER_DEPLOYMENT, CONTROLLER_INSTALLATION, CONTROLLER_REGISTRATION, EXTENSION } from '../kinds';
import { isDeleting, registrationOf } from '../registration';
import { SINCE } from '../releases';
import { POLICIES } from '../vocabulary';

const source = SOURCES.registration;
const kinds = [CONTROLLER_REGISTRATION, EXTENSION];
const REFS = ['spec', 'deployment', 'deploymentRefs'];

const policy: Rule = {
  id: 'gardener/reg-policy',
  severity: Severity.ERROR,
  summary: 'The policy is OnDemand, Always or AlwaysExceptNoShoots.',
  source,
  kinds: [EXTENSION],
  check: registrationRefusal(({ object }, report) => {
    const registration = registrationOf(object);
    if (registration && !POLICIES.includes(registration.policy)) {
      report([...registration.deploymentPath, 'policy'], `${quote(registration.policy)} is no policy`, didYouMean(registration.policy, POLICIES));
    }
  }),
};

const selectorPrimary: Rule = {
  id: 'gardener/reg-selector-primary',
  severity: Severity.ERROR,
  summary: 'A registration with a seed selector has no primary resource.',
  source,
  kinds,
  check: registrationRefusal(({ object }, report) => {
    const registration = registrationOf(object);
    const primary = registration?.selector && registration.resources.find(resource => resource.primary);
    if (primary) {
      report([...registration.deploymentPath, 'seedSelector'], `a seed selector is not allowed, because ${quote(primary.pair)} is primary`,
        'remove the selector, or set primary to false on every resource and let another registration be their primary');
    }
  }),
};

const selectorSyntax: Rule = {
  id: 'gardener/reg-selector-syntax',
  severity: Severity.ERROR,
  summary: 'The seed selector is a legal label selector.',
  source,
  kinds,
  check: registrationRefusal(({ object, cluster }, report) => {
    const registration = registrationOf(object);
    if (!registration?.selector) return;
    checkSelector(registration.selector, [...registration.deploymentPath, 'seedSelector'], (path, message, hint) => {
      if (path.at(-2) === 'values' && typeof path.at(-1) === 'number' && !cluster.has(GARDENER, SINCE.selectorValuesChecked)) {
        report(path, `${message} (it is stored, and then blocks every seed that wants the extension)`, hint, { severity: Severity.WARNING });
      } else {
        report(path, message, hint);
      }
    });
  }),
};

const refs: Rule = {
  id: 'gardener/reg-refs',
  severity: Severity.ERROR,
  summary: 'A registration refers to at most one deployment, by name.',
  source,
  kinds: [CONTROLLER_REGISTRATION],
  check({ object }, report) {
    const references = listAt(object, ...REFS);
    if (references.length > 1) report(REFS, `at most one deployment is allowed, got ${references.length}`, 'use a registration for each deployment');
    references.forEach((reference, index) => {
      if (!at(reference, 'name')) report([...REFS, index, 'name'], 'the reference has no name', 'name a ControllerDeployment');
    });
  },
};

const frozenInDeletion: Rule = {
  id: 'gardener/frozen-in-deletion',
  severity: Severity.ERROR,
  summary: 'The spec of a registration or installation that is being deleted does not change.',
  source,
  kinds: [CONTROLLER_REGISTRATION, CONTROLLER_INSTALLATION],
  operations: ['update'],
  check({ object, stored }, report) {
    if (isDeleting(stored) && !jsonEqual(object.spec ?? {}, stored?.spec ?? {})) {
      report(['spec'], 'the object is being deleted, so its spec cannot change', 'wait until it is gone, and create it again');
    }
  },
};

const deploymentExists: Rule = {
  id: 'gardener/reg-deployment-exists',
  severity: Severity.WARNING,
  summary: 'A new deployment is applied before the registration that refers to it.',
  source: 'gardener/gardener plugin/pkg/global/resourcereferencemanager/admission.go',
  kinds: [CONTROLLER_REGISTRATION],
  check(subject, report, inventory) {
    const path = [...REFS, 0, 'name'];
    const name = stringAt(subject.object, ...path);
    if (!name || subject.unchanged || name === stringAt(subject.stored, ...path)) return;
    const [deployment] = inventory.peers(subject, BY_IDENTITY, identityKey(CONTROLLER_DEPLOYMENT, name, undefined));
    if (deployment && deployment.position > subject.position && !deployment.stored && !deployment.unchanged) {
      report(path, `the ControllerDeployment ${quote(name)} comes later, and the registration is refused until it exists`, 'put the deployment first');
    }
  },
};

const neverPlaced: Rule = {
  id: 'gardener/never-placed',
  severity: Severity.WARNING,
  summary: 'A registration with the policy OnDemand lists a resource that could be demanded.',
  source: SOURCES.placement,
  kinds,
  check({ object }, report) {
    const registration = registrationOf(object);
    if (registration?.policy === 'OnDemand' && registration.resources.length === 0) {
      report([...registration.deploymentPath, 'policy'], 'the policy is OnDemand and no resource is listed, so no seed ever gets the extension', 'use the policy Always, or list its resources');
    }
  },
};

const notDeployable: Rule = {
  id: 'gardener/not-deployable',
  severity: Severity.WARNING,
  summary: 'A registration has a Helm deployment, since gardenlet installs nothing else.',
  source: SOURCES.gardenlet,
  kinds: [CONTROLLER_REGISTRATION, CONTROLLER_DEPLOYMENT],
  check({ object, kind }, report) {
    const otherwise = 'or suppress this rule if a controller of your own installs it';
    if (kind === CONTROLLER_DEPLOYMENT) {
      const type = customTypeOf(object);
      if (type) report(['type'], `gardenlet does not install a deployment of the custom type ${quote(type)}`, `use a Helm chart, ${otherwise}`);
    } else if (listAt(object, ...REFS).length === 0) {
      report(['spec', 'deployment'], 'no deployment is referenced, so gardenlet installs nothing, and a seed that needs it never reports ExtensionsReady', `name one in deploymentRefs, ${otherwise}`);
    }
  },
};

export const REGISTRATION_RULES = [policy, selectorPrimary, selectorSyntax, refs, frozenInDeletion, deploymentExists, neverPlaced, notDeployable];
