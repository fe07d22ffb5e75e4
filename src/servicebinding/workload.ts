import { KnownWorkload, WORKLOADS } from './api/workload-kinds';
import { BindingTarget, IWorkload } from '../core/binding';
import { LabelSelector } from '../core/label-selector';

/** A kind of workload, at one version of its API. */
export class WorkloadKind {
  /** A Deployment of `apps/v1`. */
  public static readonly DEPLOYMENT = WorkloadKind.known(WORKLOADS.deployment);

  /** A StatefulSet of `apps/v1`. */
  public static readonly STATEFUL_SET = WorkloadKind.known(WORKLOADS.statefulSet);

  /** A DaemonSet of `apps/v1`. */
  public static readonly DAEMON_SET = WorkloadKind.known(WORKLOADS.daemonSet);

  /** A ReplicaSet of `apps/v1`. */
  public static readonly REPLICA_SET = WorkloadKind.known(WORKLOADS.replicaSet);

  /** A Job of `batch/v1`. The controller can bind one only as it is created, so baking is safer. */
  public static readonly JOB = WorkloadKind.known(WORKLOADS.job);

  /** A CronJob of `batch/v1`. */
  public static readonly CRON_JOB = WorkloadKind.known(WORKLOADS.cronJob);

  /** A Pod. Only baking can bind one. */
  public static readonly POD = WorkloadKind.known(WORKLOADS.pod);

  /** Any other kind, such as `WorkloadKind.of('keda.sh/v1alpha1', 'ScaledJob')`. */
  public static of(apiVersion: string, kind: string): WorkloadKind {
    return new WorkloadKind(apiVersion, kind);
  }

  private static known({ group, version, kind }: KnownWorkload): WorkloadKind {
    return new WorkloadKind(group ? `${group}/${version}` : version, kind);
  }

  /** The API group and version. */
  public readonly apiVersion: string;

  /** The kind. */
  public readonly kind: string;

  private constructor(apiVersion: string, kind: string) {
    this.apiVersion = apiVersion;
    this.kind = kind;
  }
}

/** Workloads in the binding's namespace, by name or by labels. For a construct of this app, use `ObjectRef.of`. */
export class Workload implements IWorkload {
  /** The workload that has this name. */
  public static fromName(kind: WorkloadKind, name: string): Workload {
    return new Workload(kind, { name });
  }

  /** The workloads whose own labels match. The labels of their pod templates do not count. */
  public static fromSelector(kind: WorkloadKind, selector: LabelSelector): Workload {
    if (Object.keys(selector.matchLabels ?? {}).length === 0 && (selector.matchExpressions ?? []).length === 0) {
      throw new Error(`an empty selector hands the credentials to every ${kind.kind} in the namespace; add a label, or use Workload.all`);
    }
    return new Workload(kind, { selector });
  }

  /** Every workload of a kind in the namespace. */
  public static all(kind: WorkloadKind): Workload {
    return new Workload(kind, { selector: {} });
  }

  private readonly target: BindingTarget;

  private constructor({ apiVersion, kind }: WorkloadKind, choice: Pick<BindingTarget, 'name' | 'selector'>) {
    this.target = { apiVersion, kind, ...choice };
  }

  public toBindingTarget(): BindingTarget {
    return this.target;
  }
}
