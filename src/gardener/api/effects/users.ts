// What a change does to the Shoots, Seeds, backups and the Garden that use an extension.
import { seeds, sentence } from './wording';
import { formatIdentity, identify } from '../../../manifest/manifest';
import { groupBy } from '../../../manifest/maps';
import { Change, ChangeContext, Effect } from '../../../validation/effect';
import { CONTROLLER_REGISTRATION, EXTENSION } from '../kinds';
import { Gap, gapsOf, reasonAgainst } from '../placement/gaps';
import { Installed } from '../placement/report';
import { shiftsIn } from '../placement/shifts';
import { registrationsIn, sidesOf } from '../placement/sides';
import { RegisteredResource, Registration, resourcesOf } from '../registration';
import { BACKUP_BUCKET, BACKUP_ENTRY, GARDEN, SEED, SHOOT } from '../vocabulary';

const REGISTRATIONS = [CONTROLLER_REGISTRATION, EXTENSION];

/** How many objects a message names for one cause. */
const NAMED_USERS = 5;

/** The kinds and types that a change leaves without a primary registration. */
function lostPrimaries(change: Change, context: ChangeContext): string[] {
  const [old] = registrationsIn(change, context);
  const { landscape } = sidesOf(change, context).after;
  const isLost = (pair: string): boolean => !landscape.offersOf(pair).some(({ resource }) => resource.primary);
  return (old?.resources ?? []).filter(({ pair, primary }) => primary && isLost(pair)).map(({ pair }) => pair);
}

const primaryLost: Effect = {
  id: 'gardener/primary-lost',
  destructive: false,
  summary: 'Without its primary registration a type is refused on Shoots and Seeds.',
  kinds: REGISTRATIONS,
  actions: ['update', 'delete'],
  describe(change, context) {
    const lost = lostPrimaries(change, context).join(', ');
    if (!lost) return undefined;
    const premise = context.complete ? `no registration is primary for ${lost} any more, so` : `unless a registration outside the input is primary for ${lost},`;
    return `${premise} Shoots and Seeds that newly use that are refused`;
  },
};

/** The sorts of cluster that an entry of kind Extension opens its type to. */
function supportedBy({ kind, primary, compatible, workerlessSupported, inGarden }: RegisteredResource): string[] {
  const sorts = {
    'Shoots': primary && compatible.includes('shoot'),
    'Seeds': primary && compatible.includes('seed'),
    'Shoots without workers': workerlessSupported,
    'the Garden': inGarden,
  };
  return kind === 'Extension' ? Object.entries(sorts).filter(([, supported]) => supported).map(([sort]) => sort) : [];
}

const supportLost: Effect = {
  id: 'gardener/support-lost',
  destructive: false,
  summary: 'An extension that loses a cluster type or workerlessSupported is refused on the clusters of that sort.',
  kinds: REGISTRATIONS,
  actions: ['update'],
  describe({ before, after }) {
    const earlier = new Map(resourcesOf(before!.object).map(resource => [resource.pair, supportedBy(resource)]));
    return sentence(resourcesOf(after!.object).map(resource => {
      const lost = earlier.get(resource.pair)?.filter(user => !supportedBy(resource).includes(user)) ?? [];
      return lost.length > 0 && `${lost.join(' and ')} can no longer use ${resource.pair}`;
    }));
  },
};

/** The needs that were met before a change, through the object that it changes, and are not met after it. */
function gapsOpenedBy(change: Change, context: ChangeContext): Gap[] {
  const [old] = registrationsIn(change, context);
  const pairs = new Set((old?.resources ?? resourcesOf(change.before?.object)).map(({ pair }) => pair));
  if (pairs.size === 0) return [];
  const { before, after } = sidesOf(change, context);
  return after.gaps.filter(gap => pairs.has(gap.pair) && reasonAgainst(gap, before.landscape) === undefined);
}

function namesOf(gaps: readonly Gap[]): string {
  const names = [...new Set(gaps.map(({ user }) => formatIdentity(identify(user))))];
  return names.slice(0, NAMED_USERS).join(', ') + (names.length > NAMED_USERS ? ` and ${names.length - NAMED_USERS} more` : '');
}

/** The seeds that need a kind and type which a registration no longer brings to them. */
function seedsLeftWithout(old: Registration, change: Change, context: ChangeContext): (string | false)[] {
  const passes = [...sidesOf(change, context).after.passes.values()];
  // The primary of a secondary's type may lie outside an input that is not complete.
  const pairs = old.resources.filter(({ primary }) => primary || context.complete).map(({ pair }) => pair);
  const blocked = passes.filter(pass => pass.unserved.some(pair => pairs.includes(pair))).map(pass => pass.seedName);
  const stranded = passes
    .filter(pass => context.complete && pass.answerFor(old).installed === Installed.YES && pass.stranded.some(pair => pairs.includes(pair)))
    .map(pass => pass.seedName);
  return [
    blocked.length > 0 && `a type that is no longer served is still needed on ${seeds(blocked)}, where no installation can then be created, updated or deleted`,
    stranded.length > 0 && `${old.name} is still needed on ${seeds(stranded)}, where shoots then wait for its controller forever`,
  ];
}

const stillNeeded: Effect = {
  id: 'gardener/still-needed',
  destructive: true,
  summary: 'A change takes away a kind and type, a cluster type or workerlessSupported that a Shoot, Seed, backup or the Garden uses.',
  kinds: REGISTRATIONS,
  actions: ['create', 'update', 'delete'],
  describe(change, context) {
    const [old, now] = registrationsIn(change, context);
    const gaps = gapsOpenedBy(change, context);
    if (!now) {
      const held = old?.resources.some(({ primary }) => primary) ? shiftsIn(change, context).flatMap(shift => shift.held) : [];
      const users = gaps.length > 0 ? namesOf(gaps) : held.length > 0 && seeds(held);
      return users ? `it is in use by ${users}; the deletion cannot be undone, and the extension gets no more updates and reaches no further seed` : undefined;
    }
    return sentence([
      ...[...groupBy(gaps, ({ reason }) => reason)].map(([reason, group]) => `${reason} (${namesOf(group)})`),
      ...old ? seedsLeftWithout(old, change, context) : [],
    ]);
  },
};

const missing: Effect = {
  id: 'gardener/extension-missing',
  destructive: false,
  summary: 'In a complete plan, a new or changed Shoot, Seed, backup or Garden needs an extension that the garden does not offer it.',
  kinds: [SHOOT, SEED, BACKUP_BUCKET, BACKUP_ENTRY, GARDEN],
  actions: ['create', 'update'],
  describe(change, context) {
    if (!context.complete || (change.before && !change.touches('spec'))) return undefined;
    const { landscape, passes } = sidesOf(change, context).after;
    const { object, identity } = change.after!;
    const unserved = identity.kind === SEED.kind ? passes.get(identity.name)?.unserved ?? [] : [];
    return sentence([
      ...new Set(gapsOf(object, landscape).map(({ reason }) => reason)),
      unserved.length > 0 && `the seed is blocked while no registration serves ${unserved.join(', ')}`,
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

export const USER_EFFECTS = [primaryLost, supportLost, stillNeeded, missing, autoEnableChanges];
