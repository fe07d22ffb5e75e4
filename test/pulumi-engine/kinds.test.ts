import { AMI, CONTROL_PLANE, ZONE, binding, configMap, entriesOf, eventually, exists, machineSet, namespace, operator, postgreSql, secret, writeAs } from './objects';
import { describeWithPulumi } from './stack';

const deploying = (chartNamespace: string, body: string) =>
  `const chart = newChart(${chartNamespace && `'${chartNamespace}'`}); ${body}; const main = new ChartDeployment('main', { chart });`;
const providerValue = (value: object) => ({ spec: { template: { spec: { providerSpec: { value } } } } });

describeWithPulumi('each kind on the real engine', (server, newStack) => {
  beforeAll(() => server.create(namespace('openshift-machine-api')));

  test('up waits for the Namespace and the claim, a second up changes nothing, and destroy removes all', async () => {
    const stack = await newStack();
    const running = stack.up(`${deploying('shop', `
      Pulumi.addWaitFor(chart);
      const workload = servicebinding.Workload.fromName(servicebinding.WorkloadKind.DEPLOYMENT, 'api');
      const metadata = { annotations: { 'pulumi.com/waitFor': 'jsonpath={.metadata.name}=orders' } };
      const db = new appcat.PostgreSql(chart, 'Db', { version: '17' });
      new servicebinding.ServiceBinding(chart, 'Orders', { service: db.addUser('orders'), workload, metadata });
      add(chart, 'Namespace', 'shop')`)}
      const later = newChart('shop');
      add(later, 'ConfigMap', 'later');
      new ChartDeployment('later', { chart: later }, { dependsOn: [main] });
      exports.version = main.resourceOf('main/Db').status.currentVersion;`);

    const claim = postgreSql('db', 'shop');
    await Promise.race([running, eventually(async () => (await server.request('GET', '/apis/vshn.appcat.vshn.io/v1/namespaces/shop/vshnpostgresqls/db')).ok)]);
    await new Promise(resolve => setTimeout(resolve, 3000));
    const early = [await exists(server, binding('orders', 'shop')), await exists(server, configMap('later', 'shop'))];
    const conditions = ['Synced', 'Ready'].map(type => ({ type, status: 'True', reason: 'Available', lastTransitionTime: '2026-01-01T00:00:00Z' }));
    await server.setStatus(claim, { conditions, currentVersion: '17' });

    expect((await running).steps).toEqual([
      'create Namespace/shop', 'create VSHNPostgreSQL.vshn.appcat.vshn.io/shop/db', 'create ServiceBinding.servicebinding.io/shop/orders', 'create ConfigMap/shop/later',
    ]);
    expect(early).toEqual([false, false]);
    expect(await stack.outputs()).toEqual({ version: '17' });
    expect((await stack.up()).steps).toEqual([]);
    expect((await stack.destroy()).steps).toHaveLength(4);
    expect(await exists(server, namespace('shop'))).toBe(false);
  });

  test('a singleton that the cluster owns is patched, and survives the removal of its construct', async () => {
    await server.create({ ...operator('Etcd'), spec: { managementState: 'Managed', logLevel: 'Normal', failedRevisionLimit: 7 } });
    const { metadata: { uid } } = await server.get(operator('Etcd'));
    const stack = await newStack();

    const etcd = (level: string) => deploying('', `new openshift.Etcd(chart, 'Etcd', { ${level}: openshift.LogLevel.DEBUG, pruneGuard: false })`);
    await stack.up(etcd('operatorLogLevel'));
    await stack.up(etcd('logLevel'));
    expect((await stack.up(deploying('', ''))).steps).toEqual(['delete Etcd.operator.openshift.io/cluster']);

    expect(await server.get(operator('Etcd'))).toMatchObject({ metadata: { uid }, spec: { logLevel: 'Debug', operatorLogLevel: 'Normal', failedRevisionLimit: 7 } });
  });

  test('destroy leaves the control plane set, and an object with a prune guard', async () => {
    const stack = await newStack();
    await stack.up(deploying('default', `
      new machineapi.ControlPlaneMachineSet(new Chart(chart, 'machines'), 'ControlPlane', {
        infrastructureId: 'prod', zones: ['${ZONE}'], provider: machineapi.Provider.aws({ ami: '${AMI}', instanceType: 'm6i.xlarge' }),
      });
      add(chart, 'ConfigMap', 'guarded').metadata.addAnnotation('kustomize.toolkit.fluxcd.io/prune', 'disabled');
      add(chart, 'ConfigMap', 'plain')`));
    await stack.destroy();

    expect(await Promise.all([CONTROL_PLANE, configMap('guarded'), configMap('plain')].map(object => exists(server, object)))).toEqual([true, true, false]);
  });

  test('an edit arrives after controllers have changed the boot image and the count, and undoes neither', async () => {
    const pool = (instanceType: string, scaling: string, more = '') => deploying('', `new machineapi.MachinePool(chart, 'Pool', {
      infrastructureId: 'aws', zones: ['${ZONE}'], provider: machineapi.Provider.aws({ ami: '${AMI}', instanceType: '${instanceType}' }), ${scaling} }); ${more}`);
    const autoscaling = 'autoscaling: { minPerZone: 1, maxPerZone: 9 }';
    const set = machineSet(`aws-pool-${ZONE}`);
    const stack = await newStack();
    await stack.up(pool('m6i.large', 'replicas: 2'));
    await stack.up(pool('m6i.large', 'replicas: 3'));
    await stack.up(pool('m6i.large', autoscaling));
    expect((await server.get(set)).spec.replicas).toBe(3);

    await writeAs(server, 'machine-config-controller', set, providerValue({ ami: { id: 'ami-0fedcba9876543210' } }));
    await writeAs(server, 'cluster-autoscaler', set, { spec: { replicas: 7 } });
    await stack.up(pool('m6i.xlarge', autoscaling));
    expect(await server.get(set)).toMatchObject({ spec: { replicas: 7, ...providerValue({ ami: { id: 'ami-0fedcba9876543210' }, instanceType: 'm6i.xlarge' }).spec } });
    expect((await stack.up(undefined, '--refresh')).steps).toEqual([]);

    await stack.up(pool('m6i.xlarge', autoscaling, 'new Cluster(chart.node.root, "prod", { bootImageOwner: FieldOwner.GIT }).addChart(chart)'));
    expect(await server.get(set)).toMatchObject(providerValue({ ami: { id: AMI } }));
  });

  test('an edit to a GCP disk arrives after a controller has changed its image', async () => {
    const pool = (size: number) => deploying('', `new machineapi.MachinePool(chart, 'Pool', { infrastructureId: 'gcp', zones: ['europe-west1-b'], replicas: 1,
      provider: machineapi.Provider.gcp({ projectId: 'shop', image: 'rhcos-1', machineType: 'n2-standard-4', bootDiskSize: Size.gibibytes(${size}) }) })`);
    const stack = await newStack();
    await stack.up(pool(128));
    const { body: { items } } = await server.request('GET', '/apis/machine.openshift.io/v1beta1/machinesets');
    const set = items.find(({ metadata }: any) => metadata.name.startsWith('gcp'));
    const [disk] = set.spec.template.spec.providerSpec.value.disks;
    await writeAs(server, 'machine-config-controller', set, providerValue({ disks: [{ ...disk, image: 'rhcos-2' }] }));

    await stack.up(pool(256), '--refresh');
    expect(await server.get(set)).toMatchObject(providerValue({ disks: [{ image: 'rhcos-2', sizeGb: 256 }] }));
    await writeAs(server, 'machine-config-controller', set, providerValue({ disks: [{ ...disk, sizeGb: 256, image: 'rhcos-3' }] }));
    await stack.up(pool(512));
    expect(await server.get(set)).toMatchObject(providerValue({ disks: [{ sizeGb: 512 }] }));
  });

  test('a binding Secret is changed in place, loses a removed entry, and goes with its construct', async () => {
    const mail = (entries: string) => deploying('default', `new servicebinding.BindingSecret(chart, 'Mail', { type: 'smtp', ${entries} })`);
    const stack = await newStack();
    await stack.up(mail('host: "a.example.org", username: "shop"'));
    const { metadata: { uid } } = await server.get(secret('mail'));

    expect((await stack.up(mail('host: "b.example.org", username: "shop"'))).steps).toEqual(['update SecretPatch/default/mail']);
    await stack.up(mail('host: "b.example.org", port: 25'));
    const changed = await server.get(secret('mail'));
    expect([changed.metadata.uid, entriesOf(changed)]).toEqual([uid, { type: 'smtp', host: 'b.example.org', port: '25' }]);
    expect((await stack.up(undefined, '--refresh')).steps).toEqual([]);

    await stack.up(mail('host: "c.example.org", port: 25, secretType: "Opaque"'));
    const retyped = await server.get(secret('mail'));
    expect([retyped.type, entriesOf(retyped)]).toEqual(['Opaque', { type: 'smtp', host: 'c.example.org', port: '25' }]);
    await stack.up(deploying('default', ''));
    expect(await exists(server, secret('mail'))).toBe(false);
  });

  test('moving a Namespace to another chart and deployment, or a binding to another API version, deletes nothing', async () => {
    const program = (chartNamespace: string, version: string) => `
      const chart = newChart('${chartNamespace}');
      add(chart, 'Namespace', 'moved');
      new servicebinding.ServiceBinding(chart, 'Moved', {
        metadata: { namespace: 'moved' }, service: SecretRef.fromName('mail'), type: 'smtp', apiVersion: servicebinding.ApiVersion.${version},
        workload: servicebinding.Workload.fromName(servicebinding.WorkloadKind.DEPLOYMENT, 'api'),
      });
      new ChartDeployment('${chartNamespace}', { chart });`;
    const stack = await newStack();
    await stack.up(program('one', 'V1BETA1'));
    expect((await stack.up(program('two', 'V1'))).steps).toEqual(['update ServiceBinding.servicebinding.io/moved/moved']);
  });

  test('an object that exists is adopted, with the provider settings that the manual gives', async () => {
    await server.kubectl(['apply', '--filename=-'], { ...configMap('adopted', 'default'), data: { mode: 'old' } });
    const { metadata: { uid } } = await server.get(configMap('adopted'));
    const program = (settings: string) => `const chart = newChart('default'); add(chart, 'ConfigMap', 'adopted', { data: { mode: 'new' } });
      new ChartDeployment('main', { chart }, { provider: newProvider({ ${settings} }) });`;
    const stack = await newStack();

    expect(await stack.tryUp(program(''))).toMatchObject({ ok: false, log: expect.stringContaining('already exists') });
    await stack.up(program('upsertExistingObjects: "true", enablePatchForce: "true"'));
    expect((await stack.up(program(''))).steps).toEqual([]);
    expect(await server.get(configMap('adopted'))).toMatchObject({ metadata: { uid }, data: { mode: 'new' } });
  });
});
