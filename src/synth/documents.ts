import { ApiObject } from 'cdk8s';
import { IConstruct } from 'constructs';
import { clusterOf } from './clusters';
import { RenderedChart } from './rendering';
import { Document, Manifest, isManifest } from '../manifest/manifest';

/** A manifest that a construct made. */
export interface ConstructDocument extends Document {
  readonly construct: IConstruct;
  readonly constructPath: string;
  readonly author?: ApiObject;
}

/** @param singleScope whether the charts without a stated cluster all go to one */
export function documentsOf(charts: readonly RenderedChart[], singleScope: boolean = false): ConstructDocument[] {
  return charts.flatMap(({ chart, manifests, authors, unwritten = [] }) => {
    const chartScope = singleScope ? '' : chart.node.path;
    const documentOf = (manifest: Manifest, author: ApiObject | undefined): ConstructDocument => {
      // Findings name the L2, because users do not know the object inside it.
      const construct = author?.node.id === 'Resource' && author.node.scope !== chart ? author.node.scope! : author ?? chart;
      const cluster = clusterOf(construct);
      return { manifest, cluster, scope: cluster.name ?? chartScope, construct, constructPath: construct.node.path, author };
    };
    return [
      ...manifests.flatMap((manifest, index) => isManifest(manifest) ? [documentOf(manifest, authors[index])] : []),
      ...unwritten.map(({ manifest, author }) => ({ ...documentOf(manifest, author), unwritten: true })),
    ];
  });
}
