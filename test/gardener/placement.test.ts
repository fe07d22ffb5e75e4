import { ApiObject, Chart } from 'cdk8s';
import { ACL, AWS, DELETING, EDGE, REF, deployment, exported, extension, installation, reference, registration, secret, seed, shoot, withCondition, withMetadata } from './manifests';
import { App, Cluster, gardener } from '../../src';
import { inFolder, runCli } from '../support/cli';

const eu1 = seed('eu1');
const always = (settings: object = {}) => extension([], { policy: 'Always', ...settings });
const workers = (pool: object = {}) => ({ provider: { type: 'aws', workers: [pool] } });
const core = (kind: string, name: string, spec: object) => ({ apiVersion: 'core.gardener.cloud/v1beta1', kind, metadata: { name }, spec });

function onEu1(manifests: object[], complete: boolean) {
  const [{ blocked, extensions }] = gardener.Placement.forManifests([AWS, ...manifests], { complete }).seeds;
  return { blocked, ...extensions.find(({ name }) => name === 'acl')! };
}

/** The answer for `acl` on `eu1`: from part of the garden, then from all of it. */
const answers = (...manifests: object[]) => [false, true].map(complete => onEu1(manifests, complete).installed).join(' ');

describe('demand', () => {
  const dnsProvider = (primary: boolean) => ({ dns: { providers: [{ type: 'x', primary }] } });
  const defaults = seed('eu1', {}, { dns: { defaults: [{ domain: 'example.org', type: 'x' }] } });
  const bucket = (seedName: string) => core('BackupBucket', 'b', { seedName, provider: { type: 'x' } });
  const entry = (seedName: string) => core('BackupEntry', 'e', { seedName, bucketName: 'b' });

  test.each<[string, object, object[], object[]]>([
    ['the seed\'s DNS', { kind: 'DNSRecord' }, [seed('eu1', {}, { dns: { provider: { type: 'x' } } })], [eu1]],
    ['the internal domain', { kind: 'DNSRecord' }, [seed('eu1', {}, { dns: { internal: { type: 'x' } } }), shoot()], [seed('eu1', {}, { dns: { internal: { type: 'x' } } })]],
    ['a primary DNS provider', { kind: 'DNSRecord' }, [eu1, shoot(dnsProvider(true))], [eu1, shoot(dnsProvider(false))]],
    ['a default domain', { kind: 'DNSRecord' }, [defaults, shoot({ dns: { domain: 'a.example.org' } })], [defaults, shoot({ dns: { domain: 'anexample.org' } })]],
    ['a bucket', { kind: 'BackupBucket' }, [eu1, bucket('eu1')], [eu1, bucket('eu2')]],
    ['an entry of a bucket elsewhere', { kind: 'BackupEntry' }, [eu1, bucket('eu2'), entry('eu1')], [eu1, bucket('eu2'), entry('eu2')]],
    ['the network of a shoot with workers', { kind: 'Network' }, [eu1, shoot({ ...workers(), networking: { type: 'x' } })], [eu1, shoot({ networking: { type: 'x' } })]],
    ['a container runtime', { kind: 'ContainerRuntime' }, [eu1, shoot(workers({ cri: { containerRuntimes: [{ type: 'x' }] } }))], [eu1, shoot(workers())]],
    ['an extension that the seed lists', { kind: 'Extension' }, [seed('eu1', {}, { extensions: [{ type: 'x' }] })], [eu1]],
    ['autoEnable for seeds', { kind: 'Extension', autoEnable: ['seed'] }, [eu1], [seed('eu1', {}, { extensions: [{ type: 'x', disabled: true }] })]],
    ['autoEnable for shoots', { kind: 'Extension', autoEnable: ['shoot'], workerlessSupported: true }, [eu1, shoot()], [eu1, shoot({ extensions: [{ type: 'x', disabled: true }] })]],
  ])('comes from %s', (_, resource, needing, notNeeding) => {
    const acl = extension([{ type: 'x', ...resource }]);
    expect(answers(acl, ...needing)).toBe('yes yes');
    expect(answers(acl, ...notNeeding)).toBe('depends no');
  });

  test('never comes from unmanaged DNS', () => {
    expect(onEu1([always(), eu1, shoot({ dns: { providers: [{ type: 'unmanaged', primary: true }] } })], true).blocked).toBeUndefined();
  });

  test('is named in the reason', () => {
    expect(onEu1([extension([ACL]), eu1, shoot({ extensions: [{ type: 'acl' }] })], false).why).toBe('Shoot/garden-dev/shop needs Extension/acl');
  });
});

describe('the answer', () => {
  const selecting = (key: string, value: string) => always({ seedSelector: { matchLabels: { [key]: value } } });

  test.each<[string, string, object[]]>([
    ['no no', 'a selector that misses', [always({ seedSelector: EDGE }), eu1]],
    ['no no', 'OnDemand without resources', [extension([]), eu1]],
    ['depends no', 'AlwaysExceptNoShoots without a shoot', [always({ policy: 'AlwaysExceptNoShoots' }), eu1]],
    ['yes yes', 'an installation that is still required', [extension([ACL]), eu1, withCondition(installation(), 'Required')]],
    ['no no', 'Always in deletion', [withMetadata(always(), DELETING), eu1, installation()]],
    ['yes yes', 'a needed installation in deletion', [withMetadata(extension([ACL]), DELETING), eu1, shoot({ extensions: [ACL] }), installation()]],
    ['depends no', 'a needed registration in deletion', [withMetadata(extension([ACL]), DELETING), eu1, shoot({ extensions: [ACL] })]],
    ['unknown unknown', 'a self-hosted seed', [always({ seedSelector: EDGE }), seed('eu1', { 'seed.gardener.cloud/self-hosted-shoot-cluster': 'true' })]],
    ['unknown unknown', 'a policy that does not exist', [always({ policy: 'always' }), eu1]],
    ['unknown unknown', 'a selector that cannot be read', [always({ seedSelector: { matchExpressions: [{ key: 'a', operator: 'Is' }] } }), eu1]],
    ['unknown yes', 'an installation without its registration', [eu1, installation()]],
    ['yes yes', 'the name label that the server adds', [selecting('name.seed.gardener.cloud/eu1', 'true'), eu1]],
    ['yes yes', 'the region label that the server adds', [selecting('seed.gardener.cloud/region', 'eu-west-1'), eu1]],
    ['unknown unknown', 'an extension label that the server may add', [selecting('extensions.extensions.gardener.cloud/x', 'true'), eu1]],
    ['no no', 'a label that an export lacks', [selecting('extensions.extensions.gardener.cloud/x', 'true'), exported(eu1)]],
  ])('is "%s" for %s', (expected, _, manifests) => {
    expect(answers(...manifests)).toBe(expected);
  });

  test('is unknown on a seed that only an installation names, and a whole garden has no such seed', () => {
    expect(onEu1([always(), installation()], false).installed).toBe('unknown');
    expect(gardener.Placement.forManifests([always(), installation()], { complete: true }).seeds).toEqual([]);
  });
});

describe('a seed is blocked', () => {
  const acl = registration([], { policy: 'Always' });

  test('by a missing deployment, and other new installations may or may not be made', () => {
    const [{ blocked, extensions }] = gardener.Placement.forManifests([AWS, acl, eu1], { complete: true }).seeds;
    expect(blocked).toContain('ControllerDeployment acl');
    expect(extensions.map(({ name, installed }) => `${name} ${installed}`)).toEqual(['acl no', 'aws unknown']);
  });

  test('by a missing Secret that the deployment refers to', () => {
    const garden = [deployment({ resources: [reference()] }), acl, eu1];
    expect(onEu1(garden, true).blocked).toContain('Secret/login');
    expect(onEu1([...garden, secret('resource-reference', 'a')], true).blocked).toBeUndefined();
  });

  test('by a wanted installation that is still being deleted', () => {
    expect(onEu1([always(), eu1, withMetadata(installation(), DELETING)], true).blocked).toContain('still being deleted');
  });
});

describe('the library call', () => {
  test('reads all charts of an app', () => {
    const app = new App();
    new gardener.ExtensionInstall(new Chart(app, 'runtime'), 'Acl', { chart: gardener.HelmChart.fromOci(REF), seeds: EDGE });
    new ApiObject(new Chart(app, 'garden'), 'Seed', seed('eu1', EDGE.matchLabels) as any);
    expect(gardener.Placement.forApp(app).seeds).toEqual([{ name: 'eu1', extensions: [{ name: 'acl', installed: 'yes', why: 'the policy is Always' }] }]);
  });

  test('works out one garden of an app at a time, by its release', () => {
    const app = new App();
    const [dev, prod] = ['1.149', '1.130'].map((release, index) => {
      const chart = new Chart(new Cluster(app, `garden${index}`, { gardener: release }), 'all');
      new gardener.ExtensionInstall(chart, 'Acl', { chart: gardener.HelmChart.fromOci(REF), seeds: { matchLabels: { 'seed.gardener.cloud/provider': 'aws' } } });
      new ApiObject(chart, 'Seed', seed(`eu${index}`) as any);
      return chart;
    });
    expect(gardener.Placement.forApp(dev).seeds).toMatchObject([{ name: 'eu0', extensions: [{ installed: 'yes' }] }]);
    expect(gardener.Placement.forApp(prod).seeds).toMatchObject([{ name: 'eu1', extensions: [{ installed: 'no' }] }]);
    expect(() => gardener.Placement.forApp(app)).toThrow('the clusters garden0 and garden1 both have Seeds');
  });

  test('reads files', () => {
    const files = { 'acl.yaml': [always()], 'seeds.yaml': [eu1] };
    expect(inFolder(files, folder => gardener.Placement.forFiles([folder])).seeds).toMatchObject([{ name: 'eu1', extensions: [{ installed: 'yes' }] }]);
  });

  test('refuses what is no manifest', () => {
    expect(() => gardener.Placement.forManifests([eu1, {}])).toThrow('item [1] is no Kubernetes manifest');
  });
});

describe('the command', () => {
  const input = [AWS, always({ seedSelector: EDGE }), seed('eu2', EDGE.matchLabels, { extensions: [{ type: 'ghost' }] }), eu1];

  test('prints a table of seeds by extensions, and the reasons', () => {
    expect(runCli(['placement', '-'], { input })).toEqual({
      status: 0,
      stderr: '',
      stdout: [
        'SEED  acl      aws',
        'eu1   no       yes',
        'eu2   yes      yes',
        '',
        'acl',
        '  no on eu1: the seed does not match the selector tier=edge',
        '  yes on eu2: the policy is Always',
        '',
        'aws',
        '  yes on eu1, eu2: the seed needs ControlPlane/aws',
        '',
      ].join('\n'),
    });
  });

  test('exits 1 on a blocked seed, and writes null for one that is not', () => {
    const { status, stdout } = runCli(['placement', '-', '--complete', '--format', 'json'], { input });
    expect(status).toBe(1);
    expect(JSON.parse(stdout).seeds).toMatchObject([
      { name: 'eu1', blocked: null },
      { name: 'eu2', blocked: 'the seed needs Extension/ghost, which no registration serves', extensions: [{ installed: 'no' }, { installed: 'no' }] },
    ]);
    expect(runCli(['placement', '-', '--complete'], { input }).stdout).toContain('eu2 is blocked: the seed needs Extension/ghost');
  });

  test('says when there is no seed', () => {
    expect(runCli(['placement', '-'], { input: [AWS] })).toEqual({ status: 0, stdout: '', stderr: expect.stringContaining('no Seed') });
  });

  test('escapes control characters in names', () => {
    expect(runCli(['placement', '-'], { input: [AWS, seed('eu\u001b[2J')] }).stdout).not.toContain('\u001b');
  });

  test('exits 2 on a missing file', () => {
    expect(runCli(['placement', 'absent.yaml']).status).toBe(2);
  });
});
