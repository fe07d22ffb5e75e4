import { IConstruct } from 'constructs';
import { AppManifests } from './app-manifests';
import { PulumiResource, pulumiResourcesOf } from './pulumi-resources';
import { SYNC_WAVE, waveOf } from './sync-waves';
import { loadHealth } from '../catalog';
import type {
  ArgoCdHealthCheck, ArgoCdIgnoreDifference, ArgoCdOptions, FluxHealthCheck, HealthCheckOptions, IgnoreDifferencesOptions,
} from '../health/gitops';
import { HealthStatus } from '../health/status';
import { groupKindOf } from '../manifest/kind';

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
    return loadHealth().gitOps.argoCdConfig(options);
  }

  /** The entries for `spec.resourceHealthChecks` of an ArgoCD object, as under OpenShift GitOps. */
  public static resourceHealthChecks(options: HealthCheckOptions = {}): ArgoCdHealthCheck[] {
    return loadHealth().gitOps.argoCdHealthChecks(options);
  }

  /** The entries for `spec.ignoreDifferences` of one Application: the fields that controllers write over those in Git. */
  public static ignoreDifferences(options: IgnoreDifferencesOptions = {}): ArgoCdIgnoreDifference[] {
    return loadHealth().gitOps.argoCdIgnoreDifferences(options);
  }

  private constructor() {}
}

/** Makes Flux wait for this library's kinds, and tell when they are broken. */
export class Flux {
  /** The entries for `spec.healthCheckExprs` of a Kustomization. They take effect only with `spec.wait` or `spec.healthChecks`. */
  public static healthCheckExprs(options: HealthCheckOptions = {}): FluxHealthCheck[] {
    return loadHealth().gitOps.fluxHealthChecks(options);
  }

  private constructor() {}
}

/** Hands an app's objects to Pulumi, and makes it wait for this library's kinds. It needs no Pulumi package. */
export class Pulumi {
  /**
   * The objects at or below a construct, each after those that it depends on, ready to be registered one by one.
   *
   * It first checks the whole app and throws as a synth would, so that nothing of a faulty app gets registered.
   *
   * @param scope a chart, or any other construct whose objects go to one cluster
   */
  public static resources(scope: IConstruct): PulumiResource[] {
    return pulumiResourcesOf(scope);
  }

  /**
   * Writes `pulumi.com/waitFor` on every object of this library's kinds at or below a construct, those added later included.
   *
   * An annotation that you set is kept. An object that would never meet its conditions gets none: one that its manifest
   * suspends, or a MachineSet that is empty or autoscaled.
   *
   * @param scope an app, a chart or any other construct
   */
  public static addWaitFor(scope: IConstruct): void {
    AppManifests.annotate(scope, 'pulumi.com/waitFor', (manifest, object, app) => {
      const check = loadHealth().checkFor(groupKindOf(manifest));
      if (!check?.waitFor) return undefined;

      const { object: { name }, health } = loadHealth().healthOf(manifest);
      if (health === HealthStatus.SUSPENDED) return undefined;
      const terms = check.waitFor(manifest, (kind, path) => app.withField(kind, path, name, object).length > 0);
      return terms.length > 1 ? JSON.stringify(terms) : terms[0];
    });
  }

  private constructor() {}
}
