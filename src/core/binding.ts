import { LabelSelector } from './label-selector';
import type { ObjectRef } from './references';

/** The binding that asks for credentials. */
export interface BindingConsumer {
  /**
   * The namespace of the binding and its workload.
   *
   * @default - the binding states none
   */
  readonly namespace?: string;
}

/** Where a binding finds its credentials. */
export interface BindingSource {
  /** A Secret, or a provisioned service whose `status.binding` names one. */
  readonly service: ObjectRef;

  /**
   * The `type` entry to add, such as `postgresql`.
   *
   * @default - the Secret has its own, or the binding must state one
   */
  readonly type?: string;

  /**
   * The `provider` entry to add.
   *
   * @default - none
   */
  readonly provider?: string;

  /**
   * The files that a baked binding shows to the app: the Secret's key for each file name. Every key must exist.
   *
   * @default - a file per key of the Secret, under the key's own name
   */
  readonly files?: { [fileName: string]: string };
}

/** Something whose credentials a ServiceBinding can hand to a workload. */
export interface IBindable {
  /** Prepares for one binding, and says where its credentials are. */
  bindTo(consumer: BindingConsumer): BindingSource;
}

/** The workloads that a binding hands credentials to. It has a name or a selector. */
export interface BindingTarget {
  /** The API group and version, such as `apps/v1`. */
  readonly apiVersion: string;

  /** The kind, such as `Deployment`. */
  readonly kind: string;

  /**
   * The name of the one workload.
   *
   * @default - the selector picks the workloads
   */
  readonly name?: string;

  /**
   * Picks workloads by their own labels.
   *
   * @default - the name picks one workload
   */
  readonly selector?: LabelSelector;

  /**
   * The namespace of the workloads.
   *
   * @default - that of the binding
   */
  readonly namespace?: string;
}

/** What a ServiceBinding takes as its workload: an `ObjectRef`, or a `servicebinding.Workload`. */
export interface IWorkload {
  /** Says which workloads are meant. */
  toBindingTarget(): BindingTarget;
}
