import { ACL, ARCHIVE, DIGEST, EDGE, REF, deployment, extension, installation, legacyDeployment, reference, registration, secret, withMetadata } from './manifests';
import { convertManifests, runProgram } from '../support/programs';

const pulled = { helm: { ociRepository: { repository: 'r.example.org/acl', digest: DIGEST, pullSecretRef: { name: 'login' } } } };
const usesToken = deployment({ helm: { ociRepository: { ref: REF }, values: { a: '{{ .resources.db.data.token }}' } }, resources: [reference('db')] });
const atLevel = (level: string, manifest: object) => withMetadata(manifest, { annotations: { 'security.gardener.cloud/pod-security-enforce': level } });
const withoutMtu = deployment({ helm: { ociRepository: { ref: REF }, values: { config: { featureGates: { MTUCustomizer: false } } } } });
const tuned = { ...ACL, autoEnable: ['seed'], clusterCompatibility: ['shoot', 'seed'], reconcileTimeout: '5m', lifecycle: { delete: 'AfterKubeAPIServer' } };

test.each<[string, object[], string[]]>([
  ['references as variables', [deployment(), registration([ACL]), installation({ deploymentRef: { name: 'acl' } })], ['deployment: aclChart', 'registration: acl']],
  ['an installation without its deployment', [registration([ACL]), installation()], ['includeDeploymentRef: false']],
  ['every option of a resource', [registration([tuned, { kind: 'DNSRecord', type: 'x', primary: false }])], ['Duration.minutes(5)', 'dnsRecord(']],
  ['a Worker whose deployment has no kubeconfig', [deployment(), registration([{ kind: 'Worker', type: 'aws' }])], ['inferGardenKubeconfig: false']],
  ['a provider at the level that edition 1 gave it', [atLevel('baseline', extension([{ kind: 'Worker', type: 'gcp' }]))], ['PodSecurityLevel.BASELINE']],
  ['provider-aws without its DaemonSet', [withoutMtu, atLevel('privileged', registration([{ kind: 'Worker', type: 'aws' }]))], ['PodSecurityLevel.PRIVILEGED']],
  ['a labelled Secret', [secret('resource-reference', 'token'), usesToken], ['ObjectRef.of(login)']],
  ['an unlabelled Secret', [secret(undefined, '.dockerconfigjson'), deployment(pulled)], ['SecretRef.of(login)', 'labelReferences: false']],
  ['the v1beta1 form', [legacyDeployment({ type: 'helm', providerConfig: { chart: ARCHIVE } })], ['V1BETA1', 'fromBase64(']],
  ['a pinned Extension', [extension([{ ...ACL, primary: false }], { policy: 'Always', seedSelector: EDGE }, { admission: { runtimeCluster: pulled } })], ['admission:']],
])('converts %s with props alone', (_, manifests, snippets) => {
  const { program, objects } = convertManifests(JSON.parse(JSON.stringify(manifests)));
  expect(runProgram(program)).toEqual(manifests);
  expect(objects.filter(object => object.known && (!object.isL2 || object.mended))).toEqual([]);
  for (const snippet of snippets) expect(program).toContain(snippet);
});

test('leaves the defaults out', () => {
  const { program } = convertManifests([atLevel('baseline', extension([{ ...ACL, clusterCompatibility: ['shoot'] }]))]);
  expect(program).toContain('gardener.ExtensionResource.extension(\'acl\')');
  expect(program).not.toMatch(/metadata|podSecurity/);
});
