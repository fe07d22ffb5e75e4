import { CLUSTER_LABEL } from './keys';
import { MACHINE, MACHINE_SET } from './kinds';
import { layoutOf, providerOf } from './machine-spec';
import { addProviderDefaults } from './value/defaults';
import { isMap, listAt, mapAt, stringAt } from '../../manifest/json';
import { Manifest } from '../../manifest/manifest';
import { Admission } from '../../validation/family';

/** The mutating webhook, which sees only the creation of a Machine or a MachineSet. */
export function applyDefaults(object: Manifest, { operation, cluster }: Admission): void {
  if (operation !== 'create' || (object.kind !== MACHINE_SET.kind && object.kind !== MACHINE.kind)) return;
  const layout = layoutOf(object);
  const value = mapAt(object, ...layout.value);
  const provider = providerOf(object, value, cluster.platform);
  if (!value || !provider || provider.unchecked) return;

  addProviderDefaults(provider, value, cluster, stringAt(object, ...layout.labels, CLUSTER_LABEL));
  // The webhook answers with the object as Go writes it, so the schema finds these two present.
  for (const taint of listAt(object, ...layout.taints)) {
    if (!isMap(taint)) continue;
    taint.key ??= '';
    taint.effect ??= '';
  }
}
