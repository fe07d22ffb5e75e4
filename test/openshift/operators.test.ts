import { Chart, Duration, Size, Testing } from 'cdk8s';
import { App, Validation, openshift } from '../../src';

const ARGO = 'argocd.argoproj.io/sync-options';
const GUARD = { [ARGO]: 'Prune=false,Delete=false', 'kustomize.toolkit.fluxcd.io/prune': 'disabled' };
const reason = 'asked for by support';

let chart: Chart;
beforeEach(() => {
  chart = new Chart(new App(), 'cluster', { namespace: 'ignored' });
});
const synth = () => Testing.synth(chart)[0];
const findings = () => Validation.checkApp(chart).findings.map(({ rule, path }) => `${rule} ${path}`);

describe.each([
  ['KubeControllerManager', openshift.KubeControllerManager, { useMoreSecureServiceCA: true }],
  ['KubeAPIServer', openshift.KubeApiServer, {}],
  ['KubeScheduler', openshift.KubeScheduler, {}],
  ['Etcd', openshift.Etcd, {}],
])('%s', (kind, Operator, defaults) => {
  test('is the guarded singleton, and claims no field that it need not', () => {
    new Operator(chart, 'Anything');
    expect(synth()).toEqual({ apiVersion: 'operator.openshift.io/v1', kind, metadata: { name: 'cluster', annotations: GUARD }, spec: defaults });
    expect(findings()).toEqual([]);
  });

  test('writes the shared props', () => {
    new Operator(chart, 'Operator', {
      logLevel: openshift.LogLevel.DEBUG,
      operatorLogLevel: openshift.LogLevel.TRACE_ALL,
      managementState: openshift.ManagementState.FORCE,
      forceRedeploymentReason: ' Ticket: 4711\n',
      failedRevisionLimit: openshift.RevisionLimit.of(3),
      succeededRevisionLimit: openshift.RevisionLimit.UNLIMITED,
    });
    expect(synth().spec).toEqual({
      ...defaults,
      logLevel: 'Debug',
      operatorLogLevel: 'TraceAll',
      managementState: 'Force',
      forceRedeploymentReason: ' Ticket: 4711\n',
      failedRevisionLimit: 3,
      succeededRevisionLimit: -1,
    });
  });

  test('can be in a chart only once', () => {
    new Operator(chart, 'One');
    new Operator(chart, 'Two');
    expect(synth).toThrow('both default to the name "cluster"');
  });
});

describe('the prune guard', () => {
  test('can be switched off', () => {
    new openshift.Etcd(chart, 'Etcd', { pruneGuard: false });
    expect(synth().metadata).toEqual({ name: 'cluster' });
  });

  test.each([
    ['ServerSideApply=true', 'ServerSideApply=true,Prune=false,Delete=false'],
    ['Prune=confirm', 'Prune=confirm,Delete=false'],
  ])('joins the sync options %s', (given, written) => {
    new openshift.Etcd(chart, 'Etcd', { metadata: { annotations: { [ARGO]: given } } });
    expect(synth().metadata.annotations).toEqual({ ...GUARD, [ARGO]: written });
  });
});

describe('unsupported overrides', () => {
  test('are written with their reason, and then draw no warning', () => {
    new openshift.KubeControllerManager(chart, 'Kcm', {
      unsupportedConfigOverrides: { reason, config: { servingInfo: { minTLSVersion: 'VersionTLS13' } } },
      extendedArguments: { v: ['4'] },
    });
    const { spec, metadata } = synth();
    expect(spec.unsupportedConfigOverrides).toEqual({ servingInfo: { minTLSVersion: 'VersionTLS13' }, extendedArguments: { v: ['4'] } });
    expect(JSON.parse(metadata.annotations['cdk8s-platform/suppress'])).toEqual({ 'openshift/overrides-set': reason });
    expect(findings()).toEqual([]);
  });

  test('leave no trace when empty, since even {} blocks upgrades', () => {
    new openshift.KubeControllerManager(chart, 'Kcm', { unsupportedConfigOverrides: { reason, config: {} }, extendedArguments: {} });
    expect(synth().metadata.annotations).toEqual(GUARD);
    expect(synth().spec).toEqual({ useMoreSecureServiceCA: true });
  });

  test.each([
    [{ extendedArguments: { v: ['4'] } }, 'accept that with unsupportedConfigOverrides'],
    [{ unsupportedConfigOverrides: { reason: ' ', config: { a: 1 } } }, 'needs a reason'],
    [{ extendedArguments: { v: ['4'] }, unsupportedConfigOverrides: { reason, config: { extendedArguments: {} } } }, 'move all flags to the prop'],
  ])('refuse %j', (props, message) => {
    expect(() => new openshift.KubeControllerManager(chart, 'Kcm', props)).toThrow(message);
  });
});

describe('the service CA', () => {
  const leave = () => new openshift.KubeControllerManager(chart, 'Kcm', { serviceCa: openshift.ServiceCa.LEAVE_UNCHANGED });

  test('can be left alone', () => {
    leave();
    expect(synth().spec).toEqual({});
  });

  test('cannot be left alone once it was applied', () => {
    const applied = new openshift.KubeControllerManager(Testing.chart(), 'Kcm').apiObject.toJson();
    leave();
    Validation.enable(chart, { previous: [applied] });
    expect(synth).toThrow('openshift/service-ca-one-way');
  });
});

test.each([0, -1, 1.5, NaN])('a revision limit of %p is refused', count => {
  expect(() => openshift.RevisionLimit.of(count)).toThrow('use RevisionLimit.UNLIMITED');
});

test('the event lifetime is written in minutes', () => {
  new openshift.KubeApiServer(chart, 'Api', { eventTtl: Duration.hours(2) });
  expect(synth().spec).toEqual({ eventTTLMinutes: 120 });
});

test.each([[Duration.seconds(330), 'type'], [Duration.hours(4), 'bounds']])('an event lifetime that the server refuses is an error', (eventTtl, rule) => {
  new openshift.KubeApiServer(chart, 'Api', { eventTtl });
  expect(findings()).toEqual([`schema/${rule} spec.eventTTLMinutes`]);
});

describe('Etcd', () => {
  const quota = (size: Size) => ({ backendQuota: { size, featureSet: openshift.FeatureSet.TECH_PREVIEW_NO_UPGRADE } });

  test('writes the hardware speed, and the quota of a declared feature set', () => {
    new openshift.Etcd(chart, 'Etcd', { controlPlaneHardwareSpeed: openshift.HardwareSpeed.SLOWER, ...quota(Size.gibibytes(16)) });
    expect(synth().spec).toEqual({ controlPlaneHardwareSpeed: 'Slower', backendQuotaGiB: 16 });
    expect(findings()).toEqual([]);
  });

  test.each([[Size.gibibytes(7), 'from 8 to 32'], [Size.gibibytes(33), 'from 8 to 32'], [Size.mebibytes(9000), 'a whole number of GiB']])(
    'refuses a quota that the cluster would', (size, message) => {
      expect(() => new openshift.Etcd(chart, 'Etcd', quota(size))).toThrow(`cluster/Etcd: backendQuota.size must be ${message}`);
    });
});
