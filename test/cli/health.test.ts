import { load } from 'js-yaml';
import { ArgoCd, Flux } from '../../src';
import { conditions, object } from '../health/objects';
import { loadCases } from '../support/cases';
import { runCli } from '../support/cli';

const running = object('Machine', { metadata: { namespace: 'shop' }, status: { phase: 'Running' } });

describe('health', () => {
  test('judges a List from standard input, in its order', () => {
    const cases = loadCases('health/cases.yaml');
    const input = [{ apiVersion: 'v1', kind: 'List', items: cases.map(entry => entry.object) }];
    const { status, stdout, stderr } = runCli(['health', '-', '--format', 'json'], { input });
    expect(JSON.parse(stdout).objects.map((entry: any) => [entry.object.name, entry.health]))
      .toEqual(cases.map(entry => [entry.object.metadata.name, entry.expect]));
    expect([status, stderr]).toEqual([1, '']);
  });

  test('lists other kinds, and passes in spite of them', () => {
    expect(runCli(['health', 'all.yaml'], { files: { 'all.yaml': [running, object('Deployment')] } })).toEqual({
      status: 0,
      stderr: '',
      stdout: [
        'healthy      Machine/shop/a: status.phase is Running',
        'unknown      Deployment/a: there is no health check for this kind',
        '1 healthy, 1 without a check\n',
      ].join('\n'),
    });
  });

  test('fails on one of our kinds that is unknown', () => {
    expect(runCli(['health', '-'], { input: [{ ...running, status: { phase: 'Odd' } }] }).status).toBe(1);
  });

  test('passes a suspended object only if asked', () => {
    const input = [object('ControlPlaneMachineSet')];
    expect(runCli(['health', '-'], { input }).status).toBe(1);
    expect(runCli(['health', '-', '--suspended-is-healthy'], { input })).toMatchObject({ status: 0, stdout: expect.stringMatching(/^suspended/) });
  });

  test("keeps a controller's message to one harmless line", () => {
    const input = [object('VSHNRedis', { status: { conditions: conditions('Synced=False:Why:one\n\ttwo\x1b[2J\n') } })];
    expect(runCli(['health', '-'], { input }).stdout).toBe('degraded     VSHNRedis/a: Synced=False (Why): one two\\u001b[2J\n1 degraded\n');
  });

  test('warns of values that no API server would return', () => {
    const lines = [
      'apiVersion: machine.openshift.io/v1beta1', 'kind: MachineSet', 'status:', '  observedGeneration: 1', '  replicas: "1"', '  conditions:',
      '  - {type: Paused, status: True}',
    ];
    expect(runCli(['health', 'set.yaml'], { files: { 'set.yaml': lines.join('\n') } }).stderr.split('\n')).toEqual([
      'warning: set.yaml:7: status.conditions[0].status is true, which matches nothing; write "True", "False" or "Unknown", in quotes',
      'warning: set.yaml:5: status.replicas is "1", which is no number and is ignored; write a number without quotes',
      '',
    ]);
  });

  test('cannot run on a missing file', () => {
    expect(runCli(['health', 'absent.yaml'])).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('absent.yaml') });
  });
});

describe('gitops', () => {
  const patchFor = (...args: string[]): any => load(runCli(['gitops', ...args]).stdout);
  const IGNORED = 'resource.customizations.ignoreDifferences.machine.openshift.io_MachineSet';

  test('prints a merge patch for argocd-cm, and no whole ConfigMap', () => {
    expect(patchFor('argocd')).toEqual({ data: ArgoCd.configMapData() });
  });

  test('prints one for the ArgoCD object', () => {
    expect(patchFor('argocd-operator', '--suspended-is-healthy')).toEqual({
      spec: {
        resourceHealthChecks: ArgoCd.resourceHealthChecks({ suspendedIsHealthy: true }),
        extraConfig: { [IGNORED]: ArgoCd.configMapData()[IGNORED] },
      },
    });
  });

  test('prints one for a Kustomization', () => {
    expect(patchFor('flux')).toEqual({ spec: { healthCheckExprs: Flux.healthCheckExprs() } });
  });

  test('ignores fewer differences if asked', () => {
    expect(load(patchFor('argocd', '--no-ignore-replicas').data[IGNORED])).toMatchObject({ jsonPointers: [] });
    expect(Object.keys(patchFor('argocd', '--no-ignore-differences').data)).not.toContain(IGNORED);
  });

  test("follows the config file's owner of the boot image, unless the flag is given", () => {
    const run = (owners: string[], ...flags: string[]) => runCli(['gitops', 'argocd', ...flags], {
      files: { 'cdk8s-platform.yaml': `version: 1\nclusters: {${owners.map((owner, n) => `c${n}: {paths: [c${n}], bootImageOwner: ${owner}}`)}}` },
    });
    expect(run(['git', 'git']).stdout).toContain('jqPathExpressions: []');
    expect(run(['git', 'cluster'])).toMatchObject({ status: 2, stderr: expect.stringContaining('c0 and c1 differ in bootImageOwner') });
    expect(run(['git', 'cluster'], '--boot-image-owner', 'cluster').stdout).toMatch(/must not set RespectIgnoreDifferences.*\.disks\[\]/s);
  });

  test.each([
    [['spinnaker'], 'argocd, argocd-operator, flux'],
    [['flux', '--no-ignore-replicas'], 'are for Argo CD'],
  ])('refuses %j', (args, cause) => {
    expect(runCli(['gitops', ...args])).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  });
});
