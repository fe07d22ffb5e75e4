import { MACHINE_API_NAMESPACE, MASTER_ROLE, ROLE_LABEL } from '../../machineapi/api/keys';
import * as machineapi from '../../machineapi/api/kinds';
import { GARDENER, OPENSHIFT, Product } from '../../manifest/cluster';
import { groupKindOf, kindKey } from '../../manifest/kind';
import { Manifest, identify } from '../../manifest/manifest';
import { Query } from '../kubectl';

/** Objects that facts are read from. None is a Secret. */
export interface Source extends Query {
  readonly product: Product;
}

const CONFIG = { product: OPENSHIFT, group: 'config.openshift.io' };
const MACHINES = { product: OPENSHIFT, group: machineapi.MACHINE.group, namespace: MACHINE_API_NAMESPACE };

export const CLUSTER_VERSION: Source = { ...CONFIG, kind: 'ClusterVersion', name: 'version' };
export const INFRASTRUCTURE: Source = { ...CONFIG, kind: 'Infrastructure', name: 'cluster' };
export const MACHINE_SETS: Source = { ...MACHINES, kind: machineapi.MACHINE_SET.kind };
export const CONTROL_PLANE_SET: Source = { ...MACHINES, kind: machineapi.CONTROL_PLANE_MACHINE_SET.kind, name: 'cluster' };
export const MASTERS: Source = { ...MACHINES, kind: machineapi.MACHINE.kind, selector: `${ROLE_LABEL}=${MASTER_ROLE}` };

export const GARDENS: Source = { product: GARDENER, group: 'operator.gardener.cloud', kind: 'Garden' };
export const SEEDS: Source = { product: GARDENER, group: 'core.gardener.cloud', kind: 'Seed' };
export const GARDENER_INFO: Source = { product: GARDENER, group: '', kind: 'ConfigMap', namespace: 'gardener-system-public', name: 'gardener-info' };

export const SOURCES = [CLUSTER_VERSION, INFRASTRUCTURE, MACHINE_SETS, CONTROL_PLANE_SET, MASTERS, GARDENS, SEEDS, GARDENER_INFO];

/** Whether an exported object is one of a source's. A manifest that states no namespace may be. */
export function isFrom(source: Source, object: Manifest): boolean {
  const { name, namespace = source.namespace } = identify(object, source.namespace !== undefined);
  return kindKey(groupKindOf(object)) === kindKey(source) && namespace === source.namespace && name === (source.name ?? name);
}

export function titleOf({ kind, name }: Source): string {
  return name ? `${kind}/${name}` : `${kind}s`;
}
