import { chmodSync, lstatSync, readFileSync, readdirSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { ApiObject, Chart } from 'cdk8s';
import { App, SecretRef, Validation, gardener } from '../../src';
import { writeOutput } from '../../src/synth/output';
import { inFolder } from '../support/cli';
import { configMap } from '../support/objects';

const write = (outdir: string, files: Record<string, any>) => writeOutput(outdir, { folders: [], files: new Map(Object.entries(files)) });

test('a file keeps its mode, and a link stays a link', () => inFolder({ 'a.yaml': 'old', 'elsewhere': 'old' }, folder => {
  chmodSync(join(folder, 'a.yaml'), 0o600);
  symlinkSync('elsewhere', join(folder, 'b.yaml'));
  write(folder, { 'a.yaml': ['new a'], 'b.yaml': ['new b'] });
  expect([lstatSync(join(folder, 'a.yaml')).mode % 0o1000, lstatSync(join(folder, 'b.yaml')).isSymbolicLink()]).toEqual([0o600, true]);
  expect(['a.yaml', 'elsewhere'].map(file => readFileSync(join(folder, file), 'utf8'))).toEqual(['new a', 'new b']);
}));

test('a synth that is killed leaves no manifest, and the next one clears up', () => inFolder({ '.staging-Ab12cD/0': 'half' }, folder => {
  utimesSync(join(folder, '.staging-Ab12cD'), 0, 0);
  let halfway: string[] = [];
  function* pieces() {
    halfway = readdirSync(folder, { recursive: true, encoding: 'utf8' });
    yield 'b';
  }
  write(folder, { 'a.yaml': ['a'], 'b.yaml': pieces() });
  expect(halfway).toEqual([expect.stringMatching(/^\.staging-\w+$/), expect.stringMatching(/\W0$/)]);
  expect(readdirSync(folder)).toEqual(['a.yaml', 'b.yaml']);
}));

test('in a Helm chart, a ChartValue is escaped and still checked, and the user\'s actions stay', () => inFolder({ 'Chart.yaml': 'name: a' }, folder => {
  const app = new App({ outdir: join(folder, 'templates'), recordConstructMetadata: true });
  new gardener.ControllerDeployment(new Chart(app, 'garden'), 'Audit', {
    chart: gardener.HelmChart.fromOci('registry.example.org/charts/audit:1.0.0'),
    values: { token: gardener.ChartValue.fromSecret(SecretRef.fromName('sink'), 'token') },
  });
  new ApiObject(new Chart(app, 'own'), 'Settings', configMap('a', { mode: '{{ .Values.mode }}' }));
  app.synth();

  const [garden, own, ignored] = ['templates/garden.k8s.yaml', 'templates/own.k8s.yaml', '.helmignore'].map(file => readFileSync(join(folder, file), 'utf8'));
  expect(garden).toContain('token: "{{`{{ .resources.sink.data.token }}`}}"');
  expect(own).toContain('mode: "{{ .Values.mode }}"');
  expect(ignored).toBe('templates/construct-metadata.json\n');
  expect(Validation.checkFiles([folder])).toMatchObject({ findings: [], summary: { checked: 1 } });
}));
