import * as cdk8s from 'cdk8s';
import * as constructs from 'constructs';
import { REF } from './manifests';
import * as first from '../../src';

/** A second copy of the library on the same cdk8s, as npm installs one for a dependency that pins another version. */
let second: typeof first;
jest.isolateModules(() => {
  jest.doMock('cdk8s', () => cdk8s);
  jest.doMock('constructs', () => constructs);
  second = jest.requireActual('../../src');
});

const chart = first.gardener.HelmChart.fromOci(REF);

describe('with two copies of the library', () => {
  test('the classes differ', () => {
    expect(second.gardener.ControllerDeployment).not.toBe(first.gardener.ControllerDeployment);
  });

  test('a Worker registration turns on the garden kubeconfig in the other copy\'s deployment', () => {
    const scope = cdk8s.Testing.chart();
    const deployment = new second.gardener.ControllerDeployment(scope, 'Chart', { chart });
    new first.gardener.ControllerRegistration(scope, 'Aws', { deployment, resources: first.gardener.ExtensionResource.provider('aws') });
    expect(cdk8s.Testing.synth(scope)[0].injectGardenKubeconfig).toBe(true);
  });

  test('the other copy\'s ChartValue becomes a placeholder', () => {
    const scope = cdk8s.Testing.chart();
    const token = second.gardener.ChartValue.fromSecret(second.SecretRef.fromName('login'), 'token');
    new first.gardener.ControllerDeployment(scope, 'Chart', { chart, values: { token } });
    expect(cdk8s.Testing.synth(scope)[0]).toMatchObject({ helm: { values: { token: '{{ .resources.login.data.token }}' } }, resources: [{ name: 'login' }] });
  });

  test('an object below the other copy\'s ExtensionInstall is named after the install', () => {
    const install = new first.gardener.ExtensionInstall(cdk8s.Testing.chart(), 'Acl', { chart });
    expect(new second.gardener.ControllerDeployment(install, 'Extra', { chart }).name).toBe('acl');
  });
});
