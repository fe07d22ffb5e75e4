import { Construct } from 'constructs';
import { CONTROLLER_INSTALLATION } from './api/kinds';
import { Seed, Shoot } from './clusters';
import { IControllerRegistration } from './controller-registration';
import { naming } from './naming';
import { toJson_ControllerInstallationProps } from '../../imports/core.gardener.cloud';
import { Resource, ResourceProps } from '../core/resource';

/** What a ControllerInstallation takes. Give a seed, a shoot or both. */
export interface ControllerInstallationProps extends ResourceProps {
  /** The extension to install. One in this app is written first, since an installation without its registration blocks the whole seed. */
  readonly registration: IControllerRegistration;

  /**
   * The seed to install it on. It can never change.
   *
   * @default - only the shoot is named
   */
  readonly seed?: Seed;

  /**
   * The self-hosted shoot to install it on. It can never change, nor be added or removed. Before Gardener 1.143 it cannot stand beside `seed`.
   *
   * @since Gardener 1.138
   * @since Gardener 1.138
   * @default - only the seed is named
   */
  readonly shoot?: Shoot;

  /**
   * Whether to write `deploymentRef`. It always names the registration's deployment, because Gardener replaces any other name with that one.
   *
   * @default true
   */
  readonly includeDeploymentRef?: boolean;
}

/**
 * One extension on one seed. Gardener normally creates these itself, and writing one does not make it install anything.
 *
 * Gardener deletes a hand-written installation that the registration's policy and selector do not call for, and a GitOps tool
 * then recreates it forever. It adopts one that they do call for, and rewrites its references. If Gardener made its own first,
 * both stay and the chart is installed twice. All that you gain is a fixed name. To choose seeds, use `ExtensionInstall` with `seeds`.
 *
 * @example
 * // Without this policy, Gardener would delete the installation.
 * const audit = new gardener.ControllerRegistration(chart, 'Audit', {
 *   deployment: gardener.ControllerDeployment.fromDeploymentName('audit'),
 *   policy: gardener.DeploymentPolicy.ALWAYS,
 * });
 * new gardener.ControllerInstallation(chart, 'AuditOnEu1', { registration: audit, seed: gardener.Seed.fromSeedName('eu1') });
 */
export class ControllerInstallation extends Resource {
  constructor(scope: Construct, id: string, props: ControllerInstallationProps) {
    super(scope, id);
    const { registration, seed, shoot, includeDeploymentRef = true } = props;
    const { registrationName: name, deploymentName } = registration;
    if (Construct.isConstruct(registration)) this.addDependency(registration);

    this._define({
      kind: CONTROLLER_INSTALLATION,
      props,
      ...naming(this, props),
      body: () => toJson_ControllerInstallationProps({
        spec: {
          registrationRef: { name },
          seedRef: seed && { name: seed.name },
          shootRef: shoot && { name: shoot.name, namespace: shoot.namespace },
          deploymentRef: includeDeploymentRef && deploymentName !== undefined ? { name: deploymentName } : undefined,
        },
      }),
    });
  }
}
