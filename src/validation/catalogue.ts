import { Harm, harmOf } from './effect';
import { Severity } from './finding';
import { Registry } from './registry';
import { Operation, Rule } from './rule';
import { GroupKind } from '../manifest/kind';

export interface RuleEntry {
  readonly id: string;
  readonly severity: Severity;
  readonly summary: string;
  readonly source: string;
  /** Empty for a rule that is not tied to particular kinds. */
  readonly kinds: readonly string[];
  readonly operations: readonly Operation[];
}

export interface EffectEntry extends Harm {
  readonly id: string;
  readonly summary: string;
  readonly kinds: readonly string[];
  readonly actions: readonly Operation[];
}

export interface Catalogue {
  readonly rules: readonly RuleEntry[];
  readonly effects: readonly EffectEntry[];
}

/** A registry's rules and effects as plain data, each sorted by id. */
export function catalogueOf(registry: Registry): Catalogue {
  const names = (kinds: readonly GroupKind[]): string[] => [...new Set(kinds.map(({ kind }) => kind))];
  const byId = (a: { id: string }, b: { id: string }): number => a.id < b.id ? -1 : 1;

  const rules = registry.rules.map((rule): RuleEntry => {
    const { id, severity, summary, source } = rule;
    const { kinds = [], operations = ['create', 'update'] } = rule as Partial<Rule>;
    return { id, severity, summary, source, kinds: names(kinds), operations };
  });
  const effects = registry.effects
    .map(effect => ({ id: effect.id, ...harmOf(effect), summary: effect.summary, kinds: names(effect.kinds), actions: effect.actions }));
  return { rules: rules.sort(byId), effects: effects.sort(byId) };
}
