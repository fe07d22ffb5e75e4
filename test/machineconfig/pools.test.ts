import { ROLE, kubelet, pool } from './manifests';
import { Validation } from '../../src';

const findings = (manifests: any[], options = {}) => Validation.checkManifests(manifests, options).findings.map(({ severity, rule }) => `${severity} ${rule}`);
const REFUSED = 'error machineconfig/pool-inherits-worker';

describe('an installed pool', () => {
  const patch = { ...pool('worker'), spec: { paused: true } };
  const exported = { ...pool('worker'), metadata: { ...patch.metadata, resourceVersion: '7' } };

  test.each<[string, any, string, string[]]>([
    ['that were last applied', pool('worker'), '4.18', [REFUSED]],
    ['that were last applied', pool('worker'), '4.17', []],
    ['that only the operator wrote', exported, '4.18', []],
    ['that no apply had', { ...patch, spec: {} }, '4.18', []],
  ])('is applied without the selectors %s (%#)', (_, previous, openshift, expected) => {
    expect(findings([patch], { previous: [previous], openshift })).toEqual(expected);
  });

  test('is refused with another role, but not with a further term', () => {
    expect(findings([pool('master', { machineConfigSelector: { matchLabels: { [ROLE]: 'test' } } })])).toContain(REFUSED);
    expect(findings([pool('master', { machineConfigSelector: { matchLabels: { a: 'b' } } })])).not.toContain(REFUSED);
  });
});

test('a template of a pool does not keep the configs beside it from being checked', () => {
  const template = { ...pool('gpu'), metadata: { name: '$mcp' }, spec: {} };
  const config = kubelet({ maxPod: 5 });
  config.spec.machineConfigPoolSelector = { matchExpressions: [{ key: 'a', operator: 'DoesNotExist' }] };
  expect(findings([template, config])).toContain('warning machineconfig/kubelet-field-unknown');
});
