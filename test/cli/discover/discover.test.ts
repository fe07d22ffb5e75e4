import { surveyCluster } from '../../../src/cli/discover/survey';
import { formatFacts } from '../../../src/validation/facts-file';
import { EXPORTS, awsValue, clusterVersion, discoverIn, factsOf, machineSet, without } from '../../machineapi/clusters';
import { runCli } from '../../support/cli';

const seed = (name: string, version: string) => ({ apiVersion: 'core.gardener.cloud/v1beta1', kind: 'Seed', metadata: { name }, status: { gardener: { version } } });
const garden = { ...seed('garden', 'v1.131.2'), apiVersion: 'operator.gardener.cloud/v1alpha1', kind: 'Garden' };
const info = {
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: 'gardener-info', namespace: 'gardener-system-public' },
  data: { gardenerAPIServer: 'version: v1.132.0\nworkloadIdentityIssuerURL: https://issuer.example.org\n' },
};

test.each([
  [['4.18.9', '4.17.20', '4.12.3'], '4.18', '4.12', undefined],
  [['~4.20.1', '~4.19.5', '4.18.9'], '4.18', '4.18', 'the upgrade to 4.20 is not complete'],
  [['~4.18.10', '4.18.9'], '4.18', '4.18', undefined],
  [['~4.21.0-rc.1'], '4.21', '4.21', undefined],
  [['~', '4.19.0-okd-scos.5'], '4.19', '4.19', undefined],
  [['4.14.2'], '4.14', '4.14', 'OpenShift 4.14 is not supported'],
])('the history %j is of release %s, installed with %s', (history, openshift, installedWith, note) => {
  const { facts, notes } = discoverIn([clusterVersion(...history)]);
  expect(facts).toEqual({ openshift, installedWith });
  expect(notes).toEqual(note ? [expect.stringContaining(note)] : []);
});

test('Gardener\'s release is its API server\'s, or else its operator\'s, or else its newest gardenlet\'s', () => {
  const seeds = [seed('a', 'v1.130.1'), seed('b', 'v1.129.4')];
  expect([[info, garden, ...seeds], [garden, ...seeds], seeds].map(objects => factsOf(objects).gardener)).toEqual(['1.132', '1.131', '1.130']);
  expect(discoverIn(seeds).gaps).toEqual([]);
});

test('refuses the exports of two clusters, and takes overlapping ones of one', () => {
  const other = { ...EXPORTS.aws[1], status: { infrastructureName: 'dev-abcde' } };
  expect(() => factsOf([...EXPORTS.aws, other])).toThrow('Infrastructure/cluster in export.yaml is of another cluster');
  expect(factsOf([...EXPORTS.aws, ...EXPORTS.aws])).toEqual(factsOf(EXPORTS.aws));
});

test('passes over the MachineSets of Cluster API, and those in other namespaces', () => {
  const set = machineSet('worker-eu-west-1d', awsValue('worker', 'd'));
  const strangers = [{ ...set, apiVersion: 'cluster.x-k8s.io/v1beta1' }, { ...set, metadata: { ...set.metadata, namespace: 'test' } }];
  expect(factsOf([...EXPORTS.aws, ...strangers])).toEqual(factsOf(EXPORTS.aws));
});

test('a bad connection is an error, and no gap in the facts', async () => {
  const list = async ({ kind }: any) => kind === 'MachineSet' ? { fault: 'connection reset', passing: true } : { items: [] };
  await expect(surveyCluster({ list })).rejects.toThrow('connection reset');
});

describe('the command', () => {
  test('prints the facts of exports, and nothing of a Secret', () => {
    const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'worker-user-data' }, stringData: { userData: 'hunter2' } };
    const list = JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [...EXPORTS.aws, secret] });
    expect(runCli(['discover', '--strict', '-'], { input: list })).toEqual({
      status: 0,
      stdout: formatFacts(factsOf(EXPORTS.aws)),
      stderr: 'note: the workers\' facts come from prod-x7k2p-worker-eu-west-1a, prod-x7k2p-worker-eu-west-1b\n',
    });
  });

  test.each([[[], 0], [['--strict'], 1]])('names what is missing and keeps the rest, with %j', (flags, code) => {
    const { status, stdout, stderr } = runCli(['discover', '.', ...flags], { files: { 'export.yaml': without(EXPORTS.gcp, 'ClusterVersion') } });
    expect(status).toBe(code);
    expect(stderr).toContain('warning: found no ClusterVersion/version in the exports');
    expect(stdout).toContain('# Not found: ClusterVersion/version\nfactsVersion: 1\nplatform: gcp\n');
  });

  test.each([
    [['-'], 'the exports hold no facts'],
    [['-', '--context', 'prod'], 'are for the live cluster'],
    [['--kubectl', './absent'], 'cannot find ./absent'],
  ])('ends with 2 on %j', (args, message) => {
    const input = [{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' } }];
    expect(runCli(['discover', ...args], { input })).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
  });

  test('writes a file that validate takes for the cluster, and not for a manifest', () => {
    const set = machineSet('new', awsValue('worker', 'a'), { spec: { providerSpec: { value: { subnet: { id: 'subnet-b' } } } } });
    const files = { 'facts.yaml': formatFacts(factsOf(EXPORTS.aws)), 'set.yaml': [set] };
    const { status, stdout } = runCli(['validate', '.', '--cluster', 'facts.yaml', '--format', 'json'], { files });
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({ summary: { checked: 1 }, failures: [] });
    expect(JSON.parse(stdout).findings.map((finding: any) => finding.rule)).toContain('machineapi/cluster-zone');
  });
});
