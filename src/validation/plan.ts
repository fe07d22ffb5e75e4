import { ChangedLeaf, changedLeaves } from './difference';
import { Doubts } from './doubts';
import { Change, ChangeContext, Effect, harmOf } from './effect';
import { Run, RunOptions, validate } from './engine';
import { BY_IDENTITY, Inventories, identityKeyOf, inventoriesOf } from './inventory';
import { ChangeAction, ChangedValue, PlanReport, PlannedChange } from './plan-report';
import { Registry } from './registry';
import { Subject } from './rule';
import { shownValues } from './values';
import { judge } from './verdicts';
import { LAST_APPLIED, isExport } from '../manifest/cluster-fields';
import { FieldOwner, pathsOfField } from '../manifest/controller-fields';
import { isWithin } from '../manifest/field-path';
import { isKind } from '../manifest/kind';
import { Document, annotationOf, clusterNameOf } from '../manifest/manifest';

export interface PlanSettings extends RunOptions {
  /** Whether an exported object that kubectl never applied is deleted too, when the new set lacks it. */
  readonly prune?: boolean;
  /** Whether the documents and the previous ones are all that the cluster holds. */
  readonly complete?: boolean;
}

/** What applying the documents over the previous ones does. */
export function planChanges(registry: Registry, documents: readonly Document[], settings: PlanSettings): PlanReport {
  return planOf(registry, validate(registry, documents, settings), settings);
}

/** The plan for documents that have been validated against their previous ones. */
export function planOf(registry: Registry, run: Run, settings: Omit<PlanSettings, keyof RunOptions>): PlanReport {
  const { report, admitter, subjects, inventoryOf, previous, pairs } = run;
  const existing = new Map(previous.map((document, position) => [document, admitter.existing(document, position)]));
  const beforeOf = inventoriesOf([...existing.values()], registry);

  const paired = new Set(pairs.values());
  const leftOver = [...existing.values()]
    .filter(subject => !paired.has(subject.document) && subject.identity.name && !isOverwritten(subject, beforeOf));
  const deleted = leftOver.filter(subject => settings.prune || wasApplied(subject));
  const kept = leftOver.filter(subject => !settings.prune && !wasApplied(subject))
    .map((subject, index): Subject => ({ ...subject, position: subjects.length + index, operation: 'create', stored: undefined, unchanged: true }));
  const afterOf = kept.length === 0 ? inventoryOf : inventoriesOf([...subjects, ...kept], registry);

  const { effects } = registry;
  const views = registry.families.flatMap(family => family.valueViews ?? []);
  const describe = (before: Subject | undefined, after: Subject | undefined, leaves: readonly ChangedLeaf[]): PlannedChange => {
    const subject = (after ?? before)!;
    const context = { before: beforeOf(subject), after: afterOf(subject), complete: settings.complete ?? false };
    return plannedChange(changeOf(before, after, leaves), shownValues(leaves, views, before, after), effects, context);
  };

  // An object without a name has no identity to pair by, so only its content tells that it was there before.
  const contentOf = ({ cluster, written }: Subject): string => JSON.stringify([cluster.name, written]);
  const nameless = new Set([...existing.values()].flatMap(subject => subject.identity.name ? [] : contentOf(subject)));
  const changes: PlannedChange[] = [];
  for (const subject of subjects.filter(({ document }) => !document.wrapping?.idle)) {
    if (subject.identity.name ? isOverwritten(subject, inventoryOf) : nameless.has(contentOf(subject))) continue;
    const before = existing.get(pairs.get(subject.document)!);
    const leaves = before ? withoutDrift(changedLeaves(before, subject), before, subject, registry) : [];
    if (!before || leaves.length > 0) changes.push(describe(before, subject, leaves));
  }
  for (const subject of deleted) changes.push(describe(subject, undefined, []));

  const deletes = deleted.map(subject => ({ subject, faults: [], served: true }));
  const doubts = new Doubts();
  for (const entry of deletes) admitter.applyPolicies(entry, beforeOf, doubts);
  const refusals = judge(registry, deletes, afterOf).flatMap(verdict => verdict.findings);
  return { changes, findings: [...report.findings, ...refusals], notices: [...report.notices, ...doubts.notices] };
}

/** Where the cluster owns a field, an export holds the controller's value. That it differs from the manifest's is no change. */
function withoutDrift(leaves: ChangedLeaf[], previous: Subject, { object, cluster }: Subject, registry: Registry): ChangedLeaf[] {
  if (!isExport(previous.written)) return leaves;
  const fields = registry.lookUp(object)?.family.controllerFieldsOf?.(object) ?? [];
  const drifting = fields.filter(({ topic }) => cluster.owners[topic] === FieldOwner.CLUSTER).flatMap(field => pathsOfField(field, object));
  return leaves.filter(({ path }) => !drifting.some(owned => isWithin(path, owned)));
}

/** Controllers make objects too, and no apply removes those. */
function wasApplied({ written, document }: Subject): boolean {
  return !isExport(written) || document.wrapping !== undefined || annotationOf(written, LAST_APPLIED) !== undefined;
}

/** Of two objects with one identity in one scope, only the later reaches the cluster. */
function isOverwritten(subject: Subject, inventoryOf: Inventories): boolean {
  return !subject.document.partial && inventoryOf(subject).peers(subject, BY_IDENTITY, identityKeyOf(subject)).at(-1) !== subject;
}

function changeOf(before: Subject | undefined, after: Subject | undefined, leaves: readonly ChangedLeaf[]): Change {
  const paths = leaves.map(leaf => leaf.path);
  const action = before ? (after ? 'update' : 'delete') : 'create';
  return { action, before, after, paths, touches: (...path) => paths.some(leaf => isWithin(leaf, path)) };
}

function plannedChange(change: Change, values: ChangedValue[], effects: readonly Effect[], context: ChangeContext): PlannedChange {
  const { identity, document } = (change.after ?? change.before)!;
  const { file, constructPath } = document;
  const cluster = clusterNameOf(document);
  return {
    object: identity,
    action: change.action as ChangeAction,
    ...(cluster !== undefined && { cluster }),
    ...(file !== undefined && { file }),
    ...(constructPath !== undefined && { constructPath }),
    paths: values.map(({ path }) => path),
    values,
    effects: effects.flatMap(effect => {
      const applies = effect.actions.includes(change.action) && effect.kinds.some(kind => isKind(identity, kind));
      const message = applies ? effect.describe(change, context) : undefined;
      return message === undefined ? [] : [{ id: effect.id, ...harmOf(effect), message }];
    }),
  };
}
