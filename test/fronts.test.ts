import { ApiObject, App as Cdk8sApp, Chart, Testing } from 'cdk8s';
import { App, Finding, Validation } from '../src';
import { loadCases } from './support/cases';
import { inFolder, runCli } from './support/cli';
import { synthWithPlugin } from './support/plugin';
import { formatIdentity } from '../src/manifest/manifest';
import { formatFinding } from '../src/validation/finding';

/** The objects of every case about a create, as cdk8s renders them. Together they also conflict in many ways. */
const MANIFESTS = (() => {
  const chart = Testing.chart();
  ['gardener', 'openshift', 'machineapi', 'machineconfig', 'appcat', 'servicebinding']
    .flatMap(family => loadCases(`${family}/cases.yaml`).filter(entry => !entry.previous).flatMap(entry => entry.objects))
    .forEach((manifest, index) => new ApiObject(chart, `Object${index}`, manifest));
  return chart.toJson();
})();

/** The message about a duplicate says where the other one is, in the terms of each front. */
const comparable = (text: string) => text.replace(/(an earlier \w+) \(.*?\)/, '$1');
const textsOf = (findings: Finding[]) => findings.map(finding => comparable(`${finding.severity} ${formatFinding(finding)}`));

describe('the four fronts', () => {
  const { findings } = Validation.checkManifests(MANIFESTS);

  test('are compared on findings of many rules', () => {
    expect(new Set(findings.map(finding => finding.rule)).size).toBeGreaterThan(50);
  });

  test.each([['our App', App], ['a plain App', Cdk8sApp]])('give the same from a synth under %s', (_, AppClass) => {
    const app = new AppClass();
    Validation.enable(app, { strict: true });
    const chart = new Chart(app, 'all');
    MANIFESTS.forEach((manifest, index) => new ApiObject(chart, `Object${index}`, manifest));

    let lines: string[] = [];
    try {
      app.synthYaml();
    } catch (error) {
      lines = (error as Error).message.split('\n').slice(1).map(line => comparable(line.replace(/^ *\[all\/Object\d+\] /, '')));
    }
    expect(lines).toEqual(findings.map(finding => comparable(formatFinding(finding))));
    expect(textsOf(Validation.checkApp(app).findings)).toEqual(textsOf(findings));
  });

  test('give the same from files, by the command line and by the library', () => {
    const files = { 'all.yaml': MANIFESTS };
    expect(textsOf(JSON.parse(runCli(['validate', '.', '--format', 'json'], { files }).stdout).findings)).toEqual(textsOf(findings));
    expect(textsOf(inFolder(files, folder => Validation.checkFiles([folder])).findings)).toEqual(textsOf(findings));
  });

  test('give the same from the plugin', () => {
    const reported = synthWithPlugin({ all: MANIFESTS }).report.violations.map(({ ruleName, recommendation, fix, violatingConstructs }: any) => (
      [ruleName, comparable(recommendation.replace(/ at line \d+/, '')), fix, violatingConstructs[0].locations[0]]
    ));
    expect(reported).toEqual(findings.map(({ rule, severity, object, message, hint, path }) => (
      [rule, comparable(`${severity}: ${formatIdentity(object)}: ${message}`), hint, path]
    )));
  });
});
