import { GARDENER, OPENSHIFT, Product, compareReleases, parseRelease } from '../../manifest/cluster';
import { listAt, stringAt } from '../../manifest/json';
import { Manifest } from '../../manifest/manifest';

export interface OpenShiftReleases {
  readonly openshift?: string;
  readonly installedWith?: string;
  /** The release that an unfinished upgrade leads to. */
  readonly upgradingTo?: string;
}

/** During an upgrade the cluster counts as the last release that it completed, because some of its parts still run that. */
export function openShiftReleasesOf(clusterVersion: Manifest | undefined): OpenShiftReleases {
  const history = listAt(clusterVersion, 'status', 'history')
    .map(entry => ({ release: releaseOf(stringAt(entry, 'version'), OPENSHIFT), isComplete: stringAt(entry, 'state') === 'Completed' }));
  const desired = releaseOf(stringAt(clusterVersion, 'status', 'desired', 'version'), OPENSHIFT) ?? history.at(0)?.release;
  const installedWith = history.at(-1)?.release;
  const openshift = history.find(entry => entry.isComplete && entry.release)?.release ?? installedWith ?? desired;
  return { openshift, installedWith, upgradingTo: desired === openshift ? undefined : desired };
}

/** The release of Gardener's API server. No gardenlet is newer than that server, so the newest of them is the last resort. */
export function gardenerReleaseOf(info: Manifest | undefined, gardens: readonly Manifest[], seeds: readonly Manifest[]): string | undefined {
  const published = /^\s*version: *["']?([^\s"']+)/m.exec(stringAt(info, 'data', 'gardenerAPIServer') ?? '')?.[1];
  const newestOf = (objects: readonly Manifest[]): string | undefined =>
    objects.flatMap(object => releaseOf(stringAt(object, 'status', 'gardener', 'version'), GARDENER) ?? []).sort(compareReleases).at(-1);
  return releaseOf(published, GARDENER) ?? newestOf(gardens) ?? newestOf(seeds);
}

/** A release that was given as an image alone has no version. */
function releaseOf(version: string | undefined, product: Product): string | undefined {
  try {
    return parseRelease(version, product);
  } catch {
    return undefined;
  }
}
