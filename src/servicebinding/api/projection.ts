// What the reference controller does to a workload (servicebinding/runtime projector/), quirks included.
import { Mapping, readMapping, recordedForm, pathsFor } from './mapping';
import { PathMismatch, PodView, viewOf } from './pod-view';
import { Projection, ROOT_VARIABLE, annotationKey } from './projected-parts';
import { Projector, slotsOf } from './projector';
import { cloneJson } from '../../manifest/json';
import { versionOf } from '../../manifest/kind';
import { Manifest, annotationOf } from '../../manifest/manifest';

/** What the controller does for one binding: it takes out what that binding projected before, and projects it again unless it is leaving. */
export interface Step {
  readonly uid: string;
  readonly mapping: Mapping;
  readonly projection?: Projection;
}

/**
 * A copy of the workload with a binding projected into it, in place of whatever that binding projected before.
 *
 * @throws PathMismatch where the controller would fail
 */
export function project(workload: Manifest, projection: Projection, mapping: Mapping): Manifest {
  return edited(unproject(workload, projection.uid, mapping), mapping, projector => projector.add(projection, recordedForm(mapping)));
}

/**
 * A copy of the workload without a binding. Every variable that reads the binding's Secret goes, whoever wrote it.
 *
 * @throws PathMismatch where the controller would fail
 */
export function unproject(workload: Manifest, uid: string, mapping: Mapping): Manifest {
  return edited(workload, recordedMapping(workload, uid) ?? mapping, projector => projector.remove(uid));
}

/**
 * The result of many steps, for which the workload is read and written only once.
 *
 * Undefined where that could differ from taking the steps one by one: if a step would fail, or could change what the next one finds.
 */
export function projectTogether(workload: Manifest, steps: readonly Step[]): Manifest | undefined {
  const [{ mapping }] = steps;
  const form = recordedForm(mapping);
  const isPlain = (step: Step): boolean => recordedForm(step.mapping) === form
    && (annotationOf(workload, annotationKey('mapping', step.uid)) ?? form) === form
    && !step.projection?.binding.env.some(({ name }) => name === ROOT_VARIABLE);
  try {
    const view = viewIn(workload, mapping);
    const hasMovingRoot = view.containers.some(({ env }) => env.value.some(({ name, valueFrom }) => name === ROOT_VARIABLE && valueFrom));
    if (!steps.every(isPlain) || hasMovingRoot || hasOverlap(view)) return undefined;
    const result = edited(workload, mapping, projector => {
      for (const { uid, projection } of steps) {
        projector.remove(uid);
        if (projection) projector.add(projection, form);
      }
    });
    return viewIn(result, mapping).containers.length === view.containers.length ? result : undefined;
  } catch (error) {
    if (error instanceof PathMismatch) return undefined;
    throw error;
  }
}

function edited(workload: Manifest, mapping: Mapping, edit: (projector: Projector) => void): Manifest {
  const result = cloneJson(workload);
  const projector = new Projector(viewIn(result, mapping));
  edit(projector);
  projector.writeBack();
  return result;
}

function viewIn(workload: Manifest, mapping: Mapping): PodView {
  return viewOf(workload, pathsFor(mapping, versionOf(workload.apiVersion)));
}

/** Whether two of a mapping's paths lead to one field, or one leads into the field of another. */
function hasOverlap(view: PodView): boolean {
  const paths = slotsOf(view).map(({ path }) => `${path.join('\0')}\0`).sort();
  return paths.some((path, index) => paths[index + 1]?.startsWith(path));
}

function recordedMapping(workload: Manifest, uid: string): Mapping | undefined {
  const key = annotationKey('mapping', uid);
  const recorded = annotationOf(workload, key);
  try {
    return recorded === undefined ? undefined : readMapping(JSON.parse(recorded));
  } catch {
    throw new PathMismatch(`the annotation ${key} is not JSON`, [], ['metadata', 'annotations', key]);
  }
}
