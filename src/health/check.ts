import { ConditionPredicate, Field, Path, Predicate, all, counter, equal, not, present } from './predicate';
import { HealthStatus } from './status';
import { Json } from '../manifest/json';
import { GroupKind, Kind } from '../manifest/kind';
import { Manifest } from '../manifest/manifest';

/** One line of a decision list. Its message is what it `says`, its `details`, and then the conditions that it cites. */
export interface Step {
  /** Only the last step has none. */
  readonly when?: Predicate;
  readonly health: HealthStatus;
  readonly says?: readonly (string | Field)[];
  /** Strings of the object that explain more, where they are set. */
  readonly details?: readonly Field<string>[];
  /** The conditions to quote, if not those that `when` asks for. */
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

/** Fields that a controller writes over those in Git. */
export interface Drift {
  /** A JSON pointer to a count that an autoscaler may own. */
  readonly replicas: string;
  readonly jqPathExpressions: readonly string[];
}

/** Whether an object of a kind, in the same app and namespace, has this object's name at a path. */
export type IsNamedBy = (kind: GroupKind, path: Path) => boolean;

/** All that is known about some kinds after the apply. */
export interface HealthCheck {
  readonly kinds: readonly Kind[];
  /** Further kinds in the group of the first that follow the same list. The GitOps tools take no patterns, so only the reader knows them. */
  readonly kindPattern?: RegExp;
  /** The first step that applies decides. */
  readonly steps: readonly Step[];
  /** The conditions that explain a slow deletion. */
  readonly deletionBlockers?: readonly ConditionPredicate[];
  readonly drift?: Drift;
  /** Whether the status may still describe the previous manifest without showing it. */
  mayLag?(object: Manifest): boolean;
  /** The objects whose terminal failure keeps this one from ever becoming healthy, though its own status never says so. */
  membersOf?(object: Manifest): ObjectQuery | undefined;
  /** The objects that neither become healthy without this one, nor it without them. */
  companionsOf?(object: Manifest): ObjectQuery | undefined;
  /** The objects without which this one never becomes healthy, so that they cannot come in a later sync wave. */
  needsOf?(object: Manifest): ObjectQuery | undefined;
  /** The nearest that `pulumi.com/waitFor` can come to the list. */
  waitFor?(object: Manifest, isNamedBy: IsNamedBy): readonly string[];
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

/** A check's whole list, with the step that all kinds share. */
export function stepsOf(check: HealthCheck): Step[] {
  const deleting = { when: present('metadata.deletionTimestamp'), health: HealthStatus.PROGRESSING, says: say`it is being deleted` };
  return [{ ...deleting, cites: check.deletionBlockers }, ...check.steps];
}

export function citesOf({ cites, when }: Step): readonly ConditionPredicate[] {
  return cites ?? askedFor(when);
}

/** What a message puts before a condition that is not from the main list. */
export function listLabel(list: Path): string {
  const name = list.slice(1).join('.');
  return name === 'conditions' ? '' : `${name} has `;
}

function askedFor(predicate: Predicate | undefined): ConditionPredicate[] {
  if (predicate?.op === 'all' || predicate?.op === 'any') return predicate.of.flatMap(askedFor);
  return predicate?.op === 'condition' ? [predicate] : [];
}
