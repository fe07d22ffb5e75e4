import { Construct } from 'constructs';
import { CONTROL_PLANE_MACHINE_SET_NAME, CONTROL_PLANE_MACHINE_TYPE, MACHINE_API_NAMESPACE, MASTER_ROLE } from './api/keys';
import { CONTROL_PLANE_MACHINE_SET } from './api/kinds';
import { failureDomainsOf, placementsOf } from './control-plane-spread';
import { FailureDomain } from './failure-domain';
import { forCluster } from './joining';
import { MachineOptions } from './machine-options';
import { clusterLabels, machineSpec, requireInfrastructureId, roleLabels, siteOf, withFacts } from './machine-template';
import { toJson_ControlPlaneMachineSetProps } from '../../imports/machine.openshift.io';
import { l1Body } from '../core/l1-body';
import { LabelSelector } from '../core/label-selector';
import { guardAgainstPruning } from '../core/prune-guard';
import { Resource, ResourceProps } from '../core/resource';
import { clusterOf } from '../synth/clusters';

/** Whether the operator acts on the control plane. */
export enum ControlPlaneState {
  /** It replaces machines that are missing or out of date. There is no way back, short of deleting the set. */
  ACTIVE = 'Active',

  /** It only reports. */
  INACTIVE = 'Inactive',
}

/** When a control-plane machine that is out of date is replaced. */
export enum ControlPlaneStrategy {
  /** At once, one machine after another. */
  ROLLING_UPDATE = 'RollingUpdate',

  /** When you delete it. */
  ON_DELETE = 'OnDelete',
}

/** The props of a `ControlPlaneMachineSet`. */
export interface ControlPlaneMachineSetProps extends ResourceProps, MachineOptions {
  /**
   * The cluster's infrastructure id: `oc get infrastructure cluster -o jsonpath='{.status.infrastructureName}'`.
   *
   * @default - that of the cluster's facts; without them it must be given
   */
  readonly infrastructureId?: string;

  /**
   * The zones in which the control plane runs, or on vSphere and Nutanix the names of its failure domains.
   *
   * @default - see `failureDomains`
   */
  readonly zones?: string[];

  /**
   * The long form of `zones`, for a subnet of your own in each zone, or for a raw provider.
   *
   * @default - those in the cluster's facts; otherwise none, so all machines run where the provider says
   */
  readonly failureDomains?: FailureDomain[];

  /**
   * Whether the operator acts. On a cluster whose set is already active, this must be `ACTIVE`.
   *
   * @default - as in the cluster's facts; otherwise omitted, which means `INACTIVE`
   */
  readonly state?: ControlPlaneState;

  /**
   * When a machine that is out of date is replaced.
   *
   * @default - as in the cluster's facts; otherwise omitted, which means `ROLLING_UPDATE`
   */
  readonly strategy?: ControlPlaneStrategy;

  /**
   * The size of the control plane, 3 or 5. It can never change.
   *
   * @default - as in the cluster's facts; otherwise omitted, which means 3
   */
  readonly replicas?: number;

  /**
   * What the names of new machines start with.
   *
   * @since OpenShift 4.19
   * @default - as in the cluster's facts; otherwise the infrastructure id and `master`
   */
  readonly machineNamePrefix?: string;

  /**
   * The selector, for adopting a set that has another one. It can never change.
   *
   * @default - the labels that name the cluster, and the role and type `master`
   */
  readonly selector?: LabelSelector;

  /**
   * Whether the set itself gets the label `machine.openshift.io/cluster-api-cluster`.
   *
   * @default true
   */
  readonly clusterLabel?: boolean;

  /**
   * Whether to tell Argo CD and Flux never to delete the set. An active set owns the control plane's machines, and pruning it can delete them.
   *
   * @default true
   */
  readonly pruneGuard?: boolean;
}

/**
 * Describes the machines of the control plane. A cluster has one, named `cluster`.
 *
 * An active set with rolling updates replaces every machine that differs from its template.
 * Under `Cluster.fromFile`, each prop that you leave out is copied from the cluster's own set. A construct without props replaces no machine.
 *
 * @example
 * const cluster = Cluster.fromFile(app, 'prod', 'facts/prod.yaml'); // written by `cdk8s-platform discover`
 * const machines = new Chart(cluster, 'machines');
 * // The cluster's own set, except that a later change replaces a machine only when you delete that machine.
 * new machineapi.ControlPlaneMachineSet(machines, 'ControlPlane', { strategy: machineapi.ControlPlaneStrategy.ON_DELETE });
 */
export class ControlPlaneMachineSet extends Resource {
  constructor(scope: Construct, id: string, props: ControlPlaneMachineSetProps = {}) {
    super(scope, id);
    const machine = withFacts(this, { ...props, role: MASTER_ROLE });
    requireInfrastructureId(this, machine);
    const { infrastructureId, provider } = machine;
    const standard = roleLabels(machine);
    const spec = forCluster(this, () => {
      const cluster = clusterOf(this);
      const known = cluster.facts?.controlPlane;
      const placements = placementsOf(provider, cluster, props.zones, props.failureDomains);
      const site = siteOf(this, { ...machine, zone: placements.at(0)?.zone }, placements.length > 0);
      const strategy = props.strategy ?? known?.strategy;
      const template = {
        metadata: { labels: { ...(props.standardLabels !== false && standard), ...props.machineLabels }, annotations: props.machineAnnotations },
        spec: machineSpec(machine, site),
        failureDomains: failureDomainsOf(placements, provider, site),
      };
      return {
        // The schema requires it, but also has a default for it.
        replicas: (props.replicas ?? known?.replicas)!,
        state: props.state ?? known?.state,
        strategy: strategy === undefined ? undefined : { type: strategy },
        machineNamePrefix: props.machineNamePrefix ?? known?.machineNamePrefix,
        selector: props.selector ?? { matchLabels: standard },
        template: { machineType: CONTROL_PLANE_MACHINE_TYPE, machinesV1Beta1MachineOpenshiftIo: template },
      };
    });

    this._define({
      kind: CONTROL_PLANE_MACHINE_SET,
      props,
      name: CONTROL_PLANE_MACHINE_SET_NAME,
      namespace: MACHINE_API_NAMESPACE,
      labels: props.clusterLabel === false ? undefined : clusterLabels(infrastructureId),
      body: () => l1Body(toJson_ControlPlaneMachineSetProps, { spec: spec() }),
    });
    guardAgainstPruning(this, props);
  }
}
