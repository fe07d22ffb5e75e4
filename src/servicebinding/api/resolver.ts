import { Binding, isDirect, readBinding } from './binding';
import { SERVICE_BINDING, WORKLOAD_MAPPING } from './kinds';
import { DEFAULT_POD_PATHS, Mapping, PodPaths, forAnyVersion, readMapping, templateIndex } from './mapping';
import { knownWorkload, mappingName } from './workload-kinds';
import { Matches, WorkloadPool } from './workload-pool';
import { stringAt } from '../../manifest/json';
import { GroupKind, groupKindOf, isKind, kindKey, versionOf, guessPlural } from '../../manifest/kind';
import { Document } from '../../manifest/manifest';
import { groupBy } from '../../manifest/maps';
import { Admitter } from '../../validation/admission';
import { BY_IDENTITY, Index, Inventory, identityKey } from '../../validation/inventory';
import { Registry } from '../../validation/registry';
import { Subject } from '../../validation/rule';

export const CRD: GroupKind = { group: 'apiextensions.k8s.io', kind: 'CustomResourceDefinition' };

const BY_DEFINED_KIND: Index = {
  kinds: [CRD],
  keys: ({ object }) => [kindKey({ group: stringAt(object, 'spec', 'group') ?? '', kind: stringAt(object, 'spec', 'names', 'kind') ?? '' })],
};

/** A binding may name another as its service. No real chain is longer than this, and a cycle ends here. */
const LONGEST_CHAIN = 8;

/** A mapping, and the object that states it if that is in the input. */
export interface FoundMapping {
  readonly mapping: Mapping;
  readonly source?: Subject;
}

/** An inventory of documents as they stand, for callers that do not validate. */
export function inventoryOf(documents: readonly Document[], registry: Registry): Inventory {
  const admitter = new Admitter(registry);
  return new Inventory(documents.map((document, position) => admitter.existing(document, position)), registry);
}

/** Whether two objects may go to one cluster. They never do if each goes to another stated one. */
export function mayShareCluster(a: Subject, b: Subject): boolean {
  return a.cluster.name === undefined || b.cluster.name === undefined || a.cluster.name === b.cluster.name;
}

const createResolver = (inventory: Inventory): Resolver => new Resolver(inventory);

/** Follows a binding's references through the input, as the controller does through a cluster. */
export class Resolver {
  public static of(inventory: Inventory): Resolver {
    return inventory.once(createResolver);
  }

  private readonly bindings = new Map<Subject, Binding>();
  private readonly mappings = new Map<Subject | string, FoundMapping>();
  private readonly pools = new Map<string, Map<string, WorkloadPool>>();

  constructor(private readonly inventory: Inventory) {}

  public bindingOf(subject: Subject): Binding {
    return cached(this.bindings, subject, () => readBinding(subject.object));
  }

  /** The name of a binding's Secret, if the input shows it. */
  public secretOf(subject: Subject, hops: number = 0): string | undefined {
    const { service } = this.bindingOf(subject);
    if (isDirect(service)) return service.name || undefined;
    const provider = this.inventory.find(subject, groupKindOf(service), service.name, subject.identity.namespace);
    const chained = provider && isKind(provider.identity, SERVICE_BINDING) && hops < LONGEST_CHAIN ? this.secretOf(provider, hops + 1) : undefined;
    return chained ?? publishedSecret(provider) ?? (subject.stored && this.hasMoved(subject) ? undefined : publishedSecret(subject));
  }

  /** A binding's workloads where the input may span clusters: those in its own scope, else those of the only scope that has any. */
  public workloadsInScope(subject: Subject): readonly Subject[] {
    const matches = this.matchesOf(subject);
    const own = matches?.byScope.get(subject.document.scope);
    if (own || !matches) return own ?? [];
    const others = [...matches.byScope.values()].filter(([first]) => mayShareCluster(subject, first));
    return others.length === 1 ? others[0] : [];
  }

  /** A binding's workloads where the input is one cluster. Of several that share a name, it takes those in its own scope. */
  public workloadsInCluster(subject: Subject): readonly Subject[] {
    return this.matchesOf(subject)?.byName.flatMap(namesakes => namesakes.byScope.get(subject.document.scope)
      ?? namesakes.all.filter(workload => mayShareCluster(subject, workload))) ?? [];
  }

  public pluralOf(kind: GroupKind): string {
    const [definition] = this.inventory.everywhere(BY_DEFINED_KIND, kindKey(kind));
    return stringAt(definition?.object, 'spec', 'names', 'plural') ?? knownWorkload(kind)?.plural ?? guessPlural(kind.kind);
  }

  /**
   * The mapping that the controller uses for a binding's workloads.
   *
   * @param oneCluster whether the input is one cluster; if several other scopes then state the mapping, the last one is taken
   */
  public mappingOf(subject: Subject, oneCluster: boolean = false): FoundMapping {
    const kind = groupKindOf(this.bindingOf(subject).workload);
    const key = identityKey(WORKLOAD_MAPPING, mappingName({ group: kind.group, plural: this.pluralOf(kind) }), undefined);
    const others = this.inventory.everywhere(BY_IDENTITY, key).filter(mapping => mayShareCluster(subject, mapping));
    const source = this.inventory.peers(subject, BY_IDENTITY, key).at(-1) ?? (oneCluster || others.length === 1 ? others.at(-1) : undefined);
    return cached(this.mappings, source ?? key, () => {
      if (source) return { mapping: readMapping(source.object.spec), source };
      const known = knownWorkload(kind);
      return { mapping: forAnyVersion(known?.shipped ? known.paths : DEFAULT_POD_PATHS) };
    });
  }

  /** The paths to bake at. Baking needs no mapping in the cluster, so it uses the preset of every known kind. */
  public bakingPathsOf(subject: Subject): PodPaths {
    const { workload } = this.bindingOf(subject);
    const { mapping, source } = this.mappingOf(subject, true);
    const template = source && mapping[templateIndex(mapping, versionOf(workload.apiVersion))];
    return template ?? knownWorkload(groupKindOf(workload))?.paths ?? DEFAULT_POD_PATHS;
  }

  private matchesOf(subject: Subject): Matches | undefined {
    const { workload, selector } = this.bindingOf(subject);
    const kind = groupKindOf(workload);
    const pools = cached(this.pools, kindKey(kind), () => {
      const groups = groupBy(this.inventory.ofKind(kind), ({ identity }) => `${identity.apiVersion}\0${identity.namespace ?? ''}`);
      return new Map([...groups].map(([key, members]) => [key, new WorkloadPool(members)]));
    });
    const pool = pools.get(`${workload.apiVersion}\0${subject.identity.namespace ?? ''}`);
    return workload.name ? pool?.named(workload.name) : selector && pool?.selectedBy(selector);
  }

  /** Whether an update points a binding at another service than the one that its status speaks of. */
  private hasMoved(subject: Subject): boolean {
    return JSON.stringify(readBinding(subject.stored!).service) !== JSON.stringify(this.bindingOf(subject).service);
  }
}

function publishedSecret(subject: Subject | undefined): string | undefined {
  return stringAt(subject?.written.status ?? subject?.stored?.status, 'binding', 'name') || undefined;
}

function cached<K, V>(cache: Map<K, V>, key: K, compute: () => V): V {
  if (!cache.has(key)) cache.set(key, compute());
  return cache.get(key)!;
}
