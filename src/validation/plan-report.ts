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

/** One object that is created, changed or deleted. */
export interface PlannedChange {
  /** The object. */
  readonly object: ObjectIdentity;

  /** What happens to it. */
  readonly action: ChangeAction;

  /** The leaves that an update changes, sorted. Values are never given, as they may be secret. */
  readonly paths: string[];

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
