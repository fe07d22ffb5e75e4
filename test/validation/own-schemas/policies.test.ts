import { BUILT_INS, WIDGET, judge, objectOf, policyOf, registryWith } from './fixtures';
import { mergePatch } from '../../../src/manifest/json';
import { planChanges } from '../../../src/validation/plan';

const [DEPLOYMENT] = BUILT_INS;
const SERVICE = BUILT_INS.find(({ kind }) => kind === 'Service');
const scaled = (replicas: number) => mergePatch(DEPLOYMENT, { spec: { replicas } });
const policy = (expression: any, spec: any = {}, binding: any = {}) => policyOf('p', '*', { validations: [expression], ...spec }, binding);
const run = (policies: any[], manifests: any, previous?: any) => judge(registryWith([WIDGET], policies), manifests, previous);

const BY_TIER = { matchResources: { namespaceSelector: { matchLabels: { tier: 'prod' } } } };
const WITH_PARAMS = [{ paramKind: { apiVersion: 'v1', kind: 'ConfigMap' } }, { paramRef: { name: 'limits' } }];

test('a finding has the policy\'s id, its message and its expression, and the binding gives the severity', () => {
  const check = { expression: 'object.spec.replicas <= 5', messageExpression: '"has " + string(object.spec.replicas) + " replicas"' };
  const findingsOf = (action: string) => run(policy(check, {}, { validationActions: [action] }), scaled(7)).findings;
  expect(findingsOf('Deny')).toMatchObject([{ rule: 'policy/p', severity: 'error', message: 'has 7 replicas', hint: 'meet `object.spec.replicas <= 5`' }]);
  expect([findingsOf('Warn')[0].severity, findingsOf('Audit')]).toEqual(['warning', []]);
});

test.each([
  ['the user', policy('request.userInfo.username == "a"'), DEPLOYMENT, 'request.userInfo, which needs a live request'],
  ['the authorizer', policy('authorizer.group("").resource("pods").check("get").allowed()'), DEPLOYMENT, 'needs a live request'],
  ['a condition on the user', policy('false', { matchConditions: [{ name: 'a', expression: 'size(request.userInfo.groups) > 0' }] }), DEPLOYMENT, 'live request'],
  ['a variable on the user', policy('variables.a || object.absent', { variables: [{ name: 'a', expression: 'has(request.userInfo)' }] }), DEPLOYMENT, 'live request'],
  ['a field that the server sets', policy('has(object.spec.clusterIP)'), SERVICE, 'clusterIP, which the server may set'],
  ['a kind without a schema', policy('has(object.spec.size)'), objectOf('Other', {}), 'the defaults of Other are unknown'],
  ['a namespace that is not stated', policy('object.metadata.namespace != ""'), mergePatch(DEPLOYMENT, { metadata: { namespace: null } }), 'states no namespace'],
  ['an absent Namespace', policy('false', {}, BY_TIER), DEPLOYMENT, 'the Namespace is not in the input'],
  ['an absent parameter', policy('false', ...WITH_PARAMS), DEPLOYMENT, 'its parameter, a ConfigMap, is not in the input'],
  ['no binding', policy('false').slice(0, 1), DEPLOYMENT, 'the policy p has no binding'],
])('a policy is named as not checked for %s', (_, policies, manifest, reason) => {
  expect(run(policies, manifest)).toMatchObject({ findings: [], notices: [expect.stringContaining(reason)] });
});

test('what needs a live request is not missed where the rest decides', () => {
  expect(run(policy('request.userInfo.username == "a" && object.spec.replicas < 5'), scaled(7))).toMatchObject({ errors: [{ rule: 'policy/p' }], notices: [] });
});

test('a number that the server may turn into the text of a quantity gives no verdict', () => {
  const pod = mergePatch(BUILT_INS.find(({ kind }) => kind === 'Pod'), { spec: { overhead: { cpu: 1 } } });
  expect(run(policy('isQuantity(object.spec.overhead.cpu)'), pod)).toMatchObject({ findings: [], notices: [expect.stringContaining('isQuantity(int)')] });
});

test('parameters and Namespaces come from the input too', () => {
  const limits = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'limits', namespace: 'default' }, data: { most: '5' } };
  const namespace = (tier: string) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'default', labels: { tier } } });
  const policies = policyOf('p', 'deployments', { validations: ['object.spec.replicas <= int(params.data.most)'], ...WITH_PARAMS[0] }, { ...WITH_PARAMS[1], ...BY_TIER });
  const cases: [number, string][] = [[7, 'prod'], [5, 'prod'], [7, 'test']];
  expect(cases.map(([replicas, tier]) => run(policies, [scaled(replicas), limits, namespace(tier)]).errors.length)).toEqual([1, 0, 0]);
});

test('an update has its old object', () => {
  const policies = policy('oldObject == null || object.spec.replicas >= oldObject.spec.replicas');
  expect([undefined, scaled(1), scaled(3)].map(previous => run(policies, scaled(2), previous).errors.length)).toEqual([0, 0, 1]);
});

test('a plan asks the policies about its deletes', () => {
  const resourceRules = [{ apiGroups: ['apps'], apiVersions: ['v1'], operations: ['DELETE'], resources: ['deployments'] }];
  const registry = registryWith([], policy('object == null && oldObject.spec.replicas == 0', { matchConstraints: { resourceRules } }));
  const refusals = (manifest: any) => planChanges(registry, [], { previous: [{ manifest, scope: '' }] }).findings.map(({ rule }) => rule);
  expect([refusals(scaled(0)), refusals(scaled(1))]).toEqual([[], ['policy/p']]);
});

test('the suppression of a policy is no mistake in a run without the policy', () => {
  const annotations = { 'cdk8s-platform/suppress': '{"policy/p": "it is meant"}' };
  expect(run([], mergePatch(DEPLOYMENT, { metadata: { annotations } })).findings).toEqual([]);
});

test('a malformed policy or binding is refused', () => {
  expect(() => run(policy({ message: 'a' }), [])).toThrow('given.yaml:1: malformed policy: spec.validations[0].expression must be a string');
  expect(() => run(policy('true', {}, { validationActions: ['Refuse'] }), [])).toThrow('spec.validationActions[0] must be "Deny", "Warn" or "Audit"');
});
