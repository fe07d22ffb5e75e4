import { readFileSync } from 'node:fs';
import { formatFacts } from '../../../src/validation/facts-file';
import { EXPORTS, factsOf, without } from '../../machineapi/clusters';
import { describeWithApiServer } from '../../support/api-server';
import { runCli } from '../../support/cli';
import { freeFormCrd } from '../../support/objects';

const RBAC = 'rbac.authorization.k8s.io';

// The tests build on each other: the server starts empty, and becomes an OpenShift cluster and then a garden.
describeWithApiServer('discover', server => {
  /** Runs the command as the administrator, or as a user whom the administrator impersonates. */
  function discover(as?: string) {
    const config = JSON.parse(readFileSync(server.kubeconfig, 'utf8'));
    config.users[0].user.as = as;
    return runCli(['discover', '--kubeconfig', 'kubeconfig'], { files: { kubeconfig: JSON.stringify(config) }, env: server.env });
  }

  async function grant(user: string, rules: any[], namespace?: string): Promise<void> {
    const kind = namespace ? 'Role' : 'ClusterRole';
    const header = { apiVersion: `${RBAC}/v1`, metadata: { name: user, namespace } };
    await server.create({ ...header, kind, rules });
    await server.create({ ...header, kind: `${kind}Binding`, roleRef: { apiGroup: RBAC, kind, name: user }, subjects: [{ apiGroup: RBAC, kind: 'User', name: user }] });
  }

  test('refuses a cluster that is neither OpenShift nor a garden', () => {
    expect(discover()).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining('the cluster shows nothing of OpenShift or Gardener') });
  });

  test('reads from a live cluster what it reads from its export', async () => {
    await server.install(['ClusterVersion', 'Infrastructure'].map(kind => freeFormCrd('config.openshift.io', kind, 'v1')));
    await server.createAll(EXPORTS.aws);
    expect(discover()).toEqual({ status: 0, stdout: formatFacts(factsOf(EXPORTS.aws)), stderr: expect.not.stringContaining('warning') });
  });

  test('names what a restricted user may not read, and keeps the rest', async () => {
    await grant('ann', [{ apiGroups: ['config.openshift.io'], resources: ['infrastructures'], resourceNames: ['cluster'], verbs: ['get'] }]);
    await grant('ann', [{ apiGroups: ['machine.openshift.io'], resources: ['machinesets', 'machines'], verbs: ['list'] }], 'openshift-machine-api');
    const { status, stdout, stderr } = discover('ann');
    const remarks = ['Not allowed to read: ClusterVersion/version', 'Not allowed to read: ControlPlaneMachineSet/cluster'];
    expect([status, stdout]).toEqual([0, formatFacts(factsOf(without(EXPORTS.aws, 'ClusterVersion', 'ControlPlaneMachineSet')), remarks)]);
    expect(stderr.split('\n').filter(line => line.startsWith('warning'))).toEqual([
      expect.stringContaining('User "ann" cannot get resource "clusterversions"'),
      expect.stringContaining('User "ann" cannot get resource "controlplanemachinesets"'),
    ]);
  });

  test('prints no facts for a user who may read nothing', () => {
    expect(discover('bob')).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining('User "bob" cannot list resource "machinesets"') });
  });

  test('reads the release of a garden, which any user may see', async () => {
    await server.install([freeFormCrd('core.gardener.cloud', 'Seed', 'v1beta1')]);
    const metadata = { name: 'gardener-info', namespace: 'gardener-system-public' };
    await server.create({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { gardenerAPIServer: 'version: v1.132.0\n' } });
    await grant('bob', [{ apiGroups: [''], resources: ['configmaps'], resourceNames: [metadata.name], verbs: ['get'] }], metadata.namespace);
    const { status, stdout, stderr } = discover('bob');
    expect([status, stdout]).toEqual([0, expect.stringMatching(/\nfactsVersion: 1\ngardener: "1.132"\n$/)]);
    expect(stderr).not.toContain('seeds');
  });
});
