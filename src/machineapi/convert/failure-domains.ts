import { listFrom } from '../../convert/values';
import { Json, listAt, mapAt, stringAt } from '../../manifest/json';
import { PROVIDER_KINDS, ProviderKind } from '../api/provider-kinds';
import { ControlPlaneMachineSetProps } from '../control-plane-machine-set';
import { Provider } from '../provider';

/** @param provider undefined for a raw one */
export function spreadFrom(domains: Json | undefined, provider: ProviderKind | undefined): Pick<ControlPlaneMachineSetProps, 'zones' | 'failureDomains'> {
  const kind = provider ?? PROVIDER_KINDS.find(({ platform }) => listAt(domains, platform).length > 0);
  const entries = kind ? listAt(domains, kind.platform) : [];
  const zonePath = kind?.failureDomains?.zone;
  if (!zonePath || entries.length === 0) return {};

  const zoneOf = (entry: Json): string | undefined => stringAt(entry, ...zonePath);
  const zones = listFrom(entries, entry => Object.keys(mapAt(entry) ?? {}).length === 1 ? zoneOf(entry) : undefined);
  return provider && zones ? { zones } : { failureDomains: listFrom(entries, entry => Provider._platformOf(kind).readDomain!(entry, zoneOf(entry))) };
}
