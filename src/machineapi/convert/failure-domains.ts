import { awsReferenceFrom } from './aws';
import { machineapi } from './reading';
import { optional } from '../../convert/expression';
import { listFrom } from '../../convert/values';
import { Json, at, listAt, stringAt } from '../../manifest/json';
import { ProviderKind } from '../api/provider-kinds';
import { ControlPlaneMachineSetProps } from '../control-plane-machine-set';
import { FailureDomain } from '../failure-domain';

/** The field of an entry that names its zone, by list. */
const ZONE_PATHS = { aws: ['placement', 'availabilityZone'], azure: ['zone'], gcp: ['zone'], vsphere: ['name'], nutanix: ['name'] } as const;
const ZONED_LISTS = Object.keys(ZONE_PATHS) as (keyof typeof ZONE_PATHS)[];

/** @param provider undefined for a raw one */
export function spreadFrom(domains: Json | undefined, provider: ProviderKind | undefined): Pick<ControlPlaneMachineSetProps, 'zones' | 'failureDomains'> {
  if (!provider && listAt(domains, 'openstack').length > 0) return { failureDomains: listAt(domains, 'openstack').map(openStackFrom) };
  const list = ZONED_LISTS.find(name => listAt(domains, name).length > 0 && (!provider || provider.platform === name));
  if (!list) return {};

  const entries = listAt(domains, list);
  const zoneOf = (entry: Json): string | undefined => stringAt(entry, ...ZONE_PATHS[list]);
  if (provider && entries.every(entry => at(entry, 'subnet') === undefined)) return { zones: listFrom(entries, zoneOf) };
  return {
    failureDomains: listFrom(entries, entry => {
      const zone = zoneOf(entry);
      if (zone === undefined) return undefined;
      if (list === 'aws') return machineapi.FailureDomain.aws(zone, optional(awsReferenceFrom(at(entry, 'subnet'))));
      return list === 'azure' ? machineapi.FailureDomain.azure(zone, stringAt(entry, 'subnet')) : machineapi.FailureDomain[list](zone);
    }),
  };
}

function openStackFrom(entry: Json): FailureDomain {
  return machineapi.FailureDomain.openStack({
    availabilityZone: stringAt(entry, 'availabilityZone'),
    rootVolumeZone: stringAt(entry, 'rootVolume', 'availabilityZone'),
    rootVolumeType: stringAt(entry, 'rootVolume', 'volumeType'),
  });
}
