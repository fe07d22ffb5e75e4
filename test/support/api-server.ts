// A real etcd and kube-apiserver on loopback, with the CRDs of all our kinds. Name a file that uses it `*.server.test.ts`.
//
//   describeWithApiServer('the example', server => {
//     test('is accepted', async () => {
//       expect(await server.refusals(manifests)).toEqual([]);
//     });
//     test('turns ready', async () => {
//       await server.create(machineSet);
//       await server.setStatus(machineSet, { replicas: 1 });
//       expect((await server.kubectl(['get', 'machinesets', '-A'])).stdout).toContain('workers');
//     });
//   });
//
// Each suite has a server of its own, which takes some seconds to start. No controllers or webhooks run. The binaries come from
// KUBEBUILDER_ASSETS or the PATH. Without them the suite is skipped, or fails if REQUIRE_API_SERVER=1. With UPSTREAM_DIR the
// CRDs are upstream's own, except AppCat's, which are derived. Without it they are those of schemas/, which have no CEL rules.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { IncomingMessage } from 'node:http';
import { Agent, request } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { ControlPlane, HOW_TO_GET_BINARIES, IS_SERVER_REQUIRED, findBinary } from './control-plane';
import { describeUnlessMissing } from './prerequisites';
import { Crd, isAggregated, readCrds } from '../../projenrc/schemas/crd';
import { SOURCES, readSource } from '../../projenrc/schemas/sources';

const BINARIES = ['etcd', 'kube-apiserver', 'kubectl'];
const START_MILLIS = 240_000;
const ALL_CRDS = readCrds();

export interface Reply {
  readonly status: number;
  /** Whether the status is 2xx. */
  readonly ok: boolean;
  /** The parsed JSON, or else the text. A refusal has `message`, and often `details.causes`. */
  readonly body: any;
  readonly warnings: string[];
}

export interface CommandResult {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

/** Like `describe`, with a server that runs from before the suite's first test until after its last. */
export function describeWithApiServer(name: string, body: (server: ApiServer) => void): void {
  const missing = BINARIES.filter(binary => !findBinary(binary));
  const server = new ApiServer();

  describeUnlessMissing(name, missing.length > 0 ? `${missing.join(', ')}: ${HOW_TO_GET_BINARIES}` : undefined, () => {
    beforeAll(() => server.start(), START_MILLIS + 10_000);
    afterAll(() => server.stop());
    body(server);
  }, IS_SERVER_REQUIRED);
}

/** False for Gardener's core kinds, which have no CRD and so cannot be sent. */
export function isInstallable(manifest: any): boolean {
  return !ALL_CRDS.some(crd => isAggregated(crd) && manifest.kind === crd.spec.names.kind && manifest.apiVersion.startsWith(`${crd.spec.group}/`));
}

function crdsToInstall(): Crd[] {
  const folder = process.env.UPSTREAM_DIR;
  const upstream = folder ? SOURCES.filter(source => source.family !== 'appcat' && !source.fromClone).map(source => readSource(source, folder)) : [];
  return ALL_CRDS.filter(crd => !isAggregated(crd)).map(crd => upstream.find(other => other.metadata.name === crd.metadata.name) ?? crd);
}

function groupPathOf(apiVersion: string): string {
  return `${apiVersion.includes('/') ? '/apis' : '/api'}/${apiVersion}`;
}

function bodyOf(reply: Reply): any {
  if (!reply.ok) throw new Error(`the API server answered ${reply.status}: ${reply.body?.message ?? reply.body}`);
  return reply.body;
}

export class ApiServer {
  private plane!: ControlPlane;
  private readonly agent = new Agent({ keepAlive: true });
  private readonly resources = new Map<string, { name: string; namespaced: boolean }>();
  private readonly namespaces = new Set<string>();
  private installed: Crd[] = [];

  /** The path of a kubeconfig that names this server and no other. */
  public get kubeconfig(): string {
    return this.plane.kubeconfig;
  }

  /** An environment in which a child process finds kubectl, and kubectl finds this server and none of the developer's settings. */
  public get env(): Record<string, string> {
    const path = [join(findBinary('kubectl')!, '..'), process.env.PATH].join(':');
    return { PATH: path, HOME: this.plane.folder, KUBECONFIG: this.kubeconfig };
  }

  public async start(): Promise<void> {
    // Another worker can take a port between its being chosen and bound.
    for (let attempt = 1; ; attempt++) {
      this.plane = await ControlPlane.create();
      try {
        await this.resume();
        break;
      } catch (error) {
        await this.plane.destroy();
        if (attempt === 3 || !String(error).includes('address already in use')) throw error;
      }
    }
    await this.install(crdsToInstall());
  }

  public async stop(): Promise<void> {
    this.agent.destroy();
    await this.plane?.destroy();
  }

  /** Ends kube-apiserver, so that connections are refused until `resume`. The data stays. */
  public async interrupt(): Promise<void> {
    await this.plane.end('kube-apiserver');
  }

  /** Starts kube-apiserver, always at the same address, and waits until it serves. */
  public async resume(): Promise<void> {
    this.plane.startApiServer();
    await this.waitFor('/readyz', () => true);
    await this.waitForCrds();
  }

  public async restart(): Promise<void> {
    await this.interrupt();
    await this.resume();
  }

  /** Adds CRDs, and waits until they are served. */
  public async install(crds: readonly any[]): Promise<void> {
    for (const crd of crds) bodyOf(await this.request('POST', '/apis/apiextensions.k8s.io/v1/customresourcedefinitions?fieldValidation=Ignore', crd));
    this.installed = [...this.installed, ...crds];
    await this.waitForCrds();
  }

  /** Sends one request as an administrator. A PATCH is a JSON merge patch unless `contentType` says otherwise. */
  public async request(method: string, path: string, body?: unknown, contentType?: string): Promise<Reply> {
    const headers = {
      'authorization': `Bearer ${this.plane.token}`,
      'content-type': contentType ?? (method === 'PATCH' ? 'application/merge-patch+json' : 'application/json'),
    };
    const sent = request(`${this.plane.url}${path}`, { method, headers, agent: this.agent, ca: readFileSync(this.plane.certificate) });
    const [response] = await once(sent.end(body === undefined ? undefined : JSON.stringify(body)), 'response') as [IncomingMessage];
    const answer = await text(response);
    const status = response.statusCode!;
    const isJson = response.headers['content-type']?.includes('json');
    const warnings = response.headersDistinct.warning ?? [];
    return { status, ok: status >= 200 && status < 300, body: isJson ? JSON.parse(answer) : answer, warnings };
  }

  /** The server's verdict on creating an object, with strict field validation. Only its namespace is stored. */
  public async dryRun(manifest: any): Promise<Reply> {
    return this.request('POST', `${await this.collectionOf(manifest)}?fieldValidation=Strict&dryRun=All`, manifest);
  }

  /** `Kind/name: reason` for each manifest that a dry run refuses. Gardener's core kinds are left out. */
  public async refusals(manifests: readonly any[]): Promise<string[]> {
    const refusals: string[] = [];
    for (const manifest of manifests.filter(isInstallable)) {
      const { ok, body } = await this.dryRun(manifest);
      if (!ok) refusals.push(`${manifest.kind}/${manifest.metadata?.name}: ${body.message ?? body}`);
    }
    return refusals;
  }

  /** Creates an object, and its namespace if need be, with strict field validation. Returns it as stored, or throws. */
  public async create(manifest: any): Promise<any> {
    return bodyOf(await this.request('POST', `${await this.collectionOf(manifest)}?fieldValidation=Strict`, manifest));
  }

  /** Creates objects in order. Gardener's core kinds are left out. */
  public async createAll(manifests: readonly any[]): Promise<any[]> {
    const created = [];
    for (const manifest of manifests.filter(isInstallable)) created.push(await this.create(manifest));
    return created;
  }

  /** The live object that a manifest names. */
  public async get(manifest: any): Promise<any> {
    return bodyOf(await this.request('GET', await this.pathOf(manifest)));
  }

  public async delete(manifest: any): Promise<void> {
    bodyOf(await this.request('DELETE', await this.pathOf(manifest)));
  }

  /** Replaces the status of the live object that a manifest names, as its controller would. */
  public async setStatus(manifest: any, status: unknown): Promise<any> {
    const patch = [{ op: 'add', path: '/status', value: status }];
    return bodyOf(await this.request('PATCH', `${await this.pathOf(manifest)}/status?fieldValidation=Strict`, patch, 'application/json-patch+json'));
  }

  /** Runs kubectl against this server. An `input` that is not text goes to its stdin as JSON. */
  public async kubectl(args: readonly string[], input: unknown = ''): Promise<CommandResult> {
    const child = spawn(findBinary('kubectl')!, ['--kubeconfig', this.kubeconfig, ...args], { env: this.env });
    child.stdin.on('error', () => {}); // kubectl may exit without reading, and its status then tells why
    child.stdin.end(typeof input === 'string' ? input : JSON.stringify(input));
    const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    return { status, stdout, stderr };
  }

  /** The URL path of the object that a manifest names. Its namespace, `default` if it states none, is created if need be. */
  public async pathOf(manifest: any): Promise<string> {
    return `${await this.collectionOf(manifest)}/${encodeURIComponent(manifest.metadata.name)}`;
  }

  private async collectionOf({ apiVersion, kind, metadata }: any): Promise<string> {
    const groupPath = groupPathOf(apiVersion);
    const key = `${groupPath} ${kind}`;
    if (!this.resources.has(key)) {
      const { body } = await this.request('GET', groupPath);
      const found = body.resources?.find((resource: any) => resource.kind === kind && !resource.name.includes('/'));
      if (!found) throw new Error(`the test server does not serve ${apiVersion} ${kind}`);
      this.resources.set(key, found);
    }
    const { name, namespaced } = this.resources.get(key)!;
    if (!namespaced) return `${groupPath}/${name}`;

    const namespace = typeof metadata?.namespace === 'string' && metadata.namespace || 'default';
    if (!this.namespaces.has(namespace)) {
      // If this fails, the namespace exists already, or the request that follows is refused for want of it.
      await this.request('POST', '/api/v1/namespaces', { metadata: { name: namespace } });
      this.namespaces.add(namespace);
    }
    return `${groupPath}/namespaces/${encodeURIComponent(namespace)}/${name}`;
  }

  private async waitForCrds(): Promise<void> {
    for (const { spec: { group, names, versions } } of this.installed) {
      for (const { name } of versions.filter(version => version.served)) {
        await this.waitFor(`/apis/${group}/${name}`, ({ resources }) => resources.some((resource: any) => resource.name === names.plural));
      }
    }
  }

  private async waitFor(path: string, isReady: (body: any) => boolean): Promise<void> {
    const deadline = Date.now() + START_MILLIS;
    for (;;) {
      this.plane.assertRunning();
      const reply = await this.request('GET', path).catch(error => ({ ok: false, body: String(error) }));
      if (reply.ok && isReady(reply.body)) return;
      if (Date.now() > deadline) throw new Error(`${path} is not ready: ${JSON.stringify(reply.body)}`);
      await sleep(150);
    }
  }
}
