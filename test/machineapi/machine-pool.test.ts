import { Chart, Duration, Testing } from 'cdk8s';
import { Construct } from 'constructs';
import fc from 'fast-check';
import { AMI, AWS, AZURE, GCP, ID, LABEL, PLATFORMS, render } from './fixtures';
import { App, Validation, machineapi as m } from '../../src';
import { findingsOf } from '../support/findings';

const [A, B, C] = ['eu-west-1a', 'eu-west-1b', 'eu-west-1c'];
const base = { infrastructureId: ID, zones: [A, B, C], provider: m.Provider.aws(AWS) };
const autoscaling = { minPerZone: 1, maxPerZone: 6 };

function pool(props: Partial<m.MachinePoolProps> = {}, id = 'Workers') {
  const all = render(chart => new m.MachinePool(chart, id, { ...base, ...props }));
  const ofKind = (kind: string) => all.filter(manifest => manifest.kind === kind);
  return { all, sets: ofKind('MachineSet'), autoscalers: ofKind('MachineAutoscaler'), checks: ofKind('MachineHealthCheck') };
}

const namesOf = (manifests: any[]) => manifests.map(manifest => manifest.metadata.name);
const replicasOf = (props: Partial<m.MachinePoolProps>) => pool(props).sets.map(set => set.spec.replicas);
const valueIn = (set: any) => set.spec.template.spec.providerSpec.value;

test.each([
  ['aws', [A, B, C]], ['azure', ['westeurope1', 'westeurope2', 'westeurope3']], ['gcp', ['a', 'b', 'c']],
])('gives a set and an autoscaler per zone and one health check on %s', (platform, suffixes) => {
  const { all, sets, autoscalers, checks } = pool({ ...PLATFORMS[platform], autoscaling });
  const names = suffixes.map(suffix => `${ID}-workers-${suffix}`);
  expect(namesOf(sets)).toEqual(names);
  expect(sets.filter(set => 'replicas' in set.spec)).toEqual([]);
  expect(autoscalers.map(({ metadata, spec }) => [metadata.name, spec.scaleTargetRef.name, spec.minReplicas, spec.maxReplicas]))
    .toEqual(names.map(name => [name, name, 1, 6]));
  expect(namesOf(checks)).toEqual([`${ID}-workers`]);
  expect(checks[0].spec.selector).toEqual({ matchExpressions: [{ key: `${LABEL}machineset`, operator: 'In', values: names }] });
  expect(findingsOf(all)).toEqual([]);
});

test('adopts a pool with a subnet of its own in each zone that scales from zero', () => {
  const subnets = { [A]: 'subnet-0a', [B]: 'subnet-0b', [C]: 'subnet-0c' };
  const { sets, autoscalers, checks } = pool({
    provider: m.Provider.aws({ ami: AMI, instanceType: 'm7g.xlarge', publicIp: true }),
    zoneOverrides: Object.fromEntries(Object.entries(subnets)
      .map(([zone, id]) => [zone, { provider: m.Provider.aws({ subnet: m.AwsReference.fromId(id) }) }])),
    autoscaling: { minPerZone: 0, maxPerZone: 8 },
    healthCheck: false,
  }, 'WorkerArm64');

  const names = [A, B, C].map(zone => `${ID}-worker-arm64-${zone}`);
  expect([namesOf(sets), namesOf(autoscalers), checks]).toEqual([names, names, []]);
  expect(sets.map(set => set.spec.selector)).toEqual(names.map(name => ({ matchLabels: { [`${LABEL}cluster`]: ID, [`${LABEL}machineset`]: name } })));
  expect(sets.map(valueIn)).toMatchObject(Object.values(subnets).map(id => ({ subnet: { id }, instanceType: 'm7g.xlarge', publicIp: true })));
  expect(autoscalers.map(({ spec }) => [spec.minReplicas, spec.maxReplicas])).toEqual(Array(3).fill([0, 8]));
});

describe('names', () => {
  test('do not depend on where the pool lies, or on the order of its zones', () => {
    const moved = render(chart => new m.MachinePool(new Construct(chart, 'Deep'), 'Workers', { ...base, zones: [C, A, B], replicas: 4 }));
    expect(moved).toEqual(pool({ replicas: 4 }).all);
  });

  test.each(['aws', 'azure', 'gcp', 'vsphere', 'nutanix'])('stay when a zone is added before them on %s', platform => {
    const { provider, zones } = PLATFORMS[platform];
    expect(namesOf(pool({ provider, zones }).sets).slice(1)).toEqual(namesOf(pool({ provider, zones: zones!.slice(1) }).sets));
  });

  test('come from the pool\'s metadata, or from the zone', () => {
    const { all } = pool({ zones: [A, B], metadata: { name: 'compute' }, zoneOverrides: { [B]: { name: 'old-set' } }, autoscaling });
    expect(namesOf(all)).toEqual([`${ID}-compute-${A}`, `${ID}-compute-${A}`, 'old-set', 'old-set', `${ID}-compute`]);
  });

  test('are legal whatever a failure domain is called', () => {
    expect(namesOf(pool({ provider: PLATFORMS.vsphere.provider, zones: ['West_Hall (1)', 'rack.2'] }).sets))
      .toEqual([`${ID}-workers-west-hall-1`, `${ID}-workers-rack-2`]);
  });

  test('have no zone in a pool without zones', () => {
    expect(namesOf(pool({ provider: m.Provider.powerVs(), zones: undefined, replicas: 2 }).sets)).toEqual([`${ID}-workers`]);
  });

  test('that two pools derive alike fail the synth', () => {
    const app = new App();
    const chart = new Chart(app, 'cluster');
    for (const scope of ['One', 'Two']) new m.MachinePool(new Construct(chart, scope), 'Workers', base);
    expect(() => app.synthYaml()).toThrow(`${ID}-workers-${A}`);
  });
});

describe('replicas', () => {
  test('are one per zone unless stated', () => {
    expect(replicasOf({})).toEqual([1, 1, 1]);
  });

  test.each([[0, [0, 0, 0]], [1, [1, 0, 0]], [5, [2, 2, 1]], [6, [2, 2, 2]]])('spread %d over the zones', (replicas, shares) => {
    expect(replicasOf({ replicas })).toEqual(shares);
  });

  test('of one zone count towards the pool\'s', () => {
    expect(replicasOf({ replicas: 7, zoneOverrides: { [A]: { replicas: 4 } } })).toEqual([4, 2, 1]);
  });

  test('and autoscaling can differ by zone', () => {
    expect(replicasOf({ replicas: 4, zoneOverrides: { [B]: { autoscaling } } })).toEqual([2, undefined, 2]);
    const zoneOverrides = { [A]: { replicas: 2 }, [B]: { autoscaling: { minPerZone: 0, maxPerZone: 9 } } };
    const { sets, autoscalers } = pool({ autoscaling, zoneOverrides });
    expect(sets.map(set => set.spec.replicas)).toEqual([2, undefined, undefined]);
    expect(autoscalers.map(({ spec }) => spec.maxReplicas)).toEqual([9, 6]);
  });
});

describe('the health check', () => {
  /** The controller's test: repairs go on while the unhealthy machines do not exceed the limit, of which a percentage is rounded down. */
  const repairs = (limit: number | string, machines: number, unhealthy: number) =>
    unhealthy <= (typeof limit === 'number' ? limit : Math.floor(machines * parseInt(limit) / 100));

  test('repairs one machine at every size of the pool, and stops when most are down', () => {
    const sizing = fc.oneof(
      fc.record({ replicas: fc.integer({ min: 1, max: 12 }) }),
      fc.record({ autoscaling: fc.record({ minPerZone: fc.integer({ min: 0, max: 2 }), maxPerZone: fc.integer({ min: 2, max: 6 }) }) }),
    );
    fc.assert(fc.property(fc.subarray([A, B, C], { minLength: 1 }), sizing, (zones, size) => {
      const limit = pool({ zones, ...size }).checks[0].spec.maxUnhealthy;
      // An autoscaled set starts with one machine, whatever its minimum.
      const [least, most] = 'replicas' in size
        ? [size.replicas, size.replicas]
        : [Math.min(size.autoscaling.minPerZone, 1) * zones.length, size.autoscaling.maxPerZone * zones.length];
      for (let machines = Math.max(least, 1); machines <= most; machines++) {
        expect(repairs(limit, machines, 1)).toBe(true);
        if (machines > 1) expect(repairs(limit, machines, Math.floor(machines / 2) + 1)).toBe(false);
      }
    }), { seed: 5 });
  });

  test('takes options', () => {
    const healthCheckOptions = { metadata: { name: 'own' }, maxUnhealthy: m.MaxUnhealthy.count(3), nodeStartupTimeout: Duration.minutes(20) };
    expect(pool({ healthCheckOptions }).checks).toMatchObject([{ metadata: { name: 'own' }, spec: { maxUnhealthy: 3, nodeStartupTimeout: '20m' } }]);
  });
});

test('gives every set the pool\'s options, metadata and overrides', () => {
  const { all, sets } = pool({ spot: true, infra: true, autoscaling, metadata: { namespace: 'other', labels: { a: 'b' } }, overrides: { spec: { extra: 1 } } });
  expect(sets).toMatchObject(Array(3).fill({
    metadata: { labels: { a: 'b' } },
    spec: { extra: 1, template: { spec: { taints: [{ effect: 'NoSchedule' }], providerSpec: { value: { spotMarketOptions: {} } } } } },
  }));
  expect(all.map(manifest => manifest.metadata.namespace)).toEqual(Array(7).fill('other'));
});

test('merges a zone\'s raw value into the pool\'s', () => {
  const { sets } = pool({
    zones: ['left', 'right'],
    provider: m.Provider.raw({ flavor: 'large', place: { rack: 1, row: 1 } }),
    zoneOverrides: { right: { provider: m.Provider.raw({ place: { rack: 2 } }) } },
  });
  expect(sets.map(valueIn)).toEqual([1, 2].map(rack => ({ flavor: 'large', place: { rack, row: 1 } })));
});

test('hands out its parts', () => {
  const workers = new m.MachinePool(Testing.chart(), 'Workers', { ...base, autoscaling });
  expect(workers.machineSetIn(B)).toBe(workers.machineSets[1]);
  expect([workers.autoscalers.length, workers.healthCheck?.name]).toEqual([3, `${ID}-workers`]);
  expect(() => workers.machineSetIn('us-east-1a')).toThrow(`has no zone "us-east-1a"; its zones are: ${A}, ${B}, ${C}`);
});

test('suppresses a rule on all its objects', () => {
  const workers = new m.MachinePool(Testing.chart(), 'Workers', { ...base, provider: m.Provider.aws({ ...AWS, securityGroups: [] }) });
  expect(Validation.checkApp(workers).findings).toHaveLength(3);
  workers.suppress('machineapi/aws-no-groups', 'a policy attaches them');
  expect(Validation.checkApp(workers).findings).toEqual([]);
});

test.each<[string, Partial<m.MachinePoolProps>]>([
  ['"zones" must be a list of one or more names', { zones: [] }],
  [`"zones" lists "${A}" twice`, { zones: [A, B, A] }],
  ['"zoneOverrides" has "eu-west-1d", which is not one of the pool\'s zones', { zoneOverrides: { 'eu-west-1d': {} } }],
  ['"replicas" would undo the work of "autoscaling"', { replicas: 3, autoscaling }],
  ['"replicas" would undo the work of "autoscaling"', { zoneOverrides: { [A]: { replicas: 3, autoscaling } } }],
  ['"replicas" must be a whole number', { replicas: 1.5 }],
  ['the pool has 2 replicas, but "zoneOverrides" places 3', { replicas: 2, zoneOverrides: { [A]: { replicas: 3 } } }],
  ['the pool has 4 replicas, but "zoneOverrides" places 3', { zones: [A], replicas: 4, zoneOverrides: { [A]: { replicas: 3 } } }],
  ['the Azure provider cannot override the pool\'s AWS one', { zoneOverrides: { [A]: { provider: m.Provider.azure(AZURE) } } }],
  ['the sets of us-east1-b and us-west1-b would both be named', { provider: m.Provider.gcp(GCP), zones: ['us-east1-b', 'us-west1-b'] }],
  [`the subnet "subnet-0a" lies in one zone, but ${A} and ${B} both use it`, { provider: m.Provider.aws({ ami: AMI, subnet: m.AwsReference.fromId('subnet-0a') }) }],
  ['"eu-west-1" is a region', { zones: ['eu-west-1'] }],
  ['the zone "us-east-1a" lies outside the region eu-west-1', { zones: [A, 'us-east-1a'] }],
  [`the zone "${A}" lies outside the region eu-west-2`, { provider: m.Provider.aws({ ami: AMI, region: 'eu-west-2' }) }],
  ['"healthCheckOptions" has no use', { healthCheck: false, healthCheckOptions: {} }],
])('says: %s', (message, props) => {
  expect(() => pool(props)).toThrow(`test/Workers: ${message}`);
});
