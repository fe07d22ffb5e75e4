import { ApiObject } from 'cdk8s';
import { AppManifests } from './app-manifests';
import type { ObjectQuery } from '../health/check';
import { groupKindOf } from '../manifest/kind';
import { annotationOf } from '../manifest/manifest';
import { append } from '../manifest/maps';
import { Vertex } from '../synth/dependency-graph';

export const SYNC_WAVE = 'argocd.argoproj.io/sync-wave';

const WAVES = new WeakMap<AppManifests, Map<ApiObject, number>>();

/** The earliest wave, from 0, in which an object comes after all that it depends on. */
export function waveOf(object: ApiObject, app: AppManifests): number {
  let waves = WAVES.get(app);
  if (!waves) WAVES.set(app, waves = assignWaves(app));
  return waves.get(object) ?? 0;
}

/**
 * An edge through a group of prerequisites means "after", and one straight to an object means "not before". Companions have the
 * second sort both ways, so they fall into one component with whatever lies between them. A component shares a wave.
 */
function assignWaves(app: AppManifests): Map<ApiObject, number> {
  const implied = impliedOrder(app);
  const targetsOf = (vertex: Vertex): readonly Vertex[] => ApiObject.isApiObject(vertex)
    ? [...app.graph.prerequisitesOf(vertex), ...implied.get(vertex) ?? []]
    : vertex as readonly ApiObject[];

  const waves = new Map<ApiObject, number>();
  const firstWaveAfter = new Map<Vertex, number>();
  const boundFrom = (vertex: Vertex, target: Vertex): number | undefined => ApiObject.isApiObject(vertex) && ApiObject.isApiObject(target)
    ? waves.get(target)
    : firstWaveAfter.get(target);
  for (const component of stronglyConnected(app.objects.filter(object => targetsOf(object).length > 0), targetsOf)) {
    const objects = component.filter(ApiObject.isApiObject);
    const earliest = highest(component.flatMap(vertex => targetsOf(vertex).map(target => boundFrom(vertex, target) ?? -Infinity)));
    const stated = objects.flatMap(object => statedWave(object, app) ?? []);
    const wave = stated.length > 0 ? highest(stated) : Math.max(earliest, 0);
    for (const object of objects) waves.set(object, wave);
    for (const vertex of component) firstWaveAfter.set(vertex, objects.length > 0 ? Math.max(wave + 1, earliest) : earliest);
  }
  return waves;
}

/** For each object, those that would leave it waiting for ever if they came in a later wave. */
function impliedOrder(app: AppManifests): Map<ApiObject, Vertex[]> {
  const edges = new Map<ApiObject, Vertex[]>();
  for (const object of app.objects) {
    const setup = app.setupOf(object);
    if (setup.length > 0) append(edges, object, setup);
    const check = app.health.checkFor(groupKindOf(object));
    const found = (query: ObjectQuery | undefined): ApiObject[] => query ? app.find(query, object) : [];
    for (const needed of found(check?.needsOf?.(app.manifestOf(object)))) append(edges, object, needed);
    for (const companion of found(check?.companionsOf?.(app.manifestOf(object)))) {
      append(edges, object, companion);
      append(edges, companion, object);
    }
  }
  return edges;
}

/** Argo CD takes an annotation that is no integer for wave 0. */
function statedWave(object: ApiObject, app: AppManifests): number | undefined {
  const stated = annotationOf(app.manifestOf(object), SYNC_WAVE);
  if (stated === undefined) return undefined;
  return /^[+-]?\d+$/.test(stated) ? Number(stated) : 0;
}

function highest(numbers: readonly number[]): number {
  return numbers.reduce((a, b) => Math.max(a, b), -Infinity);
}

/** Tarjan's algorithm, which yields each component after those that it points at. It loops, since chains outgrow the stack. */
function* stronglyConnected<T>(starts: readonly T[], targetsOf: (vertex: T) => readonly T[]): Generator<T[]> {
  // A vertex's place in `open`, or Infinity once its component is complete.
  const places = new Map<T, number>();
  const open: T[] = [];
  const trail: { readonly place: number; readonly targets: Iterator<T>; lowest: number }[] = [];
  const enter = (vertex: T): void => {
    const place = open.push(vertex) - 1;
    places.set(vertex, place);
    trail.push({ place, targets: targetsOf(vertex).values(), lowest: place });
  };

  for (const start of starts) {
    if (!places.has(start)) enter(start);
    while (trail.length > 0) {
      const frame = trail[trail.length - 1];
      const { done, value: target } = frame.targets.next();
      if (!done) {
        if (places.has(target)) frame.lowest = Math.min(frame.lowest, places.get(target)!);
        else enter(target);
        continue;
      }
      trail.pop();
      if (frame.lowest < frame.place) {
        trail[trail.length - 1].lowest = Math.min(trail[trail.length - 1].lowest, frame.lowest);
      } else {
        const component = open.splice(frame.place);
        for (const vertex of component) places.set(vertex, Infinity);
        yield component;
      }
    }
  }
}
