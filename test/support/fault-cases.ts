// Runs cases that state a command, its flags and its result. They go through the library, so no process is started.
//
//   - id: gcp-spot-4.18
//     why: The webhook of 4.18 drops the field.
//     command: validate
//     flags: [--openshift, '4.18']
//     objects: [...]               # and `previous`, the manifests applied before
//     expect: warn
//     rule: family/name            # for warn and reject; the finding is at `path` or below it
//
// | command   | expect                                                                                 |
// | validate  | accept, warn or reject                                                                 |
// | plan      | destructive or effect, with the id in `effect`; harmless, which may name an effect too |
// | health    | a status or not-degraded, for every object that has a check                            |
// | placement | passes or fails                                                                        |
import { parseArgs } from 'node:util';
import { loadCases } from './cases';
import { Health, HealthStatus, Plan, Validation, gardener } from '../../src';

export interface FaultCase {
  readonly command?: string;
  readonly flags?: string[];
  readonly objects: any[];
  readonly previous?: any[];
  readonly expect: string;
  readonly path?: string;
  readonly rule?: string;
  readonly effect?: string;
}

/** Each flag becomes the library option of the same name. Any other flag is an error. */
const FLAGS = {
  openshift: { type: 'string' },
  gardener: { type: 'string' },
  platform: { type: 'string' },
  complete: { type: 'boolean' },
  prune: { type: 'boolean' },
  strict: { type: 'boolean' },
} as const;

const COMMANDS: Record<string, (faultCase: FaultCase, options: any) => void> = {
  validate({ objects, expect: verdict, path, rule }, options) {
    expect(['accept', 'warn', 'reject']).toContain(verdict);
    const { findings } = Validation.checkManifests(objects, options);
    if (verdict === 'accept') return expect(findings).toEqual([]);
    if (!rule) throw new Error('a case that expects a finding names its `rule`');

    const placeOf = (found: string) => path === undefined || [`${path}.`, `${path}[`].some(start => found.startsWith(start)) ? path : found;
    expect(findings.map(finding => ({ rule: finding.rule, severity: finding.severity, path: placeOf(finding.path) })))
      .toContainEqual({ rule, severity: verdict === 'reject' ? 'error' : 'warning', path });
    if (verdict === 'warn') expect(findings.filter(finding => finding.severity === 'error')).toEqual([]);
  },

  plan({ objects, expect: verdict, effect }, options) {
    expect(['destructive', 'harmless', 'effect']).toContain(verdict);
    if (verdict !== 'harmless' && !effect) throw new Error('a case that expects an effect names it in `effect`');
    const effects = Plan.forManifests(objects, options).changes.flatMap(change => change.effects);
    const destructive = effects.filter(found => found.destructive);

    if (verdict === 'harmless') expect(destructive).toEqual([]);
    if (effect) expect((verdict === 'destructive' ? destructive : effects).map(({ id }) => id)).toContain(effect);
  },

  health({ objects, expect: verdict }) {
    const results = objects.filter(object => Health.hasCheck(object)).map(object => Health.of(object));
    expect(results).not.toEqual([]);
    expect(results.filter(({ health }) => verdict === 'not-degraded' ? health === HealthStatus.DEGRADED : health !== verdict)).toEqual([]);
  },

  placement({ objects, expect: verdict }, options) {
    const report = gardener.Placement.forManifests(objects, options);
    const problems = [...report.seeds.flatMap(({ blocked }) => blocked ?? []), ...report.problems.map(({ message }) => message)];
    expect({ verdict: problems.length > 0 ? 'fails' : 'passes', problems }).toEqual({ verdict, problems });
  },
};

/** Throws unless a case has the result that it expects. Its command is `validate` unless it says otherwise. */
export function checkFaultCase(faultCase: FaultCase): void {
  const { command = 'validate', flags = [], previous } = faultCase;
  expect(Object.keys(COMMANDS)).toContain(command);
  COMMANDS[command](faultCase, { ...parseArgs({ args: flags, options: FLAGS }).values, previous });
}

/** A test for each case of a file under `test/cases`, such as `gardener/faults.yaml`. */
export function describeFaultCases(file: string): void {
  describe(file, () => {
    test.each(loadCases(file))('$id: $why', faultCase => checkFaultCase(faultCase));
  });
}
