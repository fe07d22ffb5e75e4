import type { Dialect } from './dialect';
import { ConditionPredicate, Field, Path, Predicate, all, counter, equal, not, present } from './predicate';
import { HealthStatus } from './status';
import type { ControllerField, FieldOwners } from '../manifest/controller-fields';
import { Json } from '../manifest/json';
import { GroupKind, Kind } from '../manifest/kind';
import { Manifest } from '../manifest/manifest';

/** One line of a decision list. A verdict's message has three parts: `says`, `details` and the cited conditions. */
export interface Step {
  /** When the step applies. The last step of a list leaves this out, and always applies. */
  readonly when?: Predicate;
  readonly health: HealthStatus;
  readonly says?: readonly (string | Field)[];
  /** Text fields of the object to add to the message. Empty ones are left out. */
  readonly details?: readonly Field<string>[];
  /** The conditions to quote in the message. By default, those that `when` looks for. */
  readonly cites?: readonly ConditionPredicate[];
  /** Whether the controller has given up, so that waiting is pointless. */
  readonly terminal?: boolean;
}

/** Objects in the same namespace, by name or by label selector. */
export interface ObjectQuery {
  readonly kind: GroupKind;
  readonly name?: string;
  readonly selector?: Json;
}

/** Whether an object of a kind, in the same app and namespace, has this object's name at a path. */
export type IsNamedBy = (kind: GroupKind, path: Path) => boolean;

/** How to judge objects of some kinds after the apply, and how they relate to other objects while they come up. */
export interface HealthCheck {
  readonly kinds: readonly Kind[];
  /** Matches further kinds of the same API group. Argo CD and Flux take no patterns, so they get checks only for `kinds`. */
  readonly kindPattern?: RegExp;
  /** The dialects of its lists of conditions, other than that of Kubernetes. */
  readonly dialects?: readonly Dialect[];
  /** The first step that applies decides. */
  readonly steps: readonly Step[];
  /** The conditions that explain a slow deletion. */
  readonly deletionBlockers?: readonly ConditionPredicate[];
  /** The fields that controllers write over the manifest's values. */
  readonly controllerFields?: readonly ControllerField[];
  /** Who owns those fields on one object, as far as the app shows it. */
  ownersOf?(object: Manifest, isNamedBy: IsNamedBy): FieldOwners;
  /** Whether the status names no generation, so that it may still describe the previous manifest. */
  mayLag?(object: Manifest): boolean;
  /** The objects that this one is made of. If one fails for good, this one never becomes healthy, and its own status does not say why. */
  membersOf?(object: Manifest): ObjectQuery | undefined;
  /** The objects that need this one and that it needs in turn. They share its sync wave. */
  companionsOf?(object: Manifest): ObjectQuery | undefined;
  /** The objects that this one needs to become healthy. They never come in a later sync wave. */
  needsOf?(object: Manifest): ObjectQuery | undefined;
  /** The terms for `pulumi.com/waitFor` that best approximate `steps`. */
  waitFor?(object: Manifest, isNamedBy: IsNamedBy): readonly string[];
  /** The cluster-scoped objects that must exist before this one, because its controller does not try again when they arrive. */
  setupOf?(object: Manifest): readonly SetupQuery[];
}

/** Cluster-scoped objects of a kind. */
export interface SetupQuery {
  readonly kind: GroupKind;
  matches(object: Manifest): boolean;
}

export const GENERATION = counter('metadata.generation');
const OBSERVED_GENERATION = counter('status.observedGeneration');

export const IS_STALE = all(present(OBSERVED_GENERATION.path), present(GENERATION.path), not(equal(OBSERVED_GENERATION, GENERATION)));

export const STALE: Step = {
  when: IS_STALE,
  health: HealthStatus.PROGRESSING,
  says: say`the status describes generation ${OBSERVED_GENERATION}, not ${GENERATION}`,
};

export const UNOBSERVED: Step = {
  when: not(present(OBSERVED_GENERATION.path)),
  health: HealthStatus.PROGRESSING,
  says: say`no controller has reported on it yet`,
};

/** The check for kinds that have nothing to report. */
export function healthyOnceCreated(...kinds: Kind[]): HealthCheck {
  return { kinds, steps: [{ health: HealthStatus.HEALTHY, says: say`it exists, and its kind reports no health` }] };
}

/** A template tag for a message that holds fields of the object. */
export function say(words: TemplateStringsArray, ...fields: Field[]): (string | Field)[] {
  return words.flatMap((word, index) => index < fields.length ? [word, fields[index]] : [word]).filter(part => part !== '');
}

/** A check's steps, after the one that all kinds share: an object that is being deleted is progressing. */
export function stepsOf(check: HealthCheck): Step[] {
  const deleting = { when: present('metadata.deletionTimestamp'), health: HealthStatus.PROGRESSING, says: say`it is being deleted` };
  return [{ ...deleting, cites: check.deletionBlockers }, ...check.steps];
}

export function citesOf({ cites, when }: Step): readonly ConditionPredicate[] {
  return cites ?? askedFor(when);
}

/** The words that name a list in a message. The main list, `status.conditions`, needs none. */
export function listLabel(list: Path): string {
  const name = list.slice(1).join('.');
  return name === 'conditions' ? '' : `${name} has `;
}

function askedFor(predicate: Predicate | undefined): ConditionPredicate[] {
  if (predicate?.op === 'all' || predicate?.op === 'any') return predicate.of.flatMap(askedFor);
  return predicate?.op === 'condition' ? [predicate] : [];
}
