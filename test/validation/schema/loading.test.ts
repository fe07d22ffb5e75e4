import { execFileSync } from 'node:child_process';
import { ROOT } from '../../support/examples';

test('the compiled package loads a schema only when its kind is first checked, and neither CEL nor RE2 for our own kinds', () => {
  const program = `
    const loaded = () => Object.keys(require.cache).filter(file => /[/](schemas[/][^/]*json|lib[/]vendor[/].*|re2js[/].*)$/.test(file)).map(file => file.split('/').pop());
    const { Validation } = require('cdk8s-platform');
    const before = loaded();
    Validation.checkManifests([{ apiVersion: 'operator.openshift.io/v1', kind: 'Etcd', metadata: { name: 'cluster' }, spec: {} }]);
    console.log(JSON.stringify([before, loaded()]));`;
  const output = execFileSync(process.execPath, ['-e', program], { cwd: ROOT, encoding: 'utf8' });
  expect(JSON.parse(output)).toEqual([[], ['etcds.operator.openshift.io.json']]);
});
