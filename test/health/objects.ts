import { createHealthRegistry } from '../../src/catalog';

const API_VERSIONS: Record<string, string> = {
  ControllerInstallation: 'core.gardener.cloud/v1beta1',
  ControllerRegistration: 'core.gardener.cloud/v1beta1',
  ControllerDeployment: 'core.gardener.cloud/v1',
  ClusterWorkloadResourceMapping: 'servicebinding.io/v1',
  MachineAutoscaler: 'autoscaling.openshift.io/v1beta1',
  ClusterAutoscaler: 'autoscaling.openshift.io/v1',
  Deployment: 'apps/v1',
  ConfigMap: 'v1',
  ...Object.fromEntries(createHealthRegistry().gitOps.fluxHealthChecks({}).map(({ kind, apiVersion }) => [kind, apiVersion])),
};

/** Conditions, each written as `Type=Status`, `Type=Status:Reason` or `Type=Status:Reason:message`. */
export function conditions(...entries: string[]): any[] {
  return entries.map(entry => {
    const [type, status, reason, message] = entry.split(/[=:]/);
    return { type, status, ...reason && { reason }, ...message && { message } };
  });
}

/** An object named `a`, at generation 2. */
export function object(kind: string, { metadata, ...fields }: any = {}): any {
  return { apiVersion: API_VERSIONS[kind], kind, metadata: { name: 'a', generation: 2, ...metadata }, spec: {}, ...fields };
}
