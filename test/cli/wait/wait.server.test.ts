import { ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { toYaml } from '../../../src/manifest/write';
import { describeWithApiServer } from '../../support/api-server';
import { BIN } from '../../support/cli';

const binding = (name: string) => ({
  apiVersion: 'servicebinding.io/v1',
  kind: 'ServiceBinding',
  metadata: { name, namespace: 'shop' },
  spec: { service: { apiVersion: 'v1', kind: 'Secret', name: 'db' }, workload: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' } },
});
const ready = (status: string, reason: string) => ({
  observedGeneration: 1,
  conditions: [{ type: 'Ready', status, reason, message: '', lastTransitionTime: '2026-03-09T08:15:00Z' }],
});

describeWithApiServer('wait', server => {
  const children: ChildProcess[] = [];
  afterEach(() => children.splice(0).forEach(child => child.kill()));

  function start(manifests: any[], ...args: string[]) {
    const flags = ['--kubeconfig', server.kubeconfig, '--interval', '200ms', '--format', 'json', ...args];
    const child = spawn(process.execPath, [BIN, 'wait', '-', ...flags], { env: server.env });
    children.push(child);
    child.stdin.end(toYaml(manifests));
    let stderr = '';
    child.stderr.on('data', chunk => stderr += chunk);
    const result = Promise.all([text(child.stdout), once(child, 'close')])
      .then(([stdout, [status]]) => ({ status, stderr, objects: stdout && JSON.parse(stdout).objects }));

    async function logs(words: string): Promise<void> {
      while (!stderr.includes(words)) {
        const event = await Promise.race([once(child.stderr, 'data'), result]);
        if ('status' in event && !stderr.includes(words)) throw new Error(`wait ended before it said "${words}":\n${stderr}`);
      }
    }
    return { result, logs };
  }

  test('follows an object from before it exists until it is healthy', async () => {
    const manifest = binding('success');
    const { result, logs } = start([{ ...manifest, metadata: { name: 'success' } }], '--namespace', 'shop');
    await logs('it does not exist yet');
    await server.create(manifest);
    await logs('no controller has reported on it yet');
    await server.setStatus(manifest, ready('True', 'ServiceBound'));
    expect(await result).toMatchObject({
      status: 0,
      objects: [{ object: { apiVersion: manifest.apiVersion, kind: manifest.kind, ...manifest.metadata }, health: 'healthy', message: 'Ready=True (ServiceBound)' }],
    });
  });

  test('fails once an object has stayed degraded', async () => {
    const manifest = binding('degraded');
    await server.create(manifest);
    const { result, logs } = start([manifest], '--grace', '1s');
    await logs('progressing');
    await server.setStatus(manifest, ready('False', 'ServiceForbidden'));
    expect(await result).toMatchObject({ status: 1, stderr: expect.stringContaining('degraded for 1s'), objects: [{ message: 'Ready=False (ServiceForbidden)' }] });
  });

  test('times out with what it last saw', async () => {
    const manifest = binding('timeout');
    await server.create(manifest);
    await server.setStatus(manifest, ready('Unknown', 'WorkloadNotFound'));
    expect(await start([manifest], '--timeout', '1s').result).toMatchObject({
      status: 1, stderr: expect.stringContaining('the timeout of 1s'), objects: [{ health: 'progressing', message: expect.stringContaining('WorkloadNotFound') }],
    });
  });

  test("ends early with the error of a MachineSet's Machine, in the context's namespace", async () => {
    const [apiVersion, labels] = ['machine.openshift.io/v1beta1', { pool: 'a' }];
    const set = { apiVersion, kind: 'MachineSet', metadata: { name: 'a' }, spec: { selector: { matchLabels: labels }, template: { metadata: { labels } } } };
    const machine = { apiVersion, kind: 'Machine', metadata: { name: 'a-1', labels }, spec: {} };
    await server.createAll([set, machine]);
    await server.setStatus(set, { observedGeneration: 1, replicas: 1 });
    const { result, logs } = start([set]);
    await logs('0 of 1 machines available');
    await server.setStatus(machine, { phase: 'Failed', errorMessage: 'No such AMI.' });
    expect(await result).toMatchObject({
      status: 1, objects: [{ object: { namespace: 'default' }, health: 'degraded', message: 'Machine a-1: status.phase is Failed: No such AMI.' }],
    });
  });

  test('cannot run on a kind that the cluster does not serve', async () => {
    const manifest = { apiVersion: 'core.gardener.cloud/v1beta1', kind: 'ControllerInstallation', metadata: { name: 'a' } };
    expect(await start([manifest]).result)
      .toMatchObject({ status: 2, stderr: expect.stringMatching(/^error: the cluster does not serve ControllerInstallation.core.gardener.cloud/) });
  });

  test('cannot run when the login is refused', async () => {
    const config = JSON.parse(readFileSync(server.kubeconfig, 'utf8'));
    config.users[0].user.token = 'expired';
    writeFileSync(`${server.kubeconfig}-expired`, JSON.stringify(config));
    expect(await start([binding('a')], '--kubeconfig', `${server.kubeconfig}-expired`).result)
      .toMatchObject({ status: 2, stderr: expect.stringMatching(/^error: the cluster refused the login/) });
  });

  test('cannot run in a context that does not exist', async () => {
    expect(await start([binding('a')], '--context', 'absent').result).toMatchObject({ status: 2, stderr: expect.stringMatching(/^error: .*context.*absent/) });
  });

  test('outlasts a restart of the server', async () => {
    const manifest = binding('restart');
    await server.create(manifest);
    const { result, logs } = start([manifest]);
    await logs('progressing');
    await server.interrupt();
    await logs('retrying');
    await server.resume();
    await server.setStatus(manifest, ready('True', 'ServiceBound'));
    expect(await result).toMatchObject({ status: 0, objects: [{ health: 'healthy' }] });
  }, 300_000);
});
