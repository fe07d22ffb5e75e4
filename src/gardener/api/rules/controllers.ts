// Rules about the controller that a registration and its deployment install together.
import { resourcePath } from './resources';
import { SOURCES } from './verdict';
import { isExport } from '../../../manifest/cluster-fields';
import { Json, jsonEqual } from '../../../manifest/json';
import { Manifest, annotationOf } from '../../../manifest/manifest';
import { selectorTerms } from '../../../manifest/selector';
import { Severity } from '../../../validation/finding';
import { Index, Inventory } from '../../../validation/inventory';
import { Rule, Subject } from '../../../validation/rule';
import { didYouMean, quote } from '../../../validation/wording';
import { valuesOf } from '../chart-fields';
import { chartNameOf } from '../chart-name';
import { CONTROLLER_DEPLOYMENT, CONTROLLER_REGISTRATION, EXTENSION } from '../kinds';
import { surelySelects } from '../placement/exclusion';
import { cloudsOf, hasMtuCustomizer } from '../pod-security';
import { Registration, registrationOf, resourcesOf } from '../registration';
import { POD_SECURITY_ANNOTATION, SEED } from '../vocabulary';

const kinds = [CONTROLLER_REGISTRATION, EXTENSION];

const STAGED_HINT = 'to run two versions, use a StagedInstall: a primary registration with an empty chart, and one for each stage on seeds of its own';

/** The object that has a registration's chart, if it is in the input. */
function chartHolderOf(subject: Subject, inventory: Inventory): Manifest | undefined {
  const name = registrationOf(subject.object)?.deploymentName;
  if (name === undefined) return undefined;
  return subject.kind === EXTENSION ? subject.object : inventory.find(subject, CONTROLLER_DEPLOYMENT, name)?.object;
}

const BY_PAIR: Index = { kinds, keys: ({ object }) => registrationOf(object)?.resources.map(({ pair }) => pair) ?? [] };

/** Another registration of a kind and type with the same chart, in any version. */
interface Twin {
  readonly other: Subject;
  /** The index of the shared entry in the checked registration. */
  readonly index: number;
}

/** A cache for one run. Many registrations may share a type, and each is compared with all that come before it. */
function chartNames(): Map<Subject, string | undefined> {
  return new Map();
}

function* earlierTwinsOf(subject: Subject, inventory: Inventory): Generator<Twin> {
  const names = inventory.once(chartNames);
  const chartOf = (registered: Subject): string | undefined => {
    if (!names.has(registered)) {
      const holder = registrationOf(registered.object)?.deleting ? undefined : chartHolderOf(registered, inventory);
      names.set(registered, holder && chartNameOf(holder));
    }
    return names.get(registered);
  };
  for (const [index, { pair }] of resourcesOf(subject.object).entries()) {
    for (const other of inventory.peers(subject, BY_PAIR, pair)) {
      if (other.position >= subject.position || chartOf(subject) === undefined) break;
      if (other.identity.name !== subject.identity.name && chartOf(other) === chartOf(subject)) yield { other, index };
    }
  }
}

/** Whether every seed that the first registration selects is also selected by the second. */
function isNarrower(first: Registration, second: Registration): boolean {
  const [own, others] = [first, second].map(({ selector }) => selectorTerms(selector) as unknown as Json[]);
  return others.every(term => own.some(candidate => jsonEqual(candidate, term)));
}

const controllerTwice: Rule = {
  id: 'gardener/controller-twice',
  severity: Severity.WARNING,
  summary: 'Two registrations of a kind and type do not install the same chart on one seed.',
  source: SOURCES.placement,
  kinds,
  check(subject, report, inventory) {
    const own = registrationOf(subject.object);
    let seeds: Subject[] | undefined;
    for (const { other, index } of own ? earlierTwinsOf(subject, inventory) : []) {
      const twin = registrationOf(other.object)!;
      // Two primaries are a conflict of their own.
      if (own!.resources[index].primary && twin.resources.some(({ pair, primary }) => primary && pair === own!.resources[index].pair)) continue;
      seeds ??= inventory.ofKind(SEED).filter(seed => surelySelects(own!, seed.object, subject.cluster));
      const shared = seeds.find(seed => surelySelects(twin, seed.object, subject.cluster));
      if (!shared && !isNarrower(own!, twin) && !isNarrower(twin, own!)) continue;
      const place = shared ? `the seed ${quote(shared.identity.name)}` : 'the same seeds';
      report(resourcePath(index), `${quote(twin.name)} installs the same chart on ${place}, so two controllers reconcile each ${own!.resources[index].pair} there`, STAGED_HINT);
      return;
    }
  },
};

const primaryMissing: Rule = {
  id: 'gardener/primary-missing',
  severity: Severity.WARNING,
  summary: 'Secondary registrations that share out one chart among the seeds come with a primary registration.',
  source: 'gardener/gardener plugin/pkg/global/extensionvalidation/admission.go',
  kinds,
  check(subject, report, inventory) {
    const resources = resourcesOf(subject.object);
    const unowned = resources.map(({ pair, primary }) => {
      if (primary || inventory.peers(subject, BY_PAIR, pair).length < 2) return false;
      const candidates = [...inventory.everywhere(BY_PAIR, pair).map(({ object }) => object), ...inventory.bystandersIn(subject.document.scope)];
      return !candidates.some(object => registrationOf(object)?.resources.some(entry => entry.primary && entry.pair === pair));
    });
    for (const { other, index } of unowned.includes(true) ? earlierTwinsOf(subject, inventory) : []) {
      if (!unowned[index]) continue;
      const message = `neither this nor ${quote(other.identity.name)} is primary for ${quote(resources[index].pair)}, so Shoots and Seeds that use it are refused`;
      report(resourcePath(index, 'primary'), message, STAGED_HINT);
      return;
    }
  },
};

const bothRoutes: Rule = {
  id: 'gardener/name-on-both-routes',
  severity: Severity.WARNING,
  summary: 'No registration or deployment is named like an Extension, from which the operator derives both.',
  source: 'gardener/gardener pkg/utils/gardener/operator/extension.go',
  kinds: [CONTROLLER_REGISTRATION, CONTROLLER_DEPLOYMENT],
  check(subject, report, inventory) {
    const { name, kind } = subject.identity;
    // An export holds the derived objects too.
    const extension = !isExport(subject.written) && inventory.find(subject, EXTENSION, name);
    if (extension && registrationOf(extension.object)) {
      report(['metadata', 'name'], `the operator writes a ${kind} of this name for the Extension ${quote(name)}, so the two overwrite each other`,
        'keep one of them; to move to the Extension, stop applying this object without deleting it');
    }
  },
};

const LEVELS = ['privileged', 'baseline', 'restricted'];

const podSecurity: Rule = {
  id: 'gardener/pod-security',
  severity: Severity.WARNING,
  summary: 'The Pod Security level of an extension exists, and is privileged for provider-aws, which has a DaemonSet on the host network.',
  source: SOURCES.gardenlet,
  kinds,
  check(subject, report, inventory) {
    const path = ['metadata', 'annotations', POD_SECURITY_ANNOTATION];
    const level = annotationOf(subject.object, POD_SECURITY_ANNOTATION);
    if (level === undefined || level === 'privileged') return;
    if (!LEVELS.includes(level)) {
      report(path, `${quote(level)} is no Pod Security level, so the seed refuses the extension's namespace`, didYouMean(level, LEVELS));
      return;
    }
    // A stage of provider-aws is not primary, and has the same DaemonSet.
    const isAws = cloudsOf(resourcesOf(subject.object).map(({ kind, type }) => ({ kind, type }))).includes('aws');
    const holder = isAws && chartHolderOf(subject, inventory);
    if (holder && chartNameOf(holder) === 'provider-aws' && hasMtuCustomizer(valuesOf(holder).find(({ use }) => use === 'seed')?.value)) {
      report(path, `the level ${level} refuses the pods of provider-aws's DaemonSet on AWS seeds, so the installation never becomes healthy`,
        'use privileged, as upstream publishes it, or set the value config.featureGates.MTUCustomizer to false');
    }
  },
};

export const CONTROLLER_RULES = [controllerTwice, primaryMissing, bothRoutes, podSecurity];
