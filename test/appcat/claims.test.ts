import { Chart, Testing } from 'cdk8s';
import { CNPG, STACKGRES } from './manifests';
import { COMPLETE, MINIMAL, manifestsOf, newChart } from './samples';
import { Validation, appcat } from '../../src';
import { findingsOf } from '../support/findings';

let chart: Chart;
beforeEach(() => {
  chart = newChart();
});
const specOf = (claim: appcat.Claim) => claim.apiObject.toJson().spec;

describe.each([['its defaults', MINIMAL], ['every prop', COMPLETE]])('a claim with %s', (_props, samples) => {
  test.each(Object.entries(samples))('writes the spec of a %s', (service, { create, spec }) => {
    const manifest = create(chart).apiObject.toJson();
    expect(manifest.metadata).toEqual({ name: 'main', namespace: 'orchard' });
    expect(manifest.spec).toEqual({ ...spec, writeConnectionSecretToRef: { name: `main-${service}-credentials` } });
  });
});

test('the defaults draw no finding, even beside claims of the same name', () => {
  expect(findingsOf(manifestsOf(MINIMAL))).toEqual([]);
});

test('the only finding on a prop is that AppCat ignores it', () => {
  expect(findingsOf(manifestsOf(COMPLETE)).filter(finding => !/^warning appcat\/(field-unread|nextcloud-database) /.test(finding))).toEqual([]);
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

describe('a restore from a claim of the app', () => {
  test('names it, and gives its type where the database is inside it', () => {
    const redis = new appcat.Redis(chart, 'NewCache', { restore: { source: new appcat.Redis(chart, 'Cache'), backupName: 'f22a' } });
    const copy = new appcat.PostgreSql(chart, 'Copy', { restore: { source: new appcat.Keycloak(chart, 'Login') } });
    expect(specOf(redis).parameters.restore).toEqual({ claimName: 'cache', backupName: 'f22a' });
    expect(specOf(copy).parameters.restore).toEqual({ claimName: 'login', claimType: 'XVSHNKeycloak' });
  });

  test('is checked against it', () => {
    const backend = appcat.PostgreSqlBackend.CLOUD_NATIVE_PG;
    const source = new appcat.PostgreSql(chart, 'Old', { backend, version: '16' });
    new appcat.PostgreSql(chart, 'New', { backend, version: '17', restore: { source } });
    expect(Validation.checkApp(chart).findings).toMatchObject([{ rule: 'appcat/restore-source', hint: 'use "16", and upgrade afterwards' }]);
  });

  test.each<[string, () => appcat.RestoreOptions]>([
    ['cannot be restored from the VSHNMariaDB chart/Old', () => ({ source: new appcat.MariaDb(chart, 'Old') })],
    ['restores only within "orchard"', () => ({ source: new appcat.Redis(chart, 'Old', { metadata: { namespace: 'meadow' } }) })],
    ['give only one', () => ({ source: new appcat.Redis(chart, 'Old'), claimName: 'old' })],
  ])('is refused with: %s', (message, restore) => {
    expect(() => specOf(new appcat.Redis(chart, 'New', { restore: restore() }))).toThrow(message);
  });
});

describe('editions', () => {
  const { STACKGRES: stackGres, CLOUD_NATIVE_PG: cloudNativePg } = appcat.PostgreSqlBackend;
  const noticesOf = (scope: Chart) => Validation.checkApp(scope).notices.map(({ id }) => id);
  function create(edition: number, props: appcat.PostgreSqlProps) {
    const scope = newChart('orchard', edition);
    const { compositionRef, parameters } = specOf(new appcat.PostgreSql(scope, 'Db', props));
    return [compositionRef?.name, parameters?.service.majorVersion, ...noticesOf(scope)];
  }

  test.each<[appcat.PostgreSqlProps, unknown[], unknown[]]>([
    [{}, [stackGres, '15', 'appcat/default-backend'], [cloudNativePg, '18']],
    [{ version: '17' }, [stackGres, '17', 'appcat/default-backend'], [cloudNativePg, '17']],
    [{ backend: cloudNativePg }, [cloudNativePg, '15', 'appcat/default-version'], [cloudNativePg, '18']],
    [{ backend: stackGres }, [stackGres, '15'], [stackGres, '15']],
    [{ backend: cloudNativePg, version: '16' }, [cloudNativePg, '16'], [cloudNativePg, '16']],
    [{ useDefaults: false }, [undefined, undefined], [undefined, undefined]],
  ])('a PostgreSql with %j gets a notice exactly where edition 2 differs', (props, first, second) => {
    expect([create(1, props), create(2, props)]).toEqual([first, second]);
  });

  test('edition 2 leaves the name of a user\'s Secret to AppCat', () => {
    const results = [1, 2].map(edition => {
      const scope = newChart('orchard', edition);
      const database = new appcat.MariaDb(scope, 'Db');
      const names = ['shop_app', 'shopFront'].map(user => database.addUser(user).connectionSecret.name);
      return [names, specOf(database).parameters.service.access.map((access: any) => 'writeConnectionSecretToRef' in access), noticesOf(scope)];
    });
    expect(results).toEqual([
      [['db-shop-app', 'db-shop-front'], [true, true], ['appcat/default-secret-name']],
      [['db-shop-app', 'db-shopfront'], [false, false], []],
    ]);
  });
});
