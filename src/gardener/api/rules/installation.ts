import { SOURCES } from './verdict';
import { GARDENER } from '../../../manifest/cluster';
import { FieldPath } from '../../../manifest/field-path';
import { at, stringAt } from '../../../manifest/json';
import { Severity } from '../../../validation/finding';
import { Index, Inventory } from '../../../validation/inventory';
import { Rule, Subject } from '../../../validation/rule';
import { quote } from '../../../validation/wording';
import { CONTROLLER_INSTALLATION, CONTROLLER_REGISTRATION, EXTENSION } from '../kinds';
import { exclusionOf } from '../placement/exclusion';
import { Registration, hasTrueCondition, registrationOf } from '../registration';
import { SINCE } from '../releases';
import { SEED } from '../vocabulary';

const kinds = [CONTROLLER_INSTALLATION];
const REGISTRATION_NAME = ['spec', 'registrationRef', 'name'];
const SEED_REF = ['spec', 'seedRef'];
const SEED_NAME = [...SEED_REF, 'name'];
const SHOOT_REF = ['spec', 'shootRef'];
const SHOOT_PARTS = [[...SHOOT_REF, 'name'], [...SHOOT_REF, 'namespace']];

const registration: Rule = {
  id: 'gardener/inst-registration',
  severity: Severity.ERROR,
  summary: 'An installation names its registration.',
  source: SOURCES.installation,
  kinds,
  check({ object }, report) {
    if (!at(object, ...REGISTRATION_NAME)) report(REGISTRATION_NAME, 'no registration is named', 'name a ControllerRegistration');
  },
};

const target: Rule = {
  id: 'gardener/inst-target',
  severity: Severity.ERROR,
  summary: 'An installation names a seed, or a shoot with its namespace.',
  source: SOURCES.installation,
  kinds,
  check({ object, cluster }, report) {
    const [seed, shoot] = [at(object, ...SEED_REF), at(object, ...SHOOT_REF)];
    if (!seed && !shoot) report(SEED_REF, `${cluster.has(GARDENER, SINCE.selfHostedShoots) ? 'neither seedRef nor shootRef is' : 'seedRef is not'} set`, 'name the seed to install on');
    if (seed && shoot && !cluster.has(GARDENER, SINCE.seedAndShoot)) {
      report(SEED_REF, `Gardener ${cluster.release(GARDENER)} refuses seedRef beside shootRef; both are allowed from ${SINCE.seedAndShoot}`, 'remove one of them');
    }
    for (const path of [...seed ? [SEED_NAME] : [], ...shoot ? SHOOT_PARTS : []]) {
      if (!at(object, ...path)) report(path, `${path[1]} has no ${path[2]}`, `set the ${path[2]}`);
    }
  },
};

const immutable: Rule = {
  id: 'gardener/inst-immutable',
  severity: Severity.ERROR,
  summary: 'An installation keeps its registration, its seed and its shoot.',
  source: SOURCES.installation,
  kinds,
  operations: ['update'],
  check({ object, stored, cluster }, report) {
    const hint = 'create a new installation under another name';
    const keep = (path: FieldPath): void => {
      const [before, after] = [stringAt(stored, ...path), stringAt(object, ...path)];
      if (before && after && before !== after) report(path, `cannot change from ${quote(before)} to ${quote(after)}`, hint);
    };
    [REGISTRATION_NAME, SEED_NAME, ...SHOOT_PARTS].forEach(keep);
    for (const path of cluster.has(GARDENER, SINCE.seedAndShoot) ? [SHOOT_REF] : [SEED_REF, SHOOT_REF]) {
      const had = Boolean(at(stored, ...path));
      if (had !== Boolean(at(object, ...path))) report(path, `cannot be ${had ? 'removed' : 'added'}`, hint);
    }
  },
};

function registrationFor(installation: Subject, inventory: Inventory): Registration | undefined {
  const name = stringAt(installation.object, ...REGISTRATION_NAME) ?? '';
  const found = inventory.find(installation, CONTROLLER_REGISTRATION, name) ?? inventory.find(installation, EXTENSION, name);
  return found && registrationOf(found.object);
}

/** A Seed is cluster-scoped, but a cdk8s chart writes its namespace on one all the same. */
const SEEDS_BY_NAME: Index = { kinds: [SEED], keys: ({ identity }) => [identity.name] };

const unwanted: Rule = {
  id: 'gardener/inst-unwanted',
  severity: Severity.WARNING,
  summary: 'A hand-written installation is on a seed where Gardener wants its registration.',
  source: SOURCES.placement,
  kinds,
  check(subject, report, inventory) {
    const seedName = stringAt(subject.object, ...SEED_NAME);
    const registered = seedName && !at(subject.object, ...SHOOT_REF) && registrationFor(subject, inventory);
    if (!registered) return;
    const seed = inventory.referent(subject, SEEDS_BY_NAME, seedName);
    const reason = exclusionOf(registered, seed?.object, hasTrueCondition(subject.stored ?? subject.written, 'Required'), subject.cluster);
    if (reason) {
      report(SEED_NAME, `Gardener deletes this installation, because it does not want ${quote(registered.name)} on ${quote(seedName)}: ${reason}`,
        'remove the installation, and place the extension with the policy and seed selector of its registration');
    }
  },
};

const rewritten: Rule = {
  id: 'gardener/inst-rewritten',
  severity: Severity.WARNING,
  summary: 'An installation refers to the deployment of its registration.',
  source: SOURCES.placement,
  kinds,
  check(subject, report, inventory) {
    const path = ['spec', 'deploymentRef', 'name'];
    const name = stringAt(subject.object, ...path);
    const registered = name && registrationFor(subject, inventory);
    if (!registered || registered.deploymentName === name) return;
    const wanted = registered.deploymentName;
    report(path, `Gardener ${wanted ? `replaces ${quote(name)} with ${quote(wanted)}` : `removes ${quote(name)}`}, as the registration says`,
      'for another chart on some seeds, use a StagedInstall');
  },
};

function placeOf({ object }: Subject): string[] {
  const [name, seed] = [stringAt(object, ...REGISTRATION_NAME), stringAt(object, ...SEED_NAME)];
  return name && seed ? [`${name}\0${seed}`] : [];
}

const BY_PLACE: Index = { kinds, keys: placeOf };

const duplicate: Rule = {
  id: 'gardener/inst-duplicate',
  severity: Severity.WARNING,
  summary: 'A registration has one installation per seed.',
  source: SOURCES.placement,
  kinds,
  check(subject, report, inventory) {
    for (const place of placeOf(subject)) {
      const [first] = inventory.peers(subject, BY_PLACE, place);
      if (first !== subject && first.identity.name !== subject.identity.name) {
        report(REGISTRATION_NAME, `${quote(first.identity.name)} installs the same registration on this seed, and Gardener looks after only one`, 'remove one of them');
      }
    }
  },
};

export const INSTALLATION_RULES = [registration, target, immutable, unwanted, rewritten, duplicate];
