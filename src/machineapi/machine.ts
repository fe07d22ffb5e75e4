import { Construct } from 'constructs';
import { MACHINE_API_NAMESPACE } from './api/keys';
import { MACHINE } from './api/kinds';
import { blaming, forCluster } from './joining';
import { ComputeOptions } from './machine-options';
import { machineSpec, roleLabels, siteOf, withFacts } from './machine-template';
import { defaultName } from './names';
import { toJson_MachineProps } from '../../imports/machine.openshift.io';
import { l1Body } from '../core/l1-body';
import { Resource, ResourceProps } from '../core/resource';
import { clusterOf } from '../synth/clusters';

/** The props of a `Machine`. With the role `master`, the provider derives the control plane's values. */
export interface MachineProps extends ResourceProps, ComputeOptions {
  /**
   * The cluster's infrastructure id: `oc get infrastructure cluster -o jsonpath='{.status.infrastructureName}'`.
   *
   * @default - that of the cluster's facts; without one, no name or label is derived from it, and the provider must state what it would have derived
   */
  readonly infrastructureId?: string;

  /**
   * The machine's zone: an availability zone, or on vSphere and Nutanix the name of a failure domain.
   *
   * @default - none, or the only one in the cluster's facts
   */
  readonly zone?: string;

  /**
   * The platform's id of an instance that already exists.
   *
   * @default - the controller writes it once it has created the instance
   */
  readonly providerId?: string;
}

/**
 * One machine, which nothing replaces if it fails. Its default name is the infrastructure id, the construct's id in kebab case, and the zone.
 *
 * @example
 * const cluster = Cluster.fromFile(app, 'prod', 'facts/prod.yaml'); // written by `cdk8s-platform discover`
 * const machines = new Chart(cluster, 'machines');
 * new machineapi.Machine(machines, 'Trial', {
 *   zone: 'eu-west-1a',
 *   provider: machineapi.Provider.aws({ instanceType: 'm7i.xlarge' }),
 * });
 */
export class Machine extends Resource {
  constructor(scope: Construct, id: string, props: MachineProps = {}) {
    super(scope, id);
    const machine = withFacts(this, props);
    const spec = forCluster(this, () => ({ ...machineSpec(machine, siteOf(this, machine)), providerId: props.providerId }));
    this._define({
      kind: MACHINE,
      props,
      name: props.metadata?.name ?? blaming(this, () => defaultName('Machine', id, machine, clusterOf(this))),
      namespace: MACHINE_API_NAMESPACE,
      labels: { ...(props.standardLabels !== false && roleLabels(machine)), ...props.machineLabels },
      annotations: props.machineAnnotations,
      body: () => l1Body(toJson_MachineProps, { spec: spec() }),
    });
  }
}
