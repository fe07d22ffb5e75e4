// node objects.js OUTDIR FILE [testing]: plain ApiObjects under cdk8s.App, with no checks. The file holds the manifests of each chart, in JSON.
import { readFileSync } from 'node:fs';
import { ApiObject, ApiObjectProps, App, Chart, Testing } from 'cdk8s';

const [outdir, file, mode] = process.argv.slice(2);
const app = new App({ outdir });
const contents: ApiObjectProps[][] = JSON.parse(readFileSync(file, 'utf8'));
const charts = contents.map((manifests, number) => {
  const chart = new Chart(app, `chart-${number}`);
  manifests.forEach((manifest, index) => new ApiObject(chart, `Object-${index}`, manifest));
  return chart;
});
if (mode === 'testing') charts.forEach(chart => Testing.synth(chart));
else app.synth();
