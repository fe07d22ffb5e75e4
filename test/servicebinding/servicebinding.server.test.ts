import { Testing, Cron } from 'cdk8s';
import * as kplus from 'cdk8s-plus-33';
import { WEB, add, binding, deployment, job, shopChart } from './fixtures';
import { ObjectRef, appcat, servicebinding } from '../../src';
import { describeWithApiServer } from '../support/api-server';
import { runCli } from '../support/cli';
import { findingsOf } from '../support/findings';

const { ApiVersion, BindingSecret, ClusterWorkloadResourceMapping: Mapping, ControllerRole, ServiceBinding, Workload, WorkloadKind } = servicebinding;

function bind(manifests: any[]): any[] {
  return JSON.parse(runCli(['bind', '-', '--format', 'json'], { input: manifests }).stdout).objects;
}

describeWithApiServer('Service Binding on a real API server', server => {
  test.each([ApiVersion.V1, ApiVersion.V1BETA1])('accepts what the constructs write as %s', async apiVersion => {
    const chart = shopChart();
    const presets = [
      Mapping.kedaScaledJob, Mapping.tektonTask, Mapping.sparkApplication, Mapping.scheduledSparkApplication,
      Mapping.kserveInferenceService, Mapping.cronJob,
    ];
    presets.forEach((preset, index) => preset(chart, `Mapping${index}`, { apiVersion }));
    ControllerRole.forService(chart, 'rabbitmq.com', 'rabbitmqclusters');
    const service = new BindingSecret(chart, 'Creds', { type: 'redis', host: 'cache', port: 6379, privateKey: 'key' });
    new ServiceBinding(chart, 'Named', { apiVersion, service, workload: ObjectRef.of(add(chart, deployment())), env: { HOST: 'host' }, containers: ['web'] });
    new ServiceBinding(chart, 'All', { apiVersion, service, workload: Workload.all(WorkloadKind.STATEFUL_SET) });

    const manifests = Testing.synth(chart);
    expect(manifests).toHaveLength(16);
    expect(await server.refusals(manifests)).toEqual([]);
  });

  test('accepts a baked Deployment, CronJob, Job and Pod', async () => {
    const chart = shopChart();
    const service = new appcat.PostgreSql(chart, 'Db').addUser('orders');
    const containers = [WEB];
    const workloads = [
      new kplus.Deployment(chart, 'Deployment', { containers, initContainers: [{ name: 'init', image: 'init' }] }),
      new kplus.CronJob(chart, 'CronJob', { containers, schedule: Cron.daily() }),
      new kplus.Job(chart, 'Job', { containers }),
      new kplus.Pod(chart, 'Pod', { containers }),
    ];
    workloads.forEach((workload, index) => new ServiceBinding(chart, `Binding${index}`, {
      metadata: { name: `${'long.'.repeat(40)}${index}` },
      service,
      workload: ObjectRef.of(workload),
      provider: 'vshn',
      env: { URL: 'POSTGRESQL_URL', TYPE: 'type' },
      bake: true,
    }));

    const manifests = Testing.synth(chart);
    expect(manifests.filter(manifest => JSON.stringify(manifest).includes('"path":"host"'))).toHaveLength(4);
    expect(await server.refusals(manifests)).toEqual([]);
  });

  test('accepts a previewed workload, whose export then draws no finding', async () => {
    const stored = await server.create(binding({ type: 'x', env: [{ name: 'T', key: 'type' }, { name: 'H', key: 'host' }] }));
    const workload = await server.create(bind([stored, deployment()])[0]);
    expect(workload.spec.template.spec.volumes[0].name).toBe(`servicebinding-${stored.metadata.uid}`);
    expect(findingsOf([stored, workload])).toEqual([]);
  });

  test('refuses what the warnings say it will', async () => {
    const [collided] = bind([binding(), binding({ name: 'db' }, 'second'), deployment([WEB], { namespace: 'shop' })]);
    expect((await server.dryRun({ ...collided, metadata: { ...collided.metadata, name: 'collided' } })).body.message).toContain('must be unique');

    const stored = await server.create(job());
    const [changed] = bind([binding({ workload: { apiVersion: 'batch/v1', kind: 'Job', name: 'seed' } }), stored]);
    expect((await server.request('PUT', await server.pathOf(stored), changed)).body.message).toContain('field is immutable');
  });
});
