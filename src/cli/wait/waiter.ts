import { FailedMembers } from './failed-members';
import { Cluster } from '../kubectl';
import { Poller, Snapshot } from './poller';
import { Progress } from './progress';
import { Collection, Target } from './target';
import { HealthCheck, IS_STALE } from '../../health/check';
import { Verdict, decide, holds } from '../../health/reader';
import { HealthRegistry } from '../../health/registry';
import { HealthStatus, ObjectHealth } from '../../health/status';
import { formatGoDuration } from '../../manifest/go-duration';
import { at } from '../../manifest/json';
import { Manifest, formatIdentity, identify } from '../../manifest/manifest';
import { passes } from '../health-report';

/** Times are in milliseconds. */
export interface WaitOptions {
  readonly timeout: number;
  readonly settle: number;
  readonly grace: number;
  readonly interval: number;
  readonly suspendedIsHealthy?: boolean;
}

export interface WaitResult {
  /** In the order of the targets. */
  readonly objects: readonly ObjectHealth[];
  /** The last fault, if no request ever succeeded. */
  readonly unreachable?: string;
}

interface Watched {
  readonly collection: Collection;
  readonly check: HealthCheck;
  report: ObjectHealth;
  /** What the latest poll saw. It is undefined if that poll failed. */
  sighting?: { readonly terminal: boolean; readonly mayLag: boolean };
  /** The verdict and the version of the spec that it was given on, and when the two were first seen. */
  state?: { readonly key: string; readonly since: number };
}

const NOT_FOUND: Verdict = { health: HealthStatus.PROGRESSING, message: 'it does not exist yet' };

/** Polls a cluster until its objects are healthy, one has failed, or time is up. */
export class Waiter {
  private readonly start = performance.now();
  private readonly watched = new Map<Target, Watched>();
  private readonly poller: Poller;

  constructor(
    private readonly registry: HealthRegistry,
    private readonly targets: readonly Target[],
    cluster: Cluster,
    private readonly progress: Progress,
    private readonly options: WaitOptions,
  ) {
    this.poller = new Poller(cluster, this.start + options.timeout);
    for (const target of targets) {
      if (target.check) this.watched.set(target, { collection: target.collection, check: target.check, report: target.initial });
    }
  }

  public async run(): Promise<WaitResult> {
    const { timeout, interval } = this.options;
    const watched = [...this.watched.values()];
    for (;;) {
      const snapshot = await this.poller.poll(watched.map(({ collection }) => collection));
      const notes = await this.observe(watched, snapshot);
      const now = performance.now();
      this.progress.update(now - this.start, watched.filter(({ state }) => state).map(({ report }) => report), notes);

      const failure = watched.map(entry => this.failureOf(entry, now)).find(Boolean);
      const left = this.start + timeout - now;
      // When time is up, an object that is healthy has settled for as long as the user allows.
      const done = watched.every(entry => this.isReady(entry, left > 0 ? now : Infinity));
      if (done || failure || left <= 0) {
        if (!done) this.progress.conclude(`Gave up: ${failure ?? `the timeout of ${formatGoDuration(timeout)} has passed`}.`);
        return this.result(snapshot);
      }
      await new Promise(resolve => setTimeout(resolve, Math.min(interval, left)));
    }
  }

  /** @returns the faults of this poll, for the user */
  private async observe(watched: readonly Watched[], snapshot: Snapshot): Promise<string[]> {
    const seen = watched.map(entry => {
      const live = snapshot.objectsOf(entry.collection)?.get(entry.report.object.name);
      const verdict = live ? decide(entry.check, live) : NOT_FOUND;
      // A controller that has yet to see the new spec may be about to remove the failed members.
      const stuck = live && verdict.health === HealthStatus.PROGRESSING && !holds(IS_STALE, live) && !at(live, 'metadata', 'deletionTimestamp');
      const query = stuck ? entry.check.membersOf?.(live) : undefined;
      return { entry, live, verdict, members: query && { ...query.kind, namespace: entry.collection.namespace }, selector: query?.selector };
    });
    await this.poller.extend(snapshot, seen.flatMap(({ members }) => members ?? []));

    const notes = new Set<string>();
    const failures = new FailedMembers(this.registry, snapshot);
    const now = performance.now();
    for (const { entry, live, verdict, members, selector } of seen) {
      const fault = snapshot.faultOf(entry.collection);
      const memberFault = members && snapshot.faultOf(members);
      if (memberFault) notes.add(`cannot look for a failed ${members.kind}: ${memberFault.fault}`);
      if (fault) {
        notes.add(`retrying: ${fault.fault}`);
        entry.sighting = undefined;
      } else {
        record(entry, live, (live && members && failures.verdictOn(live, members, selector)) ?? verdict, now);
      }
    }
    return [...notes];
  }

  private isReady({ report, sighting, state }: Watched, now: number): boolean {
    return sighting !== undefined && passes(report.health, this.options) && (!sighting.mayLag || now - state!.since >= this.options.settle);
  }

  private failureOf({ report, sighting, state }: Watched, now: number): string | undefined {
    if (!sighting || report.health !== HealthStatus.DEGRADED) return undefined;
    const { grace } = this.options;
    if (sighting.terminal) return `${formatIdentity(report.object)} has failed, and will not be retried`;
    return now - state!.since >= grace ? `${formatIdentity(report.object)} has been degraded for ${formatGoDuration(grace)}` : undefined;
  }

  private result(snapshot: Snapshot): WaitResult {
    let lastFault: string | undefined;
    const objects = this.targets.map(target => {
      const { report, state } = this.watched.get(target) ?? { report: target.initial };
      const fault = target.check && snapshot.faultOf(target.collection)?.fault;
      if (!fault) return report;
      lastFault = fault;
      return { object: report.object, health: HealthStatus.UNKNOWN, message: `${state ? `last seen ${report.health}, then: ` : ''}${fault}` };
    });
    return { objects, unreachable: this.poller.hasAnswered ? undefined : lastFault };
  }
}

function record(entry: Watched, live: Manifest | undefined, { health, message, terminal = false }: Verdict, now: number): void {
  const { apiVersion } = entry.report.object;
  entry.report = { object: live ? { ...identify(live), apiVersion } : entry.report.object, health, message };
  entry.sighting = { terminal, mayLag: live !== undefined && entry.check.mayLag?.(live) === true };
  const key = JSON.stringify([health, at(live, 'metadata', 'uid'), at(live, 'metadata', 'generation')]);
  if (key !== entry.state?.key) entry.state = { key, since: now };
}
