import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cleanProject, outputOf } from './project';
import { PACKAGE, npmInstall, run, runTool } from '../../projenrc/packages/workspace';
import * as platform from '../../src';

const NAMES = Object.keys(platform).join(', ');
const IMPORTS = {
  cjs: `const { Chart } = require('cdk8s'); const { ${NAMES} } = require('cdk8s-platform');`,
  mjs: `import { Chart } from 'cdk8s'; import { ${NAMES} } from 'cdk8s-platform';`,
};

/** It needs a provider's schema and a compiled validator, which are files of their own. */
const APP = `
  const missing = Object.entries({ ${NAMES} }).filter(([, value]) => value === undefined);
  if (missing.length > 0) throw new Error('not exported: ' + missing);
  const app = new App();
  const chart = new Chart(app, 'cluster');
  new machineapi.MachineSet(chart, 'Workers', {
    infrastructureId: 'prod-x7k2p',
    zone: 'eu-west-1a',
    provider: machineapi.Provider.aws({ ami: 'ami-0123456789abcdef0', instanceType: 'm6i.xlarge' }),
  });
  new l1.machine.MachineHealthCheck(chart, 'Check', { spec: { selector: { matchLabels: { pool: 'workers' } } } });
  app.synth();`;

/** Plain cdk8s, so that only the plugin can object. */
const UNCHECKED_APP = `
  const { ApiObject, App, Chart } = require('cdk8s');
  const app = new App();
  new ApiObject(new Chart(app, 'cluster'), 'Etcd', { apiVersion: 'operator.openshift.io/v1', kind: 'Etcd', metadata: { name: 'cluster' }, spec: { logLevl: 'Debug' } });
  app.synth();`;

/** What `npm install` of the package must give in an empty folder. */
export function testInstall(source: () => Promise<string> | string): void {
  const project = cleanProject();
  const write = (file: string, text: string) => writeFileSync(join(project, file), text);
  beforeAll(async () => npmInstall(project, await source()));

  test.each(Object.entries(IMPORTS))('every export can be imported by name in a .%s file, and the library works', async (extension, imports) => {
    write(`main.${extension}`, imports + APP);
    await run(project, 'node', `main.${extension}`);
    expect(outputOf(project)['cluster.k8s.yaml']).toMatch(/kind: MachineSet\n.*kind: MachineHealthCheck\n/s);
  });

  test('the bin accepts and refuses manifests', async () => {
    const validate = (file: string) => run(project, join(project, 'node_modules', '.bin', 'cdk8s-platform'), 'validate', file, '--format=json');
    const etcd = (spec: object) => JSON.stringify({ apiVersion: 'operator.openshift.io/v1', kind: 'Etcd', metadata: { name: 'cluster' }, spec });
    write('sound.json', etcd({ managementState: 'Managed', logLevel: 'Debug' }));
    write('faulty.json', etcd({ managementState: 'Managed', logLevl: 'Debug' }));

    expect(JSON.parse(await validate('sound.json')).summary).toMatchObject({ checked: 1, errors: 0 });
    await expect(validate('faulty.json')).rejects.toThrow('schema/unknown-field');
  });

  test('the plugin fails a cdk8s synth', async () => {
    write('unchecked.js', UNCHECKED_APP);
    const plugin = { package: './node_modules/cdk8s-platform', class: 'ValidationPlugin', version: PACKAGE.version };
    write('cdk8s.yaml', JSON.stringify({ app: 'node unchecked.js', validations: [plugin] }));

    await expect(runTool(project, 'cdk8s', 'synth', '--no-check-upgrade', '--plugins-dir=plugins')).rejects.toThrow('schema/unknown-field');
  });
}
