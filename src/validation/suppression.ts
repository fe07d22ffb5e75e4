import { Severity } from './finding';
import { Fault, RuleInfo, fault } from './rule';
import { didYouMean, quote } from './wording';
import { Json, JsonMap, at, isMap, stringAt } from '../manifest/json';
import { Manifest, withAnnotation } from '../manifest/manifest';

/** A JSON map from rule id to a reason. Users store it, so this format is permanent. */
export const SUPPRESS_ANNOTATION = 'cdk8s-platform/suppress';

const PATH = ['metadata', 'annotations', SUPPRESS_ANNOTATION];

const malformed: RuleInfo = {
  id: 'suppression/malformed',
  severity: Severity.WARNING,
  summary: `The annotation ${SUPPRESS_ANNOTATION} is a JSON map from rule id to a reason that is not empty.`,
  source: 'cdk8s-platform',
};

const unknownRule: RuleInfo = {
  id: 'suppression/unknown-rule',
  severity: Severity.WARNING,
  summary: 'A suppression names a rule that exists.',
  source: 'cdk8s-platform',
};

export const SUPPRESSION_RULES = [malformed, unknownRule];

export interface Suppressions {
  readonly ruleIds: readonly string[];
  /** What is wrong with the annotation itself. */
  readonly faults: readonly Fault[];
}

const NONE: Suppressions = { ruleIds: [], faults: [] };

export function readSuppressions(manifest: Manifest, knownIds: readonly string[]): Suppressions {
  const annotation = at(manifest, ...PATH);
  if (annotation === undefined) return NONE;
  const reasons = parse(annotation);
  if (!reasons) {
    return { ruleIds: [], faults: [fault(malformed, PATH, `${quote(annotation)} is not a JSON map`, 'write \'{"rule/id": "the reason"}\'')] };
  }

  const ruleIds: string[] = [];
  const faults: Fault[] = [];
  for (const [id, reason] of Object.entries(reasons)) {
    if (!knownIds.includes(id)) {
      faults.push(fault(unknownRule, PATH, `there is no rule ${quote(id)}`, didYouMean(id, knownIds, '"cdk8s-platform rules" lists them')));
    } else if (typeof reason !== 'string' || reason.trim() === '') {
      faults.push(fault(malformed, PATH, `${id} has no reason, so it is not suppressed`, 'say why the rule does not apply'));
    } else {
      ruleIds.push(id);
    }
  }
  return { ruleIds, faults };
}

/** A copy of the manifest that suppresses one more rule. An earlier reason stays, as does an annotation that is malformed. */
export function withSuppression(manifest: Manifest, ruleId: string, reason: string): Manifest {
  const reasons = parse(at(manifest, ...PATH) ?? '{}');
  if (!reasons) return manifest;
  const sorted = Object.entries({ [ruleId]: reason, ...reasons }).sort(([a], [b]) => a < b ? -1 : 1);
  return withAnnotation(manifest, SUPPRESS_ANNOTATION, JSON.stringify(Object.fromEntries(sorted)));
}

/** The reason for which a manifest suppresses a rule, if it does. */
export function suppressionReason(manifest: Manifest, ruleId: string): string | undefined {
  return stringAt(parse(at(manifest, ...PATH) ?? '{}'), ruleId);
}

function parse(annotation: Json): JsonMap | undefined {
  try {
    const value: unknown = typeof annotation === 'string' && JSON.parse(annotation);
    return isMap(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
