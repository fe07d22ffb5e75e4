import { Chart } from 'cdk8s';
import { Construct, IConstruct } from 'constructs';
import { CLUSTER_ROLE, CONTROLLER_LABEL, SERVICE_VERBS, WORKLOAD_VERBS } from './api/access';
import { KnownWorkload, WORKLOADS } from './api/workload-kinds';
import { SetupOrder } from './setup-order';
import { Resource, ResourceProps, isResource } from '../core/resource';
import { append } from '../manifest/maps';
import { clusterOf, onChartAdded } from '../synth/clusters';
import { perApp } from '../synth/per-app';

/** What the controller uses a resource as. */
export enum ResourceUse {
  /** It projects bindings into the objects: get, list, watch, update and patch. */
  WORKLOAD = 'workload',

  /** It reads their `status.binding`: get, list and watch. */
  SERVICE = 'service',
}

/** The props of a `ControllerRole`. */
export interface ControllerRoleProps extends ResourceProps {
  /** The API group, such as `argoproj.io`. */
  readonly group: string;

  /** The resource's plural name, such as `rollouts`. */
  readonly plural: string;

  /** What the controller does with the objects. */
  readonly usedAs: ResourceUse;
}

/**
 * A ClusterRole that opens one resource to the Service Binding controller. Its label does that, so it needs no role binding.
 *
 * The static methods create a role only if the scope's `Cluster` has none for that resource. All charts without a `Cluster` count as one cluster.
 * The constructor always creates one.
 * The role is named `servicebinding-<use>-<plural>.<group>`.
 *
 * @example
 * // Lets the controller read the name of a RabbitmqCluster's Secret.
 * servicebinding.ControllerRole.forService(chart, 'rabbitmq.com', 'rabbitmqclusters');
 */
export class ControllerRole extends Resource {
  /** The cluster's role for a kind of workload that needs no mapping. */
  public static forWorkload(scope: Construct, group: string, plural: string): ControllerRole {
    return ControllerRole.once(scope, { group, plural, usedAs: ResourceUse.WORKLOAD });
  }

  /** The cluster's role for a kind of provisioned service. A Secret needs none. */
  public static forService(scope: Construct, group: string, plural: string): ControllerRole {
    return ControllerRole.once(scope, { group, plural, usedAs: ResourceUse.SERVICE });
  }

  /** The cluster's role for Argo Rollouts. For one that has a `workloadRef`, bind the Deployment that it refers to. */
  public static argoRollout(scope: Construct): ControllerRole {
    return ControllerRole.forKnown(scope, WORKLOADS.argoRollout);
  }

  /** The cluster's role for Knative Services. */
  public static knativeService(scope: Construct): ControllerRole {
    return ControllerRole.forKnown(scope, WORKLOADS.knativeService);
  }

  /** The cluster's role for Knative Configurations. */
  public static knativeConfiguration(scope: Construct): ControllerRole {
    return ControllerRole.forKnown(scope, WORKLOADS.knativeConfiguration);
  }

  /** The cluster's role for OpenShift's DeploymentConfigs. */
  public static deploymentConfig(scope: Construct): ControllerRole {
    return ControllerRole.forKnown(scope, WORKLOADS.deploymentConfig);
  }

  /**
   * The role of a mapping. It is not shared with a mapping for the same resource in another chart:
   * a cluster has only one such mapping, so that chart goes to another cluster.
   *
   * @internal
   */
  public static _forMapping(mapping: Construct, group: string, plural: string): ControllerRole {
    const props = { group, plural, usedAs: ResourceUse.WORKLOAD };
    const isShared = (role: ControllerRole): boolean => !isResource(role.node.scope) || Chart.of(role) === Chart.of(mapping);
    return ControllerRole.once(mapping, props, 'Role', isShared);
  }

  private static forKnown(scope: Construct, { group, plural }: KnownWorkload): ControllerRole {
    return ControllerRole.forWorkload(scope, group, plural);
  }

  private static once(scope: Construct, props: ControllerRoleProps, id?: string, isShared?: (role: ControllerRole) => boolean): ControllerRole {
    const serves = (role: ControllerRole): boolean => clusterOf(role).name === clusterOf(scope).name && (isShared?.(role) ?? true);
    const provide = (): ControllerRole => rolesOf(scope).get(nameOf(props))?.find(serves) ?? new ControllerRole(scope, id ?? nameOf(props), props);
    const role = provide();
    // `Cluster.addChart` may later send the two charts to different clusters.
    if (Chart.of(role) !== Chart.of(scope)) {
      onChartAdded(scope, () => {
        if (clusterOf(scope).name !== undefined && clusterOf(role).name !== undefined) provide();
      });
    }
    return role;
  }

  constructor(scope: Construct, id: string, props: ControllerRoleProps) {
    super(scope, id);
    const { group, plural, usedAs } = props;
    if (['', '*'].includes(group) && ['secrets', '*'].includes(plural)) {
      throw new Error(`${this.node.path}: this role would open every Secret of the cluster to the controller, which binds a Secret without reading it; remove the role`);
    }
    if (!/^[a-z0-9-]+$/.test(plural) || !/^[a-z0-9.-]*$/.test(group)) {
      throw new Error(`${this.node.path}: no resource is named ${JSON.stringify(`${plural}.${group}`)}; give the group without a version, and the plural in lower case`);
    }

    this._define({
      kind: CLUSTER_ROLE,
      props,
      name: nameOf(props),
      labels: { [CONTROLLER_LABEL]: 'true' },
      body: () => ({ rules: [{ apiGroups: [group], resources: [plural], verbs: usedAs === ResourceUse.WORKLOAD ? WORKLOAD_VERBS : SERVICE_VERBS }] }),
    });
    append(rolesOf(this), nameOf(props), this);
    SetupOrder.of(this).addSetup(this, props);
  }
}

/** The roles of an app, by default name. */
function rolesOf(construct: IConstruct): Map<string, ControllerRole[]> {
  return perApp(construct, 'servicebinding.roles', () => new Map());
}

function nameOf({ group, plural, usedAs }: ControllerRoleProps): string {
  return `servicebinding-${usedAs}-${plural}${group ? `.${group}` : ''}`;
}
