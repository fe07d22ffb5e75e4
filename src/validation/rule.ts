import { Severity } from './finding';
import type { Inventory } from './inventory';
import type { Schema } from './schema/shape';
import { ClusterContext } from '../manifest/cluster';
import { FieldPath } from '../manifest/field-path';
import { GroupKind, Kind } from '../manifest/kind';
import { Document, Manifest, ObjectIdentity } from '../manifest/manifest';

export type Operation = 'create' | 'update' | 'delete';

/** One object of the input, as admission sees it. Nothing in it may be changed. */
export interface Subject {
  readonly document: Document;
  readonly identity: ObjectIdentity;
  /** The cluster that the object goes to. */
  readonly cluster: ClusterContext;
  /** Undefined for a kind that has no schema. */
  readonly kind?: Kind;
  /** The schema that the object was checked against, if its version is served. */
  readonly schema?: Schema;
  /** Its place in the order of the input. */
  readonly position: number;
  readonly operation: Operation;
  /** The manifest as the user wrote it. */
  readonly written: Manifest;
  /** What the server would store: merged into `stored` on update, without unknown fields, with defaults. It may break the schema. */
  readonly object: Manifest;
  /** What the cluster holds now, with its status. Set on update and delete. */
  readonly stored?: Manifest;
  /** The object equals its previous version, so kubectl never sends it. It is judged as a create, and all its findings are warnings. */
  readonly unchanged: boolean;
}

export interface ReportOptions {
  /** For a rule whose verdict depends on the circumstances. */
  readonly severity?: Severity;
  /** The object that has the faulty field, when it is not the one being checked. */
  readonly on?: Subject;
  /** Only where the path alone does not give the line. */
  readonly line?: number;
}

/**
 * Records a finding.
 *
 * @param message what is wrong, with the value: `must be 0 or more, got -1`
 * @param hint the fix: `use 0 to scale down`
 */
export type Report = (path: FieldPath, message: string, hint: string, options?: ReportOptions) => void;

/** What the rule catalogue says about a rule. */
export interface RuleInfo {
  /** `family/name`. Users store it in suppressions, so it never changes. */
  readonly id: string;
  readonly severity: Severity;
  /** One sentence that states what must hold. */
  readonly summary: string;
  /** The upstream repository and file that the rule comes from. */
  readonly source: string;
  /** The rule checks an API's own template syntax. Its faults therefore do not show that the whole manifest is a template. */
  readonly readsPlaceholders?: boolean;
  /** It faults one field because another is absent, and its message does not name that other. A partial object is spared it. */
  readonly needsWholeObject?: boolean;
}

/** One fact about an API, as a check of a rendered manifest. */
export interface Rule extends RuleInfo {
  readonly kinds: readonly GroupKind[];
  /** Create and update, unless stated. */
  readonly operations?: readonly Operation[];
  /** Must not change anything, and must not throw, whatever JSON the fields hold. */
  check(subject: Subject, report: Report, inventory: Inventory): void;
}

/** The `kinds` of a rule in `Registry.documentRules`. */
export const EVERY_KIND: readonly GroupKind[] = [];

/** What a stage or a rule found. The engine turns it into a finding, unless it is suppressed or repeats another. */
export interface Fault {
  readonly rule: RuleInfo;
  readonly severity: Severity;
  readonly path: FieldPath;
  readonly message: string;
  readonly hint: string;
  /** Only where the path alone does not give the line. */
  readonly line?: number;
}

export function fault(rule: RuleInfo, path: FieldPath, message: string, hint: string): Fault {
  return { rule, severity: rule.severity, path, message, hint };
}
