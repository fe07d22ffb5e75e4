import { Duration } from 'cdk8s';
import { Construct } from 'constructs';
import { KUBE_API_SERVER } from './api/kinds';
import { StaticPodOperator, StaticPodOperatorProps } from './static-pod-operator';
import { toJson_KubeApiServerProps } from '../../imports/operator.openshift.io';
import { l1Body } from '../core/l1-body';

/** What a `KubeApiServer` takes. */
export interface KubeApiServerProps extends StaticPodOperatorProps {
  /**
   * How long events are kept (`eventTTLMinutes`): whole minutes, from 5 to 180. A change restarts the pods.
   *
   * @since OpenShift 4.21
   * @default - omitted; the operator keeps them for 3 hours
   */
  readonly eventTtl?: Duration;
}

/**
 * The configuration of OpenShift's kube-apiserver: the kind `KubeAPIServer`.
 *
 * @example
 * new openshift.KubeApiServer(chart, 'ApiServer', { succeededRevisionLimit: openshift.RevisionLimit.of(10) });
 */
export class KubeApiServer extends StaticPodOperator {
  constructor(scope: Construct, id: string, props: KubeApiServerProps = {}) {
    super(scope, id);
    // A fraction reaches the manifest, where the schema check refuses it.
    const eventTtlMinutes = props.eventTtl?.toMinutes({ integral: false });
    this._defineOperator(KUBE_API_SERVER, props, spec => l1Body(toJson_KubeApiServerProps, { spec: { ...spec, eventTtlMinutes } }));
  }
}
