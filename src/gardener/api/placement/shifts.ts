import { Landscape } from './landscape';
import { Installed } from './report';
import { SeedPass } from './seed-pass';
import { Side, registrationsIn, sidesOf } from './sides';
import { isExport } from '../../../manifest/cluster-fields';
import { isKind } from '../../../manifest/kind';
import { Change, ChangeContext } from '../../../validation/effect';
import { Registration, hasTrueCondition } from '../registration';
import { SEED } from '../vocabulary';

/** The seeds on which a change moves one extension. */
export interface Shift {
  readonly extension: string;
  readonly installed: string[];
  /** Seeds that excluded the extension, and now get it if something needs it. */
  readonly admitted: string[];
  readonly removed: string[];
  /** Seeds that lose the extension, unless a shoot outside the input needs it. */
  readonly released: string[];
  /** Seeds that can no longer have the extension. The input does not show whether they have it now. */
  readonly excluded: string[];
  /** Seeds that still need the extension, although its registration is deleted. */
  readonly held: string[];
}

/** One extension on one seed, on one side of a change. */
interface Standing {
  readonly registration?: Registration;
  readonly pass: SeedPass;
  readonly landscape: Landscape;
}

/** A cache for one plan. Several effects read the same shifts, and finding them takes a look at every seed. */
function shiftsByChange(): Map<Change, readonly Shift[]> {
  return new Map();
}

/** What a change to a registration, an Extension or a Seed does on the seeds. */
export function shiftsIn(change: Change, context: ChangeContext): readonly Shift[] {
  const known = context.after.once(shiftsByChange);
  const find = isKind((change.after ?? change.before)!.identity, SEED) ? shiftsOfSeed : shiftsOfRegistration;
  if (!known.has(change)) known.set(change, find(change, context));
  return known.get(change)!;
}

function shiftsOfRegistration(change: Change, context: ChangeContext): Shift[] {
  const [old, now] = registrationsIn(change, context);
  const name = (now ?? old)?.name;
  if (!name) return [];

  const { before, after } = sidesOf(change, context);
  const shift = emptyShift(name);
  for (const [seed, pass] of after.passes) {
    const earlier = before.landscape.seeds.has(seed) ? before : after;
    const was = { registration: old, pass: earlier.passes.get(seed)!, landscape: before.landscape };
    classify(was, { registration: now, pass, landscape: after.landscape }, shift, context.complete);
  }
  return [shift];
}

/** What an update of a Seed does to each extension that was and is registered. */
function shiftsOfSeed(change: Change, context: ChangeContext): Shift[] {
  const { before, after } = sidesOf(change, context);
  const [earlier, later] = [before, after].map(({ passes }) => change.after && passes.get(change.after.identity.name));
  if (change.action !== 'update' || !earlier || !later) return [];
  return [...after.landscape.registrations.values()].filter(({ name }) => before.landscape.registrations.has(name)).map(registration => {
    const shift = emptyShift(registration.name);
    const was = { registration, pass: earlier, landscape: before.landscape };
    classify(was, { registration, pass: later, landscape: after.landscape }, shift, context.complete);
    return shift;
  });
}

/** The seeds that are known to run a registration on one side. */
export function seedsRunning(registration: Registration, { passes, landscape }: Side): string[] {
  return [...passes.values()].filter(pass => isThere({ registration, pass, landscape })).map(pass => pass.seedName);
}

function emptyShift(extension: string): Shift {
  return { extension, installed: [], admitted: [], removed: [], released: [], excluded: [], held: [] };
}

function answerOf({ registration, pass }: Standing): Installed {
  return registration ? pass.answerFor(registration).installed : Installed.NO;
}

/** Whether a seed runs an extension. Undefined if the input does not show that. */
function isThere(standing: Standing): boolean | undefined {
  const { registration, pass, landscape } = standing;
  const answer = answerOf(standing);
  if (answer === Installed.YES || answer === Installed.NO) return answer === Installed.YES;
  if (landscape.installationsOf(pass.seedName, registration!.name).length > 0) return true;
  // An export of a seed's installations holds all of them.
  return [...landscape.installations.get(pass.seedName)?.values() ?? []].flat().some(isExport) ? false : undefined;
}

function classify(was: Standing, will: Standing, shift: Shift, complete: boolean): void {
  const seed = will.pass.seedName;
  const [from, to, there] = [answerOf(was), answerOf(will), isThere(was)];

  if (was.registration && !will.registration && there !== false) {
    const { resources } = was.registration;
    const needed = resources.some(({ pair }) => will.pass.demand.has(pair))
      || was.landscape.installationsOf(seed, shift.extension).some(installation => hasTrueCondition(installation, 'Required'));
    (needed ? shift.held : !there ? shift.excluded : resources.length > 0 && !complete ? shift.released : shift.removed).push(seed);
  } else if (to === Installed.YES) {
    if (!there) shift.installed.push(seed);
  } else if (to === Installed.NO) {
    if (there !== false) (there ? shift.removed : shift.excluded).push(seed);
  } else if (to === Installed.DEPENDS) {
    if (from === Installed.NO) shift.admitted.push(seed);
    if (from === Installed.YES) shift.released.push(seed);
  }
}
