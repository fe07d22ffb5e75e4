import { IConstruct } from 'constructs';
import { perApp } from './per-app';
import { ClusterContext } from '../manifest/cluster';

/** The cluster of an object for which none is stated. It has no name, no facts, and the pinned releases. */
const UNSTATED = new ClusterContext();

/** The stated clusters of an app, by the `Cluster` construct or the chart that was added to one. */
export function statedClusters(construct: IConstruct): Map<IConstruct, ClusterContext> {
  return perApp(construct, 'clusters', () => new Map());
}

/**
 * The cluster that a construct's objects go to.
 *
 * A chart may be filled first and passed to `Cluster.addChart` afterwards. So call this from an object's `body`, which runs at synth,
 * wherever the constructor does not need the answer.
 */
export function clusterOf(construct: IConstruct): ClusterContext {
  const clusters = statedClusters(construct);
  for (let scope: IConstruct | undefined = construct; scope && clusters.size > 0; scope = scope.node.scope) {
    const cluster = clusters.get(scope);
    if (cluster) return cluster;
  }
  return UNSTATED;
}

/** Calls a function whenever `Cluster.addChart` has moved a chart of a construct's app. It is for what a constructor has already decided by cluster. */
export function onChartAdded(construct: IConstruct, listener: () => void): void {
  chartListeners(construct).push(listener);
}

export function chartListeners(construct: IConstruct): (() => void)[] {
  return perApp(construct, 'chart-listeners', () => []);
}
