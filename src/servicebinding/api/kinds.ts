import { Kind } from '../../manifest/kind';

const GROUP = 'servicebinding.io';
const VERSIONS = ['v1', 'v1beta1', 'v1alpha3'];

export const SERVICE_BINDING: Kind = { group: GROUP, kind: 'ServiceBinding', plural: 'servicebindings', versions: VERSIONS, namespaced: true };
export const WORKLOAD_MAPPING: Kind = { group: GROUP, kind: 'ClusterWorkloadResourceMapping', plural: 'clusterworkloadresourcemappings', versions: VERSIONS, namespaced: false };

export const KINDS = [SERVICE_BINDING, WORKLOAD_MAPPING];
