// Where the machines of one cluster run, as far as the manifests tell. With the cluster's facts, the rules of facts.ts know better.
import { pathTo } from './provider-rule';
import { FieldPath } from '../../../manifest/field-path';
import { at, listAt, stringAt } from '../../../manifest/json';
import { groupBy } from '../../../manifest/maps';
import { Severity } from '../../../validation/finding';
import { Index, Inventory } from '../../../validation/inventory';
import { Rule, Subject } from '../../../validation/rule';
import { quote } from '../../../validation/wording';
import { CLUSTER_LABEL } from '../keys';
import { MACHINE_SET } from '../kinds';
import { FAILURE_DOMAINS, MACHINE_KINDS, layoutOf } from '../machine-spec';
import { AWS, AZURE, GCP } from '../provider-kinds';
import { AWS_CONTROLLER, MACHINE_WEBHOOK } from '../sources';
import { FROM_CLUSTER } from '../value/defaults';
import { Reading, readingOf } from '../value/reading';

/** The sets whose names differ only in the last character, as those of one pool's zones do. */
const BY_STEM: Index = { kinds: [MACHINE_SET], keys: ({ identity }) => [identity.name.slice(0, -1)] };

const oneCluster: Rule = {
  id: 'machineapi/one-cluster',
  severity: Severity.WARNING,
  summary: 'The machines of one cluster have one infrastructure id in their cluster label, and it is not empty.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check(subject, report, inventory) {
    const path = [...layoutOf(subject.object).labels, CLUSTER_LABEL];
    const id = infrastructureIdOf(subject);
    if (id === '') report(path, 'is empty, so the controller makes no VM', 'set it to the infrastructure id');
    const usual = id && !subject.cluster.facts ? inventory.once(usualIds).get(subject.document.scope) : undefined;
    if (usual && usual.value !== id) {
      report(
        path,
        `is ${quote(id)}, but ${describe(usual.holder)} of the same cluster has ${quote(usual.value)}`,
        'use the cluster\'s one infrastructure id, or keep each cluster\'s objects apart',
      );
    }
  },
};

const oneRegion: Rule = {
  id: 'machineapi/one-region',
  severity: Severity.WARNING,
  summary: 'The AWS, Azure or GCP machines of one cluster run in one region, where its network is.',
  source: AWS_CONTROLLER,
  kinds: MACHINE_KINDS,
  check(subject, report, inventory) {
    const reading = readingOf(subject, inventory);
    const region = regionOf(reading);
    const usual = region && !subject.cluster.facts ? inventory.once(usualRegions).get(regionGroupOf(reading)) : undefined;
    if (usual && usual.value !== region) {
      report(
        pathTo(reading, reading.provider!.region!),
        `is ${quote(region)}, but ${describe(usual.holder)} of the same cluster is in ${quote(usual.value)}`,
        'use zones of the cluster\'s one region',
      );
    }
  },
};

const zoneName: Rule = {
  id: 'machineapi/zone-name',
  severity: Severity.WARNING,
  summary: 'The zone of a machine, and of each failure domain, has a name that a zone of its region can have.',
  source: AWS_CONTROLLER,
  kinds: MACHINE_KINDS,
  check(subject, report, inventory) {
    const reading = readingOf(subject, inventory);
    const { provider, judged } = reading;
    const field = provider?.region && provider.zone;
    if (!field || !judged || subject.cluster.facts) return;
    const region = regionOf(reading) ?? '';
    const check = (zone: string | undefined, path: () => FieldPath): void => {
      if (!zone || (provider === AZURE ? /^\d$/.test(zone) : zone.startsWith(region) && zone !== region)) return;
      const example = provider === AZURE ? '1' : `${region}${provider === GCP ? '-b' : 'a'}`;
      report(path(), `${quote(zone)} is no zone of ${region || 'a region'}, so no VM starts there`, `use a zone such as "${example}"`);
    };

    const list = [...FAILURE_DOMAINS, provider.platform];
    const domains = listAt(subject.object, ...list);
    const own = stringAt(judged, ...field);
    // The webhook itself refuses a GCP zone outside the region, but tries only a control plane's first domain.
    const isRefused = provider === GCP && !own?.startsWith(region);
    domains.forEach((domain, index) => {
      if (!(isRefused && index === 0) && !(provider === AWS && at(domain, 'subnet', 'id'))) check(stringAt(domain, ...field), () => [...list, index, ...field]);
    });
    // An AWS subnet that is given by id decides the zone.
    if (domains.length === 0 && !isRefused && !(provider === AWS && at(judged, 'subnet', 'id'))) check(own, () => pathTo(reading, field));
  },
};

const sameZone: Rule = {
  id: 'machineapi/same-zone',
  severity: Severity.WARNING,
  summary: 'Sets that are named after different zones put their machines in different zones.',
  source: AWS_CONTROLLER,
  kinds: [MACHINE_SET],
  check(subject, report, inventory) {
    const reading = readingOf(subject, inventory);
    const own = placeOf(reading);
    if (!own) return;
    const twin = inventory.peers(subject, BY_STEM, subject.identity.name.slice(0, -1)).find(peer => {
      const other = peer.identity.name === subject.identity.name ? undefined : placeOf(readingOf(peer, inventory));
      // Of two sets that each state the zone in their name and share a subnet, the later one is blamed.
      return other?.key === own.key && (own.isAsNamed ? other.isAsNamed && peer.position < subject.position : other.isAsNamed || own.isPlainName);
    });
    if (twin) {
      report(
        pathTo(reading, own.field),
        `the set is named after the zone ${own.named}, but this puts its machines in the same zone as those of ${quote(twin.identity.name)}`,
        'give each set its own zone and subnet; a pool writes a raw provider value as it is, so use zoneOverrides or a typed provider',
      );
    }
  },
};

export const SPREAD_RULES: readonly Rule[] = [oneCluster, oneRegion, zoneName, sameZone];

/** Where a set that is named after a zone really puts its machines. */
interface Place {
  /** The zone in the set's name. */
  readonly named: string;
  readonly isAsNamed: boolean;
  /** The name holds the region too, so its end cannot be a mere count. */
  readonly isPlainName: boolean;
  /** Equal for two sets in one zone. */
  readonly key: string;
  /** The field of the provider value that decides the zone. */
  readonly field: FieldPath;
}

function placeOf(reading: Reading): Place | undefined {
  const { provider, judged, subject: { identity: { name } } } = reading;
  const field = provider?.region && provider.zone;
  if (!field) return undefined;
  const zone = stringAt(judged, ...field);
  const region = regionOf(reading) ?? (provider === AWS ? zone?.slice(0, -1) : undefined);
  const stem = `${region}${provider === GCP ? '-' : ''}`;
  const isPlainName = region !== undefined && name.slice(0, -1).endsWith(stem);
  if (!isPlainName && !(provider === AZURE && /-[1-3]$/.test(name))) return undefined;

  const named = provider === AZURE ? name.slice(-1) : `${stem}${name.slice(-1)}`;
  const subnet = provider === AWS ? stringAt(judged, 'subnet', 'id') : undefined;
  // Without a zone, the AWS controller takes the first subnet that the filters find.
  const key = subnet || zone || (provider === AWS ? JSON.stringify(at(judged, 'subnet', 'filters')) : undefined);
  const isAsNamed = zone === named;
  return key ? { named, isAsNamed, isPlainName, key, field: subnet && (isAsNamed || !zone) ? ['subnet', 'id'] : field } : undefined;
}

function infrastructureIdOf({ object }: Subject): string | undefined {
  return stringAt(object, ...layoutOf(object).labels, CLUSTER_LABEL);
}

function regionOf({ provider, judged }: Reading): string | undefined {
  const region = provider?.region && stringAt(judged, ...provider.region);
  if (!region || region === FROM_CLUSTER) return undefined;
  // Azure also takes a region's display name, such as West Europe.
  return provider === AZURE ? region.replaceAll(' ', '').toLowerCase() : region;
}

function regionGroupOf({ subject, provider }: Reading): string {
  return `${provider?.platform} ${subject.document.scope}`;
}

/** The value that most objects of a group have, and the first of those objects. */
interface Usual {
  readonly value: string;
  readonly holder: Subject;
}

function usualIds(inventory: Inventory): Map<string, Usual> {
  return usualValues(inventory, subject => subject.document.scope, infrastructureIdOf);
}

function usualRegions(inventory: Inventory): Map<string, Usual> {
  return usualValues(inventory, subject => regionGroupOf(readingOf(subject, inventory)), subject => regionOf(readingOf(subject, inventory)));
}

function usualValues(
  inventory: Inventory, groupOf: (subject: Subject) => string, valueOf: (subject: Subject) => string | undefined,
): Map<string, Usual> {
  const holders = MACHINE_KINDS.flatMap(kind => inventory.ofKind(kind)).filter(valueOf).sort((a, b) => a.position - b.position);
  return new Map([...groupBy(holders, groupOf)].map(([group, members]) => {
    const [[value, [holder]]] = [...groupBy(members, member => valueOf(member)!)].sort(([, a], [, b]) => b.length - a.length);
    return [group, { value, holder }];
  }));
}

function describe({ identity }: Subject): string {
  return `the ${identity.kind} ${quote(identity.name)}`;
}
