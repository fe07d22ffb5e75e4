import { ChangedLeaf } from './difference';
import { ChangedValue } from './plan-report';
import { Subject } from './rule';
import { FieldPath, formatPath } from '../manifest/field-path';
import { Json, at } from '../manifest/json';
import { Manifest } from '../manifest/manifest';

/** A Secret that another object holds as text, as a policy's raw template does. Text within text has its quotes escaped. */
const SECRET_AS_TEXT = /kind[\\"']*\s*:\s*[\\"']*Secret\b/;

/** The changed leaves as a plan shows them: once each, sorted by path, and without a Secret's values. */
export function shownValues(leaves: readonly ChangedLeaf[], ...subjects: readonly (Subject | undefined)[]): ChangedValue[] {
  const byPath = new Map(leaves.map(leaf => [formatPath(leaf.path), leaf]));
  return [...byPath.keys()].sort().map(path => {
    const { before, after, path: steps } = byPath.get(path)!;
    if ([before, after].some(holdsSecret) || subjects.some(subject => liesInSecret(subject?.written, steps))) return { path, hidden: true };
    return { path, ...(before !== undefined && { before }), ...(after !== undefined && { after }) };
  });
}

/** The Secret may be the object itself, or lie inside it, as in a Template. Only its name, labels and type are no secret. */
function liesInSecret(manifest: Manifest | undefined, path: FieldPath): boolean {
  return path.some((step, depth) => at(manifest, ...path.slice(0, depth), 'kind') === 'Secret' && isPayload(step, path[depth + 1]));
}

function isPayload(field: string | number, below: string | number | undefined): boolean {
  return field === 'metadata' ? below === 'annotations' : !['apiVersion', 'apiGroup', 'kind', 'name', 'namespace', 'type', 'immutable'].includes(String(field));
}

function holdsSecret(value: Json | undefined): boolean {
  return value !== undefined && SECRET_AS_TEXT.test(typeof value === 'string' ? value : JSON.stringify(value));
}
