import { Chart } from 'cdk8s';
import { IConstruct, Node } from 'constructs';
import { replaceToJson } from './cdk8s-internals';
import { Checks, Problem, SynthSettings, validationError } from './checks';
import { onChartAdded } from './clusters';
import { DependencyGraph } from './dependency-graph';
import { perApp } from './per-app';
import { PASSES_THROUGH, RenderedChart, Rendering, overridesToJson } from './rendering';
import { Transform, Transforms } from './transforms';
import { jsonEqual } from '../manifest/json';
import { Manifest } from '../manifest/manifest';
import { groupBy } from '../manifest/maps';

/** Turns on the checks for a construct's app. */
export function enableChecks(construct: IConstruct): Hook {
  return perApp(construct, 'hook', root => new Hook(root));
}

/** Applies a transform to every object at or below a scope, those added later included. */
export function addTransform(scope: IConstruct, transform: Transform): void {
  enableChecks(scope).outdate(); // the hook's rendering is what attaches transforms under cdk8s.App
  Transforms.of(scope).add(scope, transform);
}

/** The latest check, if it found no problem. */
interface Passed {
  /** The output of each chart that cdk8s has not asked for since. */
  readonly outputs: Map<Chart, readonly Manifest[]>;
  readonly settings: SynthSettings;
  readonly nodes: ReadonlySet<Node>;
  /** Set if one chart's `toJson` caused the check, as in `Testing.synth`. The user's code then runs before each further chart. */
  isShared?: boolean;
}

/**
 * Checks an app whenever cdk8s synthesizes it.
 *
 * The only hook that cdk8s offers is a validation. cdk8s runs it at the start of `app.synth()`, and again inside each `chart.toJson()`.
 * Checking the whole app on each of those calls would be quadratic, and a validation cannot tell the calls apart. So each chart's `toJson`
 * is wrapped. For a chart that has just been checked, the wrapper runs the other validations, and confirms that the output is the same.
 */
export class Hook {
  private readonly watched = new WeakSet<Chart>();
  private readonly reporters = new WeakSet<IConstruct>();
  private problems = new Map<IConstruct, Problem[]>();
  private passed?: Passed;
  private isMuted = false;

  constructor(private readonly root: IConstruct) {
    root.node.addValidation({ validate: () => this.onValidate() });
    root.node.findAll().filter(Chart.isChart).forEach(chart => this.watch(chart));
    onChartAdded(root, () => this.outdate());
  }

  /** Takes note of a change that may alter the findings or the output of any chart. */
  public outdate(): void {
    this.passed = undefined;
  }

  /**
   * Takes note that a chart is new or has gained an object, which outdates the latest check.
   *
   * A chart whose `toJson` another language overrides cannot be wrapped. The whole app is then checked again for that chart.
   */
  public watch(chart: Chart): void {
    this.outdate();
    if (this.watched.has(chart)) return;
    this.watched.add(chart);
    const original = chart.toJson.bind(chart);
    const wrapper = (): Manifest[] => this.onToJson(chart, original);
    replaceToJson(chart, overridesToJson(chart) ? wrapper : Object.assign(wrapper, { [PASSES_THROUGH]: true }));
  }

  /**
   * Does a synth's work without cdk8s: runs every validation once, and renders and checks the app. It throws if a synth would.
   *
   * @param honourOverrides false to bypass a chart's own `toJson`
   */
  public renderChecked(honourOverrides: boolean = true): RenderedChart[] {
    const { charts, invalid } = this.renderValidated(honourOverrides);
    const problems = [...invalid, ...Checks.of(this.root).judge(charts)];
    if (problems.length > 0) throw validationError(problems);
    return charts;
  }

  /** Runs the constructs' own validations, and renders the app. It runs no rule, and throws only if the app cannot be rendered. */
  public renderValidated(honourOverrides: boolean = true): { charts: RenderedChart[]; invalid: Problem[] } {
    const invalid = this.validateOthers(nodesIn(this.root));
    try {
      return { charts: Rendering.of(this.root).render(honourOverrides), invalid };
    } catch (error) {
      // An invalid construct often fails to render too, and its validation's message says more.
      throw invalid.length > 0 ? validationError(invalid) : error;
    }
  }

  private onValidate(): string[] {
    this.problems = new Map();
    if (this.isMuted || Rendering.of(this.root).active) return [];
    this.passed = undefined;
    const checks = Checks.of(this.root);
    const charts = Rendering.of(this.root).render();
    this.problems = groupBy(checks.judge(charts), problem => problem.construct);

    // cdk8s prefixes each error with the path of the construct that returned it. It validates the root first, so these still run.
    for (const construct of this.problems.keys()) {
      if (this.reporters.has(construct)) continue;
      this.reporters.add(construct);
      construct.node.addValidation({ validate: () => (this.problems.get(construct) ?? []).map(problem => problem.text) });
    }
    for (const { chart } of charts) this.watch(chart);
    if (this.problems.size > 0) return [];
    const outputs = new Map(charts.map(({ chart, manifests }) => [chart, manifests]));
    this.passed = { outputs, settings: checks.settings, nodes: new Set(nodesIn(this.root)) };
    return [];
  }

  private onToJson(chart: Chart, original: () => Manifest[]): Manifest[] {
    if (this.isMuted || Rendering.of(this.root).active) return original();
    const { passed } = this;
    const isChecked = passed !== undefined && passed.outputs.has(chart) && passed.settings === Checks.of(this.root).settings
      && nodesIn(chart).every(node => passed.nodes.has(node));
    try {
      return isChecked ? this.confirm(chart, original, passed) : original();
    } finally {
      this.passed?.outputs.delete(chart);
      if (this.passed && !isChecked) this.passed.isShared = true;
    }
  }

  /** Returns a chart's output, and checks the app again only if that is not the output which passed. */
  private confirm(chart: Chart, original: () => Manifest[], { outputs, nodes, isShared }: Passed): Manifest[] {
    if (isShared) Rendering.of(this.root).forgetGraph();
    const output = overridesToJson(chart) ? this.muted(original) : this.plainOutput(chart, nodes);
    if (jsonEqual(output, outputs.get(chart) as Manifest[])) return output;

    // Something changed the chart after it was checked, such as another validation.
    this.outdate();
    const charts = Rendering.of(this.root).render();
    const problems = Checks.of(this.root).judge(charts);
    if (problems.length > 0) throw validationError(problems);
    return charts.find(rendered => rendered.chart === chart)?.manifests.slice() ?? output;
  }

  /** What cdk8s's own `toJson` gives. That one walks the whole tree five times for each chart, and an L2 doubles the tree. */
  private plainOutput(chart: Chart, nodes: Iterable<Node>): Manifest[] {
    const invalid = this.validateOthers(nodes);
    if (invalid.length > 0) throw validationError(invalid);
    return new DependencyGraph(chart).objectsOf(chart).map(object => object.toJson());
  }

  /** Runs every validation but this hook's. */
  private validateOthers(nodes: Iterable<Node>): Problem[] {
    const problems: Problem[] = [];
    this.muted(() => {
      for (const node of nodes) {
        for (const text of node.validate()) problems.push({ construct: node.scopes.at(-1)!, text });
      }
    });
    return problems;
  }

  private muted<T>(action: () => T): T {
    const before = this.isMuted;
    this.isMuted = true;
    try {
      return action();
    } finally {
      this.isMuted = before;
    }
  }
}

function nodesIn(scope: IConstruct): Node[] {
  return scope.node.findAll().map(({ node }) => node);
}
