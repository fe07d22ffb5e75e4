import { omit } from './api/discovery/values';
import { ProviderKind, zoneOfDomain } from './api/provider-kinds';
import { FailureDomain } from './failure-domain';
import { Provider } from './provider';
import { Site } from './providers/defaults';
import { put } from './providers/fields';
import { knownDomain } from './providers/inheritance';
import { ClusterContext } from '../manifest/cluster';
import { JsonMap, isMap, listAt, mergePatch } from '../manifest/json';

export type Placement = FailureDomain['_placement'];

/** Where the control plane's machines go, from whichever of the two props says so, or else from the cluster's facts. */
export function placementsOf(provider: Provider, cluster: ClusterContext, zones?: string[], domains?: FailureDomain[]): Placement[] {
  if (zones && domains) throw new Error('"zones" is short for "failureDomains"; keep one');
  const kind = provider._kind;
  if (kind && !zones && !domains) {
    const entries = listAt(provider._factsOf(cluster)?.controlPlane?.failureDomains, kind.platform).filter(isMap);
    return entries.map(entry => ({ kind, zone: zoneOfDomain(kind, entry), entry: unlessStated(entry, provider) }));
  }
  if (zones) {
    const zonePath = kind?.failureDomains?.zone;
    if (!kind || !zonePath) {
      throw new Error(`"zones" does not work with the ${kind?.title ?? 'raw'} provider; leave it out, or use "failureDomains" if the platform has them`);
    }
    return zones.map(zone => ({ kind, zone, entry: put({}, zonePath, zone) }));
  }

  const placements = domains?.map(domain => domain._placement) ?? [];
  const foreign = kind && placements.find(placement => placement.kind.platform !== kind.platform);
  if (foreign) throw new Error(`a failure domain for ${foreign.kind.failureDomains!.platform} cannot place the machines of the ${kind.title} provider`);
  return placements;
}

export function failureDomainsOf(placements: Placement[], provider: Provider, site: Site): { platform: string } | undefined {
  if (placements.length === 0) return undefined;
  const lists: Record<string, JsonMap[]> = {};
  for (const { kind, zone, entry } of placements) {
    const usual = zone === undefined || entry.subnet ? undefined : usualEntry(kind, zone, provider, site);
    (lists[kind.platform] ??= []).push({ ...usual, ...mergePatch(undefined, entry) });
  }
  return { platform: placements[0].kind.failureDomains!.platform, ...lists };
}

/** What a zone stands for: the control plane's own failure domain there, or else the provider's default one. */
function usualEntry(kind: ProviderKind, zone: string, provider: Provider, site: Site): JsonMap | undefined {
  const known = knownDomain(provider._factsOf(site.cluster), kind, zone);
  return known ? unlessStated(known, provider) : provider._defaultDomain({ ...site, zone })?._placement.entry;
}

/** A failure domain's subnet would override the one that the provider states. */
function unlessStated(entry: JsonMap, provider: Provider): JsonMap {
  return (provider._props as { subnet?: unknown }).subnet ? omit(entry, 'subnet') : entry;
}
