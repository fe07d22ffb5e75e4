import { IConstruct } from 'constructs';
import { SynthChecks } from '../core/synth-checks';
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
  public static ofApp(scope: IConstruct, options: PlacementOptions = {}): PlacementReport {
    return place(SynthChecks.of(scope).render().flatMap(chart => chart.manifests).filter(isManifest), options.complete ?? false);
  }

  /** The placement of plain manifests. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  public static ofManifests(manifests: any[], options: PlacementOptions = {}): PlacementReport {
    const stray = manifests.findIndex(manifest => !isManifest(manifest));
    if (stray >= 0) throw new Error(`item ${stray} is no Kubernetes manifest: it needs an apiVersion and a kind`);
    return place(manifests, options.complete ?? false);
  }

  private constructor() {}
}
