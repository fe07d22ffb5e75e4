import { CLUSTER_LABEL } from './keys';
import { MACHINE, MACHINE_SET } from './kinds';
import { MACHINE_LAYOUT, layoutOf, providerOf } from './machine-spec';
import { addProviderDefaults } from './value/defaults';
import { OPENSHIFT } from '../../manifest/cluster';
import { Json, at, isMap, listAt, mapAt, stringAt } from '../../manifest/json';
import { Manifest } from '../../manifest/manifest';
import { Admission } from '../../validation/family';

/** The mutating webhook, which sees only the creation of a Machine or a MachineSet. */
export function applyDefaults(object: Manifest, { operation, cluster }: Admission): void {
  if (operation !== 'create' || (object.kind !== MACHINE_SET.kind && object.kind !== MACHINE.kind)) return;
  const layout = layoutOf(object);
  const value = mapAt(object, ...layout.value);
  const provider = providerOf(object, value, cluster.platform);
  const isDefaulted = value && provider && !provider.unchecked;
  if (isDefaulted) addProviderDefaults(provider, value, cluster, stringAt(object, ...layout.labels, CLUSTER_LABEL));
  // From 4.22 the webhook sends nothing back unless it changed something. On a Machine, it also adds a missing cluster label.
  const isLabelled = layout !== MACHINE_LAYOUT || at(object, ...layout.labels, CLUSTER_LABEL) !== undefined;
  if (!isDefaulted && isLabelled && cluster.has(OPENSHIFT, '4.22')) return;

  // The webhook answers with the object as Go writes it, so the schema finds these fields present.
  fillWithEmpty(listAt(object, ...layout.taints), ['key', 'effect']);
  for (const parent of layout === MACHINE_LAYOUT ? [layout.spec] : [layout.template, layout.spec]) {
    fillWithEmpty(listAt(object, ...parent, 'metadata', 'ownerReferences'), ['apiVersion', 'kind', 'name', 'uid']);
  }
}

function fillWithEmpty(items: readonly Json[], fields: readonly string[]): void {
  for (const item of items.filter(isMap)) {
    for (const field of fields) item[field] ??= '';
  }
}
