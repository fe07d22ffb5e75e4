// Ids and generated names are API that jsii-diff cannot see: a suppression names an id, and a renamed object is a deleted one.
// They are not in a snapshot, so that no update flag can change them. Add to this file and to pinned-ids.txt, and never edit or remove.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ApiObject, Chart, Testing } from 'cdk8s';
import { ObjectRef, Pulumi, appcat, gardener, machineapi, openshift, servicebinding } from '../../src';
import { createRegistry } from '../../src/catalog';
import { Rendering } from '../../src/synth/rendering';
import { catalogueOf } from '../../src/validation/catalogue';
import { ID as infrastructureId, PLATFORMS } from '../machineapi/fixtures';

describe('ids', () => {
  const pinned = readFileSync(join(__dirname, 'pinned-ids.txt'), 'utf8').trim().split(/\r?\n/);
  const { rules, effects } = catalogueOf(createRegistry());
  const current = [...rules.map(({ id }) => `rule ${id}`), ...effects.map(({ id }) => `effect ${id}`)];

  test('no rule or effect is ever removed or renamed', () => {
    expect(pinned.filter(line => !current.includes(line))).toEqual([]);
  });

  test('every rule and effect has its line in pinned-ids.txt', () => {
    expect(current.filter(line => !pinned.includes(line))).toEqual([]);
  });
});

describe('generated names', () => {
  let chart: Chart;
  beforeEach(() => {
    chart = new Chart(Testing.app(), 'shop', { namespace: 'shop' });
  });
  const manifests = (): any[] => Rendering.of(chart).render().flatMap(rendered => rendered.manifests);
  const names = () => manifests().map(({ kind, metadata }) => `${kind} ${metadata.name}`).sort();
  const { provider } = PLATFORMS.aws;
  const helmChart = gardener.HelmChart.fromOci('registry.example.org/acl:1.4.0');

  test.each([
    ['Orders', 'orders'],
    ['OrdersDB', 'orders-db'],
    ['HTTPCache2Eu', 'http-cache2-eu'],
    ['_mail relay.v2_', 'mail-relay-v2'],
    ['AVeryLongConstructIdThatGoesOnAndOnUntilNoLabelValueCouldHoldIt', 'a-very-long-construct-id-that-goes-on-and-on-until-no-cc154ac2'],
  ])('the id %s gives %s', (id, name) => {
    expect(new servicebinding.BindingSecret(chart, id, { type: 'smtp' }).name).toBe(name);
  });

  test('Gardener', () => {
    const resources = [gardener.ExtensionResource.extension('acl')];
    new gardener.ExtensionInstall(chart, 'ViaOperator', { chart: helmChart, resources });
    new gardener.ExtensionInstall(chart, 'AnExtensionWhoseIdIsTooLongForTheRuntimeClusterToHold', { chart: helmChart, resources });
    const { registration } = new gardener.ExtensionInstall(chart, 'ViaRegistration', { chart: helmChart, route: gardener.InstallRoute.REGISTRATION });
    new gardener.ControllerInstallation(chart, 'OnEu1', { registration: registration!, seed: gardener.Seed.fromSeedName('eu1') });

    expect(names()).toEqual([
      'ControllerDeployment via-registration',
      'ControllerInstallation on-eu1',
      'ControllerRegistration via-registration',
      'Extension an-extension-whose-id-is-too-long-fo-31379786',
      'Extension via-operator',
    ]);
  });

  test('the singletons', () => {
    for (const Operator of [openshift.Etcd, openshift.KubeApiServer, openshift.KubeControllerManager, openshift.KubeScheduler]) {
      new Operator(chart, Operator.name);
    }
    new machineapi.ClusterAutoscaler(chart, 'Scaler');
    new machineapi.ControlPlaneMachineSet(chart, 'Masters', { infrastructureId, provider, zones: PLATFORMS.aws.zones });

    expect(names()).toEqual([
      'ClusterAutoscaler default', 'ControlPlaneMachineSet cluster', 'Etcd cluster', 'KubeAPIServer cluster', 'KubeControllerManager cluster', 'KubeScheduler cluster',
    ]);
  });

  test.each([
    ['aws', 'lark-4fz9q-batch-jobs-eu-west-1a'],
    ['azure', 'lark-4fz9q-batch-jobs-westeurope1'],
    ['gcp', 'lark-4fz9q-batch-jobs-a'],
    ['vsphere', 'lark-4fz9q-batch-jobs-west-a'],
    ['nutanix', 'lark-4fz9q-batch-jobs-west-a'],
    ['powervs', 'lark-4fz9q-batch-jobs'],
  ])('a pool on %s names its first set and autoscaler %s', (platform, name) => {
    const zones = PLATFORMS[platform].zones?.slice(0, 1);
    new machineapi.MachinePool(chart, 'BatchJobs', { ...PLATFORMS[platform], zones, infrastructureId, autoscaling: { minPerZone: 1, maxPerZone: 3 } });

    expect(names()).toEqual([`MachineAutoscaler ${name}`, 'MachineHealthCheck lark-4fz9q-batch-jobs', `MachineSet ${name}`]);
  });

  test('single machines and sets', () => {
    const machine = { infrastructureId, provider, zone: 'eu-west-1a' };
    new machineapi.Machine(chart, 'Solo', machine);
    new machineapi.MachineSet(chart, 'Fixed', machine).addHealthCheck('NotReady');
    new machineapi.MachineSet(chart, 'ASetWhoseIdIsSoLongThatItsNameWouldNotFitInALabel', machine);

    expect(names()).toEqual([
      'Machine lark-4fz9q-solo-eu-west-1a',
      'MachineHealthCheck lark-4fz9q-fixed-eu-west-1a-not-ready',
      'MachineSet lark-4fz9q-a-set-whose-id-is-so-long-that-its-name-wou-b35ac405',
      'MachineSet lark-4fz9q-fixed-eu-west-1a',
    ]);
  });

  test('AppCat claims and their Secrets', () => {
    const fqdn = 'app.example.org';
    const postgreSql = new appcat.PostgreSql(chart, 'Orders');
    const mariaDb = new appcat.MariaDb(chart, 'Wiki');
    const secrets = [
      [postgreSql, 'orders-postgresql-credentials'],
      [postgreSql.addUser('checkout'), 'orders-checkout'],
      [postgreSql.addUser('Read_Only'), 'orders-read-only'],
      [mariaDb, 'wiki-mariadb-credentials'],
      [mariaDb.addUser('editor'), 'wiki-editor'],
      [new appcat.Redis(chart, 'Sessions'), 'sessions-redis-credentials'],
      [new appcat.Minio(chart, 'Scratch'), 'scratch-minio-credentials'],
      [new appcat.Keycloak(chart, 'Login'), 'login-keycloak-credentials'],
      [new appcat.Nextcloud(chart, 'Files', { fqdn: [fqdn] }), 'files-nextcloud-credentials'],
      [new appcat.Forgejo(chart, 'Git', { fqdn: [fqdn], adminEmail: 'admin@example.org' }), 'git-forgejo-credentials'],
      [new appcat.ObjectBucket(chart, 'Invoices', { region: 'lpg' }), 'invoices-bucket-credentials'],
      [new appcat.PostgreSql(chart, 'ADatabaseWhoseIdIsTooLongForAppCatToAccept'), 'a-database-whose-id-i-6c2f5f89-postgresql-credentials'],
    ] as const;

    expect(secrets.map(([owner]) => owner.connectionSecret.name)).toEqual(secrets.map(([, name]) => name));
  });

  test('mappings and their ClusterRoles', () => {
    servicebinding.ClusterWorkloadResourceMapping.kedaScaledJob(chart, 'Keda');
    servicebinding.ControllerRole.forService(chart, 'rabbitmq.com', 'rabbitmqclusters');

    expect(names()).toEqual([
      'ClusterRole servicebinding-service-rabbitmqclusters.rabbitmq.com',
      'ClusterRole servicebinding-workload-scaledjobs.keda.sh',
      'ClusterWorkloadResourceMapping scaledjobs.keda.sh',
    ]);
  });

  test('the volume, mount and annotations of a baked binding', () => {
    const template = { spec: { containers: [{ name: 'migrate', image: 'migrate' }] } };
    const job = new ApiObject(chart, 'Job', { apiVersion: 'batch/v1', kind: 'Job', metadata: { name: 'migrate' }, spec: { template } });
    const service = new servicebinding.BindingSecret(chart, 'Mail', { type: 'smtp' });
    new servicebinding.ServiceBinding(chart, 'MigrateMail', { service, workload: ObjectRef.of(job), bake: true });

    const { metadata, spec } = manifests().find(({ kind }) => kind === 'Job').spec.template;
    expect(metadata.annotations).toEqual({ 'projector.servicebinding.io/secret-migrate-mail-c14682463d': 'mail' });
    expect(spec.volumes[0].name).toBe('servicebinding-migrate-mail-c14682463d');
    expect(spec.containers[0].volumeMounts[0].mountPath).toBe('/bindings/migrate-mail');
  });

  test('Pulumi\'s logical names', () => {
    new servicebinding.BindingSecret(chart, 'Mail', { type: 'smtp' });
    new openshift.Etcd(chart, 'Etcd');

    expect(Pulumi.resources(chart).map(({ name }) => name)).toEqual(['Secret/shop/mail', 'Etcd.operator.openshift.io/cluster']);
    expect(Pulumi.resources(chart, { formatVersion: 2 }).map(({ type, name }) => `${type} ${name}`)).toEqual([
      'kubernetes:core/v1:Secret Secret/shop/mail',
      'kubernetes:core/v1:SecretPatch SecretPatch/shop/mail',
      'kubernetes:operator.openshift.io/v1:EtcdPatch Etcd.operator.openshift.io/cluster',
    ]);
  });
});
