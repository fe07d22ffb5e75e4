import { Plan } from '../../../src';
import { effectsOf } from '../../support/effects';
import { KCM, KINDS, exported, operator } from '../manifests';

const RESTART = 'openshift/pods-restart';

test.each([
  ...KINDS.map((kind): [string, any] => [kind, { logLevel: 'Debug' }]),
  [KCM, { forceRedeploymentReason: 'ticket-4711' }],
  [KCM, { unsupportedConfigOverrides: { extendedArguments: { v: ['4'] } } }],
  ['KubeAPIServer', { eventTTLMinutes: 60 }],
  ['KubeAPIServer', { eventTTLMinutes: 180 }],
  ['Etcd', { controlPlaneHardwareSpeed: 'Slower' }],
  ['Etcd', { backendQuotaGiB: 16 }],
])('%s restarts its pods when %j is added, removed or first applied', (kind, spec) => {
  expect(effectsOf([operator(kind)], [operator(kind, spec)])).toEqual([RESTART]);
  expect(effectsOf([operator(kind, spec)], [operator(kind)])).toEqual([RESTART]);
  expect(effectsOf([], [operator(kind, spec)])).toEqual([RESTART]);
});

test.each([
  { operatorLogLevel: 'Debug' }, { failedRevisionLimit: 2 }, { logLevel: '' }, { managementState: 'Managed' },
])('%j makes no new revision', spec => {
  expect(effectsOf([operator('KubeAPIServer')], [operator('KubeAPIServer', spec)])).toEqual([]);
});

test('only etcd takes all levels above Normal for one', () => {
  const raised = (kind: string) => effectsOf([operator(kind, { logLevel: 'Debug' })], [operator(kind, { logLevel: 'Trace' })]);
  expect([raised('Etcd'), raised(KCM)]).toEqual([[], [RESTART]]);
});

test.each([['aws', 'Standard', 0], ['aws', 'Slower', 1], ['azure', 'Slower', 0], [undefined, 'Standard', 1]])(
  'on %s, stating the speed %s gives %d restarts', (platform, controlPlaneHardwareSpeed, restarts) => {
    const { changes } = Plan.forManifests([operator('Etcd', { controlPlaneHardwareSpeed })], { previous: [operator('Etcd')], platform });
    expect(changes[0].effects).toHaveLength(restarts);
  });

test.each([['Etcd', 'Unmanaged'], ['KubeAPIServer', 'Force']])('%s rolls nothing out while it is %s, and catches up afterwards', (kind, managementState) => {
  const halted = operator(kind, { managementState, logLevel: 'Debug' });
  expect(effectsOf([operator(kind)], [halted])).toEqual(['openshift/revisions-stopped']);
  expect(effectsOf([halted], [operator(kind, { managementState: 'Managed', logLevel: 'Debug' })])).toEqual([RESTART]);
});

test('the other operators take Force for Managed', () => {
  expect(effectsOf([operator(KCM)], [operator(KCM, { managementState: 'Force', logLevel: 'Debug' })])).toEqual([RESTART]);
});

test('an observedConfig that a manifest changes restarts the pods', () => {
  expect(effectsOf([operator(KCM)], [operator(KCM, { observedConfig: { a: 1 } })])).toEqual([RESTART]);
});

test('an object that the operator never reads has no effects', () => {
  const other = (spec: any) => operator('Etcd', spec, { name: 'other' });
  expect(effectsOf([other({})], [other({ logLevel: 'Debug' })])).toEqual([]);
  expect(effectsOf([other({}), operator(KCM)], [operator(KCM)])).toEqual([]);
});

test('the service CA switch is destructive where it is known to happen', () => {
  const secure = operator(KCM, { useMoreSecureServiceCA: true });
  expect(effectsOf([exported(KCM, { useMoreSecureServiceCA: false })], [secure])).toEqual([RESTART, 'destructive openshift/service-ca-switched'].sort());
  expect(effectsOf([exported(KCM, { useMoreSecureServiceCA: true })], [secure])).toEqual([]);
  expect(effectsOf([], [secure])).toEqual(['openshift/service-ca-required']);
});

test('dropping an applied observedConfig erases the operator\'s', () => {
  expect(effectsOf([exported('Etcd', {}, { observedConfig: {} })], [operator('Etcd')])).toEqual(['openshift/observed-config-erased']);
  expect(effectsOf([exported('Etcd', {}, {})], [operator('Etcd', { operatorLogLevel: 'Debug' })])).toEqual([]);
});

test.each([
  [{}, 'destructive openshift/singleton-deleted'],
  [{ 'argocd.argoproj.io/sync-options': 'ServerSideApply=true' }, 'destructive openshift/singleton-deleted'],
  [{ 'argocd.argoproj.io/sync-options': 'ServerSideApply=true, Prune=false' }, 'openshift/singleton-kept'],
  [{ 'kustomize.toolkit.fluxcd.io/prune': 'disabled' }, 'openshift/singleton-kept'],
])('removing a singleton with the annotations %j gives %s', (annotations, effect) => {
  expect(effectsOf([operator(KCM, {}, { annotations }), operator('Etcd')], [operator('Etcd')])).toEqual([effect]);
});

test('a preview field is compared with an export, and left alone when another writer set it', () => {
  const etcd = (spec: any) => operator('Etcd', spec);
  const live = operator('Etcd', { backendQuotaGiB: 8 }, { name: 'cluster', resourceVersion: '7' });
  expect(effectsOf([live], [etcd({ backendQuotaGiB: 16 })])).toEqual([RESTART]);
  expect(effectsOf([live], [etcd({ backendQuotaGiB: 8 })])).toEqual([]);
  expect(effectsOf([live], [etcd({})])).toEqual([]);
});
