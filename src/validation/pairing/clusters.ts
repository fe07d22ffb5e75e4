import { segmentsOf } from './places';
import { Document, Origin, clusterNameOf } from '../../manifest/manifest';

/** The manifests to apply, and those that they replace. */
export interface Sides {
  readonly current: readonly Document[];
  readonly previous: readonly Document[];
}

/**
 * Gives both sides the same name, scope and context for each cluster that they share.
 *
 * Often only one side names its clusters: an app states them, and is compared with its last output, or with one export for each.
 * A file of the other side then goes to the cluster or the chart that its path names.
 *
 * @param charts those of the app that the current side comes from, empty ones included
 */
export function alignClusters({ current, previous }: Sides, charts: readonly Origin[]): Sides {
  const [now, before] = [[...charts, ...current], previous].map(namedClusters);
  if (now.length === 0) return { current: before.length === 0 ? current : adopt(current, before), previous };
  if (before.length === 0 || charts.length > 0) return { current, previous: adopt(previous, now, charts) };

  // Folders are numbered by synth, and one PATH may start further up than the other, as `.` does against `applied/clusters`.
  const exact = new Map(now.map(home => [clusterNameOf(home), home]));
  const keys = new Set(now.map(home => keyOf(home, 0)));
  const isShared = before.some(document => keys.has(keyOf(document, 0)));
  const [nowStart, beforeStart] = [now, before].map(sharedStart);
  // `eu/prod` and `us/prod` are two clusters, since neither path is the end of the other.
  const isDeeper = !isShared && (endsWith(nowStart, beforeStart) || endsWith(beforeStart, nowStart));
  const [nowDepth, beforeDepth] = isDeeper ? [nowStart.length, beforeStart.length] : [0, 0];
  const taken = new Set(before.map(clusterNameOf));
  const homes = new Map(now.filter(home => !taken.has(clusterNameOf(home))).map(home => [keyOf(home, nowDepth), home]));
  const homeByName = new Map(before.map(document => {
    const name = clusterNameOf(document);
    return [name, exact.get(name) ?? homes.get(keyOf(document, beforeDepth))];
  }));
  return { current, previous: previous.map(document => moveTo(homeByName.get(clusterNameOf(document)), document)) };
}

/** One origin for each cluster that has a name. A single flat folder names none. */
function namedClusters(origins: readonly Origin[]): Origin[] {
  const byName = new Map(origins.map(origin => [clusterNameOf(origin), origin]));
  byName.delete(undefined);
  if (byName.size === 1) byName.delete('.');
  return [...byName.values()];
}

/** Moves each document to the cluster of the other side that its path names: by a chart's file name, or else by the cluster's name. */
function adopt(documents: readonly Document[], clusters: readonly Origin[], charts: readonly Origin[] = []): Document[] {
  const homes = new Map<string, Origin>([
    ...clusters.map(home => [segmentsOf(clusterNameOf(home)!).join('-'), home] as const),
    ...charts.map(home => [segmentsOf(home.place!).at(-1)!, home] as const),
  ]);
  const byPlace = new Map<string | undefined, Origin | undefined>();
  return documents.map(document => {
    if (!byPlace.has(document.place)) byPlace.set(document.place, runsOf(segmentsOf(document.place ?? '')).map(run => homes.get(run)).find(Boolean));
    const home = byPlace.get(document.place);
    if (home && clusterNameOf(home) !== undefined) return moveTo(home, document);
    return document.folder === '.' ? { ...document, folder: undefined } : document;
  });
}

function moveTo(home: Origin | undefined, document: Document): Document {
  return home && home.scope !== document.scope ? { ...document, cluster: home.cluster, folder: home.folder, scope: home.scope } : document;
}

function keyOf(origin: Origin, depth: number): string {
  return segmentsOf(clusterNameOf(origin)!).slice(depth).join('-');
}

/** The folders that all the clusters' names start with. Each name keeps at least its last one. */
function sharedStart(clusters: readonly Origin[]): string[] {
  const paths = clusters.map(document => segmentsOf(clusterNameOf(document)!));
  const end = paths[0].findIndex((folder, depth) => paths.some(path => depth >= path.length - 1 || path[depth] !== folder));
  return paths[0].slice(0, Math.max(end, 0));
}

function endsWith(folders: readonly string[], end: readonly string[]): boolean {
  return end.every((folder, index) => folders[folders.length - end.length + index] === folder);
}

/** Every run of neighbouring segments, the longest first. */
function runsOf(segments: readonly string[]): string[] {
  return segments.flatMap((_, shorter) => segments.slice(0, shorter + 1).map((__, start) => segments.slice(start, start + segments.length - shorter).join('-')));
}
