import { ApiObject, App, Chart } from 'cdk8s';
import { IConstruct } from 'constructs';
import { DependencyGraph } from './dependency-graph';
import { RenderedChart, renderChart } from './rendered-chart';
import { ObjectPolicy, Problem, SynthSettings, judgeCharts } from './verdict';
import { Transform, Transforms } from './transforms';
import { jsonEqual } from '../manifest/json';
import { Manifest } from '../manifest/manifest';
import { groupBy } from '../manifest/maps';

const INSTANCES = new WeakMap<IConstruct, SynthChecks>();

/**
 * Checks an app whenever it is synthesized.
 *
 * The only hook that cdk8s offers is a validation. It runs once at the start of `app.synth()` and again inside each
 * `chart.toJson()`, and cannot tell which call is which. Checking the whole app every time would be quadratic, so each
 * chart's `toJson` is wrapped: the first one after an app-wide check skips the hook, provided that its output is what was checked.
 *
 * Other languages bypass a wrapped `app.synth`, so nothing depends on that wrapper. Where it does run, it proves that the whole app has
 * just passed its validations, and a chart need not have cdk8s walk the app again.
 */
export class SynthChecks {
  public static of(construct: IConstruct): SynthChecks {
    const { root } = construct.node;
    let checks = INSTANCES.get(root);
    if (!checks) INSTANCES.set(root, checks = new SynthChecks(root));
    return checks;
  }

  private current: SynthSettings = {};
  private readonly transforms = new Transforms();
  private readonly policies = new Map<ApiObject, ObjectPolicy>();
  private readonly unwritten = new Map<IConstruct, ApiObject>();
  private readonly warned = new Set<string>();
  private readonly wrappedCharts = new WeakMap<Chart, { readonly original: Chart['toJson']; readonly wrapper: Chart['toJson'] }>();
  private readonly reporters = new WeakSet<IConstruct>();
  private problems = new Map<IConstruct, Problem[]>();
  private checkedOutput = new Map<Chart, readonly Manifest[]>();
  private lastGraph?: DependencyGraph;
  private muted = false;
  private insideChart = false;
  /** Set during `app.synth()`. The graph is that of the app after its validations, which may have changed it. */
  private appSynth?: { graph?: DependencyGraph };

  private constructor(private readonly root: IConstruct) {
    root.node.addValidation({ validate: () => this.onValidate() });
    for (const chart of root.node.findAll().filter(Chart.isChart)) this.watch(chart);
    if ((root as Partial<App>).synth === App.prototype.synth) this.watchApp(root as App);
  }

  /** The dependencies as of the synth under way. It is a new object for each synth, so it can key what a transform derives once. */
  public get graph(): DependencyGraph {
    return this.lastGraph ??= new DependencyGraph(this.root);
  }

  public get settings(): SynthSettings {
    return this.current;
  }

  /** What passed under the old settings has not passed under the new. */
  public set settings(settings: SynthSettings) {
    this.current = settings;
    this.checkedOutput.clear();
  }

  public register(object: ApiObject, policy: ObjectPolicy): void {
    this.policies.set(object, policy);
    this.watch(object.chart);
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

  /** Applies a transform to every object at or below a scope, those added later included. */
  public addTransform(scope: IConstruct, transform: Transform): void {
    this.transforms.add(scope, transform);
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
    for (const objects of [...contents.map(content => content.objects), ...withheld.values()]) {
      objects.forEach(object => this.transforms.attach(object));
    }

    return this.whileMuted(() => contents.map(({ chart, objects }) => ({
      ...renderChart(chart, objects, honourOverrides && this.overridesToJson(chart)),
      unwritten: withheld.get(chart)?.map(author => ({ author, manifest: author.toJson() })),
    })));
  }

  /** What fails the synth of these charts, and what would only be printed. */
  public verdict(charts: readonly RenderedChart[]): { problems: Problem[]; warnings: string[] } {
    return judgeCharts(charts, this.settings, this.policies);
  }

  /** What fails the synth of these charts. Warnings that do not are printed, each once. */
  public judge(charts: readonly RenderedChart[]): Problem[] {
    const { problems, warnings } = this.verdict(charts);
    for (const warning of warnings) {
      if (!this.warned.has(warning)) process.stderr.write(`warning: ${warning}\n`);
      this.warned.add(warning);
    }
    return problems;
  }

  /** Runs code that calls cdk8s's validations, without this hook. */
  public whileMuted<T>(action: () => T): T {
    const wasMuted = this.muted;
    this.muted = true;
    this.problems = new Map();
    try {
      return action();
    } finally {
      this.muted = wasMuted;
    }
  }

  private onValidate(): string[] {
    if (this.muted) return [];
    this.checkedOutput = new Map();
    const charts = this.render();
    this.problems = groupBy(this.judge(charts), problem => problem.construct);

    // cdk8s validates the root first, and prefixes each error with the path of the construct that returned it.
    for (const construct of this.problems.keys()) {
      if (this.reporters.has(construct)) continue;
      this.reporters.add(construct);
      construct.node.addValidation({ validate: () => (this.problems.get(construct) ?? []).map(problem => problem.text) });
    }
    for (const { chart, manifests } of charts) {
      this.watch(chart);
      if (this.problems.size === 0 && !this.insideChart) this.checkedOutput.set(chart, manifests);
    }
    return [];
  }

  private watchApp(app: App): void {
    const value = (): void => {
      this.appSynth = {};
      try {
        App.prototype.synth.call(app);
      } finally {
        this.appSynth = undefined;
      }
    };
    Reflect.defineProperty(app, 'synth', { value, configurable: true, writable: true });
  }

  /** A chart that cannot be wrapped, because another language overrides its `toJson`, runs the hook every time. */
  private watch(chart: Chart): void {
    if (this.wrappedCharts.has(chart)) return;
    const original = chart.toJson;
    const value = (): Manifest[] => this.synthChart(chart, () => original.call(chart));
    if (Reflect.defineProperty(chart, 'toJson', { value, configurable: true, writable: true })) this.wrappedCharts.set(chart, { original, wrapper: value });
  }

  private synthChart(chart: Chart, toJson: () => Manifest[]): Manifest[] {
    if (this.muted) return toJson();
    const checked = this.checkedOutput.get(chart);
    this.checkedOutput.delete(chart);
    if (checked) {
      const graph = this.appSynth && !this.overridesToJson(chart) ? this.appSynth.graph ??= new DependencyGraph(this.root) : undefined;
      const output = graph?.objectsOf(chart).map(object => object.toJson()) ?? this.whileMuted(toJson);
      if (jsonEqual(output, checked as Manifest[])) return output;
    }

    this.insideChart = true;
    try {
      return toJson();
    } finally {
      this.insideChart = false;
    }
  }

  private overridesToJson(chart: Chart): boolean {
    const wrapped = this.wrappedCharts.get(chart);
    return (chart.toJson === wrapped?.wrapper ? wrapped.original : chart.toJson) !== Chart.prototype.toJson;
  }
}
