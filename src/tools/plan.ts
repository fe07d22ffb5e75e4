import { IConstruct } from 'constructs';
import { documentsFrom, inputFrom, previousFrom } from './sources';
import { SynthChecks } from '../synth/synth-checks';
import { documentsOf } from '../synth/verdict';
import { ConflictScope, ValidationOptions } from './validation';
import { loadEngine } from '../catalog';
import { InputError } from '../manifest/input-error';
import { Document } from '../manifest/manifest';
import { PlanSettings, planChanges } from '../validation/plan';
import { PlanReport } from '../validation/plan-report';

/** What to compare with. One of `previous` and `previousPaths` is needed. */
export interface PlanOptions extends ValidationOptions {
  /**
   * Whether every exported object that the new manifests lack counts as deleted.
   *
   * @default - only those with kubectl's last-applied annotation do, since controllers make objects too
   */
  readonly prune?: boolean;
}

/** What to compare files with. */
export interface FilePlanOptions extends PlanOptions {
  /**
   * Globs of files and folders to leave out, on both sides.
   *
   * @default - none
   */
  readonly exclude?: string[];
}

/** What applying manifests over the previous ones will do, as `cdk8s-platform plan` reports it. */
export class Plan {
  /**
   * The plan for a whole app. It writes nothing.
   *
   * @param scope the app, or any construct in it
   * @param options what is not given here is taken from the app's validation options
   */
  public static forApp(scope: IConstruct, options: PlanOptions): PlanReport {
    const checks = SynthChecks.of(scope);
    const { conflictScope, platform = checks.settings.platform, prune } = options;
    const singleScope = conflictScope ? conflictScope !== ConflictScope.FILE : checks.settings.singleScope;
    const previous = previousFrom(options, { scope: conflictScope }) ?? checks.settings.previous;
    const documents = documentsOf(checks.render(), { singleScope }).filter(document => !document.unwritten);
    return plan(documents, { previous, platform, prune });
  }

  /** The plan for plain manifests, which are taken to go to one cluster. */
  public static forManifests(manifests: any[], options: PlanOptions): PlanReport { // eslint-disable-line @typescript-eslint/no-explicit-any
    return plan(documentsFrom(manifests), { ...options, previous: previousFrom(options, { scope: options.conflictScope }) });
  }

  /**
   * The plan for YAML and JSON files. It throws if a file cannot be read, or if a path holds no manifest.
   *
   * @param paths files, and folders to read recursively
   */
  public static forFiles(paths: string[], options: FilePlanOptions): PlanReport {
    const reading = { exclude: options.exclude, scope: options.conflictScope };
    return plan(inputFrom(paths, { ...reading, allowEmpty: 'list', everyKind: true }).documents, { ...options, previous: previousFrom(options, reading) });
  }

  private constructor() {}
}

function plan(documents: readonly Document[], settings: PlanSettings): PlanReport {
  if (!settings.previous) throw new InputError('a plan needs something to compare with; set previous or previousPaths');
  return planChanges(loadEngine(), documents, settings);
}
