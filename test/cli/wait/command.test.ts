import { chmodSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Kubectl } from '../../../src/cli/kubectl';
import { object } from '../../health/objects';
import { inFolder, runCli } from '../../support/cli';

const scaler = (metadata: object = {}) => object('MachineAutoscaler', { metadata });

/** Runs `wait` with nothing on the PATH but a stand-in for the client, which records its arguments. */
function waitWith(client: string, reply: { stdout?: string; stderr?: string }, args: string[], input: any[] = [scaler()]) {
  const script = `#!${process.execPath}
    require('fs').appendFileSync(__dirname + '/calls', JSON.stringify(process.argv.slice(2)) + '\\n');
    const { stdout = '', stderr = '' } = ${JSON.stringify(reply)};
    process.stdout.write(stdout);
    process.stderr.write(stderr);
    process.exitCode = stderr ? 1 : 0;`;
  return inFolder({ [client]: script }, folder => {
    chmodSync(join(folder, client), 0o755);
    const result = runCli(['wait', '-', '--timeout', '0', ...args], { input, env: { PATH: folder } });
    const log = join(folder, 'calls');
    return { ...result, calls: existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n').map(line => JSON.parse(line)) : [] };
  });
}

const listing = (...items: any[]) => ({ stdout: JSON.stringify({ items }) });

test("passes on the connection's flags, and never an object's name", () => {
  const odd = scaler({ name: '--all $(echo no)', namespace: 'own' });
  const { status, calls } = waitWith('kubectl', listing(odd, scaler()), ['--kubeconfig', 'my config', '--context=-c', '-n', 'shop'], [odd, scaler()]);
  expect(calls).toEqual(['own', 'shop'].map(namespace => [
    'get', 'machineautoscaler.autoscaling.openshift.io', '--output=json', '--chunk-size=0', `--namespace=${namespace}`, '--kubeconfig=my config', '--context=-c',
  ]));
  expect(status).toBe(0);
});

test('runs oc where there is no kubectl, or the client that it is given', () => {
  expect(waitWith('oc', listing(scaler()), []).status).toBe(0);
  expect(waitWith('mine', listing(scaler()), ['--kubectl', 'mine']).status).toBe(0);
});

test('needs no client for other kinds', () => {
  expect(waitWith('none', {}, [], [object('Deployment')])).toMatchObject({ status: 0, stderr: '' });
});

test.each([
  ['no client', 'none', [], scaler(), 'cannot find kubectl or oc'],
  ['a namespace that looks like a flag', 'kubectl', [], scaler({ namespace: '--all' }), '"--all" is no namespace name'],
  ['such a namespace as a flag', 'kubectl', ['--namespace=a b'], scaler(), '"a b" is no namespace name'],
  ['an object without a name', 'kubectl', [], scaler({ name: undefined, generateName: 'a-' }), 'it needs a metadata.name'],
  ['a duration without a unit', 'kubectl', ['--grace', '90'], scaler(), 'such as 90s'],
])('refuses %s before any request', (_what, client, args, manifest, cause) => {
  expect(waitWith(client, listing(), args, [JSON.parse(JSON.stringify(manifest))]))
    .toMatchObject({ status: 2, stdout: '', calls: [], stderr: expect.stringContaining(cause) });
});

const UNKNOWN_KIND = 'error: the server doesn\'t have a resource type "machineautoscaler"';
const logged = (group: string) => `E0309 08:15:00.000000 1 memcache.go:287] couldn't get resource list for ${group}/v1: the server is currently unable to handle the request\n`;

test.each([
  ['The connection to the server localhost:8080 was refused - did you specify the right host or port?', 'error: kubectl knows no cluster'],
  ['Unable to connect to the server: getting credentials: exec: executable sso failed with exit code 1', 'error: the cluster refused the login'],
  ['Unable to connect to the server: tls: failed to verify certificate: x509: certificate has expired', 'error: kubectl could not list'],
  ['Error from server (Forbidden): User "timeout" cannot list resource', 'error: kubectl could not list'],
  [logged('metrics.k8s.io') + UNKNOWN_KIND, 'error: the cluster does not serve MachineAutoscaler.autoscaling.openshift.io'],
  [logged('autoscaling.openshift.io') + UNKNOWN_KIND, 'retrying:'],
  ['Unable to connect to the server: net/http: TLS handshake timeout', 'retrying:'],
  ['Error from server (TooManyRequests): please try again later', 'retrying:'],
  ['Error from server: etcdserver: leader changed', 'retrying:'],
])('tells what kubectl means by %j', (stderr, meaning) => {
  expect(waitWith('kubectl', { stderr }, [])).toMatchObject({ status: 2, stderr: expect.stringContaining(meaning) });
});

test('refuses an answer that is no list', () => {
  expect(waitWith('kubectl', { stdout: 'Welcome!' }, [])).toMatchObject({ status: 2, stderr: 'error: kubectl printed no list of objects, but "Welcome!"\n' });
});

test('ends a client that hangs, and takes that for a passing fault', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'client-'));
  try {
    const kubectl = join(folder, 'kubectl');
    writeFileSync(kubectl, `#!${process.execPath}\nsetInterval(() => {}, 1000);`, { mode: 0o755 });
    expect(await new Kubectl({ kubectl }).list({ group: 'example.com', kind: 'Thing' }, 200)).toEqual({ fault: `${kubectl} got no answer in time`, passing: true });
  } finally {
    rmSync(folder, { recursive: true });
  }
});
