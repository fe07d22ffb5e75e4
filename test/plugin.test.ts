import { ValidationPlugin } from '../src';
import { configMap, redis, scheduler } from './support/objects';
import { synthWithPlugin } from './support/plugin';

const FAULTY = scheduler({ logLevel: 'Debugg' });
const constructsOf = (report: any) => report.violations
  .map(({ violatingConstructs: [{ resourceName, constructPath }] }: any) => [resourceName, constructPath]);

describe('the plugin, under the real cdk8s-cli', () => {
  test('passes a valid app, empty charts included', () => {
    const { status, report } = synthWithPlugin({ cluster: [scheduler(), configMap('a')], empty: [] });
    expect(status).toBe(0);
    expect(report).toMatchObject({ violations: [], summary: { status: 'success', metadata: { Checked: '1', Skipped: '1' } } });
  });

  test('fails on an error, with the construct, the field and the fix', () => {
    const { status, report } = synthWithPlugin({ cluster: [FAULTY] });
    expect(status).toBe(2);
    expect(report.violations).toEqual([{
      ruleName: expect.stringMatching(/^schema\//),
      recommendation: expect.stringMatching(/^error: KubeScheduler\/cluster at line 6: .*"Debugg"/),
      fix: 'did you mean "Debug"?',
      violatingConstructs: [{ constructPath: 'cluster/Object0', resourceName: 'cluster', manifestPath: 'dist/cluster.k8s.yaml', locations: ['spec.logLevel'] }],
    }]);
  });

  test('shows a warning, and fails on it only if strict', () => {
    const charts = { a: [configMap('a')], b: [configMap('a')] };
    expect(synthWithPlugin(charts, { scope: 'all' })).toMatchObject({ status: 0, output: expect.stringContaining('warning: ConfigMap/a') });
    expect(synthWithPlugin(charts, { scope: 'all', strict: true }).status).toBe(2);
  });

  test('judges an update against previous files', () => {
    const files = { 'applied/shop.yaml': [redis('a', { size: { disk: '20Gi' } })] };
    const { status, output } = synthWithPlugin({ shop: [redis('a', { size: { disk: '10Gi' } })] }, { previous: 'applied' }, files);
    expect([status, output]).toEqual([2, expect.stringContaining('spec.parameters.size.disk')]);
  });

  test('never blames the construct of another object with the same name', () => {
    const { report } = synthWithPlugin({ shop: [redis('db', { typo: 1 }), configMap('db'), configMap('cluster'), FAULTY] });
    expect(constructsOf(report)).toEqual([['VSHNRedis/shop/db', undefined], ['cluster', 'shop/Object3']]);
  });
});

describe('the properties of the plugin', () => {
  test.each([
    [{ strcit: true }, 'unknown property "strcit"; did you mean "strict"?'],
    [{ strict: 'false' }, 'the property strict must be true or false, got "false"'],
    [{ scope: 'chart' }, 'the property scope must be file, folder or all, got "chart"'],
    [{ previous: [1] }, 'the property previous must be a path or a list of paths, got [1]'],
    [{ previous: ['missing'] }, 'missing: no such file or directory'],
    [{ platform: 1 }, 'the property platform must be a name such as aws, got 1'],
    [{ platform: 'awz' }, 'unknown platform "awz"; did you mean "aws"?'],
  ])('fail the report on %j', (properties: any, message) => {
    const submit = jest.fn();
    new ValidationPlugin(properties).validate({ manifests: [], report: { submit } });
    expect(submit.mock.calls).toEqual([['failure', { Error: message }]]);
  });
});
