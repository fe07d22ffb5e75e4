import { CONTROLLER_DEPLOYMENT, CONTROLLER_INSTALLATION, CONTROLLER_REGISTRATION, EXTENSION } from '../kinds';
import { Shift, registrationsIn, seedsRunning, shiftOfRegistration, shiftsOfSeed, sideOf } from '../placement/shifts';
import { Registration, registrationOf } from '../registration';
import { SEED } from '../vocabulary';
import { isExport } from '../../../manifest/cluster-fields';
import { Json, jsonEqual, stringAt } from '../../../manifest/json';
import { isKind } from '../../../manifest/kind';
import { append, groupBy } from '../../../manifest/maps';
import { Change, ChangeContext, Effect } from '../../../validation/effect';
import { Inventory } from '../../../validation/inventory';
import { Operation } from '../../../validation/rule';

const REGISTRATIONS = [CONTROLLER_REGISTRATION, EXTENSION];
const ANY_ACTION: readonly Operation[] = ['create', 'update', 'delete'];

const SHIFTS = new WeakMap<Change, readonly Shift[]>();

/** Several effects read the same shifts, and finding them takes a look at every seed. */
function shiftsIn(change: Change, context: ChangeContext): readonly Shift[] {
  let shifts = SHIFTS.get(change);
  if (!shifts) {
    const { identity } = (change.after ?? change.before)!;
    if (isKind(identity, SEED)) {
      shifts = change.action === 'update' ? shiftsOfSeed(identity.name, context) : [];
    } else {
      shifts = [shiftOfRegistration(change, context) ?? []].flat();
    }
    SHIFTS.set(change, shifts);
  }
  return shifts;
}

function seeds(names: readonly string[]): string {
  return `the seed${names.length === 1 ? '' : 's'} ${names.join(', ')}`;
}

function sentence(clauses: readonly (string | false | undefined)[]): string | undefined {
  return clauses.filter(Boolean).join('; ') || undefined;
}

const installed: Effect = {
  id: 'gardener/extension-installed',
  destructive: false,
  summary: 'A change to a registration, an Extension or a Seed installs an extension on seeds.',
  kinds: [...REGISTRATIONS, SEED],
  actions: ['create', 'update'],
  describe: (change, context) => sentence(shiftsIn(change, context).flatMap(shift => [
    shift.installed.length > 0 && `${shift.extension} is installed on ${seeds(shift.installed)}`,
    shift.admitted.length > 0 && `${shift.extension} may be installed on ${seeds(shift.admitted)}, depending on shoots that are not in the input`,
  ])),
};

const removed: Effect = {
  id: 'gardener/extension-removed',
  destructive: true,
  summary: 'A change to a registration, an Extension or a Seed removes an extension from seeds, with its namespace there.',
  kinds: [...REGISTRATIONS, SEED],
  actions: ANY_ACTION,
  describe(change, context) {
    const [old, now] = registrationsIn(change, context);
    if (old && !now && sideOf(context.after).passes.size === 0) return `${old.name} is removed from every seed, with its namespace, once nothing there needs it${comeback(old, context)}`;
    const removals = sentence(shiftsIn(change, context).flatMap(shift => [
      shift.removed.length > 0 && `${shift.extension} is removed from ${seeds(shift.removed)}, with its namespace`,
      shift.released.length > 0 && `${shift.extension} is removed from ${seeds(shift.released)}, unless something that is not in the input needs it there`,
    ]));
    return removals && removals + (old && !now ? comeback(old, context) : '');
  },
};

/** A move between the two routes deletes the old registration, even though a new one of the same name follows. */
function comeback(old: Registration, context: ChangeContext): string {
  const successor = context.after.once(statedRegistrations).get(old.name);
  return successor ? `; the ${successor} of the same name then has to install it anew` : '';
}

/** The kind of each registration or Extension in the input, by name. Exports are left out, because an exported registration may be a derived one. */
function statedRegistrations(inventory: Inventory): Map<string, string> {
  const stated = REGISTRATIONS.flatMap(kind => inventory.ofKind(kind)).filter(({ written, object }) => !isExport(written) && registrationOf(object));
  return new Map(stated.map(({ identity }) => [identity.name, identity.kind]));
}

const placementUnknown: Effect = {
  id: 'gardener/placement-changes',
  destructive: false,
  summary: 'A new registration, or a change to its policy, selector or resources, moves an extension between seeds that the input does not show.',
  kinds: REGISTRATIONS,
  actions: ['create', 'update'],
  describe(change, context) {
    const [old, now] = registrationsIn(change, context);
    const terms = ({ policy, selector = {}, resources }: Registration): Json => [policy, selector, resources.map(({ pair }) => pair).sort()];
    if (!now || sideOf(context.after).landscape.seeds.size > 0 || (old && jsonEqual(terms(old), terms(now)))) return undefined;
    return `${now.name} may be installed on${old ? ' or removed from' : ''} seeds; add the Seeds to the input to see which`;
  },
};

function registrationsByDeployment(inventory: Inventory): Map<string | undefined, Registration[]> {
  return groupBy(sideOf(inventory).landscape.registrations.values(), registration => registration.deploymentName);
}

const deletionWaits: Effect = {
  id: 'gardener/deletion-waits',
  destructive: false,
  summary: 'A finalizer holds a deployment while a registration refers to it, and a registration while a seed needs it.',
  kinds: [...REGISTRATIONS, CONTROLLER_DEPLOYMENT],
  actions: ['update', 'delete'],
  describe(change, context) {
    if (change.before?.kind !== CONTROLLER_DEPLOYMENT) {
      return sentence(shiftsIn(change, context).map(({ extension, held }) =>
        held.length > 0 && `${extension} is still needed on ${seeds(held)}, so it stays there and its registration is stuck in deletion`));
    }
    const users = change.after ? [] : context.after.once(registrationsByDeployment).get(change.before.identity.name) ?? [];
    const names = users.filter(({ derived }) => !derived).map(({ name }) => name);
    return names.length > 0 ? `the deployment is stuck in deletion while a registration refers to it: ${names.join(', ')}` : undefined;
  },
};

const CONTROLLER = ['spec', 'deployment', 'extension'];
const ROLLOUT_FIELDS = [
  ...['helm', 'providerConfig', 'resources', 'injectGardenKubeconfig'].map(field => [field]),
  ...['helm', 'values', 'injectGardenKubeconfig'].map(field => [...CONTROLLER, field]),
  ...['deploymentRefs', 'resources'].map(field => ['spec', 'deployment', field]),
];

const rollsOut: Effect = {
  id: 'gardener/chart-rolls-out',
  destructive: false,
  disruptive: true,
  summary: 'A change to a chart or its values reaches all seeds that run the extension at once.',
  kinds: [...REGISTRATIONS, CONTROLLER_DEPLOYMENT],
  actions: ['update'],
  describe(change, context) {
    if (!ROLLOUT_FIELDS.some(path => change.touches(...path))) return undefined;
    const [old, now] = registrationsIn(change, context);
    const isDeployment = change.after!.kind === CONTROLLER_DEPLOYMENT;
    if (!isDeployment && !(old && now?.deploymentName)) return undefined;

    const users = isDeployment ? context.after.once(registrationsByDeployment).get(change.after!.identity.name) ?? [] : [now!];
    const names = [...new Set(users.flatMap(user => seedsRunning(user, sideOf(context.after))))].sort();
    return `the chart is rendered again and applied at once on every seed that runs it${names.length > 0 ? `, such as ${seeds(names)}` : ''}`;
  },
};

function primariesByPair(inventory: Inventory): Map<string, Registration[]> {
  const primaries = new Map<string, Registration[]>();
  for (const registration of sideOf(inventory).landscape.registrations.values()) {
    for (const { pair, primary } of registration.resources) {
      if (primary) append(primaries, pair, registration);
    }
  }
  return primaries;
}

const primaryLost: Effect = {
  id: 'gardener/primary-lost',
  destructive: false,
  summary: 'Without its primary registration a type is refused on Shoots and Seeds, and a seed that needs an unregistered type gets no more changes.',
  kinds: REGISTRATIONS,
  actions: ['update', 'delete'],
  describe(change, context) {
    const [old, now] = registrationsIn(change, context);
    // An export still holds the registration that the operator derived from a deleted Extension.
    const remains = (other: Registration): boolean => other.name !== old?.name || other.derived || (now !== undefined && !old.derived);
    const lost = (old?.resources ?? []).filter(({ pair, primary }) => primary && !context.after.once(primariesByPair).get(pair)?.some(remains));
    if (lost.length === 0) return undefined;

    const { landscape, passes } = sideOf(context.after);
    const unserved = now ? lost.filter(({ pair }) => !landscape.pairs.has(pair)) : [];
    const blocked = [...passes.values()].filter(({ demand }) => unserved.some(({ pair }) => demand.has(pair))).map(pass => pass.seedName);
    return sentence([
      `unless a registration outside the input is primary for ${lost.map(({ pair }) => pair).join(', ')}, Shoots and Seeds that newly use that are refused`,
      blocked.length > 0 && `it is still needed on ${seeds(blocked)}, where no installation can then be created, updated or deleted`,
    ]);
  },
};

const autoEnableChanges: Effect = {
  id: 'gardener/auto-enable-changes',
  destructive: false,
  summary: 'A change to autoEnable turns an extension on or off for every cluster that does not list it.',
  kinds: REGISTRATIONS,
  actions: ['create', 'update'],
  describe(change, context) {
    const enabledBy = (registration: Registration | undefined): Set<string> => new Set(registration?.resources.flatMap(({ type, autoEnable }) =>
      ['shoot', 'seed'].filter(cluster => autoEnable.includes(cluster)).map(cluster => `${type} for every ${cluster}`)));
    const [old, now] = registrationsIn(change, context).map(enabledBy);
    return sentence([
      ...[...now].filter(entry => !old.has(entry)).map(entry => `this turns on ${entry} that does not disable it`),
      ...[...old].filter(entry => !now.has(entry)).map(entry => `this turns off ${entry} that does not list it in spec.extensions`),
    ]);
  },
};

const installationDeleted: Effect = {
  id: 'gardener/installation-deleted',
  destructive: true,
  summary: 'Deleting an installation uninstalls its chart, even where Gardener then installs it again.',
  kinds: [CONTROLLER_INSTALLATION],
  actions: ['delete'],
  describe({ before }) {
    const nameAt = (reference: string): string | undefined => stringAt(before?.object, 'spec', reference, 'name');
    const [extension, seed, shoot] = ['registrationRef', 'seedRef', 'shootRef'].map(nameAt);
    if (!extension || !(seed ?? shoot)) return undefined;
    return `${extension} is uninstalled from ${seed ? seeds([seed]) : `the shoot ${shoot}`}, with its namespace; if Gardener still wants it there, it installs it anew`;
  },
};

export const EFFECTS = [installed, removed, placementUnknown, deletionWaits, rollsOut, primaryLost, autoEnableChanges, installationDeleted];
