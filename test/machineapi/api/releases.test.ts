import { S, TV, V, VALUES, clusterAutoscaler, controlPlane, exported, machineSet, setWith, valueOf } from './manifests';
import { Validation } from '../../../src';
import { describeFaultCases } from '../../support/fault-cases';
import { findingsOf } from '../../support/findings';

describeFaultCases('machineapi/releases.yaml');

const RELEASES = ['4.16', '4.17', '4.18', '4.19', '4.20', '4.21', '4.22'];

const set = (provider: string, patch: any) => machineSet(valueOf(provider, patch));
const error = (rule: string, path: string) => [`error ${rule.includes('/') ? rule : `machineapi/${rule}`} ${path}`];
const warning = (rule: string, path: string) => [`warning machineapi/${rule} ${path}`];
const dropped = (field: string) => warning('value-unknown', `${V}.${field}`);
const onHost = (dedicatedHost: any) => set('aws', { placement: { tenancy: 'host', host: { affinity: 'DedicatedHost', dedicatedHost } } });
const confidential = (confidentialCompute: string, machineType: string) => set('gcp', { confidentialCompute, machineType, onHostMaintenance: 'Terminate' });

const RESERVATION = 'cr-0123456789abcdef0';
const HOST = `${V}.placement.host.dedicatedHost`;
const OWNER = { apiVersion: 'v1', kind: 'ConfigMap', name: 'owner', uid: '1' };
const DELETING = exported(controlPlane(), { metadata: { deletionTimestamp: '2026-01-01T00:00:00Z' } });

/** The findings from each release on, until the next one that is listed. */
const ROWS: [title: string, manifest: any, findings: Record<string, string[]>, previous?: any][] = [
  ['a partition', set('aws', { placementGroupName: 'g', placementGroupPartition: 8 }), {
    4.16: dropped('placementGroupPartition'), 4.17: error('aws-partition', `${V}.placementGroupPartition`),
  }],
  ['a market type in another case', set('aws', { MarketType: 'Spot' }), { 4.16: dropped('MarketType'), 4.19: [] }],
  ['a later field of the wrong type', set('aws', { cpuOptions: 3 }), { 4.16: dropped('cpuOptions'), 4.21: error('value-type', `${V}.cpuOptions`) }],
  ['a later field that Go wrote empty', set('aws', { capacityReservationId: '' }), { 4.16: [] }],
  ['a spot instance with a reservation', set('aws', { spotMarketOptions: {}, capacityReservationId: RESERVATION }), {
    4.16: dropped('capacityReservationId'),
    4.18: warning('aws-spot-reservation', `${V}.capacityReservationId`),
    4.19: error('aws-spot-reservation', `${V}.capacityReservationId`),
  }],
  ['AWS user data without a name, on create', set('aws', { userDataSecret: { name: null } }), {
    4.16: warning('secret-refs', `${V}.userDataSecret.name`), 4.19: [],
  }],
  ['AWS user data without a name, on update', set('aws', { userDataSecret: { name: '' } }), {
    4.16: warning('secret-refs', `${V}.userDataSecret.name`), 4.19: error('secret-refs', `${V}.userDataSecret.name`),
  }, machineSet()],
  ['a short host id', onHost({ id: 'h-01234567' }), { 4.16: dropped('placement.host'), 4.21: error('aws-dedicated-host', `${HOST}.id`), 4.22: [] }],
  ['a dynamic host', onHost({ allocationStrategy: 'Dynamic' }), {
    4.16: dropped('placement.host'),
    4.21: [...dropped('placement.host.dedicatedHost.allocationStrategy'), ...error('aws-dedicated-host', `${HOST}.id`)],
    4.22: [],
  }],
  ['a control plane on a host', controlPlane(valueOf('aws', { placement: { tenancy: 'host' } })), {
    4.16: [], 4.22: error('aws-host-master', `${TV}.placement.tenancy`),
  }],
  ['a control plane with a later field', controlPlane(valueOf('aws', { marketType: 'OnDemand' })), {
    4.16: warning('value-unknown', `${TV}.marketType`), 4.19: [],
  }],
  ['an Azure gallery image over the default image', set('azure', {}), {
    4.16: [], 4.21: error('azure-image-mixed', `${V}.image.resourceID`),
  }, set('azure', { image: null })],
  ['a named confidential technology', confidential('AMDEncryptedVirtualization', 'n2d-standard-4'), {
    4.16: error('gcp-confidential', `${V}.confidentialCompute`), 4.19: [],
  }],
  ['a confidential c3d', confidential('Enabled', 'c3d-standard-4'), { 4.16: error('gcp-confidential', `${V}.machineType`), 4.19: [] }],
  ['a confidential n2d', confidential('Enabled', 'n2d-standard-4'), { 4.16: [] }],
  ['vSphere data disks', set('vsphere', { dataDisks: [{ name: 'logs', sizeGiB: 10 }] }), {
    '4.16': dropped('dataDisks'), '4.19': error('value-gated', `${V}.dataDisks`), '4.20': [],
  }],
  ['a VM group', set('vsphere', { workspace: { vmGroup: 'zone-a' } }), {
    4.16: dropped('workspace.vmGroup'), 4.19: error('value-gated', `${V}.workspace.vmGroup`), 4.22: [],
  }],
  ['an empty VM group', set('vsphere', { workspace: { vmGroup: '' } }), { 4.16: [] }],
  ['eleven vSphere networks', set('vsphere', { network: { devices: Array(11).fill({ networkName: 'lan' }) } }), {
    4.16: warning('vsphere-network', `${V}.network.devices`), 4.19: error('vsphere-network', `${V}.network.devices`),
  }],
  ['two Nutanix subnets', set('nutanix', { subnets: [...VALUES.nutanix.subnets, { type: 'uuid', uuid: 's2' }] }), {
    4.16: error('nutanix-other', `${V}.subnets`), 4.18: [],
  }],
  ['a Nutanix GPU', set('nutanix', { gpus: [{ type: 'Name', name: 'T4' }] }), { 4.16: dropped('gpus'), 4.17: [] }],
  ['an owner listed twice', setWith({ template: { spec: { metadata: { ownerReferences: [OWNER, OWNER] } } } }), {
    4.16: [], 4.17: error('schema/duplicate-item', `${S}.metadata.ownerReferences[1]`),
  }],
  ['a stored value that the schema forbids', setWith({ deletePolicy: 'Any', replicas: 2 }), {
    4.16: error('schema/enum', 'spec.deletePolicy'), 4.17: [],
  }, exported(setWith({ deletePolicy: 'Any' }))],
  ['half a taint on a platform without defaults', machineSet({ kind: 'Other' }, { spec: { template: { spec: { taints: [{ key: 'k' }] } } } }), {
    4.16: warning('taint-required', `${S}.taints[0].effect`), 4.22: error('schema/required', `${S}.taints[0].effect`),
  }],
  ['activating a set that is being deleted', controlPlane(undefined, {}, { spec: { state: 'Active' } }), {
    '4.16': [], '4.20': error('cpms-deleting', 'spec.state'),
  }, DELETING],
  ['a delay for new pods', clusterAutoscaler({ scaleUp: { newPodScaleUpDelay: '10s' } }), {
    '4.16': error('schema/unknown-field', 'spec.scaleUp'), '4.20': [],
  }],
  ['a negative delay', clusterAutoscaler({ scaleDown: { enabled: true, unneededTime: '-5m' } }), {
    '4.16': [], '4.20': error('ca-duration', 'spec.scaleDown.unneededTime'),
  }],
];

test.each(ROWS.map(([title, manifest, findings, previous]) => ({ title, manifest, findings, previous })))('$title', ({ manifest, findings, previous }) => {
  let expected: string[] = [];
  for (const openshift of [...RELEASES, undefined]) {
    expected = findings[openshift!] ?? expected;
    expect([openshift, findingsOf([manifest], { openshift, previous: previous && [previous] })]).toEqual([openshift, expected]);
  }
});

test.each([
  [clusterAutoscaler({ scaleDown: { enabled: true, cordonNodeBeforeTerminating: 'Enabled' } }), '4.20', 'needs OpenShift 4.21 or later'],
  [set('gcp', { provisioningModel: 'Spot' }), '4.18', 'needs OpenShift 4.21 or later, and is ignored until then; use "preemptible: true"'],
  [set('vsphere', { workspace: { vmGroup: 'a' } }), '4.18', 'needs OpenShift 4.22 or later, and is ignored'],
  [set('vsphere', { workspace: { vmGroup: 'a' } }), '4.21', 'needs OpenShift 4.22 or later, and a feature gate refuses it'],
])('a finding names the first release of its field (%#)', (manifest, openshift, text) => {
  const { findings } = Validation.checkManifests([manifest], { openshift });
  expect(findings.map(({ message, hint }) => `${message}; ${hint}`)).toEqual([expect.stringContaining(text)]);
});
