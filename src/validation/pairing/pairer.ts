import { Sides } from './clusters';
import { Aliases, aliasesOf, areSiblings, isSamePlace, sourceOf } from './places';
import { isExport } from '../../manifest/cluster-fields';
import { jsonEqual } from '../../manifest/json';
import { groupKindOf } from '../../manifest/kind';
import { Document, ObjectIdentity, clusterNameOf, formatIdentity } from '../../manifest/manifest';
import { append, groupBy } from '../../manifest/maps';
import { identityKey } from '../inventory';
import { Notice } from '../notice';
import { Registry } from '../registry';

type Pair = readonly [now: Document, before: Document];

const ADVICE = 'state each cluster, or give each a folder of the same name on both sides and use the scope "folder"';

/**
 * Pairs documents of one identity, by the best evidence first: their cluster's name, their path, having no rival, and their content.
 *
 * A document that stays ambiguous gets no previous version, because a wrong one could cause a false error or hide a delete.
 */
export class Pairer {
  public readonly pairs = new Map<Document, Document>();
  public readonly notices: Notice[];
  /** The previous scopes that hold an unpaired namesake of another scope's object, and so go to another cluster than that scope. */
  public readonly apart: Set<string>;
  /** Documents that are paired, or that a later one of their scope overwrites. */
  private readonly settled = new Set<Document>();
  private readonly aliases = new Map<string, Aliases>();
  private readonly byScope: Record<keyof Sides, Map<string, Document[]>>;
  /** The identities of known kinds that several scopes hold. Such scopes go to different clusters. */
  private readonly repeated: Sides[];

  constructor(private readonly sides: Sides, registry: Registry, private readonly identityOf: (document: Document) => ObjectIdentity) {
    this.byScope = { current: groupBy(sides.current, ({ scope }) => scope), previous: groupBy(sides.previous, ({ scope }) => scope) };
    const groups = matchUp(sides, document => this.keyOf(document, true));
    const isSingle = ({ current, previous }: Sides): boolean => inOneScope(current) && inOneScope(previous);
    const [single, several] = [groups.filter(isSingle), groups.filter(group => !isSingle(group))];
    this.repeated = several.filter(({ current }) => registry.lookUp(current[0].manifest));

    for (const group of groups) matchUp(group, clusterNameOf).forEach(sameCluster => this.pair(sameCluster));
    for (const group of several) this.pairByPath(group);
    const areApart = memoized((now, before) => this.areApart(now, before));
    for (const group of single) {
      if (!areApart(group.current[0], group.previous[0])) this.pair(group);
    }
    const links = new Set([...this.pairs].map(([now, before]) => scopesOf(now, before)));
    const areAlike = memoized((now, before) => links.has(scopesOf(now, before)) || this.holdTheSame(now, before));
    for (const group of several) this.pairByContent(group, areAlike);
    this.pairAcrossNamespaces();
    this.apart = new Set(this.repeated.flatMap(group => this.open(group).previous.map(({ scope }) => scope)));
    this.notices = [...this.guesses(), ...this.failures(groups)];
  }

  /** Of duplicates within one scope, the cluster gets the last, so the lists are paired from their ends. */
  private pair({ current, previous }: Sides): void {
    if (this.settled.has(current[0]) || this.settled.has(previous[0]) || !mayPair(current[0], previous[0])) return;
    for (let back = 1; back <= Math.min(current.length, previous.length); back++) this.pairs.set(current.at(-back)!, previous.at(-back)!);
    for (const document of [...current, ...previous]) this.settled.add(document);
  }

  /** Two files stand for each other if they share an alias that no other file with this identity has. The longest alias decides. */
  private pairByPath(group: Sides): void {
    if (this.open(group).current.length === 0) return;
    const [now, before] = [group.current, group.previous].map(documents => {
      const byAlias = new Map<string, Document[][]>();
      for (const inSource of groupBy(documents, sourceOf).values()) {
        for (const alias of this.aliasesOf(inSource[0]).all) append(byAlias, alias, inSource);
      }
      return byAlias;
    });
    for (const alias of [...now.keys()].sort((a, b) => b.length - a.length)) {
      if (now.get(alias)!.length !== 1 || before.get(alias)?.length !== 1) continue;
      const [[current], [previous]] = [now.get(alias)!, before.get(alias)!];
      if ([current, previous].some(([document]) => this.aliasesOf(document).strong.has(alias))) this.pair({ current, previous });
    }
  }

  /** One file may hold an identity several times, because synth can write all clusters to one file. Its path then tells nothing. */
  private pairByContent(group: Sides, areAlike: (now: Document, before: Document) => boolean): void {
    const isMixed = [group.current, group.previous].some(documents => documents.length > 1 && inOneScope(documents));
    for (const now of this.open(group).current) {
      const fits = (before: Document): boolean => !this.settled.has(before) && mayPair(now, before);
      const before = group.previous.find(other => fits(other) && jsonEqual(now.manifest, other.manifest) && (isMixed || areAlike(now, other)))
        ?? (isMixed ? undefined : group.previous.find(other => fits(other) && areAlike(now, other)));
      if (before) this.pair({ current: [now], previous: [before] });
    }
    const { current, previous } = this.open(group);
    if (isMixed && current.length === previous.length) current.forEach((now, index) => this.pair({ current: [now], previous: [previous[index]] }));
  }

  /** kubectl fills in a missing namespace, and the server drops one from a cluster-scoped object. */
  private pairAcrossNamespaces(): void {
    const fits = (now: Document, before: Document): boolean => (
      isExport(before.manifest) && !this.identityOf(now).namespace !== !this.identityOf(before).namespace
    );
    for (const group of matchUp(this.open(this.sides), document => this.keyOf(document, false))) {
      for (const { current, previous } of [...matchUp(group, clusterNameOf), group]) {
        if (current.length !== previous.length || !current.every((now, index) => fits(now, previous[index]))) continue;
        current.forEach((now, index) => this.pair({ current: [now], previous: [previous[index]] }));
      }
    }
  }

  /** Whether two scopes are known to be different clusters: both hold an object that a cluster has once, and it pairs elsewhere. */
  private areApart({ scope: nowScope }: Document, { scope: beforeScope }: Document): boolean {
    return this.repeated.some(({ current, previous }) => {
      const [now, before] = [current.find(({ scope }) => scope === nowScope), previous.find(({ scope }) => scope === beforeScope)];
      return now && before && (this.settled.has(now) || this.settled.has(before)) && this.pairs.get(now)?.scope !== beforeScope;
    });
  }

  /** Whether one scope holds nothing that the other lacks, as after a file is renamed or split. A stated cluster is never guessed at. */
  private holdTheSame(now: Document, before: Document): boolean {
    const [a, b] = [this.byScope.current.get(now.scope)!, this.byScope.previous.get(before.scope)!].sort((x, y) => x.length - y.length);
    const others = groupBy(b, document => this.keyOf(document, true));
    return now.cluster?.name === undefined
      && a.every(document => others.get(this.keyOf(document, true))?.some(other => jsonEqual(document.manifest, other.manifest)));
  }

  /** A move between files is worth a word only where the files might be clusters. */
  private guesses(): Notice[] {
    const byPath = [...this.pairs].filter(([now, before]) => now.scope !== '' && now.scope !== before.scope && clusterNameOf(before) === undefined);
    const moved = byPath.filter(([now, before]) => !isSamePlace(this.aliasesOf(now), this.aliasesOf(before)));
    const mightBeClusters = this.repeated.length > 0 || moved.length < this.pairs.size || moved.some(([now, before]) => areSiblings(now, before));
    return this.notice('pairing/guessed', mightBeClusters ? moved : [], 'was paired with', `if they go to different clusters, ${ADVICE}`);
  }

  private failures(groups: readonly Sides[]): Notice[] {
    const names = new Set(this.sides.previous.map(clusterNameOf));
    const sharesAName = this.sides.current.some(document => names.has(clusterNameOf(document)));
    const missed = groups.map(group => this.open(group)).flatMap(({ current, previous }) => current.flatMap((now): Pair[] => {
      const before = previous.find(other => mayPair(now, other) || !sharesAName);
      return before ? [[now, before]] : [];
    }));
    return this.notice('pairing/failed', missed, 'counts as new, and was not paired with', `if they go to one cluster, ${ADVICE}`);
  }

  private notice(id: string, pairs: readonly Pair[], what: string, advice: string): Notice[] {
    if (pairs.length === 0) return [];
    const [[now, before]] = pairs;
    const others = pairs.length > 1 ? `, and likewise ${pairs.length - 1} more` : '';
    const where = ({ file, constructPath }: Document): string => file ?? constructPath ?? 'the list of manifests';
    return [{ id, message: `${formatIdentity(this.identityOf(now))} in ${where(now)} ${what} its namesake in ${where(before)}${others}; ${advice}` }];
  }

  private open({ current, previous }: Sides): Sides {
    return { current: current.filter(document => !this.settled.has(document)), previous: previous.filter(document => !this.settled.has(document)) };
  }

  /** Undefined for an object without a name, which has no identity. */
  private keyOf(document: Document, withNamespace: boolean): string | undefined {
    const identity = this.identityOf(document);
    return identity.name ? identityKey(groupKindOf(identity), identity.name, withNamespace ? identity.namespace : undefined) : undefined;
  }

  private aliasesOf(document: Document): Aliases {
    const key = `${sourceOf(document)}\0${document.place}`;
    if (!this.aliases.has(key)) this.aliases.set(key, aliasesOf(document));
    return this.aliases.get(key)!;
  }
}

/** The documents of both sides for each key that both have. */
function matchUp(sides: Sides, keyOf: (document: Document) => string | undefined): Sides[] {
  const previous = groupBy(sides.previous, keyOf);
  return [...groupBy(sides.current, keyOf)]
    .flatMap(([key, current]) => key !== undefined && previous.has(key) ? [{ current, previous: previous.get(key)! }] : []);
}

function mayPair(now: Document, before: Document): boolean {
  const [a, b] = [clusterNameOf(now), clusterNameOf(before)];
  return a === undefined || b === undefined || a === b;
}

function inOneScope(documents: readonly Document[]): boolean {
  return documents.every(({ scope }) => scope === documents[0].scope);
}

function scopesOf(now: Document, before: Document): string {
  return `${now.scope}\0${before.scope}`;
}

/** Asks a question about the scopes of two documents only once. */
function memoized(ask: (now: Document, before: Document) => boolean): typeof ask {
  const answers = new Map<string, boolean>();
  return (now, before) => {
    const key = scopesOf(now, before);
    if (!answers.has(key)) answers.set(key, ask(now, before));
    return answers.get(key)!;
  };
}
