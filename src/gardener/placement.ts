import { IConstruct } from 'constructs';
import { createRegistry } from '../catalog';
import { Document } from '../manifest/manifest';
import { clusterOf } from '../synth/clusters';
import { documentsOf } from '../synth/documents';
import { Rendering } from '../synth/rendering';
import { documentsFrom, inputFrom, statementFrom } from '../tools/sources';
import { place } from './api/placement/place';
import { PlacementReport } from './api/placement/report';

/** What placement may assume about its input. */
export interface PlacementOptions {
  /**
   * Whether the input is the whole garden, with every shoot and backup. No answer is then `DEPENDS`, and blocked seeds and missing extensions are found.
   *
   * @default false
   */
  readonly complete?: boolean;

  /**
   * The Gardener release, such as `1.135`. It overrides what a `Cluster` states.
   *
   * @default - that of the objects' cluster, or else the newest
   */
  readonly gardener?: string;

  /**
   * The facts file of the garden, as `cdk8s-platform discover` prints it.
   *
   * @default - the facts of the objects' cluster, if it has any
   */
  readonly clusterFile?: string;
}

/**
 * Tells which extension Gardener installs on which seed, and whether every Shoot, Seed and Garden has its extensions.
 *
 * It reads registrations, Extensions, installations, Seeds, Shoots, backups and the Garden.
 */
export class Placement {
  /**
   * The placement of an app. All its charts count as one garden. It throws if two `Cluster` constructs each hold a garden.
   *
   * @param scope the app, or any construct in it. If it belongs to a `Cluster`, the objects of other clusters are left out.
   */
  public static forApp(scope: IConstruct, options: PlacementOptions = {}): PlacementReport {
    const { name } = clusterOf(scope);
    const documents = documentsOf(Rendering.of(scope).render());
    return placeWith(documents.filter(({ cluster }) => name === undefined || (cluster?.name ?? name) === name), options);
  }

  /** The placement of plain manifests. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  public static forManifests(manifests: any[], options: PlacementOptions = {}): PlacementReport {
    return placeWith(documentsFrom(manifests), options);
  }

  /**
   * The placement of YAML and JSON files. It throws if a file cannot be read, or if a path holds no manifest.
   *
   * @param paths files, and folders to read recursively
   */
  public static forFiles(paths: string[], options: PlacementOptions = {}): PlacementReport {
    return placeWith(inputFrom(createRegistry(), paths, {}).documents, options);
  }

  private constructor() {}
}

function placeWith(documents: readonly Document[], options: PlacementOptions): PlacementReport {
  return place(documents, { complete: options.complete, cluster: statementFrom(options) });
}
