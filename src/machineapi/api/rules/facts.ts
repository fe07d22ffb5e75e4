// What an object names and its cluster, by the facts, does not have. Facts can be out of date, so all of these are warnings.
import { pathTo } from './provider-rule';
import { ClusterFacts } from '../../../manifest/facts';
import { FieldPath } from '../../../manifest/field-path';
import { Json, at, isMap, listAt, mapAt, stringAt } from '../../../manifest/json';
import { Severity } from '../../../validation/finding';
import { Report, Rule, Subject } from '../../../validation/rule';
import { anyOf, didYouMean, quote } from '../../../validation/wording';
import { textOf } from '../discovery/values';
import { CLUSTER_LABEL } from '../keys';
import { MACHINE_HEALTH_CHECK } from '../kinds';
import { FAILURE_DOMAINS, MACHINE_KINDS, SELECTOR, layoutOf } from '../machine-spec';
import { AWS, AZURE, NUTANIX, PROVIDER_KINDS } from '../provider-kinds';
import { AWS_CONTROLLER, CONTROL_PLANE_WEBHOOK, MACHINE_WEBHOOK } from '../sources';
import { FROM_CLUSTER } from '../value/defaults';
import { Reading, readingOf } from '../value/reading';
import { fieldOf } from '../value/spelling';

const REDISCOVER = 'or run discover again if the cluster has changed';

const infrastructureId: Rule = {
  id: 'machineapi/cluster-id',
  severity: Severity.WARNING,
  summary: 'The cluster label of a machine, and of a health check\'s selector, holds the infrastructure id in the cluster\'s facts.',
  source: MACHINE_WEBHOOK,
  kinds: [...MACHINE_KINDS, MACHINE_HEALTH_CHECK],
  check({ object, cluster }, report) {
    const id = cluster.facts?.infrastructureId;
    if (id === undefined) return;
    const path = [...object.kind === MACHINE_HEALTH_CHECK.kind ? [...SELECTOR, 'matchLabels'] : layoutOf(object).labels, CLUSTER_LABEL];
    const label = stringAt(object, ...path);
    if (label && label !== id) report(path, `names the cluster ${quote(label)}, but this cluster's infrastructure id is ${quote(id)}`, `use that id, ${REDISCOVER}`);
  },
};

const platform: Rule = {
  id: 'machineapi/cluster-platform',
  severity: Severity.WARNING,
  summary: 'A provider value and a control plane\'s failure domains are for the platform in the cluster\'s facts.',
  source: MACHINE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: withFacts((_facts, report, reading, { object, cluster }) => {
    if (cluster.platform === undefined) return;
    const hint = 'describe the machine for that platform, or check which cluster this object goes to';
    const meant = PROVIDER_KINDS.find(({ kind }) => kind === fieldOf(reading.written, 'kind'));
    // On the four oldest platforms, the rule value-gvk says this of a Machine and a MachineSet.
    if (meant && meant.platform !== cluster.platform && (reading.isControlPlane || !reading.provider?.legacyGroup)) {
      report(pathTo(reading, ['kind']), `is for ${meant.title}, but the cluster's platform is ${cluster.platform}`, hint);
    }
    const domains = stringAt(object, ...FAILURE_DOMAINS, 'platform');
    if (domains && domains.toLowerCase() !== cluster.platform) {
      report([...FAILURE_DOMAINS, 'platform'], `is ${quote(domains)}, but the cluster's platform is ${cluster.platform}`, hint);
    }
  }),
};

const region: Rule = {
  id: 'machineapi/cluster-region',
  severity: Severity.WARNING,
  summary: 'An AWS, Azure or GCP machine runs in the region in the cluster\'s facts, where its network is.',
  source: AWS_CONTROLLER,
  kinds: MACHINE_KINDS,
  check: withFacts((facts, report, reading) => {
    const path = reading.provider?.region;
    const stated = path && textOf(reading.written, ...path);
    // Azure also takes a region's display name, such as West Europe.
    const plain = (name: string): string => name.replaceAll(' ', '').toLowerCase();
    if (stated && stated !== FROM_CLUSTER && facts.region && plain(stated) !== plain(facts.region)) {
      report(pathTo(reading, path), `is ${quote(stated)}, but the cluster is in ${facts.region}`, 'use the cluster\'s region');
    }
  }),
};

const zone: Rule = {
  id: 'machineapi/cluster-zone',
  severity: Severity.WARNING,
  summary: 'A machine\'s zone lies in the cluster\'s region, and on AWS has the subnet that the machine names, as far as the cluster\'s facts tell.',
  source: AWS_CONTROLLER,
  kinds: MACHINE_KINDS,
  check: withFacts((facts, report, reading, { object }) => {
    const { provider, written } = reading;
    const path = provider?.region && provider.zone;
    if (!path) return;
    const list = [...FAILURE_DOMAINS, provider.platform];
    const domains = listAt(object, ...list).map((fields, index) => ({ fields, at: [...list, index, ...path] }));
    for (const place of domains.length > 0 ? domains : [{ fields: written, at: pathTo(reading, path) }]) {
      const name = textOf(place.fields, ...path);
      const subnet = fieldOf(place.fields, 'subnet') ?? fieldOf(written, 'subnet');
      const problem = name && (strangeZone(name, provider.platform, facts) ?? (provider === AWS ? strangeSubnet(name, subnet, facts) : undefined));
      if (problem) report(place.at, problem, zoneHint(facts, provider === AWS));
    }
  }),
};

const failureDomain: Rule = {
  id: 'machineapi/cluster-failure-domain',
  severity: Severity.WARNING,
  summary: 'A vSphere or Nutanix failure domain is one of those in the cluster\'s facts.',
  source: CONTROL_PLANE_WEBHOOK,
  kinds: MACHINE_KINDS,
  check: withFacts(({ failureDomains: known }, report, reading, { object }) => {
    if (!known || !reading.provider) return;
    const list = [...FAILURE_DOMAINS, reading.provider.platform];
    const paths: FieldPath[] = listAt(object, ...list).map((_, index) => [...list, index, 'name']);
    if (reading.provider === NUTANIX) paths.push(pathTo(reading, ['failureDomain', 'name']));
    for (const path of paths) {
      const name = stringAt(object, ...path);
      if (!name || known.includes(name)) continue;
      const otherwise = `${known.length > 0 ? `use ${anyOf(known)}` : 'the cluster has none, so remove it'}, ${REDISCOVER}`;
      report(path, `the cluster's Infrastructure object has no failure domain ${quote(name)}`, didYouMean(name, known, otherwise));
    }
  }),
};

export const FACT_RULES = [infrastructureId, platform, region, zone, failureDomain];

function withFacts(check: (facts: ClusterFacts, report: Report, reading: Reading, subject: Subject) => void): Rule['check'] {
  return (subject, report, inventory) => {
    if (subject.cluster.facts) check(subject.cluster.facts, report, readingOf(subject, inventory), subject);
  };
}

/** A zone without machines may still exist, so only a name that the region cannot have is a fault. */
function strangeZone(name: string, cloud: string, { region: home, zones = {} }: ClusterFacts): string | undefined {
  if (Object.hasOwn(zones, name)) return undefined;
  const suffix = home && name.startsWith(home) ? name.slice(home.length) : undefined;
  const isPossible = cloud === AZURE.platform
    ? /^[1-4]$/.test(name)
    : !home || (cloud === AWS.platform ? /^(?:[a-z]|-.+)$/ : /^-(?:[a-f]|..+)$/).test(suffix ?? '');
  return isPossible ? undefined : `${quote(name)} is no zone of the cluster's region${home ? ` ${home}` : ''}`;
}

/** A subnet lies in one zone, and the installer makes subnets only in the zones in which it puts machines. */
function strangeSubnet(name: string, subnet: Json | undefined, facts: ClusterFacts): string | undefined {
  const { infrastructureId: id, zones = {}, workers, controlPlane } = facts;
  const keys = subnetKeys(subnet);
  const homes = Object.keys(zones).filter(other => subnetKeys(mapAt(zones[other], 'subnet')).some(key => keys.includes(key)));
  // One filter may list a subnet for each zone.
  if (keys.length === 1 && homes.length > 0 && !homes.includes(name)) return `is ${quote(name)}, but the subnet ${quote(keys[0])} lies in ${homes[0]}`;

  const installers = ['private', 'public', 'subnet-private', 'subnet-public'].map(infix => `${id}-${infix}-${name}`);
  const isUnused = workers && controlPlane && !Object.hasOwn(zones, name);
  return isUnused && keys.length > 0 && keys.every(key => installers.includes(key))
    ? `the cluster has no machines in ${quote(name)}, so the installer made no subnet ${quote(keys[0])}`
    : undefined;
}

/** The id of a subnet, or the exact names by which it is found. */
function subnetKeys(subnet: Json | undefined): string[] {
  const byName = listAt(subnet, 'filters').find(filter => isMap(filter) && filter.name === 'tag:Name');
  const keys = at(subnet, 'id') ? [at(subnet, 'id')] : listAt(byName, 'values');
  return keys.filter((key): key is string => typeof key === 'string' && !/[*?]/.test(key));
}

function zoneHint({ zones = {} }: ClusterFacts, hasSubnets: boolean): string {
  const known = Object.keys(zones);
  return `${known.length > 0 ? `use ${anyOf(known)}` : 'use a zone of that region'}${hasSubnets ? ', each with a subnet that lies in it' : ''}, ${REDISCOVER}`;
}
