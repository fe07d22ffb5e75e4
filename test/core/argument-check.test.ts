// The build puts the checks into lib/, so these tests use the compiled package.
import { Chart, Duration, Lazy, Size, Testing } from 'cdk8s';
import { ROOT } from '../support/examples';

const { App, Cluster, SecretRef, appcat, gardener, machineapi, openshift } = jest.requireActual(ROOT);

let chart: Chart;
let stderr: jest.SpyInstance;
beforeEach(() => {
  chart = new Chart(new App({ edition: 2 }), 'c', { namespace: 'shop' });
  stderr = jest.spyOn(process.stderr, 'write').mockReturnValue(true);
});
afterEach(() => stderr.mockRestore());

const aws = (props = {}) => machineapi.Provider.aws({ ami: 'ami-0123456789abcdef0', ...props });
const pool = (props: object) => new machineapi.MachinePool(chart, 'Pool', { infrastructureId: 'prod-x7k2p', zones: ['eu-west-1a'], provider: aws(), ...props });
const database = (props: any) => new appcat.PostgreSql(chart, 'Db', props);
const install = (props: object) => new gardener.ExtensionInstall(chart, 'Acl', { chart: gardener.HelmChart.fromOci('registry.example.org/acl:1.4.0'), ...props });

test.each<[string, () => unknown]>([
  ['c/Kcm: there is no prop useMoreSecureServiceCA, though the YAML may spell it so; write serviceCa',
    () => new openshift.KubeControllerManager(chart, 'Kcm', { useMoreSecureServiceCA: false })],
  ['c/Db: there is no prop majorVersion, though the YAML may spell it so; write version', () => database({ majorVersion: '17' })],
  ['there is no prop pgSettings, though the YAML may spell it so; write settings', () => database({ pgSettings: {} })],
  ['there is no prop minReadySeconds, though the YAML may spell it so; write minReady',
    () => new machineapi.MachineSet(chart, 'Set', { provider: aws(), minReadySeconds: 30 })],
  ['machineapi.Provider.vsphere: there is no prop diskGiB, though the YAML may spell it so; write diskSize', () => machineapi.Provider.vsphere({ diskGiB: 200 })],
  ['got a map with tier; did you mean { matchLabels: ... }?', () => install({ seeds: { tier: 'edge' } })],
  ['c/Pool: spot must be true or false, got "false"; write false', () => pool({ spot: 'false' })],
  ['backup must be a map with props such as', () => database({ backup: false })],
  ['got false; write { enabled: false }', () => database({ backup: false })],
  ['size.disk must be a Size, got "100Gi"; make one with Size.gibibytes()', () => database({ size: { disk: '100Gi' } })],
  ['rootVolumeSize must be a Size, got a Duration', () => aws({ rootVolumeSize: Duration.minutes(1) })],
  ['zones must be a list, got "eu-west-1a"', () => pool({ zones: 'eu-west-1a' })],
  ['taints[0].effect must be a TaintEffect, got "NO_SCHEDULE"; write TaintEffect.NO_SCHEDULE', () => pool({ taints: [{ key: 'a', effect: 'NO_SCHEDULE' }] })],
  ['nodeLabels must be a map, got a list', () => pool({ nodeLabels: ['a=b'] })],
  ['provider must be a Provider, got a map with ami; make one with Provider.aws()', () => pool({ provider: { ami: 'a' } })],
  ['c/Db: options must be a map', () => database({}).addUser('orders', 'shop')],
  ['props must be a map', () => database('17')],
  ['App: validation.strict must be true or false, got "no"', () => new App({ validation: { strict: 'no' } })],
])('refuses with: %s', (message, make) => expect(make).toThrow(message));

test('does not advise the text of a number that has lost a zero', () => {
  expect(() => new Cluster(chart, 'Prod', { openshift: 4.20 })).toThrow('in quotes');
  expect(stderr).toHaveBeenCalledWith(expect.stringContaining('openshift must be a string, got 4.2; put it in quotes'));
});

test('names every wrong prop at once, shows no long string, and checks the next call too', () => {
  expect(() => pool({ spot: 'no', replicas: 'correct-horse-battery' })).toThrow(/spot must be .*\nc\/Pool: replicas must be a number, got a string$/);
  expect(() => database({ backup: false })).toThrow('backup');
});

test.each<[string, () => unknown]>([
  ['[c/Pool] spot must be true or false, got "true"; write true', () => pool({ spot: 'true' })],
  ['[c/Pool] there is no prop replica, so it is ignored; did you mean replicas?', () => pool({ replica: 3 })],
  ['[c/Pool] there is no prop instanceType, so it is ignored; remove it', () => pool({ instanceType: 'm6i.xlarge' })],
  ['there is no prop machineType, so it is ignored',
    () => new machineapi.ControlPlaneMachineSet(chart, 'Masters', { infrastructureId: 'a', zones: ['eu-west-1a'], provider: aws(), machineType: 'n2' })],
  ['[c/Db] there is no prop backup.schedle, so it is ignored; did you mean schedule?', () => database({ backup: { schedle: '0 1 * * *' } })],
  ['[machineapi.Provider.aws] userDataSecret must be a SecretRef, got a map with name', () => aws({ userDataSecret: { name: 'boot' } })],
  ['[c/Pool] deletePolicy must be a DeletePolicy, got "Cheapest"', () => pool({ deletePolicy: 'Cheapest' })],
])('warns once with: %s', (message, make) => {
  make();
  chart.node.children.forEach(child => chart.node.tryRemoveChild(child.node.id));
  make();
  expect(stderr.mock.calls).toEqual([[expect.stringContaining(message)]]);
});

test('is silent on right props, nulls, tokens, enums by value, and what the library passes to itself', () => {
  class Token {}
  pool({
    provider: aws({ rootVolumeSize: Size.gibibytes(200), userDataSecret: SecretRef.fromName('boot'), keyName: Lazy.any({ produce: () => 'ops' }) }),
    autoscaling: { minPerZone: 1, maxPerZone: 2 },
    deletePolicy: 'Oldest',
    taints: null,
    team: undefined,
    metadata: { labels: Lazy.any({ produce: () => ({ a: 'b' }) }), generateName: undefined, other: 'x' },
  });
  aws({ keyName: new Token() });
  new Cluster(chart.node.root, 'prod', { openshift: '4.18' });
  expect(stderr).not.toHaveBeenCalled();
  expect(() => Testing.synth(chart)).toThrow('metadata.other');
});
