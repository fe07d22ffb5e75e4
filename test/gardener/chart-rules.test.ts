import { ACL, ARCHIVE, DIGEST, REF, deployment, extension, legacyDeployment, reference, secret, withMetadata } from './manifests';
import { Validation } from '../../src';
import { findingsOf } from '../support/findings';

const oci = (ociRepository: object) => deployment({ helm: { ociRepository } });
const values = (given: unknown, resources?: object[]) => deployment({ helm: { ociRepository: { ref: REF }, values: given }, resources });
const migrated = (manifest: object, field: string) => withMetadata(manifest, { annotations: { [`migration.controllerdeployment.gardener.cloud/${field}`]: 'x' } });
const repository = 'registry.example.org/charts/acl';
const TOKEN = '{{ .resources.login.data.token }}';
const OCI = 'helm.ociRepository';

describe('a deployment', () => {
  test.each<[string, object, object]>([
    ['error gardener/name-dns-label metadata.name', deployment({}, 'acl.v2'), deployment({}, 'a'.repeat(63))],
    ['error gardener/name-dns-label metadata.name', deployment({}, 'a'.repeat(64)), deployment({}, '2-acl')],
    ['error schema/format helm.rawChart', deployment({ helm: { rawChart: 'H4sI AAAA' } }), deployment({ helm: { rawChart: ARCHIVE.replace(/.{8}/g, '$&\n') } })],
    ['error schema/type injectGardenKubeconfig', deployment({ injectGardenKubeconfig: 'yes' }), deployment({ injectGardenKubeconfig: true })],
    ['error schema/unknown-field spec', deployment({ spec: {} }), deployment()],
    ['error gardener/deploy-source helm', deployment({ helm: undefined }), deployment()],
    ['error gardener/deploy-source type', legacyDeployment({ type: '' }), legacyDeployment({ type: 'helm', providerConfig: { chart: ARCHIVE, other: 1 } })],
    ['error gardener/deploy-helm-and-custom type', migrated(deployment(), 'type'), migrated(deployment(), 'other')],
    ['error gardener/deploy-helm-and-custom providerConfig', migrated(deployment(), 'providerConfig'), deployment()],
    ['error gardener/deploy-chart-xor helm', deployment({ helm: { rawChart: '' } }), deployment({ helm: { rawChart: '', ociRepository: { ref: REF } } })],
    ['error gardener/deploy-chart-xor helm', deployment({ helm: { rawChart: ARCHIVE, ociRepository: { ref: REF } } }), deployment({ helm: { rawChart: ARCHIVE } })],
    ['error gardener/deploy-chart-xor helm', legacyDeployment({ type: 'helm' }), legacyDeployment({ type: 'helm', providerConfig: { ociRepository: { ref: REF } } })],
    [`error gardener/oci-source ${OCI}`, oci({ ref: '', digest: 'bad' }), oci({ repository, tag: '1' })],
    [`error gardener/oci-ref-exclusive ${OCI}.digest`, oci({ ref: REF, digest: 'bad' }), oci({ ref: REF, digest: '' })],
    [`error gardener/oci-ref-exclusive ${OCI}.repository`, oci({ ref: '', repository }), oci({ ref: REF, repository: '' })],
    [`error gardener/oci-version ${OCI}`, oci({ repository, tag: '' }), oci({ repository, digest: DIGEST })],
    [`error gardener/oci-digest-prefix ${OCI}.digest`, oci({ repository, tag: '1', digest: '' }), oci({ repository, tag: '1', digest: DIGEST })],
    ['error gardener/values-template helm.values.alerts[0]', values({ alerts: ['{{ $labels.pod }}'] }), values({ alerts: ['{ $labels.pod }'] })],
    ['error gardener/values-template helm.values["{{ x }}"]', values({ '{{ x }}': 1 }), values({ [TOKEN]: 1 }, [reference()])],
    ['error gardener/values-template helm.values.a', values({ a: TOKEN.replace(' ', '\u00a0') }, [reference()]), values({ a: TOKEN.replace(' ', '\n') }, [reference()])],
    ['error gardener/values-undeclared helm.values.a', values({ a: TOKEN }, [reference('other')]), values({ a: `x${TOKEN}y${TOKEN}` }, [reference()])],
    ['error gardener/values-stray-braces helm.values.a', values({ a: `${TOKEN} }}` }, [reference()]), values({ a: `${TOKEN} } }` }, [reference()])],
    ['error gardener/values-stray-braces helm.values.a', values({ a: '{{ open' }), values({ a: '{ { open' })],
    ['error gardener/resref-name resources[0].name', values({}, [reference('db-login')]), values({}, [reference('dbLogin')])],
    ['error gardener/resref-name resources[1].name', values({}, [reference(), reference()]), values({}, [reference(), reference('second')])],
    ['error gardener/resref-target resources[0].resourceRef', values({}, [reference('a', { kind: 'Pod' })]), values({}, [reference('a', { kind: 'ConfigMap' })])],
    ['error gardener/resref-target resources[0].resourceRef.apiVersion', values({}, [reference('a', { apiVersion: '' })]), values({}, [reference()])],
    ['warning gardener/not-deployable type', legacyDeployment({ type: 'kustomize', providerConfig: { chart: '{{' } }), deployment()],
    ['warning gardener/not-deployable type', migrated(deployment({ helm: undefined }), 'type'), deployment()],
    [`warning gardener/oci-unpullable ${OCI}.ref`, oci({ ref: 'charts/acl:1' }), oci({ ref: 'oci://localhost:5000/acl:1' })],
    [`warning gardener/oci-unpullable ${OCI}.ref`, oci({ ref: 'localhost:5000/acl' }), oci({ ref: `${repository}@${DIGEST}` })],
    [`warning gardener/oci-unpullable ${OCI}.ref`, oci({ ref: `${REF}@sha256:abc` }), oci({ ref: `${REF}@${DIGEST}` })],
    [`warning gardener/oci-unpullable ${OCI}.ref`, oci({ ref: `https://${REF}` }), oci({ ref: `oci://${REF}` })],
    [`warning gardener/oci-unpullable ${OCI}.repository`, oci({ repository: 'r.example.org/Acl', tag: '1' }), oci({ repository: 'R.example.org/acl', tag: 'V1' })],
    [`warning gardener/oci-unpullable ${OCI}.tag`, oci({ repository, tag: '1+dev' }), oci({ repository, tag: '1+dev', digest: DIGEST })],
    [`warning gardener/oci-unpullable ${OCI}.digest`, oci({ repository, digest: 'sha256:abc' }), oci({ repository, digest: DIGEST })],
    [`warning gardener/oci-unpullable ${OCI}.ref`, oci({ ref: 'index.docker.io/acl:1' }), oci({ ref: 'docker.io/charts/acl:1' })],
    [`warning gardener/oci-unpullable ${OCI}.ref`, oci({ ref: 'r.example.org/a:1' }), oci({ ref: 'localhost/acl:1' })],
    [`warning gardener/oci-unpullable ${OCI}.ref`, oci({ ref: 'r.example.org:https/acl:1' }), oci({ ref: '[::1]:5000/acl:1' })],
    [`warning gardener/oci-unpullable ${OCI}.repository`, oci({ repository: REF, tag: '1' }), oci({ repository: REF, digest: DIGEST })],
    [`warning gardener/oci-unpullable ${OCI}.tag`, oci({ repository, tag: '1@sha256:abc' }), oci({ repository, tag: `1@${DIGEST}` })],
    ['error gardener/name-dns-label metadata.generateName', withMetadata(deployment(), { generateName: 'a.b-' }), withMetadata(deployment(), { generateName: 'a-b-' })],
    ['warning gardener/raw-not-archive helm.rawChart', deployment({ helm: { rawChart: 'dGV4dA==' } }), deployment({ helm: { rawChart: ARCHIVE } })],
    ['warning gardener/values-unusable helm.values', values(['a']), values({})],
    ['warning gardener/values-unusable helm.values.gardener.version', values({ gardener: { version: '1' } }), values({ gardener: { mine: 1, seed: { mine: 1 } } })],
    ['warning gardener/values-unusable helm.values.a', values({ a: TOKEN.replace('token', '2fa') }, [reference()]), values({ a: TOKEN.replace('token', 'fa2') }, [reference()])],
  ])('draws %s (%#)', (finding, faulty, sound) => {
    expect(findingsOf([faulty])).toEqual([finding]);
    expect(findingsOf([sound])).toEqual([]);
  });

  test('is refused on update for a fault that it already had', () => {
    const old = values({ a: '{{ x }}' });
    expect(findingsOf([{ ...old, injectGardenKubeconfig: true }], { previous: [old] })).toEqual(['error gardener/values-template helm.values.a']);
  });

  test('with 100 kB of braces is judged like any other', () => {
    expect(findingsOf([values({ a: '{{'.repeat(50_000), b: `{{${' '.repeat(100_000)}}}` })])).toHaveLength(2);
  });
});

describe('a v1beta1 deployment', () => {
  const helm = (providerConfig: unknown) => legacyDeployment({ type: 'helm', providerConfig });

  test('is refused at the v1 path, as by the server, and the message names the field as written', () => {
    const [finding] = Validation.checkManifests([helm({ ociRepository: { repository } })]).findings;
    expect(finding).toMatchObject({ rule: 'gardener/oci-version', path: OCI, message: expect.stringContaining('providerConfig.ociRepository') });
  });

  test('has no resources for a placeholder to name', () => {
    expect(findingsOf([helm({ chart: ARCHIVE, values: { a: TOKEN } })])).toEqual(['error gardener/values-undeclared helm.values.a']);
  });

  test.each([
    [{ chart: './acl.tgz' }, 'providerConfig.chart'],
    [{ ociRepository: { repository, digest: DIGEST, tag: 1.4 } }, 'providerConfig.ociRepository.tag'],
    ['text', 'providerConfig'],
  ])('cannot be decoded from %j', (config, path) => {
    expect(findingsOf([helm(config)])).toContain(`error gardener/undecodable ${path}`);
  });
});

describe('a Secret or ConfigMap in the input', () => {
  const usesToken = values({ a: TOKEN }, [reference()]);
  const unusable = 'warning gardener/resref-unusable resources[0].resourceRef.name';

  test('needs the role label and the key to serve values', () => {
    expect(findingsOf([secret('resource-reference', 'token'), usesToken])).toEqual([]);
    expect(findingsOf([secret(undefined, 'token'), usesToken])).toEqual([unusable]);
    expect(findingsOf([secret('resource-reference', 'other'), usesToken])).toEqual([unusable]);
    expect(findingsOf([secret(undefined, 'token', 'ConfigMap'), values({ a: TOKEN }, [reference('login', { kind: 'ConfigMap' })])])).toEqual([unusable]);
  });

  test('is not judged in another namespace, nor without values', () => {
    expect(findingsOf([withMetadata(secret(undefined, 'x'), { namespace: 'other' }), usesToken])).toEqual([]);
    expect(findingsOf([secret(undefined, 'x'), deployment({ resources: [reference()] })])).toEqual([]);
  });

  test('is resolved though unused by a deployment, but not by the seed part of an Extension', () => {
    expect(findingsOf([secret(undefined, 'x'), values({ a: 1 }, [reference()])])).toEqual([unusable]);
    expect(findingsOf([secret(undefined, 'x'), extension([ACL], { values: { a: 1 } }, { resources: [reference()] })])).toEqual([]);
  });

  test.each([['pullSecretRef', 'helm-pull-secret', '.dockerconfigjson'], ['caBundleSecretRef', 'oci-ca-bundle', 'bundle.crt']])('serves as %s', (field, role, key) => {
    const ociRepository = { ref: REF, [field]: { name: 'login' } };
    const finding = `warning gardener/oci-secret-unusable ${OCI}.${field}.name`;
    expect(findingsOf([secret(role, key), oci(ociRepository)])).toEqual([]);
    expect(findingsOf([secret(role, 'other'), oci(ociRepository)])).toEqual([finding]);
    expect(findingsOf([secret(undefined, key), oci(ociRepository)])).toEqual([finding]);
    const admission = { runtimeCluster: { helm: { ociRepository } }, virtualCluster: { helm: { ociRepository } } };
    expect(findingsOf([secret(undefined, key), extension([ACL], {}, { admission })])).toEqual([]);
  });
});

test('a tag that YAML read as a number is not also called missing', () => {
  const ociRepository = { repository: 'registry.example.org/acl', tag: 1.4 };
  expect(findingsOf([deployment({ helm: { ociRepository } })])).toEqual(['error schema/type helm.ociRepository.tag']);
});

test('a value is lost where Gardener puts a map of its own', () => {
  const helm = { ...deployment().helm, values: { gardener: { seed: 'eu1' } } };
  expect(findingsOf([deployment({ helm })])).toEqual(['warning gardener/values-unusable helm.values.gardener.seed']);
});
