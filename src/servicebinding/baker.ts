import { ApiObject } from 'cdk8s';
import { IConstruct } from 'constructs';
import { Recipe, bake, recipeFor } from './api/bake';
import { readBinding } from './api/binding';
import { WORKLOAD_MAPPING } from './api/kinds';
import { PodPaths } from './api/mapping';
import { CRD, Resolver, inventoryOf } from './api/resolver';
import { groupKindOf, kindKey } from '../manifest/kind';
import { Document, Manifest } from '../manifest/manifest';
import { append } from '../manifest/maps';
import { printable } from '../manifest/printable';
import { Checks } from '../synth/checks';
import { clusterOf } from '../synth/clusters';
import { DependencyGraph } from '../synth/dependency-graph';
import { addTransform } from '../synth/hook';
import { perApp } from '../synth/per-app';
import { Rendering } from '../synth/rendering';

/** What a baked binding knows beyond its manifest. */
export interface Order {
  /** Undefined for workloads that are picked by name or by labels. */
  readonly workload?: ApiObject;
  readonly files?: Record<string, string>;
  readonly paths?: PodPaths;
}

interface AssignedRecipe extends Recipe {
  readonly constructPath: string;
  readonly paths: PodPaths;
}

type Assignments = ReadonlyMap<ApiObject, readonly AssignedRecipe[]>;

/** Bakes the bindings of one app. It works out once per synth which go where, and each workload then takes all of its own at once. */
export class Baker {
  public static of(construct: IConstruct): Baker {
    return perApp(construct, 'servicebinding.baker', root => new Baker(root));
  }

  private readonly rendering: Rendering;
  private readonly orders = new Map<ApiObject, Order>();
  private readonly watched = new Set<IConstruct>();
  private current?: { readonly graph: DependencyGraph; readonly assignments: Assignments };
  private assigning = false;

  private constructor(private readonly root: IConstruct) {
    this.rendering = Rendering.of(root);
  }

  /** Bakes a ServiceBinding's object, in place of writing it. */
  public add(binding: ApiObject, order: Order): void {
    this.rendering.withhold(binding);
    this.orders.set(binding, order);
    this.current = undefined;

    const scope = order.workload ?? this.root;
    if (this.watched.has(scope)) return;
    this.watched.add(scope);
    // The transform of the whole app, once there is one, also does the work of those on single objects.
    const isRedundant = (): boolean => scope !== this.root && this.watched.has(this.root);
    addTransform(scope, (manifest, object) => isRedundant() ? manifest : this.bakeInto(manifest, object));
  }

  private bakeInto(workload: Manifest, object: ApiObject): Manifest {
    const recipes = this.assigning ? undefined : this.assignments.get(object);
    if (!recipes) return workload;
    const { manifest, misfits } = bake(workload, recipes, recipes[0].paths);
    if (misfits.length > 0) throw new Error(misfits.map(({ recipe, text }) => printable(`${recipe.constructPath}: cannot be baked into ${text}`)).join('\n'));
    return manifest;
  }

  private get assignments(): Assignments {
    const { graph } = this.rendering;
    if (this.current?.graph !== graph) {
      this.assigning = true;
      try {
        this.current = { graph, assignments: this.assign() };
      } finally {
        this.assigning = false;
      }
    }
    return this.current.assignments;
  }

  private assign(): Assignments {
    const bindings = this.rendering.withheld.filter(object => this.orders.has(object));
    const bindingDocuments = bindings.map(documentOf);
    const searched = bindingDocuments.filter((_, index) => !this.orders.get(bindings[index])!.workload)
      .map(({ manifest }) => readBinding(manifest).workload);
    const kinds = new Set([WORKLOAD_MAPPING, CRD, ...searched.map(groupKindOf)].map(kindKey));
    const others = this.root.node.findAll().filter(ApiObject.isApiObject).filter(object => kinds.has(kindKey(groupKindOf(object))));
    const inventory = inventoryOf([...bindingDocuments, ...others.map(documentOf)], Checks.of(this.root).registry);
    const resolver = Resolver.of(inventory);

    const assignments = new Map<ApiObject, AssignedRecipe[]>();
    bindings.forEach((binding, position) => {
      const subject = inventory.subjects[position];
      const { workload, files, paths = resolver.bakingPathsOf(subject) } = this.orders.get(binding)!;
      const constructPath = binding.node.scope!.node.path;
      const recipe = recipeFor(subject, inventory);
      if (!recipe) throw new Error(`${constructPath}: baking needs the name of a Secret, and only the cluster knows this service's; bind its Secret, or do not bake`);

      const workloads = workload ? [workload] : resolver.workloadsInScope(subject).map(match => others[match.position - bindings.length]);
      if (workloads.length === 0) {
        throw new Error(printable(`${constructPath}: there is no ${recipe.binding.workload.kind} to bake into; it must match, be in the binding's namespace, `
          + 'and be in the binding\'s cluster: a stated one, else its chart or exactly one other'));
      }
      for (const object of workloads) append(assignments, object, { ...recipe, files, constructPath, paths });
    });
    return assignments;
  }
}

function documentOf(object: ApiObject): Document {
  const cluster = clusterOf(object);
  return { manifest: object.toJson(), cluster, scope: cluster.name ?? object.chart.node.path };
}
