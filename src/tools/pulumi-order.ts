import { ApiObject } from 'cdk8s';
import { AppManifests } from './app-manifests';
import { stringAt } from '../manifest/json';
import { GroupKind, groupKindOf, isKind, kindKey } from '../manifest/kind';
import { Manifest, ObjectIdentity } from '../manifest/manifest';
import { groupBy } from '../manifest/maps';

const NAMESPACE: GroupKind = { group: '', kind: 'Namespace' };
const CRD: GroupKind = { group: 'apiextensions.k8s.io', kind: 'CustomResourceDefinition' };

export interface Orderable {
  readonly manifest: Manifest;
  readonly identity: ObjectIdentity;
  readonly author?: ApiObject;
}

/**
 * What each object waits for, with the objects in an order in which they can be registered.
 *
 * An object waits for its stated dependencies, its Namespace, its CRD, and what it needs to become healthy. Pulumi's own retries of a
 * missing Namespace or CRD end after seconds. A stated dependency beats an implied one that contradicts it.
 */
export function prerequisitesOf<T extends Orderable>(objects: readonly T[], app: AppManifests): Map<T, T[]> {
  const byAuthor = groupBy(objects, object => object.author);
  const madeBy = (authors: readonly ApiObject[]): T[] => authors.flatMap(author => byAuthor.get(author) ?? []);
  const namespaces = groupBy(objects.filter(({ manifest }) => isKind(manifest, NAMESPACE)), ({ identity }) => identity.name as string | undefined);
  const crds = groupBy(objects.filter(({ manifest }) => isKind(manifest, CRD)), ({ manifest }) =>
    kindKey({ group: stringAt(manifest, 'spec', 'group') ?? '', kind: stringAt(manifest, 'spec', 'names', 'kind') ?? '' }));

  const edges = new Map(objects.map(object => [object, new Set(object.author ? madeBy(app.graph.prerequisitesOf(object.author).flat()) : [])]));
  for (const [object, targets] of edges) {
    const { manifest, identity, author } = object;
    const query = app.health.checkFor(groupKindOf(manifest))?.needsOf?.(manifest);
    const needed = author ? [...query ? app.find(query, author) : [], ...app.setupOf(author)] : [];
    const implied = [...namespaces.get(identity.namespace) ?? [], ...crds.get(kindKey(groupKindOf(manifest))) ?? [], ...madeBy(needed)];
    for (const target of implied) {
      if (!postOrder([target], edges).includes(object)) targets.add(target);
    }
  }
  return new Map(postOrder(objects, edges).map(object => [object, [...edges.get(object)!]]));
}

/** The starts and all that they reach, each after its targets. It loops, since chains outgrow the stack. */
function postOrder<T>(starts: readonly T[], edges: ReadonlyMap<T, ReadonlySet<T>>): T[] {
  const order: T[] = [];
  const seen = new Set<T>();
  const trail: { readonly vertex?: T; readonly targets: Iterator<T> }[] = [{ targets: starts.values() }];
  while (trail.length > 0) {
    const { vertex, targets } = trail[trail.length - 1];
    const { done, value: target } = targets.next();
    if (done) {
      trail.pop();
      if (vertex) order.push(vertex);
    } else if (!seen.has(target)) {
      seen.add(target);
      trail.push({ vertex: target, targets: edges.get(target)!.values() });
    }
  }
  return order;
}
