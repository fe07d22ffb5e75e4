import { Notice } from './notice';
import { ObjectIdentity, formatIdentity } from '../manifest/manifest';

/** How serious a finding is. */
export enum Severity {
  /** The cluster would refuse the object. */
  ERROR = 'error',

  /** The cluster would accept the object, and it would then not work. */
  WARNING = 'warning',
}

/** One mistake in one object. */
export interface Finding {
  /** The id of the rule, such as `machineapi/selector-match`. Ids never change. */
  readonly rule: string;

  /** Whether the cluster would refuse the object. */
  readonly severity: Severity;

  /** The faulty field, such as `spec.resources[0].kind` or `metadata.labels["a.b/c"]`. */
  readonly path: string;

  /** What is wrong, and with which value. */
  readonly message: string;

  /** How to fix it. */
  readonly hint: string;

  /** The object that has the mistake. */
  readonly object: ObjectIdentity;

  /**
   * The construct that made the object.
   *
   * @default - the object did not come from a construct
   */
  readonly constructPath?: string;

  /**
   * The file that holds the object.
   *
   * @default - the object did not come from a file
   */
  readonly file?: string;

  /**
   * The 1-based line of the faulty key, or of its nearest ancestor that is present.
   *
   * @default - the object did not come from a file
   */
  readonly line?: number;

  /**
   * The folder of the kustomization that built the object. `file` is then the source of the faulty field, or else that kustomization.
   *
   * @default - the object was not built with `--kustomize`
   */
  readonly overlay?: string;
}

/** What a validation run counted. */
export interface ValidationSummary {
  /** Objects of the kinds that have a schema: this library's, and those that were passed in. */
  readonly checked: number;

  /** Objects of other kinds, and files that hold no manifests. They are not known to be valid. */
  readonly skipped: number;

  /** Findings that a suppression hid. */
  readonly suppressed: number;

  /** Findings that are errors. */
  readonly errors: number;

  /** Findings that are warnings. */
  readonly warnings: number;
}

/** The outcome of a validation run. */
export interface ValidationReport {
  /** Every finding that is not suppressed, in the order of the objects. */
  readonly findings: Finding[];

  /** The counts. */
  readonly summary: ValidationSummary;

  /** The kinds of the skipped objects, such as `apps/v1 Deployment`, in the order of the input. */
  readonly skippedKinds: string[];

  /** Advice that fails nothing. */
  readonly notices: Notice[];
}

/** Adds the files that held no manifests to a report's counts. */
export function withSkipped(report: ValidationReport, files: number): ValidationReport {
  return { ...report, summary: { ...report.summary, skipped: report.summary.skipped + files } };
}

/** A finding on one line, without its location. */
export function formatFinding({ object, overlay, path, message, hint, rule }: Finding): string {
  return `${formatIdentity(object)}${overlay === undefined ? '' : ` (overlay ${overlay})`}${path ? ` ${path}` : ''}: ${message}; ${hint} [${rule}]`;
}
