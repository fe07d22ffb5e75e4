import { ApiObject, Chart } from 'cdk8s';
import { IConstruct } from 'constructs';
import { createHealthRegistry } from '../catalog';
import { ObjectQuery } from '../health/check';
import type { HealthRegistry } from '../health/registry';
import { stringAt } from '../manifest/json';
import { GroupKind, SECRET, groupKindOf, kindKey } from '../manifest/kind';
import { Manifest, annotationOf, isManifest, labelsOf, withAnnotation } from '../manifest/manifest';
import { append, groupBy } from '../manifest/maps';
import { selectorMatches, selectorTerms } from '../manifest/selector';
import { Checks } from '../synth/checks';
import { clusterOf } from '../synth/clusters';
import { DependencyGraph } from '../synth/dependency-graph';
import { addTransform } from '../synth/hook';
import { perApp } from '../synth/per-app';
import { Rendering } from '../synth/rendering';

/** The objects of an app during one synth, for annotations whose value depends on other objects. Each is rendered only if asked for. */
export class AppManifests {
  /** Those of the latest rendering of a construct's app. */
  public static of(construct: IConstruct): AppManifests {
    const latest = perApp<{ app?: AppManifests }>(construct, 'app-manifests', () => ({}));
    return latest.app?.graph === Rendering.of(construct).graph ? latest.app : latest.app = new AppManifests(construct.node.root);
  }

  /** Sets an annotation on every object at or below a scope that lacks it, unless `valueOf` has none for it. */
  public static annotate(
    scope: IConstruct, key: string, valueOf: (manifest: Manifest, object: ApiObject, app: AppManifests) => string | undefined,
  ): void {
    addTransform(scope, (manifest, object) => {
      const app = AppManifests.of(scope);
      if (app.peeking || !isManifest(manifest) || annotationOf(manifest, key) !== undefined) return manifest;
      const value = valueOf(manifest, object, app);
      return value === undefined ? manifest : withAnnotation(manifest, key, value);
    });
  }

  public readonly graph: DependencyGraph;
  public readonly health: HealthRegistry = createHealthRegistry();
  /** With those that are withheld from the output, such as a baked binding. */
  public readonly objects: readonly ApiObject[];
  private readonly withheld: ReadonlySet<ApiObject>;
  private readonly byKind: Map<string, ApiObject[]>;
  private readonly manifests = new Map<ApiObject, Manifest>();
  private readonly indexes = new Map<string, Map<string, ApiObject[]>>();
  private secretWriters?: Map<string, ApiObject[]>;
  private peeking = false;

  private constructor(private readonly root: IConstruct) {
    const rendering = Rendering.of(root);
    this.graph = rendering.graph;
    this.objects = [...root.node.findAll().filter(ApiObject.isApiObject), ...rendering.withheld];
    this.withheld = new Set(rendering.withheld);
    this.byKind = groupBy(this.objects, object => kindKey(groupKindOf(object)));
  }

  /** An object's manifest without the annotations that `annotate` adds. Computing those needs other objects' manifests, and would never end. */
  public manifestOf(object: ApiObject): Manifest {
    if (!this.manifests.has(object)) {
      this.peeking = true;
      try {
        this.manifests.set(object, object.toJson());
      } finally {
        this.peeking = false;
      }
    }
    return this.manifests.get(object)!;
  }

  /** The objects of a kind that have a string at a path, in the namespace of `neighbour`. */
  public withField(kind: GroupKind, path: readonly string[], value: string, neighbour: ApiObject): ApiObject[] {
    const key = JSON.stringify([kindKey(kind), path]);
    let index = this.indexes.get(key);
    if (!index) {
      this.indexes.set(key, index = new Map());
      for (const object of this.byKind.get(kindKey(kind)) ?? []) {
        const found = stringAt(this.manifestOf(object), ...path);
        if (found !== undefined) append(index, `${this.namespaceOf(object)}/${found}`, object);
      }
    }
    return index.get(`${this.namespaceOf(neighbour)}/${value}`) ?? [];
  }

  /** The objects that match a query: those in the chart of `asker`, or if there are none, those in other charts. The object that writes a Secret matches in its place. */
  public find({ kind, name, selector }: ObjectQuery, asker: ApiObject): ApiObject[] {
    let found: ApiObject[] = [];
    if (name) {
      found = this.withField(kind, ['metadata', 'name'], name, asker);
      if (found.length === 0 && kindKey(kind) === kindKey(SECRET)) found = this.writersOf(name, asker);
    } else if (selector) {
      const narrowing = selectorTerms(selector).filter(term => term.operator === 'In')
        .map(({ key, values }) => values.flatMap(value => this.withField(kind, ['metadata', 'labels', key], String(value), asker)))
        .sort((a, b) => a.length - b.length);
      const candidates = narrowing[0] ?? this.withField(kind, ['kind'], kind.kind, asker);
      found = candidates.filter(object => selectorMatches(selector, labelsOf(this.manifestOf(object))));
    }
    return nearest(found, asker);
  }

  /** The objects that must exist before an object is applied, such as a binding's mapping and role. A baked binding needs none. */
  public setupOf(object: ApiObject): ApiObject[] {
    const check = this.health.checkFor(groupKindOf(object));
    if (!check?.setupOf || this.withheld.has(object)) return [];
    return check.setupOf(this.manifestOf(object))
      .flatMap(({ kind, matches }) => nearest((this.byKind.get(kindKey(kind)) ?? []).filter(other => matches(this.manifestOf(other))), object));
  }

  /** The objects whose controllers write a Secret, such as a claim. */
  private writersOf(secret: string, neighbour: ApiObject): ApiObject[] {
    if (!this.secretWriters) {
      this.secretWriters = new Map();
      for (const family of Checks.of(this.root).registry.families.filter(({ secretsOf }) => secretsOf)) {
        for (const object of family.kinds.flatMap(kind => this.byKind.get(kindKey(kind)) ?? [])) {
          for (const { namespace = '', name } of family.secretsOf!(this.manifestOf(object))) append(this.secretWriters, `${namespace}/${name}`, object);
        }
      }
    }
    return this.secretWriters.get(`${this.namespaceOf(neighbour)}/${secret}`) ?? [];
  }

  private namespaceOf(object: ApiObject): string {
    return stringAt(this.manifestOf(object), 'metadata', 'namespace') ?? '';
  }
}

/** The candidates in the chart of `asker`, or if there are none, those that do not go to another stated cluster. */
function nearest(candidates: readonly ApiObject[], asker: ApiObject): ApiObject[] {
  const near = candidates.filter(object => Chart.of(object) === Chart.of(asker));
  const cluster = clusterOf(asker).name;
  return near.length > 0 ? near : candidates.filter(object => cluster === undefined || (clusterOf(object).name ?? cluster) === cluster);
}
