import { FieldPath } from './field-path';
import { InputError } from './input-error';
import { Json, at, listAt } from './json';

/** Who has the last word on a field that both a manifest and a controller write. */
export enum FieldOwner {
  /** The manifest does. Every edit is applied, and a controller's change counts as drift. */
  GIT = 'git',

  /** The controller does. The manifest gives only the first value. */
  CLUSTER = 'cluster',
}

/** The owner of each topic of fields. A topic without one is left to its controller wherever that does no harm. */
export type FieldOwners = Readonly<Record<string, FieldOwner | undefined>>;

/** A key, or those items of a list in which the named flag is true. */
export type FieldStep = string | { readonly itemsFlagged: string };

/** A field that a controller writes over the manifest's value. Argo CD's ignore list, `plan` and Pulumi all read the same ones. */
export interface ControllerField {
  /** What the field holds, such as `replicas`. One setting decides who owns all the fields of a topic. */
  readonly topic: string;
  readonly path: readonly FieldStep[];
  /** The controller writes the field only on objects that pass all of these. */
  readonly when?: readonly FieldTest[];
}

/** Whether an object has a text at a path. With `negated`, whether it has not. */
export interface FieldTest {
  readonly path: readonly string[];
  readonly text: string;
  readonly negated?: boolean;
}

/** Throws an `InputError` for a value that is stated and is no owner. */
export function parseOwner(stated: FieldOwner | undefined): FieldOwner | undefined {
  if (stated === undefined || Object.values(FieldOwner).includes(stated)) return stated;
  throw new InputError(`${JSON.stringify(stated)} is no owner of a field; use "git" or "cluster"`);
}

/** Where an object has a field, if the controller writes it on this object. */
export function pathsOfField({ path, when = [] }: ControllerField, object: Json): FieldPath[] {
  if (when.some(test => (at(object, ...test.path) === test.text) === Boolean(test.negated))) return [];
  const follow = (paths: FieldPath[], step: FieldStep): FieldPath[] => paths.flatMap(parent => typeof step === 'string'
    ? [[...parent, step]]
    : listAt(object, ...parent).flatMap((item, index) => at(item, step.itemsFlagged) === true ? [[...parent, index]] : []));
  return path.reduce(follow, [[]]).filter(found => at(object, ...found) !== undefined);
}
