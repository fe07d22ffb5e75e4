// Makes users' rules into rules of the engine.
import { RuleContext, checkKindName, kindNamesOf } from './custom-context';
import type { IRule } from './custom-rule';
import { Severity } from './finding';
import type { Registry } from './registry';
import type { Report, Rule, Subject } from './rule';
import { quote } from './wording';
import { InputError } from '../manifest/input-error';
import { Manifest } from '../manifest/manifest';

const RULE_ID = /^[a-z0-9]+(?:[-.][a-z0-9]+)*\/[a-z0-9]+(?:[-.][a-z0-9]+)*$/;

/** A view of a registry that has a user's rules too. Throws an `InputError` for a rule that is malformed, or whose id is taken. */
export function withCustomRules(registry: Registry, given: readonly IRule[] = []): Registry {
  if (given.length === 0) return registry;
  const reserved = new Set([...registry.rules, ...registry.effects].map(({ id }) => prefixOf(id)));
  const rules = [...new Set(given)].map(adapt);
  for (const [index, { id }] of rules.entries()) {
    if (reserved.has(prefixOf(id))) throw new InputError(`rule ${id}: built-in rules have the prefix "${prefixOf(id)}"; use your organisation's name`);
    if (rules.findIndex(other => other.id === id) < index) throw new InputError(`two rules have the id ${id}; rename one of them`);
  }
  return Object.create(registry, {
    rules: { value: [...registry.rules, ...rules] },
    documentRules: { value: [...registry.documentRules, ...rules] },
  });
}

/** Throws an `InputError` unless the value is a rule. Nothing has checked the types of one that comes from plain JavaScript. */
export function checkRule(rule: IRule): void {
  if (typeof rule?.check !== 'function') throw new InputError('a rule must be an object with an id, a summary and a method "check"');
  const { id, summary, severity, kinds } = rule;
  if (typeof id !== 'string' || !RULE_ID.test(id)) throw new InputError(`a rule's id must be like "acme/team-label", in lower case, got ${quote(id)}`);
  try {
    if (typeof summary !== 'string' || summary.trim() === '') throw new InputError('it needs a summary, which states in one sentence what must hold');
    if (!Object.values(Severity).includes(severity ?? Severity.ERROR)) throw new InputError(`severity must be "error" or "warning", got ${quote(severity)}`);
    if (kinds && !(Array.isArray(kinds) && kinds.length > 0)) throw new InputError(`kinds must list some kinds, got ${quote(kinds)}; leave it out for every kind`);
    kinds?.forEach(checkKindName);
  } catch (error) {
    throw new InputError(`rule ${id}: ${(error as Error).message}`);
  }
}

function adapt(rule: IRule): Rule {
  checkRule(rule);
  // Reading a property of a rule in another language is a call to another process, so it is not done for each object.
  const { id, summary, severity, kinds } = rule;
  const copies = new WeakMap<Subject, Manifest>();
  return {
    id,
    severity: severity ?? Severity.ERROR,
    summary,
    source: 'a custom rule',
    kinds: (kinds ?? []).map(name => name.split('.')).map(([kind, ...group]) => ({ kind, group: group.join('.') })),
    check(subject, report, inventory) {
      if (!kinds || kindNamesOf(subject.identity).some(name => kinds.includes(name))) run(rule, new RuleContext(subject, inventory, copies), report);
    },
  };
}

function run(rule: IRule, context: RuleContext, report: Report): void {
  try {
    const result = rule.check(context) as Promise<unknown> | undefined;
    if (typeof result?.then === 'function') {
      result.then(undefined, () => {});
      throw new Error('"check" must not be async');
    }
  } catch (error) {
    const [cause] = String((error as Error | undefined)?.message ?? error).split('\n');
    report([], `the rule threw, so it has not judged this object: ${cause}`, 'fix the rule', { severity: Severity.WARNING });
  }
  for (const { path, message, hint } of context.reported) report(path, message, hint);
}

function prefixOf(id: string): string {
  return id.slice(0, id.indexOf('/'));
}
