// On Pulumi's mocks, which show what a program registers. test/pulumi-engine shows what the engine then does.
import * as pulumi from '@pulumi/pulumi';
import { ApiObject, Chart } from 'cdk8s';
import { App, machineapi, openshift } from '../../src';
import { ChartDeployment } from '../../src/pulumi';

const COMPONENT = 'cdk8s-platform:index:ChartDeployment';

class Other extends pulumi.CustomResource {}

// Without an engine, Pulumi logs to the console.
const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});

const newChart = (namespace?: string) => new Chart(new App(), 'main', { namespace });
const add = (chart: Chart, kind: string, name: string, fields = {}) => new ApiObject(chart, name, { apiVersion: 'v1', kind, metadata: { name }, ...fields });
const valueOf = <T>(output: pulumi.Output<T>) => new Promise<T>(resolve => output.apply(resolve));

/** Runs a program, and returns its requests to the engine by logical name. */
async function requestsOf(program: () => Promise<unknown>, { preview = false, stack = (): object => ({}) } = {}) {
  await pulumi.runtime.setMocks({
    newResource: ({ name, inputs }) => ({ id: preview ? undefined : name, state: { ...inputs, status: { phase: 'Active' } } }),
    call: () => ({ outputs: stack() }),
  }, 'shop', 'test', preview, 'example');
  const spy = jest.spyOn(pulumi.runtime.getMonitor()!, 'registerResource');
  await program();
  await pulumi.runtime.waitForRPCs();
  return Object.fromEntries(spy.mock.calls.map(([request]) =>
    [request.getName(), { ...request.toObject(), inputs: request.getObject()!.toJavaScript() as any }]));
}

test('registers each object with its options, and with aliases for where a copy of deploy.ts put it', async () => {
  const chart = newChart('shop');
  add(chart, 'Namespace', 'shop');
  add(chart, 'ConfigMap', 'settings');
  new openshift.Etcd(chart, 'Etcd');
  new machineapi.MachineSet(chart, 'Set', { infrastructureId: 'prod', zone: 'eu-west-1a', provider: machineapi.Provider.aws({ ami: 'ami-0123456789abcdef0' }) });

  const requests = await requestsOf(() => valueOf(new ChartDeployment('main', { chart }).resources));

  const aliasesOf = (name: string) => requests[name].aliasesList.map(({ spec }) => [spec!.name, spec!.type, spec!.noparent]);
  expect(aliasesOf('Namespace/shop')).toContainEqual(['Namespace/shop/shop', 'kubernetes:core/v1:Namespace', true]);
  expect(aliasesOf('Etcd.operator.openshift.io/cluster')).toContainEqual(['Etcd.operator.openshift.io/cluster', 'kubernetes:operator.openshift.io/v1:Etcd', true]);
  expect(requests['Etcd.operator.openshift.io/cluster']).toMatchObject({ type: 'kubernetes:operator.openshift.io/v1:EtcdPatch', retainondelete: true });
  expect(requests['ConfigMap/shop/settings']).toMatchObject({ parent: expect.stringContaining(COMPONENT), dependenciesList: [expect.stringMatching(/::Namespace\/shop$/)] });
  expect(Object.values(requests).flatMap(request => request.ignorechangesList)).toEqual(['spec.template.spec.providerSpec.value.ami']);
});

test('lets others read an object\'s outputs, and depend on all objects', async () => {
  const chart = newChart();
  const namespace = add(chart, 'Namespace', 'shop');

  const { after } = await requestsOf(async () => {
    const deployment = new ChartDeployment('main', { chart });
    const dependent = new Other('test:index:Other', 'after', {}, { dependsOn: [deployment] });
    expect(await valueOf(deployment.resourceOf(namespace).status)).toEqual({ phase: 'Active' });
    await valueOf(dependent.urn);
  });

  expect(after.dependenciesList).toEqual([expect.stringMatching(/::Namespace\/shop$/)]);
});

describe('a chart function', () => {
  const chart = ({ value }: any) => add(newChart(), 'ConfigMap', 'settings', { data: { value, plain: 'x' } }).chart;

  test('sends a secret input as a secret, and depends on the input\'s source', async () => {
    const { 'ConfigMap/settings': request } = await requestsOf(() => {
      const value = pulumi.secret(new Other('test:index:Other', 'source', {}).id);
      return valueOf(new ChartDeployment('main', { inputs: { value }, chart }).resources);
    });

    expect(request.inputs.data).toEqual({ plain: 'x', value: { [pulumi.runtime.specialSigKey]: pulumi.runtime.specialSecretSig, value: 'source' } });
    expect(request.additionalsecretoutputsList).toEqual(expect.arrayContaining(['data', 'status', '__inputs']));
    expect(request.dependenciesList).toEqual([expect.stringMatching(/::source$/)]);
  });

  test.each([
    ['the value of the last update', { inputs: { value: 'last' } }, { value: 'given' }, 'last'],
    ['the given stand-in', {}, { value: 'given' }, 'given'],
    ['a made-up string', {}, undefined, 'unknown-value'],
  ])('gets %s for an unknown input, whose fields are sent as unknown', async (_, outputs, standIns, expected) => {
    const spied = jest.fn(chart);
    const { 'ConfigMap/settings': request } = await requestsOf(() => {
      const value = new Other('test:index:Other', 'source', {}).id;
      return valueOf(new ChartDeployment('main', { inputs: { value }, standIns, chart: spied }).resources);
    }, { preview: true, stack: () => ({ [`urn:pulumi:test::shop::${COMPONENT}::main`]: { type: COMPONENT, outputs } }) });

    expect(spied.mock.calls[0]).toEqual([{ value: expected }]);
    expect(request.inputs.data).toEqual({ plain: 'x', value: pulumi.runtime.unknownValue });
    expect(warn).toHaveBeenCalledWith(expect.stringContaining('Not known yet: value'));
  });

  test('has an unknown resource for a path that a stand-in did not build', async () => {
    await requestsOf(async () => {
      const deployment = new ChartDeployment('main', { inputs: { value: new Other('test:index:Other', 'source', {}).id }, chart });
      const read = jest.fn();
      await pulumi.isSecret(deployment.resourceOf('main/later').apply(read));
      expect(read).not.toHaveBeenCalled();
    }, { preview: true });
  });
});

test('reads the state again if a read fails', async () => {
  const stack = jest.fn(() => ({})).mockImplementationOnce(() => {
    throw new Error('failed to load checkpoint: EOF');
  });

  await requestsOf(() => valueOf(new ChartDeployment('main', { chart: newChart() }).resources), { stack });

  expect(stack).toHaveBeenCalledTimes(2);
  expect(warn).not.toHaveBeenCalled();
});

test('warns and goes on if the state cannot be read', async () => {
  const chart = add(newChart(), 'ConfigMap', 'settings').chart;
  const stack = () => {
    throw new Error('no such function');
  };

  const requests = await requestsOf(() => valueOf(new ChartDeployment('main', { chart }).resources), { stack });

  expect(Object.keys(requests)).toContain('ConfigMap/settings');
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('update rules and effects are not checked'));
});
