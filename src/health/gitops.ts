import { toCel } from './cel';
import { HealthCheck, stepsOf } from './check';
import { toLua } from './lua';
import { HealthStatus } from './status';
import { Kind, apiVersionOf } from '../manifest/kind';
import { toYaml } from '../manifest/write';

/** How a GitOps tool judges health. */
export interface HealthCheckOptions {
  /**
   * Whether a suspended object counts as healthy.
   *
   * Otherwise an Inactive ControlPlaneMachineSet, or a claim with no instances, holds Argo CD's later waves and Flux's wait.
   *
   * @default false
   */
  readonly suspendedIsHealthy?: boolean;
}

/** Which differences between Git and the cluster Argo CD overlooks. */
export interface IgnoreDifferencesOptions {
  /**
   * Whether to overlook the `spec.replicas` of MachineSets, which an autoscaler owns.
   *
   * Turn it off if you set the counts in Git: a changed count alone would start no sync.
   *
   * @default true
   */
  readonly ignoreReplicas?: boolean;
}

/** What goes into Argo CD's settings. */
export interface ArgoCdOptions extends HealthCheckOptions, IgnoreDifferencesOptions {
  /**
   * Whether to include the ignore-differences entries, which then hold for every Application.
   *
   * @default true
   */
  readonly ignoreDifferences?: boolean;
}

/** An entry of `spec.resourceHealthChecks` in an ArgoCD object. */
export interface ArgoCdHealthCheck {
  /** The API group. */
  readonly group: string;

  /** The kind. */
  readonly kind: string;

  /** The Lua script. It needs no library beyond those that Argo CD always opens. */
  readonly check: string;
}

/** An entry of `spec.ignoreDifferences` in an Argo CD Application. */
export interface ArgoCdIgnoreDifference {
  /** The API group. */
  readonly group: string;

  /** The kind. */
  readonly kind: string;

  /** Fields to overlook, as JSON pointers. */
  readonly jsonPointers: string[];

  /** Fields to overlook, as jq paths. */
  readonly jqPathExpressions: string[];
}

/** An entry of `spec.healthCheckExprs` in a Flux Kustomization. */
export interface FluxHealthCheck {
  /** The API group and version. Flux ignores the version. */
  readonly apiVersion: string;

  /** The kind. */
  readonly kind: string;

  /** CEL that is true when the object is healthy. */
  readonly current: string;

  /** CEL that is true when the object is degraded. */
  readonly failed: string;
}

/** The health checks in the formats of Argo CD and Flux. */
export class GitOpsSettings {
  constructor(private readonly checks: readonly HealthCheck[]) {}

  public argoCdHealthChecks(options: HealthCheckOptions): ArgoCdHealthCheck[] {
    return this.compile(toLua, options).map(([{ group, kind }, check]) => ({ group, kind, check }));
  }

  public argoCdIgnoreDifferences({ ignoreReplicas = true }: IgnoreDifferencesOptions): ArgoCdIgnoreDifference[] {
    return this.checks.flatMap(({ kinds, drift }) => drift === undefined ? [] : kinds.map(({ group, kind }) => (
      { group, kind, jsonPointers: ignoreReplicas ? [drift.replicas] : [], jqPathExpressions: [...drift.jqPathExpressions] }
    )));
  }

  /** The entries for the `data` of `argocd-cm`. */
  public argoCdConfig(options: ArgoCdOptions): Record<string, string> {
    const scripts = this.argoCdHealthChecks(options).map(({ group, kind, check }) => [`resource.customizations.health.${group}_${kind}`, check]);
    return { ...Object.fromEntries(scripts), ...this.ignoreDifferencesConfig(options) };
  }

  /** The fields for the `spec` of an ArgoCD object. */
  public argoCdOperatorSpec(options: ArgoCdOptions): { resourceHealthChecks: ArgoCdHealthCheck[]; extraConfig: Record<string, string> } {
    return { resourceHealthChecks: this.argoCdHealthChecks(options), extraConfig: this.ignoreDifferencesConfig(options) };
  }

  /** There is no `inProgress`, because Flux would let it outrank `failed`. */
  public fluxHealthChecks(options: HealthCheckOptions): FluxHealthCheck[] {
    return this.compile(toCel, options).map(([kind, verdict]) => ({
      apiVersion: apiVersionOf(kind),
      kind: kind.kind,
      current: `(${verdict}) == '${HealthStatus.HEALTHY}'`,
      failed: `(${verdict}) == '${HealthStatus.DEGRADED}'`,
    }));
  }

  private ignoreDifferencesConfig(options: ArgoCdOptions): Record<string, string> {
    if (options.ignoreDifferences === false) return {};
    return Object.fromEntries(this.argoCdIgnoreDifferences(options)
      .map(({ group, kind, ...fields }) => [`resource.customizations.ignoreDifferences.${group}_${kind}`, toYaml([fields])]));
  }

  /** Both tools already pass an object that has no check, so a list of one line needs no program. */
  private compile(compiler: typeof toLua, { suspendedIsHealthy }: HealthCheckOptions): [Kind, string][] {
    const reported = (health: HealthStatus): HealthStatus => suspendedIsHealthy && health === HealthStatus.SUSPENDED ? HealthStatus.HEALTHY : health;
    return this.checks.filter(check => check.steps.length > 1).flatMap(check => {
      const program = compiler(stepsOf(check), reported);
      return check.kinds.map((kind): [Kind, string] => [kind, program]);
    });
  }
}
