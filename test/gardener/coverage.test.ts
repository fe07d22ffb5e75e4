// Whether every Shoot, Seed and Garden has its extensions.
import { ACL, AWS, EDGE, extension, registration, seed, shoot } from './manifests';
import { gardener } from '../../src';
import { runCli } from '../support/cli';

const core = (kind: string, spec: object) => ({ apiVersion: 'core.gardener.cloud/v1beta1', kind, metadata: { name: 'b' }, spec });
const garden = (spec: object) => ({ apiVersion: 'operator.gardener.cloud/v1alpha1', kind: 'Garden', metadata: { name: 'g' }, spec });
const unscheduled = (spec: object) => shoot({ seedName: undefined, ...spec });
const withPool = (pool: object, spec: object = {}) => unscheduled({ provider: { type: 'aws', workers: [pool] }, ...spec });
const usingAcl = { extensions: [{ type: 'acl' }] };
const POOL = 'spec.provider.workers[0]';

function problems(manifests: object[], options: gardener.PlacementOptions = { complete: true }): string[] {
  return gardener.Placement.forManifests([AWS, ...manifests], options).problems.map(({ object, path, resource }) => `${object.kind} ${path} ${resource}`);
}

test.each<[string, object[], object?]>([
  ['Shoot spec.networking.type Network/x', [withPool({}, { networking: { type: 'x' } })]],
  [`Shoot ${POOL}.machine.image.name OperatingSystemConfig/x`, [withPool({ machine: { image: { name: 'x' } } })]],
  [`Shoot ${POOL}.cri.containerRuntimes[0].type ContainerRuntime/x`, [withPool({ cri: { containerRuntimes: [{ type: 'x' }] } })]],
  [`Shoot ${POOL}.controlPlane.exposure.extension SelfHostedShootExposure/aws`, [withPool({ controlPlane: { exposure: { extension: {} } } })]],
  ['Shoot spec.dns.providers[1].type DNSRecord/x', [unscheduled({ dns: { providers: [{ type: 'y' }, { type: 'x', primary: true }] } })]],
  ['Shoot spec.extensions[0].type Extension/x', [withPool({}, { extensions: [{ type: 'x', disabled: true }] })]],
  ['Seed spec.extensions[0].type Extension/x', [seed('eu1', {}, { extensions: [{ type: 'x', disabled: true }] })], { clusterCompatibility: ['seed'] }],
  ['Seed spec.dns.provider.type DNSRecord/x', [seed('eu1', {}, { ingress: {}, dns: { provider: { type: 'x' } } })]],
  ['BackupBucket spec.provider.type BackupBucket/x', [core('BackupBucket', { provider: { type: 'x' } })]],
  ['BackupEntry spec.bucketName BackupEntry/x', [
    core('BackupEntry', { bucketName: 'b' }), core('BackupBucket', { provider: { type: 'x' } }), extension([{ kind: 'BackupBucket', type: 'x' }], {}, {}, 'buckets'),
  ]],
])('%s needs a primary registration', (problem, users, fields = {}) => {
  const [kind, type] = problem.split(' ')[2].split('/');
  expect(problems(users)).toEqual([problem]);
  expect(problems([...users, extension([{ kind, type, ...fields, primary: false }])])).toEqual([problem]);
  expect(problems([...users, extension([{ kind, type, ...fields }])])).toEqual([]);
  expect(problems(users, {})).toEqual([]);
});

test('a Shoot without workers needs no provider or network, but extensions that support it', () => {
  const workerless = unscheduled({ provider: { type: 'gcp' }, networking: { type: 'x' }, ...usingAcl });
  expect(problems([workerless, extension([ACL])])).toEqual(['Shoot spec.extensions[0].type Extension/acl']);
  expect(problems([workerless, extension([{ ...ACL, workerlessSupported: true }])])).toEqual([]);
  expect(problems([workerless, extension([ACL]), registration([{ ...ACL, primary: false, workerlessSupported: true }], {}, 'second')])).toEqual([]);
});

test.each<[string[] | undefined, string[]]>([
  [undefined, ['Garden', 'Seed']],
  [['seed'], ['Garden', 'Shoot']],
  [['garden'], ['Seed']],
  [['garden', 'seed'], ['Shoot']],
  [['garden', 'seed', 'shoot'], []],
])('the clusterCompatibility %j of an Extension shuts out %j', (clusterCompatibility, kinds) => {
  const users = [garden(usingAcl), seed('eu1', {}, usingAcl), withPool({}, usingAcl)];
  expect(problems([...users, extension([{ ...ACL, clusterCompatibility }])]).map(problem => problem.split(' ')[0])).toEqual(kinds);
});

test('a Garden needs operator Extensions for its DNS and backups, and from 1.142 a BackupEntry controller', () => {
  const user = garden({ dns: { providers: [{ type: 'x' }] }, virtualCluster: { etcd: { main: { backup: { provider: 'x' } } } } });
  const resources = ['DNSRecord', 'BackupBucket'].map(kind => ({ kind, type: 'x' }));
  expect(problems([user, registration(resources)])).toHaveLength(3);
  expect(problems([user, extension(resources)])).toEqual(['Garden spec.virtualCluster.etcd.main.backup.provider BackupEntry/x']);
  expect(problems([user, extension(resources)], { complete: true, gardener: '1.141' })).toEqual([]);
});

test('a blocked seed names every gap', () => {
  const [{ blocked }] = gardener.Placement.forManifests([seed('eu1', {}, { dns: { provider: { type: 'x' } } }), shoot(usingAcl)], { complete: true }).seeds;
  expect(blocked).toBe('the seed needs ControlPlane/aws, Infrastructure/aws, Worker/aws, DNSRecord/x, which no registration serves; '
    + 'Shoot/garden-dev/shop needs Extension/acl, which no registration serves');
});

test('a shoot waits for an automatic extension that a selector keeps off its seed', () => {
  const automatic = extension([{ ...ACL, primary: false, autoEnable: ['shoot'], workerlessSupported: true }], { seedSelector: EDGE });
  expect(problems([automatic, seed('eu1'), shoot()])).toEqual(['Seed  Extension/acl']);
  expect(problems([automatic, seed('eu1', EDGE.matchLabels), shoot()])).toEqual([]);
});

test('a canary beside the primary runs two controllers on its seed, and a different secondary controller is fine', () => {
  const second = (name: string) => extension([{ kind: 'Worker', type: 'aws', primary: false }], {
    seedSelector: EDGE, helm: { ociRepository: { ref: `mirror.example.org/${name}:2` } },
  }, {}, 'second');
  const seeds = [seed('eu1'), seed('eu2', EDGE.matchLabels)];
  expect(gardener.Placement.forManifests([AWS, second('acl'), ...seeds]).problems).toMatchObject([{ object: { name: 'eu2' }, resource: 'Worker/aws' }]);
  expect(problems([second('watcher'), ...seeds])).toEqual([]);
});

test('the command prints each problem, takes the release, and exits with 1', () => {
  const files = { 'garden.yaml': [garden({ virtualCluster: { etcd: { main: { backup: { provider: 'x' } } } } })] };
  const { status, stdout } = runCli(['placement', 'garden.yaml', '--complete', '--gardener', '1.141'], { files });
  expect(stdout).toBe('Garden/g spec.virtualCluster.etcd.main.backup.provider: no operator Extension has a chart for BackupBucket/x, so the Garden waits for it forever\n');
  expect(status).toBe(1);
});
