import { join } from 'node:path';
import { App as PlainApp, Chart, Include, JsonPatch, Testing } from 'cdk8s';
import * as kplus from 'cdk8s-plus-33';
import { loadAll } from 'js-yaml';
import { WEB, add, binding, deployment, loom, secret, shopChart } from './fixtures';
import { App, ObjectRef, Plan, SecretRef, Validation, servicebinding } from '../../src';
import { inFolder } from '../support/cli';

const { ClusterWorkloadResourceMapping, ServiceBinding, Workload, WorkloadKind, WorkloadShape } = servicebinding;
const FRONT = Workload.fromSelector(WorkloadKind.DEPLOYMENT, { matchLabels: { tier: 'front' } });
const labelled = (name: string, metadata: any = {}) => deployment([WEB], { name, labels: { tier: 'front' }, ...metadata });
const mountsOf = (manifest: any) => manifest.spec.template.spec.containers
  .map((container: any) => container.volumeMounts?.map((mount: any) => mount.mountPath));
const LATE = { name: 'late', image: 'late' };

function bake(chart: Chart, workload: any, props: any = {}, id = 'Db') {
  return new ServiceBinding(chart, id, { service: SecretRef.fromName('creds'), type: 'postgresql', workload, bake: true, ...props });
}

const patched = (object: any) => ({ object, addContainer: () => object.addJsonPatch(JsonPatch.add('/spec/template/spec/containers/-', LATE)) });
const WORKLOADS: Record<string, (chart: Chart) => { object: any; addContainer(): void }> = {
  'an L1': chart => patched(new kplus.k8s.KubeDeployment(chart, 'Till', { spec: deployment().spec })),
  'a cdk8s-plus object': chart => {
    const object = new kplus.Deployment(chart, 'Till', { containers: [WEB] });
    return { object, addContainer: () => object.addContainer(LATE) };
  },
  'an included object': chart => inFolder({ 'till.yaml': [deployment()] }, folder =>
    patched(new Include(chart, 'Till', { url: join(folder, 'till.yaml') }).apiObjects[0])),
};

const SYNTHS: Record<string, [() => PlainApp, (chart: Chart) => any[]]> = {
  'our App': [() => new App(), chart => loadAll((chart.node.root as App).synthYaml())],
  'cdk8s.App': [() => new PlainApp(), chart => loadAll((chart.node.root as App).synthYaml())],
  'Testing.synth': [() => Testing.app(), Testing.synth],
};

describe.each(Object.keys(SYNTHS))('under %s', front => {
  const [createApp, synth] = SYNTHS[front];

  test.each(Object.keys(WORKLOADS))('bakes into %s, into a container added later, and the same on every synth', kind => {
    const chart = new Chart(createApp(), 'shop', { namespace: 'shop' });
    const { object, addContainer } = WORKLOADS[kind](chart);
    bake(chart, ObjectRef.of(object));
    expect(synth(chart).map(mountsOf)).toEqual([[['/bindings/db']]]);

    addContainer();
    const output = synth(chart);
    expect(output.map(mountsOf)).toEqual([[['/bindings/db'], ['/bindings/db']]]);
    expect(output[0].spec.template.spec.volumes).toHaveLength(1);
    expect(synth(chart)).toEqual(output);
  });

  test('bakes by construct, name and labels together, into workloads that come later too', () => {
    const chart = new Chart(createApp(), 'shop', { namespace: 'shop' });
    bake(chart, ObjectRef.of(add(chart, labelled('a'))), {}, 'Own');
    bake(chart, FRONT);
    bake(chart, Workload.fromName(WorkloadKind.DEPLOYMENT, 'till'), {}, 'Named');
    add(chart, labelled('elsewhere', { namespace: 'other' }));
    const till = add(chart, deployment());
    expect(synth(chart).map(mountsOf)).toEqual([[['/bindings/db', '/bindings/own']], [undefined], [['/bindings/named']]]);

    till.metadata.addLabel('tier', 'front');
    expect(mountsOf(synth(chart)[2])).toEqual([['/bindings/db', '/bindings/named']]);
  });

  test('fails the synth on what would make the binding invalid', () => {
    const chart = new Chart(createApp(), 'shop', { namespace: 'shop' });
    bake(chart, ObjectRef.of(add(chart, deployment())), { env: { A: '' } });
    expect(() => synth(chart)).toThrow(/\[shop\/Db\] .*spec\.env\[0\]\.key.*servicebinding\/not-empty/);
  });
});

test('looks in other charts only if its own has no match, and only one has', () => {
  const app = Testing.app();
  const [own, first, second] = ['own', 'first', 'second'].map(id => new Chart(app, id, { namespace: 'shop' }));
  bake(own, FRONT);
  expect(() => Testing.synth(own)).toThrow('own/Db: there is no Deployment to bake into');
  add(first, labelled('a'));
  expect(Testing.synth(first).map(mountsOf)).toEqual([[['/bindings/db']]]);
  add(second, labelled('b'));
  expect(() => Testing.synth(first)).toThrow('exactly one other');
  add(own, labelled('c'));
  expect([own, first].map(chart => mountsOf(Testing.synth(chart)[0]))).toEqual([[['/bindings/db']], [undefined]]);
});

test('takes the shape of an unknown kind from the app\'s mapping, or from bakeShape', () => {
  const shape = WorkloadShape.fromPaths({ annotations: '.spec.notes', containers: [{ path: '.spec.workers[*]' }], volumes: '.spec.disks' });
  const [mapped, told] = [shopChart(), shopChart()];
  bake(mapped, ObjectRef.of(add(mapped, loom())));
  expect(() => Testing.synth(mapped)).toThrow('shop/Db: cannot be baked into Loom/shop/weaver: no container was found');

  new ClusterWorkloadResourceMapping(mapped, 'Looms', { group: 'mill.example.org', plural: 'looms', shape });
  bake(told, ObjectRef.of(add(told, loom())), { bakeShape: shape });
  expect(Testing.synth(told)).toEqual([Testing.synth(mapped)[0]]);
  expect(Testing.synth(told)[0].spec.disks).toHaveLength(1);
});

test.each([
  [{ containers: ['web', 'wed'] }, 'there is no container "wed"'],
  [{ env: { SERVICE_BINDING_ROOT: 'host' } }, 'already has the variable'],
  [{ bindingName: '..' }, 'cannot name a binding\'s directory'],
  [{ service: ObjectRef.fromAttributes({ apiVersion: 'a.b/v1', kind: 'C', name: 'd' }) }, 'baking needs the name of a Secret'],
])('fails the synth on %j', (props, cause) => {
  const chart = shopChart();
  bake(chart, ObjectRef.of(add(chart, deployment())), props);
  expect(() => Testing.synth(chart)).toThrow(cause);
});

test('fails the synth when two charts bake different bindings of one name into a workload', () => {
  const chart = shopChart();
  const workload = ObjectRef.of(add(chart, deployment()));
  bake(chart, workload);
  bake(new Chart(chart.node.root, 'other'), workload, { type: 'redis' });
  expect(() => Testing.synth(chart)).toThrow('rename one of them');
});

test('is checked against its Secret, and that can be suppressed', () => {
  const chart = shopChart();
  const baked = bake(chart, ObjectRef.of(add(chart, deployment())), { service: SecretRef.of(add(chart, secret({ host: 'h' }))), env: { A: 'hots' } });
  expect(Validation.checkApp(chart).findings).toMatchObject([{ rule: 'servicebinding/env-key-missing', constructPath: 'shop/Db' }]);
  baked.suppress('servicebinding/env-key-missing', 'an operator adds the key');
  expect(Validation.checkApp(chart).findings).toEqual([]);
});

test('a plan shows the workload change and the binding object go', () => {
  const chart = shopChart();
  bake(chart, ObjectRef.of(add(chart, deployment())));
  const { changes, findings } = Plan.forApp(chart, { previous: [deployment(), binding({ workload: { kind: 'DaemonSet' } })] });
  expect(changes.map(({ action, object }) => `${action} ${object.kind}`).sort()).toEqual(['delete ServiceBinding', 'update Deployment']);
  expect(findings).toEqual([]);
});

test('stops baking a binding that is removed from the app', () => {
  const chart = shopChart();
  bake(chart, ObjectRef.of(add(chart, deployment())));
  Testing.synth(chart);
  chart.node.tryRemoveChild('Db');
  expect(Testing.synth(chart)).toEqual([deployment()]);
});
