import { fieldOf } from './spelling';
import { ClusterContext, OPENSHIFT } from '../../../manifest/cluster';
import { Json, JsonMap, isMap } from '../../../manifest/json';
import { keyOf } from '../../../validation/go-json/decode';
import { MACHINE_API_NAMESPACE, WORKER_USER_DATA } from '../keys';
import { AWS, AZURE, GCP, POWERVS, ProviderKind } from '../provider-kinds';

/** Stands for a value that only the cluster knows. No rule judges more of it than that it is set. */
export const FROM_CLUSTER = '(set by the cluster)';

// The values for an amd64 control plane. Those for arm64 get the same verdicts.
const AZURE_IMAGE = { publisher: 'azureopenshift', offer: 'aro4', sku: 'aro_420', version: '9.6.20251015' };
const GCP_IMAGE = 'projects/rhcos-cloud/global/images/rhcos-414-92-202307070025-0-gcp-x86-64';

/**
 * Adds what the mutating webhook adds to a provider value, in place.
 *
 * All that the user wrote stays as it is spelt, and so does a value of the wrong type, so that the rules can point at it.
 */
export function addProviderDefaults(provider: ProviderKind, value: JsonMap, cluster = new ClusterContext(), infrastructureId = FROM_CLUSTER): void {
  fill(value, 'userDataSecret', { name: WORKER_USER_DATA });
  fill(value, 'credentialsSecret', { name: provider.credentialsSecret });
  if (provider === AWS) defaultAws(value, cluster);
  if (provider === AZURE) defaultAzure(value, cluster, infrastructureId);
  if (provider === GCP) defaultGcp(value, cluster, infrastructureId);
  if (provider === POWERVS) defaultPowerVs(value);
}

function defaultAws(value: JsonMap, cluster: ClusterContext): void {
  fill(value, 'instanceType', 'm5.large');
  fill(fill(value, 'placement', {}), 'region', FROM_CLUSTER);
  if (cluster.has(OPENSHIFT, '4.19')) fill(fieldOf(value, 'userDataSecret'), 'name', WORKER_USER_DATA);
}

function defaultAzure(value: JsonMap, cluster: ClusterContext, infrastructureId: string): void {
  fill(value, 'vmSize', 'Standard_D4s_V3');
  if (['vnet', 'subnet'].every(field => isZero(fieldOf(value, field), ''))) {
    fill(value, 'vnet', `${infrastructureId}-vnet`);
    fill(value, 'subnet', `${infrastructureId}-worker-subnet`);
  }
  const image = fill(value, 'image', {});
  if (['resourceID', 'type', ...Object.keys(AZURE_IMAGE)].every(field => isZero(fieldOf(image, field), ''))) {
    // Before 4.21 it is the image in the cluster's own gallery.
    const parts = cluster.has(OPENSHIFT, '4.21') ? AZURE_IMAGE : { resourceID: FROM_CLUSTER };
    for (const [field, part] of Object.entries(parts)) fill(image, field, part);
  }
  fill(fieldOf(value, 'userDataSecret'), 'name', WORKER_USER_DATA);
  const credentials = fieldOf(value, 'credentialsSecret');
  fill(credentials, 'name', AZURE.credentialsSecret);
  fill(credentials, 'namespace', MACHINE_API_NAMESPACE);
}

function defaultGcp(value: JsonMap, cluster: ClusterContext, infrastructureId: string): void {
  fill(value, 'machineType', 'n1-standard-4');
  fill(value, 'networkInterfaces', [{ network: `${infrastructureId}-network`, subnetwork: `${infrastructureId}-worker-subnet` }]);
  fill(value, 'tags', [`${infrastructureId}-worker`]);
  const disks = fill(value, 'disks', [{ autoDelete: true, boot: true, sizeGb: 128 }]);
  for (const disk of Array.isArray(disks) ? disks : []) {
    fill(disk, 'type', 'pd-standard');
    if (fieldOf(disk, 'boot') === true || !cluster.has(OPENSHIFT, '4.22')) fill(disk, 'image', GCP_IMAGE);
  }
  const gpus = fieldOf(value, 'gpus');
  if (Array.isArray(gpus)) fill(gpus[0], 'count', 1);
}

function defaultPowerVs(value: JsonMap): void {
  fill(value, 'systemType', 's922');
  fill(value, 'memoryGiB', 32);
  const processorType = fill(value, 'processorType', 'Shared');
  if ([undefined, 0, ''].some(zero => zero === fieldOf(value, 'processors'))) {
    value[keyOf(value, 'processors') ?? 'processors'] = processorType === 'Dedicated' ? 1 : '0.5';
  }
}

/** Sets a field that is unset, and returns what it then holds. */
function fill(map: Json | undefined, field: string, fallback: Json): Json | undefined {
  if (!isMap(map)) return undefined;
  const key = keyOf(map, field);
  if (key !== undefined && !isZero(map[key], fallback)) return map[key];
  return map[key ?? field] = fallback;
}

/** Whether Go reads a value as the zero of the type that `sample` has. An empty map is not: it makes a pointer point somewhere. */
function isZero(value: Json | undefined, sample: Json): boolean {
  if (value === undefined || value === null) return true;
  if (Array.isArray(value)) return value.length === 0 && Array.isArray(sample);
  return (value === '' || value === 0) && typeof value === typeof sample;
}
