import { ApiServer } from '../support/api-server';

export const AMI = 'ami-0123456789abcdef0';
export const ZONE = 'eu-west-1a';

const reference = (apiVersion: string, kind: string) => (name: string, namespace?: string) => ({ apiVersion, kind, metadata: { name, namespace } });

export const namespace = reference('v1', 'Namespace');
export const secret = reference('v1', 'Secret');
export const configMap = reference('v1', 'ConfigMap');
export const postgreSql = reference('vshn.appcat.vshn.io/v1', 'VSHNPostgreSQL');
export const binding = reference('servicebinding.io/v1', 'ServiceBinding');
export const machineSet = (name: string) => reference('machine.openshift.io/v1beta1', 'MachineSet')(name, 'openshift-machine-api');
export const operator = (kind: string) => reference('operator.openshift.io/v1', kind)('cluster');
export const CONTROL_PLANE = reference('machine.openshift.io/v1', 'ControlPlaneMachineSet')('cluster', 'openshift-machine-api');

export async function exists(server: ApiServer, object: any): Promise<boolean> {
  return (await server.request('GET', await server.pathOf(object))).ok;
}

/** Changes an object as another field manager, such as a controller. */
export async function writeAs(server: ApiServer, manager: string, object: any, patch: object): Promise<void> {
  const { ok, body } = await server.request('PATCH', `${await server.pathOf(object)}?fieldManager=${manager}`, patch);
  if (!ok) throw new Error(body.message);
}

export function entriesOf({ data }: any): Record<string, string> {
  return Object.fromEntries(Object.entries<string>(data).map(([key, value]) => [key, Buffer.from(value, 'base64').toString()]));
}

/** Polls until `read` gives something. */
export async function eventually<T>(read: () => Promise<T | undefined | false>): Promise<T> {
  for (;;) {
    const value = await read();
    if (value) return value;
    await new Promise(resolve => setTimeout(resolve, 200));
  }
}
