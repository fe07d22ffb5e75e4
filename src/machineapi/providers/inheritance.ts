// A provider under a cluster with facts: a stated prop beats a fact, and a fact beats a guess.
import { CommonProviderProps } from './common-props';
import { Site } from './defaults';
import { put } from './fields';
import { defined } from './merging';
import { Platform, readValue, writeValue } from './platform';
import { evaluate } from '../../convert/expression';
import { ClusterContext } from '../../manifest/cluster';
import { ClusterFacts } from '../../manifest/facts';
import { formatPath } from '../../manifest/field-path';
import { Json, JsonMap, at, cloneJson, isMap, jsonEqual, listAt, mapAt, setKey, stringAt } from '../../manifest/json';
import { keyOf } from '../../validation/go-json/decode';
import { anyOf, quote } from '../../validation/wording';
import { omit, withoutBlanks } from '../api/discovery/values';
import { HARDWARE } from '../api/hardware';
import { AWS, NUTANIX, ProviderKind, VSPHERE, zoneOfDomain } from '../api/provider-kinds';
import { decodeValue } from '../api/value/schema';

/** The facts that a provider follows. One for another platform follows none, and neither does one whose defaults are off. */
export function factsFor({ kind }: Platform, props: CommonProviderProps, cluster: ClusterContext): ClusterFacts | undefined {
  return props.useDefaults !== false && cluster.facts?.platform?.toLowerCase() === kind.platform ? cluster.facts : undefined;
}

/** The entry of the control plane's failure domains for a zone. */
export function knownDomain(facts: ClusterFacts | undefined, kind: ProviderKind, zone: string | undefined): JsonMap | undefined {
  return listAt(facts?.controlPlane?.failureDomains, kind.platform).filter(isMap).find(entry => zoneOfDomain(kind, entry) === zone);
}

/** The value of a machine that is like the cluster's own workers, or its own control plane, in all that the props leave open. */
export function inheritedValue(platform: Platform, stated: CommonProviderProps, given: Site, facts: ClusterFacts): JsonMap {
  const site = given.spread ? given : { ...given, zone: given.zone ?? onlyZoneOf(facts, given) };
  const shared = (site.controlPlane ? facts.controlPlane : facts.workers)?.value;
  const known = cloneJson({ ...shared, ...site.spread ? {} : zoneFieldsOf(platform.kind, site, facts) });
  const inherited = propsOf(platform, decoded(platform.kind, known, site), shared !== undefined);
  checkArchitecture(platform, inherited, stated);

  const write = (own: CommonProviderProps, where: Site, useDefaults = true): JsonMap => {
    const base = withoutUnfit(platform, inherited, where);
    return writeValue(platform, { ...base, ...defined(own), ...platform.inherit?.(base, own, where), useDefaults }, where);
  };
  if (!site.controlPlane || !shared) return checkPlaced(platform, write(stated, site), site, facts);

  // Any difference replaces the control plane, so only what the props change is changed. The pass without defaults
  // finds a prop that is stated with its default's value, and the other pass what follows from a prop.
  if (platform.kind.zone && site.zone !== undefined && !site.spread) put(known, platform.kind.zone, site.zone);
  const plain = { ...site, spot: undefined, gpu: undefined };
  const value = [false, true].reduce((result: Json | undefined, on) => rebased(result, write({}, plain, on), write(stated, site, on)), known);
  return checkPlaced(platform, { apiVersion: platform.kind.apiVersion, kind: platform.kind.kind, ...mapAt(value) }, site, facts);
}

/** A machine that names no zone goes to the cluster's only one. */
function onlyZoneOf({ workers, controlPlane, zones = {} }: ClusterFacts, site: Site): string | undefined {
  const own = site.controlPlane ? controlPlane && [] : workers && (workers.zones ?? []);
  const [first, second] = own ?? Object.keys(zones);
  return second === undefined ? first : undefined;
}

function zoneFieldsOf(kind: ProviderKind, { zone, controlPlane }: Site, facts: ClusterFacts): JsonMap | undefined {
  if (zone === undefined) return undefined;
  const fields = mapAt(facts.zones, zone);
  if (!controlPlane) return { ...volumeInNewZone(kind, zone, facts), ...fields };
  // On the other platforms, a zone's fields are those of the workers alone.
  const { subnet, rootVolume } = knownDomain(facts, kind, zone) ?? {};
  return {
    ...[AWS, VSPHERE, NUTANIX].includes(kind) && fields,
    ...subnet ? { subnet: isMap(subnet) ? omit(subnet, 'type') : subnet } : {},
    ...isMap(rootVolume) && { rootVolume: { ...mapAt(facts.controlPlane?.value, 'rootVolume'), ...rootVolume } },
  };
}

/** On OpenStack, the workers' root volumes may each lie in their own zone's storage. A zone without workers must not take another's. */
function volumeInNewZone(kind: ProviderKind, zone: string, facts: ClusterFacts): JsonMap | undefined {
  const shared = mapAt(facts.workers?.value, 'rootVolume');
  if (!shared || facts.workers?.zones?.includes(zone)) return undefined;
  const { availabilityZone, volumeType } = mapAt(knownDomain(facts, kind, zone), 'rootVolume') ?? {};
  const volumes = Object.values(facts.zones ?? {}).map(fields => fields.rootVolume).filter(isMap);
  const varies = (field: string): boolean => volumes.some(volume => volume[field] !== shared[field]);
  return {
    rootVolume: {
      ...shared,
      ...(varies('availabilityZone') || (shared.availabilityZone && availabilityZone)) ? { availabilityZone } : {},
      ...varies('volumeType') && volumeType ? { volumeType } : {},
    },
  };
}

/** The facts as a controller would read them. The control plane keeps the fields that this library does not know, and workers cannot. */
function decoded(kind: ProviderKind, known: JsonMap, site: Site): JsonMap {
  const { value, mismatches: [mismatch], unknownKeys } = decodeValue(kind, known);
  if (mismatch) throw new Error(`in the cluster's facts, the provider field ${formatPath(mismatch.path)} cannot be ${quote(mismatch.found)}; correct the file`);
  for (const { path } of site.controlPlane ? [] : unknownKeys) {
    site.notice('machineapi/unknown-fact', `the cluster's facts have the field ${formatPath(path)}, which is not known of ${kind.title} and is left out`);
  }
  return value;
}

/** @param isWhole whether the value describes a whole machine, so that a field which it lacks is a fact too */
function propsOf(platform: Platform, value: JsonMap, isWhole: boolean): CommonProviderProps {
  const props = evaluate(readValue(platform, withoutBlanks(value), undefined).props, new Map()) as object;
  const isNone = (prop: unknown): boolean => prop === '' || (Array.isArray(prop) && prop.length === 0);
  return Object.fromEntries(Object.entries(props).filter(([, prop]) => isWhole || !isNone(prop)));
}

/** The workers' instance type has no GPU, and their user data is not for Windows. */
function withoutUnfit({ kind }: Platform, props: CommonProviderProps, { gpu, windows }: Site): CommonProviderProps {
  const type = HARDWARE[kind.platform]?.field;
  return { ...props, ...type && gpu && { [type]: undefined }, ...windows && { userDataSecret: undefined } };
}

function checkArchitecture(platform: Platform, inherited: CommonProviderProps, stated: CommonProviderProps): void {
  const hardware = HARDWARE[platform.kind.platform];
  const [known, wanted] = [inherited, stated].map(props => hardware && stringAt(props as JsonMap, hardware.field));
  if (!hardware || !known || !wanted || hardware.arm.test(known) === hardware.arm.test(wanted) || platform.namesImage?.(stated)) return;
  const architecture = hardware.arm.test(wanted) ? 'Arm' : 'x86';
  throw new Error(`${wanted} is an ${architecture} machine, which cannot boot the image of the cluster's ${known}; give the provider an image for ${architecture}`);
}

function checkPlaced({ placedBy }: Platform, value: JsonMap, { zone, spread }: Site, { zones = {} }: ClusterFacts): JsonMap {
  const names = Object.keys(zones);
  if (!placedBy || spread || names.length === 0 || withoutBlanks({ field: value[placedBy] }).field !== undefined) return value;
  if (zone === undefined) throw new Error(`the machine needs a "zone"; use ${anyOf(names)}`);
  throw unknownZone(zone, placedBy, names.filter(name => at(zones[name], placedBy) !== undefined));
}

export function unknownZone(zone: string, field: string, known: readonly string[]): Error {
  const others = known.length > 0 ? `use ${anyOf(known)}, or ` : '';
  return new Error(`the cluster's facts have no ${field} for the zone ${quote(zone)}; ${others}state that zone's own`);
}

/** Makes in `current` the changes that lead from `before` to `after`. */
function rebased(current: Json | undefined, before: Json | undefined, after: Json | undefined): Json | undefined {
  if (jsonEqual(before, after)) return current;
  if (Array.isArray(current) && Array.isArray(before) && Array.isArray(after) && before.length === after.length && current.length === after.length) {
    return current.map((item, index) => rebased(item, before[index], after[index])!);
  }
  if (!isMap(current) || !isMap(before) || !isMap(after)) return after;
  const result = { ...current };
  for (const field of Object.keys({ ...before, ...after })) {
    const key = Object.hasOwn(current, field) ? field : keyOf(current, field) ?? field;
    setKey(result, key, rebased(at(current, key), at(before, field), at(after, field)));
  }
  return result;
}
