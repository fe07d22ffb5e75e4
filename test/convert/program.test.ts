import { CONVERTERS } from '../../src/cli/converters';
import { convert } from '../../src/convert/program';
import { runCli } from '../support/cli';
import { convertManifests, runProgram } from '../support/programs';

const configMap = (name: string, fields = {}) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, ...fields });
const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'db', namespace: 'shop' }, stringData: { type: 'postgresql', password: 'hunter2' } };
const manager = (spec: object, metadata = {}) => ({
  apiVersion: 'operator.openshift.io/v1', kind: 'KubeControllerManager', metadata: { name: 'cluster', ...metadata }, spec,
});
const binding = (namespace: string, service: string) => ({
  apiVersion: 'servicebinding.io/v1',
  kind: 'ServiceBinding',
  metadata: { name: `to-${service}`, namespace },
  spec: { name: 'db', service: { apiVersion: 'v1', kind: 'Secret', name: service }, workload: { apiVersion: 'apps/v1', kind: 'Deployment', name: service } },
});

describe('the program', () => {
  test('is complete, and has a plain ApiObject for a kind of no family', () => {
    expect(convertManifests([configMap('site-settings', { data: { a: 'b' } })]).program).toBe([
      'import { ApiObject, Chart } from \'cdk8s\';',
      'import { App } from \'cdk8s-platform\';',
      '',
      'const app = new App({ edition: 2 });',
      'const chart = new Chart(app, \'input\');',
      '',
      'new ApiObject(chart, \'SiteSettings\', {',
      '  apiVersion: \'v1\',',
      '  kind: \'ConfigMap\',',
      '  metadata: { name: \'site-settings\' },',
      '  data: { a: \'b\' },',
      '});',
      '',
      'app.synth();',
      '',
    ].join('\n'));
  });

  test('leaves out props that equal the defaults', () => {
    const annotations = { 'argocd.argoproj.io/sync-options': 'Prune=false,Delete=false', 'kustomize.toolkit.fluxcd.io/prune': 'disabled' };
    const [{ code }] = convertManifests([manager({ useMoreSecureServiceCA: true }, { annotations })]).objects;
    expect(code).toMatch(/^new openshift\.KubeControllerManager\(chart, 'KubeControllerManager'(, \{\})?\);$/);
  });

  test('puts a field that the construct does not model into its escape hatch', () => {
    const [{ code, isL2, mended }] = convertManifests([manager({ managementState: 'Managed' }, { deletionGracePeriodSeconds: 5 })]).objects;
    expect({ isL2, mended }).toEqual({ isL2: true, mended: true });
    expect(code).toMatch(/overrides: \{\s+metadata: \{ deletionGracePeriodSeconds: 5 \}/);
  });

  test('refers to a converted object by its variable, which it declares first', () => {
    const { program } = convertManifests([binding('shop', 'db'), secret]);
    expect(program).toMatch(/const db = new ApiObject[^]*service: \w+Ref\.of\(db\)/);
    expect(program).toContain('new Chart(app, \'input\', { namespace: \'shop\' })');
  });

  test('falls back on names when references between files would make the charts a cycle', () => {
    const named = (name: string) => ({ ...secret, metadata: { name, namespace: 'shop' } });
    const files = { 'a.yaml': [named('a'), binding('shop', 'b')], 'b.yaml': [named('b'), binding('shop', 'a')] };
    const documents = Object.entries(files).flatMap(([scope, manifests]) => manifests.map(manifest => ({ manifest, scope })));
    const { program, objects } = convert(documents, CONVERTERS);
    expect(runProgram(program)).toEqual(Object.values(files).flat());
    expect(objects.filter(object => object.isL2)).toHaveLength(2);
  });

  test('tells files of one name apart by their folders, and declares each chart above its objects', () => {
    const files = ['clusters/prod/base/pools.yaml', 'clusters/dev/base/pools.yaml', 'clusters/dev/gardener-extension-provider-stackit-admission.yaml'];
    const { program } = convert(files.map(scope => ({ manifest: configMap('a'), scope })), CONVERTERS);
    expect(program.match(/^const \w+ = new Chart.*|^new ApiObject\(\w+/gm)).toEqual([
      'const prodPoolsChart = new Chart(app, \'prod-pools\');',
      'new ApiObject(prodPoolsChart',
      'const devPoolsChart = new Chart(app, \'dev-pools\');',
      'new ApiObject(devPoolsChart',
      'const providerStackitAdmissionChart = new Chart(app, \'gardener-extension-provider-stackit-admission\');',
      'new ApiObject(providerStackitAdmissionChart',
    ]);
  });

  test('writes an object the same way whatever came before it', () => {
    const guard = { 'argocd.argoproj.io/sync-options': 'Prune=false,Delete=false', 'kustomize.toolkit.fluxcd.io/prune': 'disabled' };
    const manifests = [true, false, true].flatMap(useMoreSecureServiceCA =>
      [guard, { a: 'b', c: 'd' }].map(annotations => manager({ useMoreSecureServiceCA }, { annotations })));
    const propsOf = ({ code }: { code: string }) => code.replace(/\(\w+, /, '(');
    const { objects } = convert(manifests.map((manifest, index) => ({ manifest, scope: `c${index}.yaml` })), CONVERTERS);
    expect(objects.map(propsOf)).toEqual(manifests.map(manifest => propsOf(convertManifests([manifest]).objects[0])));
  });

  test('says once what it left out of many objects', () => {
    expect(convertManifests([...'abcde'].map(name => configMap(name, { status: {} }))).notes).toEqual([
      { level: 'note', text: 'ConfigMap/a, ConfigMap/b, ConfigMap/c and 2 more: left out what a cluster wrote: status' },
    ]);
  });

  test('names an object of several clusters once in a note', () => {
    const { notes } = convert([...'abcde'].map(scope => ({ manifest: configMap('a', { status: {} }), scope })), CONVERTERS);
    expect(notes).toEqual([{ level: 'note', text: 'ConfigMap/a: left out what a cluster wrote: status' }]);
  });

  test('keeps two objects that have one name, and names that are keywords', () => {
    const manifests = [manager({}), manager({ logLevel: 'Debug' }), configMap('default'), configMap('class', { data: { a: null } }), configMap('app', { x: null })];
    expect(runProgram(convertManifests(manifests).program)).toEqual(manifests);
  });

  test('has a commented suppression for each error of the input', () => {
    const { program } = convertManifests([manager({ logLevel: 'Loud */\nprocess.exit(1)' })]);
    expect(program).toMatch(/^\/\/ FIXME spec\.logLevel: .*\nValidation\.suppress\(kubeControllerManager, 'schema\/[\w-]+', '.+'\);$/m);
    expect(Object.keys(runProgram(program)[0].metadata.annotations)).toEqual(['cdk8s-platform/suppress']);
  });

  test('is refused for an object that cdk8s cannot write', () => {
    expect(() => convertManifests([{ ...configMap('a'), apiVersion: 'a/b/c' }])).toThrow('ConfigMap/a: cdk8s cannot write this object');
  });
});

describe('cdk8s-platform convert', () => {
  test('leaves out what a cluster wrote, and says so', () => {
    const metadata = {
      uid: 'u',
      resourceVersion: '1',
      generation: 2,
      selfLink: '/x',
      creationTimestamp: '2026-01-01T00:00:00Z',
      managedFields: [],
      annotations: { 'kubectl.kubernetes.io/last-applied-configuration': '{}' },
    };
    const template = configMap('t', { template: { metadata: { creationTimestamp: null } } });
    const { status, stdout, stderr } = runCli(['convert', '-'], { input: [{ ...manager({ observedConfig: { a: 1 } }, metadata), status: {} }, template] });

    expect(status).toBe(0);
    expect(runProgram(stdout)).toEqual([manager({}), configMap('t', { template: { metadata: {} } })]);
    for (const field of [...Object.keys(metadata), 'last-applied-configuration', 'spec.observedConfig', 'status', 'template.metadata.creationTimestamp']) {
      expect(stderr).toContain(field);
    }
  });

  test('warns that a Secret\'s data is in the code, without showing it on stderr', () => {
    const { stdout, stderr } = runCli(['convert', '-'], { input: [secret] });
    expect(stdout).toContain('hunter2');
    expect(stderr).toContain('warning: Secret/shop/db: the data of this Secret is now in the code');
    expect(stderr).not.toContain('hunter2');
  });

  test('reports the findings of the input with their lines', () => {
    const { status, stderr } = runCli(['convert', 'kcm.yaml'], { files: { 'kcm.yaml': [manager({ logLevel: 'debug' })] } });
    expect(status).toBe(0);
    expect(stderr).toContain('error: kcm.yaml:6 KubeControllerManager/cluster spec.logLevel');
  });

  test('judges the input for the stated release', () => {
    const input = [{ apiVersion: 'operator.openshift.io/v1', kind: 'KubeAPIServer', metadata: { name: 'cluster' }, spec: { eventTTLMinutes: 60 } }];
    expect(runCli(['convert', '-', '--openshift', '4.18'], { input })).toMatchObject({ status: 0, stderr: expect.stringContaining('needs OpenShift 4.21') });
  });

  describe('an object that only an older release accepts', () => {
    const scaler = { apiVersion: 'autoscaling.openshift.io/v1', kind: 'ClusterAutoscaler', metadata: { name: 'default' }, spec: { scaleDown: { enabled: true, delayAfterAdd: '-1m' } } };
    const files = { 'prod/a.yaml': [scaler], 'facts.yaml': 'factsVersion: 1\nopenshift: "4.19"\n', 'config.yaml': 'version: 1\nclusters: {prod: {paths: [prod], openshift: "4.19"}}\n' };

    test.each([['--openshift', '4.19'], ['--cluster', 'facts.yaml'], ['--config', 'config.yaml']])('comes back unchanged with %s', (...flags) => {
      const { stdout } = runCli(['convert', 'prod', ...flags], { files });
      expect(stdout).toContain('Validation.enable(app, { openshift: \'4.19\' });');
      expect(runProgram(stdout)).toEqual([scaler]);
    });

    test('is judged for the newest release beside a file that states none', () => {
      const { stdout } = runCli(['convert', 'prod', 'b.yaml', '--config', 'config.yaml'], { files: { ...files, 'b.yaml': [configMap('b')] } });
      expect(stdout.match(/Validation\.\w+/g)).toEqual(['Validation.suppress']);
    });
  });

  test('makes a chart for each file, or one for all', () => {
    const files = { 'gitops/eu.yaml': [configMap('a')], 'gitops/us.yaml': [configMap('b')] };
    const chartsOf = (...flags: string[]) => runCli(['convert', 'gitops', ...flags], { files }).stdout.match(/(?<=new Chart\(app, ')[\w-]+/g);
    expect(chartsOf()).toEqual(['eu', 'us']);
    expect(chartsOf('--scope', 'all')).toEqual(['main']);
  });

  test('prints no program when a file does not parse', () => {
    expect(runCli(['convert', 'a.yaml', 'b.yaml'], { files: { 'a.yaml': [configMap('a')], 'b.yaml': 'a: [' } })).toMatchObject({ status: 2, stdout: '' });
  });
});

test('the last of two duplicates still wins when an earlier object refers to it', () => {
  const twin = (host: string) => ({ ...secret, stringData: { type: 'postgresql', host } });
  const objects = runProgram(convertManifests([binding('shop', 'db'), twin('vendored'), twin('override')]).program);
  expect(objects.flatMap((object: any) => object.stringData?.host ?? [])).toEqual(['vendored', 'override']);
});
