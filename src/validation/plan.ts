import { changedLeaves } from './difference';
import { Change, ChangeContext, Effect, harmOf } from './effect';
import { RunOptions, judge, validate } from './engine';
import { BY_IDENTITY, Inventory, identityKeyOf } from './inventory';
import { ChangeAction, PlanReport, PlannedChange } from './plan-report';
import { Registry } from './registry';
import { Subject } from './rule';
import { LAST_APPLIED, isExport } from '../manifest/cluster-fields';
import { FieldOwner, pathsOfField } from '../manifest/controller-fields';
import { FieldPath, formatPath, isWithin } from '../manifest/field-path';
import { isKind } from '../manifest/kind';
import { Document, annotationOf } from '../manifest/manifest';

export interface PlanSettings extends RunOptions {
  /** Whether an exported object that kubectl never applied is deleted too, when the new set lacks it. */
  readonly prune?: boolean;
}

/** What applying the documents over the previous ones does. */
export function planChanges(registry: Registry, documents: readonly Document[], settings: PlanSettings): PlanReport {
  const { report, admitter, inventory, pairs } = validate(registry, documents, settings);
  const existing = new Map((settings.previous ?? []).map((document, position) => [document, admitter.existing(document, position)]));
  const before = new Inventory([...existing.values()], registry);

  const paired = new Set(pairs.values());
  const leftOver = before.subjects.filter(subject => !paired.has(subject.document) && subject.identity.name && !isOverwritten(subject, before));
  const deleted = leftOver.filter(subject => settings.prune || wasApplied(subject));
  const kept = leftOver.filter(subject => !settings.prune && !wasApplied(subject))
    .map((subject, index): Subject => ({ ...subject, position: documents.length + index, operation: 'create', stored: undefined, unchanged: true }));
  const after = kept.length === 0 ? inventory : new Inventory([...inventory.subjects, ...kept], registry);

  // An object without a name has no identity to pair by, so only its content tells that it was there before.
  const nameless = new Set(before.subjects.flatMap(subject => subject.identity.name ? [] : JSON.stringify(subject.written)));
  const changes: Change[] = [];
  for (const subject of inventory.subjects) {
    if (subject.identity.name ? isOverwritten(subject, inventory) : nameless.has(JSON.stringify(subject.written))) continue;
    const previous = existing.get(pairs.get(subject.document)!);
    const paths = previous ? withoutDrift(changedLeaves(previous, subject), previous, subject, registry) : [];
    if (!previous || paths.length > 0) changes.push(changeOf(previous, subject, paths));
  }
  for (const subject of deleted) changes.push(changeOf(subject, undefined, []));

  const refusals = judge(deleted.map(subject => ({ subject, faults: [], served: true })), after);
  return {
    changes: changes.map(change => describe(change, registry.effects, { before, after })),
    findings: [...report.findings, ...refusals.findings],
    notices: report.notices,
  };
}

/** Where the cluster owns a field, an export holds the controller's value. That it differs from the manifest's is no change. */
function withoutDrift(paths: FieldPath[], previous: Subject, { object, cluster }: Subject, registry: Registry): FieldPath[] {
  if (!isExport(previous.written)) return paths;
  const fields = registry.lookUp(object)?.family.controllerFieldsOf?.(object) ?? [];
  const drifting = fields.filter(({ topic }) => cluster.owners[topic] === FieldOwner.CLUSTER).flatMap(field => pathsOfField(field, object));
  return paths.filter(path => !drifting.some(owned => isWithin(path, owned)));
}

/** Controllers make objects too, and no apply removes those. */
function wasApplied({ written }: Subject): boolean {
  return !isExport(written) || annotationOf(written, LAST_APPLIED) !== undefined;
}

/** Of two objects with one identity in one scope, only the later reaches the cluster. */
function isOverwritten(subject: Subject, inventory: Inventory): boolean {
  return inventory.peers(subject, BY_IDENTITY, identityKeyOf(subject)).at(-1) !== subject;
}

function changeOf(before: Subject | undefined, after: Subject | undefined, paths: readonly FieldPath[]): Change {
  const action = before ? (after ? 'update' : 'delete') : 'create';
  return { action, before, after, paths, touches: (...path) => paths.some(leaf => isWithin(leaf, path)) };
}

function describe(change: Change, effects: readonly Effect[], context: ChangeContext): PlannedChange {
  const { identity } = (change.after ?? change.before)!;
  return {
    object: identity,
    action: change.action as ChangeAction,
    paths: [...new Set(change.paths.map(formatPath))].sort(),
    effects: effects.flatMap(effect => {
      const applies = effect.actions.includes(change.action) && effect.kinds.some(kind => isKind(identity, kind));
      const message = applies ? effect.describe(change, context) : undefined;
      return message === undefined ? [] : [{ id: effect.id, ...harmOf(effect), message }];
    }),
  };
}
