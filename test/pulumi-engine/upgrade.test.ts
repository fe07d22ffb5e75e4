import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AMI, CONTROL_PLANE, ZONE, entriesOf, exists, namespace, operator, secret } from './objects';
import { describeWithPulumi } from './stack';

/** What `Pulumi.resources` returned for `APP` in format version 1, at commit 0ee4438. Never edit it. */
const RELEASED = readFileSync(join(__dirname, 'released', 'resources.json'), 'utf8');

const APP = `
  const app = new App();
  const shop = new Chart(app, 'shop', { namespace: 'shop' });
  add(shop, 'Namespace', 'shop');
  const db = new appcat.PostgreSql(shop, 'Db', { version: '17' });
  new servicebinding.BindingSecret(shop, 'Mail', { type: 'smtp', host: 'a.example.org', ...MAIL });
  const workload = servicebinding.Workload.fromName(servicebinding.WorkloadKind.DEPLOYMENT, 'api');
  new servicebinding.ServiceBinding(shop, 'Orders', { service: db.addUser('orders'), workload });
  const cluster = new Chart(app, 'cluster');
  const machines = { infrastructureId: 'prod', zones: ['${ZONE}'], provider: machineapi.Provider.aws({ ami: '${AMI}', instanceType: 'm6i.xlarge' }) };
  new machineapi.MachinePool(cluster, 'Workers', { ...machines, replicas: 2 });
  new machineapi.ControlPlaneMachineSet(cluster, 'ControlPlane', machines);
  new openshift.Etcd(cluster, 'Etcd', { logLevel: openshift.LogLevel.DEBUG });
  const provider = newProvider({ upsertExistingObjects: 'true', enablePatchForce: 'true' });`;

/** The deploy.ts that the example of that commit told users to copy. */
const releasedGlue = (resources: string) => `
  const registered = new Map();
  for (const { type, name, manifest, dependsOn } of ${resources}) {
    const hidden = manifest.kind === 'Secret' ? ['data', 'stringData'].filter(field => field in manifest) : [];
    const inputs = { ...manifest, ...Object.fromEntries(hidden.map(field => [field, pulumi.secret(manifest[field])])) };
    const own = { dependsOn: dependsOn.map(other => registered.get(other)), additionalSecretOutputs: hidden };
    registered.set(name, new (class extends pulumi.CustomResource {})(type, name, inputs, pulumi.mergeOptions({ provider }, own)));
  }`;
const program = (glue: string, mail = 'username: "shop"') => APP.replace('...MAIL', mail) + glue;
const COMPONENT = 'new ChartDeployment("main", { chart: app }, { provider });';

describeWithPulumi('a stack in format version 1', (server, newStack) => {
  test('is upgraded with nothing replaced or deleted, first the library and then the program', async () => {
    await server.create(namespace('openshift-machine-api'));
    await server.create({ ...operator('Etcd'), spec: { managementState: 'Managed' } });
    const manifests = JSON.parse(RELEASED).map(({ manifest }: any) => manifest);
    const uids = () => Promise.all(manifests.map(async (manifest: any) => (await server.get(manifest)).metadata.uid));
    const stack = await newStack();
    await stack.up(program(releasedGlue(RELEASED)));
    const before = await uids();

    const isUpdate = (step: string) => step.startsWith('update ');
    expect((await stack.up(program(releasedGlue('Pulumi.resources(app)')))).steps.filter(step => !isUpdate(step))).toEqual([]);
    for (const run of [await stack.preview(program(COMPONENT)), await stack.up()]) {
      expect([run.ok, run.steps.filter(step => !isUpdate(step))]).toEqual([true, ['create SecretPatch/shop/mail']]);
      expect(run.log).not.toMatch(/\((destructive|disruptive)\)/);
    }
    expect((await stack.up()).steps).toEqual([]);

    await stack.up(program(COMPONENT, 'port: 25'));
    expect(entriesOf(await server.get(secret('mail', 'shop')))).toEqual({ type: 'smtp', host: 'a.example.org', port: '25' });
    expect(await uids()).toEqual(before);

    await stack.destroy();
    expect(await Promise.all([operator('Etcd'), CONTROL_PLANE, namespace('shop')].map(object => exists(server, object)))).toEqual([true, true, false]);
  });
});
