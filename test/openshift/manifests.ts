import { LAST_APPLIED } from '../../src/manifest/cluster-fields';

export const KCM = 'KubeControllerManager';
export const KINDS = [KCM, 'KubeAPIServer', 'KubeScheduler', 'Etcd'];

export function operator(kind: string, spec: any = {}, metadata: any = {}): any {
  return { apiVersion: 'operator.openshift.io/v1', kind, metadata: { name: 'cluster', ...metadata }, spec };
}

/** An object as a cluster returns it, with the spec that kubectl last applied, if it ever did. */
export function exported(kind: string, spec: any, appliedSpec?: any): any {
  const annotations = appliedSpec && { [LAST_APPLIED]: JSON.stringify(operator(kind, appliedSpec)) };
  return operator(kind, { managementState: 'Managed', observedConfig: { servingInfo: {} }, ...spec }, { resourceVersion: '812', annotations });
}
