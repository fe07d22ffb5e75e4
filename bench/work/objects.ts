// node objects.js OUTDIR FILE: the manifests of a JSON file as plain ApiObjects in one chart under cdk8s.App, with no checks.
import { readFileSync } from 'node:fs';
import { ApiObject, ApiObjectProps, App, Chart } from 'cdk8s';

const [outdir, file] = process.argv.slice(2);
const app = new App({ outdir });
const chart = new Chart(app, 'chart-0');
const manifests: ApiObjectProps[] = JSON.parse(readFileSync(file, 'utf8'));
manifests.forEach((manifest, index) => new ApiObject(chart, `Object-${index}`, manifest));
app.synth();
