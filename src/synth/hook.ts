import { Chart } from 'cdk8s';
import { IConstruct } from 'constructs';
import { replaceToJson } from './cdk8s-internals';
import { Checks, Problem, SynthSettings, validationError } from './checks';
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
  enableChecks(scope); // the hook's rendering is what attaches transforms under cdk8s.App
  Transforms.of(scope).add(scope, transform);
}

/** The latest check, if it found no problem. */
interface Passed {
  /** The output of each chart that cdk8s has not asked for since. */
  readonly outputs: Map<Chart, readonly Manifest[]>;
  readonly settings: SynthSettings;
}

/**
 * Checks an app whenever cdk8s synthesizes it.
 *
 * The only hook that cdk8s offers is a validation. cdk8s runs it at the start of `app.synth()`, and again inside each `chart.toJson()`.
 * Checking the whole app on each of those calls would be quadratic, and a validation cannot tell the calls apart. So each chart's `toJson`
 * is wrapped. The wrapper always calls the original, and only tells this one validation when the chart's output has just been checked.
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
  }

  /**
   * Takes note that a chart is new or has gained an object, which outdates the latest check.
   *
   * A chart whose `toJson` another language overrides cannot be wrapped. The whole app is then checked again for that chart.
   */
  public watch(chart: Chart): void {
    this.passed = undefined;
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
    const invalid = this.muted(() => this.root.node.findAll().flatMap(construct => construct.node.validate().map(text => ({ construct, text }))));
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
    if (this.problems.size === 0) this.passed = { outputs: new Map(charts.map(({ chart, manifests }) => [chart, manifests])), settings: checks.settings };
    return [];
  }

  private onToJson(chart: Chart, original: () => Manifest[]): Manifest[] {
    if (this.isMuted || Rendering.of(this.root).active) return original();
    const checked = this.passed?.settings === Checks.of(this.root).settings ? this.passed.outputs.get(chart) : undefined;
    try {
      return checked ? this.confirm(chart, original, checked) : original();
    } finally {
      this.passed?.outputs.delete(chart);
    }
  }

  /** Returns a chart's output, and checks the app again only if that is not the output which passed. */
  private confirm(chart: Chart, original: () => Manifest[], checked: readonly Manifest[]): Manifest[] {
    const output = this.muted(original);
    if (jsonEqual(output, checked as Manifest[])) return output;

    // Something changed the chart after it was checked, such as another validation.
    this.passed = undefined;
    const charts = Rendering.of(this.root).render();
    const problems = Checks.of(this.root).judge(charts);
    if (problems.length > 0) throw validationError(problems);
    return charts.find(rendered => rendered.chart === chart)?.manifests.slice() ?? output;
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
