import { Sides, alignClusters } from './clusters';
import { Pairer } from './pairer';
import { Document, ObjectIdentity, Origin } from '../../manifest/manifest';
import { append, groupBy } from '../../manifest/maps';
import { Notice } from '../notice';
import { Registry } from '../registry';

/** Both sides of a run, in which each previous document has the cluster of the documents that replace it. */
export interface Pairing extends Sides {
  /** The previous version of each document that has one. */
  readonly pairs: ReadonlyMap<Document, Document>;
  /** Where pairing guessed or failed. */
  readonly notices: readonly Notice[];
}

/** Finds the previous version of each document. Nothing pairs across clusters. */
export function pairUp(sides: Sides, charts: readonly Origin[], registry: Registry, identityOf: (document: Document) => ObjectIdentity): Pairing {
  if (sides.previous.length === 0) return { ...sides, pairs: new Map(), notices: [] };
  const { current, previous } = alignClusters(sides, charts);
  const { pairs, notices, apart } = new Pairer({ current: current.filter(document => !document.unwritten), previous }, registry, identityOf);

  // A previous document without a stated cluster goes to that of its pair, or else to the one that the rest of its scope goes to.
  const clusters = new Set(current.map(document => document.cluster));
  const partners = new Map([...pairs].map(([now, before]) => [before, now.cluster]));
  const byScope = new Map([...groupBy([...pairs], ([, before]) => before.scope)]
    .map(([scope, inScope]) => [scope, new Set(inScope.map(([now]) => now.cluster))]));
  const placed = new Map(previous.map(document => {
    const [cluster, ...rivals] = partners.has(document) ? [partners.get(document)] : byScope.get(document.scope) ?? clusters;
    const isElsewhere = cluster?.name !== undefined && !byScope.has(document.scope) && (document.folder !== undefined || apart.has(document.scope));
    return [document, document.cluster?.name !== undefined || rivals.length > 0 || !cluster || isElsewhere ? document : { ...document, cluster }];
  }));
  return { current, previous: [...placed.values()], pairs: new Map([...pairs].map(([now, before]) => [now, placed.get(before)!])), notices };
}

/**
 * The previous documents that no current one replaces, by the current scope whose cluster holds them.
 *
 * Two scopes are one cluster if they have the same name, if they share a pair, or if each is the only scope of its side.
 */
export function unpairedByScope({ current, previous, pairs }: Pairing): Map<string, (readonly Document[])[]> {
  const paired = new Set(pairs.values());
  const unpaired = groupBy(previous.filter(document => !paired.has(document)), document => document.scope);
  const byScope = new Map<string, (readonly Document[])[]>();
  if (unpaired.size === 0) return byScope;

  const isOneCluster = [current, previous].every(documents => documents.every(({ scope }) => scope === documents[0].scope));
  for (const [scope, documents] of groupBy(current.filter(document => !document.unwritten), document => document.scope)) {
    for (const earlier of isOneCluster ? unpaired.keys() : new Set([scope, ...documents.flatMap(document => pairs.get(document)?.scope ?? [])])) {
      append(byScope, scope, unpaired.get(earlier) ?? []);
    }
  }
  return byScope;
}
