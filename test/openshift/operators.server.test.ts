import { Testing } from 'cdk8s';
import { KCM, operator } from './manifests';
import { openshift } from '../../src';
import { describeWithApiServer } from '../support/api-server';
import { synthExample } from '../support/examples';
import { findingsOf } from '../support/findings';

const OBSERVED = { extendedArguments: { 'cluster-name': ['orchard'] } };
const DEBUG = { logLevel: openshift.LogLevel.DEBUG };

function ours(props: openshift.KubeControllerManagerProps): any {
  return new openshift.KubeControllerManager(Testing.chart(), 'Kcm', props).apiObject.toJson();
}

describeWithApiServer('the OpenShift operators', server => {
  const apply = (manifest: any, ...flags: string[]) => server.kubectl(['apply', ...flags, '-f', '-'], manifest);

  test('are accepted with their defaults, and as the example writes them', async () => {
    const chart = Testing.chart();
    for (const Operator of [openshift.KubeControllerManager, openshift.KubeApiServer, openshift.KubeScheduler, openshift.Etcd]) {
      new Operator(chart, Operator.name);
    }
    expect(await server.refusals([...Testing.synth(chart), ...synthExample('openshift').manifests])).toEqual([]);
  });

  describe('a KubeControllerManager applied over the cluster\'s own', () => {
    const release = operator(KCM, { managementState: 'Managed', useMoreSecureServiceCA: true }, { annotations: { 'release.openshift.io/create-only': 'true' } });
    const OTHERS = {
      metadata: { annotations: release.metadata.annotations },
      spec: { managementState: 'Managed', useMoreSecureServiceCA: true, observedConfig: OBSERVED, failedRevisionLimit: 7 },
    };

    beforeEach(async () => {
      const path = await server.pathOf(release);
      const replies = [
        await server.request('POST', `${path.replace(/\/cluster$/, '')}?fieldManager=cluster-version-operator`, release),
        await server.request('PATCH', `${path}?fieldManager=operator`, { spec: { observedConfig: OBSERVED } }),
        await server.request('PATCH', `${path}?fieldManager=administrator`, { spec: { failedRevisionLimit: 7 } }),
      ];
      expect(replies.map(reply => reply.status)).toEqual([201, 200, 200]);
    });
    afterEach(() => server.delete(release));

    test('keeps observedConfig and the other owners\' fields, also when a prop is dropped later', async () => {
      expect((await apply(ours(DEBUG))).status).toBe(0);
      expect(await server.get(release)).toMatchObject({ ...OTHERS, spec: { ...OTHERS.spec, logLevel: 'Debug' } });

      expect((await apply(ours({}))).status).toBe(0);
      expect(await server.get(release)).toMatchObject({ ...OTHERS, spec: { ...OTHERS.spec, logLevel: 'Normal' } });
    });

    test('has no server-side conflict with its defaults', async () => {
      expect(await apply(ours({}), '--server-side')).toMatchObject({ status: 0, stderr: '' });
      expect(await server.get(release)).toMatchObject(OTHERS);
    });

    test('must force a server-side change of the log level, and then takes that field alone', async () => {
      expect((await apply(ours(DEBUG), '--server-side')).stderr).toContain('conflict with "cluster-version-operator"');
      expect((await apply(ours(DEBUG), '--server-side', '--force-conflicts')).status).toBe(0);
      expect(await server.get(release)).toMatchObject({ ...OTHERS, spec: { ...OTHERS.spec, logLevel: 'Debug' } });
    });

    // This server lacks OpenShift's admission plugin, so it shows the value that the plugin would judge.
    test.each([
      ['never applied', false, true, []],
      ['applied before', true, false, ['error openshift/service-ca-one-way spec.useMoreSecureServiceCA']],
    ])('that omits a service CA flag which was %s is judged as kubectl merges it', async (_history, appliedBefore, flag, findings) => {
      if (appliedBefore) await apply(ours({}));
      const omitting = ours({ ...DEBUG, serviceCa: openshift.ServiceCa.LEAVE_UNCHANGED });
      expect(findingsOf([omitting], { previous: [await server.get(release)] })).toEqual(findings);

      await apply(omitting);
      expect((await server.get(release)).spec.useMoreSecureServiceCA).toBe(flag);
    });
  });
});
