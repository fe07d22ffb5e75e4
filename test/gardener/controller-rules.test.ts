import { gzipSync } from 'node:zlib';
import { ACL, EDGE, deployment, exported, extension, registration, seed, withMetadata } from './manifests';
import { findingsOf } from '../support/findings';

const helm = (ref: string) => ({ helm: { ociRepository: { ref } } });
const secondary = (name: string, seedSelector?: object, chart = 'acl') =>
  extension([{ ...ACL, primary: false }], { seedSelector, ...helm(`mirror.example.org/${chart}:2`) }, {}, name);
const anchor = extension([ACL], helm('registry.example.org/empty:1'));
const NOT_EDGE = { matchExpressions: [{ key: 'tier', operator: 'NotIn', values: ['edge'] }] };
const TWICE = ['warning gardener/controller-twice spec.resources[0]'];

describe('two registrations of one type', () => {
  test('must not bring the same chart to one seed', () => {
    expect(findingsOf([extension([ACL]), secondary('canary', EDGE)])).toEqual(TWICE);
    expect(findingsOf([extension([ACL]), secondary('watcher', EDGE, 'watcher')])).toEqual([]);
  });

  test('are compared by the folder in an archive too', () => {
    const archive = (folder: string) => deployment({ helm: { rawChart: gzipSync(Buffer.from(`${folder}/Chart.yaml`.padEnd(1024, '\0'))).toString('base64') } });
    expect(findingsOf([archive('gardener-extension-acl'), registration([ACL]), secondary('canary', EDGE)])).toEqual(TWICE);
    expect(findingsOf([archive('other'), registration([ACL]), secondary('canary', EDGE)])).toEqual([]);
    expect(findingsOf([registration([ACL]), secondary('canary', EDGE)])).toEqual([]);
  });

  test('with unrelated selectors overlap only if a Seed shows it', () => {
    const stages = [anchor, secondary('edge', EDGE), secondary('canary', { matchLabels: { stage: 'canary' } })];
    expect(findingsOf([...stages, seed('eu1', EDGE.matchLabels)])).toEqual([]);
    expect(findingsOf([...stages, seed('eu1', { tier: 'edge', stage: 'canary' })])).toEqual(TWICE);
  });

  test('that share out one chart need a primary, in the input or on the cluster', () => {
    const stages = [secondary('canary', EDGE), secondary('stable', NOT_EDGE)];
    expect(findingsOf(stages)).toEqual(['warning gardener/primary-missing spec.resources[0].primary']);
    expect(findingsOf([...stages, anchor])).toEqual([]);
    expect(findingsOf(stages, { previous: [exported(anchor)] })).toEqual([]);
  });
});

test('a registration or deployment is not named like an Extension', () => {
  const finding = 'warning gardener/name-on-both-routes metadata.name';
  expect(findingsOf([deployment(), registration([ACL]), extension([ACL])])).toEqual([finding, finding]);
  expect(findingsOf([exported(deployment()), exported(registration([ACL])), extension([ACL])])).toEqual([]);
});

describe('the Pod Security level', () => {
  const KEY = 'security.gardener.cloud/pod-security-enforce';
  const at = (level: string, chart: string, values?: object) =>
    findingsOf([withMetadata(extension([{ kind: 'Worker', type: 'aws' }], { ...helm(`r.example.org/${chart}:1`), values }), { annotations: { [KEY]: level } })]);
  const finding = [`warning gardener/pod-security metadata.annotations["${KEY}"]`];

  test('is one of the three', () => {
    expect([at('Baseline', 'acl'), at('baseline', 'acl')]).toEqual([finding, []]);
  });

  test('is privileged for provider-aws, unless its DaemonSet is off', () => {
    expect([at('baseline', 'provider-aws'), at('restricted', 'provider-aws'), at('privileged', 'provider-aws')]).toEqual([finding, finding, []]);
    expect(at('baseline', 'provider-aws', { config: { featureGates: { MTUCustomizer: false } } })).toEqual([]);
  });
});
