import {
  L, S, T, TV, VALUES, clusterAutoscaler, controlPlane, exported, healthCheck, machine, machineAutoscaler, machineSet, patched, setWith, valueOf,
} from './manifests';
import { findingsOf } from '../../support/findings';

/** What the row shows, the manifests, the findings, and the previous manifest of an update. */
type Row = [title: string, manifests: any, findings: string[], previous?: any];

const error = (rule: string, ...paths: string[]) => paths.map(path => `error ${rule.includes('/') ? rule : `machineapi/${rule}`} ${path}`);
const warning = (rule: string, ...paths: string[]) => paths.map(path => `warning machineapi/${rule} ${path}`);

function table(subject: string, rows: Row[]) {
  describe(subject, () => {
    test.each(rows.map(([title, manifests, findings, previous]) => ({ title, manifests, findings, previous })))('$title', ({ manifests, findings, previous }) => {
      expect(findingsOf([manifests].flat(), { previous: previous && [previous] })).toEqual(findings);
    });
  });
}

const term = (operator: string, values?: string[], key = `${L}cluster`) => ({ selector: { matchExpressions: [{ key, operator, values }] } });
const TERM = 'spec.selector.matchExpressions[0]';

table('a MachineSet\'s selector', [
  ['may use expressions', setWith(term('NotIn', ['other'], 'absent')), []],
  ['must match the template', setWith(term('DoesNotExist')), error('selector-match', 'spec.template.metadata.labels')],
  ['has known operators', setWith(term('in', ['lab'])), error('selector-valid', `${TERM}.operator`)],
  ['has values for In', setWith(term('In')), error('selector-valid', `${TERM}.values`)],
  ['has no values for Exists', setWith(term('Exists', ['lab'])), error('selector-valid', `${TERM}.values`)],
  ['has legal keys', setWith(term('DoesNotExist', [], 'a b')), error('selector-valid', `${TERM}.key`)],
  ['may stay while the rest changes', setWith({ replicas: 2 }), [], machineSet()],
  ['cannot change', setWith(term('Exists')), error('selector-immutable', 'spec.selector'), machineSet()],
  ['is not empty', setWith({ selector: { matchLabels: null, matchExpressions: [] } }), warning('selector-empty', 'spec.selector')],
  ['is not absent', setWith({ selector: null }), warning('selector-empty', 'spec.selector')],
]);

const withSpec = (spec: any) => setWith({ template: { spec } });
const withLabels = (labels: any, nodeLabels?: any) => setWith({ template: { metadata: { labels }, spec: { metadata: { labels: nodeLabels } } } });
const INFRA = 'node-role.kubernetes.io/infra';
const hooks = (...preDrain: any[]) => ({ lifecycleHooks: { preDrain } });
const HOOK = { name: 'example.org/backup', owner: 'backup' };
const stamped = (manifest: any, path: string, creationTimestamp: any) => {
  const copy = JSON.parse(JSON.stringify(manifest));
  path.split('.').reduce((parent, step) => parent[step] ??= {}, copy).creationTimestamp = creationTimestamp;
  return copy;
};

table('a MachineSet', [
  ['may have no replicas', setWith({ replicas: 0 }), []],
  ['cannot have fewer', setWith({ replicas: -1 }), error('replicas-negative', 'spec.replicas')],
  ['may have a whole taint', withSpec({ taints: [{ key: INFRA, value: 'yes', effect: 'NoExecute' }] }), []],
  ['is created with half a taint', withSpec({ taints: [{}] }), warning('taint-required', `${S}.taints[0].key`, `${S}.taints[0].effect`)],
  ['is not updated with half a taint', withSpec({ taints: [{ key: 'k' }] }), error('schema/required', `${S}.taints[0].effect`), machineSet()],
  [
    'is not created with half a taint on another platform',
    machineSet({ kind: 'BareMetalMachineProviderSpec' }, { spec: { template: { spec: { taints: [{ key: 'k' }] } } } }),
    error('schema/required', `${S}.taints[0].effect`),
  ],
  ['has known taint effects', withSpec({ taints: [{ key: 'k', effect: 'noschedule' }] }), warning('taint-effect', `${S}.taints[0].effect`)],
  ['has legal taints', withSpec({ taints: [{ key: 'a=b', value: 'c d', effect: 'NoSchedule' }] }), warning('taint-syntax', `${S}.taints[0].key`, `${S}.taints[0].value`)],
  ['has legal labels', withLabels({ a: '-' }, { b: 'x'.repeat(64) }), warning('label-syntax', `${S}.metadata.labels.b`, 'spec.template.metadata.labels.a')],
  ['may have a node role in both places', withLabels({ [INFRA]: '' }, { [INFRA]: '' }), []],
  ['gives a node role to the Node', withLabels({ [INFRA]: '' }), warning('node-label-misplaced', `spec.template.metadata.labels["${INFRA}"]`)],
  ['may leave its namespace out', machineSet(undefined, { metadata: { namespace: null } }), []],
  ['is in the right namespace', machineSet(undefined, { metadata: { namespace: 'default' } }), warning('namespace', 'metadata.namespace')],
  ['may have a null timestamp of its own', stamped(machineSet(), 'metadata', null), []],
  ['has none in its template', stamped(machineSet(), 'spec.template.metadata', null), warning('null-timestamp', 'spec.template.metadata.creationTimestamp')],
  ['has none for its Nodes', stamped(machineSet(), `${S}.metadata`, null), warning('null-timestamp', `${S}.metadata.creationTimestamp`)],
  ['has no real one there', stamped(machineSet(), `${S}.metadata`, '2026-01-01T00:00:00Z'), error('schema/unknown-field', `${S}.metadata.creationTimestamp`)],
  ['may have a hook', withSpec(hooks(HOOK)), []],
  ['has hook names like label keys', withSpec(hooks({ ...HOOK, name: 'a b c' })), error('schema/pattern', `${S}.lifecycleHooks.preDrain[0].name`)],
  ['has hook owners of three characters', withSpec(hooks({ ...HOOK, owner: 'me' })), error('schema/bounds', `${S}.lifecycleHooks.preDrain[0].owner`)],
]);

const hooked = (...list: any[]) => machine(undefined, { spec: hooks(...list) });
const deleting = (manifest: any) => exported(manifest, { metadata: { deletionTimestamp: '2026-01-01T00:00:00Z' } });
const OTHER = { name: 'other', owner: 'other' };

table('the hooks of a Machine', [
  ['may grow while it lives', hooked(HOOK, OTHER), [], hooked(HOOK)],
  ['may shrink once it is being deleted', hooked(HOOK), [], deleting(hooked(OTHER, HOOK))],
  ['cannot grow then', hooked(HOOK, OTHER), error('hook-frozen', 'spec.lifecycleHooks.preDrain[1]'), deleting(hooked(HOOK))],
  ['cannot change owner then', hooked({ ...HOOK, owner: 'other' }), error('hook-frozen', 'spec.lifecycleHooks.preDrain[0]'), deleting(hooked(HOOK))],
]);

const condition = (patch: any) => healthCheck({ unhealthyConditions: [{ type: 'Ready', status: 'Unknown', timeout: '5m', ...patch }] });
const CONDITION = 'spec.unhealthyConditions[0]';

table('a MachineHealthCheck', [
  ['may have a condition', condition({}), []],
  ['has no empty list of them', healthCheck({ unhealthyConditions: [] }), error('schema/bounds', 'spec.unhealthyConditions')],
  ['has timeouts with a unit', condition({ timeout: '0' }), error('schema/pattern', `${CONDITION}.timeout`)],
  ['has statuses that are strings', condition({ status: false }), error('schema/type', `${CONDITION}.status`)],
  ['has statuses that a Node has', condition({ status: 'false' }), warning('mhc-status', `${CONDITION}.status`)],
  ['may allow all machines to fail', healthCheck({ maxUnhealthy: '100%' }), []],
  ['cannot allow more', healthCheck({ maxUnhealthy: '101%' }), error('schema/pattern', 'spec.maxUnhealthy')],
  ['may allow none', healthCheck({ maxUnhealthy: 0 }), []],
  ['does not allow fewer', healthCheck({ maxUnhealthy: -1 }), warning('mhc-max-negative', 'spec.maxUnhealthy')],
  ['may wait for a node forever', healthCheck({ nodeStartupTimeout: '0' }), []],
  ['waits for a duration', healthCheck({ nodeStartupTimeout: '1d12h' }), warning('mhc-startup', 'spec.nodeStartupTimeout')],
  ['gets one finding for what the pattern refuses', healthCheck({ nodeStartupTimeout: '10' }), error('schema/pattern', 'spec.nodeStartupTimeout')],
  ['selects some machines', healthCheck({ selector: null }), warning('mhc-selector', 'spec.selector')],
  ['has a legal selector', healthCheck(term('In')), warning('mhc-selector', `${TERM}.values`)],
]);

const target = (scaleTargetRef: any) => machineAutoscaler({ scaleTargetRef });

table('a MachineAutoscaler', [
  ['may fix a size', machineAutoscaler({ minReplicas: 3 }), []],
  ['has a maximum not below its minimum', machineAutoscaler({ minReplicas: 4 }), error('ma-range', 'spec.maxReplicas')],
  ['has a maximum of one or more', machineAutoscaler({ minReplicas: 0, maxReplicas: 0 }), error('schema/bounds', 'spec.maxReplicas')],
  ['states its target\'s apiVersion', target({ apiVersion: null }), warning('ma-target', 'spec.scaleTargetRef.apiVersion')],
  ['targets a MachineSet', target({ kind: 'Machine' }), warning('ma-target', 'spec.scaleTargetRef.kind')],
  ['may have a neighbour for another set', [machineAutoscaler(), machineAutoscaler({ scaleTargetRef: { name: 'other' } }, 'other')], []],
  ['has its set to itself', [machineAutoscaler(), machineAutoscaler({}, 'second')], warning('ma-duplicate', 'spec.scaleTargetRef.name')],
  ['may scale a set without replicas', [machineSet(), machineAutoscaler()], []],
  ['may scale a set that was read from a cluster', [exported(setWith({ replicas: 2 })), machineAutoscaler()], []],
  ['does not fight stated replicas', [setWith({ replicas: 0 }), machineAutoscaler()], warning('ma-pinned', 'spec.replicas')],
]);

const limits = (resourceLimits: any) => clusterAutoscaler({ resourceLimits });
const scaleDown = (options: any) => clusterAutoscaler({ scaleDown: { enabled: true, ...options } });
const LIMITS = 'spec.resourceLimits';
const DELAYS = ['delayAfterAdd', 'delayAfterDelete', 'delayAfterFailure', 'unneededTime'];
const delays = (text: string) => scaleDown(Object.fromEntries(DELAYS.map(field => [field, text])));

table('a ClusterAutoscaler', [
  ['may be bare', clusterAutoscaler(), []],
  ['is named default', clusterAutoscaler({}, 'cluster'), error('ca-name', 'metadata.name')],
  ['may have narrow limits', limits({ cores: { min: 0, max: 0 }, gpus: [{ type: 'nvidia-t4', min: 1, max: 1 }] }), []],
  ['has no backward range', limits({ cores: { min: 8, max: 4 }, memory: { min: 0, max: -1 } }), error('ca-range', `${LIMITS}.cores.max`, `${LIMITS}.memory.max`)],
  ['has no backward range of GPUs', limits({ gpus: [{ type: 't4', min: 2, max: 1 }] }), error('ca-range', `${LIMITS}.gpus[0].max`)],
  ['has GPU types that are label values', limits({ gpus: [{ type: 'nvidia.com/gpu', min: 0, max: 1 }] }), warning('ca-gpu-type', `${LIMITS}.gpus[0].type`)],
  ['may have no delay', delays('0s'), []],
  ['has no delay in days', delays('1d'), error('ca-duration', ...DELAYS.map(field => `spec.scaleDown.${field}`))],
  ['has no negative delay', clusterAutoscaler({ scaleUp: { newPodScaleUpDelay: '-5s' } }), error('ca-duration', 'spec.scaleUp.newPodScaleUpDelay')],
  ['may have a threshold', scaleDown({ utilizationThreshold: '0.99' }), []],
  ...['0.0', '10.5', '0,5', '0.5 '].map((text): Row =>
    [`has no threshold of "${text}"`, scaleDown({ utilizationThreshold: text }), error('ca-threshold', 'spec.scaleDown.utilizationThreshold')]),
]);

const plane = (spec: any) => controlPlane(undefined, {}, { spec });
const labelled = (labels: any) => controlPlane(undefined, { metadata: { labels } });
const inDomains = (failureDomains: any, value?: any) => controlPlane(value, { failureDomains });
const subnet = (reference: any) => inDomains({ platform: 'AWS', aws: [{ subnet: reference }] });
const OPENSTACK = { kind: 'OpenstackProviderSpec' };
const openstack = (domain: any) => inDomains({ platform: 'OpenStack', openstack: [domain] }, OPENSTACK);
const DOMAINS = `${T}.failureDomains`;
const label = (name: string) => `${T}.metadata.labels["${L}${name}"]`;
const brokenSubnet = subnet({ type: 'ARN', id: 's' });

table('a ControlPlaneMachineSet', [
  ['may be bare', controlPlane(), []],
  ['is named cluster', controlPlane(undefined, {}, { metadata: { name: 'masters' } }), error('cpms-name', 'metadata.name')],
  ['has three or five replicas', plane({ replicas: 4 }), error('schema/enum', 'spec.replicas')],
  ['may state the default size later', plane({ replicas: 3 }), [], controlPlane()],
  ['keeps its size', controlPlane(), error('cpms-replicas', 'spec.replicas'), plane({ replicas: 5 })],
  ['keeps its selector', plane(term('Exists')), error('cpms-selector-immutable', 'spec.selector'), controlPlane()],
  ['selects its machines', plane(term('In', ['other'])), error('selector-match', `${T}.metadata.labels`)],
  ['may be activated', plane({ state: 'Active' }), [], controlPlane()],
  ['is not activated while it is deleted', plane({ state: 'Active' }), error('cpms-deleting', 'spec.state'), deleting(controlPlane())],
  ['stays Active', plane({ state: 'Inactive' }), error('cpms-state', 'spec.state'), plane({ state: 'Active' })],
  ['labels its machines master', labelled({ [`${L}machine-role`]: 'worker', [`${L}machine-type`]: null }), error('cpms-labels', label('machine-role'), label('machine-type'))],
  ['labels them with the cluster', patched(labelled({ [`${L}cluster`]: null }), { spec: { selector: { matchLabels: null } } }), error('cpms-labels', label('cluster'))],
  ['is refused for a label that its Machines would be', labelled({ a: '-' }), error('label-syntax', `${T}.metadata.labels.a`)],
  ['has the template that its type names', plane({ template: { machines_v1beta1_machine_openshift_io: null } }), error('cpms-union', T)],
  ['may have a platform without failure domains', inDomains({ platform: '' }), []],
  ['has the domains of its platform alone', inDomains({ platform: 'AWS', gcp: [] }), error('cpms-union', `${DOMAINS}.aws`, `${DOMAINS}.gcp`)],
  ['may find a subnet by filters', subnet({ type: 'Filters', filters: [] }), []],
  ['has subnets that agree with their type', brokenSubnet, error('cpms-union', `${DOMAINS}.aws[0].subnet.id`, `${DOMAINS}.aws[0].subnet.arn`)],
  ['may keep such a fault in a list that it leaves alone', patched(brokenSubnet, { spec: { state: 'Active' } }), [], brokenSubnet],
  ['may have a root volume without zones', openstack({ rootVolume: { volumeType: 'fast' } }), []],
  [
    'gives a root volume a zone if its domain has one',
    openstack({ availabilityZone: 'a', rootVolume: { volumeType: 'fast' } }),
    error('cpms-root-volume-zone', `${DOMAINS}.openstack[0].rootVolume.availabilityZone`),
  ],
  ['may have a dotted prefix', plane({ machineNamePrefix: 'a.b-c' }), []],
  ['has a prefix that is a subdomain', plane({ machineNamePrefix: 'master-' }), error('cpms-prefix', 'spec.machineNamePrefix')],
  ['has a prefix of at most 245', plane({ machineNamePrefix: 'x'.repeat(246) }), error('schema/bounds', 'spec.machineNamePrefix')],
  ['has no half taint', controlPlane(undefined, { spec: { taints: [{ key: 'k' }] } }), error('schema/required', `${T}.spec.taints[0].effect`)],
]);

const azure = (patch: any) => valueOf('azure', { internalLoadBalancer: 'lab-internal', ...patch });
const gcp = (patch: any) => valueOf('gcp', { targetPools: ['lab-api'], ...patch });
const zones = (...names: string[]) => ({ platform: 'GCP', gcp: names.map(zone => ({ zone })) });
const VSPHERE = { platform: 'VSphere', vsphere: [{ name: 'a' }] };
const vsphere = (patch: any) => inDomains(VSPHERE, patched(valueOf('vsphere', { template: null, workspace: null, network: null }), patch));
const etcd = (sizeGiB: number) => controlPlane({ ...OPENSTACK, additionalBlockDevices: [{ name: 'logs', sizeGiB: 1 }, { name: 'etcd', sizeGiB }] });

table('the provider value of a control plane', [
  ['meets the provider\'s rules', controlPlane(valueOf('aws', { marketType: 'x' })), error('aws-market', `${TV}.marketType`)],
  ['gets none of its warnings', controlPlane(valueOf('aws', { subnet: null, iamInstanceProfile: null, apiVersion: null })), []],
  ['gets the defaults on update too', controlPlane(valueOf('aws', { instanceType: null, userDataSecret: null })), [], controlPlane()],
  ['is of the platform of its failure domains', inDomains(zones('europe-west1-b'), gcp({ kind: null, region: null })), error('gcp-required', `${TV}.region`)],
  [
    'is refused only for the zone of its first domain',
    inDomains(zones('europe-west1-b', 'us-east1-b'), gcp({ zone: null })),
    warning('zone-name', `${T}.failureDomains.gcp[1].zone`),
  ],
  ['is refused for that zone', inDomains(zones('us-east1-b'), gcp({})), error('gcp-zone', `${TV}.zone`)],
  ['takes an Azure subnet from its domain', inDomains({ platform: 'Azure', azure: [{ zone: '1', subnet: 's' }] }, azure({ subnet: null })), []],
  ['keeps its own if the domain has none', inDomains({ platform: 'Azure', azure: [{ zone: '1' }] }, azure({})), []],
  ['takes a Nutanix cluster and subnets from its domain', inDomains({ platform: 'Nutanix', nutanix: [{ name: 'a' }] }, valueOf('nutanix', { cluster: null, subnets: [] })), []],
  ['has an Azure load balancer', controlPlane(VALUES.azure), error('cpms-azure-lb', `${TV}.internalLoadBalancer`)],
  ['may have a full vSphere template path', controlPlane(valueOf('vsphere', { template: '/dc/vm/rhcos' })), []],
  ['has no partial one', controlPlane(valueOf('vsphere', { template: '/vm/rhcos' })), error('cpms-vsphere-template', `${TV}.template`)],
  ['may keep address pools beside vSphere domains', vsphere({ network: { devices: [{ addressesFromPools: [{ name: 'p' }] }] } }), []],
  [
    'leaves the network and the workspace to them',
    vsphere({ network: { devices: [{ networkName: 'lan' }] }, workspace: { datastore: 'd' } }),
    error('cpms-vsphere-domain', `${TV}.network.devices[0].networkName`, `${TV}.workspace.datastore`),
  ],
  ['is warned of what they override', vsphere({ template: 't', workspace: { folder: 'f' } }), warning('cpms-vsphere-domain', `${TV}.template`, `${TV}.workspace.folder`)],
  ['may give etcd 10 GiB on OpenStack', etcd(10), []],
  ['does not give it less', etcd(9), error('cpms-openstack-etcd', `${TV}.additionalBlockDevices[1].sizeGiB`)],
]);
