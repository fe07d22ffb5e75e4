export const ROLE = 'machineconfiguration.openshift.io/role';
export const poolLabel = (name: string) => ({ [`pools.operator.machineconfiguration.openshift.io/${name}`]: '' });

function manifest(kind: string, name: string, spec: object, labels?: object): any {
  return { apiVersion: 'machineconfiguration.openshift.io/v1', kind, metadata: { name, ...labels && { labels } }, spec };
}

export function pool(name: string, spec: object = {}) {
  const machineConfigSelector = ['worker', 'master'].includes(name)
    ? { matchLabels: { [ROLE]: name } }
    : { matchExpressions: [{ key: ROLE, operator: 'In', values: ['worker', name] }] };
  const nodeSelector = { matchLabels: { [`node-role.kubernetes.io/${name}`]: '' } };
  return manifest('MachineConfigPool', name, { machineConfigSelector, nodeSelector, ...spec }, poolLabel(name));
}

export function config(ignition: object, role = 'worker', spec: object = {}) {
  return manifest('MachineConfig', 'settings', { config: { ignition: { version: '3.4.0' }, ...ignition }, ...spec }, { [ROLE]: role });
}

export const dataUrl = (contents: string | Buffer) => `data:;base64,${Buffer.from(contents).toString('base64')}`;

/** A MachineConfig with a file for each path. */
export function withFiles(texts: Record<string, string>, role?: string) {
  return config({ storage: { files: Object.entries(texts).map(([path, text]) => ({ path, contents: { source: dataUrl(text) } })) } }, role);
}

export function kubelet(kubeletConfig: object, name = 'worker') {
  return manifest('KubeletConfig', 'kubelet', { machineConfigPoolSelector: { matchLabels: poolLabel(name) }, kubeletConfig });
}

export function runtime(containerRuntimeConfig: object) {
  return manifest('ContainerRuntimeConfig', 'runtime', { machineConfigPoolSelector: { matchLabels: poolLabel('worker') }, containerRuntimeConfig });
}

export function apiServer(spec: object): any {
  return { apiVersion: 'config.openshift.io/v1', kind: 'APIServer', metadata: { name: 'cluster' }, spec };
}
