import { L, T, TV, V, patched } from './manifests';
import { findingsOf } from '../../support/findings';
import {
  EXPORTS, ID, awsValue, azureValue, controlPlaneSet, gcpValue, infrastructure, machineSet, nutanixValue, vsphereValue, withFactsFile, without,
} from '../clusters';

const on = (exports: any[], ...objects: any[]) =>
  withFactsFile(exports, clusterFile => findingsOf(objects, { clusterFile })).filter(finding => finding.includes('machineapi/cluster-'));
const awsSet = (zone: string, subnet: any) => machineSet('new', { ...patched(awsValue('worker'), { placement: { availabilityZone: zone } }), subnet });
const named = (...values: string[]) => ({ filters: [{ name: 'tag:Name', values }] });
const AWS_ZONE = `warning machineapi/cluster-zone ${V}.placement.availabilityZone`;

test.each(Object.keys(EXPORTS))('the objects of a cluster on %s agree with its facts', platform => {
  expect(on(EXPORTS[platform], ...EXPORTS[platform])).toEqual([]);
});

test('warns of another cluster\'s id', () => {
  const labels = { [`${L}cluster`]: 'dev-abcde' };
  const check = { apiVersion: 'machine.openshift.io/v1beta1', kind: 'MachineHealthCheck', metadata: { name: 'a' }, spec: { selector: { matchLabels: labels } } };
  expect(on(EXPORTS.aws, machineSet('new', awsValue('worker', 'a'), { metadata: { labels } }), check)).toEqual([
    `warning machineapi/cluster-id spec.template.metadata.labels["${L}cluster"]`,
    `warning machineapi/cluster-id spec.selector.matchLabels["${L}cluster"]`,
  ]);
});

test('warns of another platform', () => {
  expect(on([infrastructure('BareMetal')], machineSet('new', gcpValue('worker', 'a')))).toEqual([`warning machineapi/cluster-platform ${V}.kind`]);
  expect(on(EXPORTS.powervs, EXPORTS.gcp.at(-1))).toEqual([
    `warning machineapi/cluster-platform ${TV}.kind`,
    `warning machineapi/cluster-platform ${T}.failureDomains.platform`,
  ]);
});

test('warns of another region, and takes Azure\'s display name', () => {
  const set = (location: string) => machineSet('new', { ...azureValue('worker', '1'), location });
  expect(on(EXPORTS.azure, set('northeurope'))).toEqual([`warning machineapi/cluster-region ${V}.location`]);
  expect(on(EXPORTS.azure, set('West Europe'))).toEqual([]);
});

test('a region that is left to the webhook is the cluster\'s', () => {
  expect(on(EXPORTS.aws, machineSet('new', { ...awsValue('worker', 'a'), placement: { availabilityZone: 'eu-west-1a' } }))).toEqual([]);
});

test.each([
  ['a zone of another region', awsSet('us-east-1a', { id: 'subnet-new' }), [AWS_ZONE]],
  ['a region for a zone', awsSet('eu-west-1', { id: 'subnet-new' }), [AWS_ZONE]],
  ['the subnet of another zone', awsSet('eu-west-1b', { id: 'subnet-a' }), [AWS_ZONE]],
  ['the installer\'s subnet in a zone without machines', awsSet('eu-west-1d', named(`${ID}-subnet-private-eu-west-1d`)), [AWS_ZONE]],
  ['a subnet of its own in a zone without machines', awsSet('eu-west-1d', { id: 'subnet-new' }), []],
  ['a Local Zone', awsSet('eu-west-1-dub-1a', named('edge')), []],
  ['the installer\'s subnet in a zone that has only the control plane', awsSet('eu-west-1c', named(`${ID}-subnet-private-eu-west-1c`)), []],
])('on AWS, judges %s', (_, set, expected) => {
  expect(on(EXPORTS.aws, set)).toEqual(expected);
});

test('says nothing of the installer\'s subnets if the facts lack the control plane', () => {
  const partial = without(EXPORTS.aws, 'Machine', 'ControlPlaneMachineSet');
  expect(on(partial, awsSet('eu-west-1c', named(`${ID}-subnet-private-eu-west-1c`)))).toEqual([]);
});

test.each([
  ['gcp', 'europe-west4-f', false],
  ['gcp', 'europe-west1-b', true],
  ['gcp', 'europe-west4-z', true],
  ['azure', '3', false],
  ['azure', 'westeurope1', true],
])('on %s, a warning about the zone %s is %s', (platform, zone, warns) => {
  const value = { ...(platform === 'gcp' ? gcpValue : azureValue)('worker'), zone };
  const partial = without(EXPORTS[platform], 'Machine', 'ControlPlaneMachineSet');
  expect(on(partial, machineSet('new', value))).toEqual(warns ? [`warning machineapi/cluster-zone ${V}.zone`] : []);
});

test('judges each zone of a control plane', () => {
  const set = controlPlaneSet(gcpValue('master'), { platform: 'GCP', gcp: [{ zone: 'europe-west4-a' }, { zone: 'us-east1-b' }] });
  expect(on(EXPORTS.gcp, set)).toEqual([`warning machineapi/cluster-zone ${T}.failureDomains.gcp[1].zone`]);
});

test('asks for a GCP target pool only if the cluster\'s own control plane has one', () => {
  const set = controlPlaneSet(gcpValue('master', 'a'));
  const findingsOn = (value: any) => withFactsFile([EXPORTS.gcp[0], controlPlaneSet(value)], clusterFile => findingsOf([set], { clusterFile }));
  expect(findingsOn(gcpValue('master', 'a'))).toEqual([]);
  expect(findingsOn({ ...gcpValue('master', 'a'), targetPools: [`${ID}-api`] })).toEqual([`warning machineapi/cpms-gcp-pools ${TV}.targetPools`]);
});

test('warns of a failure domain that the Infrastructure object lacks, if that object was read', () => {
  const set = controlPlaneSet(vsphereValue('master'), { platform: 'VSphere', vsphere: [{ name: 'a' }, { name: 'd' }] });
  expect(on(EXPORTS.vsphere, set)).toEqual([`warning machineapi/cluster-failure-domain ${T}.failureDomains.vsphere[1].name`]);
  const nutanix = machineSet('new', nutanixValue('worker', 'd'));
  expect(on(EXPORTS.nutanix, nutanix)).toEqual([`warning machineapi/cluster-failure-domain ${V}.failureDomain.name`]);
  expect(on(without(EXPORTS.nutanix, 'Infrastructure'), nutanix)).toEqual([]);
});
