import { gzipSync } from 'node:zlib';
import { apiServer, config, dataUrl, kubelet, pool, runtime, withFiles } from './manifests';
import { Plan } from '../../src';
import { planAsMarkdown } from '../../src/cli/plan/markdown';
import { planAsText } from '../../src/cli/plan/text';
import { pruneGuard } from '../../src/manifest/prune-guard';
import { effectsOf } from '../support/effects';

const REBOOT = 'machineconfig/nodes-rebooted';
const IN_PLACE = 'machineconfig/nodes-updated-in-place';
const DEFERRED = 'machineconfig/update-deferred';
const ROLLED = 'openshift/api-servers-rolled';

const planOf = (previous: any[], manifests: any[], openshift?: string) => Plan.forManifests(manifests, { previous, openshift });
const effects = (...args: Parameters<typeof planOf>) => planOf(...args).changes.flatMap(change => change.effects);
const guarded = (manifest: any) => ({ ...manifest, metadata: { ...manifest.metadata, annotations: pruneGuard() } });
const keys = (...sshAuthorizedKeys: string[]) => config({ passwd: { users: [{ name: 'core', sshAuthorizedKeys }] } });
const unit = (contents: string) => config({ systemd: { units: [{ name: 'a.service', contents }] } });
const OLD_TLS = apiServer({ tlsSecurityProfile: { type: 'Old', old: {} } });

describe('effects', () => {
  test.each([
    ['/etc/chrony.conf', '4.22', REBOOT],
    ['/var/lib/kubelet/config.json', undefined, IN_PLACE],
    ['/etc/containers/registries.d/a.yaml', '4.16', IN_PLACE],
    ['/etc/containers/registries.conf', undefined, 'machineconfig/nodes-drained'],
    ['/etc/containers/registries.conf.d/a.conf', undefined, REBOOT],
    ['/etc/pki/ca-trust/source/anchors/openshift-config-user-ca-bundle.crt', undefined, 'machineconfig/services-restarted'],
    ['/etc/crio/policies/a.json', '4.18', IN_PLACE],
    ['/etc/crio/policies/a.json', '4.17', REBOOT],
    ['/etc/crio/policies/a.json', undefined, REBOOT],
  ])('a change to %s on %s is %s', (path, release, id) => {
    expect(effects([withFiles({ [path]: 'a' })], [withFiles({ [path]: 'b' })], release)).toMatchObject([{ id }]);
  });

  test.each<[string, any[], any[], string[]]>([
    ['a new key', [keys('a')], [keys('a', 'b')], [IN_PLACE]],
    ['a kernel argument', [keys('a')], [{ ...keys('b'), spec: { ...keys('b').spec, kernelArguments: ['nosmt'] } }], [REBOOT]],
    ['another Ignition version', [config({})], [config({ ignition: { version: '3.2.0' } })], []],
    ['files in another order', [withFiles({ '/etc/a': '1', '/etc/b': '2' })], [withFiles({ '/etc/b': '2', '/etc/a': '1' })], []],
    ['a removed unit', [unit('a')], [], [REBOOT]],
    ['removed disks', [config({ storage: { disks: [{ device: '/dev/sdb' }] } })], [], ['machineconfig/pool-degraded']],
    ['a kubelet setting', [kubelet({ maxPods: 1 })], [kubelet({ maxPods: 2 })], [REBOOT]],
    ['a new runtime config', [], [runtime({ logLevel: 'warn' })], [REBOOT]],
    ['a config of a paused pool', [pool('gpu', { paused: true })], [pool('gpu', { paused: true }), kubelet({ maxPods: 2 }, 'gpu')], [DEFERRED]],
    ['a pause', [pool('worker')], [pool('worker', { paused: true })], [DEFERRED]],
    ['the end of a pause', [pool('worker', { paused: true })], [pool('worker')], [REBOOT]],
    ['another maxUnavailable', [pool('gpu')], [pool('gpu', { maxUnavailable: 2 })], []],
    ['a new pool without configs', [], [pool('gpu')], []],
    ['a deleted custom pool', [pool('gpu')], [], [REBOOT]],
    ['a deleted worker pool', [pool('worker')], [], ['destructive machineconfig/installed-pool-deleted']],
    ['a guarded worker pool that leaves', [guarded(pool('worker'))], [], ['machineconfig/pool-kept']],
    ['an audit profile', [apiServer({})], [apiServer({ audit: { profile: 'None' } })], [ROLLED]],
    ['encryption', [], [apiServer({ encryption: { type: 'aesgcm' } })], [ROLLED, 'openshift/encryption-changed']],
    ['a client CA', [apiServer({})], [apiServer({ clientCA: { name: 'ca' } })], []],
    ['the default TLS profile, stated', [apiServer({})], [apiServer({ tlsSecurityProfile: { type: 'Intermediate', intermediate: {} } })], []],
    ['another TLS profile', [apiServer({})], [OLD_TLS], [REBOOT, ROLLED]],
    ['a guarded APIServer that leaves', [guarded(OLD_TLS)], [], ['openshift/api-server-kept']],
  ])('of %s', (_, previous, manifests, expected) => {
    expect(effectsOf(previous, manifests)).toEqual(expected);
  });

  test.each<[object, string | undefined, string[]]>([
    [{ verification: {} }, undefined, []],
    [{ compression: '' }, '4.20', []],
    [{ compression: '' }, '4.19', [REBOOT]],
    [{ compression: '' }, undefined, [REBOOT]],
  ])('removing %j from a file on %s gives %j', (extra, release, ids) => {
    const file = (more: object) => config({ storage: { files: [{ path: '/etc/a', contents: { source: 'data:,a', ...more } }] } });
    expect(effects([file(extra)], [file({})], release).map(({ id }) => id)).toEqual(ids);
  });

  test('the kubelets of 4.16 do not follow the TLS profile', () => {
    expect(effects([apiServer({})], [OLD_TLS], '4.16')).toMatchObject([{ id: ROLLED }]);
  });

  test('the APIServer cannot be pruned', () => {
    expect(planOf([OLD_TLS], []).findings).toMatchObject([{ rule: 'openshift/api-server-delete', severity: 'error' }]);
  });

  test.each([unit('a'), kubelet({ maxPods: 2 })])('a $kind of the workers reaches the pools that inherit it, and waits for a paused one', manifest => {
    const pools = [pool('gpu'), pool('infra', { paused: true })];
    expect(effects(pools, [...pools, manifest])).toMatchObject([
      { id: REBOOT, disruptive: true, destructive: false, message: expect.stringContaining('the pools worker and gpu,') },
      { id: DEFERRED, message: expect.stringContaining('the pool infra stay') },
    ]);
  });

  test('a config that moves reboots both pools', () => {
    expect(effects([withFiles({ '/etc/a': '' }, 'gpu')], [withFiles({ '/etc/a': '' }, 'master')])[0].message).toContain('the pools gpu and master are');
  });

  test.each([['4.17', 'machineconfig/services-restarted'], ['4.16', REBOOT]])('a node disruption policy on %s gives %s', (release, id) => {
    const nodeDisruptionPolicy = { files: [{ path: '/etc/chrony.d', actions: [{ type: 'Restart', restart: { serviceName: 'chronyd.service' } }] }] };
    const policy = { apiVersion: 'operator.openshift.io/v1', kind: 'MachineConfiguration', metadata: { name: 'cluster' }, spec: { nodeDisruptionPolicy } };
    expect(effects([policy], [policy, withFiles({ '/etc/chrony.d/a': '' })], release)).toMatchObject([{ id }]);
  });
});

describe('values', () => {
  const zipped = (text: string) => config({ storage: { files: [{ path: '/etc/a', contents: { compression: 'gzip', source: dataUrl(gzipSync(text)) } }] } });
  const plain = (text: string) => withFiles({ '/etc/a': text });

  test.each([['a file', plain], ['a compressed file', zipped], ['a unit', unit]])('%s shows its changed lines', (_, make) => {
    const plan = planOf([make('same\nold\nkept\n')], [make('same\nnew\nkept\n# more\n')]);
    expect(plan.changes[0].values).toMatchObject([{ linesOf: expect.stringMatching(/^(\/etc\/a|a\.service)$/), before: 'old', after: 'new\n# more' }]);
    expect(planAsText(plan).slice(2, 5)).toEqual(['      - old', '      + new', '      + # more']);
    expect(planAsMarkdown(plan).join('\n')).toContain('\n    - \\- old\n    - \\+ new\n');
  });

  test('a file that only moved in the list shows no lines', () => {
    const { values } = planOf([withFiles({ '/etc/a': '1', '/etc/b': '2' })], [withFiles({ '/etc/b': '2' })]).changes[0];
    expect(values.filter(value => value.linesOf).map(({ before, after }) => [before, after])).toEqual([['1', undefined], [undefined, undefined]]);
  });

  const inPolicy = (spec: object) => ({ apiVersion: 'example.org/v1', kind: 'Policy', metadata: { name: 'a' }, spec });
  test.each<[string, (secret: string) => any]>([
    ['an SSH key', keys],
    ['a password hash', passwordHash => config({ passwd: { users: [{ name: 'core', passwordHash }] } })],
    ['the pull secret', secret => withFiles({ '/var/lib/kubelet/config.json': secret })],
    ['a pull secret at another path', secret => plain(`{"auths": {\n"a": "${secret}"}}`)],
    ['a line of a private key', secret => plain(`-----BEGIN RSA PRIVATE KEY-----\n${secret}\n`)],
    ['a compressed private key', secret => zipped(`-----BEGIN PRIVATE KEY-----\n${secret}\n`)],
    ['a key in a file', secret => plain(`ssh-ed25519 ${secret}`)],
    ['a hash in a unit', secret => unit(`ExecStart=usermod -p $6$${secret}`)],
    ['a proxy\'s password', secret => unit(`Environment=HTTP_PROXY=http://me:${secret}@proxy`)],
    ['a token in a header', secret => unit(`ExecStart=curl -H "Authorization: Bearer ${secret}"`)],
    ['a password in an argument', secret => plain(`podman login --password ${secret}`)],
    ['a broken data URL', secret => config({ storage: { files: [{ path: '/etc/a', contents: { source: `data:,${secret} x` } }] } })],
    ['a data URL elsewhere', secret => config({ ignition: { version: '3.4.0', config: { merge: [{ source: dataUrl(secret) }] } } })],
    ['Butane\'s inline text', inline => config({ storage: { files: [{ path: '/etc/tls.key', contents: { inline } }] } })],
    ['a MachineConfig in another object', secret => inPolicy({ templates: [withFiles({ '/etc/tls.key': secret })] })],
    ['a MachineConfig as text', secret => inPolicy({ raw: JSON.stringify(plain(secret)) })],
  ])('%s is in no format', (_, make) => {
    const [first, second] = [make('HUSH-1'), make('HUSH-2')];
    const empty = { ...first, spec: {} };
    for (const plan of [planOf([first], [second]), planOf([empty], [second]), planOf([first], [empty])]) {
      expect(plan.changes[0].values).toContainEqual({ path: expect.any(String), hidden: true });
      expect([JSON.stringify(plan), ...planAsText(plan), ...planAsMarkdown(plan)].join('\n')).not.toMatch(/HUSH|base64,[\w+/]{4}/);
    }
  });
});
