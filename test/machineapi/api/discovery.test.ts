import { patched } from './manifests';
import { formatFacts } from '../../../src/validation/facts-file';
import {
  EXPORTS, ID, awsValue, azureValue, discoverIn, factsOf, gcpValue, infrastructure, machineSet, master, vsphereDomain, vsphereValue, without,
} from '../clusters';

const L = 'machine.openshift.io/cluster-api-';
const aws = (patch: any, letter = 'a') => patched(awsValue('worker', letter), patch);
const odd = (patch: any = {}) => aws({ ami: { id: 'ami-odd' }, securityGroups: [{ id: 'sg-odd' }], ...patch }, 'd');
const workersOf = (objects: any[]) => factsOf(objects).workers;

describe('the workers', () => {
  test('give what they share, without empty fields, and a subnet for each zone', () => {
    const { workers, zones } = factsOf(EXPORTS.aws);
    expect(workers).toEqual({
      zones: ['eu-west-1a', 'eu-west-1b'],
      value: {
        ami: { id: 'ami-0c0ffee0c0ffee000' },
        instanceType: 'm7i.large',
        blockDevices: [{ ebs: { encrypted: true, kmsKey: { arn: 'arn:aws:kms:eu-west-1:111122223333:key/nodes' }, volumeSize: 200, volumeType: 'gp3' } }],
        iamInstanceProfile: { id: 'corp-worker' },
        securityGroups: awsValue('worker').securityGroups,
        tags: awsValue('worker').tags,
        placement: { region: 'eu-west-1' },
        userDataSecret: { name: 'worker-user-data' },
        credentialsSecret: { name: 'aws-cloud-credentials' },
      },
    });
    expect(zones).toEqual(Object.fromEntries(['a', 'b', 'c'].map(letter => [`eu-west-1${letter}`, { subnet: { id: `subnet-${letter}` } }])));
  });

  const others: [string, any, any?][] = [
    ['GPUs', odd({ instanceType: 'g5.2xlarge' })],
    ['an accelerator label', odd(), { spec: { metadata: { labels: { 'cluster-api/accelerator': 't4' } } } }],
    ['spot', odd({ spotMarketOptions: { maxPrice: '1' } })],
    ['the role infra', odd(), { metadata: { labels: { [`${L}machine-role`]: 'infra' } } }],
    ['the node role infra', odd(), { spec: { metadata: { labels: { 'node-role.kubernetes.io/infra': '' } } } }],
    ['a taint', odd(), { spec: { taints: [{ key: 'team', effect: 'NoSchedule' }] } }],
    ['Windows', odd(), { metadata: { labels: { 'machine.openshift.io/os-id': 'Windows' } } }],
    ['a Local Zone', odd({ placement: { availabilityZone: 'eu-west-1-dub-1a' } })],
    ['Arm', odd({ instanceType: 'm7g.large' })],
    ['another cluster\'s label', odd(), { metadata: { labels: { [`${L}cluster`]: 'dev-abcde' } } }],
  ];
  test.each(others)('are not the sets with %s, even if those are older and more', (_, value, template = {}) => {
    const rest = without(EXPORTS.aws, 'MachineSet');
    const own = ['a', 'b'].map(letter => machineSet(`general-${letter}`, awsValue('worker', letter)));
    const added = [1, 2, 3].map(index => machineSet(`aaa-${index}`, value, template));
    expect(workersOf([...added, ...rest, ...own])).toEqual(workersOf(EXPORTS.aws));
  });

  test.each([
    ['azure', azureValue('worker', '3'), [{ vmSize: 'Standard_NC4as_T4_v3' }, { vmSize: 'Standard_D4ps_v5' }, { spotVMOptions: { maxPrice: '1' } }]],
    ['gcp', gcpValue('worker', 'c'), [{ machineType: 'a2-highgpu-1g' }, { gpus: [{ type: 't4' }] }, { machineType: 'c4a-standard-4' }, { preemptible: true }]],
  ])('are not the GPU, Arm or spot sets of %s', (platform, value, patches) => {
    const added = patches.map((patch, index) => machineSet(`other-${index}`, patched(value, patch)));
    expect(workersOf([...added, ...EXPORTS[platform]])).toEqual(workersOf(EXPORTS[platform]));
  });

  test('stay the installer\'s sets when ordinary pools are added, which only add their zones', () => {
    const added = ['a', 'b', 'd'].map(letter => machineSet(`worker-big-${letter}`, aws({ instanceType: 'r7i.large', subnet: { id: `big-${letter}` } }, letter)));
    const { workers, zones } = factsOf([...added, ...EXPORTS.aws]);
    expect(workers).toEqual({ ...workersOf(EXPORTS.aws), zones: ['eu-west-1a', 'eu-west-1b', 'eu-west-1d'] });
    expect([zones['eu-west-1a'], zones['eu-west-1d']]).toEqual([{ subnet: { id: 'subnet-a' } }, { subnet: { id: 'big-d' } }]);
  });

  test('lose what only one set has', () => {
    const sets = [
      machineSet('worker-eu-west-1a', aws({ instanceType: 'c7i.large', placementGroupName: 'hpc', capacityReservationId: 'cr-1', loadBalancers: [{ name: 'web' }] })),
      machineSet('worker-eu-west-1b', aws({ securityGroups: [{ id: 'sg-debug' }] }, 'b')),
      machineSet('worker-eu-west-1c', aws({ keyName: 'debug' }, 'c')),
    ];
    expect(workersOf([...without(EXPORTS.aws, 'MachineSet'), ...sets]).value).toEqual(workersOf(EXPORTS.aws).value);
  });

  test('are the spot sets if there are no others, and their facts say nothing of spot', () => {
    const sets = ['a', 'b'].map(letter => machineSet(`worker-eu-west-1${letter}`, { ...awsValue('worker', letter), spotMarketOptions: {} }));
    expect(workersOf([...without(EXPORTS.aws, 'MachineSet'), ...sets])).toEqual(workersOf(EXPORTS.aws));
  });

  test('are absent, with a note, if every set is special', () => {
    const { facts, notes } = discoverIn([...without(EXPORTS.aws, 'MachineSet'), machineSet('gpu', odd({ instanceType: 'p5.48xlarge' }))]);
    expect([facts.workers, facts.zones!['eu-west-1d']]).toEqual([undefined, {}]);
    expect(notes).toEqual([expect.stringContaining('no MachineSet holds ordinary workers')]);
  });

  test('keep a subnet that differs by zone on Azure', () => {
    const third = machineSet('worker-westeurope3', { ...azureValue('worker', '3'), subnet: 'corp-3' });
    const { workers, zones } = factsOf([...EXPORTS.azure, third]);
    expect([workers.value.subnet, zones]).toEqual(['corp-workers', { 1: {}, 2: {}, 3: { subnet: 'corp-3' } }]);
  });

  test('give no free text and no static address', () => {
    const gcp = machineSet('worker-a', { ...gcpValue('worker', 'a'), gcpMetadata: [{ key: 'token', value: 'hunter2' }] });
    expect(formatFacts(factsOf([gcp]))).not.toContain('hunter2');
    const network = { devices: [{ networkName: 'lan', ipAddrs: ['10.0.0.5/24'], gateway: '10.0.0.1' }] };
    expect(workersOf([machineSet('worker', { ...vsphereValue('worker', 'a'), network })]).value.network).toEqual({ devices: [{ networkName: 'lan' }] });
  });

  test('of a platform without a typed provider give nothing', () => {
    const objects = [infrastructure('BareMetal'), machineSet('worker-0', { userData: 'hunter2' }), master(0, { userData: 'hunter2' })];
    expect(factsOf(objects)).toEqual({ platform: 'baremetal', infrastructureId: ID });
  });
});

describe('a failure domain without workers', () => {
  test('gets its workspace, network and template from the Infrastructure object on vSphere', () => {
    const { failureDomains, workers, zones } = factsOf(EXPORTS.vsphere);
    expect([failureDomains, workers.zones]).toEqual([['a', 'b', 'c'], ['a', 'b']]);
    expect(zones.c).toEqual({
      workspace: { server: 'vcenter.example.org', datacenter: 'dc', datastore: '/dc/datastore/c', folder: `/dc/vm/${ID}`, resourcePool: '/dc/host/c/Resources' },
      network: { devices: [{ networkName: 'vlan-c' }] },
      template: `${ID}-rhcos-emea-rack-c`,
    });
  });

  test.each([[`${ID}-rhcos-a`, `${ID}-rhcos-b`], ['corp-rhcos', 'corp-rhcos']])('names its template after the workers\' %s', (template, expected) => {
    const infra = infrastructure('VSphere', {}, { failureDomains: ['a', 'b'].map(vsphereDomain) });
    expect(factsOf([infra, machineSet('worker-0', { ...vsphereValue('worker', 'a'), template })]).zones.b.template).toBe(expected);
  });

  test('gets its cluster and subnets on Nutanix, spelt as a provider value spells them', () => {
    expect(factsOf(EXPORTS.nutanix).zones.c).toEqual({ cluster: { type: 'uuid', uuid: 'pe-c' }, subnets: [{ type: 'uuid', uuid: 'net-c' }] });
  });
});

describe('the control plane', () => {
  test('keeps the empty fields of its set, which the operator compares', () => {
    const { controlPlane } = factsOf(EXPORTS.aws);
    expect(controlPlane).toMatchObject({ replicas: 3, state: 'Active', strategy: 'RollingUpdate', failureDomains: { platform: 'AWS' } });
    expect(controlPlane.value).toEqual({ ...awsValue('master'), metadata: {} });
  });

  test.each(Object.keys(EXPORTS))('of %s has the same zones when it is read from its Machines', platform => {
    const fromSet = factsOf(EXPORTS[platform]).controlPlane;
    const fromMachines = factsOf(without(EXPORTS[platform], 'ControlPlaneMachineSet')).controlPlane;
    expect(fromMachines.state).toBeUndefined();
    expect(fromMachines.failureDomains ?? {}).toMatchObject(fromSet.failureDomains ?? {});
    expect(JSON.stringify(fromMachines.value)).not.toMatch(/eu-west-1a|subnet-a|"zone"|vlan-|pe-a|cinder/);
  });

  test('has the same facts while one Machine is replaced', () => {
    const objects = without(EXPORTS.gcp, 'ControlPlaneMachineSet');
    expect(factsOf([...objects, master(3, gcpValue('master', 'a'))])).toEqual(factsOf(objects));
  });
});

test.each(Object.keys(EXPORTS))('the facts of %s depend on neither the order of the export nor the size of a set', platform => {
  const scaled = EXPORTS[platform].map(object => object.kind === 'MachineSet' ? { ...object, spec: { ...object.spec, replicas: 0 } } : object);
  expect(formatFacts(factsOf(scaled.reverse()))).toBe(formatFacts(factsOf(EXPORTS[platform])));
});

test('the machines alone tell the id, the platform and the region', () => {
  expect(factsOf(without(EXPORTS.azure, 'Infrastructure'))).toEqual(factsOf(EXPORTS.azure));
});

test('the machines of two clusters are refused', () => {
  const other = machineSet('other', awsValue('worker', 'a'), { metadata: { labels: { [`${L}cluster`]: 'dev-abcde' } } });
  expect(() => factsOf([...without(EXPORTS.aws, 'Infrastructure'), other])).toThrow(`several clusters (dev-abcde, ${ID})`);
});

test.each(Object.keys(EXPORTS))('any field of an export of %s may hold any JSON', platform => {
  const objects = JSON.parse(JSON.stringify(EXPORTS[platform].filter(object => !/-(master-[12]|worker-.*[b2])$/.test(object.metadata.name))));
  const garble = (parent: any): void => Object.keys(parent).filter(key => key !== 'apiVersion' && key !== 'kind').forEach(key => {
    const kept = parent[key];
    for (const junk of [null, [7]]) {
      parent[key] = junk;
      expect(formatFacts(factsOf(objects))).toContain('factsVersion');
    }
    parent[key] = kept;
    if (kept && typeof kept === 'object') garble(kept);
  });
  objects.forEach(garble);
});
