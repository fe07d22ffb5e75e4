import * as fc from 'fast-check';
import { TV, V, VALUES, clusterAutoscaler, controlPlane, healthCheck, machine, machineAutoscaler, machineSet, setWith, valueOf } from './manifests';
import { Validation } from '../../../src';
import { AWS } from '../../../src/machineapi/api/provider-kinds';
import { decodeValue } from '../../../src/machineapi/api/value/schema';
import { cloneJson, leaves } from '../../../src/manifest/json';
import { findingsOf } from '../../support/findings';

const check = (provider: string, extra: any, options?: any) => findingsOf([machineSet({ ...VALUES[provider], ...extra })], options);
const hintsOf = (provider: string, extra: any) =>
  Validation.checkManifests([machineSet({ ...VALUES[provider], ...extra })]).findings.map(({ hint }) => hint);

describe('decoding', () => {
  test.each([
    ['aws', { keyName: 12, tags: [{ name: true, value: 1.5 }], securityGroups: [{ id: 'sg-1' }, null], publicIp: null, metadata: { creationTimestamp: null } }],
    ['aws', { blockDevices: [{ ebs: { iops: 2 ** 40 } }], loadBalancers: [{ type: 'application' }] }],
    ['azure', { zone: 1, tags: { team: 7, empty: null }, spotVMOptions: { maxPrice: -1 } }],
    ['nutanix', { memorySize: ' 4Gi ' }],
  ])('%s takes %j', (provider, extra) => {
    expect(check(provider, extra)).toEqual([]);
  });

  test.each([
    ['aws', { publicIp: 'true' }, 'publicIp', 'remove the quotes'],
    ['aws', { deviceIndex: '0' }, 'deviceIndex', 'remove the quotes'],
    ['aws', { deviceIndex: 0.5 }, 'deviceIndex', 'write a whole number'],
    ['aws', { placementGroupPartition: 2 ** 31 }, 'placementGroupPartition', 'write a whole number of 32 bits'],
    ['aws', { instanceType: [] }, 'instanceType', 'write a string'],
    ['aws', { ami: 'ami-1' }, 'ami', 'write a map with the fields arn, filters, id'],
    ['aws', { tags: { team: 'a' } }, 'tags', 'write a list of maps with the fields name, value'],
    ['aws', { metadata: { creationTimestamp: 'today' } }, 'metadata.creationTimestamp', 'write a time such as "2026-01-31T12:00:00Z"'],
    ['azure', { tags: [] }, 'tags', 'write a map'],
    ['azure', { tags: { team: {} } }, 'tags.team', 'write a string'],
    ['azure', { spotVMOptions: { maxPrice: '$1' } }, 'spotVMOptions.maxPrice', 'write a quantity such as "16Gi" or "0.5"'],
    ['gcp', { tags: [{ name: 'a' }] }, 'tags[0]', 'write a string'],
    ['powervs', { processors: 0.5 }, 'processors', 'write a fraction as a string: "0.5"'],
    ['powervs', { memoryGiB: '' }, 'memoryGiB', 'write a whole number of 32 bits'],
  ])('%s refuses %j, and says nothing else', (provider, extra, path, hint) => {
    expect(check(provider, extra)).toEqual([`error machineapi/value-type ${V}.${path}`]);
    expect(hintsOf(provider, extra)).toEqual([hint]);
  });

  test('matches keys in any case, and reports them as they are spelt', () => {
    const extra = { kind: undefined, KIND: 'AWSMachineProviderConfig', placement: undefined, Placement: { Tenancy: 'shared' } };
    expect(check('aws', extra)).toEqual([`error machineapi/aws-enums ${V}.Placement.Tenancy`]);
  });

  test('of two spellings, takes the one that sorts last', () => {
    expect(check('aws', { marketType: 'Spot', MarketType: 'wrong' })).toEqual([]);
    expect(check('aws', { markettype: 'wrong', marketType: 'Spot' })).toEqual([`error machineapi/aws-market ${V}.markettype`]);
  });

  test('warns of every unknown key, at any depth, and offers the right one', () => {
    const extra = { instanceTyp: 'm6i.large', blockDevices: [{ ebs: { size: 120 } }] };
    expect(check('aws', extra)).toEqual([`warning machineapi/value-unknown ${V}.instanceTyp`, `warning machineapi/value-unknown ${V}.blockDevices[0].ebs.size`]);
    expect(hintsOf('aws', extra)).toEqual(['did you mean "instanceType"?', expect.stringContaining('volumeSize')]);
  });

  test('takes the keys of Object.prototype for unknown ones', () => {
    const value = { ...VALUES.aws, ...JSON.parse('{"__proto__": {"marketType": "wrong"}, "constructor": 1}') };
    expect(findingsOf([machineSet(value)])).toEqual([`warning machineapi/value-unknown ${V}.__proto__`, `warning machineapi/value-unknown ${V}.constructor`]);
  });

  test('a control plane converts numbers to strings only while all its keys are known', () => {
    expect(findingsOf([controlPlane(valueOf('aws', { keyName: 1 }))])).toEqual([]);
    expect(findingsOf([controlPlane(valueOf('aws', { keyName: 1, spot: true }))]))
      .toEqual([`error machineapi/value-type ${TV}.keyName`, `warning machineapi/value-unknown ${TV}.spot`]);
  });

  test('does not copy a tidy value', () => {
    expect(decodeValue(AWS, VALUES.aws).value).toBe(VALUES.aws);
  });
});

describe('the provider', () => {
  const noValue = setWith({ template: { spec: { providerSpec: null } } });

  test('comes from the platform before the kind', () => {
    const value = valueOf('aws', { kind: null, ami: null });
    expect(findingsOf([machineSet(value)])).toEqual([]);
    expect(findingsOf([machineSet(value)], { platform: 'AWS' })).toEqual([`warning machineapi/value-gvk ${V}.kind`, `error machineapi/aws-ami ${V}.ami`]);
  });

  test('is none on other platforms, whatever the value holds', () => {
    expect(check('aws', { ami: 7 }, { platform: 'baremetal' })).toEqual([]);
    expect(findingsOf([noValue], { platform: 'openstack' })).toEqual([]);
  });

  test.each([undefined, 'gcp'])('needs a value on the platform %s', platform => {
    expect(findingsOf([noValue], { platform })).toEqual([`error machineapi/value-required ${V}`]);
  });

  test('needs a value in a control plane on any platform', () => {
    expect(findingsOf([controlPlane(undefined, { spec: { providerSpec: null } })], { platform: 'baremetal' })).toEqual([`error machineapi/value-required ${TV}`]);
  });

  test.each([
    ['aws', { apiVersion: 'awsproviderconfig.openshift.io/v1' }, []],
    ['gcp', { apiVersion: 'gcpprovider.openshift.io/v1beta1' }, []],
    ['nutanix', { apiVersion: 'example.org/v9' }, []],
    ['gcp', { apiVersion: 'gcpproviderconfig.openshift.io/v1beta1' }, ['apiVersion']],
    ['azure', { apiVersion: 'machine.openshift.io/v1alpha1' }, ['apiVersion']],
    ['vsphere', { apiVersion: undefined }, ['apiVersion']],
    ['aws', { kind: 'AWSMachineProviderSpec' }, ['kind']],
    ['aws', { kind: undefined }, ['kind']],
    ['azure', { kind: 'MachineProviderSpec' }, ['kind']],
    ['gcp', { kind: undefined, apiVersion: undefined }, ['kind', 'apiVersion']],
    ['vsphere', { kind: '' }, ['kind']],
    ['gcp', { kind: 'OtherCloudSpec', apiVersion: 'other.example.org/v1' }, []],
    ['aws', { kind: undefined, apiVersion: 'awsproviderconfig.openshift.io/v1beta1' }, ['kind']],
  ])('%s with %j warns of %j', (provider, extra, fields) => {
    expect(check(provider, extra)).toEqual(fields.map(field => `warning machineapi/value-gvk ${V}.${field}`));
  });
});

describe.each(Object.keys(VALUES))('the Secrets of %s', provider => {
  const bare = valueOf(provider, { userDataSecret: null, credentialsSecret: null });
  const refused = (...paths: string[]) => paths.map(path => `error machineapi/secret-refs ${V}.${path}`);

  test('are defaulted on create, and the defaults outlive a later apply', () => {
    expect(findingsOf([machineSet(bare)])).toEqual([]);
    expect(findingsOf([machineSet(bare, { spec: { replicas: 2 } })], { previous: [machineSet(bare)] })).toEqual([]);
  });

  test('cannot be removed', () => {
    expect(findingsOf([machineSet(bare)], { previous: [machineSet(VALUES[provider])] })).toEqual(refused('userDataSecret', 'credentialsSecret'));
  });

  test('get a missing name only on AWS and Azure', () => {
    const nameless = { userDataSecret: {}, credentialsSecret: { name: '' } };
    expect(check(provider, nameless)).toEqual(['aws', 'azure'].includes(provider) ? [] : refused('userDataSecret.name', 'credentialsSecret.name'));
  });
});

test('Azure credentials need their namespace on update', () => {
  expect(check('azure', { credentialsSecret: { name: 'cloud' } }, { previous: [machineSet(VALUES.azure)] }))
    .toEqual([`error machineapi/secret-refs ${V}.credentialsSecret.namespace`]);
});

test('any JSON in any field gets findings or none, never an exception, and the input is left alone', () => {
  const domains = { failureDomains: { platform: 'AWS', aws: [{ subnet: { type: 'ID', id: 's' } }] } };
  const manifests = [
    ...Object.values(VALUES).flatMap(value => [machineSet(value), controlPlane(value)]),
    machine(undefined, { spec: { taints: [{ key: 'k', effect: 'NoSchedule' }] } }),
    controlPlane(undefined, domains),
    healthCheck({ unhealthyConditions: [{ status: 'True' }] }),
    machineAutoscaler(),
    clusterAutoscaler({ resourceLimits: { gpus: [{ type: 't', min: 0, max: 1 }] } }),
  ];
  const junk = fc.oneof(fc.constantFrom<any>(null, '', 0, [], {}, [null], [[]]), fc.jsonValue({ maxDepth: 2 }));
  fc.assert(fc.property(fc.constantFrom(...manifests), fc.nat(), fc.nat(), junk, (sound, leaf, depth, replacement) => {
    const broken = cloneJson(sound);
    const paths = [...leaves(broken.spec, ['spec'])].map(([path]) => path);
    const path = paths[leaf % paths.length];
    const steps = path.slice(0, 1 + depth % path.length);
    steps.slice(0, -1).reduce((parent, step) => parent[step], broken)[steps.at(-1)!] = replacement;

    const before = JSON.stringify([sound, broken]);
    findingsOf([broken]);
    findingsOf([broken], { previous: [sound] });
    findingsOf([sound], { previous: [broken] });
    expect(JSON.stringify([sound, broken])).toBe(before);
  }), { seed: 5, numRuns: 600 });
});
