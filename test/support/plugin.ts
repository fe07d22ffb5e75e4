import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Files, inFolder } from './cli';
import { ROOT } from './examples';

export interface PluginRun {
  readonly status: number | null;
  readonly output: string;
  /** As cdk8s-cli writes it with `--validation-reports-output-file`. */
  readonly report: any;
}

/** Runs the real `cdk8s synth` with the plugin, on a plain cdk8s app of these manifests by chart. Their ids are `Object0` and so on. */
export function synthWithPlugin(charts: Record<string, any[]>, properties?: unknown, files: Files = {}): PluginRun {
  const app = `
    const { ApiObject, App, Chart } = require(${JSON.stringify(require.resolve('cdk8s'))});
    const app = new App();
    for (const [id, manifests] of Object.entries(${JSON.stringify(charts)})) {
      const chart = new Chart(app, id);
      manifests.forEach((manifest, index) => new ApiObject(chart, 'Object' + index, manifest));
    }
    app.synth();`;
  const config = { app: 'node main.js', validations: [{ package: ROOT, class: 'ValidationPlugin', version: '0.0.0', properties }] };

  return inFolder({ ...files, 'main.js': app, 'cdk8s.yaml': JSON.stringify(config) }, cwd => {
    const args = ['synth', '--no-check-upgrade', '--plugins-dir', 'plugins', '--validation-reports-output-file', 'report.json'];
    const { status, stdout, stderr } = spawnSync(join(ROOT, 'node_modules', '.bin', 'cdk8s'), args, { cwd, encoding: 'utf8' });
    if (status !== 0 && status !== 2) throw new Error(stdout + stderr);
    return { status, output: stdout + stderr, report: JSON.parse(readFileSync(join(cwd, 'report.json'), 'utf8')).reports[0] };
  });
}
