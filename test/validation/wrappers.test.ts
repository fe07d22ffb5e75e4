import { join } from 'node:path';
import { ApiObject, Testing } from 'cdk8s';
import { Plan, Validation } from '../../src';
import { toYaml } from '../../src/manifest/write';
import { inFolder } from '../support/cli';
import { findingsOf } from '../support/findings';
import { redis, scheduler } from '../support/objects';

const ACM = 'policy.open-cluster-management.io/v1';
const entry = (objectDefinition: object, complianceType = 'musthave') => ({ complianceType, objectDefinition });
const configuration = (spec: object, name = 'c') => ({ apiVersion: ACM, kind: 'ConfigurationPolicy', metadata: { name }, spec });
const policy = (entries: object[], name = 'p', spec = {}, inner = {}) => ({
  apiVersion: ACM,
  kind: 'Policy',
  metadata: { name },
  spec: { 'remediationAction': 'enforce', ...spec, 'policy-templates': [{ objectDefinition: configuration({ ...inner, 'object-templates': entries }) }] },
});
const syncSet = (resources: object[], spec = {}) => ({
  apiVersion: 'hive.openshift.io/v1', kind: 'SelectorSyncSet', metadata: { name: 's' }, spec: { ...spec, resources },
});
const template = (objects: object[], parameters: object[] = []) => ({
  apiVersion: 'template.openshift.io/v1', kind: 'Template', metadata: { name: 't' }, objects, parameters,
});
const machineSet = (spec: object) => ({
  apiVersion: 'machine.openshift.io/v1beta1', kind: 'MachineSet', metadata: { name: 'a', namespace: 'openshift-machine-api' }, spec,
});
const LOUD = scheduler({ logLevel: 'Loud' });

function changesOf(now: object[], previous: object[]) {
  return Plan.forManifests(now, { previous }).changes.filter(({ object }) => !/Policy|SyncSet|Template/.test(object.kind))
    .map(({ action, object, values }) => [action, object.kind, ...values.map(({ path, before, after }) => `${path} ${before}>${after}`)].join(' '));
}

describe('a finding inside a wrapper', () => {
  test.each([
    ['a Policy', policy([entry(LOUD)])],
    ['a raw template', configuration({ 'object-templates-raw': toYaml([[entry(LOUD)]]) })],
    ['a raw template with actions', configuration({
      'object-templates-raw': `{{/* two\nlines */}}\n{{- range $a := .B }}\n${toYaml([[entry(LOUD)]])}      operatorLogLevel: {{ $a }}\n{{- end }}\n`,
    })],
    ['a SyncSet', syncSet([LOUD])],
    ['a List in a SyncSet in a Template', template([syncSet([{ apiVersion: 'v1', kind: 'List', items: [LOUD] }])])],
  ])('has its own line in %s', (_, wrapper) => {
    const text = toYaml([wrapper]);
    const { findings, summary } = inFolder({ 'a.yaml': text }, folder => Validation.checkFiles([folder]));
    const line = text.split('\n').findIndex(content => content.includes('Loud')) + 1;
    expect(findings).toMatchObject([{ rule: 'schema/enum', path: 'spec.logLevel', line, object: { kind: 'KubeScheduler' } }]);
    expect(summary).toMatchObject({ checked: 1, skipped: 1 });
  });

  test('is found in a saved policy', () => {
    expect(Validation.checkFiles([join(__dirname, '../cases/files/acm-policy.yaml')]).findings).toMatchObject([{ path: 'spec.noSuchField', line: 14 }]);
  });

  test('names the construct at synth, where the wrapper can suppress it', () => {
    const chart = Testing.chart();
    const wrapper = new ApiObject(chart, 'Policy', policy([entry(scheduler({ logLevel: 'Loud', operatorLogLevel: '{{hub .Level hub}}' }))]));
    expect(Validation.checkApp(chart).findings).toMatchObject([{ path: 'spec.logLevel', constructPath: wrapper.node.path }]);
    Validation.suppress(wrapper, 'schema/enum', 'a newer release has this level');
    expect(Validation.checkApp(chart).findings).toEqual([]);
  });
});

describe('what a wrapper holds', () => {
  test('may be partial in a policy, and not in a SyncSet', () => {
    expect(findingsOf([policy([entry(machineSet({ replicas: 2 }))])])).toEqual([]);
    expect(findingsOf([policy([entry(machineSet({ replicas: 'two' }))])])).toEqual(['error schema/type spec.replicas']);
    expect(findingsOf([syncSet([machineSet({ replicas: 2 })])])).not.toEqual([]);
  });

  test('is not judged as a create if the policy forbids it', () => {
    expect(findingsOf([policy([entry(LOUD, 'mustnothave')])])).toEqual([]);
  });

  test('is a duplicate only within one wrapper', () => {
    expect(findingsOf([policy([entry(scheduler())], 'a'), policy([entry(scheduler())], 'b'), syncSet([scheduler()]), scheduler()])).toEqual([]);
    expect(findingsOf([syncSet([scheduler(), scheduler()])])).toEqual(['warning manifest/duplicate-object metadata.name']);
  });

  test('gets the defaults of a Template, and is checked without the parameters that have none', () => {
    const object = scheduler({ logLevel: '${LEVEL}', failedRevisionLimit: '${{LIMIT}}' });
    const findingsWith = (level?: string, limit?: string) => (
      findingsOf([template([object], [{ name: 'LEVEL', value: level }, { name: 'LIMIT', value: limit }])])
    );
    expect([findingsWith('Debug', '3'), findingsWith()]).toEqual([[], []]);
    expect(findingsWith('Loud')).toEqual(['error schema/enum spec.logLevel']);
    expect(findingsWith('Debug', 'three')).toEqual(['error schema/type spec.failedRevisionLimit']);
  });
});

describe('a plan', () => {
  const level = (logLevel: string, name?: string) => policy([entry(scheduler({ logLevel }))], name);
  const cache = redis('cache', { security: { deletionProtection: false } });

  test('pairs the objects of each policy, whatever their order', () => {
    expect(changesOf([level('Trace', 'b'), level('Debug', 'a')], [level('Debug', 'a'), level('Normal', 'b')]))
      .toEqual(['update KubeScheduler spec.logLevel Normal>Trace']);
  });

  test('keeps the fields that musthave does not name, which mustonlyhave removes', () => {
    const previous = [scheduler({ logLevel: 'Debug', operatorLogLevel: 'Trace' })];
    expect(changesOf([level('Debug')], previous)).toEqual([]);
    expect(changesOf([policy([entry(scheduler({ logLevel: 'Debug' }), 'mustonlyhave')])], previous)).toEqual(['update KubeScheduler spec.operatorLogLevel Trace>Normal']);
  });

  test('takes mustnothave for a delete, once', () => {
    const forbidding = policy([entry(cache, 'mustnothave')]);
    const exported = { ...cache, metadata: { ...cache.metadata, resourceVersion: '1' } };
    for (const previous of [policy([]), policy([entry(cache)]), exported]) expect(changesOf([forbidding], [previous])).toEqual(['delete VSHNRedis']);
    expect(changesOf([forbidding], [forbidding])).toEqual([]);
    expect(changesOf([policy([])], [forbidding])).toEqual([]);
    expect(Plan.forManifests([forbidding], { previous: [policy([])] }).changes.flatMap(({ effects }) => effects))
      .toMatchObject([{ destructive: true }]);
  });

  test.each([
    ['a policy', (objects: object[]) => policy(objects.map(object => entry(object))), []],
    ['a policy that prunes', (objects: object[]) => policy(objects.map(object => entry(object)), 'p', {}, { pruneObjectBehavior: 'DeleteAll' }), ['delete VSHNRedis']],
    ['a SyncSet', (objects: object[]) => syncSet(objects), []],
    ['a SyncSet that syncs', (objects: object[]) => syncSet(objects, { resourceApplyMode: 'Sync' }), ['delete VSHNRedis']],
    ['a Template', (objects: object[]) => template(objects), ['delete VSHNRedis']],
  ])('knows what becomes of an object that leaves %s', (_, wrap, changes) => {
    expect(changesOf([wrap([])], [wrap([cache])])).toEqual(changes);
  });

  test('has no change for a policy that only informs, until it enforces', () => {
    const informing = policy([entry(cache)], 'p', { remediationAction: 'inform' }, { remediationAction: 'enforce' });
    expect(changesOf([informing], [policy([])])).toEqual([]);
    expect(changesOf([policy([entry(cache)])], [informing])).toEqual(['create VSHNRedis']);
  });

  test('only warns of the old faults in a policy that informs, and fails on a new one', () => {
    const informing = (logLevel: string) => [policy([entry(scheduler({ logLevel }))], 'p', { remediationAction: 'inform' })];
    const severities = (logLevel: string) => Plan.forManifests(informing(logLevel), { previous: informing('Loud') }).findings.map(({ severity }) => severity);
    expect([severities('Loud'), severities('Louder')]).toEqual([['warning'], ['error']]);
  });

  test('shows no parameter that a Secret holds', () => {
    const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'a' }, stringData: { password: '${PASSWORD}' } };
    const objects = [secret, scheduler({ logLevel: '${LEVEL}' }, { annotations: { password: '${PASSWORD}' } })];
    const version = (password: string, value: string) => [template(objects, [{ name: 'PASSWORD', value: password }, { name: 'LEVEL', value }])];
    const plan = JSON.stringify(Plan.forManifests(version('hunter2', 'Debug'), { previous: version('hunter1', 'Normal') }));
    expect(plan).toContain('{"path":"spec.logLevel","before":"Normal","after":"Debug"}');
    expect(plan).not.toContain('hunter');
  });
});
