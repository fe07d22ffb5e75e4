import { ApiObject, Chart } from 'cdk8s';
import { IConstruct } from 'constructs';
import { DependencyGraph } from './dependency-graph';
import { perApp } from './per-app';
import { Transforms } from './transforms';
import { Manifest, identify, isManifest } from '../manifest/manifest';
import { groupBy } from '../manifest/maps';

/** The output of one chart. */
export interface RenderedChart {
  readonly chart: Chart;
  /** The chart's objects, in dependency order. */
  readonly objects: readonly ApiObject[];
  /** What is written. A chart that overrides `toJson` may return anything here. */
  readonly manifests: readonly Manifest[];
  /** The object behind each manifest, where one can be told. */
  readonly authors: readonly (ApiObject | undefined)[];
  /** Objects that are checked, and never written. */
  readonly unwritten?: readonly { readonly author: ApiObject; readonly manifest: Manifest }[];
}

/** Marks a `toJson` that only passes on what cdk8s's own returns, so that its chart counts as one without an override. */
export const PASSES_THROUGH = Symbol.for('cdk8s-platform.passes-through');

/** Turns the constructs of one app into manifests. */
export class Rendering {
  public static of(construct: IConstruct): Rendering {
    return perApp(construct, 'rendering', root => new Rendering(root));
  }

  /** True while the app is being rendered. */
  public active = false;
  private readonly unwritten = new Map<IConstruct, ApiObject>();
  private lastGraph?: DependencyGraph;

  private constructor(private readonly root: IConstruct) {}

  /** The dependencies as of the latest rendering. Each rendering makes a new graph, so it can key what a transform derives once. */
  public get graph(): DependencyGraph {
    return this.lastGraph ??= new DependencyGraph(this.root);
  }

  /** Makes the transforms derive afresh, since the app may have changed after its latest rendering. */
  public forgetGraph(): void {
    this.lastGraph = undefined;
  }

  /** Takes an object out of the output, because its construct does its work at synth. Its manifest is still checked. */
  public withhold(object: ApiObject): void {
    const owner = object.node.scope!;
    owner.node.tryRemoveChild(object.node.id);
    this.unwritten.set(owner, object);
  }

  /** The objects that were withheld, for as long as their constructs are in the app. */
  public get withheld(): ApiObject[] {
    return this.unwritten.size === 0 ? [] : this.root.node.findAll().flatMap(construct => this.unwritten.get(construct) ?? []);
  }

  /**
   * Renders every chart, each object once.
   *
   * @param honourOverrides false to bypass a chart's own `toJson`
   */
  public render(honourOverrides: boolean = true): RenderedChart[] {
    const graph = this.lastGraph = new DependencyGraph(this.root);
    const contents = graph.charts.map(chart => ({ chart, objects: graph.objectsOf(chart) }));
    const withheld = groupBy(this.withheld, object => object.chart);
    const transforms = Transforms.of(this.root);
    for (const objects of [...contents.map(content => content.objects), ...withheld.values()]) objects.forEach(object => transforms.attach(object));

    const wasActive = this.active;
    this.active = true;
    try {
      return contents.map(({ chart, objects }) => ({
        chart,
        objects,
        ...honourOverrides && overridesToJson(chart)
          ? renderOverride(chart, objects)
          : { manifests: objects.map(object => object.toJson()), authors: objects },
        unwritten: withheld.get(chart)?.map(author => ({ author, manifest: author.toJson() })),
      }));
    } finally {
      this.active = wasActive;
    }
  }
}

export function overridesToJson(chart: Chart): boolean {
  return chart.toJson !== Chart.prototype.toJson && !(PASSES_THROUGH in chart.toJson);
}

function renderOverride(chart: Chart, objects: readonly ApiObject[]): Pick<RenderedChart, 'manifests' | 'authors'> {
  const byName = new Map(objects.map(object => [`${object.kind}/${object.metadata.namespace ?? ''}/${object.name}`, object]));
  const manifests: Manifest[] = Object.values(chart.toJson());
  const authors = manifests.map(manifest => {
    if (!isManifest(manifest)) return undefined;
    const { kind, namespace = '', name } = identify(manifest);
    return byName.get(`${kind}/${namespace}/${name}`);
  });
  return { manifests, authors };
}
