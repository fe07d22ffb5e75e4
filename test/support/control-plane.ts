import { ChildProcess, spawn } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, existsSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

/** The release whose API server and kubectl the library follows. */
export const KUBERNETES_VERSION = '1.34';
export const HOW_TO_GET_BINARIES = 'install the Kubernetes binaries, and set KUBEBUILDER_ASSETS (see CONTRIBUTING.md)';
export const IS_SERVER_REQUIRED = process.env.REQUIRE_API_SERVER === '1';

/** Where a program is, in KUBEBUILDER_ASSETS or on the PATH. */
export function findBinary(name: string): string | undefined {
  const folders = [process.env.KUBEBUILDER_ASSETS ?? '', ...(process.env.PATH ?? '').split(delimiter)];
  return folders.filter(Boolean).map(folder => join(folder, name)).find(file => existsSync(file));
}

async function freePorts(count: number): Promise<number[]> {
  const listeners = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(listeners.map(listener => once(listener, 'listening')));
  const ports = listeners.map(listener => (listener.address() as AddressInfo).port);
  await Promise.all(listeners.map(listener => once(listener.close(), 'close')));
  return ports;
}

function hasEnded(child: ChildProcess): boolean {
  return child.exitCode !== null || child.signalCode !== null;
}

/** The processes and files behind `ApiServer`: one etcd and one kube-apiserver on loopback, in a temporary folder. */
export class ControlPlane {
  public static async create(): Promise<ControlPlane> {
    const [port, etcdPort, peerPort] = await freePorts(3);
    return new ControlPlane(`https://127.0.0.1:${port}`, `http://127.0.0.1:${etcdPort}`, `http://127.0.0.1:${peerPort}`);
  }

  public readonly folder = mkdtempSync(join(tmpdir(), 'api-server-'));
  public readonly token = randomUUID();
  public readonly kubeconfig = join(this.folder, 'kubeconfig');
  /** kube-apiserver writes this when it first starts. */
  public readonly certificate = join(this.folder, 'certs', 'apiserver.crt');
  private readonly running = new Map<string, ChildProcess>();

  private constructor(public readonly url: string, private readonly etcdUrl: string, peerUrl: string) {
    const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    writeFileSync(join(this.folder, 'sa.key'), privateKey.export({ type: 'sec1', format: 'pem' }));
    writeFileSync(join(this.folder, 'tokens.csv'), `${this.token},admin,admin,system:masters\n`);
    writeFileSync(this.kubeconfig, JSON.stringify({
      'apiVersion': 'v1',
      'kind': 'Config',
      'clusters': [{ name: 'test', cluster: { 'server': url, 'certificate-authority': this.certificate } }],
      'users': [{ name: 'test', user: { token: this.token } }],
      'contexts': [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
      'current-context': 'test',
    }));
    this.run('etcd', [
      '--data-dir=etcd', '--unsafe-no-fsync', `--listen-client-urls=${etcdUrl}`, `--advertise-client-urls=${etcdUrl}`,
      `--listen-peer-urls=${peerUrl}`, `--initial-advertise-peer-urls=${peerUrl}`, `--initial-cluster=default=${peerUrl}`,
    ]);
  }

  public startApiServer(): void {
    this.run('kube-apiserver', [
      `--etcd-servers=${this.etcdUrl}`, '--bind-address=127.0.0.1', '--advertise-address=127.0.0.1', `--secure-port=${new URL(this.url).port}`,
      '--endpoint-reconciler-type=none', '--cert-dir=certs', '--token-auth-file=tokens.csv', '--authorization-mode=RBAC',
      '--service-account-key-file=sa.key', '--service-account-signing-key-file=sa.key', '--service-account-issuer=https://localhost',
      '--service-cluster-ip-range=10.0.0.0/24', '--disable-admission-plugins=ServiceAccount', '--enable-priority-and-fairness=false',
    ]);
  }

  /** Throws, with the end of its log, if a process that should be running is not. */
  public assertRunning(): void {
    for (const [name, child] of this.running) {
      if (hasEnded(child)) throw new Error(`${name} exited:\n${readFileSync(join(this.folder, `${name}.log`), 'utf8').slice(-2000)}`);
    }
  }

  public async end(name: 'etcd' | 'kube-apiserver'): Promise<void> {
    const child = this.running.get(name);
    this.running.delete(name);
    // A graceful stop takes seconds, and nothing here needs to be kept.
    if (child && !hasEnded(child) && child.kill('SIGKILL')) await once(child, 'exit');
  }

  public async destroy(): Promise<void> {
    await Promise.all([this.end('kube-apiserver'), this.end('etcd')]);
    rmSync(this.folder, { recursive: true, force: true });
  }

  private run(name: string, args: string[]): void {
    const log = openSync(join(this.folder, `${name}.log`), 'a');
    // With an empty environment, no proxy setting or ETCD_* variable of the developer's applies.
    this.running.set(name, spawn(findBinary(name)!, args, { cwd: this.folder, env: {}, stdio: ['ignore', log, log] }));
    closeSync(log);
  }
}
