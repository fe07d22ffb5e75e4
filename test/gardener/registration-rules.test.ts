import { ApiObject, App, Chart } from 'cdk8s';
import { ACL, DELETING, EDGE, deployment, exported, extension, installation, registration, seed, withCondition, withMetadata } from './manifests';
import { Validation } from '../../src';
import { findingsOf } from '../support/findings';

const network = (type: string, fields: object = {}) => ({ kind: 'Network', type, ...fields });
const one = (fields: object) => registration([{ ...ACL, ...fields }]);
const always = (settings: object = {}, name?: string) => registration([], { policy: 'Always', ...settings }, name);
const ENTRY = 'spec.resources[0]';

describe('a registration', () => {
  test.each<[string, object, object]>([
    [`error schema/enum ${ENTRY}.kind`, one({ kind: 'network' }), one({ kind: 'Network' })],
    [`error gardener/res-type ${ENTRY}.type`, one({ type: '' }), one({ type: 'Any Text' })],
    [`error schema/unknown-field ${ENTRY}.globallyEnabled`, one({ globallyEnabled: true }), one({ autoEnable: ['shoot'] })],
    [`error schema/format ${ENTRY}.reconcileTimeout`, one({ reconcileTimeout: '5' }), one({ reconcileTimeout: '-1.5h' })],
    ['error gardener/res-duplicate spec.resources[1]', registration([ACL, ACL]), registration([ACL, network('acl')])],
    [`error gardener/res-extension-only ${ENTRY}.lifecycle`, one({ kind: 'Worker', lifecycle: {} }), one({ lifecycle: {} })],
    [`error gardener/res-extension-only ${ENTRY}.autoEnable`, one({ kind: 'Worker', autoEnable: ['shoot'] }), one({ kind: 'Worker', clusterCompatibility: [] })],
    [`error gardener/res-endpoint-update ${ENTRY}.continuousEndpointUpdate`, one({ continuousEndpointUpdate: true }), one({ kind: 'SelfHostedShootExposure' })],
    [`error gardener/res-cluster-type ${ENTRY}.autoEnable[1]`, one({ autoEnable: ['shoot', 'shoot'] }), one({ clusterCompatibility: ['shoot', 'seed'] })],
    [`error schema/enum ${ENTRY}.autoEnable[0]`, one({ autoEnable: ['garden'] }), one({ autoEnable: [] })],
    [`error gardener/res-auto-enable ${ENTRY}.autoEnable[0]`, one({ autoEnable: ['seed'] }), one({ autoEnable: ['shoot'], clusterCompatibility: [] })],
    [`error schema/enum ${ENTRY}.lifecycle.migrate`, one({ lifecycle: { migrate: 'AfterWorker' } }), one({ lifecycle: { reconcile: 'AfterWorker' } })],
    ['error schema/enum spec.deployment.policy', always({ policy: 'Never' }), always({ policy: 'AlwaysExceptNoShoots' })],
    ['error gardener/reg-selector-primary spec.deployment.seedSelector', registration([ACL], { seedSelector: {} }), always({ seedSelector: {} })],
    ['error gardener/reg-selector-syntax spec.deployment.seedSelector.matchLabels.a', always({ seedSelector: { matchLabels: { a: '-' } } }), always({ seedSelector: EDGE })],
    ['error gardener/reg-refs spec.deployment.deploymentRefs', always({ deploymentRefs: [{ name: 'a' }, { name: 'b' }] }), always()],
    ['error gardener/reg-refs spec.deployment.deploymentRefs[0].name', always({ deploymentRefs: [{}] }), always()],
    ['warning gardener/duplicate-masked spec.resources[2]', registration(['a', 'b', 'a'].map(type => network(type))), registration([network('a'), network('b')])],
    ['warning gardener/name-too-long metadata.name', always({}, 'a'.repeat(48)), always({}, 'a'.repeat(47))],
    ['warning gardener/never-placed spec.deployment.policy', registration([]), registration([ACL])],
    ['warning gardener/not-deployable spec.deployment', always({ deploymentRefs: [] }), always()],
  ])('draws %s (%#)', (finding, faulty, sound) => {
    expect(findingsOf([faulty])).toEqual([finding]);
    expect(findingsOf([sound])).toEqual([]);
  });

  test('keeps whether a resource is primary, with the default counted', () => {
    expect(findingsOf([one({ primary: false })], { previous: [one({})] })).toEqual([`error gardener/primary-immutable ${ENTRY}.primary`]);
    expect(findingsOf([one({})], { previous: [one({ primary: false })] })).toEqual([`error gardener/primary-immutable ${ENTRY}.primary`]);
    expect(findingsOf([one({ type: 'other', primary: false })], { previous: [one({})] })).toEqual([]);
  });

  test('keeps its spec while it is being deleted, however the server spells it', () => {
    const previous = [exported(one({ reconcileTimeout: '5m0s', primary: true }), DELETING)];
    expect(findingsOf([one({ reconcileTimeout: '6m' })], { previous })).toEqual(['error gardener/frozen-in-deletion spec']);
    expect(findingsOf([withMetadata(one({ reconcileTimeout: '300s', autoEnable: [] }), { labels: { a: 'b' } })], { previous })).toEqual([]);
  });

  test('comes after a deployment that is new', () => {
    expect(findingsOf([always(), deployment()])).toEqual(['warning gardener/reg-deployment-exists spec.deployment.deploymentRefs[0].name']);
    expect(findingsOf([deployment(), always()])).toEqual([]);
    expect(findingsOf([always(), deployment()], { previous: [deployment()] })).toEqual([]);
  });
});

describe('a second primary', () => {
  const serving = (name: string, ...types: string[]) => registration(types.map(type => network(type)), {}, name);
  const blamed = (manifests: object[], previous?: object[]) => Validation.checkManifests(manifests, { previous }).findings
    .map(({ severity, rule, object, path }) => `${severity} ${rule} ${object.name} ${path}`);

  test('is refused when it is applied, whatever its name', () => {
    expect(blamed([serving('b', 'x'), serving('a', 'x')])).toEqual([`error gardener/primary-conflict a ${ENTRY}`]);
    expect(blamed([serving('a', 'x'), serving('b', 'y')])).toEqual([]);
  });

  test('is only warned about when a registration whose name sorts later hides the first', () => {
    expect(blamed([serving('z', 'y'), serving('a', 'x'), serving('b', 'x')])).toEqual([`warning gardener/duplicate-masked b ${ENTRY}`]);
    expect(blamed([serving('a', 'y'), serving('z', 'x'), serving('b', 'x')])).toEqual([`error gardener/primary-conflict b ${ENTRY}`]);
  });

  test('is the newcomer, even if the one on the cluster stands later in the input', () => {
    const refusal = [`error gardener/primary-conflict new ${ENTRY}`];
    expect(blamed([serving('new', 'x'), serving('old', 'x')], [serving('old', 'x')])).toEqual(refusal);
    expect(blamed([serving('new', 'x'), withMetadata(serving('old', 'x'), { labels: { a: 'b' } })], [serving('old', 'x')])).toEqual(refusal);
  });

  test('is refused beside one that only the cluster holds, as after a rename', () => {
    expect(blamed([serving('new', 'x')], [serving('old', 'x')])).toEqual([`error gardener/primary-conflict new ${ENTRY}`]);
    expect(blamed([serving('new', 'y')], [serving('old', 'x')])).toEqual([]);
  });

  test('is no conflict with what an export shows of an Extension that gives the type up', () => {
    expect(blamed([extension([network('y')], {}, {}, 'old'), serving('new', 'x')], [exported(serving('old', 'x'))])).toEqual([]);
  });

  test('is looked for only among the previous objects of its own garden', () => {
    const app = new App();
    const add = (chart: Chart, manifest: any) => new ApiObject(chart, manifest.metadata.name, manifest);
    const [known, other] = ['known', 'other'].map(id => new Chart(app, id));
    add(known, serving('kept', 'y'));
    add(known, serving('second', 'x'));
    add(other, serving('first', 'x'));
    const { findings } = Validation.checkApp(app, { previous: [serving('kept', 'y'), serving('old', 'x')] });
    expect(findings.map(({ rule, object }) => `${rule} ${object.name}`)).toEqual(['gardener/primary-conflict second']);
  });

  test('is no conflict when the first gives the type up', () => {
    expect(blamed([serving('old', 'y'), serving('new', 'x')], [serving('old', 'x')])).toEqual([]);
  });

  test('is a warning wherever an Extension is involved, and none for its own derived registration', () => {
    const derived = (name: string) => extension([network('x')], {}, {}, name);
    expect(blamed([derived('a'), derived('b')])).toEqual([`warning gardener/primary-conflict b ${ENTRY}`]);
    expect(blamed([derived('a'), serving('b', 'x')])).toEqual([`warning gardener/duplicate-masked b ${ENTRY}`]);
    expect(blamed([derived('a'), exported(serving('a', 'x'))])).toEqual([]);
  });
});

describe('an installation', () => {
  const shootRef = { name: 'root', namespace: 'garden' };
  const unwanted = 'warning gardener/inst-unwanted spec.seedRef.name';

  test.each<[string, object, object]>([
    ['error gardener/inst-registration spec.registrationRef.name', installation({ registrationRef: undefined }), installation()],
    ['error gardener/inst-target spec.seedRef', installation({ seedRef: undefined }), installation({ seedRef: undefined, shootRef })],
    ['error gardener/inst-target spec.seedRef.name', installation({ seedRef: {}, shootRef }), installation({ shootRef })],
    ['error gardener/inst-target spec.shootRef.name', installation({ shootRef: { namespace: 'garden' } }), installation({ deploymentRef: {} })],
    ['warning gardener/name-too-long metadata.name', installation({}, 'a'.repeat(54)), installation({}, 'a'.repeat(53))],
  ])('draws %s', (finding, faulty, sound) => {
    expect(findingsOf([faulty])).toEqual([finding]);
    expect(findingsOf([sound])).toEqual([]);
  });

  test.each<[object, object, string[]]>([
    [{}, { registrationRef: { name: 'other' } }, ['spec.registrationRef.name']],
    [{}, { seedRef: { name: 'eu2' } }, ['spec.seedRef.name']],
    [{}, { shootRef }, ['spec.shootRef']],
    [{ shootRef }, {}, ['spec.shootRef']],
    [{ shootRef }, { shootRef: { ...shootRef, namespace: 'other' } }, ['spec.shootRef.namespace']],
    [{ shootRef }, { shootRef, seedRef: undefined }, []],
  ])('going from %j to %j is refused at %j', (before, after, paths) => {
    expect(findingsOf([installation(after)], { previous: [installation(before)] })).toEqual(paths.map(path => `error gardener/inst-immutable ${path}`));
  });

  test('keeps its spec while it is being deleted', () => {
    const previous = [exported(installation(), DELETING)];
    expect(findingsOf([installation({ deploymentRef: { name: 'acl' } })], { previous })).toEqual(['error gardener/frozen-in-deletion spec']);
  });

  test('is unwanted only where the input proves it', () => {
    const pinned = always({ seedSelector: EDGE });
    expect(findingsOf([pinned, seed('eu1'), installation()])).toEqual([unwanted]);
    expect(findingsOf([extension([], { policy: 'Always', seedSelector: EDGE }), seed('eu1'), installation()])).toEqual([unwanted]);
    expect(findingsOf([registration([]), installation()])).toContain(unwanted);

    expect(findingsOf([pinned, seed('eu1', EDGE.matchLabels), installation()])).toEqual([]);
    expect(findingsOf([pinned, installation()])).toEqual([]);
    expect(findingsOf([registration([ACL]), seed('eu1'), installation()])).toEqual([]);
    expect(findingsOf([pinned, seed('eu1'), installation({ shootRef })])).toEqual([]);
    expect(findingsOf([registration([]), withCondition(installation(), 'Required')])).not.toContain(unwanted);
  });

  test('refers to the deployment of its registration', () => {
    expect(findingsOf([always(), installation({ deploymentRef: { name: 'canary' } })])).toEqual(['warning gardener/inst-rewritten spec.deploymentRef.name']);
    expect(findingsOf([always(), installation({ deploymentRef: { name: 'acl' } })])).toEqual([]);
  });

  test('is the only one of its registration on its seed', () => {
    expect(findingsOf([installation(), installation({}, 'again')])).toEqual(['warning gardener/inst-duplicate spec.registrationRef.name']);
    expect(findingsOf([installation(), installation({ seedRef: { name: 'eu2' } }, 'acl-eu2')])).toEqual([]);
  });
});
