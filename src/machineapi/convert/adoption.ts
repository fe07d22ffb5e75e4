// What controllers write into the Machine API's objects, and so must not be copied from an export into Git.
import { WrittenField } from '../../convert/converter';
import { at, listAt, stringAt } from '../../manifest/json';
import { isKind } from '../../manifest/kind';
import { Manifest, annotationOf, identify } from '../../manifest/manifest';
import { sparedBy } from '../../manifest/prune-guard';
import { GPU_ANNOTATION, MAX_SIZE_ANNOTATION, MEMORY_ANNOTATION, MIN_SIZE_ANNOTATION, VCPU_ANNOTATION } from '../api/keys';
import { MACHINE_AUTOSCALER } from '../api/kinds';
import { MACHINE_LAYOUT, MACHINE_SET_LAYOUT, REPLICAS, providerOf } from '../api/machine-spec';

/** The autoscaler's operator marks the set that a MachineAutoscaler has claimed, and copies the limits onto it. */
const CLAIMED_BY = 'autoscaling.openshift.io/machineautoscaler';
const CAPACITY = 'capacity.cluster-autoscaler.kubernetes.io/';
const INTERRUPTIBLE = 'machine.openshift.io/interruptible-instance';

const HAND_OVER_REPLICAS = 'spec.replicas is left out because the set is autoscaled, but kubectl last applied it, so the next apply would reset '
  + 'the count to 1; first run "kubectl apply set-last-applied" with the synthesized manifest';

export function writtenOnSet(set: Manifest, input: readonly Manifest[]): WrittenField[] {
  const isClaimed = annotationOf(set, CLAIMED_BY) !== undefined || input.some(other => scales(other, set));
  const isAutoscaled = isClaimed || annotationOf(set, MAX_SIZE_ANNOTATION) !== undefined;
  return [
    ...isAutoscaled ? [{ path: REPLICAS, ifApplied: HAND_OVER_REPLICAS }] : [],
    ...[...isClaimed ? [CLAIMED_BY, MIN_SIZE_ANNOTATION, MAX_SIZE_ANNOTATION] : [], ...capacityKeysOf(set)].map(annotation),
  ];
}

export function writtenOnMachine(machine: Manifest): WrittenField[] {
  const preDrain = ['spec', 'lifecycleHooks', 'preDrain'];
  return [
    annotation('machine.openshift.io/instance-state'),
    ...['region', 'zone', 'instance-type'].map(name => ({ path: ['metadata', 'labels', `machine.openshift.io/${name}`] })),
    { path: ['metadata', 'labels', INTERRUPTIBLE] },
    { path: [...MACHINE_LAYOUT.nodeLabels, INTERRUPTIBLE] },
    { path: ['spec', 'providerID'] },
    // An apply replaces a list whole, so etcd's hook must stay in a list that holds others.
    ...listAt(machine, ...preDrain).every(hook => at(hook, 'owner') === 'clusteroperator/etcd') ? [{ path: preDrain }] : [],
  ];
}

export function warningOnControlPlane(controlPlane: Manifest): string | undefined {
  return at(controlPlane, 'spec', 'state') === 'Active' && sparedBy(controlPlane).length === 0
    ? 'it is Active and unguarded, so pruning it can delete the control plane; remove "pruneGuard: false" from the program'
    : undefined;
}

/** A provider's controller derives these from the instance type. Other platforms have no such controller, so there a person wrote them. */
function capacityKeysOf(set: Manifest): string[] {
  if (!providerOf(set, at(set, ...MACHINE_SET_LAYOUT.value), undefined)) return [];
  // The controller adds the architecture to any labels that a person gave.
  const hasOnlyArchitecture = /^kubernetes\.io\/arch=\w+$/.test(annotationOf(set, `${CAPACITY}labels`) ?? '');
  const copies = ['cpu', 'memory', 'gpu-count', 'gpu-type', ...hasOnlyArchitecture ? ['labels'] : []];
  return [VCPU_ANNOTATION, MEMORY_ANNOTATION, GPU_ANNOTATION, ...copies.map(name => CAPACITY + name)];
}

function scales(autoscaler: Manifest, set: Manifest): boolean {
  if (!isKind(autoscaler, MACHINE_AUTOSCALER)) return false;
  const { name, namespace } = identify(set);
  return stringAt(autoscaler, 'spec', 'scaleTargetRef', 'name') === name && identify(autoscaler).namespace === namespace;
}

function annotation(key: string): WrittenField {
  return { path: ['metadata', 'annotations', key] };
}
