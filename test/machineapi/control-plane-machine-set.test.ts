import { AWS, AZURE, ID, LABEL, PLATFORMS, render } from './fixtures';
import { machineapi as m } from '../../src';

const TYPE = 'machines_v1beta1_machine_openshift_io';
const byName = (name: string) => ({ filters: [{ name: 'tag:Name', values: [name] }] });

function controlPlane(props: Partial<m.ControlPlaneMachineSetProps>) {
  const [set] = render(chart => new m.ControlPlaneMachineSet(chart, 'ControlPlane', { infrastructureId: ID, provider: m.Provider.aws(AWS), ...props }));
  const template = set.spec.template[TYPE];
  return { set, domains: template.failureDomains, value: template.spec.providerSpec.value };
}

test('is named cluster, selects the masters, is guarded against pruning, and stays inactive unless told', () => {
  const labels = { [`${LABEL}cluster`]: ID, [`${LABEL}machine-role`]: 'master', [`${LABEL}machine-type`]: 'master' };
  const { set } = controlPlane(PLATFORMS.aws);
  const annotations = { 'argocd.argoproj.io/sync-options': 'Prune=false,Delete=false', 'kustomize.toolkit.fluxcd.io/prune': 'disabled' };
  expect(set.metadata).toEqual({ name: 'cluster', namespace: 'openshift-machine-api', labels: { [`${LABEL}cluster`]: ID }, annotations });
  expect(set.spec).toEqual({
    selector: { matchLabels: labels },
    template: { machineType: TYPE, [TYPE]: expect.objectContaining({ metadata: { labels } }) },
  });
});

test('writes its settings', () => {
  const settings = { replicas: 5, state: m.ControlPlaneState.ACTIVE, machineNamePrefix: 'cp' };
  const { set } = controlPlane({ ...PLATFORMS.aws, ...settings, strategy: m.ControlPlaneStrategy.ON_DELETE, clusterLabel: false });
  expect(set.spec).toMatchObject({ ...settings, strategy: { type: 'OnDelete' } });
  expect(set.metadata).not.toHaveProperty('labels');
});

test('on AWS leaves zone and subnet to the failure domains', () => {
  const { domains, value } = controlPlane({ zones: ['eu-west-1a'] });
  expect(domains).toEqual({
    platform: 'AWS',
    aws: [{ placement: { availabilityZone: 'eu-west-1a' }, subnet: { type: 'Filters', ...byName(`${ID}-subnet-private-eu-west-1a`) } }],
  });
  expect([value.placement, value.subnet]).toEqual([{ region: 'eu-west-1' }, undefined]);
  expect(value).toMatchObject({
    securityGroups: ['node', 'lb', 'controlplane'].map(group => byName(`${ID}-${group}`)),
    iamInstanceProfile: { id: `${ID}-master-profile` },
    loadBalancers: [{ name: `${ID}-int`, type: 'network' }, { name: `${ID}-ext`, type: 'network' }],
    userDataSecret: { name: 'master-user-data' },
  });
});

test('on AWS types each subnet, and derives none beside the provider\'s', () => {
  const { domains } = controlPlane({
    provider: m.Provider.aws({ ...AWS, subnet: m.AwsReference.fromId('subnet-0') }),
    failureDomains: [
      m.FailureDomain.aws('eu-west-1a', m.AwsReference.fromId('subnet-a')),
      m.FailureDomain.aws('eu-west-1b', m.AwsReference.fromArn('arn:b')),
      m.FailureDomain.aws('eu-west-1c'),
    ],
  });
  expect(domains.aws.map((domain: any) => domain.subnet)).toEqual([{ type: 'ID', id: 'subnet-a' }, { type: 'ARN', arn: 'arn:b' }, undefined]);
});

test('on Azure joins the internal load balancer', () => {
  const { domains, value } = controlPlane({ provider: m.Provider.azure(AZURE), failureDomains: [m.FailureDomain.azure('1'), m.FailureDomain.azure('2', 'own')] });
  expect(domains).toEqual({ platform: 'Azure', azure: [{ zone: '1' }, { zone: '2', subnet: 'own' }] });
  expect(value).toMatchObject({ internalLoadBalancer: `${ID}-internal`, subnet: `${ID}-master-subnet`, osDisk: { diskSizeGB: 1024 } });
  expect(value).not.toHaveProperty('zone');
});

test('on GCP joins the API\'s target pool', () => {
  const { domains, value } = controlPlane({ ...PLATFORMS.gcp, zones: ['europe-west4-a'] });
  expect(domains).toEqual({ platform: 'GCP', gcp: [{ zone: 'europe-west4-a' }] });
  expect(value).toMatchObject({
    region: 'europe-west4',
    targetPools: [`${ID}-api`],
    tags: [`${ID}-master`, ID, `${ID}-control-plane`],
    networkInterfaces: [{ subnetwork: `${ID}-master-subnet` }],
    serviceAccounts: [{ email: `${ID}-m@lark-lab.iam.gserviceaccount.com` }],
  });
  expect(value).not.toHaveProperty('zone');
});

test('on vSphere states nothing that the failure domains supply', () => {
  const { domains, value } = controlPlane({ provider: m.Provider.vsphere(), zones: ['west-a'] });
  expect(domains).toEqual({ platform: 'VSphere', vsphere: [{ name: 'west-a' }] });
  expect([value.template, value.network, value.workspace]).toEqual([undefined, undefined, {}]);
});

test('on Nutanix names the failure domains in one place', () => {
  const { domains, value } = controlPlane({ provider: PLATFORMS.nutanix.provider, failureDomains: [m.FailureDomain.nutanix('west-a')] });
  expect([domains, value.failureDomain]).toEqual([{ platform: 'Nutanix', nutanix: [{ name: 'west-a' }] }, undefined]);
});

test('spreads a raw provider over OpenStack zones', () => {
  const failureDomains = [m.FailureDomain.openStack({ availabilityZone: 'nova-1', rootVolumeZone: 'cinder-1', rootVolumeType: 'fast' })];
  expect(controlPlane({ provider: m.Provider.raw({ flavor: 'large' }), failureDomains }).domains).toEqual({
    platform: 'OpenStack',
    openstack: [{ availabilityZone: 'nova-1', rootVolume: { availabilityZone: 'cinder-1', volumeType: 'fast' } }],
  });
});

test.each<[string, Partial<m.ControlPlaneMachineSetProps>]>([
  ['"zones" is short for "failureDomains"; keep one', { zones: ['a'], failureDomains: [] }],
  ['"zones" does not work with the PowerVS provider', { provider: m.Provider.powerVs(), zones: ['a'] }],
  ['"zones" does not work with the raw provider', { provider: m.Provider.raw({}), zones: ['a'] }],
  ['a failure domain for GCP cannot place the machines of the AWS provider', { failureDomains: [m.FailureDomain.gcp('a')] }],
])('says: %s', (message, props) => {
  expect(() => controlPlane(props)).toThrow(`test/ControlPlane: ${message}`);
});
