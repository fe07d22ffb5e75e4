import { join } from 'node:path';
import {
  L, VALUES, clusterAutoscaler, controlPlane, exported, healthCheck, machine, machineAutoscaler, machineSet, patched, setWith, valueOf,
} from './manifests';
import { FieldOwner, Plan, PlanOptions } from '../../../src';
import { EFFECTS } from '../../../src/machineapi/api/effects';
import { inFolder } from '../../support/cli';
import { describeFaultCases } from '../../support/fault-cases';

/** What the row shows, the manifests before and after, and the effects by name, with `!` after a destructive one and `~` after a disruptive one. */
type Row = [title: string, before: any[], after: any[], effects: string[], message?: string];

const sized = (replicas: number) => setWith({ replicas });
const LARGER = valueOf('aws', { instanceType: 'm6i.2xlarge' });
const NEW_IMAGE = valueOf('aws', { ami: { id: 'ami-2' } });
const HOOKS = { lifecycleHooks: { preDrain: [{ name: 'backup', owner: 'backup' }] } };
const hooked = (replicas: number) => setWith({ replicas, template: { spec: HOOKS } });
const gcp = (image: string | undefined, replicas: number) => machineSet(valueOf('gcp', { disks: [{ boot: true, type: 'pd-ssd', image }] }), { spec: { replicas } });
const marked = machine(undefined, { spec: { metadata: { labels: { team: 'a' } }, taints: [{ key: 'k', effect: 'NoSchedule' }] } });

const active = (value?: any, template?: any, type = 'RollingUpdate') => controlPlane(value, template, { spec: { state: 'Active', strategy: { type } } });
const zones = (...names: string[]) => ({ failureDomains: { platform: 'AWS', aws: names.map(availabilityZone => ({ placement: { availabilityZone } })) } });
const inactiveWith = (updatedReplicas: number) => exported(controlPlane(), { status: { replicas: 3, updatedReplicas } });
const ACTIVATED = ['control-plane-replaced!', 'control-plane-activated'];
const OPENSTACK = { kind: 'OpenstackProviderSpec', flavor: 'm1', metadata: { creationTimestamp: null } };
const TAINTED = { spec: { taints: [{ key: 'k', effect: 'NoSchedule' }] } };

const check = (spec: any = {}, annotations: any = {}) => patched(healthCheck(spec), { metadata: { annotations } });
const unready = (status: string, timeout = '5m') => ({ unhealthyConditions: [{ type: 'Ready', status, timeout }] });
const PAUSED = { 'cluster.x-k8s.io/paused': '' };
const covering = (...values: string[]) => check({ selector: { matchLabels: null, matchExpressions: [{ key: `${L}machineset`, operator: 'In', values }] } });
const twoOfThreeDown = (manifest: any) => exported(manifest, { status: { expectedMachines: 3, currentHealthy: 1 } });
const scaler = (spec: any) => clusterAutoscaler({ scaleDown: { enabled: true }, ...spec });
const NO_SCALE_DOWN = clusterAutoscaler({ scaleDown: { enabled: false } });
const member = (name: string, metadata: any = {}) =>
  machine(undefined, { metadata: { name, labels: machineSet().spec.selector.matchLabels, ...metadata } });
const OWNED = { ownerReferences: [{ apiVersion: 'machine.openshift.io/v1beta1', kind: 'MachineSet', name: 'other', uid: '1', controller: true }] };
const tainted = (effect: string) => machine(undefined, { spec: { taints: [{ key: 'k', effect }] } });
const moved = (provider: string, from: any, to: any): Row =>
  [`a Machine that moves on ${provider} loses its instance`, [machine(valueOf(provider, from))], [machine(valueOf(provider, to))], ['instance-lost!']];
const guarded = patched(active(), { metadata: { annotations: { 'argocd.argoproj.io/sync-options': 'Prune=false' } } });

const ROWS: Row[] = [
  ['a removed set deletes its machines', [sized(3)], [], ['set-deleted!'], 'its 3 machines'],
  ['so does a renamed one', [machineSet()], [machineSet(undefined, { metadata: { name: 'other' } })], ['set-deleted!'], 'all its machines'],
  ['and one that only its manifest calls empty', [sized(0)], [], ['set-deleted!']],
  ['a set that the cluster shows empty loses nothing', [exported(sized(0))], [], []],
  ['a removed Machine loses its instance', [machine()], [], ['machine-deleted!']],
  ['fewer replicas delete machines', [sized(3)], [setWith({ replicas: 2, deletePolicy: 'Oldest' })], ['scaled-down!'], '1 machine by the delete policy "Oldest"'],
  ['so does a fixed count below what an autoscaler may have reached', [machineSet(), machineAutoscaler()], [sized(1)], ['count-pinned!', 'autoscaling-stopped'], 'may have grown to 3'],
  ['an export tells the live count instead', [exported(machineSet(), { spec: { replicas: 2 } }), exported(machineAutoscaler())], [sized(2)], ['autoscaling-stopped']],
  ['a fixed count at the autoscaler\'s maximum deletes nothing', [machineSet(), machineAutoscaler()], [sized(3)], ['autoscaling-stopped']],
  ['more replicas hold no surprise', [sized(2)], [sized(3)], []],
  ['dropping replicas resets the count', [sized(4)], [machineSet(), machineAutoscaler()], ['replicas-reset!'], 'deletes 3 machines'],
  ['from the live count, in an export', [exported(sized(1), { spec: { replicas: 9 } })], [machineSet()], ['replicas-reset!'], 'deletes 8 machines'],
  ['from an unknown count, if it was autoscaled', [sized(0), machineAutoscaler()], [machineSet(), machineAutoscaler()], ['replicas-reset!'], 'all machines but one'],
  ['dropping a count of zero starts a machine', [sized(0)], [machineSet()], ['replicas-defaulted']],
  ['a count that was never applied stays', [exported(machineSet(), { spec: { replicas: 9 } })], [setWith({ deletePolicy: 'Oldest' })], []],
  ['a template change reaches only new machines', [machineSet()], [machineSet(LARGER)], ['template-changed']],
  ['a new boot image may not last', [machineSet()], [machineSet(NEW_IMAGE)], ['template-changed', 'boot-image-overridden'], 'from OpenShift 4.19'],
  ['an update wipes a defaulted GCP boot image', [gcp(undefined, 1)], [gcp(undefined, 2)], ['template-changed', 'disk-defaults-lost']],
  ['and keeps a stated one', [gcp('rhcos', 1)], [gcp('rhcos', 2)], []],
  ['a new hook holds machines back', [], [hooked(1)], ['hook-added'], 'the preDrain hook "backup"'],
  ['an old one is no news', [hooked(1)], [hooked(2)], []],
  ['a Machine\'s instance is not rebuilt', [machine()], [machine(LARGER)], ['instance-unchanged']],
  ['its Node keeps what is removed', [marked], [machine()], ['node-keeps-removed'], 'the label "team" and the taint "k:NoSchedule"'],
  ['and gets what is added', [machine()], [marked], []],
  ['a new value replaces an Active control plane', [active()], [active(LARGER)], ['control-plane-replaced!']],
  ['on a platform without checks too', [active(OPENSTACK)], [active({ ...OPENSTACK, flavor: 'm2' })], ['control-plane-replaced!']],
  ['so does a new failure domain', [active(undefined, zones('a', 'b'))], [active(undefined, zones('a', 'c'))], ['control-plane-replaced!']],
  ['their order does not', [active(undefined, zones('a', 'b'))], [active(undefined, zones('b', 'a'))], ['control-plane-deferred']],
  ['nor does the spelling of a key', [active()], [active(valueOf('aws', { subnet: null, Subnet: VALUES.aws.subnet }))], ['control-plane-deferred']],
  ['a new boot image does, if the release may be old', [active()], [active(valueOf('aws', { ami: { id: 'ami-2' } }))], ['control-plane-replaced!'], 'state the release'],
  ['a default that is written out does not', [active(valueOf('aws', { userDataSecret: null }))], [active()], ['control-plane-deferred'], 'starts no rollout'],
  ['nor the empty metadata of an export', [active(valueOf('aws', { metadata: {} }))], [active()], ['control-plane-deferred'], 'starts no rollout'],
  ['nor a label on the set', [active()], [patched(active(), { metadata: { labels: { a: 'b' } } })], ['control-plane-deferred'], 'starts no rollout'],
  ['a switch to OnDelete stops rollouts', [active()], [active(undefined, {}, 'OnDelete')], ['control-plane-deferred'], 'only when you delete it'],
  ['nor a taint', [active(OPENSTACK)], [active(OPENSTACK, TAINTED)], ['control-plane-deferred'], 'starts no rollout'],
  ['OnDelete waits for a deletion', [active(undefined, {}, 'OnDelete')], [active(LARGER, {}, 'OnDelete')], ['control-plane-deferred'], 'OnDelete'],
  ['an Inactive set does nothing', [controlPlane()], [controlPlane(LARGER)], ['control-plane-deferred'], 'Inactive'],
  ['activation may replace machines, and cannot be reversed in place', [controlPlane()], [active()], ACTIVATED, 'only by deleting it'],
  ['likewise a set that starts Active', [], [active()], ACTIVATED, 'only the cluster knows'],
  ['an export can show that no machine differs', [inactiveWith(3)], [active()], ['control-plane-deferred', 'control-plane-activated']],
  ['or that one does', [inactiveWith(2)], [active()], ACTIVATED],
  ['activation with a new value replaces at once', [controlPlane()], [active(LARGER)], ACTIVATED, 'replaces the control plane'],
  ['a switch to RollingUpdate catches up', [active(undefined, {}, 'OnDelete')], [active()], ['control-plane-replaced!'], 'starts rolling updates'],
  ['a removed Active set can take the control plane along', [active()], [], ['control-plane-deleted!'], 'how Argo CD prunes'],
  ['its guard stops only some tools', [guarded], [], ['control-plane-deleted!'], 'keeps the set under Argo CD'],
  ['a removed Inactive set leaves its machines', [exported(controlPlane())], [], ['control-plane-released']],
  ['a manifest without a state may stand for an Active set', [controlPlane()], [], ['control-plane-released'], 'may be Active'],
  ['an apply takes an autoscaled set back to its stated count', [sized(1), machineAutoscaler()], [sized(2), machineAutoscaler()], ['count-reapplied!'], 'grown to 3'],
  ['not if that is its maximum', [sized(1), machineAutoscaler()], [sized(3), machineAutoscaler()], []],
  ['a set adopts a new Machine and deletes one', [sized(2)], [sized(2), member('a')], ['surplus-deleted!'], 'one too many'],
  ['not if it grows too', [sized(2)], [sized(3), member('a')], []],
  ['nor if the Machine has an owner', [sized(2)], [sized(2), member('a', OWNED)], []],
  ['a new set deletes the Machines that it adopts beyond its count', [member('a'), member('b')], [member('a'), member('b'), sized(1)], ['surplus-deleted!'], 'adopts 2'],
  ['a NoExecute taint evicts pods', [machine()], [tainted('NoExecute')], ['pods-evicted~']],
  moved('aws', {}, { placement: { region: 'eu-west-2', availabilityZone: 'eu-west-2a' } }),
  moved('gcp', {}, { zone: 'europe-west1-c' }),
  moved('azure', { resourceGroup: 'a' }, { resourceGroup: 'b' }),
  moved('vsphere', {}, { workspace: { server: 'other.example.org' } }),
  ['a lower minimum lets machines go', [machineAutoscaler({ minReplicas: 2 })], [machineAutoscaler()], ['scale-down-allowed~'], 'from 2 to 1'],
  ['not while scaling down is off', [machineAutoscaler({ minReplicas: 2 }), NO_SCALE_DOWN], [machineAutoscaler(), NO_SCALE_DOWN], []],
  ['a lower maximum deletes nothing', [machineAutoscaler()], [machineAutoscaler({ maxReplicas: 2 })], []],
  ['a first autoscaler lets a set shrink', [exported(machineSet(), { spec: { replicas: 3 } })], [machineSet(), machineAutoscaler()], ['scale-down-allowed~'], 'from 3 to 1'],
  ['a new autoscaled set has nothing to lose', [], [machineSet(), machineAutoscaler(), scaler({})], []],
  ['scaling down is turned on', [NO_SCALE_DOWN], [clusterAutoscaler()], ['scale-down-allowed~', 'autoscaler-restarts~']],
  ['nodes with local storage may go', [scaler({})], [scaler({ skipNodesWithLocalStorage: false })], ['scale-down-allowed~', 'autoscaler-restarts~'], 'LocalStorage'],
  ['any other setting restarts the autoscaler', [scaler({})], [scaler({ logVerbosity: 4 })], ['autoscaler-restarts~']],
  ['an autoscaler that turns to another set leaves the first', [machineAutoscaler()], [machineAutoscaler({ scaleTargetRef: { name: 'b' } })], ['autoscaling-stopped']],
  ['a check for Ready=True deletes sound machines', [], [check(unready('True'))], ['healthy-machines-deleted!']],
  ['with a count as its limit, in a small pool', [], [check({ ...unready('True'), maxUnhealthy: 2 })], ['healthy-machines-deleted!'], 'at most 2'],
  ['with a percentage, never', [], [check({ ...unready('True'), maxUnhealthy: '40%' })], []],
  ['nor until it is resumed', [check(unready('True'), PAUSED)], [check(unready('True'))], ['healthy-machines-deleted!']],
  ['a startup timeout that no machine meets deletes new ones', [check()], [check({ nodeStartupTimeout: '30s' })], ['healthy-machines-deleted!'], 'while it boots'],
  ['one of zero is no limit', [check()], [check({ nodeStartupTimeout: '0' })], []],
  ['a shorter timeout acts at once', [check(unready('False'))], [check(unready('False', '3m'))], ['remediation-widened'], 'stricter'],
  ['a longer one does not', [check(unready('False'))], [check(unready('False', '9m'))], []],
  ['more sets are more machines to lose', [covering('a')], [covering('a', 'b')], ['remediation-widened']],
  ['fewer are not', [covering('a', 'b')], [covering('a')], []],
  ['a higher limit releases what an export shows held back', [twoOfThreeDown(check({ maxUnhealthy: 1 }))], [check({ maxUnhealthy: 2 })], ['remediation-released!', 'remediation-widened']],
  ['unless it is still too low', [twoOfThreeDown(check({ maxUnhealthy: 0 }))], [check({ maxUnhealthy: '50%' })], ['remediation-widened']],
  ['a pause stops remediation', [check()], [check({}, PAUSED)], ['remediation-stopped']],
  ['a removed autoscaler stops scaling its set', [machineAutoscaler()], [], ['autoscaling-stopped'], '"pool"'],
  ['a renamed one does not', [machineAutoscaler()], [machineAutoscaler({}, 'other')], []],
  ['a removed ClusterAutoscaler stops all scaling', [clusterAutoscaler()], [], ['autoscaling-stopped'], 'all autoscaling'],
  ['a removed health check stops remediation', [healthCheck()], [], ['remediation-stopped']],
];

test.each(ROWS.map(([title, previous, manifests, names, message = '']) => ({ title, previous, manifests, names, message })))('$title', row => {
  const { changes, findings } = Plan.forManifests(row.manifests, { previous: row.previous });
  const effects = changes.flatMap(change => change.effects);
  expect(changes).not.toEqual([]);
  expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(effects.map(({ id, destructive, disruptive }) => `${id}${destructive ? '!' : disruptive ? '~' : ''}`)).toEqual(row.names.map(name => `machineapi/${name}`));
  expect(effects.map(effect => effect.message).join('\n')).toContain(row.message);
});

test('every effect has a row', () => {
  const tested = new Set(ROWS.flatMap(([, , , names]) => names.map(name => `machineapi/${name.replace(/[!~]/, '')}`)));
  expect([...tested].sort()).toEqual(EFFECTS.map(effect => effect.id).sort());
});

test.each(Object.keys(VALUES))('the defaults and leftovers of a %s value are no part of a change', provider => {
  const untidy = { ...valueOf(provider, { userDataSecret: null, credentialsSecret: null }), metadata: { creationTimestamp: null }, unknown: 1 };
  const previous = [machineSet(untidy)];
  expect(Plan.forManifests(previous, { previous }).changes).toEqual([]);
  expect(Plan.forManifests([patched(previous[0], { spec: { replicas: 2 } })], { previous }).changes).toMatchObject([{ paths: ['spec.replicas'], effects: [] }]);
});

describe('a boot image that differs', () => {
  const planOf = (previous: any, options: PlanOptions) => Plan.forManifests([machineSet(NEW_IMAGE)], { previous: [previous], ...options }).changes
    .map(({ effects }) => effects.map(({ id }) => id.replace('machineapi/', '')));

  test.each<[PlanOptions, string[]]>([
    [{ bootImageOwner: FieldOwner.GIT }, ['template-changed']],
    [{ bootImageOwner: FieldOwner.CLUSTER, openshift: '4.18' }, ['template-changed', 'boot-image-overridden']],
    [{ openshift: '4.18' }, ['template-changed']],
  ])('from the previous manifest, with %j, has the effects %j', (options, effects) => {
    expect(planOf(machineSet(), options)).toEqual([effects]);
  });

  test("from an export's is no change if the cluster owns it", () => {
    const live = exported(machineSet(NEW_IMAGE), { spec: machineSet().spec });
    expect([FieldOwner.CLUSTER, FieldOwner.GIT].map(bootImageOwner => planOf(live, { bootImageOwner }))).toEqual([[], [['template-changed']]]);
  });
});

test("a control plane whose manifests omit the state has the one of the cluster's facts", () => {
  const effectsUnder = (state: string, manifests: any[]) => inFolder(
    { 'facts.yaml': JSON.stringify({ factsVersion: 1, controlPlane: { state, value: VALUES.aws } }) },
    folder => Plan.forManifests(manifests, { previous: [controlPlane()], clusterFile: join(folder, 'facts.yaml') }),
  ).changes.flatMap(({ effects }) => effects.map(({ id }) => id.replace('machineapi/control-plane-', '')));
  expect([effectsUnder('Active', [controlPlane(LARGER)]), effectsUnder('Active', [])]).toEqual([['replaced'], ['deleted']]);
  expect(effectsUnder('Inactive', [controlPlane(LARGER)])).toEqual(['deferred']);
});

describeFaultCases('machineapi/after-apply.yaml');
