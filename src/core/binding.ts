import { ObjectRef } from './references';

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
