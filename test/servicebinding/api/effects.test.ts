import { Plan } from '../../../src';
import { createRegistry } from '../../../src/catalog';
import { bakeBindings } from '../../../src/servicebinding/api/bind';
import { inventoryOf } from '../../../src/servicebinding/api/resolver';
import { LOOM, WEB, binding, deployment, mapping } from '../fixtures';

function effectsOf(previous: any[], manifests: any[]): string[] {
  const effects = Plan.forManifests(manifests, { previous }).changes.flatMap(change => change.effects);
  expect(effects.filter(effect => effect.destructive)).toEqual([]);
  return effects.map(({ id, message }) => `${id.replace('servicebinding/', '')}: ${message}`);
}

const RESTART = 'workload-restarts: the pod template of Deployment/till changes, which restarts the pods';

test('a new or changed binding restarts its workload', () => {
  expect(effectsOf([], [binding()])).toEqual([RESTART]);
  expect(effectsOf([binding()], [binding({ type: 'x' })])).toEqual([RESTART]);
});

test('a change that projects the same restarts nothing', () => {
  const env = [{ name: 'A', key: 'a' }, { name: 'B', key: 'b' }];
  expect(effectsOf([binding({ env })], [binding({ name: 'db', env: [...env].reverse() }, 'db', { labels: { a: 'b' } })])).toEqual([]);
});

test('a binding that turns elsewhere names both workloads', () => {
  expect(effectsOf([binding()], [binding({ workload: { selector: { matchLabels: { tier: 'front' } } } })]))
    .toEqual([expect.stringContaining('Deployment/till and of every Deployment with tier=front')]);
});

test.each([
  ['CronJob', 'batch/v1', 'from the next job on'],
  ['Job', 'batch/v1', 'only those that are created later'],
  ['ReplicaSet', 'apps/v1', 'only new pods'],
  ['Task', 'tekton.dev/v1', 'from the next run on'],
])('no pod of a %s restarts', (kind, apiVersion, outcome) => {
  expect(effectsOf([], [binding({ workload: { apiVersion, kind } })])).toEqual([expect.stringContaining(outcome)]);
});

test('a deleted or renamed binding takes its directory away', () => {
  expect(effectsOf([binding()], [])).toEqual([RESTART, expect.stringMatching(/^credentials-removed: .*"db" is removed/)]);
  expect(effectsOf([binding()], [binding({ name: 'new' })])).toEqual([RESTART, expect.stringMatching(/^credentials-removed: .*"db" becomes "new"/)]);
});

describe('a baked binding', () => {
  const CHANGED = 'baked-binding-changed: a baked binding changes, which restarts the pods';
  const baked = (spec: any = {}, workload: any = deployment([WEB])) =>
    [...bakeBindings(inventoryOf([binding(spec), workload].map(manifest => ({ manifest, scope: '' })), createRegistry())).objects];

  test.each([
    { type: 'x' }, { name: 'new' }, { env: [{ name: 'A', key: 'a' }] }, { service: { apiVersion: 'v1', kind: 'Secret', name: 'other' } },
  ])('restarts its workload when it gains %j', spec => {
    expect(effectsOf(baked(), baked(spec))).toEqual([CHANGED]);
  });

  test('is not blamed for another change', () => {
    expect(effectsOf(baked(), baked({}, deployment([{ ...WEB, image: 'next' }])))).toEqual([]);
  });

  test('cannot change in a Job', () => {
    const workload = { apiVersion: 'batch/v1', kind: 'Job' };
    const job = { ...deployment([WEB]), ...workload };
    const target = { ...workload, name: job.metadata.name };
    expect(effectsOf(baked({ workload: target }, job), baked({ workload: target, type: 'x' }, job))).toEqual([expect.stringContaining('the cluster refuses')]);
  });

  test('keeps the directory of the binding that it replaces', () => {
    expect(effectsOf([binding(), deployment([WEB])], baked())).toEqual([CHANGED, RESTART]);
  });
});

test('credentials stay behind where the pod annotations are the workload\'s own', () => {
  const retarget = (annotations: string) =>
    effectsOf([mapping({ annotations }), binding({ workload: LOOM })], [mapping({ annotations }), binding({ workload: { ...LOOM, name: 'next' } })]).slice(1);
  expect(retarget('.metadata.annotations')).toEqual([expect.stringMatching(/^projection-left-behind: .* stay in Loom\/weaver/)]);
  expect(retarget('.spec.notes')).toEqual([]);
});

test('a changed or deleted mapping waits for the next change', () => {
  expect(effectsOf([mapping()], [mapping({ volumes: '.spec.other' })])).toEqual([expect.stringMatching(/^mapping-not-reapplied: .*new paths apply/)]);
  expect(effectsOf([mapping()], [])).toEqual([expect.stringMatching(/^mapping-not-reapplied: .*spec\.template/)]);
  expect(effectsOf([mapping()], [mapping({ containers: [{ path: '.spec.workers[*]', name: '.name', env: '.env' }] })])).toEqual([]);
});

test('a mapping that arrives after its binding does not run it again', () => {
  const toLoom = binding({ workload: LOOM });
  const idsOf = (previous: any[], manifests: any[]) => Plan.forManifests(manifests, { previous }).changes
    .flatMap(({ effects }) => effects.map(({ id }) => id));
  expect(idsOf([toLoom], [toLoom, mapping()])).toEqual(['servicebinding/setup-late']);
  expect(idsOf([], [toLoom, mapping()])).not.toContain('servicebinding/setup-late');
  expect(idsOf([binding()], [binding(), mapping()])).toEqual([]);
});
