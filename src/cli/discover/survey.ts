// Gathers the objects of each source, from exports or from the live cluster.
import { CLUSTER_VERSION, GARDENER_INFO, INFRASTRUCTURE, SEEDS, SOURCES, Source, isFrom, titleOf } from './sources';
import { InputError } from '../../manifest/input-error';
import { stringAt } from '../../manifest/json';
import { Document, Manifest, identify } from '../../manifest/manifest';
import { Cluster } from '../kubectl';

const REQUEST_MILLIS = 60_000;

/** What one source gave. */
export interface Yield {
  readonly objects: readonly Manifest[];
  /** What the cluster said when it refused to show them. */
  readonly refusal?: string;
}

/** It lacks the sources that the cluster does not serve. */
export type Survey = ReadonlyMap<Source, Yield>;

/** Exports may overlap, so of two objects with one name the later counts. */
export function surveyExports(documents: readonly Document[]): Survey {
  for (const [source, path] of [[INFRASTRUCTURE, ['status', 'infrastructureName']], [CLUSTER_VERSION, ['spec', 'clusterID']]] as const) {
    const [first, ...rest] = documents.filter(({ manifest }) => isFrom(source, manifest) && stringAt(manifest, ...path));
    const other = rest.find(({ manifest }) => stringAt(manifest, ...path) !== stringAt(first.manifest, ...path));
    if (other) throw new InputError(`${titleOf(source)} in ${other.file} is of another cluster than the one in ${first.file}; give the exports of one cluster`);
  }
  return new Map(SOURCES.map(source => {
    const objects = documents.map(({ manifest }) => manifest).filter(object => isFrom(source, object));
    return [source, { objects: [...new Map(objects.map(object => [identify(object).name, object])).values()] }];
  }));
}

/** A missing permission leaves a gap. Any other fault is thrown, so that a bad connection cannot pass for a change of the cluster. */
export async function surveyCluster(cluster: Cluster): Promise<Survey> {
  const survey = new Map<Source, Yield>();
  const ask = async (source: Source): Promise<void> => {
    const listing = await cluster.list(source, REQUEST_MILLIS);
    if ('items' in listing) survey.set(source, { objects: listing.items });
    else if (listing.cause === 'forbidden') survey.set(source, { objects: [], refusal: listing.fault });
    else if (listing.cause !== 'unserved') throw new InputError(listing.fault);
  };

  // The first request goes alone, so that a login plugin asks the user only once.
  const [first, ...rest] = SOURCES.filter(source => source !== GARDENER_INFO);
  await ask(first);
  await Promise.all(rest.map(ask));
  // Every cluster serves ConfigMaps, and one that is no garden would refuse this one for no reason.
  if (survey.has(SEEDS)) await ask(GARDENER_INFO);
  return survey;
}
