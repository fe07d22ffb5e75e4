import { Finding } from './finding';
import { Notice } from './notice';
import { ObjectIdentity } from '../manifest/manifest';

/** What an apply does to an object. */
export enum ChangeAction {
  /** The object is new. */
  CREATE = 'create',

  /** The object exists, and some of its fields change. */
  UPDATE = 'update',

  /** The object is no longer in the manifests, so a tool that prunes removes it. */
  DELETE = 'delete',
}

/** A consequence of a change that the manifests do not show. */
export interface PlannedEffect {
  /** The id of the effect, in the form `family/name`. Ids never change. */
  readonly id: string;

  /** Whether machines, data or a control plane are lost or replaced, or the step cannot be undone. */
  readonly destructive: boolean;

  /** Whether something that is running restarts, reboots or stops. It is true of every destructive effect too. */
  readonly disruptive: boolean;

  /** What will happen. */
  readonly message: string;
}

/** One field that an update changes. */
export interface ChangedValue {
  /** The field, such as `spec.replicas`. */
  readonly path: string;

  /**
   * What the field holds now.
   *
   * @default - the field is new, or its value is hidden
   */
  readonly before?: any; // eslint-disable-line @typescript-eslint/no-explicit-any

  /**
   * What the field will hold.
   *
   * @default - the field is removed, or its value is hidden
   */
  readonly after?: any; // eslint-disable-line @typescript-eslint/no-explicit-any

  /**
   * The file or systemd unit whose text the field holds. `before` is then the decoded lines that go, and `after` those that come.
   *
   * @default - the values are the field's own
   */
  readonly linesOf?: string;

  /**
   * Whether the values are left out because they are secret.
   *
   * @default false
   */
  readonly hidden?: boolean;
}

/** One object that is created, changed or deleted. */
export interface PlannedChange {
  /** The object. */
  readonly object: ObjectIdentity;

  /** What happens to it. */
  readonly action: ChangeAction;

  /**
   * The name of the object's cluster. Under the scope `folder`, that is the path of its folder below the path that was read.
   *
   * @default - no cluster is stated
   */
  readonly cluster?: string;

  /**
   * The file that holds the object. For a delete, that is the previous file.
   *
   * @default - the object did not come from a file
   */
  readonly file?: string;

  /**
   * The construct that made the object.
   *
   * @default - the object did not come from a construct
   */
  readonly constructPath?: string;

  /** The paths of the fields that an update changes, sorted. */
  readonly paths: string[];

  /** What each field of `paths` holds before and after, in the same order. A Secret's values are never given. */
  readonly values: ChangedValue[];

  /** What follows from the change in the cluster. */
  readonly effects: PlannedEffect[];
}

/** What applying a set of manifests will do. */
export interface PlanReport {
  /** Creates and updates in the order of the manifests, then deletes. Unchanged objects are left out. */
  readonly changes: PlannedChange[];

  /** The findings of the new manifests and of the deletes. An error means that the cluster would refuse the change. */
  readonly findings: Finding[];

  /** Advice that fails nothing. */
  readonly notices: Notice[];
}
