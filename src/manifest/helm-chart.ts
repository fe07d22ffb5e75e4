// What `cdk8s synth --format helm` writes is a chart's templates, which Helm renders before a cluster sees them.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

/** A placeholder that Gardener fills in. Helm has no `.resources`, so it would fail on one. Other actions are the user's, and meant for Helm. */
const PLACEHOLDER = /(?<!\{\{`)\{\{ *\.resources\.\w+\.data\.\w+ *\}\}/g;
const ESCAPED = /\{\{`(\{\{ *\.resources\.\w+\.data\.\w+ *\}\})`\}\}/g;

/** The folder of the Helm chart among whose templates a file lies. */
export function helmChartOf(file: string): string | undefined {
  for (let folder = dirname(resolve(file)); dirname(folder) !== folder; folder = dirname(folder)) {
    if (basename(folder) === 'templates' && existsSync(join(folder, '..', 'Chart.yaml'))) return dirname(folder);
  }
  return undefined;
}

/** Makes the files of a synth fit for Helm, if they are the templates of a chart. Doing it again changes nothing. */
export function fitForHelm(files: readonly string[]): void {
  const chart = files.length > 0 ? helmChartOf(files[0]) : undefined;
  if (chart === undefined) return;
  for (const file of files) {
    const text = readFileSync(file, 'utf8');
    const escaped = text.replace(PLACEHOLDER, '{{`$&`}}');
    if (escaped !== text) writeFileSync(file, escaped);
  }
  // cdk8s-cli reads this file for its report, and leaves it where Helm would take it for a manifest.
  const ignored = 'templates/construct-metadata.json';
  if (existsSync(join(chart, ignored)) && !existsSync(join(chart, '.helmignore'))) writeFileSync(join(chart, '.helmignore'), `${ignored}\n`);
}

/** The text that Helm makes of what `fitForHelm` wrote. */
export function withoutHelmEscapes(text: string): string {
  return text.replace(ESCAPED, '$1');
}

export function hasHelmActions(text: string): boolean {
  return text.replace(ESCAPED, '').includes('{{');
}
