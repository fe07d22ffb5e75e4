import { Chart } from 'cdk8s';
import { Construct, IConstruct } from 'constructs';
import { CLUSTER_ROLE, CONTROLLER_LABEL, SERVICE_VERBS, WORKLOAD_VERBS } from './api/access';
import { KnownWorkload, WORKLOADS } from './api/workload-kinds';
import { Resource, ResourceProps, isResource } from '../core/resource';
import { append } from '../manifest/maps';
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
 * The static methods create a role only if the app has none for that resource. The constructor always does, for an app that spans clusters.
 * The role is named `servicebinding-<use>-<plural>.<group>`.
 */
export class ControllerRole extends Resource {
  /** The app's role for a kind of workload that needs no mapping. */
  public static forWorkload(scope: Construct, group: string, plural: string): ControllerRole {
    return ControllerRole.once(scope, { group, plural, usedAs: ResourceUse.WORKLOAD });
  }

  /** The app's role for a kind of provisioned service. A Secret needs none. */
  public static forService(scope: Construct, group: string, plural: string): ControllerRole {
    return ControllerRole.once(scope, { group, plural, usedAs: ResourceUse.SERVICE });
  }

  /** The app's role for Argo Rollouts. For one that has a `workloadRef`, bind the Deployment that it refers to. */
  public static argoRollout(scope: Construct): ControllerRole {
    return ControllerRole.forKnown(scope, WORKLOADS.argoRollout);
  }

  /** The app's role for Knative Services. */
  public static knativeService(scope: Construct): ControllerRole {
    return ControllerRole.forKnown(scope, WORKLOADS.knativeService);
  }

  /** The app's role for Knative Configurations. */
  public static knativeConfiguration(scope: Construct): ControllerRole {
    return ControllerRole.forKnown(scope, WORKLOADS.knativeConfiguration);
  }

  /** The app's role for OpenShift's DeploymentConfigs. */
  public static deploymentConfig(scope: Construct): ControllerRole {
    return ControllerRole.forKnown(scope, WORKLOADS.deploymentConfig);
  }

  /**
   * The role of a mapping. One that lies below another chart's mapping for the same resource will not do:
   * a cluster has one such mapping, so that chart goes to another.
   *
   * @internal
   */
  public static _forMapping(mapping: Construct, group: string, plural: string): ControllerRole {
    const props = { group, plural, usedAs: ResourceUse.WORKLOAD };
    const isShared = (role: ControllerRole): boolean => !isResource(role.node.scope) || Chart.of(role) === Chart.of(mapping);
    return rolesOf(mapping).get(nameOf(props))?.find(isShared) ?? new ControllerRole(mapping, 'Role', props);
  }

  private static forKnown(scope: Construct, { group, plural }: KnownWorkload): ControllerRole {
    return ControllerRole.forWorkload(scope, group, plural);
  }

  private static once(scope: Construct, props: ControllerRoleProps): ControllerRole {
    return rolesOf(scope).get(nameOf(props))?.[0] ?? new ControllerRole(scope, nameOf(props), props);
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
  }
}

/** The roles of an app, by default name. */
function rolesOf(construct: IConstruct): Map<string, ControllerRole[]> {
  return perApp(construct, 'servicebinding.roles', () => new Map());
}

function nameOf({ group, plural, usedAs }: ControllerRoleProps): string {
  return `servicebinding-${usedAs}-${plural}${group ? `.${group}` : ''}`;
}
