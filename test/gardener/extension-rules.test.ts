import fc from 'fast-check';
import { ACL, AWS, EDGE, REF, deployment, exported, extension, installation, legacyDeployment, reference, registration, seed, shoot, withCondition } from './manifests';
import { Plan, gardener } from '../../src';
import { findingsOf } from '../support/findings';

const chart = (ociRepository: object = { ref: REF }) => ({ helm: { ociRepository } });
const one = (fields: object) => extension([{ ...ACL, ...fields }]);
const BOTH = { runtimeCluster: chart(), virtualCluster: chart() };
const admission = (part: object) => extension([ACL], {}, { admission: { ...BOTH, ...part } });
const previous = [extension([ACL], { values: { before: true } })];
const DEPLOYMENT = 'spec.deployment';
const ENTRY = 'spec.resources[0]';

test.each<[string, object, object]>([
  [`ext-deployment ${DEPLOYMENT}`, { ...one({}), spec: {} }, extension([], {}, { extension: undefined, admission: BOTH })],
  [`ext-deployment ${DEPLOYMENT}.admission`, extension([ACL], {}, { admission: {} }), admission({})],
  [`ext-deployment ${DEPLOYMENT}.admission.runtimeCluster.helm`, admission({ runtimeCluster: {} }), admission({ runtimeCluster: chart() })],
  [`ext-deployment ${DEPLOYMENT}.extension.helm.ociRepository`, extension([ACL], { helm: {} }), one({})],
  [`oci-source ${DEPLOYMENT}.extension.helm.ociRepository`, extension([ACL], chart({})), one({})],
  [`oci-version ${DEPLOYMENT}.admission.virtualCluster.helm.ociRepository`, admission({ virtualCluster: chart({ repository: 'a.b/c' }) }), one({})],
  [`oci-ref-exclusive ${DEPLOYMENT}.admission.runtimeCluster.helm.ociRepository.tag`, admission({ runtimeCluster: chart({ ref: REF, tag: '1' }) }), one({})],
  [`values-template ${DEPLOYMENT}.extension.values.a`, extension([ACL], { values: { a: '{{ a }}' } }), one({})],
  [`values-stray-braces ${DEPLOYMENT}.extension.runtimeClusterValues.a`, extension([ACL], { runtimeClusterValues: { a: '}}' } }), one({})],
  [`values-undeclared ${DEPLOYMENT}.admission.values.a`, admission({ runtimeCluster: chart(), values: { a: '{{.resources.a.data.b}}' } }), one({})],
  [`resref-name ${DEPLOYMENT}.resources[0].name`, extension([ACL], {}, { resources: [reference('a-b')] }), extension([ACL], {}, { resources: [reference()] })],
  [`res-kind ${ENTRY}.kind`, one({ kind: 'DNSProvider' }), one({ kind: 'DNSRecord' })],
  [`res-cluster-type ${ENTRY}.clusterCompatibility[0]`, one({ clusterCompatibility: ['Shoot'] }), one({ clusterCompatibility: ['garden'] })],
  [`res-auto-enable ${ENTRY}.autoEnable[1]`, one({ autoEnable: ['shoot', 'garden'] }), one({ autoEnable: ['shoot'] })],
  [`res-lifecycle ${ENTRY}.lifecycle.delete`, one({ lifecycle: { delete: 'AfterWorker' } }), one({ lifecycle: { reconcile: 'AfterWorker' } })],
])('%s is a warning on create and an error on update', (finding, faulty, sound) => {
  expect(findingsOf([faulty])).toEqual([`warning gardener/${finding}`]);
  expect(findingsOf([faulty], { previous })).toEqual([`error gardener/${finding}`]);
  expect([...findingsOf([sound]), ...findingsOf([sound], { previous })]).toEqual([]);
});

test.each<[string, object]>([
  [`reg-policy ${DEPLOYMENT}.extension.policy`, extension([ACL], { policy: 'always' })],
  [`reg-selector-primary ${DEPLOYMENT}.extension.seedSelector`, extension([ACL], { seedSelector: EDGE })],
  [`reg-selector-syntax ${DEPLOYMENT}.extension.seedSelector.matchLabels.a`, extension([], { policy: 'Always', seedSelector: { matchLabels: { a: '-' } } })],
  [`never-placed ${DEPLOYMENT}.extension.policy`, extension([])],
  [`values-unusable ${DEPLOYMENT}.extension.runtimeClusterValues.gardener.runtimeCluster.enabled`, extension([ACL], { runtimeClusterValues: { gardener: { runtimeCluster: { enabled: false } } } })],
  ['name-dns-label metadata.name', extension([ACL], {}, {}, 'acl.v2')],
])('%s is a warning on create and on update', (finding, faulty: any) => {
  expect(findingsOf([faulty])).toEqual([`warning gardener/${finding}`]);
  expect(findingsOf([faulty], { previous: [{ ...previous[0], metadata: faulty.metadata }] })).toEqual([`warning gardener/${finding}`]);
});

test('a duration that the defaulting webhook cannot parse is refused even on create', () => {
  expect(findingsOf([one({ reconcileTimeout: '1d' })])).toEqual([`error gardener/ext-schema ${ENTRY}.reconcileTimeout`]);
  expect(findingsOf([one({ reconcileTimeout: '24h' })])).toEqual([]);
});

test.each<[string, object]>([
  [`res-kind ${ENTRY}.kind`, extension([{ type: 'acl' }])],
  [`res-type ${ENTRY}.type`, extension([null as any])],
  [`res-cluster-type ${ENTRY}.autoEnable[0]`, one({ autoEnable: [null] })],
  [`resref-name ${DEPLOYMENT}.resources[0].name`, extension([ACL], {}, { resources: [{ resourceRef: reference().resourceRef }] })],
  [`resref-target ${DEPLOYMENT}.resources[0].resourceRef.kind`, extension([ACL], {}, { resources: [{ name: 'login' }] })],
  [`reg-selector-syntax ${DEPLOYMENT}.extension.seedSelector.matchExpressions[0].key`, extension([], { policy: 'Always', seedSelector: { matchExpressions: [{}] } })],
])('%s is a warning where a required field is absent, since the webhook fills that in', (finding, faulty) => {
  const findings = findingsOf([faulty]);
  expect(findings).toContain(`warning gardener/${finding}`);
  expect(findings.filter(found => found.startsWith('error'))).toEqual([]);
});

test.each(['runtimeCluster', 'virtualCluster'])('an admission part without %s never becomes healthy', part => {
  expect(findingsOf([admission({ [part]: undefined })])).toEqual([`warning gardener/ext-admission-partial ${DEPLOYMENT}.admission`]);
});

test('the operator can copy a Secret only once', () => {
  const login = { name: 'login' };
  const drawing = (resources: object[], oci: object = {}) => findingsOf([extension([ACL], {
    ...chart({ ref: REF, ...oci }),
    values: { a: '{{.resources.one.data.a}}', b: '{{.resources.two.data.b}}' },
  }, { resources })]);
  const twice = (path: string) => [`warning gardener/ext-copied-twice ${DEPLOYMENT}.${path}.name`];
  const apart = [reference('one'), reference('two', { kind: 'ConfigMap' }), reference('unused')];
  expect(drawing(apart)).toEqual([]);
  expect(drawing([reference('one'), reference('two')])).toEqual(twice('resources[1].resourceRef'));
  expect(drawing(apart, { pullSecretRef: login })).toEqual(twice('resources[0].resourceRef'));
  expect(findingsOf([extension([ACL], chart({ ref: REF, pullSecretRef: login, caBundleSecretRef: login }))])).toEqual(twice('extension.helm.ociRepository.caBundleSecretRef'));
});

test('primary cannot change', () => {
  expect(findingsOf([one({ primary: false })], { previous })).toEqual([`error gardener/primary-immutable ${ENTRY}.primary`]);
});

test('the name has 47 characters, or 45 if the extension runs in the runtime cluster', () => {
  const named = (length: number, fields: object = {}) => findingsOf([extension([{ ...ACL, ...fields }], {}, {}, 'a'.repeat(length))]);
  const tooLong = ['warning gardener/name-too-long metadata.name'];
  const inGarden = { clusterCompatibility: ['garden'] };
  expect([named(47), named(48), named(45, inGarden), named(46, inGarden)]).toEqual([[], tooLong, [], tooLong]);
});

test.each(['RequiredRuntime', 'RequiredVirtual'])('deletion is refused while %s is True', condition => {
  const stored = (status: string) => withCondition(exported(one({})), condition, status);
  const refusals = (status: string) => Plan.forManifests([], { previous: [stored(status)], prune: true }).findings;
  expect(refusals('True')).toMatchObject([{ rule: 'gardener/ext-still-required', severity: 'error' }]);
  expect(refusals('False')).toEqual([]);
});

test('rules, effects and placement give a result whatever a field holds', () => {
  const garden = [
    deployment({
      resources: [reference()],
      helm: { ociRepository: { ref: REF, pullSecretRef: { name: 'a' } }, values: { a: '{{.resources.login.data.a}}' } },
    }),
    legacyDeployment({ type: 'helm', providerConfig: { chart: 'AAAA' } }),
    registration([{ ...ACL, autoEnable: ['shoot'], lifecycle: {} }], { seedSelector: { matchExpressions: [{ key: 'a', operator: 'Exists' }] } }),
    AWS,
    installation(),
    { apiVersion: 'operator.gardener.cloud/v1alpha1', kind: 'Garden', metadata: { name: 'g' }, spec: { extensions: [{ type: 'acl' }], dns: { providers: [{ type: 'x' }] } } },
    seed('eu1', { a: 'b' }, { dns: { defaults: [{ domain: 'a' }] }, extensions: [{ type: 'acl' }] }),
    shoot({ dns: { domain: 'b.a' }, provider: { workers: [{ cri: { containerRuntimes: [{}] } }] } }),
  ];
  const places = (value: any): [any, string][] => typeof value === 'object' && value !== null
    ? Object.keys(value).flatMap((key): [any, string][] => [[value, key], ...places(value[key])]) : [];

  fc.assert(fc.property(fc.nat(), fc.constantFrom<unknown>(null, 1, true, '', 'x', [], [null], {}, { toString: 1 }), (choice, value) => {
    const changed = JSON.parse(JSON.stringify(garden));
    const fields = changed.flatMap((manifest: any) => places(manifest).filter(([parent, key]) => parent !== manifest || !/^(apiVersion|kind)$/.test(key)));
    const [parent, key] = fields[choice % fields.length];
    parent[key] = value;
    expect(Plan.forManifests(changed, { previous: garden, complete: true }).changes.length).toBeLessThanOrEqual(2);
    expect(Plan.forManifests(garden, { previous: changed }).changes.length).toBeLessThanOrEqual(2);
    expect(gardener.Placement.forManifests(changed, { complete: true }).seeds.length).toBeLessThanOrEqual(1);
  }), { seed: 4, numRuns: 400 });
});
