// The objects inside wrappers. They are paired after their wrappers, so two policies that hold one singleton never get mixed up.
import type { Pairing } from '.';
import { withoutClusterFields } from '../../manifest/cluster-fields';
import { jsonEqual, mergePatch } from '../../manifest/json';
import { groupKindOf } from '../../manifest/kind';
import { Document, Manifest, clusterNameOf, identify } from '../../manifest/manifest';
import { groupBy } from '../../manifest/maps';
import type { Omission } from '../../manifest/omission';
import { Contents, contentsOf } from '../../manifest/wrappers';
import { identityKey } from '../inventory';
import { Registry } from '../registry';

/** A pairing in which each wrapper is followed by the known objects that it holds. */
interface Unwrapped extends Pairing {
  /** What the current documents hold that is not checked, or not whole. */
  readonly notChecked: readonly Omission[];
}

export function withContents(outer: Pairing, registry: Registry): Unwrapped {
  // A wrapper stays one when the user passes in its schema.
  const isKnown = (manifest: Manifest): boolean => Boolean(registry.lookUp(manifest)?.family.kinds.length);
  const open = (document: Document): Contents | undefined => isKnown(document.manifest) ? undefined : contentsOf(document, isKnown);
  const notChecked: Omission[] = [];
  const current = outer.current.flatMap(document => {
    const { documents = [], omissions = [] } = open(document) ?? {};
    const { file, lineOf } = document;
    if (file !== undefined) omissions.forEach(({ path, reason }) => notChecked.push({ file, line: lineOf?.(path), reason }));
    return [document, ...documents];
  });
  const stated = outer.previous.flatMap(document => [document, ...open(document)?.documents ?? []]);
  // A policy that only informed put nothing into the cluster.
  const previous = stated.filter(document => !isIdle(document));
  if (current.length + previous.length === outer.current.length + outer.previous.length) return { ...outer, notChecked };

  const keyOf = ({ manifest }: Document): string => {
    const { name, namespace } = identify(manifest, registry.lookUp(manifest)?.kind.namespaced);
    return identityKey(groupKindOf(manifest), name, namespace);
  };
  const pairs = pairContents(current.filter(document => !isIdle(document)), previous, outer.pairs, keyOf);
  const paired = new Set(pairs.values());

  // What a policy forbids is a previous object that nothing replaces. What a wrapper merely lets go of stays in the cluster.
  const deletes = current.filter(document => document.wrapping?.deleted && !document.wrapping.idle && !pairs.get(document)?.wrapping?.deleted)
    .map(document => {
      const { manifest, partial } = pairs.get(document) ?? document;
      return { ...document, manifest, partial };
    });
  const forbidden = new Set([...pairs].flatMap(([now, before]) => now.wrapping?.deleted ? [before] : []));
  const isLeft = (document: Document): boolean => !document.wrapping?.deleted && !forbidden.has(document)
    && (paired.has(document) || !document.wrapping?.outlives);

  // What a policy only reports on is never updated. It is paired only if it is unchanged, so that its old faults do not fail the run.
  const reported = pairContents(current.filter(isIdle), stated.filter(isIdle), outer.pairs, keyOf);
  const finalPairs = new Map([...reported].filter(([now, before]) => isIdle(now) && jsonEqual(now.manifest, before.manifest)));
  const applied = current.filter(({ wrapping }) => !wrapping?.deleted).map(document => {
    const before = pairs.get(document);
    if (!before || before.wrapping?.deleted) return document;
    // `musthave` removes no field, so the object keeps those that the policy does not name.
    const merged = document.wrapping?.merged && mergePatch(withoutClusterFields(before.manifest), document.manifest) as Manifest;
    const now = merged ? { ...document, manifest: merged } : document;
    finalPairs.set(now, before);
    return now;
  });
  return { current: applied, previous: [...previous.filter(isLeft), ...deletes], pairs: finalPairs, notices: outer.notices, notChecked };
}

function isIdle({ wrapping }: Document): boolean {
  return wrapping?.idle === true;
}

/** Pairs the contents of paired wrappers. Then an object that moved into, out of or between wrappers is paired if it has no rival. */
function pairContents(
  current: readonly Document[], previous: readonly Document[], outer: Pairing['pairs'], keyOf: (document: Document) => string,
): Map<Document, Document> {
  const pairs = new Map(outer);
  const earlier = new Map([...groupBy(previous, ({ wrapping }) => wrapping?.wrapper)].map(([wrapper, inner]) => [wrapper, groupBy(inner, keyOf)]));
  for (const now of current) {
    const wrapper = now.wrapping && outer.get(now.wrapping.wrapper);
    const before = wrapper && earlier.get(wrapper)?.get(keyOf(now))?.shift();
    if (before) pairs.set(now, before);
  }

  const paired = new Set(pairs.values());
  const left = groupBy(previous.filter(document => !paired.has(document)), keyOf);
  for (const [key, [now, ...rivals]] of groupBy(current.filter(document => !pairs.has(document) && !document.unwritten), keyOf)) {
    const [before, ...others] = left.get(key) ?? [];
    if (!before || rivals.length + others.length > 0 || !(now.wrapping || before.wrapping)) continue;
    if (new Set([now, before].map(clusterNameOf).filter(name => name !== undefined)).size < 2) pairs.set(now, before);
  }
  return pairs;
}
