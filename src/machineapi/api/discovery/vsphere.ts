// A vSphere machine does not name its failure domain: its workspace lies in it.
import { posix } from 'node:path';
import { pick, textOf } from './values';
import { Json, JsonMap, isMap, listAt } from '../../../manifest/json';

/** The first release whose installer names a template after its failure domain, and not after that domain's region and zone. */
export const TEMPLATE_BY_DOMAIN = '4.19';

/** What the installer calls the one failure domain of a cluster that was given none. */
export const GENERATED_DOMAIN = 'generated-failure-domain';

/** The failure domain that a value's workspace lies in. Of several, the one with its datastore and its network. */
export function vsphereDomainOf(value: JsonMap, domains: readonly JsonMap[]): string | undefined {
  const own = (field: string): string | undefined => textOf(value, 'workspace', field);
  const pool = posix.normalize(`${own('resourcePool') ?? ''}/`);
  const candidates = domains.filter(domain => {
    const { server, datacenter, resourcePool, vmGroup } = workspaceOf(domain, '');
    const inCluster = !own('resourcePool') || [textOf(domain, 'topology', 'computeCluster'), resourcePool].some(root => pool.startsWith(posix.normalize(`/${root}/`)));
    return server === own('server') && sameName(datacenter, own('datacenter')) && vmGroup === own('vmGroup') && inCluster;
  });

  const network = textOf(listAt(value, 'network', 'devices')[0], 'networkName');
  const likeness = (domain: JsonMap): number => [
    posix.normalize(`${workspaceOf(domain, '').resourcePool}/`) === pool,
    sameName(textOf(domain, 'topology', 'datastore'), own('datastore')),
    sameName(listAt(domain, 'topology', 'networks')[0], network),
  ].filter(Boolean).length;
  return textOf(candidates.sort((a, b) => likeness(b) - likeness(a))[0], 'name');
}

/**
 * The fields that put a machine into a failure domain that has no workers.
 *
 * @param worker the fields of a failure domain that has some, from which the template's name and the source of addresses follow
 * @param byDomain whether templates are named after failure domains
 */
export function vsphereFieldsOf(domain: JsonMap, infrastructureId: string, worker: JsonMap | undefined, byDomain: boolean): JsonMap {
  const prefix = `${infrastructureId}-rhcos`;
  const workers = textOf(worker, 'template');
  const installers = `${prefix}-${byDomain ? textOf(domain, 'name') : `${textOf(domain, 'region')}-${textOf(domain, 'zone')}`}`;
  const devices = listAt(worker, 'network', 'devices').filter(isMap);
  return {
    workspace: workspaceOf(domain, infrastructureId),
    network: { devices: listAt(domain, 'topology', 'networks').map((networkName, index) => ({ ...devices[index], networkName })) },
    template: textOf(domain, 'topology', 'template') ?? (workers && !workers.includes(`${prefix}-`) ? workers : installers),
  };
}

/** A control plane's network, which leaves the names to the failure domains. */
export function withPoolAddressesOnly(value: JsonMap): JsonMap {
  const pooled = listAt(value, 'network', 'devices').filter(device => listAt(device, 'addressesFromPools').length > 0);
  return pooled.length > 0 ? { devices: pooled.map(device => pick(device as JsonMap, ['addressesFromPools', 'nameservers'])) } : {};
}

/** As the control plane's operator derives it. */
function workspaceOf(domain: JsonMap, infrastructureId: string): Record<string, string | undefined> {
  const topology = (field: string): string | undefined => textOf(domain, 'topology', field);
  return {
    server: textOf(domain, 'server'),
    datacenter: topology('datacenter'),
    datastore: topology('datastore'),
    folder: topology('folder') ?? `/${topology('datacenter')}/vm/${infrastructureId}`,
    resourcePool: topology('resourcePool') ?? posix.normalize(`/${topology('computeCluster')}/Resources`),
    vmGroup: textOf(domain, 'zoneAffinity', 'hostGroup', 'vmGroup'),
  };
}

/** vSphere takes both a name and a full path. */
function sameName(a: Json | undefined, b: string | undefined): boolean {
  return typeof a === 'string' && b !== undefined && posix.basename(a) === posix.basename(b);
}
