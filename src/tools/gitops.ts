import { IConstruct } from 'constructs';
import { AppManifests } from './app-manifests';
import { ArgoCdOptions, HealthCheckOptions, IgnoreDifferencesOptions, choicesOf } from './gitops-options';
import { SYNC_WAVE, waveOf } from './sync-waves';
import { createHealthRegistry } from '../catalog';
import type { ArgoCdHealthCheck, ArgoCdIgnoreDifference, FluxHealthCheck } from '../health/gitops';

/** Makes Argo CD wait for this library's kinds, and tell when they are broken. */
export class ArgoCd {
  /**
   * Gives every object at or below a construct, those added later included, a sync wave after all that it depends on.
   *
   * A wave that you set is kept, and what depends on that object follows it. A ServiceBinding shares a wave with its
   * workload, never before its service. Wave 0 is Argo CD's default, and is not written.
   *
   * @param scope an app, a chart or any other construct
   */
  public static addSyncWaves(scope: IConstruct): void {
    AppManifests.annotate(scope, SYNC_WAVE, (_manifest, object, app) => {
      const wave = waveOf(object, app);
      return wave === 0 ? undefined : String(wave);
    });
  }

  /** The health checks and ignore-differences entries, to merge into the `data` of `argocd-cm` or an ArgoCD object's `spec.extraConfig`. */
  public static configMapData(options: ArgoCdOptions = {}): { [key: string]: string } {
    return createHealthRegistry().gitOps.argoCdConfig(choicesOf(options));
  }

  /** The entries for `spec.resourceHealthChecks` of an ArgoCD object, as under OpenShift GitOps. */
  public static resourceHealthChecks(options: HealthCheckOptions = {}): ArgoCdHealthCheck[] {
    return createHealthRegistry().gitOps.argoCdHealthChecks(options);
  }

  /** The entries for `spec.ignoreDifferences` of one Application: the fields that controllers write over those in Git. */
  public static ignoreDifferences(options: IgnoreDifferencesOptions = {}): ArgoCdIgnoreDifference[] {
    return createHealthRegistry().gitOps.argoCdIgnoreDifferences(choicesOf({ ...options, ignoreDifferences: true }));
  }

  private constructor() {}
}

/** Makes Flux wait for this library's kinds, and tell when they are broken. */
export class Flux {
  /** The entries for `spec.healthCheckExprs` of a Kustomization. They take effect only with `spec.wait` or `spec.healthChecks`. */
  public static healthCheckExprs(options: HealthCheckOptions = {}): FluxHealthCheck[] {
    return createHealthRegistry().gitOps.fluxHealthChecks(options);
  }

  private constructor() {}
}
