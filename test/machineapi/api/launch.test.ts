// What is admitted, and then starts no VM, deletes a sound machine or scales nothing.
import {
  L, S, T, TV, V, VALUES, clusterAutoscaler, controlPlane, healthCheck, machine, machineAutoscaler, machineSet, patched, setWith, valueOf,
} from './manifests';
import { nodesOf, readCrds } from '../../../projenrc/schemas/crd';
import { createRegistry } from '../../../src/catalog';
import { ClusterContext } from '../../../src/manifest/cluster';
import { validate } from '../../../src/validation/engine';
import { describeFaultCases } from '../../support/fault-cases';
import { findingsOf } from '../../support/findings';

describeFaultCases('machineapi/admission.yaml');

type Row = [title: string, manifests: any, findings: string[], options?: any];

const error = (rule: string, ...paths: string[]) => paths.map(path => `error machineapi/${rule} ${path}`);
const warning = (rule: string, ...paths: string[]) => paths.map(path => `warning machineapi/${rule} ${path}`);
const inValue = (rule: string, ...fields: string[]) => warning(rule, ...fields.map(field => `${V}.${field}`));
const set = (provider: string, patch: any = {}, name = 'pool') => machineSet(valueOf(provider, patch), { metadata: { name } });

function table(subject: string, rows: Row[]) {
  describe(subject, () => {
    test.each(rows.map(([title, manifests, findings, options]) => ({ title, manifests, findings, options })))('$title', row => {
      expect(findingsOf([row.manifests].flat(), row.options)).toEqual(row.findings);
    });
  });
}

const root = (ebs: any) => set('aws', { blockDevices: [{ ebs }] });
const volumes = (...blockDevices: any[]) => set('aws', { blockDevices });
const EBS = 'blockDevices[0].ebs';
const DATA = { deviceName: '/dev/xvdb', ebs: { volumeSize: 10 } };

table('an AWS machine', [
  ['may have the zeros that the installer writes', root({ volumeType: 'gp3', volumeSize: 120, iops: 0, kmsKey: { arn: '' } }), []],
  ['may have provisioned IOPS', root({ volumeType: 'io1', volumeSize: 120, iops: 6000 }), []],
  ['states them for io2', root({ volumeType: 'io2', iops: 0 }), inValue('aws-iops', `${EBS}.iops`)],
  ['has no more than the size allows', root({ volumeType: 'io1', volumeSize: 120, iops: 6001 }), inValue('aws-iops', `${EBS}.iops`)],
  ['has 3000 on the smallest gp3', volumes({ ...DATA, ebs: { volumeType: 'gp3', volumeSize: 1, iops: 3000 } }), []],
  ['is warned of on the control plane too', controlPlane(valueOf('aws', { blockDevices: [{ ebs: { volumeType: 'io1' } }] })), warning('aws-iops', `${TV}.${EBS}.iops`)],
  ['has a known volume type', root({ volumeType: 'GP3' }), inValue('aws-volume', `${EBS}.volumeType`)],
  ['does not boot from a hard disk', root({ volumeType: 'st1' }), inValue('aws-volume', `${EBS}.volumeType`)],
  ['has room for the image', root({ volumeSize: 8 }), inValue('aws-volume', `${EBS}.volumeSize`)],
  ['sizes a data volume', volumes({ ...DATA, ebs: {} }), inValue('aws-volume', `${EBS}.volumeSize`)],
  ['need not size a root that it names', volumes({ deviceName: '/dev/xvda', ebs: {} }), []],
  ['encrypts with its key', root({ kmsKey: { arn: 'arn:key' } }), inValue('aws-kms', `${EBS}.encrypted`)],
  ['does not filter for its key', root({ encrypted: true, kmsKey: { filters: [{ name: 'a' }] } }), inValue('aws-kms', `${EBS}.kmsKey.filters`)],
  ['names each device once', volumes({ ebs: {} }, DATA, DATA), inValue('aws-device', 'blockDevices[2].deviceName')],
  ['has no instance store', volumes({ deviceName: '/dev/xvdb', virtualName: 'ephemeral0' }), inValue('aws-device', 'blockDevices[0]')],
  ['has a first network interface', set('aws', { deviceIndex: 1 }), inValue('aws-device', 'deviceIndex')],
  [
    'gives ids and no names',
    set('aws', { ami: { id: 'rhcos' }, subnet: { id: 'private' }, securityGroups: [{ id: 'nodes' }], iamInstanceProfile: { id: 'arn:aws:iam::1:x/y' } }),
    inValue('aws-id', 'ami.id', 'subnet.id', 'securityGroups[0].id', 'iamInstanceProfile.id'),
  ],
  ['is no spot instance on a host', set('aws', { spotMarketOptions: {}, placement: { tenancy: 'host' } }), inValue('aws-spot-host', 'placement.tenancy')],
  ['has tags that EC2 takes', set('aws', { tags: [{ name: 'aws:team' }, { value: 'x' }] }), inValue('aws-tag', 'tags[0].name', 'tags[1].name')],
]);

const BOOT = VALUES.gcp.disks[0];
const booting = (machineType: string, disk: any) => set('gcp', { machineType, disks: [patched(BOOT, disk)] });
const gpu = (type: string, patch: any = {}) => set('gcp', { gpus: [{ type, count: 1 }], onHostMaintenance: 'Terminate', ...patch });
const MAINTENANCE = inValue('gcp-maintenance', 'onHostMaintenance');
const withBlankDisk = set('gcp', { disks: [BOOT, { sizeGb: 100, type: 'pd-ssd' }] });
const gcpPlane = (targetPools?: string[]) => controlPlane(valueOf('gcp', { targetPools }));

table('a GCP machine', [
  ['may have a hyperdisk on n4', booting('n4-standard-4', { type: 'hyperdisk-balanced' }), []],
  ['has none on n2', booting('n2-standard-4', { type: 'hyperdisk-balanced' }), inValue('gcp-disk-type', 'disks[0].type')],
  ['does not get the default type on c3', booting('c3-standard-4', { type: null }), inValue('gcp-disk-type', 'disks[0].type')],
  ['may be of a series that we do not know', booting('z9-standard-4', {}), []],
  ['has a boot disk', booting('n1-standard-4', { boot: null }), inValue('gcp-boot-disk', 'disks[0].boot')],
  ['has only one', set('gcp', { disks: [BOOT, BOOT] }), inValue('gcp-boot-disk', 'disks[1].boot')],
  ['boots no x86 image on Arm', booting('t2a-standard-4', { image: 'rhcos-9-gcp-x86-64' }), inValue('gcp-boot-disk', 'disks[0].image')],
  ['boots no Arm image on x86', booting('t2d-standard-4', { image: 'rhcos-9-gcp-aarch64' }), inValue('gcp-boot-disk', 'disks[0].image')],
  ['may leave the image to an Arm cluster', booting('t2a-standard-4', { image: null }), []],
  ['may have a blank disk', withBlankDisk, []],
  ['has none before 4.22', withBlankDisk, inValue('gcp-blank-disk', 'disks[1].image'), { openshift: '4.21' }],
  ['may have a T4', gpu('nvidia-tesla-t4'), []],
  ['has no L4 on n1', gpu('nvidia-l4'), inValue('gcp-accelerator', 'gpus[0].type')],
  ['does not migrate with a GPU by default', gpu('nvidia-tesla-t4', { onHostMaintenance: null }), MAINTENANCE],
  ['terminates by default if preemptible', gpu('nvidia-tesla-t4', { onHostMaintenance: null, preemptible: true }), []],
  ['does not migrate on g2', set('gcp', { machineType: 'g2-standard-4', onHostMaintenance: 'Migrate' }), MAINTENANCE],
  ['does not migrate if spot', set('gcp', { provisioningModel: 'Spot', onHostMaintenance: 'Migrate' }), MAINTENANCE],
  ['does not terminate on e2', set('gcp', { machineType: 'e2-standard-4', onHostMaintenance: 'Terminate' }), MAINTENANCE],
  ['has labels in lower case', set('gcp', { labels: { Team: 'a', site: 'a.b', größe: '' } }), inValue('gcp-syntax', 'labels.Team', 'labels.site')],
  ['has network tags in lower case', set('gcp', { tags: ['ok', 'not_ok'] }), inValue('gcp-syntax', 'tags[1]')],
  ['gives its network by name', set('gcp', { networkInterfaces: [{ network: 'projects/p/n', subnetwork: 's' }] }), inValue('gcp-syntax', 'networkInterfaces[0].network')],
  ['has each metadata key once', set('gcp', { gcpMetadata: [{ key: 'a' }, { key: 'a' }] }), inValue('gcp-syntax', 'gcpMetadata[1].key')],
  ['names its target pools', set('gcp', { targetPools: [''] }), inValue('gcp-target-pool', 'targetPools[0]')],
  ['has a name without dots', set('gcp', {}, 'a.b'), warning('gcp-name', 'metadata.name')],
  ['may be of a set whose name is cut', set('gcp', {}, 'a'.repeat(63)), []],
  ['needs no target pool on an unknown cluster', gcpPlane(), []],
  ['needs one on 4.16', gcpPlane(), warning('cpms-gcp-pools', `${TV}.targetPools`), { openshift: '4.16' }],
]);

test.each([
  ['4.14', undefined, ['warning machineapi/cpms-gcp-pools']],
  ['4.14', ['lab-api'], []],
  ['4.17', undefined, []],
  ['4.17', ['lab-api'], ['warning machineapi/gcp-target-pool']],
  ['4.17', ['own'], []],
])('a GCP control plane that %s installed, with the target pools %j', (installedWith, pools, expected) => {
  const { report } = validate(createRegistry(), [{ manifest: gcpPlane(pools), scope: '', cluster: new ClusterContext({ installedWith }) }]);
  expect(report.findings.map(({ severity, rule }) => `${severity} ${rule}`)).toEqual(expected);
});

const sku = (storageAccountType: string) => ({ managedDisk: { storageAccountType } });
const ULTRA = { nameSuffix: 'data', diskSizeGB: 4, deletionPolicy: 'Delete', ...sku('UltraSSD_LRS') };
const OS_TYPE = 'osDisk.managedDisk.storageAccountType';
const asWindows = (manifest: any) => patched(manifest, { spec: { template: { metadata: { labels: { 'machine.openshift.io/os-id': 'Windows' } } } } });
const WINDOWS_NAME = warning('windows-name', 'metadata.name');

table('an Azure machine', [
  ['may have premium storage', set('azure', { osDisk: sku('Premium_LRS') }), []],
  ['may have it on a DS size', set('azure', { vmSize: 'Standard_DS3_v2', osDisk: sku('Premium_LRS') }), []],
  ['has none on a size without it', set('azure', { vmSize: 'Standard_D4_v3', osDisk: sku('Premium_LRS') }), inValue('azure-storage', OS_TYPE)],
  ['does not boot from an ultra disk', set('azure', { osDisk: sku('UltraSSD_LRS') }), inValue('azure-storage', OS_TYPE)],
  ['may have one for data', set('azure', { dataDisks: [ULTRA] }), []],
  ['unless it forbids them', set('azure', { dataDisks: [ULTRA], ultraSSDCapability: 'Disabled' }), inValue('azure-storage', 'dataDisks[0].managedDisk.storageAccountType')],
  ['may be in an availability set', set('azure', { availabilitySet: 'a', zone: '' }), []],
  ['is not in a zone too', set('azure', { availabilitySet: 'a', zone: '1' }), inValue('azure-placement', 'availabilitySet')],
  ['reserves no spot capacity', set('azure', { spotVMOptions: {}, capacityReservationGroupID: '/subscriptions/a' }), inValue('azure-placement', 'capacityReservationGroupID')],
  ['may have an encoded key', set('azure', { sshPublicKey: 'c3NoLXJzYQ==' }), []],
  ['has no plain one', set('azure', { sshPublicKey: 'ssh-rsa AAAA' }), inValue('azure-ssh-key', 'sshPublicKey')],
  ['has tags without slashes', set('azure', { tags: { 'a/b': 'c' } }), inValue('azure-tags', 'tags["a/b"]')],
  ['has at most 45', set('azure', { tags: Object.fromEntries(Array.from({ length: 46 }, (_, index) => [`t${index}`, ''])) }), inValue('azure-tags', 'tags')],
  ['may have a public address', set('azure', { publicIP: true }, 'a'.repeat(53)), []],
  ['whose name fits', set('azure', { publicIP: true }, 'a'.repeat(54)), warning('azure-public-ip-name', 'metadata.name')],
]);

table('a Windows machine', [
  ['may be of a set with nine characters', set('azure', { osDisk: { osType: 'Windows' } }, 'winworker'), []],
  ['is of none with ten on vSphere', asWindows(set('vsphere', {}, 'winworkers')), WINDOWS_NAME],
  ['may be on AWS', asWindows(set('aws', {}, 'winworkers')), []],
  ['has at most 15 itself', machine(valueOf('azure', { osDisk: { osType: 'Windows' } }), { metadata: { name: 'a'.repeat(16) } }), WINDOWS_NAME],
]);

const addressed = (replicas: number) => machineSet(valueOf('vsphere', { network: { devices: [{ networkName: 'lan', ipAddrs: ['10.0.0.5/24'] }] } }), { spec: { replicas } });

table('a machine on another platform', [
  ['names its vSphere datastore', set('vsphere', { workspace: { datastore: null } }), inValue('vsphere-datastore', 'workspace.datastore')],
  ['fills its sockets', set('vsphere', { numCPUs: 6, numCoresPerSocket: 4, memoryMiB: 4098 }), inValue('vsphere-hardware', 'numCoresPerSocket', 'memoryMiB')],
  ['may have a static address', addressed(1), []],
  ['shares it with no other', addressed(2), inValue('vsphere-shared-address', 'network.devices[0].ipAddrs')],
  ['is large enough for the Nutanix controller', controlPlane(valueOf('nutanix', { memorySize: '1Gi' })), warning('nutanix-small', `${TV}.memorySize`)],
  ['may have quarters of a shared processor', set('powervs', { processors: '0.75' }), []],
  ['has whole dedicated ones', set('powervs', { processorType: 'Dedicated', processors: '1.5' }), inValue('powervs-processors', 'processors')],
  ['has a known processor type', set('powervs', { processorType: 'Shard' }), inValue('powervs-processors', 'processorType')],
]);

const ofCluster = (id: string, name: string) => machine(undefined, { metadata: { name, labels: { [`${L}cluster`]: id } } });
const CLUSTER = `metadata.labels["${L}cluster"]`;
const inZone = (zone: string, named = zone, subnet: any = { id: null, filters: [{ name: 'tag:Name', values: [zone] }] }) => (
  set('aws', { placement: { availabilityZone: zone }, subnet }, `lab-workers-${named}`)
);
const ZONE = 'placement.availabilityZone';

table('the machines of one cluster', [
  ['have the id that most of them have', [ofCluster('old', 'a'), ofCluster('lab', 'b'), machineSet()], warning('one-cluster', CLUSTER)],
  ['have no empty id', ofCluster('', 'a'), warning('one-cluster', CLUSTER)],
  ['are in one region', [set('gcp', {}, 'a'), set('gcp', { region: 'us-east1', zone: 'us-east1-b' }, 'b')], inValue('one-region', 'region')],
  ['may spell an Azure region in two ways', [set('azure', { location: 'West Europe' }, 'a'), set('azure', { location: 'westeurope' }, 'b')], []],
  ['may leave the region to the cluster', [set('aws', {}, 'a'), set('aws', { placement: { region: null } }, 'b')], []],
  ['are in zones of it', inZone('us-east-1a'), inValue('zone-name', ZONE)],
  ['may be in a local zone', inZone('eu-west-1-dub-1a'), []],
  ['go where the id of their subnet says', inZone('us-east-1a', 'x', {}), []],
  ['do not take a GCP region for a zone', set('gcp', { zone: 'europe-west1' }), inValue('zone-name', 'zone')],
  ['have numbers for Azure zones', set('azure', { zone: 'westeurope-1' }), inValue('zone-name', 'zone')],
  ['may spread over zones', [inZone('eu-west-1a'), inZone('eu-west-1b')], []],
  ['are not all in the first', ['a', 'b', 'c'].map(letter => inZone('eu-west-1a', `eu-west-1${letter}`)), inValue('same-zone', ZONE, ZONE)],
  ['do not leave the zone to one filter', ['a', 'b'].map(letter => inZone('', `eu-west-1${letter}`)), inValue('same-zone', ZONE, ZONE)],
  ['do not share a subnet', [inZone('eu-west-1a', undefined, {}), inZone('eu-west-1b', undefined, {})], inValue('same-zone', 'subnet.id')],
  ['nor a GCP zone', ['b', 'c'].map(letter => set('gcp', {}, `w-europe-west1-${letter}`)), inValue('same-zone', 'zone')],
  ['nor an Azure zone', ['w-1', 'w-2'].map(name => set('azure', { zone: '1' }, name)), inValue('same-zone', 'zone')],
  ['may be merely numbered', ['w-1', 'w-2'].map(name => set('azure', { zone: '3' }, name)), []],
]);

const checking = (type: string, status: string, timeout = '5m') => healthCheck({ unhealthyConditions: [{ type, status, timeout }] });
const CONDITION = 'spec.unhealthyConditions[0]';
const INFRA = 'node-role.kubernetes.io/infra';
const onInfra = healthCheck({ selector: { matchLabels: { [INFRA]: '' } } });

table('a health check', [
  ['may watch for pressure', checking('DiskPressure', 'True', '0s'), []],
  ['does not watch for its absence', checking('DiskPressure', 'False'), warning('mhc-sound-condition', `${CONDITION}.status`)],
  ['may watch any condition of another agent', checking('NodeFrozen', 'False'), []],
  ['spells Ready as a Node does', checking('NotReady', 'True'), warning('mhc-type', `${CONDITION}.type`)],
  ['may wait one minute', checking('Ready', 'False', '60s'), []],
  ['waits no less', checking('Ready', 'Unknown', '30s'), warning('mhc-short-timeout', `${CONDITION}.timeout`)],
  ['lets a machine boot', healthCheck({ nodeStartupTimeout: '60s' }), warning('mhc-short-startup', 'spec.nodeStartupTimeout')],
  ['has no negative startup time', healthCheck({ nodeStartupTimeout: '-10m' }), warning('mhc-short-startup', 'spec.nodeStartupTimeout')],
  ['may have no limit on it', healthCheck({ nodeStartupTimeout: '0s' }), []],
  ['may select on a label that the input does not show', [onInfra, machineSet()], []],
  ['does not select on a Node\'s label', [onInfra, setWith({ template: { spec: { metadata: { labels: { [INFRA]: '' } } } } })], warning('mhc-node-label', `spec.selector.matchLabels["${INFRA}"]`)],
]);

const limited = (maxNodesTotal: number) => [
  clusterAutoscaler({ resourceLimits: { maxNodesTotal } }),
  machineSet(),
  machineAutoscaler({ minReplicas: 2 }),
  machineSet(undefined, { metadata: { name: 'fixed' }, spec: { replicas: 4 } }),
  controlPlane(),
];
const prioritizing = clusterAutoscaler({ expanders: ['LeastWaste', 'Priority'] });
const priorities = (namespace: string, data: any = { priorities: '10: [".*"]' }) => (
  { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'cluster-autoscaler-priority-expander', namespace }, data }
);

table('the cluster autoscaler', [
  ['may have just enough room', limited(9), []],
  ['has no less', limited(8), warning('ca-max-nodes', 'spec.resourceLimits.maxNodesTotal')],
  ['may have no limit', limited(0), []],
  ['may come without priorities when it stands alone', prioritizing, []],
  ['has them beside its autoscalers', [prioritizing, machineAutoscaler()], warning('ca-priorities', 'spec.expanders[1]')],
  ['finds them', [prioritizing, machineAutoscaler(), priorities('openshift-machine-api')], []],
  ['only in its namespace', [prioritizing, priorities('kube-system')], warning('ca-priorities', 'metadata.namespace')],
  ['only under its key', [prioritizing, priorities('openshift-machine-api', { priority: '10: [".*"]' })], warning('ca-priorities', 'data')],
]);

const BAD_KEY = { annotations: { 'a b': '', 'Example.org/ok': '' } };

table('what Go and the server make of a template', [
  ['a kind that is a number', set('aws', { kind: 1 }), [...error('value-type', `${V}.kind`), ...inValue('value-gvk', 'kind')], { platform: 'aws' }],
  ['half an owner of a Machine\'s Node', machine({ kind: 'Other' }, { spec: { metadata: { ownerReferences: [{ name: 'a' }] } } }), []],
  ['a bad annotation for the Node', setWith({ template: { spec: { metadata: BAD_KEY } } }), warning('annotation-syntax', `${S}.metadata.annotations["a b"]`)],
  ['one for a control plane\'s Node', controlPlane(undefined, { spec: { metadata: BAD_KEY } }), warning('annotation-syntax', `${T}.spec.metadata.annotations["a b"]`)],
]);

test('every int32 of a kind with a webhook is held to 32 bits', () => {
  const samples = [machineSet(), machineAutoscaler(), clusterAutoscaler()];
  const fields = samples.flatMap(sample => {
    const { spec } = readCrds().find(crd => crd.spec.names.kind === sample.kind)!.spec.versions[0].schema.openAPIV3Schema.properties!;
    return [...nodesOf(spec)].filter(([, node]) => node.format === 'int32').map(([path]) => ({ sample, path }));
  });
  expect(fields.length).toBeGreaterThan(10);
  for (const { sample, path } of fields) {
    const spec = path.reduceRight((value: any, step) => step === '[]' ? [value] : { [step]: value }, 2 ** 31);
    const place = `spec.${path.join('.').replace('.[]', '[0]')}`;
    expect(findingsOf([patched(sample, { spec })])).toContain(`error machineapi/${place === 'spec.replicas' ? 'replicas-negative' : 'int32'} ${place}`);
  }
});
