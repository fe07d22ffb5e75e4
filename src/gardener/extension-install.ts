import { ApiObjectMetadata } from 'cdk8s';
import { Construct } from 'constructs';
import { ChartOptions } from './chart-value';
import { ControllerDeployment } from './controller-deployment';
import { ControllerRegistration, IControllerRegistration } from './controller-registration';
import { Extension, OperatorOptions } from './extension';
import { HelmChart } from './helm-chart';
import { lendName } from './naming';
import { DeploymentPolicy, RegistrationOptions } from './registration-options';
import { LabelSelector } from '../core/label-selector';

/** The two ways to install an extension. They go to different clusters, so keep them in different charts. */
export enum InstallRoute {
  /** An operator Extension, for the runtime cluster. Gardener recommends it. */
  OPERATOR = 'operator',

  /** A ControllerDeployment and a ControllerRegistration, for the garden cluster. */
  REGISTRATION = 'registration',
}

/** What an ExtensionInstall takes. */
export interface ExtensionInstallProps extends ChartOptions, RegistrationOptions, OperatorOptions {
  /** The chart that installs the extension's controller. */
  readonly chart: HelmChart;

  /**
   * Installs the extension on exactly the seeds that match: it sets the seed selector, and the policy `ALWAYS` unless you give another.
   *
   * Every resource must then have `primary: false`.
   *
   * @default - the policy alone decides
   */
  readonly seeds?: LabelSelector;

  /**
   * Which objects to write.
   *
   * @default InstallRoute.OPERATOR
   */
  readonly route?: InstallRoute;

  /**
   * The name, labels and annotations of every object.
   *
   * @default - the construct's id in kebab case; the chart's labels
   */
  readonly metadata?: ApiObjectMetadata;
}

/**
 * Installs an extension in one statement, by either route, with its objects in the order in which they must be applied.
 *
 * @example
 * new gardener.ExtensionInstall(chart, 'EdgeAudit', {
 *   chart: gardener.HelmChart.fromOci('registry.example.org/charts/edge-audit:v0.9.2'),
 *   seeds: { matchLabels: { tier: 'edge' } },
 * });
 */
export class ExtensionInstall extends Construct implements IControllerRegistration {
  /** The name of every object. */
  public readonly registrationName: string;

  /** The name of the ControllerDeployment, whether written here or derived by the operator. */
  public readonly deploymentName?: string;

  /** The Extension, on the operator route. */
  public readonly extension?: Extension;

  /** The deployment, on the registration route. */
  public readonly deployment?: ControllerDeployment;

  /** The registration, on the registration route. */
  public readonly registration?: ControllerRegistration;

  constructor(scope: Construct, id: string, props: ExtensionInstallProps) {
    super(scope, id);
    lendName(this);
    const { route = InstallRoute.OPERATOR, metadata, seeds, resources, podSecurity, runtimeClusterValues, admission, policy, ...chartProps } = props;
    const registrationProps = { metadata, resources, podSecurity, seedSelector: seeds, policy: policy ?? (seeds && DeploymentPolicy.ALWAYS) };

    let registered: IControllerRegistration;
    if (route === InstallRoute.OPERATOR) {
      registered = this.extension = new Extension(this, 'Extension', { ...chartProps, ...registrationProps, runtimeClusterValues, admission });
    } else if (admission || runtimeClusterValues) {
      throw new Error(`${this.node.path}: only gardener-operator can use "${admission ? 'admission' : 'runtimeClusterValues'}"; leave out that prop, or the prop "route"`);
    } else {
      this.deployment = new ControllerDeployment(this, 'Deployment', { ...chartProps, metadata });
      registered = this.registration = new ControllerRegistration(this, 'Registration', { ...registrationProps, deployment: this.deployment });
    }
    this.registrationName = registered.registrationName;
    this.deploymentName = registered.deploymentName;
  }
}
