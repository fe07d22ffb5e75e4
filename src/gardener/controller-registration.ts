import { Construct } from 'constructs';
import { CONTROLLER_REGISTRATION } from './api/kinds';
import { IControllerDeployment } from './controller-deployment';
import { isControllerDeployment } from './markers';
import { naming } from './naming';
import { podSecurityAnnotations, podSecurityOf, policyOf } from './registration-defaults';
import { RegistrationOptions } from './registration-options';
import {
  ControllerRegistrationSpecDeploymentPolicy,
  ControllerRegistrationSpecResources,
  toJson_ControllerRegistrationProps,
} from '../../imports/core.gardener.cloud';
import { LabelSelector } from '../core/label-selector';
import { Resource, ResourceProps } from '../core/resource';

/** A registration: one in this app, the one that the operator derives from an Extension, or one outside this app. */
export interface IControllerRegistration {
  /** The registration's name. */
  readonly registrationName: string;

  /** The name of its ControllerDeployment, if it has one and that is known. */
  readonly deploymentName?: string;
}

/** What a ControllerRegistration takes. */
export interface ControllerRegistrationProps extends ResourceProps, RegistrationOptions {
  /**
   * The chart to install. One in this app is written before the registration, which Gardener refuses otherwise.
   *
   * @default - none; gardenlet installs nothing, and a controller of your own must
   */
  readonly deployment?: IControllerDeployment;

  /**
   * Keeps the extension off the seeds that do not match. It only filters: to pin an extension to some seeds, also set the policy `ALWAYS`.
   *
   * Every resource must then have `primary: false`.
   *
   * @default - no seed is excluded
   */
  readonly seedSelector?: LabelSelector;

  /**
   * Whether a Worker resource turns on `injectGardenKubeconfig` in a deployment that does not set it, as the operator does for an Extension.
   *
   * @default true
   */
  readonly inferGardenKubeconfig?: boolean;
}

/**
 * What an extension serves, and which seeds get it. It goes to the garden cluster.
 *
 * @example
 * // Gardener installs the extension on each seed where a Shoot uses Cilium.
 * new gardener.ControllerRegistration(chart, 'NetworkingCilium', {
 *   deployment: gardener.ControllerDeployment.fromDeploymentName('networking-cilium'),
 *   resources: [gardener.ExtensionResource.network('cilium')],
 * });
 */
export class ControllerRegistration extends Resource implements IControllerRegistration {
  /**
   * A registration that lives outside this app.
   *
   * @param name the registration's name
   * @param deploymentName the name of its ControllerDeployment
   */
  public static fromRegistrationName(name: string, deploymentName?: string): IControllerRegistration {
    return { registrationName: name, deploymentName };
  }

  /** The name of its ControllerDeployment, if it has one. */
  public readonly deploymentName?: string;

  constructor(scope: Construct, id: string, props: ControllerRegistrationProps) {
    super(scope, id);
    const { deployment, resources, seedSelector, inferGardenKubeconfig = true } = props;
    this.deploymentName = deployment?.deploymentName;
    if (Construct.isConstruct(deployment)) this.addDependency(deployment);
    const inApp = isControllerDeployment(deployment) ? deployment : undefined;
    if (inferGardenKubeconfig && resources?.some(({ kind }) => kind === 'Worker')) inApp?._serveWorkers();

    const policy = policyOf(props) as ControllerRegistrationSpecDeploymentPolicy | undefined;
    const deploymentRefs = deployment && [{ name: deployment.deploymentName }];
    this._define({
      kind: CONTROLLER_REGISTRATION,
      props,
      ...naming(this, props),
      annotations: podSecurityAnnotations(podSecurityOf(this, props, inApp?._values)),
      body: () => toJson_ControllerRegistrationProps({
        spec: {
          // The same fields as on an Extension, with enums in place of strings.
          resources: resources?.map(resource => resource._entry as ControllerRegistrationSpecResources),
          deployment: (deploymentRefs ?? policy ?? seedSelector) && { deploymentRefs, policy, seedSelector },
        },
      }),
    });
  }

  public get registrationName(): string {
    return this.name;
  }
}
