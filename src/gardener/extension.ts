import { Construct } from 'constructs';
import { EXTENSION } from './api/kinds';
import { UNINSTALLABLE } from './api/rules';
import { ChartInputs } from './chart-inputs';
import { ChartOptions } from './chart-value';
import { IControllerRegistration } from './controller-registration';
import { HelmChart } from './helm-chart';
import { naming } from './naming';
import { podSecurityAnnotations, podSecurityOf, policyOf } from './registration-defaults';
import { RegistrationOptions } from './registration-options';
import { ExtensionSpecDeploymentExtension, ExtensionSpecDeploymentExtensionHelm, toJson_ExtensionProps } from '../../imports/operator.gardener.cloud';
import { LabelSelector } from '../core/label-selector';
import { Resource, ResourceProps } from '../core/resource';

/** An extension's admission webhooks for the garden. Give both charts: with one alone, the operator never reports the Extension healthy. */
export interface AdmissionCharts {
  /**
   * The chart for the runtime cluster, which runs the webhook server.
   *
   * @default - none
   */
  readonly runtimeCluster?: HelmChart;

  /**
   * The chart for the virtual garden cluster, with the webhook configurations and their RBAC.
   *
   * @default - none
   */
  readonly virtualCluster?: HelmChart;

  /**
   * The values of both charts. A `ChartValue` may stand for any string.
   *
   * @default - the charts' own
   */
  readonly values?: { [key: string]: any }; // eslint-disable-line @typescript-eslint/no-explicit-any
}

/** What only gardener-operator can do. */
export interface OperatorOptions {
  /**
   * The chart's values when the garden itself needs the extension, and it runs in the runtime cluster.
   *
   * @default - the chart's own
   */
  readonly runtimeClusterValues?: { [key: string]: any }; // eslint-disable-line @typescript-eslint/no-explicit-any

  /**
   * The extension's admission webhooks.
   *
   * @default - none
   */
  readonly admission?: AdmissionCharts;
}

/** What an Extension takes. Give a chart, admission charts or both. */
export interface ExtensionProps extends ResourceProps, ChartOptions, RegistrationOptions, OperatorOptions {
  /**
   * The chart that installs the extension's controller, from an OCI registry.
   *
   * @default - only the admission charts are installed, and nothing is registered
   */
  readonly chart?: HelmChart;

  /**
   * Keeps the extension off the seeds that do not match. It only filters: to pin an extension to some seeds, also set the policy `ALWAYS`.
   *
   * Every resource must then have `primary: false`.
   *
   * @default - no seed is excluded
   */
  readonly seedSelector?: LabelSelector;
}

/**
 * An extension that gardener-operator installs. It goes to the runtime cluster, and the operator derives the garden's deployment and registration.
 *
 * The cluster stores a faulty Extension without a word and never installs it, so this construct fails the synth on such warnings.
 *
 * @example
 * new gardener.Extension(chart, 'NetworkingCilium', {
 *   chart: gardener.HelmChart.fromOci('registry.example.org/charts/networking-cilium:v1.46.0'),
 *   resources: [gardener.ExtensionResource.network('cilium')],
 * });
 */
export class Extension extends Resource implements IControllerRegistration {
  /** The name of the ControllerDeployment that the operator derives, if there is a chart. */
  public readonly deploymentName?: string;

  constructor(scope: Construct, id: string, props: ExtensionProps) {
    super(scope, id);
    const inputs = new ChartInputs(this, props);
    const part = (chart: HelmChart | undefined): { helm: ExtensionSpecDeploymentExtensionHelm } | undefined => {
      if (!chart) return undefined;
      if (!chart._ociRepository) {
        throw new Error(`${this.node.path}: an operator Extension cannot hold a chart archive; push the chart to an OCI registry, or use a ControllerDeployment`);
      }
      inputs.useChart(chart);
      return { helm: { ociRepository: chart._ociRepository } };
    };

    const controller: ExtensionSpecDeploymentExtension = {
      ...part(props.chart),
      values: inputs.resolve(props.values),
      runtimeClusterValues: inputs.resolve(props.runtimeClusterValues),
      injectGardenKubeconfig: props.injectGardenKubeconfig,
      policy: props.chart ? policyOf(props) : props.policy,
      seedSelector: props.seedSelector,
    };
    // Settings without a chart are written too, so that a rule reports them and they are not lost.
    const extension = Object.values(controller).some(value => value !== undefined) ? controller : undefined;
    const admission = props.admission && {
      runtimeCluster: part(props.admission.runtimeCluster),
      virtualCluster: part(props.admission.virtualCluster),
      values: inputs.resolve(props.admission.values),
    };

    this._define({
      kind: EXTENSION,
      props,
      ...naming(this, props),
      annotations: podSecurityAnnotations(podSecurityOf(this, props, props.values)),
      fatalWarnings: UNINSTALLABLE,
      body: () => toJson_ExtensionProps({
        spec: {
          resources: props.resources?.map(resource => resource._entry),
          deployment: { extension, admission, resources: inputs.resources },
        },
      }),
    });
    this.deploymentName = props.chart && this.metadata.name;
  }

  public get registrationName(): string {
    return this.name;
  }
}
