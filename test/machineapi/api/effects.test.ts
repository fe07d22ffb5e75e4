import {
  VALUES, clusterAutoscaler, controlPlane, exported, healthCheck, machine, machineAutoscaler, machineSet, patched, setWith, valueOf,
} from './manifests';
import { Plan } from '../../../src';
import { EFFECTS } from '../../../src/machineapi/api/effects';

/** What the row shows, the manifests before and after, and the effects by name, with `!` after a destructive one. */
type Row = [title: string, before: any[], after: any[], effects: string[], message?: string];

const sized = (replicas: number) => setWith({ replicas });
const LARGER = valueOf('aws', { instanceType: 'm6i.2xlarge' });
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

function bootImageRow(provider: string, image: any, needed: any = {}, message = 'on earlier releases the change replaces'): Row {
  const value = valueOf(provider, needed);
  return [`nor the way to the ${provider} boot image`, [active(value)], [active(patched(value, image))], ['control-plane-deferred'], message];
}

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
  bootImageRow('aws', { ami: { id: 'ami-2' } }),
  bootImageRow('azure', { image: { resourceID: '/images/next' } }, { internalLoadBalancer: 'lb' }),
  bootImageRow('gcp', { disks: [{ ...VALUES.gcp.disks[0], image: 'next' }] }, { targetPools: ['api'] }),
  bootImageRow('vsphere', { template: '/dc/vm/lab-rhcos' }, {}, 'starts no rollout'),
  ['but another vSphere template does', [active(VALUES.vsphere)], [active(valueOf('vsphere', { template: 'next' }))], ['control-plane-replaced!']],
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
  ['a removed control plane set leaves its machines', [active()], [], ['control-plane-released']],
  ['a removed autoscaler stops scaling its set', [machineAutoscaler()], [], ['autoscaling-stopped'], '"pool"'],
  ['a renamed one does not', [machineAutoscaler()], [machineAutoscaler({}, 'other')], []],
  ['a removed ClusterAutoscaler stops all scaling', [clusterAutoscaler()], [], ['autoscaling-stopped'], 'all autoscaling'],
  ['a removed health check stops remediation', [healthCheck()], [], ['remediation-stopped']],
];

test.each(ROWS.map(([title, previous, manifests, names, message = '']) => ({ title, previous, manifests, names, message })))('$title', row => {
  const { changes, findings } = Plan.forManifests(row.manifests, { previous: row.previous });
  const effects = changes.flatMap(change => change.effects);
  expect(changes).not.toEqual([]);
  expect(findings).toEqual([]);
  expect(effects.map(({ id, destructive }) => `${id}${destructive ? '!' : ''}`)).toEqual(row.names.map(name => `machineapi/${name}`));
  expect(effects.map(effect => effect.message).join('\n')).toContain(row.message);
});

test('every effect has a row', () => {
  const tested = new Set(ROWS.flatMap(([, , , names]) => names.map(name => `machineapi/${name.replace('!', '')}`)));
  expect([...tested].sort()).toEqual(EFFECTS.map(effect => effect.id).sort());
});

test.each(Object.keys(VALUES))('the defaults and leftovers of a %s value are no part of a change', provider => {
  const untidy = { ...valueOf(provider, { userDataSecret: null, credentialsSecret: null }), metadata: { creationTimestamp: null }, unknown: 1 };
  const previous = [machineSet(untidy)];
  expect(Plan.forManifests(previous, { previous }).changes).toEqual([]);
  expect(Plan.forManifests([patched(previous[0], { spec: { replicas: 2 } })], { previous }).changes).toMatchObject([{ paths: ['spec.replicas'], effects: [] }]);
});
