import { Command } from 'commander';
import { createRegistry } from '../../catalog';
import { InputError } from '../../manifest/input-error';
import { additionsFrom } from '../../tools/sources';
import { Catalogue, EffectEntry, RuleEntry, catalogueOf } from '../../validation/catalogue';
import { withCustomRules } from '../../validation/custom-rules';
import { worstOf } from '../../validation/effect';
import { SUPPRESS_ANNOTATION } from '../../validation/suppression';
import { didYouMean, quote } from '../../validation/wording';
import { InputFlags, formatOption, takesConfig } from '../input';
import { colour, printJson, printLines } from '../terminal';

export function define(command: Command): void {
  takesConfig(command).argument('[id]', 'a rule or an effect to explain').addOption(formatOption('json')).action(run);
}

function run(id: string | undefined, { format, layout }: InputFlags & { readonly format: 'text' | 'json' }): void {
  const all = catalogueOf(withCustomRules(createRegistry().with(additionsFrom({ policies: layout?.options.policies })), layout?.loadRules()));
  const catalogue = id === undefined ? all : only(all, id);
  if (format === 'json') {
    printJson(catalogue);
  } else {
    printLines(id === undefined ? listing(catalogue) : [...catalogue.rules.flatMap(explainRule), ...catalogue.effects.flatMap(explainEffect)]);
  }
}

function only({ rules, effects }: Catalogue, id: string): Catalogue {
  const ids = [...rules, ...effects].map(entry => entry.id);
  if (!ids.includes(id)) throw new InputError(`there is no rule or effect ${quote(id)}; ${didYouMean(id, ids, '"cdk8s-platform rules" lists them')}`);
  return { rules: rules.filter(rule => rule.id === id), effects: effects.filter(effect => effect.id === id) };
}

function listing({ rules, effects }: Catalogue): string[] {
  const width = Math.max(...[...rules, ...effects].map(({ id }) => id.length));
  const row = (id: string, label: string, summary: string): string => `${colour.bold(id.padEnd(width))}  ${label.padEnd('destructive'.length)}  ${summary}`;
  return [
    ...rules.map(({ id, severity, summary }) => row(id, severity, summary)),
    ...effects.map(effect => row(effect.id, labelOf(effect), effect.summary)),
  ];
}

function explainRule({ id, severity, summary, source, kinds, operations }: RuleEntry): string[] {
  return explanation(`${id} (${severity})`, summary, {
    Kinds: kinds.join(', '),
    On: operations.join(', '),
    Source: source,
    Suppress: `annotate the object with ${SUPPRESS_ANNOTATION}: '${JSON.stringify({ [id]: 'the reason' })}'`,
  });
}

function explainEffect(effect: EffectEntry): string[] {
  return explanation(`${effect.id} (${labelOf(effect)})`, effect.summary, { Kinds: effect.kinds.join(', '), On: effect.actions.join(', ') });
}

function explanation(title: string, summary: string, facts: Record<string, string>): string[] {
  const rows = Object.entries(facts).flatMap(([name, value]) => value ? `${`${name}:`.padEnd(10)}${value}` : []);
  return [colour.bold(title), '', summary, '', ...rows];
}

function labelOf(effect: EffectEntry): string {
  return worstOf(effect) ?? 'effect';
}
