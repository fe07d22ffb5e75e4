import { Construct } from 'constructs';
import { GENERATED_DOMAIN } from './api/discovery/vsphere';
import { blaming, fixedDefault, forCluster } from './joining';
import { MachineAutoscaler } from './machine-autoscaler';
import { MachineHealthCheck, MachineHealthCheckOptions } from './machine-health-check';
import { MachineSet, MachineSetOptions } from './machine-set';
import { requireInfrastructureId, withFacts } from './machine-template';
import { PooledSetProps, defaultName, installerName, subordinateMetadata } from './names';
import { checkSpread } from './pool-spread';
import { Provider } from './provider';
import { ResourceProps } from '../core/resource';
import { suppress } from '../core/suppress';
import { ClusterContext } from '../manifest/cluster';
import { clusterOf } from '../synth/clusters';
import { quote } from '../validation/wording';

/** The range in which each zone of a pool is scaled. */
export interface PoolAutoscaling {
  /** The fewest machines in each zone. Zero lets the pool scale from zero. */
  readonly minPerZone: number;

  /** The most machines in each zone. */
  readonly maxPerZone: number;
}

/** How one zone differs from the rest of its pool. */
export interface ZoneOverride {
  /**
   * The name of the zone's set, and of its autoscaler.
   *
   * @default - the infrastructure id, the pool's name and the zone
   */
  readonly name?: string;

  /**
   * A provider of the pool's platform. Each prop that it states replaces the pool's.
   *
   * @default - the pool's provider as it is
   */
  readonly provider?: Provider;

  /**
   * A fixed number of machines in this zone. It counts towards the pool's `replicas`.
   *
   * @default - the zone's share of the pool
   */
  readonly replicas?: number;

  /**
   * This zone's own range.
   *
   * @default - as the pool
   */
  readonly autoscaling?: PoolAutoscaling;
}

/** The props of a `MachinePool`. Its `metadata` and `overrides` go to every set, but `metadata.name` names the pool in place of its id. */
export interface MachinePoolProps extends ResourceProps, MachineSetOptions {
  /**
   * The cluster's infrastructure id: `oc get infrastructure cluster -o jsonpath='{.status.infrastructureName}'`.
   *
   * @default - that of the cluster's facts; without them it must be given
   */
  readonly infrastructureId?: string;

  /**
   * The zones, each of which gets a set. Their order makes no difference.
   *
   * @default - those of the cluster's own workers, for a typed provider under `Cluster.fromFile`; otherwise one set, in no particular zone
   */
  readonly zones?: string[];

  /**
   * What differs in some zones, by zone.
   *
   * @default - nothing
   */
  readonly zoneOverrides?: { [zone: string]: ZoneOverride };

  /**
   * The number of machines in the whole pool. What does not divide evenly goes to the zones that come first in the alphabet.
   *
   * @default - one in each zone, unless the pool is autoscaled
   */
  readonly replicas?: number;

  /**
   * Gives each set an autoscaler and no `replicas`. The cluster needs a `ClusterAutoscaler` too.
   *
   * Adding this to a live pool resets each set to one machine, as the apply removes `replicas`.
   *
   * @default - the pool has a fixed size
   */
  readonly autoscaling?: PoolAutoscaling;

  /**
   * Whether the pool has a health check, which covers all its zones.
   *
   * @default true
   */
  readonly healthCheck?: boolean;

  /**
   * The settings of that check.
   *
   * @default - it repairs one machine however small the pool, and stops when more than half are down
   */
  readonly healthCheckOptions?: MachineHealthCheckOptions;
}

/** A zone of a pool, or with no name the whole of a pool that has no zones. */
interface Zone extends ZoneOverride {
  readonly zone?: string;
}

/**
 * A pool of machines of one type, spread over zones. It writes a MachineSet for each zone, their autoscalers, and one health check.
 *
 * @example
 * const cluster = Cluster.fromFile(app, 'prod', 'facts/prod.yaml'); // written by `cdk8s-platform discover`
 * const machines = new Chart(cluster, 'machines');
 * // The zones, the image and the network are those of the cluster's own workers.
 * new machineapi.MachinePool(machines, 'Batch', {
 *   provider: machineapi.Provider.aws({ instanceType: 'c6i.4xlarge' }),
 *   autoscaling: { minPerZone: 0, maxPerZone: 6 },
 * });
 * new machineapi.ClusterAutoscaler(machines, 'Autoscaler'); // nothing scales without it
 */
export class MachinePool extends Construct {
  /** The sets, in the alphabetical order of their zones. */
  public readonly machineSets: MachineSet[] = [];

  /** The autoscalers of the sets that have one, in the same order. */
  public readonly autoscalers: MachineAutoscaler[] = [];

  /** The health check, unless it was left out. */
  public readonly healthCheck?: MachineHealthCheck;

  private readonly setsByZone = new Map<string | undefined, MachineSet>();

  constructor(scope: Construct, id: string, props: MachinePoolProps = {}) {
    super(scope, id);
    const cluster = clusterOf(this);
    const described = withFacts(this, props);
    const pool = { ...described, zones: props.zones ?? fixedDefault(this, 'zones', () => workerZonesOf(described.provider, clusterOf(this))) };
    requireInfrastructureId(this, pool);
    const { zones, zoneOverrides, replicas, autoscaling, healthCheck = true, healthCheckOptions, ...shared } = pool;
    const { metadata } = shared;
    const poolName = metadata?.name ?? id;
    const zonesByName = new Map<string, string | undefined>();
    const providers = new Map<string, Provider>();
    if (!healthCheck && healthCheckOptions) throw new Error(`${this.node.path}: "healthCheckOptions" has no use with "healthCheck: false"; remove one`);

    for (const { zone, ...own } of blaming(this, () => sized(zonesOf(pool), pool))) {
      const provider = blaming(this, () => own.provider ? pool.provider._with(own.provider) : pool.provider);
      const name = own.name ?? blaming(this, () => defaultName('MachineSet', poolName, { ...shared, zone, provider }, cluster));
      if (zonesByName.has(name)) {
        throw new Error(`${this.node.path}: the sets of ${zonesByName.get(name)} and ${zone} would both be named ${name}; give one a name in "zoneOverrides"`);
      }
      zonesByName.set(name, zone);
      if (zone !== undefined) providers.set(zone, provider);

      const setProps: PooledSetProps = {
        ...shared, metadata: { ...metadata, name: own.name }, defaultName: name, zone, provider, replicas: own.replicas,
      };
      const set = new MachineSet(this, zone ?? 'MachineSet', setProps);
      this.machineSets.push(set);
      this.setsByZone.set(zone, set);
      const range = own.autoscaling;
      if (range) this.autoscalers.push(set.addAutoscaler({ minReplicas: range.minPerZone, maxReplicas: range.maxPerZone }));
    }
    if (zones) forCluster(this, () => pool.provider._checkZones(providers, clusterOf(this)));
    if (!pool.provider._kind?.zone) checkSpread(this, this.setsByZone);

    if (healthCheck) {
      this.healthCheck = new MachineHealthCheck(this, 'HealthCheck', {
        ...healthCheckOptions,
        metadata: subordinateMetadata(this.machineSets[0], blaming(this, () => installerName(poolName, shared, cluster)), healthCheckOptions ?? {}),
        machineSets: this.machineSets,
      });
    }
  }

  /** The set in one zone, to patch or refer to. */
  public machineSetIn(zone: string): MachineSet {
    const set = this.setsByZone.get(zone);
    if (!set) throw new Error(`${this.node.path} has no zone ${quote(zone)}; its zones are: ${[...this.setsByZone.keys()].join(', ') || 'none'}`);
    return set;
  }

  /**
   * Hides one rule's findings on every object of the pool.
   *
   * @param ruleId the id that the finding ends with
   * @param reason why the rule does not apply here
   */
  public suppress(ruleId: string, reason: string): void {
    suppress(this, ruleId, reason);
  }
}

/** A vSphere cluster that was given no failure domain has one all the same, which is no zone to name a set after. */
function workerZonesOf(provider: Provider, cluster: ClusterContext): string[] | undefined {
  const zones = provider._factsOf(cluster)?.workers?.zones ?? [];
  return zones.some(zone => zone !== GENERATED_DOMAIN) ? [...zones] : undefined;
}

/** Sorted, so that reordering the zones moves no machine. */
function zonesOf({ zones, zoneOverrides = {} }: MachinePoolProps): Zone[] {
  if (zones && (!Array.isArray(zones) || zones.length === 0 || zones.some(zone => typeof zone !== 'string' || zone === ''))) {
    throw new Error('"zones" must be a list of one or more names; leave it out for a pool without zones');
  }
  const sorted = [...zones ?? []].sort();
  const repeated = sorted.find((zone, index) => zone === sorted[index - 1]);
  if (repeated !== undefined) throw new Error(`"zones" lists ${quote(repeated)} twice; a pool has one set in each zone`);

  const overrides = new Map(Object.entries(zoneOverrides));
  const stray = [...overrides.keys()].find(zone => !sorted.includes(zone));
  if (stray !== undefined) throw new Error(`"zoneOverrides" has ${quote(stray)}, which is not one of the pool's zones: ${sorted.join(', ') || 'none'}`);
  return zones ? sorted.map(zone => ({ ...overrides.get(zone), zone })) : [{}];
}

/** Gives each zone either `replicas` or `autoscaling`. */
function sized(zones: Zone[], pool: MachinePoolProps): Zone[] {
  for (const { replicas, autoscaling } of [pool, ...zones]) {
    if (replicas !== undefined && autoscaling) throw new Error('"replicas" would undo the work of "autoscaling" at every apply; keep one');
    if (replicas !== undefined && !(Number.isInteger(replicas) && replicas >= 0)) throw new Error('"replicas" must be a whole number, 0 or more');
  }

  const open = zones.filter(zone => zone.replicas === undefined && !zone.autoscaling);
  const fixed = zones.reduce((sum, zone) => sum + (zone.replicas ?? 0), 0);
  const left = pool.replicas === undefined ? open.length : pool.replicas - fixed;
  if (left < 0 || (left > 0 && open.length === 0)) {
    throw new Error(`the pool has ${pool.replicas} replicas, but "zoneOverrides" places ${fixed}; make them agree, or leave the pool's out`);
  }

  return zones.map(zone => {
    const rank = open.indexOf(zone);
    if (rank < 0) return zone;
    return pool.autoscaling ? { ...zone, autoscaling: pool.autoscaling } : { ...zone, replicas: Math.ceil((left - rank) / open.length) || 0 };
  });
}
