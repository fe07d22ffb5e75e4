import fc from 'fast-check';
import { Validation } from '../../../src';
import { createRegistry } from '../../../src/catalog';
import { servicebinding } from '../../../src/servicebinding/api';
import { bakeBindings, previewBindings } from '../../../src/servicebinding/api/bind';
import { inventoryOf } from '../../../src/servicebinding/api/resolver';
import { validate } from '../../../src/validation/engine';
import { loadCases } from '../../support/cases';
import { findingsOf } from '../../support/findings';
import { LOOM, UID, WEB, binding, deployment, fromSecret, inShop, job, loom, mapping, secret } from '../fixtures';

const inventory = (manifests: any[]) => inventoryOf(manifests.map(manifest => ({ manifest, scope: '' })), createRegistry());
const env = (...names: string[]) => names.map(name => ({ name, key: 'host' }));
const root = (source: any) => deployment([{ ...WEB, env: [{ name: 'SERVICE_BINDING_ROOT', ...source }] }]);
const mounting = (mountPath: string) => deployment([{ ...WEB, volumeMounts: [{ name: 'own', mountPath }] }]);
const selecting = (selector: any) => binding({ workload: { selector } });
const at = (path: string, more: any = {}) => mapping({ containers: [{ path, ...more }] });
const role = (verbs: string[], name = 'a', resources = ['looms'], label = 'true') => ({
  apiVersion: 'rbac.authorization.k8s.io/v1',
  kind: 'ClusterRole',
  metadata: { name, labels: { 'servicebinding.io/controller': label } },
  rules: [{ apiGroups: ['other.example.org'], resources, verbs: ['*'] }, { apiGroups: ['mill.example.org'], resources, verbs }],
});

const toLoom = binding({ workload: LOOM });
const toJob = binding({ workload: { apiVersion: 'batch/v1', kind: 'Job', name: 'seed' } });
const to = (apiVersion: string, kind: string, spec = {}) => binding({ ...spec, workload: { apiVersion, kind } });
const toScaledJob = to('keda.sh/v1alpha1', 'ScaledJob');
const toRollout = to('argoproj.io/v1alpha1', 'Rollout');
const toKnative = (spec: any) => to('serving.knative.dev/v1', 'Service', spec);
const rollout = (spec: any) => inShop('argoproj.io/v1alpha1', 'Rollout', 'till', { spec });
const other = { name: 'other' };
const two = deployment([WEB, { name: 'side', image: 'side', env: [fromSecret('A')] }]);
const V = 'spec.versions[0]';
const C = `${V}.containers[0]`;
const READ = ['get', 'list', 'watch'];
const claim = inShop('appcat.vshn.io/v1', 'ObjectBucket', 'files', {
  spec: { parameters: { bucketName: 'files', region: 'lpg' }, writeConnectionSecretToRef: { name: 'creds' } },
});

/** The finding, a set that draws it, the nearest set that draws none, and what both are applied onto. */
const ROWS: [string, any[], any[], any[]?][] = [
  ['error spec-required spec', [{ ...binding(), spec: undefined }], [{ ...mapping(), spec: undefined }]],
  ['error not-empty spec.service.name', [binding({ service: { name: '' } })], [binding({ service: { name: 'Any Text' } })]],
  ['error not-empty spec.workload.kind', [binding({ workload: { kind: '' } })], [binding({ type: '', provider: '' })]],
  ['error not-empty spec.env[0].key', [binding({ env: [{ name: 'A', key: '' }] })], [binding({ env: env('A') })]],
  [`error not-empty ${V}.version`, [mapping({ version: '' })], [mapping({ annotations: '', volumes: '' })]],
  ['error name-xor-selector spec.workload', [binding({ workload: { name: '' } })], [binding({ workload: { name: '', selector: {} } })]],
  ['error name-xor-selector spec.workload', [binding({ workload: { name: 'a', selector: {} } })], [selecting({})]],
  [
    'error selector-valid spec.workload.selector.matchExpressions[0].values',
    [selecting({ matchExpressions: [{ key: 'a', operator: 'Exists', values: ['b'] }] })],
    [selecting({ matchExpressions: [{ key: 'a', operator: 'Exists', values: [] }] })],
  ],
  ['error binding-name spec.name', [binding({ name: '..' })], [binding({ name: '...' })]],
  ['error binding-name spec.name', [binding({ name: 'B' })], [binding({ name: 'A', type: 'x' })], [binding({ name: 'A' })]],
  ['error workload-immutable spec.workload.kind', [binding({ workload: { kind: 'DaemonSet' } })], [binding({ workload: other })], [binding()]],
  ['error version-unique spec.versions[2].version', [mapping({}, { version: 'v1' }, {})], [mapping({}, { version: 'v1' })]],
  [`error fixed-path ${C}.env`, [at('.a[*]', { env: '.env[0]' })], [at('.a[*]', { env: '[\'env\']' })]],
  [`error container-path ${C}.path`, [at('{.a}')], [at('.a')]],
  ['warning mapping-missing spec.workload.kind', [toScaledJob, mapping()], [toScaledJob]],
  ['warning rollout-workload-ref spec.workload', [toRollout, rollout({ workloadRef: { kind: 'Deployment', name: 'till' } })], [toRollout, rollout(deployment().spec)]],
  ['warning knative-env spec.env[0].name', [toKnative({ env: env('PORT') })], [toKnative({ env: env('DB_PORT') })]],
  ['warning knative-env spec.env[0].key', [toKnative({ type: 'smtp', env: [{ name: 'T', key: 'type' }] })], [toKnative({ env: [{ name: 'T', key: 'type' }] })]],
  ['warning deprecated-version apiVersion', [{ ...mapping(), apiVersion: 'servicebinding.io/v1alpha3' }], [{ ...binding(), apiVersion: 'servicebinding.io/v1beta1' }]],
  ['warning env-duplicate spec.env[2].name', [binding({ env: env('A', 'B', 'A') }), deployment()], [binding({ env: env('A', 'a') }), deployment()]],
  [
    'warning env-duplicate spec.env[0].name',
    [binding({ service: other, env: env('A') }), two],
    [binding({ service: other, env: env('A'), workload: { containers: ['web'] } }), two],
  ],
  [
    'warning env-duplicate spec.env[1].name',
    [binding({ env: env('A') }), binding({ service: other, env: env('B', 'A') }, 'second'), deployment()],
    [binding({ env: env('A') }), binding({ service: other, env: env('B') }, 'second'), deployment()],
  ],
  ['warning not-a-service spec.service.kind', [binding({ service: { kind: 'ConfigMap' } })], [binding({ service: { apiVersion: 'serving.knative.dev/v1', kind: 'Service' } })]],
  [
    'warning not-a-service spec.service.kind',
    [claim, binding({ service: { apiVersion: claim.apiVersion, kind: claim.kind, name: 'files' } })],
    [claim, binding({ type: 's3' })],
  ],
  [
    'warning workload-api spec.workload.apiVersion',
    [binding({ workload: { apiVersion: 'batch/v1beta1', kind: 'CronJob' } })],
    [binding({ workload: { apiVersion: 'batch.volcano.sh/v1alpha1', kind: 'Job' } })],
  ],
  ['warning immutable-workload spec.workload.kind', [binding({ workload: { apiVersion: 'v1', kind: 'Pod' } })], [toJob, job()]],
  ['warning immutable-workload spec.workload.kind', [toJob, job()], [toJob], [job()]],
  ['warning type-missing spec.type', [secret({ host: 'h' }), binding()], [secret({ host: 'h' }), binding({ type: 'x' })]],
  ['warning type-missing spec.type', [claim, binding()], [binding()]],
  [
    'warning env-key-missing spec.env[0].key',
    [secret({ type: 'x' }), binding({ env: [{ name: 'P', key: 'provider' }] })],
    [secret({ type: 'x' }), binding({ provider: 'y', env: [{ name: 'P', key: 'provider' }] })],
  ],
  ['warning mount-collision spec.name', [binding(), mounting('/bindings/db')], [binding(), mounting('/bindings/db2')]],
  [
    'warning mount-collision spec.name',
    [binding(), ...bakeBindings(inventory([binding(), deployment()])).objects],
    [binding(), ...previewBindings(inventory([binding({}, 'db', { uid: UID }), deployment()])).objects],
  ],
  ['warning root-not-literal spec.workload', [binding(), root({ valueFrom: { configMapKeyRef: { name: 'a', key: 'b' } } })], [binding(), root({ value: '/x' })]],
  ['warning root-not-literal spec.workload', [binding(), root({ value: '/$(HOME)/x' })], [binding({ workload: other }), root({ value: 'x' })]],
  [
    'warning container-unknown spec.workload.containers[1]',
    [mapping(), binding({ workload: { ...LOOM, containers: ['web', 'x'] } }), loom()],
    [at('.spec.workers[*]'), binding({ workload: { ...LOOM, containers: ['web', 'x'] } }), loom()],
  ],
  [
    'warning secret-env-stripped spec.service.name',
    [binding({ workload: { containers: ['web'] } }), two],
    [binding({ env: env('A') }), ...previewBindings(inventory([binding({ env: env('A') }), deployment()])).objects],
  ],
  ['warning secret-bound-twice spec.service.name', [binding({ env: env('A') }), binding({}, 'second'), deployment()], [binding(), binding({}, 'second'), deployment()]],
  ['warning mapping-name metadata.name', [{ ...mapping(), metadata: { name: 'looms' } }], [{ ...mapping(), metadata: { name: 'jobs.batch' } }]],
  [`warning path-useless ${C}.path`, [at('spec.workers[*]')], [at('$.spec.workers[*]')]],
  [`warning path-useless ${C}.path`, [at('')], [at('.spec')]],
  [`warning path-useless ${V}.volumes`, [mapping({ volumes: '.spec.' })], [mapping({ volumes: '' })]],
  [`warning path-useless ${C}.name`, [at('.a', { name: '$' })], [at('.a', { name: '' })]],
  ['warning version-uncovered spec.versions', [mapping({ version: 'v2' }), toLoom, loom()], [mapping({ version: 'v2' }), toLoom, loom(deployment().spec)]],
  [`warning no-container ${C}.path`, [mapping(), toLoom, loom({})], [toLoom, loom({})]],
  [`warning no-container ${V}.containers`, [mapping({ containers: [] }), toLoom, loom()], [mapping({ containers: [] }), loom()]],
  [`warning projection-fails ${C}.path`, [mapping(), toLoom, loom({ workers: ['text'] })], [mapping(), toLoom, loom()]],
  [`warning projection-fails ${C}.env`, [mapping(), toLoom, loom({ workers: [{ env: {} }] })], [mapping(), toLoom, loom({ workers: [{ env: null }] })]],
  [`warning projection-fails ${V}.volumes`, [mapping({ volumes: '.spec.workers.disks' }), toLoom, loom()], [mapping({ volumes: '.spec.a.b' }), toLoom, loom()]],
  [`warning projection-fails ${C}.path`, [at('.spec.*'), toLoom, loom({ a: WEB, b: WEB })], [at('.spec.*'), toLoom, loom({ a: WEB })]],
  [
    'warning projection-fails spec.template.spec.containers[0].env[0].value',
    [binding(), deployment([{ ...WEB, env: [{ name: 'A', value: 1 }] }])],
    [toLoom, loom({ template: 'a shape that only the cluster\'s mapping knows' })],
  ],
  ['warning rbac-verbs rules[1].verbs', [role([...READ, 'patch']), toLoom], [role(READ), role(['update', 'patch'], 'b', ['*']), toLoom]],
  ['warning rbac-verbs rules[1].verbs', [role(READ), role(['*'], 'b', ['looms'], 'false'), toLoom], [role(READ, 'a', ['spindles']), toLoom]],
];

test.each(ROWS.map(([finding, rejected, accepted, previous]) => ({ finding, rejected, accepted, previous })))('$finding', row => {
  expect(findingsOf(row.rejected, { previous: row.previous })).toEqual([row.finding.replace(' ', ' servicebinding/')]);
  expect(findingsOf(row.accepted, { previous: row.previous })).toEqual([]);
});

test('every rule has a row, but for one that needs a stated cluster', () => {
  const ids = ROWS.map(([finding]) => `servicebinding/${finding.split(' ')[1]}`);
  expect(new Set([...ids, 'servicebinding/role-missing'])).toEqual(new Set(servicebinding.rules().map(rule => rule.id)));
});

test.each([
  ['spec.workload.namespace', binding({ workload: { namespace: 'a' } })],
  ['spec.type', binding({ type: 1 })],
  ['spec.service.name', binding({ service: { name: undefined } })],
  ['spec.workload.selector.matchExpressions[0].key', selecting({ matchExpressions: [{ operator: 'Exists' }] })],
  [`${C}.path`, mapping({ containers: [{ name: '.name' }] })],
  ['metadata.name', binding({}, 'Ledger_DB')],
])('the schema alone refuses %s', (path, manifest) => {
  expect(findingsOf([manifest]).map(finding => finding.replace(/\/\S+/, ''))).toEqual([`error schema ${path}`]);
});

test.each([
  [{}, 'a b c'],
  [{ matchLabels: { tier: 'front' } }, 'a'],
  [{ matchLabels: { app: 'till' } }, ''],
  [{ matchExpressions: [{ key: 'tier', operator: 'In', values: ['back', 'front', 'back'] }] }, 'a b'],
  [{ matchExpressions: [{ key: 'tier', operator: 'NotIn', values: ['back'] }] }, 'a c'],
  [{ matchExpressions: [{ key: 'tier', operator: 'Exists' }, { key: 'old', operator: 'DoesNotExist' }] }, 'a'],
])('the selector %j reaches "%s"', (selector, reached) => {
  const workloads = Object.entries({ a: { tier: 'front' }, b: { tier: 'back', old: '' }, c: undefined })
    .map(([name, labels]) => deployment([WEB], { name, labels }));
  const { findings } = Validation.checkManifests([binding({ workload: { selector, containers: ['x'] } }), ...workloads]);
  expect(findings.map(finding => /shop\/(\w+)/.exec(finding.message)![1]).join(' ')).toBe(reached);
});

test('bindings of different scopes do not clash, and each finds the workload in its own scope or the only other', () => {
  const findings = (...scopes: any[][]) => validate(createRegistry(), scopes.flatMap((manifests, index) => manifests.map(manifest => ({ manifest, scope: `${index}` })))).report.findings.map(({ rule }) => rule);
  const taken = mounting('/bindings/db');
  expect(findings([binding()], [binding()], [deployment()])).toEqual([]);
  expect(findings([binding(), deployment()], [taken])).toEqual([]);
  expect(findings([binding()], [taken], [taken])).toEqual([]);
  expect(findings([binding()], [taken])).toEqual(['servicebinding/mount-collision']);
});

test('another group\'s ServiceBinding is not judged', () => {
  expect(findingsOf([{ ...binding({ name: '..' }), apiVersion: 'binding.operators.coreos.com/v1alpha1' }])).toEqual([]);
});

test('other families see the containers of a ScaledJob', () => {
  const scaledJob = inShop('keda.sh/v1alpha1', 'ScaledJob', 'a', { spec: { jobTargetRef: deployment([{ ...WEB, env: [fromSecret('A', 'nope')] }]).spec } });
  expect(findingsOf([claim, scaledJob]))
    .toEqual(['warning appcat/secret-key-unknown spec.jobTargetRef.template.spec.containers[0].env[0].valueFrom.secretKeyRef.key']);
});

test('the rules, the preview and baking survive any value in any field', () => {
  const sets = [...loadCases('servicebinding/cases.yaml'), ...loadCases('servicebinding/projections.yaml')].map(({ objects }) => objects);
  const slots = (value: any): [any, string][] => typeof value === 'object' && value ? Object.keys(value).flatMap(key => [[value, key], ...slots(value[key])]) : [];
  const junk = fc.constantFrom<any>(null, 1, true, '', '.', [], [null], [[]], {}, { name: {} });
  fc.assert(fc.property(fc.constantFrom(...sets), fc.nat(), junk, (set, place, value) => {
    const manifests = JSON.parse(JSON.stringify(set));
    const candidates = manifests.flatMap((manifest: any) => slots(manifest).filter(([parent, key]) => parent !== manifest || !/^(kind|apiVersion)$/.test(key)));
    const [parent, key] = candidates[place % candidates.length];
    parent[key] = value;
    expect(() => [findingsOf(manifests), previewBindings(inventory(manifests)), bakeBindings(inventory(manifests))]).not.toThrow();
  }), { seed: 6, numRuns: 2000 });
});
