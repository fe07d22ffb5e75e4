import { ACL, AWS, EDGE, REF, deployment, exported, extension, installation, reference, registration, seed, shoot, withMetadata } from './manifests';
import { Plan } from '../../src';

const seeds = [seed('eu1'), seed('eu2', EDGE.matchLabels)];
const always = (settings: object = {}) => registration([], { policy: 'Always', ...settings });
const secondary = (settings: object = {}) => registration([{ ...ACL, primary: false }], settings);
const usingAcl = shoot({ extensions: [{ type: 'acl' }] });

/** The message of each effect by its short id, which has a `!` if it is destructive. */
function effects(before: object[], after: object[], unchanged: object[] = seeds, complete = false): Record<string, string> {
  const { changes } = Plan.forManifests([...unchanged, ...after], { previous: [...unchanged, ...before], complete });
  const all = changes.flatMap(change => change.effects);
  return Object.fromEntries(all.map(({ id, destructive, message }) => [id.replace('gardener/', destructive ? '!' : ''), message]));
}

test('a new registration names the seeds that get it', () => {
  expect(effects([], [always({ seedSelector: EDGE })])).toEqual({ 'extension-installed': 'acl is installed on the seed eu2' });
  expect(effects([], [extension([], { policy: 'Always' })])).toEqual({ 'extension-installed': 'acl is installed on the seeds eu1, eu2' });
});

test('one on demand is promised only where the input shows the demand', () => {
  expect(effects([], [registration([ACL])], [...seeds, usingAcl])['extension-installed'])
    .toBe('acl is installed on the seed eu1; acl may be installed on the seed eu2, depending on shoots that are not in the input');
});

test('another selector installs on some seeds and removes from others', () => {
  const notEdge = { matchExpressions: [{ key: 'tier', operator: 'DoesNotExist' }] };
  expect(effects([always({ seedSelector: notEdge })], [always({ seedSelector: EDGE })])).toEqual({
    'extension-installed': 'acl is installed on the seed eu2',
    '!extension-removed': 'acl is removed from the seed eu1, with its namespace',
  });
});

test('going from Always to OnDemand removes it where no shoot is known to need it', () => {
  expect(effects([secondary({ policy: 'Always' })], [secondary()], [...seeds, usingAcl]))
    .toEqual({ '!extension-removed': 'acl is removed from the seed eu2, unless something that is not in the input needs it there' });
});

test('a seed that has it already is not listed', () => {
  expect(effects([secondary()], [secondary({ policy: 'Always' })], [...seeds, installation()])).toEqual({ 'extension-installed': 'acl is installed on the seed eu2' });
});

test('the seeds may come from an export alone', () => {
  expect(effects([...seeds.map(one => exported(one)), always()], [always({ seedSelector: EDGE })], [])['!extension-removed']).toContain('the seed eu1,');
});

test('a changed Seed gains and loses extensions', () => {
  const pinned = [always({ seedSelector: EDGE })];
  expect(effects([seed('eu1')], [seed('eu1', EDGE.matchLabels)], pinned)).toEqual({ 'extension-installed': 'acl is installed on the seed eu1' });
  expect(Object.keys(effects([seed('eu1', EDGE.matchLabels)], [seed('eu1')], pinned))).toEqual(['!extension-removed']);
});

test('without Seeds no seed is named, and the plan says what is missing', () => {
  expect(effects([always()], [always({ seedSelector: EDGE })], [])).toEqual({ 'placement-changes': expect.stringContaining('add the Seeds') });
  expect(effects([always()], [], [])).toEqual({ '!extension-removed': expect.stringContaining('every seed') });
});

test('a deleted registration leaves its seeds, except where it is needed', () => {
  expect(effects([always()], [])).toEqual({ '!extension-removed': 'acl is removed from the seeds eu1, eu2, with its namespace' });
  expect(effects([secondary()], [], [...seeds, usingAcl])).toEqual({
    '!extension-removed': expect.stringContaining('may run on seeds for shoots that are not in the input'),
    'deletion-waits': expect.stringContaining('still needed on the seed eu1,'),
  });
});

test('an Extension that loses its chart is removed too', () => {
  const admissionOnly = extension([], {}, { extension: undefined, admission: { virtualCluster: { helm: { ociRepository: { ref: REF } } } } });
  expect(Object.keys(effects([extension([], { policy: 'Always' })], [admissionOnly]))).toEqual(['!extension-removed']);
});

test('a deployment is held only while a registration refers to it', () => {
  expect(effects([deployment()], [], [always()])).toEqual({ 'deletion-waits': expect.stringContaining('acl') });
  expect(effects([deployment()], [], [])).toEqual({});
});

test('a new chart or new values roll out on the seeds that run them', () => {
  const rollout = { 'chart-rolls-out': expect.stringMatching(/at once.*the seed eu2$/) };
  const pinned = { policy: 'Always', seedSelector: EDGE };
  expect(effects([deployment()], [deployment({ helm: { ociRepository: { ref: `${REF}-rc1` } } })], [...seeds, always(pinned)])).toEqual(rollout);
  expect(effects([extension([], pinned)], [extension([], { ...pinned, values: { a: 1 } })])).toEqual(rollout);
  expect(effects([always(pinned)], [always({ ...pinned, deploymentRefs: [{ name: 'next' }] })])).toEqual(rollout);
});

test('a dropped primary refuses new users, and blocks the seeds that need it', () => {
  const other = { kind: 'Network', type: 'other' };
  expect(effects([registration([{ ...ACL, workerlessSupported: true }, other])], [registration([other])], [...seeds, usingAcl])).toMatchObject({
    'primary-lost': expect.stringMatching(/Extension\/acl.*refused/),
    '!still-needed': expect.stringMatching(/refuses the Shoot.*garden-dev\/shop.*the seed eu1, where no installation/),
  });
  expect(effects([registration([ACL, other])], [registration([other]), registration([ACL], {}, 'heir')])).not.toHaveProperty('primary-lost');
});

test('a deleted Extension takes its primaries along, though the export holds its derived registration', () => {
  expect(effects([extension([ACL]), exported(registration([ACL]))], [])).toHaveProperty('primary-lost');
});

test('autoEnable reaches every shoot', () => {
  const automatic = registration([{ ...ACL, autoEnable: ['shoot'] }]);
  expect(effects([registration([ACL])], [automatic])).toEqual({ 'auto-enable-changes': 'this turns on acl for every shoot that does not disable it' });
  expect(effects([automatic], [registration([ACL])])).toEqual({ 'auto-enable-changes': expect.stringContaining('turns off acl for every shoot') });
});

test('a deleted installation uninstalls the chart', () => {
  expect(effects([installation()], [])).toEqual({ '!installation-deleted': expect.stringContaining('acl is uninstalled from the seed eu1') });
});

test('a label has no effect', () => {
  expect(effects([always(), deployment()], [always(), deployment()].map(one => withMetadata(one, { labels: { a: 'b' } })))).toEqual({});
});

test('a registration plans nothing against the form in which the server stores it', () => {
  const lifecycle = { reconcile: 'AfterKubeAPIServer', delete: 'BeforeKubeAPIServer', migrate: 'BeforeKubeAPIServer' };
  const stored = registration([{ ...ACL, primary: true, clusterCompatibility: ['shoot'], reconcileTimeout: '3m0s', lifecycle }], { policy: 'OnDemand' });
  expect(Plan.forManifests([registration([ACL])], { previous: [exported(stored)] }).changes).toEqual([]);
});

test('another Secret behind a placeholder of an Extension rolls its chart out', () => {
  const drawingOn = (name: string) => extension([], { policy: 'Always' }, { resources: [reference('login', { name })] });
  expect(Object.keys(effects([drawingOn('old')], [drawingOn('new')]))).toEqual(['chart-rolls-out']);
});

test('a move to the other route says that the extension comes back', () => {
  const operated = extension([], { policy: 'Always' });
  const removal = 'acl is removed from the seeds eu1, eu2, with its namespace';
  expect(effects([always()], [operated])['!extension-removed']).toBe(`${removal}; the Extension of the same name then has to install it anew`);
  expect(effects([operated], [always()])['!extension-removed']).toBe(`${removal}; the ControllerRegistration of the same name then has to install it anew`);
  expect(effects([operated, exported(always())], [])['!extension-removed']).toBe(removal);
});

test('an export of the installations shows which seeds never had an extension', () => {
  const onSeed = (name: string, seedName: string) => exported(installation({ registrationRef: { name }, seedRef: { name: seedName } }, `${name}-${seedName}`));
  const before = [secondary(), onSeed('aws', 'eu1'), onSeed('aws', 'eu2')];
  expect(effects(before, [])).toEqual({});
  expect(effects([...before, onSeed('acl', 'eu2')], [])).toEqual({ '!extension-removed': expect.stringContaining('the seed eu2,') });
});

describe('a complete plan', () => {
  const garden = [...seeds, AWS];
  const whole = (before: object[], after: object[], ...users: object[]) => effects(before, after, [...garden, ...users], true);
  const acl = (fields: object = {}) => extension([{ ...ACL, workerlessSupported: true, ...fields }]);

  test('deletes an unused extension without alarm', () => {
    expect(Object.keys(whole([acl()], []))).toEqual(['primary-lost']);
  });

  test('names only the seed and the shoot that use a deleted extension', () => {
    expect(whole([acl()], [], usingAcl)).toEqual({
      'deletion-waits': expect.stringContaining('the seed eu1,'),
      'primary-lost': expect.stringContaining('no registration is primary for Extension/acl'),
      '!still-needed': expect.stringContaining('in use by Shoot/garden-dev/shop;'),
    });
  });

  test('calls a dropped backup type destructive where a seed needs it', () => {
    const backups = (...kinds: string[]) => [extension(kinds.map(kind => ({ kind, type: 'gcp' })), {}, {}, 'gcp')];
    const [before, after] = [backups('BackupBucket', 'BackupEntry'), backups('BackupBucket')];
    expect(whole(before, after, seed('us1', {}, { backup: { provider: 'gcp' } }), shoot({ seedName: 'us1' }))['!still-needed'])
      .toMatch(/BackupEntry\/gcp.*\(Seed\/us1\).*the seed us1, where/);
    expect(whole(before, after)).not.toHaveProperty('!still-needed');
  });

  const gardenUsingAcl = { apiVersion: 'operator.gardener.cloud/v1alpha1', kind: 'Garden', metadata: { name: 'g' }, spec: { extensions: [{ type: 'acl' }] } };
  test.each<[string, object, object]>([
    ['Shoots without workers', { workerlessSupported: false }, usingAcl],
    ['Shoots', { clusterCompatibility: ['seed', 'garden'] }, shoot({ seedName: undefined, extensions: [{ type: 'acl' }] })],
    ['Seeds', { clusterCompatibility: ['shoot', 'garden'] }, seed('us1', {}, { extensions: [{ type: 'acl' }] })],
    ['the Garden', { clusterCompatibility: ['shoot', 'seed'] }, gardenUsingAcl],
  ])('calls the loss of support for %s destructive only if one uses it', (sort, fields, user) => {
    const everywhere = { clusterCompatibility: ['shoot', 'seed', 'garden'] };
    const change = [[acl(everywhere)], [acl({ ...everywhere, ...fields })]] as const;
    expect(whole([...change[0]], [...change[1]])).toEqual({ 'support-lost': `${sort} can no longer use Extension/acl` });
    expect(Object.keys(whole([...change[0]], [...change[1]], user))).toEqual(['support-lost', '!still-needed']);
  });

  test('does not blame an update for a gap that was there before', () => {
    const unsupported = { workerlessSupported: false };
    expect(whole([acl(unsupported)], [acl({ ...unsupported, reconcileTimeout: '5m' })], usingAcl)).toEqual({});
  });

  test('sees a selector take the only controller from a shoot', () => {
    const automatic = (settings?: object) => [extension([{ ...ACL, primary: false, autoEnable: ['shoot'], workerlessSupported: true }], settings)];
    expect(whole(automatic(), automatic({ seedSelector: EDGE }), shoot())['!still-needed']).toContain('the seed eu1, where shoots then wait');
  });

  test('says that a new Shoot is refused, which a partial plan cannot know', () => {
    expect(whole([], [usingAcl])).toEqual({ 'extension-missing': expect.stringContaining('no registration serves Extension/acl') });
    expect(whole([], [usingAcl], acl())).toEqual({});
    expect(effects([], [usingAcl], garden)).toEqual({});
  });

  test('names the seeds of a rollout, and those that are blocked', () => {
    const change = [[extension([], { policy: 'Always' })], [extension([], { policy: 'Always', values: { a: 1 } })]];
    expect(whole(change[0], change[1], usingAcl)['chart-rolls-out']).toMatch(/at once on the seeds eu1, eu2; nothing changes yet on the seed eu1,/);
  });
});

test('a registration in use can move to an Extension only with a guard against pruning', () => {
  const guarded = withMetadata(registration([ACL]), { annotations: { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' } });
  const move = (old: object, after: object[]) => effects([old], after, [...seeds, AWS, usingAcl], true);
  expect(move(registration([ACL]), [extension([ACL])])).toHaveProperty(['!still-needed']);
  expect(move(guarded, [extension([ACL])])).toEqual({});
  expect(move(guarded, [])).toHaveProperty(['!still-needed']);
});
