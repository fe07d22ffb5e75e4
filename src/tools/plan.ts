import { IConstruct } from 'constructs';
import { additionsFrom, documentsFrom, inputFrom, layoutOf, previousFrom, statementFrom } from './sources';
import { ValidationOptions, settingsFrom } from './validation';
import { createRegistry } from '../catalog';
import { FieldOwner } from '../manifest/controller-fields';
import { InputError } from '../manifest/input-error';
import { Document } from '../manifest/manifest';
import { Checks } from '../synth/checks';
import { Rendering } from '../synth/rendering';
import { PlanSettings, planChanges } from '../validation/plan';
import { PlanReport } from '../validation/plan-report';
import { Registry } from '../validation/registry';

/** What to compare with. One of `previous` and `previousPaths` is needed. */
export interface PlanOptions extends ValidationOptions {
  /**
   * Whether every exported object that the new manifests lack counts as deleted.
   *
   * @default - only those with kubectl's last-applied annotation do, since controllers make objects too
   */
  readonly prune?: boolean;

  /**
   * Whether the manifests and the previous ones together are all that the cluster holds, so that what they lack does not exist.
   *
   * @default - objects outside the input may be affected too, and effects assume that they are
   */
  readonly complete?: boolean;

  /**
   * Who owns the boot image of MachineSets. With `CLUSTER`, an image that differs from an export's is no change.
   *
   * @default - what each object's cluster states
   */
  readonly bootImageOwner?: FieldOwner;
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
    const checks = Checks.of(scope);
    return checks.run(Rendering.of(scope).render(), settingsFrom(checks, options), (registry, documents, settings) => (
      plan(registry, documents.filter(document => !document.unwritten), { ...options, ...settings })
    ));
  }

  /** The plan for plain manifests, which are taken to go to one cluster. */
  public static forManifests(manifests: any[], options: PlanOptions): PlanReport { // eslint-disable-line @typescript-eslint/no-explicit-any
    const registry = createRegistry().with(additionsFrom(options));
    const previous = previousFrom(registry, options, { scope: options.conflictScope });
    return plan(registry, documentsFrom(manifests), { ...options, previous, cluster: statementFrom(options) });
  }

  /**
   * The plan for YAML and JSON files. It throws if a file cannot be read, or if a path holds no manifest.
   *
   * @param paths files, and folders to read recursively
   */
  public static forFiles(paths: string[], options: FilePlanOptions): PlanReport {
    const reading = { exclude: options.exclude, scope: options.conflictScope, layout: layoutOf(options.clusterFile) };
    const registry = createRegistry().with(additionsFrom(options));
    const { documents } = inputFrom(registry, paths, { ...reading, allowEmpty: 'list', everyKind: true });
    return plan(registry, documents, { ...options, previous: previousFrom(registry, options, reading), cluster: statementFrom(options) });
  }

  private constructor() {}
}

function plan(registry: Registry, documents: readonly Document[], settings: PlanSettings): PlanReport {
  if (!settings.previous) throw new InputError('a plan needs something to compare with; set previous or previousPaths');
  return planChanges(registry, documents, settings);
}
