import { ChangedLeaf } from './difference';
import { ChangedValue } from './plan-report';
import { Subject } from './rule';
import { FieldPath, formatPath } from '../manifest/field-path';
import { Json, at, stringAt } from '../manifest/json';
import { GroupKind } from '../manifest/kind';
import { Manifest } from '../manifest/manifest';
import { SECRET_AS_TEXT } from '../manifest/secret';
import { secretParametersOf } from '../manifest/template-parameters';

export type ShownValue = Omit<ChangedValue, 'path'>;

/** How a plan shows the fields of a kind that holds encoded text or credentials. */
export interface ValueView {
  readonly kind: GroupKind;
  /**
   * Undefined shows the leaf as it is. The object may lie inside another, as in a policy, so the leaf's path starts at `before` and `after`.
   * Must not throw, whatever JSON the fields hold.
   */
  show(leaf: ChangedLeaf, before: Json | undefined, after: Json | undefined): ShownValue | undefined;
}

/** The changed leaves as a plan shows them: once each, sorted by path, and without a Secret's values. */
export function shownValues(leaves: readonly ChangedLeaf[], views: readonly ValueView[], previous?: Subject, next?: Subject): ChangedValue[] {
  const byPath = new Map(leaves.map(leaf => [formatPath(leaf.path), leaf]));
  const [was, is] = [previous?.written, next?.written];
  return [...byPath.keys()].sort().map(path => {
    const leaf = byPath.get(path)!;
    const { before, after, path: steps } = leaf;
    const isSecret = [was, is].some(manifest => manifest && (liesInSecret(manifest, steps) || feedsSecret(manifest, steps)));
    if (isSecret || [before, after].some(holdsSecret)) return { path, hidden: true };
    const shown = views.find(({ kind }) => concerns(kind, leaf, [was, is]))?.show(leaf, was, is);
    return { path, ...shown ?? { ...(before !== undefined && { before }), ...(after !== undefined && { after }) } };
  });
}

/** Whether a leaf lies in an object of a kind, or holds one as text. */
function concerns({ kind }: GroupKind, { path, before, after }: ChangedLeaf, manifests: readonly (Manifest | undefined)[]): boolean {
  return [before, after].some(value => typeof value === 'string' && value.includes(kind))
    || manifests.some(manifest => path.some((_, depth) => at(manifest, ...path.slice(0, depth), 'kind') === kind));
}

/** The Secret may be the object itself, or lie inside it, as in a Template. Only its name, labels and type are no secret. */
function liesInSecret(manifest: Manifest, path: FieldPath): boolean {
  return path.some((step, depth) => at(manifest, ...path.slice(0, depth), 'kind') === 'Secret' && isPayload(step, path[depth + 1]));
}

/** An OpenShift Template fills its parameters into its Secrets. */
function feedsSecret(manifest: Manifest, [field, index, key]: FieldPath): boolean {
  return field === 'parameters' && key === 'value' && secretParametersOf(manifest).has(stringAt(manifest, field, index, 'name') ?? '');
}

function isPayload(field: string | number, below: string | number | undefined): boolean {
  return field === 'metadata' ? below === 'annotations' : !['apiVersion', 'apiGroup', 'kind', 'name', 'namespace', 'type', 'immutable'].includes(String(field));
}

function holdsSecret(value: Json | undefined): boolean {
  return value !== undefined && SECRET_AS_TEXT.test(typeof value === 'string' ? value : JSON.stringify(value));
}
