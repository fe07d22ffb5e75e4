import type { Registry } from './registry';
import type { Subject } from './rule';
import { GroupKind, SECRET, groupKindOf, isKind, kindKey } from '../manifest/kind';
import { Document, Manifest } from '../manifest/manifest';
import { groupBy } from '../manifest/maps';
import { YieldedSecret, dataKeys } from '../manifest/secret';
import { LocatedContainer, podContainers } from '../manifest/workload';

/** A way to look objects up. Define it once, at the top of a module: a run builds it on first use and keeps it. */
export interface Index {
  /** Every object, unless stated. */
  readonly kinds?: readonly GroupKind[];
  keys(subject: Subject, inventory: Inventory): readonly string[];
}

/** The objects under one key of an index, in input order. */
interface Bucket {
  readonly all: Subject[];
  byScope?: Map<string, Subject[]>;
}

/** For each scope, the groups of previous documents that the input does not replace. */
type Unpaired = ReadonlyMap<string, readonly (readonly Document[])[]>;

export function identityKey(kind: GroupKind, name: string, namespace: string | undefined): string {
  return `${kindKey(kind)}\0${namespace ?? ''}\0${name}`;
}

export function identityKeyOf({ identity }: Pick<Subject, 'identity'>): string {
  return identityKey(groupKindOf(identity), identity.name, identity.namespace);
}

export const BY_IDENTITY: Index = { keys: subject => subject.identity.name ? [identityKeyOf(subject)] : [] };

const BY_SECRET: Index = {
  keys: (subject, inventory) => inventory.secretsOf(subject).map(secret => identityKey(SECRET, secret.name, secret.namespace)),
};

/** The inventory of each subject's cluster. Every stated cluster has its own, and the objects of no stated cluster share one. */
export type Inventories = (subject: Subject) => Inventory;

export function inventoriesOf(subjects: readonly Subject[], registry: Registry, unpaired?: Unpaired): Inventories {
  const byCluster = groupBy(subjects, subject => subject.cluster.name);
  const inventories = new Map<string | undefined, Inventory>();
  return ({ cluster: { name } }) => {
    if (!inventories.has(name)) inventories.set(name, new Inventory(byCluster.get(name) ?? [], registry, unpaired));
    return inventories.get(name)!;
  };
}

/** Objects, for rules that look beyond one. Unless their cluster is stated they may span clusters, so every lookup starts from an object's scope. */
export class Inventory {
  private readonly byKind: Map<string, Subject[]>;
  private readonly indexes = new Map<Index, Map<string, Bucket>>();
  private readonly derived = new Map<unknown, unknown>();

  constructor(
    public readonly subjects: readonly Subject[],
    public readonly registry: Registry,
    private readonly unpaired?: Unpaired,
  ) {
    this.byKind = groupBy(subjects, subject => kindKey(groupKindOf(subject.identity)));
  }

  /** Every object of a kind, whatever its scope. */
  public ofKind(kind: GroupKind): readonly Subject[] {
    return this.byKind.get(kindKey(kind)) ?? [];
  }

  /** The previous objects that the input lacks. A scope's cluster still holds them while the input is applied, since pruning comes last. */
  public bystandersIn(scope: string): Manifest[] {
    return this.unpaired?.get(scope)?.flatMap(documents => documents.map(({ manifest }) => manifest)) ?? [];
  }

  /** The objects under a key that share a scope with `from`, itself included. Conflicts are judged among these. */
  public peers(from: Subject, index: Index, key: string): readonly Subject[] {
    const bucket = this.build(index).get(key);
    if (!bucket) return [];
    if (bucket.all.length === 1) return bucket.all[0].document.scope === from.document.scope ? bucket.all : [];
    bucket.byScope ??= groupBy(bucket.all, subject => subject.document.scope);
    return bucket.byScope.get(from.document.scope) ?? [];
  }

  /** The objects under a key, whatever their scope. */
  public everywhere(index: Index, key: string): readonly Subject[] {
    return this.build(index).get(key)?.all ?? [];
  }

  /** What `from` refers to: the last match in its own scope, else the only match in the rest. It may still exist in the cluster if there is none. */
  public referent(from: Subject, index: Index, key: string): Subject | undefined {
    const all = this.everywhere(index, key);
    return all.length === 1 ? all[0] : this.peers(from, index, key).at(-1);
  }

  /** The referent with this identity. No namespace matches only no namespace. */
  public find(from: Subject, kind: GroupKind, name: string, namespace?: string): Subject | undefined {
    return this.referent(from, BY_IDENTITY, identityKey(kind, name, namespace));
  }

  /** A Secret that is in the input, or that an object of the input yields. */
  public findSecret(from: Subject, name: string, namespace?: string): (YieldedSecret & { readonly owner: Subject }) | undefined {
    const owner = this.referent(from, BY_SECRET, identityKey(SECRET, name, namespace));
    const secret = owner && this.secretsOf(owner).find(yielded => yielded.name === name && (yielded.namespace ?? '') === (namespace ?? ''));
    return secret && { ...secret, owner };
  }

  public secretsOf({ identity, object }: Subject): readonly YieldedSecret[] {
    if (isKind(identity, SECRET)) return [{ name: identity.name, namespace: identity.namespace, keys: dataKeys(object) }];
    return this.registry.lookUp(identity)?.family.secretsOf?.(object) ?? [];
  }

  /** The containers of a workload. Any other object has none. */
  public containersOf({ object }: Subject): readonly LocatedContainer[] {
    for (const family of this.registry.families) {
      const containers = family.containersOf?.(object);
      if (containers) return containers;
    }
    return podContainers(object);
  }

  /** Calls a function once per run, for what an `Index` cannot express. The function is the key, so define it at the top of a module. */
  public once<T>(derive: (inventory: Inventory) => T): T {
    if (!this.derived.has(derive)) this.derived.set(derive, derive(this));
    return this.derived.get(derive) as T;
  }

  private build(index: Index): Map<string, Bucket> {
    let buckets = this.indexes.get(index);
    if (!buckets) {
      const members = index.kinds?.flatMap(kind => this.ofKind(kind)).sort((a, b) => a.position - b.position) ?? this.subjects;
      buckets = new Map();
      for (const subject of members) {
        for (const key of index.keys(subject, this)) {
          const bucket = buckets.get(key);
          if (!bucket) buckets.set(key, { all: [subject] });
          else if (bucket.all.at(-1) !== subject) bucket.all.push(subject);
        }
      }
      this.indexes.set(index, buckets);
    }
    return buckets;
  }
}
