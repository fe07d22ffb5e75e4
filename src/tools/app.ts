import { App as Cdk8sApp, AppProps as Cdk8sAppProps, Chart, YamlOutputType } from 'cdk8s';
import { SynthValidationOptions, Validation } from './validation';
import { EDITION_KEY, editionOf } from '../core/edition';
import { toYaml } from '../manifest/write';
import { recordsConstructMetadata } from '../synth/cdk8s-internals';
import { DependencyGraph } from '../synth/dependency-graph';
import { enableChecks } from '../synth/hook';
import { layOut, writeOutput } from '../synth/output';
import { Rendering } from '../synth/rendering';

/** What `cdk8s.App` takes, and how to check the app. */
export interface AppProps extends Cdk8sAppProps {
  /**
   * How the app is checked at synth.
   *
   * @default - errors fail the synth, and warnings are printed
   */
  readonly validation?: SynthValidationOptions;

  /**
   * Which defaults the constructs take. Use 2, the newest, in a new app. Raising it in a deployed app can change objects, so run `plan` first.
   *
   * It sets the construct context key `cdk8s-platform:edition`, which you can also set on a chart, or under `cdk8s.App`.
   *
   * @default 1
   */
  readonly edition?: number;
}

/**
 * A faster `cdk8s.App` with the checks on.
 *
 * It writes the same files and objects as `cdk8s.App`, in the same order. It differs only where cdk8s would lose something:
 *
 * - A string is quoted or escaped wherever kubectl would read it as something else.
 * - An object or a chart that depends on itself is an error.
 * - Objects that get the same file name are all written to that file.
 * - A synth that fails leaves the previous output as it was.
 *
 * @example
 * const app = new App({ edition: 2 });
 * const shop = new Chart(app, 'shop', { namespace: 'shop' });
 * new appcat.PostgreSql(shop, 'Orders', { version: '17' });
 * app.synth();
 */
export class App extends Cdk8sApp {
  constructor(props: AppProps = {}) {
    super(props);
    if (props.edition !== undefined) this.node.setContext(EDITION_KEY, props.edition);
    editionOf(this); // throws on one that does not exist
    Validation.enable(this, props.validation);
  }

  /** The charts, each after those that it depends on. */
  public get charts(): Chart[] {
    return new DependencyGraph(this).charts;
  }

  /** Checks the app, and writes its manifests to the output folder. */
  public synth(): void {
    // In this layout cdk8s never calls a chart's toJson.
    const charts = enableChecks(this).renderChecked(this.yamlOutputType !== YamlOutputType.FOLDER_PER_CHART_FILE_PER_RESOURCE);
    const output = layOut(charts, this, Rendering.of(this).graph.hasChartDependencies);
    if (recordsConstructMetadata(this)) {
      const resources = Object.fromEntries(charts.flatMap(({ objects }) => objects.map(object => [object.name, { path: object.node.path }])));
      output.files.set('construct-metadata.json', [JSON.stringify({ version: '1.0.0', resources })]);
    }
    writeOutput(this.outdir, output);
  }

  /** Checks the app, and returns all its manifests as one YAML stream. */
  public synthYaml(): string {
    return toYaml(enableChecks(this).renderChecked().flatMap(chart => chart.manifests));
  }
}
