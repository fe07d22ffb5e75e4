import type { FamilyRules } from './family';
import { Severity } from './finding';
import { BY_IDENTITY, identityKeyOf } from './inventory';
import { EVERY_KIND, Fault, Rule, RuleInfo, Subject, fault } from './rule';
import { closest, quote } from './wording';
import { stringAt } from '../manifest/json';
import { Kind, apiVersionOf, groupOf, isKind, versionOf } from '../manifest/kind';
import { Document } from '../manifest/manifest';
import { placeholderIn } from '../manifest/placeholder';
import { showablePath } from '../manifest/secret';

const repeatedKey: Rule = {
  id: 'manifest/repeated-key',
  severity: Severity.WARNING,
  summary: 'A map states each key once: kubectl keeps the last value and says nothing.',
  source: 'kubernetes-sigs/yaml yaml.go',
  kinds: EVERY_KIND,
  check({ document, written }, report) {
    for (const { path, line } of document.repeatedKeys ?? []) {
      const [loss, hint] = path.join() === 'kind' ? [', so the object above it is lost', 'put --- between the two objects'] : ['', 'keep one of them'];
      report(showablePath(written, path), `this key is stated more than once, and only its last value counts${loss}`, hint, { line });
    }
  },
};

const duplicate: Rule = {
  id: 'manifest/duplicate-object',
  severity: Severity.WARNING,
  summary: 'No two objects in one scope have the same kind, namespace and name: the later one would overwrite the earlier.',
  source: 'kubernetes/kubectl pkg/cmd/apply/apply.go',
  kinds: EVERY_KIND,
  check(subject, report, inventory) {
    const [first] = inventory.peers(subject, BY_IDENTITY, identityKeyOf(subject));
    if (!first || first === subject || subject.document.partial) return;
    const message = `an earlier ${subject.identity.kind}${whereIs(first.document)} is also named ${quote(subject.identity.name)}, and this one overwrites it`;
    report(['metadata', 'name'], message, 'rename or remove one of them');
  },
};

const misspeltKind: Rule = {
  id: 'manifest/misspelt-kind',
  severity: Severity.WARNING,
  summary: 'An object that is unknown, and so not checked, is no near miss of a known kind or of its API group.',
  source: 'cdk8s-platform',
  kinds: EVERY_KIND,
  check({ kind: served, identity }, report, { registry }) {
    if (served) return;
    const { apiVersion, kind } = identity;
    const written = groupOf(apiVersion) || apiVersion;
    const group = written.trim().toLowerCase();
    const mayBeMeant = (known: Kind): boolean => !registry.isGiven(known) || (known.kind !== kind && known.kind.toLowerCase() === kind.toLowerCase());
    const meant = closest(kind.normalize('NFKC'), registry.kinds.filter(known => known.group === group && mayBeMeant(known)).map(known => known.kind));
    const home = registry.families.flatMap(family => homeOf(kind, group, family))[0];
    if (!(meant || home) || registry.families.some(family => family.uncheckedKinds?.some(other => isKind(identity, other)))) return;
    const version = home?.versions.find(known => known === versionOf(apiVersion).trim().toLowerCase());
    const [path, value, known] = home ? ['apiVersion', apiVersion, apiVersionOf(home, version)] : ['kind', kind, meant];
    report([path], `${quote(value)} is not known${home ? ` for a ${kind}` : ''}, so the object was not checked`, `did you mean ${quote(known)}?`);
  },
};

/** A family's kind of this name, if the group is a slip for its own, or is the group of another of the family's kinds. */
function homeOf(name: string, group: string, { kinds }: FamilyRules): Kind[] {
  return kinds.filter(kind => kind.kind === name && (closest(group, [kind.group]) || kinds.some(other => other.group === group)));
}

/** The rules about what reading a file loses. Commands that do not validate report these too. */
export const READING_RULES = [repeatedKey, misspeltKind];

export const DOCUMENT_RULES = [repeatedKey, duplicate, misspeltKind];

/** It has no check of its own: `foldPlaceholders` reports it in place of other rules' faults. */
export const placeholders: RuleInfo = {
  id: 'manifest/placeholders',
  severity: Severity.WARNING,
  summary: 'An object whose placeholders, such as ${NAME}, $NAME, {{ name }} or <name>, break its rules is a template, and cannot be judged until they are filled in.',
  source: 'cdk8s-platform',
};

/** If a placeholder causes any of an object's faults, the others cannot be trusted either. One fault that says so then replaces them all. */
export function foldPlaceholders({ written }: Subject, faults: readonly Fault[]): readonly Fault[] {
  for (const { rule, path, message } of faults) {
    if (rule.readsPlaceholders) continue;
    const placeholder = placeholderIn(`${path.at(-1)} ${stringAt(written, ...path) ?? quotedIn(message)}`);
    if (placeholder) {
      return [fault(placeholders, path, `the object holds placeholders such as ${quote(placeholder)}, so it was not checked`, 'fill them in, and check the result')];
    }
  }
  return faults;
}

/** Our own words may hold a `<name>` too, so only what a message quotes counts. */
function quotedIn(message: string): string {
  return message.match(/"[^"]*"|\S*(?:\$|\{\{).*/g)?.join(' ') ?? '';
}

function whereIs({ constructPath, file, lineOf, sourceOf }: Document): string {
  if (constructPath !== undefined) return ` (${constructPath})`;
  const source = sourceOf?.([]) ?? { file, line: lineOf?.([]) };
  return source.file !== undefined && source.line ? ` (${source.file}:${source.line})` : '';
}
