import { Member, Setting } from './member';
import { consensus, withoutNulls } from './values';
import { ControlPlaneFacts } from '../../../manifest/facts';
import { jsonEqual, mapAt, numberAt, stringAt } from '../../../manifest/json';
import { Manifest } from '../../../manifest/manifest';
import { FAILURE_DOMAINS, REPLICAS } from '../machine-spec';

/** The set as it is, so that a copy of it replaces no machine. */
export function controlPlaneOfSet(set: Manifest, { value }: Member): ControlPlaneFacts {
  const domains = mapAt(set, ...FAILURE_DOMAINS);
  return {
    replicas: numberAt(set, ...REPLICAS),
    state: stringAt(set, 'spec', 'state') || undefined,
    strategy: stringAt(set, 'spec', 'strategy', 'type') || undefined,
    machineNamePrefix: stringAt(set, 'spec', 'machineNamePrefix') || undefined,
    failureDomains: domains?.platform ? withoutNulls(domains) : undefined,
    value,
  };
}

/** A set that matches the machines, for a cluster that has none. Where the machines differ, it matches most of them. */
export function controlPlaneOfMachines(machines: readonly Member[], { kind }: Setting): ControlPlaneFacts | undefined {
  const { platform, failureDomains, discovery: { split } } = kind;
  if (machines.length === 0) return undefined;
  // While one is replaced there is one more, which is not the size of the control plane.
  const replicas = machines.length >= 5 ? 5 : 3;
  const isSpread = machines.every(machine => machine.zone) && new Set(machines.map(machine => machine.zone)).size > 1;
  if (!isSpread || !split) return { replicas, value: consensus(machines.map(machine => machine.value)) };

  const parts = [...machines].sort((a, b) => a.zone! < b.zone! ? -1 : 1).map(({ value, zone }) => split(value, zone!));
  const all = parts.map(part => withoutNulls(part.domain));
  const domains = all.filter((domain, index) => all.findIndex(other => jsonEqual(other, domain)) === index);
  return { replicas, failureDomains: { platform: failureDomains?.platform, [platform]: domains }, value: consensus(parts.map(part => part.rest)) };
}
