import { Inventory } from './inventory';
import { Operation, Subject } from './rule';
import { FieldPath } from '../manifest/field-path';
import { GroupKind } from '../manifest/kind';

/** What an apply does to one object. Compare `before.object` with `after.object`: both have their defaults. */
export interface Change {
  readonly action: Operation;
  /** The object in `ChangeContext.before`. Undefined on create. */
  readonly before?: Subject;
  /** The object in `ChangeContext.after`. Undefined on delete. */
  readonly after?: Subject;
  /** The leaves that differ. Empty on create and delete. */
  readonly paths: readonly FieldPath[];
  /** Whether a leaf at or below this path differs. */
  touches(...path: FieldPath): boolean;
}

export interface ChangeContext {
  /** The previous objects, as the cluster holds them. */
  readonly before: Inventory;
  /** The objects once the change is applied. */
  readonly after: Inventory;
  /** Whether the user states that the cluster holds nothing but these objects. */
  readonly complete: boolean;
}

/** A consequence of a change that the manifests do not show, such as a restart or the loss of data. */
export interface Effect {
  /** `family/name`. It never changes. */
  readonly id: string;
  /** Whether machines, data or a control plane are lost or replaced, or the step cannot be undone. */
  readonly destructive: boolean;
  /** Whether something that is running restarts, reboots or stops. Leave it out on a destructive effect, which is always disruptive. */
  readonly disruptive?: true;
  /** One sentence for the catalogue. */
  readonly summary: string;
  readonly kinds: readonly GroupKind[];
  readonly actions: readonly Operation[];
  /** What will happen, or undefined if the change does not have this effect. Must not throw, whatever JSON the fields hold. */
  describe(change: Change, context: ChangeContext): string | undefined;
}

/** How much harm an effect does, as `plan` and the catalogue report it. */
export interface Harm {
  readonly destructive: boolean;
  readonly disruptive: boolean;
}

export function harmOf({ destructive, disruptive }: Effect): Harm {
  return { destructive, disruptive: disruptive ?? destructive };
}

/** The word for the worst harm, if there is any. */
export function worstOf(...harms: readonly Harm[]): keyof Harm | undefined {
  return (['destructive', 'disruptive'] as const).find(word => harms.some(harm => harm[word]));
}
