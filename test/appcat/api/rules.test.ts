import { Validation } from '../../../src';
import { findingsOf } from '../../support/findings';
import { BUCKET, CNPG, FORGEJO, KEYCLOAK, MARIADB, MINIO, NEXTCLOUD, PG, REDIS, SERVICES, STACKGRES, claim, running } from '../manifests';

/** The findings, without the prefixes that nearly all of them have. */
function check(manifest: any, previous?: any): string[] {
  return findingsOf([manifest], { previous: previous && [previous] }).map(text => text.replace('appcat/', '').replace('spec.parameters.', ''));
}
const service = (kind: string, fields: any, spec?: any) => claim(kind, { service: fields }, spec);

describe('every service', () => {
  test.each([[PG, 30], [REDIS, 37], [MARIADB, 30], [KEYCLOAK, 27], [NEXTCLOUD, 27], [FORGEJO, 27], [MINIO, 37]])(
    'a %s name has at most %d characters, which only PostgreSQL checks on update', (kind, limit) => {
      const named = (length: number, parameters = {}) => claim(kind, parameters, {}, 'n'.repeat(length));
      const tooLong = ['error name-length metadata.name'];
      expect(check(named(limit))).toEqual([]);
      expect(check(named(limit + 1))).toEqual(tooLong);
      expect(check(named(limit + 1, { size: { plan: 'own' } }), named(limit + 1))).toEqual(kind === PG ? tooLong : []);
    });

  test('a generated name counts with its suffix', () => {
    const generated = (length: number) => ({ ...claim(PG), metadata: { generateName: 'n'.repeat(length) } });
    expect(check(generated(25))).toEqual([]);
    expect(check(generated(26))).toEqual(['error name-length metadata.generateName']);
  });

  test('a bucket name has at most 63 characters', () => {
    expect(check(claim(BUCKET, {}, {}, 'n'.repeat(63)))).toEqual([]);
    expect(check(claim(BUCKET, {}, {}, 'n'.repeat(64)))).toEqual([expect.stringMatching(/^error schema\/\S+ metadata.name$/)]);
  });

  test.each(SERVICES.filter(kind => kind !== MINIO))('a guaranteed %s does not run on one instance', kind => {
    expect(check(service(kind, { serviceLevel: 'guaranteed' }))).toEqual(['error guaranteed-instances instances']);
    expect(check(claim(kind, { instances: 0, service: { serviceLevel: 'guaranteed' } }))).toEqual([]);
  });

  test.each([[PG, 3, 4], [REDIS, 3, 2], [MARIADB, 3, 2], [KEYCLOAK, 3, 4], [NEXTCLOUD, 1, 2], [FORGEJO, 1, 2], [MINIO, 4, 1]])(
    'a %s runs %d instances, and not %d', (kind, good, bad) => {
      expect(check(claim(kind, { instances: good }))).toEqual([]);
      expect(check(claim(kind, { instances: bad }))).toEqual([expect.stringMatching(/^error schema\/\S+ instances$/)]);
    });

  test.each(SERVICES)('manual versioning of a %s is a warning, except on PostgreSQL', kind => {
    const warnings = ['warning manual-versioning maintenance.pinImageTag', 'warning manual-versioning maintenance.disableAppcatRelease'];
    expect(check(claim(kind, { maintenance: { pinImageTag: '15.9', disableAppcatRelease: true } }))).toEqual(kind === PG ? [] : warnings);
    expect(check(claim(kind, { maintenance: { pinImageTag: '', disableAppcatRelease: false } }))).toEqual([]);
  });

  test('a claim that is being deleted takes any update', () => {
    const deleting = claim(PG, { size: { disk: '50Gi' } });
    Object.assign(deleting.metadata, { resourceVersion: '9', deletionTimestamp: '2026-03-01T12:00:00Z' });
    expect(check(claim(PG, { size: { disk: '30Gi' }, encryption: { enabled: true } }), deleting)).toEqual([]);
  });
});

describe('sizes', () => {
  const sized = (size: any, kind = PG) => claim(kind, { size });

  test.each(SERVICES)('the disk of a %s grows and never shrinks', kind => {
    expect(check(sized({ disk: '1Ti' }, kind), sized({ disk: '900Gi' }, kind))).toEqual([]);
    expect(check(sized({ disk: '100G' }, kind), sized({ disk: '100Gi' }, kind))).toEqual(['error disk-shrink size.disk']);
  });

  test.each([
    [{}, { disk: '10Gi' }], [{ plan: 'standard-4' }, { plan: 'standard-2' }], [{ disk: '100Gi' }, {}],
  ])('going from %j to %j shrinks it with the stock plans, which a cluster may have redefined', (before, after) => {
    expect(check(sized(after), sized(before))).toEqual(['warning disk-shrink size.disk']);
  });

  test.each([
    [{ disk: '1Gi' }, { disk: '1024Mi' }],
    [{}, { plan: 'plus-4' }],
    [{ plan: 'own-large' }, { disk: '1Gi' }],
    [{ disk: '100Gi' }, { plan: 'own-large' }],
    [{ plan: 'standard-4', disk: '50Gi' }, { plan: 'standard-2', disk: '50Gi' }],
    [{ disk: 'big' }, { disk: '1Gi' }],
  ])('going from %j to %j is not known to shrink it', (before, after) => {
    expect(check(sized(after), sized(before))).toEqual([]);
  });

  test('a bad quantity is a warning, unless it is a disk to compare with the old one', () => {
    expect(check(sized({ cpu: '500m', memory: '2Gi', disk: '', plan: 'any' }))).toEqual([]);
    expect(check(sized({ disk: '20GB' }))).toEqual(['warning quantity-format size.disk']);
    expect(check(sized({ disk: '20GB' }), sized({ disk: '20Gi' }))).toEqual(['error quantity-format size.disk']);
    expect(check(sized({ disk: '20GB' }), sized({}))).toEqual(['error quantity-format size.disk']);
    expect(check(sized({ disk: '30GB' }), sized({ disk: '20GB' }))).toEqual(['warning quantity-format size.disk']);
    expect(check(sized({ requests: { cpu: 'half' } }), sized({}))).toEqual(['warning quantity-format size.requests.cpu']);
    expect(check(sized({ memoryLimits: '2 Gi' }, REDIS))).toEqual(['warning quantity-format size.memoryLimits']);
    expect(check(service(KEYCLOAK, { postgreSQLParameters: { size: { disk: '5gb' } } })))
      .toEqual(['warning quantity-format service.postgreSQLParameters.size.disk']);
  });
});

describe('PostgreSQL', () => {
  const version = (majorVersion: string, spec: any) => service(PG, { majorVersion }, spec);
  const extension = (fields: any, majorVersion: string, spec?: any) => service(PG, { majorVersion, extensions: [{ name: 'vector', ...fields }] }, spec);

  test('needs vacuum or repack', () => {
    expect(check(service(PG, { repackEnabled: false, vacuumEnabled: true }))).toEqual([]);
    expect(check(service(PG, { repackEnabled: false }))).toEqual(['error pg-vacuum-repack service.repackEnabled']);
  });

  test('takes settings as strings, except those that the operator manages', () => {
    expect(check(service(PG, { pgSettings: { work_mem: '8MB', jit: null, WAL_LEVEL: 'logical' } }))).toEqual([]);
    expect(check(service(PG, { pgSettings: { jit: false } }))).toEqual(['error pg-settings-strings service.pgSettings.jit']);
    expect(check(service(PG, { pgSettings: { fsync: 'off' } }))).toEqual(['error pg-settings-blocked service.pgSettings.fsync']);
  });

  test('takes its retention as an integer', () => {
    expect(check(claim(PG, { backup: { retention: 0 } }))).toEqual([]);
    expect(check(claim(PG, { backup: { retention: '7' } }))).toEqual(['error pg-retention-integer backup.retention']);
    expect(check(service(KEYCLOAK, { postgreSQLParameters: { backup: { retention: '7' } } })))
      .toEqual(['error pg-retention-integer service.postgreSQLParameters.backup.retention']);
  });

  test.each([['15.9', true], ['15', true], ['16.1', false], ['15-bookworm', false]])('the tag %s fits the default version: %p', (pinImageTag, fits) => {
    expect(check(claim(PG, { maintenance: { pinImageTag } }))).toEqual(fits ? [] : ['error pg-pin-major maintenance.pinImageTag']);
  });

  test('loads an extension image only on CloudNativePG 18', () => {
    expect(check(extension({ image: 'vector:1' }, '18', CNPG))).toEqual([]);
    expect(check(extension({}, '15'))).toEqual([]);
    expect(check(extension({ image: 'vector:1' }, '17', CNPG))).toEqual(['error pg-extension-image service.extensions[0].image']);
    expect(check(extension({ imagePullPolicy: 'Always' }, '18'))).toEqual(['error pg-extension-image service.extensions[0].imagePullPolicy']);
  });

  test('keeps its composition', () => {
    const fixed = ['error pg-composition-fixed spec.compositionRef'];
    expect(check(claim(PG, {}, CNPG), claim(PG))).toEqual([]);
    expect(check(claim(PG, {}, CNPG), claim(PG, {}, STACKGRES))).toEqual(fixed);
    expect(check(claim(PG), claim(PG, {}, STACKGRES))).toEqual(fixed);
  });

  test('may omit a composition that only Crossplane wrote', () => {
    const live = claim(PG, {}, CNPG);
    live.metadata.resourceVersion = '9';
    expect(check(claim(PG, { instances: 2 }), live)).toEqual([]);
  });

  test('keeps the running major version on StackGres', () => {
    expect(check(version('16', STACKGRES), running(version('15', STACKGRES), '15.9'))).toEqual(['error pg-major-fixed service.majorVersion']);
    expect(check(version('15', STACKGRES), running(version('16', STACKGRES), '15.9'))).toEqual([]);
    expect(check(version('16', STACKGRES), version('15', STACKGRES))).toEqual([]);
  });

  test.each([['16', '17', true], ['latest', '15', true], ['16', '15', false], ['17.5', '17', false]])(
    'on CloudNativePG at %s, takes the version %s: %p', (current, next, takes) => {
      expect(check(version(next, CNPG), running(version('16', CNPG), current))).toEqual(takes ? [] : ['error pg-no-downgrade service.majorVersion']);
    });

  test('chooses encryption at creation', () => {
    const encrypted = (enabled: boolean) => claim(PG, { encryption: { enabled } });
    expect(check(encrypted(false), claim(PG))).toEqual([]);
    expect(check(encrypted(true), claim(PG))).toEqual(['error encryption-fixed encryption.enabled']);
    expect(check(claim(PG), encrypted(true))).toEqual(['error encryption-fixed encryption.enabled']);
  });

  test.each([KEYCLOAK, NEXTCLOUD])('inside a %s keeps its encryption, and skips the other rules', kind => {
    expect(check(service(kind, { postgreSQLParameters: { encryption: { enabled: true } } }), claim(kind)))
      .toEqual(['error encryption-fixed service.postgreSQLParameters.encryption.enabled']);
    expect(check(service(kind, { postgreSQLParameters: { service: { repackEnabled: false } } }), claim(kind))).toEqual([]);
  });
});

test('MariaDB switches TLS only with one instance', () => {
  const mariadb = (instances: number, enabled: boolean) => claim(MARIADB, { instances, tls: { enabled } });
  expect(check(mariadb(1, false), mariadb(3, true))).toEqual([]);
  expect(check(mariadb(3, true), mariadb(1, true))).toEqual([]);
  expect(check(mariadb(3, false), mariadb(1, true))).toEqual(['error mariadb-tls-fixed tls.enabled']);
});

describe('applications', () => {
  const label = 'a'.repeat(63);

  describe.each([NEXTCLOUD, FORGEJO])('%s', kind => {
    test.each(['localhost', 'App_1.example.org.', '1.2.3', Array(4).fill(label).join('.')])('takes the host %s', host => {
      expect(check(service(kind, { fqdn: [host] }))).toEqual([]);
    });

    test.each(['', '*.example.org', '10.0.0.1', '::1', 'https://a.org', '-a.org', 'a..org', `${label}a.org`, Array(5).fill(label).join('.')])(
      'refuses the host %p', host => {
        expect(check(service(kind, { fqdn: ['a.org', host] }))).toEqual(['error fqdn-valid service.fqdn[1]']);
      });

    test('without a service section has no host', () => {
      expect(check(claim(kind, {}, { parameters: {} }))).toEqual(['warning fqdn-missing service.fqdn']);
    });
  });

  test('an enabled Collabora needs a host', () => {
    const refused = ['error collabora-fqdn service.collabora.fqdn'];
    expect(check(service(NEXTCLOUD, { collabora: { enabled: true, fqdn: 'docs.example.org' } }))).toEqual([]);
    expect(check(service(NEXTCLOUD, { collabora: { enabled: false, fqdn: '*' } }))).toEqual([]);
    expect(check(service(NEXTCLOUD, { collabora: { enabled: true } }))).toEqual(refused);
    expect(check(service(NEXTCLOUD, { collabora: { enabled: true, fqdn: '*' } }))).toEqual(refused);
  });

  test('Nextcloud never goes down, unless a tag is pinned', () => {
    const nextcloud = (version: string, maintenance?: any) => claim(NEXTCLOUD, { service: { version }, maintenance });
    expect(check(nextcloud('30.10'), nextcloud('30.9'))).toEqual([]);
    expect(check(nextcloud('31'), nextcloud('31.1'))).toEqual(['error nextcloud-no-downgrade service.version']);
    expect(check(nextcloud('30', { pinImageTag: '30.0.1' }), nextcloud('31'))).toEqual(['warning manual-versioning maintenance.pinImageTag']);
  });

  test.each([['PROTOCOL', 'smtps', true], ['FROM', 'sendmail', true], ['Protocol', 'smtp+unix', false], ['PROTOCOL', 'sendmail', false]])(
    'Forgejo\'s mailer takes %s=%s: %p', (key, value, takes) => {
      expect(check(service(FORGEJO, { forgejoSettings: { config: { mailer: { [key]: value } } } })))
        .toEqual(takes ? [] : [`error forgejo-mailer service.forgejoSettings.config.mailer.${key}`]);
    });

  test.each([
    [{ source: 'a', destination: '/data/themes' }, undefined],
    [{ destination: 'data/a' }, 'source'],
    [{ source: 'a', destination: '' }, 'destination'],
    [{ source: 'a', destination: 'data/a..b' }, 'destination'],
    [{ source: 'a', destination: '/library' }, 'destination'],
  ])('the Keycloak file %j is faulty at %s', (file, field) => {
    expect(check(service(KEYCLOAK, { customizationImage: { image: 'extras:1' }, customFiles: [file] })))
      .toEqual(field ? [`error keycloak-files service.customFiles[0].${field}`] : []);
  });

  test('Keycloak files need an image', () => {
    expect(check(service(KEYCLOAK, { customFiles: [{ source: 'a', destination: 'a' }] }))).toEqual(['error keycloak-files service.customFiles[0]']);
  });

  test('Keycloak\'s old env field is deprecated', () => {
    expect(check(service(KEYCLOAK, { envFrom: [{ secretRef: { name: 'env' } }] }))).toEqual([]);
    expect(check(service(KEYCLOAK, { customEnvVariablesRef: 'env' }))).toEqual(['warning keycloak-env-deprecated service.customEnvVariablesRef']);
  });

  test.each([
    [MARIADB, { instances: 3, tls: { enabled: false } }, 'mariadb-tls-fixed'],
    [FORGEJO, { service: { fqdn: ['*'] } }, 'fqdn-valid'],
    [FORGEJO, { service: { forgejoSettings: { config: { mailer: { PROTOCOL: 'sendmail' } } } } }, 'forgejo-mailer'],
    [NEXTCLOUD, { service: { collabora: { enabled: true } } }, 'collabora-fqdn'],
    [NEXTCLOUD, { service: { version: '30' } }, 'nextcloud-no-downgrade'],
    [KEYCLOAK, { service: { customFiles: [{ source: 'a', destination: 'a' }] } }, 'keycloak-files'],
    [KEYCLOAK, { service: { postgreSQLParameters: { encryption: { enabled: true } } } }, 'encryption-fixed'],
  ])('with manual versioning the cluster takes a %s with %j, so %s only warns', (kind, parameters, rule) => {
    const findings = check(claim(kind, { ...parameters, maintenance: { disableAppcatRelease: true } }), claim(kind));
    expect(findings.map(text => text.split(' ', 2).join(' ')).sort()).toEqual(['warning manual-versioning', `warning ${rule}`].sort());
  });
});

describe('buckets', () => {
  const bucket = (bucketName?: string, region = 'lpg') => claim(BUCKET, { bucketName, region });

  test.each([['photos', 'images'], [undefined, 'photos'], ['photos', undefined]])('the name cannot go from %p to %p', (before, after) => {
    expect(check(bucket(after), bucket(before))).toEqual(['error bucket-name-fixed bucketName']);
  });

  test('the region can change', () => {
    expect(check(bucket('my.photos-1', 'rma'), bucket('my.photos-1'))).toEqual([]);
  });

  test.each(['ab', 'Photos', 'a_b', 'a..b', 'photos-', '10.0.0.1', 'a'.repeat(64)])('S3 takes no bucket named %p', name => {
    expect(check(bucket(name))).toEqual(['warning bucket-values bucketName']);
  });

  test('an unknown deletion policy is a warning that offers the closest', () => {
    expect(check(claim(BUCKET, { bucketName: 'photos', bucketDeletionPolicy: 'DeleteIfEmpty' }))).toEqual([]);
    expect(Validation.checkManifests([claim(BUCKET, { bucketDeletionPolicy: 'deleteifempty' })]).findings)
      .toMatchObject([{ rule: 'appcat/bucket-values', path: 'spec.parameters.bucketDeletionPolicy', hint: 'did you mean "DeleteIfEmpty"?' }]);
  });
});
