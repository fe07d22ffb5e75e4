import { toCel } from './cel';
import { HealthCheck, stepsOf } from './check';
import { ignoredPaths } from './ignored-paths';
import { toLua } from './lua';
import { HealthStatus } from './status';
import type { FieldOwners } from '../manifest/controller-fields';
import { Kind, apiVersionOf } from '../manifest/kind';
import { toYaml } from '../manifest/write';

/** What a user chose for a GitOps tool. */
export interface GitOpsChoices {
  readonly suspendedIsHealthy?: boolean;
  /** Left out if Argo CD gets no ignore-differences entries at all. */
  readonly owners?: FieldOwners;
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

  public argoCdHealthChecks(choices: GitOpsChoices): ArgoCdHealthCheck[] {
    return this.compile(toLua, choices).map(([{ group, kind }, check]) => ({ group, kind, check }));
  }

  public argoCdIgnoreDifferences({ owners }: GitOpsChoices): ArgoCdIgnoreDifference[] {
    return this.checks.flatMap(({ kinds, controllerFields }) => owners && controllerFields
      ? kinds.map(({ group, kind }) => ({ group, kind, ...ignoredPaths(controllerFields, owners) }))
      : []);
  }

  /** The entries for the `data` of `argocd-cm`. */
  public argoCdConfig(choices: GitOpsChoices): Record<string, string> {
    const scripts = this.argoCdHealthChecks(choices).map(({ group, kind, check }) => [`resource.customizations.health.${group}_${kind}`, check]);
    return { ...Object.fromEntries(scripts), ...this.ignoreDifferencesConfig(choices) };
  }

  /** The fields for the `spec` of an ArgoCD object. */
  public argoCdOperatorSpec(choices: GitOpsChoices): { resourceHealthChecks: ArgoCdHealthCheck[]; extraConfig: Record<string, string> } {
    return { resourceHealthChecks: this.argoCdHealthChecks(choices), extraConfig: this.ignoreDifferencesConfig(choices) };
  }

  /** The entries have no `inProgress` expression, because Flux tests that one before `failed`. */
  public fluxHealthChecks(choices: GitOpsChoices): FluxHealthCheck[] {
    return this.compile(toCel, choices).map(([kind, verdict]) => ({
      apiVersion: apiVersionOf(kind),
      kind: kind.kind,
      current: `(${verdict}) == '${HealthStatus.HEALTHY}'`,
      failed: `(${verdict}) == '${HealthStatus.DEGRADED}'`,
    }));
  }

  private ignoreDifferencesConfig(choices: GitOpsChoices): Record<string, string> {
    return Object.fromEntries(this.argoCdIgnoreDifferences(choices)
      .map(({ group, kind, ...fields }) => [`resource.customizations.ignoreDifferences.${group}_${kind}`, toYaml([fields])]));
  }

  /** A kind that is always healthy gets no program, because both tools pass an object that has no check. */
  private compile(compiler: typeof toLua, { suspendedIsHealthy }: GitOpsChoices): [Kind, string][] {
    const reported = (health: HealthStatus): HealthStatus => suspendedIsHealthy && health === HealthStatus.SUSPENDED ? HealthStatus.HEALTHY : health;
    return this.checks.filter(check => check.steps.length > 1).flatMap(check => {
      const program = compiler(stepsOf(check), reported);
      return check.kinds.map((kind): [Kind, string] => [kind, program]);
    });
  }
}
