import { Chart, Testing } from 'cdk8s';
import { CNPG, STACKGRES } from './manifests';
import { COMPLETE, MINIMAL, manifestsOf, newChart } from './samples';
import { appcat } from '../../src';
import { findingsOf } from '../support/findings';

let chart: Chart;
beforeEach(() => {
  chart = newChart();
});
const specOf = (claim: appcat.Claim) => claim.apiObject.toJson().spec;

describe.each([['its defaults', MINIMAL], ['every prop', COMPLETE]])('a claim with %s', (_props, samples) => {
  test.each(Object.entries(samples))('writes the spec of a %s', (service, { create, spec }) => {
    create(chart);
    const [manifest] = Testing.synth(chart);
    expect(manifest.metadata).toEqual({ name: 'main', namespace: 'orchard' });
    expect(manifest.spec).toEqual({ ...spec, writeConnectionSecretToRef: { name: `main-${service}-credentials` } });
  });

  test('draws no finding, even beside claims of the same name', () => {
    expect(findingsOf(manifestsOf(samples))).toEqual([]);
  });
});

test('a name from a long id fits the kind\'s limit', () => {
  const id = 'CustomerRelationshipManagementForTheWholeGroupInEuropeAndBeyond';
  const claims = [appcat.PostgreSql, appcat.Redis, appcat.Keycloak, appcat.ObjectBucket].map(Claim => new Claim(newChart(), id));
  expect(claims.map(claim => claim.name.length)).toEqual([30, 37, 27, 63]);
  expect(findingsOf(claims.map(claim => claim.apiObject.toJson()))).toEqual([]);
});

test.each([[appcat.PostgreSql, 2], [appcat.Keycloak, 2], [appcat.Redis, 3], [appcat.MariaDb, 3]])(
  'the guaranteed level of %p starts at %d instances', (Claim, instances) => {
    expect(specOf(new Claim(chart, 'Main', { serviceLevel: appcat.ServiceLevel.GUARANTEED })).parameters.instances).toBe(instances);
  });

test.each([appcat.PostgreSql, appcat.Redis, appcat.MariaDb, appcat.Keycloak, appcat.Minio, appcat.ObjectBucket])(
  'every default of %p can be switched off', Claim => {
    expect(specOf(new Claim(chart, 'Main', { useDefaults: false, connectionSecretName: '' }))).toEqual({});
  });

test('the cluster\'s defaults infer no instances', () => {
  const redis = new appcat.Redis(chart, 'Main', { useDefaults: false, serviceLevel: appcat.ServiceLevel.GUARANTEED });
  expect(specOf(redis).parameters).toEqual({ service: { serviceLevel: 'guaranteed' } });
});

test('a mistake in a prop stops the synth, with the field and the fix', () => {
  new appcat.PostgreSql(chart, 'Db', { settings: { wal_level: 'logical' } });
  expect(() => Testing.synth(chart)).toThrow(/chart\/Db.*spec.parameters.service.pgSettings.wal_level.*remove this setting/);
});

describe('PostgreSql', () => {
  test.each([
    [{ extensions: [{ name: 'postgis' }] }, STACKGRES],
    [{ extensions: [{ name: 'vector', image: 'vector:1' }] }, CNPG],
    [{ backend: appcat.PostgreSqlBackend.CLOUD_NATIVE_PG, useDefaults: false }, CNPG],
    [{ composition: 'own' }, { compositionRef: { name: 'own' } }],
  ])('with %j names the composition %j', (props, composition) => {
    expect(specOf(new appcat.PostgreSql(chart, 'Db', props))).toMatchObject(composition);
  });

  test('refuses props that its manifest would lose', () => {
    const backup = { keepWeekly: 4 };
    expect(() => new appcat.PostgreSql(chart, 'A', { backup })).toThrow('chart/A: PostgreSQL has no backup.keepWeekly');
    expect(() => new appcat.Keycloak(chart, 'B', { postgreSql: { backup } })).toThrow('set backup.keepDaily');
    expect(() => new appcat.Nextcloud(chart, 'C', { fqdn: ['a.org'], postgreSql: { backup } })).toThrow('set backup.keepDaily');
    expect(() => new appcat.PostgreSql(chart, 'D', { backend: appcat.PostgreSqlBackend.STACKGRES, composition: 'own' })).toThrow('give only one');
  });
});
