import { Construct } from 'constructs';
import { MACHINE_API_NAMESPACE } from './api/keys';
import { MACHINE } from './api/kinds';
import { ComputeOptions } from './machine-options';
import { blaming, machineSpec, roleLabels } from './machine-template';
import { installerName } from './names';
import { toJson_MachineProps } from '../../imports/machine.openshift.io';
import { l1Body } from '../core/l1-body';
import { Resource, ResourceProps } from '../core/resource';

/** The props of a `Machine`. With the role `master`, the provider derives the control plane's values. */
export interface MachineProps extends ResourceProps, ComputeOptions {
  /**
   * The cluster's infrastructure id: `oc get infrastructure cluster -o jsonpath='{.status.infrastructureName}'`.
   *
   * @default - none, so no name or label is derived from it, and the provider must state what it would have derived
   */
  readonly infrastructureId?: string;

  /**
   * The machine's zone: an availability zone, or on vSphere and Nutanix the name of a failure domain.
   *
   * @default - none
   */
  readonly zone?: string;

  /**
   * The platform's id of an instance that already exists.
   *
   * @default - the controller writes it once it has created the instance
   */
  readonly providerId?: string;
}

/** One machine, which nothing replaces if it fails. Its default name is the infrastructure id, the construct's id in kebab case, and the zone. */
export class Machine extends Resource {
  constructor(scope: Construct, id: string, props: MachineProps) {
    super(scope, id);
    const spec = { ...machineSpec(this, props), providerId: props.providerId };
    this._define({
      kind: MACHINE,
      props,
      name: props.metadata?.name ?? blaming(this, () => installerName(id, props)),
      namespace: MACHINE_API_NAMESPACE,
      labels: { ...(props.standardLabels !== false && roleLabels(props)), ...props.machineLabels },
      annotations: props.machineAnnotations,
      body: () => l1Body(toJson_MachineProps, { spec }),
    });
  }
}
