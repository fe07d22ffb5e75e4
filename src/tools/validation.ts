import { IConstruct } from 'constructs';
import { additionsFrom, documentsFrom, inputFrom, layoutOf, previousFrom, statementFrom } from './sources';
import { createRegistry, validate } from '../catalog';
import { suppress } from '../core/suppress';
import { Checks, SynthSettings } from '../synth/checks';
import { enableChecks } from '../synth/hook';
import { Rendering } from '../synth/rendering';
import type { IRule } from '../validation/custom-rule';
import { ValidationReport, withSkipped } from '../validation/finding';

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
   * Which objects count as going to one cluster, among those that are in no `Cluster`.
   *
   * The manifests of a list that you pass always count as one cluster's.
   *
   * @default ConflictScope.FILE
   */
  readonly conflictScope?: ConflictScope;

  /**
   * The cluster's infrastructure platform, such as `aws`.
   *
   * @default - the checks take the platform from the `kind` of each Machine API provider value
   */
  readonly platform?: string;

  /**
   * The OpenShift release to judge by, such as `4.18`. It overrides what a `Cluster` states.
   *
   * Give the next release to learn whether the objects are still valid after an upgrade.
   *
   * @default - that of each object's cluster, or else the newest
   */
  readonly openshift?: string;

  /**
   * The Gardener release to judge by, such as `1.135`. It overrides what a `Cluster` states.
   *
   * @default - that of each object's cluster, or else the newest
   */
  readonly gardener?: string;

  /**
   * The facts file of the one cluster that all objects go to, as `cdk8s-platform discover` prints it.
   *
   * @default - the facts of each object's cluster, if it has any
   */
  readonly clusterFile?: string;

  /**
   * Files and folders with CRDs or OpenAPI v3 documents. Objects of their kinds are checked as the API server would. They are read at once.
   *
   * @default - only the kinds of this library are checked
   */
  readonly schemas?: string[];

  /**
   * Whether an object of a kind without a schema is an error.
   *
   * @default - such an object is counted as skipped
   */
  readonly requireSchemas?: boolean;

  /**
   * Files and folders with ValidatingAdmissionPolicies, their bindings and their parameters. They are read at once.
   *
   * @default - none
   */
  readonly policies?: string[];

  /**
   * Rules of your own. In an app they join the rules that it was given before, and replace those that have the same ids.
   *
   * @default - only the built-in rules
   */
  readonly rules?: IRule[];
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
    const checks = Checks.of(scope);
    checks.settings = settingsFrom(checks, options);
    enableChecks(scope);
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
    suppress(scope, ruleId, reason);
  }

  /**
   * The findings of a whole app. It throws on none of them, and writes nothing.
   *
   * @param scope the app, or any construct in it
   */
  public static checkApp(scope: IConstruct, options: ValidationOptions = {}): ValidationReport {
    const checks = Checks.of(scope);
    return checks.run(Rendering.of(scope).render(), settingsFrom(checks, options), (...input) => validate(...input).report);
  }

  /** The findings of plain manifests, which are taken to go to one cluster. A `List` stands for its items. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  public static checkManifests(manifests: any[], options: ValidationOptions = {}): ValidationReport {
    const registry = createRegistry().with(additionsFrom(options));
    const previous = previousFrom(registry, options, { scope: options.conflictScope });
    return validate(registry, documentsFrom(manifests), { previous, cluster: statementFrom(options), rules: options.rules }).report;
  }

  /**
   * The findings of YAML and JSON files, as `cdk8s-platform validate` gives them.
   *
   * It throws if a file cannot be read, or if a path holds no manifest.
   *
   * @param paths files, and folders to read recursively
   */
  public static checkFiles(paths: string[], options: FileValidationOptions = {}): ValidationReport {
    const reading = { exclude: options.exclude, scope: options.conflictScope, layout: layoutOf(options.clusterFile) };
    const registry = createRegistry().with(additionsFrom(options));
    const { documents, skipped } = inputFrom(registry, paths, { ...reading, allowEmpty: 'unfinished' });
    const previous = previousFrom(registry, options, reading);
    const { report } = validate(registry, documents, { previous, cluster: statementFrom(options), rules: options.rules });
    return withSkipped(report, skipped.length);
  }

  private constructor() {}
}

/** An app's settings, with those that the options state in their place. */
export function settingsFrom(checks: Checks, options: SynthValidationOptions): SynthSettings {
  const { settings } = checks;
  const { strict = settings.strict, conflictScope = options.clusterFile === undefined ? undefined : ConflictScope.ALL } = options;
  const additions = additionsFrom(options);
  const registry = Object.keys(additions).length > 0 ? checks.registry.with(additions) : settings.registry;
  return {
    strict,
    registry,
    rules: [...(settings.rules ?? []).filter(({ id }) => !options.rules?.some(rule => rule.id === id)), ...options.rules ?? []],
    cluster: { ...settings.cluster, ...statementFrom(options) },
    singleScope: conflictScope === undefined ? settings.singleScope : conflictScope !== ConflictScope.FILE,
    previous: options.previous || options.previousPaths
      ? previousFrom(registry ?? checks.registry, options, { scope: conflictScope })
      : settings.previous,
  };
}
