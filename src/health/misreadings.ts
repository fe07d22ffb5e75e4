import { HealthCheck, stepsOf } from './check';
import { KUBERNETES } from './dialect';
import { Field, Path, Predicate } from './predicate';
import { FieldPath, formatPath } from '../manifest/field-path';
import { at, listAt } from '../manifest/json';
import { Manifest } from '../manifest/manifest';
import { quote } from '../validation/wording';

/** A value that a decision list ignores because it is malformed. An API server never returns one, but a hand-written file may hold one. */
export interface Misreading {
  readonly path: FieldPath;
  readonly message: string;
}

/** The counters that are no numbers, and the conditions whose status is none of the known words. */
export function misreadingsOf(check: HealthCheck, object: Manifest): Misreading[] {
  const found = new Map<string, Misreading>();
  const report = (path: FieldPath, problem: string): void => {
    found.set(formatPath(path), { path, message: `${formatPath(path)} is ${quote(at(object, ...path))}, ${problem}` });
  };
  const counter = (field: Field<number> | number, ...within: FieldPath): void => {
    if (typeof field === 'number') return;
    const path = [...within, ...field.path];
    if (typeof (at(object, ...path) ?? 0) !== 'number') report(path, 'which is no number and is ignored; write a number without quotes');
  };
  const statuses = (list: Path): void => listAt(object, ...list).forEach((entry, index) => {
    const status = at(entry, 'status') ?? '';
    if (status === '' || [KUBERNETES, ...check.dialects ?? []].some(({ fields }) => !fields.status(status, {}))) return;
    report([...list, index, 'status'], 'which matches nothing; write "True", "False" or "Unknown", in quotes');
  });

  const visit = (predicate: Predicate | undefined): void => {
    switch (predicate?.op) {
      case 'all':
      case 'any': return predicate.of.forEach(visit);
      case 'not': return visit(predicate.of);
      case 'condition': return predicate.lists.forEach(statuses);
      case '==':
      case '>=': return [predicate.left, predicate.right].forEach(field => counter(field));
      case 'itemDiffers': return listAt(object, ...predicate.list).forEach((_, index) => counter(predicate.item, ...predicate.list, index));
    }
  };
  for (const { when } of stepsOf(check)) visit(when);
  return [...found.values()];
}
