import { IConstruct } from 'constructs';
import { documentsFrom, inputFrom } from '../tools/sources';
import { Rendering } from '../synth/rendering';
import { createRegistry } from '../catalog';
import { isManifest } from '../manifest/manifest';
import { place } from './api/placement/place';
import { PlacementReport } from './api/placement/report';

/** What placement may assume about its input. */
export interface PlacementOptions {
  /**
   * Whether the input is the whole garden, with every shoot and backup. No answer is then `DEPENDS`, and blocked seeds are found.
   *
   * @default false
   */
  readonly complete?: boolean;
}

/** Tells which extension Gardener installs on which seed, and why. It reads registrations, Extensions, installations, Seeds, Shoots and backups. */
export class Placement {
  /**
   * The placement of a whole app, whose charts are taken to make up one garden.
   *
   * @param scope the app, or any construct in it
   */
  public static forApp(scope: IConstruct, options: PlacementOptions = {}): PlacementReport {
    return place(Rendering.of(scope).render().flatMap(chart => chart.manifests).filter(isManifest), options.complete ?? false);
  }

  /** The placement of plain manifests. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  public static forManifests(manifests: any[], options: PlacementOptions = {}): PlacementReport {
    return place(documentsFrom(manifests).map(({ manifest }) => manifest), options.complete ?? false);
  }

  /**
   * The placement of YAML and JSON files. It throws if a file cannot be read, or if a path holds no manifest.
   *
   * @param paths files, and folders to read recursively
   */
  public static forFiles(paths: string[], options: PlacementOptions = {}): PlacementReport {
    return place(inputFrom(createRegistry(), paths, {}).documents.map(({ manifest }) => manifest), options.complete ?? false);
  }

  private constructor() {}
}
