import { ExecFileException, execFile } from 'node:child_process';
import { Collection } from './target';
import { InputError } from '../../manifest/input-error';
import { Manifest, isManifest } from '../../manifest/manifest';
import { quote } from '../../validation/wording';

export interface KubectlFlags {
  readonly kubectl?: string;
  readonly kubeconfig?: string;
  readonly context?: string;
}

/** Why a request has no result. */
export interface Fault {
  readonly fault: string;
  /** Whether it is of a sort that goes away by itself. */
  readonly passing: boolean;
}

export type Listing = { readonly items: readonly Manifest[] } | Fault;

/** Reads from a cluster. */
export interface Cluster {
  list(collection: Collection, timeoutMillis: number): Promise<Listing>;
}

interface Outcome {
  readonly error: ExecFileException | null;
  readonly stdout: string;
  readonly stderr: string;
}

// kubectl exits with 1 whatever went wrong, so only its words tell the causes apart.
const LOG_LINE = /^[EWI]\d{4} /;
const NO_CLUSTER = /localhost:8080|no configuration has been provided|Missing or incomplete configuration/;
const LOGIN = /must be logged in|Unauthorized|provide credentials|getting credentials/;
const UNKNOWN_KIND = /doesn't have a resource type|could not find the requested resource/;
const SETUP = /\(Forbidden\)|x509:|error loading config|context was not found|does not exist|no such file/;
const PASSING = new RegExp([
  'unable to connect to the server', 'was refused', 'connection (refused|reset|lost)', 'broken pipe', 'no such host', 'unreachable', 'no route to host',
  'time(d )?out', 'deadline exceeded', '(unexpected|":) EOF', 'GOAWAY', 'stream error', 'too ?many ?requests', 'service ?unavailable', 'internal ?error',
  'an error on the server', 'unable to handle the request', 'unable to return a response', 'shutting down', 'etcdserver:',
].join('|'), 'i');

/** The user's own kubectl or oc, so that their kubeconfig and login plugins work. It runs without a shell. */
export class Kubectl implements Cluster {
  private readonly programs: readonly string[];

  constructor(private readonly flags: KubectlFlags) {
    this.programs = flags.kubectl ? [flags.kubectl] : ['kubectl', 'oc'];
  }

  public async list(collection: Collection, timeoutMillis: number): Promise<Listing> {
    const { kind, group, namespace } = collection;
    // `--request-timeout` would turn off kubectl's in-cluster configuration, so the process is timed instead.
    const options = { 'output': 'json', 'chunk-size': '0', namespace, 'kubeconfig': this.flags.kubeconfig, 'context': this.flags.context };
    const args = Object.entries(options).flatMap(([name, value]) => value === undefined ? [] : [`--${name}=${value}`]);

    for (const program of this.programs) {
      const outcome = await run(program, ['get', `${kind.toLowerCase()}.${group}`, ...args], timeoutMillis);
      if (outcome.error?.code === 'ENOENT') continue;
      return outcome.error ? diagnose(program, collection, outcome) : parse(program, outcome.stdout);
    }
    throw new InputError(`cannot find ${this.programs.join(' or ')}; install it on the PATH, or give its path with --kubectl`);
  }
}

function run(program: string, args: readonly string[], timeout: number): Promise<Outcome> {
  return new Promise(resolve => {
    const child = execFile(program, args, { timeout, killSignal: 'SIGKILL', maxBuffer: Infinity }, (error, stdout, stderr) => resolve({ error, stdout, stderr }));
    child.stdin?.end(); // so that a prompt for a password fails at once
  });
}

function parse(program: string, stdout: string): Listing {
  try {
    return { items: JSON.parse(stdout).items.filter(isManifest) };
  } catch {
    return { fault: `${program} printed no list of objects, but ${quote(stdout)}`, passing: false };
  }
}

function diagnose(program: string, { kind, group }: Collection, { error, stdout, stderr }: Outcome): Fault {
  if (error?.killed) return { fault: `${program} got no answer in time`, passing: true };

  const lines = stderr.split('\n').map(line => line.trim()).filter(Boolean);
  const said = lines.filter(line => !LOG_LINE.test(line)).join(' ').replace(/^error: /, '') || lines.at(-1) || `it ended with ${error?.code ?? error?.signal}`;
  const lasting = (cause: string): Fault => ({ fault: `${cause}: ${said}`, passing: false });

  if (NO_CLUSTER.test(said)) return lasting(`${program} knows no cluster; log in, or pass --kubeconfig`);
  if (LOGIN.test(said) || stdout.includes('Please enter Username')) return lasting('the cluster refused the login; log in again');
  if (UNKNOWN_KIND.test(said)) {
    // kubectl says the same when it could not ask what the cluster serves. Its log then has the cause, among complaints about other groups.
    const cause = lines.find(line => (line.includes(`${group}/`) || line.includes('API group list')) && PASSING.test(line));
    return cause ? { fault: cause, passing: true } : lasting(`the cluster does not serve ${kind}.${group}; check the context, or install its CRD first`);
  }
  return !SETUP.test(said) && PASSING.test(said) ? { fault: said, passing: true } : lasting(`${program} could not list ${kind}.${group}`);
}
