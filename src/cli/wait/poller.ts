import { Cluster, Fault } from '../kubectl';
import { Collection } from './target';
import { InputError } from '../../manifest/input-error';
import { kindKey } from '../../manifest/kind';
import { Manifest, identify } from '../../manifest/manifest';

const PARALLEL_REQUESTS = 4;
const LONGEST_REQUEST_MILLIS = 60_000;
/** How long the last poll may go without an answer once the timeout has passed. While answers come, it is finished. */
const OVERTIME_MILLIS = 10_000;
/** A server that has just restarted refuses everyone, and knows no CRD, until it has filled its caches. */
const RESTART_MILLIS = 20_000;

/** What one poll learned. It asks for each kind and namespace once, however many objects need it. */
export class Snapshot {
  private readonly answers = new Map<string, Map<string, Manifest> | Fault>();

  public has(collection: Collection): boolean {
    return this.answers.has(keyOf(collection));
  }

  public set(collection: Collection, answer: Map<string, Manifest> | Fault): void {
    this.answers.set(keyOf(collection), answer);
  }

  /** By name, or undefined if the request failed. */
  public objectsOf(collection: Collection): ReadonlyMap<string, Manifest> | undefined {
    const answer = this.answers.get(keyOf(collection));
    return answer instanceof Map ? answer : undefined;
  }

  public faultOf(collection: Collection): Fault | undefined {
    const answer = this.answers.get(keyOf(collection));
    return answer instanceof Map ? undefined : answer;
  }
}

/** Makes the requests of one wait, and decides which faults end it. */
export class Poller {
  public hasAnswered = false;
  private hasAsked = false;
  private isFirstPoll = true;
  private refusedSince?: number;
  private lastAnswer = 0;

  constructor(private readonly cluster: Cluster, private readonly deadline: number) {}

  /** Lists what the wait cannot do without. A fault that will not pass ends the wait: at once on the first poll, later once it has lasted. */
  public async poll(collections: readonly Collection[]): Promise<Snapshot> {
    const snapshot = new Snapshot();
    await this.extend(snapshot, collections);

    const refusal = collections.map(collection => snapshot.faultOf(collection)).find(fault => fault && !fault.passing);
    const now = performance.now();
    this.refusedSince = refusal && (this.refusedSince ?? now);
    if (refusal && (this.isFirstPoll || now >= Math.min(this.refusedSince! + RESTART_MILLIS, this.deadline))) throw new InputError(refusal.fault);
    this.isFirstPoll = false;
    return snapshot;
  }

  /** Adds to a snapshot what it lacks. */
  public async extend(snapshot: Snapshot, collections: readonly Collection[]): Promise<void> {
    const distinct = new Map(collections.map(collection => [keyOf(collection), collection]));
    const queue = [...distinct.values()].filter(collection => !snapshot.has(collection));
    const fetchNext = async (): Promise<void> => {
      const collection = queue.shift()!;
      const timeout = Math.min(Math.max(this.deadline, this.lastAnswer) + OVERTIME_MILLIS - performance.now(), LONGEST_REQUEST_MILLIS);
      const listing = await this.cluster.list(collection, Math.max(Math.ceil(timeout), 1));
      this.hasAnswered ||= 'items' in listing;
      if ('items' in listing) this.lastAnswer = performance.now();
      snapshot.set(collection, 'items' in listing ? new Map(listing.items.map(item => [identify(item).name, item])) : listing);
    };

    // The very first request goes alone, so that a login plugin asks the user only once.
    if (!this.hasAsked && queue.length > 0) await fetchNext();
    this.hasAsked = true;
    await Promise.all(Array.from({ length: PARALLEL_REQUESTS }, async () => {
      while (queue.length > 0) await fetchNext();
    }));
  }
}

function keyOf(collection: Collection): string {
  return `${kindKey(collection)}/${collection.namespace ?? ''}`;
}
