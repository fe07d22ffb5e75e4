import { IConstruct } from 'constructs';
import { SynthChecks } from './synth-checks';
import { SynthSettings, validateCharts } from './synth-verdict';
import { loadEngine } from '../catalog';
import { Document, isManifest } from '../manifest/manifest';
import { ValidationReport } from '../validation/finding';
import { withSuppression } from '../validation/suppression';

/** What the checks may assume about the cluster. */
export interface ValidationOptions {
  /**
   * The manifests that were last applied, or an export from the cluster. An object that has a previous version is judged as an update.
   *
   * @default - every object is judged as a create
   */
  readonly previous?: any[]; // eslint-disable-line @typescript-eslint/no-explicit-any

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

  /** The findings of plain manifests, which are taken to go to one cluster. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  public static checkManifests(manifests: any[], options: ValidationOptions = {}): ValidationReport {
    return loadEngine().validate(toDocuments(manifests), settingsFrom(options)).report;
  }

  private constructor() {}
}

function settingsFrom({ strict, platform, previous }: SynthValidationOptions): SynthSettings {
  return {
    ...(strict !== undefined && { strict }),
    ...(platform !== undefined && { platform }),
    ...(previous && { previous: toDocuments(previous) }),
  };
}

function toDocuments(manifests: readonly unknown[]): Document[] {
  return manifests.map((manifest, index) => {
    if (!isManifest(manifest)) throw new Error(`item ${index} is no Kubernetes manifest: it needs an apiVersion and a kind`);
    return { manifest, scope: '' };
  });
}
