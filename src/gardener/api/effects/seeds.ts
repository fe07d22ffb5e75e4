// What a change does to the installations on the seeds.
import { seeds, sentence } from './wording';
import { isExport } from '../../../manifest/cluster-fields';
import { Json, jsonEqual, stringAt } from '../../../manifest/json';
import { Effect } from '../../../validation/effect';
import { CONTROLLER_DEPLOYMENT, CONTROLLER_INSTALLATION, CONTROLLER_REGISTRATION, EXTENSION } from '../kinds';
import { seedsRunning, shiftsIn } from '../placement/shifts';
import { Side, registrationsIn, sidesOf } from '../placement/sides';
import { Registration, registrationOf } from '../registration';
import { SEED } from '../vocabulary';

const REGISTRATIONS = [CONTROLLER_REGISTRATION, EXTENSION];

/** A clause about the seeds, among some, on which a change waits. Only a complete input shows those. */
function blockedAmong(names: readonly string[], { passes }: Side, complete: boolean): string | false {
  const blocked = complete ? [...new Set(names)].filter(name => passes.get(name)!.unserved.length > 0) : [];
  return blocked.length > 0 && `nothing changes yet on ${seeds(blocked)}, where a missing extension blocks all installations`;
}

const installed: Effect = {
  id: 'gardener/extension-installed',
  destructive: false,
  summary: 'A change to a registration, an Extension or a Seed installs an extension on seeds.',
  kinds: [...REGISTRATIONS, SEED],
  actions: ['create', 'update'],
  describe(change, context) {
    const shifts = shiftsIn(change, context);
    return sentence([
      ...shifts.flatMap(shift => [
        shift.installed.length > 0 && `${shift.extension} is installed on ${seeds(shift.installed)}`,
        shift.admitted.length > 0 && `${shift.extension} may be installed on ${seeds(shift.admitted)}, depending on shoots that are not in the input`,
      ]),
      blockedAmong(shifts.flatMap(shift => shift.installed), sidesOf(change, context).after, context.complete),
    ]);
  },
};

const removed: Effect = {
  id: 'gardener/extension-removed',
  destructive: true,
  summary: 'A change to a registration, an Extension or a Seed removes an extension from seeds, with its namespace there.',
  kinds: [...REGISTRATIONS, SEED],
  actions: ['create', 'update', 'delete'],
  describe(change, context) {
    const [old, now] = registrationsIn(change, context);
    const { after } = sidesOf(change, context);
    const deleted = old && !now ? old : undefined;
    const removals = deleted && after.passes.size === 0 && !context.complete
      ? `${deleted.name} is removed from every seed, with its namespace, once nothing there needs it`
      : sentence(shiftsIn(change, context).flatMap(({ extension, ...shift }) => [
        shift.removed.length > 0 && `${extension} is removed from ${seeds(shift.removed)}, with its namespace`,
        shift.released.length > 0 && `${extension} is removed from ${seeds(shift.released)}, unless something that is not in the input needs it there`,
        shift.excluded.length > 0 && (deleted
          ? `${extension} may run on seeds for shoots that are not in the input, and is removed from those once nothing needs it; a complete plan tells which`
          : `${extension} is removed from ${seeds(shift.excluded)}, if shoots that are not in the input have brought it there`),
      ]));
    return removals && sentence([removals, deleted && comeback(deleted, after)]);
  },
};

/** A move between the two routes deletes the old registration, even though a new one of the same name follows. */
function comeback({ name }: Registration, { subjects, landscape }: Side): string | undefined {
  if (!landscape.registrations.has(name)) return undefined;
  const successor = subjects.find(({ identity, written, object }) => identity.name === name && !isExport(written) && registrationOf(object));
  return successor && `the ${successor.identity.kind} of the same name then has to install it anew`;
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
    const showsSeeds = context.complete || sidesOf(change, context).after.landscape.seeds.size > 0;
    if (!now || showsSeeds || (old && jsonEqual(terms(old), terms(now)))) return undefined;
    return `${now.name} may be installed on${old ? ' or removed from' : ''} seeds; add the Seeds to the input to see which`;
  },
};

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
    const users = change.after ? [] : sidesOf(change, context).after.landscape.usersOf(change.before.identity.name);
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

    const { after } = sidesOf(change, context);
    const users = isDeployment ? after.landscape.usersOf(change.after!.identity.name) : [now!];
    const names = [...new Set(users.flatMap(user => seedsRunning(user, after)))].sort();
    if (!context.complete) return `the chart is rendered again and applied at once on every seed that runs it${names.length > 0 ? `, such as ${seeds(names)}` : ''}`;
    return sentence([names.length > 0 && `the chart is rendered again and applied at once on ${seeds(names)}`, blockedAmong(names, after, true)]);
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

export const SEED_EFFECTS = [installed, removed, placementUnknown, deletionWaits, rollsOut, installationDeleted];
