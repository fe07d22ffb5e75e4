import { VALUES, controlPlane, patched } from './manifests';
import { Plan } from '../../../src';
import { PROVIDER_KINDS } from '../../../src/machineapi/api/provider-kinds';
import { schemaOf } from '../../../src/machineapi/api/value/schema';
import { leaves } from '../../../src/manifest/json';

const BASES: Record<string, any> = {
  ...VALUES,
  openstack: { kind: 'OpenstackProviderSpec', flavor: 'm1', image: 'rhcos' },
  baremetal: { kind: 'BareMetalMachineProviderSpec', image: { url: 'a' } },
};
const PLATFORM_NAMES: Record<string, string> = { aws: 'AWS', azure: 'Azure', gcp: 'GCP', vsphere: 'VSphere', nutanix: 'Nutanix', openstack: 'OpenStack' };

/** A patch of the platform's usual value, and the failure domains. */
type Template = [value: any, domains?: any[]];

function rolls(platform: string, from: Template, to: Template, { openshift = '4.22', replicas = 3 } = {}): boolean {
  const [before, after] = [from, to].map(([value, domains]) => controlPlane(
    patched(BASES[platform], value),
    domains && { failureDomains: { platform: PLATFORM_NAMES[platform], [platform]: domains } },
    { spec: { state: 'Active', replicas } },
  ));
  const { changes } = Plan.forManifests([after], { previous: [before], openshift });
  return changes.some(({ effects }) => effects.some(({ id }) => id === 'machineapi/control-plane-replaced'));
}

const zones = (...names: string[]) => names.map(zone => ({ zone }));
const awsZone = (subnet?: string) => [{ placement: { availabilityZone: 'eu-west-1a' }, subnet: subnet && { type: 'ID', id: subnet } }];
const NAMED = [{ name: 'a' }];
const disk = (fields: object) => ({ disks: [{ ...VALUES.gcp.disks[0], ...fields }] });
const device = (fields: object) => ({ network: { devices: [{ networkName: 'lan', ...fields }] } });
const POOLED = { addressesFromPools: [{ group: 'ipam', resource: 'pools', name: 'a' }] };

test.each<[string, any, boolean]>([
  ['aws', { deviceIndex: 0, tags: [], metadataServiceOptions: {}, placement: { tenancy: '' } }, false],
  ['aws', { publicIp: false }, true],
  ['aws', { keyName: '' }, true],
  ['aws', { spotMarketOptions: {} }, true],
  ['aws', { blockDevices: [{}] }, true],
  ['azure', { publicIP: false, tags: {}, diagnostics: {}, osDisk: { diskSettings: {} } }, false],
  ['azure', { securityProfile: {} }, true],
  ['azure', { osDisk: { managedDisk: { securityProfile: { diskEncryptionSet: {} } } } }, false],
  ['gcp', { canIPForward: false, shieldedInstanceConfig: {}, targetPools: [] }, false],
  ['gcp', disk({ labels: {} }), true],
  ['vsphere', { snapshot: '', numCoresPerSocket: 0 }, false],
  ['vsphere', { template: '/dc/vm/lab-rhcos' }, false],
  ['vsphere', { template: 'next' }, true],
  ['vsphere', device({ gateway: '10.0.0.1', nameservers: ['10.0.0.2'] }), false],
  ['nutanix', { memorySize: '2048Mi', bootType: '' }, false],
  ['nutanix', { categories: [] }, true],
  ['nutanix', { image: { name: 'next' } }, true],
  ['openstack', { trunk: false, tags: [] }, false],
  ['openstack', { configDrive: false }, true],
  ['openstack', { image: 'next' }, true],
  ['baremetal', { hostSelector: {} }, true],
])('on %s, adding %j replaces the control plane: %s', (platform, value, expected) => {
  expect([rolls(platform, [{}], [value]), rolls(platform, [value], [{}])]).toEqual([expected, expected]);
});

test.each<[string, any, any[], boolean]>([
  ['aws', { placement: { availabilityZone: 'eu-west-1c' }, subnet: { id: 'subnet-9' } }, awsZone('subnet-2'), false],
  ['aws', { subnet: { id: 'subnet-9' } }, awsZone(), true],
  ['azure', { zone: '3', subnet: 'other' }, [{ zone: '1', subnet: 'one' }], false],
  ['azure', { subnet: 'other' }, zones('1'), true],
  ['gcp', { zone: 'europe-west1-d' }, zones('europe-west1-b'), false],
  ['vsphere', { template: 'next', workspace: { folder: '/dc/vm/a' }, ...device({ networkName: 'other' }) }, NAMED, false],
  ['vsphere', device(POOLED), NAMED, true],
  ['nutanix', { cluster: { uuid: 'c2' }, subnets: [], failureDomain: { name: 'b' } }, NAMED, false],
  ['openstack', { availabilityZone: 'z' }, [{ availabilityZone: 'a' }], false],
])('on %s, %j with the failure domains %j replaces the control plane: %s', (platform, value, domains, expected) => {
  expect(rolls(platform, [{}, domains], [value, domains])).toBe(expected);
});

test('a failure domain that says what the value said replaces nothing', () => {
  expect([awsZone('subnet-1'), awsZone('subnet-2')].map(domains => rolls('aws', [{}], [{}, domains]))).toEqual([false, true]);
});

test("an OpenStack failure domain's volume counts only if the value has a root volume", () => {
  const volume = (volumeType: string) => [{ rootVolume: { volumeType } }];
  expect([{}, { rootVolume: { diskSize: 100 } }].map(value => rolls('openstack', [value, volume('a')], [value, volume('b')]))).toEqual([false, true]);
});

test.each<[string, string, number, boolean]>([
  ['abc', 'cab', 3, false],
  ['abc', 'abcd', 3, false],
  ['ab', 'abb', 3, false],
  ['abc', 'abcd', 5, false],
  ['ab', 'abc', 3, true],
  ['abc', 'ab', 3, true],
  ['abc', 'abd', 3, true],
  ['abc', 'abcde', 5, true],
])('going from the zones %s to %s with %d machines moves one: %s', (from, to, replicas, expected) => {
  expect(rolls('gcp', [{}, zones(...from)], [{}, zones(...to)], { replicas })).toBe(expected);
});

test.each([
  ['aws', { ami: { id: 'ami-2' } }], ['azure', { image: { resourceID: '/images/next' } }], ['gcp', disk({ image: 'next' })],
])('a new boot image on %s replaces the control plane up to 4.20', (platform, value) => {
  expect(['4.16', '4.20', '4.21', '4.22'].map(openshift => rolls(platform, [{}], [value], { openshift }))).toEqual([true, true, false, false]);
});

test.each(PROVIDER_KINDS.filter(({ controlPlane: traits }) => traits))('every field that $platform keeps when empty is in its schema', provider => {
  const fields = [...leaves(schemaOf(provider) as any)].map(([path]) => `.value.${path.filter(step => step !== 'properties' && step !== 'items').join('.')}.`);
  expect(provider.controlPlane!.keptWhenEmpty.filter(kept => !fields.some(field => field.includes(`.${kept}.`)))).toEqual([]);
});
