import { FailureDomain } from './failure-domain';
import { Provider } from './provider';
import { put } from './providers/fields';
import { JsonMap, mergePatch } from '../manifest/json';

export type Placement = FailureDomain['_placement'];

/** Where the control plane's machines go, from whichever of the two props says so. */
export function placementsOf(provider: Provider, zones: string[] | undefined, domains: FailureDomain[] | undefined): Placement[] {
  if (zones && domains) throw new Error('"zones" is short for "failureDomains"; keep one');
  const kind = provider._kind;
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

export function failureDomainsOf(placements: Placement[], provider: Provider, infrastructureId: string): { platform: string } | undefined {
  if (placements.length === 0) return undefined;
  const lists: Record<string, JsonMap[]> = {};
  for (const { kind, zone, entry } of placements) {
    const usual = zone === undefined ? undefined : provider._defaultDomain(zone, infrastructureId)?._placement.entry;
    (lists[kind.platform] ??= []).push({ ...usual, ...mergePatch(undefined, entry) });
  }
  return { platform: placements[0].kind.failureDomains!.platform, ...lists };
}
