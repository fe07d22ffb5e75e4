import { IConstruct } from 'constructs';
import { documentsFrom, inputFrom, previousFrom } from './sources';
import { SynthChecks } from '../synth/synth-checks';
import { SynthSettings, validateCharts } from '../synth/verdict';
import { loadEngine } from '../catalog';
import { ValidationReport, withSkipped } from '../validation/finding';
import { withSuppression } from '../validation/suppression';

/** Which objects are taken to go to one cluster, and so can conflict with each other. */
export enum ConflictScope {
  /** The objects of one file, or of one chart in an app. */
  FILE = 'file',

  /** The objects of the files in one folder, or of a whole app. */
  FOLDER = 'folder',

  /** All objects. */
  ALL = 'all',
}

/** What the checks may assume about the cluster. */
export interface ValidationOptions {
  /**
   * The manifests that were last applied, or an export from the cluster. An object that has a previous version is judged as an update.
   *
   * @default - every object is judged as a create
   */
  readonly previous?: any[]; // eslint-disable-line @typescript-eslint/no-explicit-any

  /**
   * Files and folders that hold previous manifests, beside those in `previous`. They are read at once.
   *
   * @default - none
   */
  readonly previousPaths?: string[];

  /**
   * Which objects go to one cluster. A list of manifests always does.
   *
   * @default ConflictScope.FILE
   */
  readonly conflictScope?: ConflictScope;

  /**
   * The cluster's infrastructure platform, such as `aws`.
   *
   * @default - each Machine API provider is told from the `kind` of its value
   */
  readonly platform?: string;
}

/** How an app is checked at synth. */
export interface SynthValidationOptions extends ValidationOptions {
  /**
   * Whether warnings fail the synth too.
   *
   * @default false
   */
  readonly strict?: boolean;
}

/** How files are checked. */
export interface FileValidationOptions extends ValidationOptions {
  /**
   * Globs of files and folders to leave out.
   *
   * @default - none
   */
  readonly exclude?: string[];
}

/** The checks: at synth, and as data for tests. */
export class Validation {
  /**
   * Checks the whole app at every synth.
   *
   * Any construct of this library turns the checks on. Call this to set options, or for an app that has only L1s or `Include`.
   *
   * @param scope the app, or any construct in it
   */
  public static enable(scope: IConstruct, options: SynthValidationOptions = {}): void {
    const checks = SynthChecks.of(scope);
    checks.settings = { ...checks.settings, ...settingsFrom(options) };
  }

  /**
   * Hides one rule's findings on every object at or below a construct, those added later included.
   *
   * It writes the annotation `cdk8s-platform/suppress`, so the command line and the plugin honour it too.
   *
   * @param ruleId the id that the finding ends with
   * @param reason why the rule does not apply here
   */
  public static suppress(scope: IConstruct, ruleId: string, reason: string): void {
    if (reason.trim() === '') throw new Error(`${scope.node.path}: the suppression of ${ruleId} needs a reason`);
    SynthChecks.of(scope).addTransform(scope, manifest => withSuppression(manifest, ruleId, reason));
  }

  /**
   * The findings of a whole app. It throws on none of them, and writes nothing.
   *
   * @param scope the app, or any construct in it
   */
  public static checkApp(scope: IConstruct, options: ValidationOptions = {}): ValidationReport {
    const checks = SynthChecks.of(scope);
    return validateCharts(checks.render(), { ...checks.settings, ...settingsFrom(options) });
  }

  /** The findings of plain manifests, which are taken to go to one cluster. A `List` stands for its items. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  public static checkManifests(manifests: any[], options: ValidationOptions = {}): ValidationReport {
    return loadEngine().validate(documentsFrom(manifests), settingsFrom(options)).report;
  }

  /**
   * The findings of YAML and JSON files, as `cdk8s-platform validate` gives them.
   *
   * It throws if a file cannot be read, or if a path holds no manifest.
   *
   * @param paths files, and folders to read recursively
   */
  public static checkFiles(paths: string[], options: FileValidationOptions = {}): ValidationReport {
    const reading = { exclude: options.exclude, scope: options.conflictScope };
    const { documents, skipped } = inputFrom(paths, reading);
    const { report } = loadEngine().validate(documents, { platform: options.platform, previous: previousFrom(options, reading) });
    return withSkipped(report, skipped.length);
  }

  private constructor() {}
}

function settingsFrom({ strict, platform, conflictScope, ...sources }: SynthValidationOptions): SynthSettings {
  const previous = previousFrom(sources, { scope: conflictScope });
  return {
    ...(strict !== undefined && { strict }),
    ...(platform !== undefined && { platform }),
    ...(conflictScope !== undefined && { singleScope: conflictScope !== ConflictScope.FILE }),
    ...(previous && { previous }),
  };
}
