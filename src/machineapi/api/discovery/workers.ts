// Which MachineSets are the cluster's own workers, and what they have in common.
import { Member, Setting } from './member';
import { consensus, pick, textOf, withoutBlanks } from './values';
import { WorkerFacts } from '../../../manifest/facts';
import { JsonMap, jsonEqual } from '../../../manifest/json';
import { ACCELERATOR_LABEL, NODE_ROLE_PREFIX, OS_LABEL, ROLE_LABEL, WINDOWS_OS, WINDOWS_USER_DATA, WORKER_ROLE } from '../keys';
import { regionOfValue } from '../provider-kinds';

/** An AWS Local or Wavelength Zone goes on after its region, as `us-east-1-nyc-1a` does. */
const EDGE_ZONE = /^[a-z-]+\d+-[a-z]+\d*-/;

export interface Workers {
  readonly facts: WorkerFacts;
  /** The fields of each zone that has workers. */
  readonly zones: Map<string, JsonMap>;
  /** The names of the sets that the shared fields come from. */
  readonly sources: readonly string[];
}

/**
 * The number of replicas plays no part, because it changes from day to day.
 *
 * @param sets oldest first
 * @param isArm the architecture of the control plane, if that is known
 */
export function workersOf(sets: readonly Member[], setting: Setting, isArm: boolean | undefined): Workers | undefined {
  const { shared, varying = [], zonal = [], general = (value: JsonMap): JsonMap => value, isSpot } = setting.kind.discovery;
  const installers = (set: Member): boolean => hasInstallerName(set, setting);

  const ordinary = preferring(sets.filter(isOrdinary), set => !isSpot?.(set.value), set => !set.isTainted);
  const [model] = preferring(ordinary, installers, set => set.isArm === isArm);
  if (!model) return undefined;
  const workers = ordinary.filter(set => set.isArm === model.isArm);

  // The installer's sets outrank those that were added later, so that applying a pool does not change the facts that it was made from.
  const fieldsOf = (some: readonly Member[], fields: readonly string[]): JsonMap =>
    consensus(preferring(some, installers).map(set => withoutBlanks(pick(general(set.value), fields))));
  const sources = preferring(workers, installers);
  const names = sources.some(set => set.zone) ? [...new Set(workers.flatMap(set => set.zone ?? []))].sort() : undefined;
  const value = fieldsOf(workers, [...shared, ...varying, ...names ? [] : zonal]);

  const zones = new Map(names?.map(zone => {
    const fields = Object.entries(fieldsOf(workers.filter(set => set.zone === zone), [...varying, ...zonal]));
    return [zone, Object.fromEntries(fields.filter(([field, found]) => !jsonEqual(found, value[field])))];
  }));
  return { facts: { zones: names, value }, zones, sources: sources.map(set => set.name).sort() };
}

/** False for the sets of other roles, and for those with GPUs, with Windows or at the edge. */
function isOrdinary({ labels, nodeLabels, value, isAccelerated }: Member): boolean {
  const nodeRoles = Object.keys(nodeLabels).filter(key => key.startsWith(NODE_ROLE_PREFIX)).map(key => key.slice(NODE_ROLE_PREFIX.length));
  const isWindows = labels[OS_LABEL] === WINDOWS_OS || textOf(value, 'userDataSecret', 'name') === WINDOWS_USER_DATA;
  const isEdge = EDGE_ZONE.test(textOf(value, 'placement', 'availabilityZone') ?? '');
  return [labels[ROLE_LABEL] ?? WORKER_ROLE, ...nodeRoles].every(role => role === WORKER_ROLE)
    && !isWindows && !isEdge && !isAccelerated && !(ACCELERATOR_LABEL in nodeLabels);
}

/** `ID-worker`, perhaps followed by an index or by the zone as the platform's installer writes it. Early GCP installers wrote `ID-w`. */
function hasInstallerName({ name, zone = '', value }: Member, { infrastructureId, kind }: Setting): boolean {
  const match = name.startsWith(`${infrastructureId}-`) && /^w(?:orker)?(?:-(.+))?$/.exec(name.slice(`${infrastructureId}-`.length));
  if (!match) return false;
  const [, suffix = ''] = match;
  return /^\d*$/.test(suffix) || `-${zone}`.endsWith(`-${suffix}`) || suffix === `${regionOfValue(kind, value)}${zone}`;
}

/** Narrows a list by each test in turn, unless no item passes that test. */
function preferring<T>(items: readonly T[], ...tests: ((item: T) => boolean)[]): readonly T[] {
  return tests.reduce((left, test) => left.some(test) ? left.filter(test) : left, items);
}
