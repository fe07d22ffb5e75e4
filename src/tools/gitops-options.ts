import type { GitOpsChoices } from '../health/gitops';
import { FieldOwner, parseOwner } from '../manifest/controller-fields';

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

  /**
   * Who owns the boot image of MachineSets. With `GIT`, Argo CD compares and applies it like any other field.
   *
   * With `CLUSTER`, Argo CD overlooks it on AWS, Azure, GCP and vSphere. An Application with GCP sets must then do without the sync
   * option `RespectIgnoreDifferences`, or no edit to their disks arrives.
   *
   * @default - Argo CD overlooks it on AWS, Azure and vSphere, and compares it on GCP
   */
  readonly bootImageOwner?: FieldOwner;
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

export function choicesOf({ suspendedIsHealthy, ignoreDifferences, ignoreReplicas, bootImageOwner }: ArgoCdOptions): GitOpsChoices {
  const owners = { replicas: ignoreReplicas === false ? FieldOwner.GIT : FieldOwner.CLUSTER, bootImage: parseOwner(bootImageOwner) };
  return { suspendedIsHealthy, owners: ignoreDifferences === false ? undefined : owners };
}
