// Drives the real `pulumi` and its Kubernetes provider against the test API server, with the state in a temporary folder.
import { ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ApiServer, describeWithApiServer } from '../support/api-server';
import { findBinary } from '../support/control-plane';
import { ROOT } from '../support/examples';

/** What every program may use. `newChart` makes an app with one chart, in a namespace if one is given. */
const PRELUDE = `
const pulumi = require('@pulumi/pulumi');
const { ApiObject, Chart, Size } = require('cdk8s');
const { App, Cluster, FieldOwner, ObjectRef, Pulumi, SecretRef, appcat, machineapi, openshift, servicebinding } = require('cdk8s-platform');
const { ChartDeployment } = require('cdk8s-platform/pulumi');
const newChart = namespace => new Chart(new App(), 'main', { namespace });
const add = (scope, kind, name, fields) => new ApiObject(scope, name, { apiVersion: 'v1', kind, metadata: { name }, ...fields });
const newProvider = settings => new (class extends pulumi.ProviderResource {})('kubernetes', 'cluster', settings);
`;

export interface Run {
  readonly ok: boolean;
  /** `OPERATION NAME` for each step on a Kubernetes object that is not `same`, in the order in which they began. */
  readonly steps: string[];
  /** The diagnostics that a user sees, one on each line. */
  readonly log: string;
}

/** Like `describeWithApiServer`. Pulumi waits until an object is gone, so Kubernetes' garbage collector and namespace controller run too. */
export function describeWithPulumi(name: string, body: (server: ApiServer, newStack: (projectName?: string) => Promise<Stack>) => void): void {
  describeWithApiServer(name, server => {
    let folder: string;
    let controllers: ChildProcess;
    beforeAll(() => {
      folder = mkdtempSync(join(tmpdir(), 'pulumi-'));
      const flags = [`--kubeconfig=${server.kubeconfig}`, '--controllers=garbagecollector,namespace', '--leader-elect=false', '--secure-port=0'];
      controllers = spawn(findBinary('kube-controller-manager')!, flags, { env: {}, stdio: 'ignore' });
    });
    afterAll(async () => {
      if (controllers.kill('SIGKILL')) await once(controllers, 'exit');
      rmSync(folder, { recursive: true, force: true });
    });
    body(server, (projectName = 'scenario') => Stack.create(mkdtempSync(join(folder, 'stack-')), server, projectName));
  });
}

export class Stack {
  public static async create(folder: string, server: ApiServer, projectName: string): Promise<Stack> {
    const stack = new Stack(folder, server, projectName);
    for (const child of ['state', 'project/node_modules']) mkdirSync(join(folder, child), { recursive: true });
    symlinkSync(ROOT, join(stack.project, 'node_modules', 'cdk8s-platform'));
    for (const name of ['@pulumi', 'cdk8s']) symlinkSync(join(ROOT, 'node_modules', name), join(stack.project, 'node_modules', name));
    writeFileSync(join(stack.project, 'package.json'), '{ "name": "scenario", "main": "index.js" }');
    writeFileSync(join(stack.project, 'Pulumi.yaml'), `name: ${projectName}\nruntime: { name: nodejs, options: { typescript: false } }\n`);
    await stack.pulumi('stack', 'init', 'test');
    return stack;
  }

  public readonly project: string;

  private constructor(private readonly folder: string, private readonly server: ApiServer, private readonly projectName: string) {
    this.project = join(folder, 'project');
  }

  /** @param program JavaScript that follows the prelude. Without it, the last program runs again. */
  public preview(program?: string): Promise<Run> {
    return this.run(program, 'preview');
  }

  /** Skips the preview, so that only what the update itself does is tested. */
  public tryUp(program?: string, ...flags: string[]): Promise<Run> {
    return this.run(program, 'up', '--yes', '--skip-preview', ...flags);
  }

  public async up(program?: string, ...flags: string[]): Promise<Run> {
    return succeeded(await this.tryUp(program, ...flags));
  }

  public async destroy(): Promise<Run> {
    return succeeded(await this.run(undefined, 'destroy', '--yes', '--skip-preview'));
  }

  public async outputs(): Promise<any> {
    return JSON.parse(await this.pulumi('stack', 'output', '--json'));
  }

  /** The state, as the backend stores it. */
  public get state(): string {
    return readFileSync(join(this.folder, 'state', '.pulumi', 'stacks', this.projectName, 'test.json'), 'utf8');
  }

  public async pulumi(...args: string[]): Promise<string> {
    const { ok, stdout, stderr } = await this.execute(args);
    if (!ok) throw new Error(`pulumi ${args.join(' ')} failed:\n${stdout}${stderr}`);
    return stdout;
  }

  private async run(program: string | undefined, ...args: string[]): Promise<Run> {
    if (program !== undefined) writeFileSync(join(this.project, 'index.js'), PRELUDE + program);
    const { ok, stdout, stderr } = await this.execute([...args, '--json']);
    const events = stdout.split('\n').filter(line => line.startsWith('{"')).map(line => JSON.parse(line));
    const steps = events.flatMap(event => event.resourcePreEvent?.metadata ?? []).filter(({ op, type }) => type.startsWith('kubernetes:') && !/^(same|refresh)$/.test(op));
    const diagnostics = events.flatMap(event => event.diagnosticEvent ?? []).filter(({ severity }) => severity !== 'debug')
      .map(({ severity, message }) => `${severity}: ${message.trim()}`);
    return { ok, steps: steps.map(({ op, urn }) => `${op} ${urn.split('::').at(-1)}`), log: [...diagnostics, stderr].join('\n') };
  }

  /** None of the developer's settings apply, and Pulumi downloads nothing. */
  private execute(args: string[]): Promise<{ ok: boolean; stdout: string; stderr: string }> {
    const env = {
      ...this.server.env,
      PULUMI_HOME: join(this.folder, 'home'),
      PULUMI_BACKEND_URL: `file://${join(this.folder, 'state')}`,
      PULUMI_CONFIG_PASSPHRASE: 'test',
      PULUMI_SKIP_UPDATE_CHECK: 'true',
      PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: 'true',
      PULUMI_ENABLE_STREAMING_JSON_PREVIEW: 'true',
      AWS_EC2_METADATA_DISABLED: 'true',
    };
    return new Promise(resolve => execFile(findBinary('pulumi')!, [...args, '--non-interactive', '--color=never'], { cwd: this.project, env, maxBuffer: 2 ** 28 },
      (error, stdout, stderr) => resolve({ ok: !error, stdout, stderr })));
  }
}

function succeeded(run: Run): Run {
  if (!run.ok) throw new Error(`Pulumi failed after ${JSON.stringify(run.steps)}:\n${run.log}`);
  return run;
}
