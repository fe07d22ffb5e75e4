import { join } from 'node:path';
import * as cdk8s from 'cdk8s';
import * as ts from 'typescript';
import { ROOT } from './examples';
import * as platform from '../../src';
import { CONVERTERS } from '../../src/cli/converters';
import { Conversion, ConvertOptions, convert } from '../../src/convert/program';
import { Checks } from '../../src/synth/checks';
import { Rendering } from '../../src/synth/rendering';

/** Converts the manifests of one file. */
export function convertManifests(manifests: any[], options?: ConvertOptions): Conversion {
  return convert(manifests.map(manifest => ({ manifest, scope: 'input.yaml' })), CONVERTERS, options);
}

/** Runs the text of a program against the sources, and returns what its `app.synth()` would write. It throws if that synth would fail. */
export function runProgram(program: string): any[] {
  let manifests: any[] = [];
  class App extends platform.App {
    public synth() {
      const charts = Rendering.of(this).render();
      const { problems } = Checks.of(this).verdict(charts);
      if (problems.length > 0) throw new Error(problems.map(problem => problem.text).join('\n'));
      manifests = charts.flatMap(chart => chart.manifests);
    }
  }
  execute(program, App);
  return manifests;
}

/** Runs the text of a program with some props added to those of its app, so that it writes its files. */
export function synthProgram(program: string, extra: platform.AppProps): void {
  execute(program, class extends platform.App {
    constructor(props?: platform.AppProps) {
      super({ ...props, ...extra });
    }
  });
}

function execute(program: string, App: typeof platform.App): void {
  const modules: Record<string, object> = { 'cdk8s': cdk8s, 'cdk8s-platform': { ...platform, App } };
  const { outputText } = ts.transpileModule(program, { compilerOptions: { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 } });
  new Function('require', 'exports', outputText)((name: string) => modules[name], {});
}

/** What `tsc --strict` says about some modules, by their path from `examples/`, when they import the compiled package. */
export function typeErrors(modules: Record<string, string>, extraOptions: ts.CompilerOptions = {}): string[] {
  const options: ts.CompilerOptions = {
    strict: true, noEmit: true, skipLibCheck: true, target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.Node16, types: ['node'], ...extraOptions,
  };
  const files = new Map(Object.entries(modules).map(([name, text]) => [join(ROOT, 'examples', `${name}.ts`), text]));
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = file => files.get(file) ?? readFile(file);
  return ts.getPreEmitDiagnostics(ts.createProgram([...files.keys()], options, host)).map(diagnostic => ts.formatDiagnostic(diagnostic, host));
}
