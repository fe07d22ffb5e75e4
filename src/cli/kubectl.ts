import { ExecFileException, execFile } from 'node:child_process';
import { Command } from 'commander';
import { InputError } from '../manifest/input-error';
import { JsonMap, isMap } from '../manifest/json';
import { GroupKind } from '../manifest/kind';
import { Manifest, isManifest } from '../manifest/manifest';
import { quote } from '../validation/wording';

export interface KubectlFlags {
  readonly kubectl?: string;
  readonly kubeconfig?: string;
  readonly context?: string;
}

/** What one request asks for. */
export interface Query extends GroupKind {
  /** None for a cluster-scoped kind, and for the context's namespace. */
  readonly namespace?: string;
  /** Asks for one object, which needs no permission to list. */
  readonly name?: string;
  readonly selector?: string;
}

/** Why a request has no result. */
export interface Fault {
  readonly fault: string;
  /** Whether it is of a sort that goes away by itself. */
  readonly passing: boolean;
  /** Set if the cluster answered, and the fault concerns only this kind. */
  readonly cause?: 'forbidden' | 'unserved';
}

export type Listing = { readonly items: readonly Manifest[] } | Fault;

/** Reads from a cluster. */
export interface Cluster {
  list(query: Query, timeoutMillis: number): Promise<Listing>;
}

interface Outcome {
  readonly error: ExecFileException | null;
  readonly stdout: string;
  readonly stderr: string;
}

interface Answer extends Outcome {
  readonly program: string;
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

/** Adds the flags of `KubectlFlags`. */
export function takesKubectl(command: Command): Command {
  return command
    .option('--kubeconfig <file>', 'passed to kubectl')
    .option('--context <name>', 'passed to kubectl')
    .option('--kubectl <program>', 'the client to run (default: kubectl, or else oc)');
}

/** The user's own kubectl or oc, so that their kubeconfig and login plugins work. It runs without a shell. */
export class Kubectl implements Cluster {
  private readonly programs: readonly string[];

  constructor(private readonly flags: KubectlFlags) {
    this.programs = flags.kubectl ? [flags.kubectl] : ['kubectl', 'oc'];
  }

  public async list(query: Query, timeoutMillis: number): Promise<Listing> {
    const { namespace, name, selector } = query;
    const args = name === undefined ? [] : [name, '--ignore-not-found'];
    const outcome = await this.get([typeOf(query).toLowerCase(), ...args], { 'output': 'json', 'chunk-size': '0', namespace, selector }, timeoutMillis);
    return outcome.error ? diagnose(outcome.program, query, outcome) : parse(outcome.program, query, outcome.stdout);
  }

  /** The JSON that the API server has at a URL path. */
  public async read(path: string, timeoutMillis: number): Promise<{ readonly body: JsonMap } | Fault> {
    const outcome = await this.get([], { raw: path }, timeoutMillis);
    if (outcome.error) return diagnose(outcome.program, { group: '', kind: path, name: '' }, outcome);
    try {
      const body: unknown = JSON.parse(outcome.stdout);
      if (isMap(body)) return { body };
    } catch {
      // It is reported below.
    }
    return { fault: `${outcome.program} printed no JSON for ${path}, but ${quote(outcome.stdout)}`, passing: false };
  }

  private async get(args: readonly string[], options: Partial<Record<string, string>>, timeoutMillis: number): Promise<Answer> {
    // `--request-timeout` would turn off kubectl's in-cluster configuration, so the process is timed instead.
    const { kubeconfig, context } = this.flags;
    const flags = Object.entries({ ...options, kubeconfig, context }).flatMap(([flag, value]) => value === undefined ? [] : [`--${flag}=${value}`]);
    for (const program of this.programs) {
      const outcome = await run(program, ['get', ...args, ...flags], timeoutMillis);
      if (outcome.error?.code !== 'ENOENT') return { ...outcome, program };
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

function typeOf({ kind, group }: GroupKind): string {
  return group ? `${kind}.${group}` : kind;
}

function parse(program: string, { name }: Query, stdout: string): Listing {
  try {
    if (name !== undefined) return { items: stdout.trim() === '' ? [] : [JSON.parse(stdout)].filter(isManifest) };
    return { items: JSON.parse(stdout).items.filter(isManifest) };
  } catch {
    return { fault: `${program} printed no list of objects, but ${quote(stdout)}`, passing: false };
  }
}

function diagnose(program: string, query: Query, { error, stdout, stderr }: Outcome): Fault {
  if (error?.killed) return { fault: `${program} got no answer in time`, passing: true };

  const lines = stderr.split('\n').map(line => line.trim()).filter(Boolean);
  const said = lines.filter(line => !LOG_LINE.test(line)).join(' ').replace(/^error: /, '') || lines.at(-1) || `it ended with ${error?.code ?? error?.signal}`;
  const lasting = (cause: string): Fault => ({ fault: `${cause}: ${said}`, passing: false });

  if (NO_CLUSTER.test(said)) return lasting(`${program} knows no cluster; log in, or pass --kubeconfig`);
  if (LOGIN.test(said) || stdout.includes('Please enter Username')) return lasting('the cluster refused the login; log in again');
  if (UNKNOWN_KIND.test(said)) {
    // kubectl says the same when it could not ask what the cluster serves. Its log then has the cause, among complaints about other groups.
    const cause = lines.find(line => (line.includes(`${query.group}/`) || line.includes('API group list')) && PASSING.test(line));
    if (cause) return { fault: cause, passing: true };
    return { ...lasting(`the cluster does not serve ${typeOf(query)}; check the context, or install its CRD first`), cause: 'unserved' };
  }
  if (!SETUP.test(said) && PASSING.test(said)) return { fault: said, passing: true };
  const fault = lasting(`${program} could not ${query.name === undefined ? 'list' : 'get'} ${typeOf(query)}`);
  return said.includes('(Forbidden)') ? { ...fault, cause: 'forbidden' } : fault;
}
