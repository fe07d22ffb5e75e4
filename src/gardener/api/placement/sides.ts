import { Gap, gapsOf } from './gaps';
import { Landscape } from './landscape';
import { SeedPass } from './seed-pass';
import { ClusterContext } from '../../../manifest/cluster';
import { isExport } from '../../../manifest/cluster-fields';
import { sparedBy } from '../../../manifest/prune-guard';
import { Change, ChangeContext } from '../../../validation/effect';
import { Subject } from '../../../validation/rule';
import { CONTROLLER_REGISTRATION, EXTENSION } from '../kinds';
import { Registration, registrationOf } from '../registration';

/** A garden before or after a plan. */
export class Side {
  public readonly landscape: Landscape;
  /** A pass for each seed that is in the input or that an installation names, in the order of their names. */
  public readonly passes: ReadonlyMap<string, SeedPass>;
  private knownGaps?: Gap[];

  constructor(public readonly subjects: readonly Subject[], cluster: ClusterContext, complete: boolean) {
    const landscape = this.landscape = new Landscape(subjects.map(({ object }) => object), cluster);
    const names = new Set([...landscape.seeds.keys(), ...landscape.installations.keys()].sort());
    this.passes = new Map([...names].map(name => [name, new SeedPass(name, landscape, complete)]));
  }

  /** The needs that the registrations of the input do not meet. */
  public get gaps(): readonly Gap[] {
    return this.knownGaps ??= this.landscape.users.flatMap(user => gapsOf(user, this.landscape));
  }
}

export interface Sides {
  readonly before: Side;
  readonly after: Side;
}

/** A cache for the plan of one cluster. */
function knownSides(): { sides?: Sides } {
  return {};
}

/** The garden that a change belongs to. */
export function sidesOf(change: Change, context: ChangeContext): Sides {
  return context.after.once(knownSides).sides ??= deriveSides(context, (change.after ?? change.before)!.cluster);
}

function deriveSides({ before, after, complete }: ChangeContext, cluster: ClusterContext): Sides {
  // An export still holds the registration that the operator derived from an Extension, after the Extension is gone.
  const derived = new Set(before.ofKind(EXTENSION).flatMap(({ object }) => registrationOf(object)?.name ?? []));
  const isDerived = ({ kind, identity, written }: Subject): boolean =>
    kind === CONTROLLER_REGISTRATION && isExport(written) && derived.has(identity.name);
  return {
    before: new Side(before.subjects, cluster, complete),
    after: new Side(after.subjects.filter(subject => !isDerived(subject)), cluster, complete),
  };
}

/** Whether a registration leaves the manifests with a guard against pruning, and an Extension of its name takes it over. */
function isHandedOver(change: Change, context: ChangeContext): boolean {
  const { before, after } = change;
  if (after || before?.kind !== CONTROLLER_REGISTRATION || sparedBy(before.object).length === 0) return false;
  return sidesOf(change, context).after.landscape.registrations.get(before.identity.name)?.derived === true;
}

/** The registration that a change replaces, and the one that it leaves. */
export function registrationsIn(change: Change, context: ChangeContext): [Registration | undefined, Registration | undefined] {
  const { before, after } = change;
  if (isHandedOver(change, context)) return [undefined, undefined];
  // A new Extension takes over a registration of its name.
  const old = before ? registrationOf(before.object) : sidesOf(change, context).before.landscape.registrations.get(after?.identity.name ?? '');
  const now = after && registrationOf(after.object);
  return before || now ? [old, now] : [undefined, undefined];
}
