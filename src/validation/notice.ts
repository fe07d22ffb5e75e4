import { ClusterContext, PRODUCTS, compareReleases } from '../manifest/cluster';

/** Advice that never fails anything, not even in strict mode. */
export interface Notice {
  /** What the advice is about, such as `cluster/newer-release`. Ids never change. */
  readonly id: string;

  /** The advice. */
  readonly message: string;

  /**
   * The construct that the advice is for.
   *
   * @default - the advice is for the whole run
   */
  readonly constructPath?: string;
}

/** One notice for each stated release that is later than the pinned one. */
export function newerReleaseNotices(clusters: readonly ClusterContext[]): Notice[] {
  return PRODUCTS.flatMap(product => [...new Set(clusters.map(cluster => cluster.statedRelease(product)))]
    .filter(release => release !== undefined && compareReleases(release, product.newest) > 0)
    .map(release => ({
      id: 'cluster/newer-release',
      message: `${product.title} ${release} is later than any release that this library knows, so it is judged as ${product.newest}`,
    })));
}
