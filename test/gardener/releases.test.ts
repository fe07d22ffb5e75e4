// Model-labelled from the differences between gardener/gardener's tags, v1.120.0 to v1.149.3.
import { ApiObject, Chart } from 'cdk8s';
import { ACL, EDGE, REF, deployment, exported, extension, installation, legacyDeployment, reference, registration, seed, shoot } from './manifests';
import { App, Cluster, Plan, SecretRef, Validation, gardener } from '../../src';
import { findingsOf } from '../support/findings';

const releaseBefore = (release: string) => `1.${Number(release.slice(2)) - 1}`;
const withCa = { ociRepository: { ref: REF, caBundleSecretRef: { name: 'ca' } } };
const shootRef = { name: 'root', namespace: 'garden' };
const EXPOSURE = { kind: 'SelfHostedShootExposure', type: 'aws' };
const ENTRY = 'spec.resources[0]';
const CHART = 'spec.deployment.extension';

test.each<[string, string, object]>([
  ['1.136', 'error schema/unknown-field helm.ociRepository.caBundleSecretRef', deployment({ helm: withCa })],
  ['1.136', `error schema/unknown-field ${CHART}.helm.ociRepository.caBundleSecretRef`, extension([ACL], { helm: withCa })],
  ['1.136', 'warning gardener/legacy-field-dropped providerConfig.ociRepository.caBundleSecretRef', legacyDeployment({ type: 'helm', providerConfig: withCa })],
  ['1.138', 'error schema/unknown-field spec.shootRef', installation({ seedRef: undefined, shootRef })],
  ['1.138', `error schema/enum ${ENTRY}.kind`, registration([EXPOSURE])],
  ['1.138', `warning gardener/res-kind ${ENTRY}.kind`, extension([EXPOSURE])],
  ['1.143', 'error gardener/inst-target spec.seedRef', installation({ shootRef })],
  ['1.147', 'error schema/unknown-field resources', deployment({ resources: [reference()] })],
  ['1.147', 'error schema/unknown-field spec.deployment.resources', extension([ACL], {}, { resources: [reference()] })],
  ['1.147', 'error schema/unknown-field spec.resourceRefs', installation({ resourceRefs: [{ name: 'login' }] })],
  ['1.148', `error schema/unknown-field ${ENTRY}.continuousEndpointUpdate`, registration([{ ...EXPOSURE, continuousEndpointUpdate: false }])],
])('%s is the first release without the finding %s, which names it', (release, finding, manifest) => {
  const earlier = { gardener: releaseBefore(release) };
  expect(findingsOf([manifest], { gardener: release })).toEqual([]);
  expect(findingsOf([manifest], earlier)).toContain(finding);
  expect(Validation.checkManifests([manifest], earlier).findings.map(({ message }) => message).join()).toContain(release);
});

const values = (text: string) => deployment({ helm: { ociRepository: { ref: REF }, values: { a: text } } });
const selecting = (seedSelector: object) => registration([], { policy: 'Always', seedSelector });
const illegalValue = selecting({ matchExpressions: [{ key: 'a', operator: 'In', values: ['-'] }] });
const VALUE = 'gardener/reg-selector-syntax spec.deployment.seedSelector.matchExpressions[0].values[0]';
const updated = (manifest: object): [object[], object[]] => [[manifest], [extension([ACL])]];

test.each<[string, string | undefined, string | undefined, object[], object[]?]>([
  ['1.123', undefined, `error schema/unknown-field ${ENTRY}.globallyEnabled`, [registration([{ ...ACL, globallyEnabled: true }])]],
  ['1.123', undefined, `error schema/unknown-field ${ENTRY}.globallyEnabled`, [extension([{ ...ACL, globallyEnabled: true }])]],
  ['1.127', `warning ${VALUE}`, `error ${VALUE}`, [illegalValue]],
  ['1.134', `warning gardener/oci-source ${CHART}.helm.ociRepository`, `error gardener/oci-source ${CHART}.helm.ociRepository`, ...updated(extension([ACL], { helm: { ociRepository: {} } }))],
  ['1.134', undefined, `error gardener/res-auto-enable ${ENTRY}.autoEnable[0]`, ...updated(extension([{ ...ACL, autoEnable: ['garden'] }]))],
  ['1.147', undefined, 'error gardener/values-template helm.values.a', [values('{{ $labels.pod }}')]],
  ['1.147', undefined, 'error gardener/values-stray-braces helm.values.a', [values('{"a":{"b":1}}')]],
  ['1.147', undefined, 'error gardener/values-undeclared helm.values.a', [values('{{ .resources.a.data.b }}')]],
  ['1.147', undefined, `warning gardener/values-template ${CHART}.values.a`, [extension([ACL], { values: { a: '{{ a }}' } })]],
])('%s turns %s into %s', (release, before, after, manifests, previous = undefined) => {
  expect(findingsOf(manifests, { previous, gardener: releaseBefore(release) })).toEqual(before ? [before] : []);
  expect(findingsOf(manifests, { previous, gardener: release })).toEqual([after]);
  expect(findingsOf(manifests, { previous })).toEqual([after]);
});

test('the oldest release already keeps primary, and refuses globallyEnabled on another kind', () => {
  expect(findingsOf([extension([{ ...ACL, primary: false }])], { previous: [extension([ACL])], gardener: '1.120' })).toEqual([`error gardener/primary-immutable ${ENTRY}.primary`]);
  expect(findingsOf([registration([{ kind: 'Network', type: 'x', globallyEnabled: true }])], { gardener: '1.120' }))
    .toEqual([`error gardener/res-extension-only ${ENTRY}.globallyEnabled`]);
});

test('an installation on a shoot can gain a seed only from 1.143', () => {
  const previous = [installation({ seedRef: undefined, shootRef })];
  const findings = (release: string) => findingsOf([installation({ shootRef })], { previous, gardener: release });
  expect(findings('1.142')).toContain('error gardener/inst-immutable spec.seedRef');
  expect(findings('1.143')).toEqual([]);
});

test('a default of a later release is no change on an earlier one', () => {
  const stored = exported(registration([{ ...EXPOSURE, primary: true }], { policy: 'OnDemand' }));
  expect(Plan.forManifests([registration([EXPOSURE])], { previous: [stored], gardener: '1.147' })).toMatchObject({ changes: [], findings: [] });
});

describe('placement and effects', () => {
  const answer = (manifests: object[], release: string) =>
    gardener.Placement.forManifests(manifests, { gardener: release }).seeds[0].extensions[0].installed;

  test('take globallyEnabled for autoEnable until 1.122', () => {
    const enabled = registration([{ ...ACL, globallyEnabled: true, workerlessSupported: true }]);
    expect(['1.122', '1.123'].map(release => answer([enabled, seed('eu1'), shoot()], release))).toEqual(['yes', 'depends']);
    const { changes } = Plan.forManifests([enabled], { previous: [registration([{ ...ACL, workerlessSupported: true }])], gardener: '1.122' });
    expect(changes[0].effects.map(({ id }) => id)).toEqual(['gardener/auto-enable-changes']);
  });

  test.each([
    ['seed.gardener.cloud/region', 'eu-west-1', 'yes'],
    ['extensions.extensions.gardener.cloud/x', 'true', 'unknown'],
  ])('know that a Seed gets the label %s only from 1.134', (key, value, later) => {
    expect(['1.133', '1.134'].map(release => answer([selecting({ matchLabels: { [key]: value } }), seed('eu1')], release))).toEqual(['no', later]);
  });

  test('keep two stated gardens apart', () => {
    const app = new App();
    for (const name of ['dev', 'prod']) {
      const chart = new Chart(new Cluster(app, name), 'all');
      if (name === 'dev') new gardener.ExtensionInstall(chart, 'Acl', { chart: gardener.HelmChart.fromOci(REF), seeds: EDGE });
      new ApiObject(chart, 'Seed', seed(name, EDGE.matchLabels));
    }
    const previous = [extension([], { policy: 'Always', seedSelector: { matchLabels: { tier: 'core' } } })];
    const messages = Plan.forApp(app, { previous }).changes.flatMap(({ effects }) => effects.map(({ message }) => message));
    expect(messages).toEqual(['acl is installed on the seed dev']);
  });
});

test('a construct is checked against the release of its cluster', () => {
  const rulesOn = (release: string) => {
    const chart = new Chart(new Cluster(new App(), 'Landscape', { gardener: release }), 'runtime');
    const token = gardener.ChartValue.fromSecret(SecretRef.fromName('login'), 'token');
    const resources = [gardener.ExtensionResource.extension('acl', { autoEnable: [gardener.ClusterType.SHOOT] }), ...gardener.ExtensionResource.provider('aws')];
    new gardener.ExtensionInstall(chart, 'Plain', { chart: gardener.HelmChart.fromOci(REF), resources });
    new gardener.ExtensionInstall(chart, 'Audit', { chart: gardener.HelmChart.fromOci(REF), values: { token } });
    return Validation.checkApp(chart).findings.map(({ object, rule }) => `${object.name} ${rule}`);
  };
  expect([rulesOn('1.120'), rulesOn('1.147')]).toEqual([['audit schema/unknown-field'], []]);
});
