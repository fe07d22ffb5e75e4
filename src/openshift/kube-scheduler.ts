import { Construct } from 'constructs';
import { KUBE_SCHEDULER } from './api/kinds';
import { StaticPodOperator, StaticPodOperatorProps } from './static-pod-operator';
import { toJson_KubeSchedulerProps } from '../../imports/operator.openshift.io';
import { l1Body } from '../core/l1-body';

/** What a `KubeScheduler` takes. */
export interface KubeSchedulerProps extends StaticPodOperatorProps {}

/**
 * The configuration of OpenShift's kube-scheduler.
 *
 * @example
 * // Each new reason restarts the scheduler's pods.
 * new openshift.KubeScheduler(chart, 'Scheduler', { forceRedeploymentReason: 'reload after the node relabelling' });
 */
export class KubeScheduler extends StaticPodOperator {
  constructor(scope: Construct, id: string, props: KubeSchedulerProps = {}) {
    super(scope, id);
    this._defineOperator(KUBE_SCHEDULER, props, spec => l1Body(toJson_KubeSchedulerProps, { spec }));
  }
}
