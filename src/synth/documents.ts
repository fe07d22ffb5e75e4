import { ApiObject, Chart, Names } from 'cdk8s';
import { IConstruct } from 'constructs';
import { clusterOf } from './clusters';
import { RenderedChart } from './rendering';
import { Document, Manifest, Origin, isManifest, scopeOf } from '../manifest/manifest';

/** A manifest that a construct made. */
export interface ConstructDocument extends Document {
  readonly construct: IConstruct;
  readonly constructPath: string;
  readonly author?: ApiObject;
}

/** @param singleScope whether the charts without a stated cluster all go to one */
export function originOf(chart: Chart, singleScope: boolean = false): Origin {
  const { path } = chart.node;
  const cluster = clusterOf(chart);
  return { cluster, scope: cluster.name !== undefined ? scopeOf(cluster.name) : singleScope ? '' : path, place: `${path}/${Names.toDnsLabel(chart)}` };
}

export function documentsOf(charts: readonly RenderedChart[], singleScope?: boolean): ConstructDocument[] {
  return charts.flatMap(({ chart, manifests, authors, unwritten = [] }) => {
    const chartOrigin = originOf(chart, singleScope);
    const documentOf = (manifest: Manifest, author: ApiObject | undefined): ConstructDocument => {
      // Findings name the L2, because users do not know the object inside it.
      const construct = author?.node.id === 'Resource' && author.node.scope !== chart ? author.node.scope! : author ?? chart;
      const own = clusterOf(construct); // a `Cluster` may also lie inside a chart
      const origin = own === chartOrigin.cluster ? chartOrigin : { ...chartOrigin, cluster: own, scope: scopeOf(own.name!) };
      // V8 gives each object that starts with a spread a shape of its own, which slows every rule.
      return { manifest, synthesized: true, construct, constructPath: construct.node.path, author, ...origin };
    };
    return [
      ...manifests.flatMap((manifest, index) => isManifest(manifest) ? [documentOf(manifest, authors[index])] : []),
      ...unwritten.map(({ manifest, author }) => ({ ...documentOf(manifest, author), unwritten: true })),
    ];
  });
}
