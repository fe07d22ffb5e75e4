import { join } from 'node:path';
import { ApiObject, App as Cdk8sApp, Chart, Testing } from 'cdk8s';
import { App, Cluster, CustomRule, IRule, IRuleContext, Plan, Severity, Validation } from '../../src';
import { createRegistry } from '../../src/catalog';
import { formatPath, parsePath } from '../../src/manifest/field-path';
import { inFolder, runCli } from '../support/cli';
import { synthWithPlugin } from '../support/plugin';

const deployment = (name = 'api', metadata = {}, spec = {}) => ({ apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name, ...metadata }, spec });
const etcd = (spec = {}) => ({ apiVersion: 'operator.openshift.io/v1', kind: 'Etcd', metadata: { name: 'cluster' }, spec: { managementState: 'Managed', ...spec } });
const rule = (check: IRule['check'], fields = {}): IRule => ({ id: 'acme/test', summary: 'It holds.', check, ...fields });
const findingsOf = (manifests: any[], ...rules: IRule[]) => Validation.checkManifests(manifests, { rules }).findings;

const TEAM_LABEL = `{
  id: 'acme/team-label', summary: 'A Deployment names its team.', kinds: ['Deployment'],
  check({ valueAt, report }) { if (!valueAt('metadata.labels.team')) report('metadata.labels.team', 'is missing', 'name the team'); },
}`;
const teamLabel: IRule = new Function(`return ${TEAM_LABEL}`)();
const FINDING = { rule: 'acme/team-label', severity: 'error', path: 'metadata.labels.team', message: 'is missing', hint: 'name the team' };
const FILES = { 'cdk8s-platform.yaml': 'version: 1\nrules: [rules/team.js]\n', 'rules/team.js': `module.exports = [${TEAM_LABEL}];`, 'api.yaml': [deployment()] };

/** What a rule reads from its context, for each object that it is called on. */
function seen<T>(manifests: any[], read: (context: IRuleContext) => T, kinds?: string[], options = {}): T[] {
  const values: T[] = [];
  const { findings } = Validation.checkManifests(manifests, { ...options, rules: [rule(context => void values.push(read(context)), { kinds })] });
  expect(findings.filter(finding => finding.rule === 'acme/test')).toEqual([]);
  return values;
}

describe('every front', () => {
  test('the library reports a finding on a kind that has no schema', () => {
    const options = { rules: [teamLabel], previous: [] };
    expect(findingsOf([deployment(), deployment('web', { labels: { team: 'shop' } })], teamLabel)).toMatchObject([{ ...FINDING, object: { name: 'api' } }]);
    expect(Plan.forManifests([deployment()], options).findings).toMatchObject([FINDING]);
    inFolder(FILES, folder => {
      expect(Validation.checkFiles([join(folder, 'api.yaml')], options).findings).toMatchObject([{ ...FINDING, line: 3 }]);
      expect(Plan.forFiles([join(folder, 'api.yaml')], options).findings).toMatchObject([FINDING]);
    });
  });

  test.each([App, Cdk8sApp])('a synth fails until the rule is suppressed', AppClass => {
    const app = new AppClass();
    Validation.enable(app, { rules: [teamLabel] });
    const chart = new Chart(app, 'shop');
    new ApiObject(chart, 'Api', deployment());
    expect(() => app.synthYaml()).toThrow('[shop/Api] Deployment/api metadata.labels.team: is missing; name the team [acme/team-label]');
    expect(Plan.forApp(app, { previous: [] }).findings).toMatchObject([FINDING]);

    Validation.suppress(chart, 'acme/team-label', 'a vendor owns it');
    expect(Validation.checkApp(app)).toMatchObject({ findings: [], summary: { suppressed: 1 } });
  });

  test("an app's rules add up, and a later one replaces its namesake", () => {
    const chart = Testing.chart();
    new ApiObject(chart, 'Api', deployment());
    for (const message of ['first', 'second']) Validation.enable(chart, { rules: [rule(context => context.report('', message, 'fix it'))] });
    expect(Validation.checkApp(chart, { rules: [teamLabel] }).findings.map(({ message }) => message)).toEqual(['second', 'is missing']);
    expect(Validation.checkApp(chart).findings).toHaveLength(1);
  });

  test('validate, plan and rules load the files that the config file lists', () => {
    const json = (...args: string[]) => JSON.parse(runCli([...args, '--format=json'], { files: FILES, input: '{"apiVersion":"v1","kind":"List","items":[]}' }).stdout);
    expect(json('validate', 'api.yaml').findings).toMatchObject([{ ...FINDING, file: 'api.yaml', line: 3 }]);
    expect(json('plan', 'api.yaml', '--previous', '-').findings).toMatchObject([FINDING]);
    expect(json('rules', 'acme/team-label').rules).toMatchObject([{ severity: 'error', summary: 'A Deployment names its team.', kinds: ['Deployment'] }]);
  });

  test('the plugin loads them too', () => {
    const { status, report } = synthWithPlugin({ shop: [deployment()] }, undefined, FILES);
    expect([status, report.violations.map((violation: any) => violation.ruleName)]).toEqual([2, ['acme/team-label']]);
  });

  test.each([['validate', 'api.yaml', '--no-config'], ['health', 'api.yaml']])('%s %s %s runs no code', (...args) => {
    const { stderr } = runCli(args, { files: { ...FILES, 'rules/team.js': 'console.error("loaded")' } });
    expect(stderr).not.toContain('loaded');
  });

  test.each([
    [{ 'cdk8s-platform.yaml': 'version: 1\nrules: [absent.js]' }, 'there is no file'],
    [{ 'rules/team.js': 'module.exports = {' }, 'it cannot be loaded: SyntaxError'],
    [{ 'rules/team.js': `exports.named = ${TEAM_LABEL}` }, 'its default export'],
    [{ 'rules/team.js': `exports.default = { ...${TEAM_LABEL}, severity: 'fatal' }` }, 'rule acme/team-label: severity must be'],
  ])('a file that gives no rules stops the command, at its line of the config file', (files, problem) => {
    const { status, stderr } = runCli(['validate', 'api.yaml'], { files: { ...FILES, ...files } });
    expect([status, stderr]).toEqual([2, expect.stringContaining(`cdk8s-platform.yaml:2: rules[0]: ${problem}`)]);
  });
});

describe('what a rule sees', () => {
  test('the object with its defaults, and its previous version', () => {
    const read = ({ manifest, previous }: IRuleContext) => [manifest.spec.logLevel, manifest.spec.operatorLogLevel, previous?.spec.logLevel];
    expect(seen([etcd({ logLevel: 'Debug' })], read)).toEqual([['Debug', 'Normal', undefined]]);
    expect(seen([etcd({ logLevel: 'Debug' })], read, undefined, { previous: [etcd()] })).toEqual([['Debug', 'Normal', 'Normal']]);
  });

  test('its cluster', () => {
    const app = new App();
    new ApiObject(new Chart(new Cluster(app, 'prod', { openshift: '4.18.3', platform: 'AWS' }), 'shop'), 'Api', deployment());
    const clusters: unknown[] = [];
    Validation.checkApp(app, { rules: [rule(({ cluster }) => void clusters.push(cluster))] });
    expect(clusters).toEqual([{ name: 'prod', openshift: '4.18', platform: 'aws' }]);
  });

  test('only its kinds, in any group or in one', () => {
    const services = ['v1', 'serving.knative.dev/v1'].map(apiVersion => ({ apiVersion, kind: 'Service', metadata: { name: 'api' } }));
    const versions = (...kinds: string[]) => seen([...services, deployment()], ({ identity }) => identity.apiVersion, kinds);
    expect(versions('Service')).toEqual(['v1', 'serving.knative.dev/v1']);
    expect(versions('Service.core', 'Deployment.apps')).toEqual(['v1', 'apps/v1']);
    expect(versions('Service.serving.knative.dev')).toEqual(['serving.knative.dev/v1']);
  });

  test('a referent in its own namespace, in a stated one, or in none', () => {
    const secrets = ['shop', 'bank'].map(namespace => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'login', namespace } }));
    const read = ({ findObject }: IRuleContext) => [
      findObject('Secret', 'login')?.metadata.namespace, findObject('Secret', 'login', 'bank')?.metadata.namespace,
      findObject('Secret', 'login', 'other'), findObject('Etcd', 'cluster')?.spec.logLevel,
    ];
    expect(seen([...secrets, etcd(), deployment('api', { namespace: 'shop' })], read, ['Deployment'])).toEqual([['shop', 'bank', undefined, 'Normal']]);
  });

  test('the other objects of its scope', () => {
    const names: string[][] = [];
    const rules = [rule(({ listObjects }) => void names.push(listObjects('Deployment').map(({ metadata }) => metadata.name)))];
    inFolder({ 'a.yaml': [deployment('a'), deployment('b')], 'c.yaml': [deployment('c')] }, folder => Validation.checkFiles([folder], { rules }));
    expect(names).toEqual([['b'], ['a'], []]);
  });

  test('nothing that another rule changed', () => {
    const vandal = rule(({ identity, manifest, previous, listObjects }) => {
      for (const object of [manifest, previous!, ...listObjects('Deployment')]) object.metadata.name = 'changed';
      Object.assign(identity, { name: 'changed' });
    }, { id: 'acme/vandal' });
    const witness = rule(({ manifest, previous, listObjects, report }) => {
      report('', [manifest, previous!, ...listObjects('Deployment')].map(({ metadata }) => metadata.name).join(), 'none');
    });
    const [current, previous] = [2, 1].map(replicas => ['a', 'b'].map(name => deployment(name, {}, { replicas })));
    const { findings } = Validation.checkManifests(current, { previous, rules: [vandal, witness] });
    expect(findings.map(({ object, message }) => `${object.name}: ${message}`)).toEqual(['a: a,a,b', 'b: b,b,a']);
    expect([...current, ...previous].map(({ metadata }) => metadata.name)).toEqual(['a', 'b', 'a', 'b']);
  });
});

describe('a faulty rule', () => {
  test.each<[IRule['check'], string]>([
    [({ manifest }) => manifest.absent.field, 'Cannot read properties of undefined'],
    [() => { throw 'a bare string'; }, 'a bare string'],
    [async () => { throw new Error('late'); }, 'must not be async'],
    [({ report }) => report('spec..replicas', 'is wrong', 'fix it'), 'is no field path'],
    [({ report }) => (report as any)('is wrong'), 'takes three strings'],
    [({ listObjects }) => listObjects('deployments'), 'names no kind'],
  ])('that throws is reported with its id, and stops nothing else', (check, cause) => {
    expect(findingsOf([deployment(), etcd({ logLevl: 'Debug' })], rule(check, { kinds: ['Deployment'] }), teamLabel)).toMatchObject([
      { rule: 'acme/test', severity: 'warning', path: '', message: expect.stringContaining(cause) }, FINDING, { rule: 'schema/unknown-field' },
    ]);
  });

  test.each([
    [{ id: 'TeamLabel' }, 'must be like "acme/team-label"'],
    [{ summary: ' ' }, 'rule acme/test: it needs a summary'],
    [{ kinds: [] }, 'kinds must list some kinds'],
    [{ kinds: 'Deployment' }, 'kinds must list some kinds'],
    [{ kinds: ['apps/v1/Deployment'] }, 'names no kind'],
    [{ kinds: ['Deployment.v1.apps'] }, 'names no kind'],
    [{ id: 'acme/team-label' }, 'two rules have the id acme/team-label'],
    [{ check: undefined }, 'a method "check"'],
  ])('with %j is refused', (fields, problem) => {
    expect(() => findingsOf([], teamLabel, rule(() => {}, fields))).toThrow(problem);
  });

  test('cannot take a built-in prefix', () => {
    for (const prefix of new Set(createRegistry().rules.map(({ id }) => id.split('/')[0]))) {
      expect(() => findingsOf([], rule(() => {}, { id: `${prefix}/mine` }))).toThrow(`built-in rules have the prefix "${prefix}"`);
    }
  });
});

test('a subclass of CustomRule keeps its state and its severity', () => {
  class MostReplicas extends CustomRule {
    constructor(private readonly most: number) {
      super({ id: 'acme/replicas', summary: 'A Deployment is small.', severity: Severity.WARNING });
    }

    public check(context: IRuleContext) {
      if (context.valueAt('spec.replicas') > this.most) context.report('spec.replicas', `is above ${this.most}`, 'lower it');
    }
  }
  expect(findingsOf([deployment('api', {}, { replicas: 9 })], new MostReplicas(5))).toMatchObject([{ severity: 'warning', message: 'is above 5' }]);
});

test('a path reads as a finding shows it', () => {
  for (const path of [[], ['spec', 'items', 10, 0, 'a'], ['a.b/c', ''], ['labels', 'say "]"\\\n', '0']]) expect(parsePath(formatPath(path))).toEqual(path);
  expect(parsePath('metadata.labels.cost-centre')).toEqual(['metadata', 'labels', 'cost-centre']);
  for (const text of ['.spec', 'spec.', 'a[b]', 'a[0]b', 'a[*]']) expect(() => parsePath(text)).toThrow('is no field path');
});
