import { ApiObject, Testing } from 'cdk8s';
import { Validation } from '../../src';
import { inFolder } from '../support/cli';
import { findingsOf } from '../support/findings';
import { configMap, redis, scheduler } from '../support/objects';

describe('manifest/duplicate-object', () => {
  test('warns on the later of two objects with one identity, of any kind', () => {
    expect(findingsOf([configMap('a'), configMap('a')])).toEqual(['warning manifest/duplicate-object metadata.name']);
  });

  test('ignores the namespace of a cluster-scoped kind', () => {
    expect(findingsOf([scheduler(), scheduler({}, { namespace: 'a' })])).toContain('warning manifest/duplicate-object metadata.name');
  });

  test('accepts one name in two namespaces or kinds, and objects without a name', () => {
    const nameless = { ...configMap('a'), metadata: { generateName: 'a-' } };
    expect(findingsOf([configMap('a'), configMap('a', {}, { namespace: 'b' }), { ...configMap('a'), kind: 'Secret' }, nameless, nameless])).toEqual([]);
  });
});

describe('manifest/misspelt-kind', () => {
  test.each([
    ['kind', { kind: 'KubeSchedular' }, 'KubeScheduler'],
    ['kind', { kind: 'kubescheduler' }, 'KubeScheduler'],
    ['apiVersion', { apiVersion: 'Operator.OpenShift.io/v1' }, 'operator.openshift.io/v1'],
    ['apiVersion', { apiVersion: 'operators.openshift.io/v1' }, 'operator.openshift.io/v1'],
    ['apiVersion', { apiVersion: 'operator.openshift.io' }, 'operator.openshift.io/v1'],
    ['apiVersion', { apiVersion: 'machine.openshift.io/v1beta1', kind: 'MachineAutoscaler' }, 'autoscaling.openshift.io/v1beta1'],
  ])('warns on the %s in %j, and still counts the object as skipped', (path, type, meant) => {
    expect(Validation.checkManifests([{ ...scheduler(), ...type }])).toMatchObject({
      findings: [{ rule: 'manifest/misspelt-kind', severity: 'warning', path, hint: `did you mean "${meant}"?` }],
      summary: { checked: 0, skipped: 1 },
    });
  });

  test.each([
    ['operator.openshift.io/v1', 'IngressController'],
    ['operator.openshift.io/v1', 'KubeDescheduler'],
    ['machineconfiguration.openshift.io/v1', 'MachineConfigNode'],
    ['machineconfiguration.openshift.io/v1', 'MachineOSConfig'],
    ['core.gardener.cloud/v1beta1', 'Shoot'],
    ['vshn.appcat.vshn.io/v1', 'XVSHNRedis'],
    ['cluster.x-k8s.io/v1beta1', 'MachineSet'],
    ['machine.sapcloud.io/v1alpha1', 'MachineSet'],
    ['extensions.gardener.cloud/v1alpha1', 'Extension'],
    ['binding.operators.coreos.com/v1alpha1', 'ServiceBinding'],
  ])('accepts %s %s', (apiVersion, kind) => {
    expect(findingsOf([{ apiVersion, kind, metadata: { name: 'a' } }])).toEqual([]);
  });
});

describe('manifest/repeated-key', () => {
  test('gives the line of the repetition, and no value', () => {
    const secret = 'apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData:\n  password: hunter2\n  password: hunter3\n';
    const { findings } = inFolder({ 'a.yaml': secret }, folder => Validation.checkFiles([folder]));
    expect(findings).toMatchObject([{ rule: 'manifest/repeated-key', severity: 'warning', path: 'stringData.password', line: 6 }]);
    expect(JSON.stringify(findings)).not.toContain('hunter');
  });
});

describe('manifest/placeholders', () => {
  test.each(['${LEVEL}', '${LEVEL:=Normal}', '${{LEVEL}}', '{{ $.Values.level }}', '$LEVEL', '$(LEVEL)', '<log level>'])('folds the faults of an object that holds %s into one warning', placeholder => {
    const template = scheduler({ logLevel: placeholder, failedRevisionLimit: placeholder, managementState: placeholder });
    expect(findingsOf([template])).toEqual([expect.stringMatching(/^warning manifest\/placeholders spec\./)]);
  });

  test('is raised for a placeholder in a name or a key', () => {
    expect(findingsOf([redis('${NAME}')])).toEqual([expect.stringMatching(/^warning manifest\/placeholders /)]);
    expect(findingsOf([scheduler({}, { labels: { '${KEY}': 'a' } })])).toEqual([expect.stringMatching(/^warning manifest\/placeholders /)]);
  });

  test('leaves the faults of an object whose placeholder is legal text', () => {
    const annotations = { note: 'costs ${PRICE}' };
    expect(findingsOf([scheduler({}, { annotations })])).toEqual([]);
    expect(findingsOf([scheduler({ logLevel: 'Loud' }, { annotations })])).toEqual([expect.stringMatching(/^error \S+ spec\.logLevel$/)]);
  });
});

test.each(['{{ $labels.instance }}', '{{ .Values.x }}', '${HOME} {{ x }}'])('%s in Gardener\'s Helm values stays the error that it is', value => {
  const helm = { ociRepository: { ref: 'registry.example.org/acl:1' }, values: { value } };
  expect(findingsOf([{ apiVersion: 'core.gardener.cloud/v1', kind: 'ControllerDeployment', metadata: { name: 'a' }, helm }]))
    .toEqual([expect.stringMatching(/^error gardener\/values-template helm\.values/)]);
});

test('at synth a placeholder hides no error, unless its rule is suppressed', () => {
  const chart = Testing.chart();
  new ApiObject(chart, 'Scheduler', scheduler({ logLevel: 'Loud' }, { labels: { env: '${env}' } }));
  expect(Validation.checkApp(chart).findings.map(({ rule }) => rule)).toEqual(['schema/label', 'schema/enum']);
  Validation.suppress(chart, 'manifest/placeholders', 'Flux fills these in');
  expect(Validation.checkApp(chart)).toMatchObject({ findings: [], summary: { suppressed: 1 } });
});
