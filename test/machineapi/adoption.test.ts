import { controlPlane, exported, machine, machineAutoscaler, machineSet, patched, setWith } from './api/manifests';
import { Plan } from '../../src';
import { convertManifests, runProgram } from '../support/programs';

const SIZE = 'machine.openshift.io/cluster-api-autoscaler-node-group-';
const LIMITS = { [`${SIZE}min-size`]: '1', [`${SIZE}max-size`]: '9' };
const CLAIMED = { ...LIMITS, 'autoscaling.openshift.io/machineautoscaler': 'openshift-machine-api/pool' };
const ARCHITECTURE = 'capacity.cluster-autoscaler.kubernetes.io/labels';
const CAPACITY = { 'machine.openshift.io/vCPU': '2', 'capacity.cluster-autoscaler.kubernetes.io/cpu': '2', [ARCHITECTURE]: 'kubernetes.io/arch=amd64' };

const annotated = (manifest: any, annotations: object) => patched(manifest, { metadata: { annotations } });
/** An export of an object that was created, and never applied. */
const created = (manifest: any, metadata: object = {}) => patched(manifest, { metadata: { resourceVersion: '7', ...metadata } });

function adopt(...input: any[]) {
  const { program, notes } = convertManifests(input);
  const said = (level: string) => notes.filter(note => note.level === level).map(({ text }) => text).join('\n');
  return { output: runProgram(program), notes: said('note'), warnings: said('warning') };
}

test("an autoscaled set loses its count and the controllers' annotations, and then plans to no change", () => {
  const live = [
    created(annotated(setWith({ replicas: 7 }), { ...CLAIMED, ...CAPACITY, team: 'a' })),
    created(machineAutoscaler(), { finalizers: ['machinetarget.autoscaling.openshift.io'] }),
  ];
  const { output, notes, warnings } = adopt(...live);
  expect(output).toEqual([annotated(machineSet(), { team: 'a' }), machineAutoscaler()]);
  expect(notes).toMatch(/spec\.replicas/);
  expect(warnings).toBe('');
  expect(Plan.forManifests(output, { previous: live }).changes).toEqual([]);
});

test.each([
  ['the annotation of its autoscaler', [created(annotated(setWith({ replicas: 7 }), CLAIMED))], machineSet()],
  ['an autoscaler in the input', [created(setWith({ replicas: 7 })), created(machineAutoscaler())], machineSet()],
  ['limits that a person wrote, which stay', [created(annotated(setWith({ replicas: 7 }), LIMITS))], annotated(machineSet(), LIMITS)],
])('a set is known to be autoscaled by %s', (_sign, live, wanted) => {
  expect(adopt(...live).output[0]).toEqual(wanted);
});

test('a count that kubectl applied is left out with a warning', () => {
  const { output, warnings } = adopt(exported(setWith({ replicas: 2 }), { spec: { replicas: 7 }, metadata: { annotations: CLAIMED } }));
  expect(output).toEqual([machineSet()]);
  expect(warnings).toContain('kubectl apply set-last-applied');
});

test.each([
  ['the count of a set that is not autoscaled', setWith({ replicas: 7 }), created],
  ['capacity that kubectl applied', annotated(machineSet(), CAPACITY), exported],
  ['capacity on a platform that has no controller for it', annotated(machineSet({ kind: 'BareMetalMachineProviderSpec' }), CAPACITY), created],
  ["a person's node labels for the autoscaler", annotated(machineSet(), { [ARCHITECTURE]: 'kubernetes.io/arch=amd64,gpu=yes' }), created],
  ['all of a manifest that is no export', annotated(setWith({ replicas: 7 }), { ...CLAIMED, ...CAPACITY }), patched],
])('%s stays', (_what, manifest, asLive: (manifest: any) => any) => {
  expect(adopt(asLive(manifest)).output).toEqual([manifest]);
});

test('a Machine loses what its controllers wrote, with a warning that its set owns it', () => {
  const live = created(machine(undefined, {
    spec: { providerID: 'aws:///i-1', lifecycleHooks: { preDrain: [{ name: 'EtcdQuorumOperator', owner: 'clusteroperator/etcd' }] } },
  }), {
    labels: { 'machine.openshift.io/zone': 'eu-west-1a', 'kustomize.toolkit.fluxcd.io/name': 'machines' },
    annotations: { 'machine.openshift.io/instance-state': 'running' },
    finalizers: ['machine.machine.openshift.io'],
    ownerReferences: [{ apiVersion: 'machine.openshift.io/v1beta1', kind: 'MachineSet', name: 'pool', uid: '1', controller: true }],
  });
  expect(adopt(live)).toMatchObject({ warnings: expect.stringContaining('its MachineSet makes and deletes it') });
  expect(adopt(live).output).toEqual([machine()]);
});

test("an operator loses its owner and the release's annotations, without a warning", () => {
  const etcd = { apiVersion: 'operator.openshift.io/v1', kind: 'Etcd', metadata: { name: 'cluster' }, spec: { managementState: 'Managed' } };
  const { output, warnings } = adopt(created(etcd, {
    annotations: { 'release.openshift.io/create-only': 'true', 'include.release.openshift.io/self-managed-high-availability': 'true' },
    ownerReferences: [{ apiVersion: 'config.openshift.io/v1', kind: 'ClusterVersion', name: 'version', uid: '1', controller: true }],
  }));
  expect({ output, warnings }).toEqual({ output: [etcd], warnings: '' });
});

test('an active control plane without a guard comes back as it is, with a warning', () => {
  const active = controlPlane(undefined, {}, { spec: { state: 'Active' } });
  expect(adopt(active)).toMatchObject({ output: [active], warnings: expect.stringContaining('remove "pruneGuard: false"') });
  expect(adopt(controlPlane()).warnings).toBe('');
});
