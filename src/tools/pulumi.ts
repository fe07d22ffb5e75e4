import { IConstruct } from 'constructs';
import { AppManifests } from './app-manifests';
import { pulumiObjectsOf } from './pulumi-objects';
import { planStack } from './pulumi-plan';
import { PulumiPlanOptions, PulumiResource, PulumiResourcesOptions } from './pulumi-resources';
import { HealthStatus } from '../health/status';
import { groupKindOf } from '../manifest/kind';
import { enableChecks } from '../synth/hook';
import { PlanReport } from '../validation/plan-report';

/** Hands an app's objects to Pulumi, and makes it wait for this library's kinds. It needs no Pulumi package. */
export class Pulumi {
  /**
   * The objects at or below a construct, each after those that it depends on, ready to be registered one by one.
   *
   * It first checks the whole app and throws as a synth would, so that nothing of a faulty app gets registered.
   *
   * @param scope a chart, or any other construct whose objects go to one cluster
   */
  public static resources(scope: IConstruct, options: PulumiResourcesOptions = {}): PulumiResource[] {
    return pulumiObjectsOf(scope, enableChecks(scope).renderChecked(), options).flatMap(object => object.resources);
  }

  /**
   * What an update of a stack will do to the objects at or below a construct, in format version 2.
   *
   * It throws as `resources` does. Its findings are those of the update rules, and an error means that the cluster would refuse the update.
   *
   * @param scope the construct that is passed to `resources`
   */
  public static plan(scope: IConstruct, options: PulumiPlanOptions): PlanReport {
    const objects = pulumiObjectsOf(scope, enableChecks(scope).renderChecked(), { ...options, formatVersion: 2 });
    return planStack(scope, objects, { stack: options.stack, deletable: options.deletable ?? [] });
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
      const check = app.health.checkFor(groupKindOf(manifest));
      if (!check?.waitFor) return undefined;

      const { object: { name }, health } = app.health.healthOf(manifest);
      if (health === HealthStatus.SUSPENDED) return undefined;
      const terms = check.waitFor(manifest, (kind, path) => app.withField(kind, path, name, object).length > 0);
      return terms.length > 1 ? JSON.stringify(terms) : terms[0];
    });
  }

  private constructor() {}
}
