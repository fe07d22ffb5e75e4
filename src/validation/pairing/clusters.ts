import { basename } from 'node:path';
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

  const homes = homesOf(now, before);
  if (homes.size === 0) {
    const adopted = adoptCharts(current, now, previous);
    return adopted ? { current: adopted, previous } : { current, previous: adoptCharts(previous, before, current) ?? previous };
  }
  return { current, previous: previous.map(document => moveTo(homes.get(clusterNameOf(document)), document)) };
}

/** The current cluster of each previous one that has one, by the previous name. */
function homesOf(now: readonly Origin[], before: readonly Origin[]): Map<string | undefined, Origin> {
  const homes = new Map<string | undefined, Origin>();
  const match = (nowKey: (origin: Origin) => string | undefined, beforeKey = nowKey): void => {
    const taken = new Set(homes.values());
    const free = new Map(now.filter(home => !taken.has(home)).map(home => [nowKey(home), home]));
    free.delete(undefined);
    for (const origin of before) {
      const home = free.get(beforeKey(origin));
      if (home && !homes.has(clusterNameOf(origin))) homes.set(clusterNameOf(origin), home);
    }
  };
  match(clusterNameOf);
  // Synth numbers its folders.
  match(keyOf);

  // One PATH may start further up than the other, as `.` does against `applied/clusters`. But `eu/prod` is not `us/prod`.
  const [nowStart, beforeStart] = [now, before].map(sharedStart);
  if (homes.size === 0 && (endsWith(nowStart, beforeStart) || endsWith(beforeStart, nowStart))) {
    match(home => keyOf(home, nowStart.length), origin => keyOf(origin, beforeStart.length));
  }

  if (homes.size === before.length) return homes;
  if (areFlatFolders(now)) match(home => folderOfChart(home, before), clusterNameOf);
  else if (areFlatFolders(before)) match(clusterNameOf, origin => folderOfChart(origin, now));
  return homes;
}

function areFlatFolders(clusters: readonly Origin[]): boolean {
  return clusters.every(({ folder }) => folder !== undefined && folder !== '.' && !folder.includes('/'));
}

/** The only one of some folders that a chart is named after. The PATH's own folder counts by its name on disk. */
function folderOfChart(chart: Origin, folders: readonly Origin[]): string | undefined {
  return namesakeOf(chart, folders, ({ folder = '', scope }) => folder === '.' ? basename(scope) : folder)?.folder;
}

/** Where each folder is a chart that is named after one file of the other side, its documents go to the cluster of that file. */
function adoptCharts(documents: readonly Document[], charts: readonly Origin[], others: readonly Document[]): Document[] | undefined {
  if (!areFlatFolders(charts)) return undefined;
  const files = [...new Map(others.map(document => [document.place, document])).values()];
  const homes = new Map<string | undefined, Origin>();
  for (const chart of charts) {
    const file = namesakeOf(chart, files, ({ place = '' }) => place);
    if (!file) return undefined;
    homes.set(chart.folder, file);
  }
  return documents.map(document => moveTo(homes.get(document.folder), document));
}

/** `convert` names a chart after the end of a path, and after only those outer folders that tell it from the others. */
function namesakeOf(chart: Origin, candidates: readonly Origin[], pathOf: (origin: Origin) => string): Origin | undefined {
  const name = `-${keyOf(chart)}`;
  const [first, second] = candidates.filter(candidate => {
    const segments = segmentsOf(pathOf(candidate)).map(segment => `-${segment}`);
    return segments.length > 0 && name.endsWith(segments.at(-1)!)
      && segments.reduceRight((rest, outer) => rest.endsWith(outer) ? rest.slice(0, -outer.length) : rest, name) === '';
  });
  return second ? undefined : first;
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

function keyOf(origin: Origin, depth = 0): string {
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
