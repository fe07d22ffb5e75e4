import { findingsOf } from '../../support/findings';
import { KCM, KINDS, exported, operator } from '../manifests';

const SIBLINGS = KINDS.slice(1);
const overrides = (value: any) => ({ unsupportedConfigOverrides: value });
const OVERRIDES_SET = 'warning openshift/overrides-set spec.unsupportedConfigOverrides';

describe('the schema', () => {
  test.each(KINDS)('%s needs a spec, and nothing in it', kind => {
    expect(findingsOf([operator(kind)])).toEqual([]);
    expect(findingsOf([{ ...operator(kind), spec: undefined }])).toEqual(['error schema/required spec']);
  });

  test.each([
    [KCM, 'managementState', 'Force', 'Unmanaged', 'pattern'],
    ['KubeAPIServer', 'managementState', 'Managed', '', 'pattern'],
    ['KubeScheduler', 'managementState', 'Managed', 'Removed', 'pattern'],
    ['Etcd', 'managementState', 'Force', 'managed', 'pattern'],
    [KCM, 'logLevel', '', 'debug', 'enum'],
    ['Etcd', 'operatorLogLevel', 'TraceAll', 'Verbose', 'enum'],
    ['KubeAPIServer', 'eventTTLMinutes', 5, 0, 'bounds'],
    ['KubeAPIServer', 'eventTTLMinutes', 180, 181, 'bounds'],
    ['Etcd', 'controlPlaneHardwareSpeed', 'Slower', 'Faster', 'enum'],
  ])('%s takes %s %p and refuses %p', (kind, field, good, bad, rule) => {
    expect(findingsOf([operator(kind, { [field]: good })])).toEqual([]);
    expect(findingsOf([operator(kind, { [field]: bad })])).toEqual([`error schema/${rule} spec.${field}`]);
  });

  test.each([['Etcd', 'backendQuotaGiB', 16], ['KubeScheduler', 'useMoreSecureServiceCA', true], [KCM, 'eventTTLMinutes', 60]])(
    '%s has no %s', (kind, field, value) => {
      expect(findingsOf([operator(kind, { [field]: value })])).toEqual([`error schema/unknown-field spec.${field}`]);
    });

  test('takes a revision limit beyond 32 bits, as the server does', () => {
    expect(findingsOf([operator(KCM, { failedRevisionLimit: 3_000_000_000 })])).toEqual([]);
  });
});

describe('names', () => {
  test('another name is refused on a new KubeControllerManager, but not in an update', () => {
    const tuning = (spec: any) => operator(KCM, spec, { name: 'tuning' });
    expect(findingsOf([tuning({})])).toEqual(['error openshift/kcm-name metadata.name']);
    expect(findingsOf([tuning({ logLevel: 'Debug' })], { previous: [tuning({})] })).toEqual([]);
  });

  test.each(SIBLINGS)('another name on %s is a warning', kind => {
    expect(findingsOf([operator(kind, {}, { name: 'other' })])).toEqual(['warning openshift/singleton-name metadata.name']);
  });

  test('two manifests of one kind are one object, whatever their namespaces', () => {
    expect(findingsOf(KINDS.map(kind => operator(kind)))).toEqual([]);
    expect(findingsOf([operator('Etcd'), operator('Etcd', {}, { namespace: 'etcd' })])).toEqual(['warning manifest/duplicate-object metadata.name']);
  });
});

describe('useMoreSecureServiceCA', () => {
  const [ON, OFF, OMITTED] = [{ useMoreSecureServiceCA: true }, { useMoreSecureServiceCA: false }, {}];
  const REFUSED = ['error openshift/service-ca-one-way spec.useMoreSecureServiceCA'];
  const update = (spec: any, previous: any) => findingsOf([operator(KCM, { logLevel: 'Debug', ...spec })], { previous: [previous] });

  test.each([
    [ON, OFF, REFUSED], [ON, OMITTED, REFUSED], [ON, ON, []], [OFF, ON, []], [OFF, OFF, []], [OMITTED, OMITTED, []], [OMITTED, ON, []],
  ])('after the manifest %j, %j gives %j', (before, after, findings) => {
    expect(update(after, operator(KCM, before))).toEqual(findings);
  });

  test.each([
    [ON, undefined, OFF, REFUSED],
    [ON, ON, OMITTED, REFUSED],
    [ON, undefined, { useMoreSecureServiceCA: null }, REFUSED],
    [ON, undefined, OMITTED, []],
    [ON, { logLevel: 'Trace' }, OMITTED, []],
    [OFF, undefined, OFF, []],
    [OFF, undefined, ON, []],
  ])('over an export with %j that was applied as %j, %j gives %j', (live, applied, after, findings) => {
    expect(update(after, exported(KCM, live, applied))).toEqual(findings);
  });

  test('false is a warning only while the cluster\'s value is unknown', () => {
    expect(findingsOf([operator(KCM, OFF)])).toEqual(['warning openshift/service-ca-false spec.useMoreSecureServiceCA']);
    expect(findingsOf([operator(KCM, OFF)], { previous: [operator(KCM, OFF)] })).toEqual([]);
    expect(findingsOf([operator(KCM, OMITTED)])).toEqual([]);
  });
});

describe('fields that are stored and then do harm', () => {
  test.each(KINDS)('overrides on %s block upgrades, even empty ones', kind => {
    expect(findingsOf([operator(kind, overrides({}))])).toEqual([OVERRIDES_SET]);
    expect(findingsOf([operator(kind, overrides(null))])).toEqual([]);
  });

  test.each([
    [{ v: ['4'], profiling: [] }, undefined], [['--v=4'], ''], [{ v: '4' }, '.v'], [{ v: [4] }, '.v'],
  ])('extendedArguments %j', (extendedArguments, below) => {
    const shape = below === undefined ? [] : [`warning openshift/override-args-shape spec.unsupportedConfigOverrides.extendedArguments${below}`];
    expect(findingsOf([operator(KCM, overrides({ extendedArguments }))])).toEqual([OVERRIDES_SET, ...shape]);
  });

  test.each([{ a: 1 }, {}, null])('observedConfig %j belongs to the operator', observedConfig => {
    expect(findingsOf([operator('Etcd', { observedConfig })])).toEqual(['warning openshift/observed-config-set spec.observedConfig']);
  });

  test.each(['failedRevisionLimit', 'succeededRevisionLimit'])('%s stops at -1', field => {
    expect(findingsOf([operator(KCM, { [field]: -1 })])).toEqual([]);
    expect(findingsOf([operator(KCM, { [field]: -2 })])).toEqual([`warning openshift/revision-limit-negative spec.${field}`]);
  });

  test.each(['Unmanaged', 'Removed'])('an Etcd that is %s rolls nothing out', managementState => {
    expect(findingsOf([operator('Etcd', { managementState })])).toEqual(['warning openshift/etcd-not-managed spec.managementState']);
  });

  test('a KubeAPIServer that is Force rolls nothing out', () => {
    expect(findingsOf([operator('KubeAPIServer', { managementState: 'Force' })])).toEqual(['warning openshift/api-server-forced spec.managementState']);
  });

  test('what others wrote to the live object is not the manifest\'s fault', () => {
    const live = exported('Etcd', { managementState: 'Unmanaged', failedRevisionLimit: -5, ...overrides({ a: 1 }) });
    expect(findingsOf([operator('Etcd', { logLevel: 'Debug' })], { previous: [live] })).toEqual([]);
  });
});
