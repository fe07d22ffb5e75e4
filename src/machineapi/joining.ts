// `Cluster.addChart` may give a chart its cluster after the chart was filled. A construct then follows that cluster, or says that it cannot.
import { IConstruct } from 'constructs';
import { Json, jsonEqual } from '../manifest/json';
import { clusterOf, onChartAdded } from '../synth/clusters';
import { dropNotices } from '../synth/notices';

/** Makes something now, so that a mistake is thrown where it was made. It is made anew, with its notices, when the chart joins a cluster. */
export function forCluster<T>(owner: IConstruct, make: () => T): () => T {
  let made = blaming(owner, make);
  onJoining(owner, () => {
    dropNotices(owner);
    made = blaming(owner, make);
  });
  return () => made;
}

/** The default of a prop that names or shapes constructs, and so cannot change later. `addChart` throws if its cluster would give another. */
export function fixedDefault<T extends Json | undefined>(owner: IConstruct, prop: string, decide: () => T): T {
  const value = blaming(owner, decide);
  onJoining(owner, () => {
    const wanted = blaming(owner, decide);
    if (jsonEqual(value, wanted)) return;
    throw new Error(`${owner.node.path}: the facts of the cluster ${clusterOf(owner).name} give "${prop}" the default ${JSON.stringify(wanted)}, `
      + `but the construct was made without them; call addChart before you fill the chart, or state "${prop}"`);
  });
  return value;
}

/** Puts a construct's path before the errors of code that knows no construct. */
export function blaming<T>(construct: IConstruct, make: () => T): T {
  try {
    return make();
  } catch (error) {
    throw new Error(`${construct.node.path}: ${(error as Error).message}`, { cause: error });
  }
}

function onJoining(owner: IConstruct, action: () => void): void {
  let cluster = clusterOf(owner);
  if (cluster.name !== undefined) return;
  onChartAdded(owner, () => {
    if (clusterOf(owner) === cluster) return;
    cluster = clusterOf(owner);
    action();
  });
}
