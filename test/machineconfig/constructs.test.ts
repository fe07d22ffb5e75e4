import { gzipSync } from 'node:zlib';
import { Chart, Size, Testing } from 'cdk8s';
import fc from 'fast-check';
import { ROLE, apiServer, config, dataUrl, kubelet, pool, poolLabel, runtime } from './manifests';
import { App, LabelOperator, Pulumi, SecretRef, TlsSecurityProfile, TlsVersion, machineapi, machineconfig, openshift } from '../../src';
import { decodeDataUrl, encodeDataUrl } from '../../src/machineconfig/api/ignition/data-url';
import { sparedBy } from '../../src/manifest/prune-guard';
import { findingsOf } from '../support/findings';
import { convertManifests, runProgram } from '../support/programs';

const { MachineConfig, MachineConfigPool, KubeletConfig, ContainerRuntimeConfig } = machineconfig;
const { WORKER } = MachineConfigPool;

function synth(build: (chart: Chart) => unknown): any[] {
  const chart = Testing.chart();
  build(chart);
  return Testing.synth(chart);
}

describe('a pool', () => {
  test('derives its label and selectors from its name, and inherits the workers\' configs', () => {
    expect(synth(chart => new MachineConfigPool(chart, 'Gpu', { maxUnavailablePercent: 25 }))).toEqual([pool('gpu', { maxUnavailable: '25%' })]);
  });

  test.each(['worker', 'master'])('named %s has the operator\'s selectors and a prune guard', name => {
    const [manifest] = synth(chart => new MachineConfigPool(chart, name, { paused: false }));
    expect(manifest.spec).toEqual(pool(name, { paused: false }).spec);
    expect(sparedBy(manifest)).toEqual(['Argo CD', 'Flux']);
  });

  test('gives its node labels to the machines that join it', () => {
    const manifests = synth(chart => new machineapi.MachinePool(chart, 'Machines', {
      configPool: new MachineConfigPool(chart, 'Gpu'),
      nodeLabels: { team: 'ml' },
      infrastructureId: 'prod',
      zones: ['eu-west-1a', 'eu-west-1b'],
      provider: machineapi.Provider.aws({ ami: 'ami-1' }),
    }));
    const labels = manifests.filter(({ kind }) => kind === 'MachineSet').map(set => set.spec.template.spec.metadata.labels);
    expect(labels).toEqual(Array(2).fill({ 'node-role.kubernetes.io/gpu': '', 'team': 'ml' }));
  });
});

test('Pulumi patches the installed pools and the APIServer, and owns a custom pool', () => {
  const chart = new Chart(new App(), 'nodes');
  for (const name of ['worker', 'gpu']) new MachineConfigPool(chart, name);
  new openshift.ApiServer(chart, 'Api');
  expect(Object.fromEntries(Pulumi.resources(chart, { formatVersion: 2 }).map(({ manifest, type }: any) => [manifest.metadata.name, type.endsWith('Patch')])))
    .toEqual({ worker: true, gpu: false, cluster: true });
});

describe('a MachineConfig', () => {
  test('writes files, units and keys as Ignition', () => {
    const units = [{ name: 'crio.service', dropins: [{ name: '10-a.conf', contents: '[Service]\n' }] }];
    const [manifest] = synth(chart => new MachineConfig(chart, 'Settings', {
      pool: WORKER,
      files: [{ path: '/etc/motd', contents: 'größer\n', mode: 0o600, user: 'core' }, { path: '/etc/blob', base64: 'AAEC' }],
      units,
      sshAuthorizedKeys: ['ssh-ed25519 AAAA'],
      kernelArguments: ['nosmt'],
    }));
    const files = [
      { path: '/etc/motd', mode: 384, user: { name: 'core' }, contents: { source: 'data:text/plain;charset=utf-8;base64,Z3LDtsOfZXIK' } },
      { path: '/etc/blob', contents: { source: 'data:;base64,AAEC' } },
    ];
    const passwd = { users: [{ name: 'core', sshAuthorizedKeys: ['ssh-ed25519 AAAA'] }] };
    expect(manifest).toEqual(config({ storage: { files }, systemd: { units }, passwd }, 'worker', { kernelArguments: ['nosmt'] }));
    for (const release of ['4.16', '4.22']) expect(findingsOf([manifest], { openshift: release })).toEqual([]);
  });

  test('has no Ignition when it needs none', () => {
    const [{ metadata, spec }] = synth(chart => new MachineConfig(chart, 'A', { pool: MachineConfigPool.fromPoolName('infra'), extensions: ['usbguard'] }));
    expect([metadata.labels, spec]).toEqual([{ [ROLE]: 'infra' }, { extensions: ['usbguard'] }]);
  });

  test('encodes any bytes to a URL that the operator reads back', () => {
    fc.assert(fc.property(fc.uint8Array(), fc.constantFrom('data:,', 'data:;base64,', undefined), (bytes, prefix) => {
      expect(decodeDataUrl(encodeDataUrl(Buffer.from(bytes), prefix))).toEqual(Buffer.from(bytes));
    }), { seed: 1 });
  });
});

test('the two config kinds select their pool by its label, and come after it', () => {
  const manifests = synth(chart => {
    new ContainerRuntimeConfig(chart, 'Runtime', { pool: WORKER, overlaySize: Size.gibibytes(8) });
    const gpu = new MachineConfigPool(chart, 'Gpu');
    const own = new KubeletConfig(chart, 'Kubelet', { pool: gpu, maxPods: 99, systemReserved: { memory: Size.mebibytes(1536) }, settings: { kubeAPIQPS: 80 } });
    expect(own.node.dependencies).toEqual([gpu]);
  });
  expect(manifests).toEqual([runtime({ overlaySize: '8Gi' }), pool('gpu'), kubelet({ maxPods: 99, systemReserved: { memory: '1536Mi' }, kubeAPIQPS: 80 }, 'gpu')]);
});

test('an ApiServer is the guarded singleton, and states only what is set', () => {
  const [bare] = synth(chart => new openshift.ApiServer(chart, 'Api'));
  expect([bare.metadata.name, bare.spec, sparedBy(bare)]).toEqual(['cluster', {}, ['Argo CD', 'Flux']]);
  const ciphers = ['ECDHE-RSA-AES128-GCM-SHA256'];
  const profileOf = (tlsSecurityProfile: TlsSecurityProfile) => synth(chart => new openshift.ApiServer(chart, 'Api', { tlsSecurityProfile }))[0].spec.tlsSecurityProfile;
  expect(profileOf(TlsSecurityProfile.OLD)).toEqual({ type: 'Old', old: {} });
  expect(profileOf(TlsSecurityProfile.custom(TlsVersion.TLS_1_2, ciphers))).toEqual({ type: 'Custom', custom: { minTLSVersion: 'VersionTLS12', ciphers } });
});

test.each<[string, (chart: Chart) => unknown]>([
  ['state one limit', chart => new MachineConfigPool(chart, 'A', { maxUnavailable: 1, maxUnavailablePercent: 5 })],
  ['cannot use generateName', chart => new MachineConfigPool(chart, 'A', { metadata: { generateName: 'a-' } })],
  ['no labels can be derived', chart => new MachineConfigPool(chart, 'A', {
    nodeSelector: { matchLabels: { a: 'b' }, matchExpressions: [{ key: 'a', operator: LabelOperator.DOES_NOT_EXIST }] },
  }).nodeLabels],
  ['exactly one of', chart => new MachineConfig(chart, 'A', { pool: WORKER, files: [{ path: '/etc/a' }] })],
  ['no valid base64', chart => new MachineConfig(chart, 'A', { pool: WORKER, files: [{ path: '/etc/a', base64: 'plain text!' }] })],
  ['remove "urlPrefix"', chart => new MachineConfig(chart, 'A', { pool: WORKER, files: [{ path: '/etc/a', source: 'data:,', urlPrefix: 'data:,' }] })],
  ['remove "compression"', chart => new MachineConfig(chart, 'A', { pool: WORKER, files: [{ path: '/etc/a', contents: 'a', compression: 'gzip' }] })],
  ['give either "pool"', chart => new KubeletConfig(chart, 'A', {})],
  ['both a prop and in "settings"', chart => new KubeletConfig(chart, 'A', { pool: WORKER, maxPods: 1, settings: { maxPods: 2 } })],
  ['only those in openshift-config', chart => new openshift.ApiServer(chart, 'A', { servingCertificates: [{ secret: SecretRef.fromName('a', 'b') }] })],
])('misuse throws: %s', (message, build) => {
  expect(() => synth(build)).toThrow(message);
});

describe('convert', () => {
  const file = (contents: object) => config({ storage: { files: [{ path: '/etc/a', mode: 420, overwrite: true, contents }] } });

  test.each([
    ['contents: \'a b\'', file({ source: 'data:,a%20b' })],
    ['contents: \'a b\'', file({ source: dataUrl('a b') })],
    ['base64: \'/wA=\'', file({ source: 'data:;base64,/wA=' })],
    ['source: \'data:,a/b\'', file({ source: 'data:,a/b' })],
    ['ignitionVersion: \'3.2.0\'', config({ ignition: { version: '3.2.0' } })],
    ['fromPoolName(\'infra\')', kubelet({ maxPods: 5, systemReserved: { memory: '1024Mi' } }, 'infra')],
    ['poolSelector', { ...runtime({}), spec: { containerRuntimeConfig: {}, machineConfigPoolSelector: { matchLabels: { ...poolLabel('worker'), a: 'b' } } } }],
    ['compression: \'gzip\'', file({ source: `data:;base64,${gzipSync('a').toString('base64')}`, compression: 'gzip' })],
    ['compression: \'\'', file({ source: 'data:,a', compression: '' })],
    ['fips: true', config({}, 'worker', { fips: true })],
    ['osImageUrl: \'registry.example.org/os:1\'', config({}, 'worker', { osImageURL: 'registry.example.org/os:1' })],
    ['settings: {}', kubelet({})],
    ['pidsLimit: 2048', runtime({ pidsLimit: 2048, logSizeMax: '-1' })],
    ['poolLabel: false', { ...pool('gpu'), metadata: { name: 'gpu' } }],
    ['defaultSelectors: false', { ...pool('master'), spec: { paused: true } }],
    ['pruneGuard: false', pool('worker', { maxUnavailable: 2 })],
    ['TlsSecurityProfile.MODERN', apiServer({ tlsSecurityProfile: { type: 'Modern', modern: {} }, clientCA: { name: 'ca' } })],
  ])('writes %s, and gives the same manifest back', (code, manifest) => {
    const { objects, program } = convertManifests([manifest]);
    expect(objects).toMatchObject([{ isL2: true, mended: false, code: expect.stringContaining(code) }]);
    expect(runProgram(program)).toEqual([manifest]);
  });

  test.each([['3.2.0', {}], ['2.2.0', { filesystem: 'root' }]])('tidies from Ignition %s only what the operator reads as unset', (version, kept) => {
    const [path, contents, units] = ['/etc/a', { source: 'data:,a', compression: '' }, [{ name: 'a.service', enabled: false, contents: '' }]];
    const untidy = config({
      ignition: { version, security: { tls: {} } },
      networkd: {},
      storage: { files: [{ path, filesystem: 'root', contents: { ...contents, verification: {} } }] },
      systemd: { units },
    }, 'worker', { fips: false, osImageURL: '', extensions: null, kernelArguments: [] });
    expect(runProgram(convertManifests([untidy], { tidy: true }).program))
      .toEqual([config({ ignition: { version }, storage: { files: [{ path, ...kept, contents }] }, systemd: { units } })]);
  });
});
