import { Snapshot } from './poller';
import { Collection } from './target';
import { Verdict, decide } from '../../health/reader';
import { HealthRegistry } from '../../health/registry';
import { HealthStatus } from '../../health/status';
import { Json, at, listAt } from '../../manifest/json';
import { Manifest, identify, labelsOf } from '../../manifest/manifest';
import { selectorMatches } from '../../manifest/selector';

const MEMBERS_NAMED = 3;

/** The members that have failed for good, such as the Machines of a MachineSet. Each list is judged once, however many owners ask. */
export class FailedMembers {
  private readonly byList = new Map<unknown, { readonly member: Manifest; readonly message: string }[]>();

  constructor(private readonly registry: HealthRegistry, private readonly snapshot: Snapshot) {}

  public verdictOn(owner: Manifest, members: Collection, selector: Json | undefined): Verdict | undefined {
    const list = this.snapshot.objectsOf(members);
    if (!list) return undefined;
    if (!this.byList.has(list)) {
      const check = this.registry.checkFor(members)!;
      this.byList.set(list, [...list.values()].map(member => ({ member, ...decide(check, member) })).filter(({ terminal }) => terminal));
    }

    const failed = this.byList.get(list)!.filter(({ member }) => selectorMatches(selector, labelsOf(member)) && !belongsToAnother(member, owner));
    if (failed.length === 0) return undefined;
    const named = failed.slice(0, MEMBERS_NAMED).map(({ member, message }) => `${member.kind} ${identify(member).name}: ${message}`);
    const rest = failed.length > MEMBERS_NAMED ? [`and ${failed.length - MEMBERS_NAMED} more`] : [];
    return { health: HealthStatus.DEGRADED, message: [...named, ...rest].join('; '), terminal: true };
  }
}

function belongsToAnother(member: Manifest, owner: Manifest): boolean {
  return listAt(member, 'metadata', 'ownerReferences').some(ref => at(ref, 'controller') === true && at(ref, 'uid') !== at(owner, 'metadata', 'uid'));
}
