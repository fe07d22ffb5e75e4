import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Chart, Testing } from 'cdk8s';
import { ACL, ARCHIVE, AWS, EDGE, REF, deployment, exported, extension, legacyDeployment, registration, secret, seed, shoot, withMetadata } from './manifests';
import { App, JsonNull, Plan, SecretRef, Validation, gardener } from '../../src';
import { Files, inFolder } from '../support/cli';

const { ChartValue, ClusterType, ExtensionResource, HelmChart, PodSecurityLevel, PublishedExtension, StagedInstall } = gardener;
const LEVEL = 'security.gardener.cloud/pod-security-enforce';
const privileged = (manifest: object) => withMetadata(manifest, { annotations: { [LEVEL]: 'privileged' } });
const helm = { ociRepository: { ref: REF } };
const admission = { runtimeCluster: { helm }, virtualCluster: { helm } };
const operated = privileged(extension([ACL], { values: { image: { tag: 'v1' }, keep: null } }, { admission }));
const pair = (tag = 'v1', resources: object[] = [ACL]) => [deployment({ helm: { ...helm, values: { image: { tag } } } }), privileged(registration(resources))];

/** The manifests of a chart that is built while some files exist, and its findings. */
function build(files: Files, fill: (chart: Chart, path: (file: string) => string) => void, edition?: number) {
  const chart = new Chart(new App({ edition }), 'test', { namespace: 'garden' });
  inFolder(files, folder => fill(chart, file => join(folder, file)));
  const { findings, notices } = Validation.checkApp(chart);
  return { rules: findings.map(({ rule }) => rule), notices, get manifests(): any[] { return Testing.synth(chart); } };
}

const published = (file: any[] | string, props: Partial<gardener.PublishedExtensionProps> = {}) =>
  build({ 'acl.yaml': file }, (chart, path) => new PublishedExtension(chart, 'Anything', { manifest: path('acl.yaml'), ...props }));

describe('PublishedExtension', () => {
  test.each([
    [[operated]],
    [[extension([ACL])]],
    [pair()],
    [[legacyDeployment({ type: 'helm', providerConfig: { chart: ARCHIVE } }), registration([ACL])]],
  ])('writes the file as it is, with its Pod Security level or none (%#)', file => {
    expect(published(file)).toMatchObject({ rules: [] });
    expect(published(file).manifests).toEqual(file);
  });

  test('puts the deployment first, and leaves out what a cluster wrote', () => {
    expect(published(pair().reverse().map(manifest => exported(manifest))).manifests).toEqual(pair());
  });

  test('merges values as Helm does, and keeps a null', () => {
    const token = ChartValue.fromSecret(SecretRef.fromName('login'), 'token');
    const values = { image: { repository: 'mirror' }, limits: JsonNull.VALUE, token };
    const [{ spec }] = published([operated], { values, runtimeClusterValues: { a: 1 }, admissionValues: { b: 2 } }).manifests;
    expect(spec.deployment).toEqual({
      extension: {
        helm,
        values: { image: { repository: 'mirror', tag: 'v1' }, keep: null, limits: null, token: '{{ .resources.login.data.token }}' },
        runtimeClusterValues: { a: 1 },
      },
      admission: { ...admission, values: { b: 2 } },
      resources: [{ name: 'login', resourceRef: { apiVersion: 'v1', kind: 'Secret', name: 'login' } }],
    });
  });

  test('takes seeds only for secondary resources, and replaces a published selector', () => {
    expect(published([operated], { seeds: EDGE }).rules).toEqual(['gardener/reg-selector-primary']);
    const file = [deployment(), registration([ACL], { seedSelector: { matchLabels: { old: 'x' } } })];
    expect(published(file, { seeds: EDGE, primary: false }).manifests[1]).toEqual(registration([{ ...ACL, primary: false }], { seedSelector: EDGE, policy: 'Always' }));
  });

  test('renames both objects, and patches each', () => {
    const [chart, registered] = published(pair(), {
      metadata: { name: 'mine' },
      podSecurity: PodSecurityLevel.UNSET,
      resources: [ExtensionResource.extension('acl', { autoEnable: [ClusterType.SHOOT] }), ExtensionResource.worker('x')],
      overrides: { spec: { deployment: { policy: 'Always' } } },
      deploymentOverrides: { helm: { values: JsonNull.VALUE } },
    }).manifests;
    expect(chart).toEqual(deployment({ injectGardenKubeconfig: true }, 'mine'));
    expect(registered).toEqual(registration([{ ...ACL, autoEnable: ['shoot'], clusterCompatibility: ['shoot'] }, { kind: 'Worker', type: 'x' }], { policy: 'Always' }, 'mine'));
  });

  test('reports a field that it does not know, and never drops it', () => {
    expect(published([extension([{ ...ACL, future: true }])]).rules).toEqual(['schema/unknown-field']);
  });

  test.each<[any[] | string, object, RegExp]>([
    [[operated, secret('x', 'y')], {}, /^test\/Anything: .*must hold one Extension.*Secret\/garden\/login/],
    [[registration([ACL])], {}, /must hold one Extension/],
    [[deployment({}, 'other'), registration([ACL])], {}, /must hold one Extension/],
    ['a: [', {}, /^test\/Anything: .*acl\.yaml/],
    [pair(), { admissionValues: {} }, /no operator Extension; leave out the prop "admissionValues"/],
    [[operated], { deploymentOverrides: {} }, /no ControllerDeployment; leave out/],
  ])('refuses a file or a prop that does not fit (%#)', (file, props, message) => {
    expect(() => published(file, props)).toThrow(message);
  });
});

describe('StagedInstall', () => {
  const resources = [ExtensionResource.extension('acl', { workerlessSupported: true })];
  const staged = (canary: string, stable: string) => build({}, chart => new StagedInstall(chart, 'Acl', {
    resources,
    stageLabel: 'stage',
    values: { a: 1 },
    stages: [
      { name: 'canary', chart: HelmChart.fromOci(`r.example.org/acl:${canary}`), values: { b: 2 } },
      { name: 'stable', chart: HelmChart.fromOci(`r.example.org/acl:${stable}`) },
    ],
  }));
  const seeds = [seed('eu1', { stage: 'canary' }), seed('eu2'), seed('eu3', { stage: 'other' }), seed('idle', { stage: 'canary' })];
  const garden = [AWS, ...seeds, ...['eu1', 'eu2', 'eu3'].map(name => withMetadata(shoot({ seedName: name, extensions: [{ type: 'acl' }] }), { name }))];

  test('gives each seed that needs it exactly one stage, and Shoots a primary registration', () => {
    const { rules, manifests } = staged('2', '1');
    expect(rules).toEqual([]);
    const report = gardener.Placement.forManifests([...manifests, ...garden], { complete: true });
    expect(report.problems).toEqual([]);
    expect(report.seeds.map(({ extensions }) => extensions.filter(({ installed }) => installed === 'yes').map(({ name }) => name).join(' ')))
      .toEqual(['acl acl-canary aws', 'acl acl-stable aws', 'acl acl-stable aws', 'aws']);
    expect(manifests.map(manifest => manifest.helm?.values)).toEqual([{ a: 1, b: 2 }, undefined, { a: 1 }, undefined, undefined, undefined]);
  });

  test('upgrades one stage at a time, and removes nothing', () => {
    const effects = (before: any[], after: any[]) => Plan.forManifests([...after, ...garden], { previous: [...before, ...garden], complete: true })
      .changes.flatMap(change => change.effects.map(({ message }) => message));
    const steps = [staged('1', '1'), staged('2', '1'), staged('2', '2')].map(({ manifests }) => manifests);
    expect(effects(steps[0], steps[1])).toEqual([expect.stringMatching(/at once on the seed eu1$/)]);
    expect(effects(steps[1], steps[2])).toEqual([expect.stringMatching(/at once on the seeds eu2, eu3$/)]);
  });

  test('gives the primary a chart without a controller', () => {
    const archive = gunzipSync(Buffer.from(staged('1', '1').manifests[4].helm.rawChart, 'base64')).toString();
    expect(archive.match(/^kind: .*|no-controller\/[\w/.]+/gm)).toEqual(['no-controller/Chart.yaml', 'no-controller/templates/configmap.yaml', 'kind: ConfigMap']);
  });

  test('takes published files, and offers Shoots the types of the last stage only', () => {
    const files = { 'new.yaml': pair('v2', [ACL, { kind: 'Extension', type: 'more' }]), 'old.yaml': pair() };
    const { rules, manifests } = build(files, (chart, path) => new StagedInstall(chart, 'Acl', {
      stageLabel: 'stage',
      stages: [{ name: 'canary', manifest: path('new.yaml') }, { name: 'stable', manifest: path('old.yaml') }],
    }));
    expect(rules).toEqual([]);
    expect(manifests[0].helm.values).toEqual({ image: { tag: 'v2' } });
    expect(manifests[3]).toEqual(privileged(registration([{ ...ACL, primary: false }], {
      policy: 'OnDemand', seedSelector: { matchExpressions: [{ key: 'stage', operator: 'NotIn', values: ['canary'] }] },
    }, 'acl-stable')));
    expect(manifests[5].spec.resources).toEqual([ACL]);
  });

  test('needs no primary for a controller without resources', () => {
    const stages = ['canary', 'stable'].map(name => ({ name, chart: HelmChart.fromOci(REF) }));
    const { manifests } = build({}, chart => new StagedInstall(chart, 'Audit', { stageLabel: 'stage', stages }));
    expect(manifests.flatMap(({ metadata, spec }) => spec ? `${metadata.name} ${spec.deployment.policy}` : [])).toEqual(['audit-canary Always', 'audit-stable Always']);
  });

  test.each<[(path: string) => gardener.Stage[], RegExp]>([
    [() => [], /at least one stage/],
    [() => [{ name: 'a' }], /exactly one of/],
    [manifest => [{ name: 'a', manifest }], /cannot be an operator Extension/],
  ])('refuses stages that cannot work (%#)', (stages, message) => {
    expect(() => build({ 'e.yaml': [operated] }, (chart, path) => new StagedInstall(chart, 'Acl', { stageLabel: 's', stages: stages(path('e.yaml')) }))).toThrow(message);
  });
});

describe('the default Pod Security level', () => {
  const off = { config: { featureGates: { MTUCustomizer: false } } };
  describe.each([gardener.InstallRoute.OPERATOR, gardener.InstallRoute.REGISTRATION])('on the route %s', route => {
    test.each<[string, object | undefined, number, string | undefined, number]>([
      ['aws', undefined, 1, 'privileged', 0],
      ['aws', undefined, 2, 'privileged', 0],
      ['aws', off, 1, 'baseline', 1],
      ['gcp', undefined, 1, 'baseline', 1],
      ['gcp', undefined, 2, undefined, 0],
    ])('of the provider %s with the values %j in edition %d is %s', (type, values, edition, level, notices) => {
      const props = { route, values, chart: HelmChart.fromOci(`r.example.org/provider-${type}:1`), resources: ExtensionResource.provider(type) };
      const built = build({}, chart => new gardener.ExtensionInstall(chart, 'Provider', props), edition);
      expect([built.manifests.at(-1).metadata.annotations?.[LEVEL], built.notices.length, built.rules]).toEqual([level, notices, []]);
    });
  });
});
