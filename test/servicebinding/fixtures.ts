import { ApiObject, Chart, Testing } from 'cdk8s';

export const UID = '11111111-0000-4000-8000-000000000001';
export const WEB = { name: 'web', image: 'registry.example.org/web:1' };
export const LOOM = { apiVersion: 'mill.example.org/v1', kind: 'Loom', name: 'weaver' };
export const LOOM_PATHS = { version: '*', annotations: '.spec.notes', containers: [{ path: '.spec.workers[*]', name: '.name' }], volumes: '.spec.disks' };

export function inShop(apiVersion: string, kind: string, name: string, body: any = {}, metadata: any = {}): any {
  return { apiVersion, kind, metadata: { name, namespace: 'shop', ...metadata }, ...body };
}

/** Binds the Secret `creds` to the Deployment `till`, unless the spec says otherwise. */
export function binding(spec: any = {}, name = 'db', metadata: any = {}): any {
  const workload = { apiVersion: 'apps/v1', kind: 'Deployment', ...(spec.workload?.selector ? {} : { name: 'till' }), ...spec.workload };
  const service = { apiVersion: 'v1', kind: 'Secret', name: 'creds', ...spec.service };
  return inShop('servicebinding.io/v1', 'ServiceBinding', name, { spec: { ...spec, service, workload } }, metadata);
}

export function deployment(containers: any[] = [WEB], metadata: any = {}, pod: any = {}): any {
  const template = { metadata: { labels: { app: 'till' } }, spec: { containers, ...pod } };
  return inShop('apps/v1', 'Deployment', 'till', { spec: { selector: { matchLabels: { app: 'till' } }, template } }, metadata);
}

export function job(): any {
  return inShop('batch/v1', 'Job', 'seed', { spec: { template: { spec: { containers: [WEB], restartPolicy: 'Never' } } } });
}

export function secret(stringData: any): any {
  return inShop('v1', 'Secret', 'creds', { stringData });
}

export function loom(spec: any = { workers: [WEB] }): any {
  return inShop(LOOM.apiVersion, LOOM.kind, LOOM.name, { spec });
}

/** A mapping for Looms, with one template for each set of changes. */
export function mapping(...templates: any[]): any {
  const versions = (templates.length > 0 ? templates : [{}]).map(template => ({ ...LOOM_PATHS, ...template }));
  return { apiVersion: 'servicebinding.io/v1', kind: 'ClusterWorkloadResourceMapping', metadata: { name: 'looms.mill.example.org' }, spec: { versions } };
}

export function fromSecret(name: string, key = 'host', secretName = 'creds'): any {
  return { name, valueFrom: { secretKeyRef: { name: secretName, key } } };
}

export function shopChart(): Chart {
  return new Chart(Testing.app(), 'shop', { namespace: 'shop' });
}

export function add(chart: Chart, manifest: any, id: string = `${manifest.kind}-${manifest.metadata.name}`): ApiObject {
  return new ApiObject(chart, id, manifest);
}
