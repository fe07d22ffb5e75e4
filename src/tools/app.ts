import { App as Cdk8sApp, AppProps as Cdk8sAppProps, Chart, YamlOutputType } from 'cdk8s';
import { IConstruct } from 'constructs';
import { DependencyGraph } from '../synth/dependency-graph';
import { layOut, writeOutput } from '../synth/output';
import { RenderedChart } from '../synth/rendered-chart';
import { SynthChecks } from '../synth/synth-checks';
import { Problem } from '../synth/verdict';
import { SynthValidationOptions, Validation } from './validation';
import { toYaml } from '../manifest/write';

/** What `cdk8s.App` takes, and how to check the app. */
export interface AppProps extends Cdk8sAppProps {
  /**
   * How the app is checked at synth.
   *
   * @default - errors fail the synth, and warnings are printed
   */
  readonly validation?: SynthValidationOptions;
}

/**
 * A faster `cdk8s.App` with the checks on.
 *
 * It writes the same files, objects and order. Beyond that, every string survives kubectl, objects that share a file
 * name share the file, and a synth that fails leaves the previous output as it was.
 */
export class App extends Cdk8sApp {
  constructor(props: AppProps = {}) {
    super(props);
    Validation.enable(this, props.validation);
  }

  /** The charts, each after those that it depends on. */
  public get charts(): Chart[] {
    return new DependencyGraph(this).charts;
  }

  /** Checks the app, and writes its manifests to the output folder. */
  public synth(): void {
    // In this layout cdk8s never calls a chart's toJson.
    const charts = renderChecked(this, this.yamlOutputType !== YamlOutputType.FOLDER_PER_CHART_FILE_PER_RESOURCE);
    const output = layOut(charts, this, SynthChecks.of(this).graph.hasChartDependencies);
    if ((this as unknown as Cdk8sAppProps).recordConstructMetadata) {
      const resources = Object.fromEntries(charts.flatMap(({ objects }) => objects.map(object => [object.name, { path: object.node.path }])));
      output.files.set('construct-metadata.json', [JSON.stringify({ version: '1.0.0', resources })]);
    }
    writeOutput(this.outdir, output);
  }

  /** Checks the app, and returns all its manifests as one YAML stream. */
  public synthYaml(): string {
    return toYaml(renderChecked(this, true).flatMap(chart => chart.manifests));
  }
}

/** Renders a whole app, and throws if a synth of it would. */
export function renderChecked(app: IConstruct, honourOverrides: boolean): RenderedChart[] {
  const checks = SynthChecks.of(app);
  const invalid = checks.whileMuted(() => app.node.findAll().flatMap(construct => construct.node.validate().map(text => ({ construct, text }))));

  let charts: RenderedChart[];
  try {
    charts = checks.render(honourOverrides);
  } catch (error) {
    // A construct that knows it is invalid may well fail to render, and its own words say more.
    throw invalid.length > 0 ? validationError(invalid) : error;
  }
  const problems = [...invalid, ...checks.judge(charts)];
  if (problems.length > 0) throw validationError(problems);
  return charts;
}

/** Worded as by cdk8s. */
function validationError(problems: readonly Problem[]): Error {
  const lines = problems.map(({ construct, text }) => `[${construct.node.path}] ${text}`);
  return new Error(`Validation failed with the following errors:\n  ${lines.join('\n  ')}`);
}
