import { Construct } from 'constructs';
import { SINGLETON_NAME } from './api/operator';
import { KubeSchedulerSpec } from '../../imports/operator.openshift.io';
import { Loose } from '../core/l1-body';
import { guardAgainstPruning } from '../core/prune-guard';
import { Resource, ResourceProps } from '../core/resource';
import { Kind } from '../manifest/kind';
import { Validation } from '../tools/validation';

/** How much a component logs. */
export enum LogLevel {
  /** What is needed to run a cluster. */
  NORMAL = 'Normal',

  /** Enough to follow a common fault. */
  DEBUG = 'Debug',

  /** Enough to follow single requests. */
  TRACE = 'Trace',

  /** Everything, request bodies and their secrets included. */
  TRACE_ALL = 'TraceAll',
}

/** Whether the operator runs its component. There is no state in which it does not: three of the four kinds refuse those. */
export enum ManagementState {
  /** The operator keeps the component running and up to date. */
  MANAGED = 'Managed',

  /** As `MANAGED`, but an unmet prerequisite does not hold back an upgrade. Do not use it on `KubeApiServer`, whose operator then stops rendering its pods. */
  FORCE = 'Force',
}

/** How many old revisions of the static pods stay on disk and in the API. */
export class RevisionLimit {
  /** Keeps every revision. */
  public static readonly UNLIMITED = new RevisionLimit(-1);

  /** Keeps this many revisions, at least one. */
  public static of(count: number): RevisionLimit {
    if (!Number.isInteger(count) || count < 1) {
      throw new Error(`a revision limit is a whole number of 1 or more, got ${count}; use RevisionLimit.UNLIMITED to keep all, or leave the prop out to keep 5`);
    }
    return new RevisionLimit(count);
  }

  /** The limit as the manifest states it: -1 stands for all. */
  public readonly value: number;

  private constructor(value: number) {
    this.value = value;
  }
}

/** Configuration that Red Hat does not support. While any is set, the cluster cannot upgrade to the next minor version. */
export interface UnsupportedConfigOverrides {
  /** Why this is worth blocking upgrades. It is written to the object, as the suppression of `openshift/overrides-set`. */
  readonly reason: string;

  /**
   * What to merge over the component's configuration. An empty map writes nothing.
   *
   * @default - none
   */
  readonly config?: { [field: string]: any }; // eslint-disable-line @typescript-eslint/no-explicit-any
}

/** What all four operators take. A prop that is left out claims no field, so the cluster's own value stays. */
export interface StaticPodOperatorProps extends ResourceProps {
  /**
   * How much the component logs. A change restarts its pods.
   *
   * @default - omitted; the cluster starts at `NORMAL`
   */
  readonly logLevel?: LogLevel;

  /**
   * How much the operator itself logs.
   *
   * @default - omitted; the cluster starts at `NORMAL`
   */
  readonly operatorLogLevel?: LogLevel;

  /**
   * Whether the operator may hold back an upgrade.
   *
   * @default - omitted; the cluster starts at `MANAGED`
   */
  readonly managementState?: ManagementState;

  /**
   * Any change to this text, its removal included, restarts the pods. Never make it from a time or a random value, or every apply does.
   *
   * @default - omitted
   */
  readonly forceRedeploymentReason?: string;

  /**
   * How many failed revisions to keep. With `UNLIMITED` make `succeededRevisionLimit` unlimited too, or a failed revision can crash the pruner.
   *
   * @default - omitted; the operator keeps 5
   */
  readonly failedRevisionLimit?: RevisionLimit;

  /**
   * How many successful revisions to keep.
   *
   * @default - omitted; the operator keeps 5
   */
  readonly succeededRevisionLimit?: RevisionLimit;

  /**
   * Unsupported configuration, with the reason for it. It blocks minor upgrades of the cluster.
   *
   * @default - none
   */
  readonly unsupportedConfigOverrides?: UnsupportedConfigOverrides;

  /**
   * Whether to tell Argo CD and Flux never to delete the object. It is the cluster's own, and nothing else protects it. kubectl ignores the guard.
   *
   * @default true
   */
  readonly pruneGuard?: boolean;
}

/**
 * The base of the operators that run a control-plane component as static pods.
 *
 * The cluster has one object of each kind from its installation on, named `cluster`. A construct updates that object, and states only what you set.
 */
export abstract class StaticPodOperator extends Resource {
  protected constructor(scope: Construct, id: string) {
    super(scope, id);
  }

  /**
   * @param body makes the manifest from the part of the spec that all kinds share
   * @param moreOverrides what the kind's own props add to the unsupported overrides
   * @internal
   */
  protected _defineOperator(
    kind: Kind,
    props: StaticPodOperatorProps,
    body: (spec: Loose<KubeSchedulerSpec>) => object | undefined,
    moreOverrides?: object,
  ): void {
    const overrides = { ...props.unsupportedConfigOverrides?.config, ...moreOverrides };
    const overridden = Object.values(overrides).some(value => value !== undefined);
    this._define({
      kind,
      props,
      name: SINGLETON_NAME,
      body: () => body({
        logLevel: props.logLevel,
        operatorLogLevel: props.operatorLogLevel,
        managementState: props.managementState,
        forceRedeploymentReason: props.forceRedeploymentReason,
        failedRevisionLimit: props.failedRevisionLimit?.value,
        succeededRevisionLimit: props.succeededRevisionLimit?.value,
        unsupportedConfigOverrides: overridden ? overrides : undefined,
      }),
    });
    guardAgainstPruning(this, props);
    if (overridden) Validation.suppress(this.apiObject, 'openshift/overrides-set', props.unsupportedConfigOverrides?.reason ?? '');
  }
}
