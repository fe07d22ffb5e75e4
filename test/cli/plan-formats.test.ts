import { Plan, PlanReport } from '../../src';
import { planAsMarkdown } from '../../src/cli/plan/markdown';
import { transitionOf } from '../../src/cli/plan/wording';
import { configMap, exported, redis, scheduler } from '../support/objects';

const valuesOf = (before: any, after: any) => Plan.forManifests([after], { previous: [before] }).changes[0].values;

describe('the values of a change', () => {
  const pod = (...env: object[]) => ({ apiVersion: 'v1', kind: 'Pod', metadata: { name: 'p' }, spec: { env } });
  const secret = (password: string) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 's', annotations: { copy: password } }, stringData: { password } });

  test('are those that the server would store, and lack the side that lacks the field', () => {
    expect(valuesOf(scheduler({ logLevel: 'Debug', failedRevisionLimit: 2 }), scheduler({ forceRedeploymentReason: 'now' }))).toEqual([
      { path: 'spec.failedRevisionLimit', before: 2 }, { path: 'spec.forceRedeploymentReason', after: 'now' }, { path: 'spec.logLevel', before: 'Debug', after: 'Normal' },
    ]);
  });

  test('follow an item that an export holds at another index', () => {
    const [mine, injected] = [{ name: 'a', value: '1' }, { name: 'proxy', value: 'x' }];
    expect(valuesOf(exported(pod(injected, mine), pod(mine)), pod({ ...mine, value: '2' }))).toEqual([{ path: 'spec.env[0].value', before: '1', after: '2' }]);
  });

  test.each<[string, (password: string) => any]>([
    ['a Secret', secret],
    ['a Secret in a Template', password => ({ apiVersion: 'template.openshift.io/v1', kind: 'Template', metadata: { name: 't' }, objects: [secret(password)] })],
    ['a Secret that is held as text', password => configMap('a', { raw: `kind: Secret\nstringData: {a: ${password}}` })],
  ])('are hidden for %s', (_, make) => {
    const values = valuesOf(make('hunter2'), make('hunter3'));
    expect(values.map(({ hidden }) => hidden)).toContain(true);
    expect(JSON.stringify(values)).not.toMatch(/hunter|aHVudGVy/);
  });

  test('are cut around their difference when long', () => {
    const [before, after] = ['old', 'new'].map(word => `${'a'.repeat(5000)}-${word}-${'b'.repeat(5000)}`);
    expect(transitionOf({ path: 'x', before, after }, String)).toMatch(/^\.\.\.a{59}-old-b{96}\.\.\. -> \.\.\.a{59}-new-b{96}\.\.\.$/);
  });
});

describe('Markdown for a fleet', () => {
  const fleetPlan = (count: number, sides: (cluster: string) => [any[], any[]]): PlanReport => ({
    changes: Array.from({ length: count }, (_, index) => `c${index}`).flatMap(cluster => {
      const [previous, manifests] = sides(cluster);
      return Plan.forManifests(manifests, { previous }).changes.map(change => ({ ...change, cluster, file: `${cluster}/a.yaml` }));
    }),
    findings: [],
    notices: [],
  });

  test('groups the clusters that get the same change, whatever their objects are named', () => {
    const plan = fleetPlan(3, cluster => [[configMap(cluster, { v: '1' })], [configMap(cluster, { v: cluster === 'c2' ? '3' : '2' }), configMap('new')]]);
    expect(planAsMarkdown(plan).join('\n').split('### Changes\n\n')[1].split('\n')).toEqual([
      '- **update** 2 `ConfigMap` objects in `c0`, `c1`',
      '  - `data.v`: `"1"` -> `"2"`',
      '  - Objects: `ConfigMap/c0` (`c0/a.yaml`), `ConfigMap/c1` (`c1/a.yaml`)',
      '- **create** `ConfigMap/new` in `c0`, `c1`, `c2`',
      '  - Files: `c0/a.yaml`, `c1/a.yaml`, `c2/a.yaml`',
      '- **update** `ConfigMap/c2` in `c2` (`c2/a.yaml`)',
      '  - `data.v`: `"1"` -> `"3"`',
    ]);
  });

  test('stays under its size with the headings, however tightly the entries fill it', () => {
    const text = planAsMarkdown(fleetPlan(1500, cluster => [[], [configMap(cluster, {})]])).join('\n');
    expect(text).toContain('did not fit');
    expect(Buffer.byteLength(text)).toBeLessThan(60_000);
  });

  test('stays under the size of a comment, keeps the destructive change, and counts what it leaves out', () => {
    const data = (value: string) => Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`k${index}`, value.repeat(20)]));
    const doomed = redis('cache', { security: { deletionProtection: false } });
    const text = planAsMarkdown(fleetPlan(150, cluster => [[configMap('a', data('é')), ...cluster === 'c149' ? [doomed] : []], [configMap('a', data(cluster))]])).join('\n');
    expect(Buffer.byteLength(text)).toBeLessThan(60_000);
    expect(text).toMatch(/appcat\/data-deleted[^]*and 27 more fields[^]*\*\*\d+ more items did not fit/);
  });
});
