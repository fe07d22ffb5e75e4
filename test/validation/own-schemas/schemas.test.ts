import { join } from 'node:path';
import { ApiObject, Chart } from 'cdk8s';
import { dump } from 'js-yaml';
import { GROUP, INTEGER, INT_OR_STRING, TEXT, WIDGET, crdOf, judge, objectOf, policyOf, registryWith, rules, struct } from './fixtures';
import { readCrds } from '../../../projenrc/schemas/crd';
import { App, Plan, Validation, ValidationPlugin } from '../../../src';
import { cloneJson, mergePatch, withValueAt } from '../../../src/manifest/json';
import { toYaml } from '../../../src/manifest/write';
import { inFolder, runCli } from '../../support/cli';

const widgets = registryWith([WIDGET]);
const linesOf = ({ findings }: { findings: any[] }) => findings.map(({ rule, path, message, hint }) => `${rule} ${path}: ${message}; ${hint}`);
const judged = (spec: any, value: any) => judge(registryWith([crdOf('Thing', spec)]), objectOf('Thing', value));

describe('a finding', () => {
  test.each([
    [{ replica: 3 }, 'schema/unknown-field spec.replica: unknown field "replica"; did you mean "replicas"?'],
    [{ limit: 10 }, 'schema/bounds spec.limit: must be more than 0 and less than 10, got 10; use a smaller number'],
    [{ step: 3 }, 'schema/bounds spec.step: must be a multiple of 2, got 3; round it to one'],
    [{ source: {} }, 'schema/alternatives spec.source: has none of the forms that this field allows; set git; or set oci'],
    [{ source: { git: 'a', oci: 'b' } }, 'schema/alternatives spec.source: must have git or have oci, but only one of these; keep one of them'],
    [{ source: { git: 'a', tag: 'b' } }, 'schema/alternatives spec.source: must not have git with tag; change or remove it'],
    [{ limit: 2, replicas: 3 }, 'schema/cel spec.replicas: must be at most 2; meet the rule `!has(self.limit) || self.replicas <= self.limit`'],
    [{ steps: [{ run: 'a' }] }, 'schema/cel spec.steps[0].run: breaks a rule of its CRD; meet the rule `self != "a"`'],
  ])('for %j names the field and the fix', (spec, line) => {
    expect(linesOf(judge(widgets, objectOf('Widget', spec)))).toEqual([line]);
  });

  test('says why a rule fails to evaluate', () => {
    expect(judged(struct({ a: INTEGER }, rules('self.a > 0')), {}).errors[0].message).toBe("the CRD's rule cannot be evaluated: no such key: a");
    expect(judged({ ...INT_OR_STRING, ...rules('isQuantity(self)') }, 1).errors[0].message).toMatch(/: there is no isQuantity\(int\)$/);
  });
});

describe('what cannot be evaluated', () => {
  const list = { type: 'array', items: INTEGER };

  test.each([
    ['an unknown function', { ...TEXT, ...rules('self.shout() == "A"') }, 'a', 'shout(string) is not implemented'],
    ['an unknown function beside an error', { ...TEXT, ...rules('self.shout() || int(self) > 0') }, 'a', 'shout(string) is not implemented'],
    ['unknown syntax', { ...TEXT, ...rules('self ~ 1') }, 'a', 'it does not parse'],
    ['a long loop', { ...list, ...rules('self.all(a, self.all(b, self.all(c, a + b + c >= 0)))') }, Array(2000).fill(1), 'too many steps'],
    ['growing text', { ...TEXT, ...rules(`size([self]${'.map(a, a + a)'.repeat(40)}[0]) > 0`) }, 'a', 'too many steps'],
    ['a malformed pattern', { type: 'string', not: { pattern: '(?=a)' } }, 'a', 'the pattern was not checked'],
    ['a long match', { type: 'string', pattern: '^(a?){900}b' }, 'a'.repeat(50_000), 'the text is too long for it'],
  ])('is named for %s, and is no finding', (_, spec, value, reason) => {
    const { findings, notices } = judged(spec, value);
    expect([findings, notices]).toEqual([[], [expect.stringContaining(reason)]]);
  });

  test('is an object that SOPS has encrypted', () => {
    const encrypted = { ...objectOf('Widget', { replicas: 'ENC[AES256_GCM,data:AA==,type:int]' }), sops: { mac: 'ENC[]' } };
    expect(judge(widgets, encrypted)).toMatchObject({ findings: [], notices: [expect.stringContaining('SOPS')] });
  });

  test('is not named where the rest of the rule decides', () => {
    expect(judged({ ...TEXT, ...rules('self.shout() || self == "a"') }, 'a')).toMatchObject({ findings: [], notices: [] });
  });

  test('is a rule that needs the status of an object that was only given as last applied', () => {
    const root = { properties: { status: struct({ ready: TEXT }) }, ...rules('self.spec == "a" || has(self.status)') };
    const crd = crdOf('Thing', TEXT, root, { subresources: { status: {} } });
    const change = (previous?: any) => judge(registryWith([crd]), objectOf('Thing', 'b'), previous);
    const exported = objectOf('Thing', 'a', { resourceVersion: '1' });

    expect(change(objectOf('Thing', 'a'))).toMatchObject({ errors: [], notices: [expect.stringContaining('it reads the status')] });
    expect(change({ ...exported, status: { ready: 'yes' } })).toMatchObject({ errors: [], notices: [] });
    expect([change(exported), change()].map(({ errors }) => errors.length)).toEqual([1, 1]);
  });

  test('is a transition rule between versions that a webhook converts', () => {
    const crd = crdOf('Thing', { ...TEXT, ...rules('self == oldSelf') });
    crd.spec.versions.push({ ...crd.spec.versions[0], name: 'v2' });
    const update = (strategy: string) => (
      judge(registryWith([mergePatch(crd, { spec: { conversion: { strategy } } })]), { ...objectOf('Thing', 'b'), apiVersion: `${GROUP}/v2` }, objectOf('Thing', 'a'))
    );
    expect(update('None').errors).toHaveLength(1);
    expect(update('Webhook')).toMatchObject({ findings: [], notices: [expect.stringContaining('another version')] });
  });
});

test('a pattern that would backtrack gets its verdict', () => {
  expect(judged({ type: 'string', pattern: '^(a+)+$' }, `${'a'.repeat(5000)}!`).errors.map(({ rule }) => rule)).toEqual(['schema/pattern']);
});

test.each([
  'self.split(",").join("-") == "b-a-b"',
  'self.split(",").sort() == ["a", "b", "b"] && self.split(",").distinct() == ["b", "a"]',
  'lists.range(4).slice(1, 3).reverse() == [2, 1] && [[1], [2]].flatten().sortBy(n, -n).first() == optional.of(2)',
  'optional.unwrap([optional.of(1), optional.none()]) == [1]',
])('%s holds', rule => {
  expect(judged({ ...TEXT, ...rules(rule) }, 'b,a,b')).toMatchObject({ findings: [], notices: [] });
  expect(judged({ ...TEXT, ...rules(`!(${rule})`) }, 'b,a,b').errors).toHaveLength(1);
});

test('a rule sees the name that the server makes from generateName', () => {
  expect(judge(widgets, objectOf('Widget', {}, { name: undefined, generateName: 'a-' })).findings).toEqual([]);
});

test('a status is an ordinary field of a kind without the status subresource', () => {
  const registry = registryWith([crdOf('Thing', TEXT, { properties: { status: { ...TEXT, enum: ['Up'] } } })]);
  const thing = (status: string) => ({ ...objectOf('Thing', 'a'), status });
  expect([judge(registry, thing('Down')), judge(registry, thing('Down'), thing('Up')), judge(registry, thing('Up'), thing('Down'))].map(({ errors }) => errors.length))
    .toEqual([1, 1, 0]);
});

describe('a CRD for a kind of ours', () => {
  const ours = readCrds().find(crd => crd.spec.names.kind === 'MachineHealthCheck')!;
  const crd: any = cloneJson(ours as any);
  const { spec } = crd.spec.versions[0].schema.openAPIV3Schema.properties;
  spec.properties.preview = { ...TEXT, ...rules('self != "off"') };
  const check = (more: any) => ({
    apiVersion: 'machine.openshift.io/v1beta1',
    kind: 'MachineHealthCheck',
    metadata: { name: 'workers', namespace: 'openshift-machine-api' },
    spec: { selector: { matchLabels: { a: 'b' } }, unhealthyConditions: [{ type: 'Ready', status: 'False', timeout: '5m' }], ...more },
  });
  const idsOf = (schemas: any[], more: any) => judge(registryWith(schemas), check(more)).findings.map(({ rule }) => rule);

  test('takes the place of our schema', () => {
    expect([idsOf([], { preview: 'on' }), idsOf([crd], { preview: 'on' }), idsOf([crd], { preview: 'off' })]).toEqual([['schema/unknown-field'], [], ['schema/cel']]);
  });

  test('leaves our rules in force, and they speak in place of its CEL', () => {
    const scaler: any = cloneJson(readCrds().find(other => other.spec.names.kind === 'MachineAutoscaler') as any);
    Object.assign(scaler.spec.versions[0].schema.openAPIV3Schema.properties.spec, rules('self.minReplicas <= self.maxReplicas'));
    const manifest = {
      ...check({}),
      apiVersion: 'autoscaling.openshift.io/v1beta1',
      kind: 'MachineAutoscaler',
      spec: { minReplicas: 3, maxReplicas: 2, scaleTargetRef: { apiVersion: 'machine.openshift.io/v1beta1', kind: 'MachineSet', name: 'a' } },
    };
    expect(judge(registryWith([scaler]), manifest).errors.map(({ rule }) => rule)).toEqual([expect.stringMatching(/^machineapi\//)]);
  });
});

test('of two different CRDs of one kind the later is used, and a notice says so', () => {
  const { findings, notices } = judge(registryWith([crdOf('Thing', INTEGER), crdOf('Thing', TEXT)]), objectOf('Thing', 'a'));
  expect([findings, notices]).toEqual([[], [expect.stringContaining('the later one is used')]]);
});

test('a kind whose CRD was left out is not taken for a slip of another kind of its group', () => {
  const registry = registryWith([crdOf('HTTPRoute', TEXT)]);
  expect(['GRPCRoute', 'HttpRoute'].map(kind => judge(registry, objectOf(kind, 'a')).findings.map(({ rule }) => rule))).toEqual([[], ['manifest/misspelt-kind']]);
});

describe('bad input', () => {
  const SPEC = ['spec', 'versions', 0, 'schema', 'openAPIV3Schema', 'properties', 'spec'];
  const check = (files: any, path = 'crd.yaml') => inFolder(files, folder => Validation.checkManifests([], { schemas: [join(folder, path)] }));

  test.each([
    [['spec', 'scope'], 'Global', /crd.yaml:7: malformed CRD: spec.scope must be "Namespaced" or "Cluster", got "Global"/],
    [['apiVersion'], 'apiextensions.k8s.io/v1beta1', /apiVersion must be "apiextensions.k8s.io\/v1"/],
    [['spec', 'versions'], [], /must list at least one version/],
    [['spec'], { conversion: { strategy: 'Webhook' } }, /spec.names is missing; if this is a patch, /],
    [SPEC, { ...INTEGER, default: '1' }, /properties.spec.default must be of the type integer, got "1"/],
    [SPEC, { type: 'text' }, /properties.spec.type must be "object", /],
    [SPEC, {}, /properties.spec must have a type/],
    [SPEC, { type: 'array' }, /properties.spec must have items/],
    [SPEC, { type: 'object', required: 'a' }, /required must be a list of strings/],
    [SPEC, { $ref: '#/a' }, /is not allowed in a CRD/],
    [SPEC, { ...TEXT, ...rules({ message: 'a' }) }, /\[0\].rule must be a string/],
  ])('a CRD with a faulty %j is refused', (path, value, message) => {
    expect(() => check({ 'crd.yaml': [withValueAt(crdOf('Thing', TEXT), path, value)] })).toThrow(message);
  });

  test.each([
    [{}, /crd.yaml: no such file/],
    [{ 'crd.yaml': [objectOf('Thing', 'a')] }, /holds no CRD and no OpenAPI v3 document/],
    [{ 'crd.yaml': 'swagger: "2.0"' }, /openapi must be a version 3 of OpenAPI/],
    [{ 'crd.yaml': 'a: [' }, /crd.yaml:\d: /],
  ])('the files %j are refused', (files, message) => {
    expect(() => check(files)).toThrow(message);
  });

  const long = (kind: string, spec: any) => crdOf(kind, { ...spec, description: 'a\n'.repeat(2000) }, {}, { subresources: { status: {} } });
  const longCrds = [long('Broken', { type: 'text' }), long('Thing', INTEGER)];

  test.each([
    ['stream', [objectOf('Thing', 'a'), ...longCrds]],
    ['List', [{ apiVersion: 'v1', kind: 'List', items: longCrds }]],
  ])('the schema of a long CRD in a %s is read for the first object of its kind', (_, documents) => {
    const text = toYaml(documents).replaceAll('\n', '\r\n');
    inFolder({ 'crds.yaml': text }, folder => {
      const findingsOf = (kind: string) => Validation.checkManifests([objectOf(kind, 'a')], { schemas: [folder] }).findings;
      expect(findingsOf('Thing')).toMatchObject([{ rule: 'schema/type', path: 'spec' }]);
      expect(() => findingsOf('Broken')).toThrow(`crds.yaml:${text.split('\n').findIndex(line => line.includes('type: text')) + 1}: malformed CRD`);
    });
  });

  test('the schema of a long CRD may have an alias of an anchor in another version', () => {
    const crd = long('Thing', INTEGER);
    const [first] = crd.spec.versions;
    crd.spec.versions.push({ ...first, name: 'v2', schema: { openAPIV3Schema: struct(first.schema.openAPIV3Schema.properties) } });
    const text = dump(crd);
    const { findings } = inFolder({ 'crd.yaml': text }, folder => (
      Validation.checkManifests([{ ...objectOf('Thing', 'a'), apiVersion: `${GROUP}/v2` }], { schemas: [folder] })
    ));
    expect([text.includes('properties: *'), findings]).toMatchObject([true, [{ rule: 'schema/type', path: 'spec' }]]);
  });

  test('a mistake in a JSON List has its line', () => {
    const text = JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [WIDGET, crdOf('Thing', { type: 'text' })] }, undefined, 2);
    const line = text.split('\n').findIndex(candidate => candidate.includes('"text"')) + 1;
    expect(() => check({ 'crd.json': text }, 'crd.json')).toThrow(`crd.json:${line}: malformed CRD`);
  });

  test('other files in a folder are passed over', () => {
    expect(check({ 'crd.yaml': [WIDGET, objectOf('Widget', {})], 'template.yaml': '{{ a: [' }, '.').findings).toEqual([]);
  });
});

describe('every front', () => {
  const manifests = [objectOf('Widget', { step: 3 }), { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' } }];
  const files = { 'app.yaml': manifests, 'crds/widget.yaml': [WIDGET], 'policy.yaml': policyOf('fast', 'widgets', { validations: ['object.spec.mode == "Fast"'] }) };
  const IDS = ['schema/bounds', 'policy/fast', 'schema/missing'];
  const optionsIn = (folder: string) => ({ schemas: [join(folder, 'crds')], policies: [join(folder, 'policy.yaml')], requireSchemas: true });
  const idsOf = ({ findings }: { findings: any[] }) => findings.map(({ rule }) => rule);

  test('takes the options: the library, synth and the plugin', () => inFolder(files, folder => {
    const options = optionsIn(folder);
    expect(idsOf(Validation.checkManifests(manifests, options))).toEqual(IDS);
    expect(idsOf(Validation.checkFiles([join(folder, 'app.yaml')], options))).toEqual(IDS);

    const app = new App({ validation: { schemas: options.schemas } });
    Validation.enable(app, { ...options, schemas: undefined });
    const chart = new Chart(app, 'chart');
    manifests.forEach((manifest, index) => new ApiObject(chart, `o${index}`, manifest));
    expect(() => app.synthYaml()).toThrow(new RegExp(IDS.join('.*'), 's'));
    for (const id of IDS) Validation.suppress(chart, id, 'it is meant');
    expect(Validation.checkApp(app).summary).toMatchObject({ errors: 0, warnings: 0, suppressed: 3 });

    const violations: any[] = [];
    new ValidationPlugin(options).validate({ manifests: [join(folder, 'app.yaml')], report: { addViolation: (found: any) => violations.push(found), submit() {} } });
    expect(violations.map(({ ruleName }) => ruleName)).toEqual(IDS);
  }));

  test('takes the options: the flags and the config file', () => {
    const flagged = runCli(['validate', 'app.yaml', '--schemas', 'crds', '--policies', 'policy.yaml', '--require-schemas'], { files });
    expect([flagged.status, flagged.stdout.match(/(?<=\[)[a-z/]+(?=\]$)/gm)]).toEqual([1, IDS]);
    expect(flagged.stdout).toContain('no schema for v1 ConfigMap\n1 object checked, 1 skipped');

    const config = 'version: 1\nschemas: [../crds]\npolicies: [../policy.yaml]\nrequireSchemas: true\n';
    const report = JSON.parse(runCli(['validate', 'app.yaml', '--config', 'etc/c.yaml', '--format', 'json'], { files: { ...files, 'etc/c.yaml': config } }).stdout);
    expect([idsOf(report), report.skippedKinds]).toEqual([IDS, ['v1 ConfigMap']]);
  });

  test('`rules` explains a policy of the config file', () => {
    const { stdout } = runCli(['rules', 'policy/fast'], { files: { ...files, 'cdk8s-platform.yaml': 'version: 1\npolicies: [policy.yaml]\n' } });
    expect(stdout).toContain('An object meets the ValidatingAdmissionPolicy fast.');
  });

  test('a plan knows the defaults and the scope', () => inFolder({ 'crd.yaml': [mergePatch(WIDGET, { spec: { scope: 'Cluster' } })] }, folder => {
    const changes = (schemas?: string[]) => (
      Plan.forManifests([objectOf('Widget', { replicas: 1 }, { namespace: 'other' })], { previous: [objectOf('Widget', {})], schemas }).changes
    );
    expect(changes().map(({ action }) => action)).toEqual(['create', 'delete']);
    expect(changes([folder])).toEqual([]);
  }));
});
