import { ApiObject, Chart } from 'cdk8s';
import { App, appcat, machineapi, servicebinding } from '../../src';
import { formatPath } from '../../src/manifest/field-path';
import { Assessment, assess } from '../../src/pulumi/assessment';

const AWS = { ami: 'ami-0123456789abcdef0', instanceType: 'm6i.large' };

const known = (key: string, value: any) => ({ key, value, isKnown: true, isSecret: false });
const secret = (key: string, value: any) => ({ ...known(key, value), isSecret: true });
const unknown = (key: string, value: any) => ({ ...known(key, value), isKnown: false });

function assessed(fill: (chart: Chart, values: any) => unknown, inputs: any[], history: any = {}, options = {}): Assessment {
  return assess(values => {
    const chart = new Chart(new App({ edition: 2 }), 'main');
    fill(chart, values);
    return chart;
  }, inputs, { stack: {}, ...history }, options);
}

/** What a stack holds once the assessed objects are deployed. */
function historyOf({ objects }: Assessment) {
  const resources = objects!.flatMap(object => object.resources);
  const entries = resources.map(({ type, name, manifest }) => [`urn:pulumi:test::shop::${type}::${name}`, { type, outputs: { ...manifest, __inputs: manifest } }]);
  return { stack: Object.fromEntries(entries), record: { deletable: resources.map(({ name }) => name) } };
}

const configMap = (chart: Chart, name: string, data?: object, id = name) => new ApiObject(chart, id, { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data });
const marked = ({ objects }: Assessment, how: 'secret' | 'unknown') => objects!.map(object => object[how].map(formatPath));
const pool = (chart: Chart, props: object) =>
  new machineapi.MachinePool(chart, 'Pool', { infrastructureId: 'prod', zones: ['eu-west-1a'], provider: machineapi.Provider.aws(AWS), ...props });

describe('a secret input', () => {
  test.each([
    ['as it is', 'hush', (value: any) => value],
    ['encoded', 'hush', (value: any) => Buffer.from(value).toString('base64')],
    ['cut up', 'user:zz9', (value: any) => value.split(':')[1]],
    ['of other scripts', 'пароль', (value: any) => value.slice(0, 3)],
    ['a number', 4711, String],
    ['in a map', { token: 'hush' }, (value: any) => value.token],
  ])('is found where it lands, %s', (_, value, derive) => {
    const result = assessed((chart, { token }) => [configMap(chart, 'a', { held: derive(token), plain: 'x' }), configMap(chart, 'b', { plain: 'x' })], [secret('token', value)]);
    expect(marked(result, 'secret')).toEqual([['data.held'], []]);
  });

  test('hides a whole list, a map that it is a key of, and a reference to a Secret', () => {
    const result = assessed((chart, { token }) => configMap(chart, 'a', { keys: { [token]: 'x' }, list: ['x', token], ref: { kind: 'Secret', name: token } }), [secret('token', 'hush')]);
    expect(marked(result, 'secret')).toEqual([['data.keys', 'data.list', 'data.ref']]);
  });

  test('hides every field if the function refuses another value', () => {
    const result = assessed((chart, { json }) => configMap(chart, 'a', JSON.parse(json)).metadata.addLabel('app', 'shop'), [secret('json', '{"token":"hush"}')]);
    expect(marked(result, 'secret')).toEqual([['data', 'metadata.labels']]);
  });

  test.each([
    ['a name', (chart: Chart, { token }: any) => configMap(chart, token, {}, 'Map'), 'metadata.name'],
    ['a name and an id', (chart: Chart, { token }: any) => configMap(chart, token), 'metadata.name'],
    ['the type of a Secret', (chart: Chart, { token }: any) => new servicebinding.BindingSecret(chart, 'Mail', { type: token }), 'type'],
  ])('is refused in %s', (_, fill, path) => {
    const { error } = assessed(fill, [secret('token', 'hush')]).review;
    expect(error).toEqual([expect.stringContaining(`] ${path} depends on a secret input`)]);
    expect(error[0]).not.toContain('hush');
  });

  test('is in no finding, and in no error of the function', () => {
    const finding = assessed((chart, { version }) => new appcat.PostgreSql(chart, 'Db', { version: version.toUpperCase() }), [secret('version', 'hush')]);
    const thrown = assessed((chart, { port }) => new servicebinding.BindingSecret(chart, 'Mail', { type: 'smtp', port }), [secret('port', 'hush')]);

    expect(finding.review.error).toEqual([expect.stringContaining('majorVersion: the value is secret')]);
    expect(thrown.review.error).toEqual([expect.stringContaining('got [secret]')]);
    expect(JSON.stringify([finding.review, thrown.review])).not.toMatch(/hush/i);
  });
});

describe('an unknown input', () => {
  const range = (chart: Chart, minReplicas: number) =>
    new machineapi.MachineAutoscaler(chart, 'Range', { machineSet: machineapi.MachineSet.fromMachineSetName('workers'), minReplicas, maxReplicas: 3 });

  test('marks its fields, and the warning names it and the objects', () => {
    const result = assessed((chart, { host, port }) => [configMap(chart, 'a', { host, port }), configMap(chart, 'b', { port })], [unknown('host', 'x'), known('port', '25')]);
    expect(marked(result, 'unknown')).toEqual([['data.host'], []]);
    expect(result.review.warn).toEqual([expect.stringMatching(/^Not known yet: host\..* for: main\/a\. /)]);
  });

  test('does not hide the error of an object that it is not in', () => {
    const { review } = assessed((chart, { host }) => [configMap(chart, 'a', { host }), range(chart, 6)], [unknown('host', 'x')]);
    expect(review.error).toEqual([expect.stringContaining('[machineapi/ma-range]')]);
  });

  test.each([
    ['in its own field', (chart: Chart, { value }: any) => new appcat.PostgreSql(chart, 'Db', { version: value }), 'unknown-value'],
    ['in another field', (chart: Chart, { value }: any) => range(chart, value), 6],
  ])('causes no error %s', (_, fill, standIn) => {
    expect(assessed(fill, [known('value', standIn)]).review.error).not.toEqual([]);
    expect(assessed(fill, [unknown('value', standIn)]).review).toMatchObject({ error: [], warn: [expect.stringContaining('Not known yet')] });
  });

  test('counts as unchanged in the plan', () => {
    const fill = (chart: Chart, { version }: any) => new appcat.PostgreSql(chart, 'Db', { version });
    expect(assessed(fill, [unknown('version', '16')], historyOf(assessed(fill, [known('version', '17')]))).review.error).toEqual([]);
  });

  test('gives a warning and no objects if the function refuses its stand-in', () => {
    const result = assessed((chart, { port }) => new servicebinding.BindingSecret(chart, 'Mail', { type: 'smtp', port }), [unknown('port', 'unknown-port')]);
    expect(result).toEqual({ review: { error: [], info: [], warn: [expect.stringMatching(/Not known yet: port.*whole number.*standIns/)] } });
  });
});

describe('the stack\'s state', () => {
  test('makes a refused update an error', () => {
    const fill = (version: string) => (chart: Chart) => new appcat.PostgreSql(chart, 'Db', { version });
    expect(assessed(fill('16'), [], historyOf(assessed(fill('17'), []))).review.error).toEqual([expect.stringMatching(/^\[main\/Db\] .*majorVersion.*\[appcat\/pg-/)]);
  });

  test.each([[undefined, 'warn'], ['destructive', 'error'], ['disruptive', 'error']] as const)('with failOn %s, a destructive effect is logged as %s', (failOn, level) => {
    const history = historyOf(assessed(chart => pool(chart, { replicas: 3 }), []));
    const { review } = assessed(chart => pool(chart, { replicas: 2 }), [], history, { failOn });
    expect(review).toMatchObject({ error: [], warn: [], [level]: [expect.stringMatching(/^update MachineSet.* \(destructive\): .*\[machineapi\/scaled-down\]/)] });
  });
});
