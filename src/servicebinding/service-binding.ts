import { Chart } from 'cdk8s';
import { Construct } from 'constructs';
import { isDirect } from './api/binding';
import { SERVICE_BINDING } from './api/kinds';
import { typeMissing } from './api/rules/service';
import { ApiVersion } from './api-version';
import { Baker } from './baker';
import { SetupOrder } from './setup-order';
import { WorkloadShape } from './workload-shape';
import { toJson_ServiceBindingProps } from '../../imports/servicebinding.io';
import { IBindable, IWorkload } from '../core/binding';
import { nameFromId } from '../core/names';
import { ObjectRef, apiObjectOf } from '../core/references';
import { Resource, ResourceProps } from '../core/resource';
import { groupKindOf } from '../manifest/kind';
import { sortedEntries } from '../manifest/maps';

/** The props of a `ServiceBinding`. */
export interface ServiceBindingProps extends ResourceProps {
  /** Where the credentials are: a `BindingSecret`, an AppCat user, a `SecretRef`, or the `ObjectRef` of a Secret or a provisioned service. */
  readonly service: IBindable;

  /** Who gets them: `ObjectRef.of` any construct, or a `Workload` by name or by labels. */
  readonly workload: IWorkload;

  /**
   * The directory below `$SERVICE_BINDING_ROOT` in which the app finds the files (`spec.name`). An empty string writes none.
   *
   * @default - the binding's own name, which is its id in kebab case
   */
  readonly bindingName?: string;

  /**
   * The content of the file `type`, such as `postgresql`. Apps ignore a binding without one.
   *
   * @default - what the service says, or else the Secret's own entry; see `secretHasType`
   */
  readonly type?: string;

  /**
   * The content of the file `provider`.
   *
   * @default - what the service says, or else the Secret's own entry, if it has one
   */
  readonly provider?: string;

  /**
   * States that the Secret has a `type` entry, so that the binding needs no `type`.
   *
   * @default - a Secret of this app is checked at synth, a provisioned service is trusted, and any other Secret needs `type`
   */
  readonly secretHasType?: boolean;

  /**
   * The names of the containers that get the credentials.
   *
   * @default - every container, init containers included
   */
  readonly containers?: string[];

  /**
   * Variables to add to those containers: the Secret's key for each variable's name.
   *
   * @default - only `SERVICE_BINDING_ROOT`
   */
  readonly env?: { [variable: string]: string };

  /**
   * Whether to write the volume, mounts and variables into the workload at synth, in place of a ServiceBinding object.
   *
   * This is the way for Jobs, Pods and clusters without the controller. It also gives an AppCat Secret's files the names that binding
   * libraries look for, which the controller cannot. The workload must be in this app, and the service must be a Secret.
   *
   * @default false
   */
  readonly bake?: boolean;

  /**
   * Where baking finds the containers, for a kind that this library does not know.
   *
   * @default - the app's mapping for the kind, else its preset, else a pod template at `.spec.template`
   */
  readonly bakeShape?: WorkloadShape;

  /**
   * The version of the Service Binding API to write.
   *
   * @default ApiVersion.V1
   */
  readonly apiVersion?: ApiVersion;
}

/**
 * Hands the credentials of a service to a workload, as files and as variables. It takes its namespace from them.
 *
 * @example
 * // The containers of the Deployment "api" find the Secret's entries in /bindings/ledger.
 * new servicebinding.ServiceBinding(chart, 'Ledger', {
 *   service: SecretRef.fromName('ledger-credentials'),
 *   type: 'postgresql',
 *   workload: servicebinding.Workload.fromName(servicebinding.WorkloadKind.DEPLOYMENT, 'api'),
 * });
 */
export class ServiceBinding extends Resource {
  /** The directory below `$SERVICE_BINDING_ROOT` in which the app finds the files. */
  public readonly bindingName: string;

  constructor(scope: Construct, id: string, props: ServiceBindingProps) {
    super(scope, id);
    const refuse = (problem: string): never => {
      throw new Error(`${this.node.path}: ${problem}`);
    };
    if (typeof props.service?.bindTo !== 'function') refuse('service is not bindable; pass ObjectRef.of(construct), or a SecretRef');
    if (typeof props.workload?.toBindingTarget !== 'function') refuse('workload is no reference; pass ObjectRef.of(construct), or a Workload');
    if (props.bakeShape && !props.bake) refuse('bakeShape has no effect without bake; the controller needs a ClusterWorkloadResourceMapping');

    const target = props.workload.toBindingTarget();
    const stated = props.metadata?.namespace ?? target.namespace ?? Chart.of(this).namespace;
    const { service, files, ...source } = props.service.bindTo({ namespace: stated || undefined });
    const namespace = stated ?? service.namespace;
    for (const [role, other] of [['workload', target.namespace], ['service', service.namespace]]) {
      if (namespace && other && other !== namespace) {
        refuse(`the binding is in the namespace "${namespace}" and its ${role} in "${other}"; a binding reaches only its own, so put both there`);
      }
    }

    const type = props.type ?? source.type;
    if (!type && !props.secretHasType && isDirect(service) && !service._construct) {
      refuse(`apps ignore a binding without a type, and the Secret "${service.name}" is not in this app; set type, or secretHasType if it has that entry`);
    }

    this.bindingName = props.bindingName || (props.metadata?.name ?? nameFromId(id));
    const { apiVersion, kind, name, selector } = target;
    this._define({
      kind: SERVICE_BINDING,
      version: props.apiVersion,
      props: { ...props, metadata: { ...props.metadata, namespace } },
      fatalWarnings: props.secretHasType ? undefined : [typeMissing.id],
      body: () => toJson_ServiceBindingProps({
        spec: {
          name: props.bindingName === '' ? undefined : this.bindingName,
          type: type || undefined,
          provider: (props.provider ?? source.provider) || undefined,
          service: { apiVersion: service.apiVersion, kind: service.kind, name: service.name },
          workload: { apiVersion, kind, name, selector, containers: props.containers },
          env: props.env && sortedEntries(props.env).map(([variable, key]) => ({ name: variable, key })),
        },
      }),
    });

    if (props.bake) {
      const construct = (props.workload as Partial<ObjectRef>)._construct;
      Baker.of(this).add(this.apiObject, { workload: construct && apiObjectOf(construct), files, paths: props.bakeShape?._paths });
    } else {
      for (const needed of [target, service]) SetupOrder.of(this).addBinding(this, groupKindOf(needed));
    }
  }
}
