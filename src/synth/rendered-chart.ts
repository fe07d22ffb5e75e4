import { ApiObject, Chart } from 'cdk8s';
import { Manifest, identify, isManifest } from '../manifest/manifest';

/** The output of one chart. */
export interface RenderedChart {
  readonly chart: Chart;
  /** The chart's objects, in dependency order. */
  readonly objects: readonly ApiObject[];
  /** What is written. A chart that overrides `toJson` may return anything here. */
  readonly manifests: readonly Manifest[];
  /** The object behind each manifest, where one can be told. */
  readonly authors: readonly (ApiObject | undefined)[];
  /** Objects that are checked, and never written. */
  readonly unwritten?: readonly { readonly author: ApiObject; readonly manifest: Manifest }[];
}

/** @param overridden whether the chart's own `toJson` decides its output */
export function renderChart(chart: Chart, objects: readonly ApiObject[], overridden: boolean): RenderedChart {
  if (!overridden) return { chart, objects, manifests: objects.map(object => object.toJson()), authors: objects };

  const byName = new Map(objects.map(object => [`${object.kind}/${object.metadata.namespace ?? ''}/${object.name}`, object]));
  const manifests: Manifest[] = Object.values(chart.toJson());
  const authors = manifests.map(manifest => {
    if (!isManifest(manifest)) return undefined;
    const { kind, namespace = '', name } = identify(manifest);
    return byName.get(`${kind}/${namespace}/${name}`);
  });
  return { chart, objects, manifests, authors };
}
