import { identityKey } from './inventory';
import { isExport } from '../manifest/cluster-fields';
import { jsonEqual } from '../manifest/json';
import { groupKindOf } from '../manifest/kind';
import { Document, ObjectIdentity } from '../manifest/manifest';
import { append, groupBy } from '../manifest/maps';

/** What synth adds to a chart's name to make its file's: a place in the order, which shifts, and the extension. */
const SYNTH_AFFIXES = /(?<=^|[\\/])\d{4}-(?=[^\\/]*$)|\.k8s\.yaml$/g;

/**
 * Finds the previous version of each document.
 *
 * One identity can occur several times when the input spans clusters. The documents are then told apart by where they
 * lie and what they hold. One that stays ambiguous gets no previous version, since a wrong one could cause a false error.
 */
export function pairWithPrevious(
  current: readonly Document[],
  previous: readonly Document[],
  identityOf: (document: Document) => ObjectIdentity,
): Map<Document, Document> {
  const pairs = new Map<Document, Document>();
  const taken = new Set<Document>();

  const pairBy = (keyOf: (document: Document) => string, accepts: (now: Document, before: Document) => boolean = () => true): void => {
    const candidates = groupBy(previous.filter(document => !taken.has(document) && identityOf(document).name), keyOf);
    if (candidates.size === 0) return;
    for (const [key, group] of groupBy(current.filter(document => !pairs.has(document)), keyOf)) {
      const others = candidates.get(key);
      if (others?.length !== group.length) continue;
      if (!group.every((document, index) => accepts(document, others[index]))) continue;
      group.forEach((document, index) => {
        pairs.set(document, others[index]);
        taken.add(others[index]);
      });
    }
  };
  const nameKey = (document: Document, namespace?: string): string => {
    const identity = identityOf(document);
    return identityKey(groupKindOf(identity), identity.name, namespace);
  };
  const fullKey = (document: Document): string => nameKey(document, identityOf(document).namespace);
  const placeOf = (document: Document): string[] => (document.file?.replace(SYNTH_AFFIXES, '') ?? document.scope).split(/[\\/]/);

  // The two sets usually lie in different folders, so their paths agree only at the end.
  const deepest = previous.reduce((depth, document) => Math.max(depth, placeOf(document).length), 0);
  for (let depth = deepest; depth > 0; depth--) {
    pairBy(document => `${fullKey(document)}\0${placeOf(document).slice(-depth).join('/')}`);
  }
  pairBy(fullKey, (now, before) => jsonEqual(now.manifest, before.manifest));
  const occurrences = groupBy(current.filter(document => !pairs.has(document)), fullKey);
  pairBy(fullKey, now => occurrences.get(fullKey(now))?.length === 1);

  // Of duplicates within one scope, the last is what the cluster gets.
  const earlier = groupBy(previous.filter(document => !taken.has(document) && identityOf(document).name), fullKey);
  for (const [key, group] of occurrences) {
    const others = earlier.get(key);
    if (!others || [group, others].some(documents => documents.some(({ scope }) => scope !== documents[0].scope))) continue;
    pairs.set(group.at(-1)!, others.at(-1)!);
    taken.add(others.at(-1)!);
  }

  // kubectl fills in a missing namespace, and the server drops one from a cluster-scoped object.
  pairBy(document => nameKey(document), (now, before) => isExport(before.manifest) && !identityOf(now).namespace !== !identityOf(before).namespace);
  return pairs;
}

/**
 * The previous documents that no current one replaces, by the current scope whose cluster holds them.
 *
 * A pair shows that two scopes are one cluster, and so does there being only one on each side.
 */
export function unpairedByScope(
  current: readonly Document[],
  previous: readonly Document[],
  pairs: ReadonlyMap<Document, Document>,
): Map<string, (readonly Document[])[]> {
  const paired = new Set(pairs.values());
  const unpaired = groupBy(previous.filter(document => !paired.has(document)), document => document.scope);
  const byScope = new Map<string, (readonly Document[])[]>();
  if (unpaired.size === 0) return byScope;

  const isOneCluster = [current, previous].every(documents => documents.every(({ scope }) => scope === documents[0].scope));
  for (const [scope, documents] of groupBy(current, document => document.scope)) {
    for (const earlier of isOneCluster ? unpaired.keys() : new Set(documents.flatMap(document => pairs.get(document)?.scope ?? []))) {
      append(byScope, scope, unpaired.get(earlier) ?? []);
    }
  }
  return byScope;
}
