import { resourcePath } from './resources';
import { registrationRefusal } from './verdict';
import { isKind } from '../../../manifest/kind';
import { ObjectIdentity, identify } from '../../../manifest/manifest';
import { append, groupBy } from '../../../manifest/maps';
import { Severity } from '../../../validation/finding';
import { Inventory } from '../../../validation/inventory';
import { Rule, Subject } from '../../../validation/rule';
import { quote } from '../../../validation/wording';
import { CONTROLLER_REGISTRATION, EXTENSION } from '../kinds';
import { RegisteredResource, registrationOf, resourcesOf } from '../registration';

const source = 'gardener/gardener plugin/pkg/controllerregistration/resources/admission.go';
const kinds = [CONTROLLER_REGISTRATION, EXTENSION];

/** A primary entry whose kind and type another registration already serves as primary. */
interface Conflict {
  readonly index: number;
  readonly pair: string;
  readonly rival: ObjectIdentity;
  /** Whether the server refuses the entry. Its check misses some conflicts. */
  readonly refused: boolean;
}

/** The primary resources that a garden holds while a set of manifests is applied to it. */
class Primaries {
  /** Per pair, the first two registrations that serve it. */
  private readonly holders = new Map<string, ObjectIdentity[]>();
  /**
   * Per kind, the two registrations whose names sort last, each with the last type that it lists.
   *
   * The server remembers only the last type of each kind, and skips the object that it checks. The second entry stands in for a skipped one.
   */
  private readonly lastOfKind = new Map<string, { readonly owner: ObjectIdentity; readonly pair: string }[]>();

  public conflictsOf(subject: Subject): Conflict[] {
    const isOther = (other: ObjectIdentity): boolean => other.name !== subject.identity.name;
    return resourcesOf(subject.object).flatMap(({ kind, pair, primary }, index): Conflict[] => {
      const holder = primary && this.holders.get(pair)?.find(isOther);
      if (!holder) return [];
      const last = this.lastOfKind.get(kind)?.find(({ owner }) => isOther(owner));
      // The operator creates a derived registration later, so a plain registration may still be admitted before it.
      const refused = last?.pair === pair && (!isKind(last.owner, EXTENSION) || subject.kind === EXTENSION);
      return [{ index, pair, rival: refused ? last.owner : holder, refused }];
    });
  }

  public add(owner: ObjectIdentity, resources: readonly RegisteredResource[]): void {
    const { name } = owner;
    for (const { kind, pair, primary } of resources) {
      if (!primary) continue;
      const holders = this.holders.get(pair) ?? [];
      if (holders.length < 2 && holders[0]?.name !== name) append(this.holders, pair, owner);
      const others = (this.lastOfKind.get(kind) ?? []).filter(entry => entry.owner.name !== name);
      this.lastOfKind.set(kind, [...others, { owner, pair }].sort((a, b) => a.owner.name < b.owner.name ? 1 : -1).slice(0, 2));
    }
  }
}

/** Applies each scope's registrations in order, so that of two rivals only the one that comes second is blamed. */
function findConflicts(inventory: Inventory): Map<Subject, Conflict[]> {
  const conflicts = new Map<Subject, Conflict[]>();
  const all = kinds.flatMap(kind => inventory.ofKind(kind)).filter(({ object }) => registrationOf(object)).sort((a, b) => a.position - b.position);
  const stated = new Set(all.map(({ identity }) => identity.name));

  for (const [scope, subjects] of groupBy(all, subject => subject.document.scope)) {
    const primaries = new Primaries();
    for (const manifest of subjects.every(({ unchanged }) => unchanged) ? [] : inventory.bystandersIn(scope)) {
      const registration = registrationOf(manifest);
      if (registration && !stated.has(registration.name)) primaries.add(identify(manifest), registration.resources);
    }
    const apply = (subject: Subject): void => {
      const found = primaries.conflictsOf(subject);
      if (found.length > 0) conflicts.set(subject, found);
      if (subject.unchanged || !found.some(({ refused }) => refused)) primaries.add(subject.identity, resourcesOf(subject.object));
    };
    // What is on the cluster already comes first, wherever it stands in the input.
    subjects.filter(({ unchanged }) => unchanged).forEach(apply);
    for (const subject of subjects.filter(({ stored }) => stored)) {
      const kept = new Set(resourcesOf(subject.object).map(({ pair }) => pair));
      primaries.add(subject.identity, resourcesOf(subject.stored).filter(({ pair }) => kept.has(pair)));
    }
    subjects.filter(({ unchanged }) => !unchanged).forEach(apply);
  }
  return conflicts;
}

function describe({ pair, rival }: Conflict): string {
  return `the ${rival.kind} ${quote(rival.name)} is already the primary controller of ${quote(pair)}`;
}

const HINT = 'set primary to false on one of them, or remove one; a registration on the cluster must be gone before another takes its place';

const primaryConflict: Rule = {
  id: 'gardener/primary-conflict',
  severity: Severity.ERROR,
  summary: 'A kind and type has one primary registration.',
  source,
  kinds,
  check: registrationRefusal((subject, report, inventory) => {
    for (const conflict of inventory.once(findConflicts).get(subject) ?? []) {
      if (conflict.refused) report(resourcePath(conflict.index), describe(conflict), HINT);
    }
  }),
};

const duplicateMasked: Rule = {
  id: 'gardener/duplicate-masked',
  severity: Severity.WARNING,
  summary: 'A kind and type is not repeated, and has no second primary, where the server misses it because it remembers one type per kind.',
  source,
  kinds,
  check(subject, report, inventory) {
    const seen = new Set<string>();
    const lastOfKind = new Map<string, string>();
    resourcesOf(subject.object).forEach(({ kind, pair }, index) => {
      if (seen.has(pair) && lastOfKind.get(kind) !== pair) report(resourcePath(index), `${quote(pair)} is listed twice, which the server overlooks here`, 'remove one entry');
      seen.add(pair);
      lastOfKind.set(kind, pair);
    });
    for (const conflict of inventory.once(findConflicts).get(subject) ?? []) {
      if (!conflict.refused) report(resourcePath(conflict.index), `${describe(conflict)}, and the server may accept both`, HINT);
    }
  },
};

export const PRIMARY_RULES = [primaryConflict, duplicateMasked];
