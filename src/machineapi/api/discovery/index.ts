// From the objects of an OpenShift cluster to the facts about its machines.
import { controlPlaneOfMachines, controlPlaneOfSet } from './control-plane';
import { Member, Setting, membersOf } from './member';
import { omit, textOf, withoutBlanks } from './values';
import { TEMPLATE_BY_DOMAIN, vsphereFieldsOf } from './vsphere';
import { Workers, workersOf } from './workers';
import { compareReleases } from '../../../manifest/cluster';
import { ClusterFacts, ControlPlaneFacts } from '../../../manifest/facts';
import { InputError } from '../../../manifest/input-error';
import { Json, JsonMap, at, isMap, listAt, mapAt, stringAt } from '../../../manifest/json';
import { Manifest } from '../../../manifest/manifest';
import { CLUSTER_LABEL, MASTER_ROLE, ROLE_LABEL } from '../keys';
import { layoutOf, providerOf } from '../machine-spec';
import { PROVIDER_KINDS, regionOfValue, zoneOfDomain } from '../provider-kinds';

export interface MachineObjects {
  readonly infrastructure?: Manifest;
  readonly machineSets: readonly Manifest[];
  readonly controlPlaneSet?: Manifest;
  readonly machines: readonly Manifest[];
}

export interface MachineDiscovery {
  readonly facts: ClusterFacts;
  /** Where the facts came from, and what a reviewer should look at. */
  readonly notes: readonly string[];
}

/** Throws an `InputError` if the objects are of several clusters, and none tells which is meant. */
export function discoverMachines(objects: MachineObjects, installedWith: string | undefined): MachineDiscovery {
  const { infrastructure, controlPlaneSet } = objects;
  const all = [...objects.machineSets, ...objects.machines, ...controlPlaneSet ? [controlPlaneSet] : []];
  const infrastructureId = textOf(infrastructure, 'status', 'infrastructureName') ?? onlyIdOf(all);
  const platform = platformOf(infrastructure, all);
  const kind = PROVIDER_KINDS.find(provider => provider.platform === platform);
  if (!platform || !kind) return { facts: { platform, infrastructureId }, notes: [] };

  const notes: string[] = [];
  const foreign = all.filter(object => (idOf(object) ?? infrastructureId) !== infrastructureId);
  if (foreign.length > 0) notes.push(`left out, as their label names another cluster: ${foreign.map(object => stringAt(object, 'metadata', 'name')).join(', ')}`);
  const domains = listAt(infrastructure, 'spec', 'platformSpec', platform, 'failureDomains').filter(isMap).filter(domain => textOf(domain, 'name'));
  const setting: Setting = { kind, infrastructureId, domains };
  const read = (some: readonly Manifest[]): Member[] => membersOf(some.filter(object => isLive(object) && !foreign.includes(object)), setting);

  const sets = read(objects.machineSets);
  const masters = read(objects.machines).filter(machine => machine.labels[ROLE_LABEL] === MASTER_ROLE);
  const [template] = read(controlPlaneSet ? [controlPlaneSet] : []);
  const controlPlane = template ? controlPlaneOfSet(controlPlaneSet!, template) : controlPlaneOfMachines(masters, setting);
  const workers = workersOf(sets, setting, (template ?? masters.at(0))?.isArm);

  if (workers) notes.push(`the workers' facts come from ${workers.sources.join(', ')}`);
  else if (sets.length > 0) notes.push('no MachineSet holds ordinary workers, so a pool takes no image or network from the facts');
  if (controlPlane && !template) notes.push('the control plane\'s facts come from its Machines');
  if (listAt(controlPlane?.value, 'gcpMetadata').length > 0) notes.push('controlPlane.value.gcpMetadata is free text; read it before you commit the file');

  const zones = zonesOf(setting, workers, controlPlane, installedWith);
  for (const { zone } of [...sets, ...template ? [template] : masters]) if (zone && !zones.has(zone)) zones.set(zone, {});
  const region = textOf(infrastructure, 'status', 'platformStatus', platform, 'region') ?? regionOfValue(kind, (workers?.facts ?? controlPlane)?.value);
  const listsDomains = infrastructure && (platform === 'vsphere' || platform === 'nutanix');
  return {
    notes,
    facts: {
      platform,
      infrastructureId,
      region,
      failureDomains: listsDomains ? domains.map(domain => textOf(domain, 'name')!).sort() : undefined,
      zones: zones.size > 0 ? Object.fromEntries(zones) : undefined,
      workers: workers?.facts,
      controlPlane,
    },
  };
}

/** The fields of each zone: those of its workers, or else what the Infrastructure object or the control plane tells. */
function zonesOf(setting: Setting, workers?: Workers, controlPlane?: ControlPlaneFacts, installedWith?: string): Map<string, JsonMap> {
  const { kind, kind: { platform }, domains, infrastructureId = '' } = setting;
  const zones = new Map<string, JsonMap>();
  for (const domain of listAt(controlPlane?.failureDomains, platform).filter(isMap)) {
    const zone = zoneOfDomain(kind, domain);
    // Only on AWS do the workers share their subnets with the control plane.
    if (zone) zones.set(zone, platform === 'aws' ? withoutBlanks({ subnet: omit(domain.subnet, 'type') }) : {});
  }

  const [[workerZone, workerFields] = [undefined, workers?.facts.value]] = workers?.zones ?? [];
  const byDomain = workerZone === undefined
    ? compareReleases(installedWith ?? TEMPLATE_BY_DOMAIN, TEMPLATE_BY_DOMAIN) >= 0
    : textOf(workerFields, 'template')?.endsWith(`-rhcos-${workerZone}`) === true;
  for (const domain of domains) {
    const fields = platform === 'vsphere' ? vsphereFieldsOf(domain, infrastructureId, workerFields, byDomain) : nutanixFieldsOf(domain);
    zones.set(textOf(domain, 'name')!, withoutBlanks(fields));
  }
  return new Map([...zones, ...workers?.zones ?? []]);
}

/** The Infrastructure object writes an identifier's type as `UUID`, and a provider value as `uuid`. */
function nutanixFieldsOf(domain: JsonMap): JsonMap {
  const identifier = (stated: Json | undefined): JsonMap => ({ ...omit(stated), type: textOf(stated, 'type')?.toLowerCase() });
  return { cluster: identifier(domain.cluster), subnets: listAt(domain, 'subnets').map(identifier) };
}

function platformOf(infrastructure: Manifest | undefined, machines: readonly Manifest[]): string | undefined {
  const stated = textOf(infrastructure, 'status', 'platformStatus', 'type') ?? textOf(infrastructure, 'status', 'platform');
  const told = machines.map(object => providerOf(object, mapAt(object, ...layoutOf(object).value), undefined));
  return stated?.toLowerCase() ?? told.find(Boolean)?.platform;
}

function isLive(object: Manifest): boolean {
  return !at(object, 'metadata', 'deletionTimestamp');
}

function idOf(object: Manifest): string | undefined {
  return stringAt(object, ...layoutOf(object).labels, CLUSTER_LABEL) || undefined;
}

function onlyIdOf(objects: readonly Manifest[]): string | undefined {
  const ids = [...new Set(objects.flatMap(object => idOf(object) ?? []))].sort();
  if (ids.length > 1) throw new InputError(`the machines belong to several clusters (${ids.join(', ')}); give the exports of one, or add its Infrastructure object`);
  return ids.at(0);
}
