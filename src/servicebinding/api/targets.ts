import { Binding } from './binding';
import { SERVICE_BINDING } from './kinds';
import { pathsFor } from './mapping';
import { PodView, PathMismatch, viewOf } from './pod-view';
import { FoundMapping, Resolver } from './resolver';
import { versionOf } from '../../manifest/kind';
import { append } from '../../manifest/maps';
import { Inventory } from '../../validation/inventory';
import { Subject } from '../../validation/rule';

export interface BoundBy {
  readonly subject: Subject;
  readonly binding: Binding;
}

/** A workload of the input, as the controller would see it, with the bindings of one scope that reach it. */
export interface Target extends FoundMapping {
  readonly workload: Subject;
  readonly bindings: BoundBy[];
  /** Undefined if the projection would fail. */
  readonly view?: PodView;
  readonly mismatch?: PathMismatch;
}

/** The workloads that have the subject as their first binding. A rule that loops over them sees each workload once, however many bindings it has. */
export function targetsLedBy(subject: Subject, inventory: Inventory): readonly Target[] {
  return inventory.once(targetsByFirstBinding).get(subject) ?? [];
}

function targetsByFirstBinding(inventory: Inventory): Map<Subject, Target[]> {
  const resolver = Resolver.of(inventory);
  const targets = new Map<string, Target>();
  const byFirst = new Map<Subject, Target[]>();
  for (const subject of inventory.ofKind(SERVICE_BINDING).filter(reachesController)) {
    const boundBy = { subject, binding: resolver.bindingOf(subject) };
    for (const workload of resolver.workloadsInScope(subject)) {
      const key = `${workload.position} ${subject.document.scope}`;
      let target = targets.get(key);
      if (!target) {
        targets.set(key, target = targetOf(workload, resolver.mappingOf(subject)));
        append(byFirst, subject, target);
      }
      target.bindings.push(boundBy);
    }
  }
  return byFirst;
}

/** Whether the controller sees the binding. It never sees a baked binding, whose workload is checked by baking. */
export function reachesController({ document, identity }: Subject): boolean {
  return !document.unwritten && SERVICE_BINDING.versions.includes(versionOf(identity.apiVersion));
}

/** A target that has no bindings yet. */
export function targetOf(workload: Subject, found: FoundMapping): Target {
  try {
    return { ...found, workload, bindings: [], view: viewOf(workload.written, pathsFor(found.mapping, versionOf(workload.identity.apiVersion))) };
  } catch (error) {
    if (error instanceof PathMismatch) return { ...found, workload, bindings: [], mismatch: error };
    throw error;
  }
}
