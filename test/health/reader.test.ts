import { execFileSync } from 'node:child_process';
import { ApiObject, Testing } from 'cdk8s';
import { conditions, object } from './objects';
import { Health } from '../../src';
import { createRegistry } from '../../src/catalog';
import { apiVersionOf } from '../../src/manifest/kind';
import { ROOT } from '../support/examples';

const INSTALLED = ['Valid=True', 'Installed=True', 'Healthy=True', 'Progressing=False'];
const ROLLED_OUT = { latestAvailableRevision: 7, nodeStatuses: [{ currentRevision: 7 }] };
const ROLLING = { latestAvailableRevision: 7, nodeStatuses: [{ currentRevision: 7 }, { currentRevision: 6 }] };
const OBSERVED = { observedGeneration: 2 };
const ACTIVE = { spec: { state: 'Active' } };
const ON_DELETE = { spec: { state: 'Active', strategy: { type: 'OnDelete' } } };
const annotated = (key: string, value: string) => ({ metadata: { annotations: { [key]: value } } });
const creation = (entry: string) => ({ providerStatus: { conditions: conditions(entry) } });

const LINES: [string, string, string, string[], object?, object?][] = [
  ['ControllerInstallation', 'degraded', 'failed to install', ['Valid=True', 'Installed=False:InstallationFailed']],
  ['ControllerInstallation', 'degraded', 'is unhealthy after its rollout', [...INSTALLED.slice(0, 2), 'Healthy=False', 'Progressing=False']],
  ['ControllerInstallation', 'progressing', 'has not been checked yet', ['Valid=Unknown:ConditionInitialized']],
  ['ControllerInstallation', 'progressing', 'lacks Valid', INSTALLED.slice(1)],
  ['ControllerInstallation', 'progressing', 'is within its grace period', [...INSTALLED.slice(0, 2), 'Healthy=Progressing', 'Progressing=False']],
  ['ControllerInstallation', 'healthy', 'is not known to be required', [...INSTALLED, 'Required=Unknown']],
  ['Extension', 'suspended', 'lost its Garden', ['Installed=False:DeleteSuccessful']],
  ['Extension', 'progressing', 'awaits its admission check', ['Installed=True'], {}, { spec: { deployment: { admission: {} } } }],
  ['Extension', 'progressing', 'awaits its installations', ['Installed=True', 'RequiredVirtual=True']],
  ['Extension', 'degraded', 'fails a check that is not expected', ['Installed=True', 'RuntimeHealthy=False']],
  ['KubeScheduler', 'progressing', 'restarts pods in a rollout', ['StaticPodsDegraded=True', 'NodeControllerDegraded=True'], ROLLING],
  ['KubeScheduler', 'degraded', 'fails to install in a rollout', ['NodeInstallerDegraded=True'], ROLLING],
  ['Etcd', 'degraded', 'cannot render its pod in a rollout', ['TargetConfigControllerDegraded=True:SynchronizationError:no image'], ROLLING],
  ['Etcd', 'degraded', 'has a sick member and no rollout', ['StaticPodsAvailable=True', 'EtcdMembersDegraded=True'], ROLLED_OUT],
  ['Etcd', 'degraded', 'loses quorum while a node is down', ['EtcdMembersAvailable=False', 'NodeControllerDegraded=True::not ready since noon'], ROLLED_OUT],
  ['KubeScheduler', 'degraded', 'has a bare Degraded', ['Degraded=True'], ROLLING],
  ['KubeScheduler', 'unknown', 'cannot tell', ['StaticPodsAvailable=True', 'GuardDegraded=Unknown'], ROLLED_OUT],
  ['KubeScheduler', 'progressing', 'has no available pod', ['StaticPodsAvailable=False'], ROLLED_OUT],
  ['KubeScheduler', 'progressing', 'has no nodes', ['StaticPodsAvailable=True'], { latestAvailableRevision: 7 }],
  ['KubeScheduler', 'progressing', 'is stale', ['StaticPodsAvailable=True'], { ...ROLLED_OUT, observedGeneration: 1 }],
  ['Machine', 'unknown', 'cannot reach its provider', ['InstanceExists=Unknown'], { phase: 'Running' }],
  ['Machine', 'degraded', 'cannot be created', [], { phase: 'Provisioning', ...creation('MachineCreated=False:MachineCreationSucceeded') }],
  ['Machine', 'degraded', 'cannot be created by an old provider', [], { phase: 'Provisioning', ...creation('MachineCreation=False') }],
  ['Machine', 'healthy', 'runs with a hook and an old failure', ['Drainable=False:HookPresent'], { phase: 'Running', ...creation('MachineCreated=False') }],
  ['MachineSet', 'healthy', 'has the one machine of the default', [], { ...OBSERVED, replicas: 1, readyReplicas: 1, availableReplicas: 1 }],
  ['MachineSet', 'progressing', 'is empty and was never observed', [], {}, { spec: { replicas: 0 } }],
  ['MachineSet', 'degraded', 'has only an error message', [], { ...OBSERVED, errorMessage: 'no' }],
  ['MachineHealthCheck', 'healthy', 'finds all machines healthy', ['RemediationAllowed=True'], { currentHealthy: 3, expectedMachines: 3 }],
  ['MachineHealthCheck', 'degraded', 'lacks its template', ['RemediationAllowed=True', 'ExternalRemediationTemplateAvailable=False']],
  ['ControlPlaneMachineSet', 'suspended', 'states no state', ['Degraded=True'], OBSERVED],
  ['ControlPlaneMachineSet', 'healthy', 'is up to date', ['Available=True', 'Progressing=False'], OBSERVED, ACTIVE],
  ['ControlPlaneMachineSet', 'progressing', 'is replacing a deleted machine', ['Progressing=True:NeedsUpdateReplicas'], { ...OBSERVED, replicas: 4 }, ON_DELETE],
  ['ControlPlaneMachineSet', 'degraded', 'has a node that no machine explains', ['Degraded=True:UnmanagedNodes'], { ...OBSERVED, replicas: 3, readyReplicas: 3 }, ACTIVE],
  ['ObjectBucket', 'degraded', 'is ready but fails to sync', ['Ready=True', 'Synced=False:ReconcileError']],
  ['VSHNRedis', 'suspended', 'is paused', ['Synced=False:ReconcilePaused'], {}, annotated('crossplane.io/paused', 'true')],
  ['VSHNRedis', 'progressing', 'was just unpaused', ['Synced=False:ReconcilePaused'], {}, annotated('crossplane.io/paused', 'True')],
  ['ServiceBinding', 'progressing', 'was never observed', ['Ready=True']],
  ['ServiceBinding', 'progressing', 'spells its status in lower case', ['Ready=true'], OBSERVED],
  ['ServiceBinding', 'healthy', 'has a null deletion time', ['Ready=True'], OBSERVED, { metadata: { deletionTimestamp: null } }],
  ['ControllerRegistration', 'healthy', 'exists', []],
  ['MachineAutoscaler', 'progressing', 'is being deleted', [], {}, { metadata: { deletionTimestamp: '2026-03-09T08:15:00Z' } }],
  ['Deployment', 'unknown', 'is being deleted', [], {}, { metadata: { deletionTimestamp: '2026-03-09T08:15:00Z' } }],
];

for (const [kind, health, what, entries, status, fields] of LINES) {
  test(`${kind} is ${health} when it ${what}`, () => {
    expect(Health.of(object(kind, { ...fields, status: { conditions: conditions(...entries), ...status } })).health).toBe(health);
  });
}

test('every kind of every family has a check, in every version', () => {
  const manifests = createRegistry().kinds
    .flatMap(kind => kind.versions.map(version => ({ apiVersion: apiVersionOf(kind, version), kind: kind.kind })));
  expect(manifests.filter(manifest => !Health.hasCheck(manifest))).toEqual([]);
});

test('a VSHN kind without a construct is judged as a claim, and only in its own group', () => {
  const garage = { ...object('VSHNRedis', { status: { conditions: conditions('Synced=True', 'Ready=True') } }), kind: 'VSHNGarage' };
  expect(Health.of(garage).health).toBe('healthy');
  expect(Health.of({ ...garage, kind: 'XVSHNGarage' }).health).toBe('unknown');
  expect(Health.of({ ...garage, apiVersion: 'example.com/v1' }).health).toBe('unknown');
});

test('the message names the condition that decided, with its reason and codes', () => {
  const [valid, ...others] = conditions('Valid=False:ChartCannotBeRendered:No such template.', ...INSTALLED.slice(1));
  const status = { conditions: [...others, { ...valid, codes: ['ERR_CONFIGURATION_PROBLEM'] }] };
  expect(Health.of(object('ControllerInstallation', { metadata: { namespace: 'ignored' }, status }))).toEqual({
    object: { apiVersion: 'core.gardener.cloud/v1beta1', kind: 'ControllerInstallation', name: 'a' },
    health: 'degraded',
    message: 'Valid=False (ChartCannotBeRendered, ERR_CONFIGURATION_PROBLEM): No such template.',
  });
});

test.each([
  ['Machine', { phase: 'Failed', errorReason: 'InvalidConfiguration', errorMessage: 'No such AMI.' }, 'status.phase is Failed: InvalidConfiguration: No such AMI.'],
  ['Machine', { phase: 'Provisioning', ...creation('MachineCreated=False:MachineCreationFailed') }, 'providerStatus.conditions has MachineCreated=False (MachineCreationFailed)'],
  ['MachineHealthCheck', { conditions: conditions('RemediationAllowed=True') }, 'its selector matches no machine; RemediationAllowed=True'],
  ['MachineHealthCheck', { conditions: [{ type: 'RemediationAllowed', status: 'False', severity: 'Warning' }] }, 'waiting for RemediationAllowed=True; RemediationAllowed=False (severity Warning)'],
  ['ServiceBinding', { ...OBSERVED, conditions: conditions('Ready=Unknown:WorkloadNotFound') }, 'waiting for Ready=True; Ready=Unknown (WorkloadNotFound)'],
])('explains a %s with the status %j', (kind, status, message) => {
  expect(Health.of(object(kind, { status })).message).toBe(message);
});

test('refuses what is no single manifest', () => {
  expect(() => Health.of({ conditions: [] })).toThrow('this is no Kubernetes manifest');
  expect(() => Health.of(new ApiObject(Testing.chart(), 'A', object('Machine')))).toThrow('this is no Kubernetes manifest');
  expect(() => Health.of({ apiVersion: 'v1', kind: 'List', items: [] })).toThrow('this is a List; pass each of its items');
});

test('validation loads no health code', () => {
  const script = "require('./lib/src/catalog').createRegistry(); console.log(Object.keys(require.cache).join('\\n'))";
  const loaded = execFileSync(process.execPath, ['-e', script], { cwd: ROOT, encoding: 'utf8' }).replaceAll(ROOT, '');
  expect(loaded).toContain('registry.js');
  expect(loaded).not.toMatch(/src\Whealth\W|api\Whealth\.js/);
});
