import { createHealthRegistry } from '../../../src/catalog';
import { Listing } from '../../../src/cli/kubectl';
import { progressOn } from '../../../src/cli/wait/progress';
import { Collection, targetOf } from '../../../src/cli/wait/target';
import { WaitOptions, Waiter } from '../../../src/cli/wait/waiter';
import { conditions, object } from '../../health/objects';

const DOWN = { fault: 'connection refused', passing: true };
const REFUSED = { fault: 'Forbidden', passing: false };

const machine = (phase: string, metadata: object = {}) => object('Machine', { metadata, status: { phase, errorMessage: 'No such AMI.' } });
const binding = (ready: string) => object('ServiceBinding', { status: { observedGeneration: 2, conditions: conditions(`Ready=${ready}`) } });

type World = (seconds: number, collection: Collection) => any[] | Listing;

/** Waits on a simulated clock, for a cluster whose content is a function of time. */
async function wait(manifests: any[], world: World, options: Partial<WaitOptions> = {}, screen: object = {}) {
  const start = performance.now();
  const elapsed = () => (performance.now() - start) / 1000;
  const requests: string[] = [];
  let output = '';
  const cluster = {
    async list(collection: Collection) {
      requests.push(`${collection.kind}/${collection.namespace ?? ''}`);
      const answer = world(elapsed(), collection);
      return Array.isArray(answer) ? { items: answer.filter(({ kind }) => kind === collection.kind) } : answer;
    },
  };
  const progress = progressOn({ write: (text: string) => output += text, ...screen } as any);
  const targets = manifests.map(manifest => targetOf(createHealthRegistry(), { manifest, scope: '' }, undefined));
  const settings = { timeout: 600_000, settle: 10_000, grace: 120_000, interval: 2_000, ...options };
  const running = new Waiter(createHealthRegistry(), targets, cluster, progress, settings).run();
  const [outcome] = await Promise.allSettled([running, jest.runAllTimersAsync()]);
  progress.close();
  const { objects = [], unreachable } = outcome.status === 'fulfilled' ? outcome.value : {};
  const error = outcome.status === 'rejected' ? outcome.reason.message : undefined;
  return { seconds: elapsed(), health: objects.map(({ health }) => health), message: objects[0]?.message, unreachable, error, requests, output };
}

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

test('waits for an object to appear, and logs each change once', async () => {
  expect(await wait([binding('True')], seconds => seconds < 4 ? [] : [binding(seconds < 66 ? 'Unknown' : 'True')])).toMatchObject({
    seconds: 66,
    health: ['healthy'],
    output: [
      '[0:00] progressing  ServiceBinding/a: it does not exist yet',
      '[0:04] progressing  ServiceBinding/a: waiting for Ready=True; Ready=Unknown',
      '[1:06] healthy      ServiceBinding/a: Ready=True\n',
    ].join('\n'),
  });
});

test('asks once for each kind and namespace, and never for other kinds', async () => {
  const machines = ['x', 'y'].flatMap(namespace => ['a', 'b', 'c'].map(name => machine('Running', { name, namespace })));
  const etcd = object('Etcd', { metadata: { namespace: 'ignored' } });
  const { requests, health } = await wait([object('Deployment'), ...machines, etcd], () => machines, { timeout: 0 });
  expect(requests).toEqual(['Machine/x', 'Machine/y', 'Etcd/']);
  expect(health).toEqual(['unknown', ...machines.map(() => 'healthy'), 'progressing']);
});

describe('the settle time', () => {
  const claim = (stamp: object) => object('VSHNRedis', { status: { conditions: conditions('Synced=True', 'Ready=True').map(entry => ({ ...entry, ...stamp })) } });

  test.each([
    ['a Machine', 10, machine('Running')],
    ['a claim on Crossplane 1', 10, claim({})],
    ['a claim on Crossplane 2', 0, claim({ observedGeneration: 2 })],
    ['a binding', 0, binding('True')],
    ['an autoscaler', 0, object('MachineAutoscaler')],
  ])('of %s is %d seconds', async (_what, seconds, live) => {
    expect(await wait([live], () => [live])).toMatchObject({ seconds, health: ['healthy'] });
  });

  test('starts again after a relapse, and after an edit', async () => {
    expect((await wait([machine('')], seconds => [machine(seconds === 6 ? 'Provisioned' : 'Running')])).seconds).toBe(18);
    expect((await wait([machine('')], seconds => [machine('Running', { generation: seconds < 6 ? 1 : 2 })])).seconds).toBe(16);
  });

  test('is cut short by the timeout', async () => {
    const { seconds, output } = await wait([machine('')], () => [machine('Running')], { timeout: 3_000 });
    expect([seconds, output]).toEqual([3, '[0:00] healthy      Machine/a: status.phase is Running\n']);
  });
});

describe('failure', () => {
  test('comes once an object has been degraded for the grace time without a break', async () => {
    expect(await wait([binding('')], seconds => [binding(seconds === 100 ? 'Unknown' : 'False')]))
      .toMatchObject({ seconds: 222, health: ['degraded'], output: expect.stringContaining('Gave up: ServiceBinding/a has been degraded for 2m.') });
  });

  test('comes at once for a Failed Machine', async () => {
    expect(await wait([machine('')], () => [machine('Failed')])).toMatchObject({ seconds: 0, health: ['degraded'] });
  });

  test('comes at the timeout for a suspended object, unless that may pass', async () => {
    const inactive = object('ControlPlaneMachineSet');
    expect(await wait([inactive], () => [inactive])).toMatchObject({ seconds: 600, output: expect.stringContaining('the timeout of 10m has passed') });
    expect(await wait([inactive], () => [inactive], { suspendedIsHealthy: true })).toMatchObject({ seconds: 0, health: ['suspended'] });
  });
});

describe("a MachineSet's Machines", () => {
  const labels = { pool: 'a' };
  const set = (status: object = {}, selector: object = { matchLabels: labels }) => object('MachineSet', {
    metadata: { uid: 'mine' }, spec: { selector }, status: { observedGeneration: 2, ...status },
  });

  test('end the wait with their error, and are listed once', async () => {
    const failed = ['m1', 'm2', 'm3', 'm4'].map(name => machine('Failed', { name, labels }));
    const { seconds, health, message, requests } = await wait([set(), machine('', { name: 'other' })], () => [set(), ...failed]);
    expect([seconds, health[0], requests]).toEqual([0, 'degraded', ['MachineSet/', 'Machine/']]);
    expect(message).toMatch(/^Machine m1: status.phase is Failed: No such AMI.; Machine m2.*; and 1 more$/);
  });

  test.each([
    ['has other labels', set(), machine('Failed', { labels: { pool: 'b' } })],
    ['is being deleted', set(), machine('Failed', { labels, deletionTimestamp: '2026-03-09T08:15:00Z' })],
    ['belongs to another set', set(), machine('Failed', { labels, ownerReferences: [{ controller: true, uid: 'theirs' }] })],
    ['predates an edit that the controller has not seen', set({ observedGeneration: 1 }), machine('Failed', { labels })],
    ['meets only an empty selector', set({}, {}), machine('Failed', { labels })],
  ])('do not end it if the failed one %s', async (_what, live, failed) => {
    expect(await wait([live], () => [live, failed], { timeout: 4_000 })).toMatchObject({ seconds: 4, health: ['progressing'] });
  });

  test('need not be readable', async () => {
    const complete = set({ replicas: 1, readyReplicas: 1, availableReplicas: 1 });
    expect(await wait([set()], (seconds, { kind }) => kind === 'Machine' ? REFUSED : [seconds < 60 ? set() : complete]))
      .toMatchObject({ seconds: 60, health: ['healthy'], output: expect.stringContaining('cannot look for a failed Machine: Forbidden') });
  });
});

describe('a fault', () => {
  test('that passes is retried, and so are the refusals of a server that is starting', async () => {
    expect(await wait([binding('')], seconds => seconds < 60 ? DOWN : seconds < 70 ? REFUSED : [binding('True')])).toMatchObject({ seconds: 70, health: ['healthy'] });
  });

  test('that lasts ends the wait: at once on the first poll, and after 20 seconds later on', async () => {
    expect(await wait([binding('')], () => REFUSED)).toMatchObject({ seconds: 0, error: 'Forbidden' });
    expect(await wait([binding('')], seconds => seconds < 10 ? [] : REFUSED)).toMatchObject({ seconds: 30, error: 'Forbidden' });
  });

  test('never lets an old answer pass for a current one', async () => {
    expect(await wait([machine('')], seconds => seconds < 4 ? [machine('Running')] : DOWN))
      .toMatchObject({ seconds: 600, health: ['unknown'], message: 'last seen healthy, then: connection refused', unreachable: undefined });
  });

  test('that never ends is told apart from a slow object', async () => {
    expect(await wait([machine('')], () => DOWN)).toMatchObject({ unreachable: 'connection refused', output: expect.stringMatching(/^\[0:00\] retrying: connection refused\nGave up/) });
  });
});

test("on a terminal the view is redrawn within the screen's height, and erased at the end", async () => {
  jest.replaceProperty(process, 'env', { TERM: 'xterm' });
  const machines = ['a', 'b', 'c', 'd'].map(name => machine('Running', { name }));
  const { output } = await wait(machines, seconds => seconds < 2 ? machines.slice(0, 3) : machines, { settle: 0 }, { isTTY: true, rows: 4 });
  expect(output.replace(/\x1b\[\?7[lh]/g, '').split('\x1b[3F\x1b[J')).toEqual([
    '[0:00] 3 healthy, 1 progressing\nprogressing  Machine/d: it does not exist yet\nand 3 more\n',
    '[0:02] 4 healthy\nhealthy      Machine/a: status.phase is Running\nand 3 more\n',
    '',
  ]);
});

test('a timeout of 0 looks at every namespace, however long that takes', async () => {
  const cluster = {
    list: (_: Collection, timeout: number) => new Promise<Listing>(resolve => {
      setTimeout(resolve, Math.min(timeout, 500), timeout < 500 ? DOWN : { items: [] });
    }),
  };
  const targets = Array.from({ length: 100 }, (_, index) => targetOf(createHealthRegistry(), { manifest: binding('True'), scope: '' }, `n${index}`));
  const options = { timeout: 0, settle: 0, grace: 0, interval: 0 };
  const running = new Waiter(createHealthRegistry(), targets, cluster, progressOn({ write: () => {} } as any), options).run();
  await jest.runAllTimersAsync();
  expect(new Set((await running).objects.map(({ message }) => message))).toEqual(new Set(['it does not exist yet']));
});
