import { createRegistry } from '../../../src/catalog';
import { validate } from '../../../src/validation/engine';
import { Registry } from '../../../src/validation/registry';

/** The kinds without their families' rules and defaults. */
const registry = new Registry(createRegistry().families.map(({ name, kinds }) => ({ name, kinds, rules: () => [], effects: () => [] })));

function run(manifest: any, previous?: any) {
  const { report, subjects } = validate(registry, [{ manifest, scope: '' }], { previous: previous && [{ manifest: previous, scope: '' }] });
  return { findings: report.findings, subject: subjects[0], object: subjects[0].object as any };
}

const found = (manifest: any, previous?: any) => run(manifest, previous).findings.map(({ rule, path }) => `${rule} ${path}`);

const maker = (apiVersion: string, kind: string) => (spec: any, metadata: object = {}) => ({ apiVersion, kind, metadata: { name: 'a', ...metadata }, spec });
const apiServer = maker('operator.openshift.io/v1', 'KubeAPIServer');
const machine = maker('machine.openshift.io/v1beta1', 'Machine');
const healthCheck = maker('machine.openshift.io/v1beta1', 'MachineHealthCheck');
const autoscaler = maker('autoscaling.openshift.io/v1', 'ClusterAutoscaler');
const postgres = maker('vshn.appcat.vshn.io/v1', 'VSHNPostgreSQL');
const mapping = maker('servicebinding.io/v1', 'ClusterWorkloadResourceMapping');
const registration = maker('core.gardener.cloud/v1beta1', 'ControllerRegistration');
const deployment = (fields: object, version = 'v1') => ({ ...maker(`core.gardener.cloud/${version}`, 'ControllerDeployment')(undefined), ...fields });
const exported = (manifest: any) => ({ ...manifest, metadata: { ...manifest.metadata, resourceVersion: '7' } });

const hook = (name: string, owner = 'someone') => ({ name, owner });
const hooks = (...preDrain: object[]) => machine({ lifecycleHooks: { preDrain } });
const taint = (timeAdded: any) => machine({ taints: [{ key: 'k', effect: 'NoSchedule', timeAdded }] });
const resource = (fields: object) => registration({ resources: [{ kind: 'Extension', type: 'acl', ...fields }] });
const OWNER = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web', uid: '1' };

describe('refuses', () => {
  test.each<[string, any, string, string]>([
    ['a misspelt field', apiServer({ loglevel: 'Debug' }), 'unknown-field spec.loglevel', 'did you mean "logLevel"?'],
    ['a field one level too far out', postgres({ instances: 2 }), 'unknown-field spec.instances', 'did you mean spec.parameters.instances?'],
    ['a field one level too far in', machine({ providerSpec: { taints: [] } }), 'unknown-field spec.providerSpec.taints', 'did you mean spec.taints?'],
    ['a field that Gardener dropped', resource({ globallyEnabled: true }), 'unknown-field spec.resources[0].globallyEnabled', 'autoEnable: [shoot]'],
    ['a field named like a member of Object', apiServer({ constructor: 1 }), 'unknown-field spec.constructor', 'remove it'],
    ['an unknown field that is null', apiServer({ typo: null }), 'unknown-field spec.typo', 'remove it'],
    ['an unknown field of metadata', apiServer({}, { label: {} }), 'unknown-field metadata.label', 'did you mean "labels"?'],
    ['a status on a kind that has none', { ...mapping({}), status: {} }, 'unknown-field status', 'remove it'],
    ['an unserved version', { ...machine({ typo: 1 }), apiVersion: 'machine.openshift.io/v1' }, 'unserved-version apiVersion', 'use machine.openshift.io/v1beta1'],
    ['a number for a string', postgres({ parameters: { service: { majorVersion: 17 } } }), 'type spec.parameters.service.majorVersion', 'in quotes: "17"'],
    ['a string for a number', apiServer({ eventTTLMinutes: '60' }), 'type spec.eventTTLMinutes', 'remove the quotes: 60'],
    ['a fraction for an integer', apiServer({ eventTTLMinutes: 6.5 }), 'type spec.eventTTLMinutes', 'whole number'],
    ['one item for a list', machine({ taints: { key: 'k' } }), 'type spec.taints', 'the one item of a list'],
    ['a null item', mapping({ versions: [null] }), 'type spec.versions[0]', 'remove this empty item'],
    ['a boolean for an int-or-string', healthCheck({ maxUnhealthy: true }), 'type spec.maxUnhealthy', 'percentage'],
    ['a label value that is a number', machine({}, { labels: { 'a.b/c': 1 } }), 'type metadata.labels["a.b/c"]', 'in quotes'],
    ['metadata that is no map', { ...machine({}), metadata: 'a' }, 'type metadata', 'a map'],
    ['a missing field', hooks({ name: 'Flush' }), 'required spec.lifecycleHooks.preDrain[0].owner', 'set it to a string'],
    ['a required field that is null', apiServer(null), 'required spec', 'set it to a map'],
    ['an enum value in the wrong case', apiServer({ logLevel: 'debug' }), 'enum spec.logLevel', 'did you mean "Debug"?'],
    ['a value outside an enum', apiServer({ logLevel: 'Loud' }), 'enum spec.logLevel', 'use "Normal", "Debug", "Trace" or "TraceAll"'],
    ['a word outside a pattern of words', apiServer({ managementState: 'managed' }), 'pattern spec.managementState', 'did you mean "Managed"?'],
    ['a string outside a pattern', healthCheck({ maxUnhealthy: '101%' }), 'pattern spec.maxUnhealthy', '"0%" to "100%"'],
    ['a number below its minimum', apiServer({ eventTTLMinutes: 0 }), 'bounds spec.eventTTLMinutes', '5'],
    ['a string of too few characters', hooks(hook('Flush', '😀😀')), 'bounds spec.lifecycleHooks.preDrain[0].owner', 'add 1 character'],
    ['a list of too few items', healthCheck({ unhealthyConditions: [] }), 'bounds spec.unhealthyConditions', 'add 1 item'],
    ['a claim with a long name', postgres({}, { name: 'a'.repeat(65) }), 'bounds metadata.name', 'remove 2 characters'],
    ['an integer past 64 bits', apiServer({ failedRevisionLimit: 1e19 }), 'format spec.failedRevisionLimit', 'smaller'],
    ['a day that does not exist', taint('2025-02-29T12:00:00Z'), 'format spec.taints[0].timeAdded', 'write it like'],
    ['a duration in days', resource({ reconcileTimeout: '1d' }), 'format spec.resources[0].reconcileTimeout', '"1h30m"'],
    ['base64 with a space', deployment({ helm: { rawChart: 'H4sI AAA' } }), 'format helm.rawChart', 'spaces are not'],
    ['a repeated list key', hooks(hook('Flush'), hook('Flush', 'other')), 'duplicate-item spec.lifecycleHooks.preDrain[1]', 'change the name'],
    ['a repeated item of a set', autoscaler({ expanders: ['Random', 'Random'] }), 'duplicate-item spec.expanders[1]', 'remove one'],
    ['no metadata', { ...machine({}), metadata: null }, 'name metadata.name', 'give it one'],
    ['a name with a capital', machine({}, { name: 'Worker' }), 'name metadata.name', 'lower-case'],
    ['a bad name prefix', machine({}, { name: null, generateName: 'a.' }), 'name metadata.generateName', 'lower-case'],
    ['a namespace with a dot', machine({}, { namespace: 'a.b' }), 'name metadata.namespace', '63'],
    ['a bad label value', machine({}, { labels: { a: 'b c' } }), 'label metadata.labels.a', '63'],
    ['a bad annotation key', machine({}, { annotations: { 'a/b/c': '' } }), 'annotation metadata.annotations["a/b/c"]', 'DNS name'],
    ['annotations past 256 KiB', machine({}, { annotations: { a: '', big: 'é'.repeat(131_071) } }), 'annotation metadata.annotations', '"big"'],
    ['a bad finalizer', machine({}, { finalizers: [null] }), 'finalizer metadata.finalizers[0]', 'DNS name'],
    ['opposite finalizers', machine({}, { finalizers: ['orphan', 'foregroundDeletion'] }), 'finalizer metadata.finalizers', 'keep one'],
    ['an owner without uid', machine({}, { ownerReferences: [{ ...OWNER, uid: null }] }), 'owner-reference metadata.ownerReferences[0].uid', 'copy it'],
    ['two controllers', machine({}, { ownerReferences: ['1', '2'].map(uid => ({ ...OWNER, uid, controller: true })) }),
      'owner-reference metadata.ownerReferences[1].controller', 'one owner only'],
    ['a null item, which Go reads as empty', resource({ autoEnable: [null] }), 'enum spec.resources[0].autoEnable[0]', '"shoot" or "seed"'],
  ])('%s', (_, manifest, finding, hint) => {
    expect(found(manifest)).toEqual([`schema/${finding}`]);
    expect(run(manifest).findings[0].hint).toContain(hint);
  });
});

describe('accepts', () => {
  test.each<[string, any]>([
    ['both forms of an int-or-string', healthCheck({ maxUnhealthy: -1, nodeStartupTimeout: '0' })],
    ['an int32 past 32 bits, as the server does', apiServer({ failedRevisionLimit: 3_000_000_000 })],
    ['a time in lower case', taint('2024-02-29t23:59:59.5z')],
    ['base64 with line breaks', deployment({ helm: { rawChart: 'H4sI\r\nAA==\n' } })],
    ['the other fields of another version', deployment({ type: 'helm', providerConfig: { chart: 1 } }, 'v1beta1')],
    ['a name prefix in place of a name', machine({}, { name: undefined, generateName: 'worker-' })],
    ['capitals in the prefix of an annotation key', machine({}, { annotations: { 'Example.org/a': 'x' } })],
    ['annotations of exactly 256 KiB', machine({}, { annotations: { a: 'x'.repeat(262_143) } })],
    ['the null timestamp that Go leaves in embedded metadata', machine({ metadata: { creationTimestamp: null } })],
    ['the server\'s fields and any status', {
      ...exported(machine({}, { uid: 'u', generation: 2, creationTimestamp: '2025-03-01T12:00:00Z', managedFields: [{ fieldsV1: { 'f:spec': {} } }] })),
      status: { phase: 1, fromNewerRelease: true },
    }],
  ])('%s', (_, manifest) => {
    expect(found(manifest)).toEqual([]);
  });
});

test('a list for a time is only a warning, because the server takes it', () => {
  expect(run(taint([])).findings).toMatchObject([{ rule: 'schema/type', severity: 'warning' }]);
});

describe('the decoded object', () => {
  test('has defaults for absent and null fields, inside other defaults too', () => {
    expect(run(healthCheck({ maxUnhealthy: null })).object.spec).toEqual({ maxUnhealthy: '100%', nodeStartupTimeout: '10m' });
    expect(run(postgres({ parameters: {} })).object.spec.parameters.security.deletionProtection).toBe(true);
  });

  test('shares nothing with the defaults', () => {
    const manifest = postgres({ parameters: {} });
    run(manifest).object.spec.parameters.security.deletionProtection = false;
    expect(run(manifest).object.spec.parameters.security.deletionProtection).toBe(true);
  });

  test('leaves the manifest as it is, and shares the parts that need no change', () => {
    const service = () => ({ pgSettings: { timezone: 'UTC' } });
    const manifest = postgres({ parameters: { service: service() } });
    expect(run(manifest).object.spec.parameters.service.pgSettings).toBe(manifest.spec.parameters.service.pgSettings);
    expect(manifest).toEqual(postgres({ parameters: { service: service() } }));
  });

  test('keeps a null only where it is nullable or free-form', () => {
    const { spec } = run(apiServer({ observedConfig: null, unsupportedConfigOverrides: { a: null }, managementState: null })).object;
    expect(spec).toEqual({ observedConfig: null, unsupportedConfigOverrides: { a: null }, logLevel: 'Normal', operatorLogLevel: 'Normal' });
  });

  test('keeps a key named __proto__ as a key', () => {
    const { object } = run(apiServer({ observedConfig: JSON.parse('{"__proto__": {"a": 1}}') }));
    expect(JSON.stringify(object.spec.observedConfig)).toBe('{"__proto__":{"a":1}}');
  });

  test('has no unknown field, no status, and no namespace if it is cluster-scoped', () => {
    const { object } = run({ ...autoscaler({ typo: 1 }, { namespace: 'Any.Thing' }), status: {} });
    expect(object).toEqual(autoscaler({}));
  });
});

describe('on update', () => {
  const condition = (timeout: string) => ({ type: 'Ready', status: 'False', timeout });

  test('an unchanged faulty value passes, and a changed one does not', () => {
    const previous = exported(apiServer({ eventTTLMinutes: 1 }));
    expect(found(apiServer({ eventTTLMinutes: 1, logLevel: 'Debug' }), previous)).toEqual([]);
    expect(found(apiServer({ eventTTLMinutes: 2 }), previous)).toEqual(['schema/bounds spec.eventTTLMinutes']);
  });

  test('an item of a keyed list is followed when it moves', () => {
    expect(found(hooks(hook('First'), hook('Flush', 'x')), exported(hooks(hook('Flush', 'x'))))).toEqual([]);
  });

  test('an item of another list passes only while the whole list is unchanged', () => {
    const previous = exported(healthCheck({ unhealthyConditions: [condition('5')] }));
    expect(found(healthCheck({ unhealthyConditions: [condition('5')], maxUnhealthy: 1 }), previous)).toEqual([]);
    expect(found(healthCheck({ unhealthyConditions: [condition('5'), condition('5m')] }), previous))
      .toEqual(['schema/pattern spec.unhealthyConditions[0].timeout']);
  });

  test('a missing field passes only while its map is unchanged', () => {
    const previous = exported(autoscaler({ scaleDown: {} }));
    expect(found(autoscaler({ scaleDown: {}, logVerbosity: 2 }), previous)).toEqual([]);
    expect(found(autoscaler({ scaleDown: { unneededTime: '5m' } }), previous)).toEqual(['schema/required spec.scaleDown.enabled']);
  });

  test('an item that lacks its key is never excused, nor a map that holds free-form fields', () => {
    const keyless = { lifecycleHooks: { preDrain: [{ owner: 'someone' }] } };
    expect(found(machine({ ...keyless, providerID: 'new' }), exported(machine(keyless))))
      .toEqual(['schema/required spec.lifecycleHooks.preDrain[0].name']);

    const controlPlane = (value: object, labels?: object) => maker('machine.openshift.io/v1', 'ControlPlaneMachineSet')({
      selector: {},
      template: { machines_v1beta1_machine_openshift_io: { metadata: { labels: {} }, spec: { providerSpec: { value } } } },
    }, { labels });
    expect(found(controlPlane({}, { a: 'b' }), exported(controlPlane({})))).toEqual([]);
    expect(found(controlPlane({ kind: 'Any' }, { a: 'b' }), exported(controlPlane({ kind: 'Any' })))).toEqual(['schema/required spec.template.machineType']);
  });

  test('duplicates pass if the stored object has some', () => {
    const manifest = autoscaler({ expanders: ['Random', 'Random'] });
    expect(found(manifest, exported(autoscaler({ expanders: ['Priority', 'Priority'] })))).toEqual([]);
    expect(found(manifest, exported(autoscaler({})))).toEqual(['schema/duplicate-item spec.expanders[1]']);
  });

  test('nothing is excused in metadata, or by Gardener\'s own server', () => {
    const labels = { a: 1 };
    expect(found(machine({ providerID: 'new' }, { labels }), machine({}, { labels }))).toEqual(['schema/type metadata.labels.a']);
    const deploying = (primary: boolean) => registration({ resources: [{ kind: 'Worker', type: 'aws', primary }], deployment: { policy: 'Never' } });
    expect(found(deploying(true), deploying(false))).toEqual(['schema/enum spec.deployment.policy']);
  });

  test('a name prefix only has to be fit for a URL', () => {
    expect(found(machine({}, { generateName: 'Any' }), exported(machine({})))).toEqual([]);
    expect(found(machine({}, { generateName: 'a/b' }), exported(machine({})))).toEqual(['schema/name metadata.generateName']);
  });

  test('the stored status stays, whatever the manifest says', () => {
    const previous = { ...exported(machine({})), status: { phase: 'Running' } };
    expect(run({ ...machine({ providerID: 'new' }), status: { phase: 'Failed' } }, previous).object.status).toEqual({ phase: 'Running' });
  });

  test('the fields of an export that come from a newer release or another version are not blamed on the manifest', () => {
    expect(found(apiServer({ logLevel: 'Debug' }), exported(apiServer({ fromNewerRelease: true })))).toEqual([]);
    expect(found(deployment({ type: 'helm' }, 'v1beta1'), exported(deployment({ helm: { values: {} } })))).toEqual([]);
  });

  test('an unknown field is refused even if it is the only change, unless the export shows that the cluster has it', () => {
    const { findings } = run(apiServer({ novel: 1 }), exported(apiServer({})));
    expect(findings).toMatchObject([{ rule: 'schema/unknown-field', severity: 'error' }]);
    expect(found(apiServer({ novel: 2, logLevel: 'Debug' }), exported(apiServer({ novel: 1 })))).toEqual([]);
    expect(found(apiServer({ novel: 1, logLevel: 'Debug' }), apiServer({ novel: 1 }))).toEqual(['schema/unknown-field spec.novel']);
  });

  test('empty labels and annotations are no change', () => {
    expect(run(machine({}, { labels: {}, annotations: {} }), exported(machine({}))).subject.unchanged).toBe(true);
  });

  test('an export in another version of the same schema is no change', () => {
    expect(run({ ...mapping({}), apiVersion: 'servicebinding.io/v1beta1' }, exported(mapping({}))).subject.unchanged).toBe(true);
  });
});

test('long strings get their verdict, and a short message', () => {
  const digits = '1'.repeat(100_000);
  const manifest = healthCheck({ nodeStartupTimeout: digits, maxUnhealthy: `${digits}x`, unhealthyConditions: [{ type: 'a', status: 'b', timeout: '1s'.repeat(8e6) }] });
  const { findings } = run(manifest);
  expect(findings.map(({ path }) => path)).toEqual(['spec.maxUnhealthy', 'spec.nodeStartupTimeout', 'spec.unhealthyConditions[0].timeout']);
  expect(Math.max(...findings.map(({ message }) => message.length))).toBeLessThan(200);
});
