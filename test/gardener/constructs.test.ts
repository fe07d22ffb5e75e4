import { join } from 'node:path';
import { ApiObject, Chart, Duration, Lazy, Testing } from 'cdk8s';
import * as kplus from 'cdk8s-plus-33';
import { ARCHIVE, DIGEST, EDGE, REF, seed } from './manifests';
import { ObjectRef, SecretRef, Validation, gardener } from '../../src';
import { inFolder } from '../support/cli';

const { ChartValue, ClusterType, ControllerDeployment, ControllerInstallation, ControllerRegistration } = gardener;
const { DeploymentPolicy, Extension, ExtensionInstall, ExtensionResource, HelmChart, InstallRoute, Seed, Shoot } = gardener;

const acl = HelmChart.fromOci(REF);
const helm = { ociRepository: { ref: REF } };
const baseline = { 'security.gardener.cloud/pod-security-enforce': 'baseline' };
const outside = ControllerDeployment.fromDeploymentName('acl');

let chart: Chart;
beforeEach(() => {
  chart = new Chart(Testing.app(), 'test', { namespace: 'garden' });
});

/** The chart's manifests, which must draw no finding. */
function synth(): any[] {
  expect(Validation.checkApp(chart).findings).toEqual([]);
  return Testing.synth(chart);
}

const rulesBroken = () => Validation.checkApp(chart).findings.map(finding => finding.rule);

describe('ControllerDeployment', () => {
  test('is a v1 object without spec or namespace', () => {
    new ControllerDeployment(chart, 'AclChart', { chart: acl, values: { replicas: 0, extra: {} }, injectGardenKubeconfig: false });
    expect(synth()).toEqual([{
      apiVersion: 'core.gardener.cloud/v1',
      kind: 'ControllerDeployment',
      metadata: { name: 'acl-chart' },
      helm: { ...helm, values: { replicas: 0, extra: {} } },
      injectGardenKubeconfig: false,
    }]);
  });

  test('takes a repository with its version and Secrets', () => {
    const options = { tag: '1', digest: DIGEST, pullSecret: SecretRef.fromName('pull'), caBundleSecret: SecretRef.fromName('ca') };
    new ControllerDeployment(chart, 'Acl', { chart: HelmChart.fromRepository('r.example.org/acl', options) });
    expect(synth()[0].helm.ociRepository)
      .toEqual({ repository: 'r.example.org/acl', tag: '1', digest: DIGEST, pullSecretRef: { name: 'pull' }, caBundleSecretRef: { name: 'ca' } });
  });

  test('inlines a packaged chart, and names a file that it cannot read', () => {
    inFolder({ 'acl.tgz': Buffer.from(ARCHIVE, 'base64') }, folder => {
      new ControllerDeployment(chart, 'Acl', { chart: HelmChart.fromArchive(join(folder, 'acl.tgz')) });
      expect(() => HelmChart.fromArchive(folder)).toThrow(/cannot read the chart archive .*helm package/);
    });
    expect(synth()[0].helm).toEqual({ rawChart: ARCHIVE });
  });

  test('writes the v1beta1 form, which cannot hold references', () => {
    const apiVersion = gardener.ApiVersion.V1BETA1;
    new ControllerDeployment(chart, 'Acl', { apiVersion, chart: HelmChart.fromBase64(ARCHIVE), values: { a: 1 } });
    expect(synth()[0]).toMatchObject({ apiVersion: 'core.gardener.cloud/v1beta1', type: 'helm', providerConfig: { chart: ARCHIVE, values: { a: 1 } } });
    const values = { a: ChartValue.fromSecret(SecretRef.fromName('s'), 'k') };
    expect(() => new ControllerDeployment(chart, 'Old', { apiVersion, chart: acl, values })).toThrow('test/Old: a v1beta1 deployment cannot');
  });

  test('has a default name of at most 45 characters', () => {
    expect(new ControllerDeployment(chart, 'A'.repeat(60), { chart: acl }).name).toHaveLength(45);
  });
});

describe('ChartValue', () => {
  const from = (name: string, key = 'token') => ChartValue.fromSecret(SecretRef.fromName(name), key);
  const ownSecret = (key: string) => new kplus.Secret(chart, 'Login', { metadata: { name: 'login' }, stringData: { [key]: 'x' } });

  test('becomes a placeholder, with one letter-first alias per object', () => {
    const map = ObjectRef.fromAttributes({ apiVersion: 'v1', kind: 'ConfigMap', name: 'db-login' });
    const values = { d: from('2fa'), a: [from('db-login', 'user')], b: { c: from('db-login') }, c: ChartValue.fromConfigMap(map, 'host') };
    new ControllerDeployment(chart, 'Acl', { chart: acl, values });
    const [manifest] = synth();
    expect(manifest.helm.values).toEqual({
      a: ['{{ .resources.dbLogin.data.user }}'],
      b: { c: '{{ .resources.dbLogin.data.token }}' },
      c: '{{ .resources.dbLogin2.data.host }}',
      d: '{{ .resources.ref2fa.data.token }}',
    });
    expect(manifest.resources.map(({ name, resourceRef }: any) => [name, resourceRef.apiVersion, resourceRef.kind, resourceRef.name]))
      .toEqual([['dbLogin', 'v1', 'Secret', 'db-login'], ['dbLogin2', 'v1', 'ConfigMap', 'db-login'], ['ref2fa', 'v1', 'Secret', '2fa']]);
  });

  test('shares an alias that the user chose, beside a Lazy', () => {
    const resourceRef = ObjectRef.fromAttributes({ apiVersion: 'v1', kind: 'Secret', name: 'login' });
    const values = { url: 'https://{{ .resources.db.data.host }}/', token: from('login'), late: Lazy.any({ produce: () => 3 }) };
    new ControllerDeployment(chart, 'Acl', { chart: acl, values, referencedResources: [{ name: 'db', resourceRef }] });
    expect(synth()[0].helm.values).toEqual({ url: values.url, token: '{{ .resources.db.data.token }}', late: 3 });
  });

  test.each([[undefined, 'resource-reference'], [false, undefined]])('with labelReferences %s, gives a Secret of the app the role %s', (labelReferences, role) => {
    const secret = ownSecret('token');
    new ControllerDeployment(chart, 'Acl', { chart: acl, labelReferences, values: { a: ChartValue.fromSecret(SecretRef.of(secret), 'token') } });
    expect(secret.metadata.getLabel('gardener.cloud/role')).toBe(role);
    expect(rulesBroken()).toEqual(role ? [] : ['gardener/resref-unusable']);
  });

  test('a pull Secret of the app gets its own role', () => {
    new ControllerDeployment(chart, 'Acl', { chart: HelmChart.fromOci(REF, { pullSecret: SecretRef.of(ownSecret('.dockerconfigjson')) }) });
    expect(synth()[0].metadata.labels).toEqual({ 'gardener.cloud/role': 'helm-pull-secret' });
  });

  test('fails the synth on a key that Gardener cannot name', () => {
    new ControllerDeployment(chart, 'Acl', { chart: acl, values: { a: from('tls', 'tls.crt') } });
    expect(() => Testing.synth(chart)).toThrow(/helm\.values\.a.*only letters and digits/);
  });

  test('refuses a Secret in another namespace, and use within a text', () => {
    const values = { a: ChartValue.fromSecret(SecretRef.fromName('login', 'shop'), 'a') };
    expect(() => new ControllerDeployment(chart, 'Acl', { chart: acl, values })).toThrow('test/Acl: the Secret "login" is in the namespace "shop"');
    expect(() => `Bearer ${from('login')}`).toThrow('referencedResources');
  });
});

describe('ControllerRegistration', () => {
  const entriesOf = (...resources: gardener.ExtensionResource[]) => {
    new ControllerRegistration(chart, 'Acl', { deployment: outside, resources });
    return synth()[0].spec.resources;
  };

  test('without resources is installed always, at the baseline level', () => {
    new ControllerRegistration(chart, 'Acl', { deployment: outside });
    expect(synth()).toEqual([{
      apiVersion: 'core.gardener.cloud/v1beta1',
      kind: 'ControllerRegistration',
      metadata: { name: 'acl', annotations: baseline },
      spec: { deployment: { deploymentRefs: [{ name: 'acl' }], policy: 'Always' } },
    }]);
  });

  test('with resources leaves the policy to Gardener, and can leave the annotation out', () => {
    new ControllerRegistration(chart, 'Acl', { deployment: outside, resources: [ExtensionResource.network('a')], podSecurity: gardener.PodSecurityLevel.UNSET });
    const [{ metadata, spec }] = synth();
    expect([metadata, spec.deployment]).toEqual([{ name: 'acl' }, { deploymentRefs: [{ name: 'acl' }] }]);
  });

  test('has a factory for each kind', () => {
    const factories = ['backupBucket', 'backupEntry', 'bastion', 'containerRuntime', 'controlPlane', 'dnsRecord', 'extension', 'infrastructure',
      'network', 'operatingSystemConfig', 'selfHostedShootExposure', 'worker'] as const;
    const entries = entriesOf(...factories.map(factory => ExtensionResource[factory]('x', { primary: false })));
    expect(entries.map(({ kind, type, primary }: any) => [kind.toLowerCase(), type, primary])).toEqual(factories.map(name => [name.toLowerCase(), 'x', false]));
  });

  test('writes the options of the kinds that have some', () => {
    const lifecycle = { reconcile: gardener.LifecycleStrategy.AFTER_WORKER };
    expect(entriesOf(
      ExtensionResource.extension('a', { reconcileTimeout: Duration.seconds(90), lifecycle, workerlessSupported: true }),
      ExtensionResource.selfHostedShootExposure('b', { continuousEndpointUpdate: false }),
    )).toEqual([
      { kind: 'Extension', type: 'a', clusterCompatibility: ['shoot'], reconcileTimeout: '90s', lifecycle: { reconcile: 'AfterWorker' }, workerlessSupported: true },
      { kind: 'SelfHostedShootExposure', type: 'b', continuousEndpointUpdate: false },
    ]);
  });

  test.each([
    [{ autoEnable: [ClusterType.SEED] }, ['seed']],
    [{ autoEnable: [ClusterType.SEED], clusterCompatibility: [ClusterType.SHOOT] }, ['shoot', 'seed']],
    [{ clusterCompatibility: [] }, undefined],
  ])('makes of %j the clusterCompatibility %j', (options, expected) => {
    expect(entriesOf(ExtensionResource.extension('a', options))[0].clusterCompatibility).toEqual(expected);
  });

  test.each([[undefined, undefined, true], [false, undefined, false], [undefined, false, undefined]])(
    'with a Worker, injectGardenKubeconfig %s and inference %s give %s',
    (injectGardenKubeconfig, inferGardenKubeconfig, expected) => {
      const deployment = new ControllerDeployment(chart, 'Chart', { chart: acl, injectGardenKubeconfig });
      new ControllerRegistration(chart, 'Aws', { deployment, resources: ExtensionResource.provider('aws'), inferGardenKubeconfig });
      expect(synth()[0].injectGardenKubeconfig).toBe(expected);
    },
  );

  test('does not give up primary to allow a selector', () => {
    new ControllerRegistration(chart, 'Acl', { deployment: outside, resources: [ExtensionResource.extension('acl')], seedSelector: EDGE });
    expect(() => Testing.synth(chart)).toThrow('gardener/reg-selector-primary');
  });
});

describe('ControllerInstallation', () => {
  test('gives names only, takes the deployment from the registration, and comes after it', () => {
    const later = new Chart(chart.node.root, 'later');
    const deployment = new ControllerDeployment(later, 'AclChart', { chart: acl });
    const registration = new ControllerRegistration(later, 'Acl', { deployment });
    const installation = new ControllerInstallation(chart, 'AclOnEu1', { registration, seed: Seed.fromSeedName('eu1') });
    expect(synth()[0].spec).toEqual({ registrationRef: { name: 'acl' }, seedRef: { name: 'eu1' }, deploymentRef: { name: 'acl-chart' } });
    expect([installation, registration].map(({ node }) => node.dependencies.map(other => other.node.id))).toEqual([['Acl'], ['AclChart']]);
  });

  test('can name a shoot, and leave the deployment out', () => {
    const registration = ControllerRegistration.fromRegistrationName('acl', 'acl');
    new ControllerInstallation(chart, 'Acl', { registration, shoot: Shoot.fromShootName('root', 'garden'), includeDeploymentRef: false });
    expect(synth()[0].spec).toEqual({ registrationRef: { name: 'acl' }, shootRef: { name: 'root', namespace: 'garden' } });
  });

  test('is warned about on a seed that the selector excludes', () => {
    const registration = new ExtensionInstall(chart, 'Acl', { chart: acl, seeds: EDGE });
    new ControllerInstallation(chart, 'AclOnEu1', { registration, seed: Seed.of(new ApiObject(chart, 'Seed', seed('eu1') as any)) });
    expect(rulesBroken()).toEqual(['gardener/inst-unwanted']);
  });

  test('takes a Shoot construct, but not for a Seed', () => {
    const shoot = new ApiObject(chart, 'Root', { apiVersion: 'core.gardener.cloud/v1beta1', kind: 'Shoot', metadata: { name: 'root' } });
    expect(Shoot.of(shoot)).toMatchObject({ name: 'root', namespace: 'garden' });
    expect(() => Seed.of(shoot)).toThrow('test/Root is a Shoot');
  });
});

describe('Extension', () => {
  test('holds all three charts, whose values share one list of references', () => {
    const token = ChartValue.fromSecret(SecretRef.fromName('login'), 'token');
    const text = '{{ .resources.login.data.token }}';
    new Extension(chart, 'Acl', {
      chart: acl,
      values: { a: token },
      runtimeClusterValues: { b: token },
      admission: { runtimeCluster: acl, virtualCluster: acl, values: { c: token } },
      resources: [ExtensionResource.extension('acl', { autoEnable: [ClusterType.GARDEN] })],
      policy: DeploymentPolicy.ALWAYS_EXCEPT_NO_SHOOTS,
    });
    expect(synth()).toEqual([{
      apiVersion: 'operator.gardener.cloud/v1alpha1',
      kind: 'Extension',
      metadata: { name: 'acl', annotations: baseline },
      spec: {
        resources: [{ kind: 'Extension', type: 'acl', autoEnable: ['garden'], clusterCompatibility: ['garden'] }],
        deployment: {
          extension: { helm, values: { a: text }, runtimeClusterValues: { b: text }, policy: 'AlwaysExceptNoShoots' },
          admission: { runtimeCluster: { helm }, virtualCluster: { helm }, values: { c: text } },
          resources: [{ name: 'login', resourceRef: { apiVersion: 'v1', kind: 'Secret', name: 'login' } }],
        },
      },
    }]);
  });

  test('may have admission charts alone', () => {
    new Extension(chart, 'Acl', { admission: { runtimeCluster: acl, virtualCluster: acl } });
    expect(synth()[0].spec).toEqual({ deployment: { admission: { runtimeCluster: { helm }, virtualCluster: { helm } } } });
  });

  test.each<[string, gardener.ExtensionProps]>([
    ['ext-deployment', {}],
    ['ext-deployment', { policy: DeploymentPolicy.ALWAYS, admission: { virtualCluster: acl } }],
    ['name-too-long', { chart: acl, metadata: { name: 'a'.repeat(48) } }],
    ['oci-unpullable', { chart: HelmChart.fromOci('acl:1.4.0') }],
    ['values-stray-braces', { chart: acl, values: { a: '}}' } }],
    ['reg-selector-primary', { chart: acl, resources: [ExtensionResource.extension('acl')], seedSelector: EDGE }],
  ])('fails the synth on the warning %s', (rule, props) => {
    new Extension(chart, 'Acl', props);
    expect(Validation.checkApp(chart).summary.errors).toBe(0);
    expect(() => Testing.synth(chart)).toThrow(`[gardener/${rule}]`);
  });

  test('refuses an archive', () => {
    expect(() => new Extension(chart, 'Acl', { chart: HelmChart.fromBase64(ARCHIVE) })).toThrow('test/Acl: an operator Extension cannot hold a chart archive');
  });
});

describe('ExtensionInstall', () => {
  const props = { chart: acl, resources: [ExtensionResource.extension('acl', { primary: false })], seeds: EDGE };

  test('pins an extension to seeds with one Extension', () => {
    new ExtensionInstall(chart, 'EdgeAcl', props);
    expect(synth()).toMatchObject([
      { kind: 'Extension', metadata: { name: 'edge-acl' }, spec: { deployment: { extension: { helm, policy: 'Always', seedSelector: EDGE } } } },
    ]);
  });

  test('or with a deployment and then a registration, of one name', () => {
    const install = new ExtensionInstall(chart, 'EdgeAcl', { ...props, route: InstallRoute.REGISTRATION, values: { a: 1 } });
    expect(synth()).toMatchObject([
      { kind: 'ControllerDeployment', metadata: { name: 'edge-acl' }, helm: { ...helm, values: { a: 1 } } },
      { kind: 'ControllerRegistration', metadata: { name: 'edge-acl' }, spec: { deployment: { deploymentRefs: [{ name: 'edge-acl' }], policy: 'Always', seedSelector: EDGE } } },
    ]);
    expect([install.registrationName, install.deploymentName, install.extension]).toEqual(['edge-acl', 'edge-acl', undefined]);
  });

  test('keeps a given name and policy', () => {
    new ExtensionInstall(chart, 'Acl', { ...props, metadata: { name: 'mine' }, policy: DeploymentPolicy.ON_DEMAND });
    expect(synth()).toMatchObject([{ metadata: { name: 'mine' }, spec: { deployment: { extension: { policy: 'OnDemand' } } } }]);
  });

  test('fails the synth when two default names clash', () => {
    new ExtensionInstall(chart, 'EdgeAcl', props);
    new ExtensionInstall(chart, 'edge-acl', props);
    expect(() => Testing.synth(chart)).toThrow('both default to the name "edge-acl"');
  });

  test('refuses on the registration route what only the operator can do', () => {
    expect(() => new ExtensionInstall(chart, 'Acl', { ...props, route: InstallRoute.REGISTRATION, admission: {} })).toThrow('only gardener-operator can use "admission"');
  });
});
