import { Json, JsonMap } from '../../manifest/json';
import { labelsOf } from '../../manifest/manifest';
import { append, groupBy } from '../../manifest/maps';
import { SelectorTerm, selectorMatches, selectorTerms } from '../../manifest/selector';
import { Subject } from '../../validation/rule';

/** The objects that answer one name or selector, in input order. */
export class Matches {
  private scopes?: Map<string, Subject[]>;
  private names?: Matches[];

  constructor(public readonly all: readonly Subject[]) {}

  public get byScope(): ReadonlyMap<string, readonly Subject[]> {
    return this.scopes ??= groupBy(this.all, subject => subject.document.scope);
  }

  public get byName(): readonly Matches[] {
    return this.names ??= [...groupBy(this.all, subject => subject.identity.name).values()].map(namesakes => new Matches(namesakes));
  }
}

const NONE = new Matches([]);

/** Objects of one kind in one namespace. They are indexed, so that a lookup does not cost more as the pool grows. */
export class WorkloadPool {
  private names?: Map<string, Matches>;
  private labels?: Map<string, Subject[]>;
  private readonly selections = new Map<string, Matches>();

  constructor(private readonly members: readonly Subject[]) {}

  public named(name: string): Matches {
    this.names ??= new Map(new Matches(this.members).byName.map(matches => [matches.all[0].identity.name, matches]));
    return this.names.get(name) ?? NONE;
  }

  public selectedBy(selector: JsonMap): Matches {
    const key = JSON.stringify(selector);
    let matches = this.selections.get(key);
    if (!matches) {
      const selected = this.candidatesFor(selector).filter(subject => selectorMatches(selector, labelsOf(subject.object)));
      this.selections.set(key, matches = new Matches(selected.sort((a, b) => a.position - b.position)));
    }
    return matches;
  }

  /** The members that meet the narrowest term. */
  private candidatesFor(selector: JsonMap): readonly Subject[] {
    const sizeOf = (lists: readonly (readonly Subject[])[]): number => lists.reduce((sum, list) => sum + list.length, 0);
    let narrowest: (readonly Subject[])[] = [this.members];
    for (const term of selectorTerms(selector)) {
      const lists = this.listsFor(term);
      if (lists && sizeOf(lists) < sizeOf(narrowest)) narrowest = lists;
    }
    return narrowest.flat();
  }

  private listsFor({ key, operator, values }: SelectorTerm): Subject[][] | undefined {
    const index = this.labels ??= indexLabels(this.members);
    if (operator === 'Exists') return [index.get(labelKey(key)) ?? []];
    return operator === 'In' ? [...new Set(values)].map(value => index.get(labelKey(key, value)) ?? []) : undefined;
  }
}

function indexLabels(members: readonly Subject[]): Map<string, Subject[]> {
  const index = new Map<string, Subject[]>();
  for (const subject of members) {
    for (const [key, value] of Object.entries(labelsOf(subject.object))) {
      append(index, labelKey(key), subject);
      append(index, labelKey(key, value), subject);
    }
  }
  return index;
}

function labelKey(key: string, ...value: (Json | undefined)[]): string {
  return JSON.stringify([key, ...value]);
}
