import { Landscape } from './landscape';
import { SeedPass } from './place';
import { Installed } from './report';
import { Change, ChangeContext } from '../../../validation/effect';
import { Inventory } from '../../../validation/inventory';
import { Registration, hasTrueCondition, registrationOf } from '../registration';

/** One side of a plan. Its input is never taken to be the whole garden. */
export interface Side {
  readonly landscape: Landscape;
  /** A pass for each seed that is in the input or that an installation names, in the order of their names. */
  readonly passes: ReadonlyMap<string, SeedPass>;
}

function deriveSide(inventory: Inventory): Side {
  const landscape = new Landscape(inventory.subjects.map(({ object }) => object));
  const names = [...landscape.seeds.keys(), ...landscape.installations.keys()].sort();
  return { landscape, passes: new Map([...new Set(names)].map(name => [name, new SeedPass(name, landscape, false)])) };
}

export function sideOf(inventory: Inventory): Side {
  return inventory.once(deriveSide);
}

/** The seeds on which a change moves one extension. */
export interface Shift {
  readonly extension: string;
  readonly installed: string[];
  /** Seeds that excluded the extension, and now get it if something needs it. */
  readonly admitted: string[];
  readonly removed: string[];
  /** Seeds that lose the extension, unless a shoot outside the input needs it. */
  readonly released: string[];
  /** Seeds that still need the extension, although its registration is deleted. */
  readonly held: string[];
}

/** One extension on one seed, on one side of a change. */
interface Standing {
  readonly registration?: Registration;
  readonly pass: SeedPass;
  readonly landscape: Landscape;
}

/** The registration that a change replaces, and the one that it leaves. */
export function registrationsIn({ before, after }: Change, context: ChangeContext): [Registration | undefined, Registration | undefined] {
  // A new Extension takes over a registration of its name.
  const old = before ? registrationOf(before.object) : sideOf(context.before).landscape.registrations.get(after?.identity.name ?? '');
  const now = after && registrationOf(after.object);
  return before || now ? [old, now] : [undefined, undefined];
}

/** What a change to a registration or Extension does on each seed. */
export function shiftOfRegistration(change: Change, context: ChangeContext): Shift | undefined {
  const [old, now] = registrationsIn(change, context);
  const name = (now ?? old)?.name;
  if (!name) return undefined;

  const [before, after] = [sideOf(context.before), sideOf(context.after)];
  const shift = emptyShift(name);
  for (const [seed, pass] of after.passes) {
    const earlier = before.landscape.seeds.has(seed) ? before : after;
    const was = { registration: old, pass: earlier.passes.get(seed)!, landscape: before.landscape };
    classify(was, { registration: now, pass, landscape: after.landscape }, shift);
  }
  return shift;
}

/** What a change to a Seed does to each extension that was and is registered. */
export function shiftsOfSeed(seed: string, context: ChangeContext): Shift[] {
  const [before, after] = [sideOf(context.before), sideOf(context.after)];
  const [earlier, later] = [before.passes.get(seed), after.passes.get(seed)];
  if (!earlier || !later) return [];
  return [...after.landscape.registrations.values()].filter(({ name }) => before.landscape.registrations.has(name)).map(registration => {
    const shift = emptyShift(registration.name);
    classify({ registration, pass: earlier, landscape: before.landscape }, { registration, pass: later, landscape: after.landscape }, shift);
    return shift;
  });
}

/** The seeds that are known to run a registration on one side. */
export function seedsRunning(registration: Registration, { passes, landscape }: Side): string[] {
  return [...passes.values()].filter(pass => isThere({ registration, pass, landscape })).map(pass => pass.seedName);
}

function emptyShift(extension: string): Shift {
  return { extension, installed: [], admitted: [], removed: [], released: [], held: [] };
}

function answerOf({ registration, pass }: Standing): Installed {
  return registration ? pass.answerFor(registration).installed : Installed.NO;
}

function isThere(standing: Standing): boolean {
  const { registration, pass, landscape } = standing;
  const answer = answerOf(standing);
  return answer === Installed.YES || (answer !== Installed.NO && landscape.installationsOf(pass.seedName, registration!.name).length > 0);
}

function classify(was: Standing, will: Standing, shift: Shift): void {
  const seed = will.pass.seedName;
  const [from, to] = [answerOf(was), answerOf(will)];

  if (was.registration && !will.registration && from !== Installed.NO) {
    const needed = was.registration.resources.some(({ pair }) => will.pass.demand.has(pair))
      || was.landscape.installationsOf(seed, shift.extension).some(installation => hasTrueCondition(installation, 'Required'));
    (needed ? shift.held : was.registration.resources.length > 0 ? shift.released : shift.removed).push(seed);
  } else if (to === Installed.YES) {
    if (!isThere(was)) shift.installed.push(seed);
  } else if (to === Installed.NO) {
    if (from !== Installed.NO) shift.removed.push(seed);
  } else if (to === Installed.DEPENDS) {
    if (from === Installed.NO) shift.admitted.push(seed);
    if (from === Installed.YES) shift.released.push(seed);
  }
}
