import { Construct } from 'constructs';
import { CONTROLLER_DEPLOYMENT } from './api/kinds';
import { ChartInputs } from './chart-inputs';
import { ChartOptions } from './chart-value';
import { HelmChart } from './helm-chart';
import { DEPLOYMENT } from './markers';
import { naming } from './naming';
import {
  toJson_ControllerDeploymentHelmOciRepository,
  toJson_ControllerDeploymentProps,
  toJson_ControllerDeploymentV1Beta1Props,
} from '../../imports/core.gardener.cloud';
import { Resource, ResourceProps } from '../core/resource';
import { JsonMap } from '../manifest/json';

/** A ControllerDeployment, in this app or outside it. */
export interface IControllerDeployment {
  /** The object's name. */
  readonly deploymentName: string;
}

/** The API versions of a ControllerDeployment. Both show the same stored object. */
export enum ApiVersion {
  /** Served since Gardener 1.96. */
  V1 = 'v1',

  /** The older form, with the chart in `providerConfig`. Its values cannot draw on a Secret or ConfigMap. */
  V1BETA1 = 'v1beta1',
}

/** What a ControllerDeployment takes. */
export interface ControllerDeploymentProps extends ResourceProps, ChartOptions {
  /** The chart that installs the extension's controller. */
  readonly chart: HelmChart;

  /**
   * The API version to write.
   *
   * @default ApiVersion.V1
   */
  readonly apiVersion?: ApiVersion;
}

/**
 * How an extension is installed on a seed: a Helm chart and its values. It goes to the garden cluster.
 *
 * @example
 * const acl = new gardener.ControllerDeployment(chart, 'AclChart', {
 *   chart: gardener.HelmChart.fromOci('registry.example.org/charts/acl:v1.4.0'),
 *   values: { 'replicaCount': 2 },
 * });
 * // Nothing is installed until a registration names the deployment.
 * new gardener.ControllerRegistration(chart, 'Acl', { deployment: acl, resources: [gardener.ExtensionResource.extension('acl')] });
 */
export class ControllerDeployment extends Resource implements IControllerDeployment {
  /** A deployment that lives outside this app. */
  public static fromDeploymentName(name: string): IControllerDeployment {
    return { deploymentName: name };
  }

  /** @internal */
  public readonly _values?: JsonMap;

  private servesWorkers?: true;

  constructor(scope: Construct, id: string, props: ControllerDeploymentProps) {
    super(scope, id);
    Object.defineProperty(this, DEPLOYMENT, { value: true });
    const { chart, apiVersion: version } = props;
    const inputs = new ChartInputs(this, props);
    inputs.useChart(chart);
    const values = inputs.resolve(props.values);
    this._values = props.values;
    const { resources } = inputs;
    if (resources && version === ApiVersion.V1BETA1) {
      throw new Error(`${this.node.path}: a v1beta1 deployment cannot take values from a Secret or ConfigMap; leave out the prop "apiVersion"`);
    }

    this._define({
      kind: CONTROLLER_DEPLOYMENT,
      version,
      props,
      ...naming(this, props),
      body: () => {
        const { _rawChart: rawChart, _ociRepository: ociRepository } = chart;
        const injectGardenKubeconfig = props.injectGardenKubeconfig ?? this.servesWorkers;
        if (version !== ApiVersion.V1BETA1) {
          return toJson_ControllerDeploymentProps({ helm: { rawChart, ociRepository, values }, injectGardenKubeconfig, resources });
        }
        const providerConfig = { chart: rawChart, ociRepository: toJson_ControllerDeploymentHelmOciRepository(ociRepository), values };
        return toJson_ControllerDeploymentV1Beta1Props({ type: 'helm', providerConfig, injectGardenKubeconfig });
      },
    });
  }

  public get deploymentName(): string {
    return this.name;
  }

  /**
   * Turns on the garden kubeconfig by default. A Worker controller needs it, and only the registration lists the kinds that a chart serves.
   *
   * @internal
   */
  public _serveWorkers(): void {
    this.servesWorkers = true;
  }
}
