import { CLUSTER_LABEL } from './keys';
import { MACHINE, MACHINE_SET } from './kinds';
import { MACHINE_LAYOUT, layoutOf, providerOf } from './machine-spec';
import { addProviderDefaults } from './value/defaults';
import { OPENSHIFT } from '../../manifest/cluster';
import { Json, JsonMap, at, changedAt, isMap, listAt, mapAt, stringAt } from '../../manifest/json';
import { Manifest } from '../../manifest/manifest';
import { Admission } from '../../validation/family';

/** The mutating webhook, which sees only the creation of a Machine or a MachineSet. */
export function withDefaults(written: Manifest, { operation, cluster }: Admission): Manifest {
  if (operation !== 'create' || (written.kind !== MACHINE_SET.kind && written.kind !== MACHINE.kind)) return written;
  const layout = layoutOf(written);
  const value = mapAt(written, ...layout.value);
  const provider = providerOf(written, value, cluster.platform);
  const isDefaulted = value && provider && !provider.unchecked;
  // From 4.22 the webhook sends nothing back unless it changed something. On a Machine, it also adds a missing cluster label.
  const isLabelled = layout !== MACHINE_LAYOUT || at(written, ...layout.labels, CLUSTER_LABEL) !== undefined;
  if (!isDefaulted && isLabelled && cluster.has(OPENSHIFT, '4.22')) return written;

  // The webhook answers with the object as Go writes it, so the schema finds these fields present.
  let object = changedAt(written, layout.taints, list => fillWithEmpty(list, ['key', 'effect']));
  for (const parent of layout === MACHINE_LAYOUT ? [layout.spec] : [layout.template, layout.spec]) {
    object = changedAt(object, [...parent, 'metadata', 'ownerReferences'], list => fillWithEmpty(list, ['apiVersion', 'kind', 'name', 'uid']));
  }
  const infrastructureId = stringAt(object, ...layout.labels, CLUSTER_LABEL);
  return isDefaulted ? changedAt(object, layout.value, copy => addProviderDefaults(provider, copy as JsonMap, cluster, infrastructureId)) : object;
}

function fillWithEmpty(list: Json, fields: readonly string[]): void {
  for (const item of listAt(list).filter(isMap)) {
    for (const field of fields) item[field] ??= '';
  }
}
