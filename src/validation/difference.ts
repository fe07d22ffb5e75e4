import { lastAppliedOf } from './apply';
import { Subject } from './rule';
import { isExport, withoutClusterFields } from '../manifest/cluster-fields';
import { FieldPath } from '../manifest/field-path';
import { Json, JsonMap, at, isMap, jsonEqual, leaves, mapAt, stringAt } from '../manifest/json';
import { SECRET, isKind } from '../manifest/kind';
import { Manifest } from '../manifest/manifest';
import { parseQuantity } from '../manifest/quantity';
import { showablePath } from '../manifest/secret';

/** Where built-in kinds hold quantities, which the server rewrites: `0.5` comes back as `500m`. */
const QUANTITY_FIELDS = new Set<string | number>([
  'limits', 'requests', 'hard', 'capacity', 'overhead', 'podFixed', 'sizeLimit', 'divisor', 'averageValue', 'target',
]);
/** Lists without unique names that the cluster adds items to. */
const GROWING_LISTS = new Set<string | number | undefined>(['finalizers', 'ownerReferences', 'tolerations', 'volumeMounts']);

/** A leaf that an apply changes. A side that lacks the field is undefined. */
export interface ChangedLeaf {
  readonly path: FieldPath;
  readonly before?: Json;
  readonly after?: Json;
}

/** The leaves that an apply changes in an object that exists. */
export function changedLeaves(before: Subject, after: Subject): ChangedLeaf[] {
  const previous = before.written;
  const exported = isExport(previous);
  const comparable = (manifest: JsonMap): JsonMap => comparableForm(manifest as Manifest, exported);

  let changed: ChangedLeaf[];
  if (after.kind) {
    const stored = (exported && after.stored) || before.object;
    changed = after.unchanged ? [] : [...differences(comparable(stored), comparable(after.object), [])];
    changed.push(...unknownDifferences(before, after));
  } else if (!exported) {
    changed = [...differences(comparable(previous), comparable(after.written), [])];
  } else {
    const lastApplied = lastAppliedOf(previous);
    const applied = lastApplied && comparable(lastApplied);
    // An export in another version of the API has other fields.
    const live = previous.apiVersion === after.written.apiVersion ? comparable(previous) : applied;
    changed = live ? [...drift(comparable(after.written), live, applied, [])] : [];
  }
  if (!isKind(after.identity, SECRET)) return changed;
  return changed.map(leaf => {
    const [field, ...below] = showablePath(after.written, leaf.path);
    const isWrittenAsText = field === 'data' && below.length > 0 && at(after.written, 'stringData', ...below) !== undefined;
    return { ...leaf, path: [isWrittenAsText ? 'stringData' : field, ...below] };
  });
}

/** Changes to fields that our schema lacks. A newer release or a preview may serve them, and a suppression lets them through. */
function unknownDifferences(before: Subject, after: Subject): ChangedLeaf[] {
  if (before.written.apiVersion !== after.written.apiVersion) return [];
  const lastApplied = lastAppliedOf(before.written);
  const isScalar = (value: Json | undefined): boolean => value !== undefined && typeof value !== 'object';
  return [...differences(before.written.spec, after.written.spec, ['spec'])].filter(({ path }) =>
    [before, after].every(({ object }) => at(object, ...path) === undefined)
    && [after.written, lastApplied].some(applied => isScalar(at(applied, ...path))));
}

/** A manifest without what says nothing about a change, and with a Secret's values in one form. */
function comparableForm(manifest: Manifest, exported: boolean): JsonMap {
  const form: JsonMap = withoutClusterFields(manifest);
  if (exported) delete form.apiVersion;
  form.metadata = Object.fromEntries(Object.entries(mapAt(form, 'metadata') ?? {}).filter(([key, value]) => key !== 'namespace' && !isEmpty(value)));

  if (isKind(manifest, SECRET)) {
    const entries = (field: string, toBase64: (text: string) => string): [string, Json | undefined][] => Object.entries(mapAt(form, field) ?? {})
      .map(([key, value]) => [key, typeof value === 'string' ? toBase64(value) : value]);
    form.data = Object.fromEntries([
      ...entries('data', text => text.replace(/[\r\n]/g, '')),
      ...entries('stringData', text => Buffer.from(text).toString('base64')),
    ]);
    delete form.stringData;
  }
  return form;
}

/** The leaves in which two values differ. Null counts as absent, as it does in an apply. */
function* differences(a: Json | undefined, b: Json | undefined, path: FieldPath): Generator<ChangedLeaf> {
  if (jsonEqual(a ?? null, b ?? null)) return;
  if (isMap(a) && isMap(b)) {
    for (const key of keysOf(a, b)) yield* differences(at(a, key), at(b, key), [...path, key]);
  } else if (Array.isArray(a) && Array.isArray(b)) {
    for (let index = 0; index < Math.max(a.length, b.length); index++) yield* differences(a[index], b[index], [...path, index]);
  } else {
    const stated = [a, b].flatMap(value => [...leaves(value)].filter(([, leaf]) => leaf !== null).map(([below]) => below));
    for (const below of stated.length > 0 ? stated : [[]]) yield { path: [...path, ...below], before: at(a, ...below), after: at(b, ...below) };
  }
}

/**
 * The leaves that a manifest changes in the export of a kind whose schema is not known.
 *
 * The server has added defaults, also inside lists, and dropped empty values. So a field that only the export has is a
 * change only if it was last applied, and an empty value only if it is new since then.
 */
function* drift(wanted: Json | undefined, live: Json | undefined, applied: Json | undefined, path: FieldPath): Generator<ChangedLeaf> {
  if (jsonEqual(wanted ?? null, live ?? null)) return;
  if (wanted === undefined || wanted === null) {
    for (const [below, leaf] of leaves(applied)) {
      if (leaf !== null && at(live, ...below) !== undefined) yield { path: [...path, ...below], before: at(live, ...below) };
    }
  } else if (isMap(wanted) && (isMap(live) || live === undefined || live === null)) {
    for (const key of keysOf(wanted, mapAt(applied) ?? {})) yield* drift(at(wanted, key), at(live, key), partOf(applied, key), [...path, key]);
    if (isEmpty(wanted) && applied === null && !live && isMarker(path)) yield { path, after: wanted };
  } else if (Array.isArray(wanted) && (Array.isArray(live) || live === undefined || live === null)) {
    yield* listDrift(wanted, live ?? [], applied, path);
  } else if (typeof wanted === 'object' || (typeof live === 'object' && live !== null)) {
    yield* differences(live, wanted, path);
  } else if (!isSameAmount(wanted, live, path) && (isStated(wanted, live, path) || (applied !== undefined && applied !== wanted))) {
    yield { path, before: live, after: wanted };
  }
}

function* listDrift(wanted: Json[], live: Json[], applied: Json | undefined, path: FieldPath): Generator<ChangedLeaf> {
  const appliedItems = Array.isArray(applied) ? applied : [];
  // kubectl merges such a list by name, and keeps what others have put in it.
  if ([wanted, live, appliedItems].every(hasUniqueNames)) {
    const [wantedAt, liveAt, appliedAt] = [wanted, live, appliedItems].map(list => new Map(list.map((item, index) => [stringAt(item, 'name'), index])));
    for (const [name, index] of wantedAt) {
      yield* drift(wanted[index], live[liveAt.get(name) ?? -1], partOf(applied, appliedAt.get(name) ?? -1), [...path, index]);
    }
    for (const [name, index] of appliedAt) {
      if (!wantedAt.has(name)) yield* drift(undefined, live[liveAt.get(name) ?? -1], appliedItems[index], [...path, index]);
    }
    const order = (names: Map<string | undefined, number>): string[] => [...names.keys()]
      .flatMap(name => wantedAt.has(name) && appliedAt.has(name) ? name! : []);
    const [before, after] = [order(liveAt), order(wantedAt)];
    if (!jsonEqual(after, order(appliedAt)) && !jsonEqual(after, before)) yield { path, before, after };
    return;
  }

  const grows = GROWING_LISTS.has(path.at(-1)) || wanted.length === 0;
  for (let index = 0; index < Math.max(wanted.length, live.length); index++) {
    if (index >= wanted.length && !grows) {
      yield* differences(live[index], undefined, [...path, index]);
    } else {
      yield* drift(wanted[index], live[index], partOf(applied, index), [...path, index]);
    }
  }
}

/** Null for a part that is known not to have been applied, and undefined if nothing is known. */
function partOf(applied: Json | undefined, step: string | number): Json | undefined {
  return applied === undefined ? undefined : at(applied, step) ?? null;
}

/** Whether a scalar cannot be one that the server took for unset. */
function isStated(wanted: Json, live: Json | undefined, path: FieldPath): boolean {
  return Boolean(wanted) || (wanted === false && live === true) || (path.at(-1) === 'replicas' && live !== undefined);
}

/** The server keeps an empty map only where its presence means something, as in `emptyDir: {}`. Those sit in list items. */
function isMarker(path: FieldPath): boolean {
  return typeof path.at(-2) === 'number' || typeof path.at(-1) === 'number';
}

function isSameAmount(wanted: Json, live: Json | undefined, path: FieldPath): boolean {
  const amount = path.some(step => QUANTITY_FIELDS.has(step)) ? parseQuantity(wanted) : undefined;
  return amount !== undefined && amount === parseQuantity(live);
}

function hasUniqueNames(list: readonly Json[]): boolean {
  return new Set(list.flatMap(item => stringAt(item, 'name') ?? [])).size === list.length;
}

function isEmpty(value: Json | undefined): boolean {
  return typeof value === 'object' && Object.keys(value ?? {}).length === 0;
}

function keysOf(a: JsonMap, b: JsonMap): Set<string> {
  return new Set([...Object.keys(a), ...Object.keys(b)]);
}
