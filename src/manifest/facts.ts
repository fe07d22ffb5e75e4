import { JsonMap } from './json';

/** What `discover` read from a cluster. Anything may be absent. */
export interface ClusterFacts {
  readonly openshift?: string;
  /** The OpenShift release that installed the cluster. */
  readonly installedWith?: string;
  readonly gardener?: string;
  readonly platform?: string;
  readonly infrastructureId?: string;
  readonly region?: string;
  /** Every failure domain of the Infrastructure object, on vSphere and Nutanix. */
  readonly failureDomains?: readonly string[];
  /** The zones that the cluster is known to have, with the provider fields that put a machine there. It may have more. */
  readonly zones?: Readonly<Record<string, JsonMap>>;
  readonly workers?: WorkerFacts;
  readonly controlPlane?: ControlPlaneFacts;
}

export interface WorkerFacts {
  readonly zones?: readonly string[];
  /** The provider fields that the cluster's own workers share. */
  readonly value: JsonMap;
}

/** The fields of a ControlPlaneMachineSet that matches the running machines. */
export interface ControlPlaneFacts {
  readonly replicas?: number;
  readonly state?: string;
  readonly strategy?: string;
  readonly machineNamePrefix?: string;
  readonly failureDomains?: JsonMap;
  /** The whole provider value. The operator tells some empty fields from absent ones, so they are kept. */
  readonly value: JsonMap;
}
