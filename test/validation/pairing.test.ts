import { ApiObject, Chart } from 'cdk8s';
import { App, Validation } from '../../src';
import { inFolder } from '../support/cli';

const manager = (spec: object) => ({ apiVersion: 'operator.openshift.io/v1', kind: 'KubeControllerManager', metadata: { name: 'cluster' }, spec });

test('a chart is paired with the file that an earlier synth wrote for it, when several clusters have the object', () => {
  const files = { '0000-us.k8s.yaml': [manager({ logLevel: 'Debug' })], '0001-eu.k8s.yaml': [manager({ useMoreSecureServiceCA: true })] };
  const app = new App();
  for (const id of ['eu', 'us']) new ApiObject(new Chart(app, id), 'Manager', manager({}));

  const { findings } = inFolder(files, folder => Validation.checkApp(app, { previousPaths: [folder] }));
  expect(findings.map(({ rule, constructPath }) => [rule, constructPath])).toEqual([['openshift/service-ca-one-way', 'eu/Manager']]);
});
