// What a change to a MachineHealthCheck does (openshift/machine-api-operator pkg/controller/machinehealthcheck).
import { machines } from './wording';
import { parseGoDuration } from '../../../manifest/go-duration';
import { Json, at, listAt, numberAt, stringAt } from '../../../manifest/json';
import { annotationOf } from '../../../manifest/manifest';
import { SelectorTerm, formatTerm, selectorTerms } from '../../../manifest/selector';
import { Effect } from '../../../validation/effect';
import { Subject } from '../../../validation/rule';
import { PAUSED_ANNOTATION } from '../keys';
import { MACHINE_HEALTH_CHECK } from '../kinds';
import { SELECTOR } from '../machine-spec';
import { SHORTEST_STARTUP_MILLIS, SOUND_CONDITIONS } from '../node-conditions';

/** Pool sizes at which to compare two limits, each of which may be a count or a percentage. */
const POOL_SIZES = [1, 3, 10, 100];

const healthyMachinesDeleted: Effect = {
  id: 'machineapi/healthy-machines-deleted',
  destructive: true,
  summary: 'A MachineHealthCheck that takes sound machines for unhealthy ones deletes them, and then their replacements.',
  kinds: [MACHINE_HEALTH_CHECK],
  actions: ['create', 'update'],
  describe({ before, after, touches }) {
    const outcome = harmToSoundMachines(after);
    return outcome !== harmToSoundMachines(before) || touches(...SELECTOR) ? outcome : undefined;
  },
};

const remediationReleased: Effect = {
  id: 'machineapi/remediation-released',
  destructive: true,
  summary: 'A MachineHealthCheck that is resumed, or whose limit is raised, deletes the unhealthy machines that it was holding back from.',
  kinds: [MACHINE_HEALTH_CHECK],
  actions: ['update'],
  describe({ before, after }) {
    // Only an export has these counts.
    const [total, healthy] = ['expectedMachines', 'currentHealthy'].map(field => numberAt(before?.written, 'status', field) ?? 0);
    const unhealthy = total - healthy;
    return unhealthy > 0 && limitOf(before, total) < unhealthy && limitOf(after, total) >= unhealthy
      ? `the check last counted ${machines(unhealthy)} as unhealthy and held back; now each one that is past its timeout is ${fateUnder(after)}`
      : undefined;
  },
};

const remediationWidened: Effect = {
  id: 'machineapi/remediation-widened',
  destructive: false,
  summary: 'A stricter or wider MachineHealthCheck acts at once on the machines that are unhealthy by its new terms.',
  kinds: [MACHINE_HEALTH_CHECK],
  actions: ['update'],
  describe({ before, after }) {
    if (!before || !after || !remediates(after) || harmToSoundMachines(after)) return undefined;
    const timeouts = timeoutsOf(before);
    const causes = remediates(before) ? [
      POOL_SIZES.some(size => limitOf(after, size) > limitOf(before, size)) && 'has a higher limit',
      !selectsNoMore(before, after) && 'selects other machines',
      [...timeoutsOf(after)].some(([condition, timeout]) => timeout < (timeouts.get(condition) ?? Infinity)) && 'has stricter conditions',
      startupTimeoutOf(after) < startupTimeoutOf(before) && 'gives new machines less time',
      !deletes(before) && deletes(after) && 'no longer hands machines to external remediation',
    ].filter(Boolean) : ['resumes'];
    return causes.length > 0 ? `the check ${causes.join(' and ')}; a machine that is already past a timeout is ${fateUnder(after)} at once` : undefined;
  },
};

const remediationStopped: Effect = {
  id: 'machineapi/remediation-stopped',
  destructive: false,
  summary: 'When a MachineHealthCheck is removed or paused, unhealthy machines stay.',
  kinds: [MACHINE_HEALTH_CHECK],
  actions: ['update', 'delete'],
  describe: ({ before, after }) => !after || (remediates(before) && !remediates(after))
    ? 'unhealthy machines are no longer replaced, unless another health check selects them'
    : undefined,
};

export const HEALTH_CHECK_EFFECTS = [healthyMachinesDeleted, remediationReleased, remediationWidened, remediationStopped];

function harmToSoundMachines(check: Subject | undefined): string | undefined {
  if (!check || !remediates(check)) return undefined;
  const condition = [...SOUND_CONDITIONS].map(pair => pair.join('=')).find(sound => timeoutsOf(check).has(sound));
  // All machines then count as unhealthy together, so the check acts only if its limit covers the whole pool.
  if (condition && limitOf(check, 1) >= 1) {
    const limit = limitOf(check, Number.MAX_SAFE_INTEGER);
    const proviso = limit < Number.MAX_SAFE_INTEGER ? `, if it selects at most ${limit}` : '';
    return `every sound node has ${condition}, so all machines that the check selects are ${fateUnder(check)}${proviso}`;
  }
  return startupTimeoutOf(check) < SHORTEST_STARTUP_MILLIS
    ? `no machine joins within the nodeStartupTimeout, so each new one is ${fateUnder(check)} while it boots`
    : undefined;
}

/** Whether each term of the old selector is kept, or narrowed to fewer values. */
function selectsNoMore(before: Subject, after: Subject): boolean {
  const [old, terms] = [before, after].map(({ object }) => selectorTerms(at(object, ...SELECTOR)));
  const narrows = (term: SelectorTerm, { key, operator, values }: SelectorTerm): boolean =>
    term.key === key && term.operator === 'In' && operator === 'In' && term.values.every(value => values.includes(value));
  return old.every(was => terms.some(term => formatTerm(term) === formatTerm(was) || narrows(term, was)));
}

function remediates(check: Subject | undefined): boolean {
  return POOL_SIZES.some(size => limitOf(check, size) > 0);
}

/** The most machines that may be unhealthy in a pool for the check to act. A paused check, or one with an unreadable limit, never acts. */
function limitOf(check: Subject | undefined, poolSize: number): number {
  if (!check || annotationOf(check.object, PAUSED_ANNOTATION) !== undefined) return 0;
  const limit = numberAt(check.object, 'spec', 'maxUnhealthy') ?? stringAt(check.object, 'spec', 'maxUnhealthy') ?? '100%';
  const [, amount = '0', percent] = /^(\d+)(%?)$/.exec(String(limit)) ?? [];
  return Math.min(percent ? Math.floor(Number(amount) / 100 * poolSize + 1e-9) : Number(amount), poolSize);
}

/** The shortest timeout of each unhealthy condition, by `Type=Status`. */
function timeoutsOf({ object }: Subject): Map<string, number> {
  const entryOf = (condition: Json): [string, number] =>
    [`${stringAt(condition, 'type')}=${stringAt(condition, 'status')}`, parseGoDuration(stringAt(condition, 'timeout') ?? '') ?? 0];
  return new Map(listAt(object, 'spec', 'unhealthyConditions').map(entryOf).sort(([, a], [, b]) => b - a));
}

/** A timeout of zero turns the test off. */
function startupTimeoutOf({ object }: Subject): number {
  return parseGoDuration(stringAt(object, 'spec', 'nodeStartupTimeout') ?? '10m') || Infinity;
}

function deletes(check: Subject | undefined): boolean {
  const strategy = check && annotationOf(check.object, 'machine.openshift.io/remediation-strategy');
  return !at(check?.object, 'spec', 'remediationTemplate') && strategy !== 'external-baremetal';
}

function fateUnder(check: Subject | undefined): string {
  return deletes(check) ? 'deleted' : 'handed to external remediation';
}
