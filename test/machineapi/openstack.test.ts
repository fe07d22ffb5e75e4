import { Size } from 'cdk8s';
import { ID, OPENSTACK, machineSet, render, valueOf } from './fixtures';
import { machineapi as m } from '../../src';
import { findingsOf } from '../support/findings';
import { convertManifests, runProgram } from '../support/programs';

const V = 'spec.template.spec.providerSpec.value';
const TEMPLATE = 'machines_v1beta1_machine_openshift_io';
const CLUSTER_TAG = `openshiftClusterID=${ID}`;
const rootVolume = { size: Size.gibibytes(100), volumeType: 'fast' };

const provider = (props: m.OpenStackProviderProps = {}) => m.Provider.openStack({ ...OPENSTACK, ...props });
const WORKER = valueOf(provider(), 'az0');
const setWith = (fields: object, replicas = 1) => machineSet({ provider: m.Provider.raw({ ...WORKER, ...fields }), zone: 'az0', replicas });
const controlPlane = (props: Partial<m.ControlPlaneMachineSetProps>) =>
  render(chart => new m.ControlPlaneMachineSet(chart, 'Cp', { infrastructureId: ID, provider: provider(), ...props }))[0];

describe('the provider', () => {
  test('names what the installer made', () => {
    expect(WORKER).toEqual({
      apiVersion: 'machine.openshift.io/v1alpha1',
      kind: 'OpenstackProviderSpec',
      availabilityZone: 'az0',
      cloudName: 'openstack',
      cloudsSecret: { name: 'openstack-cloud-credentials', namespace: 'openshift-machine-api' },
      flavor: 'm1.xlarge',
      image: `${ID}-rhcos`,
      networks: [{ filter: {}, subnets: [{ filter: { tags: CLUSTER_TAG } }] }],
      securityGroups: [{ filter: {}, name: `${ID}-worker` }],
      serverGroupName: `${ID}-worker-az0`,
      serverMetadata: { Name: `${ID}-worker`, openshiftClusterID: ID },
      tags: [CLUSTER_TAG],
      userDataSecret: { name: 'worker-user-data' },
    });
  });

  test('needs a flavor', () => {
    expect(() => valueOf(m.Provider.openStack({}))).toThrow('the OpenStack provider needs a "flavor"');
  });

  test('puts the image into a root volume, where the controller reads it', () => {
    const value = valueOf(provider({ rootVolume }));
    expect(value.rootVolume).toEqual({ diskSize: 100, volumeType: 'fast', sourceUUID: `${ID}-rhcos` });
    expect(value.image).toBeUndefined();
  });

  test('derives no server group beside an id, since the two must agree', () => {
    expect(valueOf(provider()).serverGroupName).toBe(`${ID}-worker`);
    expect(valueOf(provider({ serverGroupId: 'ring' })).serverGroupName).toBeUndefined();
  });

  test('keeps the marks of the cluster beside those of the user, unless told not to', () => {
    const own = { tags: ['a'], serverMetadata: { Name: 'own' } };
    expect(valueOf(provider(own))).toMatchObject({ tags: [CLUSTER_TAG, 'a'], serverMetadata: { Name: 'own', openshiftClusterID: ID } });
    const { tags, serverMetadata } = valueOf(provider({ ...own, clusterTag: false }));
    expect({ tags, serverMetadata }).toEqual(own);
  });

  test('leaves the zones of a control plane to its failure domains', () => {
    const { failureDomains, spec } = controlPlane({ zones: ['az0', 'az1'] }).spec.template[TEMPLATE];
    expect(failureDomains).toEqual({ platform: 'OpenStack', openstack: [{ availabilityZone: 'az0' }, { availabilityZone: 'az1' }] });
    expect(spec.providerSpec.value.availabilityZone).toBeUndefined();
    expect(spec.providerSpec.value).toMatchObject({
      serverGroupName: `${ID}-master`, securityGroups: [{ name: `${ID}-master` }], userDataSecret: { name: 'master-user-data' },
    });
  });
});

describe('the rules', () => {
  const volume = { storage: { type: 'Volume' }, sizeGiB: 8 };
  const pinned = { floatingIP: '192.0.2.1', ports: [{ networkID: 'n', macAddress: '02:00:00:00:00:01', fixedIPs: [{ subnetID: 's', ipAddress: '192.0.2.2' }] }] };

  test.each<[object]>([
    [{ apiVersion: 'openstackproviderconfig.openshift.io/v1alpha1', metadata: { creationTimestamp: null }, primarySubnet: 's', flavor: 16 }],
    [{ cloudsSecret: { name: 'cloud' }, securityGroups: undefined, serverGroupName: undefined, availabilityZone: '' }],
    [{ image: '', rootVolume: { sourceUUID: 'rhcos', diskSize: 100, sourceType: 'image', deviceType: '' } }],
    [{ rootVolume: { sourceUUID: 'rhcos' } }],
    [{ networks: [{ uuid: 'n' }] }],
    [{ networks: [{ filter: { name: 'n' } }] }],
    [{ networks: undefined, ports: [{ fixedIPs: [{ subnetID: 's' }] }] }],
    [{ additionalBlockDevices: [{ name: 'data', ...volume }] }],
    [pinned],
  ])('accept %j', fields => {
    expect(findingsOf([setWith(fields)])).toEqual([]);
  });

  test.each<[object, string, ...string[]]>([
    [{ flavor: '', cloudName: undefined }, 'openstack-required', 'flavor', 'cloudName'],
    [{ cloudsSecret: undefined, userDataSecret: {} }, 'openstack-required', 'cloudsSecret.name', 'userDataSecret.name'],
    [{ image: undefined }, 'openstack-image', 'image'],
    [{ rootVolume: { diskSize: 100 } }, 'openstack-image', 'rootVolume.sourceUUID'],
    [{ rootVolume: { sourceUUID: 'rhcos', volumeType: 'fast' } }, 'openstack-root-volume', 'rootVolume.diskSize'],
    [{ networks: [{ filter: {} }] }, 'openstack-network', 'networks'],
    [{ ports: [{ nameSuffix: 'radio' }] }, 'openstack-network', 'ports[0].networkID'],
    [{ additionalBlockDevices: [{ name: 'data', sizeGiB: 8 }] }, 'openstack-block-device', 'additionalBlockDevices[0].storage.type'],
    [{ additionalBlockDevices: [{ name: 'root', ...volume }] }, 'openstack-block-device', 'additionalBlockDevices[0].name'],
    [pinned, 'openstack-shared-address', 'floatingIP', 'ports[0].macAddress', 'ports[0].fixedIPs[0].ipAddress'],
    [{ trunk: 'true' }, 'value-type', 'trunk'],
    [{ serverGroup: 'ring' }, 'value-unknown', 'serverGroup'],
  ])('only warn of %j', (fields, rule, ...paths) => {
    for (const options of [{}, { platform: 'openstack' }]) {
      expect(findingsOf([setWith(fields, 2)], options).sort()).toEqual(paths.map(path => `warning machineapi/${rule} ${V}.${path}`).sort());
    }
  });

  test('refuse a control plane whose value its own webhook cannot decode', () => {
    expect(findingsOf([controlPlane({ provider: m.Provider.raw({ ...WORKER, trunk: 'true' }) })]))
      .toEqual([`error machineapi/value-type spec.template.${TEMPLATE}.spec.providerSpec.value.trunk`]);
  });

  test('warn of a failure domain\'s root volume that the value lacks', () => {
    const failureDomains = [m.FailureDomain.openStack({ rootVolumeType: 'fast' })];
    expect(findingsOf([controlPlane({ failureDomains, provider: provider({ rootVolume }) })])).toEqual([]);
    expect(findingsOf([controlPlane({ failureDomains })]))
      .toEqual([`warning machineapi/openstack-domain-volume spec.template.${TEMPLATE}.failureDomains.openstack[0].rootVolume`]);
  });
});

describe('convert', () => {
  test('leaves out all that the installer derives', () => {
    const { objects: [{ code, mended }] } = convertManifests([setWith({ trunk: true })]);
    expect(mended).toBe(false);
    expect(code).toContain('machineapi.Provider.openStack({ flavor: \'m1.xlarge\', trunk: true })');
  });

  test.each<[string, object, boolean]>([
    ['an older installer', {
      apiVersion: 'openstackproviderconfig.openshift.io/v1alpha1',
      networks: [{ filter: {}, subnets: [{ filter: { name: `${ID}-nodes`, tags: CLUSTER_TAG } }] }],
      serverGroupName: undefined,
    }, false],
    ['a pool with its own name', { serverMetadata: { Name: `${ID}-infra`, openshiftClusterID: ID }, tags: ['a', CLUSTER_TAG] }, false],
    ['a set without the marks of its cluster', { serverMetadata: undefined, tags: undefined }, false],
    ['a root volume', { image: '', rootVolume: { sourceUUID: 'rhcos', diskSize: 100, availabilityZone: 'nova' } }, true],
    ['deprecated fields', { primarySubnet: 's', sshUserName: 'core' }, true],
  ])('gives back the set of %s', (_, fields, mended) => {
    const { program, objects } = convertManifests([setWith(fields)]);
    expect(objects[0]).toMatchObject({ mended, code: expect.stringContaining('Provider.openStack(') });
    expect(objects[0].code).not.toContain('useDefaults');
    expect(runProgram(program)).toEqual([setWith(fields)]);
  });

  test('keeps the root volumes of failure domains', () => {
    const failureDomains = ['az0', 'az1'].map(zone => m.FailureDomain.openStack({ availabilityZone: zone, rootVolumeZone: 'nova', rootVolumeType: 'fast' }));
    const { objects: [{ code, mended }] } = convertManifests([controlPlane({ failureDomains, provider: provider({ rootVolume }) })]);
    expect(mended).toBe(false);
    expect(code).toContain('FailureDomain.openStack(');
  });
});
