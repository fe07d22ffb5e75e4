import { execFileSync } from 'node:child_process';
import { ROOT } from './support/examples';
import { createRegistry } from '../src/catalog';
import { kindKey } from '../src/manifest/kind';

// A run asks only the family of a kind for that kind's rules.
test.each(createRegistry().families)('each rule of $name is about kinds of its own family', ({ kinds, rules }) => {
  const own = kinds.map(kindKey);
  expect(rules().filter(rule => rule.kinds.length === 0 || rule.kinds.some(kind => !own.includes(kindKey(kind)))).map(rule => rule.id)).toEqual([]);
});

test('a check loads only the rules of the providers that it meets', () => {
  const program = `
    const value = { kind: 'GCPMachineProviderSpec' };
    require('cdk8s-platform').Validation.checkManifests([{ apiVersion: 'machine.openshift.io/v1beta1', kind: 'Machine', spec: { providerSpec: { value } } }]);
    console.log(JSON.stringify(Object.keys(require.cache).flatMap(file => /machineapi.api.rules.(\\w+)-launch/.exec(file)?.[1] ?? [])));`;
  expect(JSON.parse(execFileSync(process.execPath, ['-e', program], { cwd: ROOT, encoding: 'utf8' }))).toEqual(['gcp']);
});

test('importing the package loads no engine, and a check loads only the rules of the families that it meets', () => {
  const program = `
    const loaded = () => Object.keys(require.cache).flatMap(file => /src.(validation.engine|\\w+.api.(?:rules|effects).index)/.exec(file)?.[1] ?? []);
    const { App, Validation } = require('cdk8s-platform');
    const before = loaded();
    Validation.checkManifests([{ apiVersion: 'operator.openshift.io/v1', kind: 'Etcd', metadata: { name: 'cluster' }, spec: {} }]);
    console.log(JSON.stringify([before, loaded()]));`;
  const output = execFileSync(process.execPath, ['-e', program], { cwd: ROOT, encoding: 'utf8' });
  expect(JSON.parse(output)).toEqual([[], ['validation/engine', 'openshift/api/rules/index']]);
});
