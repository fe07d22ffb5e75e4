import { Construct } from 'constructs';
import { KUBE_CONTROLLER_MANAGER } from './api/kinds';
import { StaticPodOperator, StaticPodOperatorProps } from './static-pod-operator';
import { toJson_KubeControllerManagerProps } from '../../imports/operator.openshift.io';
import { l1Body } from '../core/l1-body';

/** What to do about `useMoreSecureServiceCA`. There is no way to write false, which OpenShift refuses once the flag is true. */
export enum ServiceCa {
  /**
   * Writes true, which every cluster installed since about 4.8 holds already.
   *
   * On an older cluster the switch is one-way: `service-ca.crt` narrows to the service CA for good, and workloads that rely on its other roots stop trusting them.
   */
  MORE_SECURE = 'MoreSecure',

  /** Leaves the field out, so that the cluster's value stays. Choose it from the first apply on: dropping an applied true is refused. */
  LEAVE_UNCHANGED = 'LeaveUnchanged',
}

/** What a `KubeControllerManager` takes. */
export interface KubeControllerManagerProps extends StaticPodOperatorProps {
  /**
   * Whether to write `useMoreSecureServiceCA: true`. On an old cluster that is a one-way switch.
   *
   * @default ServiceCa.MORE_SECURE
   */
  readonly serviceCa?: ServiceCa;

  /**
   * Flags for kube-controller-manager, by name without dashes. They are unsupported overrides, so they need `unsupportedConfigOverrides.reason`.
   *
   * @default - none
   */
  readonly extendedArguments?: { [flag: string]: string[] };
}

/**
 * The configuration of OpenShift's kube-controller-manager.
 *
 * @example
 * new openshift.KubeControllerManager(chart, 'ControllerManager', {
 *   logLevel: openshift.LogLevel.DEBUG,
 *   // On an old cluster, the default cannot be undone.
 *   serviceCa: openshift.ServiceCa.LEAVE_UNCHANGED,
 * });
 */
export class KubeControllerManager extends StaticPodOperator {
  constructor(scope: Construct, id: string, props: KubeControllerManagerProps = {}) {
    super(scope, id);
    const { extendedArguments = {}, unsupportedConfigOverrides: overrides } = props;
    const hasFlags = Object.keys(extendedArguments).length > 0;
    if (hasFlags && !overrides) {
      throw new Error(`${this.node.path}: extendedArguments are unsupported, and block minor upgrades; accept that with unsupportedConfigOverrides: { reason }`);
    }
    if (hasFlags && overrides?.config?.extendedArguments) {
      throw new Error(`${this.node.path}: extendedArguments is both a prop and a key of unsupportedConfigOverrides.config; move all flags to the prop`);
    }

    const useMoreSecureServiceCa = props.serviceCa === ServiceCa.LEAVE_UNCHANGED ? undefined : true;
    this._defineOperator(
      KUBE_CONTROLLER_MANAGER,
      props,
      spec => l1Body(toJson_KubeControllerManagerProps, { spec: { ...spec, useMoreSecureServiceCa } }),
      hasFlags ? { extendedArguments } : undefined,
    );
  }
}
