import { Severity } from './finding';
import { Notice } from './notice';
import type { Registry } from './registry';
import { EVERY_KIND, Rule } from './rule';
import { didYouMean, quote } from './wording';
import { Json, JsonMap, at, isMap, stringAt } from '../manifest/json';
import { Document, Manifest, withAnnotation } from '../manifest/manifest';

/** A JSON map from rule id to a reason. Users store it, so this format is permanent. */
export const SUPPRESS_ANNOTATION = 'cdk8s-platform/suppress';

const PATH = ['metadata', 'annotations', SUPPRESS_ANNOTATION];

const malformed: Rule = {
  id: 'suppression/malformed',
  severity: Severity.WARNING,
  summary: `The annotation ${SUPPRESS_ANNOTATION} is a JSON map from rule id to a reason that is not empty.`,
  source: 'cdk8s-platform',
  kinds: EVERY_KIND,
  check({ written }, report, { registry }) {
    const reasons = reasonsOf(written);
    if (!reasons) report(PATH, `${quote(at(written, ...PATH))} is not a JSON map`, 'write \'{"rule/id": "the reason"}\'');
    for (const id in reasons) {
      if (!isReason(reasons[id]) && registry.rules.some(rule => rule.id === id)) {
        report(PATH, `${id} has no reason, so it is not suppressed`, 'say why the rule does not apply');
      }
    }
  },
};

const unknownRule: Rule = {
  id: 'suppression/unknown-rule',
  severity: Severity.WARNING,
  summary: 'A suppression names a rule that exists.',
  source: 'cdk8s-platform',
  kinds: EVERY_KIND,
  check({ written }, report, { registry }) {
    for (const id in reasonsOf(written)) {
      // A policy's id exists only in a run that has the policies.
      const hint = id.startsWith('policy/') && !registry.policies ? undefined : hintForUnknown(id, registry);
      if (hint !== undefined) report(PATH, `there is no rule ${quote(id)}`, hint);
    }
  },
};

export const SUPPRESSION_RULES = [malformed, unknownRule];

/** The rules that are suppressed on a document or on its wrapper, or that the config file ignores. */
export function hiddenIds({ manifest, wrapping, ignoredRules = [] }: Document): string[] {
  return [...suppressedIds(manifest), ...wrapping ? suppressedIds(wrapping.wrapper.manifest) : [], ...ignoredRules];
}

/** A notice for each id that the config file ignores and that no rule has. */
export function unknownIgnoredRules(ids: readonly string[], registry: Registry): Notice[] {
  return ids.flatMap(id => {
    const hint = hintForUnknown(id, registry);
    return hint === undefined ? [] : { id: 'config/unknown-rule', message: `the config file ignores ${quote(id)}, and there is no such rule; ${hint}` };
  });
}

/** Undefined if a rule has this id. */
function hintForUnknown(id: string, { rules }: Registry): string | undefined {
  return rules.some(rule => rule.id === id) ? undefined : didYouMean(id, rules.map(rule => rule.id), '"cdk8s-platform rules" lists them');
}

/** The rules that a manifest suppresses with a reason. */
export function suppressedIds(manifest: Manifest): string[] {
  return Object.entries(reasonsOf(manifest) ?? {}).flatMap(([id, reason]) => isReason(reason) ? [id] : []);
}

/** A copy of the manifest that suppresses one more rule. An earlier reason stays, as does an annotation that is malformed. */
export function withSuppression(manifest: Manifest, ruleId: string, reason: string): Manifest {
  const reasons = reasonsOf(manifest);
  if (!reasons) return manifest;
  const sorted = Object.entries({ [ruleId]: reason, ...reasons }).sort(([a], [b]) => a < b ? -1 : 1);
  return withAnnotation(manifest, SUPPRESS_ANNOTATION, JSON.stringify(Object.fromEntries(sorted)));
}

/** The reason for which a manifest suppresses a rule, if it does. */
export function suppressionReason(manifest: Manifest, ruleId: string): string | undefined {
  return stringAt(reasonsOf(manifest), ruleId);
}

function isReason(reason: Json | undefined): boolean {
  return typeof reason === 'string' && reason.trim() !== '';
}

/** Undefined if the annotation is malformed. */
function reasonsOf(manifest: Manifest): JsonMap | undefined {
  const annotation = at(manifest, ...PATH);
  if (annotation === undefined) return {};
  try {
    const value: unknown = typeof annotation === 'string' && JSON.parse(annotation);
    return isMap(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
