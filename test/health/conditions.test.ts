import { conditions, object } from './objects';
import { ConditionDialect, ConditionStatus, Conditions, appcat, gardener, machineapi, openshift, servicebinding } from '../../src';

const { KUBERNETES, GARDENER, OPENSHIFT_OPERATOR, MACHINE_API, CROSSPLANE, APPCAT_COMPONENT } = ConditionDialect;
const TIME = '2026-03-09T08:15:00Z';

describe('reading', () => {
  test('keeps every field of every dialect', () => {
    const entry = {
      type: 'Healthy', status: 'False', reason: 'Why', message: '', lastTransitionTime: TIME, lastUpdateTime: TIME, observedGeneration: 0, severity: 'Info', codes: ['ERR_X'],
    };
    expect(Conditions.of(object('Deployment', { status: { conditions: [entry] } })).entries).toStrictEqual([entry]);
  });

  test('takes a time that a client has parsed', () => {
    const manifest = object('Machine', { status: { conditions: [{ lastTransitionTime: new Date(TIME) }] } });
    expect(Conditions.of(manifest).entries).toEqual([{ lastTransitionTime: TIME }]);
  });

  test('keeps the entries of a component list that lack fields', () => {
    const claim = object('VSHNPostgreSQL', { status: { pgclusterConditions: [{}, { reason: 'Why', status: 7 }, null] } });
    expect(Conditions.ofComponent(claim, 'pgcluster').entries).toStrictEqual([{}, { reason: 'Why' }]);
  });

  test("tells the provider's conditions from the Machine's", () => {
    const machine = object('Machine', { status: { providerStatus: { conditions: conditions('MachineCreated=False:MachineCreationFailed') } } });
    expect(Conditions.of(machine).entries).toEqual([]);
    expect(Conditions.ofProviderStatus(machine).find(machineapi.ConditionType.MACHINE_CREATED))
      .toEqual({ type: 'MachineCreated', status: ConditionStatus.FALSE, reason: machineapi.ConditionReason.MACHINE_CREATION_FAILED });
  });

  test('takes an Unknown or absent condition for neither true nor false', () => {
    const list = Conditions.of(object('Machine', { status: { conditions: conditions('A=True', 'B=False', 'C=Unknown') } }));
    expect(['A', 'B', 'C', 'a'].map(type => [list.isTrue(type), list.isFalse(type)])).toEqual([[true, false], [false, true], [false, false], [false, false]]);
    expect(list.find('a')).toBeUndefined();
  });
});

describe('checking', () => {
  const faultsOf = (dialect: ConditionDialect, changes: object) => {
    const sound = { type: 'Ready', status: 'False', reason: 'Why', message: '', lastTransitionTime: TIME, ...dialect === GARDENER && { lastUpdateTime: TIME } };
    return Conditions.check({ ...sound, ...changes }, dialect).map(({ field }) => field);
  };

  test.each([
    [KUBERNETES, 'type status reason message lastTransitionTime'],
    [GARDENER, 'type status reason message lastTransitionTime lastUpdateTime'],
    [OPENSHIFT_OPERATOR, 'type status lastTransitionTime'],
    [MACHINE_API, 'type status lastTransitionTime'],
    [CROSSPLANE, 'type status reason lastTransitionTime'],
    [APPCAT_COMPONENT, ''],
  ])('%s requires "%s"', (dialect, required) => {
    expect(Conditions.check({ reason: null }, dialect).map(({ field }) => field).join(' ')).toBe(required);
    expect(faultsOf(dialect, {})).toEqual([]);
  });

  test.each<[ConditionDialect, string, unknown, unknown]>([
    [KUBERNETES, 'type', 'example.com/Ready', 'Not ready'],
    [KUBERNETES, 'type', 'a'.repeat(316), 'a'.repeat(317)],
    [KUBERNETES, 'status', 'Unknown', 'Progressing'],
    [KUBERNETES, 'status', 'True', true],
    [KUBERNETES, 'reason', 'A:b,c_', 'A,'],
    [KUBERNETES, 'reason', 'a'.repeat(1024), 'a'.repeat(1025)],
    [KUBERNETES, 'reason', 'A', ''],
    [KUBERNETES, 'message', '😀'.repeat(32768), 'a'.repeat(32769)],
    [KUBERNETES, 'observedGeneration', 0, -1],
    [KUBERNETES, 'observedGeneration', 1, 1.5],
    [KUBERNETES, 'lastTransitionTime', '2028-02-29T08:15:00.5+01:00', '2026-02-29T08:15:00Z'],
    [KUBERNETES, 'lastTransitionTime', new Date(TIME), '2026-03-09 08:15'],
    [KUBERNETES, 'severity', undefined, 'Error'],
    [KUBERNETES, 'constructor', undefined, 'x'],
    [GARDENER, 'status', 'Progressing', 'progressing'],
    [GARDENER, 'type', 'any words', ''],
    [GARDENER, 'codes', Object.values(gardener.ErrorCode).filter(code => typeof code === 'string'), ['INFRA_UNAUTHORIZED']],
    [GARDENER, 'codes', [], 'ERR_INFRA_UNAUTHORIZED'],
    [OPENSHIFT_OPERATOR, 'type', 'CertRotation_Signer_Degraded', 'Degraded_'],
    [OPENSHIFT_OPERATOR, 'reason', 'any words', 7],
    [MACHINE_API, 'severity', machineapi.ConditionSeverity.INFO, 'Fatal'],
    [APPCAT_COMPONENT, 'reason', undefined, 'two words'],
  ])('%s checks %s (%#)', (dialect, field, good, bad) => {
    expect(faultsOf(dialect, { [field]: good })).toEqual([]);
    expect(faultsOf(dialect, { [field]: bad })).toEqual([field]);
  });

  test('allows a severity only with False', () => {
    expect(faultsOf(MACHINE_API, { status: 'True', severity: machineapi.ConditionSeverity.NONE })).toEqual([]);
    expect(Conditions.check({ type: 'Drainable', status: 'True', severity: 'Warning', lastTransitionTime: TIME }, MACHINE_API))
      .toEqual([{ field: 'severity', message: 'is set while the status is "True"', hint: 'set a severity only with the status "False"' }]);
  });

  test('suggests the field that was meant', () => {
    expect(Conditions.check({ mesage: '' }, APPCAT_COMPONENT)).toEqual([{ field: 'mesage', message: 'is no field of this dialect', hint: 'did you mean "message"?' }]);
  });

  test('refuses a list, and an unknown dialect', () => {
    expect(() => Conditions.check([], KUBERNETES)).toThrow('pass one entry at a time');
    expect(() => Conditions.check({}, 'metav1' as any)).toThrow('"metav1" is no condition dialect; use kubernetes, gardener');
  });
});

test.each(Object.entries({ appcat, gardener, machineapi, openshift, servicebinding }))('each constant of %s spells its value', (_name, family) => {
  const constants = [family.ConditionType, family.ConditionReason].flatMap(Object.entries).filter(([, value]) => typeof value === 'string');
  expect(constants.length).toBeGreaterThan(0);
  for (const [name, value] of constants) expect(value.toUpperCase()).toBe(name.replaceAll('_', ''));
});
